- reason: Any anchor of the SACK bitmap is legal, and the bits stay true.
  mutants:
    - "mrc/responder/responder.py Responder._on_new: tracker.note_unsacked(psn) -> pass"
    - "mrc/responder/tracker.py Tracker.__init__: 1 -> 2 #2"
    - "mrc/responder/tracker.py Tracker.__init__: first_psn - 1 -> first_psn + 1 #3"
    - "mrc/responder/tracker.py Tracker.__init__: 1 -> 2 #3"
    - "mrc/responder/tracker.py Tracker.note_unsacked: psn > self.cack_psn -> psn >= self.cack_psn"
    - "mrc/responder/tracker.py Tracker.note_unsacked: self.lowest_unsacked_psn = min(self.lowest_unsacked_psn, psn) -> pass"
    - "mrc/responder/tracker.py Tracker.note_unsacked: min(self.lowest_unsacked_psn, psn) -> max(self.lowest_unsacked_psn, psn)"
    - "mrc/responder/tracker.py Tracker.next_bitmap: 1 -> 2"
    - "mrc/responder/tracker.py Tracker.next_bitmap: self.lowest_unsacked_psn = base + BITMAP_BITS -> pass"
    - "mrc/responder/tracker.py Tracker.next_bitmap: base + BITMAP_BITS -> base - BITMAP_BITS"
- reason: The bit of the cumulative PSN itself may hold anything.
  mutants:
    - "mrc/responder/tracker.py Tracker.next_bitmap: self.cack_psn >= self.first_psn -> self.cack_psn > self.first_psn"
- reason: Section 7.5.2 says when a SACK is due and forbids no further one. These only send one sooner or more often.
  mutants:
    - "mrc/responder/responder.py top: 1024 -> 1025"
    - "mrc/responder/responder.py Responder.on_probe: self._sack_trigger_count = 0 -> pass"
    - "mrc/responder/responder.py Responder.on_probe: 0 -> 1"
    - "mrc/responder/responder.py Responder._on_new: self._sack_trigger_count > self._attributes.sack_threshold -> self._sack_trigger_count >= self._attributes.sack_threshold"
    - "mrc/responder/responder.py Responder._track_ack_requests: False -> True"
    - "mrc/responder/responder.py Responder._track_ack_requests: False -> True #2"
    - "mrc/responder/responder.py Responder._track_ack_requests: 1 -> 2"
    - "mrc/responder/responder.py Responder._sack: self._sack_trigger_count = 0 -> pass"
    - "mrc/responder/responder.py Responder._sack: 0 -> 1"
- reason: Transport ACKs that nobody asked for are not forbidden, and they stay true.
  mutants:
    - "mrc/responder/execution.py Execution.run_to: False -> True"
- reason: >-
    A duplicate ahead of a gap is acknowledged "as appropriate" (6.3.1). It still draws its SACKs, and its next copy the
    ACK.
  mutants:
    - "mrc/responder/responder.py Responder._on_duplicate: self._execution.want_ack(psn) -> pass"
- reason: MRC requires no counter, and only the counters change.
  mutants:
    - "mrc/responder/responder.py Responder.on_trimmed: 1 -> 2"
    - "mrc/responder/responder.py Responder._on_duplicate: self._qp.count['duplicates_received'] += 1 -> self._qp.count['duplicates_received'] -= 1"
    - "mrc/responder/responder.py Responder._on_duplicate: 1 -> 2"
    - "mrc/queue_pair.py MrcQueuePair.receive: False -> True"
    - "mrc/queue_pair.py MrcQueuePair.receive: False -> True #2"
    - "mrc/queue_pair.py MrcQueuePair.receive: False -> True #3"
    - "mrc/queue_pair.py MrcQueuePair.receive: True -> False"
    - "mrc/transport.py MrcTransport.__init__: 0 -> 1"
    - "mrc/transport.py MrcTransport.receive: False -> True"
    - "mrc/transport.py MrcTransport.receive: self._dropped += not accepted -> self._dropped -= not accepted"
    - "mrc/transport.py MrcTransport.receive: not accepted -> accepted"
    - "mrc/transport.py MrcTransport._dispatch: False -> True"
    - "mrc/transport.py MrcTransport._dispatch: False -> True #2"
    - "mrc/transport.py MrcTransport._dispatch: False -> True #3"
    - "mrc/transport.py MrcTransport._dispatch: True -> False"
