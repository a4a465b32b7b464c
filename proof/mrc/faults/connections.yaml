- name: rts-starts-the-responder-anew
  summary: The step from RTR to RTS forgets what has arrived.
  breaks: 7.5/cumulative-psn
  caught_by: connection/ready-to-send-later
  edits:
    - file: mrc/queue_pair.py
      old: 'elif state in NEXT_STATES[self.state]:'
      new: "elif state in NEXT_STATES[self.state]:\n            self._responder = Responder(self, self.connection)"

- name: probe-answered-in-init
  summary: A QP in the state INIT answers reliability probes.
  breaks: 10.2.1/qp-states
  caught_by: connection/probe-before-rtr
  edits:
    - file: mrc/queue_pair.py
      old: 'self.state == "init":'
      new: 'self.state == "init" and arrival.bth.opcode != codes.PROBE:'

- name: error-state-left-without-reset
  summary: A QP goes from the error state straight to RTS.
  breaks: 10.2.1/qp-states
  caught_by: connection/error-is-final
  edits:
    - file: mrc/queue_pair.py
      old: '"error": ()}'
      new: '"error": ("rts",)}'

- name: receive-posted-in-error-stays
  summary: A receive that is posted to a failed QP is never flushed.
  breaks: 10.2.1/qp-states
  caught_by: connection/error-is-final
  edits:
    - file: verbs/transport.py
      old: 'if self.state == "error":'
      new: 'if False:'

- name: destroyed-qp-still-receives
  summary: A QP that was destroyed goes on placing writes.
  breaks: 10.2.1/reset-forgets
  caught_by: connection/destroyed-responder
  edits:
    - file: mrc/queue_pair.py
      old: "self._disconnect()\n        del self._directory[self.qpn]"
      new: self.requester and self.requester.close()

- name: destroyed-qp-still-resends
  summary: The timers of a QP that was destroyed run on.
  breaks: 10.2.1/reset-forgets
  caught_by: connection/destroyed-requester
  edits:
    - file: mrc/queue_pair.py
      old: "self._disconnect()\n        del self._directory"
      new: del self._directory

