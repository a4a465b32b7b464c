# Tags at the responder (sections 3.1 and 10.6).
scenarios:
  - id: responder/tags/own-numbers-and-queues
    summary: Each tag counts from its own MSN and CSN, and fills its own receives.
    role: responder
    needs: [tags]
    matrix:
      op: [write_imm, send]
      order: [{name: sent, value: forward}, {name: reversed, value: reverse}, {name: shuffled, value: shuffled}]
    steps:
      - connect: {tags: [1]}
      - prepare: {opcode: $op, count: 2, packets: 2, last: 64, tag: 1}
      - prepare: {opcode: $op, count: 2, packets: 2, last: 64, tag: 0}
      - send: {order: $order.value}
      - expect_delivered: {}
        shows: [2.2/tag-sequence-space, 2.2/msn-csn-per-tag]
      - expect_completed: {messages: [message]}
        shows: [3/order-within-tag, 10.6/tag-work-queue]

  - id: responder/tags/four
    summary: Four tags work at once.
    role: responder
    needs: [tags, write_imm]
    steps:
      - connect: {tags: [1, 2, 3]}
      - prepare: {opcode: write_imm, tag: 3}
      - prepare: {opcode: write_imm, tag: 2}
      - prepare: {opcode: write_imm, tag: 1}
      - prepare: {opcode: write_imm, tag: 0}
      - send: {}
      - expect_delivered: {}
        shows: [10.6/four-tags]

  - id: responder/tags/high-numbers
    summary: Tags that differ only in their high bits are kept apart.
    role: responder
    needs: [tags, write_imm]
    steps:
      - connect: {tags: [127, 128, 255]}
      - prepare: {opcode: write_imm, tag: 255}
      - prepare: {opcode: write_imm, tag: 128}
      - prepare: {opcode: write_imm, tag: 127}
      - prepare: {opcode: write_imm, tag: 0}
      - send: {}
      - expect_delivered: {}
        shows: [10.6/all-tags, 2.2/tag-sequence-space]

  - id: responder/tags/stalled-tag
    summary: A tag that waits for a lost packet holds back its own completions and no other tag's.
    role: responder
    needs: [tags, write]
    matrix: {stalled: [0, 1], op: [write_imm, send]}
    steps:
      - connect: {tags: [1]}
      - prepare: {opcode: write, name: lost, tag: $stalled}
      - prepare: {opcode: $op, name: held, tag: $stalled}
      - prepare: {opcode: $op, name: free, count: 2, tag: 1 - $stalled}
      - send: {messages: [free]}
      - expect_completed: {messages: [free]}
        shows: [2.2/tag-sequence-space]
      - send: {messages: [held]}
      - expect_completed: {messages: [free]}
        shows: [3/order-within-tag]
      - send: {}
      - expect_completed: {messages: [free, held]}
        shows: [3/order-within-tag]

  - id: responder/tags/atomic-waits-for-own-tag
    summary: An atomic does not wait for another tag's messages.
    role: responder
    needs: [tags, atomics, write]
    steps:
      - connect: {tags: [1]}
      - prepare: {opcode: write, name: lost}
      - prepare: {opcode: write, name: earlier, tag: 1}
      - prepare: {opcode: fetch_add, name: atomic, tag: 1}
      - send: {withhold: [lost]}
      - expect_delivered: {}
        shows: [2.2/tag-sequence-space]

  - id: responder/tags/responses-keep-their-tag
    summary: Requests with the same MSN on two tags are each answered on their own.
    role: responder
    needs: [tags]
    matrix: {op: [read, read_imm, fetch_add]}
    steps:
      - connect: {tags: [1]}
      - prepare: {opcode: $op, tag: 1}
      - prepare: {opcode: $op, tag: 0}
      - send: {}
      - expect_delivered: {}
        shows: [2.2/tag-sequence-space]

  - id: responder/tags/cdmsn-of-each
    summary: The acks eventually report the CDMSN of every tag.
    role: responder
    needs: [tags, write]
    steps:
      - connect: {tags: [1, 2]}
      - prepare: {opcode: write, name: three, count: 3, tag: 2}
      - prepare: {opcode: write, name: one, tag: 0}
      - prepare: {opcode: write, name: two, count: 2, tag: 1}
      - send: {}
      - expect_cdmsn: {message: three}
        shows: [3.4.4/cdmsn-for-every-tag]
      - expect_cdmsn: {message: one}
        shows: [3.4.4/cdmsn-for-every-tag]
      - expect_cdmsn: {message: two}
        shows: [3.4.4/cdmsn-for-every-tag]

  - id: responder/tags/ack-for-duplicate
    summary: The ack for a duplicate reports on the duplicate's tag.
    role: responder
    needs: [tags, write]
    matrix: {tag: [0, 1]}
    steps:
      - connect: {tags: [1]}
      - prepare: {opcode: write, name: repeated, tag: $tag}
      - prepare: {opcode: write, name: other, tag: 1 - $tag}
      - send: {}
      - expect_delivered: {}
      - send: {messages: [repeated], again: true}
      - expect_latest_ack: {fields: {saeth.tag: $tag}}
        shows: [8.5.5/duplicate-reports-its-tag]
      - send: {messages: [repeated], again: true}
      - expect_latest_ack: {fields: {saeth.tag: $tag}}
        shows: [8.5.5/duplicate-reports-its-tag]

  - id: responder/tags/ack-for-latest
    summary: A device may choose to report the CDMSN of the tag that received last.
    role: responder
    needs: [tags, write]
    steps:
      - connect: {tags: [1]}
      - prepare: {opcode: write, packets: 3, last: 64, tag: 1}
      - send: {packets: [0]}
      - expect_latest_ack: {fields: {saeth.tag: 1}}
        shows: [8.5.5/cdmsn-latest-tag]
      - send: {packets: [1]}
      - expect_latest_ack: {fields: {saeth.tag: 1}}
        shows: [8.5.5/cdmsn-latest-tag]

  - id: responder/tags/acks-in-turn
    summary: A device may choose to report the CDMSN of each active tag in turn.
    role: responder
    needs: [tags, write]
    steps:
      - connect: {tags: [1]}
      - prepare: {opcode: write, name: opening}
      - prepare: {opcode: write, packets: 8, last: 64, tag: 1}
      - send: {messages: [opening]}
      - send: {ack_request: all}
      - expect_tags_in_turn: {}
        shows: [8.5.5/cdmsn-round-robin]

  - id: responder/tags/own-completion-queue
    summary: Each tag's completions go to the completion queue that it was given.
    role: responder
    needs: [tags, write_imm]
    steps:
      - call: {op: create_cq, cq: first, depth: 8}
      - call: {op: create_cq, cq: second, depth: 8}
      - connect: {tags: [1], create: {recv_cq: first}, tag_create: [{recv_cq: second}]}
      - prepare: {opcode: write_imm, name: of_tag_1, count: 2, tag: 1}
      - prepare: {opcode: write_imm, name: of_tag_0}
      - send: {}
      - expect_polled: {cq: first, messages: [of_tag_0]}
        shows: [10.6/tag-completion-queue]
      - expect_polled: {cq: second, messages: [of_tag_1]}
        shows: [10.6/tag-completion-queue]

  - id: responder/tags/unknown
    summary: A packet for a tag that the QP lacks is refused with an RNR, and the QP goes on.
    role: responder
    needs: [tags, write]
    matrix: {tag: [2, 129, 255]}
    steps:
      - connect: {tags: [1]}
      - prepare: {opcode: write, name: stray, tag: $tag}
      - send_unacceptable: {}
      - expect_no_effect: {}
        shows: [2.2/tag-sequence-space]
      - expect_nak: {statuses: [brnr, hrnr]}
        shows: [5.2.2/unknown-tag]
      - prepare: {opcode: write, name: proper}
      - send: {messages: [proper]}
      - expect_delivered: {}
        shows: [5.2.2/unknown-tag]

  - id: responder/tags/unsupported
    summary: A device without tags answers a tagged packet with an Operational Error.
    role: responder
    needs: [write]
    when: not $has_tags
    steps:
      - connect: {}
      - prepare: {opcode: write, tag: 1}
      - send_unacceptable: {may_accept: true}
      - expect_nak: {statuses: [operational_error]}
        shows: [5.2.2/unknown-tag]

  - id: responder/tags/protection-domain
    summary: A tag cannot be created in another protection domain than its QP's.
    role: responder
    needs: [tags, write]
    matrix: {own: [0, 1]}
    steps:
      - connect: {state: reset, create: {pd: $own}}
      - expect_refusal: {op: create_qp, qp: foreign, parent: qp, tag: 1, pd: 1 - $own}
        shows: [10.6/tag-protection-domain]
      - call: {op: create_qp, qp: native, parent: qp, tag: 1, pd: $own}
      - reconnect: {reset: false}
      - register_region: {name: target, access: [local_write, remote_write], pd: $own}
      - prepare: {opcode: write, region: target}
      - send: {qp: null}
      - expect_delivered: {}

  - id: responder/tags/too-late
    summary: A tag cannot be added to a QP that has left Reset.
    role: responder
    needs: [tags, write]
    steps:
      - connect: {}
      - expect_refusal: {op: create_qp, qp: late, parent: qp, tag: 1}
        shows: [10.6.3/tags-before-init]
      - prepare: {opcode: write}
      - send: {qp: null}
      - expect_delivered: {}

  - id: responder/tags/qp-outlives-a-tag
    summary: Destroying one tag leaves the other working.
    role: responder
    needs: [tags, write_imm]
    matrix: {destroyed: [{name: tag-0, qp: qp, left: 1}, {name: tag-1, qp: qp.1, left: 0}]}
    steps:
      - connect: {tags: [1]}
      - call: {op: destroy_qp, qp: $destroyed.qp}
      - prepare: {opcode: write_imm, tag: $destroyed.left}
      - send: {qp: null}
      - expect_delivered: {}
        shows: [10.6.3/qp-outlives-tag]
