# Sections 6.1.2 and 7.4.1: the response to CNP. Clean acks follow the marks before a window is judged, because a sender
# may take a whole packet off for each mark and give the excess back on them.
scenarios:
  - id: congestion/marks/each-takes-beta
    summary: Every mark counts, whether an ack reports one or as many as CNP can hold.
    role: requester
    matrix: {per_ack: [1, 2, 8, 15], flows: [1, 4]}
    when: $flows == 1 or $per_ack <= 8
    steps:
      - connect_in_lockstep: {window: 32, flows: $flows}
      - open_window: {}
      - ack_held: {packets: 30, per_ack: $per_ack, marked: $per_ack}
      - ack_held: {packets: 15}
      - expect_window: {}
        shows: [6.1.2/cnp-reduces-window]

  - id: congestion/marks/only-marked-packets-count
    summary: An ack for many packets with few marks takes off only what those marks call for.
    role: requester
    matrix: {marked: [1, 3]}
    steps:
      - connect_in_lockstep: {window: 32, settings: {beta_permille: 1000}}
      - open_window: {}
      - ack_held: {packets: 48, per_ack: 8, marked: $marked}
      - expect_window: {}
        shows: [6.1.2/cnp-reduces-window]

  - id: congestion/marks/in-a-selective-ack
    summary: Marks count in a SACK as they do in a plain ack.
    role: requester
    needs: [sack_vector]
    steps:
      - connect_in_lockstep: {window: 32, settings: {beta_permille: 1000, sack_retransmit: false}}
      - open_window: {}
      - ack_held: {packets: 12, per_ack: 4, marked: 4, spare: 1}
      - ack_held: {packets: 1}
      - expect_window: {}
        shows: [6.1.2/cnp-reduces-window]

  - id: congestion/marks/fall-on-the-marked-flow
    summary: When one flow is congested, it alone gives up window.
    role: requester
    matrix: {flow: [{name: lowest, id: $before.lowest}, {name: highest, id: $before.highest}]}
    steps:
      - connect_in_lockstep: {window: 32, flows: 3, settings: {beta_permille: 1000}}
      - open_window: {}
      - note_flows: {}
        save: before
      - ack_held: {packets: 4, per_ack: 2, marked: 2, flow: $flow.id}
      - expect_in_flight: {flow: $flow.id, at_most: "max(0, $before.windows[$flow.id] - 3)"}
        shows: [6.1.2/cnp-reduces-window]
      - expect_others_unchanged: {flow: $flow.id, windows: $before.windows, may_grow: true}
        shows: [6.1.2/cnp-reduces-window]

  - id: congestion/marks/growth-resumes
    summary: After congestion has passed, clean acks open the window again from where it was left.
    role: requester
    steps:
      - connect_in_lockstep: {window: 24, settings: {beta_permille: 1000, epsilon: 4}}
      - open_window: {}
      - ack_held: {packets: 16, per_ack: 4, marked: 4}
      - expect_window: {}
        shows: [6.1.2/cnp-reduces-window]
      - ack_held: {packets: 24, per_ack: 2}
      - expect_window: {}
        shows: [6.1.2/additive-increase]

  - id: congestion/marks/at-qwnd-max
    summary: A window that has come to rest at QWND_max gives way to marks like any other.
    role: requester
    steps:
      - connect_in_lockstep: {window: 16, settings: {beta_permille: 1000, epsilon: 100}}
      - open_window: {target: 24}
      - ack_held: {packets: 16, per_ack: 4}
      - expect_window: {}
        shows: [6.1.2/additive-increase]
      - ack_held: {packets: 12, per_ack: 2, marked: 2}
      - expect_window: {}
        shows: [6.1.2/cnp-reduces-window]

  - id: congestion/marks/configured-beta
    summary: A mark takes off the beta that is set, from an eighth of a packet to a whole one.
    role: requester
    matrix:
      scope:
        - {name: device, per_qp: false, row: 6.1.2/configure-beta}
        - {name: qp, per_qp: true, row: 6.1.2/configure-beta-per-qp}
      beta: [125, 250, 1000]
    steps:
      - connect_in_lockstep: {window: 48, settings: {beta_permille: $beta}, per_qp: $scope.per_qp}
        shows: [$scope.row]
      - open_window: {}
      - ack_held: {packets: 32, per_ack: 8, marked: 8}
      - ack_held: {packets: 32 - 32 * $beta // 1000}
      - expect_window: {}
        shows: [$scope.row]

  - id: congestion/marks/stop-at-qwnd-min
    summary: However many marks come, the window stays at QWND_min.
    role: requester
    matrix: {qwnd_min: [2, 5], beta: [500, 1000], per_ack: [1, 8]}
    steps:
      - connect_in_lockstep: {window: 12, settings: {qwnd_min: $qwnd_min, beta_permille: $beta}}
      - open_window: {}
      - ack_held: {packets: 32, per_ack: $per_ack, marked: $per_ack}
      - expect_in_flight: {at_least: $qwnd_min}
        shows: [7.4.1/qwnd-floor]

  - id: congestion/marks/last-flow-keeps-sending
    summary: With every packet marked on every flow, one flow survives and the transfer goes on.
    role: requester
    matrix: {flows: [1, 4], beta: [500, 1000]}
    steps:
      - connect_in_lockstep: {window: 12, flows: $flows, settings: {beta_permille: $beta}}
      - open_window: {}
      - ack_held: {packets: 36, marked: 1}
      - expect_in_flight: {at_least: 1}
        shows: [7.4.1/last-flow-stays-active]

  - id: congestion/marks/configured-qwnd-min
    summary: Marks bring the window down to just the QWND_min that is set.
    role: requester
    matrix:
      scope:
        - {name: device, per_qp: false, row: 6.1.2/configure-qwnd-min}
        - {name: qp, per_qp: true, row: 6.1.2/configure-qwnd-min-per-qp}
      qwnd_min: [1, 3, 8]
    steps:
      - connect_in_lockstep: {settings: {qwnd_min: $qwnd_min, beta_permille: 1000}, per_qp: $scope.per_qp}
        shows: [$scope.row]
      - open_window: {}
      - ack_held: {packets: 24, per_ack: 2, marked: 2}
      - expect_in_flight: {at_least: $qwnd_min, at_most: $qwnd_min}
        shows: [$scope.row]

  - id: congestion/marks/emptied-flow-goes-inactive
    summary: A flow that marks take to a window of zero sends no more, flow 0 included, and the others carry on.
    role: requester
    matrix:
      flow: [{name: lowest, id: $before.lowest}, {name: highest, id: $before.highest}]
      beta: [500, 1000]
    steps:
      - connect_in_lockstep: {window: 32, flows: 4, settings: {beta_permille: $beta}}
      - open_window: {}
      - note_flows: {}
        save: before
      - ack_held: {packets: "3 * $before.windows[$flow.id] + 2", marked: 1, flow: $flow.id}
      - expect_in_flight: {flow: $flow.id, at_most: 0}
        shows: [6.1.2/zero-window-deactivates]
      - expect_others_unchanged: {flow: $flow.id, windows: $before.windows, may_grow: true}
        shows: [6.1.2/zero-window-deactivates]

  - id: congestion/marks/count-stops-at-qwnd-min
    summary: The counter grows with each mark whose reduction QWND_min prevents, and with no other mark.
    role: requester
    matrix:
      scope:
        - {name: device, per_qp: false, row: 9.1/count-qwnd-min-hits}
        - {name: qp, per_qp: true, row: 9.1/count-qwnd-min-hits-per-qp}
      marks: [3, 10]
    steps:
      - connect_in_lockstep: {settings: {beta_permille: 1000, qwnd_min: 4}}
      - connect_bystander: {}
      - open_window: {}
      - watch_counters: {per_qp: $scope.per_qp}
      - ack_held: {packets: 8, per_ack: 4, marked: 4}
      - expect_growth: {counter: qwnd_min_hits, at_least: 0, at_most: 0}
        shows: [$scope.row]
      - ack_held: {packets: 8, per_ack: 4, marked: 4}
      - watch_counters: {per_qp: $scope.per_qp}
      - ack_held: {packets: $marks, marked: 1}
      - expect_growth: {counter: qwnd_min_hits, at_least: $marks, at_most: $marks}
        shows: [$scope.row]
