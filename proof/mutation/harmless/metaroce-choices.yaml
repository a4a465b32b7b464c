- reason: >-
    The NAK for an unreadable opcode on a flow that has had no packet has no timestamp to echo, so any value will do.
  mutants:
    - "metaroce/receiving/flow.py RxFlow.__init__: 0 -> 1 #4"
- reason: Counting ports upward is a may in section 9.1, and counting downward spreads the flows as evenly.
  mutants:
    - "metaroce/multiport.py Routes.home: self._base + flow_id -> self._base - flow_id"
- reason: A sender that fell silent in mid-transfer goes on counting, which is one of the estimates of section 6.3.1.
  mutants:
    - "metaroce/congestion/target_rate.py FairShare.expect_more: senders.move_to_end(connection) -> pass"
- reason: Packets before Max FSN that the vector does not reach may be resent (section 8.5); none beyond Max FSN is.
  mutants:
    - "metaroce/sending/acks.py _read_vectors: min(ack.max_fsn, ack.cumulative_fsn + 1 + 8 * len(vector)) -> max(ack.max_fsn, ack.cumulative_fsn + 1 + 8 * len(vector))"
- reason: >-
    The desired rate is an eighth too high, less than the rounding of the RTT that section 8.2.1 allows, and still
    clamped.
  mutants:
    - "metaroce/congestion/windows.py Windows.desired_rate: 8 -> 9"
- reason: >-
    The QP timeout starts with the next retransmission, at most one RTO late; section 10.4 asks for it approximately.
  mutants:
    - "metaroce/sending/timeouts.py Timeouts.note_progress: self._connection.sender.has_work() or self._connection.sender.in_flight -> self._connection.sender.has_work() and self._connection.sender.in_flight"
- reason: The packet that completes a message is still acknowledged, which is one reading of the end of a message.
  mutants:
    - "metaroce/receiving/responder.py Responder.receive: packet.posn + 1 -> packet.posn - 1"
- reason: >-
    Extra acks are allowed, and section 4.2.2 asks for none on the packet that was expected next, even if it fills a
    hole.
  mutants:
    - "metaroce/receiving/receiver.py Receiver._accept: not flow.delivered -> flow.delivered"
- reason: The Cumulative FSN may lag where the first bits of the vector are set (section 4.2.3).
  mutants:
    - "metaroce/receiving/flow.py RxFlow.clear_below: self._absorb() -> pass"
- reason: The average window is the device's choice (section 7.4.2), and its profile declares the new value.
  mutants:
    - "metaroce/offer.py top: 8 -> 9 #2"
- reason: Section 4.6.1 gives the tolerance no range, and a tolerance of 0 is the immediate mode, which remains.
  mutants:
    - "metaroce/config.py _ranges: 0 -> 1"
- reason: Retransmissions that were due and had not left at a timeout are still owed, and each goes once.
  mutants:
    - "metaroce/sending/timeouts.py Timeouts.expire: flow.due.clear() -> pass"
- reason: >-
    Retrying on the old entropy is a may, and section 5.4 has it change when the timeouts reach the configured number.
  mutants:
    - "metaroce/sending/timeouts.py Timeouts._try_another_path: flow.timeouts_on_entropy <= config.rto_entropy_retries -> flow.timeouts_on_entropy < config.rto_entropy_retries"
- reason: The default of the RTO's upper bound is the device's own.
  mutants:
    - "metaroce/config.py Config: 10000000 -> 10000001"
- reason: Section 6.1.3 leaves open which of two flows with equal windows takes the next packet.
  mutants:
    - "metaroce/congestion/fast_start.py FastStart._next_flow: flow.fwnd < narrowest.fwnd -> flow.fwnd <= narrowest.fwnd"
- reason: Every posted receive sends an RNR-Cancel; sending one only after an RNR is a may in section 9.1.
  mutants:
    - "metaroce/receiving/cancels.py Cancels.receive_posted: return -> pass"
- reason: A tag in error may answer a repeat of the failed message with an Operational Error, as it does any other.
  mutants:
    - "metaroce/receiving/responder.py Responder._fail: msn & MASK -> msn | MASK"
