- name: paced-sender
  summary: A QP leaves 300 ns between its packets.
  edits:
    - file: mrc/requester/requester.py
      old: 'def is_ready(self) -> bool:'
      new: |-
        def is_ready(self):
                if self.clock.now < self._next_slot and self.has_data():
                    self._pacer.start_at(self._next_slot)
                    return False
                return self._is_ready()

            def _is_ready(self):
    - file: mrc/requester/requester.py
      old: 'self._unasked: SentPacket | None = None'
      new: |-
        self._unasked: SentPacket | None = None
                self._next_slot, self._pacer = 0, self.clock.timer(self.wake)
    - file: mrc/requester/requester.py
      old: self.board.note_sent(packet)
      new: "self.board.note_sent(packet)\n        self._next_slot = self.clock.now + 300"

- name: slow-start
  summary: In place of NSCC, the window starts at one packet, doubles until a mark, and is halved once a window.
  parameters: {initial_window: 256}
  conflicts: [minimal, additive-increase-algorithm]
  edits:
    - file: mrc/offer.py
      old: "\"nscc\",\n"
      new: ''
    - file: mrc/congestion/nscc.py
      old: self.cwnd = self.max_cwnd
      new: self.cwnd, self._threshold, self._owed = mtu, self.max_cwnd, 0
    - file: mrc/congestion/nscc.py
      old: penalised = self._apply_penalty(feedback, inflight)
      new: |-
        self._owed -= size
                if feedback.marked and self._owed <= 0:
                    self._owed, self._threshold = inflight, self.cwnd / 2
                    return self._resize(self.cwnd / 2)
                return self._resize(self.cwnd + (size if self.cwnd < self._threshold else size * self.mtu / self.cwnd))

- name: few-packets-outstanding
  summary: The requester can track 48 packets, whatever the responder allows.
  parameters: {initial_window: 12288, max_mpr: 1}
  edits:
    - file: mrc/requester/requester.py
      old: return self.board.cack_psn + self.mpr * MPR_UNIT
      new: return self.board.cack_psn + 48

- name: one-timer-resends-oldest
  summary: The QP has one timer and one retry count, and a timeout resends only the oldest packet.
  conflicts: [room-for-mtu]  # A later packet that is lost then fills a window of one MTU for good.
  edits:
    - file: mrc/requester/retries.py
      old: 'def _expire(self) -> None:'
      new: |-
        def _expire(self):
                if awaited := self._awaited():
                    oldest = min(awaited, key=lambda packet: packet.psn)
                    if oldest.deadline > self._clock.now:
                        self._timer.start_at(oldest.deadline)
                    else:
                        self._on_timeout(oldest)

            def _unused(self):
    - file: mrc/requester/retries.py
      old: 'elif oldest.message.last_psn <= board.cack_psn:'
      new: |-
        elif board.cack_psn + 1 in board.in_flight and oldest.message.last_psn > board.cack_psn:
                    self.prime(board.in_flight[board.cack_psn + 1])
                elif oldest.message.last_psn <= board.cack_psn:

- name: one-timer-resends-all
  summary: When the oldest packet times out, all that are in flight are resent.
  edits:
    - file: mrc/requester/retries.py
      old: 'if packet.deadline > self._clock.now:'
      new: 'if earliest > self._clock.now:'
    - file: mrc/requester/retries.py
      old: 'for packet in self._awaited():'
      new: |-
        earliest = min((packet.deadline for packet in self._awaited()), default=0)
                for packet in self._awaited():

- name: new-data-before-resends
  summary: New data goes ahead of retransmissions.
  edits:
    - file: mrc/requester/requester.py
      old: "packet = self._next_resend()\n"
      new: "packet = None if self._next_message() else self._next_resend()\n"

- name: shortage-backoff
  summary: After a NACK for a shortage, the resend waits eight microseconds.
  edits:
    - file: mrc/requester/feedback.py
      old: board.mark_for_resend(packet)
      new: |-
        board.mark_for_resend(packet)
                if nack.reason not in TRIMS:
                    requester.resume_at = requester.clock.now + 8000
                    requester.clock.after(8000, requester.wake)
    - file: mrc/requester/requester.py
      old: waiting = self.board.to_resend
      new: waiting = self.board.to_resend if self.clock.now >= getattr(self, "resume_at", 0) else {}

