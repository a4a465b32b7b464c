# The grounds for dropping an ack, at their edges.
scenarios:
  - id: requester/discard/first-ack-is-old
    summary: An ack older than twice MaxRTO is dropped even when no RTT has been measured.
    role: requester
    needs: [write]
    steps:
      - connect: {window: 1, measured: false}
        save: link
      - hold: {}
      - post: {packets: 1}
      - expect_sent: {}
      - send_ack: {through: 0, cdmsn: 0, age_ns: 9 * $link.rto_max_ns // 4, pretend: true}
      - expect_pending: {}
        shows: [4.2.3/discard-old-ack]
      - heal: {}
      - expect_completions: {}
        shows: [5.4/ghost-ack-dropped]

  - id: requester/discard/next-number-is-counted
    summary: An ack for the very next FSN or MSN is counted like one that is far ahead.
    role: requester
    needs: [write, $cause.needs]
    matrix:
      cause:
        - {name: acks_discarded_cfsn, needs: [], through: 1, cdmsn: -1, shows: 4.2.3/count-unsent-cfsn}
        - {name: acks_discarded_cdmsn, needs: [cdmsn_completion], through: 0, cdmsn: 1, shows: 4.2.3/count-unsent-cdmsn}
    steps:
      - connect: {window: 1}
      - hold: {}
      - post: {packets: 1}
      - expect_sent: {}
      - send_ack: {through: $cause.through, cdmsn: $cause.cdmsn, pretend: true}
      - expect_counter: {name: $cause.name, value: 1}
        shows: [$cause.shows]

  - id: requester/widths/timestamp-wrap
    summary: The ack of a packet that was stamped just before the timestamp wrapped is not taken for an old one.
    role: requester
    needs: [write]
    tags: [long, timed]
    steps:
      - connect: {window: 1}
      - await_timestamp_wrap: {}
      - post: {length: 8}
      - expect_completions: {at_once: true}
        shows: [4.2.3/only-six-discards]
