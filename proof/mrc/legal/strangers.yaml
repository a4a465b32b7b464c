# Responders that are built differently from the reference.
- name: context-fetched-on-demand
  summary: A QP's first write finds its context uncached, and all that comes in the next ten microseconds is NACKed.
  conflicts: [bitmap-allocated-on-demand]
  edits:
    - file: mrc/responder/responder.py
      old: "if tracker.has(psn):\n"
      new: |
        now = self._qp.nic.clock.now
                if now < vars(self).setdefault("_cached_at", now + 10_000) and self._attributes.starve == "none":
                    self._replies.nack(arrival, codes.NO_RESOURCE)
                elif tracker.has(psn):

- name: bitmap-allocated-on-demand
  summary: A QP gets its bitmap three microseconds after the first packet that needs one, and NACKs those until then.
  edits:
    - file: mrc/responder/responder.py
      old: "self._on_new(arrival, psn, write)\n"
      new: |
        now = self._qp.nic.clock.now
                    if psn > tracker.cack_psn + 1 and now < vars(self).setdefault("_allocated_at", now + 3000):
                        return self._replies.nack(arrival, codes.NO_BITMAP)
                    self._on_new(arrival, psn, write)

- name: nak-with-cumulative-psn
  summary: A NAK carries the cumulative PSN of Table 7-6, which may lie beyond the refused message.
  conflicts: [nak-at-once]
  edits:
    - file: mrc/responder/responder.py
      old: self._replies.acknowledge(arrival, self._execution.executed_psn + 1,
      new: self._replies.acknowledge(arrival, tracker.cack_psn,
    - file: mrc/offer.py
      old: '"refused-packet"'
      new: '"cumulative"'

- name: general-nack-in-error
  summary: A QP that has failed answers further writes with the NACK for other errors.
  edits:
    - file: mrc/queue_pair.py
      old: "self.state = \"error\"\n"
      new: "self.state = \"error\"\n        self._failed = self._responder\n"
    - file: mrc/queue_pair.py
      old: "bth, packet = arrival.bth"
      new: "self._failed = None\n        bth, packet = arrival.bth"
    - file: mrc/queue_pair.py
      old: "or self.state == \"init\":\n"
      new: |
        or self.state == "init":
                    if self.state == "error" and getattr(self, "_failed", None) and arrival.bth.opcode in codes.WRITES:
                        self._failed._replies.nack(arrival, codes.UNEXP_EVENT)

- name: ack-before-the-data-lands
  summary: Payload reaches memory a microsecond after its packet was acknowledged, and completions follow it.
  conflicts: [placement-in-order]
  parameters: {reaction_ns: 1500}
  edits:
    - file: mrc/responder/execution.py
      old: target[:] = write.payload
      new: "self._qp.nic.clock.after(1000, lambda: target.__setitem__(slice(None), write.payload))"
    - file: verbs/nic.py
      old: 'def complete(self, cq: CompletionQueue | None, completion: Completion) -> bool:'
      new: |-
        def complete(self, cq, completion):
                self.clock.after(1000, lambda: self._complete(cq, completion))
                return True

            def _complete(self, cq, completion):

- name: lazy-transport-acks
  summary: Transport ACKs come from a timer, up to thirty microseconds after the SACK.
  conflicts: [coalesced-transport-acks]
  edits:
    - file: mrc/responder/responder.py
      old: 'def _acknowledge(self, arrival: Arrival) -> None:'
      new: |-
        def _acknowledge(self, arrival: Arrival) -> None:
                due = lambda: self._qp._responder is self and self._acknowledge_now(arrival)
                self._qp.nic.clock.after(30_000, due)

            def _acknowledge_now(self, arrival):

- name: probes-in-firmware
  summary: Probes and endpoint requests are answered after 100 microseconds, which earns warnings and no more.
  edits:
    - file: mrc/queue_pair.py
      old: responder.on_probe(arrival)
      new: "self.nic.clock.after(100_000, lambda: self._responder is responder and responder.on_probe(arrival))"
    - file: mrc/transport.py
      old: self._endpoint.on_request(arrival)
      new: "self.nic.clock.after(100_000, lambda: self._endpoint.on_request(arrival))"

- name: endpoint-reflector
  summary: Every endpoint request is answered twice, with its operation, even a reserved one.
  conflicts: [endpoint-in-firmware, probes-in-firmware]  # They edit the same line.
  edits:
    - file: mrc/endpoint.py
      old: 'if request.operation not in (codes.EV_PROBE, codes.PORT_STATUS_UPDATE):'
      new: 'if False:'
    - file: mrc/transport.py
      old: self._endpoint.on_request(arrival)
      new: "self._endpoint.on_request(arrival)\n            self._endpoint.on_request(arrival)"

- name: duplicate-acked-by-its-own-psn
  summary: The Transport ACK for a duplicate names that packet, not the latest one.
  edits:
    - file: mrc/responder/responder.py
      old: "if psn <= self._tracker.cack_psn:\n            self._acknowledge(arrival)"
      new: |-
        if psn <= self._tracker.cack_psn:
                    self._replies.acknowledge(arrival, psn, codes.ACK_WITHOUT_CREDITS, self._execution.msn)

- name: settings-fixed-while-running
  summary: Flow control and the MPR are chosen when a QP is connected, and a later change is refused.
  edits:
    - file: mrc/queue_pair.py
      old: 'if "mpr_dest" in settings and not self.connection.attributes.dynamic_mpr:'
      new: 'if "starve" not in settings:'

- name: mpr-offered-sparingly
  summary: With Dynamic MPR, SACKs offer one unit, however many the QP may have.
  conflicts: [other-readings]
  edits:
    - file: mrc/responder/replies.py
      old: mpr=attributes.mpr_dest
      new: mpr=1

- name: roomy-completion-queues
  summary: A completion queue has at least 64 entries, since software asks only for a minimum.
  edits:
    - file: verbs/queues.py
      old: "self.name = name\n        self.depth = depth"
      new: "self.name = name\n        self.depth = max(depth, 64)"

- name: ack-reflects-the-rtx-bit
  summary: A Transport ACK copies the rtx bit of its request, as a SACK does.
  edits:
    - file: mrc/responder/replies.py
      old: bth(ACKNOWLEDGE, psn)
      new: bth(ACKNOWLEDGE, psn, arrival.bth.rtx)

- name: bitmap-sweeps-the-window
  summary: Successive bitmaps go through the whole window in steps of 64, wherever the packets are.
  conflicts: [bitmap-above-cumulative, bitmap-on-multiples-of-64]
  edits:
    - file: mrc/responder/tracker.py
      old: from_cack = self._bitmap << 1
      new: |-
        self.turn = (getattr(self, "turn", 0) + BITMAP_BITS) % self.window
                base = self.cack_psn + self.turn
                from_cack = self._bitmap << 1
