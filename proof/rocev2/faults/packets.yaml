- name: icrc-high-byte-first
  summary: The iCRC is sent in the other byte order.
  breaks: framing/icrc
  caught_by: responder/write/one-packet
  edits:
  - file: rocev2/packets.py
    old: framing.invariant_crc(ip, udp, transport)
    new: framing.invariant_crc(ip, udp, transport)[::-1]

- name: mrc-udp-port
  summary: Packets go to MRC's UDP port.
  breaks: framing/udp-port
  caught_by: responder/write/one-packet
  edits:
  - file: rocev2/packets.py
    old: self.source_port, UDP_PORT,
    new: self.source_port, 4971,

- name: udp-length-without-icrc
  summary: The UDP length leaves the iCRC out.
  breaks: framing/lengths
  caught_by: responder/write/one-packet
  edits:
  - file: rocev2/packets.py
    old: UDP_PORT, length, 0)
    new: UDP_PORT, length - 4, 0)

- name: may-be-fragmented
  summary: IPv4 packets lack the Don't Fragment bit.
  breaks: framing/ip-header
  caught_by: responder/write/one-packet/encapsulation=ipv4*
  edits:
  - file: rocev2/packets.py
    old: 0, framing.DONT_FRAGMENT,
    new: 0, 0,

- name: macs-swapped
  summary: Frames go from the peer's MAC address to the port's own.
  breaks: framing/addresses
  caught_by: responder/write/one-packet
  edits:
  - file: rocev2/queue_pair.py
    old: path.mac + path.port.mac
    new: path.port.mac + path.mac

- name: short-peer-qpn
  summary: Only 16 bits of the peer's QP number are kept.
  breaks: framing/destination-qp
  caught_by: responder/write/one-packet
  edits:
  - file: rocev2/queue_pair.py
    old: source_port, peer_qpn)
    new: source_port, peer_qpn & 0xFFFF)

- name: class-taken-for-dscp
  summary: The traffic class is taken for a DSCP.
  breaks: framing/traffic-class
  caught_by: requester/requests/traffic-class
  edits:
  - file: rocev2/queue_pair.py
    old: = attributes.traffic_class
    new: = attributes.traffic_class << 2 & 0xFF

- name: ack-with-a-tail
  summary: An ACK has four more bytes.
  breaks: framing/header-stack
  caught_by: responder/write/one-packet
  edits:
  - file: rocev2/responder.py
    old: psn, self._aeth(syndrome))
    new: psn, self._aeth(syndrome) + bytes(4))

