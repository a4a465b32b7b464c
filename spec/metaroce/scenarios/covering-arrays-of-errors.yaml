# An error under ordinary conditions. Every two of their values meet in some vector.
scenarios:
  - id: responder/pairs/refusal
    summary: An access to a region of another domain is refused, whatever its kind and however it arrives.
    role: responder
    needs: [$op.needs, $over, $tag.needs]
    pairwise: true
    matrix:
      op:
        - {name: write, needs: write}
        - {name: write_imm, needs: write_imm}
        - {name: read, needs: read}
        - {name: read_imm, needs: read_imm}
        - {name: fetch_add, needs: atomics}
        - {name: compare_swap, needs: atomics}
      over: &encapsulations [ipv6, ipv4, psp]
      tag: &tags [{name: "0", number: 0, further: [], needs: []}, {name: "1", number: 1, further: [1], needs: tags}]
      flow: [0, 1]
      mark: [false, true]
    steps:
      - connect: {encapsulation: $over, tags: $tag.further, flows: $flow + 1}
      - register_region: {name: target, pd: 1, access: [local_write, remote_write, remote_read, remote_atomic]}
      - prepare: {opcode: $op.name, region: target, tag: $tag.number, flows: [$flow]}
      - send_unacceptable: {marked: $mark}
      - expect_nak: {statuses: [address_invalid]}
        shows: [5.5.1/no-such-region]
      - expect_no_stray_write: {}
        shows: [5.5.1/no-such-region]

  - id: requester/pairs/nak
    summary: An error NAK fails the work that it names, whatever its kind, its tag and its flow.
    role: requester
    needs: [write, $op.needs, $over, $tag.needs]
    when: $max_tx_flows >= $flows
    pairwise: true
    matrix:
      op:
        - {name: write_imm, needs: write_imm}
        - {name: send, needs: send}
        - {name: read, needs: read}
        - {name: compare_swap, needs: atomics}
      status: [0x61, 0x62, 0x63]
      over: *encapsulations
      tag: *tags
      flows: [1, 3]
    steps:
      - connect: {encapsulation: $over, tags: $tag.further, flows: $flows, window: 3}
      - hold: {}
      - post: {tag: $tag.number, one_by_one: true, batch: [{length: 8}, {length: 8}, {opcode: $op.name, length: 8}]}
      - release: {messages: [0, 1]}
      - expect_completions: {messages: [0, 1]}
      - send_nak: {status: $status, packet: 2}
      - expect_failed: {message: 2}
        shows: [5.3/error-completion]
