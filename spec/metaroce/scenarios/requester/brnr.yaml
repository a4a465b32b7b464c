scenarios:
  - id: requester/brnr/refused-data-takes-new-fsns
    summary: Refused data comes again under new FSNs, unmarked and with its MSN and CSN, and UNA passes the old ones.
    role: requester
    needs: [write, $op]
    matrix: {op: [send, send_imm, send_invalidate, write_imm, read_imm, write, read], packets: [1, 3]}
    steps:
      - connect: {window: 4}
      - steer: {action: brnr, messages: [0], copies: 1, backoff: 1}
      - post: {opcode: $op, packets: $packets, last: 50}
      - expect_completions: {}
        shows: [8.5.6/brnr-resumes-after-backoff]
      - expect_new_fsn: {packets: [0]}
        shows: [4.10/brnr-new-fsn]
      - post: {packets: 6}
      - expect_completions: {}
        shows: [4.10/una-passes-refused]
      - expect_una_past_refused: {}
        shows: [4.10/una-passes-refused]

  - id: requester/brnr/retry-is-no-retransmission
    summary: Refused data comes again with R and T clear, even if it had been retransmitted before it was refused.
    role: requester
    needs: [send, tags]
    matrix: {lost: [0, 1]}
    steps:
      - connect: {window: 1}
      - steer: {action: brnr, copies: $lost + 1, backoff: 1}
      - lose: {times: $lost}
      - post: {opcode: send, packets: 1}
      - expect_completions: {}
        shows: [8.5.6/brnr-resumes-after-backoff]
      - expect_header: {packet: 0, copy: $lost + 1, fields: {meth.r: 0, meth.t: 0}}
        shows: [8.2/marks-only-on-resend]

  - id: requester/brnr/backoff-code
    summary: The retry comes after 5 microseconds shifted by the code, and not sooner.
    role: requester
    needs: [send]
    matrix: {code: [1, 2, 3, 5, 8, 11, 14, 15]}
    steps:
      - connect: {window: 1}
      - hold: {times: 1}
      - post: {opcode: send, packets: 1}
      - expect_sent: {}
      - send_ack: {through: -1, refused: [0], backoff: $code}
      - start_clock: {}
      - expect_held: {until_ns: "min(3750 << $code, (5000 << $code) - $reaction_ns)"}
        shows: [8.5.6/backoff-encoding]
      - expect_held: {until_ns: 5000 << $code}
        shows: [8.5.6/backoff-not-early]
        go_on: true
      - expect_retry: {by_ns: 5000 << $code}
        shows: [8.5.6/backoff-encoding, 8.5.6/brnr-resumes-after-backoff]
      - expect_completions: {}
        shows: [8.5.6/brnr-resumes-after-backoff]

  - id: requester/brnr/zero-backoff
    summary: A backoff of 0 has the data tried again at once.
    role: requester
    needs: [send]
    steps:
      - connect: {window: 1}
      - hold: {times: 1}
      - post: {opcode: send, packets: 1}
      - expect_sent: {}
      - send_ack: {through: -1, refused: [0], backoff: 0}
      - start_clock: {}
      - expect_retry: {}
        shows: [8.5.6/brnr-resumes-after-backoff]

  - id: requester/brnr/refused-again-and-again
    summary: Each probe that is refused gives up its FSN, and the message is delivered in the end.
    role: requester
    needs: [send]
    matrix: {times: [2, 5]}
    steps:
      - connect: {window: 2}
      - steer: {action: brnr, copies: $times, backoff: 1}
      - post: {opcode: send, packets: 1}
      - expect_completions: {}
        shows: [8.5.6/brnr-resumes-after-backoff]
      - expect_new_fsn: {packets: [0]}
        shows: [4.10/brnr-new-fsn]

  - id: requester/brnr/refused-is-not-delivered
    summary: A refused message does not complete, even when a later Cumulative FSN passes its old FSN.
    role: requester
    needs: [send, tags]
    when: $max_tags > 1
    steps:
      - connect: {window: 4, tags: [1]}
        save: link
      - steer: {action: brnr, tags: [0], backoff: $link.backoff}
      - post: {opcode: send, packets: 1}
      - expect_sent: {}
      - wait: {}
      - post: {opcode: send, tag: 1, packets: 6}
      - expect_completions: {messages: [1]}
      - expect_pending: {messages: [0]}
        shows: [3.1/complete-after-ack]
      - heal: {}
      - expect_completions: {}
        shows: [8.5.6/brnr-resumes-after-backoff]

  - id: requester/brnr/halts-the-rest-of-the-message
    summary: No new packet of a refused message is sent during the backoff, though the window is free.
    role: requester
    needs: [$op]
    matrix: {op: [send, write_imm], refused: [[0], [0, 1, 2, 3]]}
    steps:
      - connect: {window: 4, exact: true}
        save: link
      - hold: {times: 1}
      - post: {opcode: $op, packets: 10}
      - expect_sent: {packets: 4}
      - send_ack: {through: -1, refused: $refused, backoff: $link.backoff}
      - start_clock: {}
      - expect_held: {until_ns: 3 * $link.backoff_ns // 4, resends: true}
        shows: [4.10/brnr-halts-tag]
      - heal: {}
      - expect_completions: {}
        shows: [8.5.6/brnr-resumes-after-backoff]

  - id: requester/brnr/halts-later-messages-with-a-csn
    summary: Later messages of the tag that need a receive wait for the refused one.
    role: requester
    needs: [send, $op]
    matrix: {op: [send, write_imm, read_imm]}
    steps:
      - connect: {window: 4}
        save: link
      - hold: {packets: [0], times: 1}
      - post: {opcode: send, packets: 1}
      - expect_sent: {}
      - send_ack: {through: -1, refused: [0], backoff: $link.backoff}
      - start_clock: {}
      - post: {opcode: $op, packets: 1}
      - expect_held: {until_ns: 3 * $link.backoff_ns // 4}
        shows: [4.10/brnr-halts-tag]
      - expect_completions: {}
        shows: [3.3.1/ordered-completion]

  - id: requester/brnr/earlier-and-later-data-is-kept
    summary: Only the refused packets take new FSNs; a lost one keeps its own, and a received one is not sent again.
    role: requester
    needs: [send, write, sack_vector]
    steps:
      - connect: {window: 5}
      - hold: {times: 1}
      - post: {opcode: [write, write, send, write, send], packets: 1}
      - expect_sent: {}
      - send_ack: {through: 0, received: [3], refused: [2, 4], backoff: 1}
      - expect_completions: {}
        shows: [8.5.6/brnr-resumes-after-backoff]
      - expect_new_fsn: {packets: [2, 4]}
        shows: [4.10/brnr-new-fsn]
      - expect_resent: {packets: [3], times: 0, exactly: true, within: now}
        shows: [8.5.9/process-vector]

  - id: requester/brnr/across-flows
    summary: Messages that are refused on several flows at once are all delivered in the end, each packet once.
    role: requester
    needs: [send]
    when: $max_tx_flows >= 3
    steps:
      - connect: {window: 9, flows: 3}
        save: link
      - steer: {action: brnr, backoff: $link.backoff}
      - post: {opcode: send, packets: 4, count: 4}
      - wait: {ns: $link.backoff_ns // 2}
      - heal: {}
      - expect_completions: {}
        shows: [8.5.6/brnr-resumes-after-backoff]

  - id: requester/brnr/bit-positions
    summary: A refusal is read from any word of the RNR vector.
    role: requester
    needs: [send, write]
    when: $tx_window > $refused
    matrix: {refused: [8, 31, 32, 40]}
    steps:
      - connect: {window: $refused + 1}
      - hold: {times: 1}
      - post: {packets: $refused}
      - expect_sent: {}
      - post: {opcode: send, packets: 1}
      - expect_sent: {}
      - send_ack:
          through: -1
          received_from: 1
          highest: $refused
          missing: [$refused]
          refused: [$refused]
          backoff: 1
      - expect_completions: {}
        shows: [8.5.6/brnr-resumes-after-backoff]
      - expect_new_fsn: {packets: [$refused]}
        shows: [4.10/brnr-new-fsn]

  - id: requester/brnr/max-fsn-of-the-delivered-only
    summary: A BRNR whose Max FSN leaves out the refused packet, as section 4.2.3 has it, does no harm.
    role: requester
    needs: [send, write]
    steps:
      - connect: {window: 2}
      - hold: {times: 1}
      - post: {opcode: [write, send], packets: 1}
      - expect_sent: {}
      - send_ack: {through: 0, refused: [1], highest: 0, backoff: 1}
      - expect_completions: {messages: [0], at_once: true}
        shows: [8.5/process-cfsn]
      - expect_completions: {}
        shows: [4.4.1/can-retransmit-all]

  - id: requester/brnr/short-vectors
    summary: A BRNR that is too short for its vectors still has its Cumulative FSN applied, and the rest is recovered.
    role: requester
    needs: [send, write]
    matrix:
      cut:
        - {name: no-vectors, bytes: 0, shows: 8.5/short-brnr-cfsn}
        - {name: part-of-the-fsn-vector, bytes: 16, shows: 8.5/short-brnr-cfsn}
        - {name: no-rnr-vector, bytes: 32, shows: [8.5.10/accept-short-rnr-vector, 8.5/short-brnr-cfsn]}
        - {name: one-rnr-word, bytes: 36, shows: 8.5.10/accept-short-rnr-vector}
        - {name: seven-rnr-words, bytes: 60, shows: 8.5.10/accept-short-rnr-vector}
    steps:
      - connect: {window: 2}
      - hold: {times: 1}
      - post: {opcode: [write, send], packets: 1}
      - expect_sent: {}
      - send_ack: {through: 0, refused: [1], backoff: 1, fields: {saeth.vector_bytes: $cut.bytes}}
      - expect_completions: {messages: [0], at_once: true}
        shows: [$cut.shows]
      - expect_completions: {}
        shows: [$cut.shows]

  - id: requester/brnr/fsn-in-both-vectors
    summary: A BRNR that marks one FSN in both vectors is malformed, but must not be dropped.
    role: requester
    needs: [send, write]
    steps:
      - connect: {window: 2}
      - hold: {}
      - post: {opcode: [write, send], packets: 1}
      - expect_sent: {}
      - send_ack: {through: 0, received: [1], refused: [1], backoff: 15}
      - expect_completions: {messages: [0], at_once: true}
        shows: [4.2.3/only-six-discards]

  - id: requester/brnr/repeated-refusal-is-one-refusal
    summary: A BRNR that arrives twice has the data tried again only once.
    role: requester
    needs: [send, write]
    steps:
      - connect: {window: 2}
      - hold: {times: 1}
      - post: {opcode: [write, send], packets: 1}
      - expect_sent: {}
      - send_ack: {through: -1, refused: [1], backoff: 2}
      - send_ack: {through: -1, refused: [1], backoff: 2}
      - expect_completions: {}
        shows: [8.5.6/brnr-resumes-after-backoff]

  - id: requester/brnr/retry-is-lost
    summary: A retry that is lost is resent by timeout under its new FSN.
    role: requester
    needs: [send]
    steps:
      - connect: {window: 1}
      - lose: {times: 2}
      - steer: {action: brnr, copies: 1, backoff: 1}
      - post: {opcode: send, packets: 1}
      - expect_completions: {}
        shows: [4.5.2/resend-on-timeout]

  - id: requester/brnr/is-counted
    summary: The bits of a BRNR are counted as they are received, and the probes as they are sent.
    role: requester
    needs: [send]
    matrix:
      counter:
        - {name: bits, counter: brnr_bits_received, qp: null, least: 4, shows: 9.1/count-brnr-bits-received}
        - {name: bits-per-qp, counter: brnr_bits_received, qp: qp, least: 4, shows: 9.1/count-brnr-bits-received-per-qp}
        - {name: probes, counter: brnr_probes_sent, qp: null, least: 2, shows: 4.10/count-brnr-probes}
        - {name: probes-per-qp, counter: brnr_probes_sent, qp: qp, least: 2, shows: 4.10/count-brnr-probes-per-qp}
    steps:
      - connect: {window: 3}
      - steer: {action: hold, messages: [0], copies: 1}
      - steer: {action: brnr, messages: [1], copies: 1, backoff: 1}
      - post: {opcode: send, packets: 3}
      - expect_sent: {}
      - send_ack: {through: -1, refused: [0, 1, 2], backoff: 1}
      - expect_completions: {}
      - post: {opcode: send, packets: 1}
      - expect_completions: {}
      - count_resends: {}
        save: counted
      - expect_counter: {name: $counter.counter, qp: $counter.qp, value: $counter.least, up_to: $counted.rnr_bits}
        shows: [$counter.shows]
