# Windows count full packets.
scenarios:
  - id: requester/congestion/backs-off-and-recovers
    summary: Whatever its algorithm, a requester slows down under marks and a long queue, and speeds up afterwards.
    role: requester
    steps:
      - announce_path: {}
        save: cc_profile
      - connect: {settings: {timeout: 16, cc_profile: $cc_profile}}
      - congest: {}
      - stream: {packets: 128}
      - expect_cwnd: {rounds: 1}
        save: before
      # No pace is laid down, and a window far wider than the stream takes long to come into view.
      # Under nothing but marks, quick adapt can keep setting a small window to its own size.
      - congest: {queue_percent: 500, spacing_percent: 12, marks: -1, spare_every: 8}
      - expect_cwnd: {rounds: 96, at_most: "max($before * 3 // 4, 2)", or_sooner: true}
        shows: [8.2/reacts-to-congestion]
      - congest: {}
      # Marks that are under way go on shrinking it.
      - expect_cwnd: {rounds: 2}
        save: congested
      - expect_cwnd: {rounds: 60, at_least: "min($congested + 1, $before)", or_sooner: true}
        shows: [8.2/reacts-to-congestion]

  - id: requester/congestion/first-window
    summary: Without feedback a requester sends its whole window, counted in nominal bytes, and no more.
    role: requester
    needs: [nscc, $encapsulation]
    matrix: {window: [2, 7, 40], encapsulation: [ipv6, ipv4, srv6]}
    steps:
      - nscc: {window: $window}
      - connect: {encapsulation: $encapsulation, settings: {cc_profile: 1}}
      - hold: {}
      - post: {packets: $window + 8}
      - expect_within_window: {}
        shows: [8.3.1/inflight]
      - expect_stall: {at_least: $window - 2}
        shows: [8.2/window-limits]

  - id: requester/congestion/headers-count
    summary: Writes with hardly any payload fill the window with their headers.
    role: requester
    needs: [nscc]
    when: min($mtus) <= 1024
    steps:
      - nscc: {window: 2}
      - connect: {settings: {cc_profile: 1}}
      - hold: {}
      - post: {length: 4, count: 30}
      - expect_within_window: {}
        shows: [8.3.1/inflight]

  - id: requester/congestion/ack-clock
    summary: Round after round, the bytes that SACKs report make room for as many new ones.
    role: requester
    needs: [nscc]
    matrix: {sack_every: [1, 4]}
    steps:
      - nscc: {window: 12}
      - connect: {settings: {cc_profile: 1}}
      - peer: {sack_every: $sack_every}
      - stream: {packets: 64}
      - expect_cwnd: {rounds: 6, at_least: 8}
        shows: [8.3.1/received-bytes-count]
      - expect_within_window: {}
        shows: [8.3.1/inflight]

  - id: requester/congestion/byte-count-wraps
    summary: The window stays the same where rcvd_bytes wraps at 2^24 and passes 2^23.
    role: requester
    needs: [nscc, test_hooks]
    matrix: {before: [0x7FFFF0, 0xFFFFF0]}
    steps:
      - nscc: {window: 12}
      - connect: {settings: {cc_profile: 1, preset_received_bytes: $before}}
      - stream: {packets: 64}
      - expect_cwnd: {rounds: 5, at_least: 10, at_most: 13}
        shows: [8.3.1/received-bytes-count]

  - id: requester/congestion/old-byte-counts-free-nothing
    summary: A SACK that repeats the byte count, or has an older one, makes no room, then or later.
    role: requester
    needs: [nscc]
    matrix: {packets_older: [0, 3]}
    steps:
      - nscc: {window: 8}
      - connect: {settings: {cc_profile: 1}}
      - hold: {}
      - post: {packets: 40}
      - expect_sent: {packets: 5}
      - send_sack: {through: 3}
      - forge: {kind: sack, packet: 3 - $packets_older, more_bytes: "-$packets_older * (min($mtus) + 84)"}
      - expect_within_window: {}
        shows: [8.3.1/received-bytes-count]
      - send_sack: {through: 4}
      - expect_within_window: {}
        shows: [8.3.1/received-bytes-count]

  - id: requester/congestion/ghost-frees-nothing
    summary: The byte count in a SACK frees no room in the window if the SACK's cumulative PSN was never sent.
    role: requester
    needs: [nscc]
    steps:
      - nscc: {window: 8}
      - connect: {settings: {cc_profile: 1}}
      - hold: {}
      - post: {packets: 40}
      - expect_stall: {}
      - forge: {kind: sack, packet: 20, more_bytes: "6 * min($mtus)"}
      - expect_within_window: {}
        shows: [6.2.4/ghost-acknowledge]

  - id: requester/congestion/nack-frees-its-packet
    summary: A NACKed packet is subtracted from the bytes in flight only once, and its retransmission is added to them.
    role: requester
    needs: [nscc]
    steps:
      - nscc: {window: 12}
      - connect: {settings: {cc_profile: 1}}
      - refuse: {packets: [1, 2, 3, 5, 14, 15, 16, 17], reason: no_resource}
      - stream: {packets: 64}
      - expect_cwnd: {rounds: 6, at_least: 9}
        shows: [8.3.1/inflight]
      - expect_within_window: {}
        shows: [8.3.1/inflight]

  - id: requester/congestion/resend-waits-for-the-window
    summary: A resend waits while the window is shut, and is given up when its packet turns out to have arrived.
    role: requester
    needs: [nscc]
    steps:
      - nscc: {window: 32, target_percent: 5}
        save: rtt
      - connect: {settings: {cc_profile: 1}}
      - hold: {}
      - post: {packets: 60}
      - expect_stall: {at_least: 29}
        shows: [8.2/window-limits]
        save: highest
      - wait: {ns: 12 * $rtt}
      - send_sack: {through: 0, marked: true}
      - send_nack: {packet: 20, reason: no_resource}
      - wait: {ns: $rtt}
      - count_resends_of: {packet: 20}
        save: resends
      # That three more packets make no room proves that the window was shut when the NACK came.
      - send_sack: {through: 3}
      - expect_stall: {at_most: $highest}
        shows: [8.2/multiplicative-decrease]
      - expect_true: {condition: $resends == 0, otherwise: a packet was resent while the window was shut}
        shows: [7.4.4/resend-obeys-window]
      - send_sack: {through: $highest}
      - expect_not_resent: {packets: [20]}
        shows: [7.4.4/acknowledged-not-resent]

  - id: requester/congestion/profiles-apart
    summary: Two QPs to one destination each keep to the window of their own CC profile.
    role: requester
    needs: [nscc]
    when: $max_qps >= 2
    steps:
      - call: {op: control, call: modify_cc_profile, arguments: {profile: 2, config: {max_cwnd: "40 * max($mtus)"}}}
      - nscc: {window: 4}
      - connect: {qp: other, settings: {cc_profile: 2}}
      - connect: {settings: {cc_profile: 1}}
      - hold: {}
      - post: {packets: 12}
      - expect_within_window: {}
        shows: [10.2.2/cc-profile]

  - id: requester/congestion/new-connection-new-window
    summary: When the only QP to a destination is gone, a new connection starts with a new window.
    role: requester
    needs: [nscc]
    steps:
      - nscc: {window: 16}
      - connect: {settings: {cc_profile: 1}}
      - congest: {queue_percent: 300, trims: 12}
      - post: {packets: 16}
      - expect_completions: {}
      - call: {op: destroy_qp, qp: qp}
      - connect: {qp: next, settings: {cc_profile: 1}}
      - hold: {qp: next}
      - post: {packets: 20, qp: next}
      - expect_stall: {at_least: 14, qp: next}
        shows: [8.2/window-limits]

  - id: requester/congestion/one-packet-at-a-time
    summary: A window of one packet stays at one packet after a NACK, after a timeout, and after another QP has gone.
    role: requester
    needs: [nscc]
    when: $max_qps >= 2
    matrix:
      cause:
        - {name: nack, nacks: 1, losses: 0}
        - {name: timeout, nacks: 0, losses: 1}
        - {name: neighbour, nacks: 0, losses: 0}
    steps:
      - nscc: {window: 1}
      - connect: {settings: {cc_profile: 1, timeout: 12}}
      - connect: {qp: other, settings: {cc_profile: 1}}
      - call: {op: destroy_qp, qp: other}
      - refuse: {packets: [0], reason: no_resource, times: $cause.nacks}
      - lose: {packets: [0], times: $cause.losses}
      # Its nominal size is a whole unit of rcvd_bytes, so that rounding makes no room.
      - post: {length: 172}
      - expect_completions: {}
      - hold: {}
      - post: {packets: 4}
      - expect_within_window: {}
        shows: [8.3.1/inflight]

  - id: requester/congestion/nack-of-an-arrival-frees-nothing
    summary: A NACK frees no further room in the window if a SACK has already counted that packet's bytes.
    role: requester
    needs: [nscc]
    steps:
      - nscc: {window: 8}
      - connect: {settings: {cc_profile: 1}}
      - hold: {}
      - post: {packets: 40}
      - expect_sent: {packets: 5}
      - send_sack: {through: 0}
      - send_sack: {through: 1}
      - forge: {kind: nack, packet: 0}
      - forge: {kind: nack, packet: 1}
      - expect_within_window: {}
        shows: [8.3.1/inflight]
