- reason: Only a probe id beyond the 16 bits that the call takes would show it.
  mutants:
    - "mrc/controller.py Controller.send_port_status: 16 -> 17"
    - "mrc/controller.py Controller.send_port_status: check_choice('probe_id', probe_id, range(1 << 16)) -> pass"
- reason: Only an atomic that is posted without its operand would show it.
  mutants:
    - "verbs/queues.py SendRequest: 0 -> 1 #6"
- reason: Only a setting beyond its range would show it, a timeout of 25 or a SACK threshold of 2^24 and more.
  mutants:
    - "mrc/offer.py qp_settings: 1 -> 2 #7"
    - "mrc/offer.py qp_settings: 24 -> 25"
- reason: Only a host access or a region outside its buffer would show it.
  mutants:
    - "verbs/memory.py Memory.view: offset < 0 or length < 0 or offset + length > len(data) -> offset < 0 and length < 0 and (offset + length > len(data))"
- reason: Only naming a port that the device was not given would show it.
  mutants:
    - "verbs/nic.py Nic.port: 0 <= index < len(self.ports) -> 0 <= index <= len(self.ports)"
- reason: Only a peer's QP number of more than 24 bits would show it.
  mutants:
    - "mrc/queue_pair.py MrcQueuePair.connect: 1 -> 2 #2"
- reason: Only replacing an EV on a device without explicit profiles would show it, and that is still rejected.
  mutants:
    - "mrc/controller.py Controller.replace_ev: self._nic.offer.require('explicit_evs') -> pass"
- reason: MRC has no setting for create_qp, so only passing one that does not exist would show it.
  mutants:
    - "mrc/transport.py MrcTransport.create_qp: check_settings({}, settings, self.nic.offer) -> pass"
- reason: Only an NSCC configuration with an unknown name, or a value that is no number or out of range, would show it.
  mutants:
    - "mrc/controller.py Controller.modify_cc_profile: NsccConfig.check(config or {}) -> pass"
- reason: Only a timeout or a retry count beyond its range would show it.
  mutants:
    - "mrc/offer.py top: 24 -> 25"
    - "mrc/offer.py top: 25 -> 26"
- reason: Only a query of an EV profile that was never set up would show it.
  mutants:
    - "mrc/controller.py Controller.query_ev_profile: entry is None or entry.state == 'init' -> entry is None and entry.state == 'init'"