- name: no-padding
  summary: A payload is not padded.
  breaks: framing/padding
  caught_by: requester/requests/one-packet/*length=1
  edits:
  - file: rocev2/packets.py
    old: = -len(packet.body) % 4,
    new: = 0,

- name: version-one
  summary: The header version is 1.
  breaks: framing/version
  caught_by: responder/write/one-packet
  edits:
  - file: rocev2/packets.py
    old: '| padding << 4'
    new: '| padding << 4 | 1'

- name: reserved-bit-set
  summary: A reserved bit of the BTH is set.
  breaks: framing/reserved-bits
  caught_by: responder/write/one-packet
  edits:
  - file: rocev2/packets.py
    old: sequence = packet.psn % PSN_SPACE |
    new: sequence = 1 << 29 | packet.psn % PSN_SPACE |

- name: limited-pkey
  summary: Packets carry the limited member's P_Key.
  breaks: framing/partition-key
  caught_by: responder/write/one-packet
  edits:
  - file: rocev2/packets.py
    old: flags, DEFAULT_PKEY,
    new: flags, 0x7FFF,

- name: source-port-follows-psn
  summary: The UDP source port changes from packet to packet.
  breaks: framing/fixed-source-port
  caught_by: requester/requests/several-packets
  edits:
  - file: rocev2/packets.py
    old: UDP.pack(self.source_port,
    new: UDP.pack(self.source_port ^ packet.psn & 1,

- name: udp-checksum-set
  summary: The UDP checksum is not 0.
  breaks: framing/udp-checksum-zero
  caught_by: responder/write/one-packet
  edits:
  - file: rocev2/packets.py
    old: UDP_PORT, length, 0)
    new: UDP_PORT, length, 1)

- name: request-icrc-unchecked
  summary: A request is taken with a wrong iCRC.
  breaks: validation/icrc
  edits:
  - file: rocev2/packets.py
    old: |-
      if not datagram.intact:
              return None
    new: |-
      if not datagram.intact:
              datagram.packet = datagram.packet[:-4]

- name: response-icrc-unchecked
  summary: A response is taken with a wrong iCRC.
  breaks: validation/response-icrc
  edits:
  - file: rocev2/packets.py
    old: |-
      if not datagram.intact:
              return None
    new: |-
      if not datagram.intact:
              if datagram.packet[0] not in RESPONSES:
                  return None
              datagram.packet = datagram.packet[:-4]

- name: becn-is-part-of-the-qpn
  summary: FECN and BECN are read as part of the QP number.
  breaks: validation/variant-fields
  edits:
  - file: rocev2/packets.py
    old: destination % PSN_SPACE
    new: destination & 0xC0FFFFFF

- name: reserved-bits-checked
  summary: A packet with a reserved bit set is dropped.
  breaks: validation/free-fields
  edits:
  - file: rocev2/packets.py
    old: pkey, flags & 0xF,
    new: pkey, flags & 0xF | sequence >> 24 & 0x7F,

- name: version-unchecked
  summary: Any header version is taken.
  breaks: validation/version
  edits:
  - file: rocev2/transport.py
    old: ' or arrival.version != 0'
    new: ''

- name: pkey-unchecked
  summary: Any P_Key is taken.
  breaks: validation/partition
  edits:
  - file: rocev2/queue_pair.py
    old: arrival.pkey & PARTITION_BITS != PARTITION_BITS
    new: 'False'

- name: qpn-has-16-bits
  summary: Only the low 16 bits of the QP number are looked at.
  breaks: validation/destination-qp
  edits:
  - file: rocev2/transport.py
    old: self.qps.get(arrival.qpn)
    new: next((qp for n, qp in self.qps.items() if (n - arrival.qpn) % 65536 == 0), None)

- name: source-unchecked
  summary: A packet is taken from any address.
  breaks: validation/source-address
  edits:
  - file: rocev2/queue_pair.py
    old: 'datagram.source != self._route.destination or '
    new: ''

- name: service-unchecked
  summary: The opcode's service bits are ignored.
  breaks: validation/other-service
  edits:
  - file: rocev2/packets.py
    old: Packet(opcode, sequence
    new: Packet(opcode if opcode == CNP else opcode & 0x1F, sequence

- name: cnp-with-a-psn
  summary: A CNP has a PSN.
  breaks: congestion/cnp-format
  caught_by: responder/congestion/cnp
  edits:
  - file: rocev2/queue_pair.py
    old: Packet(packets.CNP, 0,
    new: Packet(packets.CNP, 1,

- name: no-cnp
  summary: A mark draws no CNP.
  breaks: congestion/cnp-on-mark
  edits:
  - file: rocev2/queue_pair.py
    old: 'if datagram.marked:'
    new: 'if False:'

- name: marked-is-dropped
  summary: A marked request is dropped.
  breaks: congestion/mark-is-harmless
  edits:
  - file: rocev2/queue_pair.py
    old: '            self._notify_of_congestion()'
    new: '            return self._notify_of_congestion()'

- name: cnp-is-fatal
  summary: A CNP is taken for a request with an unknown opcode.
  breaks: congestion/cnp-is-harmless
  edits:
  - file: rocev2/queue_pair.py
    old: 'if packet.opcode not in packets.RC_OPCODES:'
    new: 'if False:'
