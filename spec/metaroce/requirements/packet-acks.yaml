# Section 9.2: what acks, RNR-Cancel, echo and the outer headers satisfy. These rules count as MUST.
requirements:
  - id: 8.5/ack-flow-id
    level: must
    role: both
    statement: An ack names the flow to whose sequence space its FSN fields belong.
    listed: 9.2 Acknowledgment header
    row: 1
  - id: 8.5.1/cnp-since-last-ack
    level: must
    role: both
    statement: CNP is the number of CE-marked packets since the flow's previous ack, at most 15, and starts again from zero.
    listed: 9.2 Acknowledgment header
    row: 2
    interpretations: [cnp-on-nak]
  - id: 8.5.2/tag-scopes-cdmsn
    level: must
    role: both
    statement: >-
      In an ACK, SACK or BRNR-NAK, the Tag field names the tag to which the CDMSN applies. It is zero on a device
      without tags.
    listed: 9.2 Acknowledgment header
    row: 3
  - id: 4.2.3/cfsn-never-decreases
    level: must
    role: both
    statement: From one ack of a flow to the next, the Cumulative FSN never goes back, modulo 2^16.
    listed: 9.2 Acknowledgment header
    row: 4
  - id: 4.2.3/max-fsn-not-before-cfsn
    level: must
    role: both
    statement: Max FSN is never behind the Cumulative FSN.
    listed: 9.2 Acknowledgment header
    row: 5
  - id: 8.5.3/nak-names-packet
    level: must
    role: both
    statement: In an HRNR or an error NAK, Tag, Cumulative FSN and Max FSN are those of the refused packet.
    listed: 9.2 Acknowledgment header
    row: 6
    interpretations: [stateless-nak-fsn]
  - id: 8.5.6/backoff-below-16
    level: must
    role: both
    statement: An RNR's backoff code is from 0 to 15.
    listed: 9.2 Acknowledgment header
    row: 7
  - id: 8.5.5/cdmsn-cumulative
    level: must
    role: both
    statement: In an ACK, SACK or BRNR-NAK the CDMSN covers an unbroken run of the tag's messages, starting from one below the initial MSN.
    listed: 9.2 Acknowledgment header
    row: 8
    interpretations: [cdmsn-meaning]
  - id: 8.5.5/nak-cdmsn-names-message
    level: must
    role: both
    statement: In an HRNR or an error NAK the CDMSN field holds the MSN of the refused message.
    listed: 9.2 Acknowledgment header
    row: 9
    interpretations: [stateless-nak-fsn]
  - id: 8.5.7/active-port-set
    level: must
    role: both
    statement: The Active Port Set has a one for each port that is ready, or is all zero on a device that does not report it.
    listed: 9.2 Acknowledgment header
    row: 10
  - id: 8.5.8/rate-hint-gbps
    level: must
    role: both
    statement: In an ACK, SACK or BRNR-NAK the rate hint is a rate in Gb/s, or 0 for none.
    listed: 9.2 Acknowledgment header
    row: 11
  - id: 8.5.8/flow-nak-hint-is-count
    level: must
    role: both
    statement: A flow ID NAK gives the number of supported flows in the rate hint field.
    listed: 9.2 Acknowledgment header
    row: 12
  - id: 8.5.8/nak-hint-reserved
    level: must
    role: both
    statement: In an HRNR or any other error NAK the rate hint field is reserved, so zero.
    listed: 9.2 Acknowledgment header
    row: 13
  - id: 4.5.1/echo-latest-timestamp
    level: must
    role: both
    statement: >-
      An ack echoes the timestamp of the packet that arrived last on its flow, even if another packet was sent later.
    listed: 9.2 Acknowledgment header
    row: 14
    interpretations: [echoed-timestamp]
  - id: 8.5.6/hrnr-without-vectors
    level: must
    role: both
    statement: An HRNR has no bit vector of either kind.
    listed: 9.2 Acknowledgment header
    row: 15
    interpretations: [uncalled-vectors]
  - id: 8.5/vector-present
    level: must
    role: both
    statement: An ack with status 0x01, or with an RNR vector, has an FSN vector.
    listed: 9.2 Acknowledgment header
    row: 16
  - id: 8.5.10/brnr-full-fsn-vector
    level: must
    role: both
    statement: The FSN vector of a BRNR-NAK is all 32 bytes long.
    listed: 9.2 Acknowledgment header
    row: 17
  - id: 8.5.10/vectors-disjoint
    level: must
    role: both
    statement: No FSN is marked in both the FSN vector and the RNR vector.
    listed: 9.2 Acknowledgment header
    row: 18
  - id: 8.5.9/vector-bit-order
    level: must
    role: both
    statement: The vector is made of big-endian words, and the lowest bit of the first stands for the FSN after the Cumulative FSN.
    listed: 9.2 Acknowledgment header
    row: 19
    interpretations: [bit-numbering]
  - id: 8.6/cancel-tag
    level: must
    role: responder
    statement: A cancel that follows a BRNR names the tag that is ready again.
    listed: 9.2 RNR-Cancel header
    row: 1
    needs: [rnr_cancel]
  - id: 8.6/cancel-posted-csn
    level: must
    role: responder
    statement: A cancel that follows a BRNR gives the highest CSN for which the tag has a receive posted.
    listed: 9.2 RNR-Cancel header
    row: 2
    needs: [rnr_cancel]
  - id: 8.6/cancel-after-hrnr-tag-zero
    level: must
    role: responder
    statement: A cancel that follows an HRNR names tag 0 and gives that tag's posted CSN.
    listed: 9.2 RNR-Cancel header
    row: 3
    needs: [rnr_cancel]
  - id: 8.6/cancel-flows-available
    level: must
    role: responder
    statement: A cancel says how many receive flows the responder can take.
    listed: 9.2 RNR-Cancel header
    row: 4
    needs: [rnr_cancel]
    interpretations: [unspecified-interfaces]
  - id: 8.6/cancel-rate-hint
    level: must
    role: responder
    statement: A cancel's rate hint is in Gb/s, like an ack's.
    listed: 9.2 RNR-Cancel header
    row: 5
    needs: [rnr_cancel]
  - id: 8.7/response-repeats-identifier
    level: must
    role: both
    statement: A control response has the response identifier of its request.
    listed: 9.2 Control and ping headers
    row: 1
    needs: [echo]
  - id: 8.7.1/request-names-flow-and-tag
    level: must
    role: both
    statement: An echo request puts the flow and the tag in question in its Flow ID and Tag.
    listed: 9.2 Control and ping headers
    row: 2
    needs: [echo]
  - id: 8.7.1/response-repeats-flow-tag-time
    level: must
    role: both
    statement: An echo response copies Flow ID, Tag and timestamp from the request.
    listed: 9.2 Control and ping headers
    row: 3
    needs: [echo]
  - id: 8.7.1/echo-own-port-set
    level: must
    role: both
    statement: An echo request or response gives the Active Port Set of the side that sends it.
    listed: 9.2 Control and ping headers
    row: 4
    needs: [echo]
  - id: 8.7.1/request-error-state-zero
    level: must
    role: both
    statement: An echo request has Error State 0.
    listed: 9.2 Control and ping headers
    row: 5
    needs: [echo]
  - id: 8.7.1/response-error-state-defined
    level: must
    role: both
    statement: An echo response's Error State is a code from Table 8.6.
    listed: 9.2 Control and ping headers
    row: 6
    needs: [echo]
  - id: 8.7.1/response-repeats-payload
    level: must
    role: both
    statement: An echo response has the payload of its request.
    listed: 9.2 Control and ping headers
    row: 7
    needs: [echo]
  - id: 8.7.1/echo-flow-count
    level: must
    role: both
    statement: An echo request gives its sender's transmit flow count, and the response the responder's receive flow count.
    listed: 9.2 Control and ping headers
    row: 8
    needs: [echo]
  - id: 4.2.1/hop-limit-mark
    level: must
    role: both
    statement: Over IPv6, a set top bit in the hop limit means a retransmission on unchanged entropy.
    listed: 9.2 Encapsulation
    row: 1
  - id: 4.1/udp-checksum-zero-or-right
    level: must
    role: both
    statement: The UDP checksum is either zero or valid.
    listed: 9.2 Encapsulation
    row: 2
  - id: 4.1/mcrc-correct
    level: must
    role: both
    statement: Where an mCRC is carried, it is right for the transport headers, payload and padding.
    listed: 9.2 Encapsulation
    row: 3
    interpretations: [mcrc-byte-order]
