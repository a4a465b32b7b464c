- name: cursor-misses-first-new-packet
  summary: The first packet of a flow, or after a timeout, is never resent by SACK.
  breaks: 4.6/sack-immediate
  caught_by: requester/after/first-packet-after-a-timeout
  edits:
    - file: metaroce/sending/acks.py
      old: 'if flow.cur < flow.recover:'
      new: 'if flow.cur <= flow.recover:'

- name: fsn-0-resent-as-timeout
  summary: A SACK has FSN 0 resent with T set.
  breaks: 8.2/marks-only-on-resend
  caught_by: requester/sack/hole-at-fsn-0
  edits:
    - file: metaroce/sending/flow.py
      old: self.recover = 0
      new: self.recover = 1

- name: end-of-vector-unread
  summary: The last two bits of a vector show no hole.
  breaks: 4.6/sack-immediate
  caught_by: requester/sack/hole-at-the-end-of-the-vector
  edits:
    - file: metaroce/sending/acks.py
      old: ack.cumulative_fsn + 1 + 8 * len(vector)
      new: ack.cumulative_fsn - 1 + 8 * len(vector)

- name: sack-resends-on-flow-0-only
  summary: Holes on further flows wait for the timeout.
  breaks: 4.6/sack-immediate
  caught_by: requester/sack/hole-on-one-of-two-flows
  edits:
    - file: metaroce/sending/acks.py
      old: 'and config.sack_retransmit:'
      new: 'and config.sack_retransmit and not flow.id:'

- name: hop-limit-never-marked
  summary: It declares the hop limit mark and never sets it.
  breaks: 4.6/resend-hop-limit
  edits:
    - file: metaroce/sending/sender.py
      old: hop_limit |= SAME_PATH_MARK
      new: pass

- name: backoff-outlasts-progress
  summary: The RTO stays long after an ack has come.
  breaks: 4.5.2/rto-formula
  caught_by: requester/after/backoff-starts-afresh
  edits:
    - file: metaroce/sending/timeouts.py
      old: flow.timeouts = flow.timeouts_on_entropy
      new: flow.timeouts_on_entropy

- name: timer-runs-while-idle
  summary: The timer goes on expiring with nothing outstanding, and the RTO grows.
  breaks: 4.5.2/rto-formula
  caught_by: requester/after/backoff-starts-afresh
  edits:
    - file: metaroce/sending/flow.py
      old: self.timer.stop()
      new: pass

- name: backoff-jumps-to-the-bound
  summary: After the linear retries the RTO is at once its upper bound.
  breaks: 4.5.2/configure-linear-retries
  edits:
    - file: metaroce/sending/timeouts.py
      old: min(doublings, MOST_DOUBLINGS)
      new: MOST_DOUBLINGS

- name: first-ack-of-any-age
  summary: Before the first RTT sample no ack is too old.
  breaks: 4.2.3/discard-old-ack
  caught_by: requester/discard/first-ack-is-old
  edits:
    - file: metaroce/sending/rtt.py
      old: return 2 * config.rto_max_ns
      new: return 1 << 32

- name: next-fsn-ack-uncounted
  summary: An ack for snd.nxt itself is dropped and not counted.
  breaks: 4.2.3/count-unsent-cfsn
  edits:
    - file: metaroce/sending/acks.py
      old: 'if ack.cumulative_fsn >= flow.nxt:'
      new: 'if ack.cumulative_fsn > flow.nxt:'

- name: probes-for-ever
  summary: After a BRNR the tag goes on sending one packet at a time.
  breaks: 8.5.6/brnr-resumes-after-backoff
  caught_by: requester/after/window-is-whole-after-a-hold
  edits:
    - file: metaroce/sending/holds.py
      old: |-
        self._message = None
                self.blocks = False
      new: self.blocks = False

- name: cancel-leaves-hrnr-timer
  summary: The backoff of a cancelled HRNR still runs out, and has everything resent.
  breaks: 4.10.1/cancel-resumes
  caught_by: requester/after/cancelled-backoff-is-gone
  edits:
    - file: metaroce/sending/holds.py
      old: |-
        self.hardware = False
                self._timer.stop()
      new: self.hardware = False

- name: cancel-ends-one-of-two-holds
  summary: A cancel that ends an HRNR leaves the BRNR of tag 0.
  breaks: 4.10.1/cancel-resumes
  caught_by: requester/cancel/ends-both-holds-of-tag-0
  edits:
    - file: metaroce/sending/holds.py
      old: channel.requests.hold.release()
      new: pass

