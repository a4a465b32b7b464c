# Each false ack would complete a write if it were believed. A true one follows, to show that the QP is unharmed.
scenarios:
  - id: requester/discard/unsent-cumulative-fsn
    summary: An ack whose Cumulative FSN has not been sent is dropped.
    role: requester
    needs: [write]
    matrix: {beyond: [0, 1, 300, 30000]}
    steps:
      - connect: {window: 2}
      - hold: {}
      - post: {count: 2, packets: 1}
      - expect_sent: {}
      - send_ack: {through: 2 + $beyond, cdmsn: 1, pretend: true}
      - expect_pending: {}
        shows: [4.2.3/discard-unsent-cfsn]
      - heal: {}
      - expect_completions: {}
        shows: [5.4/ghost-ack-dropped]

  - id: requester/discard/unsent-max-fsn
    summary: An ack whose Max FSN has not been sent is dropped, although its Cumulative FSN is plausible.
    role: requester
    needs: [write]
    matrix:
      beyond: [0, 1, 300]
      status: [{name: ack, code: 0}, {name: sack, code: 1}, {name: brnr, code: 0x40}]
    steps:
      - connect: {window: 2}
      - hold: {}
      - post: {count: 2, packets: 1}
      - expect_sent: {}
      - send_ack: {through: 0, highest: 2 + $beyond, cdmsn: 0, fields: {saeth.status: $status.code}, pretend: true}
      - expect_pending: {}
        shows: [4.2.3/discard-unsent-max-fsn]
      - heal: {}
      - expect_completions: {}
        shows: [5.4/ghost-ack-dropped]

  - id: requester/discard/max-fsn-before-cumulative
    summary: An ack whose Max FSN is before its Cumulative FSN is dropped, though both were sent.
    role: requester
    needs: [write]
    matrix: {highest: [0, 1]}
    steps:
      - connect: {window: 3}
      - hold: {}
      - post: {count: 3, packets: 1}
      - expect_sent: {}
      - send_ack: {through: 2, highest: $highest, cdmsn: 2, pretend: true}
      - expect_pending: {}
        shows: [4.2.3/discard-max-before-cfsn]
      - heal: {}
      - expect_completions: {}
        shows: [5.4/ghost-ack-dropped]

  - id: requester/discard/unsent-cdmsn
    summary: A sender that completes by CDMSN drops an ack that reports a message it has not sent, across the wrap too.
    role: requester
    needs: [write, cdmsn_completion]
    matrix: {beyond: [0, 1, 30000], first_msn: [0, 65533]}
    steps:
      - connect: {window: 2, settings: {initial_tx_msn: $first_msn}}
      - hold: {}
      - post: {count: 2, packets: 1}
      - expect_sent: {}
      - send_ack: {through: 1, cdmsn: 2 + $beyond, pretend: true}
      - expect_pending: {}
        shows: [4.2.3/discard-unsent-cdmsn]
      - heal: {}
      - expect_completions: {}
        shows: [5.4/ghost-ack-dropped]

  - id: requester/discard/stale-ack
    summary: An ack whose Max FSN is before snd.una is dropped, with any bits that reach into the window.
    role: requester
    needs: [write]
    matrix:
      claim:
        - {name: received, received: [0, 1], refused: []}
        - {name: refused, received: [], refused: [0, 1]}
      highest: [-1, -2]
    steps:
      - connect: {window: 4}
      - hold: {}
      - post: {count: 2, packets: 1}
      - expect_sent: {}
      - send_ack: {through: -2, highest: $highest, received: $claim.received, refused: $claim.refused, pretend: true}
      - expect_pending: {}
        shows: [4.2.3/discard-stale-ack]
      - expect_timeout: {}
        shows: [4.2.3/discard-stale-ack]
      - expect_burst: {packets: [0, 1]}
        shows: [4.2.3/discard-stale-ack]

  - id: requester/discard/timestamp-is-not-applied
    summary: The round trip of a dropped ack does not enter the RTO.
    role: requester
    needs: [write]
    matrix:
      ack:
        - {name: stale, through: -2, highest: -2, shows: 4.2.3/discard-stale-ack}
        - {name: unsent-cumulative, through: 5, highest: 5, shows: []}
        - {name: unsent-max, through: -1, highest: 5, shows: []}
        - {name: inverted, through: 1, highest: 0, shows: []}
    steps:
      - connect: {window: 2}
        save: link
      - hold: {}
      - post: {packets: 2}
      - expect_sent: {}
      - send_ack: {through: $ack.through, highest: $ack.highest, age_ns: 7 * $link.rto_ns // 8, pretend: true}
      - send_ack: {through: $ack.through, highest: $ack.highest, age_ns: 4 * $link.rto_ns, pretend: true}
      - expect_timeout: {rto_ns: $link.rto_ns, times: 2}
        shows: [$ack.shows, 4.2.3/discarded-ack-inert]

  # One sample s leaves RTT + mdev at 1.5 s, and at s on a device that has had it many times over.
  - id: requester/discard/old-ack
    summary: An ack older than MaxAckAge times the RTT and its deviation is dropped, and a younger one is taken.
    role: requester
    needs: [write]
    matrix:
      limit:
        - {name: default, scope: device, settings: {}, age: 64, shows: []}
        - {name: device-8, scope: device, settings: {max_ack_age: 8}, age: 8, shows: 4.2.3/configure-max-ack-age}
        - {name: device-120, scope: device, settings: {max_ack_age: 120}, age: 120, shows: 4.2.3/configure-max-ack-age}
        - {name: qp-16, scope: qp, settings: {max_ack_age: 16}, age: 16, shows: 4.2.3/configure-max-ack-age-per-qp}
    steps:
      - connect: {window: 1, measured: false, scope: $limit.scope, settings: $limit.settings}
        save: link
      - measure_rtt: {samples: [1], unit_ns: 8 * $link.round_trip_ns}
      - hold: {}
      - post: {packets: 1}
      - expect_sent: {}
      - send_ack:
          through: 0
          cdmsn: 0
          age_ns: (14 - 4 * ($first_rtt_sample == 'filtered')) * $limit.age * $link.round_trip_ns
          pretend: true
      - expect_pending: {}
        shows: [$limit.shows, 4.2.3/discard-old-ack]
      - send_ack: {through: 0, age_ns: (11 - 4 * ($first_rtt_sample == 'filtered')) * $limit.age * $link.round_trip_ns}
      - expect_completions: {at_once: true}
        shows: [$limit.shows, 4.2.3/only-six-discards]

  - id: requester/discard/older-than-twice-the-largest-rto
    summary: However long the RTT, an ack older than twice MaxRTO is dropped, and a younger one is taken.
    role: requester
    needs: [write]
    steps:
      - choose_timers: {}
        save: timers
      - connect: {window: 1, measured: false, settings: {initial_rtt_ns: $timers.rto_max_ns // 4}}
      - measure_rtt: {samples: [1], unit_ns: $timers.rto_max_ns // 4}
      - hold: {}
      - post: {packets: 1}
      - expect_sent: {}
      - send_ack: {through: 0, cdmsn: 0, age_ns: 9 * $timers.rto_max_ns // 4, pretend: true}
      - expect_pending: {}
        shows: [4.2.3/discard-old-ack]
      - send_ack: {through: 0, age_ns: 7 * $timers.rto_max_ns // 4}
      - expect_completions: {at_once: true}
        shows: [4.2.3/only-six-discards]

  - id: requester/discard/implausible-echo
    summary: An ack is dropped as too old if it echoes a timestamp from the future, or a timestamp of zero after a long run.
    role: requester
    needs: [write]
    matrix:
      echo:
        - {name: future, age_ns: -1000000, fields: {}}
        - {name: zero, age_ns: 0, fields: {saeth.echo_timestamp: 0}}
    steps:
      - connect: {window: 2}
        save: link
      - wait: {ns: 3 * $link.rto_max_ns}
      - hold: {}
      - post: {packets: 1}
      - expect_sent: {}
      - send_ack: {through: 0, cdmsn: 0, age_ns: $echo.age_ns, fields: $echo.fields, pretend: true}
      - expect_pending: {}
        shows: [4.2.3/discard-old-ack]
      - heal: {}
      - expect_completions: {}
        shows: [5.4/ghost-ack-dropped]

  - id: requester/discard/is-counted
    summary: Each dropped ack is counted once under its own cause, and acks that are taken or merely stale are not.
    role: requester
    needs: [write, $cause.needs]
    matrix:
      cause:
        - name: acks_discarded_cfsn
          needs: []
          ack: {through: 9, highest: 9, cdmsn: -1, age: 1}
          shows: [4.2.3/count-unsent-cfsn, 4.2.3/count-unsent-cfsn-per-qp]
        - name: acks_discarded_cdmsn
          needs: [cdmsn_completion]
          ack: {through: 0, highest: 0, cdmsn: 9, age: 1}
          shows: [4.2.3/count-unsent-cdmsn, 4.2.3/count-unsent-cdmsn-per-qp]
        - name: acks_discarded_inverted
          needs: []
          ack: {through: 1, highest: 0, cdmsn: -1, age: 1}
          shows: [4.2.3/count-max-before-cfsn, 4.2.3/count-max-before-cfsn-per-qp]
        - name: acks_discarded_age
          needs: []
          ack: {through: 0, highest: 0, cdmsn: -1, age: 1000}
          shows: [4.2.3/count-old-acks, 4.2.3/count-old-acks-per-qp]
      scope: [{name: device, qp: null, row: 0}, {name: qp, qp: qp, row: 1}]
    steps:
      - connect: {window: 2}
        save: link
      - hold: {}
      - post: {count: 2, packets: 1}
      - expect_sent: {}
      - send_ack: &dropped
          through: $cause.ack.through
          highest: $cause.ack.highest
          cdmsn: $cause.ack.cdmsn
          age_ns: $cause.ack.age * $link.round_trip_ns
          pretend: true
      - send_ack: *dropped
      - send_ack: {through: -2, highest: -2, pretend: true}
      - heal: {}
      - expect_completions: {}
      - expect_counter: {name: $cause.name, value: 2, qp: $scope.qp}
        shows: ["$cause.shows[$scope.row]"]

  - id: requester/discard/fails-validation
    summary: An ack that fails the checks common to all packets acknowledges nothing.
    role: requester
    needs: [write]
    matrix:
      fault:
        - {name: crc, fields: {}, encoding: {bad_crc: true}, shows: 4.1/discard-bad-crc}
        - {name: version, fields: {base.version: 1}, encoding: {}, shows: 8.1.2/discard-bad-version}
        - {name: source-qp, fields: {base.src_qp: 0x123456}, encoding: {}, shows: 5.2.4/validate-source-qp}
        - {name: short, fields: {}, encoding: {cut: 28}, shows: 8.1.5/discard-short}
        - {name: unused-flow, fields: {base.flow_id: 1}, encoding: {}, shows: 5.4/ghost-ack-dropped}
        - {name: unknown-flow, fields: {base.flow_id: 4095}, encoding: {}, shows: 5.4/ghost-ack-dropped}
    steps:
      - connect: {window: 2}
      - hold: {}
      - post: {packets: 1}
      - expect_sent: {}
      - send_ack: {through: 0, cdmsn: 0, fields: $fault.fields, encoding: $fault.encoding, pretend: true}
      - expect_pending: {}
        shows: [$fault.shows]
      - heal: {}
      - expect_completions: {}
        shows: [$fault.shows]

  - id: requester/discard/nak-for-an-unsent-packet
    summary: A NAK that names an FSN which was never sent is dropped like any such ack.
    role: requester
    needs: [write]
    matrix: {status: [{name: hrnr, code: 0x2F}, {name: address-invalid, code: 0x62}]}
    steps:
      - connect: {window: 2}
      - hold: {}
      - post: {packets: 1}
      - expect_sent: {}
      - send_ack: {through: 1, cdmsn: 0, fields: {saeth.status: $status.code}, pretend: true}
      - expect_pending: {}
        shows: [4.2.3/discard-unsent-cfsn]
      - heal: {}
      - post: {packets: 1}
      - expect_completions: {at_once: true}
        shows: [4.2.3/discard-unsent-cfsn]
