scenarios:
  - id: requester/atomic/returns-the-original-value
    summary: An atomic is one packet with its operands, and completes with the original value in its buffer.
    role: requester
    needs: [atomics]
    matrix:
      op: &atomics [{name: fetch_add, shows: 8.1.1/fetch-add}, {name: compare_swap, shows: 8.1.1/compare-swap}]
      operands:
        - {name: zero, operand: 0, compare: 0}
        - {name: ones, operand: 0xFFFFFFFFFFFFFFFF, compare: 0xFFFFFFFFFFFFFFFE}
        - {name: counting, operand: 0x0102030405060708, compare: 0x1112131415161718}
    steps:
      - connect: {}
      # A FetchAdd is given a comparand too, which must not reach the wire.
      - post:
          opcode: $op.name
          offset: 8
          operands: {operand: $operands.operand, compare: $operands.compare}
          packets: 1
      - expect_completions: {}
        shows: [$op.shows, 8.1.1/atomics, 9.1/atomic-operations]
      - expect_responses_acknowledged: {}
        shows: [$op.shows]

  - id: requester/atomic/ack-is-not-the-result
    summary: An atomic whose request is acknowledged, CDMSN and all, still waits for its Atomic Ack.
    role: requester
    needs: [atomics]
    matrix: {op: *atomics}
    steps:
      - connect: {}
      - set_receiver: {responds: false}
      - post: {opcode: $op.name, packets: 1}
      - expect_sent: {}
      - expect_pending: {}
        shows: [3.1/complete-after-ack]
      - send_response: {}
      - expect_completions: {}
        shows: [$op.shows]

  - id: requester/atomic/resend-is-the-same-request
    summary: An atomic that is lost, or whose ack is, comes again under the same FSN so that it is executed once.
    role: requester
    needs: [atomics]
    matrix: {op: *atomics, action: [drop, lose_ack]}
    steps:
      - connect: {}
      - steer: {action: $action, copies: 2}
      - post: {opcode: $op.name, count: 2, packets: 1}
      - expect_completions: {}
        shows: [4.5.2/resend-on-timeout]

  - id: requester/atomic/results-match-by-msn
    summary: Results that come in the wrong order go each to their own request, and complete in order.
    role: requester
    needs: [atomics, read]
    when: $max_rd_atomic_limit >= 3
    steps:
      - connect: {window: 3, scope: qp, settings: {max_rd_atomic: 3}}
      - set_receiver: {responds: false}
      - post: {opcode: [fetch_add, read, compare_swap], length: 8}
      - expect_sent: {}
      - send_response: {message: 2}
      - send_response: {message: 1}
      - expect_pending: {}
        shows: [3.3.1/ordered-completion]
      - send_response: {message: 0}
      - expect_completions: {at_once: true}
        shows: [3.3.1/ordered-completion]

  - id: requester/atomic/follows-writes
    summary: An atomic takes its MSN after the writes before it, and completes after them (Figure 3.8).
    role: requester
    needs: [atomics, write]
    matrix: {op: *atomics}
    steps:
      - connect: {window: 5}
      - steer: {action: hold, messages: [0], posns: [1]}
      - post: {opcode: [write, write, $op.name], packets: 2}
      - expect_pending: {}
        shows: [3.3.1/ordered-completion]
      - heal: {}
      - expect_completions: {}
        shows: [3.3.1/ordered-completion]
