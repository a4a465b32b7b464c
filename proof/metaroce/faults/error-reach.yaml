- name: one-flow-too-many
  summary: The first flow past the count is taken on, though the profile says that it draws a NAK.
  breaks: 5.2.1/sends-flow-nak
  edits:
    - file: metaroce/receiving/receiver.py
      old: flow_id < self.flow_limit
      new: flow_id <= self.flow_limit

- name: opcode-checked-before-flow
  summary: An undefined opcode breaks the QP even on a flow that cannot exist.
  breaks: 5.5/packet-errors-first
  caught_by: responder/request-errors/flow-checked-first
  edits:
    - file: metaroce/receiving/receiver.py
      old: flow = self._flow(flow_id)
      new: flow = self._flow(flow_id) or RxFlow(flow_id)

- name: opcode-checked-before-state
  summary: An undefined opcode breaks a QP that is still being set up.
  breaks: 5.5/packet-errors-first
  caught_by: responder/request-errors/state-checked-first
  edits:
    - file: metaroce/validation.py
      old: connection.qp.state in ("rtr", "rts")
      new: (connection.qp.state in ("rtr", "rts") or opcode not in SHORTEST)

- name: posn-of-15-bits
  summary: The highest bit of a write's POSN is lost when its offset is computed.
  breaks: 2.3/placement
  caught_by: responder/writes/largest-messages
  edits:
    - file: metaroce/receiving/placement.py
      old: offset = packet.posn * mtu
      new: offset = (packet.posn & 0x7FFF) * mtu

- name: largest-message-refused
  summary: A write of exactly 65,536 packets is an invalid request.
  breaks: 2.3/placement
  caught_by: responder/writes/largest-messages
  edits:
    - file: metaroce/receiving/operations.py
      old: length > MAX_PACKETS
      new: length >= MAX_PACKETS

- name: csn-of-12-bits
  summary: Only the low 12 bits of a CSN are compared.
  breaks: 3.4/send-matches-receive
  caught_by: responder/sends/csn-without-a-receive
  edits:
    - file: metaroce/receiving/receives.py
      old: 'if place < self._expected or'
      new: |-
        place = self._expected + (place - self._expected) % 4096
                if place < self._expected or

