# The checks that every packet passes (section 8.1.5). Each drop ends with the same packet, intact, being taken.
scenarios:
  - id: responder/validation/bad-crc
    summary: A packet with a wrong mCRC is dropped.
    role: responder
    matrix: {op: [write, write_imm, send, read, fetch_add], tail: [1, 0]}
    steps:
      - connect: {}
      - prepare: {opcode: $op, last: $tail}
      - send_unacceptable: {bad_crc: true}
      - expect_dropped: {}
        shows: [4.1/discard-bad-crc]
      - send: {}
      - expect_delivered: {}
        shows: [4.1/discard-bad-crc]

  - id: responder/validation/bad-crc-mid-message
    summary: A damaged packet in the middle of a message leaves a hole.
    role: responder
    needs: [write]
    matrix: {posn: [1, 2]}
    steps:
      - connect: {}
      - prepare: {opcode: write, packets: 4, last: 64}
      - send: {packets: [0]}
      - send_unacceptable: {packets: [$posn], bad_crc: true}
      - expect_dropped: {}
        shows: [4.1/discard-bad-crc]
      - send: {skip: [$posn]}
      - expect_exact_ack: {}
        shows: [4.1/discard-bad-crc]

  - id: responder/validation/crc-of-zero
    summary: An mCRC of all zeros or all ones is checked like any other.
    role: responder
    needs: [write]
    matrix: {crc: [0, 0xFFFFFFFF]}
    steps:
      - connect: {}
      - prepare: {opcode: write}
      - send_unacceptable: {fields: {mcrc.value: $crc}}
      - expect_dropped: {}
        shows: [4.1/discard-bad-crc]
      - send: {}
      - expect_delivered: {}
        shows: [4.1/discard-bad-crc]

  - id: responder/validation/udp-checksum
    summary: A packet is taken whether its UDP checksum is zero or real.
    role: responder
    needs: [write, $encapsulation]
    matrix: {encapsulation: [ipv6, ipv4], real: [false, true]}
    steps:
      - connect: {encapsulation: $encapsulation}
      - prepare: {opcode: write, packets: 2, last: 5}
      - send: {udp_checksum: $real}
      - expect_delivered: {}
        shows: [4.1/accept-zero-udp-checksum]

  - id: responder/validation/reserved-fields
    summary: Set reserved bits do not keep a packet from being taken.
    role: responder
    matrix:
      op: [write, write_imm, send, read, fetch_add]
      set:
        - {name: base-low, fields: {base.reserved: 0x01}}
        - {name: base-all, fields: {base.reserved: 0xFF}}
        - {name: meth, fields: {meth.reserved: 1}}
    steps:
      - connect: {}
      - prepare: {opcode: $op, packets: 2, last: 5}
      - send: {fields: $set.fields}
      - expect_delivered: {}
        shows: [8/accept-reserved]

  - id: responder/validation/any-desired-rate
    summary: The desired rate is advice, and no value of it keeps a packet from being taken.
    role: responder
    needs: [write]
    matrix: {rate: [1, 0xFFFFFFFF]}
    steps:
      - connect: {}
      - prepare: {opcode: write}
      - send: {fields: {meth.rate_hints: $rate}}
      - expect_delivered: {}
        shows: [8.1.1/write]

  - id: responder/validation/bad-version
    summary: A packet of another version is dropped silently.
    role: responder
    matrix: {op: [write, send, read], version: [1, 2, 4, 8, 15]}
    steps:
      - connect: {}
      - prepare: {opcode: $op}
      - send_unacceptable: {fields: {base.version: $version}}
      - expect_dropped: {silently: true}
        shows: [8.1.2/discard-bad-version]
      - send: {}
      - expect_delivered: {}
        shows: [8.1.2/discard-bad-version]

  - id: responder/validation/too-short
    summary: A packet that ends inside its headers is dropped.
    role: responder
    matrix:
      case:
        - {name: nothing, op: write, bytes: 0}
        - {name: write-in-base, op: write, bytes: 8}
        - {name: write-base-only, op: write, bytes: 12}
        - {name: write-in-meth, op: write, bytes: 28}
        - {name: write-no-reth, op: write, bytes: 32}
        - {name: write-in-reth, op: write, bytes: 44}
        - {name: write-one-byte-short, op: write, bytes: 47}
        - {name: write-no-immediate, op: write_imm, bytes: 48}
        - {name: send-in-meth, op: send, bytes: 28}
        - {name: send-no-immediate, op: send_imm, bytes: 32}
        - {name: send-no-ieth, op: send_invalidate, bytes: 32}
        - {name: read-in-reth, op: read, bytes: 44}
        - {name: read-no-immediate, op: read_imm, bytes: 48}
        - {name: fetch-add-no-compare, op: fetch_add, bytes: 52}
        - {name: compare-swap-in-compare, op: compare_swap, bytes: 56}
    steps:
      - connect: {}
      - prepare: {opcode: $case.op}
      - send_unacceptable: {cut: $case.bytes}
      - expect_dropped: {}
        shows: [8.1.5/discard-short]
      - send: {}
      - expect_delivered: {}
        shows: [8.1.5/discard-short]

  - id: responder/validation/foreign-transport
    summary: A packet whose opcode is of another transport is dropped silently.
    role: responder
    needs: [write]
    matrix: {opcode: [0x06, 0x0A, 0x26, 0x46, 0x66, 0x86, 0xA6, 0xE6, 0xFF]}
    steps:
      - connect: {}
      - prepare: {opcode: write}
      - send_unacceptable: {opcode: $opcode}
      - expect_dropped: {silently: true}
        shows: [5.5.2/foreign-transport]
      - send: {}
      - expect_delivered: {}
        shows: [5.5.2/foreign-transport]

  - id: responder/validation/wrong-source-qp
    summary: A packet whose source QP differs in any bit is dropped silently.
    role: responder
    matrix: {op: [write, send, read], bit: [0, 8, 16, 23, 24, 31]}
    steps:
      - connect: {}
      - prepare: {opcode: $op}
      - send_unacceptable: {flip: {base.src_qp: 1 << $bit}}
      - expect_dropped: {silently: true}
        shows: [5.2.4/validate-source-qp]
      - send: {}
      - expect_delivered: {}
        shows: [5.2.4/validate-source-qp]

  - id: responder/validation/wrong-source-qp-later
    summary: The source QP is checked on every packet, not only on the first.
    role: responder
    needs: [write]
    steps:
      - connect: {}
      - prepare: {opcode: write, packets: 2, last: 64}
      - send: {packets: [0]}
      - expect_any_ack: {}
      - send_unacceptable: {flip: {base.src_qp: 1}}
      - expect_dropped: {}
        shows: [5.2.4/validate-source-qp]
      - send: {}
      - expect_delivered: {}
        shows: [5.2.4/validate-source-qp]

  - id: responder/validation/extreme-peer-numbers
    summary: A peer's QP number may be anything that 24 bits hold.
    role: responder
    needs: [write]
    matrix: {qpn: [2, 0xFFFF, 0x10000, 0xFFFFFE]}
    steps:
      - connect: {peer_qpn: $qpn}
      - prepare: {opcode: write}
      - send: {}
      - expect_delivered: {}
        shows: [5.2.4/validate-source-qp]

  - id: responder/validation/unknown-destination-qp
    summary: A packet for a QP that does not exist is not taken by one that does, and is answered with an HRNR.
    role: responder
    needs: [write]
    matrix: {bit: [0, 12, 23, 24, 31]}
    steps:
      - connect: {}
      - prepare: {opcode: write}
      - send_unacceptable: {flip: {base.dst_qp: 1 << $bit}}
      - expect_no_effect: {}
        shows: [8.1.5/validate-destination-qp]
      - expect_nak: {statuses: [hrnr]}
        shows: [5.2.3/uncached-qp]
        go_on: true
      - send: {}
      - expect_delivered: {}
        shows: [8.1.5/validate-destination-qp]

  - id: responder/validation/unsupported-flow
    summary: A packet on a flow beyond the QP's count is answered with a flow ID NAK that gives the count.
    role: responder
    needs: [write]
    when: $case.flows <= min($max_rx_flows, $max_tx_flows)
    matrix:
      case:
        - {name: just-past-one, flows: 1, flow: 1}
        - {name: just-past-eight, flows: 8, flow: 8}
        - {name: fifteen-of-eight, flows: 8, flow: 15}
        - {name: low-byte-zero, flows: 1, flow: 256}
        - {name: highest, flows: 1, flow: 4095}
    steps:
      - connect: {settings: {flow_count: $case.flows}}
      - prepare: {opcode: write, name: stray, flows: [$case.flow]}
      - send_unacceptable: {may_accept: true}
      - expect_nak: {statuses: [flow_id_unsupported], unless_accepted: {flow-id-unsupported: allocate}}
        shows: [5.2.1/sends-flow-nak]
      - expect_no_effect: {}
        shows: [5.2.1/sends-flow-nak]
      - expect_latest_ack:
          fields: {saeth.rate_hints: {min: $case.flows, max: "max($case.flows, $has_adaptive_rx_flows * $max_rx_flows)"}}
        shows: [8.5.8/flow-nak-hint-is-count]
      - prepare: {opcode: write, name: proper}
      - send: {messages: [proper]}
      - expect_delivered: {}
        shows: [5.2.1/sends-flow-nak]

  - id: responder/validation/flow-naks-limited
    summary: A device may answer only some packets on a flow that it cannot take.
    role: responder
    needs: [write, nak_rate_limit]
    steps:
      - connect: {settings: {flow_count: 1}}
      - prepare: {opcode: write, packets: 32, last: 64, flows: [1]}
      - send_unacceptable: {ack_request: none, may_accept: true}
      - expect_nak: {statuses: [flow_id_unsupported], unless_accepted: {flow-id-unsupported: allocate}}
      - expect_fewer_naks_than_packets: {}
        shows: [5.2.1/flow-nak-rate-limit]
