scenarios:
  - id: requester/retry/sequence-nak
    summary: A sequence NAK makes the requester go back to the packet that was lost.
    role: requester
    matrix: {opcode: [write, send_imm], lost: [0, 1, 2], sq_psn: [0, 0xFFFFFE]}
    steps:
      - connect: {window: 4, settings: {sq_psn: $sq_psn}}
      - lose: {packets: [$lost]}
      - hold: {}
      - post: {opcode: $opcode, packets: 4}
      - expect_sent: {}
      - heal: {}
      - expect_resent: {packets: [$lost, 3]}
        shows: [retry/on-sequence-nak]
      - expect_completions: {}
        shows: [retry/on-sequence-nak]

  - id: requester/retry/sequence-nak-between-messages
    summary: When the requester goes back to a lost packet, it also resends the later messages of other kinds.
    role: requester
    matrix: {lost: [write_imm, send, read]}
    steps:
      - connect: {window: 4}
      - lose: {packets: [1]}
      - hold: {}
      - post: {opcode: [write, $lost, send_imm, write]}
      - expect_sent: {}
      - heal: {}
      - expect_resent: {packets: [1, 2, 3]}
        shows: [retry/on-sequence-nak]
      - expect_completions: {}
        shows: [retry/on-sequence-nak]

  - id: requester/retry/last-packet-lost
    summary: When the last request is lost, the timer causes its retransmission.
    role: requester
    needs: [$work.needs]
    matrix:
      work:
        - {name: write, opcode: write, packets: 1, lost: 0, needs: ipv6}
        - {name: long-write, opcode: write_imm, packets: 3, lost: 2, needs: ipv6}
        - {name: send, opcode: send, packets: 2, lost: 1, needs: ipv6}
        - {name: read, opcode: read, packets: 2, lost: 0, needs: ipv6}
        - {name: atomic, opcode: compare_swap, packets: 1, lost: 0, needs: atomics}
    steps:
      - connect: {settings: {timeout: short}}
      - lose: {packets: [$work.lost]}
      - post: {opcode: $work.opcode, packets: $work.packets}
      - expect_resent: {packets: [$work.lost], within: timer}
        shows: [retry/on-timeout]
      - expect_completions: {}
        shows: [retry/on-timeout]

  - id: requester/retry/response-lost
    summary: The requester asks again for a response that was lost, and a read still gets all its bytes.
    role: requester
    needs: [$work.needs]
    matrix:
      work:
        - {name: ack, opcode: write, packets: 1, lost: 0, needs: ipv6}
        - {name: atomic, opcode: fetch_add, packets: 1, lost: 0, needs: atomics}
        - {name: read-first, opcode: read, packets: 4, lost: 0, needs: ipv6}
        - {name: read-middle, opcode: read, packets: 4, lost: 1, needs: ipv6}
        - {name: read-last, opcode: read, packets: 4, lost: 3, needs: ipv6}
    steps:
      - connect: {settings: {timeout: short}}
      - lose_responses: {psns: [$work.lost]}
      - post: {opcode: $work.opcode, packets: $work.packets}
      - expect_resent: {packets: [0], within: timer}
        shows: [retry/on-timeout]
      - expect_completions: {}
        shows: [retry/on-timeout]

  - id: requester/retry/timer
    summary: The timer expires between one and four times its nominal length.
    role: requester
    tags: [timed]
    matrix: {timeout: [8, 11, 16]}
    when: $timeout >= $min_timeout
    steps:
      - connect: {settings: {timeout: $timeout}}
      - lose: {}
      - post: {}
      - expect_resent: {packets: [0], within: timer}
        shows: [retry/on-timeout]
      - expect_resent: {packets: [0], within: now, after_ns: 4096 << $timeout}
        shows: [retry/not-early]
      - expect_resent: {packets: [0], within: now, by_ns: 4 * 4096 << $timeout}
        shows: [retry/not-late]

  - id: requester/retry/timer-off
    summary: With a timeout of 0 the requester waits for as long as it takes.
    role: requester
    steps:
      - connect: {settings: {timeout: 0}}
      - hold: {}
      - post: {}
      - expect_sent: {}
      - wait: {ns: 8 * 4096 << $min_timeout}
      - expect_not_resent: {}
        shows: [retry/timer-off]
      - heal: {}
      - expect_completions: {}
        shows: [retry/timer-off]

  - id: requester/retry/limit
    summary: Work whose packets never arrive fails when the retry count is used up.
    role: requester
    tags: [untimed]
    matrix: {opcode: [write, read], count: [0, 1, 3, 7]}
    steps:
      - connect: {settings: {timeout: short, retry_cnt: $count}}
      - lose: {times: always}
      - post: {opcode: $opcode}
      - expect_given_up: {packet: 0, retries: $count}
        shows: [retry/limit]
      - expect_completions: {statuses: [retry_exc_err]}
        shows: [retry/limit]
      - expect_state: {state: error}
        shows: [errors/requester-state]

  - id: requester/retry/count-starts-afresh
    summary: Losses of different packets do not add up against the retry count.
    role: requester
    steps:
      - connect: {settings: {timeout: short, retry_cnt: 2}}
      - lose: {}
      - post: {}
      - expect_completions: {}
      - post: {}
      - expect_completions: {}
        shows: [retry/count-reloaded]
      - post: {}
      - expect_completions: {}
        shows: [retry/count-reloaded]

  - id: requester/rnr/retry
    summary: After an RNR NAK the requester goes back to that packet, and the work completes.
    role: requester
    matrix:
      work:
        - {name: send, opcode: send, packets: 1, refused: 1}
        - {name: long-send, opcode: send_imm, packets: 3, refused: 1}
        - {name: write-with-immediate, opcode: write_imm, packets: 3, refused: 3}
        - {name: write, opcode: write, packets: 1, refused: 1}
        - {name: read, opcode: read, packets: 2, refused: 1}
    steps:
      - connect: {}
      - answer_with_nak: {packet: $work.refused, status: rnr}
      - post: {batch: [{}, {opcode: $work.opcode, packets: $work.packets}, {}]}
      - expect_resent: {packets: [$work.refused]}
        shows: [rnr/retry]
      - expect_completions: {}
        shows: [rnr/retry]

  - id: requester/rnr/wait
    summary: The retry comes no sooner than the RNR NAK's timer says.
    role: requester
    tags: [timed]
    matrix:
      timer: [{name: 120us, code: 7, ns: 120000}, {name: 1.28ms, code: 14, ns: 1280000}, {name: 61ms, code: 25, ns: 61440000}]
    steps:
      - connect: {}
      - answer_with_nak: {packet: 0, status: rnr, rnr_timer: $timer.code}
      - post: {opcode: send}
      - expect_resent: {packets: [0], within: timer}
        shows: [rnr/retry]
      - expect_resent: {packets: [0], within: now, after_ns: $timer.ns}
        shows: [rnr/waits]

  - id: requester/rnr/limit
    summary: A send that is always answered with an RNR NAK fails when the RNR retry count is used up.
    role: requester
    matrix: {count: [0, 1, 6]}
    steps:
      - connect: {settings: {rnr_retry: $count}}
      - answer_with_nak: {packet: 0, status: rnr, times: always}
      - post: {opcode: send}
      - expect_given_up: {packet: 0, retries: $count}
        shows: [rnr/limit]
      - expect_completions: {statuses: [rnr_retry_exc_err]}
        shows: [rnr/limit]
      - expect_state: {state: error}
        shows: [errors/requester-state]

  - id: requester/rnr/seven
    summary: With an RNR retry count of 7 the requester keeps trying, whatever its other retry count.
    role: requester
    steps:
      - connect: {settings: {rnr_retry: 7, retry_cnt: 1}}
      - answer_with_nak: {packet: 0, status: rnr, times: 10}
      - post: {opcode: send}
      - expect_completions: {}
        shows: [rnr/seven-is-endless]