- reason: >-
    The largest message is the port's own, at most 2^31 bytes, and need not be refused before its packets exceed it.
  mutants:
    - "mrc/responder/execution.py top: 1 -> 2"
    - "mrc/responder/execution.py top: 31 -> 32"
    - "mrc/responder/execution.py length_is_consistent: mtu < whole <= LONGEST_MESSAGE -> mtu < whole < LONGEST_MESSAGE"
- reason: >-
    A First packet that fills its whole DMA length has no more payload than advertised (Table 6-14), so it may be taken.
  mutants:
    - "mrc/responder/execution.py length_is_consistent: mtu < whole <= LONGEST_MESSAGE -> mtu <= whole <= LONGEST_MESSAGE"
- reason: No offset can name a duplicate from more than 2^15 behind, and nothing is laid down for its SACK.
  mutants:
    - "mrc/responder/replies.py Replies.sack: 32768 -> 32769"
- reason: The path of a reply is implementation-defined (7.5.2.1), and these take none that is denied.
  mutants:
    - "mrc/connection.py Connection.reply_ev: self.reflection(ev) == entropy -> self.reflection(ev) != entropy"
- reason: The responder selects the EV format of an endpoint response (7.4.7), which still goes to the request's source.
  mutants:
    - "mrc/wire/framing.py _parse_srv6: datagram.outer_source = outer_source -> pass"
- reason: Nothing is laid down for an endpoint request with a reserved operation.
  mutants:
    - "mrc/endpoint.py Endpoint.on_request: return -> pass"
- reason: Section 7.4.8 requires an answer to a port status update, and leaves open what the peer makes of the mask.
  mutants:
    - "mrc/endpoint.py Endpoint.on_request: request.operation == codes.PORT_STATUS_UPDATE -> request.operation != codes.PORT_STATUS_UPDATE"
    - "mrc/endpoint.py Endpoint.on_request: self._on_port_status(datagram.source, request.port_mask) -> pass"
    - "mrc/transport.py MrcTransport._on_port_status: peer in requester.connection.peer_addresses -> peer not in requester.connection.peer_addresses"
    - "mrc/transport.py MrcTransport._on_port_status: not reachable >> ev.port & 1 -> reachable >> ev.port & 1"
    - "mrc/transport.py MrcTransport._on_port_status: reachable >> ev.port & 1 -> reachable >> ev.port | 1"
    - "mrc/transport.py MrcTransport._on_port_status: reachable >> ev.port -> reachable << ev.port"
    - "mrc/transport.py MrcTransport._on_port_status: 1 -> 2"
    - "mrc/transport.py MrcTransport._on_port_status: requester.spray.assume_bad(ev) -> pass"
- reason: >-
    mrc_ctl.h lets a round-trip time be reported with the service time in it, and none is as short as a nanosecond.
  mutants:
    - "mrc/endpoint.py Endpoint.on_response: response.timestamp * TICK_NS -> response.timestamp // TICK_NS"
    - "mrc/endpoint.py Endpoint.on_response: 0 -> 1"
- reason: DSCP_TRIMMABLE and DSCP_TRIMMABLE_RETX are optional (Table 7-7), and data stays in a data class.
  mutants:
    - "mrc/node.py Node.data_class: 'retransmission_class' in self.features -> 'retransmission_class' not in self.features"
    - "mrc/node.py Node.data_class: trimmable and 'trimmable' in self.features -> trimmable or 'trimmable' in self.features"
    - "mrc/node.py Node.data_class: 'trimmable' in self.features -> 'trimmable' not in self.features"
- reason: A last-hop trim may be reported as a plain one (7.5.3). The suite warns, since the profile says otherwise.
  mutants:
    - "mrc/transport.py MrcTransport._trim_reason: codes.TRIMMED_LASTHOP if 'trim_last_hop' in self._node.features else codes.TRIMMED -> codes.TRIMMED if 'trim_last_hop' in self._node.features else codes.TRIMMED_LASTHOP"
    - "mrc/transport.py MrcTransport._trim_reason: 'trim_last_hop' in self._node.features -> 'trim_last_hop' not in self._node.features"
- reason: >-
    The wait for the port is left out of the service time, which the text does not define and which stays within the
    reaction time.
  mutants:
    - "mrc/node.py Node.reply_timestamp: port.free_at - self.nic.clock.now + sum((port.serialisation_ns(len(frame)) for frame in... -> port.free_at - self.nic.clock.now - sum((port.serialisation_ns(len(frame)) for frame in..."
