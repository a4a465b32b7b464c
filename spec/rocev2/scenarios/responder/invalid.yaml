scenarios:
  - id: responder/invalid/no-first-packet
    summary: A Middle or Last packet cannot start a message.
    role: responder
    matrix: {opcode: [write, send], packet: [1, 2]}
    steps:
      - connect: {}
      - prepare: {opcode: $opcode, packets: 3}
      - send_unacceptable: {packets: [$packet], fields: {bth.psn: 0}}
      - expect_nak: {statuses: [invalid_request]}
        shows: [invalid/opcode-sequence]
      - expect_untouched: {}
        shows: [invalid/opcode-sequence]

  - id: responder/invalid/no-last-packet
    summary: A new request cannot start within a message.
    role: responder
    matrix: {opcode: [write, send], then: [write, send, read]}
    steps:
      - connect: {}
      - prepare: {batch: [{opcode: $opcode, packets: 2}, {opcode: $then}]}
      - send: {packets: [0]}
      - expect_ack: {}
      - send_unacceptable: {packets: [2], fields: {bth.psn: 1}}
      - expect_nak: {statuses: [invalid_request]}
        shows: [invalid/opcode-sequence]
      - expect_untouched: {}
        shows: [invalid/opcode-sequence]

  - id: responder/invalid/atomic-within-a-message
    summary: An atomic cannot start within a message.
    role: responder
    needs: [atomics]
    matrix: {opcode: [write, send]}
    steps:
      - connect: {}
      - prepare: {batch: [{opcode: $opcode, packets: 2}, {opcode: fetch_add}]}
      - send: {packets: [0]}
      - expect_ack: {}
      - send_unacceptable: {packets: [2], fields: {bth.psn: 1}}
      - expect_nak: {statuses: [invalid_request]}
        shows: [invalid/opcode-sequence]
      - expect_untouched: {}
        shows: [invalid/opcode-sequence]

  - id: responder/invalid/other-operation
    summary: A message cannot go on with the Last packet of another operation.
    role: responder
    matrix:
      change: [{name: write-to-send, from: write, to: 0x02}, {name: send-to-write, from: send, to: 0x08}]
    steps:
      - connect: {}
      - prepare: {opcode: $change.from, packets: 2}
      - send: {packets: [0]}
      - expect_ack: {}
      - send_unacceptable: {packets: [1], opcode: $change.to}
      - expect_nak: {statuses: [invalid_request]}
        shows: [invalid/opcode-sequence]

  - id: responder/invalid/reserved-opcode
    summary: An RC opcode that has no meaning is refused.
    role: responder
    matrix: {opcode: [0x18, 0x1B, 0x1F]}
    steps:
      - connect: {}
      - prepare: {count: 2}
      - send: {packets: [0]}
      - expect_delivered: {}
      - send_unacceptable: {opcode: $opcode}
      - expect_nak: {statuses: [invalid_request]}
        shows: [invalid/reserved-opcode]
      - expect_untouched: {}
        shows: [invalid/reserved-opcode]

  - id: responder/invalid/first-not-the-mtu
    summary: A First packet that is shorter or longer than the path MTU is refused.
    role: responder
    matrix: {opcode: [write, send], by: [-4, 4]}
    steps:
      - connect: {}
        save: own
      - prepare: {opcode: $opcode, packets: 3}
      - send_unacceptable: {packets: [0], length: $own.mtu + $by}
      - expect_nak: {statuses: [invalid_request]}
        shows: [invalid/payload-length]

  - id: responder/invalid/short-middle
    summary: A Middle packet that is shorter than the path MTU is refused.
    role: responder
    matrix: {opcode: [write, send]}
    steps:
      - connect: {}
      - prepare: {opcode: $opcode, packets: 3}
      - send: {packets: [0]}
      - expect_ack: {}
      - send_unacceptable: {packets: [1], length: 128}
      - expect_nak: {statuses: [invalid_request]}
        shows: [invalid/payload-length]

  - id: responder/invalid/empty-last
    summary: A Last packet without a payload is refused.
    role: responder
    matrix: {opcode: [write, send]}
    steps:
      - connect: {}
      - prepare: {opcode: $opcode, packets: 2}
      - send: {packets: [0]}
      - expect_ack: {}
      - send_unacceptable: {packets: [1], length: 0}
      - expect_nak: {statuses: [invalid_request]}
        shows: [invalid/payload-length]

  - id: responder/invalid/only-over-the-mtu
    summary: An Only packet that is longer than the path MTU is refused, though its buffer would hold it.
    role: responder
    steps:
      - connect: {}
        save: own
      - prepare: {opcode: send, room: 8192}
      - send_unacceptable: {length: $own.mtu + 4}
      - expect_nak: {statuses: [invalid_request]}
        shows: [invalid/payload-length]

  - id: responder/invalid/send-too-long
    summary: A send that is one byte too long for its receive is refused.
    role: responder
    matrix: {opcode: [send, send_imm], length: [64, 600]}
    steps:
      - connect: {}
      - prepare: {opcode: $opcode, length: $length, room: $length - 1}
      - send_unacceptable: {}
      - expect_nak: {statuses: [invalid_request]}
        shows: [invalid/send-too-long]

  - id: responder/invalid/misaligned-atomic
    summary: An atomic has to be aligned to eight bytes.
    role: responder
    needs: [atomics]
    matrix: {opcode: [fetch_add, compare_swap], offset: [1, 4]}
    steps:
      - connect: {}
      - prepare: {opcode: $opcode, offset: $offset, room: 16}
      - send_unacceptable: {}
      - expect_nak: {statuses: [invalid_request]}
        shows: [invalid/atomic-alignment]
      - expect_untouched: {}
        shows: [invalid/atomic-alignment]

  - id: responder/invalid/unwritable-receive
    summary: A send into a receive whose buffer may not be written is reported as an error of the responder.
    role: responder
    matrix:
      buffer:
        - {name: read-only, rights: [remote_read], pd: 0}
        - {name: other-domain, rights: [local_write], pd: 1}
    steps:
      - connect: {}
      - prepare: {opcode: send, access: $buffer.rights, pd: $buffer.pd}
      - send_unacceptable: {}
      - expect_nak: {statuses: [remote_operational_error]}
        shows: [invalid/receive-buffer]
      - expect_untouched: {}
        shows: [invalid/receive-buffer]
