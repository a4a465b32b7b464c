# The dimensions of an ordinary exchange. Every two of their values meet in some vector.
scenarios:
  - id: responder/pairs/exchange
    summary: A write arrives under several ordinary conditions at once, and is placed, acknowledged and completed once.
    role: responder
    needs: [$op.needs, $over.name, $over.qp]
    pairwise: true
    matrix:
      op: &operations
        - {name: write, needs: [], receives: 0}
        - {name: write_imm, needs: write_imm, receives: 1}
      size: &sizes
        - {name: empty, packets: 1, last: -min($mtus)}
        - {name: 1b, packets: 1, last: 1}
        - {name: mtu, packets: 1, last: 0}
        - {name: mtu+1, packets: 2, last: 1}
        - {name: 4mtu-1, packets: 4, last: -1}
      align: [0, 1, 3, 4]
      mark: [false, true]
      order: [forward, reverse, odd_first]
      copy:
        - {name: none, packets: [], rtx: false}
        - {name: doubled, packets: [0, 1], rtx: false}
        - {name: resent, packets: [1], rtx: true}
      over:
        - {name: ipv6, qp: ipv6}
        - {name: ipv4, qp: ipv4}
        - {name: srv6, qp: ipv6}
      stamp: [none, standard]
      psn: &psns
        - {name: zero, first: 0}
        - {name: sign, first: 0x7FFFFE}
        - {name: wrap, first: 0xFFFFFE}
    steps:
      - connect: {encapsulation: $over.qp, settings: {rq_psn: $psn.first}}
      - prepare:
          batch:
            - {length: 5, align: $align}
            - {opcode: $op.name, packets: $size.packets, last: $size.last, align: $align}
      - send: {order: $order, marked: $mark, stamp: $stamp, form: $over.name}
      - send: {packets: $copy.packets, rtx: $copy.rtx, marked: $mark, stamp: $stamp, form: $over.name}
      - finish: {}
        shows: [6.3.1/direct-placement]
      - expect_receives: {count: $op.receives}
        shows: [6.3.2/immediate-completion]

  - id: requester/pairs/exchange
    summary: A write is sent under several ordinary conditions at once, and completes once with all its bytes sent.
    role: requester
    needs: [$op.needs, $over]
    pairwise: true
    matrix:
      op: *operations
      size: *sizes
      align: [0, 1, 3, 4]
      marks: [0, 3]
      loss:
        - {name: none, packets: []}
        - {name: before, packets: [0]}
        - {name: own, packets: [1]}
      late: [0, 3000]
      copies: [1, 2]
      over: [ipv6, ipv4]
      psn: *psns
    steps:
      - connect: {encapsulation: $over, settings: {sq_psn: $psn.first, timeout: short}}
      - peer: {copies: $copies}
      - congest: {marks: $marks}
      - lose: {packets: $loss.packets}
      - delay: {packets: [2], ns: $late}
      - post:
          batch:
            - {length: 5, align: $align}
            - {opcode: $op.name, packets: $size.packets, last: $size.last, align: $align}
            - {length: 4}
      - expect_completions: {}
        shows: [6.2.1/completion]
