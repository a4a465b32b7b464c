scenarios:
  - id: requester/read/fetches-its-data
    summary: A read is one request with the whole length, and completes with the response in its buffer and nowhere else.
    role: requester
    needs: [$op.name]
    when: $mtu in $mtus
    matrix:
      op: &reads [{name: read, shows: 8.1.1/read}, {name: read_imm, shows: 8.1.1/read-imm}]
      mtu: [1024, 4096]
      size:
        - {name: one-byte, packets: 1, last: 1}
        - {name: just-under, packets: 1, last: $mtu - 1}
        - {name: one-full, packets: 1, last: $mtu}
        - {name: just-over, packets: 2, last: 1}
        - {name: five, packets: 5, last: $mtu - 2}
    steps:
      - connect: {mtu: $mtu}
      - post: {opcode: $op.name, packets: $size.packets, last: $size.last, offset: 5}
      - expect_completions: {}
        shows: [$op.shows]
      - expect_responses_acknowledged: {}
        shows: [$op.shows]

  - id: requester/read/empty
    summary: A read of no data is sent, and completes only with its empty response.
    role: requester
    needs: [$op.name]
    matrix: {op: *reads}
    steps:
      - connect: {}
      - set_receiver: {responds: false}
      - post: {opcode: $op.name, length: 0}
      - expect_sent: {}
        shows: [8.2.3/zero-byte-permitted]
      - expect_pending: {}
        shows: [3.1/complete-after-ack]
      - send_response: {}
      - expect_completions: {}
        shows: [8.2.3/zero-byte-permitted]

  - id: requester/read/response-in-any-order
    summary: Response packets are placed by their POSN in whatever order they come, and the last to come completes the read.
    role: requester
    needs: [read]
    when: $rx_window >= 4 and $max_rx_flows >= $route.flows and $max_tx_flows >= $route.flows
    matrix:
      order:
        - {name: reversed, early: [3, 2, 1], late: 0}
        - {name: middle-last, early: [0, 3, 1], late: 2}
        - {name: final-last, early: [2, 0, 1], late: 3}
      route:
        - {name: network-reorders, flows: 1, in_flow_order: true}
        - {name: responder-reorders, flows: 1, in_flow_order: false}
        - {name: two-flows, flows: 2, in_flow_order: true}
    steps:
      - connect: {window: 2, flows: $route.flows}
      - set_receiver: {responds: false}
      - post: {opcode: read, packets: 4, last: 10}
      - expect_sent: {}
      - send_response: {posns: $order.early, flows: $route.flows, in_flow_order: $route.in_flow_order}
      - expect_pending: {}
        shows: [3.1/complete-after-ack]
      - send_response: {posns: [$order.late], flows: $route.flows}
      - expect_completions: {at_once: true}
        shows: [2.3/placement]

  - id: requester/read/duplicate-response-counts-once
    summary: Copies of one response packet do not stand in for another that is missing.
    role: requester
    needs: [read]
    matrix: {doubled: [0, 2]}
    steps:
      - connect: {window: 1}
      - set_receiver: {responds: false}
      - post: {opcode: read, packets: 3}
      - expect_sent: {}
      - send_response: {posns: [0, 2, $doubled, $doubled], in_flow_order: true}
      - expect_pending: {}
        shows: [3.1/complete-after-ack]
      - send_response: {posns: [1, 1, 0]}
      - expect_completions: {}
        shows: [8.1.1/read]

  - id: requester/read/concurrent-reads-complete-in-order
    summary: Of two reads answered in the wrong order, each gets its own data and the first completes first (Figure 3.4).
    role: requester
    needs: [$op.name]
    when: $max_rd_atomic_limit >= 2
    matrix: {op: *reads, packets: [1, 3]}
    steps:
      - connect: {window: 2, scope: qp, settings: {max_rd_atomic: 2}}
      - set_receiver: {responds: false}
      - post: {opcode: $op.name, packets: $packets, count: 2}
      - expect_sent: {}
      - send_response: {message: 1}
      - expect_pending: {}
        shows: [3.3.1/ordered-completion]
      - send_response: {message: 0}
      - expect_completions: {at_once: true}
        shows: [3.3.1/ordered-completion]

  - id: requester/read/outstanding-limit
    summary: No more reads and atomics are outstanding than configured, and each response makes room for one more.
    role: requester
    needs: [read, $op.needs]
    when: $max_rd_atomic_limit >= $limit
    matrix:
      scope: [{name: device, shows: 5.5/configure-max-rd-atomic}, {name: qp, shows: 5.5/configure-max-rd-atomic-per-qp}]
      op: [{name: read, needs: read}, {name: read_imm, needs: read_imm}, {name: fetch_add, needs: atomics}]
      limit: [1, 3]
    steps:
      - connect: {window: 6, scope: $scope.name, settings: {max_rd_atomic: $limit}}
      - set_receiver: {responds: false}
      - post: {opcode: $op.name, count: $limit, packets: 1}
      - post: {opcode: [read, $op.name], packets: 1}
      - expect_sent: {packets: $limit}
        shows: [$scope.shows]
      - expect_unsent: {messages: [$limit, $limit + 1]}
        shows: [$scope.shows]
      - send_response: {message: 0}
      - expect_sent: {messages: [$limit]}
        shows: [$scope.shows]
      - expect_unsent: {messages: [$limit + 1]}
        shows: [$scope.shows]

  - id: requester/read/limit-is-shared-by-tags
    summary: The limit on outstanding reads belongs to the QP, not to each tag (Table 10.1).
    role: requester
    needs: [read, tags]
    when: $max_tags > 1
    steps:
      - connect: {window: 2, tags: [1], scope: qp, settings: {max_rd_atomic: 1}}
      - set_receiver: {responds: false}
      - post: {opcode: read, packets: 1}
      - expect_sent: {}
      - post: {opcode: read, tag: 1, packets: 1}
      - expect_unsent: {messages: [1]}
        shows: [5.5/configure-max-rd-atomic-per-qp]
      - set_receiver: {responds: true}
      - send_response: {message: 0}
      - expect_completions: {}
        shows: [8.1.1/read]

  - id: requester/read/request-or-its-ack-is-lost
    summary: A lost request is sent again, and a read whose ack is lost completes once, whether or not the response stands in.
    role: requester
    needs: [$op.name]
    matrix: {op: *reads, action: [drop, lose_ack]}
    steps:
      - connect: {}
      - steer: {action: $action, copies: 1}
      - post: {opcode: $op.name, packets: 2}
      - expect_completions: {}
        shows: [4.5.2/resend-on-timeout]

  - id: requester/read/response-settles-request
    summary: A requester that takes the response for an ack completes without one, and does not send the request again.
    role: requester
    needs: [read, implicit_ack]
    steps:
      - connect: {window: 1}
        save: link
      - set_receiver: {acknowledges: false}
      - post: {opcode: read, packets: 1}
      - expect_completions: {at_once: true}
        shows: [4.2.1/implicit-ack]
      - expect_resends: {ns: 2 * $link.rto_ns}
        shows: [4.2.1/implicit-ack]

  - id: requester/read/undisclosed-padding-is-dropped
    summary: Pad bytes that a response does not announce are not written beyond the read's buffer.
    role: requester
    needs: [read]
    matrix: {packets: [1, 2], last: [1, 2, 3]}
    steps:
      - connect: {}
      - set_receiver: {responds: false}
      - post: {opcode: read, packets: $packets, last: $last}
      - expect_sent: {}
      - send_response: {fields: {meth.pad: 0}}
      - expect_no_stray_write: {}
      - expect_completions: {}
        shows: [5.2.5/undisclosed-padding]
      - expect_no_stray_write: {}
        shows: [5.2.5/undisclosed-padding]

  - id: requester/read/overlong-response-fails
    summary: A response more than three bytes longer than was asked for is a length error, and stays inside the buffer.
    role: requester
    needs: [read]
    matrix: {excess: [4, 32]}
    steps:
      - connect: {}
      - set_receiver: {responds: false}
      - post: {opcode: read, length: 16}
      - expect_sent: {}
      - send_response: {fields: {meth.pad: 0}, encoding: {padding: $excess}}
      - expect_failed: {}
        shows: [5.2.5/excess-is-length-error]

  - id: requester/read/response-beyond-the-length
    summary: A response packet whose POSN lies beyond the read changes no memory.
    role: requester
    needs: [read]
    matrix: {posn: [1, 65535]}
    steps:
      - connect: {}
      - set_receiver: {responds: false}
      - post: {opcode: read, packets: 1}
      - expect_sent: {}
      - send_response: {fields: {meth.posn: $posn}}
      - wait: {}
      - expect_no_stray_write: {}
        shows: [2.3/placement]

  - id: requester/read/response-ignores-unused-fields
    summary: A response is taken whatever its CSN and reserved fields hold.
    role: requester
    needs: [read]
    matrix:
      case:
        - {name: csn, fields: {meth.csn: 0xBEEF}, shows: 8.1.1/read}
        - {name: reserved, fields: {base.reserved: 0xFF, meth.reserved: 1}, shows: 8/accept-reserved}
    steps:
      - connect: {}
      - set_receiver: {responds: false}
      - post: {opcode: read, packets: 2}
      - expect_sent: {}
      - send_response: {fields: $case.fields}
      - expect_completions: {}
        shows: [$case.shows]

  - id: requester/read/stray-response
    summary: A response whose MSN is of no outstanding read is dropped unacknowledged, and harms nothing.
    role: requester
    needs: [read, write]
    when: $rx_window > 2
    matrix:
      msn_of:
        - {name: finished-read, message: 0}
        - {name: outstanding-write, message: 1}
        - {name: next-message, message: 3}
        - {name: far-ahead, message: 20000}
      atomic: [false, true]
    steps:
      - connect: {window: 2}
      - post: {opcode: read, length: 8}
      - expect_completions: {}
      - set_receiver: {responds: false}
      - steer: {action: hold, messages: [1]}
      - post: {opcode: [write, read], length: 8}
      - expect_sent: {}
      - send_stray_response: {message: $msn_of.message, atomic: $atomic and $has_atomics}
      - expect_pending: {messages: [1, 2]}
        shows: [5.4/stray-response-harmless]
      - expect_stray_unacknowledged: {}
        shows: [5.4/stray-response-dropped]
        go_on: true
      - heal: {}
      - send_response: {message: 2}
      - expect_completions: {}
        shows: [5.4/stray-response-harmless]

  - id: requester/read/end-of-response-is-acknowledged
    summary: The packet that ends a response is acknowledged without asking, like the end of any other message.
    role: requester
    needs: [$op.needs]
    matrix:
      op:
        - {name: short-read, opcode: read, packets: 1, needs: read}
        - {name: long-read, opcode: read, packets: 3, needs: read}
        - {name: fetch_add, opcode: fetch_add, packets: 1, needs: atomics}
    steps:
      - connect: {window: 1}
      - set_receiver: {responds: false}
      - post: {opcode: $op.opcode, packets: $op.packets}
      - expect_sent: {}
      - send_response: {fields: {meth.a: 0}}
      - expect_responses_acknowledged: {}
        shows: [4.2.2/ack-at-message-end]
