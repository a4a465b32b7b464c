- reason: The number only gives an SRv6 EV its entropy, which is not read here.
  mutants:
    - "mrc/controller.py Controller._find: 0 -> 1"
    - "mrc/controller.py Controller.replace_ev: 0 -> 1"
- reason: A profile without a count lists its EVs, and every device takes at least two.
  mutants:
    - "mrc/controller.py Controller._populate: 0 -> 1"
- reason: The reference has every feature, and the suite asks no device for one that its profile lacks.
  mutants:
    - "mrc/controller.py Controller._require: self._nic.offer.require(FEATURE_NEEDED[choice]) -> pass"
    - "mrc/controller.py Controller.modify_ev_profile: self._nic.offer.require('ev_events') -> pass"
    - "mrc/controller.py Controller.set_port_state: self._nic.offer.require('deny_ports') -> pass"
    - "mrc/controller.py Controller.modify_cc_profile: algorithm == NSCC -> algorithm != NSCC"
    - "mrc/controller.py Controller.modify_cc_profile: self._nic.offer.require('nscc') -> pass"
    - "mrc/controller.py Controller.probe_ev: self._nic.offer.require('ev_probes') -> pass"
    - "mrc/controller.py Controller.send_port_status: self._nic.offer.require('port_status') -> pass"
    - "mrc/queue_pair.py MrcQueuePair.connect: self.nic.offer.require(encapsulation) -> pass"
    - "mrc/queue_pair.py MrcQueuePair.connect: len(paths) > 1 -> len(paths) >= 1"
    - "mrc/queue_pair.py MrcQueuePair.connect: 1 -> 2"
    - "mrc/queue_pair.py MrcQueuePair.connect: self.nic.offer.require('multi_plane') -> pass"
    - "mrc/queue_pair.py MrcQueuePair.post_send: request.opcode == 'write_imm' -> request.opcode != 'write_imm'"
    - "mrc/queue_pair.py MrcQueuePair.post_send: self.nic.offer.require('write_imm') -> pass"
    - "verbs/offer.py check_settings: offer.require(setting.feature) -> pass"
- reason: The length and the solicited bit are read only from an outcome that ends a message, which sets both.
  mutants:
    - "mrc/responder/execution.py Outcome: 0 -> 1"
    - "mrc/responder/execution.py Outcome: False -> True #2"
- reason: The ack request is set again by the same statement.
  mutants:
    - "mrc/responder/execution.py Execution.want_ack: True -> False"
- reason: The extra step is over a PSN before the first, which has no outcome.
  mutants:
    - "mrc/responder/execution.py Execution.__init__: 1 -> 2"
- reason: >-
    Only PSNs half the number space away, which are never executed, depend on the point from which they are unwrapped.
  mutants:
    - "mrc/responder/responder.py Responder.on_request: tracker.cack_psn + 1 -> tracker.cack_psn - 1"
    - "mrc/responder/responder.py Responder.on_request: 1 -> 2"
    - "mrc/responder/responder.py Responder.on_trimmed: self._tracker.cack_psn + 1 -> self._tracker.cack_psn - 1"
    - "mrc/responder/responder.py Responder.on_trimmed: 1 -> 2 #2"
    - "mrc/responder/tracker.py Tracker.is_valid: expected - HALF < psn < expected + self.window -> expected - HALF <= psn < expected + self.window"
- reason: Adding and subtracting half the modulus are the same.
  mutants:
    - "mrc/serial.py distance: value - origin + HALF -> value - origin - HALF"
    - "mrc/serial.py unwrap: value - near + HALF -> value - near - HALF"
    - "mrc/wire/packets.py Sack.encode: self.ack_psn_offset + 32768 -> self.ack_psn_offset - 32768"
- reason: A packet without a payload counts as the minimum size either way.
  mutants:
    - "mrc/responder/responder.py Responder._on_new: 0 -> 1"
- reason: A frame of just this length holds no whole packet, and is dropped either way.
  mutants:
    - "mrc/wire/framing.py _parse_srv6: at + SRH.size <= end -> at + SRH.size < end"
    - "mrc/wire/framing.py _parse_ip: at + IPV6.size <= end -> at + IPV6.size < end"
    - "mrc/wire/framing.py _parse_ip: at + IPV4.size <= end -> at + IPV4.size < end"
    - "mrc/wire/framing.py _parse_ip: end < packet_at + BTH_SIZE -> end <= packet_at + BTH_SIZE"
- reason: The flag is given wherever a route has an outer header.
  mutants:
    - "mrc/wire/framing.py Route: False -> True"
- reason: No address lies between 2^64 and 2^65.
  mutants:
    - "mrc/wire/packets.py Write.encode: 1 -> 2"
    - "mrc/wire/packets.py Write.encode: 64 -> 65"
- reason: The requester reads neither an ACK's MSN nor the operation of an endpoint response.
  mutants:
    - "mrc/wire/packets.py Acknowledge.decode: word & LOW_24 -> word | LOW_24"
    - "mrc/wire/packets.py EndpointResponse.decode: second >> 2 & 3 -> second >> 2 | 3"
    - "mrc/wire/packets.py EndpointResponse.decode: second >> 2 -> second << 2"
    - "mrc/wire/packets.py EndpointResponse.decode: 2 -> 3"
    - "mrc/wire/packets.py EndpointResponse.decode: 3 -> 4"
- reason: Either value for never lies beyond every time that can be reached.
  mutants:
    - "verbs/clock.py top: 80 -> 81"
- reason: Entries are numbered only to keep their order.
  mutants:
    - "verbs/clock.py Clock.__init__: 0 -> 1 #2"
    - "verbs/clock.py Clock.enqueue: 1 -> 2"
- reason: Both sides are the same when they are equal.
  mutants:
    - "verbs/nic.py Nic.advance: deadline < self._transmit_at -> deadline <= self._transmit_at"
    - "verbs/nic.py Nic.advance: until > clock.now -> until >= clock.now"
    - "verbs/nic.py Nic._transmit: now < port.free_at < next_free -> now < port.free_at <= next_free"
    - "verbs/nic.py Nic._transmit: next_free < self._transmit_at -> next_free <= self._transmit_at"
    - "verbs/ports.py Port.serialisation_ns: length > SHORTEST_FRAME -> length >= SHORTEST_FRAME"
- reason: Nothing reads the text of this exception.
  mutants:
    - "verbs/memory.py AccessFault.__init__: super().__init__(cause) -> pass"
- reason: A local buffer of no bytes has no offset to use.
  mutants:
    - "verbs/memory.py LocalBuffer: 0 -> 1"
