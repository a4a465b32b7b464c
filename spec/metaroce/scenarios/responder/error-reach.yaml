# Which receive, tag and resources an error takes with it (sections 5.3 and 5.5).
scenarios:
  - id: responder/error-reach/own-receive-is-blamed
    summary: The receive that fails is that of the bad send, not the first that was posted.
    role: responder
    needs: [send]
    steps:
      - connect: {qp_settings: {initial_rx_csn: 254}}
      - prepare: {op: send, name: good, count: 2}
      - prepare: {op: send, name: overlong, receive: false}
      - post_receive: {room: -32}
      - prepare: {op: send, name: pending}
      - inject: {messages: [good]}
      - expect_completed: {messages: [good]}
      - inject: {messages: [overlong], fate: either}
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
      - connect_responder: {tags: [1], flows: 2}
      - prepare: {op: $op, name: bad, tag: 1, flows: [1]}
      - inject: {flip: {reth.r_key: 0x10000, atomiceth.r_key: 0x10000}, fate: refused}
      - expect_nak: {statuses: [address_invalid]}
        shows: [5.5.1/no-such-region]
      - prepare: {op: write, name: good}
      - inject: {messages: [good], fate: either}
      - expect_delivered: {messages: [good]}
        shows: [5.3/error-confined-to-tag]

  - id: responder/error-reach/empty-write-fails-the-qp
    summary: An empty write on a further tag is an error of the whole QP.
    role: responder
    needs: [tags, write]
    steps:
      - connect_responder: {tags: [1]}
      - prepare: {op: write, name: opening}
      - inject: {}
      - expect_delivered: {}
      - prepare: {op: write, length: 0, tag: 1}
      - inject: {fate: refused}
      - expect_empty_write_refused: {}
        shows: [8.2.3/zero-byte-nak]

  - id: responder/error-reach/payload-of-an-empty-write
    summary: A write whose length is zero places nothing, though it carries a payload.
    role: responder
    needs: [write]
    steps:
      - connect: {}
      - prepare: {op: write, name: opening}
      - inject: {}
      - expect_delivered: {}
      - prepare: {op: write}
      - inject: {fields: {reth.length: 0}, fate: refused}
      - expect_no_effect: {}
        shows: [8.2.3/zero-byte-nak]

  - id: responder/error-reach/failed-tag-is-left-behind
    summary: A tag that failed in RTR stays in error when its QP moves on to RTS.
    role: responder
    needs: [tags, send]
    steps:
      - connect_responder: {tags: [1], state: rtr}
      - prepare: {op: send, name: overlong, tag: 1, receive: false}
      - post_receive: {room: -32}
      - inject: {fate: either}
      - expect_receives_failed: {messages: [overlong]}
        shows: [5.3/error-completion]
      - request_state: {state: rts}
      - prepare: {op: send, name: late, tag: 1}
      - expect_receives_failed: {messages: [late], flushed: true}
        shows: [5.3.3/error-is-terminal]

  - id: responder/error-reach/reset-revives-every-tag
    summary: After a QP error and a reset, a further tag works again from its first numbers.
    role: responder
    needs: [tags, write_imm]
    steps:
      - connect_responder: {tags: [1]}
      - prepare: {op: write_imm, name: old, count: 2, tag: 1}
      - inject: {}
      - expect_delivered: {}
      - call: {op: set_state, qp: qp, state: error}
      - wait: {ns: 100000}
      - reconnect: {}
      - prepare: {op: write_imm, name: new, tag: 1}
      - inject: {messages: [new]}
      - expect_delivered: {messages: [new]}
        shows: [5.3.3/reset-starts-afresh]

  - id: responder/error-reach/destroyed-tag-takes-nothing
    summary: A write for a tag that has been destroyed is not placed, and the QP goes on.
    role: responder
    needs: [tags, write]
    steps:
      - connect_responder: {tags: [1], flows: 2}
      - call: {op: destroy_qp, qp: qp.1}
      - prepare: {op: write, name: stray, tag: 1, flows: [1]}
      - inject: {fate: refused}
      - expect_no_effect: {}
        shows: [2.2/tag-sequence-space]
      - prepare: {op: write, name: proper}
      - inject: {messages: [proper]}
      - expect_delivered: {}
        shows: [10.6.3/qp-outlives-tag]

  - id: responder/error-reach/resources-of-a-destroyed-tag
    summary: The reads that a tag was serving stop counting against the limit when it is destroyed.
    role: responder
    needs: [tags, read]
    when: $responder_resources <= 64
    steps:
      - connect_responder: {tags: [1]}
      - steer: {action: hold}
      - prepare: {op: read, name: abandoned, count: $responder_resources, length: 8, tag: 1}
      - inject: {}
      - expect_responding: {messages: [abandoned]}
      - call: {op: destroy_qp, qp: qp.1}
      - resume: {}
      - wait: {ns: 100000}
      - prepare: {op: read, name: next}
      - inject: {}
      - expect_delivered: {messages: [next]}
        shows: [10.6.3/qp-outlives-tag]

  - id: responder/error-reach/refused-reads-take-no-resource
    summary: Reads with immediate that find no receive leave room for another tag's read.
    role: responder
    needs: [tags, read, read_imm]
    when: $responder_resources <= min(64, $rx_window)
    steps:
      - connect_responder: {tags: [1], flows: 2}
      - prepare: {op: read_imm, name: refused, count: $responder_resources, length: 8, tag: 1, flows: [1], receive: false}
      - inject: {fate: refused}
      - wait: {ns: 100000}
      - prepare: {op: read, name: plain}
      - inject: {messages: [plain]}
      - expect_delivered: {messages: [plain]}
        shows: [4.10/other-tags-deliver]

  - id: responder/error-reach/unreachable-names-its-tag
    summary: The event for a response that is never acknowledged names the tag of its request.
    role: responder
    needs: [tags, read]
    steps:
      - connect_responder: {tags: [1], settings: {qp_timeout: "max(6, $min_qp_timeout)", retry_count: 1}}
      - steer: {action: drop}
      - prepare: {op: read, tag: 1}
      - inject: {}
      - expect_event: {about: qp.1, within_ns: "(4096 << max(6, $min_qp_timeout)) * 8 + 2 * $default_rto_max_ns"}
        shows: [5.3/async-error]

  - id: responder/error-reach/response-draws-a-nak
    summary: A response that its initiator rejects has no work request, and so ends in an asynchronous error.
    role: responder
    matrix: {op: [read, fetch_add], status: [0x61, 0x63]}
    steps:
      - connect: {settings: {qp_timeout: "max(6, $min_qp_timeout)", retry_count: 1}}
      - steer: {action: nak, status: $status}
      - prepare: {op: $op}
      - inject: {}
      - expect_event: {within_ns: "(4096 << max(6, $min_qp_timeout)) * 8 + 2 * $default_rto_max_ns"}
        shows: [5.3/async-error]
