- reason: >-
    A bound of NSCC moves by one byte or nanosecond, or by its equality. Ultra Ethernet leaves the precision open, and
    asks for 128 ns at most.
  mutants:
    - "mrc/congestion/nscc.py Nscc.on_ack: delay >= self.config.target_delay -> delay > self.config.target_delay"
    - "mrc/congestion/nscc.py Nscc.on_rtt: rtt < self.base_rtt -> rtt <= self.base_rtt"
    - "mrc/congestion/nscc.py Nscc._proportional_increase: delay < NEGLIGIBLE_DELAY -> delay <= NEGLIGIBLE_DELAY"
    - "mrc/congestion/nscc.py Nscc._proportional_increase: self._calm_bytes > self.cwnd -> self._calm_bytes >= self.cwnd"
    - "mrc/congestion/nscc.py Nscc._multiplicative_decrease: excess > 0 -> excess >= 0"
    - "mrc/congestion/nscc.py Nscc._multiplicative_decrease: 0 -> 1 #2"
    - "mrc/congestion/nscc.py Nscc._multiplicative_decrease: now - self._decreased_at > self.base_rtt -> now - self._decreased_at >= self.base_rtt"
    - "mrc/congestion/nscc.py Nscc._apply_credit: now - self._adjusted_at >= config.adjust_period_threshold -> now - self._adjusted_at > config.adjust_period_threshold"
    - "mrc/congestion/nscc.py Nscc._apply_credit: self._received > config.adjust_bytes_threshold -> self._received >= config.adjust_bytes_threshold"
    - "mrc/congestion/nscc.py Nscc._quick_adapt: self._to_ignore > 0 -> self._to_ignore >= 0"
    - "mrc/congestion/nscc.py Nscc._quick_adapt: 0 -> 1"
    - "mrc/congestion/nscc.py Nscc._quick_adapt: now >= self._period_end -> now > self._period_end"
    - "mrc/congestion/nscc.py Nscc._quick_adapt: delay > config.qa_threshold -> delay >= config.qa_threshold"
    - "mrc/congestion/nscc.py Nscc._quick_adapt: self._achieved < self.max_cwnd / 2 ** config.qa_gate -> self._achieved <= self.max_cwnd / 2 ** config.qa_gate"
- reason: One of NSCC's sums or scales is off by a byte or less, within the rounding that Ultra Ethernet leaves open.
  mutants:
    - "mrc/congestion/nscc.py top: 150000 -> 150001"
    - "mrc/congestion/nscc.py top: 12000 -> 12001"
    - "mrc/congestion/nscc.py Nscc.__init__: 0 -> 1"
    - "mrc/congestion/nscc.py Nscc.__init__: 0 -> 1 #2"
    - "mrc/congestion/nscc.py Nscc.__init__: 0 -> 1 #3"
    - "mrc/congestion/nscc.py Nscc.__init__: 0 -> 1 #4"
    - "mrc/congestion/nscc.py Nscc._proportional_increase: 0 -> 1"
    - "mrc/congestion/nscc.py Nscc._multiplicative_decrease: 0 -> 1"
    - "mrc/congestion/nscc.py Nscc._apply_credit: 0 -> 1"
    - "mrc/congestion/nscc.py Nscc._apply_credit: 0 -> 1 #2"
    - "mrc/congestion/nscc.py Nscc._apply_credit: 0 -> 1 #3"
    - "mrc/congestion/nscc.py Nscc._quick_adapt: 0 -> 1 #2"
    - "mrc/congestion/nscc.py Nscc._quick_adapt: 0 -> 1 #3"
    - "mrc/congestion/nscc.py Nscc._quick_adapt: 0 -> 1 #4"
- reason: >-
    A delay of 1 ns is below every quick adapt threshold that can be told from zero, and the trim triggers it anyway.
  mutants:
    - "mrc/congestion/nscc.py Nscc.on_trim: 0 -> 1"
- reason: The base RTT of a QP without a CC profile is the device's own guess at its network.
  mutants:
    - "mrc/congestion/nscc.py top: 8000 -> 8001"
