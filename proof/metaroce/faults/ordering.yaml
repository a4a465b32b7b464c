- name: write-imm-overtakes-writes
  summary: Receives complete in CSN order, without waiting for the plain writes between them.
  breaks: 3.2.1/write-imm-after-writes
  edits:
    - file: metaroce/receiving/responder.py
      old: 'if unordered and message.receive is not None and message.ready:'
      new: 'if message.receive is not None and message.ready and (unordered or message.receive_place == min(self.tag.receives._incomplete)):'

- name: receives-complete-on-arrival
  summary: Receives complete as they are delivered, in ordered mode too.
  breaks: 3.3.1/ordered-completion
  edits:
    - file: metaroce/receiving/responder.py
      old: if unordered and message.receive
      new: if message.receive

- name: further-tags-unordered
  summary: Only tag 0 orders its receive completions.
  breaks: 3/order-within-tag
  edits:
    - file: metaroce/receiving/responder.py
      old: unordered = self.tag.config.unordered_recv and
      new: unordered = (self.tag.config.unordered_recv or self.tag.number > 0) and

- name: atomic-runs-on-arrival
  summary: An atomic is executed as soon as it arrives.
  breaks: 3.4.3/atomic-waits
  edits:
    - file: metaroce/receiving/operations.py
      old: |-
        self.responder.check_resources(self.msn)
                self.responder.occupy(1)
      new: |-
        self.responder.check_resources(self.msn)
                self.responder.occupy(1)
                self.take_turn()
                self.take_turn = lambda: None

- name: atomic-ignores-unseen-messages
  summary: An atomic waits for messages in progress, but not for those of which nothing has arrived.
  breaks: 3.4.3/atomic-waits
  edits:
    - file: metaroce/receiving/operations.py
      old: |-
        self.responder.check_resources(self.msn)
                self.responder.occupy(1)
      new: |-
        self.responder.check_resources(self.msn)
                self.responder.occupy(1)
                if not self.responder._messages:
                    self.take_turn()
                    self.take_turn = lambda: None

- name: receives-matched-by-arrival
  summary: A message takes the oldest free receive, whatever its CSN.
  breaks: 3.4/send-matches-receive
  edits:
    - file: metaroce/receiving/receives.py
      old: 'if place < self._expected or place in self._matched_ahead:'
      new: |-
        if place < self._posted:
                    place = self._expected
                if place < self._expected or place in self._matched_ahead:

- name: receives-matched-by-msn
  summary: The MSN picks the receive.
  breaks: 3.4/send-matches-receive
  edits:
    - file: metaroce/receiving/operations.py
      old: receives.match(packet.csn)
      new: receives.match(packet.msn - self.responder.tag.config.initial_rx_msn + self.responder.tag.config.initial_rx_csn)

- name: unordered-receives-still-ordered
  summary: Unordered mode is accepted for a receive queue and has no effect.
  breaks: 3.3.2/unordered-receives
  edits:
    - file: metaroce/receiving/responder.py
      old: if unordered and message.receive
      new: if False and message.receive

- name: unordered-mode-from-tag-0
  summary: All tags follow the completion mode of tag 0.
  breaks: 3.3.2/unordered-per-queue
  edits:
    - file: metaroce/receiving/responder.py
      old: unordered = self.tag.config.unordered_recv and
      new: unordered = self.tag.qp.tags.get(0, self.tag).config.unordered_recv and

- name: unordered-send-frees-receives
  summary: An unordered send queue makes the receive queue unordered too.
  breaks: 3.3.2/unordered-per-queue
  edits:
    - file: metaroce/receiving/responder.py
      old: unordered = self.tag.config.unordered_recv and
      new: unordered = (self.tag.config.unordered_recv or self.tag.config.unordered_send) and

- name: receive-fence-ignored
  summary: The completion fence on a receive has no effect.
  breaks: 3.3.3/completion-fence
  edits:
    - file: metaroce/receiving/responder.py
      old: and not isinstance(message.receive, FencedReceive)
      new: and True

- name: send-fence-ignored
  summary: The completion fence on a send has no effect.
  breaks: 3.3.3/completion-fence
  edits:
    - file: metaroce/sending/send_queue.py
      old: 'and not work.has_flag("completion_fence"):'
      new: 'and True:'

- name: sends-complete-on-ack
  summary: Work requests complete as they are acknowledged, in ordered mode too.
  breaks: 3.3.1/ordered-completion
  edits:
    - file: metaroce/sending/send_queue.py
      old: if self.tag.config.unordered_send and not
      new: if not

