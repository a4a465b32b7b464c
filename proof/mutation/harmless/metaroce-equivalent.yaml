- reason: Failing a tag twice finds its channel closed and its queues empty, since later posts are flushed at once.
  mutants:
    - "metaroce/queue_pair.py Tag.fail: return -> pass"
- reason: The value is overwritten before it is read, by the first packet of fast start.
  mutants:
    - "metaroce/congestion/fast_start.py FastStart.__init__: 0 -> 1"
- reason: The transport's constructor sets the link rate before anything reads it.
  mutants:
    - "metaroce/congestion/target_rate.py FairShare.__init__: self.link_gbps = 0 -> pass"
- reason: Half of the sequence space is the same number modulo 65,536 whether added or subtracted.
  mutants:
    - "metaroce/sequence.py unwrap: field - near + HALF -> field - near - HALF"
- reason: A NAK does not read the opcode of the packet that it names.
  mutants:
    - "metaroce/receiving/receiver.py Receiver.reject_opcode: 0 -> 1"
- reason: >-
    Acks, repairs and cc_write wake the sender themselves, and while it sends, each port with room still has its turn.
  mutants:
    - "metaroce/congestion/fast_start.py FastStart.leave: self._connection.sender.wake() -> pass"
- reason: A NAK does not read the flags of the packet that it names.
  mutants:
    - "metaroce/receiving/receiver.py Receiver.reject_opcode: 0 -> 1 #4"
- reason: Over IPv4 the UDP source port replaces this entropy, and without UDP no field carries it.
  mutants:
    - "metaroce/wire/framing.py Framer._open: 0 -> 1"
- reason: A setting's default is taken without a look at its range, so cc_write takes the same values as before.
  mutants:
    - "metaroce/congestion/programmable.py top: 0 -> 1 #2"
    - "metaroce/congestion/programmable.py top: 1000 -> 1001 #2"
- reason: It asks for multi_port and port_wiring on a single path too, and the reference's profile lists both.
  mutants:
    - "metaroce/multiport.py _wiring: len(routes) > 1 -> len(routes) >= 1"
- reason: It only keeps a cache empty.
  mutants:
    - "metaroce/wire/framing.py Framer._open_new: self._known[key] = (arrival.way, arrival.entropy, arrival.marked, arrival.hop_limit, ex... -> pass"
- reason: The reference has the feature that is asked for.
  mutants:
    - "metaroce/config.py Scopes.check: self._offer.require(NEEDS[name]) -> pass"
    - "metaroce/receiving/cancels.py Cancels.receive_posted: not tag.receive_queue.shared -> tag.receive_queue.shared"
- reason: Every tag has closed its channel, so the timers that are left find no work when they expire.
  mutants:
    - "metaroce/connection.py Connection.close: self.timeouts.stop() -> pass"
    - "metaroce/queue_pair.py Qp.fail: self.connection.close() -> pass"
- reason: A message finishes only after an ack whose CDMSN covers it or a response, and the next ack's CDMSN catches up.
  mutants:
    - "metaroce/sending/send_queue.py SendQueue._complete: self._cdmsn = max(self._cdmsn, work.message.msn) -> pass"
- reason: The reference has every operation, so only an unknown opcode gets here, and that has no feature.
  mutants:
    - "metaroce/receiving/responder.py Responder.receive: kind is None or feature not in self.connection.features -> kind is None and feature not in self.connection.features"
- reason: A reserved atomic opcode is refused like any unknown one.
  mutants:
    - "metaroce/wire/codes.py top: 214 -> 215"
    - "metaroce/wire/codes.py top: 211 -> 212"
- reason: It differs only if the tag is reset or destroyed in the very instant of the overflow.
  mutants:
    - "metaroce/queue_pair.py Tag._fail_unless_cleared: self._lost_a_completion and self.qp.tags.get(self.number) is self -> self._lost_a_completion or self.qp.tags.get(self.number) is self"
- reason: The retransmission starts the timer again, and under an HRNR its end resends everything.
  mutants:
    - "metaroce/sending/timeouts.py Timeouts.expire: flow.timer.start(self.interval(flow)) -> pass"
- reason: It changes a wait by 1 ns, or a value that this encapsulation has no field for.
  mutants:
    - "metaroce/wire/codes.py backoff_ns: 0 -> 1"
    - "metaroce/wire/framing.py Framer._open: 0 -> 1 #3"
