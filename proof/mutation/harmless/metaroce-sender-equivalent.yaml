- reason: >-
    The region was found writable when the work request was posted, and its rights do not change.
  mutants:
    - "metaroce/receiving/responses.py _place: True -> False"
- reason: >-
    An ack on the first flow beyond the limit names an FSN that was not sent, and is dropped for that.
  mutants:
    - "metaroce/sending/acks.py receive: ack.flow >= sender.flow_limit -> ack.flow > sender.flow_limit"
- reason: >-
    No FSN is resent, since the cursor is at or beyond the bound.
  mutants:
    - "metaroce/sending/acks.py _detect_loss: flow.cur < reported_below -> flow.cur <= reported_below"
- reason: >-
    Only a flow that has moved reads the time of its move, and moving sets it.
  mutants:
    - "metaroce/sending/flow.py TxFlow.__init__: self.moved_at = 0 -> pass"
    - "metaroce/sending/flow.py TxFlow.__init__: 0 -> 1"
- reason: >-
    The cursor passes the free FSNs by itself the next time that it advances.
  mutants:
    - "metaroce/sending/flow.py TxFlow.settle: self.cur = max(self.cur, self.una) -> pass"
- reason: >-
    Two messages of a tag, or two refused packets, are equal only if they are the same.
  mutants:
    - "metaroce/sending/holds.py BufferHold.begin: message.msn < self._message.msn -> message.msn <= self._message.msn"
    - "metaroce/sending/messages.py Segment.__lt__: (self.message.msn, self.posn) < (other.message.msn, other.posn) -> (self.message.msn, self.posn) <= (other.message.msn, other.posn)"
- reason: >-
    When the timer fires it lifts a block that is gone already, and a new hold starts it afresh.
  mutants:
    - "metaroce/sending/holds.py BufferHold.stop: self._timer.stop() -> pass"
- reason: >-
    The queue has no data left, so its hold has nothing to let go.
  mutants:
    - "metaroce/sending/send_queue.py SendQueue.close: self.hold.stop() -> pass"
- reason: >-
    The first transmission sets it, and only a retransmission reads it.
  mutants:
    - "metaroce/sending/messages.py Segment: 0 -> 1"
- reason: >-
    With the deviation's gain at a quarter, the RTT plus four deviations is never below the latest sample.
  mutants:
    - "metaroce/sending/rtt.py RttEstimate.__init__: 0 -> 1"
    - "metaroce/sending/rtt.py RttEstimate.add: self.latest = sample -> pass"
- reason: >-
    A message that was allowed to start is allowed to at its second packet too.
  mutants:
    - "metaroce/sending/send_queue.py SendQueue.can_send: 0 -> 1 #2"
- reason: >-
    Further timers for the same work request expire after the first, and find it finished or flushed.
  mutants:
    - "metaroce/sending/send_queue.py SendQueue.take: fresh and segment.posn == 0 -> fresh or segment.posn == 0"
- reason: >-
    The reference's profile lists the completion fence, so asking for it never fails.
  mutants:
    - "metaroce/sending/send_queue.py SendQueue._check_supported: 'completion_fence' in request.flags -> 'completion_fence' not in request.flags"
- reason: >-
    Every packet is longer than one byte.
  mutants:
    - "metaroce/sending/sender.py Sender._frame: 0 -> 1"
- reason: >-
    Doubling an RTO no times leaves it as it is, and 32 doublings of any RTO pass its upper bound.
  mutants:
    - "metaroce/sending/timeouts.py Timeouts.interval: doublings > 0 -> doublings >= 0"
    - "metaroce/sending/timeouts.py top: 32 -> 33"
- reason: >-
    A closed QP has no work, so its timer gives up nothing.
  mutants:
    - "metaroce/sending/timeouts.py Timeouts.stop: self._no_progress.stop() -> pass"
- reason: >-
    A batch is open only while its flow has room, and section 6.1 is judged to within one packet if an ack takes that
    away.
  mutants:
    - "metaroce/sending/sender.py Sender._ready_flow: batch[0].awnd > 0 -> batch[0].awnd >= 0"