- name: strict-about-odd-replies
  summary: A reserved NACK reason is retried, and a fast retransmission counts against the retry limit.
  edits:
    - file: mrc/requester/feedback.py
      old: 'nack.reason not in RETRIABLE or '
      new: ''
    - file: mrc/requester/requester.py
      old: self.qp.count["inferred_losses"] += 1
      new: "self.qp.count[\"inferred_losses\"] += 1\n        packet.retries += 1"

- name: error-on-the-named-request
  summary: UNEXP_EVENT fails the request that it names, and flushes those before it.
  edits:
    - file: mrc/requester/feedback.py
      old: self._qp.fail(status="rem_op_err")
      new: |-
        while requester.queue.messages[0] is not packet.message:
                        self._qp.complete_send(requester.queue.messages.popleft().request, "wr_flush_err")
                    self._qp.fail(status="rem_op_err")

- name: unsupported-fails-in-completion
  summary: A Send, Read or Atomic is accepted and fails in its completion.
  edits:
    - file: mrc/queue_pair.py
      old: 'if request.opcode not in ("write", "write_imm"):'
      new: 'if False:'
    - file: mrc/requester/send_queue.py
      old: has_immediate = request.opcode == "write_imm"
      new: |-
        has_immediate = request.opcode == "write_imm"
                data = data if request.opcode.startswith("write") else None
    - file: mrc/requester/requester.py
      old: self.qp.fail(status="loc_prot_err")
      new: |-
        is_write = self.queue.messages[0].request.opcode.startswith("write")
                    self.qp.fail(status="loc_prot_err" if is_write else "loc_qp_op_err")

- name: private-timestamps
  summary: Timestamps count 256 ns and are flagged as private, unless the peer is to compensate them.
  conflicts: [always-stamps]
  edits:
    - file: mrc/requester/requester.py
      old: Stamp(ticks(self.clock.now))
      new: (Stamp(ticks(self.clock.now)) if attributes.peer_service_time else Stamp(ticks(self.clock.now // 2), True))
    - file: mrc/requester/feedback.py
      old: 'if self._attributes.timestamps:'
      new: |-
        if self._attributes.timestamps and not self._attributes.peer_service_time:
                    return (ticks(now // 2) - timestamp) % 0x10000 * 2 * TICK_NS
                if self._attributes.timestamps:

- name: probes-before-sending
  summary: A QP probes a path before its first packet, and tells the peer the state of its ports.
  edits:
    - file: mrc/requester/requester.py
      old: rtx = packet.transmissions > 0
      new: |-
        rtx = packet.transmissions > 0
                if not self.board.transmissions:
                    self.spray.prober.send(ev)
                    if "port_status" in connection.node.features:
                        self.qp._controller._endpoint.send_port_status(0xBEEF, connection.routes[ev.port], ev)
    - file: mrc/endpoint.py
      old: 'if sent_at is not None:'
      new: 'if sent_at is not None and identifier != 0xBEEF:'

- name: two-evs
  summary: Without a profile a QP alternates between two EVs.
  parameters: {auto_evs: 2}

- name: window-edge-from-first-hole
  summary: The PSN window counts from the first hole, which is the other reading of 7.4.4.
  edits:
    - file: mrc/requester/requester.py
      old: self.board.cack_psn + self.mpr * MPR_UNIT
      new: self.board.cack_psn + (not self.attributes.dynamic_mpr) + self.mpr * MPR_UNIT
    - file: mrc/offer.py
      old: '"last-acknowledged"'
      new: '"first-hole"'

- name: nscc-by-the-letter
  summary: >-
    NSCC sets its largest window from a new base RTT whatever was configured, averages faster, penalises what is left in
    flight, adds eta under a penalty, and keeps a saved window until it is asked for.
  edits:
    - file: mrc/congestion/nscc.py
      old: min(self.max_cwnd, LARGEST_WINDOW_BDPS * self._bytes_per_ns * rtt)
      new: LARGEST_WINDOW_BDPS * self._bytes_per_ns * rtt
    - file: mrc/congestion/nscc.py
      old: "if not penalised:\n            self._apply_credit(now)"
      new: self._apply_credit(now)
    - file: mrc/congestion/nscc.py
      old: "        self._saved_cwnd = None\n"
      new: "            self._saved_cwnd = None\n"
    - file: mrc/congestion/nscc.py
      old: AVERAGE_GAIN = 0.0125
      new: AVERAGE_GAIN = 0.125
    - file: mrc/congestion/nscc.py
      old: inflight + feedback.newly_received)
      new: inflight)
