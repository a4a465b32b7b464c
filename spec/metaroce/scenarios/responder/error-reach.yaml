# Which receive, tag and resources an error takes with it (sections 5.3 and 5.5).
scenarios:
  - id: responder/error-reach/own-receive-is-blamed
    summary: The receive that fails is that of the bad send, not the first that was posted.
    role: responder
    needs: [send]
    steps:
      - connect: {qp_settings: {initial_rx_csn: 254}}
      - prepare: {opcode: send, name: good, count: 2}
      - prepare: {opcode: send, name: overlong, receive: false}
      - post_receives: {room: -32}
      - prepare: {opcode: send, name: pending}
      - send: {messages: [good]}
      - expect_completed: {messages: [good]}
      - send_unacceptable: {messages: [overlong], may_accept: true}
      - expect_receives_failed: {messages: [overlong]}
        shows: [5.3/error-completion]
      - expect_receives_failed: {messages: [pending], flushed: true}
        shows: [5.3.3/flush-outstanding]
      - expect_receives_in_order: {}
        shows: [3.3.1/ordered-completion]

  - id: responder/error-reach/access-error-stays-in-its-tag
    summary: A bad key on one tag leaves the other working.
    role: responder
    needs: [tags, write]
    matrix: {op: [write, read, fetch_add]}
    steps:
      - connect: {tags: [1], flows: 2}
      - prepare: {opcode: $op, name: bad, tag: 1, flows: [1]}
      - send_unacceptable: {flip: {reth.r_key: 0x10000, atomiceth.r_key: 0x10000}}
      - expect_nak: {statuses: [address_invalid]}
        shows: [5.5.1/no-such-region]
      - prepare: {opcode: write, name: good}
      - send_unacceptable: {messages: [good], may_accept: true}
      - expect_delivered: {messages: [good]}
        shows: [5.3/error-confined-to-tag]

  - id: responder/error-reach/empty-write-fails-the-qp
    summary: An empty write on a further tag is an error of the whole QP.
    role: responder
    needs: [tags, write]
    steps:
      - connect: {tags: [1]}
      - prepare: {opcode: write, name: opening}
      - send: {}
      - expect_delivered: {}
      - prepare: {opcode: write, length: 0, tag: 1}
      - send_unacceptable: {}
      - expect_empty_write_refused: {}
        shows: [8.2.3/zero-byte-nak]

  - id: responder/error-reach/payload-of-an-empty-write
    summary: A write whose length is zero places nothing, though it carries a payload.
    role: responder
    needs: [write]
    steps:
      - connect: {}
      - prepare: {opcode: write, name: opening}
      - send: {}
      - expect_delivered: {}
      - prepare: {opcode: write}
      - send_unacceptable: {fields: {reth.length: 0}}
      - expect_no_effect: {}
        shows: [8.2.3/zero-byte-nak]

  - id: responder/error-reach/failed-tag-is-left-behind
    summary: A tag that failed in RTR stays in error when its QP moves on to RTS.
    role: responder
    needs: [tags, send]
    steps:
      - connect: {tags: [1], state: rtr}
      - prepare: {opcode: send, name: overlong, tag: 1, receive: false}
      - post_receives: {room: -32}
      - send_unacceptable: {may_accept: true}
      - expect_receives_failed: {messages: [overlong]}
        shows: [5.3/error-completion]
      - set_state: {state: rts, may_refuse: true}
      - prepare: {opcode: send, name: late, tag: 1}
      - expect_receives_failed: {messages: [late], flushed: true}
        shows: [5.3.3/error-is-terminal]

  - id: responder/error-reach/reset-revives-every-tag
    summary: After a QP error and a reset, a further tag works again from its first numbers.
    role: responder
    needs: [tags, write_imm]
    steps:
      - connect: {tags: [1]}
      - prepare: {opcode: write_imm, name: old, count: 2, tag: 1}
      - send: {}
      - expect_delivered: {}
      - call: {op: set_state, qp: qp, state: error}
      - wait: {ns: 100000}
      - reconnect: {}
      - prepare: {opcode: write_imm, name: new, tag: 1}
      - send: {messages: [new]}
      - expect_delivered: {messages: [new]}
        shows: [5.3.3/reset-starts-afresh]

  - id: responder/error-reach/destroyed-tag-takes-nothing
    summary: A write for a tag that has been destroyed is not placed, and the QP goes on.
    role: responder
    needs: [tags, write]
    steps:
      - connect: {tags: [1], flows: 2}
      - call: {op: destroy_qp, qp: qp.1}
      - prepare: {opcode: write, name: stray, tag: 1, flows: [1]}
      - send_unacceptable: {qp: null}
      - expect_no_effect: {}
        shows: [2.2/tag-sequence-space]
      - prepare: {opcode: write, name: proper}
      - send: {messages: [proper]}
      - expect_delivered: {}
        shows: [10.6.3/qp-outlives-tag]

  - id: responder/error-reach/resources-of-a-destroyed-tag
    summary: The reads that a tag was serving stop counting against the limit when it is destroyed.
    role: responder
    needs: [tags, read]
    when: $responder_resources <= 64
    steps:
      - connect: {tags: [1]}
      - hold: {}
      - prepare: {opcode: read, name: abandoned, count: $responder_resources, length: 8, tag: 1}
      - send: {qp: null}
      - expect_responding: {messages: [abandoned]}
      - call: {op: destroy_qp, qp: qp.1}
      - heal: {}
      - wait: {ns: 100000}
      - prepare: {opcode: read, name: next}
      - send: {qp: null}
      - expect_delivered: {messages: [next]}
        shows: [10.6.3/qp-outlives-tag]

  - id: responder/error-reach/refused-reads-take-no-resource
    summary: Reads with immediate that find no receive leave room for another tag's read.
    role: responder
    needs: [tags, read, read_imm]
    when: $responder_resources <= min(64, $rx_window)
    steps:
      - connect: {tags: [1], flows: 2}
      - prepare:
          opcode: read_imm
          name: refused
          count: $responder_resources
          length: 8
          tag: 1
          flows: [1]
          receive: false
      - send_unacceptable: {}
      - wait: {ns: 100000}
      - prepare: {opcode: read, name: plain}
      - send: {messages: [plain]}
      - expect_delivered: {messages: [plain]}
        shows: [4.10/other-tags-deliver]

  - id: responder/error-reach/unreachable-names-its-tag
    summary: The event for a response that is never acknowledged names the tag of its request.
    role: responder
    needs: [tags, read]
    steps:
      - connect: {tags: [1], settings: {qp_timeout: "max(6, $min_qp_timeout)", retry_count: 1}}
      - lose: {times: always}
      - prepare: {opcode: read, tag: 1}
      - send: {}
      - expect_event: {about: qp.1, within_ns: "(4096 << max(6, $min_qp_timeout)) * 8 + 2 * $default_rto_max_ns"}
        shows: [5.3/async-error]

  - id: responder/error-reach/response-draws-a-nak
    summary: A response that its initiator rejects has no work request, and so ends in an asynchronous error.
    role: responder
    matrix: {op: [read, fetch_add], status: [0x61, 0x63]}
    steps:
      - connect: {settings: {qp_timeout: "max(6, $min_qp_timeout)", retry_count: 1}}
      - steer: {action: nak, status: $status}
      - prepare: {opcode: $op}
      - send: {}
      - expect_event: {within_ns: "(4096 << max(6, $min_qp_timeout)) * 8 + 2 * $default_rto_max_ns"}
        shows: [5.3/async-error]
