# Receive buffers and invalidations that fail their checks (section 5.5).
scenarios:
  - id: responder/access-errors/receive-buffer-defect
    summary: >-
      If a receive's buffer fails its local checks, the message is answered with a NAK and the receive completes in
      error.
    role: responder
    matrix: {op: [send, send_imm], defect: [read_only, beyond_region, other_domain]}
    steps:
      - connect: {}
      - prepare: {opcode: $op, receive: false}
      - post_receives: {defect: $defect}
      - send_unacceptable: {}
      - expect_nak: {statuses: [address_invalid, operational_error]}
        shows: [5.5/local-protection]
      - expect_no_effect: {}
        shows: [5.5/local-protection]
      - expect_receives_failed: {messages: [message]}
        shows: [5.3/error-completion]

  - id: responder/access-errors/invalidation-fails
    summary: A key that does not exist or may not be invalidated fails the send's receive.
    role: responder
    needs: [send_invalidate]
    matrix:
      case:
        - {name: unknown, access: [local_write, remote_write, remote_invalidate], flip: 0x10000, pd: 0}
        - {name: not-permitted, access: [local_write, remote_write], flip: 0, pd: 0}
        - {name: other-domain, access: [local_write, remote_write, remote_invalidate], flip: 0, pd: 1}
    steps:
      - connect: {}
      - register_region: {name: target, access: $case.access, pd: $case.pd}
      - prepare: {opcode: send_invalidate, region: target}
      - send_unacceptable: {flip: {ieth.r_key: $case.flip}, may_accept: true}
      - expect_receives_failed: {messages: [message]}
        shows: [5.3/error-completion]
      - expect_nak: {statuses: [address_invalid]}
        shows: [8.8.4/invalidate-failure-nak]

  - id: responder/access-errors/invalidated-twice
    summary: A key that is already invalid fails the second send.
    role: responder
    needs: [send_invalidate]
    steps:
      - connect: {}
      - register_region: {name: target, access: [local_write, remote_write, remote_invalidate]}
      - prepare: {opcode: send_invalidate, name: first, region: target}
      - send: {}
      - expect_delivered: {}
      - prepare: {opcode: send_invalidate, name: second, region: target}
      - send_unacceptable: {may_accept: true}
      - expect_receives_failed: {messages: [second]}
        shows: [5.3/error-completion]
      - expect_nak: {statuses: [address_invalid]}
        shows: [8.8.4/invalidate-failure-nak]

  - id: responder/access-errors/invalidated-while-atomic-waits
    summary: An atomic that overtook the invalidation of its key is not carried out when its turn comes.
    role: responder
    needs: [send_invalidate, atomics]
    steps:
      - connect: {}
      - register_region: {name: target, access: [local_write, remote_atomic, remote_invalidate]}
      - prepare: {opcode: send_invalidate, name: closing, region: target}
      - prepare: {opcode: fetch_add, name: atomic, region: target}
      - send: {messages: [atomic]}
      - send: {}
      - expect_completed: {messages: [closing]}
      - expect_waiting: {messages: [atomic]}
        shows: [8.8.4/invalidates-rkey]
      - expect_nak: {statuses: [address_invalid], names_packet: false}
        shows: [5.5.1/no-such-region]
      - expect_event: {}
        shows: [5.3/async-error]