- reason: Only an NSCC configuration with an unknown name, or a value of 1 ns or 1 byte, would show it.
  mutants:
    - "mrc/congestion/nscc.py NsccConfig.check: 1 -> 2"
    - "mrc/congestion/nscc.py NsccConfig.check: name not in names or not isinstance(value, int | float) or value < least -> name not in names and (not isinstance(value, int | float)) and (value < least)"
- reason: The bytes in flight are off by less than the 256 in which rcvd_bytes counts.
  mutants:
    - "mrc/congestion/controller.py CongestionController.__init__: 0 -> 1 #2"
    - "mrc/congestion/controller.py Window.on_arrival: 0 -> 1"
    - "mrc/congestion/controller.py Window.on_sack: 0 -> 1"
- reason: >-
    Sections 8.4 and 8.5 take a packet that was given up and arrives after all off the bytes in flight twice, as this
    does.
  mutants:
    - "mrc/congestion/controller.py Window.on_arrival: self._charge(size, 0) -> pass"
- reason: A requester may set the ack request bit on any packet, and may probe whenever it likes.
  mutants:
    - "mrc/congestion/controller.py Window.wants_ack: nscc.cwnd - controller.inflight < nscc.mtu * (2 * controller.members - 1) -> nscc.cwnd - controller.inflight <= nscc.mtu * (2 * controller.members - 1)"
    - "mrc/congestion/controller.py Window.wants_ack: 2 * controller.members - 1 -> 2 * controller.members + 1"
    - "mrc/congestion/controller.py Window.wants_ack: 2 -> 3"
    - "mrc/congestion/controller.py Window.wants_ack: nscc.cwnd < self._sack_threshold -> nscc.cwnd <= self._sack_threshold"
    - "mrc/requester/requester.py Requester._transmit: psn == self._window_edge() -> psn != self._window_edge()"
    - "mrc/requester/requester.py Requester._transmit: None if ack_request else packet -> packet if ack_request else None"
- reason: A round trip is measured at most 128 ns too long, which is the resolution of the timestamps.
  mutants:
    - "mrc/requester/feedback.py FeedbackHandler._rtt: 65536 -> 65537"
    - "mrc/requester/feedback.py FeedbackHandler._rtt: 0 -> 1"
    - "mrc/requester/feedback.py FeedbackHandler._rtt: 0 -> 1 #2"
- reason: >-
    When a bad EV is probed, with which ids and in which data class is the device's choice (7.4.6, 9.3.1), and it keeps
    to its declared interval while it sends.
  mutants:
    - "mrc/entropy/probing.py top: 8 -> 9"
    - "mrc/entropy/probing.py Prober.__init__: 0 -> 1"
    - "mrc/entropy/probing.py Prober.__init__: 0 -> 1 #2"
    - "mrc/entropy/probing.py Prober.start: 0 -> 1"
    - "mrc/entropy/probing.py Prober._round: self._awaited = dict(list(self._awaited.items())[-IDLE_ROUNDS * len(suspects):]) if sus... -> pass"
    - "mrc/entropy/probing.py Prober._round: -IDLE_ROUNDS * len(suspects) -> -IDLE_ROUNDS // len(suspects)"
    - "mrc/entropy/probing.py Prober._round: self._idle_rounds = 0 -> pass"
    - "mrc/entropy/probing.py Prober._round: 0 -> 1"
    - "mrc/entropy/probing.py Prober._round: self._idle_rounds < IDLE_ROUNDS -> self._idle_rounds <= IDLE_ROUNDS"
    - "mrc/entropy/probing.py Prober._round: self._interval << self._idle_rounds -> self._interval >> self._idle_rounds"
    - "mrc/entropy/probing.py Prober._round: 1 -> 2"
    - "mrc/entropy/probing.py Prober.send: self._last_id + 1 -> self._last_id - 1"
    - "mrc/entropy/probing.py Prober.send: 1 -> 2"
    - "mrc/entropy/probing.py Prober.send: False -> True"
    - "mrc/entropy/probing.py Prober.send: 0 -> 1"
- reason: How long an EV stays in SKIP is implementation defined (9.3.1), and it may end before the next packet.
  mutants:
    - "mrc/entropy/spray.py Spray.on_probe_answer: self.on_mark(ev, m) -> pass"
