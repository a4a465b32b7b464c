scenarios:
  - id: requester/numbers/initial-msn
    summary: The first message takes the configured MSN, and later ones count on through any wrap.
    role: requester
    needs: [write]
    matrix:
      first:
        - {name: 1, shows: 10.3/configure-tx-msn}
        - {name: 255, shows: 10.3/configure-tx-msn}
        - {name: 32766, shows: 10.3/configure-tx-msn}
        - {name: 65533, shows: 2.2/msn-csn-wrap}
        - {name: 65535, shows: 2.2/msn-csn-wrap}
    steps:
      - connect: {settings: {initial_tx_msn: $first.name, initial_rx_msn: 77}}
      - post: {count: 5, length: 64}
      - expect_completions: {}
        shows: [$first.shows]

  - id: requester/numbers/initial-csn
    summary: The first message that takes a receive has the configured CSN, and later ones count on through any wrap.
    role: requester
    needs: [write, write_imm]
    when: $first.name <= $max_initial_csn
    matrix:
      first:
        - {name: 1, shows: 10.3/configure-tx-csn}
        - {name: 255, shows: [10.3/configure-tx-csn, 10.3/initial-csn-limit]}
        - {name: 32767, shows: 10.3/configure-tx-csn}
        - {name: 65534, shows: 2.2/msn-csn-wrap}
    steps:
      - connect: {settings: {initial_tx_csn: $first.name, initial_tx_msn: 9, initial_rx_csn: 77}}
      - post: {opcode: [write, write_imm], count: 4, length: 64}
      - expect_completions: {}
        shows: [$first.shows]

  - id: requester/numbers/csn-counts-only-receives
    summary: The CSN advances for each operation that takes a receive, and for no other (Figure 2.4).
    role: requester
    needs: [write_imm, $op.needs]
    matrix:
      op:
        - {name: write, needs: write}
        - {name: send, needs: send}
        - {name: send_imm, needs: send_imm}
        - {name: send_invalidate, needs: send_invalidate}
        - {name: read, needs: read}
        - {name: read_imm, needs: read_imm}
        - {name: fetch_add, needs: atomics}
        - {name: compare_swap, needs: atomics}
    steps:
      - connect: {}
      - post: {opcode: [$op.name, write_imm], packets: 2, last: 8, count: 2}
      - expect_completions: {}
        shows: [2.4/csn-sequential]

  - id: requester/numbers/order-holds-across-the-wrap
    summary: Messages on both sides of the MSN wrap complete in order when one of them is late.
    role: requester
    needs: [write]
    matrix: {late: [0, 1, 2]}
    steps:
      - connect: {window: 4, measured: false, settings: {initial_tx_msn: 65534}}
      - steer: {action: hold, messages: [$late]}
      - post: {count: 4, packets: 1}
      - expect_sent: {messages: [$late]}
      - expect_pending: {messages: [$late, 3]}
        shows: [2.2/msn-csn-wrap, 3.3.1/ordered-completion]
      - heal: {}
      - expect_completions: {}
        shows: [2.2/msn-csn-wrap]

  - id: requester/numbers/responses-match-across-the-wrap
    summary: Reads on both sides of the MSN wrap each take their own response.
    role: requester
    needs: [read]
    steps:
      - connect: {settings: {initial_tx_msn: 65534}}
      - post: {opcode: read, packets: 2, count: 4}
      - expect_completions: {}
        shows: [2.2/msn-csn-wrap]

  - id: requester/numbers/start-again-after-reset
    summary: A QP that is reset and connected again numbers from FSN 0 and its new initial MSN.
    role: requester
    needs: [write_imm]
    steps:
      - connect: {settings: {initial_tx_msn: 500, initial_tx_csn: 200}}
      - post: {opcode: write_imm, packets: 3, count: 2}
      - expect_completions: {}
      - wait: {ns: 20000}
      - reconnect: {qp_settings: {initial_tx_msn: 7, initial_tx_csn: 3}}
      - post: {opcode: write_imm, packets: 2}
      - expect_completions: {}
        shows: [10.3/configure-tx-msn, 10.3/configure-tx-csn]

  - id: requester/numbers/largest-message
    summary: A message of 65,536 packets can be posted, and one of a packet more, whose POSN would wrap, is not sent.
    role: requester
    needs: [write]
    matrix:
      size:
        - {name: fits, packets: 65536, sent: true, shows: 8.1.1/write, otherwise: a write of the largest size is not sent}
        - {name: too-long, packets: 65537, sent: false, shows: 2.3/posn-no-wrap, otherwise: a write too long to number is sent}
    steps:
      - connect: {window: 1}
      - lose: {times: always}
      - post_huge: {packets: $size.packets}
        save: begun
      - expect_true: {condition: $begun == $size.sent, otherwise: $size.otherwise}
        shows: [$size.shows]

  - id: requester/numbers/fsn-wraps
    summary: A flow's FSN goes on from 65535 to 0, and acks that straddle the wrap are dropped or taken like any other.
    role: requester
    needs: [write]
    tags: [long]
    when: $tx_window >= 64
    steps:
      - connect: {window: 64}
      - send_up_to_fsn: {fsn: 65532}
        shows: [2.5/fsn-sequential]
      - hold: {}
      - post: {count: 8, packets: 1}
      - expect_sent: {}
        shows: [2.5/fsn-sequential]
      - send_ack: {through: 8, cdmsn: 7, pretend: true}
      - expect_pending: {}
        shows: [4.2.3/discard-unsent-cfsn]
      - send_ack: {through: 5, highest: 2, cdmsn: 5, pretend: true}
      - expect_pending: {}
        shows: [4.2.3/discard-max-before-cfsn]
      - send_ack: {through: 1, received: [3, 4]}
      - send_ack: {through: 1, received: [3, 4, 6]}
      - expect_completions: {messages: [0, 1], at_once: true}
        shows: [8.5/process-cfsn]
      - expect_some_resends: {among: [2, 5], at_least: 2 * $has_sack_vector}
        shows: [4.6/sack-immediate]
      - send_ack: {through: 6}
      - expect_completions: {messages: [2, 6], at_once: true}
        shows: [8.5/process-cfsn]
      - expect_timeout: {}
        shows: [4.5.2/resend-on-timeout]
      - expect_burst: {packets: [7]}
        shows: [8.5/process-cfsn]
      - heal: {}
      - post: {packets: 4}
      - expect_completions: {}
        shows: [2.5/fsn-sequential]
