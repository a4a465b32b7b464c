- name: ack-request-on-every-packet
  summary: Every packet asks for an ack.
  edits:
    - file: mrc/requester/requester.py
      old: ack_request = rtx or
      new: ack_request = True or

- name: ack-request-only-before-idle
  summary: A message's last packet asks for no ack while another message can follow at once.
  edits:
    - file: mrc/requester/requester.py
      old: psn == message.last_psn or psn
      new: (psn == message.last_psn and self._next_message() is None) or psn

- name: always-stamps
  summary: Every write has a TSETH, from a clock that is about to wrap.
  edits:
    - file: mrc/queue_pair.py
      old: ev_profile, cc_profile =
      new: |-
        attributes.timestamps = "timestamps" in self.nic.offer.features
                ev_profile, cc_profile =
    - file: mrc/requester/requester.py
      old: Stamp(ticks(self.clock.now))
      new: Stamp(ticks(self.clock.now + 8_386_560))
    - file: mrc/requester/feedback.py
      old: (ticks(now) - timestamp)
      new: (ticks(now + 8_386_560) - timestamp)

- name: tail-probes
  summary: A QP that has heard nothing for half its timeout sends a reliability probe.
  edits:
    - file: mrc/requester/requester.py
      old: self.spray.prober.on_data_sent()
      new: |-
        self.spray.prober.on_data_sent()
                self.clock.after((packet.deadline - self.clock.now) // 2, lambda order=packet.order: self._probe_tail(packet, order))
    - file: mrc/requester/requester.py
      old: 'def _ask_for_sack(self) -> None:'
      new: |-
        def _probe_tail(self, packet, order):
                if self.qp.requester is self and order == self.board.transmissions and not packet.arrived:
                    self.spray.prober.send(packet.ev)

            def _ask_for_sack(self) -> None:

- name: patient-loss-detection
  summary: A loss takes 32 later packets and 40 microseconds to be believed.
  parameters: {loss_detection_packets: 32, loss_detection_ns: 40000}

- name: timer-restarts-on-progress
  summary: 'The timer is per QP: any advance of the cumulative PSN restarts it for all packets.'
  edits:
    - file: mrc/requester/feedback.py
      old: board.advance_cack(cack_psn)
      new: |-
        board.advance_cack(cack_psn)
                    for packet in board.in_flight.values():
                        self._requester.timer.prime(packet)

- name: coarse-timer
  summary: Timers fire up to an eighth late, and timeouts below 4 are not honoured.
  parameters: {timer_slack_percent: 13, min_timeout: 4}
  edits:
    - file: mrc/requester/retries.py
      old: packet.deadline = self._clock.now + wait
      new: |-
        wait = max(wait, TIMEOUT_UNIT_NS << 4)
                packet.deadline = (self._clock.now + wait) // (wait // 8) * (wait // 8) + wait // 8

- name: earlier-backoff
  summary: The wait doubles one retry sooner, which is the other reading of 7.4.2.
  edits:
    - file: mrc/requester/retries.py
      old: packet.timeouts - self._attributes.linear_retries, 0
      new: packet.timeouts - self._attributes.linear_retries + 1, 0
    - file: mrc/offer.py
      old: '"after-linear-retries"'
      new: '"after-linear-waits"'

- name: no-immediate-throttle
  summary: Keeping within the WriteIMM limit is left to software.
  edits:
    - file: mrc/requester/send_queue.py
      old: if starts_immediate and
      new: if False and

- name: resends-newest-first
  summary: Of several packets to resend, the newest in range goes first.
  edits:
    - file: mrc/requester/requester.py
      old: |-
        if waiting and (psn := min(waiting)) <= self._window_edge():
                    return waiting[psn]
      new: |-
        if in_range := [psn for psn in waiting if psn <= self._window_edge()]:
                    return waiting[max(in_range)]

- name: message-at-a-time-scheduler
  summary: A QP keeps the link until the end of a message, or for sixteen packets.
  edits:
    - file: mrc/scheduler.py
      old: self.turns.move_to_end(requester)
      new: |-
        sent = requester.board.packets.get(requester.queue.next_psn - 1)
                        if sent is None or sent.psn == sent.message.last_psn or sent.psn % 16 == 0:
                            self.turns.move_to_end(requester)

- name: controller-per-qp
  summary: Every QP has a congestion controller of its own.
  edits:
    - file: mrc/congestion/controller.py
      old: (connection.peer_addresses, connection.attributes.mtu)
      new: connection.qpn

- name: room-for-mtu
  summary: A packet goes only while a further MTU fits into the window, as in Ultra Ethernet.
  edits:
    - file: mrc/congestion/controller.py
      old: controller.nscc.cwnd > controller.inflight
      new: controller.nscc.cwnd >= controller.inflight + controller.nscc.mtu
    - file: mrc/congestion/controller.py
      old: (2 * controller.members - 1)
      new: (2 * controller.members)
    - file: mrc/offer.py
      old: '"below-window"'
      new: '"room-for-mtu"'

- name: additive-increase-algorithm
  summary: In place of NSCC, a mark takes half a packet off the window and a clean round trip adds one.
  conflicts: [minimal]
  edits:
    - file: mrc/offer.py
      old: "\"nscc\",\n"
      new: ''
    - file: mrc/congestion/nscc.py
      old: penalised = self._apply_penalty(feedback, inflight)
      new: return self._resize(self.cwnd + (-size / 2 if feedback.marked else size * self.mtu / self.cwnd))

- name: independent-random-evs
  summary: Each packet's EV is drawn at random, so some repeat before others are used.
  edits:
    - file: mrc/entropy/spray.py
      old: ev = evs[rotation.next(self.node.nic.random)]
      new: ev = evs[rotation.next(self.node.nic.random) if _ else self.node.nic.random.randrange(len(evs))]
    - file: mrc/entropy/spray.py
      old: range(rotation.left + rotation.size)
      new: range(1 + rotation.left + rotation.size)

- name: random-evs-in-bursts
  summary: An EV is drawn at random, and kept for four packets.
  edits:
    - file: mrc/entropy/spray.py
      old: __slots__ = ("left",
      new: __slots__ = ("burst", "kept", "left",
    - file: mrc/entropy/spray.py
      old: "self.left = self.place = self.stride = 0"
      new: "self.left = self.place = self.stride = self.burst = self.kept = 0"
    - file: mrc/entropy/spray.py
      old: "            ev = evs[rotation.next(self.node.nic.random)]\n"
      new: |2
                    if _ or not rotation.burst:
                        rotation.burst = 4
                        rotation.kept = rotation.next(self.node.nic.random) if _ else self.node.nic.random.randrange(len(evs))
                    rotation.burst -= 1
                    ev = evs[rotation.kept]
    - file: mrc/entropy/spray.py
      old: range(rotation.left + rotation.size)
      new: range(1 + rotation.left + rotation.size)

- name: timed-skip
  summary: A marked EV rests for 20 microseconds while others are good.
  parameters: {ev_skip_ns: 20000}
  edits:
    - file: mrc/entropy/spray.py
      old: self.states.setdefault(ev, SKIP)
      new: |-
        self.states.setdefault(ev, SKIP)
                    self._marked_at[ev] = self.node.nic.clock.now
    - file: mrc/entropy/spray.py
      old: 'self._losses: dict[Ev, int] = {}'
      new: "self._losses: dict[Ev, int] = {}\n        self._marked_at = {}"
    - file: mrc/entropy/spray.py
      old: 'if state == SKIP and passed_over is None:'
      new: |-
        resting = state == SKIP and self.node.nic.clock.now < self._marked_at[ev] + 20_000
                    if resting and any(other not in self.states and other not in self.profile.denied and other != avoid for other in evs):
                        continue
                    if state == SKIP and passed_over is None:

- name: slow-path-judgement
  summary: An EV is retired after four losses in a row and probed twice a millisecond; there are 256 on a port.
  parameters: {bad_path_losses: 4, ev_probe_interval_ns: 500000, auto_evs: 256}

- name: probes-in-control-class
  summary: Reliability probes use the control class and carry a timestamp.
  edits:
    - file: mrc/entropy/probing.py
      old: self._node.data_class(trimmable=True, retransmission=False)
      new: self._node.control_class()
    - file: mrc/entropy/probing.py
      old: stamp=None
      new: stamp=Stamp(nic.clock.now // 128 & 0xFFFF)
    - file: mrc/entropy/probing.py
      old: import Probe
      new: import Probe, Stamp
    - file: mrc/offer.py
      old: '"probe-class": "data"'
      new: '"probe-class": "control"'
