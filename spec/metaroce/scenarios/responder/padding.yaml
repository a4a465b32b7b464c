# Padding that the sender declares, hides or omits (sections 5.2.5 and 8.2).
scenarios:
  - id: responder/padding/declared
    summary: Declared pad bytes are neither placed nor counted in the length.
    role: responder
    matrix: {op: [write, write_imm, send, send_imm], tail: [61, 62, 63]}
    steps:
      - connect: {}
      - prepare: {opcode: $op, packets: 2, last: $tail}
      - send: {}
      - expect_delivered: {}
        shows: [8.2/honours-pad-field]

  - id: responder/padding/declared-in-short-send
    summary: In a send smaller than its buffer, only the Padding field tells where the data ends.
    role: responder
    needs: [short_send]
    matrix:
      op: [send, send_imm]
      case:
        - {name: "1", length: 63, pad: 1}
        - {name: "3", length: 61, pad: 3}
        - {name: "7", length: 5, pad: 7}
        - {name: "15", length: 1, pad: 15}
    steps:
      - connect: {}
      - prepare: {opcode: $op, length: $case.length, receive: false}
      - post_receives: {room: 64}
      - send: {padding: $case.pad}
      - expect_delivered: {}
        shows: [8.2/honours-pad-field]
      - expect_no_stray_write: {}
        shows: [8.2/honours-pad-field]

  - id: responder/padding/more-than-alignment
    summary: A Padding field of up to 15 bytes is followed, although alignment needs at most 3.
    role: responder
    matrix: {op: [write, write_imm, send], pad: [4, 8, 13, 15]}
    steps:
      - connect: {}
      - prepare: {opcode: $op, length: 32 - $pad}
      - send: {padding: $pad}
      - expect_delivered: {}
        shows: [8.2/honours-pad-field]
      - expect_no_stray_write: {}
        shows: [8.2/honours-pad-field]

  - id: responder/padding/undisclosed
    summary: Up to 3 bytes beyond the expected length are dropped as padding.
    role: responder
    matrix: {op: [write, write_imm, send, send_imm], packets: [1, 2], tail: [61, 62, 63]}
    steps:
      - connect: {}
      - prepare: {opcode: $op, packets: $packets, last: $tail}
      - send: {fields: {meth.pad: 0}}
      - expect_delivered: {}
        shows: [5.2.5/undisclosed-padding]
      - expect_no_stray_write: {}
        shows: [5.2.5/undisclosed-padding]

  - id: responder/padding/four-bytes-too-many
    summary: An excess of 4 bytes or more is a length error.
    role: responder
    matrix:
      op: [write, send]
      case: [{name: "4", length: 60, excess: 4}, {name: "5", length: 59, excess: 5}, {name: "8", length: 56, excess: 8}]
    steps:
      - connect: {}
      - prepare: {opcode: $op, length: $case.length}
      - send_unacceptable: {padding: $case.excess, fields: {meth.pad: 0}, may_accept: true}
      - expect_nak: {statuses: [invalid_request]}
        shows: [5.2.5/excess-is-length-error]
      - expect_no_stray_write: {}
        shows: [5.2.5/excess-is-length-error]

  - id: responder/padding/absent
    summary: A device may take a payload that is not padded at all.
    role: responder
    needs: [unpadded_payloads]
    matrix: {op: [write, send], tail: [61, 62, 63]}
    steps:
      - connect: {}
      - prepare: {opcode: $op, last: $tail}
      - send: {padding: 0}
      - expect_delivered: {}
        shows: [8/accept-unpadded]

  - id: responder/padding/more-than-the-payload
    summary: Nothing is placed in memory if the Padding field counts more bytes than follow the headers.
    role: responder
    matrix: {op: [write, send]}
    steps:
      - connect: {}
      - prepare: {opcode: write, name: opening}
      - send: {}
      - expect_delivered: {}
      - prepare: {opcode: $op, length: 8}
      - send_unacceptable: {fields: {meth.pad: 12}}
      - wait: {}
      - expect_no_stray_write: {}
        shows: [8.2/honours-pad-field]

  - id: responder/padding/overstated-counts-at-most-once
    summary: A packet that is shorter than its Padding field implies is counted as a short packet at most once.
    role: responder
    needs: [write]
    steps:
      - connect: {}
      - prepare: {opcode: write, name: opening}
      - send: {}
      - expect_delivered: {}
      - prepare: {opcode: write, length: 8}
      - send_unacceptable: {fields: {meth.pad: 12}}
      - expect_counter: {name: short_packets, value: 0, up_to: 1}
        shows: [8.1.5/count-short-packets]
