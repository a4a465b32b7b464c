# Checks that other scenarios show by themselves, here for a packet that is out of order or behind other work.
scenarios:
  - id: responder/combined/later-packet-without-permission
    summary: A write to a region that forbids it is refused whichever of its packets comes first.
    role: responder
    needs: [write]
    matrix: {op: [write, write_imm], posn: [1, 2]}
    steps:
      - connect: {}
        save: qp
      - register_region: {name: target, length: 3 * $qp.mtu, access: [local_write, remote_read]}
      - prepare: {opcode: $op, packets: 3, last: 64, region: target}
      - send_unacceptable: {packets: [$posn]}
      - await_nak: {}
      - expect_untouched: {}
        shows: [8.3/validates-reth]

  - id: responder/combined/atomic-behind-read-with-immediate
    summary: An atomic waits for a read with immediate, which is complete only when its response is acknowledged.
    role: responder
    needs: [read_imm, atomics]
    when: $responder_resources > 1
    steps:
      - connect: {}
      - hold: {packets: [0]}
      - prepare: {opcode: read_imm, name: read}
      - prepare: {opcode: fetch_add, name: atomic}
      - send: {}
      - expect_responding: {messages: [read]}
      - expect_waiting: {messages: [atomic]}
        shows: [3.4.3/atomic-waits]
      - heal: {}
      - expect_delivered: {}
        shows: [3.4.3/atomic-waits]

  - id: responder/combined/mark-behind-a-refusal
    summary: A mark on a delivered packet is reported although the flow's acks are BRNR-NAKs.
    role: responder
    needs: [send, write, tags]
    when: $max_tags > 1
    steps:
      - connect: {tags: [1]}
      - prepare: {opcode: send, name: early, tag: 1, receive: false}
      - send_unacceptable: {}
      - expect_brnr: {}
      - prepare: {opcode: write, name: marked, packets: 2, last: 64}
      - send: {messages: [marked], marked: true, fields: {meth.una: 0}}
      - expect_marks_reported: {total: 2}
        shows: [8.5.1/cnp-since-last-ack]
