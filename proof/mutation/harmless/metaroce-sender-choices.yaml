- reason: >-
    A further ack for a packet of a response is allowed.
  mutants:
    - "metaroce/receiving/responses.py receive: False -> True"
    - "metaroce/receiving/responses.py receive: False -> True #2"
- reason: >-
    A response within a refused message may end the hold (section 4.10.2); the ack of the request still does.
  mutants:
    - "metaroce/receiving/responses.py receive: queue.hold.accepted(work.message) -> pass"
- reason: >-
    Section 4.5.1 takes samples from acks, and does not say that a NAK is one.
  mutants:
    - "metaroce/sending/acks.py receive: _measure(connection, flow, rtt) -> pass"
- reason: >-
    Section 4.2.3 does not exempt a NAK from the check of the CDMSN.
  mutants:
    - "metaroce/sending/acks.py _discard: cumulative and 'cdmsn_completion' in connection.features -> cumulative or 'cdmsn_completion' in connection.features"
- reason: >-
    Counting acks with a Max FSN before the Cumulative FSN is a may in section 9.1.
  mutants:
    - "metaroce/sending/acks.py _discard: ack.max_fsn < ack.cumulative_fsn -> ack.max_fsn <= ack.cumulative_fsn"
    - "metaroce/sending/acks.py _discard: connection.counts['acks_discarded_inverted'] += 1 -> connection.counts['acks_discarded_inverted'] -= 1"
    - "metaroce/sending/acks.py _discard: 1 -> 2 #2"
    - "metaroce/sending/acks.py _discard: connection.counts['acks_discarded_inverted'] += 1 -> connection.counts['acks_discarded_inverted'] -= 1 #2"
    - "metaroce/sending/acks.py _discard: 1 -> 2 #4"
- reason: >-
    The limit on the age of an ack moves by less than a nanosecond.
  mutants:
    - "metaroce/sending/acks.py _discard: rtt > connection.timeouts.estimate(flow).oldest_ack(connection.config) -> rtt >= connection.timeouts.estimate(flow).oldest_ack(connection.config)"
- reason: >-
    An ack without a usable vector whose Max FSN is beyond FSN 0 shows that packet missing, so it may be resent.
  mutants:
    - "metaroce/sending/acks.py _apply: 0 -> 1"
    - "metaroce/sending/acks.py _read_vectors: 0 -> 1 #2"
    - "metaroce/sending/acks.py _read_vectors: 0 -> 1 #3"
- reason: >-
    Completing messages from the CDMSN is optional (section 4.2.4), and the acks of their packets still complete them.
  mutants:
    - "metaroce/sending/acks.py _apply: 'cdmsn_completion' in connection.features -> 'cdmsn_completion' not in connection.features"
    - "metaroce/sending/acks.py _apply: ack.tag in connection.channels -> ack.tag not in connection.channels"
    - "metaroce/sending/acks.py _apply: connection.channels[ack.tag].requests.delivered_through(ack.cdmsn) -> pass"
    - "metaroce/sending/send_queue.py SendQueue.__init__: self.next_msn - 1 -> self.next_msn + 1"
    - "metaroce/sending/send_queue.py SendQueue.__init__: 1 -> 2"
    - "metaroce/sending/send_queue.py SendQueue.delivered_through: self._cdmsn + 1 -> self._cdmsn - 1"
    - "metaroce/sending/send_queue.py SendQueue.delivered_through: 1 -> 2"
    - "metaroce/sending/send_queue.py SendQueue.delivered_through: unwrap(cdmsn_field, self._cdmsn) + 1 -> unwrap(cdmsn_field, self._cdmsn) - 1"
    - "metaroce/sending/send_queue.py SendQueue.delivered_through: work.message.sent < work.message.packets -> work.message.sent <= work.message.packets"
    - "metaroce/sending/send_queue.py SendQueue.delivered_through: self._request_delivered(work.message) -> pass"
- reason: >-
    A sender may read the bits beyond Max FSN, as the sample code of section 8.5.9 does.
  mutants:
    - "metaroce/sending/acks.py _read_vectors: 1 << ack.max_fsn - ack.cumulative_fsn -> 1 >> ack.max_fsn - ack.cumulative_fsn"
    - "metaroce/sending/acks.py _read_vectors: 1 -> 2"
    - "metaroce/sending/acks.py _read_vectors: ack.max_fsn - ack.cumulative_fsn -> ack.max_fsn + ack.cumulative_fsn"
- reason: >-
    Packets before Max FSN that the vector does not reach may be resent (section 8.5).
  mutants:
    - "metaroce/sending/acks.py _read_vectors: 1 -> 2 #3"
    - "metaroce/sending/acks.py _read_vectors: 8 -> 9"
- reason: >-
    The tolerance moves by a thousandth of itself, and its edge may fall either way.
  mutants:
    - "metaroce/sending/acks.py _detect_loss: 1000 -> 1001"
- reason: >-
    When a backoff ends, section 4.10 lets any of the refused packets be the probe.
  mutants:
    - "metaroce/sending/holds.py BufferHold.sending: self._message = segment.message -> pass"
    - "metaroce/sending/holds.py BufferHold.sending: self.blocks = True -> pass"
    - "metaroce/sending/holds.py BufferHold.sending: True -> False"
- reason: >-
    Section 4.10.1 asks nothing of an initiator for a cancel's rate hint, and the next ack brings one.
  mutants:
    - "metaroce/sending/holds.py Holds.cancel: self._connection.windows.limit.hear(cancel.rate_hint) -> pass"
