# The dimensions of an ordinary exchange. Every two of their values meet in some vector.
scenarios:
  - id: responder/pairs/exchange
    summary: A message arrives under several ordinary conditions at once, and is carried out and acknowledged once.
    role: responder
    needs: [$op.name, $over]
    pairwise: true
    matrix:
      op: &operations
        - {name: write, shows: 8.1.1/write}
        - {name: write_imm, shows: 8.1.1/write-imm}
        - {name: send, shows: 8.1.1/send}
        - {name: send_imm, shows: 8.1.1/send-imm}
        - {name: read, shows: 8.1.1/read}
        - {name: read_imm, shows: 8.1.1/read-imm}
      size: &sizes
        - {name: 1b, packets: 1, last: 1}
        - {name: mtu, packets: 1, last: 0}
        - {name: mtu+1, packets: 2, last: 1}
        - {name: 4mtu-1, packets: 4, last: -1}
      align: [0, 1, 3, 4]
      mark: [false, true]
      order: [forward, reverse, odd_first]
      copy: [{name: none, packets: []}, {name: doubled, packets: [1, 0]}]
      flows: [{name: "1", count: 1, used: [0]}, {name: "2", count: 2, used: [0, 1]}]
      over: &encapsulations [ipv6, ipv4, psp, ethernet]
      msn: &msns [{name: zero, first: 0}, {name: sign, first: 0x7FFF}, {name: wrap, first: 0xFFFF}]
    steps:
      - connect: {encapsulation: $over, flows: $flows.count, settings: {initial_rx_msn: $msn.first}}
      - prepare:
          flows: $flows.used
          batch:
            - {length: 5, offset: $align}
            - opcode: $op.name
              packets: $size.packets
              last: $size.last
              offset: $align * ($op.name not in ['send', 'send_imm'])
      - send: {order: $order, marked: $mark}
      - expect_delivered: {}
        shows: [$op.shows]
      - send: {packets: $copy.packets, marked: $mark}
      - expect_delivered: {}
        shows: [2.5/deliver-once]

  - id: requester/pairs/exchange
    summary: A message is sent under several ordinary conditions at once, and completes once with the right bytes.
    role: requester
    needs: [write, $op.name, $over]
    pairwise: true
    matrix:
      op: *operations
      size: *sizes
      align: [0, 1, 3, 4]
      mark: [{name: "false", packets: []}, {name: "true", packets: [0, 1, 2]}]
      fate: [delay, drop, lose_ack, hrnr]
      of: [{name: earlier, packet: 0}, {name: own, packet: 1}]
      over: *encapsulations
      msn: *msns
    steps:
      - connect: {encapsulation: $over, window: 6, settings: {initial_tx_msn: $msn.first}}
        save: link
      - steer: {action: $fate, packets: [$of.packet], copies: 1, ns: $link.round_trip_ns // 2, backoff: 1}
      - steer: {action: mark, packets: $mark.packets}
      - post:
          batch:
            - {length: 5, offset: $align}
            - {opcode: $op.name, packets: $size.packets, last: $size.last, offset: $align}
            - {length: 4}
      - expect_completions: {}
        shows: [$op.shows]

  - id: responder/pairs/atomic
    summary: An atomic arrives under several ordinary conditions at once, and is carried out and answered once.
    role: responder
    needs: [write, atomics, $over]
    pairwise: true
    matrix:
      op: [fetch_add, compare_swap]
      mark: [false, true]
      order: [forward, reverse]
      flows: [{name: "1", count: 1, used: [0]}, {name: "2", count: 2, used: [0, 1]}]
      over: *encapsulations
      msn: *msns
    steps:
      - connect: {encapsulation: $over, flows: $flows.count, settings: {initial_rx_msn: $msn.first}}
      - prepare: {flows: $flows.used, batch: [{length: 5}, {opcode: $op}]}
      - send: {order: $order, marked: $mark}
      - expect_delivered: {}
        shows: [8.1.1/atomics]
      - send: {packets: [1, 0], marked: $mark}
      - expect_delivered: {}
        shows: [2.5/deliver-once]

  - id: requester/pairs/setback
    summary: Each kind of work meets the same setback once or twice, and still completes once.
    role: requester
    needs: [write, $op.needs, $over]
    pairwise: true
    matrix:
      op:
        - {name: send_invalidate, needs: send_invalidate, shows: 8.8.4/send-invalidate}
        - {name: read, needs: read, shows: 8.1.1/read}
        - {name: write_imm, needs: write_imm, shows: 8.1.1/write-imm}
        - {name: fetch_add, needs: atomics, shows: 8.1.1/fetch-add}
        - {name: compare_swap, needs: atomics, shows: 8.1.1/compare-swap}
      fate: [delay, drop, lose_ack, hrnr]
      times: [1, 2]
      over: *encapsulations
      msn: *msns
    steps:
      - connect: {encapsulation: $over, window: 4, settings: {initial_tx_msn: $msn.first}}
        save: link
      - steer: {action: $fate, packets: [1], copies: $times, ns: $link.round_trip_ns // 2, backoff: 1}
      - post: {batch: [{length: 5}, {opcode: $op.name, packets: 2}, {length: 4}]}
      - expect_completions: {}
        shows: [$op.shows]

  - id: requester/pairs/no-receive
    summary: Every packet of a message is refused twice for want of a receive, and then each arrives once.
    role: requester
    needs: [$op]
    pairwise: true
    matrix:
      op: [send, send_imm, write_imm, read_imm]
      size: *sizes
      msn: *msns
    steps:
      - connect: {window: 4, settings: {initial_tx_msn: $msn.first}}
      - steer: {action: brnr, copies: 2, backoff: 1}
      - post: {opcode: $op, packets: $size.packets, last: $size.last}
      - expect_completions: {}
        shows: [8.5.6/brnr-resumes-after-backoff]
