scenarios:
  - id: responder/write/one-packet
    summary: A write of one packet is placed and acknowledged, whatever padding its length calls for.
    role: responder
    needs: [$encapsulation]
    matrix: {length: [1, 2, 3, 4, 5, 255, 256], encapsulation: [ipv6, ipv4, srv6]}
    steps:
      - connect: {encapsulation: $encapsulation}
      - prepare: {length: $length}
      - send: {}
      - expect_ack: {}
        shows: [6.3.1/transport-ack]
      - expect_placed: {}
        shows: [6.3.1/direct-placement]
      - expect_receives: {count: 0}
        shows: [6.3.2/immediate-completion]

  - id: responder/write/several-packets
    summary: First, Middle and Last packets land side by side, at each path MTU and at the edges of a packet.
    role: responder
    when: $mtu in $mtus
    matrix:
      mtu: [256, 512, 1024, 2048, 4096]
      size:
        - {name: full-only, packets: 1, last: 0}
        - {name: last-of-one-byte, packets: 2, last: 1}
        - {name: last-one-short, packets: 2, last: -1}
        - {name: full-last, packets: 3, last: 0}
    steps:
      - connect: {mtu: $mtu}
      - prepare: {packets: $size.packets, last: $size.last}
      - send: {pace: burst}
      - expect_ack: {}
        shows: [6.3.1/transport-ack]
      - expect_placed: {}
        shows: [6.3.1/direct-placement]

  - id: responder/write/empty
    summary: A write of no bytes takes a PSN and is acknowledged.
    role: responder
    needs: [$encapsulation]
    matrix: {encapsulation: [ipv6, ipv4]}
    steps:
      - connect: {encapsulation: $encapsulation}
      - prepare: {batch: [{length: 0}, {length: 8}, {length: 0}]}
      - send: {}
      - expect_ack: {}
        shows: [6.3.1/transport-ack, 6.3.5/length-error]
      - finish: {}
        shows: [6.3.1/direct-placement]

  - id: responder/write/empty-with-bad-key
    summary: The R_Key of a write of no bytes is not checked.
    role: responder
    steps:
      - connect: {}
      - prepare: {length: 0}
      - send: {fields: {reth.r_key: 0x0BADBEEF, reth.va: 0}}
      - expect_ack: {}
        shows: [6.3.5/empty-write-unchecked]

  - id: responder/write/unaligned
    summary: Payload lands at any byte address, and its padding does not.
    role: responder
    matrix: {align: [1, 2, 3, 7], length: [1, 6]}
    steps:
      - connect: {}
      - prepare:
          batch: [{length: $length, align: $align}, {packets: 2, last: $length, align: $align}]
      - finish: {}
        shows: [6.3.1/direct-placement]

  - id: responder/write/with-and-without-tseth
    summary: Packets with and without a TSETH are taken, mixed within one message.
    role: responder
    needs: [$encapsulation]
    matrix: {stamp: [standard, private], encapsulation: [ipv6, ipv4, srv6]}
    steps:
      - connect: {encapsulation: $encapsulation}
      - prepare: {batch: [{length: 9}, {packets: 3, last: 3}]}
      - send: {packets: [0], stamp: $stamp}
      - expect_ack: {}
        shows: [6.2.2/tseth-optional]
      - send: {packets: [1, 3], ack_request: none}
      - send: {packets: [2], stamp: $stamp}
      - finish: {}
        shows: [6.2.2/tseth-optional]

  - id: responder/write/only-without-tseth
    summary: A requester that never sends a TSETH is served.
    role: responder
    steps:
      - connect: {}
      - prepare: {packets: 2, last: 4}
      - finish: {}
        shows: [6.2.2/tseth-optional]

  - id: responder/write/many-messages
    summary: Back-to-back messages are all executed, and the ACK's MSN counts them, over several windows.
    role: responder
    matrix: {count: [2, 17, 140]}
    steps:
      - connect: {}
      - prepare: {batch: [{length: 12, count: $count}, {packets: 2}]}
      - finish: {}
        shows: [6.3.1/transport-ack, 6.3.1/expected-psn]

  - id: responder/write/ack-request-in-mid-message
    summary: An ack request on a First or Middle packet is answered before the message ends.
    role: responder
    matrix: {packet: [1, 2]}
    steps:
      - connect: {}
      - prepare: {batch: [{length: 4}, {packets: 3}]}
      - send: {through: $packet}
      - expect_ack: {}
        shows: [6.3.1/transport-ack]
      - finish: {}
        shows: [6.3.1/direct-placement]

  - id: responder/write/rqmsn-is-undefined
    summary: Whatever the RQMSN of a plain write, it is executed and completes no receive.
    role: responder
    needs: [write_imm]
    matrix: {rqmsn: [1, 2, 0xFFFF]}
    steps:
      - connect: {}
      - prepare: {batch: [{packets: 2, last: 4}, {opcode: write_imm, length: 4}]}
      - send: {packets: [1, 0], fields: {meth.rqmsn: $rqmsn}, ack_request: all}
      - expect_ack: {}
        shows: [6.2.2.4/rqmsn-undefined-on-writes]
      - expect_receives: {count: 0}
        shows: [6.2.2.4/rqmsn-undefined-on-writes]
      - finish: {}
        shows: [6.2.2.4/rqmsn-undefined-on-writes]
      - expect_receives: {count: 1}
        shows: [6.2.2.4/rqmsn-undefined-on-writes]

  - id: responder/write/variant-fields
    summary: Fields that switches may change are outside the iCRC, and no value of theirs gets a write dropped.
    role: responder
    needs: [$encapsulation]
    matrix:
      encapsulation: [ipv6, ipv4]
      change:
        - {name: last-hop, fields: {ip.ttl: 1}}
        - {name: first-hop, fields: {ip.ttl: 255}}
        - {name: not-ect, fields: {ip.ecn: 0}}
        - {name: ect1, fields: {ip.ecn: 1}}
        - {name: trimmable, fields: {ip.dscp: $default_dscp_trimmable}}
        - {name: variant-reserved, fields: {bth.variant_reserved: 0x3F}}
        - {name: migrated, fields: {bth.m: 1}}
    steps:
      - connect: {encapsulation: $encapsulation}
      - prepare: {length: 32}
      - send: {fields: $change.fields}
      - expect_ack: {}
        shows: [6.3.1/window-accepted]
      - expect_placed: {}
        shows: [6.3.1/direct-placement]

  - id: responder/write/srv6-forms
    summary: A write is taken with its SRv6 headers on or off, also mixed within one message.
    role: responder
    needs: [$case.encapsulation, $case.needs]
    matrix:
      case:
        - {name: outer-kept, encapsulation: ipv6, form: srv6, needs: ipv6}
        - {name: srh-kept, encapsulation: ipv6, form: srv6_srh, needs: ipv6}
        - {name: outer-kept-on-ipv4, encapsulation: ipv4, form: srv6_ipv4, needs: srv6_ipv4}
        - {name: srh-kept-on-ipv4, encapsulation: ipv4, form: srv6_srh_ipv4, needs: srv6_ipv4}
        - {name: outer-removed, encapsulation: srv6, form: ipv6, needs: srv6}
        - {name: srh-removed, encapsulation: srv6_srh, form: ipv6, needs: srv6_srh}
    steps:
      - connect: {encapsulation: $case.encapsulation}
      - prepare: {packets: 3, last: 5}
      - send: {packets: [2, 0], form: $case.form}
      - finish: {}
        shows: [9.3.5.1/both-srv6-forms]

  - id: responder/write/several-planes
    summary: The packets of one message arrive on different ports.
    role: responder
    needs: [multi_plane]
    when: $ports >= $planes
    matrix: {planes: [2, 4], order: [forward, reverse]}
    steps:
      - connect: {ports: $planes}
      - prepare: {packets: 9}
      - send: {order: $order, ack_request: all, pace: burst}
      - finish: {}
        shows: [6.3/out-of-order]

  - id: responder/write/two-qps
    summary: Two QPs that use the same PSNs keep their arrivals apart.
    role: responder
    when: $max_qps >= 2
    matrix: {psn: [0, 0xFFFFFE]}
    steps:
      - connect: {settings: {rq_psn: $psn}}
      - connect: {qp: other, settings: {rq_psn: $psn}}
      - prepare: {packets: 4}
      - prepare: {length: 8, count: 4, qp: other}
      - send: {packets: [1, 3]}
      - send: {packets: [0, 2], qp: other}
      - expect_placed: {packets: [0], qp: other}
      - finish: {}
        shows: [7.5/arrivals-tracked]
      - finish: {qp: other}
        shows: [7.5/arrivals-tracked]
