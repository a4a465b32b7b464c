# Section 8.5.6: the sender's side of a Flow ID Unsupported NAK.
scenarios:
  - id: paths/flow-nak/data-moves-to-a-lower-flow
    summary: What was on a flow that the receiver lacks comes again on a lower one, with no timeout, and completes.
    role: requester
    matrix: {flows: [2, 4]}
    steps:
      - connect_in_lockstep: {window: 32, flows: $flows}
      - open_window: {}
      - note_flows: {}
        save: before
      - nak_held_flow: {flow: $before.highest}
      - expect_moved_below: {flow: $before.highest}
        shows: [8.5.6/flow-nak-reschedules]
      - steer: {action: nak, status: 0x60, flows: [$before.highest]}
      - stop_holding: {}
      - expect_completions: {}
        shows: [8.5.6/flow-nak-reschedules]

  - id: paths/flow-nak/opens-no-window
    summary: The flow that takes over a refused one keeps to FWND_max, and the QP's window is no larger than before.
    role: requester
    matrix: {window: [24, 80]}
    steps:
      - connect_in_lockstep: {window: $window, flows: 2, settings: {fwnd_max: 64}, usual: {epsilon: 8}}
      - open_window: {}
      - note_flows: {}
        save: before
      - nak_held_flow: {flow: 1}
      - expect_in_flight: {flow: 0, at_most: $before.total}
        shows: [7.2/send-within-window]
      - expect_in_flight: {flow: 0, at_most: 64}
        shows: [6.1.1/configure-fwnd-max]

  - id: paths/flow-nak/receiver-with-one-flow
    summary: A transfer completes although the receiver refuses every flow but flow 0.
    role: requester
    matrix: {flows: [2, 8]}
    steps:
      - connect: {window: 32, flows: $flows, measured: false}
      - steer: {action: nak, status: 0x60, flows: [1, 2, 3, 4, 5, 6, 7]}
      - post: {packets: 40, count: 2}
      - expect_completions: {}
        shows: [8.5.6/flow-nak-reschedules]

  # Only moving the data is a Should. A sender that waits for the receiver to allocate the flow (7.3) copes too.
  - id: paths/flow-nak/flow-is-allocated-later
    summary: A transfer completes when a flow is refused only at first, whether its data moves or is sent on it again.
    role: requester
    matrix: {flows: [2, 4]}
    steps:
      - connect_in_lockstep: {window: 32, flows: $flows}
      - open_window: {}
      - note_flows: {}
        save: before
      - nak_held_flow: {flow: $before.highest}
      - stop_holding: {except_flow: $before.highest}
      - expect_completions: {}
        shows: [8.5.6/handles-flow-nak]

  - id: paths/flow-nak/is-counted
    summary: A flow ID NAK is counted under its own code.
    role: requester
    matrix:
      scope:
        - {name: device, qp: null, shows: 9.1/count-naks-received}
        - {name: qp, qp: qp, shows: 9.1/count-naks-received-per-qp}
    steps:
      - connect_in_lockstep: {window: 32, flows: 2}
      - open_window: {}
      - note_flows: {}
        save: before
      - nak_held_flow: {flow: $before.highest}
      # The first NAK may close the flow, and the rest then find none.
      - expect_counter: {name: naks_received_flow_id, qp: $scope.qp, value: 1, up_to: $before.total}
        shows: [$scope.shows]

  - id: paths/flow-nak/for-flow-0-is-ignored
    summary: A NAK that names flow 0 brings no resend and no failure, and the flow's timer goes on running.
    role: requester
    matrix: {flows: [1, 2]}
    steps:
      - connect_in_lockstep: {window: 8, flows: $flows}
      - open_window: {}
      - nak_held_flow: {flow: 0}
      - expect_nothing_sent: {}
        shows: [8.5.6/flow-0-nak-ignored]
      - expect_data: {flow: 0}
        shows: [8.5.6/flow-0-nak-ignored]
      - stop_holding: {}
      - expect_completions: {}
        shows: [8.5.6/flow-0-nak-ignored]
