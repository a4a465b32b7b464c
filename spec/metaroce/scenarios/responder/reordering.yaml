# Placement and completion when the network reorders packets.
scenarios:
  - id: responder/reordering/within-message
    summary: The packets of one message land correctly in any order.
    role: responder
    matrix:
      op: [write, write_imm, send, send_imm]
      order:
        - {name: reversed, value: reverse}
        - {name: last_first, value: last_first}
        - {name: first_last, value: first_last}
        - {name: odd_first, value: odd_first}
        - {name: shuffled, value: shuffled}
    steps:
      - connect: {}
      - prepare: {opcode: $op, packets: 6, last: 10}
      - send: {order: $order.value}
      - expect_delivered: {}
        shows: [2.3/placement]
      - expect_exact_ack: {}
        shows: [4.2.2/ack-true-state]

  - id: responder/reordering/across-flows
    summary: A message sprayed over flows lands correctly, and each flow acknowledges its own part.
    role: responder
    matrix:
      op: [write, write_imm, send]
      flows:
        - {name: two, count: 2, ids: [0, 1]}
        - {name: four, count: 4, ids: [3, 1, 0, 2]}
        - {name: eight, count: 8, ids: [7, 0]}
      order: [{name: sent, value: forward}, {name: reversed, value: reverse}, {name: shuffled, value: shuffled}]
    steps:
      - connect: {flows: $flows.count}
      - prepare: {opcode: $op, packets: 8, last: 64, flows: $flows.ids}
      - send: {order: $order.value}
      - expect_exact_ack: {}
        shows: [2.5/fsn-per-flow]
      - expect_delivered: {}
        shows: [2.3/placement]

  - id: responder/reordering/placed-on-arrival
    summary: A packet is placed when it comes, without waiting for those before it.
    role: responder
    matrix: {op: [write, write_imm, send], posn: [1, 3]}
    steps:
      - connect: {}
      - prepare: {opcode: $op, packets: 4, last: 64}
      - send: {packets: [$posn]}
      - expect_placed: {}
        shows: [3.3.1/data-not-held]

  - id: responder/reordering/behind-missing-message
    summary: A later message is placed while an earlier one is missing altogether.
    role: responder
    needs: [write]
    matrix: {op: [write, write_imm, send]}
    steps:
      - connect: {}
      - prepare: {opcode: write, name: missing}
      - prepare: {opcode: $op, name: later, packets: 2, last: 64}
      - send: {messages: [later]}
      - expect_placed: {}
        shows: [3.3.1/data-not-held]
      - send: {}
      - expect_delivered: {}
        shows: [2.3/placement]

  - id: responder/reordering/interleaved-writes
    summary: Writes whose packets are mixed each go by their own RETH.
    role: responder
    needs: [write]
    matrix: {round: [1, 2, 3, 4]}
    steps:
      - connect: {}
      - prepare: {opcode: write, count: 4, packets: 3, last: 64}
      - send: {order: shuffled}
      - expect_delivered: {}
        shows: [2.3/placement]

  - id: responder/reordering/mixed-operations
    summary: Writes, sends and immediates in any order land correctly and complete in order.
    role: responder
    needs: [write, write_imm, send]
    matrix:
      flows: [{name: one, count: 1, ids: [0]}, {name: four, count: 4, ids: [0, 1, 2, 3]}]
      round: [1, 2, 3, 4, 5, 6]
    steps:
      - connect: {flows: $flows.count}
      - prepare: {opcode: write, name: bulk, packets: 3, last: 64, flows: $flows.ids}
      - prepare: {opcode: write_imm, name: first, packets: 2, last: 64, flows: $flows.ids}
      - prepare: {opcode: send, name: second, packets: 4, last: 64, flows: $flows.ids}
      - prepare: {opcode: write, name: bulk, packets: 2, last: 64, flows: $flows.ids}
      - prepare: {opcode: write_imm, name: third, length: 0, flows: $flows.ids}
      - send: {order: shuffled, ack_request: all}
      - expect_delivered: {}
        shows: [2.3/placement]
      - expect_completed: {messages: [first, second, third]}
        shows: [3.3.1/ordered-completion]

  - id: responder/reordering/two-qps
    summary: Two QPs with the same FSNs and MSNs in flight do not disturb each other.
    role: responder
    matrix:
      op: [write, send]
      order: [{name: sent, value: forward}, {name: reversed, value: reverse}, {name: shuffled, value: shuffled}]
    steps:
      - connect: {}
      - connect: {qp: other}
      - prepare: {opcode: $op, packets: 3, last: 64}
      - prepare: {opcode: $op, packets: 3, last: 64, qp: other}
      - send: {order: $order.value, qp: null}
      - expect_exact_ack: {}
        shows: [2.5/fsn-per-flow]
      - expect_delivered: {}
        shows: [2.3/placement]

  - id: responder/reordering/in-memory-when-acked
    summary: Data is in memory by the time that its ack can have reached the sender.
    role: responder
    matrix: {op: [write, write_imm, send], posn: [0, 1]}
    steps:
      - connect: {}
      - prepare: {opcode: $op, packets: 2, last: 0}
      - send: {packets: [$posn]}
      - expect_placed_when_acked: {}
        shows: [4.2.2/ack-after-memory]
      - send: {}
      - expect_placed_when_acked: {}
        shows: [4.2.2/ack-after-memory]

  - id: responder/reordering/same-fsn-on-two-flows
    summary: An FSN that has come on one flow is still new, or still a hole, on another.
    role: responder
    needs: [write]
    when: $other < $max_rx_flows
    matrix: {other: [1, 2, 4, 8, 16, 32, 64]}
    steps:
      - connect: {flows: $other + 1}
      - prepare: {opcode: write, name: first, packets: 3, last: 64}
      - prepare: {opcode: write, name: second, packets: 3, last: 64, flows: [$other]}
      - send: {messages: [first]}
      - send: {messages: [second], packets: [1]}
      - expect_exact_ack: {}
        shows: [2.5/fsn-per-flow]
      - send: {}
      - expect_delivered: {}
        shows: [2.5/fsn-per-flow]

  - id: responder/reordering/first-fsn-of-a-new-flow
    summary: A flow that starts late starts from FSN 0, and its packet is no duplicate.
    role: responder
    needs: [write]
    steps:
      - connect: {flows: 2}
      - prepare: {opcode: write, name: first}
      - send: {}
      - expect_delivered: {}
      - prepare: {opcode: write, name: second, flows: [1]}
      - send: {}
      - expect_delivered: {}
        shows: [2.5/fsn-per-flow]
