# Sections 6.3.2 and 8.5.8: from the rate hint to QWND_max.
scenarios:
  - id: congestion/cap/window-settles-at-the-target
    summary: From above and from below, the window comes to rest at the target rate times the RTT.
    role: requester
    matrix: {window: [8, 40], target: [16, 32], flows: [1, 2]}
    steps:
      - connect_in_lockstep: {window: $window, flows: $flows, settings: {epsilon: 16}}
      - open_window: {target: $target}
      - ack_held: {packets: 64, per_ack: 2}
      - expect_window: {}
        shows: [6.3.2/converges-on-target]

  - id: congestion/cap/counts-packets-of-the-qp-mtu
    summary: The same rate and RTT make a window of fewer packets when the packets are larger.
    role: requester
    when: $mtu in $mtus
    matrix: {mtu: [1024, 2048, 4096, 8192]}
    steps:
      - connect_in_lockstep: {window: 8, mtu: $mtu, packets_per_gbps: 4, settings: {epsilon: 100}}
      - open_window: {target: 20}
      - ack_held: {packets: 40, per_ack: 2}
      - expect_window: {}
        shows: [6.3.2/converges-on-target]

  - id: congestion/cap/uses-all-16-bits-of-the-hint
    summary: A target of more than 255 Gb/s is not cut to its low byte.
    role: requester
    when: $link_gbps >= 100
    matrix: {hint: [257, 0x8001, 0xFFFF]}
    steps:
      - connect_in_lockstep: {window: 24, settings: {epsilon: 4}}
      - open_window: {}
      - ack_held: {packets: 24, per_ack: 4, rate_hint: $hint}
      - expect_window: {}
        shows: [6.3.2/converges-on-target]

  - id: congestion/cap/follows-the-latest-target
    summary: The window follows the target down and then up again.
    role: requester
    steps:
      - connect_in_lockstep: {window: 24, settings: {epsilon: 100}}
      - open_window: {target: 16}
      - ack_held: {packets: 24, per_ack: 2}
      - expect_window: {}
        shows: [6.3.2/converges-on-target]
      - ack_held: {packets: 32, per_ack: 2, target: 32}
      - expect_window: {}
        shows: [6.3.2/converges-on-target]

  - id: congestion/cap/follows-the-rtt
    summary: At one target rate, the window halves when the round trip does.
    role: requester
    steps:
      - connect_in_lockstep: {window: 32, settings: {alpha_qp_shift: 1}}
      - open_window: {target: 32}
      - ack_held: {packets: 64, per_ack: 2, rtt_percent: 50}
      - expect_window_of_rtt: {rtt_percent: 50}
        shows: [6.3.2/converges-on-target]

  - id: congestion/cap/hint-of-zero-is-ignored
    summary: Acks with a hint of 0 neither lift the cap nor shut the window.
    role: requester
    steps:
      - connect_in_lockstep: {window: 16, settings: {epsilon: 100}}
      - open_window: {target: 24}
      - ack_held: {packets: 40, per_ack: 2, rate_hint: 0}
      - expect_window: {}
        shows: [8.5.8/zero-hint-ignored]

  - id: congestion/cap/no-hint-at-all
    summary: A receiver that never gives a target rate leaves the window that fast start opened.
    role: requester
    needs: [fast_start]
    steps:
      - connect_in_lockstep: {window: 16}
      - keep_sending: {}
      - expect_in_flight: {}
        save: window
      - ack_held: {packets: 12, per_ack: 4, rate_hint: 0}
      - expect_in_flight: {at_least: $window - 1}
        shows: [8.5.8/zero-hint-ignored]

  - id: congestion/cap/never-below-qwnd-min
    summary: >-
      A target rate that corresponds to less than QWND_min leaves the window at QWND_min, and the window does not count
      as being above its cap.
    role: requester
    matrix: {qwnd_min: [6, 12]}
    steps:
      - connect_in_lockstep: {window: 16, packets_per_gbps: 2, settings: {qwnd_min: $qwnd_min}}
      - open_window: {target: 2}
      - ack_held: {packets: 32, per_ack: 2}
      - expect_in_flight: {at_least: $qwnd_min}
        shows: [8.5.8/qwnd-max-floor]

  - id: congestion/cap/zones-count-from-qwnd-min
    summary: >-
      When QWND_max has been raised to QWND_min, a window of less than twice that size is in the halving zone, and not
      in the waiting zone.
    role: requester
    steps:
      - connect_in_lockstep: {window: 40, settings: {qwnd_min: 24}}
      - open_window: {target: 8}
      - ack_held: {packets: 14, per_ack: 2}
      - expect_window: {}
        shows: [8.5.8/qwnd-max-floor]

  - id: congestion/cap/less-than-one-packet
    summary: At 3 Gb/s and 10 microseconds, the example of section 8.5.8, one packet still goes in each round trip.
    role: requester
    when: 4096 in $mtus
    steps:
      - connect_in_lockstep: {window: 2, mtu: 4096, rtt_ns: 10000}
      - open_window: {}
      - ack_held: {packets: 8, rate_hint: 3}
      - expect_in_flight: {at_least: 1}
        shows: [8.5.8/qwnd-max-floor]

  - id: congestion/cap/own-capacity
    summary: A target beyond what the sender's ports can carry counts as what they can.
    role: requester
    steps:
      - connect_at_capacity: {packets: 16}
      - open_window: {}
      - ack_held: {packets: 128, per_ack: 8, rate_hint: 0xFFFF}
      - expect_window: {}
        shows: [6.3.2/target-rate-own-capacity]

  - id: congestion/cap/own-capacity-after-a-lost-link
    summary: When one of two ports fails, the window comes down to what the other can carry.
    role: requester
    needs: [multi_port]
    steps:
      - connect_at_capacity: {packets: 16, ports: 2}
      - open_window: {}
      - ack_held: {packets: 16, per_ack: 4, rate_hint: 0xFFFF}
      - set_link: {port: 1, up: false}
      - ack_held: {packets: 96, per_ack: 4}
      - expect_window_of_rtt: {rtt_percent: 100, ports: 1}
        shows: [6.3.2/target-rate-own-capacity]

  - id: congestion/cap/configured-gamma
    summary: A gamma of 2 doubles the window that a target allows.
    role: requester
    matrix:
      scope:
        - {name: device, per_qp: false, row: 6.3.2/configure-gamma}
        - {name: qp, per_qp: true, row: 6.3.2/configure-gamma-per-qp}
    steps:
      - connect_in_lockstep: {settings: {epsilon: 100, gamma_permille: 2000}, per_qp: $scope.per_qp}
        shows: [$scope.row]
      - open_window: {target: 16}
      - ack_held: {packets: 40, per_ack: 2}
      - expect_window: {}
        shows: [$scope.row]

  - id: congestion/cap/gamma-between-1-and-2
    summary: Gamma can be a fraction.
    role: requester
    matrix: {gamma: [1250, 1500, 1750]}
    steps:
      - connect_in_lockstep: {window: 24, settings: {epsilon: 100, gamma_permille: $gamma}}
        shows: [6.3.2/gamma-range]
      - open_window: {target: 24}
      - ack_held: {packets: 40, per_ack: 2}
      - expect_window: {}
        shows: [6.3.2/gamma-range]

  - id: congestion/cap/configured-omega
    summary: Omega adds to the RTT, inside the factor gamma.
    role: requester
    matrix:
      scope:
        - {name: device, per_qp: false, row: 6.3.2/configure-omega}
        - {name: qp, per_qp: true, row: 6.3.2/configure-omega-per-qp}
      gamma: [1000, 2000]
    steps:
      - connect_in_lockstep:
          {packets_per_gbps: 2, settings: {epsilon: 100, gamma_permille: $gamma}, omega_percent: 50, per_qp: $scope.per_qp}
        shows: [$scope.row]
      - open_window: {target: 16}
      - ack_held: {packets: 48, per_ack: 2}
      - expect_window: {}
        shows: [$scope.row]

  - id: congestion/cap/count-stops-at-qwnd-max
    summary: The counter grows with each increase that QWND_max prevents, and not while the window is free to grow.
    role: requester
    matrix:
      scope:
        - {name: device, per_qp: false, row: 9.1/count-qwnd-max-hits}
        - {name: qp, per_qp: true, row: 9.1/count-qwnd-max-hits-per-qp}
      acks: [3, 10]
    steps:
      - connect_in_lockstep: {window: 16, settings: {epsilon: 16, qwnd_min: 16}}
      - connect_bystander: {}
      # The target stands for less than QWND_min, which pins QWND_max to a whole number whatever the RTT.
      - open_window: {target: 8}
      - ack_held: {packets: 8, per_ack: 2}
      - watch_counters: {per_qp: $scope.per_qp}
      - ack_held: {packets: $acks}
      - expect_growth: {counter: qwnd_max_hits, at_least: $acks, at_most: $acks}
        shows: [$scope.row]
      - ack_held: {packets: 1, target: 256}
      - watch_counters: {per_qp: $scope.per_qp}
      - ack_held: {packets: $acks}
      - expect_growth: {counter: qwnd_max_hits, at_least: 0, at_most: 0}
        shows: [$scope.row]
