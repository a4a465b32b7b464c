scenarios:
  - id: responder/write/one-packet
    summary: A write of one packet is acknowledged and placed, whatever its padding.
    role: responder
    needs: [$encapsulation]
    matrix: {encapsulation: [ipv6, ipv4], length: [0, 1, 2, 3, 4, 255, 256]}
    steps:
      - connect: {encapsulation: $encapsulation}
      - prepare: {length: $length}
      - send: {}
      - expect_ack: {}
        shows: [ack/on-request]
      - expect_placed: {}
        shows: [write/placement]

  - id: responder/write/several-packets
    summary: The packets of a long write are placed one after the other.
    role: responder
    when: $mtu in $mtus
    matrix: {mtu: [256, 1024, 4096], packets: [2, 3, 9], last: [1, 0]}
    steps:
      - connect: {mtu: $mtu}
      - prepare: {packets: $packets, last: $last}
      - send: {}
      - expect_ack: {}
        shows: [ack/on-request]
      - expect_placed: {}
        shows: [write/placement]

  - id: responder/write/unaligned
    summary: A write may start at any byte of its region.
    role: responder
    matrix: {offset: [1, 7, 4095]}
    steps:
      - connect: {}
      - prepare: {length: 301, offset: $offset, room: 4400}
      - send: {}
      - expect_delivered: {}
        shows: [write/placement]

  - id: responder/write/leaves-the-receive
    summary: A plain write leaves a posted receive for the send after it.
    role: responder
    matrix: {packets: [1, 2]}
    steps:
      - connect: {}
      - prepare: {batch: [{packets: $packets}, {opcode: send}]}
      - send: {skip: [$packets]}
      - expect_ack: {}
      - expect_receives: {count: 0}
        shows: [write/uses-no-receive]
      - send: {}
      - expect_delivered: {}
        shows: [write/uses-no-receive]

  - id: responder/receive/one-packet
    summary: A message of one packet completes a receive.
    role: responder
    needs: [$encapsulation]
    matrix: {encapsulation: [ipv6, ipv4], opcode: [send, send_imm, write_imm], length: [0, 1, 255, 256]}
    steps:
      - connect: {encapsulation: $encapsulation}
      - prepare: {opcode: $opcode, length: $length}
      - send: {}
      - expect_ack: {}
        shows: [ack/on-request]
      - expect_receives: {count: 1}
        shows: [receives/completion]

  - id: responder/receive/at-the-last-packet
    summary: A message of several packets completes its receive only when the last has come.
    role: responder
    when: $mtu in $mtus
    matrix: {mtu: [256, 4096], opcode: [send, send_imm, write_imm], packets: [2, 5]}
    steps:
      - connect: {mtu: $mtu}
      - prepare: {opcode: $opcode, packets: $packets, last: 3}
      - send: {skip: [$packets - 1]}
      - expect_ack: {}
        shows: [ack/on-request]
      - expect_receives: {count: 0}
        shows: [receives/completion]
      - send: {}
      - expect_receives: {count: 1}
        shows: [receives/completion]

  - id: responder/receive/larger-buffer
    summary: A send that is shorter than its buffer fills the start, and leaves the rest as it was.
    role: responder
    matrix: {opcode: [send, send_imm], length: [1, 257]}
    steps:
      - connect: {}
      - prepare: {opcode: $opcode, length: $length, room: 1000}
      - send: {}
      - expect_delivered: {}
        shows: [send/placement]

  - id: responder/receive/in-order
    summary: Messages of all kinds take their receives in the order of posting.
    role: responder
    matrix: {packets: [1, 2], count: [1, 3]}
    steps:
      - connect: {}
      - prepare: {opcode: [send, write_imm, write, send_imm], packets: $packets, count: $count}
      - send: {}
      - expect_receives: {count: 3 * $count}
        shows: [receives/completion]
      - expect_delivered: {}
        shows: [send/placement]

  - id: responder/read/one-packet
    summary: A short read is answered by one response, though it asks for no acknowledgment.
    role: responder
    needs: [$encapsulation]
    matrix: {encapsulation: [ipv6, ipv4], length: [0, 1, 3, 256]}
    steps:
      - connect: {encapsulation: $encapsulation}
      - prepare: {opcode: read, length: $length}
      - send: {ack_request: none}
      - expect_ack: {}
        shows: [read/responses]

  - id: responder/read/several-packets
    summary: A long read is answered packet by packet, and takes a PSN for each.
    role: responder
    when: $mtu in $mtus
    matrix: {mtu: [256, 1024, 4096], packets: [2, 3, 9], last: [1, 0]}
    steps:
      - connect: {mtu: $mtu}
      - prepare: {batch: [{opcode: read, packets: $packets, last: $last}, {opcode: write}]}
      - send: {packets: [0]}
      - expect_ack: {}
        shows: [read/responses]
      - send: {}
      - expect_delivered: {}
        shows: [sequence/expected-after-read]

  - id: responder/read/sees-what-was-stored
    summary: A read straight after a write or an atomic gives the new bytes.
    role: responder
    needs: [$first.needs]
    when: $max_qp_rd_atom >= 2
    matrix:
      first:
        - {name: write, length: 700, needs: ipv6, right: remote_write}
        - {name: fetch_add, length: 8, needs: atomics, right: remote_atomic}
    steps:
      - connect: {}
      - prepare: {opcode: $first.name, length: $first.length, access: [local_write, remote_read, $first.right]}
      - prepare: {opcode: read, length: $first.length, same_memory: true}
      - send: {}
      - expect_delivered: {}
        shows: [read/sees-earlier-requests]

  - id: responder/read/is-not-overtaken
    summary: The acknowledgment of a later request waits for the responses of a read.
    role: responder
    when: $max_qp_rd_atom >= 2
    matrix: {then: [write, send, read], packets: [1, 8]}
    steps:
      - connect: {}
      - prepare: {batch: [{opcode: read, packets: $packets}, {opcode: $then}]}
      - send: {}
      - expect_delivered: {}
        shows: [ack/in-order]

  - id: responder/read/more-than-it-holds-at-once
    summary: A responder takes further reads as it answers the earlier ones.
    role: responder
    matrix: {depth: [1, 2, 4]}
    steps:
      - connect: {settings: {max_dest_rd_atomic: $depth}}
      - prepare: {opcode: read, packets: 2, count: $depth}
      - send: {}
      - expect_ack: {}
        shows: [read/responses]
      - prepare: {opcode: read, count: $depth}
      - send: {}
      - expect_ack: {}
        shows: [read/responses]

  - id: responder/atomic/fetch-add
    summary: Fetch-and-add gives what was in memory, and adds to all 64 bits.
    role: responder
    needs: [atomics, $encapsulation]
    matrix:
      encapsulation: [ipv6, ipv4]
      operand: [{name: zero, value: 0}, {name: one, value: 1}, {name: carry, value: 0xFFFFFFFF}, {name: minus-one, value: 0xFFFFFFFFFFFFFFFF}]
    steps:
      - connect: {encapsulation: $encapsulation}
      - prepare: {opcode: fetch_add, operand: $operand.value, offset: 8, room: 24}
      - send: {ack_request: none}
      - expect_ack: {}
        shows: [atomic/response]
      - expect_placed: {}
        shows: [atomic/fetch-add]

  - id: responder/atomic/compare-swap
    summary: Compare-and-swap gives what was in memory, and stores only if no bit differs.
    role: responder
    needs: [atomics]
    matrix:
      differs: [{name: nowhere, bits: 0}, {name: bit-0, bits: 1}, {name: bit-32, bits: 0x100000000}, {name: bit-63, bits: 0x8000000000000000}]
    steps:
      - connect: {}
      - prepare: {opcode: compare_swap, differs_in: $differs.bits}
      - send: {}
      - expect_ack: {}
        shows: [atomic/response]
      - expect_placed: {}
        shows: [atomic/compare-swap]