- reason: Counting only senders in mid-message with a nonzero desired rate is the third estimate of section 6.3.1.
  mutants:
    - "metaroce/receiving/receiver.py Receiver._accept: packet.desired_rate or not ends_message -> packet.desired_rate and (not ends_message)"
- reason: The default traffic class of acks is the device's own.
  mutants:
    - "metaroce/config.py Config: 46 -> 47"
- reason: Entropy values stay within the ephemeral ports, and still come from a counter.
  mutants:
    - "metaroce/transport.py top: 49152 -> 49153"
- reason: The default of fwnd_floor is the device's own, and 3 is within what section 6.3.3 calls reasonable.
  mutants:
    - "metaroce/config.py Config: 2 -> 3"
- reason: Every packet is acknowledged, which is more often than section 4.2.2 demands.
  mutants:
    - "metaroce/receiving/receiver.py Receiver._accept: flow.cumulative + 1 -> flow.cumulative - 1"
- reason: Keeping an entropy value for several timeouts is a may in section 9.1.
  mutants:
    - "metaroce/sending/timeouts.py Timeouts._try_another_path: return -> pass"
- reason: The limit is the device's own, and it keeps to what its profile declares.
  mutants:
    - "metaroce/offer.py top: 400 -> 401"
    - "metaroce/offer.py top: 128 -> 129"
- reason: The specification gives this setting no default.
  mutants:
    - "metaroce/config.py Config.after_reset: min(config.max_rd_atomic, limits['max_rd_atomic_limit']) -> max(config.max_rd_atomic, limits['max_rd_atomic_limit'])"
    - "metaroce/config.py Config: 0 -> 1 #2"
    - "metaroce/config.py Config: 14 -> 15"
    - "metaroce/config.py Config: False -> True #2"
    - "metaroce/config.py Config: 8 -> 9 #2"
- reason: The shortest RTO that can be set is the device's own, and its profile declares it.
  mutants:
    - "metaroce/offer.py top: 10000 -> 10001"
- reason: Nearly every packet is acknowledged, so the count of marks never fills its field.
  mutants:
    - "metaroce/receiving/receiver.py Receiver._accept: flow.marks == MOST_MARKS -> flow.marks != MOST_MARKS"
- reason: The specification gives no default for whether a selective ack causes retransmission.
  mutants:
    - "metaroce/config.py Config: True -> False #2"
- reason: The default moves by under 2%, which is less than a device's estimate of the round trip may be off.
  mutants:
    - "metaroce/config.py Config: 64 -> 65"
    - "metaroce/config.py Config: 1000 -> 1001 #2"
- reason: A completion queue may be deeper than was asked for.
  mutants:
    - "verbs/queues.py CompletionQueue.add: self.overflowed = True -> pass"
- reason: Section 5.3 asks for an asynchronous error, and does not say of which kind.
  mutants:
    - "metaroce/receiving/responder.py Responder._fail: rejection.status == codes.ADDRESS_INVALID -> rejection.status != codes.ADDRESS_INVALID"
- reason: It changes a value that the profile declares, and the device follows its profile.
  mutants:
    - "metaroce/offer.py top: 0 -> 1"
    - "metaroce/offer.py top: 32 -> 33"
    - "metaroce/offer.py top: 500 -> 501"
- reason: The specification gives this setting no default.
  mutants:
    - "metaroce/config.py Config: False -> True"
    - "metaroce/config.py Config: 4 -> 5 #2"
    - "metaroce/config.py Config: 1024 -> 1025"
- reason: The default moves by a thousandth of a packet for each mark.
  mutants:
    - "metaroce/config.py Config: 500 -> 501"
- reason: No requirement asks a device to accept an initial RTT of 1 ns, or a FWND_max of one packet.
  mutants:
    - "metaroce/config.py _ranges: 1 -> 2 #3"
    - "metaroce/config.py _ranges: 1 -> 2 #5"
- reason: A rate hint is an estimate, and how long a sender counts as active is the receiver's choice.
  mutants:
    - "metaroce/congestion/windows.py Windows.desired_rate: 1 -> 2"
    - "metaroce/receiving/receiver.py Receiver._accept: not ends_message -> ends_message"
