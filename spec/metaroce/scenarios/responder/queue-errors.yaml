# Flushes, the error state and the way out of it (section 5.3).
scenarios:
  - id: responder/queue-errors/flush
    summary: "A QP error flushes every receive: untouched, half filled, or whole but waiting."
    role: responder
    needs: [send]
    steps:
      - connect: {}
      - prepare: {opcode: send, name: done}
      - prepare: {opcode: send, name: half, packets: 2, last: 64}
      - prepare: {opcode: send, name: waiting}
      - prepare: {opcode: send, name: untouched}
      - send: {messages: [half], packets: [0]}
      - send: {messages: [done, waiting]}
      - expect_completed: {messages: [done]}
      - call: {op: set_state, qp: qp, state: error}
      - expect_receives_failed: {messages: [half, waiting, untouched], flushed: true}
        shows: [5.3.3/flush-outstanding]
      - expect_receives_in_order: {}
        shows: [3.3.1/ordered-completion]

  - id: responder/queue-errors/flush-after-invalid-request
    summary: A QP error from the wire puts the receive queue of every tag in error.
    role: responder
    needs: [write, write_imm]
    matrix: {case: [{name: one-tag, tags: [], tag: 0}, {name: two-tags, tags: [1], tag: 1}]}
    steps:
      - connect: {tags: $case.tags}
      - prepare: {opcode: write, name: invalid}
      - prepare: {opcode: write_imm, name: pending, count: 2}
      - prepare: {opcode: write_imm, name: pending, tag: $case.tag}
      - send_unacceptable: {messages: [invalid], opcode: 0xC8}
      - expect_nak: {statuses: [invalid_request], names_packet: false}
        shows: [5.5.2/unknown-opcode]
      - expect_receives_failed: {messages: [pending], flushed: true}
        shows: [5.3.4/receive-queue-follows-qp]

  - id: responder/queue-errors/event-for-invalid-request
    summary: An invalid request that takes no receive is reported as an event.
    role: responder
    matrix:
      case: [{name: opcode, op: write, opcode: 0xC8, offset: 0}, {name: atomic, op: fetch_add, opcode: 0xD4, offset: 1}]
    steps:
      - connect: {}
      - prepare: {opcode: $case.op, offset: $case.offset}
      - send_unacceptable: {opcode: $case.opcode}
      - expect_event: {}
        shows: [5.3/async-error]

  - id: responder/queue-errors/flush-after-failed-receive
    summary: A receive that fails takes the rest of its queue with it.
    role: responder
    needs: [send]
    steps:
      - connect: {}
      - prepare: {opcode: send, name: overlong, receive: false}
      - post_receives: {room: -32}
      - prepare: {opcode: send, name: pending, count: 2}
      - send_unacceptable: {messages: [overlong], may_accept: true}
      - expect_receives_failed: {messages: [overlong]}
        shows: [5.3/error-completion]
      - expect_receives_failed: {messages: [pending], flushed: true}
        shows: [5.3.3/flush-outstanding]
      - prepare: {opcode: send, name: late}
      - expect_receives_failed: {messages: [late], flushed: true}
        shows: [5.3.3/flush-later-posts]

  - id: responder/queue-errors/error-is-terminal
    summary: A QP in error takes nothing until software resets it.
    role: responder
    needs: [write]
    steps:
      - connect: {}
      - prepare: {opcode: write, name: invalid}
      - send_unacceptable: {opcode: 0xC8}
      - expect_state: {state: error}
        shows: [5.5.2/unknown-opcode]
      - wait: {ns: 2000000}
      - send_unacceptable: {}
      - expect_no_effect: {}
        shows: [5.3.3/error-is-terminal]
      - expect_state: {state: error, within_ns: 100000}
        shows: [5.3.3/error-is-terminal]
      - reconnect: {}
      - prepare: {opcode: write, name: fresh}
      - send: {messages: [fresh]}
      - expect_delivered: {}
        shows: [5.3.3/error-is-terminal]

  - id: responder/queue-errors/error-never-times-out
    summary: A QP in error still takes nothing a second later.
    role: responder
    needs: [write]
    tags: [long]
    steps:
      - connect: {}
      - prepare: {opcode: write}
      - send_unacceptable: {opcode: 0xC8}
      - expect_state: {state: error}
        shows: [5.5.2/unknown-opcode]
      - expect_state: {state: error, within_ns: 1000000000}
        shows: [5.3.3/error-is-terminal]
      - send_unacceptable: {}
      - expect_no_effect: {}
        shows: [5.3.3/error-is-terminal]

  - id: responder/queue-errors/failed-tag-stays-failed
    summary: A tag whose receive failed delivers nothing more.
    role: responder
    needs: [send, write]
    steps:
      - connect: {}
      - prepare: {opcode: send, name: overlong, receive: false}
      - post_receives: {room: -32}
      - send_unacceptable: {may_accept: true}
      - expect_receives_failed: {messages: [overlong]}
        shows: [5.3/error-completion]
      - prepare: {opcode: send, name: late}
      - send_unacceptable: {messages: [late]}
      - expect_untouched: {}
        shows: [5.3.3/error-is-terminal]

  - id: responder/queue-errors/confined-to-tag
    summary: A failed receive on one tag leaves the other working.
    role: responder
    needs: [send, tags]
    matrix:
      failed: [0, 1]
      case: [{name: too-long, room: -32, defect: null}, {name: local, room: 0, defect: read_only}]
    steps:
      - connect: {tags: [1]}
      - prepare: {opcode: send, name: bad, tag: $failed, receive: false}
      - post_receives: {room: $case.room, defect: $case.defect}
      - prepare: {opcode: send, name: good, tag: 1 - $failed}
      - send_unacceptable: {messages: [bad], may_accept: true}
      - expect_receives_failed: {messages: [bad]}
        shows: [5.3/error-completion]
      - send_unacceptable: {messages: [good], may_accept: true}
      - expect_delivered: {messages: [good]}
        shows: [5.3/error-confined-to-tag]

  - id: responder/queue-errors/confined-to-qp
    summary: A QP error leaves other QPs working.
    role: responder
    needs: [write, write_imm]
    steps:
      - connect: {}
      - connect: {qp: other}
      - prepare: {opcode: write, name: invalid}
      - prepare: {opcode: write_imm, name: good, qp: other}
      - send_unacceptable: {messages: [invalid], opcode: 0xC8}
      - expect_state: {state: error}
        shows: [5.5.2/unknown-opcode]
      - send: {messages: [good]}
      - expect_delivered: {}
        shows: [5.3.4/receive-queue-follows-qp]

  - id: responder/queue-errors/reset-one-tag
    summary: A failed tag is reset and works again, while the other keeps its place.
    role: responder
    needs: [send, tags, tag_reset]
    steps:
      - connect: {tags: [1]}
      - prepare: {opcode: send, name: bystander, packets: 2, last: 64}
      - prepare: {opcode: send, name: bad, tag: 1, receive: false}
      - post_receives: {room: -32}
      - send: {messages: [bystander], packets: [0]}
      - send_unacceptable: {messages: [bad], may_accept: true}
      - expect_receives_failed: {messages: [bad]}
        shows: [5.3/error-completion]
      - call: {op: control, call: reset_tag, arguments: {qp: qp.1, settings: {initial_rx_msn: 1, initial_rx_csn: 1}}}
      - prepare: {opcode: send, name: fresh, tag: 1}
      - send: {messages: [bystander]}
      # The sender has given up the failed packet's FSN.
      - send: {messages: [fresh], fields: {meth.una: 3}}
      - expect_delivered: {messages: [bystander, fresh]}
        shows: [5.3.3/reset-one-tag]

  - id: responder/queue-errors/reset-discards-receives
    summary: Receives posted before a reset take no message after it.
    role: responder
    matrix: {op: [send, write_imm]}
    steps:
      - connect: {}
      - prepare: {opcode: $op, name: old, count: 2}
      - reconnect: {}
      - prepare: {opcode: $op, name: new}
      - send: {messages: [new]}
      - expect_completed: {messages: [new]}
        shows: [5.3.3/reset-starts-afresh]

  - id: responder/queue-errors/no-short-cut-from-error
    summary: A QP in error cannot be moved straight to RTR or RTS.
    role: responder
    needs: [write]
    matrix: {state: [rtr, rts]}
    steps:
      - connect: {}
      - prepare: {opcode: write, packets: 2, last: 64}
      - send: {packets: [0]}
      - expect_any_ack: {}
      - call: {op: set_state, qp: qp, state: error}
      - set_state: {state: $state, may_refuse: true}
      - expect_state: {state: error}
        shows: [5.3.3/error-is-terminal]
      - send_unacceptable: {}
      - expect_no_effect: {}
        shows: [5.3.3/error-is-terminal]

  - id: responder/queue-errors/response-ends-with-its-qp
    summary: A response that is unacknowledged when its QP is reset or fails is not sent again.
    role: responder
    needs: [read]
    matrix:
      end:
        - {name: reset, state: reset, row: 5.3.3/reset-starts-afresh}
        - {name: error, state: error, row: 5.3.3/error-is-terminal}
    steps:
      - connect:
          settings:
            rto_min_ns: $shortest_rto_min_ns
            rto_max_ns: min(max(1000000, $shortest_rto_max_ns, $shortest_rto_min_ns), $longest_rto_max_ns)
      - prepare: {opcode: read, name: opening}
      - send: {}
      - expect_delivered: {}
      - wait: {ns: 100000}
      - lose: {times: always}
      - prepare: {opcode: read}
      - send: {}
      - expect_responding: {messages: [message]}
      - call: {op: set_state, qp: qp, state: $end.state}
      - wait: {ns: 100000}
      - expect_packet: {opcode: read_response, every: true}
      - wait_for_rto: {}
      - expect_no_packet: {opcode: read_response}
        shows: [$end.row]

  - id: responder/queue-errors/reset-before-connecting
    summary: A QP that never had a peer can be reset, and then connected.
    role: responder
    needs: [write]
    steps:
      - connect: {state: reset}
      - reconnect: {}
      - prepare: {opcode: write}
      - send: {}
      - expect_delivered: {}
        shows: [5.3.3/reset-starts-afresh]

  - id: responder/queue-errors/error-before-connecting
    summary: A QP that never had a peer flushes its receives when it is put in error.
    role: responder
    needs: [write_imm]
    steps:
      - connect: {state: reset}
      - prepare: {opcode: write_imm, name: old}
      - call: {op: set_state, qp: qp, state: error}
      - expect_receives_failed: {messages: [old], flushed: true}
        shows: [5.3.3/flush-outstanding]
      - reconnect: {}
      - prepare: {opcode: write_imm, name: new}
      - send: {messages: [new]}
      - expect_delivered: {messages: [new]}
        shows: [5.3.3/reset-starts-afresh]
