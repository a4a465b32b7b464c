# Sections 7.2 to 7.4: how many flows there are, and how they come into use.
scenarios:
  - id: paths/flows/configured-transmit-count
    summary: The sender spreads over the flows that it is given, and never uses a higher one.
    role: requester
    matrix:
      by:
        - {name: device, per_qp: false, settings: {flow_count: $count}, row: 7.3/configure-flow-count}
        - {name: qp, per_qp: true, settings: {flow_count: $count}, row: 7.3/configure-flow-count-per-qp}
        - {name: device-tx, per_qp: false, settings: {tx_flow_count: $count}, row: 7.3/configure-tx-flow-count}
        - {name: qp-tx, per_qp: true, settings: {tx_flow_count: $count}, row: 7.3/configure-tx-flow-count-per-qp}
      count: [1, 3]
    when: $max_tx_flows >= 3 and $max_rx_flows >= 3
    steps:
      - connect_in_lockstep: {window: 32, flows: 2, usual: {epsilon: 100}, settings: $by.settings, per_qp: $by.per_qp}
        shows: [$by.row]
      - open_window: {}
      - ack_held: {packets: 8, per_ack: 4}
      - expect_flows_to_reach: {count: $count}
        shows: [$by.row]
      - expect_header: {fields: {base.flow_id: {max: $count - 1}}}
        shows: [$by.row]

  - id: paths/flows/configured-receive-count
    summary: The receiver takes data on the last flow that it is given, up to the most that it offers.
    role: responder
    matrix:
      by:
        - {name: device, device: {flow_count: $size.both}, qp: {}, count: $size.both, row: 7.3/configure-flow-count}
        - {name: qp, device: {}, qp: {flow_count: $size.both}, count: $size.both, row: 7.3/configure-flow-count-per-qp}
        - {name: device-rx, device: {rx_flow_count: $size.rx}, qp: {}, count: $size.rx, row: 7.3/configure-rx-flow-count}
        - {name: qp-rx, device: {}, qp: {rx_flow_count: $size.rx}, count: $size.rx, row: 7.3/configure-rx-flow-count-per-qp}
      size:
        - {name: few, both: "min(3, $max_tx_flows, $max_rx_flows)", rx: "min(3, $max_rx_flows)"}
        - {name: most, both: "min($max_tx_flows, $max_rx_flows)", rx: $max_rx_flows}
    steps:
      - configure: {flow_count: 1}
      - connect: {settings: $by.device, qp_settings: $by.qp}
        shows: [$by.row]
      - prepare: {opcode: write, packets: 2, last: 64, flows: [0, $by.count - 1]}
      - send: {}
      - expect_delivered: {}
        shows: [$by.row]

  - id: paths/flows/counts-are-independent
    summary: A QP with one transmit flow can still receive on several.
    role: responder
    when: $max_rx_flows >= 4
    steps:
      - configure: {rx_flow_count: 4}
      - connect: {settings: {tx_flow_count: 1}}
      - prepare: {opcode: write, packets: 4, last: 64, flows: [3, 2, 1, 0]}
      - send: {}
      - expect_delivered: {}
        shows: [7.3/configure-rx-flow-count]

  - id: paths/flows/flow-0-is-all-it-takes
    summary: With a single flow each way, the device sends and receives on flow 0.
    role: both
    steps:
      - connect_in_lockstep: {window: 4, flows: 1}
      - transfer_held: {packets: 8}
        shows: [7.3/flow-0-always]
      - expect_header: {fields: {base.flow_id: 0}}
        shows: [7.3/flow-0-always]
      - prepare: {opcode: write, packets: 2, last: 64}
      - send: {}
      - expect_delivered: {}
        shows: [7.3/flow-0-always]

  - id: paths/flows/count-is-never-zero
    summary: A flow count of 0 is refused, or else leaves flow 0 working.
    role: responder
    matrix: {settings: [{name: both, values: {flow_count: 0}}, {name: rx, values: {rx_flow_count: 0}}]}
    steps:
      - call: {op: configure, settings: $settings.values, if_refused: go_on}
      - connect: {}
      - prepare: {opcode: write}
      - send: {}
      - expect_delivered: {}
        shows: [7.3/flow-0-always]

  - id: paths/flows/receive-flow-on-demand
    summary: A receiver that adapts takes on a flow beyond its count, and keeps that flow's state from then on.
    role: responder
    needs: [adaptive_rx_flows]
    when: $max_rx_flows >= 3
    matrix: {flow: [{name: next, id: 2}, {name: last, id: $max_rx_flows - 1}]}
    steps:
      - connect: {settings: {rx_flow_count: 2, adaptive_rx_flows: true}}
      - prepare: {opcode: write, packets: 3, last: 64, flows: [$flow.id]}
      - send: {packets: [2]}
      - send: {}
      - expect_delivered: {}
        shows: [5.2.1/adaptive-rx-flows]

  - id: paths/flows/growth-activates-more
    summary: Flows that fast start never reached come into use as the window grows, the lowest first.
    role: requester
    matrix: {flows: [4, 8]}
    steps:
      - connect_in_lockstep: {window: 2, flows: $flows, settings: {epsilon: 100}}
      - open_window: {target: 512}
      - note_flows: {at_least: 1}
        save: before
      - expect_flows_to_reach: {count: "min($flows, $before.count + 2)"}
        shows: [7.4.2/activates-flows]
      - expect_lowest_flows: {windows: $before.windows}
        shows: [7.4.2/lowest-flow-first]
      - expect_distinct_entropy: {}
        shows: [7.1/entropy-for-each-flow]

  - id: paths/flows/growth-after-long-bursts
    summary: A window that fast start left on a few full flows gains another as it grows.
    role: requester
    needs: [fast_start]
    steps:
      - connect_in_lockstep: {window: 48, flows: 8, settings: {epsilon: 100, fast_start_burst: 16}}
      - open_window: {target: 1024}
      - note_flows: {at_least: 1}
        save: before
      - expect_flows_to_reach: {count: "min(8, $before.count + 1)"}
        shows: [7.4.2/activates-flows]

  - id: paths/flows/growth-reaches-the-last-flow
    summary: As the window grows, one flow after another is activated, up to the last one.
    role: requester
    steps:
      - connect_in_lockstep: {window: 2, flows: 6, settings: {epsilon: 100}}
      - open_window: {target: 1024}
      - expect_flows_to_reach: {count: 6}
        shows: [7.4.2/activates-flows]

  - id: paths/flows/new-flow-is-bootstrapped
    summary: A flow that has just been activated takes the increases until it holds fast_start_burst packets.
    role: requester
    needs: [fast_start]
    matrix: {burst: [2, 4, 9]}
    steps:
      - connect_in_lockstep: {window: 2, flows: 8, settings: {epsilon: 100, fast_start_burst: $burst}}
      - open_window: {}
      - expect_bootstrap: {}
        shows: [6.1.2/bootstrap-claims-increase]

  - id: paths/flows/bootstrap-outlasts-a-mark-elsewhere
    summary: A mark on another flow does not end the bootstrap of a new one.
    role: requester
    needs: [fast_start]
    steps:
      - connect_in_lockstep: {window: 2, flows: 8, settings: {epsilon: 100, fast_start_burst: 9}}
      - open_window: {}
      - expect_bootstrap: {mark_elsewhere: true}
        shows: [6.1.2/bootstrap-claims-increase]

  - id: paths/flows/bootstrap-without-fast-start
    summary: A sender that has no fast start brings a new flow up to the default burst.
    role: requester
    steps:
      - connect_in_lockstep: {window: 2, flows: 4, settings: {epsilon: 8}}
      - open_window: {}
      - expect_bootstrap: {}
        shows: [6.1.2/bootstrap-claims-increase]

  - id: paths/flows/emptied-flow-resumes-its-sequence
    summary: A flow that marks have emptied comes back with the next FSN, not with 0.
    role: requester
    matrix: {flow: [0, 1]}
    steps:
      - connect_in_lockstep: {window: 32, flows: 2, settings: {epsilon: 100, beta_permille: 1000}}
      - open_window: {}
      - note_flows: {}
      - ack_held: {packets: 64, per_ack: 4, marked: 4, flow: $flow}
      - expect_flow_resumes: {flow: $flow}
        shows: [7.4.1/reactivation-continues-fsn]
      - expect_entropy_renewed: {flow: $flow}
        shows: [7.4.2/activated-flow-new-entropy]

  - id: paths/flows/emptied-low-flow-comes-back-first
    summary: An emptied flow is activated again ahead of higher ones that were never used.
    role: requester
    steps:
      - connect_in_lockstep: {window: 12, flows: 8, settings: {epsilon: 100, beta_permille: 1000}}
      - open_window: {target: 1024}
      - expect_flows_to_reach: {count: 3}
      - ack_held: {packets: 64, per_ack: 4, marked: 4, flow: 1}
      - note_flows: {at_least: 1}
        save: before
      - expect_flows_to_reach: {count: $before.count + 1}
        shows: [7.4.2/activates-flows]
      - expect_lowest_flows: {windows: $before.windows}
        shows: [7.4.2/lowest-flow-first]

  - id: paths/flows/qps-take-turns
    summary: A QP with one flow gets as many turns at the link as a QP with many, whichever was made first.
    role: requester
    needs: [fast_start]
    when: $max_qps >= 2
    matrix: {flows: [[1, 8], [8, 1]]}
    steps:
      - connect_in_lockstep: {window: 48, flows: "$flows[0]", settings: {fast_start_burst: 1}}
      - connect_in_lockstep: {window: 48, flows: "$flows[1]", settings: {fast_start_burst: 1}, qp: second}
      - expect_qps_take_turns: {packets: 48}
        shows: [7.2/qps-before-flows]