- reason: A device's own EVs are vendor defined (9.4.1), and they still differ from each other.
  mutants:
    - "mrc/entropy/profiles.py top: 49152 -> 49153"
    - "mrc/entropy/profiles.py hashed_entropy: number * 40503 + 23505 -> number * 40503 - 23505"
    - "mrc/entropy/profiles.py hashed_entropy: number * 40503 -> number // 40503"
    - "mrc/entropy/profiles.py hashed_entropy: 23505 -> 23506"
    - "mrc/entropy/profiles.py hashed_entropy: number * 12141 + 291 -> number * 12141 - 291"
    - "mrc/entropy/profiles.py hashed_entropy: 12141 -> 12142"
    - "mrc/entropy/profiles.py hashed_entropy: 291 -> 292"
    - "mrc/entropy/profiles.py automatic_evs: port * count + i -> port * count - i"
    - "mrc/entropy/profiles.py automatic_evs: port * count -> port // count"
- reason: The order in which EVs and ports take their turns is implementation defined (9.3.1).
  mutants:
    - "mrc/entropy/spray.py Rotation.next: 32 -> 33"
    - "mrc/entropy/spray.py Rotation.next: self.stride += 1 -> self.stride -= 1"
    - "mrc/entropy/spray.py Rotation.next: self.place + self.stride -> self.place - self.stride"
    - "mrc/entropy/spray.py Spray._last_resort: self.node.nic.wake() -> pass"
- reason: The first loss retires an EV, as the profile declares, so the count of losses in a row decides nothing.
  mutants:
    - "mrc/entropy/spray.py Spray.on_delivery: self._losses.pop(ev, None) -> pass"
    - "mrc/entropy/spray.py Spray.on_loss: 0 -> 1"
    - "mrc/entropy/spray.py Spray.on_loss: 1 -> 2"
    - "mrc/entropy/spray.py Spray.forget: self._losses.pop(ev, None) -> pass"
    - "mrc/requester/feedback.py FeedbackHandler._arrived: requester.spray.on_delivery(packet.ev) -> pass"
- reason: Generated EVs stay within their bounds, and nothing says that they all differ.
  mutants:
    - "mrc/entropy/profiles.py generate_values: field['max'] - field['min'] -> field['max'] + field['min']"
    - "mrc/entropy/profiles.py generate_values: 1 -> 2 #2"
- reason: Only an EV that is too wide for its format, or has the type of another, would show it.
  mutants:
    - "mrc/entropy/profiles.py parse_segments: not 1 <= len(segments) <= 2 or any((len(segment) != 16 for segment in segments)) -> not 1 <= len(segments) <= 2 and any((len(segment) != 16 for segment in segments))"
    - "mrc/entropy/profiles.py parse_segments: 2 -> 3"
    - "mrc/entropy/profiles.py make_ev: 128 * len(value) -> 128 // len(value)"
    - "mrc/entropy/profiles.py make_ev: isinstance(value, int) and width <= 32 and (0 <= value < 1 << width) -> isinstance(value, int) or width <= 32 or 0 <= value < 1 << width"
    - "mrc/entropy/profiles.py make_ev: 0 <= value < 1 << width -> 0 <= value <= 1 << width"
    - "mrc/entropy/profiles.py make_ev: 1 -> 2"
- reason: No format has a width between 32 and 128 bits.
  mutants:
    - "mrc/entropy/profiles.py make_ev: 32 -> 33"
    - "mrc/entropy/profiles.py make_ev: 32 -> 33 #2"
    - "mrc/entropy/profiles.py _compose: 32 -> 33"
