# The depth of a completion queue, and its overflow (section 5.3.5).
scenarios:
  - id: responder/queue-errors/cq-holds-its-depth
    summary: A completion queue holds as many completions as its depth, and again once polled.
    role: responder
    needs: [write_imm]
    steps:
      - call: {op: create_cq, cq: cq, depth: 4}
      - connect: {create: {recv_cq: cq}}
      - prepare: {opcode: write_imm, name: first, count: 4}
      - send: {}
      - expect_polled: {cq: cq, messages: [first]}
        shows: [3.1/one-completion]
      - prepare: {opcode: write_imm, name: second, count: 4}
      - send: {}
      - expect_polled: {cq: cq, messages: [second]}
        shows: [3.1/one-completion]

  - id: responder/queue-errors/cq-overflow
    summary: An overflow is reported on the completion queue, and once on the tag.
    role: responder
    needs: [write_imm]
    matrix: {case: [{name: tag-0, tags: [], tag: 0, qp: qp}, {name: tag-1, tags: [1], tag: 1, qp: qp.1}]}
    steps:
      - call: {op: create_cq, cq: cq, depth: 2}
      - connect: {tags: $case.tags, create: {recv_cq: cq}, tag_create: [{recv_cq: cq}]}
      - prepare: {opcode: write_imm, count: 12, tag: $case.tag}
      - send_unacceptable: {ack_request: all, may_accept: true}
      - expect_overflow: {cq: cq}
        shows: [5.3.5/cq-overflow-event]
      - expect_event: {events: [completion_lost], about: $case.qp, once: true}
        shows: [5.3.5/cq-overflow-tag-event]

  - id: responder/queue-errors/cq-overflow-of-two-tags
    summary: Each tag that loses a completion gets its own event.
    role: responder
    needs: [write_imm, tags]
    steps:
      - call: {op: create_cq, cq: cq, depth: 2}
      - connect: {tags: [1], create: {recv_cq: cq}, tag_create: [{recv_cq: cq}]}
      - prepare: {opcode: write_imm, count: 12}
      - prepare: {opcode: write_imm, count: 3, tag: 1}
      - send_unacceptable: {ack_request: all, may_accept: true}
      - expect_overflow: {cq: cq}
        shows: [5.3.5/cq-overflow-event]
      - expect_event: {events: [completion_lost], about: qp, once: true}
        shows: [5.3.5/cq-overflow-tag-event]
      - expect_event: {events: [completion_lost], about: qp.1, once: true}
        shows: [5.3.5/cq-overflow-tag-event]

  - id: responder/queue-errors/cq-overflow-policy
    summary: A setting decides whether an overflow puts the tag in error.
    role: responder
    needs: [write_imm]
    matrix:
      case:
        - name: fails
          state: error
          device: {cq_overflow_fails_tag: true}
          qp: {}
          row: 5.3.5/configure-cq-overflow-error
        - name: survives
          state: rts
          device: {cq_overflow_fails_tag: false}
          qp: {}
          row: 5.3.5/configure-cq-overflow-error
        - name: qp-fails
          state: error
          device: {}
          qp: {cq_overflow_fails_tag: true}
          row: 5.3.5/configure-cq-overflow-error-per-qp
        - name: qp-survives
          state: rts
          device: {}
          qp: {cq_overflow_fails_tag: false}
          row: 5.3.5/configure-cq-overflow-error-per-qp
    steps:
      - call: {op: create_cq, cq: cq, depth: 2}
      - connect: {create: {recv_cq: cq}, settings: $case.device, qp_settings: $case.qp}
      - prepare: {opcode: write_imm, count: 12}
      - send_unacceptable: {ack_request: all, may_accept: true}
      - expect_overflow: {cq: cq}
        shows: [5.3.5/cq-overflow-event]
      - expect_state: {state: $case.state}
        shows: [$case.row]
