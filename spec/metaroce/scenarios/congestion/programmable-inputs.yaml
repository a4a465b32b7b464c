# Section 6.2.2: what an algorithm reads is compared with what the suite sent and saw. A count is read twice, to see it cleared.
scenarios:
  - id: congestion/signal/windows
    summary: QWND and the flow windows are what is in flight when data is waiting, before and after marks.
    role: requester
    needs: [programmable_cc]
    matrix:
      signal:
        - {name: qwnd, per_flow: false, rows: [6.2.2/signal-qwnd, 9.1/programmable-inputs]}
        - {name: fwnd, per_flow: true, rows: [6.2.2/signal-fwnd]}
      flows: [1, 4]
    steps:
      - connect_in_lockstep: {window: 26, flows: $flows}
      - open_window: {}
      - evaluate_cc: {}
      - expect_signal: {signal: $signal.name, per_flow: $signal.per_flow}
        shows: [$signal.rows]
      - ack_held: {packets: 6, per_ack: 2, marked: 2}
      - evaluate_cc: {}
      - expect_signal: {signal: $signal.name, per_flow: $signal.per_flow}
        shows: [$signal.rows]

  - id: congestion/signal/available-window
    summary: The available window is 0 when the window is full, and what is unused when the data has run out.
    role: requester
    needs: [programmable_cc]
    matrix:
      scope:
        - {name: qp, per_flow: false, row: 6.2.2/signal-awnd}
        - {name: flow, per_flow: true, row: 6.2.2/signal-flow-awnd}
      flows: [1, 2]
    steps:
      - connect_in_lockstep: {flows: $flows}
      - open_window: {}
      - evaluate_cc: {}
      - expect_signal: {signal: awnd, per_flow: $scope.per_flow}
        shows: [$scope.row]
      - drain_held: {}
      - post_packets: {packets: 5}
      - evaluate_cc: {}
      - expect_signal: {signal: awnd, per_flow: $scope.per_flow}
        shows: [$scope.row]

  - id: congestion/signal/deliveries
    summary: The packets delivered, and those of them that were marked, count from one evaluation to the next.
    role: requester
    needs: [programmable_cc]
    matrix:
      signal:
        - {name: delivered, of: delivered, per_flow: false, row: 6.2.2/signal-delivered}
        - {name: marked, of: delivered_marked, per_flow: false, row: 6.2.2/signal-marked}
        - {name: flow-delivered, of: delivered, per_flow: true, row: 6.2.2/signal-flow-delivered}
        - {name: flow-marked, of: delivered_marked, per_flow: true, row: 6.2.2/signal-flow-marked}
    steps:
      - connect_in_lockstep: {window: 32, flows: 3}
      - open_window: {}
      - ack_held: {packets: 15, per_ack: 3, marked: 2, repeats: 1}
      - evaluate_cc: {}
      - expect_signal: {signal: $signal.of, per_flow: $signal.per_flow}
        shows: [$signal.row]
      - ack_held: {packets: 2, per_ack: 2, marked: 1}
      - evaluate_cc: {}
      - expect_signal: {signal: $signal.of, per_flow: $signal.per_flow}
        shows: [$signal.row]

  - id: congestion/signal/selective-deliveries
    summary: A packet that is acked selectively and then cumulatively is delivered once.
    role: requester
    needs: [programmable_cc, sack_vector]
    steps:
      - connect_in_lockstep: {settings: {sack_retransmit: false}}
      - open_window: {}
      - ack_held: {packets: 6, per_ack: 2, spare: 1}
      - ack_held: {packets: 1}
      - evaluate_cc: {}
      - expect_signal: {signal: delivered}
        shows: [6.2.2/signal-delivered]

  - id: congestion/signal/resends
    summary: Resends after a SACK and after a timeout are told apart, and count from one evaluation to the next.
    role: requester
    needs: [programmable_cc]
    matrix:
      signal:
        - {name: resent, of: retransmitted, per_flow: false, row: 6.2.2/signal-resent}
        - {name: timeout, of: retransmitted_by_timeout, per_flow: false, row: 6.2.2/signal-timeout-resent}
        - {name: flow-resent, of: retransmitted, per_flow: true, row: 6.2.2/signal-flow-resent}
        - {name: flow-timeout, of: retransmitted_by_timeout, per_flow: true, row: 6.2.2/signal-flow-timeout-resent}
      first: [sack, timeout]
    when: $first == 'timeout' or $has_sack_vector
    steps:
      - connect_in_lockstep: {window: 20, flows: 2, settings: {sack_retransmit: true, sack_delayed: false, qwnd_min: 20}}
      - open_window: {}
      - note_flows: {at_least: 1}
        save: before
      - lose_held: {packets: 2 * ($first == 'sack'), flow: $before.fullest}
      - time_out_held: {}
      - evaluate_cc: {}
      - expect_signal: {signal: $signal.of, per_flow: $signal.per_flow}
        shows: [$signal.row]
      - ack_rounds: {}
      - evaluate_cc: {}
      - expect_signal: {signal: $signal.of, per_flow: $signal.per_flow}
        shows: [$signal.row]

  - id: congestion/signal/round-trips
    summary: After the RTT has moved, the smoothed RTT lies between old and new, and the minimum is the smaller.
    role: requester
    needs: [programmable_cc]
    matrix: {rtt_percent: [25, 400]}
    steps:
      - connect_in_lockstep: {}
      - open_window: {target: 512}
      - ack_held: {packets: 4}
      - ack_held: {packets: 6, rtt_percent: $rtt_percent}
      - evaluate_cc: {}
      - expect_signal: {signal: srtt_ns}
        shows: [6.2.2/signal-rtt]
      - expect_signal: {signal: min_rtt_ns}
        shows: [6.2.2/signal-rtt]

  - id: congestion/signal/deviation
    summary: The deviation dies away while the RTT is steady, and rises when it jumps.
    role: requester
    needs: [programmable_cc]
    matrix:
      scope:
        - {name: qp, per_flow: false, row: 6.2.2/signal-mdev}
        - {name: flow, per_flow: true, row: 6.2.2/signal-flow-mdev}
    steps:
      - connect_in_lockstep: {window: 8}
      - open_window: {}
      - ack_held: {packets: 16}
      - evaluate_cc: {}
      - expect_signal: {signal: mdev_ns, per_flow: $scope.per_flow, optional: $scope.per_flow}
        shows: [$scope.row]
      - ack_held: {packets: 3, rtt_percent: 300}
      - evaluate_cc: {}
      - expect_signal: {signal: mdev_ns, per_flow: $scope.per_flow}
        shows: [$scope.row]

  - id: congestion/signal/round-trip-of-each-flow
    summary: A slow flow has a longer smoothed RTT than its neighbour.
    role: requester
    needs: [programmable_cc, per_flow_rtt]
    when: $first_rtt_sample == 'replaces'
    steps:
      - connect_in_lockstep: {window: 24, flows: 2}
      - open_window: {}
      - note_flows: {}
        save: flows
      - ack_held: {packets: 8, flow: $flows.lowest}
      - ack_held: {packets: 8, flow: $flows.highest, rtt_percent: 300}
      - evaluate_cc: {}
      - expect_signal: {signal: srtt_ns, per_flow: true}
        shows: [6.2.2/signal-flow-rtt]

  - id: congestion/signal/target-rate
    summary: An algorithm sees the latest target rate, or the QWND_max that follows from it.
    role: requester
    needs: [programmable_cc]
    steps:
      - connect_in_lockstep: {}
      - open_window: {target: 64}
      - evaluate_cc: {}
      - expect_signal: {signal: target_rate_gbps}
        shows: [6.2.2/signal-target-rate]
      - ack_held: {packets: 2, target: 24}
      - evaluate_cc: {}
      - expect_signal: {signal: target_rate_gbps}
        shows: [6.2.2/signal-target-rate]

  - id: congestion/signal/time-since-last-evaluation
    summary: An algorithm can tell a long pause from a short one.
    role: requester
    needs: [programmable_cc]
    steps:
      - connect_in_lockstep: {window: 4}
      - open_window: {}
      - evaluate_cc: {}
      - wait: {ns: 400000}
      - evaluate_cc: {}
      - expect_signal: {signal: since_evaluation_ns}
        shows: [6.2.2/signal-elapsed]
      - ack_held: {packets: 1}
      - evaluate_cc: {}
      - expect_signal: {signal: since_evaluation_ns}
        shows: [6.2.2/signal-elapsed]

  - id: congestion/signal/packets-remaining
    summary: The count of packets to come falls as one long message goes out.
    role: requester
    needs: [programmable_cc]
    steps:
      - connect_in_lockstep: {}
      - post_packets: {packets: 112}
      - evaluate_cc: {}
      - expect_signal: {signal: remaining_packets}
        shows: [6.2.2/signal-remaining]
      - ack_held: {packets: 72, per_ack: 8, target: 16}
      - evaluate_cc: {}
      - expect_signal: {signal: remaining_packets}
        shows: [6.2.2/signal-remaining]

  - id: congestion/signal/fraction
    summary: A few clean acks show in the fraction of QWND before they show in its whole part.
    role: requester
    needs: [programmable_cc]
    steps:
      - connect_in_lockstep: {}
      - open_window: {}
      - evaluate_cc: {}
      - ack_held: {packets: 8}
      - evaluate_cc: {}
      - expect_signal: {signal: qwnd_fraction_permille, optional: true}
        shows: [6.2.2/signal-qwnd-fraction]

  - id: congestion/signal/inbound-ttl
    summary: An algorithm sees the hop limit with which a flow's acks arrive.
    role: requester
    needs: [programmable_cc, $encapsulation]
    matrix: {encapsulation: [ipv6, ipv4]}
    steps:
      - connect_in_lockstep: {window: 4, encapsulation: $encapsulation}
      - open_window: {}
      - set_receiver: {ack_fields: {ip.ttl: 59}}
      - ack_held: {packets: 2}
      - evaluate_cc: {}
      - expect_signal: {signal: inbound_ttl, per_flow: true, optional: true}
        shows: [6.2.2/signal-flow-ttl]
