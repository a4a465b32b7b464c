scenarios:
  - id: responder/sequence/first-psn-and-wrap
    summary: The responder starts at any PSN, and counts across the wrap and across the middle of the space.
    role: responder
    matrix: {rq_psn: [1, 0x7FFFFE, 0xFFFFFD, 0xFFFFFF], opcode: [write, send, read]}
    steps:
      - connect: {settings: {rq_psn: $rq_psn}}
      - prepare: {batch: [{opcode: $opcode, packets: 3}, {packets: 2}]}
      - send: {}
      - expect_delivered: {}
        shows: [sequence/expected-psn]

  - id: responder/sequence/request-ahead
    summary: >-
      A request beyond a lost one is answered with a sequence NAK and is not carried out, until it comes again in its
      turn.
    role: responder
    matrix: {opcode: [write, send, write_imm, read], rq_psn: [0, 0xFFFFFE]}
    steps:
      - connect: {settings: {rq_psn: $rq_psn}}
      - prepare: {opcode: [write, write, $opcode]}
      - send: {packets: [0]}
      - expect_ack: {}
      - send: {packets: [2]}
      - expect_untouched: {}
        shows: [sequence/gap-not-executed]
      - expect_nak: {statuses: [sequence_error]}
        shows: [sequence/gap-nak]
      - send: {packets: [1, 2]}
      - expect_delivered: {}
        shows: [sequence/gap-is-recovered]

  - id: responder/sequence/gap-in-a-message
    summary: A message goes on from its lost packet.
    role: responder
    matrix: {opcode: [write, send_imm], lost: [0, 1, 2]}
    steps:
      - connect: {}
      - prepare: {opcode: $opcode, packets: 4}
      - send: {skip: [$lost]}
      - expect_nak: {statuses: [sequence_error]}
        shows: [sequence/gap-nak]
      - send: {packets: [$lost, 1, 2, 3]}
      - expect_delivered: {}
        shows: [sequence/gap-is-recovered]

  - id: responder/sequence/far-ahead
    summary: Any PSN in the half of the space that lies ahead is out of sequence, and no duplicate.
    role: responder
    matrix: {ahead: [1, 0x100, 0x10000, 0x400000, 0x7FFFFF]}
    steps:
      - connect: {}
      - prepare: {}
      - send_unacceptable: {fields: {bth.psn: $ahead}}
      - expect_nak: {statuses: [sequence_error]}
        shows: [sequence/gap-nak]
      - expect_untouched: {}
        shows: [sequence/gap-not-executed]
      - send: {}
      - expect_delivered: {}
        shows: [sequence/gap-is-recovered]

  - id: responder/sequence/one-nak-for-each-gap
    summary: The responder sends one NAK for all the requests behind a gap, and another for the next gap.
    role: responder
    matrix: {opcode: [write, send]}
    steps:
      - connect: {}
      - prepare: {opcode: $opcode, count: 4}
      - send: {packets: [1, 2, 3], ack_request: all}
      - expect_packet: {opcode: ack, where: {aeth.syndrome: 0x60}}
        shows: [sequence/gap-nak]
      - expect_no_packet: {opcode: ack, where: {aeth.syndrome: 0x60}}
        shows: [sequence/one-nak-for-a-gap]
      - send: {packets: [0, 1, 3]}
      - expect_nak: {statuses: [sequence_error]}
        shows: [sequence/gap-is-recovered]
      - send: {packets: [2, 3]}
      - expect_delivered: {}
        shows: [sequence/gap-is-recovered]

  - id: responder/sequence/two-qps
    summary: A gap on one QP does not hold up another QP whose messages are interleaved with it.
    role: responder
    matrix: {opcode: [write, send]}
    steps:
      - connect: {}
      - connect: {qp: other, settings: {rq_psn: 500}}
      - prepare: {opcode: $opcode, packets: 3}
      - prepare: {opcode: $opcode, packets: 3, qp: other}
      - send: {packets: [0, 2]}
      - expect_nak: {statuses: [sequence_error]}
      - send: {qp: other}
      - expect_ack: {}
        shows: [sequence/qps-are-independent]
      - send: {packets: [1, 2]}
      - expect_delivered: {}
        shows: [sequence/qps-are-independent]

  - id: responder/ack/asked-within-a-message
    summary: A First or Middle packet that asks for an acknowledgment gets one.
    role: responder
    matrix: {opcode: [write, send]}
    steps:
      - connect: {}
      - prepare: {opcode: $opcode, packets: 3}
      - send: {packets: [0]}
      - expect_ack: {}
        shows: [ack/on-request]
      - send: {packets: [1]}
      - expect_ack: {}
        shows: [ack/on-request]

  - id: responder/ack/msn
    summary: The MSN in a read's response counts that read and all messages before it.
    role: responder
    when: $max_qp_rd_atom >= 2
    matrix: {opcode: [write, send, write_imm, read], packets: [1, 3]}
    steps:
      - connect: {}
      - prepare: {batch: [{}, {opcode: $opcode, packets: $packets}]}
      - send: {}
      - expect_delivered: {}
      - prepare: {opcode: read}
      - send: {}
      - expect_packet: {opcode: read_response_only, where: {bth.psn: $packets + 1}, fields: {aeth.msn: 3}}
        shows: [ack/msn-counts-messages]

  - id: responder/ack/msn-of-an-atomic
    summary: An atomic counts as a message in its own response.
    role: responder
    needs: [atomics]
    matrix: {opcode: [fetch_add, compare_swap]}
    steps:
      - connect: {}
      - prepare: {opcode: [write, $opcode]}
      - send: {}
      - expect_packet: {opcode: atomic_ack, fields: {aeth.msn: 2}}
        shows: [ack/msn-counts-messages]

  - id: responder/rnr/no-receive
    summary: A message without a receive is answered with an RNR NAK, and gets through once there is one.
    role: responder
    needs: [rnr_nak]
    matrix: {opcode: [send, send_imm, write_imm], packets: [1, 2]}
    steps:
      - connect: {}
      - prepare: {opcode: $opcode, packets: $packets, receive: false}
      - send: {}
      - expect_nak: {statuses: [rnr]}
        shows: [rnr/nak]
      - post_receives: {}
      - wait: {ns: 10000}
      - send: {packets: [0, $packets - 1]}
      - expect_delivered: {}
        shows: [rnr/is-recovered]

  - id: responder/rnr/timer
    summary: The RNR NAK asks for at least the wait that the QP was given. The code 0 is the longest.
    role: responder
    needs: [rnr_nak]
    matrix:
      timer: [{name: 30us, code: 3}, {name: 491ms, code: 31}, {name: 655ms, code: 0}]
    steps:
      - connect: {settings: {min_rnr_timer: $timer.code}}
      - prepare: {opcode: send, receive: false}
      - send: {}
      - expect_nak: {statuses: [rnr]}
      - expect_packet: {opcode: ack, where: {aeth.syndrome: {min: 0x20, max: 0x3F}}}
        save: nak
      - expect_true:
          condition: $nak.aeth.syndrome == 0x20 or ($timer.code > 0 and $nak.aeth.syndrome >= 0x20 + $timer.code)
          otherwise: the RNR NAK asks for a shorter wait than min_rnr_timer
        shows: [rnr/timer-field]

  - id: responder/rnr/requests-behind
    summary: The requests that were already on their way behind an RNR NAK are dropped.
    role: responder
    needs: [rnr_nak]
    steps:
      - connect: {}
      - prepare: {opcode: [send, write], receive: false}
      - send: {}
      - expect_nak: {statuses: [rnr]}
      - expect_untouched: {}
        shows: [sequence/gap-not-executed]
      - expect_no_packet: {opcode: ack, where: {aeth.syndrome: 0x60}}
        shows: [rnr/later-requests-dropped]
