# The rules compare each packet with its work request, so a scenario only has to bring the case about.
# These set nothing on the device, and suit one that has only begun to work.
scenarios:
  - id: requester/write/is-segmented
    summary: A write goes out in full packets and a final one, each with the whole RETH, and completes when acknowledged.
    role: requester
    needs: [$op.name]
    when: $mtu in $mtus
    matrix:
      op: &writes [{name: write, shows: 8.1.1/write}, {name: write_imm, shows: 8.1.1/write-imm}]
      mtu: [1024, 2048, 4096, 8192]
      size:
        - {name: one-full, packets: 1, last: $mtu}
        - {name: just-under, packets: 1, last: $mtu - 1}
        - {name: just-over, packets: 2, last: 1}
        - {name: two-full, packets: 2, last: $mtu}
        - {name: five, packets: 5, last: $mtu - 4}
    steps:
      - connect: {mtu: $mtu}
      - post: {opcode: $op.name, packets: $size.packets, last: $size.last}
      - expect_completions: {}
        shows: [$op.shows]

  - id: requester/write/uses-the-configured-mtu
    summary: Each MTU that the specification lists can be set, and carries a write.
    role: requester
    needs: [write]
    when: $mtu.name in $mtus
    matrix:
      mtu:
        - {name: 1024, shows: 2.3.1/mtu-1024}
        - {name: 2048, shows: 2.3.1/mtu-2048}
        - {name: 4096, shows: 2.3.1/mtu-4096}
        - {name: 8192, shows: 2.3.1/mtu-8192}
    steps:
      - connect: {mtu: $mtu.name}
        shows: [$mtu.shows, 2.3.1/configure-mtu]
      - post: {packets: 3}
      - expect_completions: {}
        shows: [$mtu.shows, 2.3.1/configure-mtu]

  - id: requester/write/two-qps-keep-their-own-mtu
    summary: Two QPs with different MTUs segment their writes and number their packets apart.
    role: requester
    needs: [write]
    when: $max_qps > 1 and 1024 in $mtus and 4096 in $mtus
    steps:
      - connect: {mtu: 4096}
      - connect: {qp: other, mtu: 1024}
      - post: {packets: 2, last: 2000}
      - post: {qp: other, packets: 6, last: 976}
      - expect_completions: {}
        shows: [2.3.1/configure-mtu]
      - expect_completions: {qp: other}
        shows: [2.3.1/configure-mtu]

  - id: requester/write/is-padded
    summary: A payload is padded to four bytes, from a buffer at any alignment, and the Padding field counts the bytes.
    role: requester
    needs: [$op.name]
    matrix: {op: *writes, last: [1, 2, 3, 4, 5, 7], offset: [0, 3]}
    steps:
      - connect: {}
      - post: {opcode: $op.name, length: $last, offset: $offset}
      - expect_completions: {}
        shows: [$op.shows]

  - id: requester/write/empty-with-immediate
    summary: A write with immediate and no data is one packet with the immediate.
    role: requester
    needs: [write_imm]
    steps:
      - connect: {}
      - post: {opcode: write_imm, length: 0, count: 2}
      - expect_completions: {}
        shows: [8.2.3/zero-byte-permitted]

  - id: requester/write/operands-at-their-limits
    summary: Address, R_Key and immediate go out with all their bits, in the order given.
    role: requester
    needs: [write_imm]
    matrix:
      operands:
        - {name: zero, remote_address: 0, rkey: 0, immediate: 0}
        - {name: ones, remote_address: 0xFFFFFFFFFFFF0000, rkey: 0xFFFFFFFF, immediate: 0xFFFFFFFF}
        - {name: counting, remote_address: 0x0102030405060708, rkey: 0x090A0B0C, immediate: 0x0D0E0F10}
        - {name: across-4-gib, remote_address: 0xFFFFFFFD, rkey: 0x80000000, immediate: 0x80000001}
    steps:
      - connect: {}
      - post:
          opcode: write_imm
          packets: 3
          operands: {remote_address: $operands.remote_address, rkey: $operands.rkey, immediate: $operands.immediate}
      - expect_completions: {}
        shows: [8.1.1/write-imm]

  - id: requester/write/long-message
    summary: A write of more packets than any window holds, with POSNs beyond eight bits, is sent whole.
    role: requester
    needs: [write]
    steps:
      - connect: {}
      - set_receiver: {ack_every: 8}
      - post: {packets: 260, last: 9}
      - expect_completions: {}
        shows: [8.1.1/write]

  - id: requester/write/many-messages
    summary: Writes that are posted together take one MSN each, and complete in order.
    role: requester
    needs: [write, write_imm]
    matrix: {packets: [1, 3]}
    steps:
      - connect: {}
      - post: {opcode: [write, write_imm, write_imm], packets: $packets, last: 100, count: 4}
      - expect_completions: {}
        shows: [3.3.1/ordered-completion]

  - id: requester/write/waits-for-its-ack
    summary: A write does not complete while any one of its packets is unacknowledged.
    role: requester
    needs: [write]
    matrix: {posn: [0, 1, 2]}
    steps:
      - connect: {}
      - steer: {action: hold, posns: [$posn]}
      - post: {packets: 3}
      - expect_pending: {ns: 20000}
        shows: [3.1/complete-after-ack]
      - heal: {}
      - expect_completions: {}
        shows: [8.1.1/write]

  - id: requester/write/survives-loss
    summary: A write is delivered whichever packets are lost at first, and each resend repeats its first attempt.
    role: requester
    needs: [$op.name]
    matrix: {op: *writes, lost: [[0], [2], [4], [1, 3], [0, 1, 2, 3, 4]]}
    steps:
      - connect: {}
      - steer: {action: drop, posns: $lost, copies: 1}
      - post: {opcode: $op.name, packets: 5, last: 7}
      - expect_completions: {}
        shows: [4.5.2/resend-on-timeout, 4.4.1/can-retransmit-all]

  - id: requester/write/survives-lost-acks
    summary: A write whose acks are lost is sent again and completes once.
    role: requester
    needs: [write]
    matrix: {unacknowledged: [[0], [2], [0, 1, 2]]}
    steps:
      - connect: {}
      - steer: {action: lose_ack, posns: $unacknowledged, copies: 1}
      - post: {packets: 3}
      - expect_completions: {}
        shows: [4.5.2/resend-on-timeout]

  - id: requester/write/survives-reordering
    summary: Writes complete in order when the network holds back one packet for several round trips.
    role: requester
    needs: [write]
    matrix: {late: [0, 1, 4]}
    steps:
      - connect: {}
        save: link
      - steer: {action: delay, packets: [$late], copies: 1, ns: 3 * $link.round_trip_ns}
      - post: {packets: 2, count: 3}
      - expect_completions: {}
        shows: [3.3.1/ordered-completion]

  - id: requester/widths/work-queue-wraps
    summary: More work requests than a ring of 256 or 512 holds each complete once, and in order.
    role: requester
    needs: [write]
    steps:
      - connect: {}
      - post: {length: 4, count: 200}
      - expect_completions: {}
      - post: {length: 4, count: 200}
      - expect_completions: {}
        shows: [3.1/one-completion]
      - post: {length: 4, count: 200}
      - expect_completions: {}
        shows: [3.1/one-completion]