- name: idle-cancel-sets-the-rate
  summary: The rate hint of a cancel counts even when nothing is held.
  breaks: 4.10.1/idle-cancel-dropped
  caught_by: requester/cancel/idle-one-sets-no-rate
  edits:
    - file: metaroce/sending/holds.py
      old: |-
        else:
                    return
      new: |-
        else:
                    pass

- name: short-hold-counts-as-silence
  summary: The QP timeout takes in a hold that is shorter than itself.
  breaks: 10.4/hrnr-suspends-timeout
  edits:
    - file: metaroce/sending/holds.py
      old: self._connection.timeouts.note_progress()
      new: pass

- name: other-tags-sleep-after-hrnr
  summary: What another tag posted during an HRNR hold is never started.
  breaks: 8.1.1/write
  caught_by: requester/hrnr/holds-every-tag
  edits:
    - file: metaroce/sending/holds.py
      old: channel.requests.refresh()
      new: pass

- name: failed-tag-drops-all-packets
  summary: A tag that fails gives up the other tags' outstanding packets too.
  breaks: 5.3/error-confined-to-tag
  caught_by: requester/flush/other-tags-losses-are-repaired
  edits:
    - file: metaroce/sending/sender.py
      old: ' if segment.message.source is source]'
      new: ']'

- name: failed-read-keeps-its-slot
  summary: A flushed read still counts against max_rd_atomic.
  breaks: 5.3/error-confined-to-tag
  caught_by: requester/flush/failed-read-makes-room
  edits:
    - file: metaroce/sending/send_queue.py
      old: |-
        for work in self._incomplete.values():
                    self._free_slot(work)
      new: pass

- name: freed-window-goes-unused
  summary: The window that a failed tag gives up wakes no other tag.
  breaks: 5.3/error-confined-to-tag
  caught_by: requester/flush/timed-out-tag-frees-the-window
  edits:
    - file: metaroce/sending/sender.py
      old: |-
        is source])
                self.wake()
      new: is source])

- name: failed-tag-sends-refused-data
  summary: Data that a BRNR had refused is still sent after its tag is flushed.
  breaks: 5.3.3/error-is-terminal
  caught_by: requester/flush/refused-data-stays-unsent
  edits:
    - file: metaroce/sending/backlog.py
      old: self._returned.clear()
      new: pass

- name: timeout-of-all-packets-refused
  summary: A timeout cannot be set to resend all outstanding packets.
  breaks: 4.5.3/configure-rto-count
  edits:
    - file: metaroce/transport.py
      old: self.scopes.check(self.scopes.device, settings)
      new: |-
        if settings.get("rto_packets") == 0:
                    raise Refused("out of range")
                self.scopes.check(self.scopes.device, settings)

- name: backoff-0-refused
  summary: The backoff of BRNRs cannot be set to 0.
  breaks: 8.5.6/configure-brnr-backoff
  edits:
    - file: metaroce/transport.py
      old: self.scopes.check(self.scopes.device, settings)
      new: |-
        if settings.get("brnr_backoff") == 0:
                    raise Refused("out of range")
                self.scopes.check(self.scopes.device, settings)

- name: hrnr-holds-response-resends
  summary: A lost response is not resent while an HRNR holds the QP.
  breaks: 4.2.2/replies-during-hold
  caught_by: requester/hrnr/lost-response-is-resent
  edits:
    - file: metaroce/sending/backlog.py
      old: initiates = False
      new: initiates = True

- name: wqe-timer-outlives-a-reset
  summary: The time limit of a work request from before a reset fails the new connection.
  breaks: 5.4/configure-wqe-timeout
  caught_by: requester/after/reset-forgets-the-wqe-timeout
  edits:
    - file: metaroce/sending/backlog.py
      old: self.closed = True
      new: pass

- name: qp-timeout-in-nanoseconds
  summary: The QP timeout lacks its unit of 4,096 ns.
  breaks: 10.4/configure-qp-timeout
  caught_by: requester/error/first-message-has-the-whole-qp-timeout
  edits:
    - file: metaroce/sending/timeouts.py
      old: QP_TIMEOUT_UNIT_NS = 4096
      new: QP_TIMEOUT_UNIT_NS = 1
