# Requests that an initiator should not have sent (section 5.5).
scenarios:
  - id: responder/request-errors/undefined-opcode
    summary: An opcode that is not defined is an invalid request and a QP error.
    role: responder
    needs: [write]
    matrix: {opcode: [0xC5, 0xC8, 0xC9, 0xCA, 0xCB, 0xCE, 0xD8, 0xD9, 0xDA, 0xDB, 0xDC, 0xDD]}
    steps:
      - connect: {}
      - prepare: {opcode: write}
      - send_unacceptable: {opcode: $opcode}
      - expect_nak: {statuses: [invalid_request], names_packet: false}
        shows: [5.5.2/unknown-opcode]
      - expect_no_effect: {}
        shows: [5.5.2/unknown-opcode]
      - expect_state: {state: error}
        shows: [5.5.2/unknown-opcode]

  - id: responder/request-errors/undefined-opcode-bare
    summary: The NAK for an undefined opcode needs nothing after the base header.
    role: responder
    needs: [write]
    matrix: {bytes: [12, 16]}
    steps:
      - connect: {}
      - prepare: {opcode: write}
      - send_unacceptable: {opcode: 0xC8, cut: $bytes}
      - expect_nak: {statuses: [invalid_request], names_packet: false}
        shows: [5.5.2/unknown-opcode]

  - id: responder/request-errors/unimplemented-opcode
    summary: A defined opcode that the device lacks is an invalid request and a QP error.
    role: responder
    when: not $case.offered
    matrix:
      case:
        - {name: send_imm, op: send_imm, offered: $has_send_imm}
        - {name: send_invalidate, op: send_invalidate, offered: $has_send_invalidate}
        - {name: send_last, op: send_last, offered: $has_send_last}
        - {name: read, op: read, offered: $has_read}
        - {name: read_imm, op: read_imm, offered: $has_read_imm}
        - {name: fetch_add, op: fetch_add, offered: $has_atomics}
        - {name: compare_swap, op: compare_swap, offered: $has_atomics}
    steps:
      - connect: {}
      - prepare: {opcode: $case.op, offered: false}
      - send_unacceptable: {may_accept: true}
      - expect_nak: {statuses: [invalid_request], names_packet: false, unless_accepted: true}
        shows: [5.5.2/unknown-opcode]
      - expect_state: {state: error}
        shows: [5.5.2/unknown-opcode]

  - id: responder/request-errors/empty-write
    summary: A Write, or a Write with Immediate that is not the final packet, cannot be empty.
    role: responder
    needs: [write]
    matrix: {opcode: [0xC6, 0xC7]}
    steps:
      - connect: {}
      - prepare: {opcode: write, name: opening}
      - send: {}
      - expect_delivered: {}
      - prepare: {opcode: write, length: 0}
      - send_unacceptable: {opcode: $opcode}
      - expect_empty_write_refused: {}
        shows: [8.2.3/zero-byte-nak]

  - id: responder/request-errors/send-too-long
    summary: A send that overruns its buffer is an invalid request, and fails its receive.
    role: responder
    matrix: {op: [send, send_last, send_imm], packets: [1, 2], excess: [4, 60, 64]}
    steps:
      - connect: {}
      - prepare: {opcode: $op, packets: $packets, last: 64, receive: false}
      - post_receives: {room: -$excess}
      - send_unacceptable: {packets: [$packets - 1], may_accept: true}
      - expect_nak: {statuses: [invalid_request]}
        shows: [5.5/length-error]
      - expect_no_stray_write: {}
        shows: [5.5/length-error]
      - expect_receives_failed: {messages: [message]}
        shows: [5.3/error-completion]

  - id: responder/request-errors/posn-beyond-message
    summary: A packet whose POSN lies past its message is not placed, though its region has room.
    role: responder
    matrix: {op: [write, send], posn: [2, 3, 65535]}
    steps:
      - connect: {}
        save: qp
      - register_region: {name: target, length: 5 * $qp.mtu, access: [local_write, remote_write]}
      - prepare: {opcode: $op, packets: 2, last: 0, region: target}
      - send_unacceptable: {packets: [0], fields: {meth.posn: $posn}}
      - wait: {}
      - expect_no_stray_write: {}
        shows: [5.5/length-error]
      - expect_nak: {statuses: [invalid_request, address_invalid]}
        shows: [5.5/length-error]

  - id: responder/request-errors/msn-out-of-range
    summary: A packet whose MSN is old or far ahead is answered with an RNR, and is not acknowledged.
    role: responder
    needs: [write]
    when: $msn_window < 16000
    matrix: {msn: [0, 1, 16386, 32769, 32770, 65535]}
    steps:
      - connect: {}
      - prepare: {opcode: write, name: opening, count: 2}
      - send: {}
      - expect_cdmsn: {message: opening}
      - prepare: {opcode: write, name: stray, msn: $msn}
      - send_unacceptable: {may_accept: true}
      - expect_taken_or_left: {}
        shows: [5.5/bad-msn-not-acked]
      - expect_untouched: {}
        shows: [5.5/validates-msn]
      - expect_nak: {statuses: [brnr, hrnr]}
        shows: [5.5/bad-msn-rnr]
      - prepare: {opcode: write, name: next}
      - send: {messages: [next], fields: {meth.una: 2}}
      - expect_no_false_ack: {}
        shows: [5.5/bad-msn-not-acked]

  - id: responder/request-errors/msn-out-of-range-is-harmless
    summary: After an MSN that is old or far ahead, the QP and its receives are as before.
    role: responder
    needs: [write, write_imm]
    matrix: {msn: [0, 30000, 65535]}
    steps:
      - connect: {}
      - prepare: {opcode: write_imm, name: first}
      - send: {}
      - expect_delivered: {}
      - prepare: {opcode: write, name: stray, msn: $msn}
      - prepare: {opcode: write_imm, name: second}
      - send_unacceptable: {messages: [stray], may_accept: true}
      - expect_taken_or_left: {}
        shows: [5.5/bad-msn-harmless]
      - send: {messages: [second]}
      - expect_completed: {messages: [first, second]}
        shows: [5.5/bad-msn-harmless]

  - id: responder/request-errors/msn-window-edge
    summary: An MSN just past the declared range is either tracked or refused, and never confused with an earlier one.
    role: responder
    needs: [write, write_imm]
    when: $msn_window < 32000
    matrix: {past: [0, 1]}
    steps:
      - connect: {}
      - prepare: {opcode: write, name: stray, msn: $msn_window + $past}
      - prepare: {opcode: write, name: first}
      - prepare: {opcode: write_imm, name: second}
      - send_unacceptable: {messages: [stray], may_accept: true}
      - expect_taken_or_left: {}
        shows: [5.5/bad-msn-harmless]
      - send: {messages: [second]}
      - expect_completed: {messages: []}
        shows: [5.5/bad-msn-harmless]
      - send: {messages: [first]}
      - expect_completed: {messages: [second]}
        shows: [5.5/bad-msn-harmless]

  - id: responder/request-errors/whole-qp-fails
    summary: An invalid request on one tag puts the other in error too.
    role: responder
    needs: [tags]
    matrix:
      case:
        - {name: opcode, op: write, opcode: 0xC8, offset: 0, row: 5.5.2/unknown-opcode}
        - {name: atomic, op: fetch_add, opcode: 0xD4, offset: 4, row: 5.5/invalid-atomic}
      tag: [0, 1]
    steps:
      - connect: {tags: [1]}
      - prepare: {opcode: $case.op, offset: $case.offset, tag: $tag}
      - send_unacceptable: {opcode: $case.opcode, qp: null}
      - expect_state: {state: error}
        shows: [$case.row]
      - expect_state: {state: error, qp: qp.1}
        shows: [$case.row]
