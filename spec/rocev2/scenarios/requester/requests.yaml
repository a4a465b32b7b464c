# The rules judge each request against its work request, and each completion against the responses.
scenarios:
  - id: requester/requests/one-packet
    summary: Short work of every kind is one request, and completes.
    role: requester
    needs: [$encapsulation]
    matrix: {encapsulation: [ipv6, ipv4], opcode: [write, write_imm, send, send_imm, read], length: [0, 1, 254, 256]}
    steps:
      - connect: {encapsulation: $encapsulation}
      - post: {opcode: $opcode, length: $length}
      - expect_completions: {}
        shows: [completion/on-response]

  - id: requester/requests/several-packets
    summary: Long work is cut at the path MTU, and the work after it has the next PSN.
    role: requester
    when: $mtu in $mtus
    matrix:
      mtu: [256, 1024, 4096]
      opcode: [write, write_imm, send, send_imm, read]
      size: [{name: just-two, packets: 2, last: 1}, {name: five-full, packets: 5, last: 0}]
    steps:
      - connect: {mtu: $mtu}
      - post: {batch: [{opcode: $opcode, packets: $size.packets, last: $size.last}, {}]}
      - expect_completions: {}
        shows: [completion/on-response]

  - id: requester/requests/atomic
    summary: An atomic carries its operands, and stores what it found.
    role: requester
    needs: [atomics, $encapsulation]
    matrix: {encapsulation: [ipv6, ipv4], opcode: [fetch_add, compare_swap]}
    steps:
      - connect: {encapsulation: $encapsulation}
      - post: {opcode: [$opcode, write, $opcode]}
      - expect_completions: {}
        shows: [completion/on-response]

  - id: requester/requests/first-psn-and-wrap
    summary: The requester starts at any PSN, and counts across the wrap and across the middle of the space.
    role: requester
    matrix: {sq_psn: [1, 0x7FFFFE, 0xFFFFFD, 0xFFFFFF], opcode: [write, read]}
    steps:
      - connect: {settings: {sq_psn: $sq_psn}}
      - post: {batch: [{opcode: $opcode, packets: 3}, {packets: 2}]}
      - expect_completions: {}
        shows: [sequence/psn-wraps]

  - id: requester/requests/solicited
    summary: Only the work that asks for a solicited event has SE set.
    role: requester
    matrix: {opcode: [send, send_imm, write_imm], packets: [1, 2]}
    steps:
      - connect: {}
      - post: {opcode: $opcode, packets: $packets, batch: [{flags: [solicited]}, {}]}
      - expect_completions: {}
        shows: [completion/on-response]

  - id: requester/requests/traffic-class
    summary: Requests and responses have the traffic class of their QP.
    role: both
    needs: [$encapsulation]
    matrix: {encapsulation: [ipv6, ipv4], tclass: [106, 164]}
    steps:
      - connect: {encapsulation: $encapsulation, settings: {traffic_class: $tclass}}
      - post: {}
      - prepare: {opcode: [write, read]}
      - send: {ack_request: all}
      - expect_delivered: {}
      - expect_completions: {}
        shows: [completion/on-response]

  - id: requester/requests/both-directions
    summary: The two directions of a connection have PSNs of their own.
    role: both
    matrix: {opcode: [write, send, read]}
    steps:
      - connect: {settings: {sq_psn: 0x123456, rq_psn: 0xABCDEF}}
      - prepare: {opcode: $opcode, packets: 3}
      - post: {opcode: $opcode, packets: 3}
      - send: {}
      - expect_delivered: {}
        shows: [sequence/expected-psn]
      - expect_completions: {}
        shows: [completion/on-response]

  - id: requester/requests/outstanding-reads
    summary: A read beyond the limit waits until an earlier one is answered.
    role: requester
    matrix: {limit: [1, 2, 4]}
    steps:
      - connect: {window: $limit, settings: {max_rd_atomic: $limit}}
      - hold: {}
      - post: {opcode: read, count: $limit + 1}
      - expect_sent: {packets: 1}
      - expect_no_packet: {where: {bth.psn: $limit}}
        shows: [requests/outstanding-limit]
      - heal: {}
      - expect_completions: {}
        shows: [requests/outstanding-limit]

  - id: requester/requests/reads-and-atomics-share-the-limit
    summary: An atomic counts towards the same limit as a read.
    role: requester
    needs: [atomics]
    matrix: {first: [read, fetch_add], then: [read, compare_swap]}
    steps:
      - connect: {settings: {max_rd_atomic: 1}}
      - hold: {}
      - post: {opcode: [$first, $then]}
      - expect_sent: {packets: 1}
      - expect_no_packet: {where: {bth.psn: 1}}
        shows: [requests/outstanding-limit]
      - heal: {}
      - expect_completions: {}
        shows: [requests/outstanding-limit]

  - id: requester/requests/fence
    summary: Fenced work waits for the read before it.
    role: requester
    matrix: {opcode: [write, send, read]}
    steps:
      - connect: {}
      - hold: {}
      - post: {batch: [{opcode: read}, {opcode: $opcode, flags: [fence]}]}
      - expect_sent: {packets: 1}
      - expect_no_packet: {where: {bth.psn: 1}}
        shows: [requests/fence]
      - heal: {}
      - expect_completions: {}
        shows: [requests/fence]

  - id: requester/requests/fence-after-an-atomic
    summary: Fenced work waits for the atomic before it.
    role: requester
    needs: [atomics]
    steps:
      - connect: {}
      - hold: {}
      - post: {batch: [{opcode: fetch_add}, {flags: [fence]}]}
      - expect_sent: {packets: 1}
      - expect_no_packet: {where: {bth.psn: 1}}
        shows: [requests/fence]
      - heal: {}
      - expect_completions: {}
        shows: [requests/fence]

  - id: requester/requests/unsignalled
    summary: Unsignalled work gives no completion when it succeeds.
    role: requester
    matrix: {opcode: [write, send, read]}
    steps:
      - connect: {}
      - post: {opcode: $opcode, batch: [{flags: [unsignalled], count: 2}, {}]}
      - expect_completions: {statuses: [success]}
        shows: [completion/signalled]

  - id: requester/requests/asks-for-acknowledgment
    summary: Work completes though the responder acknowledges only when asked, however long the message is.
    role: requester
    matrix: {opcode: [write, send], packets: [1, 150]}
    steps:
      - connect: {settings: {timeout: short}}
      - acknowledge_only_when_asked: {}
      - post: {opcode: $opcode, packets: $packets}
      - expect_completions: {}
        shows: [ack/requester-asks]

  - id: requester/requests/after-a-reset
    summary: A QP that is reset with work outstanding starts its next connection afresh.
    role: requester
    matrix: {sq_psn: [0, 700]}
    steps:
      - connect: {}
      - hold: {}
      - post: {opcode: read, packets: 2}
      - expect_sent: {}
      - set_state: {state: reset}
      - connect: {settings: {sq_psn: $sq_psn, max_rd_atomic: 1}}
      - post: {opcode: [write, read]}
      - expect_completions: {}
        shows: [states/reset-forgets]
