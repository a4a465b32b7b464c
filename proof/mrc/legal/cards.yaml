# Devices that are held to what mrc.h and mrc_ctl.h can say, or whose numbers are fixed.
- name: mpr-in-fours
  summary: An MPR has to be a multiple of four, the default too.
  parameters: {max_mpr: 32}
  declares: {parameters: {mpr_resolution: 4}}
  conflicts: [mpr-offered-sparingly, mpr-of-its-own]
  edits:
    - file: mrc/queue_pair.py
      old: ev_profile, cc_profile = self._controller.profiles_for(attributes)
      new: |-
        if attributes.mpr % 4 or attributes.mpr_dest % 4:
                    raise Refused("the resolution is 4")
                ev_profile, cc_profile = self._controller.profiles_for(attributes)

- name: evs-in-fours
  summary: The number of EVs in a profile has to be a multiple of four.
  declares: {parameters: {ev_count_align: 4}}
  edits:
    - file: mrc/controller.py
      old: 'if unchanged is not None:'
      new: |-
        if len(configuration.get("evs", ())) % 4 or configuration.get("count", 0) % 4:
                    raise Refused("the count is not aligned")
                if unchanged is not None:

- name: evs-in-one-range
  summary: The values of an explicit profile have to follow one another, so none can be replaced.
  declares: {parameters: {contiguous_evs: true}}
  conflicts: [evs-replaced-only-offline]
  edits:
    - file: mrc/controller.py
      old: listed = enumerate(configuration.get("evs", ()))
      new: |-
        import ipaddress
                    listed = list(enumerate(configuration.get("evs", ())))
                    values = [(i, ev["value"]) for i, ev in listed]
                    if len({(v if isinstance(v, int) else int(ipaddress.ip_address(v[-1]))) - i for i, v in values}) > 1:
                        raise Refused("the values are no range")
    - file: mrc/controller.py
      old: 'if entry.configuration.get("mode") != "explicit":'
      new: 'if True:'

- name: provisioned-control-key
  summary: Control packets have to carry the P_Key 0x7ABC, and the device's own do.
  declares: {parameters: {control_pkey: 0x7ABC}, interpretations: {control-pkey: provisioned}}
  conflicts: [other-control-readings]
  edits:
    - file: mrc/transport.py
      old: 'if bth.dqp != codes.ENDPOINT_QPN:'
      new: |-
        if bth.opcode in (0xD8, 0xD9, 0xDC, 0xDD, 0xDE) and bth.pkey != 0x7ABC:
                    return False
                if bth.dqp != codes.ENDPOINT_QPN:
    - file: mrc/wire/packets.py
      old: self.pkey,
      new: 0x7ABC if self.opcode > 0xD1 else self.pkey,

- name: fixed-numbers
  summary: The UDP port and the code points are the card's own, and cannot be set.
  features: [ipv4, ipv6, srv6, write_imm, trimmable, retransmission_class, trim_nack, trim_last_hop, nscc, ev_probes]
  declares:
    parameters:
      default_udp_port: 5555
      default_dscp_no_trim: 0
      default_dscp_trimmable: 26
      default_dscp_trimmable_retx: 27
      default_dscp_trimmed: 10
      default_dscp_trimmed_last_hop: 8
      default_dscp_control: 48
  edits:
    - file: mrc/node.py
      old: self.settings = defaults(DEVICE_SETTINGS)
      new: |-
        self.settings = defaults(DEVICE_SETTINGS) | dict(zip(DEVICE_SETTINGS, (5555, 0, 26, 27, 10, 8, 48)))
    - file: mrc/transport.py
      old: self._node.settings.update(settings)
      new: |-
        if settings.keys() & {"udp_port", "dscp_no_trim", "dscp_control"}:
                    raise Unsupported("this is fixed")
                self._node.settings.update(settings)

- name: one-flag-for-both-ends
  summary: One flag turns trim NACKs off and one service time, for both ends; no event tells of an MPR of zero.
  features: [ipv4, ipv6, write_imm, trimmable, trim_nack, service_time, dynamic_mpr, nscc, timestamps, test_hooks]
  edits:
    - file: mrc/queue_pair.py
      old: node = self._controller.node
      new: |-
        node = self._controller.node
                attributes.trim_nack = attributes.peer_trim_nack and "trim_nack" in node.features
                attributes.service_time = attributes.peer_service_time
    - file: verbs/nic.py
      old: 'def event(self, event: str, **members: Any) -> None:'
      new: |-
        def event(self, event: str, **members: Any) -> None:
                if event == "zero_mpr":
                    return

- name: one-address-vector
  summary: A QP knows one IP address of its peer, for all planes.
  edits:
    - file: device.py
      old: parsed = [Path.parse(path,
      new: 'parsed = [Path.parse({**path, "ip": paths[0]["ip"]},'

- name: rqmsn-from-zero
  summary: The MSN starts at 1, and the RQMSN at 0.
  declares: {interpretations: {first-rqmsn: zero}}
  conflicts: [other-readings]
  edits:
    - file: mrc/requester/send_queue.py
      old: self._rqmsn = attributes.preset_messages
      new: self._rqmsn = attributes.preset_messages - 1

- name: a-flag-for-each-end
  summary: Unlike mrc.h, its API has one flag for its own trim NACKs and service time, and another for the peer's.
  conflicts: [one-flag-for-both-ends]
  edits:
    - file: mrc/offer.py
      old: '"zero_mpr_event",'
      new: '"zero_mpr_event", "separate_directions",'
