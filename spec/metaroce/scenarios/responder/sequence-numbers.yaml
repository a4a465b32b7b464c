# Initial values and the wrap of MSN, CSN and FSN (chapter 2).
scenarios:
  - id: responder/sequence-numbers/initial-msn
    summary: A QP expects the MSN that it was given first, and reports its CDMSN from there.
    role: responder
    needs: [write]
    matrix: {msn: [0, 1, 255, 256, 32767, 32768, 65535]}
    steps:
      - connect: {qp_settings: {initial_rx_msn: $msn}}
      - prepare: {opcode: write, packets: 2, last: 64}
      - send: {packets: [0]}
      - expect_placed: {}
        shows: [10.3/configure-rx-msn]
      - expect_cdmsn: {message: message, before: true}
        shows: [10.3/configure-rx-msn]
      - send: {}
      - expect_delivered: {}
        shows: [10.3/configure-rx-msn]
      - expect_cdmsn: {message: message}
        shows: [10.3/configure-rx-msn]

  - id: responder/sequence-numbers/initial-csn
    summary: The first receive posted belongs to the CSN that the QP was given.
    role: responder
    when: $csn <= $max_initial_csn
    matrix: {csn: [0, 1, 255, 256, 32768, 65535], op: [send, write_imm]}
    steps:
      - connect: {qp_settings: {initial_rx_csn: $csn}}
      - prepare: {opcode: $op, count: 2}
      - send: {order: reverse}
      - expect_delivered: {}
        shows: [10.3/configure-rx-csn]

  - id: responder/sequence-numbers/initial-csn-of-8-bits
    summary: The largest CSN that fits a 24-bit PSN can be the first, on a QP and on a tag.
    role: responder
    matrix:
      case:
        - {name: qp, tags: [], tag: 0, row: 10.3/initial-csn-limit}
        - {name: tag, tags: [1], tag: 1, row: 10.3/initial-csn-limit-per-tag}
    steps:
      - connect: {tags: $case.tags, qp_settings: {initial_rx_csn: 255}, tag_create: [{settings: {initial_rx_csn: 255}}]}
      - prepare: {opcode: write_imm, count: 2, tag: $case.tag}
      - send: {}
      - expect_delivered: {}
        shows: [$case.row]

  - id: responder/sequence-numbers/initial-numbers-per-tag
    summary: Each tag starts from the MSN or CSN that it was given.
    role: responder
    needs: [tags, write_imm]
    matrix:
      case:
        - name: msn
          first: {initial_rx_msn: 20000}
          second: {initial_rx_msn: 65535}
          row: 10.3/configure-rx-msn-per-tag
        - {name: csn, first: {initial_rx_csn: 9}, second: {initial_rx_csn: 200}, row: 10.3/configure-rx-csn-per-tag}
    steps:
      - connect: {tags: [1], qp_settings: $case.first, tag_create: [{settings: $case.second}]}
      - prepare: {opcode: write_imm, count: 2}
      - prepare: {opcode: write_imm, count: 2, tag: 1}
      - send: {}
      - expect_delivered: {}
        shows: [$case.row]

  - id: responder/sequence-numbers/msn-wrap
    summary: Messages complete in order across the wrap of the MSN, and across its half-way point.
    role: responder
    matrix:
      first: [32766, 65533, 65535]
      op: [write_imm, send]
      order: [{name: sent, value: forward}, {name: reversed, value: reverse}]
    steps:
      - connect: {qp_settings: {initial_rx_msn: $first}}
      - prepare: {opcode: $op, count: 5}
      - send: {order: $order.value}
      - expect_delivered: {}
        shows: [2.2/msn-csn-wrap]
      - expect_completed: {messages: [message]}
        shows: [2.2/msn-csn-wrap]
      - expect_cdmsn: {message: message}
        shows: [2.2/msn-csn-wrap]

  - id: responder/sequence-numbers/waits-across-msn-wrap
    summary: The message with MSN 0 does not complete before the one with MSN 65535.
    role: responder
    needs: [write, write_imm]
    steps:
      - connect: {qp_settings: {initial_rx_msn: 65535}}
      - prepare: {opcode: write, name: before}
      - prepare: {opcode: write_imm, name: after}
      - send: {messages: [after]}
      - expect_completed: {messages: []}
        shows: [2.2/msn-csn-wrap]
      - send: {}
      - expect_completed: {messages: [after]}
        shows: [2.2/msn-csn-wrap]

  - id: responder/sequence-numbers/responses-across-msn-wrap
    summary: Responses carry their requests' MSNs on both sides of the wrap.
    role: responder
    matrix: {op: [read, fetch_add]}
    steps:
      - connect: {qp_settings: {initial_rx_msn: 65535}}
      - prepare: {opcode: $op, name: before}
      - send: {}
      - expect_delivered: {}
        shows: [2.2/response-carries-request-msn]
      - prepare: {opcode: $op, name: after}
      - send: {}
      - expect_delivered: {}
        shows: [2.2/msn-csn-wrap]

  - id: responder/sequence-numbers/csn-wrap
    summary: Sends find their receives across the wrap of the CSN.
    role: responder
    when: $max_initial_csn == 65535
    matrix:
      first: [32766, 65533, 65535]
      op: [send, write_imm]
      order: [{name: sent, value: forward}, {name: reversed, value: reverse}]
    steps:
      - connect: {qp_settings: {initial_rx_csn: $first}}
      - prepare: {opcode: $op, count: 5}
      - send: {order: $order.value}
      - expect_delivered: {}
        shows: [2.2/msn-csn-wrap]

  - id: responder/sequence-numbers/no-receive-past-csn-wrap
    summary: With a receive for CSN 65535 alone, CSN 0 is refused.
    role: responder
    needs: [send]
    when: $max_initial_csn == 65535
    steps:
      - connect: {qp_settings: {initial_rx_csn: 65535}}
      - prepare: {opcode: send, name: before}
      - prepare: {opcode: send, name: after, receive: false}
      - send_unacceptable: {messages: [after]}
      - expect_brnr: {}
        shows: [2.2/msn-csn-wrap]
      - post_receives: {}
      - send: {}
      - expect_delivered: {}
        shows: [2.2/msn-csn-wrap]

  - id: responder/sequence-numbers/csn-ignored
    summary: A message that takes no receive may hold anything in its CSN.
    role: responder
    matrix: {op: [write, read, fetch_add], csn: [1, 30000, 65535]}
    steps:
      - connect: {}
      - prepare: {opcode: $op, csn: $csn}
      - send_unacceptable: {may_accept: true}
      - expect_taken_or_left: {}
      - expect_delivered: {messages: [message]}
        shows: [3.4/csn-ignored]
      - prepare: {opcode: write_imm, name: signal}
      - send: {}
      - expect_delivered: {}
        shows: [3.4/csn-ignored]

  - id: responder/sequence-numbers/cdmsn-stops-at-a-gap
    summary: The CDMSN passes a message only when that and all before it are whole.
    role: responder
    matrix: {op: [write, write_imm, send]}
    steps:
      - connect: {}
      - prepare: {opcode: $op, name: first}
      - prepare: {opcode: $op, name: second, packets: 2, last: 64}
      - prepare: {opcode: $op, name: third}
      - send: {messages: [second], packets: [1]}
      - send: {withhold: [second]}
      - expect_cdmsn: {message: first}
        shows: [8.5.5/cdmsn-cumulative]
      - send: {}
      - expect_cdmsn: {message: third}
        shows: [8.5.5/cdmsn-cumulative]

  - id: responder/sequence-numbers/cdmsn-counts-requests
    summary: The CDMSN passes reads and atomics as well.
    role: responder
    matrix: {op: [read, read_imm, fetch_add]}
    steps:
      - connect: {}
      - prepare: {opcode: $op}
      - send: {}
      - expect_delivered: {}
      - expect_cdmsn: {message: message}
        shows: [8.5.5/cdmsn-cumulative]

  - id: responder/sequence-numbers/whole-msn-window
    summary: The furthest MSN that the profile declares is tracked while all before it are missing.
    role: responder
    needs: [write]
    when: 1 < $msn_window <= 4096
    steps:
      - connect: {}
      - prepare: {opcode: write, msn: $msn_window - 1}
      - send: {}
      - expect_delivered: {}
        shows: [5.5/validates-msn]

  - id: responder/sequence-numbers/real-fsn-wrap
    summary: After 65,536 packets the FSN wraps, here with a hole open across the wrap.
    role: responder
    needs: [write]
    tags: [long]
    steps:
      - connect: {}
      - prepare: {opcode: write, name: opening}
      - send: {}
      - stream_writes: {up_to_fsn: 65533}
        shows: [2.5/fsn-wraps]
      - prepare: {opcode: write, packets: 7, last: 64}
      - send: {skip_posns: [1, 4]}
      - expect_exact_ack: {}
        shows: [2.5/fsn-wraps]
      - send: {}
      - expect_delivered: {}
        shows: [2.5/fsn-wraps, 2.2/msn-csn-wrap]
      - expect_exact_ack: {}
        shows: [2.5/fsn-wraps]

  - id: responder/sequence-numbers/hole-at-fsn-wrap
    summary: Holes and duplicates are told apart on both sides of the FSN wrap, and of its half-way point.
    role: responder
    needs: [write]
    when: $rx_window >= 64
    matrix: {edge: [32768, 65536], hole: [1, 2]}
    steps:
      - connect: {}
      - prepare: {opcode: write, name: opening}
      - send: {}
      - stream_writes: {up_to_fsn: $edge - 2, leap: true}
      - prepare: {opcode: write, packets: 5, last: 64}
      - send: {skip_posns: [$hole]}
      - expect_exact_ack: {}
        shows: [2.5/fsn-wraps]
      - send: {}
      - expect_delivered: {}
        shows: [2.5/fsn-wraps]
      - reuse_memory: {}
      - send: {again: true}
      - expect_dropped: {}
        shows: [2.5/deliver-once]
      - expect_exact_ack: {}
        shows: [2.5/fsn-wraps]

  - id: responder/sequence-numbers/brnr-at-fsn-wrap
    summary: A refused FSN just before the wrap is released by a UNA just after it.
    role: responder
    needs: [write, send]
    when: $rx_window >= 64
    steps:
      - connect: {}
      - prepare: {opcode: write, name: opening}
      - send: {}
      - stream_writes: {up_to_fsn: 65535, leap: true}
      - prepare: {opcode: send, receive: false}
      - send_unacceptable: {}
      - expect_brnr: {}
        shows: [2.5/fsn-wraps]
      - post_receives: {}
      - send: {}
      - expect_delivered: {}
        shows: [2.5/fsn-wraps]
      - expect_exact_ack: {}
        shows: [2.5/fsn-wraps]

  - id: responder/sequence-numbers/afresh-after-reset
    summary: A QP that was reset forgets its holes, its half-received messages and its numbers.
    role: responder
    matrix: {op: [write, write_imm]}
    steps:
      - connect: {}
      - prepare: {opcode: write, name: old, packets: 2, last: 64, count: 2}
      - send: {skip_posns: [0]}
      - expect_any_ack: {}
      - wait: {ns: 2000}
      - reconnect: {}
      - prepare: {opcode: $op, name: new, packets: 3, last: 64}
      - send: {messages: [new], packets: [0]}
      - expect_exact_ack: {}
        shows: [5.3.3/reset-starts-afresh]
      - send: {messages: [new]}
      - expect_delivered: {messages: [new]}
        shows: [5.3.3/reset-starts-afresh]
