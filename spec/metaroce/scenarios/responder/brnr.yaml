# Messages that find no receive (section 4.10).
scenarios:
  - id: responder/brnr/then-retry
    summary: A message without a receive is refused, and delivered under a new FSN once there is one.
    role: responder
    matrix: {op: [send, send_last, send_imm, send_invalidate, write_imm, read_imm], length: [0, 64]}
    steps:
      - connect: {}
      - prepare: {op: $op, length: $length, receive: false}
      - inject: {fate: refused}
      - expect_no_effect: {}
        shows: [4.2.2/ack-only-delivered]
      - expect_brnr: {}
        shows: [4.10/sends-brnr]
      - post_receive: {}
      - expect_completed: {messages: []}
        shows: [3.1/one-completion]
      - inject: {}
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
      - prepare: {op: send, packets: 2, receive: false}
      - inject: {posns: [0], fate: refused, ack_request: none}
      - expect_brnr: {}
        shows: [4.10/sends-brnr]

  - id: responder/brnr/every-packet-marked
    summary: Each packet of a send without a receive is marked.
    role: responder
    needs: [send]
    matrix: {packets: [2, 8, 33], order: [sent, reversed]}
    steps:
      - connect: {}
      - prepare: {op: send, packets: $packets, receive: false}
      - inject: {fate: refused, order: $order}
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
      - prepare: {op: send, skip_fsns: $bit, receive: false}
      - inject: {fate: refused}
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
      - prepare: {op: $op, name: covered, count: 2}
      - prepare: {op: $op, name: uncovered, count: 2, receive: false}
      - inject: {messages: [covered], skip: $order.late}
      - inject: {messages: [uncovered], fate: refused}
      - expect_brnr: {}
        shows: [4.10/sends-brnr]
      - inject: {messages: [covered]}
      - expect_completed: {messages: [covered]}
        shows: [3.4/send-matches-receive]
      - post_receive: {}
      - inject: {}
      - expect_completed: {messages: [covered, uncovered]}
        shows: [4.10/retry-delivered]

  - id: responder/brnr/posted-mid-message
    summary: A receive posted between two packets takes the later one, and the earlier stays refused (section 4.10.2).
    role: responder
    needs: [send]
    matrix: {refused: [0, 2]}
    steps:
      - connect: {}
      - prepare: {op: send, packets: 3, first: [$refused], receive: false}
      - inject: {posns: [$refused], fate: refused}
      - expect_brnr: {}
        shows: [4.10/sends-brnr]
      - post_receive: {}
      - inject: {posns: [1], fields: {meth.una: 0}}
      - expect_exact_ack: {}
        shows: [4.10/cfsn-frozen]
      - inject: {skip: [$refused]}
      - expect_placed: {}
        shows: [4.10.2/no-brnr-after-ack]
      - expect_completed: {messages: []}
        shows: [8.8.3/send-waits-for-all]
      - inject: {}
      - expect_delivered: {}
        shows: [4.10.2/no-brnr-after-ack]

  - id: responder/brnr/long-write-with-immediate
    summary: A write with immediate of several packets does not complete until it has a receive.
    role: responder
    needs: [write_imm]
    steps:
      - connect: {}
      - prepare: {op: write_imm, packets: 3, receive: false}
      - inject: {fate: either}
      - expect_write_imm_to_wait: {}
        shows: [4.10.2/no-brnr-after-ack]
      - post_receive: {}
      - inject: {}
      - expect_delivered: {}
        shows: [4.10/retry-delivered]

  - id: responder/brnr/holds-later-completions
    summary: A message behind a refused one completes only after the retry.
    role: responder
    needs: [send, write]
    steps:
      - connect: {}
      - prepare: {op: send, name: first, receive: false}
      - prepare: {op: write, name: plain}
      - inject: {messages: [first], fate: refused}
      - expect_brnr: {}
        shows: [4.10/sends-brnr]
      - post_receive: {}
      - prepare: {op: send, name: second}
      - inject: {withhold: [first]}
      - expect_cdmsn: {message: first, before: true}
        shows: [8.5.5/cdmsn-cumulative]
      - expect_completed: {messages: []}
        shows: [3.3.1/ordered-completion]
      - inject: {}
      - expect_completed: {messages: [first, second]}
        shows: [4.10/retry-delivered]

  - id: responder/brnr/other-flow-unaffected
    summary: A BRNR on one flow leaves the acks of another plain.
    role: responder
    needs: [send, write]
    steps:
      - connect_responder: {flows: 2}
      - prepare: {op: send, name: refused, receive: false, flows: [1]}
      - prepare: {op: write, name: plain, packets: 2}
      - inject: {messages: [refused], fate: refused}
      - expect_brnr: {}
        shows: [4.10/sends-brnr]
      - inject: {messages: [plain]}
      - expect_exact_ack: {}
        shows: [2.5/fsn-per-flow]

  - id: responder/brnr/other-qp-unaffected
    summary: A QP without receives does not borrow another's or keep it from receiving.
    role: responder
    needs: [send]
    steps:
      - connect_responder: {}
      - connect_responder: {qp: other}
      - prepare: {op: send, name: refused, receive: false}
      - prepare: {op: send, name: proper, qp: other}
      - inject: {messages: [refused], fate: refused}
      - expect_brnr: {}
        shows: [4.10/sends-brnr]
      - inject: {messages: [proper]}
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
      - prepare: {op: send, receive: false}
      - inject: {fate: refused}
      - expect_nak: {statuses: [brnr], backoff: $code}
        shows: [8.5.6/configure-brnr-backoff]