- name: window-survives-reset
  summary: A QP that is connected anew keeps the wider window of its earlier connection.
  breaks: 6.3.1/outside-window-dropped
  caught_by: connection/reset-forgets-attributes
  edits:
    - file: mrc/responder/responder.py
      old: self._execution = Execution(
      new: |-
        qp.window = self._tracker.window = max(getattr(qp, "window", 0), self._tracker.window)
                self._execution = Execution(

- name: mtu-shared-by-qps
  summary: Every responder checks lengths against the MTU of the QP that was connected last.
  breaks: 6.3.5/no-unfounded-nak
  caught_by: responder/together/unlike-qps
  edits:
    - file: mrc/responder/execution.py
      old: self._stashed = 0
      new: self._stashed, qp.nic.mtu = 0, attributes.mtu
    - file: mrc/responder/execution.py
      old: self._attributes.mtu
      new: self._qp.nic.mtu

- name: dynamic-mpr-reported-but-absent
  summary: The profile reports Dynamic MPR, and no QP can be connected with it.
  breaks: 7.5.4/agreed-per-connection
  edits:
    - file: mrc/offer.py
      old: '"dynamic_mpr": Setting(False, FLAG, "dynamic_mpr")'
      new: '"dynamic_mpr": Setting(False, FLAG, "absent")'

- name: trim-nacks-reported-but-refused
  summary: The profile reports trim NACKs, and a QP that asks for them is refused.
  breaks: 7.5.3/agreed-per-connection
  edits:
    - file: mrc/offer.py
      old: Setting(False, FLAG, "trim_nack")
      new: Setting(False, (False,))

- name: flow-control-cannot-be-turned-off
  summary: A device that sends penalties has no setting that stops them.
  breaks: 7.5.1/flow-control-off
  edits:
    - file: mrc/offer.py
      old: '"flow_control": Setting(True, FLAG)'
      new: '"flow_control": Setting(True, FLAG, "absent")'

- name: completion-queue-one-short
  summary: A completion queue overflows one entry before its depth.
  breaks: 6.3.2/immediate-completion
  caught_by: responder/immediate/cq-filled-twice
  edits:
    - file: verbs/queues.py
      old: len(self._completions) >= self.depth
      new: len(self._completions) >= self.depth - 1

- name: ack-request-of-duplicate-forgotten
  summary: An ack request that comes on a duplicate ahead of a gap draws no SACK when the gap closes.
  breaks: 7.5.2/sack-when-gap-closes
  caught_by: responder/duplicate/asks-ahead-of-gap
  edits:
    - file: mrc/responder/responder.py
      old: 'elif arrival.bth.ack_request:'
      new: 'elif False:'

- name: last-hop-trim-needs-nacks
  summary: Without trim NACKs, a packet with the code point of a last-hop trim is taken for whole.
  breaks: 7.5.3/trim-detected
  caught_by: responder/trim/last-hop-without-nacks
  edits:
    - file: mrc/queue_pair.py
      old: 'elif trim_reason is not None:'
      new: 'elif trim_reason == codes.TRIMMED or trim_reason and connection.attributes.trim_nack:'

- name: trimmed-immediate-not-nacked
  summary: A trimmed packet with an immediate value draws no NACK.
  breaks: 7.5.3/trim-nack
  caught_by: responder/trim/every-kind-is-nacked
  edits:
    - file: mrc/responder/responder.py
      old: if self._attributes.trim_nack and
      new: if self._attributes.trim_nack and arrival.bth.opcode not in codes.WITH_IMMEDIATE and

- name: last-hop-reason-reported-but-unused
  summary: The profile reports TRIMMED_LASTHOP, and every trim is NACKed as TRIMMED, which earns a warning.
  breaks: 7.5.3/last-hop-reason
  edits:
    - file: mrc/transport.py
      old: codes.TRIMMED_LASTHOP if
      new: codes.TRIMMED if

- name: trim-nack-held-back
  summary: A trim NACK waits fifty microseconds.
  breaks: 7.5.3/nack-is-prompt
  edits:
    - file: mrc/responder/responder.py
      old: self._replies.nack(arrival, reason, arrival.datagram.udp_length)
      new: 'self._qp.nic.clock.after(50_000, lambda: self._replies.nack(arrival, reason, arrival.datagram.udp_length))'

- name: every-ack-marked-as-resent
  summary: Transport ACKs always have the rtx bit.
  breaks: 6.2.2.1/ack-rtx-clear
  caught_by: responder/write/one-packet
  edits:
    - file: mrc/responder/replies.py
      old: bth(ACKNOWLEDGE, psn)
      new: bth(ACKNOWLEDGE, psn, True)

- name: bitmap-runs-away
  summary: Each bitmap starts 64 above the last, and never comes back to what has arrived.
  breaks: 7.5.2.2/bitmap
  caught_by: responder/sack/bitmap-stays-in-range
  edits:
    - file: mrc/responder/tracker.py
      old: max(min(self.lowest_unsacked_psn,
      new: max(max(self.lowest_unsacked_psn,

- name: completion-frees-two-slots
  summary: Each WriteIMM that completes leaves the QP with one more slot than before.
  breaks: 6.3.5/immediate-limit
  caught_by: responder/immediate/one-too-many-later
  edits:
    - file: mrc/responder/execution.py
      old: self._stashed -= 1
      new: self._stashed -= 2

- name: high-first-psn-refused
  summary: A QP cannot be connected with a first PSN of 2^23 or more.
  breaks: 10.1.2.2/out-of-band-attributes
  edits:
    - file: mrc/offer.py
      old: PSN = range(1 << 24)
      new: PSN = range(1 << 23)
