# Section 6.1.3: entering fast start, and the flows that it uses.
scenarios:
  - id: congestion/fast-start/opens-without-acks
    summary: A write or send on a new QP goes out up to the initial QWND_max with no ack at all.
    role: requester
    needs: [fast_start, $opcode]
    matrix: {opcode: [write, write_imm, send], flows: [1, 8]}
    steps:
      - connect_in_lockstep: {window: 24, flows: $flows}
      - post_packets: {packets: 32, opcode: $opcode}
      - expect_in_flight: {at_least: 24}
        shows: [6.1.3/enters-on-idle-qp, 6.1.3/fast-start, 9.1/fast-start]
      - expect_first_flow: {}
        shows: [6.1.3/starts-on-flow-0]

  - id: congestion/fast-start/read-response
    summary: A read response opens the window in the same way, and stops at the same place.
    role: responder
    needs: [fast_start, read]
    matrix: {flows: [1, 4]}
    steps:
      - connect_in_lockstep: {window: 16, flows: $flows}
      - request_read: {packets: 24}
      - expect_in_flight: {at_most: 16}
        shows: [6.1.3/exit-on-qwnd-max]
      - expect_in_flight: {at_least: 16}
        shows: [6.1.3/enters-on-idle-qp]

  - id: congestion/fast-start/survives-a-small-exchange
    summary: >-
      A small message that is acknowledged while no data is waiting does not limit the window of the large message after
      it.
    role: requester
    needs: [fast_start]
    matrix: {small: [1, 3]}
    steps:
      - connect_in_lockstep: {window: 32}
      - post_packets: {packets: $small, settle: false}
      - ack_promptly: {after: $small, packets: $small}
      - keep_sending: {}
      - expect_in_flight: {at_least: 31}
        shows: [6.1.3/enters-on-idle-qp]

  - id: congestion/fast-start/figure-6.2
    summary: The 42 packets of Figure 6.2 go out on 8 flows, a burst of 4 to each before the next is begun.
    role: requester
    needs: [fast_start]
    steps:
      - connect_in_lockstep: {window: 64, flows: 8}
      - post_packets: {packets: 42}
      - expect_in_flight: {at_least: 42}
        shows: [6.1.3/enters-on-idle-qp]
      - expect_header: {fields: {base.flow_id: {max: 7}}}
        shows: [7.3/configure-flow-count]
      - expect_bursts: {}
        shows: [6.1.3/configure-fast-start-burst]

  - id: congestion/fast-start/figure-6.3
    summary: The same message on two ports begins a flow on both, and gives each half of the flows.
    role: requester
    needs: [fast_start, multi_port]
    steps:
      - connect_in_lockstep: {window: 64, flows: 8, ports: 2}
      - post_packets: {packets: 42}
      - expect_ports_used: {ports: [0, 1]}
        shows: [6.1.3/starts-on-every-port]
      - expect_even_ports: {ports: 2}
        shows: [7.5.3/even-port-assignment]

  - id: congestion/fast-start/bursts-of-figure-6.3
    summary: A device that sends in bursts when it has one port also does so on each of several ports.
    role: requester
    needs: [fast_start, multi_port]
    when: $max_qps >= 2
    matrix: {ports: [2, 4]}
    steps:
      - connect_in_lockstep: {window: 64, flows: 8}
      - post_packets: {packets: 12}
      - expect_bursts: {}
        shows: [6.1.3/configure-fast-start-burst]
      - connect_in_lockstep: {window: 64, flows: 8, ports: $ports, qp: second}
      - turn_to: {qp: second}
      - post_packets: {packets: 42}
      - expect_bursts: {}
        shows: [6.1.3/bursts-on-each-port]

  - id: congestion/fast-start/flow-0-on-any-port
    summary: A message of one packet goes on flow 0, whichever port that has.
    role: requester
    needs: [fast_start, multi_port]
    matrix: {ports: [2, 3, 4, 8]}
    steps:
      - connect_in_lockstep: {flows: 8, ports: $ports}
      - post_packets: {packets: 1}
      - expect_first_flow: {}
        shows: [6.1.3/starts-on-flow-0]

  - id: congestion/fast-start/every-port
    summary: Every port gets a flow, even when one burst could take the whole window.
    role: requester
    needs: [fast_start, multi_port]
    matrix: {ports: [2, 3, 8], burst: [1, 16]}
    steps:
      - connect_in_lockstep: {window: $ports * 6, flows: 8, ports: $ports, settings: {fast_start_burst: $burst}}
      - keep_sending: {}
      - expect_ports_used: {at_least: $ports}
        shows: [6.1.3/starts-on-every-port]

  - id: congestion/fast-start/every-port-that-works
    summary: With one port down from the start, each of the others still gets a flow.
    role: requester
    needs: [fast_start, multi_port]
    matrix: {down: [0, 2]}
    steps:
      - connect_in_lockstep: {window: 32, flows: 8, ports: 4}
      - set_link: {port: $down, up: false}
      - keep_sending: {}
      - expect_ports_used: {at_least: 3}
        shows: [6.1.3/starts-on-every-port]

  - id: congestion/fast-start/configured-burst
    summary: Each flow gets the burst that is set before the next is begun.
    role: requester
    needs: [fast_start]
    matrix:
      scope:
        - {name: device, per_qp: false, row: 6.1.3/configure-fast-start-burst}
        - {name: qp, per_qp: true, row: 6.1.3/configure-fast-start-burst-per-qp}
      burst: [1, 2, 7]
    steps:
      - connect_in_lockstep: {window: 32, flows: 4, settings: {fast_start_burst: $burst}, per_qp: $scope.per_qp}
        shows: [$scope.row]
      - post_packets: {packets: 3 * $burst + 3}
      - expect_bursts: {}
        shows: [$scope.row]

  - id: congestion/fast-start/longest-bursts
    summary: The burst can be 16 packets and, as recommended, 100.
    role: requester
    needs: [fast_start]
    when: $burst.packets == 16 or $max_fast_start_burst >= $burst.packets
    matrix:
      burst: [{name: 16, packets: 16, row: 6.1.3/burst-16}, {name: 100, packets: 100, row: 6.1.3/burst-100}]
    steps:
      - connect_in_lockstep: {window: $burst.packets + 8, flows: 2, settings: {fast_start_burst: $burst.packets}}
        shows: [$burst.row]
      - post_packets: {packets: $burst.packets + 4}
      - expect_bursts: {}
        shows: [$burst.row]

  - id: congestion/fast-start/again-after-idle
    summary: After the idle interval, a window that marks had shrunk opens in fast start again.
    role: requester
    needs: [fast_start, fast_start_reentry]
    matrix:
      scope:
        - {name: device, per_qp: false, row: 6.1.3/configure-idle-interval}
        - {name: qp, per_qp: true, row: 6.1.3/configure-idle-interval-per-qp}
      ms: [1, 3]
    steps:
      - connect_in_lockstep: {window: 32, settings: {fast_start_idle_ms: $ms}, per_qp: $scope.per_qp}
      - post_packets: {packets: 8, settle: false}
      - ack_promptly: {after: 8, packets: 8, marked: 4}
      - wait: {ns: $ms * 10000 * (105 + $timer_slack_percent)}
      - keep_sending: {}
      - expect_in_flight: {at_least: 24}
        shows: [6.1.3/reenter-after-idle, $scope.row]

  - id: congestion/fast-start/sends-after-idle
    summary: Whether or not it goes back to fast start, a QP that has been idle is not left with a window of zero.
    role: requester
    needs: [fast_start, fast_start_reentry]
    steps:
      - connect_in_lockstep: {window: 4, settings: {fast_start_idle_ms: 1}}
      - transfer_held: {packets: 8}
      - wait: {ns: 2000000}
      - transfer_held: {packets: 8}
        shows: [7.4.1/qwnd-floor]

  - id: congestion/fast-start/not-again-too-soon
    summary: A QP that has been idle for less than the interval, or has none, goes on with the window that it had.
    role: requester
    needs: [fast_start, fast_start_reentry]
    matrix: {idle: [{name: short, ms: 2, ns: 1500000}, {name: never, ms: 0, ns: 2000000}]}
    steps:
      - connect_in_lockstep: {window: 32, settings: {fast_start_idle_ms: $idle.ms}}
      - post_packets: {packets: 8, settle: false}
      - ack_promptly: {after: 8, packets: 8, marked: 4}
      - wait: {ns: $idle.ns}
      - keep_sending: {}
      - expect_in_flight: {at_most: 9}
        shows: [6.1.3/reenter-only-after-interval]

  - id: congestion/fast-start/idle-time-counts-from-the-last-use
    summary: A QP that is older than the interval, and was in use a moment ago, goes on with the window that it had.
    role: requester
    needs: [fast_start, fast_start_reentry]
    steps:
      - connect_in_lockstep: {window: 32, settings: {fast_start_idle_ms: 2}}
      - wait: {ns: 3000000}
      - post_packets: {packets: 8, settle: false}
      - ack_promptly: {after: 8, packets: 8, marked: 4}
      - wait: {ns: 500000}
      - keep_sending: {}
      - expect_in_flight: {at_most: 9}
        shows: [6.1.3/reenter-only-after-interval]

  - id: congestion/fast-start/not-again-with-data-in-flight
    summary: A QP that has waited for acks for longer than the interval is not idle, and a new message finds its window full.
    role: requester
    needs: [fast_start, fast_start_reentry]
    when: $longest_rto_min_ns >= 2000000 and $longest_rto_max_ns >= 2000000
    steps:
      - connect_in_lockstep: {window: 32, rtt_ns: 200000, settings: {fast_start_idle_ms: 1}}
      - post_packets: {packets: 8, settle: false}
      - ack_promptly: {after: 8, packets: 4, marked: 4}
      - wait: {ns: 1100000}
      - keep_sending: {}
      - expect_in_flight: {at_most: 9}
        shows: [6.1.3/reenter-only-after-interval]

  - id: congestion/fast-start/again-with-the-measured-rtt
    summary: The second fast start opens the window anew, and is bounded by the RTT that was measured before.
    role: requester
    needs: [fast_start, fast_start_reentry]
    when: $first_rtt_sample == 'replaces'
    steps:
      - connect_for_long_burst: {packets: 24, idle_ms: 1}
        save: times
      - post_packets: {packets: 2, settle: false}
      - ack_promptly: {after: 2, packets: 2, marked: 2, rtt_ns: $times.burst_ns}
      - wait: {ns: 10000 * (105 + $timer_slack_percent)}
      - post_packets: {settle: false}
      - expect_burst_ends: {after_ns: $times.burst_ns + 2 * $reaction_ns}
        shows: [6.1.3/reentry-keeps-rtt]

  - id: congestion/fast-start/again-with-the-same-estimates
    summary: An algorithm reads the same smoothed RTT and deviation after the second fast start as before it.
    role: requester
    needs: [fast_start, fast_start_reentry, programmable_cc]
    when: $first_rtt_sample == 'replaces'
    steps:
      - connect_in_lockstep: {settings: {fast_start_idle_ms: 1}}
      - post_packets: {packets: 8}
      - ack_held: {packets: 8, marked: 1, rtt_percent: 300}
      - wait: {ns: 10000 * (105 + $timer_slack_percent)}
      - keep_sending: {}
      - evaluate_cc: {}
      - expect_signal: {signal: srtt_ns}
        shows: [6.1.3/reentry-keeps-rtt]
      - expect_signal: {signal: mdev_ns, optional: true}
        shows: [6.1.3/reentry-keeps-rtt]
