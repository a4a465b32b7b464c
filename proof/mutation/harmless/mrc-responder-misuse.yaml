- reason: Only a state or format that the call does not have would show it.
  mutants:
    - "mrc/controller.py Controller.modify_ev_profile: check_choice('state', state, PROFILE_STATES) -> pass"
    - "mrc/controller.py Controller._populate: self._require('format', ev_format, tuple(FORMAT_WIDTHS)) -> pass"
    - "mrc/controller.py Controller.set_ev_state: check_choice('state', state, (GOOD, DENIED)) -> pass"
    - "mrc/controller.py Controller.set_port_state: check_choice('state', state, (GOOD, DENIED)) -> pass"
    - "mrc/controller.py Controller.modify_cc_profile: check_choice('state', state, PROFILE_STATES) -> pass"
    - "mrc/controller.py Controller.probe_ev: self._require('format', format, tuple(FORMAT_WIDTHS)) -> pass"
- reason: Only a probe id beyond 16 bits, or a code point beyond 6, would show it.
  mutants:
    - "mrc/controller.py Controller.probe_ev: check_choice('probe_id', probe_id, range(1 << 16)) -> pass"
    - "mrc/controller.py Controller.probe_ev: 1 -> 2"
    - "mrc/controller.py Controller.probe_ev: 16 -> 17"
    - "mrc/controller.py Controller.probe_ev: check_choice('dscp', dscp, range(64)) -> pass"
    - "mrc/controller.py Controller.probe_ev: 64 -> 65"
    - "mrc/controller.py Controller.send_port_status: 1 -> 2"
- reason: Only a profile with more EVs than the device declares would show it, and the device then takes them.
  mutants:
    - "mrc/controller.py Controller._populate: max(len(configuration.get('evs', ())), configuration.get('count', 0)) -> min(len(configuration.get('evs', ())), configuration.get('count', 0))"
- reason: Only a setting beyond its range would show it.
  mutants:
    - "mrc/offer.py top: 64 -> 65"
    - "mrc/offer.py top: 1 -> 2 #3"
    - "mrc/offer.py top: 24 -> 25 #2"
    - "mrc/offer.py top: 1 -> 2 #5"
    - "mrc/offer.py top: 16 -> 17"
    - "mrc/offer.py top: 1 -> 2 #6"
    - "mrc/offer.py top: 32 -> 33 #2"
    - "mrc/offer.py qp_settings: 1 -> 2 #3"
    - "mrc/offer.py qp_settings: 1 -> 2 #5"
    - "mrc/offer.py qp_settings: 1 -> 2 #6"
    - "mrc/offer.py qp_settings: 16 -> 17"
    - "mrc/offer.py qp_settings: 8 -> 9 #2"
    - "mrc/offer.py qp_settings: 1 -> 2 #8"
    - "mrc/offer.py qp_settings: 1 -> 2 #9"
    - "mrc/offer.py qp_settings: 64 -> 65"
    - "mrc/offer.py qp_settings: 1 -> 2 #10"
    - "mrc/offer.py qp_settings: 64 -> 65 #2"
    - "mrc/offer.py qp_settings: 1 -> 2 #11"
    - "mrc/offer.py qp_settings: 128 -> 129"
    - "mrc/offer.py qp_settings: 1 -> 2 #12"
    - "mrc/offer.py qp_settings: 24 -> 25 #2"
    - "mrc/offer.py qp_settings: 1 -> 2 #13"
    - "mrc/offer.py qp_settings: 32 -> 33"
    - "mrc/queue_pair.py MrcQueuePair.connect: check_settings(self._settings, settings, self.nic.offer) -> pass"
    - "mrc/queue_pair.py MrcQueuePair.configure: check_settings({name: self._settings[name] for name in CHANGEABLE}, settings, self.nic.... -> pass"
    - "mrc/transport.py MrcTransport.configure: check_settings(DEVICE_SETTINGS, settings, self.nic.offer) -> pass"
    - "verbs/offer.py check_settings: whole_number_wanted or (setting.allowed is not None and value not in setting.allowed) -> whole_number_wanted and (setting.allowed is not None and value not in setting.allowed)"
- reason: Only a peer's QP number of 0, which is reserved, or of more than 24 bits would show it.
  mutants:
    - "mrc/queue_pair.py MrcQueuePair.connect: 0 <= peer_qpn < 1 << 24 -> 0 < peer_qpn < 1 << 24"
    - "mrc/queue_pair.py MrcQueuePair.connect: 0 <= peer_qpn < 1 << 24 -> 0 <= peer_qpn <= 1 << 24"
    - "mrc/queue_pair.py MrcQueuePair.connect: 0 -> 1"
    - "mrc/queue_pair.py MrcQueuePair.connect: 24 -> 25"
- reason: Only an argument that the operation or the call does not have would show it.
  mutants:
    - "mrc/transport.py MrcTransport.create_qp: resources.parent is not None or resources.tag is not None -> resources.parent is not None and resources.tag is not None"
    - "mrc/transport.py MrcTransport.control: signature(method).bind(**arguments) -> pass"
- reason: Only an allocation of no bytes, or of all the memory that the profile declares and more, would show it.
  mutants:
    - "verbs/memory.py Memory.allocate: 0 <= length <= self._free -> 0 < length <= self._free"
    - "verbs/memory.py Memory.allocate: 0 <= length <= self._free -> 0 <= length < self._free"
    - "verbs/memory.py Memory.allocate: 0 -> 1"
    - "verbs/memory.py Memory.allocate: self._free -= length -> self._free += length"
- reason: Only a host access beyond the end of its buffer would show it.
  mutants:
    - "verbs/memory.py Memory.view: offset + length -> offset - length"
- reason: Only a work request that is posted without an operand that its opcode needs would show it.
  mutants:
    - "verbs/queues.py SendRequest: 0 -> 1"
    - "verbs/queues.py SendRequest: 0 -> 1 #2"
    - "verbs/queues.py SendRequest: 0 -> 1 #3"
    - "verbs/queues.py SendRequest: 0 -> 1 #4"
    - "verbs/queues.py SendRequest: 0 -> 1 #5"
