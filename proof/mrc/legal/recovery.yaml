- name: tail-resend
  summary: A QP that has heard nothing of its newest packet for three measured round trips resends it, once.
  edits:
    - file: mrc/requester/requester.py
      old: self.qp.count["packets_sent"] += 1
      new: |-
        self.qp.count["packets_sent"] += 1
                patience = 3 * self.detector._smoothed_rtt + 4000
                if not rtx and self.detector._smoothed_rtt and 3 * patience < packet.deadline - self.clock.now:
                    self.clock.after(patience, lambda order=packet.order: self._resend_tail(packet, order))
    - file: mrc/requester/requester.py
      old: 'def _give_up(self, packet: SentPacket) -> None:'
      new: |-
        def _resend_tail(self, packet, order):
                if self.qp.requester is self and order == self.board.transmissions and packet.psn in self.board.in_flight:
                    packet.inferred_lost = True
                    self.board.mark_for_resend(packet)
                    self.window.on_nack(packet.size, None, trimmed=False)
                    self.proceed()

            def _give_up(self, packet: SentPacket) -> None:

- name: one-retry-count
  summary: All packets of a QP spend one retry count, which any progress of the cumulative PSN restores.
  edits:
    - file: mrc/requester/retries.py
      old: packet.retries += 1
      new: |-
        progress, spent, at = getattr(self, "_count", (None, 0, -1))
                packet.retries = (spent + (at != self._clock.now)) if progress == self._board.cack_psn else 1
                self._count = self._board.cack_psn, packet.retries, self._clock.now

- name: timeout-goes-back
  summary: A timeout resends every packet from the lost one on, even those that a bitmap has reported.
  edits:
    - file: mrc/requester/requester.py
      old: packet.timeouts += 1
      new: |-
        packet.timeouts += 1
                for later in self.board.packets.values():
                    if later.arrived and later.psn > packet.psn and not packet.arrived:
                        self.board.mark_for_resend(later)

- name: one-hole-at-a-time
  summary: Fast loss detection resends only the packet after the cumulative PSN.
  edits:
    - file: mrc/requester/loss_detection.py
      old: self._all_arrivals_known or psn == self._board.cack_psn + 1 or psn in self._bitmap
      new: psn == self._board.cack_psn + 1

- name: loss-by-count-alone
  summary: Fast loss detection has no timer, and waits for sixteen later packets.
  parameters: {loss_detection_packets: 16, loss_detection_ns: 0}
  edits:
    - file: mrc/requester/loss_detection.py
      old: 'if packet.sent_at + patience > self._clock.now:'
      new: 'if False:'

- name: bad-paths-by-probing
  summary: Losses condemn no EV. A busy QP probes all its EVs, and two unanswered probes in a row do.
  parameters: {bad_path_losses: 8, ev_probe_interval_ns: 2000000, auto_evs: 8}
  edits:
    - file: mrc/entropy/spray.py
      old: 'if self._losses[ev] >= self.node.limits["bad_path_losses"]:'
      new: 'if False:'
    - file: mrc/entropy/spray.py
      old: self.prober = Prober(connection, self.assumed_bad)
      new: self.prober, self._silences = Prober(connection, self._survey), {}
    - file: mrc/entropy/spray.py
      old: 'def on_delivery(self, ev: Ev) -> None:'
      new: |-
        def _survey(self):
                for ev in self.active():
                    self._silences[ev] = self._silences.get(ev, 0) + 1
                    if self._silences[ev] > 2:
                        self.assume_bad(ev)
                return self.active() + self.assumed_bad()

            def on_delivery(self, ev: Ev) -> None:
    - file: mrc/entropy/spray.py
      old: ev = self.prober.answered(probe_id)
      new: "ev = self.prober.answered(probe_id)\n        self._silences.pop(ev, None)"
    - file: mrc/entropy/probing.py
      old: 'if self._idle_rounds:'
      new: 'if True:'

- name: bad-paths-return-by-time
  summary: A bad EV is not probed, and is tried again after a millisecond.
  conflicts: [bad-paths-by-probing]
  parameters: {ev_probe_interval_ns: 1000000}
  edits:
    - file: mrc/entropy/spray.py
      old: self.prober.start()
      new: 'self.node.nic.clock.after(1_000_000, lambda: self._try_again(ev))'
    - file: mrc/entropy/spray.py
      old: 'def forget(self, ev: Ev) -> None:'
      new: |-
        def _try_again(self, ev):
                if self.states.get(ev) == ASSUMED_BAD and self in self.profile.users:
                    self.forget(ev)
                    self._report(ev, GOOD)

            def forget(self, ev: Ev) -> None:

- name: thousands-of-evs
  summary: Without a profile a QP sprays over 4,096 source ports.
  parameters: {auto_evs: 4096}

- name: oblivious-spraying
  summary: Marks and trims make no EV rest, a resend may take its EV again, and EVs go in a fixed order.
  conflicts: [timed-skip, independent-random-evs]
  edits:
    - file: mrc/entropy/spray.py
      old: 'elif m == M_SKIP:'
      new: 'elif False:'
    - file: mrc/requester/requester.py
      old: avoid=None if packet is None else packet.ev
      new: avoid=None
    - file: mrc/entropy/spray.py
      old: divmod(random.getrandbits(32), self.size)
      new: 1, 0

- name: timer-primed-by-all-traffic
  summary: The QP's one timer starts again with every packet and SACK, which is the other reading of 7.4.2.
  edits:
    - file: mrc/requester/requester.py
      old: self.timer.prime(packet)
      new: |-
        self.timer.prime(packet)
                for other in self.board.in_flight.values():
                    self.timer.prime(other)
    - file: mrc/requester/feedback.py
      old: self._judge_path(sack, trigger)
      new: |-
        self._judge_path(sack, trigger)
                for packet in () if sack.probe_response else board.in_flight.values():
                    requester.timer.prime(packet)
    - file: mrc/offer.py
      old: '"oldest-packet"'
      new: '"any-traffic"'