- reason: >-
    Fast loss detection is implementation defined (6.2.3). Losses are still found before the timer, once each, and a
    packet that one or two others overtake is not resent.
  mutants:
    - "mrc/requester/feedback.py FeedbackHandler.on_sack: requester.detector.on_arrival(trigger, unambiguous=trigger.transmissions == 1 + bth.rtx) -> pass"
    - "mrc/requester/feedback.py FeedbackHandler._arrived: requester.detector.on_arrival(packet, unambiguous=packet.transmissions == 1) -> pass"
    - "mrc/requester/loss_detection.py top: 8 -> 9"
    - "mrc/requester/loss_detection.py LossDetector.__init__: 0 -> 1"
    - "mrc/requester/loss_detection.py LossDetector.__init__: 0 -> 1 #2"
    - "mrc/requester/loss_detection.py LossDetector.__init__: 0 -> 1 #3"
    - "mrc/requester/loss_detection.py LossDetector.__init__: False -> True"
    - "mrc/requester/loss_detection.py LossDetector.on_arrival: packet.order > self._latest_order -> packet.order >= self._latest_order"
    - "mrc/requester/loss_detection.py LossDetector.on_sack: self._bitmap = range(base, base + BITMAP_BITS) -> pass"
    - "mrc/requester/loss_detection.py LossDetector.on_sack: base + BITMAP_BITS -> base - BITMAP_BITS"
    - "mrc/requester/loss_detection.py LossDetector.on_sack: ooo_count <= self._board.arrived_above_cack -> ooo_count < self._board.arrived_above_cack"
    - "mrc/requester/loss_detection.py LossDetector.judge: self._timer.stop() -> pass"
    - "mrc/requester/loss_detection.py LossDetector.judge: self._smoothed_rtt + max(self._smoothed_rtt, self._least_allowance) -> self._smoothed_rtt - max(self._smoothed_rtt, self._least_allowance)"
    - "mrc/requester/loss_detection.py LossDetector.judge: packet.order + self._later_packets > self._latest_order -> packet.order + self._later_packets >= self._latest_order"
    - "mrc/requester/loss_detection.py LossDetector.judge: packet.order + self._later_packets -> packet.order - self._later_packets"
    - "mrc/requester/loss_detection.py LossDetector.judge: packet.sent_at + patience -> packet.sent_at - patience"
    - "mrc/requester/loss_detection.py LossDetector.judge: self._timer.start_at(packet.sent_at + patience) -> pass"
    - "mrc/requester/loss_detection.py LossDetector._shown_missing: psn == self._board.cack_psn + 1 -> psn != self._board.cack_psn + 1"
    - "mrc/requester/loss_detection.py LossDetector._shown_missing: psn in self._bitmap -> psn not in self._bitmap"
    - "mrc/requester/scoreboard.py Scoreboard.__init__: 0 -> 1"
    - "mrc/requester/scoreboard.py Scoreboard.note_sent: 1 -> 2"
    - "mrc/requester/scoreboard.py Scoreboard.note_arrived: self.arrived_above_cack += 1 -> self.arrived_above_cack -= 1"
    - "mrc/requester/scoreboard.py Scoreboard.note_arrived: 1 -> 2"
    - "mrc/requester/scoreboard.py Scoreboard.advance_cack: self.arrived_above_cack -= cack_psn - self.cack_psn -> self.arrived_above_cack += cack_psn - self.cack_psn"
    - "mrc/requester/scoreboard.py Scoreboard.advance_cack: cack_psn - self.cack_psn -> cack_psn + self.cack_psn"
- reason: >-
    The bits that this skips or reads again are those of the first hole, or of packets that are known to have arrived.
  mutants:
    - "mrc/requester/feedback.py FeedbackHandler.__init__: 0 -> 1"
    - "mrc/requester/feedback.py FeedbackHandler.__init__: 0 -> 1 #2"
    - "mrc/requester/feedback.py FeedbackHandler._arrived_in_bitmap: 1 -> 2"
    - "mrc/requester/feedback.py FeedbackHandler._arrived_in_bitmap: self._last_bitmap = (first, bitmap) -> pass"
    - "mrc/requester/feedback.py FeedbackHandler._arrived_in_bitmap: first >= last_first -> first > last_first"
- reason: UNEXP_EVENT is not retriable, so the next test returns.
  mutants:
    - "mrc/requester/feedback.py FeedbackHandler.on_nack: return -> pass #2"
