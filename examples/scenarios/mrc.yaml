# Regression tests for an MRC device. Run them with:
#   rdma-conform run --scenarios PATH --select house
protocol: mrc

requirements:
  - id: no-completion-over-a-hole
    role: responder
    statement: A write with immediate completes only when the packet that was missing has arrived, and then once.

scenarios:
  - id: hole-delays-the-completion
    summary: The last packet of a write with immediate overtakes an earlier one.
    role: responder
    needs: [write_imm]
    matrix: {hole: [0, 1, 2]}
    steps:
      - connect: {}
      - prepare: {opcode: write_imm, packets: 4}
      - send: {skip: [$hole]}
      - expect_sack: {has: [3]}
      - expect_receives: {count: 0}
        shows: [no-completion-over-a-hole]
      - send: {packets: [$hole]}
      - expect_receives: {count: 1}
        shows: [no-completion-over-a-hole]
      - expect_placed: {}

  # Without `shows`, the scenario is a house requirement of its own.
  - id: short-write-is-one-packet
    summary: A write of 100 bytes is one Write Only packet that states this length.
    role: requester
    steps:
      - connect: {}
      - post: {opcode: write, length: 100}
      - expect_packet: {opcode: write_only, fields: {reth.dmalen: 100}}
      - expect_completions: {}
