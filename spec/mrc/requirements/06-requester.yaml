# Section 6.2. `row` numbers the 98 capitalised MUST and SHALL of chapters 6 to 10 in text order, as the
# conformance audit of keshprad/ocs-transport does. An entry without one comes from a table or from plain prose.
requirements:
  - id: 6.2.1/completion-order
    level: must
    role: requester
    statement: Work requests complete once each, in the order in which they were posted.
    listed: MUST audit
    row: 1
  - id: 6.2.1/completion
    level: must
    role: requester
    statement: >-
      An acknowledged work request completes with success, its id and its opcode, unless it was posted unsignalled.
    basis: Inherited from InfiniBand text that we have not seen.
  - id: 6.2.2/header-stack
    level: must
    role: both
    statement: Every packet has an opcode of Table 6-2 and exactly the headers that the table gives it.
    interpretations: [seth-size, eeth-size, scope-of-always]
    basis: Bit positions rest on the field table and on other implementations; we have not seen the drawing.
  - id: 6.2.2/opcode-sequence
    level: must
    role: requester
    statement: >-
      A write is one Only packet, or First, any Middles and Last, and its final packet says whether it has an immediate.
    basis: Inherited from InfiniBand text that we have not seen.
  - id: 6.2.2/immediate-sent
    level: must
    role: requester
    statement: The ImmDt header carries the work request's immediate value.
    basis: Inherited from InfiniBand text that we have not seen.
  - id: 6.2.2/payload
    level: must
    role: requester
    statement: A write's packets carry the bytes of the local buffer, in order.
    basis: Inherited from InfiniBand text that we have not seen.
  - id: 6.2.2/padding
    level: must
    role: requester
    statement: A payload is padded to a multiple of four bytes, and the BTH counts the padding.
    basis: Inherited from InfiniBand text that we have not seen.
  - id: 6.2.2/tseth-optional
    level: must
    role: responder
    statement: A write packet is accepted with or without a timestamp header (TSETH).
  - id: 6.2.2.1/icrc
    level: must
    role: both
    statement: Every packet that is sent has a valid invariant CRC.
    listed: MUST audit
    row: 2
    basis: Inherited from InfiniBand text that we have not seen.
  - id: 6.2.2.1/bth-fields
    level: must
    role: requester
    statement: A request's BTH has version 0, the QP's P_Key and zeros in its reserved bits.
    basis: Bit positions rest on the field table and on other implementations; we have not seen the drawing.
    note: That reserved bits are sent as zero is InfiniBand's convention, in text that we have not seen.
  - id: 6.2.2.1/destination-qp
    level: must
    role: requester
    statement: A request is addressed to the peer's QP.
  - id: 6.2.2.1/psn-sequence
    level: must
    role: requester
    statement: Write packets take consecutive PSNs, starting with the one that the QP was given.
    basis: Inherited from InfiniBand text that we have not seen.
  - id: 6.2.2.1/rtx-clear-at-first
    level: must
    role: requester
    statement: A packet's first transmission has the rtx bit clear.
  - id: 6.2.2.1/solicited
    level: must
    role: both
    statement: >-
      The solicited bit is set on the final packet of a solicited WriteIMM and nowhere else, and reaches the responder's
      completion.
    interpretations: [bth-flag-order]
    basis: Inherited from InfiniBand text that we have not seen.
  - id: 6.2.2.2/segmentation
    level: must
    role: requester
    statement: >-
      Every packet of a message but its last carries exactly one path MTU of payload, and the last carries the rest.
    listed: MUST audit
    row: 3
  - id: 6.2.2.2/address-per-packet
    level: must
    role: requester
    statement: >-
      Each packet's RETH has the address of its own payload: the work request's, plus one path MTU for each packet
      before it.
    listed: MUST audit
    row: 4
    presupposes: [6.2.2.2/segmentation]
  - id: 6.2.2.2/rkey
    level: must
    role: requester
    statement: Every packet of a message has the work request's R_Key.
  - id: 6.2.2.2/dma-length
    level: must
    role: requester
    statement: Every packet of a message has the length of the whole work request in dmalen.
    interpretations: [dma-length]
  - id: 6.2.2.2/region-bounds
    level: must
    role: responder
    statement: >-
      A packet that reaches outside its memory region is refused with a remote access error and writes nothing outside
      it.
    listed: MUST audit
    row: 5
    basis: The NAK that answers it is inherited from InfiniBand text that we have not seen.
  - id: 6.2.2.3/tseth-format
    level: must
    role: requester
    statement: A TSETH has ftype 1 and zeros in its reserved bits.
    needs: [timestamps]
    basis: Bit positions rest on the field table and on other implementations; we have not seen the drawing.
    note: That reserved bits are sent as zero is InfiniBand's convention, in text that we have not seen.
  - id: 6.2.2.3/stamp-is-fresh
    level: should
    role: requester
    statement: A packet is stamped at a point with little jitter and leaves within 0.5 microseconds of it.
    needs: [timestamps]
  - id: 6.2.2.3/clock-resolution
    level: should
    role: requester
    statement: The clock behind timestamps resolves 128 ns or better, and with tsr 0 it counts in that unit.
    needs: [timestamps]
  - id: 6.2.2.3/responder-may-read-stamp
    level: may
    role: responder
    statement: A responder may make use of a timestamp whose tsr is 0.
    untested: It is an option with no effect that a peer could require.
  - id: 6.2.2.4/msn
    level: must
    role: requester
    statement: The MSN in the METH rises by one for each message and is the same in all its packets.
    interpretations: [first-msn]
    basis: Inherited from InfiniBand text that we have not seen.
  - id: 6.2.2.4/rqmsn
    level: must
    role: requester
    statement: The RQMSN rises by one for each WriteIMM message and is the same in all its packets.
    interpretations: [first-rqmsn, first-msn]
  - id: 6.2.2.4/rqmsn-undefined-on-writes
    level: must
    role: responder
    statement: The RQMSN of a write without an immediate has no effect.
  - id: 6.2.3/timer
    level: must
    role: requester
    statement: A lost packet is recovered by a timer when no feedback reveals the loss.
    listed: MUST audit
    row: 6
  - id: 6.2.3/fast-loss-detection
    level: must
    role: requester
    statement: A packet that SACKs show to be lost is resent without waiting for the timer.
    listed: MUST audit
    row: 7
    presupposes: [7.5.5.5/sack-understood]
  - id: 6.2.3/trims-received
    level: must
    role: responder
    statement: Receiving a trimmed packet does not harm the connection, whether or not the responder sends trim NACKs.
    listed: MUST audit
    row: 8
    basis: Rests on Ultra Ethernet text that we have seen only in translation.
  - id: 6.2.4/remote-error
    level: must
    role: requester
    statement: >-
      A Transport NAK fails the work request that it names with the matching status, after those before it have
      succeeded.
    basis: Inherited from InfiniBand text that we have not seen.
  - id: 6.2.4/error-state
    level: must
    role: requester
    statement: >-
      After a fatal error the QP is in the error state, sends no more requests, and flushes its other work requests in
      order.
    basis: Inherited from InfiniBand text that we have not seen.
  - id: 6.2.4/local-protection
    level: must
    role: requester
    statement: >-
      A work request whose local buffer is not covered by its region fails with a local protection error, and none of
      the uncovered bytes are sent.
    basis: Inherited from InfiniBand text that we have not seen.
  - id: 6.2.4/unsupported-operation
    level: must
    role: requester
    statement: A Send, Read or Atomic is refused or fails locally, and puts nothing on the wire.
    basis: Inherited from InfiniBand text that we have not seen.
  - id: 6.2.4/ghost-acknowledge
    level: must
    role: requester
    statement: An acknowledgment of a PSN that is not outstanding is dropped and changes nothing.
    basis: Inherited from InfiniBand text that we have not seen.
    note: "Applied to SACKs and retriable NACKs too: they report on packets that came, which one never sent cannot have."
  - id: 6.2.4/response-validation
    level: must
    role: requester
    statement: A response with a wrong iCRC, or for another QP, is dropped and changes nothing.
    basis: Inherited from InfiniBand text that we have not seen.
  - id: 6.2.4/no-implied-nak
    level: must
    role: requester
    statement: Acknowledgments that are coalesced, repeated or out of order are no error.
    basis: Inherited from InfiniBand text that we have not seen.
  - id: 6.2.4/cq-overflow
    level: must
    role: requester
    statement: A send completion that finds its queue full raises an error event.
    basis: Inherited from InfiniBand text that we have not seen.
