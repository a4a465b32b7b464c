# The options of a QP and of a work request. Every two of their values meet in some vector.
scenarios:
  - id: responder/pairs/options
    summary: A message arrives on a QP with several options at once, and is carried out once.
    role: responder
    needs: [$op.name, $over, $tag.needs]
    pairwise: true
    matrix:
      op: &operations
        - {name: write, shows: 8.1.1/write}
        - {name: write_imm, shows: 8.1.1/write-imm}
        - {name: send, shows: 8.1.1/send}
        - {name: send_imm, shows: 8.1.1/send-imm}
        - {name: read, shows: 8.1.1/read}
        - {name: read_imm, shows: 8.1.1/read-imm}
      size: &sizes [{name: mtu, packets: 1, last: 0}, {name: 2mtu+1, packets: 3, last: 1}]
      mtu: &mtus [{name: smallest, bytes: min($mtus)}, {name: largest, bytes: max($mtus)}]
      over: &encapsulations [ipv6, ipv4, psp, ipv6_no_udp, ipv4_no_udp, ethernet, esun]
      tag: &tags [{name: "0", number: 0, further: [], needs: []}, {name: "1", number: 1, further: [1], needs: tags}]
    steps:
      - connect: {encapsulation: $over, mtu: $mtu.bytes, tags: $tag.further}
      - prepare: {opcode: $op.name, packets: $size.packets, last: $size.last, tag: $tag.number}
      - send: {}
      - expect_delivered: {}
        shows: [$op.shows]

  - id: responder/pairs/shared-queue
    summary: Each kind of message that takes a receive takes the next shared one, also when it is empty or the CSN wraps.
    role: responder
    needs: [srq, $op, $length.needs]
    when: $csn <= $max_initial_csn
    pairwise: true
    matrix:
      op: [send, send_imm, write_imm, read_imm]
      length: [{name: "0", bytes: 0, needs: short_send}, {name: "64", bytes: 64, needs: []}]
      csn: [0, 254, 65534]
    steps:
      - call: {op: create_srq, srq: srq, depth: 8}
      - connect: {create: {srq: srq}, qp_settings: {initial_rx_csn: $csn}}
      - post_shared: {count: 4}
      # The first goes alone, since it may meet an HRNR and would then arrive after the others.
      - prepare: {opcode: $op, length: $length.bytes, receive: false}
      - send: {}
      - expect_completed: {messages: [message], receives: [0]}
        shows: [3.4.1/srq-arrival-order]
      - prepare: {opcode: $op, length: $length.bytes, count: 2, receive: false}
      - send: {}
      - expect_completed: {messages: [message], receives: [0, 1, 2]}
        shows: [3.4.1/srq-arrival-order]

  - id: requester/pairs/options
    summary: Work with several options at once is carried out, and gives a completion only if it is signalled.
    role: requester
    needs: [write, $op.name, $over, $tag.needs]
    pairwise: true
    matrix:
      op: *operations
      size: *sizes
      mtu: *mtus
      over: *encapsulations
      tag: *tags
      flag: [{name: none, set: []}, {name: unsignalled, set: [unsignalled]}, {name: fence, set: [fence]}]
    steps:
      - connect: {encapsulation: $over, mtu: $mtu.bytes, tags: $tag.further}
      - post:
          tag: $tag.number
          batch:
            - {length: 5}
            - {opcode: $op.name, packets: $size.packets, last: $size.last, flags: $flag.set}
            - {length: 4}
      - expect_completions: {}
        shows: [$op.shows]

  - id: requester/pairs/immediate-values
    summary: An immediate of all zeros or all ones is sent as it is.
    role: requester
    needs: [$op]
    matrix: {op: [write_imm, send_imm, read_imm], immediate: [0, 0xFFFFFFFF]}
    steps:
      - connect: {}
      - post: {opcode: $op, operands: {immediate: $immediate}}
      - expect_packet: {where: {immdt.value: {min: 0}}, fields: {immdt.value: $immediate}}
        shows: [8.4/immediate-not-swapped]
      - expect_completions: {}

  - id: responder/pairs/domain
    summary: A QP in another protection domain than the first has access to the regions of its own.
    role: responder
    needs: [$op.needs]
    matrix:
      op:
        - {name: write, needs: write, shows: 8.1.1/write}
        - {name: read, needs: read, shows: 8.1.1/read}
        - {name: fetch_add, needs: atomics, shows: 8.1.1/fetch-add}
    steps:
      - connect: {create: {pd: 1}}
      - register_region: {name: target, pd: 1, access: [local_write, remote_write, remote_read, remote_atomic]}
      - prepare: {opcode: $op.name, region: target}
      - send: {}
      - expect_delivered: {}
        shows: [$op.shows]

  - id: responder/pairs/copy-of-an-invalidation
    summary: A copy of a send with invalidate, whose key is gone by then, is acknowledged like any other copy.
    role: responder
    needs: [send_invalidate, write]
    steps:
      - connect: {}
      - register_region: {name: target, access: [local_write, remote_write, remote_invalidate]}
      - prepare: {opcode: send_invalidate, region: target}
      - send: {}
      - expect_delivered: {}
      - send: {packets: [0]}
      - prepare: {opcode: write, name: later}
      - send: {messages: [later]}
      - expect_delivered: {messages: [later]}
        shows: [2.5/deliver-once]

  - id: requester/pairs/hrnr-on-a-tag
    summary: Work of any tag that an HRNR refused is sent again on an RNR-Cancel.
    role: requester
    needs: [write, tags]
    steps:
      - connect: {window: 2, tags: [1]}
      - hold: {times: 1}
      - post: {tag: 1, packets: 1}
      - expect_sent: {}
      - send_nak: {status: 0x2F}
      - wait: {}
      - send_cancel: {}
      - expect_completions: {at_once: true}
        shows: [4.10.1/cancel-resumes-all-tags]

  - id: requester/pairs/marked-response
    summary: A response with a congestion mark gives its result like any other.
    role: requester
    needs: [$op.needs]
    matrix:
      op:
        - {name: read, needs: read, shows: 8.1.1/read}
        - {name: fetch_add, needs: atomics, shows: 8.1.1/fetch-add}
        - {name: compare_swap, needs: atomics, shows: 8.1.1/compare-swap}
    steps:
      - connect: {window: 1}
      - set_receiver: {responds: false}
      - post: {opcode: $op.name, packets: 2}
      - expect_sent: {}
      - send_response: {fields: {ip.ecn: 3}}
      - expect_completions: {}
        shows: [$op.shows]
