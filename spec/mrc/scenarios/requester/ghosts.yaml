# Section 7.4.4 makes UNEXP_EVENT fatal and sets no condition on its PSN, so a sound one is never sent as a ghost.
scenarios:
  - id: requester/ghost/completes-nothing
    summary: An ACK, NAK or NACK of a PSN that is not outstanding changes nothing.
    role: requester
    matrix: {kind: [ack, nak, nack], packet: [2, 3, 200, 0x7FFFF0, -5]}
    steps:
      - connect: {settings: {linear_retries: 0, exponential_retries: 0}}
      - post: {length: 8}
      - expect_completions: {}
      - hold: {}
      - post: {length: 8}
      - expect_sent: {packets: 2}
      - forge: {kind: $kind, packet: $packet}
      - expect_completions: {statuses: [success]}
        shows: [6.2.4/ghost-acknowledge]
      - heal: {}
      - post: {length: 8, count: 2}
      - expect_completions: {}
        shows: [6.2.4/ghost-acknowledge]

  - id: requester/ghost/nak-of-completed-work
    summary: A late NAK or retriable NACK of a write that has completed is dropped.
    role: requester
    matrix: {kind: [nak, nack]}
    steps:
      - connect: {}
      - post: {length: 8, count: 2}
      - expect_completions: {}
      - forge: {kind: $kind, packet: 0}
      - post: {length: 8}
      - expect_completions: {}
        shows: [6.2.4/ghost-acknowledge]

  - id: requester/ghost/sack-hides-no-loss
    summary: A SACK that names a PSN before it is sent does not stop that packet from being resent when it is NACKed.
    role: requester
    matrix: {kind: [sack, sack_bitmap, sack_trigger], packet: [2, 5]}
    steps:
      - connect: {}
      - post: {length: 8}
      - expect_completions: {}
      - peer: {acks: never}
      - post: {length: 8}
      - expect_sent: {packets: 2}
      - wait: {ns: 10000}
      - forge: {kind: $kind, packet: $packet}
      - peer: {acks: always}
      - refuse: {packets: [$packet], reason: trimmed}
      - post: {packets: 6}
      - expect_completions: {within: feedback}
        shows: [6.2.4/ghost-acknowledge]

  - id: requester/ghost/sack-opens-no-window
    summary: A SACK whose cumulative PSN was never sent neither covers a lost packet nor moves the window.
    role: requester
    matrix: {packet: [1, 60]}
    steps:
      - connect: {}
      - lose: {packets: [0], times: always}
      - post: {length: 8}
      - expect_sent: {packets: 1}
      - forge: {kind: sack, packet: $packet}
      - send_nack: {packet: 0, reason: trimmed}
      - expect_resent: {packets: [0]}
        shows: [6.2.4/ghost-acknowledge]
      - post: {packets: 128 * $mpr_resolution + 12}
      - expect_stall: {at_most: 128 * $mpr_resolution}
        shows: [6.2.4/ghost-acknowledge]

  - id: requester/ghost/damaged-reply
    summary: A reply with a wrong iCRC or version, or for another QP, changes nothing.
    role: requester
    matrix:
      kind: [ack, nak, fatal_nack]
      damage:
        - {name: icrc, bad_crc: true, fields: {}}
        - {name: version, bad_crc: false, fields: {bth.tver: 2}}
        - {name: other-qp, bad_crc: false, fields: {bth.dqp: 0xFEDCBA}}
    steps:
      - connect: {}
      - hold: {}
      - post: {length: 8}
      - expect_sent: {packets: 1}
      - forge: {kind: $kind, packet: 0, bad_crc: $damage.bad_crc, fields: $damage.fields}
      - expect_completions: {statuses: []}
        shows: [6.2.4/response-validation]
      - heal: {}
      - expect_completions: {}
        shows: [6.2.4/response-validation]

  - id: requester/ghost/answer-to-no-probe
    summary: The id and the PSN of a probe's answer are not taken for a packet that has arrived.
    role: requester
    steps:
      - connect: {}
      - lose: {packets: [0]}
      - post: {length: 8}
      - expect_sent: {packets: 1}
      - forge: {kind: probe_answer, packet: 0}
      - send_nack: {packet: 0, reason: trimmed}
      - expect_completions: {within: feedback}
        shows: [7.4.6/probe-id-is-no-offset, 7.4.6/probe-psn-reserved]

  - id: requester/ghost/foreign-syndrome
    summary: An RNR NAK, a sequence error or a reserved syndrome, none of which MRC has, is not taken for success.
    role: requester
    matrix: {syndrome: [0x20, 0x3F, 0x40, 0x60, 0x7F]}
    steps:
      - connect: {}
      - peer: {acks: never}
      - post: {length: 8}
      - expect_sent: {packets: 1}
      - forge: {kind: ack, packet: 0, fields: {aeth.syndrome: $syndrome}}
      - expect_no_success: {}
        shows: [7.2.1/outcome-from-transport]

  - id: requester/ghost/damaged-sack
    summary: A SACK with a wrong iCRC or version does not stop its packet from being resent.
    role: requester
    matrix:
      damage:
        - {name: icrc, bad_crc: true, fields: {}}
        - {name: version, bad_crc: false, fields: {bth.tver: 1}}
    steps:
      - connect: {}
      - lose: {packets: [0]}
      - post: {length: 8}
      - expect_sent: {packets: 1}
      - forge: {kind: sack, packet: 0, bad_crc: $damage.bad_crc, fields: $damage.fields}
      - send_nack: {packet: 0, reason: trimmed}
      - expect_completions: {within: feedback}
        shows: [6.2.4/response-validation]
