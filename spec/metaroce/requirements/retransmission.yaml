# Section 9.1: selective acknowledgment and the marking of retransmissions.
requirements:
  - id: 4.6.1/configure-sack-enable
    level: must
    role: requester
    needs: [sack_vector]
    interpretations: [sack-vector-optional]
    statement: Whether SACKs cause retransmission can be set for the whole device.
    listed: 9.1 Reliability / SACK / Retransmission
    row: 1
  - id: 4.6.1/configure-sack-enable-per-qp
    level: may
    is_a_setting: true
    role: requester
    statement: Whether SACKs cause retransmission can be set for each QP.
    listed: 9.1 Reliability / SACK / Retransmission
    row: 2
  - id: 4.6.1/configure-sack-delay
    level: must
    role: requester
    needs: [sack_vector]
    interpretations: [sack-vector-optional]
    statement: Whether retransmission on a SACK is immediate or delayed can be set for the whole device.
    listed: 9.1 Reliability / SACK / Retransmission
    row: 3
  - id: 4.6.1/configure-sack-delay-per-qp
    level: may
    is_a_setting: true
    role: requester
    statement: Whether retransmission on a SACK is immediate or delayed can be set for each QP.
    listed: 9.1 Reliability / SACK / Retransmission
    row: 4
  - id: 4.6.1/configure-sack-tolerance
    level: must
    role: requester
    needs: [sack_vector]
    interpretations: [sack-vector-optional]
    statement: The reordering tolerated in delayed mode, as a fraction of the flow window, can be set for the whole device.
    listed: 9.1 Reliability / SACK / Retransmission
    row: 5
  - id: 4.6.1/configure-sack-tolerance-per-qp
    level: may
    is_a_setting: true
    role: requester
    statement: The reordering tolerated in delayed mode, as a fraction of the flow window, can be set for each QP.
    listed: 9.1 Reliability / SACK / Retransmission
    row: 6
  - id: 4.2.2/configure-ack-traffic-class
    level: must
    role: responder
    statement: The traffic class of acks can be set for the whole device.
    listed: 9.1 Reliability / SACK / Retransmission
    row: 7
  - id: 4.2.2/configure-ack-traffic-class-per-qp
    level: may
    is_a_setting: true
    role: responder
    statement: The traffic class of acks can be set for each QP.
    listed: 9.1 Reliability / SACK / Retransmission
    row: 8
  - id: 4.2.2/ack-own-traffic-class
    level: should
    role: responder
    statement: Acks can travel in a traffic class other than that of the data.
    listed: 9.1 Reliability / SACK / Retransmission
    row: 9
  - id: 4.2.2/ack-within-2us
    level: should
    role: responder
    statement: An ack that is due goes out, or is superseded, within 2 microseconds.
    listed: 9.1 Reliability / SACK / Retransmission
    row: 10
  - id: 4.2.2/ack-true-state
    level: must
    role: responder
    statement: The ack for an unexpected or out-of-sequence packet says exactly what has been received.
    listed: 9.1 Reliability / SACK / Retransmission
    row: 11
  - id: 6.1.1/fwnd-max-256
    level: must
    role: requester
    statement: FWND_max can be 256.
    listed: 9.1 Reliability / SACK / Retransmission
    row: 12
  - id: 6.1.1/fwnd-max-128
    level: must
    role: requester
    statement: FWND_max can be 128.
    listed: 9.1 Reliability / SACK / Retransmission
    row: 13
  - id: 6.1.1/fwnd-max-64
    level: must
    role: requester
    statement: FWND_max can be 64.
    listed: 9.1 Reliability / SACK / Retransmission
    row: 14
  - id: 8.5.5/solicit-cdmsn
    level: may
    role: requester
    statement: With nothing left to send, the sender resends old data to learn the CDMSN.
    listed: 9.1 Reliability / SACK / Retransmission
    row: 15
    interpretations: [stale-duplicate-ack]
    untested: Its vector runs only on a device that takes up this option, and the reference does not.
  - id: 4.6/sack-immediate
    level: must
    role: requester
    needs: [sack_vector]
    statement: In immediate mode, a missing packet is resent on the first SACK that shows it to be missing.
    listed: 9.1 Reliability / SACK / Retransmission
    row: 16
    interpretations: [sack-vector-optional, cursor-example]
  - id: 4.6.1/sack-delayed
    level: must
    role: requester
    needs: [sack_vector]
    interpretations: [sack-vector-optional]
    statement: In delayed mode, a hole is resent only once Max FSN is far enough beyond it.
    listed: 9.1 Reliability / SACK / Retransmission
    row: 17
    presupposes: [4.6.1/configure-sack-delay]
  - id: 4.6/sack-resends-once
    level: must
    role: requester
    needs: [sack_vector]
    interpretations: [sack-vector-optional]
    statement: Until a timeout, a missing packet is not resent again because further SACKs still show it to be missing.
    listed: 9.1 Reliability / SACK / Retransmission
    row: 18
  - id: 4.6/sack-not-beyond-max-fsn
    level: must
    role: requester
    statement: A SACK causes no retransmission of packets beyond its Max FSN.
    listed: 9.1 Reliability / SACK / Retransmission
    row: 19
  - id: 4.6/continue-after-rto-burst
    level: must
    role: requester
    statement: If a timeout resent only part of the window, the retransmission continues from that point as acks arrive.
    listed: 9.1 Reliability / SACK / Retransmission
    row: 20
    presupposes: [4.5.3/configure-rto-count]
  - id: 4.2.3/max-fsn-excludes-dropped
    level: must
    role: responder
    statement: A packet dropped as out of window does not move Max FSN.
    listed: 9.1 Reliability / SACK / Retransmission
    row: 21
  - id: 4.6/resend-r-bit
    level: must
    role: both
    statement: Every retransmission has the R bit set.
    listed: 9.1 Retransmissions are marked
    row: 1
  - id: 4.6/resend-t-bit
    level: should
    role: both
    statement: A retransmission by timeout has the T bit set.
    listed: 9.1 Retransmissions are marked
    row: 2
    interpretations: [level-conflicts]
  - id: 4.6/resend-hop-limit
    level: may
    role: both
    needs: [hop_limit_marking]
    statement: A retransmission on unchanged entropy sets the top bit of the hop limit.
    listed: 9.1 Retransmissions are marked
    row: 3
  - id: 9.1/count-resends
    level: must
    role: requester
    statement: The device counts packets resent.
    listed: 9.1 Retransmissions are marked
    row: 4
  - id: 9.1/count-resends-per-qp
    level: may
    role: requester
    statement: Each QP counts packets resent.
    listed: 9.1 Retransmissions are marked
    row: 5
  - id: 4.6/count-sack-resends
    level: must
    role: requester
    needs: [sack_vector]
    interpretations: [sack-vector-optional]
    statement: The device counts packets resent because of a SACK.
    listed: 9.1 Retransmissions are marked
    row: 6
  - id: 4.6/count-sack-resends-per-qp
    level: may
    role: requester
    statement: Each QP counts packets resent because of a SACK.
    listed: 9.1 Retransmissions are marked
    row: 7
  - id: 8.2/count-spurious-resends
    level: must
    role: responder
    statement: The device counts retransmissions received that it already had.
    listed: 9.1 Retransmissions are marked
    row: 8
  - id: 8.2/count-spurious-resends-per-qp
    level: may
    role: responder
    statement: Each QP counts retransmissions received that it already had.
    listed: 9.1 Retransmissions are marked
    row: 9
  - id: 8.2/count-necessary-resends
    level: must
    role: responder
    statement: The device counts marked retransmissions received that it still lacked.
    listed: 9.1 Retransmissions are marked
    row: 10
  - id: 8.2/count-necessary-resends-per-qp
    level: may
    role: responder
    statement: Each QP counts marked retransmissions received that it still lacked.
    listed: 9.1 Retransmissions are marked
    row: 11
