# The RTO is the one window on the estimates that every device has. Samples are in units of its lower bound.
scenarios:
  - id: requester/rtt/rto-follows-the-samples
    summary: The RTO is the smoothed RTT plus four deviations, as the samples so far make them.
    role: requester
    needs: [write]
    matrix:
      samples:
        - {name: first, eighths: [8], shows: 4.5.1/first-rtt-sample}
        - {name: steady, eighths: [16, 16, 16, 16, 16, 16], shows: 4.5.2/rto-formula}
        - {name: rising, eighths: [8, 8, 8, 8, 8, 8, 8, 8, 16, 24, 32], shows: 4.5.2/rto-formula}
        - {name: falling, eighths: [24, 24, 24, 24, 24, 24, 24, 24, 8, 8, 8], shows: 4.5.2/rto-formula}
        - {name: jittery, eighths: [8, 24, 8, 24, 8, 24, 8, 24, 8, 24], shows: 4.5.2/rto-formula}
        - {name: jump, eighths: [2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 64], shows: 4.5.2/rto-formula}
    steps:
      - connect: {window: 1, measured: false}
        save: link
      - measure_rtt: {samples: $samples.eighths, unit_ns: $link.rto_ns // 8, settle: len($samples.eighths) > 1}
      - lose: {times: always}
      - post: {packets: 1}
      - expect_sent: {}
      - expect_estimated_timeout: {}
        shows: [$samples.shows]

  - id: requester/rtt/offset-is-added
    summary: The offset rho is added to the computed RTO, not to its lower bound.
    role: requester
    needs: [write]
    matrix:
      scope: [{name: device, shows: 4.5.2/configure-rto-offset}, {name: qp, shows: 4.5.2/configure-rto-offset-per-qp}]
      case: [{name: above-the-bound, offset: 64, sample: 8}, {name: below-the-bound, offset: 4, sample: 1}]
    steps:
      - choose_timers: {}
        save: timers
      - connect:
          window: 1
          measured: false
          scope: $scope.name
          settings: {rto_offset_ns: $case.offset * $timers.rto_ns // 8000 * 1000}
      - measure_rtt: {samples: [$case.sample, $case.sample], unit_ns: $timers.rto_ns // 8}
      - lose: {times: always}
      - post: {packets: 1}
      - expect_sent: {}
      - expect_estimated_timeout: {}
        shows: [$scope.shows]

  - id: requester/rtt/flow-gain
    summary: A flow's RTT follows a change at the configured gain.
    role: requester
    needs: [write, per_flow_rtt]
    matrix: {shift: [1, 4]}
    steps:
      - connect: {window: 1, measured: false, settings: {alpha_flow_shift: $shift}}
        save: link
      - measure_rtt: &step {samples: [1, 3, 3, 3, 3, 3, 3, 3, 3], unit_ns: $link.rto_ns}
      - lose: {times: always}
      - post: {packets: 1}
      - expect_sent: {}
      - expect_estimated_timeout: {}
        shows: [4.5.1/configure-alpha-flow]

  - id: requester/rtt/qp-gain-in-the-rto
    summary: Without estimates for each flow, the RTO follows the QP's, at the configured gain.
    role: requester
    needs: [write]
    when: not $has_per_flow_rtt
    matrix:
      gain: &gains
        - {name: default, settings: {}, shows: []}
        - {name: half, settings: {alpha_qp_shift: 1}, shows: 4.5.1/configure-alpha-qp}
        - {name: sixteenth, settings: {alpha_qp_shift: 4}, shows: 4.5.1/configure-alpha-qp}
    steps:
      - connect: {window: 1, measured: false, settings: $gain.settings}
        save: link
      - measure_rtt: *step
      - lose: {times: always}
      - post: {packets: 1}
      - expect_sent: {}
      - expect_estimated_timeout: {}
        shows: [$gain.shows, 4.5.1/qp-smoothed-rtt, 4.5.2/qp-rtt-deviation]

  - id: requester/rtt/qp-estimates
    summary: The QP's smoothed RTT and deviation follow a change at the configured gain.
    role: requester
    needs: [write, programmable_cc]
    matrix: {gain: *gains}
    steps:
      - connect: {window: 1, measured: false, settings: $gain.settings}
        save: link
      - measure_rtt: {samples: [1, 3, 3, 3], unit_ns: $link.rto_ns}
      - expect_qp_estimate: {signal: srtt_ns}
        shows: [$gain.shows, 4.5.1/qp-smoothed-rtt]
      - expect_qp_estimate: {signal: mdev_ns}
        shows: [4.5.2/qp-rtt-deviation]

  - id: requester/rtt/each-flow-has-its-own
    summary: Two flows with different round trips time out each by its own RTT and deviation.
    role: requester
    needs: [write, per_flow_rtt, fast_start]
    when: $max_tx_flows >= 2
    # Two packets for each flow, as a burst of one may be read as ending with the second.
    matrix: {factors: [[1, 3, 1, 3], [3, 1, 3, 1]], flow: [0, 1]}
    steps:
      - connect: {window: 4, flows: 2, measured: false, settings: {fast_start_burst: 1}}
        save: link
      - measure_rtt: {samples: [1, 1, 1], unit_ns: $link.rto_ns, flow_factors: $factors}
      - lose: {times: always}
      - post: {packets: 4}
      - expect_sent: {apart_ns: $link.rto_ns // 2}
      - expect_estimated_timeout: {flow: $flow}
        shows: [4.5.1/flow-smoothed-rtt, 4.5.2/flow-rtt-deviation]

  - id: requester/rtt/survives-an-idle-period
    summary: The estimates still hold after a long silence, and after fast start has begun again.
    role: requester
    needs: [write, $case.needs]
    matrix:
      case:
        - {name: idle, needs: [], settings: {}, shows: []}
        - {name: fast-start-again, needs: [fast_start_reentry], settings: {fast_start_idle_ms: 1}, shows: 6.1.3/reentry-keeps-rtt}
    steps:
      - connect: {window: 1, measured: false, settings: $case.settings}
        save: link
      - measure_rtt: {samples: [2, 2, 3], unit_ns: $link.rto_ns}
      - wait: {ns: 2000000 + $link.rto_max_ns}
      - lose: {times: always}
      - post: {packets: 1}
      - expect_sent: {}
      - expect_estimated_timeout: {}
        shows: [4.5.1/rtt-survives-idle, $case.shows]

  - id: requester/rtt/is-taken-from-the-echo
    summary: The ack of a resend is timed by its echo, so a timeout before it does not lengthen the RTO (Figure 4.6).
    role: requester
    needs: [write]
    steps:
      - connect: {window: 1}
        save: link
      - lose: {times: always}
      - post: {packets: 1}
      - expect_sent: {}
      - expect_timeout: {}
      - send_ack: {through: 0, cdmsn: 0}
      - expect_completions: {}
      - post: {packets: 1}
      - expect_sent: {}
      - expect_timeout: {rto_ns: $link.rto_ns}
        shows: [4.5.2/rto-formula]

  - id: requester/rtt/histogram
    summary: Each RTT sample is counted in a bucket that fits it.
    role: requester
    needs: [write]
    matrix:
      scope:
        - {name: device, qp: null, shows: 4.5.1/count-rtt-histogram}
        - {name: qp, qp: qp, shows: 4.5.1/count-rtt-histogram-per-qp}
    steps:
      - connect: {window: 1, measured: false}
        save: link
      - measure_rtt: {samples: [16, 2, 2, 100, 500], unit_ns: $link.round_trip_ns}
      - expect_histogram: {qp: $scope.qp}
        shows: [$scope.shows]

  - id: requester/rtt/clock-is-fine
    summary: The transmit timestamp advances by about one for each nanosecond, and not in coarse steps.
    role: requester
    needs: [write]
    steps:
      - connect: {window: 1}
      - expect_fine_clock: {gaps_ns: [100003, 170011, 50029, 230057, 90073]}
        shows: [8.2.2/timestamp-granularity]
