scenarios:
  - id: requester/timeout/lower-bound
    summary: With a short RTT, the timeout comes at the configured lower bound.
    role: requester
    needs: [write]
    matrix:
      scope: [{name: device, shows: 4.5.2/configure-min-rto}, {name: qp, shows: 4.5.2/configure-min-rto-per-qp}]
      factor: [3, 7]
    steps:
      - choose_timers: {}
        save: timers
      - connect:
          window: 1
          scope: $scope.name
          settings: {rto_min_ns: "min($factor * $timers.rto_ns, $longest_rto_min_ns)"}
      - lose: {times: always}
      - post: {packets: 1}
      - expect_sent: {}
      - expect_timeout: {rto_ns: "min($factor * $timers.rto_ns, $longest_rto_min_ns)"}
        shows: [$scope.shows]

  - id: requester/timeout/another-qps-bound-does-not-leak
    summary: A lower bound that is set on one QP leaves that of another as it was.
    role: requester
    needs: [write]
    when: $max_qps > 1
    steps:
      - connect: {window: 1}
        save: link
      - connect: {qp: other, qp_settings: {rto_min_ns: "min(5 * $link.rto_ns, $longest_rto_min_ns)"}}
      - lose: {times: always}
      - post: {packets: 1}
      - expect_sent: {}
      - expect_timeout: {rto_ns: $link.rto_ns}
        shows: [4.5.2/configure-min-rto-per-qp]

  - id: requester/timeout/upper-bound
    summary: With a long RTT, the timeout comes at the configured upper bound, and so does the next.
    role: requester
    needs: [write]
    matrix:
      scope: [{name: device, shows: 4.5.2/configure-max-rto}, {name: qp, shows: 4.5.2/configure-max-rto-per-qp}]
      divisor: [2, 5]
    steps:
      - choose_timers: {}
        save: timers
      - connect:
          window: 1
          measured: false
          scope: $scope.name
          settings: {rto_max_ns: "max($timers.rto_max_ns // $divisor, $shortest_rto_max_ns)"}
      - measure_rtt: {samples: [1], unit_ns: "max($timers.rto_max_ns // $divisor, $shortest_rto_max_ns)"}
      - lose: {times: always}
      - post: {packets: 1}
      - expect_sent: {}
      - expect_timeout: {rto_ns: "max($timers.rto_max_ns // $divisor, $shortest_rto_max_ns)", times: 2}
        shows: [$scope.shows]

  - id: requester/timeout/range-of-the-bounds
    summary: The RTO's bounds can be set to the ends of the ranges that the specification names.
    role: requester
    needs: [write]
    when: $case.when
    matrix:
      case:
        - name: lower-10us
          when: $shortest_rto_min_ns <= 10000 and $reaction_ns <= 1000
          settings: {rto_min_ns: 10000}
          sample: 1000
          shows: 4.5.2/min-rto-10us
        - name: lower-5ms
          when: $shortest_rto_min_ns <= 5000000 <= $longest_rto_min_ns
          settings: {rto_min_ns: 5000000, rto_max_ns: $longest_rto_max_ns}
          sample: 50000
          shows: 4.5.2/min-rto-5ms
        - name: upper-1ms
          when: max($shortest_rto_min_ns, $shortest_rto_max_ns) <= 1000000
          settings: {rto_min_ns: $shortest_rto_min_ns, rto_max_ns: 1000000, initial_rtt_ns: 1000000}
          sample: 1000000
          shows: 4.5.2/max-rto-1ms
        - name: upper-100ms
          when: $shortest_rto_max_ns <= 100000000 <= $longest_rto_max_ns
          settings: {rto_max_ns: 100000000, initial_rtt_ns: 100000000}
          sample: 100000000
          shows: 4.5.2/max-rto-100ms
    steps:
      - connect: {window: 1, measured: false, settings: $case.settings}
      - measure_rtt: {samples: [1], unit_ns: $case.sample}
      - lose: {times: always}
      - post: {packets: 1}
      - expect_sent: {}
      - expect_estimated_timeout: {}
        shows: [$case.shows]
