# Errors and resets that come with work partly acknowledged or still in flight.
scenarios:
  - id: requester/error/nak-after-selective-ack
    summary: A NAK fails the request that it names even though a SACK has shown its packet as received.
    role: requester
    needs: [write, $op.needs]
    matrix:
      op: [{name: read, needs: read}, {name: fetch_add, needs: atomics}]
    steps:
      - connect: {window: 2, settings: {sack_retransmit: false}}
      - set_receiver: {responds: false}
      - hold: {}
      - post: {opcode: [write, $op.name], packets: 1}
      - expect_sent: {}
      - send_ack: {through: -1, received: [1]}
      - send_nak: {status: 0x62, packet: 1}
      # A device may wait for the earlier write before it reports the error.
      - heal: {}
      - expect_failed: {message: 1, status: [rem_access_err]}
        shows: [5.3/error-completion]

  - id: requester/error/peer-falls-silent
    summary: The QP timeout still runs when the last ack leaves packets in flight and nothing more to send.
    role: requester
    needs: [write]
    steps:
      - choose_timers: {}
        save: timers
      - connect: {window: 2, settings: {qp_timeout: $timers.qp_timeout, retry_count: 1}}
      - hold: {}
      - post: {count: 2, packets: 1}
      - expect_sent: {}
      - send_ack: {through: 0}
      - expect_failed: {message: 1, status: [retry_exc_err], by_ns: 3 * $timers.qp_timeout_ns + 2 * $timers.rto_ns}
        shows: [5.3.1/unreachable-fails-request]

  - id: requester/flush/reset-tag-forgets-its-work
    summary: A tag that is reset with packets in flight starts afresh, and the other tag goes on.
    role: requester
    needs: [write, tags, tag_reset]
    when: $max_tags > 1
    steps:
      - connect: {window: 4, tags: [1]}
        save: link
      - steer: {action: drop, tags: [1]}
      - post: {tag: 1, count: 2, packets: 1}
      - expect_sent: {}
      - restart_tag: {tag: 1}
      - heal: {}
      - wait: {ns: 3 * $link.rto_ns}
      - post: {tag: 1, packets: 2}
      - post: {packets: 2}
      - expect_completions: {messages: [2, 3]}
        shows: [5.3.3/reset-one-tag]

  - id: requester/error/bad-buffer-behind-other-work
    summary: A work request with a bad local buffer is not sent while it waits for its turn to fail.
    role: requester
    needs: [write, $op]
    matrix: {op: [write, send]}
    steps:
      - connect: {window: 2}
      - hold: {}
      - post: {packets: 1}
      - expect_sent: {}
      - post_outside_region: {opcode: $op, fault: other_domain}
      - expect_unsent: {messages: [1]}
        shows: [5.4/local-protection-fails]
      - heal: {}
      - expect_failed: {message: 1}
        shows: [5.4/local-protection-fails]

  - id: requester/error/first-message-has-the-whole-qp-timeout
    summary: The first write of a QP, acknowledged after half the QP timeout, succeeds.
    role: requester
    needs: [write]
    steps:
      - choose_timers: {}
        save: timers
      - connect: {window: 1, measured: false, settings: {qp_timeout: $timers.qp_timeout, retry_count: 0}}
      - hold: {}
      - post: {packets: 1}
      - expect_pending: {ns: $timers.qp_timeout_ns // 2}
        shows: [10.4/configure-qp-timeout]
      - heal: {}
      - expect_completions: {}
        shows: [10.4/configure-qp-timeout]

  - id: requester/combined/response-is-refused
    summary: The NAK of a response is reported as an event, though a request of the device has the same MSN.
    role: both
    needs: [write, $op.needs]
    matrix: {op: [{name: read, needs: read}, {name: fetch_add, needs: atomics}]}
    steps:
      - connect: {window: 4, measured: false, settings: {initial_tx_msn: 7, initial_rx_msn: 7}}
      - hold: {}
      - prepare: {opcode: $op.name, length: 8}
      - send: {}
      - expect_responding: {messages: [message]}
      - post: {length: 8}
      - wait: {}
      - send_nak: {status: 0x63, packet: 0}
      - expect_event: {}
        shows: [5.3/async-error]
