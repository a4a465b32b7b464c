scenarios:
  - id: requester/timer/recovers-a-lost-packet
    summary: A packet of which nothing is heard is resent unchanged, with the rtx bit, and the write completes.
    role: requester
    needs: [$encapsulation]
    matrix:
      encapsulation: [ipv6, ipv4, srv6]
      loss:
        - {name: only, packets: 1, lost: [0]}
        - {name: tail, packets: 3, lost: [2]}
        - {name: everything, packets: 3, lost: [0, 1, 2]}
    steps:
      - connect: {encapsulation: $encapsulation, settings: {timeout: short}}
      - lose: {packets: $loss.lost, times: 2}
      - post: {packets: $loss.packets, last: -3}
      - expect_completions: {}
        shows: [7.4.1/ack-timer, 6.2.3/timer]

  - id: requester/timer/resends-each-kind-unchanged
    summary: Each packet of a WriteIMM is resent as it was, also across the wrap and after later messages.
    role: requester
    needs: [write_imm]
    matrix: {lost: [1, 2, 3], psn: [0, 0xFFFFFE]}
    steps:
      - connect: {settings: {timeout: short, sq_psn: $psn}}
      - lose: {packets: [$lost], times: 2}
      - post: {batch: [{length: 4}, {opcode: write_imm, packets: 3, last: 5, flags: [solicited]}, {packets: 2}]}
      - expect_completions: {}
        shows: [7.4.1/ack-timer, 6.2.3/timer]

  - id: requester/timer/lost-transport-ack
    summary: When all is SACKed but the Transport ACK is lost, the timer still brings the write to an end.
    role: requester
    matrix: {packets: [1, 4]}
    steps:
      - connect: {settings: {timeout: short}}
      - peer: {acks: never}
      - post: {packets: $packets}
      - expect_sent: {packets: $packets}
      - peer: {acks: asked}
      - expect_completions: {}
        shows: [7.4.1/ack-timer]

  - id: requester/timer/later-traffic-does-not-hold-it-off
    summary: A packet that keeps getting lost times out although later ones keep being SACKed.
    role: requester
    steps:
      - require_reading: {interpretation: timer-under-traffic, rules_out: any-traffic}
      - connect: {settings: {timeout: 10}}
      - lose: {packets: [0], times: always}
      - post: {length: 4, count: 28, every_ns: 400000}  # Outlasts two timeouts of four times their value.
      - expect_resent: {packets: [0], times: 2, within: now}
        shows: [7.4.1/ack-timer]

  - id: requester/timer/timeout-values
    summary: The timeout is 1.024 microseconds times 2 to the power of the attribute.
    role: requester
    when: $timeout >= $min_timeout
    matrix: {timeout: [0, 1, 4, 7, 8, 10, 12]}
    steps:
      - connect: {settings: {timeout: $timeout, linear_retries: 3}}
        shows: [7.4.2/attribute-range]
      - hold: {}
      - post: {length: 8}
      - expect_retries: {phase: linear}
        shows: [7.4.1/timeout-per-qp]

  - id: requester/timer/longest-timeouts
    summary: Timeouts of seconds are accepted and kept.
    role: requester
    tags: [long]
    matrix: {timeout: [16, 21, 24]}
    steps:
      - connect: {settings: {timeout: $timeout, linear_retries: 1, exponential_retries: 0}}
        shows: [7.4.2/attribute-range]
      - hold: {}
      - post: {length: 8}
      - expect_retries: {phase: linear}
        shows: [7.4.1/timeout-per-qp]

  - id: requester/timer/each-qp-its-own
    summary: Two QPs with different timeouts each keep to their own.
    role: requester
    when: $max_qps >= 2 and $min_timeout <= 8
    matrix: {timeout: [8, 10]}
    steps:
      - connect: {settings: {timeout: $timeout, linear_retries: 2}}
      - connect: {qp: other, settings: {timeout: 18 - $timeout, linear_retries: 2}}
      - hold: {}
      - hold: {qp: other}
      - post: {length: 8}
      - post: {length: 8, qp: other}
      - expect_retries: {phase: linear}
        shows: [7.4.1/timeout-per-qp]
      - expect_retries: {phase: linear, qp: other}
        shows: [7.4.1/timeout-per-qp]

  - id: requester/timer/schedule-and-limit
    summary: Linear retries come at the base timeout and exponential ones at doubling waits, and then the QP fails.
    role: requester
    matrix: {linear: [0, 1, 2, 7], exponential: [0, 1, 2, 4]}
    steps:
      - connect: {settings: {timeout: short, linear_retries: $linear, exponential_retries: $exponential}}
        shows: [7.4.2/attribute-range]
      - hold: {}
      - post: {length: 8}
      - expect_retries: {phase: linear}
        shows: [7.4.2/linear-retries]
      - expect_retries: {phase: exponential}
        shows: [7.4.2/exponential-retries]
      - expect_give_up: {}
        shows: [7.4.2/retry-limit]
      - expect_state: {state: error}
        shows: [7.4.2/retry-limit]

  - id: requester/timer/limit-flushes-the-rest
    summary: The write whose retries run out fails, after an earlier one succeeded and before later ones are flushed.
    role: requester
    steps:
      - connect: {settings: {timeout: short, linear_retries: 1, exponential_retries: 1}}
      - lose: {packets: [2], times: always}
      - post: {batch: [{length: 8}, {packets: 2}, {length: 8, count: 2}]}
      - expect_completions: {statuses: [success, retry_exc_err, wr_flush_err, wr_flush_err]}
        shows: [7.4.2/retry-limit, 6.2.4/error-state]

  - id: requester/timer/last-retry-succeeds
    summary: An answer to the very last retry completes the write, and the next write has all its retries again.
    role: requester
    matrix: {linear: [0, 2], exponential: [1, 2]}
    steps:
      - connect: {settings: {timeout: short, linear_retries: $linear, exponential_retries: $exponential}}
      - peer: {sacks: asked, probes: false}
      - lose: {packets: [0, 1], times: $linear + $exponential}
      - post: {length: 8}
      - expect_completions: {}
        shows: [7.4.2/retry-limit]
      - post: {length: 8}
      - expect_completions: {}
        shows: [7.4.2/retry-limit]

  - id: requester/timer/backoff-ends-with-progress
    summary: After a write got through on a late retry, the next one starts from the base timeout.
    role: requester
    steps:
      - connect: {settings: {timeout: short, linear_retries: 2, exponential_retries: 5}}
      - peer: {probes: false}
      - lose: {packets: [0], times: 5}
      - post: {length: 8}
      - expect_completions: {}
      - hold: {}
      - post: {length: 8}
      - expect_retries: {phase: linear, packet: 1}
        shows: [7.4.2/linear-retries]

  - id: requester/timer/backoff-is-capped
    summary: The doubling stops at 1.024 microseconds times 2^24.
    role: requester
    tags: [long]
    steps:
      - connect: {settings: {timeout: 23, linear_retries: 0, exponential_retries: 3}}
      - hold: {}
      - post: {length: 8}
      - expect_retries: {phase: exponential}
        shows: [7.4.2/exponential-retries]

  - id: requester/timer/for-ever
    summary: With an exponential count of 25 there is a 26th retry and more, and the write can still succeed.
    role: requester
    tags: [long]
    steps:
      - connect: {settings: {timeout: short, linear_retries: 0, exponential_retries: 25}}
        shows: [7.4.2/attribute-range]
      - hold: {}
      - post: {length: 8}
      - expect_retries: {phase: exponential, count: 20}
        shows: [7.4.2/exponential-retries]
      - expect_retries: {phase: exponential, count: 34}
        shows: [7.4.2/infinite-retry]
      - heal: {}
      - expect_completions: {}
        shows: [7.4.2/infinite-retry]

  - id: requester/timer/largest-finite-limit
    summary: An exponential count of 24 is still a limit.
    role: requester
    tags: [long]
    steps:
      - connect: {settings: {timeout: short, linear_retries: 0, exponential_retries: 24}}
      - hold: {}
      - post: {length: 8}
      - expect_sent: {packets: 1}
      - expect_give_up: {}
        shows: [7.4.2/retry-limit]

  - id: requester/timer/stops-when-all-is-acknowledged
    summary: An idle QP resends nothing and does not fail, however few retries it has.
    role: requester
    steps:
      - connect: {settings: {timeout: short, linear_retries: 0, exponential_retries: 0}}
      - post: {length: 8, count: 2}
      - expect_completions: {}
      - expect_not_resent: {timeouts: 4}
        shows: [7.4.1/timer-stops]
      - post: {length: 8}
      - expect_completions: {}
        shows: [7.4.1/timer-stops]

  - id: requester/timer/steady-progress-is-no-timeout
    summary: A QP that always has something outstanding, each packet answered in time, never times out.
    role: requester
    when: $min_timeout <= 9
    steps:
      - connect: {settings: {timeout: 9, linear_retries: 0, exponential_retries: 0}}
      - peer: {rtt: 100000}
      - post: {length: 8, count: 24, every_ns: 90000}
      - expect_completions: {}
        shows: [7.4.1/ack-timer]

  - id: requester/timer/restarts-after-a-late-nack
    summary: A packet that is resent for a late NACK gets a whole timeout from then.
    role: requester
    steps:
      - connect: {settings: {timeout: short}}
      - peer: {probes: false}
      - refuse: {packets: [0], reason: trimmed, late_percent: 50}
      - lose: {packets: [0], times: always}
      - post: {length: 8}
      - expect_base_timeout: {}
        shows: [7.4.4/timer-reset-on-resend]

  - id: requester/timer/nack-ends-the-backoff
    summary: A packet that had backed off and is then resent for a NACK waits only the base timeout.
    role: requester
    steps:
      - connect: {settings: {timeout: short, linear_retries: 1, exponential_retries: 10}}
      - peer: {probes: false}
      - lose: {packets: [0], times: 4}
      - refuse: {packets: [0], reason: trimmed}
      - lose: {packets: [0], times: always}
      - post: {length: 8}
      - expect_base_timeout: {}
        shows: [7.4.4/timer-reset-on-resend]
