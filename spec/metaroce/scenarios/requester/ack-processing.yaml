scenarios:
  - id: requester/acks/cumulative-fsn-is-exact
    summary: One ack completes every message up to its Cumulative FSN, and none beyond.
    role: requester
    needs: [write]
    matrix: {through: [0, 1, 3]}
    steps:
      - connect: {window: 5}
      - hold: {}
      - post: {count: 5, packets: 1}
      - expect_sent: {}
      - send_ack: {through: $through}
      - expect_completions: {messages: [0, $through], at_once: true}
        shows: [8.5/process-cfsn]
      - expect_pending: {messages: [$through + 1, 4]}
        shows: [3.1/complete-after-ack]

  - id: requester/acks/cumulative-fsn-retires-data
    summary: Data that an ack of any cumulative status covers is not sent again, though the CDMSN lags.
    role: requester
    needs: [write]
    matrix:
      ack:
        - {name: in-order, received: [], refused: []}
        - {name: selective, received: [3], refused: []}
        - {name: brnr, received: [], refused: [3]}
    steps:
      - connect: {window: 4}
        save: link
      - hold: {}
      - post: {packets: 3}
      - expect_sent: {}
      - post: {packets: 1}
      - expect_sent: {}
      - send_ack: {through: 1, received: $ack.received, refused: $ack.refused}
      - heal: {}
      - expect_completions: {}
      - expect_not_resent: {packets: [0, 1], ns: 2 * $link.rto_ns}
        shows: [8.5/process-cfsn]

  - id: requester/acks/timeout-spares-acknowledged-data
    summary: After a partial ack, a timeout resends only what lies beyond the Cumulative FSN.
    role: requester
    needs: [write]
    steps:
      - connect: {window: 5}
      - hold: {}
      - post: {packets: 5}
      - expect_sent: {}
      - send_ack: {through: 2}
      - expect_timeout: {}
        shows: [4.5.2/resend-on-timeout]
      - expect_burst: {packets: [3, 4]}
        shows: [8.5/process-cfsn]

  - id: requester/acks/lagging-cdmsn
    summary: A message completes although each ack's CDMSN is behind, as long as later acks catch up (Figure 4.5).
    role: requester
    needs: [write]
    matrix: {lag: [1, 2]}
    steps:
      - connect: {window: 4}
      - set_receiver: {cdmsn_lag: $lag}
      - post: {count: 4, packets: 1}
      - expect_sent: {}
      - expect_completions: {messages: [0, 1], at_once: true}
        shows: [4.2.3/only-six-discards]
      - set_receiver: {cdmsn_lag: 0}
      - expect_completions: {}
        shows: [8.5/process-cfsn]

  - id: requester/acks/cdmsn-is-solicited
    summary: A sender that is waiting for the CDMSN resends delivered data to get an ack that reports it.
    role: requester
    needs: [write, cdmsn_solicitation]
    steps:
      - connect: {window: 1}
      - hold: {times: 1}
      - post: {packets: 1}
      - expect_sent: {}
      - send_ack: {through: 0, cdmsn: -1}
      - expect_completions: {}
      - expect_resent: {packets: [0], within: now}
        shows: [8.5.5/solicit-cdmsn]

  - id: requester/acks/lagging-cumulative-fsn
    summary: A SACK whose first bits are set shows no hole, and acknowledges those packets.
    role: requester
    needs: [write, sack_vector]
    matrix: {through: [-1, 0]}
    steps:
      - connect: {window: 3}
      - hold: {}
      - post: {packets: 3}
      - expect_sent: {}
      - send_ack: {through: $through, received_from: $through + 1, highest: 2, cdmsn: -1}
      - expect_resends: {}
        shows: [4.6/sack-immediate]
      - expect_completions: {}
        shows: [8.5.9/process-vector]

  - id: requester/acks/cumulative-fsn-behind-una
    summary: An ack whose Cumulative FSN is behind snd.una is not stale, as long as its Max FSN is new.
    role: requester
    needs: [write, sack_vector]
    steps:
      - connect: {window: 3}
      - hold: {}
      - post: {count: 3, packets: 1}
      - expect_sent: {}
      - send_ack: {through: -1, received: [0, 1]}
      - wait: {}
      - send_ack: {through: -1, received: [0, 1, 2]}
      - expect_completions: {at_once: true}
        shows: [4.2.3/only-six-discards]

  - id: requester/acks/qps-are-apart
    summary: An ack for one QP does not acknowledge the same flow and FSN on another.
    role: requester
    needs: [write]
    when: $max_qps > 1
    steps:
      - connect: {}
      - connect: {qp: other}
      - hold: {}
      - post: {packets: 1}
      - post: {qp: other, packets: 1}
      - expect_completions: {qp: other}
      - expect_pending: {}
        shows: [3.1/complete-after-ack]
      - heal: {}
      - expect_completions: {}
        shows: [8.5/process-cfsn]

  - id: requester/acks/doubled-and-reordered
    summary: An ack that arrives twice, or after a newer one, undoes nothing and completes nothing twice.
    role: requester
    needs: [write]
    steps:
      - connect: {window: 5}
      - hold: {}
      - post: {count: 5, packets: 1}
      - expect_sent: {}
      - send_ack: {through: 2, received: [4]}
      - send_ack: {through: 2, received: [4]}
      - send_ack: {through: 0, received: [4], cdmsn: 0}
      - send_ack: {through: 0, cdmsn: 0}
      - expect_resends: {optional: [3]}
        shows: [4.6/sack-resends-once]
      - heal: {}
      - expect_completions: {}
        shows: [8.5/process-cfsn]

  - id: requester/acks/flows-are-apart
    summary: An ack on one flow does not acknowledge the same FSNs on another.
    role: requester
    needs: [write, fast_start]
    when: $max_tx_flows >= 2
    matrix: {held: [0, 1]}
    steps:
      - connect: {window: 4, flows: 2, measured: false}
      - steer: {action: hold, flows: [$held]}
      - post: {packets: 4}
      - expect_sent: {}
      - expect_timeout: {flow: $held, rto_ns: 1, at_most_ns: 200000000}
        shows: [4.5.2/resend-on-timeout]
      - expect_pending: {}
        shows: [3.1/complete-after-ack]
      - heal: {}
      - expect_completions: {}
        shows: [8.5/process-cfsn]

  - id: requester/acks/una-follows-the-acks
    summary: UNA stays at a hole while later packets are acknowledged, and moves on when it is filled (Figure 4.11).
    role: requester
    needs: [write]
    steps:
      - connect: {window: 6, settings: {sack_retransmit: false}}
      - hold: {packets: [1]}
      - post: {packets: 4}
      - expect_sent: {}
      - wait: {}
      - post: {packets: 1}
      - expect_sent: {}
      - expect_header: {packet: 1}
        save: hole
      - expect_header: {packet: 4, which: last, fields: {meth.una: {max: $hole.meth.fsn}}}
        shows: [4.4.1/una-not-ahead]
      - heal: {}
      - expect_completions: {}
      - post: {packets: 12}
      - expect_completions: {}
      - expect_header: {packet: 16, which: last, fields: {meth.una: {min: $hole.meth.fsn + 4}}}
        shows: [4.10/una-passes-refused]

  - id: requester/acks/one-ack-for-a-request-and-a-write
    summary: An ack that covers a read or an atomic together with a later write does not stand in for the response.
    role: requester
    needs: [write, $op.needs]
    matrix: {op: [{name: read, needs: read}, {name: read_imm, needs: read_imm}, {name: fetch_add, needs: atomics}]}
    steps:
      - connect: {window: 2}
      - set_receiver: {responds: false}
      - hold: {}
      - post: {opcode: [$op.name, write], length: 8}
      - expect_sent: {}
      - send_ack: {through: 1}
      - expect_pending: {}
        shows: [3.1/complete-after-ack]
      - send_response: {}
      - expect_completions: {}
        shows: [3.1/complete-after-ack]
