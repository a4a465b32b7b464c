# Windows count full packets. Each NSCC scenario turns off every mechanism but its own, and its bounds leave room for
# either send gate and for any way of averaging the delay.
scenarios:
  - id: requester/nscc/trims-narrow-the-window
    summary: Each trimmed packet takes its size off the window, down to one packet.
    role: requester
    needs: [nscc]
    matrix: {trims: [6, 16, 40]}
    steps:
      - nscc: {}
      - connect: {settings: {cc_profile: 1}}
      - congest: {queue_percent: 300, trims: $trims}
      - stream: {}
      - expect_cwnd: {rounds: 5, at_most: "max(34 - $trims, 3)", at_least: 30 - $trims}
        shows: [8.2/loss-narrows-window]
      - expect_cwnd: {rounds: 3, at_least: 1}
        shows: [8.2/window-limits]

  - id: requester/nscc/losses-narrow-the-window
    summary: Each packet that is taken for lost leaves the bytes in flight, and takes its size off the window.
    role: requester
    needs: [nscc]
    when: $loss_detection_packets <= 64 and $loss_detection_ns <= 200000
    steps:
      - nscc: {window: 24}
      - connect: {settings: {cc_profile: 1}}
      - congest: {queue_percent: 300}
      - lose: {packets: [1, 3, 5, 7, 9, 11]}
      - stream: {packets: 160}
      - expect_resent: {packets: [1, 3, 5, 7, 9, 11]}
        shows: [6.2.3/fast-loss-detection]
      - expect_cwnd: {rounds: 3, at_least: 16, at_most: 20}
        shows: [8.2/loss-narrows-window]

  - id: requester/nscc/proportional-increase
    summary: Unmarked feedback below the target widens a narrowed window, up to its maximum and no further.
    role: requester
    needs: [nscc]
    steps:
      - nscc: {window: 24}
      - connect: {settings: {cc_profile: 1}}
      - congest: {queue_percent: 300, trims: 14}
      - stream: {}
      - expect_cwnd: {rounds: 3, at_most: 16}
        save: before
      - congest: {queue_percent: 30}
      - expect_cwnd: {rounds: 8, at_least: $before + 2}
        shows: [8.2/proportional-increase]
      - expect_within_window: {}
        shows: [8.2/window-limits]

  - id: requester/nscc/fair-increase
    summary: Unmarked feedback above the target widens the window by fi each round trip, and by nothing else.
    role: requester
    needs: [nscc]
    matrix: {fi: [0, 1, 3]}
    steps:
      - nscc: {window: 40, fi: $fi}
      - connect: {settings: {cc_profile: 1}}
      - congest: {queue_percent: 300, trims: 30}
      - stream: {}
      - expect_cwnd: {rounds: 3, at_most: 22}
        save: before
      - expect_cwnd: {rounds: 4, at_least: $before + 2 * $fi - 1, at_most: $before + 6 * $fi + 1}
        shows: [8.2/fair-increase]

  - id: requester/nscc/increase-by-period
    summary: Each adjustment period adds eta to the window.
    role: requester
    needs: [nscc]
    steps:
      - nscc: {window: 40, eta: 1}
      - connect: {settings: {cc_profile: 1}}
      - congest: {queue_percent: 300, trims: 30}
      - stream: {}
      - expect_cwnd: {rounds: 3, at_most: 28}
        save: before
      - expect_cwnd: {rounds: 5, at_least: $before + 3}
        shows: [8.2/fair-increase]

  - id: requester/nscc/mark-alone-holds
    summary: Marks without queueing delay neither cut the window nor widen it.
    role: requester
    needs: [nscc]
    steps:
      - nscc: {fi: 2}
      - connect: {settings: {cc_profile: 1}}
      - congest: {queue_percent: 30, marks: -1, trims: 14}
      - stream: {}
      - expect_cwnd: {rounds: 3}
        save: before
      - expect_cwnd: {rounds: 4, at_least: "max($before - 1, 14)", at_most: $before + 1}
        shows: [8.2/mark-alone-holds]

  - id: requester/nscc/decrease
    summary: Marks with a long queue cut the window again and again.
    role: requester
    needs: [nscc]
    steps:
      - nscc: {}
      - connect: {settings: {cc_profile: 1}}
      - congest: {queue_percent: 1200, marks: -1}
      - stream: {}
      - expect_cwnd: {rounds: 10, at_most: 8, or_sooner: true}
        shows: [8.2/multiplicative-decrease]
      - expect_cwnd: {rounds: 10, at_least: 1}
        shows: [8.2/window-limits]

  - id: requester/nscc/decrease-is-bounded
    summary: A burst of marks cuts the window once, by no more than gamma and max_md_jump allow.
    role: requester
    needs: [nscc]
    matrix:
      limit:
        - {name: default, gamma: 80, jump: 50, least: 14}
        - {name: small-jump, gamma: 80, jump: 85, least: 25}
        - {name: small-gamma, gamma: 15, jump: 50, least: 25}
    steps:
      - nscc: {gamma_percent: $limit.gamma, max_md_jump_percent: $limit.jump}
      - connect: {settings: {cc_profile: 1}}
      - congest: {queue_percent: 1000}
      - stream: {}
      - expect_cwnd: {rounds: 4, at_least: 30}
        shows: [8.2/fair-increase]
      - congest: {queue_percent: 1000, marks: 3}
      - expect_cwnd: {rounds: 3, at_least: $limit.least}
        shows: [8.2/multiplicative-decrease]

  - id: requester/nscc/fast-increase
    summary: After a window of feedback without any delay, the window multiplies from round to round.
    role: requester
    needs: [nscc]
    when: $reaction_ns <= 2000 and $link_gbps >= 100
    steps:
      - nscc: {window: 64, fi_scale: 2, target_percent: 6, base_percent: 150}
      - connect: {settings: {cc_profile: 1}}
      - stream: {packets: 128}
      - peer: {penalty: 127}
      - expect_cwnd: {rounds: 6, at_most: 4, or_sooner: true}
      - peer: {penalty: 0}
      - expect_cwnd: {rounds: 8, at_least: 48, or_sooner: true}
        shows: [8.2/fast-increase]

  - id: requester/nscc/quick-adapt
    summary: A long delay or a trim, while little gets through, drops the window to what got through.
    role: requester
    needs: [nscc]
    matrix:
      cause:
        - {name: delay, threshold: 400, trims: 0}
        - {name: trim, threshold: 1000000, trims: 1}
    steps:
      - nscc: {qa_gate: 1, qa_threshold_percent: $cause.threshold}
      - connect: {settings: {cc_profile: 1}}
      - congest: {queue_percent: 250, spacing_percent: 50}
      - stream: {}
      - expect_cwnd: {rounds: 1}
      - congest: {queue_percent: 250, spacing_percent: 50, trims: $cause.trims}
      - expect_cwnd: {rounds: 4, at_most: 16, or_sooner: true}
        shows: [8.2/quick-adapt]

  - id: requester/nscc/quick-adapt-holds-back
    summary: Quick adapt does not fire when it is off, when enough gets through, or without a cause.
    role: requester
    needs: [nscc]
    matrix:
      reason:
        - {name: disabled, gate: null, threshold: 400}
        - {name: enough-goodput, gate: 4, threshold: 400}
        - {name: no-cause, gate: 1, threshold: 1000000}
    steps:
      - nscc: {qa_gate: $reason.gate, qa_threshold_percent: $reason.threshold}
      - connect: {settings: {cc_profile: 1}}
      - congest: {queue_percent: 250, spacing_percent: 50}
      - stream: {}
      - expect_cwnd: {rounds: 3, at_least: 28}
        shows: [8.2/quick-adapt]

  - id: requester/nscc/penalty
    summary: A penalty that lasts a round trip takes at least its share off the window.
    role: requester
    needs: [nscc]
    matrix:
      case:
        - {name: half, penalty: 64, at_most: 18}
        - {name: full, penalty: 127, at_most: 3}
    steps:
      - nscc: {}
      - connect: {settings: {cc_profile: 1}}
      - stream: {}
      - expect_cwnd: {rounds: 1}
      - peer: {penalty: $case.penalty}
      - expect_cwnd: {rounds: 3, at_most: $case.at_most}
        shows: [8.2/receiver-penalty]
      - expect_cwnd: {rounds: 4, at_least: 1, at_most: $case.at_most}
        shows: [8.2/receiver-penalty]

  - id: requester/nscc/restore
    summary: When a penalty ends, the earlier window comes back if the restore flag asks for it, and only then.
    role: requester
    needs: [nscc]
    matrix:
      case:
        - {name: asked, restore: true, at_least: 20, at_most: 26}
        - {name: not-asked, restore: false, at_least: 1, at_most: 6}
    steps:
      - nscc: {}
      - connect: {settings: {cc_profile: 1}}
      - congest: {queue_percent: 300, trims: 8}
      - stream: {}
      - expect_cwnd: {rounds: 3, at_least: 21, at_most: 26}
      - peer: {penalty: 127, restore: $case.restore}
      - expect_cwnd: {rounds: 4, at_most: 4}
      - peer: {penalty: 0}
      - expect_cwnd: {rounds: 3, at_least: $case.at_least, at_most: $case.at_most}
        shows: [8.2/window-restored]

  - id: requester/nscc/service-time-is-no-queue
    summary: Marked replies that are late only by the responder's reported service time do not cut the window.
    role: requester
    needs: [nscc, service_time]
    steps:
      - nscc: {}
      - connect: {settings: {cc_profile: 1, peer_service_time: true}}
        shows: [7.5.5.8/both-roles]
      - congest: {service_percent: 1200, marks: -1}
      - stream: {}
      - expect_cwnd: {rounds: 6, at_least: 28}
        shows: [7.5.5.8/service-time-subtracted, 7.5.5.8/both-roles]

  - id: requester/nscc/service-time-with-timestamps
    summary: A requester that stamps its packets does so in the unit that the responder can compensate.
    role: requester
    needs: [nscc, service_time, timestamps]
    steps:
      - nscc: {}
      - connect: {settings: {cc_profile: 1, peer_service_time: true, timestamps: true}}
      - congest: {service_percent: 1200, marks: -1}
      - stream: {}
      - expect_cwnd: {rounds: 6, at_least: 28}
        shows: [7.5.5.8/stamps-in-standard-unit]

  - id: requester/nscc/delay-from-timestamps
    summary: A requester that stamps its packets reads a long queue from the stamps, also across their wrap.
    role: requester
    needs: [nscc, timestamps]
    matrix:
      path:
        - {name: long-queue, queue: 1200, at_least: 1, at_most: 12}
        - {name: short-queue, queue: 30, at_least: 28, at_most: 33}
    steps:
      - nscc: {}
      - connect: {settings: {cc_profile: 1, timestamps: true}}
      - wait: {ns: 8340000}
      - congest: {queue_percent: $path.queue, marks: -1}
      - stream: {}
      - expect_cwnd: {rounds: 7, at_least: $path.at_least, at_most: $path.at_most}
        shows: [8.2/multiplicative-decrease]

  - id: requester/nscc/timestamp-field-is-ignored
    summary: >-
      Without a TSETH or agreed service time, whatever is in a SACK's timestamp field neither adds delay nor hides it.
    role: requester
    needs: [nscc]
    matrix:
      path:
        - {name: short-queue, queue: 30, round_trips: 100, at_least: 28, at_most: 33}
        - {name: long-queue, queue: 1200, round_trips: 12, at_least: 1, at_most: 12}
    steps:
      - nscc: {}
        save: rtt
      - connect: {settings: {cc_profile: 1}}
      - peer: {unstamped_field: $path.round_trips * $rtt // 128}
      - congest: {queue_percent: $path.queue, marks: -1}
      - stream: {}
      - expect_cwnd: {rounds: 7, at_least: $path.at_least, at_most: $path.at_most}
        shows: [8.4/unstamped-ignores-timestamp]

  - id: requester/nscc/ambiguous-reply-is-no-sample
    summary: >-
      A late SACK for the original packet, arriving just after the retransmission, is not mistaken for a very short
      round trip.
    role: requester
    needs: [nscc]
    steps:
      - nscc: {target_percent: 30}
        save: rtt
      - connect: {settings: {cc_profile: 1}}
      - hold: {}
      - post: {packets: 1}
      - wait: {ns: $rtt + $reaction_ns + 1000}
      - send_nack: {packet: 0, reason: no_resource}
      - expect_resent: {packets: [0]}
        shows: [7.4.4/retriable-nack]
      - send_sack: {through: 0, originals: true}
      - send_ack: {through: 0}
      - peer: {holding: false}
      - wait: {ns: 2 * $rtt}
      # From a base that is too low, the path would look as if it had a queue.
      - congest: {marks: -1}
      - stream: {}
      - expect_cwnd: {rounds: 6, at_least: 28}
        shows: [8.4/ambiguous-rtt-unused]
