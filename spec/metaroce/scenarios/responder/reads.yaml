# RDMA Read and Read with Immediate at the responder.
scenarios:
  - id: responder/reads/response
    summary: A read is answered with the bytes asked for, in packets of the MTU.
    role: responder
    needs: [read]
    matrix: {packets: [1, 2, 7], tail: [1, 2, 3, 64, -1, 0]}
    steps:
      - connect: {}
      - prepare: {opcode: read, packets: $packets, last: $tail}
      - send: {}
      - expect_delivered: {}
        shows: [8.1.1/read]

  - id: responder/reads/unaligned-address
    summary: A read can begin at any byte, and can end at the last of its region.
    role: responder
    needs: [read]
    matrix: {offset: [1, 3, 61, 99]}
    steps:
      - connect: {}
      - register_region: {name: source, length: 100, access: [remote_read]}
      - prepare: {opcode: read, length: 100 - $offset, region: source, offset: $offset}
      - send: {}
      - expect_delivered: {}
        shows: [8.1.1/read]

  - id: responder/reads/sees-acknowledged-write
    summary: A read returns what an acknowledged write put there.
    role: responder
    needs: [read, write]
    steps:
      - connect: {}
      - register_region: {name: shared, access: [local_write, remote_write, remote_read]}
      - prepare: {opcode: write, region: shared}
      - send: {}
      - expect_delivered: {}
        shows: [8.1.1/write]
      - prepare: {opcode: read, name: check, region: shared}
      - send: {}
      - expect_delivered: {}
        shows: [8.1.1/read]

  - id: responder/reads/concurrent
    summary: Several reads are served at once, in whatever order their requests come (Figure 3.4).
    role: responder
    needs: [read]
    when: $responder_resources >= $reads
    matrix: {reads: [2, 4], order: [{name: sent, value: forward}, {name: reversed, value: reverse}]}
    steps:
      - connect: {}
      - hold: {}
      - prepare: {opcode: read, count: $reads, packets: 2, last: 64}
      - send: {order: $order.value}
      - expect_responding: {messages: [message]}
        shows: [3.2.3/concurrent-reads]
      - heal: {}
      - expect_delivered: {}
        shows: [8.1.1/read]

  - id: responder/reads/on-any-flow
    summary: A read request is served whichever flow it comes on.
    role: responder
    needs: [read]
    steps:
      - connect: {flows: 4}
      - prepare: {opcode: read, packets: 3, last: 64, flows: [3]}
      - send: {}
      - expect_delivered: {}
        shows: [8.1.1/read]

  - id: responder/reads/beyond-the-limit
    summary: A read or atomic beyond the responder's limit is answered with an HRNR, and is served when there is room.
    role: responder
    needs: [read]
    when: 1 < $responder_resources < min($msn_window, $rx_window)
    matrix: {op: [read, read_imm, fetch_add]}
    steps:
      - connect: {}
      - hold: {}
      - prepare: {opcode: read, name: served, count: $responder_resources}
      - send: {}
      - expect_responding: {messages: [served]}
        shows: [3.2.3/concurrent-reads]
      - prepare: {opcode: $op, name: excess}
      - send_unacceptable: {}
      - expect_nak: {statuses: [hrnr]}
        shows: [5.5/read-limit-hrnr]
      - expect_no_effect: {}
        shows: [5.5/read-limit-hrnr]
      - heal: {}
      - expect_delivered: {messages: [served]}
        shows: [5.5/read-limit-hrnr]
      - send: {}
      - expect_delivered: {}
        shows: [5.5/read-limit-hrnr]

  - id: responder/reads/limit-stays-the-same
    summary: Reads that have come and gone leave the limit where it was.
    role: responder
    needs: [read]
    when: 1 < $responder_resources < min($msn_window, $rx_window, 65)
    steps:
      - connect: {}
      - prepare: {opcode: read, name: past, count: 2, length: 8}
      - send: {}
      - expect_delivered: {}
      - wait: {ns: 200000}
      - hold: {}
      - prepare: {opcode: read, name: served, count: $responder_resources, length: 8}
      - send: {}
      - expect_responding: {messages: [served]}
        shows: [3.2.3/concurrent-reads]
      - prepare: {opcode: read, name: excess}
      - send_unacceptable: {}
      - expect_nak: {statuses: [hrnr]}
        shows: [5.5/read-limit-hrnr]

  - id: responder/reads/limit-of-one
    summary: A responder that serves one read at a time answers a second with an HRNR.
    role: responder
    needs: [read]
    when: $responder_resources == 1 and $msn_window > 1
    steps:
      - connect: {}
      - hold: {}
      - prepare: {opcode: read, name: served}
      - send: {}
      - expect_responding: {messages: [served]}
      - prepare: {opcode: read, name: excess}
      - send_unacceptable: {may_accept: true}
      - expect_nak: {statuses: [hrnr], unless_accepted: true}
        shows: [5.5/read-limit-hrnr]

  - id: responder/reads/resources-come-back
    summary: More reads and atomics than the limit are served when each finishes before the next.
    role: responder
    when: $responder_resources <= 64 and 2 * $responder_resources <= $msn_window
    matrix: {op: [read, fetch_add]}
    steps:
      - connect: {}
      - prepare: {opcode: $op, count: $responder_resources, length: 8}
      - send: {}
      - expect_delivered: {}
        shows: [5.5/read-limit-hrnr]
      - prepare: {opcode: $op, name: next, count: $responder_resources, length: 8}
      - send: {}
      - expect_delivered: {}
        shows: [5.5/read-limit-hrnr]

  - id: responder/reads/duplicate-request
    summary: A read request that comes twice is answered once.
    role: responder
    matrix: {op: [read, read_imm]}
    steps:
      - connect: {}
      - prepare: {opcode: $op, packets: 2, last: 64}
      - send: {}
      - expect_delivered: {}
        shows: [8.1.1/read]
      - send: {again: true}
      - expect_answered_once: {}
        shows: [2.5/deliver-once]

  - id: responder/reads/lost-response
    summary: A response packet that is lost is sent again under its FSN.
    role: responder
    matrix: {op: [read, read_imm], lost: [0, 1, 2]}
    steps:
      - connect: {}
      - lose: {packets: [$lost]}
      - prepare: {opcode: $op, packets: 3, last: 64}
      - send: {}
      - expect_delivered: {within_ns: 5000000000}
        shows: [5.5/response-retransmitted]
      - expect_answered_once: {}
        shows: [2.5/resend-same-fsn]

  - id: responder/reads/response-draws-an-hrnr
    summary: A response that its initiator is not ready for is sent again.
    role: responder
    matrix: {op: [read, fetch_add]}
    steps:
      - connect: {}
      - steer: {action: hrnr, backoff: 1, copies: 1}
      - prepare: {opcode: $op, packets: 2, last: 64}
      - send: {}
      - expect_delivered: {within_ns: 5000000000}
        shows: [5.5/response-retransmitted]

  - id: responder/reads/immediate
    summary: A read with immediate is answered, and completes a receive with the read's length.
    role: responder
    needs: [read_imm]
    matrix: {packets: [1, 3], tail: [1, 0]}
    steps:
      - connect: {}
      - prepare: {opcode: read_imm, packets: $packets, last: $tail}
      - send: {}
      - expect_delivered: {}
        shows: [8.1.1/read-imm]

  - id: responder/reads/immediate-waits-for-ack
    summary: A read with immediate completes only when all of its response is acknowledged.
    role: responder
    needs: [read_imm]
    matrix: {held: [0, 1]}
    steps:
      - connect: {}
      - hold: {packets: [$held]}
      - prepare: {opcode: read_imm, packets: 2, last: 64}
      - send: {}
      - expect_responding: {messages: [message]}
      - wait: {ns: 10000}
      - expect_completed: {messages: []}
        shows: [10.7/read-imm-completion]
      - heal: {}
      - expect_delivered: {}
        shows: [10.7/read-imm-completion]

  - id: responder/reads/immediate-holds-later-completions
    summary: A message behind a read with immediate completes after it.
    role: responder
    needs: [read_imm]
    matrix: {op: [send, write_imm]}
    steps:
      - connect: {}
      - hold: {}
      - prepare: {opcode: read_imm, name: first}
      - prepare: {opcode: $op, name: second}
      - send: {}
      - expect_completed: {messages: []}
        shows: [3.3.1/ordered-completion]
      - heal: {}
      - expect_completed: {messages: [first, second]}
        shows: [3.3.1/ordered-completion]

  - id: responder/reads/initiator-unreachable
    summary: A response that is never acknowledged ends in an asynchronous error.
    role: responder
    matrix: {op: [read, fetch_add]}
    steps:
      - connect: {settings: {qp_timeout: "max(6, $min_qp_timeout)", retry_count: 1}}
      - lose: {times: always}
      - prepare: {opcode: $op}
      - send: {}
      - expect_event: {within_ns: "(4096 << max(6, $min_qp_timeout)) * 8 + 2 * $default_rto_max_ns"}
        shows: [5.3/async-error]
      - expect_state: {state: error}
        shows: [5.3.1/unreachable-fails-qp]

  - id: responder/reads/long-response
    summary: A read of more packets than 8 bits count, and than most windows hold, is answered in full.
    role: responder
    needs: [read]
    steps:
      - connect: {}
      - prepare: {opcode: read, packets: 260, last: 64}
      - send: {}
      - expect_delivered: {}
        shows: [8.1.1/read]

  - id: responder/reads/response-asks-for-an-ack
    summary: The last packet of a response leaves nothing to send, and so asks for an ack.
    role: responder
    matrix: {case: [{name: one, op: read, packets: 1}, {name: three, op: read, packets: 3}, {name: atomic, op: fetch_add, packets: 1}]}
    steps:
      - connect: {}
      - prepare: {opcode: $case.op, packets: $case.packets, last: 0}
      - send: {}
      - expect_delivered: {}
      - expect_header: {which: last, fields: {meth.a: 1}}
        shows: [4.2.1/request-when-drained]
