# Regression tests for a MetaRoCE device. Run them with:
#   rdma-conform run --scenarios PATH --select house
protocol: metaroce

requirements:
  - id: duplicate-takes-no-receive
    role: responder
    statement: A Send whose packet arrives twice consumes one receive.

scenarios:
  - id: duplicate-of-a-send
    summary: One packet of a Send arrives again while the receive for the next Send is waiting.
    role: responder
    matrix: {again: [0, 2]}
    steps:
      - connect: {}
      - prepare: {opcode: send, packets: 3}
      - prepare: {opcode: send, length: 64}
      - send: {packets: [0, 1, 2]}
      - expect_receives: {count: 1}
      - send: {packets: [$again]}
      - expect_receives: {count: 1}
        shows: [duplicate-takes-no-receive]
      - send: {packets: [3]}
      - expect_delivered: {}
        shows: [duplicate-takes-no-receive]

  # Without `shows`, the scenario is a house requirement of its own.
  - id: read-asks-for-its-length
    summary: A read of 100 bytes is one request that states this length.
    role: requester
    needs: [read]
    steps:
      - connect: {}
      - post: {opcode: read, length: 100}
      - expect_packet: {opcode: read_request, fields: {reth.length: 100}}
      - expect_completions: {}
