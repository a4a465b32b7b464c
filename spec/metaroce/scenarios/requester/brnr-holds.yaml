# Whom a BRNR holds, and what ends the hold before its time.
scenarios:
  - id: requester/brnr/spares-other-tags
    summary: New messages of another tag go through while one tag is held, whatever the BRNR's Tag field says.
    role: requester
    needs: [send, tags]
    when: $max_tags > 1
    matrix:
      held: [0, 1]
      named: [{name: held-tag, other: 0, shows: []}, {name: other-tag, other: 1, shows: 8.5.2/brnr-tag-from-tracker}]
    steps:
      - connect: {window: 2, tags: [1]}
        save: link
      - hold: {packets: [0], times: 1}
      - post: {opcode: send, tag: $held, packets: 1}
      - expect_sent: {}
      - send_ack: {through: -1, refused: [0], backoff: $link.backoff + 1, tag: $held ^ $named.other}
      - start_clock: {}
      - post: {opcode: send, tag: 1 - $held, packets: 5}
      - expect_completions: {messages: [1], within_ns: $link.backoff_ns // 2}
        shows: [$named.shows, 4.10/brnr-spares-other-tags]
      - expect_held: {until_ns: $link.backoff_ns, messages: [0]}
        shows: [$named.shows, 4.10/brnr-halts-tag]
      - expect_completions: {}
        shows: [8.5.6/brnr-resumes-after-backoff]

  - id: requester/brnr/spares-a-message-under-way
    summary: Another tag's message that is half sent goes on, in the window that the refused packets leave.
    role: requester
    needs: [send, write, tags]
    when: $max_tags > 1
    steps:
      - connect: {window: 4, tags: [1]}
        save: link
      - hold: {}
      - post: {opcode: send, packets: 2}
      - expect_sent: {}
      - post: {tag: 1, packets: 10}
      - expect_sent: {packets: 4}
      - send_ack: {through: -1, refused: [0, 1], backoff: $link.long_backoff}
      - heal: {}
      - expect_completions: {messages: [1], within_ns: 3 * $link.rto_ns}
        shows: [4.10/brnr-spares-other-tags]

  - id: requester/brnr/figure-4-12
    summary: Of the eight packets of Figure 4.12, those of tag 2 are held and then take FSNs from 8 on (Figure 4.13).
    role: requester
    needs: [send, tags]
    when: $max_tags > 2
    matrix: {highest: [6, 7]}
    steps:
      - connect: {window: 8, tags: [1, 2]}
        save: link
      - hold: {times: 1}
      - post:
          opcode: send
          packets: 1
          one_by_one: true
          batch: [{tag: 0}, {tag: 1}, {tag: 2}, {tag: 0}, {tag: 2}, {tag: 1}, {tag: 0}, {tag: 2}]
      - send_ack: {through: 1, received: [3, 5, 6], refused: [2, 4, 7], highest: $highest, backoff: $link.backoff}
      - start_clock: {}
      - expect_held: {until_ns: 3 * $link.backoff_ns // 4, messages: [2, 4, 7], resends: true}
        shows: [4.10/brnr-halts-tag]
      - expect_retry: {by_ns: $link.backoff_ns, messages: [2, 4, 7]}
        shows: [8.5.6/brnr-resumes-after-backoff]
      - expect_completions: {}
        shows: [8.5.6/brnr-resumes-after-backoff]
      - expect_new_fsn: {packets: [2, 4]}
        shows: [4.10/brnr-new-fsn]

  - id: requester/brnr/holds-two-tags
    summary: One BRNR that marks packets of two tags holds both, and a cancel frees only the tag that it names.
    role: requester
    needs: [send, tags]
    when: $max_tags > 1
    matrix: {ready: [0, 1]}
    steps:
      - connect: {window: 2, tags: [1]}
        save: link
      - hold: {times: 1}
      - post: {opcode: send, packets: 1, one_by_one: true, batch: [{tag: 0}, {tag: 1}]}
      - send_ack: {through: -1, refused: [0, 1], backoff: $link.backoff + 1}
      - start_clock: {}
      - expect_held: {until_ns: $link.backoff_ns // 4}
        shows: [4.10/brnr-halts-tag]
      - send_cancel: {tag: $ready}
      - start_clock: {}
      - expect_retry: {messages: [$ready]}
        shows: [4.10.1/cancel-resumes]
      - expect_held: {until_ns: $link.backoff_ns, messages: [1 - $ready]}
        shows: [4.10/brnr-halts-tag]
      - expect_completions: {}
        shows: [8.5.6/brnr-resumes-after-backoff]

  - id: requester/brnr/newer-backoff-is-shorter
    summary: A second BRNR with a shorter backoff brings the retry forward.
    role: requester
    needs: [send]
    steps:
      - connect: {window: 2}
        save: link
      - hold: {times: 1}
      - post: {opcode: send, count: 2, packets: 1}
      - expect_sent: {}
      - send_ack: {through: -1, refused: [0], backoff: 15}
      - wait: {}
      - send_ack: {through: -1, refused: [0, 1], backoff: $link.backoff}
      - start_clock: {}
      - expect_retry: {by_ns: $link.backoff_ns}
        shows: [8.5.6/backoff-replaced]

  - id: requester/brnr/newer-backoff-is-longer
    summary: A second BRNR with a longer backoff puts the retry off.
    role: requester
    needs: [send]
    steps:
      - connect: {window: 2}
        save: link
      - hold: {times: 1}
      - post: {opcode: send, count: 2, packets: 1}
      - expect_sent: {}
      - send_ack: {through: -1, refused: [0], backoff: $link.backoff}
      - wait: {}
      - send_ack: {through: -1, refused: [0, 1], backoff: $link.backoff + 2}
      - start_clock: {}
      - expect_held: {until_ns: 3 * $link.backoff_ns}
        shows: [8.5.6/backoff-replaced]
      - expect_completions: {}
        shows: [8.5.6/brnr-resumes-after-backoff]

  - id: requester/brnr/ack-within-the-message-ends-the-hold
    summary: An ack for another packet of the refused message shows that a receive is there, so the retry does not wait.
    role: requester
    needs: [send, sack_vector]
    matrix: {order: [{name: after, received: []}, {name: together, received: [1]}]}
    steps:
      - connect: {window: 2}
      - hold: {times: 1}
      - post: {opcode: send, packets: 2}
      - expect_sent: {}
      - send_ack: {through: -1, refused: [0], received: $order.received, backoff: 15}
      - send_ack: {through: -1, refused: [0], received: [1], backoff: 15}
      - expect_completions: {at_once: true}
        shows: [4.10.2/ack-within-message-resumes]

  - id: requester/brnr/ack-for-another-message-does-not
    summary: >-
      An ack for a plain write behind the refused message does not show that a receive was posted, so the tag stays
      paused.
    role: requester
    needs: [send, write]
    steps:
      - connect: {window: 2}
        save: link
      - hold: {times: 1}
      - post: {opcode: [send, write], packets: 1}
      - expect_sent: {}
      - send_ack: {through: -1, refused: [0], received: [1], backoff: $link.backoff}
      - start_clock: {}
      - expect_held: {until_ns: 3 * $link.backoff_ns // 4, messages: [0]}
        shows: [4.10/brnr-halts-tag]
      - expect_completions: {}
        shows: [8.5.6/brnr-resumes-after-backoff]

  - id: requester/hold/replies-go-on
    summary: While an RNR holds its own messages, the device still acknowledges and answers the peer's.
    role: both
    needs: [send, $request.needs]
    matrix:
      rnr: [{name: brnr, action: brnr}, {name: hrnr, action: hrnr}]
      request: [{name: write, needs: write}, {name: read, needs: read}, {name: fetch_add, needs: atomics}]
    steps:
      - connect: {window: 4}
      - steer: {action: $rnr.action, messages: [0], backoff: 15}
      - post: {opcode: send, packets: 1}
      - expect_sent: {}
      - start_clock: {}
      - prepare: {opcode: $request.name, length: 8}
      - send: {}
      - expect_delivered: {}
        shows: [4.2.2/replies-during-hold]
