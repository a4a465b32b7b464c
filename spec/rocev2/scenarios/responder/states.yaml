scenarios:
  - id: responder/errors/after-a-fatal-nak
    summary: After a fatal NAK the QP is in error, fails its receives, and drops even a valid request.
    role: responder
    matrix:
      fault: &faults
        - {name: access, fields: {reth.r_key: 0x7A7A7A7A}, opcode: 0x0A}
        - {name: invalid, fields: {}, opcode: 0x08}
    steps:
      - connect: {}
      - prepare: {opcode: [write, write, send, send]}
      - send: {packets: [0], ack_request: none}
      - send_unacceptable: {packets: [1], fields: $fault.fields, opcode: $fault.opcode}
      - expect_nak: {statuses: [invalid_request, remote_access_error]}
      - expect_placed: {}
        shows: [write/placement]
      - expect_state: {state: error}
        shows: [errors/responder-state]
      - expect_receives: {count: 0, flushed: 2}
        shows: [errors/receives-flushed]
      - send_unacceptable: {packets: [1]}
      - expect_untouched: {}
        shows: [states/error-drops]

  - id: responder/errors/event
    summary: Software hears of a fatal NAK though no receive is posted.
    role: responder
    matrix: {fault: *faults}
    steps:
      - connect: {}
      - prepare: {}
      - send_unacceptable: {fields: $fault.fields, opcode: $fault.opcode}
      - expect_nak: {statuses: [invalid_request, remote_access_error]}
      - expect_event: {}
        shows: [errors/event]

  - id: responder/errors/other-qp-goes-on
    summary: One QP's failure leaves another as it was.
    role: responder
    steps:
      - connect: {}
      - connect: {qp: other}
      - prepare: {}
      - prepare: {opcode: send, qp: other}
      - send_unacceptable: {fields: {reth.r_key: 0x7A7A7A7A}}
      - expect_nak: {statuses: [remote_access_error]}
      - send: {qp: other}
      - expect_delivered: {}
        shows: [sequence/qps-are-independent]

  - id: responder/states/error
    summary: A QP that software has put in error fails its receives, old and new, and answers nothing.
    role: responder
    matrix: {opcode: [write, read]}
    steps:
      - connect: {}
      - prepare: {opcode: [write, $opcode, send]}
      - send: {packets: [0]}
      - expect_delivered: {}
      - set_state: {state: error}
      - expect_receives: {count: 0, flushed: 1}
        shows: [errors/receives-flushed]
      - prepare: {opcode: send}
      - expect_receives: {count: 0, flushed: 2}
        shows: [errors/receives-flushed]
      - send_unacceptable: {packets: [1]}
      - expect_untouched: {}
        shows: [states/error-drops]
      - expect_no_packet: {where: {bth.psn: 1}}
        shows: [states/error-drops]

  - id: responder/states/init
    summary: A request that comes before the QP is ready to receive is dropped, and taken when it comes again.
    role: responder
    matrix: {opcode: [write, send]}
    steps:
      - connect: {state: init}
      - prepare: {opcode: $opcode}
      - send_unacceptable: {}
      - expect_untouched: {}
        shows: [states/init-drops]
      - expect_no_packet: {where: {bth.psn: 0}}
        shows: [states/init-drops]
      - set_state: {state: rtr}
      - send: {}
      - expect_delivered: {}
        shows: [states/init-drops]

  - id: responder/states/rtr
    summary: A QP answers before it is ready to send.
    role: responder
    matrix: {opcode: [write, send, read]}
    steps:
      - connect: {state: rtr}
      - prepare: {opcode: $opcode}
      - send: {}
      - expect_delivered: {}
        shows: [states/rtr-responds]

  - id: responder/states/reset
    summary: A QP that is reset in the middle of a message, and after a NAK, starts its next connection afresh.
    role: responder
    matrix: {rq_psn: [0, 700]}
    steps:
      - connect: {}
      - prepare: {packets: 3}
      - send: {packets: [0, 2]}
      - expect_nak: {statuses: [sequence_error]}
      - set_state: {state: reset}
      - connect: {settings: {rq_psn: $rq_psn}}
      - prepare: {opcode: send, packets: 2}
      - send: {}
      - expect_delivered: {}
        shows: [states/reset-forgets]
