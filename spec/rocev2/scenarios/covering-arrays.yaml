# The dimensions of an ordinary exchange. Every two of their values meet in some vector.
scenarios:
  - id: responder/pairs/exchange
    summary: A message arrives under several ordinary conditions at once. It is carried out, and a copy of it is not.
    role: responder
    needs: [$op.needs, $over]
    pairwise: true
    matrix:
      op:
        - {name: write, needs: [], shows: write/placement, copy: duplicates/acknowledged}
        - {name: write_imm, needs: [], shows: write/placement, copy: duplicates/acknowledged}
        - {name: send_imm, needs: [], shows: send/placement, copy: duplicates/acknowledged}
        - {name: read, needs: [], shows: read/responses, copy: duplicates/read-repeated}
        - {name: fetch_add, needs: atomics, shows: atomic/fetch-add, copy: duplicates/atomic-replayed}
      size: &sizes
        - {name: 1b, packets: 1, last: 1}
        - {name: mtu, packets: 1, last: 0}
        - {name: mtu+1, packets: 2, last: 1}
        - {name: 3mtu-1, packets: 3, last: -1}
      align: &alignments [0, 1, 3, 12]
      mark: [false, true]
      asks: [last, all]
      over: [ipv6, ipv4]
      psn: &psns
        - {name: zero, first: 0}
        - {name: sign, first: 0x7FFFFE}
        - {name: wrap-within, first: 0xFFFFFE}
        - {name: wrap-before, first: 0xFFFFFF}
    steps:
      - connect: {encapsulation: $over, settings: {rq_psn: $psn.first}}
      - prepare: {align: $align, batch: [{length: 5}, {opcode: $op.name, packets: $size.packets, last: $size.last}]}
      - send: {marked: $mark, ack_request: $asks}
      - expect_delivered: {}
        shows: [$op.shows]
      - send: {packets: [1], marked: $mark}
      - expect_ack: {}
        shows: [$op.copy]

  - id: responder/pairs/recovery
    summary: A message comes too early, behind a lost one, and is carried out when both come again.
    role: responder
    needs: [$op.needs, $over]
    pairwise: true
    matrix:
      op:
        - {name: write_imm, needs: []}
        - {name: send, needs: []}
        - {name: read, needs: []}
        - {name: compare_swap, needs: atomics}
      lost: [write, send_imm]
      packets: [1, 2]
      mark: [false, true]
      over: [ipv6, ipv4]
      psn: [0, 0xFFFFFF]
    steps:
      - connect: {encapsulation: $over, settings: {rq_psn: $psn}}
      - prepare: {batch: [{opcode: $lost}, {opcode: $op.name, packets: $packets, last: 3}]}
      - send_unacceptable: {packets: [1]}
      - expect_nak: {statuses: [sequence_error]}
        shows: [sequence/gap-nak]
      - send: {marked: $mark}
      - expect_delivered: {}
        shows: [sequence/gap-is-recovered]

  - id: requester/pairs/exchange
    summary: Work is sent under several ordinary conditions at once, and completes once with all its bytes.
    role: requester
    needs: [$op.needs, $over]
    pairwise: true
    matrix:
      op:
        - {name: write, needs: []}
        - {name: write_imm, needs: []}
        - {name: send_imm, needs: []}
        - {name: read, needs: []}
        - {name: fetch_add, needs: atomics}
      size: *sizes
      align: *alignments
      loss:
        - {name: none, requests: [], responses: [], shows: completion/on-response}
        - {name: before, requests: [0], responses: [], shows: retry/on-timeout}
        - {name: own, requests: [1], responses: [], shows: retry/on-timeout}
        - {name: responses, requests: [], responses: [1, 2], shows: retry/on-timeout}
      over: [ipv6, ipv4]
      psn: *psns
    steps:
      - connect: {encapsulation: $over, settings: {sq_psn: $psn.first, timeout: short}}
      - lose: {packets: $loss.requests}
      - lose_responses: {psns: $loss.responses}
      - post: {align: $align, batch: [{length: 5}, {opcode: $op.name, packets: $size.packets, last: $size.last}]}
      - expect_completions: {}
        shows: [$loss.shows]
