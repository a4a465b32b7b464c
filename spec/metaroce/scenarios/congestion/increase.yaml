# Section 6.1.2: how clean acks open the window, and what stops them.
scenarios:
  - id: congestion/increase/epsilon-in-each-round-trip
    summary: A window's worth of clean acks adds epsilon, however many packets each ack covers.
    role: requester
    matrix: {window: [16, 32], per_ack: [1, 2, 4]}
    steps:
      - connect_in_lockstep: {window: $window, settings: {epsilon: 4}}
      - open_window: {}
      - ack_held: {packets: $window * 2, per_ack: $per_ack}
      - expect_window: {}
        shows: [6.1.2/additive-increase]

  - id: congestion/increase/fraction-accumulates
    summary: At an epsilon of 1 no single ack opens the window, and their fractions add up over several round trips.
    role: requester
    matrix: {per_ack: [1, 8]}
    steps:
      - connect_in_lockstep: {window: 8}
      - open_window: {}
      - ack_held: {packets: 48, per_ack: $per_ack}
      - expect_window: {}
        shows: [6.1.2/additive-increase]

  - id: congestion/increase/shared-by-flows
    summary: The increase belongs to the QP, so many flows together gain no more than one would.
    role: requester
    matrix: {flows: [2, 8]}
    steps:
      - connect_in_lockstep: {window: 32, flows: $flows, settings: {epsilon: 8}}
      - open_window: {}
      - ack_held: {packets: 64, per_ack: 4}
      - expect_window: {}
        shows: [6.1.2/additive-increase]

  - id: congestion/increase/repeated-acks-add-nothing
    summary: An ack that repeats an earlier one acknowledges no packet, and so opens nothing.
    role: requester
    steps:
      - connect_in_lockstep: {window: 16, settings: {epsilon: 4}}
      - open_window: {}
      - ack_held: {packets: 16, per_ack: 2, repeats: 4}
      - expect_window: {}
        shows: [6.1.2/additive-increase]

  - id: congestion/increase/marked-packets-add-nothing
    summary: Of the packets that one ack covers, only those without a mark open the window.
    role: requester
    steps:
      - connect_in_lockstep: {window: 16, settings: {epsilon: 100, beta_permille: 1000}}
      - open_window: {}
      - ack_held: {packets: 16, per_ack: 4, marked: 2}
      - expect_window: {}
        shows: [6.1.2/additive-increase]

  - id: congestion/increase/not-while-idle
    summary: Acks do not widen the window while the sender leaves most of it unused.
    role: requester
    steps:
      - connect_in_lockstep: {window: 32, settings: {epsilon: 24}}
      - open_window: {target: 32}
      - drain_held: {keep: 1}
      - post_packets: {packets: 3}
      - ack_held: {packets: 3, target: 256}
      - post_packets: {packets: 3}
      - ack_held: {packets: 3}
      - post_packets: {packets: 3}
      - ack_held: {packets: 3}
      - post_packets: {packets: 3}
      - ack_held: {packets: 3}
      - keep_sending: {}
      - expect_window: {}
        shows: [6.1.2/additive-increase]

  - id: congestion/increase/stops-at-qwnd-max
    summary: The window stops growing at QWND_max, whether it grows in small or in large steps.
    role: requester
    matrix: {epsilon: [8, 100], per_ack: [1, 3]}
    steps:
      - connect_in_lockstep: {window: 16, settings: {epsilon: $epsilon}}
      - open_window: {target: 24}
      - ack_held: {packets: 48, per_ack: $per_ack}
      - expect_window: {}
        shows: [6.1.2/additive-increase]

  - id: congestion/increase/slow-start
    summary: While epsilon exceeds the window, each packet acked adds one packet and no more.
    role: requester
    matrix: {window: [2, 8], per_ack: [1, 2], flows: [1, 4]}
    steps:
      - connect_in_lockstep: {window: $window, flows: $flows, settings: {epsilon: 100}}
      - open_window: {}
      - ack_held: {packets: 20, per_ack: $per_ack}
      - expect_window: {}
        shows: [6.1.2/slow-start-increase]

  - id: congestion/increase/slow-start-ends-at-epsilon
    summary: Once the window has passed epsilon, growth turns from doubling to adding.
    role: requester
    steps:
      - connect_in_lockstep: {window: 2, settings: {epsilon: 8}}
      - open_window: {}
      - ack_held: {packets: 5}
      - expect_window: {}
        shows: [6.1.2/slow-start-increase]
      - ack_held: {packets: 32}
      - expect_window: {}
        shows: [6.1.2/additive-increase]

  - id: congestion/increase/configured-epsilon
    summary: The window grows by the epsilon that is set, from the least to the greatest.
    role: requester
    matrix:
      scope:
        - {name: device, per_qp: false, row: 6.1.2/configure-epsilon}
        - {name: qp, per_qp: true, row: 6.1.2/configure-epsilon-per-qp}
      epsilon: [1, 5, 16, 100]
    steps:
      - connect_in_lockstep: {window: 16, settings: {epsilon: $epsilon}, per_qp: $scope.per_qp}
        shows: [$scope.row]
      - open_window: {}
      - ack_held: {packets: 28}
      - expect_window: {}
        shows: [$scope.row]

  - id: congestion/increase/slow-flow-is-skipped
    summary: When so set, acks with an RTT above the smoothed one do not open their flow's window, and faster ones do.
    role: requester
    matrix: {flows: [1, 2]}
    steps:
      - connect_in_lockstep: {window: 16, flows: $flows, settings: {epsilon: 8, skip_high_rtt: true}}
        shows: [6.1.2/skip-high-rtt]
      - open_window: {}
      - note_flows: {at_least: 1}
        save: before
      - ack_held: {packets: 4, per_ack: 4, flow: $before.lowest, rtt_percent: 200}
      - ack_held: {packets: 4, per_ack: 4, flow: $before.lowest, rtt_percent: 300}
      - ack_held: {packets: 4, per_ack: 4, flow: $before.lowest, rtt_percent: 400}
      - expect_in_flight: {flow: $before.lowest, at_most: "$before.windows[$before.lowest]"}
        shows: [6.1.2/skip-high-rtt]
      - ack_held: {packets: 12, rtt_percent: 50}
      - expect_in_flight: {at_least: $before.total + 3}
        shows: [6.1.2/skip-high-rtt]

  - id: congestion/increase/slow-flow-grows-when-not-skipped
    summary: With skipping switched off, a rising RTT does not hold the window back.
    role: requester
    steps:
      - connect_in_lockstep: {window: 16, settings: {epsilon: 4, skip_high_rtt: false}}
      - open_window: {}
      - ack_held: {packets: 8, per_ack: 4, rtt_percent: 200}
      - ack_held: {packets: 8, per_ack: 4, rtt_percent: 300}
      - ack_held: {packets: 8, per_ack: 4, rtt_percent: 400}
      - expect_window: {}
        shows: [6.1.2/skip-high-rtt]

  - id: congestion/increase/configured-fwnd-max
    summary: A flow's window grows to FWND_max and not a packet further.
    role: requester
    matrix:
      scope:
        - {name: device, per_qp: false, row: 6.1.1/configure-fwnd-max}
        - {name: qp, per_qp: true, row: 6.1.1/configure-fwnd-max-per-qp}
      flows: [1, 2]
    steps:
      - connect_in_lockstep: {window: 48, flows: $flows, settings: {epsilon: 100, fwnd_max: 64}, per_qp: $scope.per_qp}
        shows: [$scope.row]
      - open_window: {}
      - ack_held: {packets: 72 * $flows, per_ack: 8}
      - expect_in_flight: {flow: each, at_most: 64}
        shows: [$scope.row]
      - expect_in_flight: {at_least: 64}
        shows: [$scope.row]

  - id: congestion/increase/largest-flow-windows
    summary: A flow fills each FWND_max that section 9.1 lists.
    role: requester
    when: $tx_window >= $size.packets
    matrix:
      size:
        - {name: 64, packets: 64, row: 6.1.1/fwnd-max-64}
        - {name: 128, packets: 128, row: 6.1.1/fwnd-max-128}
        - {name: 256, packets: 256, row: 6.1.1/fwnd-max-256}
    steps:
      - connect_in_lockstep: {window: $size.packets - 8, settings: {epsilon: 100, fwnd_max: $size.packets}}
        shows: [$size.row]
      - open_window: {target: 512}
      - ack_held: {packets: 48, per_ack: 4}
      - expect_in_flight: {at_least: $size.packets, at_most: $size.packets}
        shows: [$size.row]

  - id: congestion/increase/gains-below-table-6.1
    summary: With no other algorithm in control, a gain below its minimum in Table 6.1 is refused.
    role: requester
    needs: [write]
    matrix:
      gain:
        - {name: epsilon, settings: {epsilon: 0}}
        - {name: beta, settings: {beta_permille: 62}}
        - {name: lambda, settings: {lambda_permille: 62}}
    steps:
      - expect_refusal: {op: configure, settings: $gain.settings}
        shows: [6.1.2/gains-have-minimums]
      - connect: {}
      - post: {packets: 1}
      - expect_completions: {}
