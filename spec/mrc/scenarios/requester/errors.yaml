scenarios:
  - id: requester/error/nak
    summary: A NAK lets earlier writes succeed, fails its own with the matching status and flushes the rest.
    role: requester
    matrix:
      packet: [1, 2, 3]
      nak:
        - {name: invalid_request, status: rem_inv_req_err}
        - {name: remote_access_error, status: rem_access_err}
        - {name: remote_operational_error, status: rem_op_err}
    steps:
      - connect: {settings: {sq_psn: 0xFFFFFE}}
      - peer: {acks: never}
      - post: {batch: [{length: 8}, {packets: 3}, {length: 8, count: 2}]}
      - expect_sent: {packets: 6}
      - send_ack: {through: $packet, nak: $nak.name}
      - expect_completions: {statuses: [success, $nak.status, wr_flush_err, wr_flush_err], within: feedback}
        shows: [6.2.4/remote-error]
      - expect_state: {state: error}
        shows: [6.2.4/error-state]

  - id: requester/error/nothing-is-sent-afterwards
    summary: After a NAK the timer resends nothing, and new work is flushed or refused.
    role: requester
    steps:
      - connect: {settings: {timeout: short}}
      - hold: {}
      - post: {length: 8}
      - expect_sent: {packets: 1}
      - send_ack: {through: 0, nak: invalid_request}
      - expect_completions: {statuses: [rem_inv_req_err]}
      - count_resends_of: {packet: 0}
        save: resends
      - expect_not_sent: {write: {length: 8}}
        shows: [6.2.4/error-state]
      - expect_not_resent: {more_than: $resends, timeouts: 3}
        shows: [6.2.4/error-state]

  - id: requester/error/unsignalled-failure-is-reported
    summary: Unsignalled work that fails gives a completion all the same.
    role: requester
    steps:
      - connect: {}
      - peer: {acks: never}
      - post: {batch: [{length: 8, flags: [unsignalled], count: 2}, {length: 8}]}
      - expect_sent: {packets: 3}
      - send_ack: {through: 1, nak: remote_access_error}
      - expect_completions: {statuses: [rem_access_err, wr_flush_err], within: feedback}
        shows: [6.2.4/remote-error]

  - id: requester/error/local-protection
    summary: A write whose buffer reaches beyond its region fails after the one before it, and flushes the next.
    role: requester
    matrix: {overhang: [1, 32], packets: [0, 2]}
    steps:
      - connect: {}
      - post: {length: 8}
      - expect_completions: {}
      - post: {batch: [{packets: $packets + 1, last: 40, overhang: $overhang}, {length: 8}]}
      - expect_completions: {statuses: [success, loc_prot_err, wr_flush_err]}
        shows: [6.2.4/local-protection]
      - expect_state: {state: error}
        shows: [6.2.4/error-state]

  - id: requester/error/buffer-ends-with-its-region
    summary: A buffer that ends on its region's last byte is legal.
    role: requester
    matrix: {length: [1, 40]}
    steps:
      - connect: {}
      - post: {packets: 2, last: $length, overhang: 0}
      - expect_completions: {}
        shows: [6.2.1/completion]

  - id: requester/error/unsupported-operation
    summary: A Send, Read or Atomic puts nothing on the wire.
    role: requester
    matrix: {opcode: [send, read, fetch_add]}
    steps:
      - connect: {}
      - post: {length: 8}
      - expect_completions: {}
      - expect_not_sent: {write: {length: 8, opcode: $opcode}}
        shows: [6.2.4/unsupported-operation]

  - id: requester/error/cq-overflow
    summary: More send completions than their queue holds raise an error event.
    role: requester
    steps:
      - call: {op: create_cq, cq: small, depth: 2}
      - connect: {send_cq: small}
      - expect_cq_overflow: {cq: small, queue: send}
        shows: [6.2.4/cq-overflow]

  - id: requester/error/in-the-middle-of-a-message
    summary: A QP that fails while it has the link to itself does not send the rest of its message.
    role: requester
    steps:
      - connect: {mtu: "max($mtus)"}
      - peer: {rtt: 200}
      - refuse: {packets: [0], reason: unexp_event}
      - post: {packets: 100}
      - expect_completions: {statuses: [rem_op_err], within: feedback}
        shows: [7.4.4/fatal-nack]

  - id: requester/error/reset-in-the-middle-of-a-message
    summary: A QP that is reset while it has the link to itself does not send the rest of its message.
    role: requester
    steps:
      - connect: {mtu: "max($mtus)"}
      - post: {packets: 100}
      - expect_sent: {packets: 1}
      - set_state: {state: reset}
      - expect_no_requests: {ns: 20000}
        shows: [10.2.1/reset-forgets]

  - id: requester/error/unsignalled-work-is-flushed
    summary: Unsignalled work behind a failure gives a flush completion all the same.
    role: requester
    steps:
      - connect: {}
      - peer: {acks: never}
      - post: {batch: [{length: 8}, {length: 8, flags: [unsignalled]}, {length: 8}]}
      - expect_sent: {packets: 3}
      - send_ack: {through: 0, nak: remote_access_error}
      - expect_completions: {statuses: [rem_access_err, wr_flush_err, wr_flush_err], within: feedback}
        shows: [6.2.4/error-state]
