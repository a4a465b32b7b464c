# Sends, their endings and their receives.
scenarios:
  - id: responder/sends/fills-buffer
    summary: A send of just the size of its receive buffer lands there and completes.
    role: responder
    matrix:
      case:
        - {name: send, op: send, row: 8.1.1/send}
        - {name: send_last, op: send_last, row: 9.1/send-last}
        - {name: send_imm, op: send_imm, row: 8.1.1/send-imm}
        - {name: send_invalidate, op: send_invalidate, row: 8.8.4/send-invalidate}
      packets: [1, 3]
      tail: [1, 62, -1, 0]
    steps:
      - connect: {}
      - prepare: {opcode: $case.op, packets: $packets, last: $tail}
      - send: {}
      - expect_delivered: {}
        shows: [$case.row]
      - expect_completed: {messages: [message]}
        shows: [3.3.1/ordered-completion]

  - id: responder/sends/short-final-packet
    summary: A plain send ends with a packet below the MTU, though its buffer has more room.
    role: responder
    needs: [send, short_send]
    matrix: {packets: [1, 2], tail: [1, 64, -4], room: [4, 20000]}
    steps:
      - connect: {}
      - prepare: {opcode: send, packets: $packets, last: $tail, receive: false}
      - post_receives: {room: $room}
      - send: {}
      - expect_delivered: {}
        shows: [8.8.3/short-send]
      - expect_no_stray_write: {}
        shows: [2.3/placement]

  - id: responder/sends/short-by-opcode
    summary: A last-packet opcode ends a send in a larger buffer, even on a full packet.
    role: responder
    needs: [short_send]
    matrix:
      op: [send_last, send_imm, send_invalidate]
      tail: [3, 0]
      order: [{name: sent, value: forward}, {name: reversed, value: reverse}]
    steps:
      - connect: {}
      - prepare: {opcode: $op, packets: 2, last: $tail, receive: false}
      - post_receives: {room: 20000}
      - send: {order: $order.value}
      - expect_delivered: {}
        shows: [8.8.3/short-send]

  - id: responder/sends/empty-into-buffer
    summary: An empty send completes a receive that has a buffer with length 0.
    role: responder
    needs: [short_send]
    matrix: {op: [send, send_last, send_imm]}
    steps:
      - connect: {}
      - prepare: {opcode: $op, length: 0, receive: false}
      - post_receives: {room: 64}
      - send: {}
      - expect_delivered: {}
        shows: [8.8.3/short-send]

  - id: responder/sends/waits-for-every-packet
    summary: A send whose final packet has come still waits for the one that is missing.
    role: responder
    matrix: {op: [send, send_last, send_imm, send_invalidate], missing: [0, 1, 2]}
    steps:
      - connect: {}
      - prepare: {opcode: $op, packets: 3, last: 64}
      - send: {skip: [$missing]}
      - expect_completed: {messages: []}
        shows: [8.8.3/send-waits-for-all]
      - send: {}
      - expect_completed: {messages: [message]}
        shows: [8.8.3/send-waits-for-all]

  - id: responder/sends/short-send-waits
    summary: A short send whose end came first completes only when the packets before it have.
    role: responder
    needs: [short_send]
    matrix: {op: [send, send_last, send_imm]}
    steps:
      - connect: {}
      - prepare: {opcode: $op, packets: 3, last: 64, receive: false}
      - post_receives: {room: 20000}
      - send: {packets: [2, 0]}
      - expect_completed: {messages: []}
        shows: [8.8.3/send-waits-for-all]
      - send: {}
      - expect_delivered: {}
        shows: [8.8.3/short-send]

  - id: responder/sends/matched-by-csn
    summary: Each send lands in the receive of its CSN, whichever arrives first.
    role: responder
    matrix:
      op: [send, send_imm, write_imm]
      order:
        - {name: reversed, value: reverse}
        - {name: last_first, value: last_first}
        - {name: first_last, value: first_last}
        - {name: odd_first, value: odd_first}
    steps:
      - connect: {}
      - prepare: {opcode: $op, count: 4}
      - send: {order: $order.value}
      - expect_delivered: {}
        shows: [3.4/send-matches-receive]
      - expect_completed: {messages: [message]}
        shows: [3.3.1/ordered-completion]

  - id: responder/sends/csn-apart-from-msn
    summary: Messages that take no receive move the MSN on and not the CSN, and sends still find their receives.
    role: responder
    needs: [send, write, write_imm]
    matrix:
      order: [{name: sent, value: forward}, {name: reversed, value: reverse}, {name: odd_first, value: odd_first}]
    steps:
      - connect: {}
      - prepare: {opcode: write, name: plain, count: 2}
      - prepare: {opcode: send, name: first, packets: 2, last: 64}
      - prepare: {opcode: write, name: plain}
      - prepare: {opcode: write_imm, name: second}
      - prepare: {opcode: send, name: third, last: 200}
      - send: {order: $order.value}
      - expect_delivered: {}
        shows: [3.4/send-matches-receive]
      - expect_completed: {messages: [first, second, third]}
        shows: [3.3.1/ordered-completion]

  - id: responder/sends/interleaved-packets
    summary: The packets of several sends, mixed across flows, each find their own buffer.
    role: responder
    needs: [send]
    matrix: {flows: [{name: one, count: 1, ids: [0]}, {name: three, count: 3, ids: [0, 1, 2]}], round: [1, 2, 3]}
    steps:
      - connect: {flows: $flows.count}
      - prepare: {opcode: send, count: 3, packets: 4, last: 64, flows: $flows.ids}
      - send: {order: shuffled}
      - expect_delivered: {}
        shows: [3.4/send-matches-receive]

  - id: responder/sends/invalidates-key
    summary: After a send with invalidate has completed, an access with the invalidated key is refused.
    role: responder
    needs: [send_invalidate]
    matrix: {op: [write, read, fetch_add], packets: [1, 2]}
    steps:
      - connect: {}
      - register_region:
          name: target
          access: [local_write, remote_write, remote_read, remote_atomic, remote_invalidate]
      - prepare: {opcode: send_invalidate, packets: $packets, last: 64, region: target}
      - send: {}
      - expect_delivered: {}
        shows: [8.8.4/send-invalidate]
      - prepare: {opcode: $op, name: late, region: target}
      - send_unacceptable: {}
      - expect_nak: {statuses: [address_invalid]}
        shows: [8.8.4/invalidates-rkey]
      - expect_no_effect: {}
        shows: [8.8.4/invalidates-rkey]

  - id: responder/sends/invalidates-at-completion
    summary: A key stays good for an earlier write that the send with invalidate overtook.
    role: responder
    needs: [send_invalidate, write]
    steps:
      - connect: {}
      - register_region: {name: target, access: [local_write, remote_write, remote_invalidate]}
      - prepare: {opcode: write, name: earlier, region: target}
      - prepare: {opcode: send_invalidate, name: closing, region: target}
      - send: {messages: [closing]}
      - send: {messages: [earlier]}
      - expect_delivered: {}
        shows: [8.8.4/invalidates-rkey]

  - id: responder/sends/invalidates-one-key
    summary: A send with invalidate leaves other keys alone.
    role: responder
    needs: [send_invalidate, write]
    steps:
      - connect: {}
      - register_region: {name: kept, access: [local_write, remote_write, remote_invalidate]}
      - prepare: {opcode: send_invalidate}
      - send: {}
      - expect_delivered: {}
        shows: [8.8.4/send-invalidate]
      - prepare: {opcode: write, name: later, region: kept}
      - send: {}
      - expect_delivered: {}
        shows: [8.8.4/invalidates-rkey]

  - id: responder/sends/many-receives
    summary: Hundreds of messages in a row each take their own receive.
    role: responder
    needs: [write_imm]
    steps:
      - connect: {}
      - prepare: {opcode: write_imm, count: 270, length: 0}
      - send: {ack_request: all}
      - expect_completed: {messages: [message]}
        shows: [3.4/send-matches-receive]

  - id: responder/sends/csn-without-a-receive
    summary: A send whose CSN is used up, or only looks like a posted one in its low bits, takes no receive.
    role: responder
    matrix: {op: [send, write_imm], csn: [0, 257, 4097, 32769, 65535]}
    steps:
      - connect: {}
      - prepare: {opcode: $op, name: first}
      - send: {}
      - expect_delivered: {}
      - prepare: {opcode: $op, name: second}
      - send_unacceptable: {fields: {meth.csn: $csn}, may_accept: true}
      - expect_completed: {messages: [first]}
        shows: [3.4/send-matches-receive]