- name: waiting-atomic-keeps-its-access
  summary: An atomic's key is checked on arrival only, and may be invalid by the time that it is carried out.
  breaks: 8.8.4/invalidates-rkey
  caught_by: responder/access-errors/invalidated-while-atomic-waits
  edits:
    - file: metaroce/receiving/operations.py
      old: |-
        forbidden_request()
                self._remote(
      new: |-
        forbidden_request()
                self._memory = self._remote(
    - file: metaroce/receiving/operations.py
      old: |-
        memory = self._remote(self._address, self._rkey, ATOMIC_ACK.size, "remote_atomic")
                original
      new: |-
        memory = self._memory
                original

- name: late-error-without-event
  summary: A message that fails only when its turn comes draws a NAK, and software is not told.
  breaks: 5.3/async-error
  caught_by: responder/access-errors/invalidated-while-atomic-waits
  edits:
    - file: metaroce/receiving/responder.py
      old: self._fail(message.msn, message, rejection)
      new: pass

- name: invalidation-across-domains
  summary: A send with invalidate can withdraw a key of another protection domain.
  breaks: 5.3/error-completion
  caught_by: responder/access-errors/invalidation-fails
  edits:
    - file: verbs/memory.py
      old: region.view(pd, 0, 0,
      new: region.view(region.pd, 0, 0,

- name: receives-flushed-backwards
  summary: The newest receive is flushed first.
  breaks: 3.3.1/ordered-completion
  caught_by: responder/queue-errors/flush
  edits:
    - file: metaroce/receiving/receives.py
      old: sorted(self._incomplete)
      new: sorted(self._incomplete, reverse=True)

- name: first-receive-always-blamed
  summary: Only the first receive that was ever posted can complete with an error of its own.
  breaks: 5.3/error-completion
  caught_by: responder/error-reach/own-receive-is-blamed
  edits:
    - file: metaroce/receiving/receives.py
      old: self._failure = place, status
      new: self._failure = 0, status

- name: rts-revives-a-failed-tag
  summary: Moving the QP to RTS takes a tag out of the error state.
  breaks: 5.3.3/error-is-terminal
  caught_by: responder/error-reach/failed-tag-is-left-behind
  edits:
    - file: metaroce/queue_pair.py
      old: 'if tag.state != "error" or state == "reset":'
      new: 'if True:'

- name: reset-leaves-further-tags-failed
  summary: A reset takes only tag 0 out of the error state.
  breaks: 5.3.3/reset-starts-afresh
  caught_by: responder/error-reach/reset-revives-every-tag
  edits:
    - file: metaroce/queue_pair.py
      old: or state == "reset"
      new: or (state == "reset" and not tag.number)

- name: destroyed-tag-keeps-its-reads
  summary: The reads that a destroyed tag was serving count against the limit for ever.
  breaks: 10.6.3/qp-outlives-tag
  caught_by: responder/error-reach/resources-of-a-destroyed-tag
  edits:
    - file: metaroce/receiving/responder.py
      old: self.occupy(-self.serving)
      new: pass

- name: refused-read-leaks-a-resource
  summary: A read with immediate that finds no receive still takes a place among the reads that are served.
  breaks: 4.10/other-tags-deliver
  caught_by: responder/error-reach/refused-reads-take-no-resource
  edits:
    - file: metaroce/receiving/operations.py
      old: 'if packet.opcode == codes.READ_IMM:'
      new: |-
        if packet.opcode == codes.READ_IMM:
                    self.connection.receiver.serving += not self.responder.tag.receives.has_receive_for(packet.csn)

- name: counts-go-with-their-qp
  summary: The device's counters lose what a QP has counted when it is destroyed.
  breaks: 9.1/count-acks-sent
  caught_by: responder/counters/outlive-their-qp
  edits:
    - file: metaroce/queue_pair.py
      old: del qp.transport.qps[qp.qpn]
      new: |-
        del qp.transport.qps[qp.qpn]
                    qp.tally.counts.clear()

- name: unordered-read-completes-early
  summary: In unordered mode a read with immediate completes before its response is acknowledged.
  breaks: 10.7/read-imm-completion
  caught_by: responder/ordering/unordered-read-with-immediate
  edits:
    - file: metaroce/receiving/responder.py
      old: is not None and message.ready
      new: is not None and message.whole

- name: rejected-response-without-event
  summary: A NAK for a response fails its tag, and software is not told.
  breaks: 5.3/async-error
  caught_by: responder/error-reach/response-draws-a-nak
  edits:
    - file: metaroce/sending/backlog.py
      old: self.tag.report("qp_fatal")
      new: pass

- name: reset-qp-keeps-responding
  summary: A response that was in flight is still sent again after its QP has been reset.
  breaks: 5.3.3/reset-starts-afresh
  caught_by: responder/queue-errors/response-ends-with-its-qp
  edits:
    - file: metaroce/queue_pair.py
      old: |-
        self.connection.close()
                    self.connection.forget_keys()
      new: self.connection.forget_keys()

- name: read-frees-two-resources
  summary: Each finished read makes room for two more, so the limit creeps up.
  breaks: 5.5/read-limit-hrnr
  caught_by: responder/reads/limit-stays-the-same
  edits:
    - file: metaroce/receiving/responder.py
      old: self.occupy(-1)
      new: self.occupy(-2)

- name: overflow-policy-ignored
  summary: The setting that has a CQ overflow fail the tag is accepted and has no effect.
  breaks: 5.3.5/configure-cq-overflow-error
  edits:
    - file: metaroce/queue_pair.py
      old: 'self.nic.clock.after(0, self._fail_unless_cleared)'
      new: 'pass'

- name: reset-keeps-the-peer
  summary: A QP that was reset still checks the source QP of its last connection.
  breaks: 5.2.6/qp-not-ready
  caught_by: responder/not-ready/peer-forgotten
  edits:
    - file: metaroce/queue_pair.py
      old: "self.connection.forget_keys()\n        self.connection = None"
      new: 'self.connection.forget_keys()'
