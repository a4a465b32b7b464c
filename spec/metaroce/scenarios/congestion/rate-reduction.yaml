# Sections 6.3.3 and 6.3.4: coming down to the receiver's target rate. A target is given as the QWND_max it stands for.
scenarios:
  - id: congestion/target-rate/halving
    summary: >-
      While the window is above QWND_max and at most twice that, one new packet is sent for every two that are
      acknowledged.
    role: requester
    matrix: {per_ack: [1, 2, 8], flows: [1, 2]}
    steps:
      - connect_in_lockstep: {window: 46, flows: $flows}
      - open_window: {target: 24}
      - ack_held: {packets: 16, per_ack: $per_ack}
      - expect_window: {}
        shows: [6.3.3/rate-halving]

  - id: congestion/target-rate/waiting
    summary: While the window is more than twice QWND_max, acknowledged packets are not replaced by new ones.
    role: requester
    matrix: {per_ack: [1, 2, 8], flows: [1, 2]}
    steps:
      - connect_in_lockstep: {window: 48, flows: $flows}
      - open_window: {target: 8}
      - ack_held: {packets: 16, per_ack: $per_ack}
      - expect_window: {}
        shows: [6.3.3/rate-waiting]

  - id: congestion/target-rate/through-every-zone
    summary: >-
      The sender sends nothing until the window is down to twice QWND_max, then one packet for every two acknowledged,
      until the window is at QWND_max.
    role: requester
    steps:
      - connect_in_lockstep: {window: 44}
      - open_window: {target: 16}
      - ack_held: {packets: 10}
      - expect_window: {}
        shows: [6.3.3/rate-waiting]
      - ack_held: {packets: 20}
      - expect_window: {}
        shows: [6.3.3/rate-halving]
      - ack_held: {packets: 40, per_ack: 2}
      - expect_window: {}
        shows: [6.3.2/converges-on-target]

  - id: congestion/target-rate/selective-acks-reduce-too
    summary: Packets acked behind a hole bring the window down as any others do.
    role: requester
    needs: [sack_vector]
    steps:
      - connect_in_lockstep: {window: 48, settings: {sack_retransmit: false}}
      - open_window: {target: 8}
      - ack_held: {packets: 16, per_ack: 4, spare: 1}
      - ack_held: {packets: 1}
      - expect_window: {}
        shows: [6.3.3/rate-waiting]

  - id: congestion/target-rate/brief-dip-costs-little
    summary: >-
      A low target rate in a few acks reduces the window only by those acks' share, so most of it remains when the
      target rises again.
    role: requester
    matrix: {flows: [1, 4]}
    steps:
      - connect_in_lockstep: {window: 40, flows: $flows}
      - open_window: {}
      - ack_held: {packets: 3, target: 8}
      - ack_held: {packets: 40, per_ack: 8, target: 256}
      - expect_window: {}
        shows: [6.3.3/no-sudden-reduction]

  - id: congestion/target-rate/marks-add-nothing
    summary: While the window is being halved, marks take off nothing more, as in the example of section 6.3.4.
    role: requester
    matrix: {beta: [500, 1000]}
    steps:
      - connect_in_lockstep: {window: 46, settings: {beta_permille: $beta}}
      - open_window: {target: 24}
      - ack_held: {packets: 16, per_ack: 2, marked: 2}
      - expect_window: {}
        shows: [6.3.4/ecn-ignored-while-reducing]

  - id: congestion/target-rate/marks-do-not-stop-the-reduction
    summary: A small beta on marked acks does not take the place of the reduction to the target rate.
    role: requester
    steps:
      - connect_in_lockstep: {window: 48, settings: {beta_permille: 125}}
      - open_window: {target: 8}
        save: window
      - ack_held: {packets: 16, per_ack: 4, marked: 4}
      - expect_in_flight: {at_most: $window - 15}
        shows: [6.3.3/rate-waiting]

  - id: congestion/target-rate/slow-ack-still-reduces
    summary: >-
      An ack whose RTT sample would raise QWND_max above the window still causes the reduction that was due before that
      sample.
    role: requester
    when: $cap_rtt == 'smoothed'
    matrix: {target: [8, 24]}
    steps:
      - connect_in_lockstep: {window: 46}
      - open_window: {target: $target}
      - ack_held: {packets: 12, per_ack: 12, rtt_percent: 3200}
      - expect_window: {}
        shows: [6.3.3/reduce-before-rtt-update]

  - id: congestion/target-rate/fast-ack-does-not-reduce
    summary: An ack whose RTT sample would lower QWND_max below the window does not itself reduce its flow's window.
    role: requester
    steps:
      - connect_in_lockstep: {window: 32, settings: {alpha_qp_shift: 1}}
      - open_window: {target: 40}
      - ack_held: {packets: 16, per_ack: 16, rtt_percent: 6}
      - expect_window: {}
        shows: [6.3.3/reduce-before-rtt-update]

  - id: congestion/target-rate/low-flows-are-protected
    summary: Low-numbered flows keep fwnd_floor under a low target, and no other flow is spared.
    role: requester
    matrix: {floor: [2, 4, 8], per_ack: [1, 4]}
    steps:
      - connect_in_lockstep: {window: 32, flows: 8, settings: {fwnd_floor: $floor}}
      - open_window: {}
      - note_flows: {}
        save: before
      - ack_held: {packets: 80, per_ack: $per_ack, target: 8}
      - expect_protected: {windows: $before.windows}
        shows: [6.3.3/protected-flow]
      - expect_only_protected_above_cap: {}
        shows: [6.3.3/protected-flow]

  - id: congestion/target-rate/floor-does-not-hold-off-marks
    summary: fwnd_floor binds only rate limiting, so marks take flow 0 below it.
    role: requester
    steps:
      - connect_in_lockstep: {window: 8, settings: {fwnd_floor: 4, beta_permille: 1000}}
      - open_window: {}
      - ack_held: {packets: 12, marked: 1}
      - expect_in_flight: {at_most: 2}
        shows: [6.1.2/cnp-reduces-window]

  - id: congestion/target-rate/configured-floor
    summary: With a target rate that corresponds to a smaller window, flow 0 settles at the configured fwnd_floor.
    role: requester
    matrix:
      scope:
        - {name: device, per_qp: false, row: 6.3.3/configure-fwnd-floor}
        - {name: qp, per_qp: true, row: 6.3.3/configure-fwnd-floor-per-qp}
      floor: [4, 10]
    steps:
      - connect_in_lockstep: {packets_per_gbps: 2, settings: {fwnd_floor: $floor}, per_qp: $scope.per_qp}
        shows: [$scope.row]
      - open_window: {target: 2}
      - ack_held: {packets: 32}
      - expect_in_flight: {at_least: $floor, at_most: $floor + 1}
        shows: [$scope.row]

  - id: congestion/target-rate/count-reductions
    summary: The counter grows with each packet that rate limiting takes off, and not with those that marks do.
    role: requester
    matrix:
      scope:
        - {name: device, per_qp: false, row: 6.3.3/count-rcn-reductions}
        - {name: qp, per_qp: true, row: 6.3.3/count-rcn-reductions-per-qp}
      zone: [{name: waiting, target: 8, least: 12}, {name: halving, target: 24, least: 5}]
    steps:
      - connect_in_lockstep: {window: 46}
      - connect_bystander: {}
      - open_window: {}
      - watch_counters: {per_qp: $scope.per_qp}
      - ack_held: {packets: 4, per_ack: 2, marked: 2}
      - expect_growth: {counter: rcn_reductions, at_least: 0, at_most: 0}
        shows: [$scope.row]
      - ack_held: {packets: 1, target: $zone.target}
      - watch_counters: {per_qp: $scope.per_qp}
      - ack_held: {packets: 12}
      - expect_growth: {counter: rcn_reductions, at_least: $zone.least, at_most: 12}
        shows: [$scope.row]

  - id: congestion/target-rate/count-emptied-flows
    summary: The counter grows with each flow that rate limiting empties.
    role: requester
    matrix:
      scope: &emptied
        - {name: device, per_qp: false, row: 6.3.3/count-rcn-flows-zeroed}
        - {name: qp, per_qp: true, row: 6.3.3/count-rcn-flows-zeroed-per-qp}
      flows: [2, 4]
    steps:
      # A floor as large as the window protects flow 0 and no other.
      - connect_in_lockstep: {window: 24, flows: $flows, packets_per_gbps: 4, settings: {fwnd_floor: 32}}
      - connect_bystander: {}
      - open_window: {}
      - note_flows: {}
        save: before
      - watch_counters: {per_qp: $scope.per_qp}
      - ack_held: {packets: 96, per_ack: 2, target: 4}
      - note_flows: {at_least: 1}
        save: after
      - expect_true: {condition: $after.count < $before.count, otherwise: Rate limiting emptied no flow.}
      - expect_growth:
          {counter: rcn_flows_emptied, at_least: $before.count - $after.count, at_most: $before.count - $after.count}
        shows: [$scope.row]

  - id: congestion/target-rate/flows-emptied-by-marks-are-not-counted
    summary: A flow that marks empty does not go into the counter of rate limiting.
    role: requester
    matrix: {scope: *emptied}
    steps:
      - connect_in_lockstep: {window: 24, flows: 2, settings: {beta_permille: 1000}}
      - open_window: {}
      - note_flows: {}
      - watch_counters: {per_qp: $scope.per_qp}
      - ack_held: {packets: 24, per_ack: 4, marked: 4, flow: 1}
      - expect_in_flight: {flow: 1, at_most: 0}
      - expect_growth: {counter: rcn_flows_emptied, at_least: 0, at_most: 0}
        shows: [$scope.row]
