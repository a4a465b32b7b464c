scenarios:
  - id: requester/completion/not-on-a-sack
    summary: A write that is SACKed completes only when its Transport ACK comes.
    role: requester
    matrix: {packets: [1, 3]}
    steps:
      - connect: {}
      - peer: {acks: never}
      - post: {packets: $packets}
      - expect_sent: {packets: $packets}
      - expect_completions: {statuses: []}
        shows: [7.2.1/no-outcome-from-sack]
      - send_ack: {through: $packets - 1}
      - expect_completions: {within: feedback}
        shows: [7.2.1/outcome-from-transport]

  - id: requester/completion/sacked-then-naked
    summary: A write that was SACKed fails when a NAK follows.
    role: requester
    steps:
      - connect: {}
      - peer: {acks: never}
      - post: {length: 8}
      - expect_sent: {packets: 1}
      - wait: {ns: 10000}
      - send_ack: {through: 0, nak: remote_access_error}
      - expect_completions: {statuses: [rem_access_err], within: feedback}
        shows: [7.2.1/outcome-from-transport, 6.2.4/remote-error]

  - id: requester/completion/without-any-sack
    summary: A write whose SACK was lost completes, on its Transport ACK alone or once a later SACK gets through.
    role: requester
    steps:
      - connect: {settings: {timeout: short}}
      - peer: {sacks: never}
      - post: {length: 8}
      - expect_sent: {packets: 1}
      - expect_not_resent: {timeouts: 2}
        shows: [7.2.1/arrival-from-ack]
        go_on: true
      - peer: {sacks: always}
      - expect_completions: {}
        shows: [7.2.1/outcome-from-transport]

  - id: requester/completion/as-far-as-the-ack-goes
    summary: An ACK completes the messages that end at or before its PSN, and no other.
    role: requester
    matrix:
      psn: [0, 0xFFFFFD]
      ack:
        - {name: mid-first, packet: 0, statuses: []}
        - {name: end-of-first, packet: 1, statuses: [success]}
        - {name: end-of-second, packet: 2, statuses: [success, success]}
        - {name: before-the-last, packet: 4, statuses: [success, success]}
    steps:
      - connect: {settings: {sq_psn: $psn}}
      - peer: {acks: never}
      - post: {batch: [{packets: 2}, {length: 4}, {packets: 3}]}
      - expect_sent: {packets: 6}
      - wait: {ns: 10000}
      - send_ack: {through: $ack.packet}
      - expect_completions: {statuses: $ack.statuses, within: feedback}
        shows: [7.2.1/outcome-from-transport]
      - send_ack: {through: 5}
      - expect_completions: {within: feedback}
        shows: [6.2.4/no-implied-nak]

  - id: requester/completion/stale-acks
    summary: An ACK that is overtaken or repeated completes nothing twice and is no error.
    role: requester
    matrix: {psn: [0, 0xFFFFFE]}
    steps:
      - connect: {settings: {sq_psn: $psn}}
      - peer: {acks: never}
      - post: {length: 8, count: 4}
      - expect_sent: {packets: 4}
      - send_ack: {through: 2}
      - send_ack: {through: 0}
      - send_ack: {through: 2}
      - expect_completions: {statuses: [success, success, success]}
        shows: [6.2.4/no-implied-nak]
      - send_ack: {through: 3}
      - expect_completions: {within: feedback}
        shows: [6.2.4/no-implied-nak]
      - expect_not_resent: {}
        shows: [7.4.5/no-spurious-resend]

  - id: requester/completion/every-reply-doubled
    summary: The network doubles every reply, and each write still completes once.
    role: requester
    steps:
      - connect: {}
      - peer: {copies: 2}
      - post: {packets: 2, count: 4}
      - expect_completions: {within: feedback}
        shows: [6.2.4/no-implied-nak]
      - expect_not_resent: {}
        shows: [7.4.5/no-spurious-resend]

  - id: requester/completion/in-order-despite-loss
    summary: Later writes that have arrived whole wait for an earlier one that lost a packet.
    role: requester
    matrix: {lost: [0, 1, 3]}
    steps:
      - connect: {settings: {timeout: short}}
      - lose: {packets: [$lost]}
      - post: {batch: [{packets: 2}, {length: 4}, {packets: 2}, {length: 4}]}
      - expect_completions: {}
        shows: [6.2.1/completion-order]

  - id: requester/completion/reserved-fields-in-feedback
    summary: The reserved fields of a SETH, CC_STATE or NETH are ignored.
    role: requester
    steps:
      - connect: {}
      - peer:
          fields:
            {seth.reserved: 0x1FF, seth.reserved2: 7, seth.reserved3: 1, seth.reserved4: 0xFF, cc_state.reserved: 1,
             neth.reserved: 0xFFFF, neth.reserved2: 0xFF, neth.reserved3: 0xFF}
      - refuse: {packets: [1], reason: trimmed}
      - post: {packets: 3}
      - expect_completions: {within: feedback}
        shows: [7.5.5/reserved-fields]

  - id: requester/completion/unused-bits-in-feedback
    summary: The unused bits of a SACK or NACK are ignored.
    role: requester
    matrix:
      change:
        - {name: flags, fields: {bth.se: 1, bth.m: 1}}
        - {name: pad, fields: {bth.pad: 3}}
        - {name: reserved, fields: {bth.variant_reserved: 0xFF, bth.invariant_reserved: 15}}
        - {name: cc-flags, fields: {seth.cc_fl: 15, neth.cc_fl: 15, neth.vendor_info: 0xA5}}
    steps:
      - connect: {}
      - peer: {fields: $change.fields}
      - refuse: {packets: [1], reason: trimmed}
      - post: {packets: 3}
      - expect_completions: {within: feedback}
        shows: [7.5.5.3/unused-bits-ignored]
