- name: udp-port-set-for-receiving-only
  summary: Packets go to port 2766 whatever is set.
  breaks: 4.1/configure-udp-port
  edits:
    - file: metaroce/wire/framing.py
      old: '"little"), self.udp_port'
      new: '"little"), 2766'

- name: any-udp-port-accepted
  summary: Every UDP datagram is taken for MetaRoCE.
  breaks: 4.1/configure-udp-port
  edits:
    - file: metaroce/wire/framing.py
      old: 'if udp_port == self.udp_port:'
      new: 'if udp_port != psp.UDP_PORT:'

- name: esun-acks-unread
  summary: Under ESUN, acks are dropped.
  breaks: 4.1/esun
  edits:
    - file: metaroce/validation.py
      old: 'elif opcode == codes.ACK:'
      new: |-
        elif opcode == codes.ACK and arrival.way.encapsulation == "esun":
                return
            elif opcode == codes.ACK:

- name: ipv6-addresses-swapped
  summary: The source and destination of an IPv6 packet change places.
  breaks: 4.1/ipv6-udp
  edits:
    - file: metaroce/wire/framing.py
      old: hop_limit, way.own_ip, way.peer_ip)
      new: hop_limit, way.peer_ip, way.own_ip)

- name: ipv6-flow-label-rejected
  summary: A packet with a flow label is dropped.
  breaks: 4.1/ipv6-udp
  edits:
    - file: metaroce/wire/framing.py
      old: 'if udp_port == self.udp_port:'
      new: 'if udp_port == self.udp_port and not label:'
    - file: metaroce/wire/framing.py
      old: 'if protocol != PROTOCOL_UDP:'
      new: |-
        label = arrival.entropy
                if protocol != PROTOCOL_UDP:

- name: ipv4-checksum-left-zero
  summary: The IPv4 header checksum is not filled in.
  breaks: 8.1.1/well-formed
  caught_by: encapsulation/requester
  edits:
    - file: metaroce/wire/framing.py
      old: '*fields, checksum,'
      new: '*fields, 0,'

- name: ipv4-marks-unseen
  summary: CE is not read from an IPv4 header.
  breaks: 8.5.1/cnp-since-last-ack
  caught_by: encapsulation/responder/reports-marks
  edits:
    - file: metaroce/wire/framing.py
      old: traffic_class & 3 == CE
      new: 'False'

- name: esun-mcrc-unchecked
  summary: The mCRC is not checked under ESUN.
  breaks: 4.1/discard-bad-crc
  caught_by: encapsulation/responder/checks-the-mcrc
  edits:
    - file: metaroce/wire/framing.py
      old: 'if crc32(arrival.packet) != CRC_RESIDUE:'
      new: 'if crc32(arrival.packet) != CRC_RESIDUE and way.encapsulation != "esun":'

- name: mcrc-under-psp
  summary: Packets under PSP have an mCRC too.
  breaks: 4.1/psp-without-mcrc
  edits:
    - file: metaroce/wire/framing.py
      old: seal(PROTOCOL_METAROCE, packet)
      new: seal(PROTOCOL_METAROCE, packet + crc32(packet).to_bytes(4, "little"))

- name: psp-icv-unchecked
  summary: A PSP packet is decrypted without its check value being compared.
  breaks: 4.1/psp-integrity
  edits:
    - file: metaroce/wire/psp.py
      old: |-
        except InvalidTag:
                    return None
      new: |-
        except InvalidTag:
                    clear = datagram[:secret] + self._opener.encrypt(datagram[NONCE], datagram[secret:-16], None)[:-16]

- name: psp-iv-constant
  summary: Every PSP packet has the same initialisation vector.
  breaks: 4.1/ipv6-psp
  edits:
    - file: metaroce/wire/psp.py
      old: next(self._ivs)
      new: '1'

- name: ethernet-runts
  summary: Directly on Ethernet, short packets are not padded.
  breaks: 4.1/ethernet-minimum-frame
  edits:
    - file: metaroce/wire/framing.py
      old: '{"ethernet": 46, "esun": 40}'
      new: '{"esun": 40}'

- name: ethernet-padding-unannounced
  summary: The Padding field leaves out what fills the shortest frame.
  breaks: 4.1/ethernet-pad-field
  edits:
    - file: metaroce/sending/sender.py
      old: SHORTEST_PACKET.get(way.encapsulation, 0)
      new: 40 if way.encapsulation == "esun" else 0

- name: mcrc-on-ethernet
  summary: Packets directly on Ethernet have an mCRC too.
  breaks: 4.1/ethernet-without-mcrc
  edits:
    - file: metaroce/wire/framing.py
      old: TYPE_METAROCE) + packet
      new: TYPE_METAROCE) + packet + crc32(packet).to_bytes(4, "little")

- name: ethernet-trims-excess
  summary: Directly on Ethernet, up to 3 excess bytes are taken for padding.
  breaks: 5.2.5/undisclosed-padding
  caught_by: encapsulation/ethernet/no-undisclosed-padding
  edits:
    - file: metaroce/receiving/placement.py
      old: ' or arrival.way.encapsulation == "ethernet"'
      new: ''

- name: resends-in-the-ack-class
  summary: Retransmissions go in the traffic class of acks.
  breaks: 4.2.2/configure-data-traffic-class
  edits:
    - file: metaroce/sending/sender.py
      old: config.data_dscp, ECT_0
      new: config.ack_dscp if flags else config.data_dscp, ECT_0

- name: esun-without-hops
  summary: ESUN frames leave with a TTL of 0.
  breaks: 4.1/esun
  edits:
    - file: metaroce/wire/framing.py
      old: ESUN_TTL = 7
      new: ESUN_TTL = 0

- name: psp-version-always-0
  summary: Packets that are sealed with a key of 256 bits claim the version for 128.
  breaks: 4.1/ipv6-psp
  caught_by: encapsulation/psp/keys-of-256-bits
  edits:
    - file: metaroce/wire/psp.py
      old: '{16: 0, 32: 1}'
      new: '{16: 0, 32: 0}'

- name: psp-keys-survive-a-reset
  summary: A QP that is connected again under the same SPI keeps its old keys.
  breaks: 4.1/ipv6-psp
  caught_by: encapsulation/psp/new-keys-after-a-reset
  edits:
    - file: metaroce/connection.py
      old: transport.framer.associations[self.keys.rx_spi] = self.keys
      new: transport.framer.associations.setdefault(self.keys.rx_spi, self.keys)
    - file: metaroce/queue_pair.py
      old: self.connection.forget_keys()
      new: pass

- name: ip-version-7
  summary: The version in the IPv6 header is wrong.
  breaks: 4.1/ipv6-udp
  edits:
    - file: metaroce/wire/framing.py
      old: 6 << 28
      new: 7 << 28
