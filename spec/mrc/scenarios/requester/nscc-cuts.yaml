# What cuts NSCC's window, and by how much. Windows count full packets; under a long queue nothing widens one.
scenarios:
  - id: requester/nscc/size-of-one-cut
    summary: >-
      After a long, steady queue, one ECN mark cuts the window by gamma times the share of the delay that is above the
      target.
    role: requester
    needs: [nscc]
    matrix:
      cut:
        - {name: by-gamma, target: 200, gamma: 50, jump: 10, least: 18, most: 22}
        - {name: by-the-jump, target: 200, gamma: 100, jump: 75, least: 22, most: 25}
        - {name: near-the-target, target: 700, gamma: 100, jump: 10, least: 20, most: 27}
    steps:
      - nscc: {target_percent: $cut.target, gamma_percent: $cut.gamma, max_md_jump_percent: $cut.jump}
      - connect: {settings: {cc_profile: 1}}
      - congest: {queue_percent: 1000}
      - stream: {}
      - expect_cwnd: {rounds: 6, at_least: 30}
      - congest: {queue_percent: 1000, marks: 1}
      - expect_cwnd: {rounds: 2, at_least: $cut.least, at_most: $cut.most}
        shows: [8.2/multiplicative-decrease]

  - id: requester/nscc/delay-counts-from-the-shortest-round-trip
    summary: Queueing delay is detected even when the configured base RTT is longer than the round trip with the queue.
    role: requester
    needs: [nscc]
    steps:
      - nscc: {base_percent: 1200}
      - connect: {settings: {cc_profile: 1}}
      - congest: {marks: -1}
      - stream: {}
      - expect_cwnd: {rounds: 1}
      - congest: {queue_percent: 1000, marks: -1}
      - expect_cwnd: {rounds: 10, at_most: 20, or_sooner: true}
        shows: [8.2/base-rtt]

  - id: requester/nscc/default-target
    summary: Marks cut the window above the default target delay, and not below it.
    role: requester
    needs: [nscc, $network.needs]
    when: $reaction_ns <= 1000
    matrix:
      network:
        - {name: trimming, needs: trimmable, trims: true, below: 72, above: 95}
        - {name: dropping, needs: nscc, trims: false, below: 96, above: 130}
    steps:
      - nscc: {gamma_percent: 100, config: {target_delay: null}}
      - connect: {settings: {cc_profile: 1, peer_trim_nack: $network.trims}}
      - congest: {queue_percent: $network.below - $reaction_ns // 100, marks: -1}
      - stream: {}
      - expect_cwnd: {rounds: 10, at_least: 31}
        shows: [8.2/defaults]
      - congest: {queue_percent: $network.above, marks: -1}
      - expect_cwnd: {rounds: 12, at_most: 28, or_sooner: true}
        shows: [8.2/defaults]

  - id: requester/nscc/only-trim-nacks-narrow
    summary: >-
      A NACK for a packet that a switch trimmed reduces the window by that packet. A NACK for a lack of resources does
      not.
    role: requester
    needs: [nscc]
    matrix:
      nack:
        - {name: trimmed, window: 8}
        - {name: no_pkt_buffer, window: 16}
    steps:
      - nscc: {window: 16}
      - connect: {settings: {cc_profile: 1}}
      - congest: {queue_percent: 300}
      - refuse: {packets: [1, 2, 3, 4, 5, 6, 7, 8], reason: $nack.name}
      - stream: {}
      - expect_cwnd: {rounds: 3, at_least: $nack.window - 1, at_most: $nack.window + 1}
        shows: [8.2/loss-narrows-window]

  - id: requester/nscc/timeouts-narrow-the-window
    summary: Each packet that times out takes its size off the window.
    role: requester
    needs: [nscc]
    when: $min_timeout <= 11
    steps:
      - nscc: {window: 16}
      - connect: {settings: {cc_profile: 1, timeout: 11}}
      - congest: {queue_percent: 300}
      - lose: {packets: [0, 1, 2, 3, 4, 5]}
      - post: {packets: 6}
      - expect_completions: {}
      - stream: {}
      - expect_cwnd: {rounds: 2, at_least: 8, at_most: 11}
        shows: [8.2/loss-narrows-window]

  - id: requester/nscc/losses-do-not-use-up-the-window
    summary: The requester keeps sending and resending even after more packets have timed out than the largest window holds.
    role: requester
    needs: [nscc]
    when: $min_timeout <= 11
    steps:
      - nscc: {window: 4}
      - connect: {settings: {cc_profile: 1, timeout: 11}}
      - lose: {packets: [0, 1, 2, 3, 4, 5]}
      # Two at a time, since a QP with one timer repairs one packet for each timeout.
      - post: {packets: 2}
      - expect_completions: {}
        shows: [7.4.1/ack-timer]
      - post: {packets: 2}
      - expect_completions: {}
        shows: [7.4.1/ack-timer]
      - post: {packets: 2}
      - expect_completions: {}
        shows: [7.4.1/ack-timer]

  # The first SACK starts a period, which lasts the base RTT and the target delay: three round trips.
  - id: requester/nscc/quick-adapt-by-period
    summary: >-
      A trim sets the window to the delivered bytes only if a period has ended and those bytes are below the limit that
      qa_gate sets.
    role: requester
    needs: [nscc]
    matrix:
      case:
        - {name: below-half, gate: 1, through: 14, window: 14}
        - {name: above-half, gate: 1, through: 18, window: 31}
        - {name: below-an-eighth, gate: 3, through: 3, window: 3}
        - {name: above-an-eighth, gate: 3, through: 6, window: 31}
    steps:
      - nscc: {qa_gate: $case.gate}
        save: rtt
      - connect: {settings: {cc_profile: 1}}
      - hold: {}
      - post: {packets: 120}
      - expect_sent: {packets: 29}
      - send_sack: {through: 0}
      - send_sack: {through: $case.through}
      - wait: {ns: 33 * $rtt // 10}
      - send_nack: {packet: 20, reason: trimmed_lasthop}
      - expect_stall: {}
        save: highest
      - send_sack: {through: $highest}
      - expect_stall: {at_least: $highest + $case.window - 2, at_most: $highest + $case.window + 2}
        shows: [8.2/quick-adapt]

  - id: requester/nscc/quick-adapt-by-default
    summary: Unless configured, and without trimming, quick adapt fires above four times the target delay and not below.
    role: requester
    needs: [nscc]
    matrix:
      delay:
        - {name: below, round_trips: 6, least: 28, most: 33}
        - {name: above, round_trips: 9, least: 1, most: 5}
    steps:
      - nscc: {config: {disable_qa: null, qa_gate: null, qa_threshold: null}}
        save: rtt
      - connect: {settings: {cc_profile: 1, peer_trim_nack: false}}
      - hold: {}
      - post: {packets: 80}
      - expect_sent: {packets: 29}
      - send_sack: {through: 0}
      - wait: {ns: $delay.round_trips * $rtt}
      - send_sack: {through: 3}
      - expect_stall: {}
        save: highest
      - send_sack: {through: $highest}
      - expect_stall: {at_least: $highest + $delay.least, at_most: $highest + $delay.most}
        shows: [8.2/defaults]

  - id: requester/nscc/quick-adapt-waits-for-its-period
    summary: A trim before a period is over takes only its own packet off the window.
    role: requester
    needs: [nscc]
    steps:
      - nscc: {qa_gate: 1}
        save: rtt
      - connect: {settings: {cc_profile: 1}}
      - hold: {}
      - post: {packets: 80}
      - expect_sent: {packets: 29}
      - send_sack: {through: 0}
      - wait: {ns: 23 * $rtt // 10}
      - send_nack: {packet: 20, reason: trimmed_lasthop}
      - send_sack: {through: 24}
      - expect_stall: {at_least: 53}
        shows: [8.2/quick-adapt]

  - id: requester/nscc/quick-adapt-spends-its-trim
    summary: Without a new trim, quick adapt does not act again, however little data is delivered.
    role: requester
    needs: [nscc]
    steps:
      - nscc: {qa_gate: 1}
        save: rtt
      - connect: {settings: {cc_profile: 1}}
      - hold: {}
      - post: {packets: 120}
      - expect_sent: {packets: 29}
      - send_sack: {through: 0}
      - send_sack: {through: 12}
      - wait: {ns: 33 * $rtt // 10}
      - send_nack: {packet: 20, reason: trimmed_lasthop}
      - expect_stall: {}
        save: highest
      - send_sack: {through: $highest}
      - expect_stall: {at_least: $highest + 8}
        save: last
      - send_sack: {through: $highest + 4}
      - expect_stall: {at_least: $last + 3}
        shows: [8.2/quick-adapt]

  - id: requester/nscc/quick-adapt-ignores-the-old-flight
    summary: >-
      After quick adapt, trims and marks of packets that were already in flight do not change the window, but later ones
      do.
    role: requester
    needs: [nscc]
    steps:
      - nscc: {qa_gate: 1, target_percent: 5}
        save: rtt
      - connect: {settings: {cc_profile: 1}}
      - hold: {}
      - post: {packets: 120}
      - expect_sent: {packets: 29}
      - send_sack: {through: 0}
      - send_sack: {through: 12}
      - wait: {ns: 33 * $rtt // 10}
      - send_nack: {packet: 20, reason: trimmed_lasthop}
      - send_nack: {packet: 21, reason: trimmed_lasthop}
      - send_nack: {packet: 22, reason: trimmed_lasthop}
      - send_nack: {packet: 23, reason: trimmed_lasthop}
      - send_nack: {packet: 24, reason: trimmed_lasthop}
      - send_sack: {through: 13, marked: true}
      - expect_stall: {}
        save: highest
      # Their originals turn out to have arrived, so that nothing is left to resend.
      - send_sack: {through: $highest}
      - expect_stall: {at_least: $highest + 11, at_most: $highest + 14}
        shows: [8.2/quick-adapt]
        save: last
      - send_nack: {packet: $last, reason: trimmed_lasthop}
      - send_sack: {through: $last}
      - expect_stall: {at_most: $last + 3}
        shows: [8.2/quick-adapt]
