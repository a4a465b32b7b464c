# Section 6.1.3: one scenario for each way out of fast start, with the other ways closed.
scenarios:
  - id: congestion/fast-start-exit/at-qwnd-max
    summary: With no ack and a long RTT estimate, fast start stops at exactly QWND_max, over all flows together.
    role: requester
    needs: [fast_start]
    matrix: {window: [1, 4, 5, 33], flows: [1, 8]}
    steps:
      - connect_in_lockstep: {window: $window, flows: $flows}
      - keep_sending: {}
      - expect_in_flight: {at_most: $window}
        shows: [6.1.3/exit-on-qwnd-max]

  - id: congestion/fast-start-exit/at-qwnd-max-across-messages
    summary: Many small messages share the one QWND_max.
    role: requester
    needs: [fast_start]
    steps:
      - connect_in_lockstep: {window: 6, flows: 2}
      - post_packets: {packets: 4, settle: false}
      - await_in_flight: {packets: 4}
      - post_packets: {packets: 1, settle: false}
      - post_packets: {packets: 4}
      - post_packets: {packets: 4}
      - expect_in_flight: {at_most: 6}
        shows: [6.1.3/exit-on-qwnd-max]

  - id: congestion/fast-start-exit/at-fwnd-max
    summary: A flow keeps to FWND_max in fast start, though QWND_max would allow more.
    role: requester
    needs: [fast_start]
    steps:
      - connect_in_lockstep: {window: 80, settings: {fwnd_max: 64}}
      - keep_sending: {}
      - expect_in_flight: {flow: each, at_most: 64}
        shows: [6.1.1/configure-fwnd-max]

  - id: congestion/fast-start-exit/configured-initial-qwnd-max
    summary: Fast start goes as far as the initial QWND_max that is set.
    role: requester
    needs: [fast_start]
    matrix:
      scope:
        - {name: device, per_qp: false, row: 6.1.3/configure-initial-qwnd-max}
        - {name: qp, per_qp: true, row: 6.1.3/configure-initial-qwnd-max-per-qp}
      packets: [3, 40]
    steps:
      - connect_in_lockstep: {settings: {initial_qwnd_max: $packets}, per_qp: $scope.per_qp}
        shows: [$scope.row]
      - keep_sending: {}
      - expect_in_flight: {at_least: $packets - 1, at_most: $packets + 1}
        shows: [$scope.row]

  - id: congestion/fast-start-exit/on-ack-with-data-waiting
    summary: The first ack ends a burst that is still going out, far below QWND_max.
    role: requester
    needs: [fast_start]
    matrix: {after: [1, 6]}
    steps:
      - connect_for_long_burst: {packets: 16}
      - post_packets: {settle: false}
      - ack_promptly: {after: $after}
        save: arrival
      - expect_burst_ends: {at: $arrival}
        shows: [6.1.3/exit-on-ack]

  - id: congestion/fast-start-exit/on-mark-with-nothing-waiting
    summary: >-
      A congestion mark ends fast start even when all data has been sent, so the next message gets only the window that
      was used so far.
    role: requester
    needs: [fast_start]
    matrix: {acked: [1, 4], flows: [1, 4]}
    steps:
      - connect_in_lockstep: {window: 32, flows: $flows}
      - post_packets: {packets: 8, settle: false}
      - ack_promptly: {after: 8, packets: $acked, marked: 1}
      - keep_sending: {}
      - expect_in_flight: {at_most: 9}
        shows: [6.1.3/exit-on-cnp]

  - id: congestion/fast-start-exit/on-mark-below-qwnd-min
    summary: >-
      If fast start ends with a window below QWND_min, the window is then no larger than QWND_min, with any number of
      flows.
    role: requester
    needs: [fast_start]
    matrix: {flows: [1, 4]}
    steps:
      - connect_in_lockstep: {window: 32, flows: $flows, settings: {qwnd_min: 8}}
      - post_packets: {packets: 3, settle: false}
      - ack_promptly: {after: 3, marked: 1}
      - keep_sending: {}
      - expect_in_flight: {at_most: 9}
        shows: [6.1.3/exit-on-cnp]

  - id: congestion/fast-start-exit/after-an-estimated-rtt
    summary: With no feedback at all, sending stops after the default RTT estimate.
    role: requester
    needs: [fast_start]
    matrix: {packets: [8, 24]}
    steps:
      - connect_for_long_burst: {packets: $packets, short_estimate: true}
        save: times
      - post_packets: {settle: false}
      - expect_burst_ends: {after_ns: $times.burst_ns}
        shows: [6.1.3/exit-on-rtt]

  - id: congestion/fast-start-exit/rtt-counts-from-the-first-packet
    summary: The time for which a QP stood unused before its first message is no part of the estimated RTT.
    role: requester
    needs: [fast_start]
    steps:
      - connect_in_lockstep: {window: 24}
        save: qp
      - wait: {ns: 2 * $qp.rtt_ns}
      - post_packets: {packets: 32}
      - expect_in_flight: {at_least: 24}
        shows: [6.1.3/enters-on-idle-qp]

  - id: congestion/fast-start-exit/configured-default-rtt
    summary: The default RTT estimate that is set bounds the first burst.
    role: requester
    needs: [fast_start]
    matrix:
      scope:
        - {name: device, per_qp: false, row: 6.1.3/configure-default-rtt}
        - {name: qp, per_qp: true, row: 6.1.3/configure-default-rtt-per-qp}
    steps:
      - connect_for_long_burst: {packets: 16, short_estimate: true, per_qp: $scope.per_qp}
        save: times
        shows: [$scope.row]
      - post_packets: {settle: false}
      - expect_burst_ends: {after_ns: $times.burst_ns}
        shows: [$scope.row]

  - id: congestion/fast-start-exit/flows-wait-for-their-own-ack
    summary: After fast start, acks on one flow let that flow go on and no other.
    role: requester
    needs: [fast_start]
    matrix: {flow: [{name: lowest, id: $before.lowest}, {name: highest, id: $before.highest}]}
    steps:
      - connect_in_lockstep: {window: 16, flows: 4}
      - keep_sending: {}
      - note_flows: {}
        save: before
      - ack_held: {packets: 12, per_ack: 2, flow: $flow.id}
      - expect_others_unchanged: {flow: $flow.id, windows: $before.windows}
        shows: [6.1.3/flows-wait-for-ack]

  - id: congestion/fast-start-exit/waiting-flows-do-not-share-growth
    summary: A flow that has had no ack sends nothing more, even while acks on another make the window grow.
    role: requester
    needs: [fast_start]
    steps:
      - connect_in_lockstep: {window: 16, flows: 4, settings: {epsilon: 8}}
      - keep_sending: {}
      - note_flows: {}
        save: before
      - ack_held: {packets: 16, per_ack: 2, flow: $before.highest, target: 256}
      - expect_others_unchanged: {flow: $before.highest, windows: $before.windows}
        shows: [6.1.3/flows-wait-for-ack]
