# Fields that are taken to their width, and rings that are taken across a wrap.
scenarios:
  - id: requester/widths/dma-length
    summary: A write of 2^24 bytes gives its whole length. Only its first packets are awaited.
    role: requester
    when: $max_memory >= 0x1000000
    steps:
      - require_reading: {interpretation: dma-length, admits: whole-message}
      - connect: {}
      - call: {op: allocate, buffer: large, length: 0x1000000}
      - call: {op: register, region: large, buffer: large, offset: 0, length: 0x1000000, access: [local_write]}
      - call:
          op: post_send
          qp: qp
          id: 1
          opcode: write
          local: {region: large, offset: 0, length: 0x1000000}
          remote_address: 0x10000000
          rkey: 0x1234
      - expect_packet: {opcode: [write_first, write_middle], fields: {reth.dmalen: 0x1000000}}
        shows: [6.2.2.2/dma-length]

  - id: responder/widths/window-across-the-wrap
    summary: A window whose size does not divide 2^24 arrives last packet first while the PSN wraps.
    role: responder
    when: $max_mpr >= $mpr * $mpr_resolution and $mpr_resolution <= 4
    matrix: {mpr: [3, 5]}
    steps:
      - connect: {settings: {mpr_dest: $mpr * $mpr_resolution, rq_psn: 0x1000000 - 40 * $mpr * $mpr_resolution}}
      - prepare: {length: 4, count: 128 * $mpr * $mpr_resolution}
      - send: {order: reverse}
      - finish: {}
        shows: [7.5/psn-arithmetic]

  - id: requester/widths/work-queue-wraps
    summary: More work requests than a ring of 256 or 512 holds each complete once, and in order.
    role: requester
    steps:
      - connect: {}
      - post: {length: 4, count: 200}
      - expect_completions: {}
      - post: {length: 4, count: 200}
      - expect_completions: {}
        shows: [6.2.1/completion-order]
      - post: {length: 4, count: 200}
      - expect_completions: {}
        shows: [6.2.1/completion-order]

  - id: responder/widths/receive-queue-wraps
    summary: More WriteIMMs than a ring of 256 holds each take their own receive.
    role: responder
    needs: [write_imm]
    steps:
      - connect: {}
      - prepare: {opcode: write_imm, length: 4, count: 150}
      - send: {pace: one_by_one, ack_request: all}
      - expect_receives: {count: 150}
      - prepare: {opcode: write_imm, length: 4, count: 150}
      - send: {pace: one_by_one, ack_request: all}
      - expect_receives: {count: 300}
        shows: [6.3.2/immediate-order]

  - id: responder/widths/dma-length
    summary: The receive completion of a WriteIMM of more than 2^17 or 2^20 bytes gives its whole length.
    role: responder
    needs: [write_imm]
    when: $max_memory >= 2 << $bits and max($mtus) >= 1 << $bits - 9
    matrix: {bits: [17, 20]}
    steps:
      - connect: {mtu: max($mtus)}
      - prepare: {opcode: write_imm, length: (1 << $bits) + 5}
      - finish: {}
        shows: [6.3.1/direct-placement]
      - expect_receives: {count: 1}
        shows: [6.3.2/immediate-completion]

  - id: responder/widths/out-of-order-count
    summary: More than 1,024 packets wait behind a gap, and each SACK counts them all.
    role: responder
    when: $max_mpr >= 9 + -9 % $mpr_resolution
    steps:
      - connect: {settings: {mpr_dest: 9 + -9 % $mpr_resolution}}
      - prepare: {length: 4, count: 1100}
      - send: {skip: [0]}
      - expect_sack: {has: [1099]}
        shows: [7.5.2/sack-on-ack-request]
      - finish: {}
        shows: [6.3.1/direct-placement]

  - id: requester/widths/one-ack-for-many
    summary: One Transport ACK completes all the work requests that it covers, here up to 70.
    role: requester
    steps:
      - connect: {}
      - peer: {acks: never}
      - post: {length: 4, count: 70}
      - expect_stall: {}
        save: highest
      - send_ack: {through: $highest}
      # A device that has sent them all draws no further ACK. One that has stopped sooner can now finish.
      - peer: {acks: always}
      - expect_completions: {within: feedback}
        shows: [6.2.1/completion]

  - id: requester/widths/local-offset
    summary: A write from more than 2^16 bytes into its local region sends the bytes that lie there.
    role: requester
    when: $max_memory >= 1 << 18
    steps:
      - connect: {}
      - post: {length: 64, align: 0x10008}
      - expect_completions: {}
        shows: [6.2.1/completion]
