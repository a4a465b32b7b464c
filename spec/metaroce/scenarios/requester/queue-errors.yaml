scenarios:
  - id: requester/flush/all-outstanding-work
    summary: A send queue put in error flushes in order what is unsent, in flight, or acknowledged behind a hole.
    role: requester
    needs: [write]
    matrix: {flags: [[], [unsignalled]]}
    steps:
      - connect: {window: 3, settings: {sack_retransmit: false}}
      - steer: {action: hold, messages: [0, 2]}
      - post: {count: 3, flags: $flags, packets: 1}
      - post: {flags: [fence], packets: 1}
      - expect_sent: {packets: 3}
      - wait: {}
      - call: {op: set_state, qp: qp, state: error}
      - expect_completions: {status: wr_flush_err}
        shows: [5.3.3/flush-outstanding]

  - id: requester/flush/work-ahead-of-the-failed-one
    summary: The error goes to the work request that the NAK names, not to an earlier one that is still outstanding.
    role: requester
    needs: [write, read]
    steps:
      - connect: {window: 3}
      - set_receiver: {responds: false}
      - steer: {action: hold, messages: [1, 2]}
      - post: {opcode: [read, write, write], packets: 1}
      - expect_sent: {}
      - send_nak: {status: 0x62, packet: 1}
      - wait: {}
      - send_response: {}
      - expect_failed: {message: 1, status: [rem_access_err]}
        shows: [5.3/error-completion]
      - expect_completions: {messages: [2], status: wr_flush_err}
        shows: [5.3.3/flush-outstanding]

  - id: requester/flush/acknowledged-work-behind-the-failed-one
    summary: A later message that was fully acknowledged is flushed, not reported as a success.
    role: requester
    needs: [write]
    steps:
      - connect: {window: 3, settings: {sack_retransmit: false}}
      - hold: {}
      - post: {count: 3, packets: 1}
      - expect_sent: {}
      - send_ack: {through: -1, received: [1, 2]}
      - send_nak: {status: 0x63}
      - expect_failed: {status: [rem_op_err]}
        shows: [5.3/error-completion]
      - expect_completions: {messages: [1, 2], status: wr_flush_err}
        shows: [5.3.3/flush-outstanding]

  - id: requester/flush/later-posts
    summary: Work posted to a queue in error is flushed and never sent, whatever its operation.
    role: requester
    needs: [write, $op.needs]
    matrix:
      op:
        - {name: write, needs: write}
        - {name: send, needs: send}
        - {name: read, needs: read}
        - {name: fetch_add, needs: atomics}
    steps:
      - connect: {window: 2}
      - steer: {action: nak, status: 0x62, packets: [0]}
      - post: {packets: 1}
      - expect_failed: {}
      - post: {opcode: $op.name, count: 2, packets: 1}
        shows: [5.3.3/flush-later-posts]
      - expect_completions: {messages: [1, 2], status: wr_flush_err}
        shows: [5.3.3/flush-later-posts]
      - expect_unsent: {messages: [1, 2]}
        shows: [5.3.3/flush-later-posts]

  - id: requester/flush/error-lasts-until-reset
    summary: Neither time, late acks nor a plain change of state revive a queue in error or make it send; a reset does.
    role: requester
    needs: [write]
    steps:
      - connect: {window: 2}
        save: link
      - hold: {}
      - post: {count: 2, packets: 1}
      - expect_sent: {}
      - send_nak: {status: 0x61}
      - expect_failed: {}
      - expect_resends: {ns: 3 * $link.rto_ns}
        shows: [5.3.3/error-is-terminal]
      - heal: {}
      - send_cancel: {}
      - wait: {ns: $link.rto_max_ns}
      - set_state: {state: rtr, may_refuse: true}
      - set_state: {state: rts, may_refuse: true}
      - post: {packets: 1}
      - expect_completions: {messages: [1, 2], status: wr_flush_err}
        shows: [5.3.3/error-is-terminal]
      - reconnect: {}
      - post: {packets: 2}
      - expect_completions: {}
        shows: [5.3.3/error-is-terminal]

  - id: requester/flush/late-response-is-not-placed
    summary: The buffer of a flushed read belongs to the application again, so its late response changes nothing.
    role: requester
    needs: [read]
    steps:
      - connect: {window: 1}
      - set_receiver: {responds: false}
      - post: {opcode: read, length: 8}
      - expect_sent: {}
      - call: {op: set_state, qp: qp, state: error}
      - expect_completions: {status: wr_flush_err}
        shows: [5.3.3/flush-outstanding]
      - send_stray_response: {message: 0}
      - expect_no_stray_write: {}
        shows: [5.3.3/error-is-terminal]

  - id: requester/flush/during-a-hold
    summary: Work that an RNR holds is flushed too, and its backoff then sends nothing.
    role: requester
    needs: [send]
    matrix: {rnr: [brnr, hrnr]}
    steps:
      - connect: {window: 2}
        save: link
      - steer: {action: $rnr, backoff: $link.backoff}
      - post: {opcode: send, count: 2, packets: 1}
      - expect_sent: {}
      - start_clock: {}
      - call: {op: set_state, qp: qp, state: error}
      - expect_completions: {status: wr_flush_err}
        shows: [5.3.3/flush-outstanding]
      - expect_held: {until_ns: 2 * $link.rto_ns}
        shows: [5.3.3/error-is-terminal]

  - id: requester/flush/error-stays-in-its-tag
    summary: A NAK fails its own tag, while another tag's work goes on over the flow that they share.
    role: requester
    needs: [write, tags]
    when: $max_tags > 1
    matrix: {failed: [0, 1], status: [{name: address-invalid, code: 0x62}, {name: operational-error, code: 0x63}]}
    steps:
      - connect: {window: 4, tags: [1]}
      - steer: {action: nak, status: $status.code, tags: [$failed]}
      - post: {tag: $failed, count: 2, packets: 1}
      - post: {tag: 1 - $failed, packets: 3}
      - expect_failed: {}
        shows: [5.3/error-completion]
      - expect_completions: {messages: [1], status: wr_flush_err}
        shows: [5.3.3/flush-outstanding]
      - post: {tag: 1 - $failed, packets: 10}
      - expect_completions: {messages: [2, 3]}
        shows: [5.3/error-confined-to-tag]

  - id: requester/flush/local-error-stays-in-its-tag
    summary: A bad local buffer fails its own tag and no other.
    role: requester
    needs: [write, tags]
    when: $max_tags > 1
    steps:
      - connect: {window: 2, tags: [1]}
      - post_outside_region: {opcode: write, fault: past_end, tag: 1}
      - expect_failed: {}
        shows: [5.4/local-protection-fails]
      - post: {packets: 2}
      - expect_completions: {messages: [1]}
        shows: [5.3/error-confined-to-tag]

  - id: requester/flush/error-stays-in-its-qp
    summary: A NAK on one QP leaves another working.
    role: requester
    needs: [write]
    when: $max_qps > 1
    steps:
      - connect: {}
      - connect: {qp: other}
      - steer: {action: nak, status: 0x61}
      - post: {packets: 1}
      - post: {qp: other, packets: 3}
      - expect_failed: {}
        shows: [5.3/error-completion]
      - post: {qp: other, packets: 1}
      - expect_completions: {qp: other}
        shows: [5.3/error-completion]

  - id: requester/flush/one-tag-is-reset
    summary: A tag in error can be reset and used again, while the others keep their numbers.
    role: requester
    needs: [write, tags, tag_reset]
    when: $max_tags > 1
    steps:
      - connect: {window: 4, tags: [1]}
      - steer: {action: nak, status: 0x62, messages: [1]}
      - post: {tag: 1, count: 2, packets: 1}
      - expect_failed: {message: 1}
      - expect_state: {state: rts}
        shows: [5.3/error-confined-to-tag]
      - restart_tag: {tag: 1}
      - post: {tag: 1, packets: 2}
      - post: {packets: 2}
      - expect_completions: {messages: [2, 3]}
        shows: [5.3.3/reset-one-tag]
