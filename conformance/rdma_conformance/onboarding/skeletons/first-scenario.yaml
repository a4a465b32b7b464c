# A scenario of your own. To run it alone, add these options to `rdma-conform run`:
#   --scenarios scenarios --select house
# `rdma-conform spec steps --protocol @PROTOCOL@` describes every step.
protocol: @PROTOCOL@

scenarios:
  - id: write-is-placed
    summary: A write is acknowledged, and its payload is in memory.
    role: responder
    matrix: {packets: [1, 4]}  # One test for each value.
    steps:
      - connect: {}
      - prepare: {opcode: write, packets: $packets}
      - send: {}
      - expect_ack: {}
      - expect_placed: {}
