framing:
  section: framing
  opcode: bth.opcode
  opcode_prefix: {bits: 3, value: 0b000, also: [0x81]}
  announced_by: {udp_port: [4791]}
  align: 4
  shares_port_with: RoCEv2 other than RC
  # A read's responses go to the same QP as requests do, but have the PSNs of the other direction.
  traffic:
    qp: bth.dqp
    sequence: bth.psn
    own_sequence: [read_response_first, read_response_middle, read_response_last, read_response_only]
  crc:
    name: icrc
    section: framing
    from: ip
    leading_ones: 8
    masked: [ip.dscp, ip.ecn, ip.flow_label, ip.ttl, ip.checksum, udp.checksum, bth.fecn, bth.becn, bth.variant_reserved]

encapsulations:
  - {name: ipv6, section: framing, layers: [eth, ipv6 as ip, udp], trailer: crc}
  - {name: ipv4, section: framing, layers: [eth, ipv4 as ip, udp], trailer: crc}