- reason: It is the device's own limit or slack, and the device keeps to what its profile declares.
  mutants:
    - "mrc/offer.py top: 8 -> 9"
    - "mrc/offer.py top: 400 -> 401"
    - "mrc/offer.py top: 65536 -> 65537"
    - "mrc/offer.py top: 1 -> 2"
    - "mrc/offer.py top: 30 -> 31"
    - "mrc/offer.py top: 500 -> 501"
    - "mrc/offer.py top: 0 -> 1"
    - "mrc/offer.py top: 128 -> 129"
    - "mrc/offer.py top: 0 -> 1 #2"
    - "mrc/offer.py top: 16384 -> 16385"
    - "mrc/offer.py top: 65536 -> 65537 #2"
    - "mrc/offer.py top: 3 -> 4"
    - "mrc/offer.py top: 10000 -> 10001"
    - "mrc/offer.py top: 1024 -> 1025 #2"
    - "mrc/offer.py top: 0 -> 1 #3"
    - "mrc/offer.py top: 1 -> 2 #2"
- reason: Write packets may always carry a TSETH (7.4.4).
  mutants:
    - "mrc/offer.py qp_settings: False -> True #5"
- reason: mrc.h gives a QP its attributes on the way to RTS, so a later change may be refused.
  mutants:
    - "mrc/queue_pair.py MrcQueuePair.configure: self.connection is None -> self.connection is not None"
    - "mrc/queue_pair.py MrcQueuePair.configure: self._responder is None -> self._responder is not None"
    - "mrc/queue_pair.py MrcQueuePair.configure: 'mpr_dest' in settings and (not self.connection.attributes.dynamic_mpr) -> 'mpr_dest' in settings or not self.connection.attributes.dynamic_mpr"
    - "mrc/queue_pair.py MrcQueuePair.configure: 'mpr_dest' in settings -> 'mpr_dest' not in settings"
    - "mrc/queue_pair.py MrcQueuePair.configure: not self.connection.attributes.dynamic_mpr -> self.connection.attributes.dynamic_mpr"
- reason: The hop limit, the IPv4 identification and the tag of an SRH are the sender's to choose.
  mutants:
    - "mrc/wire/framing.py top: 64 -> 65"
    - "mrc/wire/framing.py ipv4_header: 0 -> 1"
    - "mrc/wire/framing.py routing_header: 0 -> 1 #3"
- reason: Table 7-11 gives the ack request bit of a control packet no value.
  mutants:
    - "mrc/wire/packets.py Bth: False -> True"
- reason: A request with an opcode outside MRC's may be dropped, as in RC, or fail the QP (10.2.1).
  mutants:
    - "mrc/wire/codes.py top: 224 -> 225"
- reason: The device chooses the addresses of its buffers and its keys.
  mutants:
    - "verbs/memory.py top: 4096 -> 4097"
    - "verbs/memory.py Memory.__init__: 16777216 -> 16777217"
    - "verbs/memory.py Memory.__init__: 4026531840 -> 4026531841"
    - "verbs/memory.py Memory.allocate: self._next_address += (length // PAGE + 2) * PAGE -> self._next_address -= (length // PAGE + 2) * PAGE"
    - "verbs/memory.py Memory.allocate: 2 -> 3"
    - "verbs/memory.py Memory.register: self._next_rkey += 773 -> self._next_rkey -= 773"
    - "verbs/memory.py Memory.register: 773 -> 774"
- reason: The seed is only for the device's own random choices.
  mutants:
    - "verbs/nic.py Nic.__init__: seed << 48 -> seed >> 48"
    - "verbs/nic.py Nic.__init__: 48 -> 49"
- reason: The hint of the next wake-up is optional.
  mutants:
    - "verbs/nic.py Nic.advance: result['next'] = None if upcoming == NEVER else upcoming -> pass"
- reason: Neither specification speaks of the gap between frames, which changes by a few bytes' time.
  mutants:
    - "verbs/ports.py top: 60 -> 61"
    - "verbs/ports.py top: 24 -> 25"
    - "verbs/ports.py Port.serialisation_ns: (length if length > SHORTEST_FRAME else SHORTEST_FRAME) + FRAMING_BYTES -> (length if length > SHORTEST_FRAME else SHORTEST_FRAME) - FRAMING_BYTES"
- reason: The device starts one nanosecond late, well within its reaction time.
  mutants:
    - "verbs/clock.py Clock.__init__: 0 -> 1"
    - "verbs/ports.py Port.__init__: 0 -> 1"
- reason: Timers that expire at the same instant may fire in any order.
  mutants:
    - "verbs/clock.py Clock.enqueue: self._entries += 1 -> self._entries -= 1"
- reason: A completion queue may hold more than was asked for, as in verbs.
  mutants:
    - "verbs/queues.py CompletionQueue.add: len(self._completions) >= self.depth -> len(self._completions) > self.depth"
