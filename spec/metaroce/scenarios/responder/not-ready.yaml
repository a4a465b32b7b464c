# QPs that cannot receive, and RNR-Cancel (sections 4.10.1 and 5.2.6).
scenarios:
  - id: responder/not-ready/before-rtr
    summary: A packet for a QP that is still being set up is refused, and taken once the QP is ready.
    role: responder
    matrix: {op: [write, send]}
    steps:
      - connect: {state: init}
      - prepare: {opcode: $op}
      - send_unacceptable: {}
      - expect_no_effect: {}
        shows: [8.1.5/validate-destination-qp]
      - expect_nak: {statuses: [hrnr, operational_error]}
        shows: [5.2.6/qp-not-ready]
        go_on: true
      - call: {op: set_state, qp: qp, state: rtr}
      - send: {}
      - expect_delivered: {}
        shows: [8.1.5/validate-destination-qp]

  - id: responder/not-ready/without-a-peer
    summary: A QP that has no peer yet answers too, since its state is checked before the source QP.
    role: responder
    needs: [write]
    steps:
      - connect: {state: reset}
      - prepare: {opcode: write}
      - send_unacceptable: {}
      - expect_no_effect: {}
        shows: [8.1.5/validate-destination-qp]
      # Without a QP's state, a NAK may name UNA - 1 (stateless-nak-fsn). The rules judge that.
      - expect_nak: {statuses: [hrnr, operational_error], names_packet: false}
        shows: [5.2.6/qp-not-ready]

  - id: responder/not-ready/peer-forgotten
    summary: A QP that was reset has no peer any more, so it answers another source QP too.
    role: responder
    needs: [write]
    steps:
      - connect: {}
      - prepare: {opcode: write}
      - set_state: {state: reset}
      - send_unacceptable: {flip: {base.src_qp: 1}}
      - expect_untouched: {}
        shows: [8.1.5/validate-destination-qp]
      - expect_packet: {opcode: ack}
        shows: [5.2.6/qp-not-ready]

  - id: responder/not-ready/no-longer
    summary: A QP that was reset or put in error takes nothing more.
    role: responder
    needs: [write]
    matrix: {state: [reset, error]}
    steps:
      - connect: {}
      - prepare: {opcode: write, packets: 2, last: 64}
      - send: {packets: [0]}
      - expect_any_ack: {}
      - call: {op: set_state, qp: qp, state: $state}
      - send_unacceptable: {}
      - expect_no_effect: {}
        shows: [8.1.5/validate-destination-qp]
      # Without a QP's state, a NAK may name UNA - 1 (stateless-nak-fsn). The rules judge that.
      - expect_nak: {statuses: [hrnr, operational_error], names_packet: $state != "reset"}
        shows: [5.2.6/qp-not-ready]

  - id: responder/not-ready/destroyed
    summary: A packet for a QP that has been destroyed is not placed, and is answered with an HRNR.
    role: responder
    needs: [write]
    steps:
      - connect: {}
      - prepare: {opcode: write, packets: 2, last: 64}
      - send: {packets: [0]}
      - expect_any_ack: {}
      - call: {op: destroy_qp, qp: qp}
      - send_unacceptable: {}
      - expect_no_effect: {}
        shows: [8.1.5/validate-destination-qp]
      - expect_nak: {statuses: [hrnr]}
        shows: [5.2.3/uncached-qp]

  - id: responder/not-ready/replies-limited
    summary: A device may answer only some packets for a QP that is not ready.
    role: responder
    needs: [write, nak_rate_limit]
    steps:
      - connect: {state: init}
      - prepare: {opcode: write, packets: 32, last: 64}
      - send_unacceptable: {ack_request: none}
      - expect_fewer_naks_than_packets: {}
        shows: [5.2.6/qp-state-rate-limit]

  - id: responder/not-ready/hrnr-backoff
    summary: An HRNR asks for the backoff that was set.
    role: responder
    needs: [write]
    matrix: {code: [0, 1, 9, 15]}
    steps:
      - connect: {state: init, settings: {hrnr_backoff: $code, brnr_backoff: 5}}
        shows: [8.5.6/configure-hrnr-backoff]
      - prepare: {opcode: write}
      - send_unacceptable: {retry: false}
      - expect_nak: {statuses: [hrnr]}
        shows: [8.5.6/sends-hrnr]
      - expect_nak: {statuses: [hrnr], backoff: $code}
        shows: [8.5.6/configure-hrnr-backoff]

  - id: responder/not-ready/cancel-on-post
    summary: Posting the missing receive sends an RNR-Cancel with its CSN.
    role: responder
    needs: [rnr_cancel]
    matrix: {op: [send, write_imm, read_imm], csn: [0, 255]}
    steps:
      - connect: {qp_settings: {initial_rx_csn: $csn}}
      - prepare: {opcode: $op, receive: false}
      - send_unacceptable: {}
      - expect_brnr: {}
      - post_receives: {}
      - expect_cancels: {tags: [0]}
        shows: [4.10.1/cancel-when-ready, 4.10.1/cancel-on-post, 4.10.1/rnr-cancel, 9.1/rnr-cancel]
      - expect_cancels: {tags: [0], posted_csn: [$csn]}
        shows: [8.6/cancel-posted-csn]

  - id: responder/not-ready/cancel-each-time
    summary: A tag that runs out of receives a second time gets a second RNR-Cancel.
    role: responder
    needs: [rnr_cancel, send]
    steps:
      - connect: {}
      - prepare: {opcode: send, name: first, receive: false}
      - send_unacceptable: {}
      - expect_brnr: {}
      - post_receives: {}
      - expect_cancels: {tags: [0]}
        shows: [4.10.1/cancel-when-ready]
      - send: {}
      - expect_delivered: {}
      - prepare: {opcode: send, name: second, receive: false}
      - send_unacceptable: {}
      - expect_brnr: {}
      - post_receives: {}
      - expect_cancels: {tags: [0]}
        shows: [4.10.1/cancel-when-ready]
      - expect_cancels: {tags: [0], posted_csn: [1]}
        shows: [8.6/cancel-posted-csn]

  - id: responder/not-ready/cancel-names-highest-posted
    summary: The Posted CSN counts receives that are posted and not yet used.
    role: responder
    needs: [rnr_cancel, send]
    when: $msn_window > 2
    steps:
      - connect: {}
      - prepare: {opcode: send, name: delayed, count: 2}
      - prepare: {opcode: send, name: refused, receive: false}
      - send_unacceptable: {messages: [refused]}
      - expect_brnr: {}
      - post_receives: {}
      - expect_cancels: {tags: [0], posted_csn: [2]}
        shows: [8.6/cancel-posted-csn]

  - id: responder/not-ready/cancel-for-each-tag
    summary: Each refused tag gets its own RNR-Cancel when its receive is posted.
    role: responder
    needs: [rnr_cancel, send, tags]
    when: min($rnr_window, $rx_window) > 1
    steps:
      - connect: {tags: [1, 2]}
      - prepare: {opcode: send, name: of_tag_1, tag: 1, receive: false}
      - prepare: {opcode: send, name: of_tag_2, tag: 2, receive: false}
      - send_unacceptable: {}
      - expect_brnr: {}
      - post_receives: {messages: [of_tag_2]}
      - expect_cancels: {tags: [2]}
        shows: [4.10.1/cancel-each-tag]
      - expect_cancels: {tags: [2], only: true}
        shows: [8.6/cancel-tag]
      - post_receives: {messages: [of_tag_1]}
      - expect_cancels: {tags: [1]}
        shows: [4.10.1/cancel-each-tag]

  - id: responder/not-ready/cancel-after-hrnr
    summary: When the QP becomes ready, one RNR-Cancel goes out for tag 0, whichever tags were refused.
    role: responder
    needs: [rnr_cancel, send]
    matrix: {case: [{name: one-tag, tags: [], tag: 0}, {name: two-tags, tags: [1], tag: 1}]}
    steps:
      - connect: {tags: $case.tags, state: init}
      - prepare: {opcode: send, count: 2}
      - prepare: {opcode: write, tag: $case.tag}
      - send_unacceptable: {may_accept: true}
      - expect_nak: {statuses: [hrnr]}
        shows: [8.5.6/sends-hrnr]
      - call: {op: set_state, qp: qp, state: rtr}
      - call: {op: set_state, qp: qp, state: rts}
      - expect_cancels: {tags: [0], only: true}
        shows: [4.10.1/one-cancel-after-hrnr]
      - expect_cancels: {tags: [0], posted_csn: [1]}
        shows: [8.6/cancel-after-hrnr-tag-zero]

  - id: responder/not-ready/no-cancel-unasked
    summary: A device may choose to send RNR-Cancel only for tags that it has refused.
    role: responder
    needs: [rnr_cancel, send]
    steps:
      - connect: {}
      - prepare: {opcode: send, name: first}
      - send: {}
      - expect_delivered: {}
      - prepare: {opcode: send, name: second}
      - expect_cancels: {tags: [], only: true}
        shows: [4.10.1/cancel-only-after-rnr]

  - id: responder/not-ready/cancel-for-the-oldest
    summary: With several messages refused, a receive for the oldest makes the tag ready.
    role: responder
    needs: [rnr_cancel, send]
    when: min($rnr_window, $rx_window, $msn_window) > 1
    matrix: {order: [{name: sent, value: forward}, {name: reversed, value: reverse}]}
    steps:
      - connect: {}
      - prepare: {opcode: send, name: oldest, receive: false}
      - prepare: {opcode: send, name: later, receive: false}
      - send_unacceptable: {order: $order.value}
      - expect_brnr: {}
      - post_receives: {messages: [oldest]}
      - expect_cancels: {tags: [0]}
        shows: [4.10.1/cancel-when-ready]
      - expect_cancels: {tags: [0], posted_csn: [0]}
        shows: [8.6/cancel-posted-csn]

  - id: responder/not-ready/cancel-across-csn-wrap
    summary: The Posted CSN goes on from 65535 to 0.
    role: responder
    needs: [rnr_cancel, send]
    when: $max_initial_csn == 65535
    steps:
      - connect: {qp_settings: {initial_rx_csn: 65535}}
      - prepare: {opcode: send, name: before}
      - send: {}
      - expect_delivered: {}
      - prepare: {opcode: send, name: after, receive: false}
      - send_unacceptable: {}
      - expect_brnr: {}
      - post_receives: {}
      - expect_cancels: {tags: [0], posted_csn: [0]}
        shows: [8.6/cancel-posted-csn]

  - id: responder/not-ready/cancel-with-the-tags-own-csn
    summary: The Posted CSN of a further tag counts from that tag's initial CSN.
    role: responder
    needs: [rnr_cancel, send, tags]
    steps:
      - connect: {tags: [1], qp_settings: {initial_rx_csn: 9}, tag_create: [{settings: {initial_rx_csn: 200}}]}
      - prepare: {opcode: send, tag: 1, receive: false}
      - send_unacceptable: {}
      - expect_brnr: {}
      - post_receives: {}
      - expect_cancels: {tags: [1], posted_csn: [200]}
        shows: [8.6/cancel-posted-csn]
