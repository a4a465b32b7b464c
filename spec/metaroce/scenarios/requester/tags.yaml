scenarios:
  - id: requester/tags/number-apart
    summary: Each tag counts its own MSNs and CSNs and names itself in its packets, while the QP fields stay plain.
    role: requester
    needs: [tags, write, write_imm]
    when: $max_tags > $tag
    matrix: {tag: [1, 3, 128, 255]}
    steps:
      - connect: {tags: [$tag]}
      - post: {opcode: [write_imm, write, write_imm], packets: 2}
      - post: {opcode: [write, write_imm], tag: $tag, packets: 1}
      - post: {opcode: write_imm, packets: 1}
      - post: {opcode: write_imm, tag: $tag, packets: 2}
      - expect_completions: {}
        shows: [2.2/msn-csn-per-tag, 2.2/tag-sequence-space, 10.6/tag-work-queue]

  - id: requester/tags/four-at-once
    summary: Four tags send at once, through loss.
    role: requester
    needs: [tags, write]
    when: $max_tags >= 4
    steps:
      - connect: {tags: [1, 2, 3]}
      - lose: {packets: [1, 6]}
      - post: {tag: 3, packets: 3}
      - post: {tag: 1, packets: 3}
      - post: {tag: 0, packets: 3}
      - post: {tag: 2, packets: 3}
      - expect_completions: {}
        shows: [10.6/four-tags]

  - id: requester/tags/own-initial-numbers
    summary: A tag starts from its own initial MSN and CSN, not from the QP's.
    role: requester
    needs: [tags, write_imm]
    when: $max_tags > 1
    matrix: {first: [{name: plain, msn: 1000, csn: 255}, {name: wrapping, msn: 65535, csn: $max_initial_csn}]}
    steps:
      - connect:
          tags: [1]
          tag_create: [{settings: {initial_tx_msn: $first.msn, initial_tx_csn: $first.csn}}]
          settings: {initial_tx_msn: 40, initial_tx_csn: 20}
      - post: {opcode: write_imm, count: 2, packets: 1}
      - post: {opcode: write_imm, count: 2, tag: 1, packets: 1}
      - expect_completions: {}
        shows: [10.3/configure-tx-msn-per-tag, 10.3/configure-tx-csn-per-tag, 10.3/initial-csn-limit-per-tag]

  - id: requester/tags/stall-stays-in-its-tag
    summary: A lost packet holds back the completions of its own tag, and of no other.
    role: requester
    needs: [tags, write, sack_vector]
    when: $max_tags > 1
    matrix: {stalled: [0, 1]}
    steps:
      - connect: {window: 4, tags: [1]}
      - steer: {action: hold, messages: [0]}
      - post: {tag: $stalled, count: 2, packets: 1}
      - expect_sent: {}
      - post: {tag: 1 - $stalled, count: 2, packets: 1}
      - expect_completions: {messages: [2, 3], at_once: true}
        shows: [2.2/tag-sequence-space]
      - expect_pending: {messages: [0, 1]}
        shows: [3/order-within-tag]
      - heal: {}
      - expect_completions: {}
        shows: [3/order-within-tag]

  - id: requester/tags/cdmsn-is-of-the-acks-tag
    summary: The CDMSN of one tag completes nothing on another that has the same MSN outstanding.
    role: requester
    needs: [tags, write]
    when: $max_tags > 2
    steps:
      - connect: {window: 2, tags: [1, 2]}
      - steer: {action: hold, tags: [2]}
      - post: {tag: 1, packets: 1}
      - expect_sent: {}
      - post: {tag: 2, packets: 1}
      - expect_sent: {}
      - send_ack: {through: 0, received: [], tag: 1}
      - expect_pending: {messages: [1]}
        shows: [3.1/complete-after-ack]
      - heal: {}
      - expect_completions: {}
        shows: [2.2/msn-csn-per-tag]

  - id: requester/tags/responses-match-by-tag
    summary: Reads with one MSN on two tags each take the response that names their tag.
    role: requester
    needs: [tags, read]
    when: $max_tags > 2 and $max_rd_atomic_limit >= 2
    steps:
      - connect: {window: 2, tags: [1, 2], scope: qp, settings: {max_rd_atomic: 2}}
      - set_receiver: {responds: false}
      - post: {opcode: read, tag: 1, packets: 1}
      - post: {opcode: read, tag: 2, packets: 1}
      - expect_sent: {}
      - send_response: {message: 1}
      - expect_completions: {messages: [1]}
        shows: [2.2/tag-sequence-space]
      - send_response: {message: 0}
      - expect_completions: {}
        shows: [2.2/tag-sequence-space]

  - id: requester/tags/own-completion-queue
    summary: A tag's send completions go to the completion queue that it was given.
    role: requester
    needs: [tags, write]
    when: $max_tags > 2
    steps:
      - call: {op: create_cq, cq: first, depth: 8}
      - call: {op: create_cq, cq: second, depth: 8}
      - connect: {window: 4, tags: [1, 2], tag_create: [{send_cq: first}, {send_cq: second}]}
      - post: {tag: 1, packets: 1}
      - post: {tag: 2, packets: 1}
      - post: {tag: 1, packets: 1}
      - expect_sent: {}
      - expect_polled: {cq: first, requests: [0, 2]}
        shows: [10.6/tag-completion-queue]
      - expect_polled: {cq: second, requests: [1]}
        shows: [10.6/tag-completion-queue]
