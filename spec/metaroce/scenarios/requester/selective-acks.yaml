scenarios:
  - id: requester/sack/hole-is-resent-at-once
    summary: A missing packet is resent on the first SACK that shows it, wherever its bit lies, with R set and T clear.
    role: requester
    needs: [write, sack_vector]
    when: $tx_window >= $hole + 2
    matrix: {hole: [0, 1, 7, 8, 31, 32, 33, 64]}
    steps:
      - connect: {window: $hole + 2}
      - hold: {}
      - post: {packets: $hole + 2}
      - expect_sent: {}
      - send_ack: {through: -1, received_from: 0, highest: $hole + 1, missing: [$hole]}
      - expect_resends: {packets: [$hole]}
        shows: [4.6/sack-immediate, 8.5.9/process-vector]
      - expect_header: {packet: $hole, copy: 1, fields: {meth.t: 0}}
        shows: [8.2/marks-only-on-resend]

  - id: requester/sack/last-bits-of-the-vector
    summary: All 256 bits of the vector are read.
    role: requester
    needs: [write, sack_vector]
    when: $tx_window >= 256
    steps:
      - connect: {window: 256}
      - hold: {}
      - post: {packets: 256}
      - expect_sent: {}
      - expect_holes_resent: {holes: [0, 128, 224, 254], highest: 255}
        shows: [4.6/sack-immediate, 8.5.9/process-vector]

  - id: requester/sack/far-bits-while-the-first-hole-stays
    summary: Holes far into the vector are found while the first is still open, also by a sender that resends one for each ack.
    role: requester
    needs: [write, sack_vector]
    when: $tx_window >= 256
    steps:
      - connect: {window: 256}
      - hold: {}
      - post: {packets: 256}
      - expect_sent: {}
      - expect_holes_resent: {holes: [0, 128, 240], highest: 248}
        shows: [4.6/sack-immediate, 8.5.9/process-vector]

  - id: requester/sack/several-holes
    summary: Every hole is resent while the first is still open, and nothing that a SACK shows as received.
    role: requester
    needs: [write, sack_vector]
    matrix: {holes: [[1, 2], [1, 3, 5], [1, 2, 3, 4, 5]], bytes: [4, 32]}
    steps:
      - connect: {window: 11}
      - hold: {}
      - post: {packets: 11}
      - expect_sent: {}
      - expect_holes_resent: {holes: $holes, highest: 6, fields: {saeth.vector_bytes: $bytes}}
        shows: [4.6/sack-immediate]

  - id: requester/sack/hole-is-resent-once
    summary: >-
      A missing packet is not resent again because further SACKs still show it, whether or not they report anything new.
    role: requester
    needs: [write, sack_vector]
    matrix: {next: [{name: same, highest: 2}, {name: growing, highest: 4}]}
    steps:
      - connect: {window: 6}
      - hold: {}
      - post: {packets: 6}
      - expect_sent: {}
      - send_ack: {through: 0, received: [2]}
      - expect_resends: {packets: [1]}
      - send_ack: {through: 0, received_from: 2, highest: $next.highest}
      - expect_resends: {}
        shows: [4.6/sack-resends-once]
      - send_ack: {through: 0, received_from: 2, highest: $next.highest + 1}
      - expect_resends: {}
        shows: [4.6/sack-resends-once]
      - expect_timeout: {}
        shows: [4.5.2/resend-on-timeout]

  - id: requester/sack/cursor-survives-a-cumulative-advance
    summary: When the first hole is filled, a second one that was already resent is not resent again.
    role: requester
    needs: [write, sack_vector]
    steps:
      - connect: {window: 6}
      - hold: {}
      - post: {packets: 6}
      - expect_sent: {}
      - send_ack: {through: -1, received: [1, 2]}
      - send_ack: {through: -1, received: [1, 2, 4]}
      - expect_resends: {packets: [0, 3]}
      - send_ack: {through: 2, received: [4, 5]}
      - expect_resends: {}
        shows: [4.6/sack-resends-once]

  - id: requester/sack/resent-is-not-acknowledged
    summary: UNA stays at a hole that has been resent, until an ack covers it.
    role: requester
    needs: [write]
    steps:
      - connect: {window: 6}
      - hold: {}
      - post: {packets: 4}
      - expect_sent: {}
      - send_ack: {through: 0, received: [2, 3]}
      - expect_resends: {optional: [1]}
      - post: {packets: 1}
      - expect_sent: {}
      - expect_header: {packet: 1}
        save: hole
      - expect_header: {packet: 4, which: last, fields: {meth.una: {max: $hole.meth.fsn}}}
        shows: [4.4.1/una-not-ahead]

  - id: requester/sack/hole-does-not-stall-the-flow
    summary: Packets that a SACK shows as received leave the window, so new ones go out while the hole is open.
    role: requester
    needs: [write, sack_vector]
    steps:
      - connect: {window: 6}
      - hold: {}
      - post: {packets: 16}
      - expect_sent: {packets: 6}
      - send_ack: {through: -1, received_from: 1, highest: 5}
      - expect_sent: {packets: 9}
        shows: [6.1.1/sacked-frees-window]

  - id: requester/sack/nothing-beyond-max-fsn
    summary: Packets beyond Max FSN are not taken for lost.
    role: requester
    needs: [write]
    matrix:
      ack:
        - {name: hole, through: 0, received: [2], optional: [1]}
        - {name: no-hole, through: 2, received: [], optional: []}
        - {name: lagging, through: 0, received: [1, 2], optional: []}
    steps:
      - connect: {window: 7}
      - hold: {}
      - post: {packets: 7}
      - expect_sent: {}
      - send_ack: {through: $ack.through, received: $ack.received}
      - expect_resends: {optional: $ack.optional}
        shows: [4.6/sack-not-beyond-max-fsn]

  - id: requester/sack/figure-4-8
    summary: With the acks of Figure 4.8, FSNs 2, 5 and 6 are resent once each.
    role: requester
    needs: [write, sack_vector]
    steps:
      - connect: {window: 10}
      - hold: {}
      - post: {packets: 16}
      - expect_sent: {packets: 10}
      - send_ack: {through: 1}
      - expect_resends: {}
        shows: [4.6/sack-not-beyond-max-fsn]
      - send_ack: {through: 1, received: [3]}
      - expect_resends: {packets: [2]}
        shows: [4.6/sack-immediate]
      - send_ack: {through: 1, received: [3, 4]}
      - expect_resends: {}
        shows: [4.6/sack-resends-once]
      - send_ack: {through: 1, received: [3, 4, 7]}
      - expect_resends: {packets: [5], optional: [6]}
        shows: [4.6/sack-immediate]
      - send_ack: {through: 1, received: [3, 4, 7, 8]}
      - send_ack: {through: 4, received: [7, 8, 9]}
      - expect_resends: {optional: [6]}
        shows: [4.6/sack-resends-once]
      - expect_resent: {packets: [6], times: 1, exactly: true, within: now}
        shows: [4.6/sack-immediate, 4.6/sack-resends-once]
      - heal: {}
      - expect_completions: {}
        shows: [8.5/process-cfsn]

  - id: requester/sack/recovery-under-steady-loss
    summary: Messages on several flows get through when packets and their resends keep being lost.
    role: requester
    needs: [write]
    when: $max_tx_flows >= $flows
    matrix: {flows: [1, 3], short_vectors: [false, true]}
    steps:
      - connect: {window: 9, flows: $flows}
      - set_receiver: {short_vectors: $short_vectors}
      - lose: {packets: [0, 4, 5, 11, 17, 23]}
      - lose: {packets: [8, 20], times: 3}
      - steer: {action: lose_ack, packets: [2, 13, 22], copies: 1}
      - post: {packets: 8, last: 33, count: 3}
      - expect_completions: {}
        shows: [4.4.1/can-retransmit-all]

  - id: requester/sack/resends-are-counted
    summary: Packets that were resent because of a SACK are counted separately from those that were resent on a timeout.
    role: requester
    needs: [write, sack_vector]
    matrix:
      counter:
        - {name: sack, counter: sack_retransmissions, qp: null, value: 2, shows: 4.6/count-sack-resends}
        - {name: sack-per-qp, counter: sack_retransmissions, qp: qp, value: 2, shows: 4.6/count-sack-resends-per-qp}
        - {name: timeout, counter: timeout_retransmissions, qp: null, value: 3, shows: 4.5.3/count-timeout-resends}
        - {name: all, counter: retransmissions, qp: null, value: 5, shows: 9.1/count-resends}
    steps:
      - connect: {window: 6}
      - hold: {}
      - post: {packets: 6}
      - expect_sent: {}
      - send_ack: {through: 0, received: [2]}
      - send_ack: {through: 0, received: [2, 4]}
      - expect_resends: {packets: [1, 3]}
      - expect_timeout: {}
      - expect_burst: {packets: [1, 3, 5]}
      - count_resends: {}
        save: resent
      - expect_counter: {name: $counter.counter, qp: $counter.qp, value: $counter.value, up_to: $counter.value + $resent.probes}
        shows: [$counter.shows]

  - id: requester/sack/hole-at-the-end-of-the-vector
    summary: A hole is seen in the last bit but one of a vector, however short the vector is.
    role: requester
    needs: [write, sack_vector]
    when: $tx_window >= 8 * $bytes
    matrix: {bytes: [4, 8]}
    steps:
      - connect: {window: 8 * $bytes}
      - hold: {}
      - post: {packets: 8 * $bytes}
      - expect_sent: {}
      - send_ack:
          through: -1
          received_from: 0
          highest: 8 * $bytes - 1
          missing: [8 * $bytes - 2]
          fields: {saeth.vector_bytes: $bytes}
      - expect_resends: {packets: [8 * $bytes - 2]}
        shows: [4.6/sack-immediate, 8.5.9/process-vector]

  - id: requester/sack/hole-at-fsn-0
    summary: The first ack on a flow has a Cumulative FSN of 65535 and shows FSN 0 as missing. FSN 0 is resent with T clear.
    role: requester
    needs: [write, sack_vector, fast_start]
    steps:
      - connect: {window: 3, measured: false}
      - hold: {}
      - post: {packets: 3}
      - expect_sent: {}
      - send_ack: {through: -1, received: [1]}
      - expect_resends: {packets: [0]}
        shows: [4.6/sack-immediate]
      - expect_header: {packet: 0, copy: 1, fields: {meth.t: 0}}
        shows: [8.2/marks-only-on-resend]

  - id: requester/sack/hole-on-one-of-two-flows
    summary: >-
      A SACK causes the missing packet of its own flow to be resent, and not the packet with the same FSN on another
      flow.
    role: requester
    needs: [write, sack_vector, fast_start]
    when: $max_tx_flows >= 2
    matrix: {flow: [0, 1]}
    steps:
      - connect: {window: 8, flows: 2, measured: false}
      - hold: {}
      - post: {packets: 8}
      - expect_sent: {}
      - expect_hole_resent_on: {flow: $flow}
        shows: [4.6/sack-immediate]

  - id: requester/sack/resend-has-the-hop-limit-mark
    summary: A device that marks resends in the hop limit does so when a SACK causes one.
    role: requester
    needs: [write, sack_vector, hop_limit_marking]
    steps:
      - connect: {window: 2}
      - hold: {}
      - post: {packets: 2}
      - expect_sent: {}
      - send_ack: {through: -1, received: [1]}
      - expect_resends: {packets: [0]}
      - expect_hop_limit_mark: {packet: 0}
        shows: [4.6/resend-hop-limit]
