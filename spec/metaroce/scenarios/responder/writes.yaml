# RDMA Write and Write with Immediate at the responder.
scenarios:
  - id: responder/writes/one-packet
    summary: A write of one packet lands at its address, whatever its length and padding.
    role: responder
    needs: [write]
    matrix: {tail: [1, 2, 3, 4, 5, 13, 64, 255, 256, 257, -4, -3, -1, 0]}
    steps:
      - connect: {}
      - prepare: {opcode: write, last: $tail}
      - send: {}
      - expect_any_ack: {}
        shows: [4.2.2/ack-on-request]
      - expect_delivered: {}
        shows: [8.1.1/write, 2.3/placement]
      - expect_exact_ack: {}
        shows: [4.2.2/ack-true-state]

  - id: responder/writes/several-packets
    summary: Each packet of a write lands at its POSN times the MTU.
    role: responder
    needs: [write]
    matrix: {packets: [2, 3, 9], tail: [1, 4, -1, 0]}
    steps:
      - connect: {}
      - prepare: {opcode: write, packets: $packets, last: $tail}
      - send: {}
      - expect_delivered: {}
        shows: [2.3/placement]

  - id: responder/writes/unaligned-address
    summary: A write can begin at any byte of a region and leaves its neighbours alone.
    role: responder
    needs: [write]
    matrix: {offset: [1, 2, 3, 7, 63, 4095], packets: [1, 2]}
    steps:
      - connect: {}
        save: qp
      - register_region: {name: target, length: 4096 + 2 * $qp.mtu, access: [local_write, remote_write]}
      - prepare: {opcode: write, packets: $packets, last: 37, region: target, offset: $offset}
      - send: {}
      - expect_delivered: {}
        shows: [2.3/placement]

  - id: responder/writes/region-edges
    summary: The first and the last byte of a region can be written.
    role: responder
    needs: [write]
    matrix: {offset: [0, 99]}
    steps:
      - connect: {}
      - register_region: {name: target, length: 100, access: [local_write, remote_write]}
      - prepare: {opcode: write, length: 1, region: target, offset: $offset}
      - send: {}
      - expect_delivered: {}
        shows: [8.1.1/write]

  - id: responder/writes/high-posn
    summary: A POSN too large for 8 bits, or an offset too large for 16 or 20, is placed in full.
    role: responder
    needs: [write]
    matrix: {posn: [64, 255, 256, 1024]}
    steps:
      - connect: {}
      - prepare: {opcode: write, packets: $posn + 1, last: 64, first: [$posn]}
      - send: {packets: [$posn]}
      - expect_placed: {}
        shows: [2.3/placement]

  - id: responder/writes/same-address-in-turn
    summary: A write that follows an acknowledged one to the same address replaces it.
    role: responder
    needs: [write]
    steps:
      - connect: {}
      - register_region: {name: target, access: [local_write, remote_write]}
      - prepare: {opcode: write, name: old, region: target}
      - send: {}
      - expect_delivered: {}
        shows: [8.1.1/write]
      - prepare: {opcode: write, name: new, region: target}
      - send: {}
      - expect_delivered: {messages: [new]}
        shows: [2.3/placement]

  - id: responder/writes/mtu
    summary: The POSN counts in units of the MTU that the QP was given.
    role: responder
    when: $case.mtu in $mtus
    matrix:
      case:
        - {name: "1024", mtu: 1024, row: 2.3.1/mtu-1024}
        - {name: "2048", mtu: 2048, row: 2.3.1/mtu-2048}
        - {name: "4096", mtu: 4096, row: 2.3.1/mtu-4096}
        - {name: "8192", mtu: 8192, row: 2.3.1/mtu-8192}
      op: [write, write_imm, send, read]
      tail: [1, 0]
    steps:
      - connect: {mtu: $case.mtu}
      - prepare: {opcode: $op, packets: 3, last: $tail}
      - send: {order: reverse}
      - expect_delivered: {}
        shows: [$case.row, 2.3.1/configure-mtu]

  - id: responder/writes/mtu-per-qp
    summary: Two QPs of one device keep their own MTUs.
    role: responder
    when: len($mtus) > 1
    matrix: {op: [write, send]}
    steps:
      - connect: {mtu: min($mtus)}
      - connect: {qp: other, mtu: max($mtus)}
      - prepare: {opcode: $op, packets: 3, last: 64}
      - prepare: {opcode: $op, packets: 3, last: 64, qp: other}
      - send: {order: odd_first, qp: null}
      - expect_delivered: {}
        shows: [2.3.1/configure-mtu]

  - id: responder/writes/immediate
    summary: A write with immediate lands and completes a receive.
    role: responder
    needs: [write_imm]
    matrix: {packets: [1, 2, 5], tail: [1, 64, 0]}
    steps:
      - connect: {}
      - prepare: {opcode: write_imm, packets: $packets, last: $tail}
      - send: {}
      - expect_delivered: {}
        shows: [8.1.1/write-imm]
      - expect_completed: {messages: [message]}
        shows: [3.3.1/ordered-completion]

  - id: responder/writes/immediate-values
    summary: Every bit of the immediate reaches the completion, zero included.
    role: responder
    matrix: {op: [write_imm, send_imm, read_imm], immediate: [0, 1, 0x01020304, 0x80000000, 0xFFFFFFFF]}
    steps:
      - connect: {}
      - prepare: {opcode: $op, immediate: $immediate}
      - send: {}
      - expect_delivered: {}
        shows: [8.4/immediate-delivered]

  - id: responder/writes/immediate-leaves-buffer-alone
    summary: A write or read with immediate takes a receive but puts nothing into its buffer.
    role: responder
    matrix: {op: [write_imm, read_imm], room: [8, 256]}
    steps:
      - connect: {}
      - prepare: {opcode: $op, receive: false}
      - post_receives: {room: $room}
      - send: {}
      - expect_delivered: {}
        shows: [3.1/one-completion]
      - expect_no_stray_write: {}
        shows: [2.3/placement]

  - id: responder/writes/takes-no-receive
    summary: A write, read or atomic leaves the posted receives for the messages that need them.
    role: responder
    needs: [write_imm]
    matrix: {op: [write, read, fetch_add]}
    steps:
      - connect: {}
      - prepare: {opcode: $op, name: plain}
      - prepare: {opcode: write_imm, name: signal}
      - send: {messages: [plain]}
      - expect_completed: {messages: []}
        shows: [3.1/one-completion]
      - send: {}
      - expect_completed: {messages: [signal]}
        shows: [3.1/one-completion]

  - id: responder/writes/zero-bytes
    summary: The operations that may be empty are carried out with no data.
    role: responder
    matrix: {op: [write_imm, send, send_last, send_imm, send_invalidate, read, read_imm]}
    steps:
      - connect: {}
      - prepare: {opcode: $op, length: 0}
      - prepare: {opcode: $op}
      - send: {}
      - expect_delivered: {}
        shows: [8.2.3/zero-byte-permitted]

  - id: responder/writes/in-rtr
    summary: A QP receives as soon as it is in RTR.
    role: responder
    matrix: {op: [write, write_imm, send, read]}
    steps:
      - connect: {state: rtr}
      - prepare: {opcode: $op, packets: 2, last: 64}
      - send: {}
      - expect_delivered: {}
        shows: [8.1.5/validate-destination-qp]

  - id: responder/writes/largest-messages
    summary: All 16 bits of the POSN count, up to the last packet of the largest message.
    role: responder
    needs: [write, $op]
    matrix: {op: [write, send], posn: [2048, 65535]}
    steps:
      - connect: {}
      - prepare: {opcode: write, name: opening}
      - send: {}
      - expect_delivered: {}
      - expect_far_packet_placed: {op: $op, posn: $posn}
        shows: [2.3/placement]
