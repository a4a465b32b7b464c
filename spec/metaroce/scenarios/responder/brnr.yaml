# Messages that find no receive (section 4.10).
scenarios:
  - id: responder/brnr/then-retry
    summary: A message without a receive is refused, and delivered under a new FSN once there is one.
    role: responder
    matrix: {op: [send, send_last, send_imm, send_invalidate, write_imm, read_imm], length: [0, 64]}
    steps:
      - connect: {}
      - prepare: {opcode: $op, length: $length, receive: false}
      - send_unacceptable: {}
      - expect_no_effect: {}
        shows: [4.2.2/ack-only-delivered]
      - expect_brnr: {}
        shows: [4.10/sends-brnr]
      - post_receives: {}
      - expect_completed: {messages: []}
        shows: [3.1/one-completion]
      - send: {}
      - expect_delivered: {}
        shows: [4.10/retry-delivered]
      - expect_exact_ack: {}
        shows: [4.10/una-releases-cfsn]

  - id: responder/brnr/without-ack-request
    summary: A BRNR comes whether or not the packet asked for an ack.
    role: responder
    needs: [send]
    steps:
      - connect: {}
      - prepare: {opcode: send, packets: 2, last: 64, receive: false}
      - send_unacceptable: {packets: [0], ack_request: none}
      - expect_brnr: {}
        shows: [4.10/sends-brnr]

  - id: responder/brnr/every-packet-marked
    summary: Each packet of a send without a receive is marked.
    role: responder
    needs: [send]
    matrix: {packets: [2, 8, 33], order: [{name: sent, value: forward}, {name: reversed, value: reverse}]}
    steps:
      - connect: {}
      - prepare: {opcode: send, packets: $packets, last: 64, receive: false}
      - send_unacceptable: {order: $order.value}
      - expect_brnr: {}
        shows: [4.10/sends-brnr]
      - expect_exact_ack: {}
        shows: [4.10/cfsn-frozen]

  - id: responder/brnr/lone-bit
    summary: A refused packet far ahead sets just its own bit of the RNR vector.
    role: responder
    needs: [send]
    when: $bit < min($rnr_window, $rx_window)
    matrix: {bit: [1, 7, 8, 31, 32, 63, 64, 128, 255]}
    steps:
      - connect: {}
      - prepare: {opcode: send, skip_fsns: $bit, receive: false}
      - send_unacceptable: {}
      - expect_brnr: {}
        shows: [8.5/sends-rnr-vector]
      - expect_exact_ack: {}
        shows: [4.2.2/ack-true-state]

  - id: responder/brnr/receives-run-out
    summary: Of several sends, those that have receives are delivered and the rest refused.
    role: responder
    matrix: {op: [send, write_imm], order: [{name: in-order, late: []}, {name: refused-first, late: [0]}]}
    steps:
      - connect: {}
      - prepare: {opcode: $op, name: covered, count: 2}
      - prepare: {opcode: $op, name: uncovered, count: 2, receive: false}
      - send: {messages: [covered], skip_posns: $order.late}
      - send_unacceptable: {messages: [uncovered]}
      - expect_brnr: {}
        shows: [4.10/sends-brnr]
      - send: {messages: [covered]}
      - expect_completed: {messages: [covered]}
        shows: [3.4/send-matches-receive]
      - post_receives: {}
      - send: {}
      - expect_completed: {messages: [covered, uncovered]}
        shows: [4.10/retry-delivered]

  - id: responder/brnr/posted-mid-message
    summary: A receive posted between two packets takes the later one, and the earlier stays refused (section 4.10.2).
    role: responder
    needs: [send]
    matrix: {refused: [0, 2]}
    steps:
      - connect: {}
      - prepare: {opcode: send, packets: 3, last: 64, first: [$refused], receive: false}
      - send_unacceptable: {packets: [$refused]}
      - expect_brnr: {}
        shows: [4.10/sends-brnr]
      - post_receives: {}
      - send: {packets: [1], fields: {meth.una: 0}}
      - expect_exact_ack: {}
        shows: [4.10/cfsn-frozen]
      - send: {skip: [$refused]}
      - expect_placed: {}
        shows: [4.10.2/no-brnr-after-ack]
      - expect_completed: {messages: []}
        shows: [8.8.3/send-waits-for-all]
      - send: {}
      - expect_delivered: {}
        shows: [4.10.2/no-brnr-after-ack]

  - id: responder/brnr/long-write-with-immediate
    summary: A write with immediate of several packets does not complete until it has a receive.
    role: responder
    needs: [write_imm]
    steps:
      - connect: {}
      - prepare: {opcode: write_imm, packets: 3, last: 64, receive: false}
      - send_unacceptable: {may_accept: true}
      - expect_taken_or_left:
          interpretation: write-imm-without-receive
          refused: {hold: none, refuse-final: last, refuse-all: all}
        shows: [4.10.2/no-brnr-after-ack]
      - post_receives: {}
      - send: {}
      - expect_delivered: {}
        shows: [4.10/retry-delivered]

  - id: responder/brnr/holds-later-completions
    summary: A message behind a refused one completes only after the retry.
    role: responder
    needs: [send, write]
    steps:
      - connect: {}
      - prepare: {opcode: send, name: first, receive: false}
      - prepare: {opcode: write, name: plain}
      - send_unacceptable: {messages: [first]}
      - expect_brnr: {}
        shows: [4.10/sends-brnr]
      - post_receives: {}
      - prepare: {opcode: send, name: second}
      - send: {withhold: [first]}
      - expect_cdmsn: {message: first, before: true}
        shows: [8.5.5/cdmsn-cumulative]
      - expect_completed: {messages: []}
        shows: [3.3.1/ordered-completion]
      - send: {}
      - expect_completed: {messages: [first, second]}
        shows: [4.10/retry-delivered]

  - id: responder/brnr/other-flow-unaffected
    summary: A BRNR on one flow leaves the acks of another plain.
    role: responder
    needs: [send, write]
    steps:
      - connect: {flows: 2}
      - prepare: {opcode: send, name: refused, receive: false, flows: [1]}
      - prepare: {opcode: write, name: plain, packets: 2, last: 64}
      - send_unacceptable: {messages: [refused]}
      - expect_brnr: {}
        shows: [4.10/sends-brnr]
      - send: {messages: [plain]}
      - expect_exact_ack: {}
        shows: [2.5/fsn-per-flow]

  - id: responder/brnr/other-qp-unaffected
    summary: A QP without receives does not borrow another's or keep it from receiving.
    role: responder
    needs: [send]
    steps:
      - connect: {}
      - connect: {qp: other}
      - prepare: {opcode: send, name: refused, receive: false}
      - prepare: {opcode: send, name: proper, qp: other}
      - send_unacceptable: {messages: [refused]}
      - expect_brnr: {}
        shows: [4.10/sends-brnr]
      - send: {messages: [proper]}
      - expect_delivered: {}
        shows: [4.10/other-tags-deliver]

  - id: responder/brnr/backoff
    summary: A BRNR asks for the backoff that was set.
    role: responder
    needs: [send]
    matrix: {code: [0, 1, 9, 15]}
    steps:
      - connect: {settings: {brnr_backoff: $code, hrnr_backoff: 5}}
        shows: [8.5.6/configure-brnr-backoff]
      - prepare: {opcode: send, receive: false}
      - send_unacceptable: {}
      - expect_nak: {statuses: [brnr], backoff: $code}
        shows: [8.5.6/configure-brnr-backoff]
