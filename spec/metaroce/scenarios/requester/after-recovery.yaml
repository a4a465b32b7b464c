# What a timeout, a hold or a cancel leaves behind once it is over.
scenarios:
  - id: requester/after/first-packet-after-a-timeout
    summary: The first new packet after a timeout is resent by SACK like any other, with T clear.
    role: requester
    needs: [write, sack_vector]
    steps:
      - connect: {window: 4}
      - lose: {packets: [0]}
      - post: {packets: 1}
      - expect_completions: {}
      - expect_resends: {packets: [0]}
      - hold: {}
      - post: {packets: 3}
      - expect_sent: {}
      - send_ack: {through: 0, received: [2]}
      - expect_resends: {packets: [1]}
        shows: [4.6/sack-immediate]
      - expect_header: {packet: 1, copy: 1, fields: {meth.t: 0}}
        shows: [8.2/marks-only-on-resend]

  - id: requester/after/backoff-starts-afresh
    summary: Only successive timeouts make the RTO grow, and neither earlier ones nor idle time count.
    role: requester
    needs: [write, rto_backoff]
    matrix: {before: [{name: timeouts, lost: 5, idle: 0}, {name: idle-time, lost: 0, idle: 12}]}
    steps:
      - connect: {window: 1, settings: {rto_linear_retries: 2}}
        save: link
      - lose: {times: $before.lost}
      - post: {packets: 1}
      - expect_completions: {}
      - wait: {ns: $before.idle * $link.rto_ns}
      - forget_resends: {}
      - lose: {times: always}
      - post: {packets: 1}
      - expect_sent: {}
      - expect_timeout: {rto_ns: $link.rto_ns, times: 2}
        shows: [4.5.2/rto-formula]

  - id: requester/after/window-is-whole-after-a-hold
    summary: Once the refused message has been delivered, the tag sends a whole window at a time again.
    role: requester
    needs: [send]
    matrix:
      rnr:
        - {name: brnr, shows: 8.5.6/brnr-resumes-after-backoff}
        - {name: hrnr, shows: 5.4/hrnr-retried}
    steps:
      - connect: {window: 4}
      - steer: {action: $rnr.name, copies: 1, backoff: 1}
      - post: {opcode: send, packets: 1}
      - expect_completions: {}
      - hold: {}
      - post: {opcode: send, packets: 3}
      - expect_sent: {}
        shows: [$rnr.shows]

  - id: requester/after/later-packets-are-no-probes
    summary: The count of BRNR probes stops growing when the hold is over.
    role: requester
    needs: [send]
    steps:
      - connect: {window: 4}
      - steer: {action: brnr, packets: [0], copies: 1, backoff: 1}
      - post: {opcode: send, packets: 1}
      - expect_completions: {}
      - post: {opcode: send, packets: 3}
      - expect_completions: {}
      - expect_counter: {name: brnr_probes_sent, value: 1}
        shows: [4.10/count-brnr-probes]

  - id: requester/after/cancelled-backoff-is-gone
    summary: >-
      After an RNR-Cancel has ended a backoff, nothing is resent or paused at the time when that backoff would have
      ended.
    role: requester
    needs: [send]
    matrix: {rnr: [brnr, hrnr]}
    steps:
      - connect: {window: 2}
        save: link
      - steer: {action: $rnr, packets: [0], copies: 1, backoff: $link.backoff}
      - post: {opcode: send, packets: 1}
      - expect_sent: {}
      - start_clock: {}
      - send_cancel: {}
      - expect_completions: {at_once: true}
        shows: [4.10.1/cancel-resumes]
      - hold: {}
      - post: {opcode: send, packets: 2}
      - expect_sent: {}
        shows: [4.10.1/cancel-resumes]
      - expect_not_resent: {packets: [1], ns: $link.backoff_ns}
        shows: [4.10.1/cancel-resumes]

  # A device may count the time before the hold or start again, and both end within these bounds.
  - id: requester/after/qp-timeout-leaves-out-the-hold
    summary: The time of an HRNR's hold does not count towards the QP timeout, which runs again afterwards.
    role: requester
    needs: [write]
    steps:
      - choose_timers: {}
        save: timers
      - connect: {window: 1, settings: {qp_timeout: $timers.qp_timeout, retry_count: 0}}
      - lose: {times: always}
      - steer: {action: hrnr, copies: 1, backoff: "min($timers.qp_timeout - 1, 15)"}
      - post: {packets: 1}
      - expect_pending: {ns: "(5000 << min($timers.qp_timeout - 1, 15)) + 3 * $timers.qp_timeout_ns // 4"}
        shows: [10.4/hrnr-suspends-timeout]
      - expect_failed: {status: [retry_exc_err], by_ns: 5 * $timers.qp_timeout_ns // 2 + $timers.rto_ns}
        shows: [5.3.1/unreachable-fails-request]

  - id: requester/after/reset-ends-a-hold
    summary: A QP that is reset during a hold and connected again sends at once.
    role: requester
    needs: [send]
    matrix: {rnr: [brnr, hrnr]}
    steps:
      - connect: {}
      - steer: {action: $rnr, backoff: 15}
      - post: {opcode: send, packets: 1}
      - expect_sent: {}
      - start_clock: {}
      - reconnect: {}
      - post: {opcode: send, packets: 1}
      - expect_sent: {}
        shows: [8.1.1/send]

  - id: requester/after/reset-forgets-the-wqe-timeout
    summary: The time limit of a work request that a reset has removed does not fail the next connection.
    role: requester
    needs: [write]
    steps:
      - choose_timers: {}
        save: timers
      - connect: {window: 1, settings: {wqe_timeout_ns: 2 * $timers.rto_ns}}
      - lose: {times: always}
      - post: {packets: 1}
      - expect_sent: {}
      - reconnect: {}
      - wait: {ns: 4 * $timers.rto_ns}
      - post: {packets: 1}
      - expect_completions: {}
        shows: [5.4/configure-wqe-timeout]
