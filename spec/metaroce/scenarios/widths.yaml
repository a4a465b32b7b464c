# Fields whose high bits no other scenario sets.
scenarios:
  - id: responder/widths/tag-of-a-cancel
    summary: An RNR-Cancel names a tag with all eight bits.
    role: responder
    needs: [rnr_cancel, send, tags]
    when: $max_tags > 255
    steps:
      - connect: {tags: [255]}
      - prepare: {opcode: send, tag: 255, receive: false}
      - send_unacceptable: {}
      - expect_brnr: {}
      - post_receives: {}
      - expect_cancels: {tags: [255]}
        shows: [8.6/cancel-tag]

  - id: requester/widths/tag-of-a-cancel
    summary: An RNR-Cancel for a tag with all eight bits set lets that tag send.
    role: requester
    needs: [send, tags]
    when: $max_tags > 255
    steps:
      - connect: {window: 1, tags: [255]}
      - hold: {times: 1}
      - post: {opcode: send, tag: 255, packets: 1}
      - expect_sent: {}
      - send_ack: {through: -1, refused: [0], backoff: 15}
      - wait: {}
      - send_cancel: {tag: 255}
      - start_clock: {}
      - expect_retry: {}
        shows: [4.10.1/cancel-resumes]

  - id: control/widths/tag-of-an-echo
    summary: An echo request about tag 128, which does not exist, is not taken for one about tag 0.
    role: responder
    needs: [echo]
    steps:
      - connect: {}
      - send_echo: {tag: 128}
      - expect_packet: {opcode: unreliable_control, where: {control.type: 1}, fields: {echo.error_state: 3}}
        shows: [8.7.1/reports-error-state]

  - id: encapsulation/widths/spi
    summary: Both directions work with SPIs that use all 32 bits.
    role: responder
    needs: [psp, write]
    steps:
      - connect: {encapsulation: psp, qp_settings: {psp_tx_spi: 0xFFFFEFFE, psp_rx_spi: 0xFFFFDFFD}}
      - prepare: {}
      - send: {}
      - expect_delivered: {}
        shows: [4.1/ipv6-psp]

  - id: requester/widths/posn
    summary: A write of more than 4,096 packets numbers each of them, and sends the right bytes in each.
    role: requester
    needs: [write]
    tags: [long]
    when: $max_memory >= 8400 * min($mtus)
    steps:
      - connect: {}
      - post: {packets: 4100}
      - expect_completions: {}
        shows: [8.1.1/write]

  - id: responder/widths/length-of-a-receive
    summary: The receive completion of a message of more than 2^16 bytes gives its whole length.
    role: responder
    needs: [$op.name]
    when: $max_memory >= 1 << 18 and $rx_window >= 65541 // max($mtus) + 1
    matrix:
      op: &large_operations
        - {name: send, shows: 8.1.1/send}
        - {name: send_imm, shows: 8.1.1/send-imm}
        - {name: write_imm, shows: 8.1.1/write-imm}
        - {name: read_imm, shows: 8.1.1/read-imm}
    steps:
      - connect: {mtu: max($mtus)}
      - prepare: {opcode: $op.name, length: 65541}
      - send: {}
      - expect_delivered: {}
        shows: [$op.shows]

  - id: requester/widths/length-of-a-message
    summary: A message of more than 2^16 bytes is moved whole.
    role: requester
    needs: [$op.name]
    when: $max_memory >= 1 << 18
    matrix: {op: *large_operations}
    steps:
      - connect: {mtu: max($mtus)}
      - post: {opcode: $op.name, length: 65541}
      - expect_completions: {}
        shows: [$op.shows]
