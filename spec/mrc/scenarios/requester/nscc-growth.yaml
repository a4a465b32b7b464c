# How fast NSCC's window grows, and how far. Windows count full packets; trims under a long queue narrow one first.
scenarios:
  - id: requester/nscc/increase-follows-the-room
    summary: Just below the target the window hardly grows, and far below it a few packets each round trip.
    role: requester
    needs: [nscc]
    when: $reaction_ns <= 1000 and $link_gbps >= 100
    matrix:
      room:
        - {name: little, ns: 1500, least: -1, most: 4}
        - {name: much, ns: 12000, least: 6, most: 19}
    steps:
      - nscc: {}
        save: rtt
      # The increase scales with what the link sends in the configured base RTT, which is 100,000 bytes here.
      - nscc: {config: {base_rtt: 800000 // $link_gbps, target_delay: $rtt + 256 - 800000 // $link_gbps + $room.ns}}
      - connect: {settings: {cc_profile: 1}}
      - congest: {queue_percent: 300, trims: 26}
      - stream: {}
      - expect_cwnd: {rounds: 3, at_most: 8}
      - congest: {}
      - expect_cwnd: {rounds: 1}
        save: before
      - expect_cwnd: {rounds: 5, at_least: $before + $room.least, at_most: $before + $room.most}
        shows: [8.2/proportional-increase]

  - id: requester/nscc/increase-is-applied
    summary: An accumulated increase is applied after the configured bytes or the configured period, and not before.
    role: requester
    needs: [nscc]
    matrix:
      after:
        - {name: bytes, bytes: 1, round_trips: 1000, least: 5, most: 11}
        - {name: period, bytes: 0x40000000, round_trips: 1, least: 4, most: 12}
        - {name: neither, bytes: 0x40000000, round_trips: 1000, least: -1, most: 1}
    steps:
      - nscc: {}
        save: rtt
      - nscc:
          fi: 2
          config: {adjust_bytes_threshold: $after.bytes, adjust_period_threshold: $after.round_trips * $rtt}
      - connect: {settings: {cc_profile: 1}}
      - wait: {ns: $rtt}
      - congest: {queue_percent: 300, trims: 26}
      - stream: {}
      - expect_cwnd: {rounds: 3, at_most: 19}
        save: before
      - expect_cwnd: {rounds: 4, at_least: $before + $after.least, at_most: $before + $after.most}
        shows: [8.2/adjustment]

  - id: requester/nscc/eta-once-a-period
    summary: Eta is added once in each period, however many SACKs come in it.
    role: requester
    needs: [nscc]
    steps:
      - nscc: {}
        save: rtt
      # A round trip under this queue lasts four empty ones, so every second one ends a period.
      - nscc: {eta: 2, config: {adjust_period_threshold: 7 * $rtt}}
      - connect: {settings: {cc_profile: 1}}
      - congest: {queue_percent: 300, trims: 26}
      - stream: {}
      - expect_cwnd: {rounds: 3}
        save: before
      - expect_cwnd: {rounds: 6, at_least: $before + 4, at_most: $before + 8}
        shows: [8.2/adjustment]

  - id: requester/nscc/fast-increase-needs-an-empty-path
    summary: A queue that stays just below the target allows no fast increase.
    role: requester
    needs: [nscc]
    when: $reaction_ns <= 2000 and $link_gbps >= 100 and $link_gbps <= 800 and min($mtus) <= 1024
    steps:
      - nscc: {window: 48, fi_scale: 2, target_percent: 54}
      - connect: {settings: {cc_profile: 1}}
      - congest: {queue_percent: 300, trims: 42}
      - stream: {}
      - expect_cwnd: {rounds: 3, at_most: 8}
      - congest: {queue_percent: 50}
      - expect_cwnd: {rounds: 5, at_most: 12 + $link_gbps // 50}
        shows: [8.2/fast-increase]

  - id: requester/nscc/fast-increase-waits-for-a-window
    summary: The first window of feedback without delay, after marks or none, brings no fast increase yet.
    role: requester
    needs: [nscc]
    when: $reaction_ns <= 2000 and $link_gbps >= 100 and $link_gbps <= 800 and min($mtus) <= 1024
    matrix: {marks: [0, 2]}
    steps:
      - nscc: {window: 48, fi_scale: 2, target_percent: 4, gamma_percent: 0}
      - connect: {settings: {cc_profile: 1}}
      - congest: {queue_percent: 300, trims: 34, marks: $marks}
      - stream: {}
      - expect_cwnd: {rounds: 3, at_most: 16}
      - congest: {}
      - expect_cwnd: {rounds: 2, at_most: 26}
        shows: [8.2/fast-increase]

  - id: requester/nscc/small-penalty-bars-growth
    summary: The smallest penalty keeps a narrowed window from growing, below the target delay and above it.
    role: requester
    needs: [nscc]
    matrix: {queue: [30, 300]}
    steps:
      - nscc: {fi: 3}
      - connect: {settings: {cc_profile: 1}}
      - peer: {penalty: 1}
      - congest: {queue_percent: $queue, trims: 20}
      - stream: {}
      - expect_cwnd: {rounds: 5, at_most: 14}
        shows: [8.2/receiver-penalty]

  - id: requester/nscc/restore-only-once
    summary: The restore flag gives back only what the latest penalty took. It does not undo later trims.
    role: requester
    needs: [nscc]
    steps:
      - nscc: {window: 24}
      - connect: {settings: {cc_profile: 1}}
      - congest: {queue_percent: 300}
      - stream: {}
      - expect_cwnd: {rounds: 1}
      - peer: {penalty: 127, restore: true}
      - expect_cwnd: {rounds: 4, at_most: 4, or_sooner: true}
      - peer: {penalty: 0}
      - congest: {queue_percent: 300}
      - expect_cwnd: {rounds: 3, at_least: 21, or_sooner: true}
        shows: [8.2/window-restored]
      - congest: {queue_percent: 300, trims: 12}
      - expect_cwnd: {rounds: 3, at_most: 14}
        shows: [8.2/window-restored]
      - peer: {penalty: 127}
      - expect_cwnd: {rounds: 4, at_most: 4, or_sooner: true}
      - peer: {penalty: 0}
      - expect_cwnd: {rounds: 3, at_least: 9, at_most: 14}
        shows: [8.2/window-restored]

  - id: requester/nscc/default-largest-window
    summary: Given only a base RTT in which the link sends 24 packets, the window starts at 36.
    role: requester
    needs: [nscc]
    when: max($mtus) * 192 // $link_gbps >= 1500
    steps:
      - call:
          op: control
          call: modify_cc_profile
          arguments: {profile: 1, config: {base_rtt: "(max($mtus) + 84) * 192 // $link_gbps"}}
      - connect: {mtu: max($mtus), settings: {cc_profile: 1}}
      - hold: {}
      - post: {packets: 48}
      - expect_stall: {at_least: 31, at_most: 39}
        shows: [8.2/defaults]

  - id: requester/nscc/default-increases
    summary: Unless configured, fi is 5 MTUs and eta 0.15 for every 150,000 bytes that the link sends in the base RTT.
    role: requester
    needs: [nscc]
    when: $link_gbps >= 200
    matrix:
      default:
        - {name: fi, bytes: 50000, fi: null, eta: 0, least: 7, most: 13}
        - {name: eta, bytes: 900000, fi: 0, eta: null, least: 3, most: 7}
    steps:
      - nscc:
          window: 56
          target_percent: 50
          config: {base_rtt: $default.bytes * 8 // $link_gbps, fi: $default.fi, eta: $default.eta}
      - connect: {settings: {cc_profile: 1}}
      - congest: {queue_percent: 300, trims: 50}
      - stream: {packets: 128}
      - expect_cwnd: {rounds: 3}
        save: before
      - expect_cwnd: {rounds: 6, at_least: $before + $default.least, at_most: $before + $default.most}
        shows: [8.2/defaults]

  - id: requester/nscc/largest-window-follows-the-base-rtt
    summary: After one round trip in which the link sends 24 packets, a window of 80 comes down to about 36.
    role: requester
    needs: [nscc]
    when: max($mtus) * 192 // $link_gbps >= max(1500, 3 * $reaction_ns)
    matrix:
      reply:
        - {name: sack, nacks: 0}
        - {name: nack, nacks: 1}
    steps:
      - nscc: {target_percent: 50, config: {max_cwnd: "80 * (max($mtus) + 84)"}}
        save: rtt
      - connect: {mtu: max($mtus), settings: {cc_profile: 1}}
      - peer: {rtt: "(max($mtus) + 84) * 192 // $link_gbps"}
      - refuse: {packets: [0], reason: no_resource, times: $reply.nacks}
      - post: {packets: 1}
      - expect_sent: {packets: 1}
      - peer: {rtt: "2 * $rtt + max($mtus) * 1600 // $link_gbps"}
      - expect_completions: {}
      - stream: {packets: 128}
      # The device's own latency is part of the round trip.
      - expect_cwnd: {rounds: 2, at_least: 32, at_most: 41 + $reaction_ns * $link_gbps * 3 // 8 // max($mtus)}
        shows: [8.2/base-rtt]

  - id: requester/nscc/only-resend-gives-a-sample
    summary: A short round trip also counts when it is measured on a packet that was resent exactly once.
    role: requester
    needs: [nscc]
    when: max($mtus) * 192 // $link_gbps >= max(1500, 3 * $reaction_ns)
    steps:
      - nscc: {target_percent: 50, config: {max_cwnd: "80 * (max($mtus) + 84)"}}
        save: rtt
      - connect: {mtu: max($mtus), settings: {cc_profile: 1}}
      - refuse: {packets: [0], reason: no_resource}
      - post: {packets: 1}
      - expect_sent: {packets: 1}
      - peer: {rtt: "(max($mtus) + 84) * 192 // $link_gbps"}
      - expect_completions: {}
      - peer: {rtt: "2 * $rtt + max($mtus) * 1600 // $link_gbps"}
      - stream: {packets: 128}
      - expect_cwnd: {rounds: 2, at_most: 66}
        shows: [8.4/single-resend-is-a-sample]

  - id: requester/nscc/full-window-asks
    summary: The packet that fills the window asks for an acknowledgment, although its message goes on.
    role: requester
    needs: [nscc]
    matrix: {window: [3, 60]}
    steps:
      - nscc: {window: $window}
      - connect: {settings: {cc_profile: 1}}
      - hold: {}
      - post: {packets: $window + 8}
      - expect_stall: {at_most: $window}
      - expect_ack_request_at_full_window: {}
        shows: [8.2/full-window-asks]

  - id: requester/nscc/default-fast-increase
    summary: Unless configured, fi_scale is 0.25 for every 150,000 bytes that the link sends in the base RTT.
    role: requester
    needs: [nscc]
    # At 100 Gb/s the path holds 250,000 bytes, so the window grows by 42% a round, and by more on a faster link.
    when: $reaction_ns <= 2000 and $link_gbps >= 100
    steps:
      - nscc: {window: 64, target_percent: 6, base_percent: 150, config: {fi_scale: null}}
      - connect: {settings: {cc_profile: 1}}
      - stream: {packets: 128}
      - peer: {penalty: 127}
      - expect_cwnd: {rounds: 6, at_most: 4, or_sooner: true}
      - peer: {penalty: 0}
      - expect_cwnd: {rounds: 18, at_least: 48, or_sooner: true}
        shows: [8.2/defaults]

  - id: requester/nscc/no-fast-increase-at-first
    summary: A new QP has not yet seen a whole window without delay, so no fast increase undoes a cut in its first window.
    role: requester
    needs: [nscc]
    when: $reaction_ns <= 2000 and $link_gbps >= 100 and $link_gbps <= 800 and min($mtus) <= 1024
    steps:
      - nscc: {window: 48, fi_scale: 2, target_percent: 4, gamma_percent: 0}
      - connect: {settings: {cc_profile: 1}}
      - congest: {trims: 34}
      - stream: {}
      - expect_cwnd: {rounds: 2, at_most: 26}
        shows: [8.2/fast-increase]
