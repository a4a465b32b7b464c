# Sections 6.2, 6.2.1 and 6.2.3: what an algorithm sets and stores. Each value is read back, and then has to take effect.
scenarios:
  - id: congestion/program/epsilon
    summary: An algorithm raises epsilon on a running QP, and the window grows by it.
    role: requester
    needs: [programmable_cc]
    matrix: {epsilon: [6, 100]}
    steps:
      - connect_in_lockstep: {}
      - connect_bystander: {}
      - open_window: {}
      - program_cc: {parameter: epsilon, value: $epsilon}
        shows: [6.2.1/program-epsilon]
      - ack_held: {packets: 24}
      - expect_window: {}
        shows: [6.2.1/program-epsilon, 9.1/programmable-outputs]

  - id: congestion/program/epsilon-of-zero
    summary: An epsilon of 0 stops the baseline's increase.
    role: requester
    needs: [programmable_cc]
    steps:
      - connect_in_lockstep: {window: 4, settings: {epsilon: 8}}
      - open_window: {}
      - program_cc: {parameter: epsilon, value: 0}
        shows: [6.2.1/program-epsilon]
      - ack_held: {packets: 40, per_ack: 4}
      - expect_window: {}
        shows: [6.2.1/program-epsilon]

  - id: congestion/program/beta
    summary: An algorithm changes how much a congestion mark reduces the window.
    role: requester
    needs: [programmable_cc]
    matrix: {beta: [125, 1000]}
    steps:
      - connect_in_lockstep: {window: 32}
      - connect_bystander: {}
      - open_window: {}
      - program_cc: {parameter: beta_permille, value: $beta}
        shows: [6.2.1/program-beta]
      - ack_held: {packets: 24, per_ack: 8, marked: 8}
      - ack_held: {packets: 24 - 24 * $beta // 1000}
      - expect_window: {}
        shows: [6.2.1/program-beta]

  - id: congestion/program/lambda
    summary: An algorithm changes how much a loss reduces the window.
    role: requester
    needs: [programmable_cc]
    steps:
      - connect_in_lockstep: {window: 24}
      - connect_bystander: {}
      - open_window: {}
      - program_cc: {parameter: lambda_permille, value: 250}
        shows: [6.2.1/program-lambda]
      - time_out_held: {acknowledge: false}
      - ack_held: {packets: 28}
      - expect_window: {}
        shows: [6.2.1/program-lambda]

  - id: congestion/program/gamma
    summary: An algorithm raises gamma, and the window's cap grows in proportion.
    role: requester
    needs: [programmable_cc]
    steps:
      - connect_in_lockstep: {settings: {epsilon: 100}}
      - open_window: {target: 16}
      - program_cc: {parameter: gamma_permille, value: 2000, optional: true}
        shows: [6.2.1/program-gamma]
      - ack_held: {packets: 40, per_ack: 2}
      - expect_window: {}
        shows: [6.2.1/program-gamma]

  - id: congestion/program/omega
    summary: An algorithm raises omega, and the window's cap grows as if the RTT were that much longer.
    role: requester
    needs: [programmable_cc]
    steps:
      - connect_in_lockstep: {packets_per_gbps: 2, settings: {epsilon: 100}}
        save: qp
      - connect_bystander: {}
      - open_window: {target: 16}
      - program_cc: {parameter: omega_ns, value: $qp.rtt_ns}
        shows: [6.2.1/program-omega]
      - ack_held: {packets: 40, per_ack: 2}
      - expect_window: {}
        shows: [6.2.1/program-omega]

  - id: congestion/program/marks-cost-nothing
    summary: With the reduction on marks switched off, a whole window of marked packets does not reduce the window.
    role: requester
    needs: [programmable_cc]
    steps:
      - connect_in_lockstep: {window: 24}
      - open_window: {}
      - program_cc: {parameter: beta_permille, value: 0, read: false}
        shows: [6.2/program-no-reduction]
      - ack_held: {packets: 48, per_ack: 8, marked: 8}
      - expect_window: {}
        shows: [6.2/program-no-reduction]

  - id: congestion/program/loss-costs-nothing
    summary: With the reduction on loss switched off, a timeout does not reduce the window.
    role: requester
    needs: [programmable_cc]
    steps:
      - connect_in_lockstep: {window: 40}
      - open_window: {}
      - program_cc: {parameter: lambda_permille, value: 0, read: false}
        shows: [6.2/program-no-reduction]
      - time_out_held: {}
      - expect_window: {}
        shows: [6.2/program-no-reduction]

  - id: congestion/program/windows-opened
    summary: Windows that an algorithm writes are filled at once, on idle flows too, and QWND is their sum.
    role: requester
    needs: [programmable_cc]
    matrix: {windows: [[12], [8, 3, 0, 9], [20, 20, 20, 20]]}
    steps:
      - connect_in_lockstep: {window: 2, flows: len($windows)}
      - open_window: {}
      - program_windows: {windows: $windows}
        shows: [6.2.1/program-windows]
      - evaluate_cc: {}
      - expect_signal: {signal: qwnd}
        shows: [6.2.1/program-windows]

  - id: congestion/program/windows-closed
    summary: A window written below what is in flight holds the flow until acks have caught up.
    role: requester
    needs: [programmable_cc]
    steps:
      - connect_in_lockstep: {window: 24}
      - open_window: {}
      - program_cc: {parameter: epsilon, value: 0, read: false}
      - program_windows: {windows: [6]}
        shows: [6.2.1/program-windows]
      - ack_held: {packets: 24, per_ack: 4}
      - expect_in_flight: {at_least: 6, at_most: 6}
        shows: [6.2.1/program-windows]

  - id: congestion/program/windows-at-their-limits
    summary: An algorithm can write a window of just QWND_min or just FWND_max.
    role: requester
    needs: [programmable_cc]
    matrix: {window: [2, 64]}
    steps:
      - connect_in_lockstep: {window: 4, settings: {qwnd_min: 2, fwnd_max: 64}}
      - open_window: {}
      - program_cc: {parameter: epsilon, value: 0, read: false}
      - program_windows: {windows: [$window]}
        shows: [6.2.1/program-windows]
      - ack_rounds: {}
      - expect_in_flight: {at_least: $window, at_most: $window}
        shows: [6.2.1/program-windows]

  - id: congestion/program/windows-end-fast-start
    summary: Windows that are written during fast start hold for the data that follows.
    role: requester
    needs: [programmable_cc, fast_start]
    steps:
      - connect_in_lockstep: {window: 32, rtt_ns: 1000000}
      - post_packets: {packets: 4, settle: false}
      - await_in_flight: {packets: 4}
      - call: {op: control, call: cc_write, arguments: {qp: qp, fwnd: [8]}}
        shows: [6.2.1/program-windows]
      - wait: {}
      - post_packets: {packets: 24}
      - expect_in_flight: {at_least: 8, at_most: 8}
        shows: [6.2.1/program-windows]

  - id: congestion/program/rate-limit
    summary: A rate limit spreads out a window that would leave in one burst.
    role: requester
    needs: [programmable_cc, rate_limiter]
    when: $link_gbps >= 4 * $gbps
    matrix: {gbps: [10, 25]}
    steps:
      - connect_in_lockstep: {window: 48}
      - open_window: {}
      - program_cc: {parameter: rate_limit_gbps, value: $gbps}
        shows: [6.2.1/program-rate-limit]
      - ack_rounds: {}
      - expect_window: {}
        shows: [6.2.1/program-rate-limit]
      - expect_paced: {gbps: $gbps}
        shows: [6.2.1/program-rate-limit]

  - id: congestion/program/scratch-outlasts-traffic
    summary: What an algorithm stores is there at its next evaluation, in all of 16 bytes.
    role: requester
    needs: [programmable_cc]
    when: $cc_scratch_bytes >= 4 * $size.words
    matrix:
      size: [{name: word, words: 1, row: 6.2.3/scratch-state}, {name: all, words: 4, row: 6.2.3/scratch-16-bytes}]
    steps:
      - connect_in_lockstep: {window: 8}
      - open_window: {}
      - write_scratch: {words: $size.words}
        save: stored
        shows: [$size.row]
      - ack_held: {packets: 8, per_ack: 4, marked: 1}
      - evaluate_cc: {}
      - expect_scratch: {words: $stored}
        shows: [$size.row, 9.1/programmable-state]

  - id: congestion/program/scratch-is-for-each-qp
    summary: Two QPs keep different scratch state.
    role: requester
    needs: [programmable_cc]
    when: $cc_scratch_bytes >= 4 and $max_qps >= 2
    steps:
      - connect_in_lockstep: {window: 4}
      - connect_bystander: {}
      - open_window: {}
      - write_scratch: {words: 1}
        save: stored
      - write_scratch: {words: 1, qp: bystander}
      - expect_scratch: {words: $stored}
        shows: [6.2.3/scratch-state]

  - id: congestion/program/scratch-holds-the-time
    summary: An algorithm reads the clock and stores it.
    role: requester
    needs: [programmable_cc]
    when: $cc_scratch_bytes >= 4
    steps:
      - connect_in_lockstep: {window: 4}
      - open_window: {}
      - evaluate_cc: {}
      - write_scratch: {words: 1, clock: true}
        save: stored
        shows: [6.2.3/scratch-time]
      - ack_held: {packets: 4}
      - evaluate_cc: {}
      - expect_signal: {signal: now_ns}
        shows: [6.2.3/scratch-time]
      - expect_scratch: {words: $stored}
        shows: [6.2.3/scratch-time]

  - id: congestion/program/telemetry
    summary: Software reads the counters that an algorithm sets, from the first to the last.
    role: requester
    needs: [programmable_cc]
    when: $cc_counters >= 2
    steps:
      - connect_in_lockstep: {window: 4}
      - open_window: {}
      - expect_telemetry: {counters: [0, $cc_counters // 2, $cc_counters - 1]}
        shows: [6.2.3/algorithm-counters]
