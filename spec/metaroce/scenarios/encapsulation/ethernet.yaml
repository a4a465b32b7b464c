# Sections 4.1 and 5.2.5: directly on Ethernet, where padding has to be announced and there is no mCRC.
scenarios:
  - id: encapsulation/ethernet/short-sends-are-padded
    summary: A send of less than 14 bytes is padded to the shortest frame, and the Padding field counts it all.
    role: requester
    needs: [ethernet, send]
    matrix: {length: [0, 1, 12, 13, 14, 15]}
    steps:
      - connect: {window: 8, encapsulation: ethernet, measured: false}
      - post: {opcode: send, length: $length}
      - expect_completions: {}
      - expect_packet: {every: true, frame_length: {min: 60}}
        shows: [4.1/ethernet-minimum-frame]
      - expect_padding_counted: {length: $length}
        shows: [4.1/ethernet-pad-field]

  - id: encapsulation/ethernet/nothing-follows-the-payload
    summary: A packet ends with its payload and padding.
    role: requester
    needs: [ethernet]
    matrix: {length: [64, 65]}
    steps:
      - connect: {window: 8, encapsulation: ethernet, measured: false}
      - post: {length: $length}
      - expect_completions: {}
      - expect_no_mcrc: {length: $length}
        shows: [4.1/ethernet-without-mcrc]

  - id: encapsulation/ethernet/acks-fill-the-shortest-frame
    summary: An ack, which has no Padding field, is filled out to 60 bytes.
    role: responder
    needs: [ethernet]
    steps:
      - connect: {encapsulation: ethernet}
      - prepare: {opcode: write}
      - send: {}
      - expect_any_ack: {}
      - expect_packet: {every: true, frame_length: {min: 60}}
        shows: [4.1/ethernet-minimum-frame]

  - id: encapsulation/ethernet/padding-is-taken-off
    summary: A short send that was padded to the shortest frame is delivered at its own length.
    role: responder
    needs: [ethernet, send]
    matrix: {length: [0, 1, 10, 13, 14]}
    steps:
      - connect: {encapsulation: ethernet}
      - prepare: {opcode: send, length: $length}
      - send: {}
      - expect_delivered: {}
        shows: [8.2/honours-pad-field]

  - id: encapsulation/ethernet/no-undisclosed-padding
    summary: Bytes beyond the receive buffer that the Padding field does not count are a length error, however few.
    role: responder
    needs: [ethernet, send]
    matrix: {length: [61, 63]}
    steps:
      - connect: {encapsulation: ethernet}
      - prepare: {opcode: send, length: $length}
      - send_unacceptable: {padding: 64 - $length, fields: {meth.pad: 0}}
      - expect_nak: {statuses: [invalid_request]}
        shows: [5.2.5/undisclosed-padding]
