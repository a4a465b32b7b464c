scenarios:
  - id: responder/mpr/offered-is-kept
    summary: With Dynamic MPR every SACK offers a window, and the last PSN of that window is taken.
    role: responder
    needs: [dynamic_mpr]
    when: $max_mpr >= $mpr * $mpr_resolution
    matrix: {mpr: [1, 2, 32, 255]}
    steps:
      - connect: {settings: {dynamic_mpr: true, mpr_dest: $mpr * $mpr_resolution}}
      - prepare: {length: 4}
      - send: {}
      - expect_sack: {cumulative: 0}
        shows: [7.5.2/sack-on-ack-request]
        save: sack
      - prepare: {batch: [{never_sent: $sack.mpr * 128 - 1}, {length: 4}]}
      - send: {}
      - expect_sack: {has: [$sack.mpr * 128]}
        shows: [7.5.2/mpr-field]
      - send_probe: {}
      - wait: {}

  - id: responder/mpr/grows
    summary: An MPR that is raised while the QP runs is offered in the next SACK, and honoured.
    role: responder
    needs: [dynamic_mpr]
    when: $max_mpr >= 2 * $mpr_resolution
    matrix: {state: [rtr, rts]}
    steps:
      - connect: {state: $state, settings: {dynamic_mpr: true}}
      - prepare: {batch: [{length: 4, count: 2}, {never_sent: 256 * $mpr_resolution - 2}, {length: 4}]}
      - configure: {qp: qp, mpr_dest: 2 * $mpr_resolution}
      - send: {packets: [0]}
      - expect_sack: {fields: {seth.mpr: 2 * $mpr_resolution}}
        shows: [7.5.4/may-change-mpr]
      - send: {packets: [256 * $mpr_resolution]}
      - expect_sack: {has: [256 * $mpr_resolution]}
        shows: [6.3.1/window-accepted]

  - id: responder/mpr/shrinks
    summary: An MPR that is lowered is offered in the next SACK, and what had arrived beyond it is not forgotten.
    role: responder
    needs: [dynamic_mpr]
    when: $max_mpr >= 2 * $mpr_resolution
    steps:
      - connect: {settings: {dynamic_mpr: true, mpr_dest: 2 * $mpr_resolution}}
      - prepare: {length: 4, count: 128 * $mpr_resolution + 12}
      - send: {packets: [128 * $mpr_resolution + 11]}
      - expect_sack: {has: [128 * $mpr_resolution + 11]}
        shows: [7.5.2/sack-on-ack-request]
      - configure: {qp: qp, mpr_dest: $mpr_resolution}
      - send: {packets: [0]}
      - expect_sack: {fields: {seth.mpr: $mpr_resolution}}
        shows: [7.5.4/may-change-mpr]
      - finish: {}
        shows: [7.5/arrivals-tracked]

  - id: responder/penalty/reported
    summary: The penalty and the restore flag are carried side by side, each with all its values.
    role: responder
    needs: [receiver_penalty]
    matrix: {penalty: [0, 1, 64, 127], restore: [false, true]}
    steps:
      - connect: {settings: {receiver_penalty: $penalty, restore_cwnd: $restore}}
      - prepare: {length: 4}
      - send: {}
      - expect_sack: {fields: {cc_state.rcv_cwnd_pen: $penalty, cc_state.restore_cwnd: $restore + 0}}
        shows: [7.5.1/penalty-range, 7.5.1/may-penalise]

  - id: responder/penalty/turned-off-and-on
    summary: Flow control is turned off and on again while the QP runs, and the penalty follows.
    role: responder
    needs: [receiver_penalty]
    steps:
      - connect: {settings: {receiver_penalty: 100}}
      - prepare: {length: 4, count: 2}
      - configure: {qp: qp, flow_control: false}
      - send: {packets: [0]}
      - expect_sack: {fields: {cc_state.rcv_cwnd_pen: 0}}
        shows: [7.5.1/flow-control-off]
      - configure: {qp: qp, flow_control: true}
      - send: {}
      - expect_sack: {fields: {cc_state.rcv_cwnd_pen: 100}}
        shows: [7.5.1/penalty-range]

  - id: responder/penalty/off-for-one-qp
    summary: Flow control that is off for one QP stays on for another.
    role: responder
    needs: [receiver_penalty]
    when: $max_qps >= 2
    steps:
      - connect: {qp: other, settings: {receiver_penalty: 50}}
      - connect: {settings: {receiver_penalty: 50, flow_control: false}}
      - send_probe: {}
      - expect_probe_answer: {fields: {cc_state.rcv_cwnd_pen: 0}}
        shows: [7.5.1/flow-control-off]
      - prepare: {length: 4, qp: other}
      - send: {qp: other}
      - expect_sack: {fields: {cc_state.rcv_cwnd_pen: 50}, qp: other}
        shows: [7.5.1/flow-control-off]

  - id: responder/penalty/off-from-the-start
    summary: A QP can be connected with flow control off, and its SACKs then carry no penalty.
    role: responder
    needs: [receiver_penalty]
    steps:
      - expect_connect_accepted: {settings: {receiver_penalty: 50, flow_control: false}}
        shows: [7.5.1/flow-control-off]
      - prepare: {length: 4}
      - send: {}
      - expect_sack: {fields: {cc_state.rcv_cwnd_pen: 0}}
        shows: [7.5.1/flow-control-off]
