# A tag that fails gives up its own share of the QP, and nothing of the others'.
scenarios:
  - id: requester/flush/other-tags-losses-are-repaired
    summary: Another tag's packets that were lost when a tag failed are still resent.
    role: requester
    needs: [write, tags]
    when: $max_tags > 1
    steps:
      - connect: {window: 4, tags: [1]}
      - lose: {times: always}
      - post: {opcode: write, packets: 1, one_by_one: true, batch: [{tag: 0}, {tag: 1}, {tag: 0}]}
      - send_nak: {status: 0x62, packet: 1}
      - heal: {}
      - expect_failed: {message: 1}
        shows: [5.3/error-completion]
      - expect_completions: {messages: [0, 2]}
        shows: [5.3/error-confined-to-tag]

  - id: requester/flush/failed-read-makes-room
    summary: A read that fails no longer counts against max_rd_atomic, so another tag's read goes out.
    role: requester
    needs: [read, tags]
    when: $max_tags > 1
    steps:
      - connect: {window: 2, tags: [1], scope: qp, settings: {max_rd_atomic: 1}}
      - steer: {action: hold, tags: [1]}
      - post: {opcode: read, tag: 1, packets: 1}
      - expect_sent: {}
      - post: {opcode: read, packets: 1}
      - wait: {}
      - send_nak: {status: 0x62}
      - expect_failed: {}
        shows: [5.3/error-completion]
      - expect_completions: {messages: [1]}
        shows: [5.3/error-confined-to-tag]

  - id: requester/flush/timed-out-tag-frees-the-window
    summary: When the tag that fills the window fails with no packet arriving, another tag's waiting work goes out.
    role: requester
    needs: [write, tags]
    when: $max_tags > 1
    steps:
      - choose_timers: {}
        save: timers
      - connect: {window: 2, exact: true, tags: [1], settings: {wqe_timeout_ns: 4 * $timers.rto_ns}}
      - steer: {action: drop, tags: [1]}
      - post: {tag: 1, packets: 2}
      - wait: {ns: 5 * $timers.rto_ns // 2}
      - post: {packets: 1}
      - expect_failed: {by_ns: 6 * $timers.rto_ns}
        shows: [5.4/configure-wqe-timeout]
      - expect_completions: {messages: [1]}
        shows: [5.3/error-confined-to-tag]

  - id: requester/flush/refused-data-stays-unsent
    summary: Data that a BRNR had refused is not sent once its tag has failed, whatever happens on the QP afterwards.
    role: requester
    needs: [write, send, tags]
    when: $max_tags > 1
    steps:
      - connect: {window: 4, tags: [1]}
        save: link
      - steer: {action: hold, tags: [1]}
      - post: {opcode: [write, send], tag: 1, packets: 1}
      - expect_sent: {}
      - send_ack: {through: -1, refused: [1], backoff: $link.backoff}
      - send_nak: {status: 0x62}
      - expect_failed: {}
        shows: [5.3/error-completion]
      - start_clock: {}
      - send_cancel: {tag: 1}
      - steer: {action: hrnr, tags: [0], copies: 1, backoff: 1}
      - post: {packets: 1}
      - expect_held: {until_ns: 2 * $link.backoff_ns, messages: [1]}
        shows: [5.3.3/error-is-terminal]

  - id: requester/flush/failed-tag-leaves-nothing-to-send
    summary: The packets of a failed tag no longer count among those that wait to be sent.
    role: requester
    needs: [write, tags, programmable_cc]
    when: $max_tags > 1
    steps:
      - connect: {window: 2, tags: [1], scope: qp, settings: {initial_qwnd_max: 16}}
      - hold: {}
      - post: {opcode: write, tag: 1, packets: 100}
      - expect_sent: {packets: 2}
      - send_nak: {status: 0x62}
      - expect_failed: {}
      - expect_nothing_remaining: {}
        shows: [6.2.2/signal-remaining]
