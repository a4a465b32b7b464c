# Section 9.1: asking for acks, sending them and reading them.
requirements:
  - id: 4.2.1/request-at-window-end
    level: should
    role: requester
    statement: The packet that uses up the window asks for an ack.
    listed: 9.1 Acknowledgment request bit
    row: 1
  - id: 4.2.1/request-at-batch-end
    level: should
    role: requester
    statement: The final packet of a batch asks for an ack.
    listed: 9.1 Acknowledgment request bit
    row: 2
  - id: 4.2.1/request-on-short-packet
    level: should
    role: requester
    statement: A packet with less than an MTU of data asks for an ack.
    listed: 9.1 Acknowledgment request bit
    row: 3
  - id: 4.2.1/request-on-small-window
    level: should
    role: requester
    statement: While a flow's window is only a few packets, each packet asks for an ack.
    listed: 9.1 Acknowledgment request bit
    row: 4
  - id: 4.2.1/request-on-resend
    level: must
    role: both
    statement: Every retransmission asks for an ack.
    listed: 9.1 Acknowledgment request bit
    row: 5
    interpretations: [level-conflicts]
  - id: 4.2.1/request-on-first-packet
    level: must
    role: requester
    statement: The first packet of fast start asks for an ack.
    listed: 9.1 Acknowledgment request bit
    row: 6
    needs: [fast_start]
    interpretations: [level-conflicts]
  - id: 4.2.1/request-on-first-of-flow
    level: should
    role: requester
    statement: In fast start, the first packet of each flow asks for an ack.
    listed: 9.1 Acknowledgment request bit
    row: 7
    needs: [fast_start]
  - id: 4.2.1/request-when-drained
    level: must
    role: both
    statement: The packet after which there is nothing to send asks for an ack.
    listed: 9.1 Acknowledgment request bit
    row: 8
    interpretations: [level-conflicts]
  - id: 4.2.2/ack-on-request
    level: must
    role: responder
    statement: A packet that asks for an ack is acknowledged.
    listed: 9.1 Acknowledgment generation
    row: 1
  - id: 4.2.2/ack-out-of-order
    level: must
    role: responder
    statement: A packet that arrives ahead of a gap is acknowledged without being asked.
    listed: 9.1 Acknowledgment generation
    row: 2
  - id: 4.2.2/ack-before-cnp-overflow
    level: must
    role: responder
    statement: An ack goes out before more than 15 CE marks have gathered on a flow.
    listed: 9.1 Acknowledgment generation
    row: 3
  - id: 4.2.2/ack-out-of-window
    level: must
    role: responder
    statement: A packet behind or beyond the window is acknowledged, even if it does not ask for an ack.
    listed: 9.1 Acknowledgment generation
    row: 4
  - id: 4.2.1/implicit-ack
    level: may
    role: requester
    statement: A read or atomic request does not ask for an ack, and its response stands in for one.
    listed: 9.1 Acknowledgment generation
    row: 5
    needs: [read]
    untested: Its vector runs only on a device that takes up this option, and the reference does not.
  - id: 4.2.2/ack-at-message-end
    level: should
    role: responder
    statement: The end of a message is acknowledged without being asked.
    listed: 9.1 Acknowledgment generation
    row: 6
    interpretations: [level-conflicts]
  - id: 9.1/count-acks-sent
    level: must
    role: responder
    statement: The device counts acks sent.
    listed: 9.1 Acknowledgment generation
    row: 7
  - id: 9.1/count-acks-sent-per-qp
    level: may
    role: responder
    statement: Each QP counts acks sent.
    listed: 9.1 Acknowledgment generation
    row: 8
  - id: 9.1/count-cnp-acks-sent
    level: must
    role: responder
    statement: The device counts acks sent with a nonzero CNP.
    listed: 9.1 Acknowledgment generation
    row: 9
  - id: 9.1/count-cnp-acks-sent-per-qp
    level: may
    role: responder
    statement: Each QP counts acks sent with a nonzero CNP.
    listed: 9.1 Acknowledgment generation
    row: 10
  - id: 9.1/count-sacks-sent
    level: must
    role: responder
    statement: The device counts acks sent with the out-of-order status.
    listed: 9.1 Acknowledgment generation
    row: 11
  - id: 9.1/count-sacks-sent-per-qp
    level: may
    role: responder
    statement: Each QP counts acks sent with the out-of-order status.
    listed: 9.1 Acknowledgment generation
    row: 12
  - id: 8.5/process-cfsn
    level: must
    role: requester
    statement: The Cumulative FSN of each accepted ack takes effect, with or without a vector.
    listed: 9.1 Acknowledgment contents
    row: 1
    interpretations: [nak-cumulative-fsn]
  - id: 8.5/accept-short-vector
    level: must
    role: requester
    statement: A SACK is accepted when its vector is cut short but reaches Max FSN.
    listed: 9.1 Acknowledgment contents
    row: 2
  - id: 8.5.10/accept-short-rnr-vector
    level: must
    role: requester
    statement: A BRNR-NAK is accepted when its RNR vector is short or missing, and the absent bits read as zero.
    listed: 9.1 Acknowledgment contents
    row: 3
    interpretations: [short-rnr-vector]
  - id: 8.5/short-brnr-cfsn
    level: must
    role: requester
    statement: The Cumulative FSN of a BRNR-NAK takes effect even if the packet has no room for both vectors.
    listed: 9.1 Acknowledgment contents
    row: 4
    interpretations: [short-rnr-vector]
  - id: 8.5/ignore-uncalled-vector
    level: must
    role: requester
    statement: >-
      If an ack carries a bit vector that its status does not require, the vector is ignored and the ack is still
      accepted.
    listed: 9.1 Acknowledgment contents
    row: 5
  - id: 8.5.9/process-vector
    level: should
    role: requester
    statement: The sender acts on the FSN vector of a SACK.
    listed: 9.1 Acknowledgment contents
    row: 6
  - id: 4.2.3/discard-stale-ack
    level: must
    role: requester
    statement: An ack whose Max FSN is before snd.una is dropped.
    listed: 9.1 Acknowledgment contents
    row: 7
    interpretations: [stale-duplicate-ack]
  - id: 4.2.3/discard-unsent-cfsn
    level: must
    role: requester
    statement: An ack whose Cumulative FSN has not been sent is dropped.
    listed: 9.1 Acknowledgment contents
    row: 8
  - id: 4.2.3/discard-unsent-max-fsn
    level: must
    role: requester
    statement: An ack whose Max FSN has not been sent is dropped.
    listed: 9.1 Acknowledgment contents
    row: 9
  - id: 4.2.3/discard-unsent-cdmsn
    level: must
    role: requester
    needs: [cdmsn_completion]
    statement: A sender that completes by CDMSN drops an ack whose CDMSN names a message that it has not sent on that tag.
    listed: 9.1 Acknowledgment contents
    row: 10
  - id: 4.2.3/discard-max-before-cfsn
    level: must
    role: requester
    statement: An ack whose Max FSN is before its Cumulative FSN is dropped.
    listed: 9.1 Acknowledgment contents
    row: 11
  - id: 4.2.3/discard-old-ack
    level: must
    role: requester
    statement: An ack older than MaxAckAge round trips, or twice the largest RTO, is dropped whole.
    listed: 9.1 Acknowledgment contents
    row: 12
    interpretations: [rto-timer]
    presupposes: [4.2.3/configure-max-ack-age]
  - id: 8.5/sends-fsn-vector
    level: must
    role: responder
    statement: The receiver attaches an FSN vector to each ack with status 0x01.
    listed: 9.1 Acknowledgment contents
    row: 13
  - id: 8.5/sends-rnr-vector
    level: must
    role: responder
    statement: The receiver attaches an RNR vector to each BRNR-NAK.
    listed: 9.1 Acknowledgment contents
    row: 14
  - id: 8.5/sends-full-vector-on-brnr
    level: must
    role: responder
    statement: The receiver does not shorten the FSN vector of a BRNR-NAK.
    listed: 9.1 Acknowledgment contents
    row: 15
  - id: 4.2.3/count-unsent-cfsn
    level: must
    role: requester
    statement: The device counts acks dropped for a Cumulative FSN not yet sent.
    listed: 9.1 Acknowledgment contents
    row: 16
  - id: 4.2.3/count-unsent-cfsn-per-qp
    level: may
    role: requester
    statement: Each QP counts acks dropped for a Cumulative FSN not yet sent.
    listed: 9.1 Acknowledgment contents
    row: 17
  - id: 4.2.3/count-unsent-cdmsn
    level: must
    role: requester
    needs: [cdmsn_completion]
    statement: The device counts acks dropped for a CDMSN not yet sent.
    listed: 9.1 Acknowledgment contents
    row: 18
  - id: 4.2.3/count-unsent-cdmsn-per-qp
    level: may
    role: requester
    statement: Each QP counts acks dropped for a CDMSN not yet sent.
    listed: 9.1 Acknowledgment contents
    row: 19
  - id: 4.2.3/count-max-before-cfsn
    level: may
    role: requester
    statement: The device counts acks dropped for a Max FSN before the Cumulative FSN.
    listed: 9.1 Acknowledgment contents
    row: 20
  - id: 4.2.3/count-max-before-cfsn-per-qp
    level: may
    role: requester
    statement: Each QP counts acks dropped for a Max FSN before the Cumulative FSN.
    listed: 9.1 Acknowledgment contents
    row: 21
  - id: 4.2.3/count-old-acks
    level: must
    role: requester
    statement: The device counts acks dropped for their age.
    listed: 9.1 Acknowledgment contents
    row: 22
  - id: 4.2.3/count-old-acks-per-qp
    level: may
    role: requester
    statement: Each QP counts acks dropped for their age.
    listed: 9.1 Acknowledgment contents
    row: 23
