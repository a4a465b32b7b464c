scenarios:
  - id: requester/order/later-message-waits
    summary: A message that is acknowledged first still completes after the one before it, whatever their operations.
    role: requester
    needs: [$first, $second]
    matrix: {first: [write, send, write_imm], second: [write, send, read]}
    steps:
      - connect: {window: 4}
      - steer: {action: hold, messages: [0], posns: [0]}
      - post: {opcode: [$first, $second], packets: 2}
      - expect_sent: {}
      - expect_pending: {}
        shows: [3.3.1/ordered-completion]
      - heal: {}
      - expect_completions: {}
        shows: [3.3.1/ordered-completion]

  - id: requester/order/write-waits-for-a-read
    summary: A write behind a read completes only once the read has its data, though the CDMSN covers both.
    role: requester
    needs: [write, $op.needs]
    matrix: {op: [{name: read, needs: read}, {name: fetch_add, needs: atomics}]}
    steps:
      - connect: {window: 2}
      - set_receiver: {responds: false}
      - post: {opcode: [$op.name, write], packets: 1}
      - expect_sent: {messages: [0]}
      - expect_pending: {}
        shows: [3.3.1/ordered-completion]
      - send_response: {}
      - expect_completions: {}
        shows: [3.3.1/ordered-completion]

  - id: requester/order/acks-in-reverse
    summary: Messages that are delivered in reverse complete together, in order, when the first arrives.
    role: requester
    needs: [write]
    steps:
      - connect: {window: 5, settings: {sack_retransmit: false}}
      - hold: {}
      - post: {count: 5, packets: 1}
      - expect_sent: {}
      - release: {messages: [4, 3, 2, 1]}
      - expect_pending: {}
        shows: [3.3.1/ordered-completion]
      - release: {messages: [0]}
      - expect_completions: {at_once: true}
        shows: [3.3.1/ordered-completion]

  - id: requester/order/unsignalled-message-still-counts
    summary: An unsignalled write gives no completion, and the next one's completion still waits for it.
    role: requester
    needs: [write]
    steps:
      - connect: {window: 2}
      - steer: {action: hold, messages: [0]}
      - post: {flags: [unsignalled], packets: 1}
      - post: {packets: 1}
      - expect_sent: {}
      - expect_pending: {}
        shows: [3.3.1/ordered-completion]
      - heal: {}
      - expect_completions: {}
        shows: [3.3.1/ordered-completion]

  - id: requester/fence/waits-for-all-earlier-work
    summary: A fenced work request, and the one behind it, begin only when the earlier one is complete.
    role: requester
    needs: [write, $earlier.needs, $fenced.needs]
    matrix:
      earlier:
        - {name: write, needs: write}
        - {name: send, needs: send}
        - {name: read, needs: read}
        - {name: fetch_add, needs: atomics}
      fenced:
        - {name: write, needs: write}
        - {name: write_imm, needs: write_imm}
        - {name: send, needs: send}
        - {name: send_imm, needs: send_imm}
        - {name: send_invalidate, needs: send_invalidate}
        - {name: read, needs: read}
        - {name: read_imm, needs: read_imm}
        - {name: fetch_add, needs: atomics}
        - {name: compare_swap, needs: atomics}
    steps:
      - connect: {window: 4}
      - steer: {action: hold, messages: [0], posns: [0]}
      - post: {opcode: $earlier.name, packets: 2}
      - post: {opcode: $fenced.name, flags: [fence], packets: 1}
      - post: {packets: 1}
      - expect_sent: {messages: [0]}
      - expect_unsent: {messages: [1, 2]}
        shows: [3.1/execution-fence]
      - heal: {}
      - expect_completions: {}
        shows: [3.1/execution-fence]

  - id: requester/fence/waits-for-the-whole-response
    summary: An acknowledged read that lacks one packet of its data still holds a fence.
    role: requester
    needs: [read, write]
    when: $rx_window > 2
    steps:
      - connect: {window: 2}
      - set_receiver: {responds: false}
      - post: {opcode: read, packets: 3}
      - post: {flags: [fence], packets: 1}
      - expect_sent: {messages: [0]}
      - send_response: {posns: [0, 2], in_flow_order: true}
      - expect_unsent: {messages: [1]}
        shows: [3.1/execution-fence]
      - send_response: {posns: [1]}
      - expect_completions: {}
        shows: [3.1/execution-fence]

  - id: requester/fence/looks-past-the-latest-message
    summary: A fence waits for every earlier message, not only the one before it, in either completion mode.
    role: requester
    needs: [write, $mode.needs]
    matrix:
      mode:
        - {name: ordered, needs: [], create: {}}
        - {name: unordered, needs: [unordered_completion], create: {settings: {unordered_send: true}}}
    steps:
      - connect: {window: 4, create: $mode.create}
      - steer: {action: hold, messages: [0]}
      - post: {count: 2, packets: 1}
      - post: {flags: [fence], packets: 1}
      - expect_sent: {messages: [0, 1]}
      - expect_unsent: {messages: [2]}
        shows: [3.1/execution-fence]
      - heal: {}
      - expect_completions: {}
        shows: [3.1/execution-fence]

  - id: requester/fence/on-an-empty-queue
    summary: Fenced work requests with nothing ahead of them run, one after another.
    role: requester
    needs: [write]
    steps:
      - connect: {}
      - post: {flags: [fence], packets: 2, count: 3}
      - expect_completions: {}
        shows: [3.1/execution-fence]

  - id: requester/fence/stays-in-its-tag
    summary: A fence neither waits for another tag's work nor holds it back.
    role: requester
    needs: [write, tags]
    when: $max_tags > 1
    steps:
      - connect: {window: 4, tags: [1]}
      - hold: {}
      - post: {packets: 1}
      - post: {flags: [fence], packets: 1}
      - post: {tag: 1, flags: [fence], packets: 1}
      - expect_sent: {messages: [0, 2]}
        shows: [2.2/tag-sequence-space]
      - heal: {}
      - expect_completions: {}
        shows: [3.1/execution-fence]

  # Sends are used, since a queue may turn ordered on seeing an operation that takes no receive (3.3).
  - id: requester/unordered/send-overtakes
    summary: On an unordered send queue a message completes as soon as it is acknowledged.
    role: requester
    needs: [unordered_completion, sack_vector, send, $op]
    matrix: {op: [send, write_imm]}
    steps:
      - connect: {window: 4, measured: false, create: {settings: {unordered_send: true}}}
      - post: {opcode: send, packets: 4, count: 2}
      - expect_completions: {}
      - steer: {action: hold, messages: [2], posns: [1]}
      - post: {opcode: $op, packets: 2, count: 2}
      - expect_sent: {}
      - expect_completions: {messages: [3], at_once: true}
        shows: [3.3.2/unordered-sends]
      - expect_pending: {messages: [2]}
        shows: [3.1/complete-after-ack]
      - heal: {}
      - expect_completions: {}
        shows: [9.1/unordered-completion]

  - id: requester/unordered/is-chosen-for-each-queue
    summary: A send queue stays ordered when only its receive queue, or another tag's send queue, is unordered.
    role: requester
    needs: [unordered_completion, tags, send]
    when: $max_tags > 2
    matrix:
      other:
        - {name: receive-queue, create: [{settings: {unordered_recv: true}}, {}]}
        - {name: tag, create: [{}, {settings: {unordered_send: true}}]}
    steps:
      - connect: {window: 2, tags: [1, 2], tag_create: $other.create}
      - steer: {action: hold, messages: [0]}
      - post: {opcode: send, tag: 1, count: 2, packets: 1}
      - expect_sent: {}
      - expect_pending: {}
        shows: [3.3.2/unordered-per-queue]
      - heal: {}
      - expect_completions: {}
        shows: [3.3.2/unordered-per-queue]

  - id: requester/unordered/completion-fence
    summary: A completion fence delays its own completion only, and neither its sending nor later completions.
    role: requester
    needs: [unordered_completion, completion_fence, sack_vector, tags, send]
    when: $max_tags > 1
    steps:
      - connect: {window: 4, tags: [1], tag_create: [{settings: {unordered_send: true}}]}
      - steer: {action: hold, messages: [0]}
      - post: {opcode: send, tag: 1, packets: 1}
      - post: {opcode: send, tag: 1, flags: [completion_fence], packets: 1}
      - post: {opcode: send, tag: 1, packets: 1}
      - expect_sent: {}
        shows: [3.3.3/completion-fence]
      - expect_completions: {messages: [2], at_once: true}
        shows: [3.3.3/completion-fence, 3.3.2/unordered-sends]
      - expect_pending: {messages: [0, 1]}
        shows: [3.3.3/completion-fence]
      - heal: {}
      - expect_completions: {}
        shows: [3.3.3/completion-fence]
