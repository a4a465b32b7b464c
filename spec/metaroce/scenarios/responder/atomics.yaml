# FetchAdd and CmpSwap at the responder.
scenarios:
  - id: responder/atomics/fetch-add
    summary: FetchAdd adds over all 64 bits and returns the value before.
    role: responder
    needs: [atomics]
    matrix:
      case:
        - {name: small, value: 5, add: 7}
        - {name: nothing, value: 0x0102030405060708, add: 0}
        - {name: byte-carry, value: 0xFF, add: 1}
        - {name: word-carry, value: 0xFFFFFFFF, add: 1}
        - {name: high-word, value: 1, add: 0x1234567800000000}
        - {name: sign-bit, value: 0x7FFFFFFFFFFFFFFF, add: 1}
        - {name: wraps, value: 0xFFFFFFFFFFFFFFFF, add: 2}
        - {name: minus-one, value: 0, add: 0xFFFFFFFFFFFFFFFF}
    steps:
      - connect: {}
      - register_region: {name: target, value: $case.value, access: [local_write, remote_atomic]}
      - prepare: {opcode: fetch_add, region: target, operand: $case.add}
      - send: {}
      - expect_delivered: {}
        shows: [8.1.1/fetch-add, 8.1.1/atomics, 9.1/atomic-operations]

  - id: responder/atomics/compare-swap
    summary: CmpSwap swaps only if all 64 bits match, and returns the value before either way.
    role: responder
    needs: [atomics]
    matrix: {differs: [0, 1, 0x80000000, 0x100000000, 0x8000000000000000], value: [0, 0x1122334455667788]}
    steps:
      - connect: {}
      - register_region: {name: target, value: $value, access: [local_write, remote_atomic]}
      - prepare: {opcode: compare_swap, region: target, compare: $value ^ $differs}
      - send: {}
      - expect_delivered: {}
        shows: [8.1.1/compare-swap]

  - id: responder/atomics/anywhere-aligned
    summary: An atomic works on any aligned word of a region, the last included.
    role: responder
    needs: [atomics]
    matrix: {op: [fetch_add, compare_swap], offset: [8, 56]}
    steps:
      - connect: {}
      - register_region: {name: target, access: [local_write, remote_atomic]}
      - prepare: {opcode: $op, region: target, offset: $offset}
      - send: {}
      - expect_delivered: {}
        shows: [8.1.1/atomics]

  - id: responder/atomics/waits-for-earlier
    summary: An atomic is carried out only when the message before it is complete (Figure 3.8).
    role: responder
    needs: [atomics]
    matrix: {op: [fetch_add, compare_swap], earlier: [write, write_imm, send], missing: [0, 1]}
    steps:
      - connect: {}
      - prepare: {opcode: $earlier, name: earlier, packets: 2, last: 64}
      - prepare: {opcode: $op, name: atomic}
      - send: {messages: [earlier], skip: [$missing]}
      - send: {messages: [atomic]}
      - expect_waiting: {messages: [atomic]}
        shows: [3.4.3/atomic-waits]
      - send: {}
      - expect_delivered: {}
        shows: [3.4.3/atomic-waits]

  - id: responder/atomics/sees-overtaken-write
    summary: An atomic that overtook a write to its word acts on what the write leaves.
    role: responder
    needs: [atomics, write]
    matrix: {op: [fetch_add, compare_swap]}
    steps:
      - connect: {flows: 2}
      - register_region: {name: target, access: [local_write, remote_write, remote_atomic]}
      - prepare: {opcode: write, name: earlier, length: 8, region: target, flows: [1]}
      - prepare: {opcode: $op, name: atomic, region: target}
      - send: {messages: [atomic]}
      - expect_waiting: {messages: [atomic]}
        shows: [3.4.3/atomic-waits]
      - send: {}
      - expect_delivered: {messages: [atomic]}
        shows: [3.4.3/atomic-waits]

  - id: responder/atomics/in-msn-order
    summary: Atomics on one word are carried out in MSN order, whichever comes first.
    role: responder
    needs: [atomics]
    when: $responder_resources >= 3
    matrix:
      op: [fetch_add, compare_swap]
      order: [{name: reversed, value: reverse}, {name: first_last, value: first_last}]
    steps:
      - connect: {}
      - register_region: {name: target, access: [local_write, remote_atomic]}
      - prepare: {opcode: $op, name: earlier, count: 2, region: target}
      - prepare: {opcode: $op, name: last, region: target}
      - send: {order: $order.value}
      - expect_delivered: {messages: [last]}
        shows: [3.4.3/atomic-waits]

  - id: responder/atomics/concurrent
    summary: Two atomics are held at once.
    role: responder
    needs: [atomics]
    when: $responder_resources >= 2
    steps:
      - connect: {}
      - hold: {}
      - prepare: {opcode: fetch_add, count: 2}
      - send: {}
      - expect_responding: {messages: [message]}
        shows: [5.5/concurrent-atomics]
      - heal: {}
      - expect_delivered: {}
        shows: [8.1.1/fetch-add]

  - id: responder/atomics/holds-no-later-data
    summary: A waiting atomic does not keep later data from being placed.
    role: responder
    needs: [atomics, write]
    matrix: {later: [write, send]}
    steps:
      - connect: {}
      - prepare: {opcode: write, name: missing}
      - prepare: {opcode: fetch_add, name: atomic}
      - prepare: {opcode: $later, name: later}
      - send: {withhold: [missing]}
      - expect_placed: {messages: [later]}
        shows: [3.3.1/data-not-held]
      - expect_waiting: {messages: [atomic]}
        shows: [3.4.3/atomic-waits]

  - id: responder/atomics/duplicate-request
    summary: An atomic that comes twice is carried out once.
    role: responder
    needs: [atomics]
    matrix: {op: [fetch_add, compare_swap]}
    steps:
      - connect: {}
      - prepare: {opcode: $op}
      - send: {}
      - expect_delivered: {}
        shows: [8.1.1/atomics]
      - send: {again: true}
      - expect_answered_once: {}
        shows: [2.5/deliver-once]
      - expect_delivered: {}
        shows: [2.5/deliver-once]

  - id: responder/atomics/duplicate-while-waiting
    summary: An atomic that comes twice while it waits is carried out once.
    role: responder
    needs: [atomics, write]
    steps:
      - connect: {}
      - prepare: {opcode: write, name: missing}
      - prepare: {opcode: fetch_add, name: atomic}
      - send: {messages: [atomic]}
      - send: {messages: [atomic], again: true}
      - send: {}
      - expect_delivered: {}
        shows: [2.5/deliver-once]
      - expect_answered_once: {}
        shows: [2.5/deliver-once]

  - id: responder/atomics/lost-response
    summary: A lost atomic ack is sent again with the same value, and the atomic is not repeated.
    role: responder
    needs: [atomics]
    matrix: {op: [fetch_add, compare_swap]}
    steps:
      - connect: {}
      - lose: {}
      - prepare: {opcode: $op}
      - send: {}
      - expect_delivered: {within_ns: 5000000000}
        shows: [5.5/response-retransmitted]

  - id: responder/atomics/misaligned
    summary: An atomic at an address that is no multiple of 8 is an invalid request and a QP error.
    role: responder
    needs: [atomics]
    matrix: {op: [fetch_add, compare_swap], offset: [1, 2, 4, 7]}
    steps:
      - connect: {}
      - register_region: {name: target, access: [local_write, remote_atomic]}
      - prepare: {opcode: $op, region: target, offset: $offset}
      - send_unacceptable: {}
      - expect_nak: {statuses: [invalid_request]}
        shows: [5.5/invalid-atomic]
      - expect_no_effect: {}
        shows: [5.5/invalid-atomic]
      - expect_state: {state: error}
        shows: [5.5/invalid-atomic]

  - id: responder/atomics/reserved-opcode
    summary: An opcode held for future atomics is an invalid request and a QP error.
    role: responder
    needs: [atomics]
    matrix: {opcode: [0xD3, 0xD6, 0xD7]}
    steps:
      - connect: {}
      - prepare: {opcode: fetch_add}
      - send_unacceptable: {opcode: $opcode}
      - expect_nak: {statuses: [invalid_request], names_packet: false}
        shows: [5.5/invalid-atomic]
      - expect_no_effect: {}
        shows: [5.5/invalid-atomic]
      - expect_state: {state: error}
        shows: [5.5/invalid-atomic]
