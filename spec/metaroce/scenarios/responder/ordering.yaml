# Completion order (section 3.3).
scenarios:
  - id: responder/ordering/immediate-after-write
    summary: A write with immediate waits for every packet of the write before it.
    role: responder
    needs: [write, write_imm]
    matrix: {missing: [0, 1, 2], length: [0, 64]}
    steps:
      - connect: {}
      - prepare: {op: write, name: bulk, packets: 3}
      - prepare: {op: write_imm, name: signal, length: $length}
      - inject: {messages: [bulk], skip: [$missing]}
      - inject: {messages: [signal]}
      - expect_completed: {messages: []}
        shows: [3.2.1/write-imm-after-writes]
      - inject: {}
      - expect_completed: {messages: [signal]}
        shows: [3.2.1/write-imm-after-writes]

  - id: responder/ordering/immediate-after-unseen-write
    summary: A write with immediate waits for a write on another flow of which nothing has come.
    role: responder
    needs: [write, write_imm]
    matrix: {missing: [first, second, third]}
    steps:
      - connect_responder: {flows: 2}
      - prepare: {op: write, name: first, flows: [1]}
      - prepare: {op: write, name: second, flows: [1]}
      - prepare: {op: write, name: third, flows: [1]}
      - prepare: {op: write_imm, name: signal}
      - inject: {withhold: [$missing]}
      - expect_completed: {messages: []}
        shows: [3.2.1/write-imm-after-writes]
      - inject: {}
      - expect_completed: {messages: [signal]}
        shows: [3.2.1/write-imm-after-writes]

  - id: responder/ordering/immediate-waits-for-own-data
    summary: A write with immediate whose final packet came early waits for the rest of itself.
    role: responder
    needs: [write_imm]
    matrix: {missing: [0, 1, 2]}
    steps:
      - connect: {}
      - prepare: {op: write_imm, packets: 3}
      - inject: {skip: [$missing], order: reversed}
      - expect_completed: {messages: []}
        shows: [3.3.1/ordered-completion]
      - inject: {}
      - expect_completed: {messages: [message]}
        shows: [3.3.1/ordered-completion]

  - id: responder/ordering/after-any-earlier-message
    summary: A message that takes a receive completes only after the one before it has arrived, whatever its kind.
    role: responder
    matrix: {earlier: [write, write_imm, send, read, fetch_add], later: [send, send_imm, write_imm, read_imm]}
    steps:
      - connect: {}
      - prepare: {op: $earlier, name: earlier}
      - prepare: {op: $later, name: later}
      - inject: {messages: [later]}
      - expect_completed: {messages: []}
        shows: [3.3.1/ordered-completion]
      - inject: {}
      - expect_delivered: {}
        shows: [3.3.1/ordered-completion]

  - id: responder/ordering/not-held-by-later
    summary: A completion does not wait for messages that come after it.
    role: responder
    needs: [write]
    matrix: {op: [write_imm, send]}
    steps:
      - connect: {}
      - prepare: {op: $op, name: first}
      - prepare: {op: write, name: unfinished, packets: 2}
      - prepare: {op: $op, name: last}
      - inject: {messages: [unfinished], posns: [1]}
      - inject: {messages: [last, first]}
      - expect_completed: {messages: [first]}
        shows: [3.3.1/ordered-completion]
      - inject: {}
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
      - prepare: {op: write, name: gap}
      - prepare: {op: write_imm, name: backlog, count: $waiting, length: 0}
      - inject: {messages: [backlog], order: shuffled}
      - expect_completed: {messages: []}
        shows: [3.2.1/write-imm-after-writes]
      - inject: {}
      - expect_completed: {messages: [backlog]}
        shows: [3.3.1/ordered-completion]

  - id: responder/ordering/duplicate-is-no-progress
    summary: A duplicate does not stand in for the packet that a message still lacks.
    role: responder
    matrix: {op: [write_imm, send, send_imm], copy: [0, 2]}
    steps:
      - connect: {}
      - prepare: {op: $op, packets: 3}
      - inject: {skip: [1]}
      - inject: {posns: [$copy], again: true}
      - expect_completed: {messages: []}
        shows: [2.5/deliver-once]
      - inject: {}
      - expect_completed: {messages: [message]}
        shows: [3.3.1/ordered-completion]

  - id: responder/ordering/unordered-receives
    summary: In unordered mode a later message completes first, in its own receive (Figure 3.5).
    role: responder
    needs: [unordered_completion]
    matrix: {op: [send, send_imm, write_imm]}
    steps:
      - connect: {create: {settings: {unordered_recv: true}}}
      - prepare: {op: $op, name: first, packets: 2}
      - prepare: {op: $op, name: second, packets: 2}
      - inject: {messages: [second]}
      - expect_completed: {messages: [second], ordered: false}
        shows: [3.3.2/unordered-receives, 9.1/unordered-completion]
      - inject: {}
      - expect_delivered: {}
        shows: [3.4/send-matches-receive]

  - id: responder/ordering/unordered-needs-whole-message
    summary: In unordered mode a message still waits for all of its own packets.
    role: responder
    needs: [unordered_completion]
    matrix: {op: [send, write_imm], missing: [0, 2]}
    steps:
      - connect: {create: {settings: {unordered_recv: true}}}
      - prepare: {op: $op, packets: 3}
      - inject: {skip: [$missing]}
      - expect_completed: {messages: [], ordered: false}
        shows: [3.3.2/unordered-receives]
      - inject: {}
      - expect_completed: {messages: [message], ordered: false}
        shows: [3.3.2/unordered-receives]

  - id: responder/ordering/unordered-per-tag
    summary: One tag can be unordered while another of the same QP stays ordered.
    role: responder
    needs: [unordered_completion, tags, send]
    matrix: {loose: [0, 1]}
    steps:
      - connect_responder:
          tags: [1]
          create: {settings: {unordered_recv: $loose == 0}}
          tag_create: [{settings: {unordered_recv: $loose == 1}}]
      - prepare: {op: send, name: held, tag: $loose}
      - prepare: {op: send, name: held, tag: 1 - $loose}
      - prepare: {op: send, name: free, tag: $loose}
      - prepare: {op: send, name: bound, tag: 1 - $loose}
      - inject: {withhold: [held]}
      - expect_completed: {messages: [free], ordered: false}
        shows: [3.3.2/unordered-per-queue]

  - id: responder/ordering/unordered-send-queue-only
    summary: An unordered send queue leaves the receive queue ordered.
    role: responder
    needs: [unordered_completion, send]
    steps:
      - connect: {create: {settings: {unordered_send: true}}}
      - prepare: {op: send, name: first}
      - prepare: {op: send, name: second}
      - inject: {messages: [second]}
      - expect_completed: {messages: []}
        shows: [3.3.2/unordered-per-queue]
      - inject: {}
      - expect_completed: {messages: [first, second]}
        shows: [3.3.2/unordered-per-queue]

  - id: responder/ordering/fenced-receive
    summary: A receive with the completion fence waits for those before it and holds back none after it.
    role: responder
    needs: [unordered_completion, completion_fence]
    matrix: {op: [send, write_imm]}
    steps:
      - connect: {create: {settings: {unordered_recv: true}}}
      - prepare: {op: $op, name: first}
      - prepare: {op: $op, name: fenced, receive: false}
      - post_receive: {fenced: true}
      - prepare: {op: $op, name: last}
      - inject: {withhold: [first]}
      - expect_completed: {messages: [last], ordered: false}
        shows: [3.3.3/completion-fence]
      - inject: {}
      - expect_completed: {messages: [last, first, fenced], ordered: false}
        shows: [3.3.3/completion-fence]

  - id: responder/ordering/fenced-receive-after-write
    summary: The completion fence also waits for an earlier write, which has no receive.
    role: responder
    needs: [unordered_completion, completion_fence, write, write_imm]
    steps:
      - connect: {create: {settings: {unordered_recv: true}}}
      - prepare: {op: write, name: bulk}
      - prepare: {op: write_imm, name: fenced, receive: false}
      - post_receive: {fenced: true}
      - inject: {withhold: [bulk]}
      - expect_completed: {messages: []}
        shows: [3.3.3/completion-fence]
      - inject: {}
      - expect_completed: {messages: [fenced]}
        shows: [3.3.3/completion-fence]

  - id: responder/ordering/unordered-read-with-immediate
    summary: In unordered mode a read with immediate still completes only when its response is acknowledged.
    role: responder
    needs: [unordered_completion, read_imm]
    steps:
      - connect: {create: {settings: {unordered_recv: true}}}
      - steer: {action: hold}
      - prepare: {op: read_imm}
      - inject: {}
      - expect_responding: {messages: [message]}
      - expect_completed: {messages: [], ordered: false}
        shows: [10.7/read-imm-completion]
      - resume: {}
      - expect_delivered: {}
        shows: [10.7/read-imm-completion]