- reason: >-
    A timer still runs for a missing Transport ACK. Whether progress restarts it, and whether it waits for later
    packets, are the choices of a timer for each packet or for the QP (7.4.1).
  mutants:
    - "mrc/requester/feedback.py FeedbackHandler.on_acknowledge: requester.timer.watch_oldest() -> pass"
    - "mrc/requester/feedback.py FeedbackHandler._arrived_through: board.packets[board.acknowledged_psn + 1].message.last_psn <= board.cack_psn -> board.packets[board.acknowledged_psn + 1].message.last_psn < board.cack_psn"
    - "mrc/requester/feedback.py FeedbackHandler._arrived_through: not was_waiting -> was_waiting"
    - "mrc/requester/feedback.py FeedbackHandler._arrived_through: self._requester.timer.watch_oldest() -> pass"
    - "mrc/requester/retries.py AckTimer.prime: packet.deadline < self._timer.deadline -> packet.deadline <= self._timer.deadline"
    - "mrc/requester/retries.py AckTimer._awaited: last.psn <= board.cack_psn or nothing_else -> last.psn <= board.cack_psn and nothing_else"
    - "mrc/requester/retries.py AckTimer._awaited: last.psn <= board.cack_psn -> last.psn < board.cack_psn"
    - "mrc/requester/retries.py AckTimer._awaited: 0 -> 1"
    - "mrc/requester/retries.py AckTimer.watch_oldest: self._timer.stop() -> pass"
    - "mrc/requester/retries.py AckTimer.watch_oldest: oldest.message.last_psn <= board.cack_psn -> oldest.message.last_psn < board.cack_psn"
    - "mrc/requester/retries.py AckTimer.watch_oldest: self.prime(board.packets[oldest.message.last_psn]) -> pass"
- reason: MRC requires no counter, and a profile declares none.
  mutants:
    - "mrc/requester/feedback.py FeedbackHandler.on_nack: 1 -> 2"
    - "mrc/requester/requester.py Requester._transmit: self.qp.count['packets_sent'] += 1 -> self.qp.count['packets_sent'] -= 1"
    - "mrc/requester/requester.py Requester._transmit: 1 -> 2"
    - "mrc/requester/requester.py Requester._transmit: self.qp.count['retransmissions'] += rtx -> self.qp.count['retransmissions'] -= rtx"
    - "mrc/requester/requester.py Requester._on_timeout: self.qp.count['timeouts'] += 1 -> self.qp.count['timeouts'] -= 1"
    - "mrc/requester/requester.py Requester._on_timeout: 1 -> 2"
    - "mrc/requester/requester.py Requester._on_inferred_loss: self.qp.count['inferred_losses'] += 1 -> self.qp.count['inferred_losses'] -= 1"
    - "mrc/requester/requester.py Requester._on_inferred_loss: 1 -> 2"
- reason: Software may be told of every SACK whose MPR is zero (7.5.4).
  mutants:
    - "mrc/requester/feedback.py FeedbackHandler._follow_mpr: self._zero_mpr_reported = True -> pass"
    - "mrc/requester/feedback.py FeedbackHandler._follow_mpr: True -> False"
- reason: >-
    Keeping within the WriteIMM limit is software's duty (6.3.3), so the device may hold back more of them or none.
  mutants:
    - "mrc/requester/send_queue.py SendQueue.current: self._immediates_in_flight >= max(self._attributes.max_wimm, 1) -> self._immediates_in_flight > max(self._attributes.max_wimm, 1)"
    - "mrc/requester/send_queue.py SendQueue.current: 1 -> 2"
    - "mrc/requester/send_queue.py SendQueue.take_psn: self._immediates_in_flight += message.has_immediate -> self._immediates_in_flight -= message.has_immediate"
- reason: The member is set on the first transmission, before anything reads it.
  mutants:
    - "mrc/requester/scoreboard.py SentPacket: 0 -> 1 #2"
    - "mrc/requester/scoreboard.py SentPacket: 0 -> 1 #3"
    - "mrc/requester/scoreboard.py SentPacket: 0 -> 1 #4"
- reason: A QP that is not ready is passed over at its next turn, and drops out then.
  mutants:
    - "mrc/scheduler.py Scheduler.next_frame: unready.append(requester) -> pass"
- reason: How a loss is inferred is the choice of the device, within the limits that its profile declares.
  mutants:
    - "mrc/requester/loss_detection.py LossDetector.on_sack: self._all_arrivals_known = ooo_count <= self._board.arrived_above_cack -> pass"
    - "mrc/requester/feedback.py FeedbackHandler.on_sack: requester.detector.on_rtt(rtt) -> pass"
