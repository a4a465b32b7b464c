# Completion order (section 3.3).
scenarios:
  - id: responder/ordering/immediate-after-write
    summary: A write with immediate waits for every packet of the write before it.
    role: responder
    needs: [write, write_imm]
    matrix: {missing: [0, 1, 2], length: [0, 64]}
    steps:
      - connect: {}
      - prepare: {opcode: write, name: bulk, packets: 3, last: 64}
      - prepare: {opcode: write_imm, name: signal, length: $length}
      - send: {messages: [bulk], skip: [$missing]}
      - send: {messages: [signal]}
      - expect_completed: {messages: []}
        shows: [3.2.1/write-imm-after-writes]
      - send: {}
      - expect_completed: {messages: [signal]}
        shows: [3.2.1/write-imm-after-writes]

  - id: responder/ordering/immediate-after-unseen-write
    summary: A write with immediate waits for a write on another flow of which nothing has come.
    role: responder
    needs: [write, write_imm]
    matrix: {missing: [first, second, third]}
    steps:
      - connect: {flows: 2}
      - prepare: {opcode: write, name: first, flows: [1]}
      - prepare: {opcode: write, name: second, flows: [1]}
      - prepare: {opcode: write, name: third, flows: [1]}
      - prepare: {opcode: write_imm, name: signal}
      - send: {withhold: [$missing]}
      - expect_completed: {messages: []}
        shows: [3.2.1/write-imm-after-writes]
      - send: {}
      - expect_completed: {messages: [signal]}
        shows: [3.2.1/write-imm-after-writes]

  - id: responder/ordering/immediate-waits-for-own-data
    summary: A write with immediate whose final packet came early waits for the rest of itself.
    role: responder
    needs: [write_imm]
    matrix: {missing: [0, 1, 2]}
    steps:
      - connect: {}
      - prepare: {opcode: write_imm, packets: 3, last: 64}
      - send: {skip: [$missing], order: reverse}
      - expect_completed: {messages: []}
        shows: [3.3.1/ordered-completion]
      - send: {}
      - expect_completed: {messages: [message]}
        shows: [3.3.1/ordered-completion]

  - id: responder/ordering/after-any-earlier-message
    summary: A message that takes a receive completes only after the one before it has arrived, whatever its kind.
    role: responder
    matrix: {earlier: [write, write_imm, send, read, fetch_add], later: [send, send_imm, write_imm, read_imm]}
    steps:
      - connect: {}
      - prepare: {opcode: $earlier, name: earlier}
      - prepare: {opcode: $later, name: later}
      - send: {messages: [later]}
      - expect_completed: {messages: []}
        shows: [3.3.1/ordered-completion]
      - send: {}
      - expect_delivered: {}
        shows: [3.3.1/ordered-completion]

  - id: responder/ordering/not-held-by-later
    summary: A completion does not wait for messages that come after it.
    role: responder
    needs: [write]
    matrix: {op: [write_imm, send]}
    steps:
      - connect: {}
      - prepare: {opcode: $op, name: first}
      - prepare: {opcode: write, name: unfinished, packets: 2, last: 64}
      - prepare: {opcode: $op, name: last}
      - send: {messages: [unfinished], packets: [1]}
      - send: {messages: [last, first]}
      - expect_completed: {messages: [first]}
        shows: [3.3.1/ordered-completion]
      - send: {}
      - expect_completed: {messages: [first, last]}
        shows: [3.3.1/ordered-completion]

  - id: responder/ordering/backlog-released-in-order
    summary: Filling one gap releases all the completions behind it, in order.
    role: responder
    needs: [write, write_imm]
    when: $waiting < $msn_window
    matrix: {waiting: [2, 15, 33, 63]}
    steps:
      - connect: {}
      - prepare: {opcode: write, name: gap}
      - prepare: {opcode: write_imm, name: backlog, count: $waiting, length: 0}
      - send: {messages: [backlog], order: shuffled}
      - expect_completed: {messages: []}
        shows: [3.2.1/write-imm-after-writes]
      - send: {}
      - expect_completed: {messages: [backlog]}
        shows: [3.3.1/ordered-completion]

  - id: responder/ordering/duplicate-is-no-progress
    summary: A duplicate does not stand in for the packet that a message still lacks.
    role: responder
    matrix: {op: [write_imm, send, send_imm], copy: [0, 2]}
    steps:
      - connect: {}
      - prepare: {opcode: $op, packets: 3, last: 64}
      - send: {skip: [1]}
      - send: {packets: [$copy]}
      - expect_completed: {messages: []}
        shows: [2.5/deliver-once]
      - send: {}
      - expect_completed: {messages: [message]}
        shows: [3.3.1/ordered-completion]

  - id: responder/ordering/unordered-receives
    summary: In unordered mode a later message completes first, in its own receive (Figure 3.5).
    role: responder
    needs: [unordered_completion]
    matrix: {op: [send, send_imm, write_imm]}
    steps:
      - connect: {create: {settings: {unordered_recv: true}}}
      - prepare: {opcode: $op, name: first, packets: 2, last: 64}
      - prepare: {opcode: $op, name: second, packets: 2, last: 64}
      - send: {messages: [second]}
      - expect_completed: {messages: [second], ordered: false}
        shows: [3.3.2/unordered-receives, 9.1/unordered-completion]
      - send: {}
      - expect_delivered: {}
        shows: [3.4/send-matches-receive]

  - id: responder/ordering/unordered-needs-whole-message
    summary: In unordered mode a message still waits for all of its own packets.
    role: responder
    needs: [unordered_completion]
    matrix: {op: [send, write_imm], missing: [0, 2]}
    steps:
      - connect: {create: {settings: {unordered_recv: true}}}
      - prepare: {opcode: $op, packets: 3, last: 64}
      - send: {skip: [$missing]}
      - expect_completed: {messages: [], ordered: false}
        shows: [3.3.2/unordered-receives]
      - send: {}
      - expect_completed: {messages: [message], ordered: false}
        shows: [3.3.2/unordered-receives]

  - id: responder/ordering/unordered-per-tag
    summary: One tag can be unordered while another of the same QP stays ordered.
    role: responder
    needs: [unordered_completion, tags, send]
    matrix: {loose: [0, 1]}
    steps:
      - connect:
          tags: [1]
          create: {settings: {unordered_recv: $loose == 0}}
          tag_create: [{settings: {unordered_recv: $loose == 1}}]
      - prepare: {opcode: send, name: held, tag: $loose}
      - prepare: {opcode: send, name: held, tag: 1 - $loose}
      - prepare: {opcode: send, name: free, tag: $loose}
      - prepare: {opcode: send, name: bound, tag: 1 - $loose}
      - send: {withhold: [held]}
      - expect_completed: {messages: [free], ordered: false}
        shows: [3.3.2/unordered-per-queue]

  - id: responder/ordering/unordered-send-queue-only
    summary: An unordered send queue leaves the receive queue ordered.
    role: responder
    needs: [unordered_completion, send]
    steps:
      - connect: {create: {settings: {unordered_send: true}}}
      - prepare: {opcode: send, name: first}
      - prepare: {opcode: send, name: second}
      - send: {messages: [second]}
      - expect_completed: {messages: []}
        shows: [3.3.2/unordered-per-queue]
      - send: {}
      - expect_completed: {messages: [first, second]}
        shows: [3.3.2/unordered-per-queue]

  - id: responder/ordering/fenced-receive
    summary: A receive with the completion fence waits for those before it and holds back none after it.
    role: responder
    needs: [unordered_completion, completion_fence]
    matrix: {op: [send, write_imm]}
    steps:
      - connect: {create: {settings: {unordered_recv: true}}}
      - prepare: {opcode: $op, name: first}
      - prepare: {opcode: $op, name: fenced, receive: false}
      - post_receives: {fenced: true}
      - prepare: {opcode: $op, name: last}
      - send: {withhold: [first]}
      - expect_completed: {messages: [last], ordered: false}
        shows: [3.3.3/completion-fence]
      - send: {}
      - expect_completed: {messages: [last, first, fenced], ordered: false}
        shows: [3.3.3/completion-fence]

  - id: responder/ordering/fenced-receive-after-write
    summary: The completion fence also waits for an earlier write, which has no receive.
    role: responder
    needs: [unordered_completion, completion_fence, write, write_imm]
    steps:
      - connect: {create: {settings: {unordered_recv: true}}}
      - prepare: {opcode: write, name: bulk}
      - prepare: {opcode: write_imm, name: fenced, receive: false}
      - post_receives: {fenced: true}
      - send: {withhold: [bulk]}
      - expect_completed: {messages: []}
        shows: [3.3.3/completion-fence]
      - send: {}
      - expect_completed: {messages: [fenced]}
        shows: [3.3.3/completion-fence]

  - id: responder/ordering/unordered-read-with-immediate
    summary: In unordered mode a read with immediate still completes only when its response is acknowledged.
    role: responder
    needs: [unordered_completion, read_imm]
    steps:
      - connect: {create: {settings: {unordered_recv: true}}}
      - hold: {}
      - prepare: {opcode: read_imm}
      - send: {}
      - expect_responding: {messages: [message]}
      - expect_completed: {messages: [], ordered: false}
        shows: [10.7/read-imm-completion]
      - heal: {}
      - expect_delivered: {}
        shows: [10.7/read-imm-completion]
