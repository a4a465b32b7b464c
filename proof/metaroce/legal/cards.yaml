# What a real card adds unasked, and what its API decides for it.
- name: pings-its-peer
  summary: Firmware sends an echo request when a QP is connected and at growing intervals, and reports the answers.
  edits:
    - file: metaroce/queue_pair.py
      old: 'qp.connection.open_channel(tag)'
      new: |-
        qp.connection.open_channel(tag)
                connection = qp.connection

                def ping(number):
                    from rdma_reference.metaroce import echo

                    if qp.connection is connection and 0 in qp.tags and "echo" in transport.features:
                        echo.ask(self, 0xF000 + number, 0, b"ping")
                        self.nic.clock.after(1000 << number, lambda: ping(number + 1))

                self.nic.clock.after(300, lambda: ping(0))

- name: other-protocols-on-the-link
  summary: Each port sends LLDP, a PFC frame and an IPv6 neighbour advertisement at growing intervals.
  edits:
    - file: metaroce/transport.py
      old: self._entropy = nic.random.choice(EPHEMERAL_PORTS)
      new: |-
        self._entropy = nic.random.choice(EPHEMERAL_PORTS)

                def chatter(number):
                    port = nic.ports[number % len(nic.ports)]
                    icmp = bytes.fromhex("86dd6000000000183aff") + bytes(32) + bytes([136]) + bytes(23)
                    for rest in (bytes.fromhex("88ccc207"), bytes.fromhex("88080101"), icmp):
                        nic.send(port, (bytes.fromhex("0180c200000e") + port.mac + rest).ljust(60, bytes(1)))
                    nic.clock.after(2000 << number, lambda: chatter(number + 1))

                nic.clock.after(100, lambda: chatter(0))

- name: own-numbers
  summary: Its EtherTypes, IP protocol number and PSP Next Header are not the suite's defaults, and its profile says so.
  parameters: {ethertype: 0x8915, esun_ethertype: 0x88B5, ip_protocol: 254, psp_next_header: 254}
  edits:
    - file: metaroce/wire/framing.py
      old: 0x88B6, 0xFC0E
      new: 0x8915, 0x88B5
    - file: metaroce/wire/framing.py
      old: 17, 253
      new: 17, 254
    - file: metaroce/wire/framing.py
      old: return arrival if way.keys else None
      new: return arrival if way.keys and arrival.packet[0] == 254 else None

- name: chooses-its-psp-keys
  summary: As PSP hardware does, it chooses the receive SPI and derives its key. It has no keys of 256 bits.
  edits:
    - file: device.py
      old: self._host.qps[qp].connect(peer_qpn, encapsulation, parsed, settings or {}, state)
      new: |-
        random, own = self._host.nic.random, {}
                if encapsulation == "psp":
                    if len(settings["psp_tx_key"]) > 32:
                        raise Unsupported("PSP version 1")
                    own = {"psp_rx_spi": 1 << 31 | random.getrandbits(31), "psp_rx_key": random.randbytes(16).hex()}
                self._host.qps[qp].connect(peer_qpn, encapsulation, parsed, (settings or {}) | own, state)
                return own

- name: held-to-verbs
  summary: >-
    Completion queues have 255 entries or more, a send with invalidate completes as a send, and only a memory window,
    bound through a QP of its domain, can be invalidated.
  edits:
    - file: device.py
      old: CompletionQueue(cq, depth)
      new: CompletionQueue(cq, max(depth, 255))
    - file: device.py
      old: 'return {"rkey": self._host.memory.register('
      new: |-
        if "local_write" not in access and {"remote_write", "remote_atomic"} & set(access):
                    raise Refused("remote writes need local_write")
                binders = [pair for pair in self._host.qps.values() if pair.pd == pd and pair.state == "rts"]
                if "remote_invalidate" in access and not binders:
                    raise Refused("no QP can bind the window")
                return {"rkey": self._host.memory.register(
    - file: verbs/nic.py
      old: completion["time"] = self.clock.now
      new: |-
        completion["time"] = self.clock.now
                if completion["queue"] == "send" and completion.get("opcode") == "send_invalidate":
                    completion["opcode"] = "send"

- name: flows-overtake-each-other
  summary: Packets of even flows wait 700 ns longer for their data, so the order on the wire is not that of scheduling.
  parameters: {reaction_ns: 2000}
  conflicts: [busy-outer-headers]
  edits:
    - file: verbs/nic.py
      old: 'self._output.setdefault("frames", []).append({"time": now, "port": port.index, "frame": frame})'
      new: |-
        link_free = vars(self).setdefault("link_free", {})

                def leave():
                    sent = {"time": self.clock.now, "port": port.index, "frame": frame}
                    if port.up:
                        self._output.setdefault("frames", []).append(sent)

                def fetched():
                    start = max(self.clock.now, link_free.get(port.index, 0))
                    link_free[port.index] = start + port.serialisation_ns(len(frame))
                    self.clock.after(start - self.clock.now, leave)

                is_plain = frame[12:14] == bytes([0x86, 0xDD]) and frame[56:58] == (2766).to_bytes(2)
                is_data = is_plain and frame[62] not in (0xD0, 0xD1, 0xDF)
                self.clock.after(700 if is_data and not frame[65] & 1 else 0, fetched)
