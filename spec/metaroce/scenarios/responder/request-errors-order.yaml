# The order of the responder's checks (section 5.5).
scenarios:
  - id: responder/request-errors/packet-errors-first
    summary: A packet that fails a packet-level check gets no NAK for its bad key.
    role: responder
    needs: [write]
    when: $rx_window < 16000
    matrix:
      case:
        - {name: out-of-window, fields: {meth.fsn: 20000}, bad_crc: false}
        - {name: old-fsn, fields: {meth.fsn: 0}, bad_crc: false}
        - {name: version, fields: {base.version: 1}, bad_crc: false}
        - {name: source-qp, fields: {base.src_qp: 7}, bad_crc: false}
        - {name: crc, fields: {}, bad_crc: true}
    steps:
      - connect: {}
      - prepare: {opcode: write, name: opening}
      - send: {}
      - expect_delivered: {}
      - prepare: {opcode: write}
      - send_unacceptable: {fields: $case.fields, bad_crc: $case.bad_crc, flip: {reth.r_key: 0x10000}}
      - expect_dropped: {}
        shows: [5.5/packet-errors-first]
      - send: {}
      - expect_delivered: {}
        shows: [5.5/packet-errors-first]

  - id: responder/request-errors/duplicate-not-examined
    summary: A packet whose FSN was already delivered causes no error, even if its message would be invalid.
    role: responder
    needs: [write]
    matrix:
      case:
        - {name: no-receive, op: send, length: 64, offset: 0}
        - {name: empty-write, op: write, length: 0, offset: 0}
        - {name: misaligned, op: fetch_add, length: 8, offset: 1}
    steps:
      - connect: {}
      - prepare: {opcode: write, name: opening, packets: 2, last: 64}
      - send: {packets: [1]}
      - expect_any_ack: {}
      - prepare: {opcode: $case.op, name: ghost, length: $case.length, offset: $case.offset, receive: false}
      - send_unacceptable: {messages: [ghost], fields: {meth.fsn: 1}}
      - expect_dropped: {}
        shows: [5.5/packet-errors-first]
      - send: {messages: [opening]}
      - expect_delivered: {}
        shows: [5.5/packet-errors-first]

  - id: responder/request-errors/validation-before-opcode
    summary: An undefined opcode in a packet that fails validation does not break the QP.
    role: responder
    needs: [write]
    matrix:
      case:
        - {name: version, fields: {base.version: 1}, bad_crc: false}
        - {name: source-qp, fields: {base.src_qp: 7}, bad_crc: false}
        - {name: crc, fields: {}, bad_crc: true}
    steps:
      - connect: {}
      - prepare: {opcode: write}
      - send_unacceptable: {opcode: 0xC8, fields: $case.fields, bad_crc: $case.bad_crc}
      - expect_dropped: {}
        shows: [5.5/packet-errors-first]
      - send: {}
      - expect_delivered: {}
        shows: [5.5/packet-errors-first]

  - id: responder/request-errors/message-errors-before-contents
    summary: If a message has no receive or a bad key, that is reported instead of its bad POSN.
    role: responder
    matrix: {case: [{name: no-receive, op: send, status: brnr}, {name: bad-key, op: write, status: address_invalid}]}
    steps:
      - connect: {}
      - prepare: {opcode: $case.op, receive: false}
      - send_unacceptable: {fields: {meth.posn: 9}, flip: {reth.r_key: 0x10000}}
      - expect_nak: {statuses: [$case.status]}
        shows: [5.5/check-order]

  - id: responder/request-errors/dropped-una
    summary: The UNA of a dropped packet does not close a hole.
    role: responder
    needs: [write]
    when: $rx_window < 16000
    matrix:
      case:
        - {name: far-ahead, fields: {meth.fsn: 20000, meth.una: 2}, bad_crc: false}
        - {name: far-ahead-with-its-una, fields: {meth.fsn: 20000, meth.una: 20000}, bad_crc: false}
        - {name: behind, fields: {meth.fsn: 65535, meth.una: 2}, bad_crc: false}
        - {name: duplicate, fields: {meth.fsn: 1, meth.una: 1}, bad_crc: false}
        - {name: source-qp, fields: {base.src_qp: 7, meth.una: 2}, bad_crc: false}
        - {name: crc, fields: {meth.una: 2}, bad_crc: true}
    steps:
      - connect: {}
      - prepare: {opcode: write, packets: 4, last: 64}
      - send: {packets: [1]}
      - expect_any_ack: {}
      - send_unacceptable: {packets: [2], fields: $case.fields, bad_crc: $case.bad_crc}
      - expect_no_false_ack: {}
        shows: [5.5/dropped-packet-inert]
      - send: {packets: [3]}
      - expect_exact_ack: {}
        shows: [5.5/dropped-packet-inert]
      - send: {}
      - expect_delivered: {}
        shows: [5.5/dropped-packet-inert]

  - id: responder/request-errors/reth-checked-first
    summary: A write that will overrun its region is refused at its first packet, which would fit.
    role: responder
    needs: [write]
    steps:
      - connect: {}
        save: qp
      - register_region: {name: target, length: $qp.mtu, access: [local_write, remote_write]}
      - prepare: {opcode: write, packets: 2, last: 64, region: target}
      - send_unacceptable: {packets: [0], may_accept: true}
      - expect_nak: {statuses: [invalid_request, address_invalid]}
        shows: [5.5/check-order]

  - id: responder/request-errors/flow-checked-first
    summary: A packet on a flow that cannot exist is answered with a flow ID NAK, and causes no error for its opcode or key.
    role: responder
    needs: [write]
    when: $max_rx_flows < 4096
    matrix: {case: [{name: opcode, opcode: 0xC8, flip: 0}, {name: key, opcode: 0xC6, flip: 0x10000}]}
    steps:
      - connect: {}
      - prepare: {opcode: write}
      - send_unacceptable: {opcode: $case.opcode, fields: {base.flow_id: 4095}, flip: {reth.r_key: $case.flip}}
      - expect_nak: {statuses: [flow_id_unsupported], names_packet: false}
        shows: [5.5/packet-errors-first]
      - send: {}
      - expect_delivered: {}
        shows: [5.5/packet-errors-first]

  - id: responder/request-errors/state-checked-first
    summary: An invalid request does not break a QP that is not yet ready to examine it.
    role: responder
    needs: [write]
    matrix: {case: [{name: opcode, opcode: 0xC8, flip: 0}, {name: key, opcode: 0xC6, flip: 0x10000}]}
    steps:
      - connect: {state: init}
      - prepare: {opcode: write}
      - send_unacceptable: {opcode: $case.opcode, flip: {reth.r_key: $case.flip}, retry: false}
      - wait: {ns: 100000}
      - set_state: {state: rtr, may_refuse: true}
      - send: {}
      - expect_delivered: {}
        shows: [5.5/packet-errors-first]

  - id: responder/request-errors/one-reason-for-a-packet
    summary: A packet for a QP that cannot take it is refused for one reason only.
    role: responder
    needs: [write]
    matrix: {state: [error, reset]}
    steps:
      - connect: {}
      - call: {op: set_state, qp: qp, state: $state}
      - prepare: {opcode: write}
      - send_unacceptable: {flip: {reth.r_key: 0x10000}, retry: false}
      # Without a QP's state, a NAK may name UNA - 1 (stateless-nak-fsn). The rules judge that.
      - expect_nak: {statuses: [hrnr, operational_error], names_packet: $state != "reset"}
        shows: [5.2.6/qp-not-ready]
      - expect_one_reason: {}
        shows: [5.5/check-order]
