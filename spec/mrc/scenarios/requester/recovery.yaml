# Losses of replies, and retries of more than one kind.
scenarios:
  - id: requester/recovery/later-packet-times-out
    summary: When the oldest packet is acknowledged, the timer goes on for one that was sent well after it.
    role: requester
    when: $min_timeout <= 9
    steps:
      - connect: {settings: {timeout: 9}}
      - hold: {}
      - post: {length: 8, count: 3, every_ns: 100000}
      - send_sack: {through: 0}
      - send_ack: {through: 0}
      - expect_first_timeout: {packet: 1}
        shows: [7.4.1/ack-timer]

  - id: requester/recovery/transport-acks-lost
    summary: >-
      All is SACKed, after a loss or not, and the Transport ACKs of several timeouts are lost. The work completes.
    role: requester
    when: $min_timeout <= 8
    matrix:
      acknowledged: [0, 2]
      loss:
        - {name: none, lost: []}
        - {name: middle, lost: [3]}
        - {name: last, lost: [5]}
    steps:
      - connect: {settings: {timeout: 8}}
      - peer: {acks: never}
      - lose: {packets: $loss.lost}
      - post: {batch: [{packets: 3}, {packets: 2}, {length: 8}]}
      - expect_sent: {packets: 3}
      - wait: {ns: 10000}
      - send_ack: {through: $acknowledged}
      - wait: {ns: 1200000}
      - peer: {acks: always}
      - expect_completions: {}
        shows: [7.4.1/ack-timer]

  - id: requester/recovery/slow-transport-acks
    summary: Transport ACKs that come later than their SACKs cause no retry, as long as each is within its packet's timeout.
    role: requester
    when: $min_timeout <= 9
    steps:
      - connect: {settings: {timeout: 9, linear_retries: 0, exponential_retries: 0}}
      - peer: {acks: never}
      - post: {length: 8, every_ns: 250000}
      - post: {length: 8, every_ns: 100000}
      - send_ack: {through: 0}
      - wait: {ns: 250000}
      - send_ack: {through: 1}
      - expect_completions: {}
        shows: [7.4.2/retry-limit]

  - id: requester/recovery/one-count-for-timeouts-and-nacks
    summary: A packet that has spent its retries on timeouts gets no more for NACKs.
    role: requester
    steps:
      - connect: {settings: {timeout: short, linear_retries: 2, exponential_retries: 1}}
      - peer: {probes: false}
      - lose: {packets: [0], times: 3}
      - refuse: {packets: [0], reason: no_resource, times: always}
      - post: {length: 8}
      - expect_completions: {statuses: [retry_exc_err]}
        shows: [7.4.4/fatal-nack]
      # One resend may be fast loss detection, which need not count.
      - expect_not_resent: {more_than: 4}
        shows: [7.4.4/fatal-nack]

  - id: requester/recovery/nack-retries-return-with-progress
    summary: The retry count restarts with each write, so several writes in a row may each use all their retries on NACKs.
    role: requester
    steps:
      - connect: {settings: {linear_retries: 1, exponential_retries: 1}}
      - refuse: {packets: [0, 1, 2], reason: trimmed, times: 2}
      - spray: {packets: 3, batch: 1}
        shows: [7.4.2/retry-limit]

  - id: requester/recovery/holes-behind-few-sacks
    summary: Lost packets are resent before the timer although SACKs are so rare that some arrivals are never reported.
    role: requester
    when: $initial_window >= 100 * (min($mtus) + 84) and $loss_detection_packets <= 16
    steps:
      - connect: {}
      - peer: {sack_every: 90}
      - lose: {packets: [1, 40, 75]}
      - post: {packets: 98}
      - post: {length: 4, count: 20, every_ns: $loss_detection_ns // 4 + 2 * $reaction_ns + 4000}
      - expect_completions: {within: feedback}
        shows: [6.2.3/fast-loss-detection]

  - id: requester/recovery/second-loss
    summary: A loss is found before the timer also long after another, and after the round trip has grown shorter.
    role: requester
    when: $initial_window >= 5 * min($mtus) + 512 and $loss_detection_packets <= 64
    steps:
      - connect: {}
      - peer: {rtt: 6000}
      - lose: {packets: [1, $loss_detection_packets + 112]}
      - post: {packets: $loss_detection_packets + 5}
      - post: {length: 4, count: 6, every_ns: $loss_detection_ns // 4 + 2 * $reaction_ns + 4000}
      - expect_completions: {within: feedback}
        shows: [6.2.3/fast-loss-detection]
      - peer: {rtt: 4000}
      - post: {packets: 100}
      - expect_completions: {}
      - post: {packets: $loss_detection_packets + 5}
      - post: {length: 4, count: 6, every_ns: $loss_detection_ns // 4 + 2 * $reaction_ns + 4000}
      - expect_completions: {within: feedback}
        shows: [6.2.3/fast-loss-detection]

  - id: requester/recovery/gap-does-not-hold-up-a-neighbour
    summary: A QP goes on while another to the same destination waits for a lost packet at the edge of its MPR.
    role: requester
    when: $max_qps >= 2 and $initial_window >= 32768
    steps:
      - connect: {}
      - connect: {qp: second}
      - lose: {packets: [0], times: always}
      - post: {length: 4, count: 128 * $mpr_resolution + 4}
      - expect_stall: {}
      - post: {packets: 4, qp: second}
      - expect_completions: {qp: second}
        shows: [8.3/qps-take-turns]

  - id: requester/recovery/nack-is-no-timeout
    summary: Without linear retries, a packet that is resent for a NACK waits no longer than a new packet does.
    role: requester
    when: $min_timeout <= 9
    steps:
      - connect: {settings: {timeout: 9, linear_retries: 0}}
      - peer: {probes: false}
      - refuse: {packets: [0], reason: trimmed}
      - lose: {packets: [0], times: always}
      - post: {length: 8}
      - expect_resent: {packets: [0]}
      - expect_first_timeout: {}
        shows: [7.4.4/timer-reset-on-resend]

  - id: requester/recovery/earliest-deadline-first
    summary: After the oldest packet is acknowledged, the next oldest times out before one that was sent much later.
    role: requester
    when: $min_timeout <= 9
    steps:
      - require_reading: {interpretation: timer-under-traffic, rules_out: any-traffic}
      - require_reading: {interpretation: timer-tolerance, rules_out: four-times}
      - connect: {settings: {timeout: 9}}
      - hold: {}
      - post: {length: 8, count: 2, every_ns: 30000}
      - send_sack: {through: 0}
      - send_ack: {through: 0}
      - wait: {ns: 300000}
      - post: {length: 8}
      - wait: {ns: 230000 + 5243 * $timer_slack_percent}
      - expect_resent: {packets: [1], within: now}
        shows: [7.4.1/ack-timer]

  - id: requester/recovery/bitmap-moves-up
    summary: Packets that a bitmap reports after its anchor has moved up are not resent when a hole times out.
    role: requester
    when: $initial_window >= 16 * min($mtus)
    steps:
      - connect: {settings: {timeout: short}}
      - peer: {holding: true, probes: false}
      - post: {packets: 12}
      - expect_sent: {packets: 12}
      - send_sack: {packets: [5, 6]}
      - send_sack: {packets: [7, 8, 9, 10, 11, 0, 1]}
      - expect_resent: {packets: [2], times: 2, within: timer}
      - expect_reports_heeded: {may_go_back_to: 2}
        shows: [7.5.5.5/sack-understood]

  - id: requester/recovery/new-connection-after-the-limit
    summary: A QP whose retries ran out works after a reset, and no timer of the earlier connection disturbs it.
    role: requester
    when: $min_timeout <= 9
    steps:
      - connect: {settings: {timeout: 9, linear_retries: 0, exponential_retries: 0}}
      - hold: {}
      - post: {length: 8, count: 2, every_ns: 200000}
      - expect_completions: {statuses: [retry_exc_err, wr_flush_err]}
        shows: [7.4.2/retry-limit]
      - set_state: {state: reset}
      - connect: {}
      - wait: {ns: 600000}
      - spray: {packets: 2}
        shows: [10.2.1/reset-forgets]
