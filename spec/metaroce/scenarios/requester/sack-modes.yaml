# The SACK cursor when retransmission is off or delayed, and after a timeout.
scenarios:
  - id: requester/sack/disabled
    summary: With SACK retransmission off a hole waits for the timeout, which still spares what was received.
    role: requester
    needs: [write, sack_vector]
    matrix:
      scope: [{name: device, shows: 4.6.1/configure-sack-enable}, {name: qp, shows: 4.6.1/configure-sack-enable-per-qp}]
    steps:
      - connect: {window: 6, scope: $scope.name, settings: {sack_retransmit: false}}
      - hold: {}
      - post: {packets: 6}
      - expect_sent: {}
      - send_ack: {through: 0, received: [2, 4]}
      - expect_resends: {}
        shows: [$scope.shows]
      - expect_timeout: {}
        shows: [4.5.2/resend-on-timeout]
      - expect_burst: {packets: [1, 3, 5]}
        shows: [8.5.9/process-vector]

  # A window of 64 is the smallest that every device can be held to. The edge itself may fall either way.
  - id: requester/sack/delayed
    summary: In delayed mode a hole is resent only once Max FSN is further beyond it than the tolerated part of the window.
    role: requester
    needs: [write, sack_vector]
    when: $tx_window >= 64
    matrix:
      scope:
        - {name: device, mode: 4.6.1/configure-sack-delay, fraction: 4.6.1/configure-sack-tolerance}
        - {name: qp, mode: 4.6.1/configure-sack-delay-per-qp, fraction: 4.6.1/configure-sack-tolerance-per-qp}
      tolerance: [{name: 125, packets: 8}, {name: 500, packets: 32}]
    steps:
      - connect:
          window: 64
          exact: true
          scope: $scope.name
          settings: {sack_delayed: true, sack_tolerance_permille: $tolerance.name}
      - hold: {}
      # The whole window, since a QP that begins again in fast start has only as much as it sends.
      - post: {packets: 64}
      - expect_sent: {}
      - send_ack: {through: 1, received: [3]}
      - expect_resends: {}
        shows: [$scope.mode, 4.6.1/sack-delayed]
      - send_ack: {through: 1, received_from: 3, highest: $tolerance.packets + 1, missing: [7]}
      - expect_resends: {}
        shows: [$scope.fraction, 4.6.1/sack-delayed]
      - send_ack: {through: 1, received_from: 3, highest: $tolerance.packets + 4, missing: [7]}
      - expect_resends: {packets: [2]}
        shows: [$scope.fraction, 4.6.1/sack-delayed]
      - send_ack: {through: 1, received_from: 3, highest: $tolerance.packets + 9, missing: [7]}
      - expect_resends: {packets: [7]}
        shows: [4.6.1/sack-delayed]

  - id: requester/sack/delayed-mode-rides-out-reordering
    summary: In delayed mode, packets that were merely reordered are never resent.
    role: requester
    needs: [write, sack_vector]
    steps:
      - connect: {window: 16, settings: {sack_delayed: true, sack_tolerance_permille: 500}}
      - hold: {}
      - post: {packets: 8}
      - expect_sent: {}
      - release: {packets: [2, 1]}
      - expect_resends: {}
        shows: [4.6.1/sack-delayed]
      - release: {packets: [0, 5, 3, 7, 6, 4]}
      - expect_completions: {at_once: true}
      - expect_resends: {}
        shows: [4.6.1/sack-delayed]

  - id: requester/sack/figure-4-10
    summary: After a timeout that resends 5 of 16 packets, the next ack carries on from the sixth and skips any received.
    role: requester
    needs: [write, $ack.needs]
    matrix:
      ack:
        - {name: first, needs: [], through: 0, received: [], next: [5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]}
        - {name: burst, needs: [], through: 4, received: [], next: [5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]}
        - {name: past-burst, needs: [], through: 7, received: [], next: [8, 9, 10, 11, 12, 13, 14, 15]}
        - {name: selective, needs: [sack_vector], through: 0, received: [5, 7], next: [6, 8, 9, 10, 11, 12, 13, 14, 15]}
    steps:
      - connect: {window: 16, settings: {rto_packets: 5}}
      - hold: {}
      - post: {packets: 16}
      - expect_sent: {}
      - expect_timeout: {}
      - expect_burst: {packets: [0, 1, 2, 3, 4]}
        shows: [4.5.3/configure-rto-count]
      - send_ack: {through: $ack.through, received: $ack.received}
      - expect_some_resends: {among: $ack.next}
        shows: [4.6/continue-after-rto-burst]

  - id: requester/sack/one-timeout-recovers-a-window
    summary: >-
      After a timeout that resends only part of a lost window, the acks cause the rest to be resent, with no second
      timeout.
    role: requester
    needs: [write]
    matrix: {count: [2, 5]}
    steps:
      - connect: {window: 12, exact: true, settings: {rto_packets: $count}}
        save: link
      - steer: {action: drop, times: 12}
      - post: {packets: 14}
      - expect_sent: {packets: 12}
      - expect_timeout: {}
      - expect_completions: {within_ns: $link.rto_ns // 2}
        shows: [4.6/continue-after-rto-burst]

  - id: requester/sack/timeout-resets-the-cursor
    summary: After a timeout, a SACK can cause a missing packet to be resent even if an earlier SACK already did.
    role: requester
    needs: [write, sack_vector]
    when: $rto_single_packet == 'first'
    steps:
      - connect: {window: 5, settings: {rto_packets: 1}}
      - hold: {}
      - post: {packets: 5}
      - expect_sent: {}
      - send_ack: {through: 0, received: [2]}
      - send_ack: {through: 0, received: [2, 4]}
      - expect_resends: {packets: [1, 3]}
      - expect_timeout: {}
      - send_ack: {through: 2, received: [4]}
      - expect_resends: {packets: [3]}
        shows: [4.6/continue-after-rto-burst]
