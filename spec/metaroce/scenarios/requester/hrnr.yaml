# The status of an HRNR is 0x20 plus its backoff code.
scenarios:
  - id: requester/hrnr/holds-then-retries
    summary: After an HRNR nothing is sent until the backoff has passed, however many RTOs that is, and then the data is.
    role: requester
    needs: [write]
    matrix: {code: [1, 3, 7, 12, 15]}
    steps:
      - connect: {window: 4}
      - hold: {times: 1}
      - post: {packets: 2}
      - expect_sent: {}
      - send_nak: {status: 0x20 + $code}
      - start_clock: {}
      - heal: {}
      - post: {packets: 1}
      - expect_held: {until_ns: 3750 << $code}
        shows: [8.5.6/hrnr-holds-data, 8.5.6/backoff-encoding]
      - expect_held: {until_ns: 5000 << $code}
        shows: [8.5.6/backoff-not-early]
        go_on: true
      - expect_retry: {by_ns: 5000 << $code, messages: [0]}
        shows: [5.4/hrnr-retried]
        go_on: true
      - expect_completions: {}
        shows: [4.4.1/can-retransmit-all]

  - id: requester/hrnr/names-a-packet-and-acknowledges-none
    summary: The Cumulative FSN and CDMSN of an HRNR name the refused packet, so it and those before it still have to arrive.
    role: requester
    needs: [$op.needs]
    matrix:
      op:
        - {name: write, needs: write}
        - {name: send, needs: send}
        - {name: read, needs: read}
        - {name: fetch_add, needs: atomics}
      code: [0, 2]
    steps:
      - connect: {window: 3}
      - hold: {}
      - post: {opcode: [write, write, $op.name], packets: 1}
      - expect_sent: {}
      - send_nak: {status: 0x20 + $code, packet: 2}
      - expect_pending: {}
        shows: [3.1/complete-after-ack]
      - heal: {}
      - expect_completions: {}
        shows: [4.4.1/can-retransmit-all]

  - id: requester/hrnr/holds-every-tag
    summary: An HRNR for one tag's packet holds the others too.
    role: requester
    needs: [write, tags]
    when: $max_tags > 1
    matrix: {refused: [0, 1]}
    steps:
      - connect: {window: 4, tags: [1]}
        save: link
      - hold: {packets: [0], times: 1}
      - post: {tag: $refused, packets: 1}
      - expect_sent: {}
      - send_nak: {status: 0x20 + $link.backoff}
      - start_clock: {}
      - post: {tag: 1 - $refused, packets: 1}
      - expect_held: {until_ns: 3 * $link.backoff_ns // 4}
        shows: [8.5.6/hrnr-holds-data]
      - expect_completions: {}
        shows: [8.1.1/write]

  - id: requester/hrnr/holds-every-flow
    summary: An HRNR on one flow holds the others too, though acks open their windows.
    role: requester
    needs: [write, fast_start]
    when: $max_tx_flows >= 2
    steps:
      - connect: {window: 4, flows: 2, exact: true}
        save: link
      - hold: {}
      - post: {packets: 12}
      - expect_sent: {packets: 4}
      - send_nak: {status: 0x20 + $link.backoff, keep_held: true}
      - start_clock: {}
      - release: {packets: [1, 2, 3]}
      - expect_held: {until_ns: 3 * $link.backoff_ns // 4}
        shows: [8.5.6/hrnr-holds-data]
      - heal: {}
      - expect_completions: {}
        shows: [8.1.1/write]

  - id: requester/hrnr/vectors-are-ignored
    summary: An HRNR that carries bit vectors is an HRNR all the same, and its bits acknowledge and refuse nothing.
    role: requester
    needs: [write]
    matrix:
      vectors:
        - {name: zeroed, fields: {saeth.vector_bytes: 64}}
        - {name: fsn-bits, fields: {saeth.fsn_vector: 3}}
        - {name: rnr-bits, fields: {saeth.rnr_vector: 3}}
    steps:
      - connect: {window: 3}
        save: link
      - hold: {times: 1}
      - post: {packets: 3}
      - expect_sent: {}
      - send_nak: {status: 0x20 + $link.backoff, fields: $vectors.fields}
      - start_clock: {}
      - expect_held: {until_ns: 3 * $link.backoff_ns // 4}
        shows: [8.5/ignore-uncalled-vector]
      - expect_completions: {}
        shows: [8.5/ignore-uncalled-vector]
      - expect_resent: {packets: [2], within: now}
        shows: [8.5/ignore-uncalled-vector]

  - id: requester/hrnr/newer-backoff-replaces-the-old
    summary: A second HRNR sets the hold to its own backoff, shorter or longer.
    role: requester
    needs: [write]
    matrix: {change: [{name: shorter, first: 3, second: 0}, {name: longer, first: 0, second: 2}]}
    steps:
      - connect: {window: 2}
        save: link
      - hold: {times: 1}
      - post: {packets: 2}
      - expect_sent: {}
      - send_nak: {status: 0x20 + $link.backoff + $change.first}
      - wait: {}
      - send_nak: {status: 0x20 + $link.backoff + $change.second, packet: 1}
      - start_clock: {}
      - expect_held: {until_ns: (3 * $link.backoff_ns // 4) << $change.second}
        shows: [8.5.6/backoff-replaced]
      - expect_retry: {by_ns: $link.backoff_ns << $change.second}
        shows: [8.5.6/backoff-replaced]

  - id: requester/hrnr/suspends-the-qp-timeout
    summary: A hold that outlasts the QP timeout does not fail the QP.
    role: requester
    needs: [write]
    steps:
      - choose_timers: {}
        save: timers
      - connect: {window: 1, settings: {qp_timeout: $timers.qp_timeout, retry_count: 0}}
      - steer: {action: hrnr, copies: 2, backoff: $timers.long_backoff}
      - post: {packets: 1}
      - expect_completions: {within_ns: 5000 << ($timers.long_backoff + 3)}
        shows: [10.4/hrnr-suspends-timeout]

  - id: requester/hrnr/is-counted
    summary: Each HRNR that is received is counted, and no BRNR.
    role: requester
    needs: [send]
    matrix:
      scope:
        - {name: device, qp: null, shows: 9.1/count-hrnr-received}
        - {name: qp, qp: qp, shows: 9.1/count-hrnr-received-per-qp}
    steps:
      - connect: {window: 1}
      - steer: {action: brnr, copies: 4, backoff: 1}
      - steer: {action: hrnr, copies: 3, backoff: 1}
      - post: {opcode: send, packets: 1}
      - expect_completions: {}
      - expect_counter: {name: hrnr_received, qp: $scope.qp, value: 3}
        shows: [$scope.shows]

  - id: requester/hrnr/lone-packet-is-retried
    summary: >-
      When there is no other packet to send that could cause a SACK, the refused packet is resent when the backoff ends.
    role: requester
    needs: [write]
    matrix: {code: [0, 1]}
    steps:
      - connect: {window: 1}
      - hold: {times: 1}
      - post: {packets: 1}
      - expect_sent: {}
      - send_nak: {status: 0x20 + $code}
      - start_clock: {}
      - expect_retry: {by_ns: 10000 * $code}
        shows: [5.4/hrnr-retried]

  - id: requester/hrnr/lost-response-is-resent
    summary: A read response that is lost during an HRNR's hold is resent, as the hold is only on the device's own messages.
    role: both
    needs: [write, read]
    steps:
      - connect: {window: 4}
      - steer: {action: hrnr, packets: [0], backoff: 15}
      - lose: {packets: [1], times: always}
      - post: {packets: 1}
      - expect_sent: {}
      - start_clock: {}
      - prepare: {opcode: read, length: 8}
      - send: {}
      - expect_responding: {messages: [message]}
      - expect_timeout: {}
        shows: [4.2.2/replies-during-hold]
