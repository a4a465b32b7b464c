scenarios:
  - id: responder/validation/wrong-icrc
    summary: A request with a wrong iCRC is dropped silently and has no effect.
    role: responder
    needs: [$encapsulation]
    matrix: {encapsulation: [ipv6, ipv4]}
    steps:
      - connect: {encapsulation: $encapsulation}
      - prepare: {}
      - send_unacceptable: {bad_crc: true}
      - expect_untouched: {}
        shows: [validation/icrc]
      - expect_no_packet: {where: {bth.psn: 0}}
        shows: [validation/icrc]
      - send: {}
      - expect_delivered: {}
        shows: [validation/icrc]

  - id: responder/validation/version
    summary: A request of another header version is dropped silently and has no effect.
    role: responder
    matrix: {version: [1, 8]}
    steps:
      - connect: {}
      - prepare: {}
      - send_unacceptable: {fields: {bth.tver: $version}}
      - expect_untouched: {}
        shows: [validation/version]
      - expect_no_packet: {where: {bth.psn: 0}}
        shows: [validation/version]
      - send: {}
      - expect_delivered: {}
        shows: [validation/version]

  - id: responder/validation/partition
    summary: A request of another partition, or with the invalid P_Key, is dropped silently and has no effect.
    role: responder
    matrix: {pkey: [0x8001, 0xFFFE, 0x8000, 0]}
    steps:
      - connect: {}
      - prepare: {}
      - send_unacceptable: {fields: {bth.p_key: $pkey}}
      - expect_untouched: {}
        shows: [validation/partition]
      - expect_no_packet: {where: {bth.psn: 0}}
        shows: [validation/partition]
      - send: {}
      - expect_delivered: {}
        shows: [validation/partition]

  - id: responder/validation/stranger
    summary: A request from another address than the peer's is dropped silently and has no effect.
    role: responder
    needs: [$encapsulation]
    matrix: {encapsulation: [ipv6, ipv4]}
    steps:
      - connect: {encapsulation: $encapsulation}
      - prepare: {}
      - send_unacceptable: {from_stranger: true}
      - expect_untouched: {}
        shows: [validation/source-address]
      - expect_no_packet: {where: {bth.psn: 0}}
        shows: [validation/source-address]
      - send: {}
      - expect_delivered: {}
        shows: [validation/source-address]

  - id: responder/validation/other-service
    summary: A write with the opcode of UC or XRC, or a send of UD, is dropped silently and has no effect.
    role: responder
    matrix: {opcode: [0x2A, 0x64, 0xAA]}
    steps:
      - connect: {}
      - prepare: {}
      - send_unacceptable: {opcode: $opcode}
      - expect_untouched: {}
        shows: [validation/other-service]
      - expect_no_packet: {where: {bth.psn: 0}}
        shows: [validation/other-service]
      - send: {}
      - expect_delivered: {}
        shows: [validation/other-service]

  - id: responder/validation/unknown-qp
    summary: A request for a QP whose number differs in one high bit is dropped silently and has no effect.
    role: responder
    matrix: {bit: [16, 23]}
    steps:
      - connect: {}
        save: own
      - prepare: {}
      - send_unacceptable: {fields: {bth.dqp: ($own.qpn + (1 << $bit)) % (1 << 24)}}
      - expect_untouched: {}
        shows: [validation/destination-qp]
      - expect_no_packet: {where: {bth.psn: 0}}
        shows: [validation/destination-qp]
      - send: {}
      - expect_delivered: {}
        shows: [validation/destination-qp]

  - id: responder/validation/changed-on-the-way
    summary: The fields that the iCRC leaves out may have any value.
    role: responder
    needs: [$encapsulation]
    matrix:
      encapsulation: [ipv6, ipv4]
      field:
        - {name: dscp, values: {ip.dscp: 63}}
        - {name: hop-limit, values: {ip.ttl: 1}}
        - {name: flow-label, values: {ip.flow_label: 0xFFFFF}}
        - {name: fecn-and-becn, values: {bth.fecn: 1, bth.becn: 1}}
    steps:
      - connect: {encapsulation: $encapsulation}
      - prepare: {}
      - send: {fields: $field.values}
      - expect_delivered: {}
        shows: [validation/variant-fields]

  - id: responder/validation/free-fields
    summary: The fields that a sender may choose, and the reserved ones, may have any value.
    role: responder
    needs: [ipv4]
    matrix:
      field:
        - {name: source-port, values: {udp.sport: 1024}}
        - {name: identification, values: {ip.id: 0xBEEF}}
        - {name: reserved, values: {bth.variant_reserved: 0x3F, bth.invariant_reserved: 0x7F}}
    steps:
      - connect: {encapsulation: ipv4}
      - prepare: {}
      - send: {fields: $field.values}
      - expect_delivered: {}
        shows: [validation/free-fields]

  - id: responder/congestion/marked-request
    summary: A congestion mark changes nothing about a request.
    role: responder
    needs: [$encapsulation]
    matrix: {encapsulation: [ipv6, ipv4], opcode: [write, send, read]}
    steps:
      - connect: {encapsulation: $encapsulation, settings: {traffic_class: 106}}
      - prepare: {opcode: $opcode, packets: 2}
      - send: {marked: true}
      - expect_delivered: {}
        shows: [congestion/mark-is-harmless]

  - id: responder/congestion/cnp
    summary: A congestion mark is answered with a CNP.
    role: responder
    needs: [cnp, $encapsulation]
    matrix: {encapsulation: [ipv6, ipv4]}
    steps:
      - connect: {encapsulation: $encapsulation, settings: {traffic_class: 106}}
      - prepare: {packets: 4}
      - send: {marked: true}
      - expect_packet: {opcode: cnp}
        shows: [congestion/cnp-on-mark]
