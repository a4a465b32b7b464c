scenarios:
  - id: connection/no-exchange-on-the-wire
    summary: Connecting sends nothing, and the first write works with the attributes that were given out of band.
    role: requester
    steps:
      - connect: {settings: {sq_psn: 0xABCDEF}}
        shows: [10.1.2.2/out-of-band-attributes]
      - expect_no_packet: {but: [probe, endpoint_request]}
        shows: [10.1.2.2/out-of-band-attributes]
      - post: {length: 8}
      - expect_completions: {}
        shows: [10.1.2.2/out-of-band-attributes]

  - id: connection/responder-needs-no-exchange
    summary: A responder takes its first write without any set-up packet, from the state RTR on.
    role: responder
    matrix: {state: [rtr, rts]}
    steps:
      - connect: {state: $state, settings: {rq_psn: 0x654321}}
      - expect_no_packet: {but: [probe, endpoint_request]}
        shows: [10.1.2.2/out-of-band-attributes]
      - prepare: {length: 8}
      - finish: {}
        shows: [10.2.1/qp-states, 10.1.2.2/out-of-band-attributes]

  - id: connection/both-directions
    summary: One QP writes and is written to at once, each direction with its own PSNs and losses.
    role: both
    needs: [write_imm, $encapsulation]
    matrix:
      encapsulation: [ipv6, ipv4, srv6]
      psns:
        - {name: same, sq: 7, rq: 7}
        - {name: apart, sq: 0xFFFFFE, rq: 0x800000}
    steps:
      - connect: {encapsulation: $encapsulation, settings: {sq_psn: $psns.sq, rq_psn: $psns.rq}}
      - prepare: {batch: [{packets: 2}, {opcode: write_imm, packets: 2}]}
      - refuse: {packets: [1], reason: trimmed}
      - post: {batch: [{opcode: write_imm, packets: 3}, {length: 5}]}
      - send: {order: reverse, ack_request: all, pace: burst}
      - expect_completions: {}
        shows: [6.2.1/completion]
      - expect_receives: {count: 1}
        shows: [6.3.2/immediate-completion]
      - finish: {}
        shows: [6.3/out-of-order]

  - id: connection/replies-pass-a-shut-window
    summary: A QP whose own writes are blocked by a closed window still acknowledges what it receives.
    role: both
    steps:
      - connect: {}
      - hold: {}
      - post: {packets: 130}
      - expect_stall: {}
      - prepare: {length: 8}
      - finish: {}
        shows: [6.3.1/transport-ack]

  - id: connection/responder-error-stops-the-requester
    summary: A fatal error in what a QP receives flushes what it was sending.
    role: both
    steps:
      - connect: {}
      - hold: {}
      - post: {length: 8}
      - prepare: {length: 8, key: no_remote_write}
      - send: {}
      - expect_nak: {statuses: [remote_access_error]}
      - expect_completions: {statuses: [wr_flush_err], within: feedback}
        shows: [6.3.5/error-state]

  - id: connection/not-ready-to-receive
    summary: A QP in the state INIT drops a write, and takes it in RTR.
    role: responder
    steps:
      - connect: {state: init}
      - prepare: {length: 8}
      - send_unacceptable: {packets: [0]}
      - expect_silence: {}
        shows: [10.2.1/qp-states]
      - expect_untouched: {packets: [0]}
        shows: [10.2.1/qp-states]
      - set_state: {state: rtr}
      - finish: {}
        shows: [10.2.1/qp-states]

  - id: connection/not-ready-to-send
    summary: A QP in the state RTR sends no write.
    role: both
    steps:
      - connect: {state: rtr}
      - prepare: {length: 8}
      - finish: {}
      - expect_not_sent: {write: {length: 8}}
        shows: [10.2.1/qp-states]

  - id: connection/error-flushes-sends
    summary: A QP that is moved to the error state flushes its work in order and falls silent.
    role: requester
    steps:
      - connect: {settings: {timeout: short}}
      - hold: {}
      - post: {length: 8, count: 3}
      - expect_sent: {packets: 1}
      - set_state: {state: error}
      - expect_completions: {statuses: [wr_flush_err, wr_flush_err, wr_flush_err], within: feedback}
        shows: [10.2.1/qp-states]
      - expect_not_resent: {timeouts: 2}
        shows: [6.2.4/error-state]

  - id: connection/error-flushes-later-sends
    summary: A work request that is posted in the error state is flushed.
    role: requester
    steps:
      - connect: {}
      - post: {length: 8}
      - expect_completions: {}
      - set_state: {state: error}
      - expect_state: {state: error}
      - post: {length: 8}
      - expect_completions: {statuses: [success, wr_flush_err]}
        shows: [6.2.4/error-state]

  - id: connection/error-flushes-receives
    summary: A QP that is moved to the error state flushes its receives, and a waiting WriteIMM never completes.
    role: responder
    needs: [write_imm]
    steps:
      - connect: {}
      - prepare: {batch: [{length: 8}, {opcode: write_imm, length: 8}], receives: 2}
      - send: {packets: [1]}
      - expect_sack: {}
        shows: [7.5.2/sack-on-ack-request]
      - set_state: {state: error}
      - send_unacceptable: {packets: [0]}
      - expect_receives: {count: 0, flushed: 2}
        shows: [10.2.1/qp-states]
      - expect_untouched: {packets: [0]}
        shows: [6.3.5/error-state]

  - id: connection/reset-responder
    summary: A responder that is reset with a gap open starts afresh, at the same PSNs or at others.
    role: responder
    matrix: {psn: [100, 0x400000]}
    steps:
      - connect: {settings: {rq_psn: 100}}
      - prepare: {length: 200, count: 5}
      - send: {packets: [0, 2, 4]}
      - expect_sack: {}
        shows: [7.5.2/sack-on-ack-request]
      - set_state: {state: reset}
        shows: [10.2.1/qp-states]
      - expect_state: {state: reset}
        shows: [10.2.1/qp-states]
      - connect: {settings: {rq_psn: $psn}}
        shows: [10.2.1/qp-states]
      - prepare: {length: 8, count: 6}
      - send: {packets: [3]}
      - finish: {}
        shows: [10.2.1/reset-forgets]

  - id: connection/reset-with-a-waiting-immediate
    summary: An immediate that waited when the QP was reset neither completes nor holds its slot.
    role: responder
    needs: [write_imm]
    steps:
      - connect: {}
      - prepare: {batch: [{length: 8}, {opcode: write_imm, length: 8}]}
      - send: {packets: [1]}
      - wait: {}
      - set_state: {state: reset}
      - connect: {}
      - prepare: {batch: [{length: 8, count: 2}, {opcode: write_imm, length: 8}], receives: 2}
      - send: {order: reverse}
      - expect_receives: {count: 1}
        shows: [10.2.1/reset-forgets]

  - id: connection/old-packet-after-reset
    summary: A write of the old connection that arrives after the QP was reset, or connected anew, is not executed.
    role: responder
    matrix: {psn: [0x1000, 0x900000]}
    steps:
      - connect: {}
      - prepare: {length: 8, count: 3}
      - send: {packets: [0]}
      - expect_ack: {}
      - send_late: {packet: 1, after_ns: 100000}
      - send_late: {packet: 2, after_ns: 300000}
      - set_state: {state: reset}
      - wait: {ns: 150000}
      - connect: {settings: {rq_psn: $psn}}
      - wait: {ns: 200000}
      - expect_no_stray_write: {}
        shows: [10.2.1/reset-forgets]
      - prepare: {length: 8, count: 3}
      - finish: {}
        shows: [10.2.1/reset-forgets]

  - id: connection/reset-after-an-error
    summary: A responder that has failed works again after a reset.
    role: responder
    steps:
      - connect: {}
      - prepare: {batch: [{length: 8}, {length: 8, key: no_remote_write}]}
      - send: {}
      - expect_nak: {statuses: [remote_access_error]}
      - set_state: {state: reset}
      - connect: {}
      - prepare: {length: 8, count: 3}
      - finish: {}
        shows: [10.2.1/reset-forgets]

  - id: connection/reset-requester
    summary: A requester that is reset with work outstanding numbers afresh, and resends and completes nothing old.
    role: requester
    matrix: {psn: [0, 0x5000]}
    steps:
      - connect: {settings: {timeout: short}}
      - lose: {packets: [2], times: always}
      - post: {batch: [{length: 8}, {packets: 20}]}
      - expect_sent: {packets: 3}
      - wait: {ns: 10000}
      - set_state: {state: reset}
      - wait: {ns: 10000}
      - connect: {settings: {sq_psn: $psn, timeout: short}}
      - post: {batch: [{packets: 4}, {length: 8}]}
      - expect_completions: {}
        shows: [10.2.1/reset-forgets]
      - expect_not_resent: {timeouts: 2}
        shows: [10.2.1/reset-forgets]

  - id: connection/old-ack-after-reset
    summary: An ACK of the old connection that arrives after the QP was connected anew completes nothing.
    role: requester
    steps:
      - connect: {settings: {sq_psn: 0x2000}}
      - post: {length: 8}
      - expect_completions: {}
      - peer: {rtt: 200000}
      - post: {length: 8}
      - expect_sent: {packets: 2}
      - set_state: {state: reset}
      - connect: {settings: {sq_psn: 0x1000}}
      - hold: {}
      - post: {length: 8}
      - wait: {ns: 200000}
      - expect_completions: {statuses: []}
        shows: [6.2.4/ghost-acknowledge]
      - heal: {}
      - expect_completions: {}
        shows: [10.2.1/reset-forgets]
