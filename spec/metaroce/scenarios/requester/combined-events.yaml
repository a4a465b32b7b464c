# Reactions that other scenarios show one at a time, here after or together with another event.
scenarios:
  - id: requester/combined/cumulative-fsn-behind-una
    summary: An ack whose Cumulative FSN trails snd.una is taken, since only its Max FSN can make it stale.
    role: requester
    needs: [write, sack_vector]
    matrix: {through: [-1, 0]}
    steps:
      - connect: {window: 4}
      - hold: {}
      - post: {packets: 4}
      - expect_sent: {}
      - send_ack: {through: 1}
      - wait: {}
      - send_ack: {through: $through, received_from: $through + 1, highest: 3, cdmsn: 0}
      - expect_completions: {at_once: true}
        shows: [4.2.3/only-six-discards]

  - id: requester/combined/sack-after-a-timeout
    summary: After recovery from a timeout, a SACK causes the retransmission of a missing packet as it did before.
    role: requester
    needs: [write, sack_vector]
    steps:
      - connect: {window: 8}
      - lose: {packets: [0]}
      - post: {packets: 1}
      - expect_completions: {}
      - expect_resends: {packets: [0]}
      - hold: {}
      - post: {packets: 3}
      - expect_sent: {}
      - send_ack: {through: 1, received: [3]}
      - expect_resends: {packets: [2]}
        shows: [4.6/sack-immediate]

  - id: requester/combined/hole-in-a-brnr
    summary: A BRNR-NAK is also a selective ack, so a packet that it shows as missing is resent.
    role: requester
    needs: [write, send, sack_vector, tags]
    when: $max_tags > 1
    steps:
      - connect: {window: 3, tags: [1]}
      - hold: {}
      - post: {packets: 2}
      - expect_sent: {}
      - post: {opcode: send, tag: 1, packets: 1}
      - expect_sent: {}
      - send_ack: {through: -1, received: [1], refused: [2], backoff: 15}
      - expect_resends: {packets: [0]}
        shows: [4.6/sack-immediate]

  - id: requester/combined/old-nak
    summary: An error NAK that is older than twice MaxRTO is dropped like any ack, and fails nothing.
    role: requester
    needs: [write]
    steps:
      - connect: {window: 1}
        save: link
      - hold: {}
      - post: {packets: 1}
      - expect_sent: {}
      - send_ack: {through: 0, cdmsn: 0, age_ns: 3 * $link.rto_max_ns, fields: {saeth.status: 0x62, saeth.rate_hints: 0}, pretend: true}
      - expect_pending: {}
        shows: [4.2.3/discard-old-ack]
      - heal: {}
      - expect_completions: {}
        shows: [4.2.3/discard-old-ack]

  - id: requester/combined/probe-is-refused
    summary: If a retry is refused with another BRNR, the sender waits for that backoff as it did for the first.
    role: requester
    needs: [send, tags]
    steps:
      - connect: {window: 1}
        save: link
      - hold: {}
      - post: {opcode: send, packets: 1}
      - expect_sent: {}
      - send_ack: {through: -1, refused: [0], backoff: $link.backoff}
      - start_clock: {}
      - expect_retry: {by_ns: $link.backoff_ns}
      - send_ack: {through: 0, refused: [1], backoff: $link.backoff}
      - start_clock: {}
      - expect_held: {until_ns: 3 * $link.backoff_ns // 4}
        shows: [8.5.6/backoff-encoding]

  - id: requester/combined/retry-keeps-its-csn
    summary: A message that is sent again after a BRNR has the CSN that it had before.
    role: requester
    needs: [send, tags]
    steps:
      - connect: {window: 1}
        save: link
      - steer: {action: brnr, backoff: $link.backoff, copies: 1}
      - post: {opcode: send, packets: 1}
      - expect_sent: {}
      - wait: {ns: 2 * $link.backoff_ns}
      - expect_header: {packet: 0, fields: {meth.csn: 0}}
        shows: [2.4/csn-sequential]

  - id: requester/combined/brnr-spares-other-qps
    summary: A BRNR holds a tag of one QP, and not the tag of that number on another.
    role: requester
    needs: [send]
    when: $max_qps > 1
    steps:
      - connect: {window: 1}
      - connect: {window: 1, qp: other}
      - hold: {}
      - post: {opcode: send, packets: 1}
      - expect_sent: {}
      - send_ack: {through: -1, refused: [0], backoff: 15}
      - wait: {}
      - post: {opcode: send, qp: other, packets: 1}
      - expect_completions: {at_once: true, qp: other}
        shows: [4.10/brnr-spares-other-tags]

  - id: requester/combined/hrnr-spares-other-qps
    summary: An HRNR holds one QP, and no other.
    role: requester
    needs: [write]
    when: $max_qps > 1
    steps:
      - connect: {window: 1}
      - connect: {window: 1, qp: other}
      - steer: {action: hrnr, backoff: 15}
      - post: {packets: 1}
      - expect_sent: {}
      - start_clock: {}
      - post: {qp: other, packets: 1}
      - expect_completions: {qp: other}
        shows: [8.1.1/write]
