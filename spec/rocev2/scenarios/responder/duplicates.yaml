scenarios:
  - id: responder/duplicates/write
    summary: A duplicate of any packet of a write is acknowledged again, and its payload is not placed.
    role: responder
    matrix: {packet: [0, 1, 2], rq_psn: [0, 0xFFFFFE]}
    steps:
      - connect: {settings: {rq_psn: $rq_psn}}
      - prepare: {packets: 3}
      - send: {}
      - expect_delivered: {}
      - send_unacceptable: {packets: [$packet]}
      - expect_untouched: {}
        shows: [duplicates/write-not-executed]
      - expect_ack: {}
        shows: [duplicates/acknowledged]
      - prepare: {}
      - send: {}
      - expect_delivered: {}
        shows: [duplicates/expected-psn-stays]

  - id: responder/duplicates/takes-no-receive
    summary: A duplicate leaves the next receive for the next message.
    role: responder
    matrix: {opcode: [send, send_imm, write_imm]}
    steps:
      - connect: {}
      - prepare: {opcode: $opcode, count: 2}
      - send: {packets: [0]}
      - expect_delivered: {}
      - send: {packets: [0]}
      - expect_receives: {count: 1}
        shows: [duplicates/send-not-executed]
      - expect_ack: {}
        shows: [duplicates/acknowledged]
      - send: {}
      - expect_delivered: {}
        shows: [duplicates/expected-psn-stays]

  - id: responder/duplicates/within-a-message
    summary: A duplicate of an earlier packet does not disturb the message that is under way.
    role: responder
    matrix: {opcode: [write, send], packet: [0, 1, 2]}
    steps:
      - connect: {}
      - prepare: {batch: [{}, {opcode: $opcode, packets: 3}]}
      - send: {skip: [3]}
      - expect_ack: {}
      - send: {packets: [$packet, 3]}
      - expect_delivered: {}
        shows: [duplicates/expected-psn-stays]

  - id: responder/duplicates/far-behind
    summary: Any PSN in the half of the PSN space behind the expected one counts as a duplicate, and gets no NAK.
    role: responder
    matrix: {behind: [0x100, 0x400000, 0x7FFFF0]}
    steps:
      - connect: {}
      - prepare: {count: 2}
      - send: {packets: [0]}
      - expect_delivered: {}
      - send_unacceptable: {packets: [0], fields: {bth.psn: (1 << 24) - $behind}}
      - expect_untouched: {}
        shows: [duplicates/write-not-executed]
      - expect_no_packet: {opcode: ack, where: {aeth.syndrome: {min: 0x60}}}
        shows: [duplicates/acknowledged]
      - send: {}
      - expect_delivered: {}
        shows: [duplicates/expected-psn-stays]

  - id: responder/duplicates/ack-names-the-latest
    summary: The ACK for a duplicate tells the requester how far the responder has got.
    role: responder
    matrix: {then: [write, read]}
    steps:
      - connect: {}
      - prepare: {opcode: [write, $then, read]}
      - send: {packets: [0, 1], ack_request: none}
      - expect_placed: {}
      - wait: {}
      - send: {packets: [0]}
      - expect_packet: {opcode: ack, where: {bth.psn: 1}}
        shows: [duplicates/latest-psn]

  - id: responder/duplicates/read
    summary: Any of the reads that may still be outstanding is answered again.
    role: responder
    matrix: {packets: [1, 3], depth: [1, 4], rq_psn: [0, 0xFFFFFE]}
    steps:
      - connect: {settings: {max_dest_rd_atomic: $depth, rq_psn: $rq_psn}}
      - prepare: {opcode: read, packets: $packets, count: $depth}
      - send: {}
      - expect_delivered: {}
      - send: {packets: [0]}
      - expect_ack: {}
        shows: [duplicates/read-repeated]
      - prepare: {}
      - send: {}
      - expect_delivered: {}
        shows: [duplicates/expected-psn-stays]

  - id: responder/duplicates/rest-of-a-read
    summary: A retry for the rest of a read is answered from there.
    role: responder
    matrix: {from: [1, 2, 3], last: [5, 0]}
    steps:
      - connect: {}
      - prepare: {opcode: read, packets: 4, last: $last}
      - send: {}
      - expect_delivered: {}
      - send: {packets: [0], from_response: $from}
      - expect_ack: {}
        shows: [duplicates/rest-of-read]
      - prepare: {}
      - send: {}
      - expect_delivered: {}
        shows: [duplicates/expected-psn-stays]

  - id: responder/duplicates/rest-starts-anew
    summary: A retry for the rest of a read is answered with the same opcodes as a new read.
    role: responder
    matrix: {from: [1, 2]}
    steps:
      - connect: {}
      - prepare: {opcode: read, packets: 3}
      - send: {}
      - expect_delivered: {}
      - send: {packets: [0], from_response: $from}
      - expect_ack: {}
      - expect_packet: {opcode: [read_response_first, read_response_only], where: {bth.psn: $from}, within: 0}
        shows: [duplicates/rest-starts-anew]

  - id: responder/duplicates/whole-read-after-the-rest
    summary: A retry for the rest does not make the responder forget the whole read.
    role: responder
    steps:
      - connect: {}
      - prepare: {opcode: read, packets: 3}
      - send: {}
      - expect_delivered: {}
      - send: {packets: [0], from_response: 1}
      - expect_ack: {}
      - send: {packets: [0]}
      - expect_ack: {}
        shows: [duplicates/whole-read-after-rest]

  - id: responder/duplicates/atomic
    summary: Any of the atomics that may still be outstanding is answered again with its first result, and not carried out.
    role: responder
    needs: [atomics]
    matrix: {opcode: [fetch_add, compare_swap], depth: [1, 2, 4]}
    steps:
      - connect: {settings: {max_dest_rd_atomic: $depth}}
      - prepare: {opcode: $opcode, count: $depth}
      - send: {}
      - expect_delivered: {}
      - send: {packets: [0]}
      - expect_ack: {}
        shows: [duplicates/atomic-replayed]
      - expect_untouched: {}
        shows: [duplicates/atomic-replayed]
      - prepare: {}
      - send: {}
      - expect_delivered: {}
        shows: [duplicates/expected-psn-stays]