- name: unordered-sends-still-ordered
  summary: Unordered mode is accepted for a send queue and has no effect.
  breaks: 3.3.2/unordered-sends
  edits:
    - file: metaroce/sending/send_queue.py
      old: if self.tag.config.unordered_send and not
      new: if False and not

- name: fence-ignored
  summary: The execution fence has no effect.
  breaks: 3.1/execution-fence
  edits:
    - file: metaroce/sending/send_queue.py
      old: 'if ahead and work.has_flag("fence"):'
      new: 'if False:'

- name: fence-waits-for-reads-only
  summary: The fence waits only for reads and atomics, as in RoCE.
  breaks: 3.1/execution-fence
  edits:
    - file: metaroce/sending/send_queue.py
      old: 'if ahead and work.has_flag("fence"):'
      new: 'if connection.sender.unanswered and work.has_flag("fence"):'

- name: max-rd-atomic-ignored
  summary: One read more than max_rd_atomic may be outstanding.
  breaks: 5.5/configure-max-rd-atomic-per-qp
  edits:
    - file: metaroce/sending/send_queue.py
      old: < connection.config.max_rd_atomic
      new: <= connection.config.max_rd_atomic

- name: srq-takes-newest-buffer
  summary: A shared receive queue hands out its newest buffer.
  breaks: 3.4.1/srq-arrival-order
  edits:
    - file: metaroce/receiving/receives.py
      old: requests.popleft()
      new: requests.pop()

- name: srq-admits-anything
  summary: Early messages may take every buffer of a shared receive queue.
  breaks: 3.4.1/srq-no-deadlock
  edits:
    - file: metaroce/receiving/receives.py
      old: return max(skipped, 0) < len
      new: return 0 < len

- name: srq-admits-one-too-far
  summary: A shared receive queue admits a CSN that is its whole length ahead.
  breaks: 3.4.1/srq-no-deadlock
  edits:
    - file: metaroce/receiving/receives.py
      old: return max(skipped, 0) < len
      new: return max(skipped - 1, 0) < len

- name: srq-buffer-put-back
  summary: A drawn buffer goes back to the shared queue when its QP fails.
  breaks: 5.3.4/srq-drawn-buffer-flushed
  edits:
    - file: metaroce/receiving/receives.py
      old: 'for place in sorted(self._incomplete):'
      new: |-
        while self._queue.shared and self._incomplete and self._failure is None:
                    self._queue.requests.insert(0, self._incomplete.popitem()[1])
                for place in sorted(self._incomplete):

- name: tags-share-transmit-msn
  summary: Posting on one tag uses up an MSN of every idle tag.
  breaks: 2.2/msn-csn-per-tag
  edits:
    - file: metaroce/sending/send_queue.py
      old: self.next_msn += 1
      new: |-
        self.next_msn += 1
                for channel in self.connection.channels.values():
                    if channel.requests is not self and not channel.requests._incomplete:
                        channel.requests.next_msn += 1

- name: tags-wait-for-each-other
  summary: A tag's receives do not complete while another tag has a message in progress.
  breaks: 2.2/tag-sequence-space
  edits:
    - file: metaroce/receiving/responder.py
      old: 'if not message.ready:'
      new: 'if not message.ready or any(c.responder._messages for c in self.connection.channels.values() if c.responder is not self):'

- name: tag-in-any-domain
  summary: A tag may be created in another protection domain.
  breaks: 10.6/tag-protection-domain
  edits:
    - file: metaroce/queue_pair.py
      old: 'if resources.pd != self.pd:'
      new: 'if False:'

- name: tag-created-late
  summary: A tag may be created on a connected QP.
  breaks: 10.6.3/tags-before-init
  edits:
    - file: metaroce/queue_pair.py
      old: |-
        if self.state != "reset":
                    raise Refused("tags
      new: |-
        if False:
                    raise Refused("tags

- name: qp-goes-with-tag-0
  summary: Destroying tag 0 takes the QP away from its other tags.
  breaks: 10.6.3/qp-outlives-tag
  edits:
    - file: metaroce/queue_pair.py
      old: |-
        if not qp.tags:
                    qp.reset()
                    del qp.transport.qps[qp.qpn]
      new: |-
        if not self.number:
                    del qp.transport.qps[qp.qpn]
