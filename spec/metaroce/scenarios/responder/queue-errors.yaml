# Flushes, the error state and the way out of it (section 5.3).
scenarios:
  - id: responder/queue-errors/flush
    summary: "A QP error flushes every receive: untouched, half filled, or whole but waiting."
    role: responder
    needs: [send]
    steps:
      - connect: {}
      - prepare: {op: send, name: done}
      - prepare: {op: send, name: half, packets: 2}
      - prepare: {op: send, name: waiting}
      - prepare: {op: send, name: untouched}
      - inject: {messages: [half], posns: [0]}
      - inject: {messages: [done, waiting]}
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
      - connect_responder: {tags: $case.tags}
      - prepare: {op: write, name: invalid}
      - prepare: {op: write_imm, name: pending, count: 2}
      - prepare: {op: write_imm, name: pending, tag: $case.tag}
      - inject: {messages: [invalid], opcode: 0xC8, fate: refused}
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
      - prepare: {op: $case.op, offset: $case.offset}
      - inject: {opcode: $case.opcode, fate: refused}
      - expect_event: {}
        shows: [5.3/async-error]

  - id: responder/queue-errors/flush-after-failed-receive
    summary: A receive that fails takes the rest of its queue with it.
    role: responder
    needs: [send]
    steps:
      - connect: {}
      - prepare: {op: send, name: overlong, receive: false}
      - post_receive: {room: -32}
      - prepare: {op: send, name: pending, count: 2}
      - inject: {messages: [overlong], fate: either}
      - expect_receives_failed: {messages: [overlong]}
        shows: [5.3/error-completion]
      - expect_receives_failed: {messages: [pending], flushed: true}
        shows: [5.3.3/flush-outstanding]
      - prepare: {op: send, name: late}
      - expect_receives_failed: {messages: [late], flushed: true}
        shows: [5.3.3/flush-later-posts]

  - id: responder/queue-errors/error-is-terminal
    summary: A QP in error takes nothing until software resets it.
    role: responder
    needs: [write]
    steps:
      - connect: {}
      - prepare: {op: write, name: invalid}
      - inject: {opcode: 0xC8, fate: refused}
      - expect_state: {state: error}
        shows: [5.5.2/unknown-opcode]
      - wait: {ns: 2000000}
      - inject: {fate: refused}
      - expect_no_effect: {}
        shows: [5.3.3/error-is-terminal]
      - expect_state: {state: error, within_ns: 100000}
        shows: [5.3.3/error-is-terminal]
      - reconnect: {}
      - prepare: {op: write, name: fresh}
      - inject: {messages: [fresh]}
      - expect_delivered: {}
        shows: [5.3.3/error-is-terminal]

  - id: responder/queue-errors/error-never-times-out
    summary: A QP in error still takes nothing a second later.
    role: responder
    needs: [write]
    tags: [long]
    steps:
      - connect: {}
      - prepare: {op: write}
      - inject: {opcode: 0xC8, fate: refused}
      - expect_state: {state: error}
        shows: [5.5.2/unknown-opcode]
      - expect_state: {state: error, within_ns: 1000000000}
        shows: [5.3.3/error-is-terminal]
      - inject: {fate: refused}
      - expect_no_effect: {}
        shows: [5.3.3/error-is-terminal]

  - id: responder/queue-errors/failed-tag-stays-failed
    summary: A tag whose receive failed delivers nothing more.
    role: responder
    needs: [send, write]
    steps:
      - connect: {}
      - prepare: {op: send, name: overlong, receive: false}
      - post_receive: {room: -32}
      - inject: {fate: either}
      - expect_receives_failed: {messages: [overlong]}
        shows: [5.3/error-completion]
      - prepare: {op: send, name: late}
      - inject: {messages: [late], fate: refused}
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
      - connect_responder: {tags: [1]}
      - prepare: {op: send, name: bad, tag: $failed, receive: false}
      - post_receive: {room: $case.room, defect: $case.defect}
      - prepare: {op: send, name: good, tag: 1 - $failed}
      - inject: {messages: [bad], fate: either}
      - expect_receives_failed: {messages: [bad]}
        shows: [5.3/error-completion]
      - inject: {messages: [good], fate: either}
      - expect_delivered: {messages: [good]}
        shows: [5.3/error-confined-to-tag]

  - id: responder/queue-errors/confined-to-qp
    summary: A QP error leaves other QPs working.
    role: responder
    needs: [write, write_imm]
    steps:
      - connect_responder: {}
      - connect_responder: {qp: other}
      - prepare: {op: write, name: invalid}
      - prepare: {op: write_imm, name: good, qp: other}
      - inject: {messages: [invalid], opcode: 0xC8, fate: refused}
      - expect_state: {state: error}
        shows: [5.5.2/unknown-opcode]
      - inject: {messages: [good]}
      - expect_delivered: {}
        shows: [5.3.4/receive-queue-follows-qp]

  - id: responder/queue-errors/reset-one-tag
    summary: A failed tag is reset and works again, while the other keeps its place.
    role: responder
    needs: [send, tags, tag_reset]
    steps:
      - connect_responder: {tags: [1]}
      - prepare: {op: send, name: bystander, packets: 2}
      - prepare: {op: send, name: bad, tag: 1, receive: false}
      - post_receive: {room: -32}
      - inject: {messages: [bystander], posns: [0]}
      - inject: {messages: [bad], fate: either}
      - expect_receives_failed: {messages: [bad]}
        shows: [5.3/error-completion]
      - call: {op: control, call: reset_tag, arguments: {qp: qp.1, settings: {initial_rx_msn: 1, initial_rx_csn: 1}}}
      - prepare: {op: send, name: fresh, tag: 1}
      - inject: {messages: [bystander]}
      # The sender has given up the failed packet's FSN.
      - inject: {messages: [fresh], fields: {meth.una: 3}}
      - expect_delivered: {messages: [bystander, fresh]}
        shows: [5.3.3/reset-one-tag]

  - id: responder/queue-errors/reset-discards-receives
    summary: Receives posted before a reset take no message after it.
    role: responder
    matrix: {op: [send, write_imm]}
    steps:
      - connect: {}
      - prepare: {op: $op, name: old, count: 2}
      - reconnect: {}
      - prepare: {op: $op, name: new}
      - inject: {messages: [new]}
      - expect_completed: {messages: [new]}
        shows: [5.3.3/reset-starts-afresh]

  - id: responder/queue-errors/no-short-cut-from-error
    summary: A QP in error cannot be moved straight to RTR or RTS.
    role: responder
    needs: [write]
    matrix: {state: [rtr, rts]}
    steps:
      - connect: {}
      - prepare: {op: write, packets: 2}
      - inject: {posns: [0]}
      - expect_ack: {}
      - call: {op: set_state, qp: qp, state: error}
      - request_state: {state: $state}
      - expect_state: {state: error}
        shows: [5.3.3/error-is-terminal]
      - inject: {fate: refused}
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
      - prepare: {op: read, name: opening}
      - inject: {}
      - expect_delivered: {}
      - wait: {ns: 100000}
      - steer: {action: drop}
      - prepare: {op: read}
      - inject: {}
      - expect_responding: {messages: [message]}
      - call: {op: set_state, qp: qp, state: $end.state}
      - expect_responses_to_stop: {}
        shows: [$end.row]

  - id: responder/queue-errors/reset-before-connecting
    summary: A QP that never had a peer can be reset, and then connected.
    role: responder
    needs: [write]
    steps:
      - connect: {state: reset}
      - reconnect: {}
      - prepare: {op: write}
      - inject: {}
      - expect_delivered: {}
        shows: [5.3.3/reset-starts-afresh]

  - id: responder/queue-errors/error-before-connecting
    summary: A QP that never had a peer flushes its receives when it is put in error.
    role: responder
    needs: [write_imm]
    steps:
      - connect: {state: reset}
      - prepare: {op: write_imm, name: old}
      - call: {op: set_state, qp: qp, state: error}
      - expect_receives_failed: {messages: [old], flushed: true}
        shows: [5.3.3/flush-outstanding]
      - reconnect: {}
      - prepare: {op: write_imm, name: new}
      - inject: {messages: [new]}
      - expect_delivered: {messages: [new]}
        shows: [5.3.3/reset-starts-afresh]
