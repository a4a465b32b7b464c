# Section 9.1: errors on the wire.
requirements:
  - id: 5.4/configure-wqe-timeout
    level: must
    role: requester
    statement: The time that a work request is given to finish can be set for the whole device.
    listed: 9.1 Errors
    row: 1
  - id: 5.4/configure-wqe-timeout-per-qp
    level: should
    role: requester
    statement: The time that a work request is given to finish can be set for each QP.
    listed: 9.1 Errors
    row: 2
  - id: 5.4/configure-hrnr-retry-limit
    level: may
    is_a_setting: true
    role: requester
    statement: The limit on retries after HRNR, a count or a time, can be set for the whole device.
    listed: 9.1 Errors
    row: 3
  - id: 5.4/configure-hrnr-retry-limit-per-qp
    level: may
    is_a_setting: true
    role: requester
    statement: The limit on retries after HRNR, a count or a time, can be set for each QP.
    listed: 9.1 Errors
    row: 4
  - id: 5.4/configure-brnr-retry-limit
    level: may
    is_a_setting: true
    role: requester
    statement: The limit on retries after BRNR, a count or a time, can be set for the whole device.
    listed: 9.1 Errors
    row: 5
  - id: 5.4/configure-brnr-retry-limit-per-qp
    level: may
    is_a_setting: true
    role: requester
    statement: The limit on retries after BRNR, a count or a time, can be set for each QP.
    listed: 9.1 Errors
    row: 6
  - id: 10.4/configure-retry-count
    level: must
    role: requester
    statement: retry_cnt can be set for each QP.
    listed: 9.1 Errors
    row: 7
  - id: 10.4/configure-qp-timeout
    level: must
    role: requester
    statement: The QP timeout can be set for the whole device.
    listed: 9.1 Errors
    row: 8
  - id: 10.4/configure-qp-timeout-per-qp
    level: must
    role: requester
    statement: The QP timeout can be set for each QP.
    listed: 9.1 Errors
    row: 9
  - id: 5.2.1/sends-flow-nak
    level: must
    role: responder
    statement: A packet on a flow that the receiver cannot take is dropped and is answered with a flow ID NAK.
    listed: 9.1 Errors
    row: 10
    interpretations: [flow-id-unsupported]
  - id: 8.5.6/handles-flow-nak
    level: must
    role: requester
    statement: The sender copes with a flow ID NAK.
    listed: 9.1 Errors
    row: 11
  - id: 8.5.6/flow-nak-reschedules
    level: should
    role: requester
    statement: After a flow ID NAK, that flow's packets move to lower flows.
    listed: 9.1 Errors
    row: 12
    interpretations: [flow-id-unsupported]
  - id: 5.2.1/flow-nak-rate-limit
    level: may
    role: responder
    statement: Flow ID NAKs are limited in rate.
    listed: 9.1 Errors
    row: 13
    untested: Its vector runs only on a device that takes up this option, and the reference does not.
    needs: [nak_rate_limit]
  - id: 5.2.2/unknown-tag
    level: should
    role: responder
    statement: >-
      A packet for a tag that the QP lacks is answered with a BRNR or an HRNR, or an Operational Error NAK from a device
      without tags.
    listed: 9.1 Errors
    row: 14
  - id: 8.5.6/brnr-timeout-fails
    level: must
    role: requester
    statement: A work request that BRNRs keep refusing for too long completes in error.
    listed: 9.1 Errors
    row: 15
    presupposes: [5.4/configure-wqe-timeout]
  - id: 5.3.1/unreachable-fails-request
    level: must
    role: both
    statement: When neither new entropy nor another port gets through, the work request in progress completes in error.
    listed: 9.1 Errors
    row: 16
    presupposes: [10.4/configure-qp-timeout, 10.4/configure-retry-count]
  - id: 5.3.1/unreachable-fails-qp
    level: should
    role: both
    statement: When the peer cannot be reached any more, the QP and its queues enter the error state.
    listed: 9.1 Errors
    row: 17
  - id: 5.5.1/no-such-region
    level: must
    role: responder
    statement: An access to memory that no region with that R_Key covers is answered with an Address Invalid NAK.
    listed: 9.1 Errors
    row: 18
    interpretations: [write-past-region]
  - id: 5.5.1/not-writable
    level: must
    role: responder
    statement: A write or atomic on a region that does not allow it is answered with an Address Invalid NAK.
    listed: 9.1 Errors
    row: 19
  - id: 5.5.1/not-readable
    level: must
    role: responder
    statement: A read of a region that does not allow it is answered with an Address Invalid NAK.
    listed: 9.1 Errors
    row: 20
    needs: [read]
  - id: 5.5/length-error
    level: must
    role: responder
    statement: Data that is too long for its destination is answered with an Invalid Request NAK.
    listed: 9.1 Errors
    row: 21
    interpretations: [write-past-region]
    presupposes: [5.2.5/excess-is-length-error]
  - id: 8.2.3/zero-byte-nak
    level: must
    role: responder
    statement: >-
      An empty packet of an opcode that forbids it is answered with an Invalid Request NAK and puts the QP in error.
    listed: 9.1 Errors
    row: 22
    interpretations: [zero-byte-write-nak]
  - id: 5.5.2/unknown-opcode
    level: must
    role: responder
    statement: An undefined or unimplemented opcode is answered with an Invalid Request NAK and puts the QP in error.
    listed: 9.1 Errors
    row: 23
    interpretations: [stateless-nak-fsn]
  - id: 5.5.2/foreign-transport
    level: must
    role: both
    statement: A packet whose opcode does not begin with the bits 110 is dropped without a reply.
    listed: 9.1 Errors
    row: 24
  - id: 5.2.3/uncached-qp
    level: should
    role: responder
    statement: A packet for a QP whose state is not available to the hardware is answered with an HRNR.
    listed: 9.1 Errors
    row: 25
    interpretations: [stateless-nak-fsn]
  - id: 5.2.6/qp-not-ready
    level: should
    role: responder
    statement: A packet for a QP in neither RTR nor RTS is answered with an HRNR or an Operational Error NAK.
    listed: 9.1 Errors
    row: 26
  - id: 5.2.6/qp-state-rate-limit
    level: may
    role: responder
    statement: Replies for a QP in neither RTR nor RTS are limited in rate.
    listed: 9.1 Errors
    row: 27
    untested: Its vector runs only on a device that takes up this option, and the reference does not.
    needs: [nak_rate_limit]
  - id: 5.5/local-protection
    level: must
    role: responder
    statement: >-
      A message whose receive buffer fails its local checks is answered with an Address Invalid or Operational Error
      NAK.
    listed: 9.1 Errors
    row: 28
  - id: 8.8.4/invalidates-rkey
    level: must
    role: responder
    statement: When a send with invalidate completes, its R_Key is no longer usable.
    listed: 9.1 Errors
    row: 29
    needs: [send_invalidate]
  - id: 8.8.4/invalidate-failure-nak
    level: may
    role: responder
    statement: A send with invalidate whose key cannot be invalidated is answered with an Address Invalid NAK.
    listed: 9.1 Errors
    row: 30
    interpretations: [level-conflicts]
  - id: 5.5/validates-msn
    level: should
    role: responder
    statement: The responder checks that an MSN is after the CDMSN and within what it can track.
    listed: 9.1 Errors
    row: 31
  - id: 5.5/bad-msn-harmless
    level: must
    role: responder
    statement: An MSN outside the tracked range damages neither memory nor the QP.
    listed: 9.1 Errors
    row: 32
  - id: 5.5/bad-msn-not-acked
    level: must
    role: responder
    statement: A packet refused for its MSN is not shown as received, cumulatively or in the vector.
    listed: 9.1 Errors
    row: 33
  - id: 5.5/drop-out-of-window
    level: must
    role: responder
    statement: The data of a packet outside the FSN window is not delivered.
    listed: 9.1 Errors
    row: 34
  - id: 5.5/dropped-packet-inert
    level: must
    role: responder
    statement: Nothing in a dropped data packet takes effect, not even its UNA.
    listed: 9.1 Errors
    row: 35
  - id: 5.5/check-order
    level: should
    role: responder
    statement: The responder checks the packet, then its message, then its contents, and acts on the first error.
    listed: 9.1 Errors
    row: 36
  - id: 5.5/packet-errors-first
    level: must
    role: responder
    statement: A packet that fails the packet-level checks never causes an error about its message or contents.
    listed: 9.1 Errors
    row: 37
  - id: 5.5/bad-msn-rnr
    level: should
    role: responder
    statement: An MSN outside the tracked range is answered with a BRNR or an HRNR, and the QP keeps working.
    listed: 9.1 Errors
    row: 38
  - id: 5.5/read-limit-hrnr
    level: must
    role: responder
    statement: A read or atomic beyond the responder's limit is answered with an HRNR.
    listed: 9.1 Errors
    row: 39
    needs: [read]
    presupposes: [5.5/configure-max-rd-atomic-per-qp]
  - id: 5.4/stray-response-harmless
    level: must
    role: requester
    statement: A read response or atomic ack with an MSN that matches no request is not fatal.
    listed: 9.1 Errors
    row: 40
    needs: [read]
  - id: 5.4/stray-response-dropped
    level: should
    role: requester
    statement: A read response or atomic ack that matches no request is dropped and not acknowledged.
    listed: 9.1 Errors
    row: 41
    needs: [read]
  - id: 8.2.3/count-zero-length
    level: must
    role: responder
    statement: The device counts packets dropped as empty where the opcode forbids it.
    listed: 9.1 Errors
    row: 42
  - id: 9.1/count-naks-sent
    level: must
    role: responder
    statement: The device counts error NAKs sent, code by code.
    listed: 9.1 Errors
    row: 43
  - id: 9.1/count-naks-received
    level: must
    role: requester
    statement: The device counts error NAKs received, code by code.
    listed: 9.1 Errors
    row: 44
  - id: 9.1/count-naks-received-per-qp
    level: may
    role: requester
    statement: Each QP counts error NAKs received, code by code.
    listed: 9.1 Errors
    row: 45
