# Shared receive queues (section 3.4.1). Receives are numbered from 0 in the order of posting.
scenarios:
  - id: responder/shared-queues/in-order
    summary: Sends take the shared buffers one after another.
    role: responder
    needs: [srq]
    matrix: {op: [send, send_imm, write_imm]}
    steps:
      - call: {op: create_srq, srq: srq, depth: 8}
      - connect: {create: {srq: srq}}
      - post_shared: {count: 4}
      - prepare: {opcode: $op, receive: false}
      - send: {}
      - prepare: {opcode: $op, count: 2, receive: false}
      - send: {}
      - expect_completed: {messages: [message], receives: [0, 1, 2]}
        shows: [3.4.1/srq-arrival-order, 9.1/shared-receive-queue]

  - id: responder/shared-queues/arrival-order-across-qps
    summary: Two QPs take shared buffers in the order in which their messages come.
    role: responder
    needs: [srq, send]
    steps:
      - call: {op: create_srq, srq: srq, depth: 8}
      - connect: {create: {srq: srq}}
      - connect: {qp: other, create: {srq: srq}}
      - post_shared: {count: 3}
      - prepare: {opcode: send, name: second, receive: false}
      - prepare: {opcode: send, name: first, qp: other, receive: false}
      - prepare: {opcode: send, name: third, qp: other, receive: false}
      - send: {messages: [first]}
      - send: {messages: [second]}
      - send: {qp: null}
      - expect_completed: {messages: [first, second, third], receives: [0, 1, 2]}
        shows: [3.4.1/srq-arrival-order]

  - id: responder/shared-queues/arrival-order-within-tag
    summary: A message that overtakes another takes the earlier buffer, and still completes in its turn.
    role: responder
    needs: [srq, send]
    when: $srq_strategy == 'admission'
    steps:
      - call: {op: create_srq, srq: srq, depth: 8}
      - connect: {create: {srq: srq}}
      - post_shared: {count: 3}
      - prepare: {opcode: send, name: first, receive: false}
      - prepare: {opcode: send, name: second, receive: false}
      - send: {messages: [second]}
      - expect_completed: {messages: []}
        shows: [3.3.1/ordered-completion]
      - send: {}
      - expect_completed: {messages: [first, second], receives: [1, 0]}
        shows: [3.4.1/srq-arrival-order]

  - id: responder/shared-queues/one-buffer-for-a-message
    summary: All packets of a message go to one shared buffer, however messages are mixed.
    role: responder
    needs: [srq, send]
    matrix:
      order: [{name: reversed, value: reverse}, {name: odd_first, value: odd_first}, {name: shuffled, value: shuffled}]
    steps:
      - call: {op: create_srq, srq: srq, depth: 8}
      - connect: {create: {srq: srq}}
        save: qp
      # With spares, since the length that bounds admission shrinks as buffers are taken.
      - post_shared: {count: 6, length: 2 * $qp.mtu + 64}
      - prepare: {opcode: send, count: 3, packets: 3, last: 64, receive: false}
      - send: {order: $order.value}
      - expect_completed: {messages: [message]}
        shows: [3.4.1/srq-arrival-order]

  - id: responder/shared-queues/only-receives-draw
    summary: Writes, reads and atomics use no buffer of a shared receive queue.
    role: responder
    needs: [srq, send]
    matrix: {op: [write, read, fetch_add]}
    steps:
      - call: {op: create_srq, srq: srq, depth: 8}
      - connect: {create: {srq: srq}}
      - post_shared: {count: 1}
      - prepare: {opcode: $op, name: plain}
      - prepare: {opcode: send, receive: false}
      - send: {}
      - expect_completed: {messages: [message], receives: [0]}
        shows: [3.4.1/srq-arrival-order]

  - id: responder/shared-queues/no-deadlock
    summary: With three receives posted and CSN 7 expected, CSN 9 is admitted and CSN 10 is not.
    role: responder
    needs: [srq, send]
    steps:
      - call: {op: create_srq, srq: srq, depth: 3}
      - connect: {create: {srq: srq}, qp_settings: {initial_rx_csn: 7}}
      - post_shared: {count: 3}
      - prepare: {opcode: send, name: seven, receive: false}
      - prepare: {opcode: send, name: eight, receive: false}
      - prepare: {opcode: send, name: nine, receive: false}
      - prepare: {opcode: send, name: ten, receive: false}
      - send: {messages: [nine]}
      - expect_exact_ack: {}
        shows: [3.4.1/srq-no-deadlock]
      - send_unacceptable: {messages: [ten], may_accept: true}
      - expect_taken_or_left: {}
      - send_unacceptable: {messages: [eight], may_accept: true}
      - expect_taken_or_left: {}
      - send: {messages: [seven]}
      - expect_delivered: {messages: [seven]}
        shows: [3.4.1/srq-no-deadlock]

  - id: responder/shared-queues/last-buffer-kept-for-next
    summary: A message that is early cannot take the only shared buffer.
    role: responder
    needs: [srq, send]
    steps:
      - call: {op: create_srq, srq: srq, depth: 1}
      - connect: {create: {srq: srq}}
      - post_shared: {count: 1}
      - prepare: {opcode: send, name: first, receive: false}
      - prepare: {opcode: send, name: second, receive: false}
      - send_unacceptable: {messages: [second], may_accept: true}
      - expect_taken_or_left: {}
      - send: {messages: [first]}
      - expect_delivered: {messages: [first]}
        shows: [3.4.1/srq-no-deadlock]
      - post_shared: {count: 1}
      - send: {}
      - expect_delivered: {}
        shows: [4.10/retry-delivered]

  - id: responder/shared-queues/last-buffer-kept-later-too
    summary: After other messages have come and gone, one that is early still cannot take the only shared buffer.
    role: responder
    needs: [srq, send]
    steps:
      - call: {op: create_srq, srq: srq, depth: 3}
      - connect: {create: {srq: srq}}
      - post_shared: {count: 3}
      - prepare: {opcode: send, count: 3, receive: false}
      - send: {}
      - expect_delivered: {}
      - post_shared: {count: 1}
      - prepare: {opcode: send, name: first, receive: false}
      - prepare: {opcode: send, name: second, receive: false}
      - send_unacceptable: {messages: [second], may_accept: true}
      - expect_taken_or_left: {}
      - send: {messages: [first]}
      - expect_delivered: {messages: [first]}
        shows: [3.4.1/srq-no-deadlock]

  - id: responder/shared-queues/empty
    summary: >-
      A message that finds the shared queue empty is refused with a BRNR, and its retry takes a buffer that is posted
      later.
    role: responder
    needs: [srq]
    matrix: {op: [send, write_imm]}
    steps:
      - call: {op: create_srq, srq: srq, depth: 8}
      - connect: {create: {srq: srq}}
      - prepare: {opcode: $op, receive: false}
      - send_unacceptable: {}
      - expect_brnr: {}
        shows: [4.10/sends-brnr]
      - post_shared: {count: 1}
      - send: {}
      - expect_delivered: {}
        shows: [4.10/retry-delivered]

  - id: responder/shared-queues/drawn-buffer-stays
    summary: A message that took the last shared buffer is not refused for the queue being empty.
    role: responder
    needs: [srq, send]
    steps:
      - call: {op: create_srq, srq: srq, depth: 8}
      - connect: {create: {srq: srq}}
        save: qp
      - post_shared: {count: 1, length: $qp.mtu + 64}
      - prepare: {opcode: send, packets: 2, last: 64, receive: false}
      - send: {packets: [0]}
      - expect_exact_ack: {}
      - send: {}
      - expect_delivered: {}
        shows: [4.10.2/no-brnr-after-ack]

  - id: responder/shared-queues/cancel-promises-one
    summary: An RNR-Cancel for a shared queue names only the next CSN, however many buffers were posted.
    role: responder
    needs: [srq, send, rnr_cancel, srq_rnr_cancel]
    steps:
      - call: {op: create_srq, srq: srq, depth: 8}
      - connect: {create: {srq: srq}, qp_settings: {initial_rx_csn: 40}}
      - post_shared: {count: 1}
      - prepare: {opcode: send, name: first, receive: false}
      - send: {}
      - expect_delivered: {}
      - prepare: {opcode: send, name: second, receive: false}
      - send_unacceptable: {}
      - expect_brnr: {}
      - post_shared: {count: 4}
      - expect_cancels: {tags: [0], posted_csn: [41]}
        shows: [4.10.1/srq-cancel-next-csn]

  - id: responder/shared-queues/no-cancel-for-a-destroyed-tag
    summary: A new shared buffer brings no RNR-Cancel for a refused tag that has been destroyed since.
    role: responder
    needs: [srq, send, tags, rnr_cancel]
    steps:
      - call: {op: create_srq, srq: srq, depth: 8}
      - connect: {tags: [1], create: {srq: srq}, tag_create: [{srq: srq}]}
      - prepare: {opcode: send, tag: 1, receive: false}
      - send_unacceptable: {qp: null}
      - expect_brnr: {}
      - call: {op: destroy_qp, qp: qp.1}
      - post_shared: {}
      - expect_no_cancel: {tag: 1}
        shows: [8.6/cancel-tag]

  - id: responder/shared-queues/mixed-with-private
    summary: One tag uses a shared receive queue while another has its own.
    role: responder
    needs: [srq, tags, send]
    steps:
      - call: {op: create_srq, srq: srq, depth: 8}
      - connect: {tags: [1], tag_create: [{srq: srq}]}
      - post_shared: {count: 1}
      - prepare: {opcode: send, name: private}
      - prepare: {opcode: send, name: shared, tag: 1, receive: false}
      - send: {}
      - expect_completed: {messages: [private, shared], receives: [1, 0]}
        shows: [3.4.1/srq-mixed-tags]

  - id: responder/shared-queues/outlives-a-qp
    summary: A QP error flushes the buffer that it had drawn, and leaves the others for other QPs.
    role: responder
    needs: [srq, send]
    steps:
      - call: {op: create_srq, srq: srq, depth: 8}
      - connect: {create: {srq: srq}}
        save: qp
      - connect: {qp: other, create: {srq: srq}}
      - post_shared: {count: 3, length: $qp.mtu + 64}
      - prepare: {opcode: send, name: unfinished, packets: 2, last: 64, receive: false}
      - send: {packets: [0], qp: null}
      - expect_exact_ack: {}
      - call: {op: set_state, qp: qp, state: error}
      - expect_shared_flushed: {receives: [0], among_others: true}
        shows: [5.3.4/srq-drawn-buffer-flushed]
      - expect_shared_flushed: {receives: [0]}
        shows: [5.3.4/receive-queue-follows-qp]
      - prepare: {opcode: send, name: later, packets: 2, last: 64, qp: other, receive: false}
      - send: {messages: [later]}
      - expect_completed: {messages: [later], receives: [1]}
        shows: [5.3.4/receive-queue-follows-qp]
