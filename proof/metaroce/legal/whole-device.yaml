- name: minimal
  summary: Only what section 9.1 makes a MUST, with the narrowest limits.
  conflicts: [delay-based, flows-on-demand]  # Each of these needs a feature that this profile does not declare.
  parameters: {ports: 1, mtus: [4096], max_tags: 1, max_initial_csn: 255, max_fast_start_burst: 16, cc_scratch_bytes: 0, cc_counters: 0}
  features: [ipv6, write, write_imm, send]

- name: one-flow
  summary: A QP has one flow in each direction.
  parameters: {max_tx_flows: 1, max_rx_flows: 1, default_tx_flow_count: 1, default_rx_flow_count: 1, ports: 1}

- name: slow-link
  summary: One port of 10 Gb/s.
  parameters: {link_gbps: 10, ports: 1}

- name: clock-about-to-wrap
  summary: The 32-bit timestamp wraps 3 microseconds after a reset.
  edits:
    - file: metaroce/transport.py
      old: self.nic.clock.now & 0xFFFF_FFFF
      new: self.nic.clock.now - 3000 & 0xFFFF_FFFF

- name: clock-of-800-mhz
  summary: The timestamp is a cycle counter at 0.8 GHz.
  edits:
    - file: metaroce/transport.py
      old: self.nic.clock.now & 0xFFFF_FFFF
      new: self.nic.clock.now * 4 // 5 + 0x1234_5678 & 0xFFFF_FFFF
    - file: metaroce/sending/acks.py
      old: rtt = (connection.transport.timestamp() - ack.timestamp) & 0xFFFF_FFFF
      new: rtt = ((connection.transport.timestamp() - ack.timestamp) & 0xFFFF_FFFF) * 5 // 4
    - file: metaroce/offer.py
      old: OFFER = Offer(
      new: |-
        PARAMETERS["timestamp_mhz"] = 800
        OFFER = Offer(

- name: pipeline-latency
  summary: Every frame takes 1.2 microseconds to get through the receive pipeline.
  parameters: {reaction_ns: 2000}
  edits:
    - file: metaroce/transport.py
      old: validation.dispatch(self, arrival)
      new: 'self.nic.clock.after(1200, lambda: validation.dispatch(self, arrival))'

- name: slow-doorbell
  summary: A work request is fetched 3 microseconds after it is posted.
  parameters: {reaction_ns: 4000}
  edits:
    - file: metaroce/sending/send_queue.py
      old: |-
        self.add(work.message)
                if failure:
                    self._complete()
      new: |-
        def fetch():
                    if not self.closed:
                        self.add(work.message)
                        self._complete()

                self.connection.clock.after(3000, fetch)

- name: wide-numbers
  summary: QP numbers use all 32 bits, and keys are random.
  edits:
    - file: device.py
      old: host.last_qpn += 1
      new: host.last_qpn = host.nic.random.randrange(1 << 31, 1 << 32)
    - file: verbs/memory.py
      old: self._next_rkey += 0x0305
      new: self._next_rkey = Random(self._next_rkey).getrandbits(32)

- name: entropy-in-steps-of-two
  summary: Source ports step by two, as in Meta's software.
  edits:
    - file: metaroce/transport.py
      old: self._entropy + 1 if self._entropy + 1 in
      new: self._entropy + 2 if self._entropy + 2 in

- name: udp-checksums
  summary: UDP checksums are computed, and nonzero ones are verified.
  edits:
    - file: metaroce/wire/framing.py
      old: length, traffic_class = len(udp)
      new: |-
        if udp:
                    udp = udp[:6] + (_udp_sum(way, udp + body) or 0xFFFF).to_bytes(2)
                length, traffic_class = len(udp)
    - file: metaroce/wire/framing.py
      old: 'arrival.packet = arrival.packet[UDP.size : length]'
      new: |-
        if any(arrival.packet[6:8]) and _udp_sum(way, bytes(arrival.packet[:length])):
                    return None
                arrival.packet = arrival.packet[UDP.size : length]
    - file: metaroce/wire/framing.py
      old: def _ipv4_header(
      new: |-
        def _udp_sum(way, datagram):
            words = way.own_ip + way.peer_ip + datagram + bytes(len(datagram) % 2)
            return -(int.from_bytes(words) + PROTOCOL_UDP + len(datagram)) % 0xFFFF


        def _ipv4_header(

- name: mcrc-high-byte-first
  summary: The mCRC is stored like every other word.
  edits:
    - file: metaroce/wire/framing.py
      old: to_bytes(CRC_BYTES, "little")
      new: to_bytes(CRC_BYTES, "big")
    - file: metaroce/wire/framing.py
      old: 'if crc32(arrival.packet) != CRC_RESIDUE:'
      new: 'if crc32(arrival.packet[:-CRC_BYTES]).to_bytes(CRC_BYTES) != arrival.packet[-CRC_BYTES:]:'
    - file: metaroce/offer.py
      old: '"low-first"'
      new: '"high-first"'

- name: padding-undisclosed
  summary: Except on Ethernet and ESUN, the Padding field is left zero.
  edits:
    - file: metaroce/wire/packets.py
      old: self.flags | padding,
      new: self.flags | (padding if shortest else 0),

- name: no-readings-declared
  summary: The profile picks none of the interpretations.
  conflicts: [mcrc-high-byte-first]
  edits:
    - file: metaroce/offer.py
      old: PARAMETERS, INTERPRETATIONS)
      new: PARAMETERS, {})
