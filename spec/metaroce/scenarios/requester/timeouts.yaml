scenarios:
  - id: requester/timeout/resends-until-delivered
    summary: A packet that is lost again and again is resent at each timeout, marked and stamped anew.
    role: requester
    needs: [write]
    steps:
      - connect: {window: 1}
      - lose: {times: always}
      - post: {length: 100}
      - expect_sent: {}
      - expect_timeout: {times: 4}
        shows: [4.5.2/resend-on-timeout]
      - heal: {}
      - expect_completions: {}
        shows: [4.5.2/resend-on-timeout]

  - id: requester/timeout/stops-when-all-is-acknowledged
    summary: With nothing outstanding the timer resends nothing, and it runs again for the next packet.
    role: requester
    needs: [write]
    steps:
      - connect: {window: 2}
        save: link
      - post: {packets: 2}
      - expect_completions: {}
      - expect_resends: {ns: 3 * $link.rto_ns}
        shows: [8.5/process-cfsn]
      - lose: {times: always}
      - post: {packets: 1}
      - expect_sent: {}
      - expect_timeout: {rto_ns: $link.rto_ns}
        shows: [4.5.2/timer-per-flow]

  - id: requester/timeout/new-packet-restarts-the-timer
    summary: The timer belongs to the flow and not to a packet, so a new packet puts off the resend of an old one.
    role: requester
    needs: [write]
    steps:
      - connect: {window: 3}
        save: link
      - lose: {times: always}
      - post: {packets: 1}
      - wait: {ns: 5 * $link.rto_ns // 8}
      - post: {packets: 1}
      - expect_sent: {}
      - expect_timeout: {rto_ns: $link.rto_ns}
        shows: [4.5.2/timer-per-flow]

  - id: requester/timeout/busy-flow-does-not-shield-a-dead-one
    summary: Packets and acks on one flow do not put off the timeout of another.
    role: requester
    needs: [write, fast_start]
    when: $max_tx_flows >= 2
    matrix: {dead: [0, 1]}
    steps:
      - connect: {window: 4, flows: 2, exact: true, settings: {fast_start_burst: 1}}
        save: link
      - set_receiver: {round_trip_ns: $link.rto_ns // 12}
      - steer: {action: drop, flows: [$dead]}
      - post: {packets: 64}
      - expect_sent: {packets: 4}
      - expect_timeout: {flow: $dead, rto_ns: $link.rto_ns}
        shows: [4.5.2/timer-per-flow]

  - id: requester/timeout/ack-does-not-put-it-off
    summary: An ack for part of the window leaves the timer to expire when it would have.
    role: requester
    needs: [write]
    matrix: {ack: [{name: cumulative, through: 0, received: []}, {name: selective, through: -1, received: [1]}]}
    steps:
      - connect: {window: 3, settings: {sack_retransmit: false}}
        save: link
      - hold: {}
      - post: {packets: 3}
      - expect_sent: {}
      - wait: {ns: 7 * $link.rto_ns // 8}
      - send_ack: {through: $ack.through, received: $ack.received, age_ns: $link.round_trip_ns}
      - expect_timeout: {rto_ns: $link.rto_ns}
        shows: [4.5.2/ack-only-hastens-timer]

  - id: requester/timeout/burst-size
    summary: A timeout resends one, some or all of the outstanding packets, as configured.
    role: requester
    needs: [write]
    matrix:
      scope: [{name: device, shows: 4.5.3/configure-rto-count}, {name: qp, shows: 4.5.3/configure-rto-count-per-qp}]
      count: [1, 2, 5, 9, 0]
    steps:
      - connect: {window: 6, scope: $scope.name, settings: {rto_packets: $count}}
        shows: [$scope.shows]
      - lose: {times: always}
      - post: {packets: 6}
      - expect_sent: {}
      - expect_timeout: {}
        shows: [4.5.2/resend-on-timeout]
      - expect_burst: {packets: [0, 1, 2, 3, 4, 5], count: $count}
        shows: [$scope.shows]
      - expect_timeout: {}
        shows: [4.5.2/resend-on-timeout]
      - expect_burst: {packets: [0, 1, 2, 3, 4, 5], count: $count}
        shows: [$scope.shows]

  - id: requester/timeout/whole-window-can-be-resent
    summary: However large the window, every packet in it can be sent again.
    role: requester
    needs: [write]
    when: $tx_window >= $window
    matrix: {window: [64, 256]}
    steps:
      - connect: {window: $window, measured: false}
      - set_receiver: {ack_every: 16, ignores_requests: true}
      - post: {packets: $window}
      - expect_completions: {}
      - steer: {action: drop, messages: [1], copies: 1}
      - post: {packets: $window}
      - expect_completions: {}
        shows: [4.4.1/can-retransmit-all]

  - id: requester/timeout/ignores-the-window
    summary: A timeout resends all that is outstanding although the losses have closed the window.
    role: requester
    needs: [write]
    steps:
      - connect: {window: 6, exact: true, settings: {qwnd_min: 1}}
      - lose: {times: always}
      - post: {packets: 12}
      - expect_sent: {packets: 6}
      - expect_timeout: {times: 2}
        shows: [4.5.2/resend-on-timeout]
      - expect_burst: {packets: [0, 1, 2, 3, 4, 5]}
        shows: [4.5.3/timeout-ignores-window]

  - id: requester/timeout/backs-off-after-linear-retries
    summary: The configured number of timeouts are evenly spaced, and later ones grow.
    role: requester
    needs: [write, rto_backoff]
    matrix:
      scope:
        - {name: device, shows: 4.5.2/configure-linear-retries}
        - {name: qp, shows: 4.5.2/configure-linear-retries-per-qp}
      linear: [1, 3]
    steps:
      - connect: {window: 1, scope: $scope.name, settings: {rto_linear_retries: $linear}}
        save: link
      - lose: {times: always}
      - post: {packets: 1}
      - expect_sent: {}
      - expect_timeout: {rto_ns: $link.rto_ns, times: $linear}
        shows: [$scope.shows]
      - expect_timeout: {}
      - expect_timeout: {rto_ns: 2 * $link.rto_ns, at_most_ns: 4 * $link.rto_ns}
        shows: [$scope.shows, 4.5.2/exponential-backoff]
      - expect_timeout: {times: 5}
        shows: [4.5.2/configure-max-rto]

  - id: requester/timeout/first-is-within-the-qp-timeout
    summary: Before any RTT is measured the RTO is no longer than the QP timeout, whatever RTT is assumed.
    role: requester
    needs: [write]
    steps:
      - choose_timers: {}
        save: timers
      - connect:
          window: 1
          measured: false
          settings: {qp_timeout: $timers.qp_timeout, initial_rtt_ns: $timers.rto_max_ns}
      - lose: {times: always}
      - post: {packets: 1}
      - expect_sent: {}
      - expect_timeout: {rto_ns: 1, at_most_ns: $timers.qp_timeout_ns}
        shows: [10.4/initial-rto]

  - id: requester/timeout/qp-timeout-only-caps-the-first
    summary: A QP timeout of 20 is accepted, and has no bearing on the RTO once an RTT is measured.
    role: requester
    needs: [write]
    steps:
      - connect: {window: 1, scope: qp, settings: {qp_timeout: 20, retry_count: 0}}
        save: link
        shows: [10.4/timeout-20]
      - lose: {times: 3}
      - post: {packets: 1}
      - expect_sent: {}
      - expect_timeout: {rto_ns: $link.rto_ns}
        shows: [4.5.2/rto-formula]
      - expect_completions: {}
        shows: [10.4/timeout-20]

  - id: requester/timeout/resends-are-counted
    summary: Packets resent by timeout are counted, one by one, and apart from those that a SACK caused.
    role: requester
    needs: [write]
    matrix:
      counter:
        - {name: all, counter: retransmissions, qp: null, shows: 9.1/count-resends}
        - {name: all-per-qp, counter: retransmissions, qp: qp, shows: 9.1/count-resends-per-qp}
        - {name: timeout, counter: timeout_retransmissions, qp: null, shows: 4.5.3/count-timeout-resends}
        - {name: timeout-per-qp, counter: timeout_retransmissions, qp: qp, shows: 4.5.3/count-timeout-resends-per-qp}
    steps:
      - connect: {window: 3}
      - lose: {times: 2}
      - post: {packets: 3}
      - expect_completions: {}
      - count_resends: {}
        save: resent
      - expect_counter: {name: $counter.counter, qp: $counter.qp, value: $resent.all - $resent.probes, up_to: $resent.all}
        shows: [$counter.shows]

  - id: requester/timeout/resends-are-counted-by-qp
    summary: One QP's resends show in the device's count and not in another QP's.
    role: requester
    needs: [write]
    when: $max_qps > 1
    steps:
      - connect: {window: 1}
      - connect: {qp: other}
      - lose: {qp: other}
      - post: {qp: other, packets: 1}
      - expect_completions: {qp: other}
      - expect_counter: {name: retransmissions, value: 1, up_to: 2}
        shows: [9.1/count-resends]
      - expect_counter: {name: retransmissions, qp: qp, value: 0}
        shows: [9.1/count-resends-per-qp]