- reason: >-
    A message that takes no receive may carry any CSN (section 2.4).
  mutants:
    - "metaroce/sending/messages.py Message: 0 -> 1"
- reason: >-
    The deviation before the first sample is the choice of the device.
  mutants:
    - "metaroce/sending/rtt.py RttEstimate.__init__: 2 -> 3"
- reason: >-
    A sender may put more messages in flight than a receiver tracks (section 5.5).
  mutants:
    - "metaroce/sending/send_queue.py SendQueue._may_start: ahead >= connection.limits['msn_window'] -> ahead > connection.limits['msn_window']"
- reason: >-
    A second work request with an error of its own may report that error in place of a flush (section 5.3.2).
  mutants:
    - "metaroce/sending/send_queue.py SendQueue.flush: failure_reported or bool(work.failure) -> failure_reported and bool(work.failure)"
- reason: >-
    Section 4.6 fixes only the high bit of the hop limit.
  mutants:
    - "metaroce/sending/sender.py top: 128 -> 129"
- reason: >-
    The tracker takes one more packet, and can still resend each.
  mutants:
    - "metaroce/sending/sender.py Sender.has_room: flow.nxt - flow.una < self._span -> flow.nxt - flow.una <= self._span"
- reason: >-
    Section 7.2 leaves open which of the flows with room sends next.
  mutants:
    - "metaroce/sending/sender.py Sender._ready_flow: flows.append(flows.pop(place)) -> pass"
- reason: >-
    When an HRNR ends, section 4.6 lets the retransmit queue be drawn from as on a timeout, responses included.
  mutants:
    - "metaroce/sending/sender.py Sender.resend_requests: fsn in flow.due -> fsn not in flow.due"
- reason: >-
    The QP timeout is longer by a part in 4,096, and section 10.4 asks for it approximately.
  mutants:
    - "metaroce/sending/timeouts.py top: 4096 -> 4097"
- reason: >-
    Each count of timeouts is one ahead, which is to act when it reaches its limit; section 5.4 can be read so.
  mutants:
    - "metaroce/sending/timeouts.py Timeouts.acknowledged: 0 -> 1"
    - "metaroce/sending/flow.py TxFlow.__init__: 0 -> 1 #4"
- reason: >-
    An ack may only bring the timer forward (section 9.1), and does not have to.
  mutants:
    - "metaroce/sending/timeouts.py Timeouts.acknowledged: flow.timer.start_at(min(flow.timer.deadline, self._connection.clock.now + self.interval... -> pass"
- reason: >-
    The size of a batch, and further ack requests, are left to the device (section 4.2.1).
  mutants:
    - "metaroce/sending/batches.py top: 4 -> 5"
    - "metaroce/sending/batches.py top: 256 -> 257"
    - "metaroce/sending/batches.py Batches.__init__: 2 * ports - 1 -> 2 * ports + 1"
    - "metaroce/sending/rtt.py RttEstimate.__init__: 2 -> 3"
    - "metaroce/sending/batches.py Batches.__init__: 2 -> 3"
    - "metaroce/sending/batches.py Batches.__init__: 0 -> 1"
    - "metaroce/sending/batches.py Batches.note_loss: self._careful = CAREFUL_PACKETS -> pass"
    - "metaroce/sending/batches.py Batches.extend: self._careful -= 1 -> self._careful += 1"
    - "metaroce/sending/batches.py Batches.extend: 1 -> 2"
    - "metaroce/sending/batches.py Batches.extend: sent_before + 1 < BATCH_PACKETS <= flow.fwnd -> sent_before + 1 <= BATCH_PACKETS <= flow.fwnd"
    - "metaroce/sending/batches.py Batches.extend: sent_before + 1 < BATCH_PACKETS <= flow.fwnd -> sent_before + 1 < BATCH_PACKETS < flow.fwnd"
    - "metaroce/sending/batches.py Batches.extend: 1 -> 2 #2"
    - "metaroce/sending/batches.py Batches.extend: 0 -> 1"
    - "metaroce/sending/batches.py Batches.extend: 1 -> 2 #3"
    - "metaroce/sending/batches.py Batches.extend: segment.posn + 1 == message.sent -> segment.posn + 1 != message.sent"
    - "metaroce/sending/batches.py Batches.extend: segment.posn + 1 -> segment.posn - 1"
    - "metaroce/sending/batches.py Batches.extend: 1 -> 2 #4"
    - "metaroce/sending/batches.py Batches.extend: message.packets - message.sent >= self._tail -> message.packets - message.sent > self._tail"
    - "metaroce/sending/sender.py Sender._retransmit: self.batches.note_loss() -> pass"
    - "metaroce/sending/batches.py Batches.extend: sent_before + 1 -> sent_before - 1"
    - "metaroce/sending/batches.py Batches.extend: sent_before + 1 -> sent_before - 1 #2"
- reason: >-
    The specification gives an RNR-Cancel no flow ID, and none that a device sends is judged.
  mutants:
    - "metaroce/wire/packets.py Cancel.encode: 0 -> 1"
- reason: Which packets ask for an ack is the choice of the device, as long as the last of a batch does.
  mutants:
    - "metaroce/sending/sender.py Sender.next_frame: fast_start.active or connection.config.rate_limit_gbps -> fast_start.active and connection.config.rate_limit_gbps"
