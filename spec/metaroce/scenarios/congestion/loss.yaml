# Sections 6.1.1, 6.1.2 and 7.2: the available window, and the response to loss.
scenarios:
  - id: congestion/loss/shown-by-sack
    summary: Each packet that a SACK shows as missing takes lambda off the window.
    role: requester
    needs: [sack_vector]
    matrix: {lost: [5, 12]}
    steps:
      - connect_in_lockstep: {window: 32, settings: {sack_retransmit: true, sack_delayed: false}}
      - open_window: {}
      - lose_held: {packets: $lost}
      - expect_window: {}
        shows: [6.1.2/loss-reduces-window]

  - id: congestion/loss/counted-once
    summary: Further SACKs that show the same missing packets do not count as further losses.
    role: requester
    needs: [sack_vector]
    steps:
      - connect_in_lockstep: {window: 32, settings: {sack_retransmit: true, sack_delayed: false}}
      - open_window: {}
      - lose_held: {packets: 4, repeats: 3}
      - expect_window: {}
        shows: [6.1.2/loss-reduces-window]

  - id: congestion/loss/falls-on-its-flow
    summary: Loss on one flow leaves the windows of the others alone.
    role: requester
    needs: [sack_vector]
    steps:
      - connect_in_lockstep: {window: 32, flows: 2, settings: {sack_retransmit: true, sack_delayed: false}}
      - open_window: {}
      - note_flows: {}
        save: before
      - lose_held: {packets: 5, flow: $before.fullest}
      - expect_window: {}
        shows: [6.1.2/loss-reduces-window]
      - expect_others_unchanged: {flow: $before.fullest, windows: $before.windows, may_grow: true}
        shows: [6.1.2/loss-reduces-window]

  - id: congestion/loss/shown-by-timeout
    summary: Packets that a timeout sends again count as lost too.
    role: requester
    steps:
      - connect_in_lockstep: {window: 32, settings: {qwnd_min: 12}}
      - open_window: {}
      - time_out_held: {}
      - expect_window: {}
        shows: [6.1.2/loss-reduces-window]

  - id: congestion/loss/stops-at-qwnd-min
    summary: Losing the whole window, more than once, leaves QWND_min.
    role: requester
    steps:
      - connect_in_lockstep: {window: 16, settings: {qwnd_min: 8}}
      - open_window: {target: 8}
      - time_out_held: {acknowledge: false}
      - time_out_held: {}
      - expect_in_flight: {at_least: 8}
        shows: [7.4.1/qwnd-floor]

  - id: congestion/loss/count-stops-at-qwnd-min
    summary: The counter grows when QWND_min prevents a reduction for a loss, as it does for a mark.
    role: requester
    steps:
      - connect_in_lockstep: {window: 4, settings: {qwnd_min: 4}}
      - open_window: {}
        save: window
      - watch_counters: {}
      - time_out_held: {acknowledge: false}
      - expect_growth: {counter: qwnd_min_hits, at_least: 1, at_most: $window}
        shows: [9.1/count-qwnd-min-hits]

  - id: congestion/loss/configured-lambda
    summary: A lost packet takes off the lambda that is set, whatever beta is.
    role: requester
    matrix:
      scope:
        - {name: device, per_qp: false, row: 6.1.2/configure-lambda}
        - {name: qp, per_qp: true, row: 6.1.2/configure-lambda-per-qp}
      lambda_permille: [125, 250, 500]
    steps:
      - connect_in_lockstep: {window: 40, settings: {lambda_permille: $lambda_permille}, per_qp: $scope.per_qp}
        shows: [$scope.row]
      - open_window: {}
      - time_out_held: {acknowledge: false}
      # As after marks, a sender may have taken whole packets off, and gives the excess back on clean acks.
      - ack_held: {packets: 44}
      - expect_window: {}
        shows: [$scope.row]

  - id: congestion/available/hole-does-not-stall
    summary: >-
      Each packet that is acknowledged behind a missing one makes room for exactly one new packet, and that goes on for
      more than a window.
    role: requester
    needs: [sack_vector]
    matrix: {per_ack: [1, 5], repeats: [0, 2]}
    steps:
      - connect_in_lockstep: {window: 16, settings: {sack_retransmit: false}}
      - open_window: {target: 16}
        save: window
      - ack_held: {packets: 30, per_ack: $per_ack, spare: 1, repeats: $repeats}
      - expect_in_flight: {at_least: $window - 2}
        shows: [6.1.1/sacked-frees-window]
      - expect_in_flight: {at_most: $window + 2}
        shows: [7.2/send-within-window]

  - id: congestion/available/filled-hole-frees-only-itself
    summary: When the hole fills, the packets that were selectively acked do not make room a second time.
    role: requester
    needs: [sack_vector]
    steps:
      - connect_in_lockstep: {window: 16, settings: {sack_retransmit: false}}
      - open_window: {target: 16}
        save: window
      - ack_held: {packets: 12, per_ack: 4, spare: 2}
      - ack_held: {packets: 1}
      - ack_held: {packets: 1}
      - expect_in_flight: {at_most: $window + 2}
        shows: [7.2/send-within-window]

  - id: congestion/available/refused-packets-make-room
    summary: Packets that a BRNR refuses behind a hole leave the window to another tag.
    role: requester
    needs: [tags, send]
    steps:
      - connect_in_lockstep: {window: 16, tags: [1], settings: {sack_retransmit: false}}
      - open_window: {target: 16}
      - drain_held: {keep: 1}
      - post_packets: {packets: 8, opcode: send, tag: 1}
      - keep_sending: {}
      - expect_in_flight: {at_least: 9}
        save: window
      - refuse_held: {tag: 1}
      - expect_in_flight: {at_least: $window - 2}
        shows: [6.1.1/sacked-frees-window]

  - id: congestion/available/full-window-sends-nothing-new
    summary: With the window at exactly QWND_min and full, a further work request brings no further packet.
    role: requester
    matrix: {window: [1, 7], flows: [1, 4]}
    steps:
      - connect_in_lockstep: {window: 16, flows: $flows, settings: {qwnd_min: $window, beta_permille: 1000}}
      - open_window: {}
      - ack_held: {packets: 24, per_ack: 2, marked: 2}
      - post_packets: {packets: 4}
      - expect_in_flight: {at_most: $window}
        shows: [7.2/send-within-window]

  - id: congestion/available/room-stays-with-its-flow
    summary: Room that acks make on one flow is used on that flow, not on those that are full.
    role: requester
    steps:
      - connect_in_lockstep: {window: 32, flows: 4}
      - open_window: {target: 32}
      - note_flows: {}
        save: before
      - ack_held: {packets: 4, per_ack: 4, flow: $before.fullest}
      - expect_in_flight: {flow: $before.fullest, at_least: "$before.windows[$before.fullest] - 3"}
        shows: [7.2/send-within-window]
