- reason: The probe interval is the device's choice, and it keeps to what its profile declares.
  mutants:
    - "mrc/offer.py top: 50000 -> 50001"
- reason: The flow labels of a device's own EVs are vendor defined (9.4.1), and the EVs stay distinct.
  mutants:
    - "mrc/entropy/profiles.py hashed_entropy: 40503 -> 40504"
- reason: MRC requires no counter, and a profile declares none.
  mutants:
    - "mrc/requester/feedback.py FeedbackHandler.on_nack: self._qp.count['nacks_received'] += 1 -> self._qp.count['nacks_received'] -= 1"
    - "mrc/responder/responder.py Responder.on_trimmed: self._qp.count['trims_received'] += 1 -> self._qp.count['trims_received'] -= 1"
- reason: >-
    The PSN of a probe's answer may be neither interpreted nor reflected (7.4.6), and no value is laid down for it.
  mutants:
    - "mrc/responder/replies.py Replies.answer_probe: 0 -> 1"
- reason: Nothing is laid down for the ECN field of control packets, and ECT(1) is a valid one.
  mutants:
    - "mrc/wire/framing.py top: 0 -> 1"
- reason: Section 7.5.2 says when a SACK is due and forbids no further one. Here the first comes one byte sooner.
  mutants:
    - "mrc/responder/responder.py Responder.__init__: 0 -> 1"
- reason: The responder selects the EV format of an endpoint response (7.4.7), which still goes to the request's source.
  mutants:
    - "mrc/endpoint.py Endpoint.on_request: 'srv6' in node.features -> 'srv6' not in node.features"
- reason: A requester may set the ack request bit on any packet.
  mutants:
    - "mrc/congestion/controller.py Window.wants_ack: controller.enforced and (tight or nscc.cwnd < self._sack_threshold) -> controller.enforced or (tight or nscc.cwnd < self._sack_threshold)"
- reason: Section 7.4.8 requires an answer to a port status update, and leaves open what the peer makes of the mask.
  mutants:
    - "mrc/transport.py MrcTransport._on_port_status: cut_off if reachable else () -> () if reachable else cut_off"
- reason: A shared receive queue may hold more than was asked for, as in verbs.
  mutants:
    - "verbs/queues.py ReceiveQueue.post: len(self.requests) >= self.depth -> len(self.requests) > self.depth"
- reason: The number of its own EVs is the device's choice, and it keeps to what its profile declares.
  mutants:
    - "mrc/offer.py top: 32 -> 33"
- reason: NSCC's fast increase asks for a delay near zero and gives no exact bound. This one moves by a nanosecond.
  mutants:
    - "mrc/congestion/nscc.py top: 1000 -> 1001"
- reason: No requirement of MRC asks a device to read VLAN tags.
  mutants:
    - "mrc/wire/framing.py _parse_ethernet: 4 -> 5"
