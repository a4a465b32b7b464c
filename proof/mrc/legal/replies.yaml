- name: unasked-transport-acks
  summary: Every completed message draws a Transport ACK, and a duplicate draws only what it asks for.
  edits:
    - file: mrc/responder/execution.py
      old: ack_wanted |= outcome.ack_request
      new: ack_wanted |= outcome.ack_request or outcome.ends_message
    - file: mrc/responder/responder.py
      old: self._qp.count["duplicates_received"] += 1
      new: |-
        self._qp.count["duplicates_received"] += 1
                if not (arrival.bth.ack_request or arrival.bth.rtx or arrival.datagram.marked):
                    return self._acknowledge(arrival) if psn <= self._tracker.cack_psn else None

- name: nak-at-once
  summary: A bad packet is NAKed on arrival, without a SACK, even ahead of a gap.
  edits:
    - file: mrc/responder/responder.py
      old: self._execution.accept(psn, bth, write)
      new: |-
        self._execution.accept(psn, bth, write)
                outcome = self._execution._outcomes.get(psn)
                if outcome and outcome.nak:
                    self._replies.acknowledge(arrival, psn, outcome.nak, self._execution.msn)
                    return self._qp.fail(ERROR_EVENTS[outcome.nak])
    - file: mrc/offer.py
      old: '"deferred"'
      new: '"at-once"'

- name: coalesced-sacks
  summary: A SACK waits half a microsecond, and speaks for the last trigger in that time.
  parameters: {reaction_ns: 1500}
  edits:
    - file: mrc/responder/responder.py
      old: 'self._early_ack_requests: set[int] = set()'
      new: |-
        self._early_ack_requests: set[int] = set()
                self._sack_timer = qp.nic.clock.timer(lambda: qp._responder is self and self._sack_now(*self._trigger))
    - file: mrc/responder/responder.py
      old: 'def _sack(self, arrival: Arrival, psn: int) -> None:'
      new: |-
        def _sack(self, arrival: Arrival, psn: int) -> None:
                self._trigger = arrival, psn
                self._tracker.note_unsacked(psn)
                if not self._sack_timer.running:
                    self._sack_timer.start(500)

            def _sack_now(self, arrival, psn):

- name: idle-sack
  summary: Packets that drew no SACK get one after five quiet microseconds.
  edits:
    - file: mrc/responder/responder.py
      old: "tracker.note_unsacked(psn)\n"
      new: "tracker.note_unsacked(psn)\n            total = tracker.rcvd_bytes\n            self._qp.nic.clock.after(5000, lambda: self._qp._responder is self and total == tracker.rcvd_bytes and self._sack_trigger_count and self._sack(arrival, psn))\n"

- name: passing-shortages
  summary: One first transmission in 37 finds no buffer and is NACKed.
  edits:
    - file: mrc/responder/responder.py
      old: 'elif self._attributes.starve in SHORTAGE_REASONS:'
      new: |-
        elif psn % 37 == 5 and not bth.rtx and self._attributes.starve == "none":
                    self._replies.nack(arrival, codes.NO_PKT_BUFFER)
                elif self._attributes.starve in SHORTAGE_REASONS:

- name: penalty-of-its-own
  summary: The responder sets a penalty by itself while it holds packets out of order.
  edits:
    - file: mrc/responder/replies.py
      old: attributes.receiver_penalty if
      new: (attributes.receiver_penalty or min(tracker.ooo_count, 127)) if

- name: mpr-of-its-own
  summary: With Dynamic MPR, the responder advertises less while it holds packets out of order.
  conflicts: [other-readings]  # Together the MPR would vary without Dynamic MPR too.
  edits:
    - file: mrc/responder/replies.py
      old: mpr=attributes.mpr_dest
      new: mpr=max(attributes.mpr_dest - (tracker.ooo_count > 0), 1)

- name: sacks-only-when-asked
  summary: Of the recommended triggers only the ack request draws a SACK, which earns warnings and no more.
  edits:
    - file: mrc/responder/responder.py
      old: over_threshold or bth.ack_request or arrival.datagram.marked or bth.rtx or
      new: bth.ack_request or

- name: placement-in-order
  summary: Payload waits until all before it has arrived, which earns a warning and no more.
  edits:
    - file: mrc/responder/execution.py
      old: target[:] = write.payload
      new: self._held[bth.psn] = target, write.payload
    - file: mrc/responder/execution.py
      old: self._stashed = 0
      new: "self._stashed = 0\n        self._held = {}"
    - file: mrc/responder/execution.py
      old: outcome = self._outcomes.pop(self.executed_psn + 1, None)
      new: |-
        if held := self._held.pop((self.executed_psn + 1) % (1 << 24), None):
                        held[0][:] = held[1]
                    outcome = self._outcomes.pop(self.executed_psn + 1, None)

- name: nak-repeated-in-error
  summary: A QP that has failed answers further requests with its NAK again.
  edits:
    - file: mrc/responder/responder.py
      old: "self._qp.fail(ERROR_EVENTS[nak])\n"
      new: "self._qp.fail(ERROR_EVENTS[nak])\n            self._qp.repeat = lambda again: self._replies.acknowledge(again, self._execution.executed_psn + 1, nak, self._execution.msn)\n"
    - file: mrc/queue_pair.py
      old: connection, responder, feedback =
      new: |-
        if self.state == "error" and hasattr(self, "repeat") and arrival.bth.opcode in codes.WRITES and arrival.bth.rtx:
                    self.repeat(arrival)
                connection, responder, feedback =

- name: other-control-readings
  summary: A provisioned P_Key, borrowed lengths on all NACKs, and endpoint responses in the request's class.
  edits:
    - file: mrc/offer.py
      old: '"qp-key"'
      new: '"provisioned"'
    - file: mrc/offer.py
      old: '"nack-udp-length": "own"'
      new: '"nack-udp-length": "request"'
    - file: mrc/offer.py
      old: '"endpoint-response-class": "control"'
      new: '"endpoint-response-class": "free"'
    - file: mrc/connection.py
      old: Bth(opcode, self.attributes.pkey,
      new: Bth(opcode, self.attributes.pkey if opcode == 0xD1 else 0x8001,
    - file: mrc/responder/replies.py
      old: + nack.encode(), ev, udp_length)
      new: + nack.encode(), ev, datagram.udp_length)
    - file: mrc/endpoint.py
      old: node.control_class(), datagram.entropy
      new: datagram.dscp << 2 if request.operation else node.control_class(), datagram.entropy

- name: other-header-readings
  summary: The BTH's flags in the table's order, and the outer flow label reflected under SRv6.
  edits:
    - file: mrc/offer.py
      old: '"ibta"'
      new: '"table"'
    - file: mrc/offer.py
      old: '"srv6-entropy": "inner"'
      new: '"srv6-entropy": "outer"'
    - file: mrc/wire/packets.py
      old: SOLICITED = 0x80
      new: SOLICITED = 0x40
    - file: mrc/wire/framing.py
      old: datagram.outer_source = outer_source
      new: |-
        datagram.outer_source = outer_source
                datagram.entropy = (first_word & 0xFFFF) << 16 | datagram.entropy & 0xFFFF
    - file: mrc/connection.py
      old: if self.over_ipv4 else
      new: if self.over_ipv4 and not self.routes[ev.port].outer_source else
