scenarios:
  - id: connection/ready-to-send-later
    summary: A QP that goes from RTR to RTS keeps what it has received, and sends from then on.
    role: both
    steps:
      - connect: {state: rtr, settings: {sq_psn: 0x1234}}
      - prepare: {length: 8, count: 3}
      - send: {packets: [0, 2]}
      - wait: {}
      - set_state: {state: rts}
        shows: [10.2.1/qp-states]
      - finish: {}
        shows: [10.2.1/qp-states]
      - post: {length: 8}
      - expect_completions: {}
        shows: [10.2.1/qp-states]

  - id: connection/probe-before-rtr
    summary: A QP answers a reliability probe in the state RTR, and not yet in INIT.
    role: responder
    steps:
      - connect: {state: init}
      - send_probe: {probe_id: 1}
      - expect_silence: {}
        shows: [10.2.1/qp-states]
      - set_state: {state: rtr}
      - send_probe: {probe_id: 2}
      - expect_probe_answer: {}
        shows: [7.4.6/probe-answered]

  - id: connection/error-is-final
    summary: Only a reset leads out of the error state, in which a receive is flushed as soon as it is posted.
    role: responder
    needs: [write_imm]
    matrix: {state: [rtr, rts]}
    steps:
      - connect: {}
      - finish: {}
      - set_state: {state: error}
      - post_receives: {count: 1}
      - expect_receives: {count: 0, flushed: 1}
        shows: [10.2.1/qp-states]
      - expect_refusal: {op: set_state, qp: qp, state: $state}
        shows: [10.2.1/qp-states]

  - id: connection/destroyed-responder
    summary: A write for a QP that was destroyed is dropped.
    role: responder
    steps:
      - connect: {}
      - finish: {}
      - prepare: {length: 8}
      - call: {op: destroy_qp, qp: qp}
      - wait: {}
      - send_unacceptable: {packets: [1]}
      - expect_untouched: {packets: [1]}
        shows: [6.3.1/validation]

  - id: connection/destroyed-requester
    summary: A QP that is destroyed with work outstanding resends nothing.
    role: requester
    steps:
      - connect: {settings: {timeout: short}}
      - hold: {}
      - post: {length: 8}
      - expect_sent: {packets: 1}
      - call: {op: destroy_qp, qp: qp}
      - expect_not_resent: {timeouts: 2}
        shows: [10.2.1/reset-forgets]

  - id: connection/reset-forgets-attributes
    summary: A QP that is connected anew has the MTU and MPR of the new connection.
    role: responder
    when: $max_mpr >= 2 * $mpr_resolution
    steps:
      - connect: {mtu: max($mtus), settings: {mpr_dest: 2 * $mpr_resolution}}
      - finish: {}
      - set_state: {state: reset}
      - connect: {}
      - prepare: {packets: 2}
      - send_unacceptable: {packets: [0], shift: {bth.psn: 128 * $mpr_resolution}}
      - expect_untouched: {packets: [0]}
        shows: [10.2.1/reset-forgets]
      - finish: {}
        shows: [10.2.1/reset-forgets]

  - id: connection/reset-before-rts
    summary: A reset forgets the receives that were posted in INIT or RTR.
    role: responder
    needs: [write_imm]
    matrix: {state: [init, rtr]}
    steps:
      - connect: {state: $state}
      - post_receives: {count: 1}
      - set_state: {state: reset}
      - connect: {}
      - prepare: {opcode: write_imm}
      - send: {}
      - expect_receives: {count: 1}
        shows: [10.2.1/reset-forgets]
