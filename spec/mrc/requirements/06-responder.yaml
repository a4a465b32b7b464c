# Sections 6.3 to 6.6, and the responder's part of 6.2.2.
requirements:
  - id: 6.2.2.1/ack-rtx-clear
    level: must
    role: responder
    statement: A Transport ACK has the rtx bit clear when neither it nor its request is sent again.
  - id: 6.3/out-of-order
    level: must
    role: responder
    statement: Request packets are received, tracked and processed in any order, across message boundaries.
    listed: MUST audit
    row: 9
  - id: 6.3.1/validation
    level: must
    role: responder
    statement: >-
      A packet that fails RC's checks (iCRC, version, P_Key, the two ends' addresses, a QP that exists and is ready to
      receive) is dropped silently.
    basis: Inherited from InfiniBand text that we have not seen.
  - id: 6.3.1/direct-placement
    level: must
    role: responder
    statement: >-
      A packet's payload, without its padding, lands at the address in its own RETH, and no other memory changes.
  - id: 6.3.1/expected-psn
    level: must
    role: responder
    statement: The expected PSN is one above the cumulative PSN, and the window moves with it.
    listed: MUST audit
    row: 10
    presupposes: [7.5/cumulative-psn]
  - id: 6.3.1/early-packet-kept
    level: must
    role: responder
    statement: A packet is not discarded merely because its PSN is not the expected one.
    listed: MUST audit
    row: 11
  - id: 6.3.1/window-accepted
    level: must
    role: responder
    statement: Every PSN from the expected one to the end of the MPR is valid and is processed.
    listed: MUST audit
    row: 12
  - id: 6.3.1/transport-ack
    level: must
    role: responder
    statement: A request that asks for it is answered with a Transport ACK once it and all before it have been executed.
    listed: MUST audit
    row: 13
    basis: Inherited from InfiniBand text that we have not seen.
  - id: 6.3.1/ack-only-executed
    level: must
    role: responder
    statement: "A Transport ACK names the cumulative PSN: never one beyond a packet that is missing or was refused."
    listed: MUST audit
    row: 13
    basis: Inherited from InfiniBand text that we have not seen.
    presupposes: [7.5/cumulative-psn]
  - id: 6.3.1/ack-msn
    level: must
    role: responder
    statement: A Transport ACK's MSN counts the messages that have been completed.
    interpretations: [first-msn]
    basis: Inherited from InfiniBand text that we have not seen.
  - id: 6.3.1/duplicate-acknowledged
    level: must
    role: responder
    statement: A packet that was received before is a valid duplicate, and gets the Transport ACK and SACK that it asks for.
    listed: MUST audit
    row: 14
    interpretations: [window-corners]
  - id: 6.3.1/duplicate-not-executed
    level: must
    role: responder
    statement: "A duplicate is not executed again: it changes no memory and completes nothing."
    listed: MUST audit
    row: 14
    basis: Inherited from InfiniBand text that we have not seen.
  - id: 6.3.1/outside-window-dropped
    level: must
    role: responder
    statement: >-
      A packet beyond the MPR, or more than 2^23 behind, is dropped: it is not placed, recorded or acknowledged.
    listed: MUST audit
    row: 15
    interpretations: [beyond-window, window-corners]
  - id: 6.3.2/placed-on-arrival
    level: should
    role: responder
    statement: Payload is placed as it arrives, even ahead of a gap.
  - id: 6.3.2/immediate-after-data
    level: must
    role: responder
    statement: A WriteIMM completes only when its own data and that of every earlier request have been placed.
    listed: MUST audit
    row: 16
  - id: 6.3.2/immediate-order
    level: must
    role: responder
    statement: >-
      WriteIMMs complete in the order in which they were sent, and consume receives in the order in which those were
      posted.
    basis: The order in which receives are consumed is inherited from InfiniBand text that we have not seen.
  - id: 6.3.2/immediate-completion
    level: must
    role: responder
    statement: >-
      Each WriteIMM gives one receive completion with its immediate value and length, and a plain write gives none.
    basis: Inherited from InfiniBand text that we have not seen.
  - id: 6.3.3/immediate-stashed
    level: must
    role: responder
    statement: Immediate values that arrive early, up to the agreed number, are kept until their completions are made.
    listed: MUST audit
    row: 17
  - id: 6.3.3/software-keeps-limit
    level: must
    role: software
    statement: Software keeps the WriteIMMs in flight within the number that the responder advertised.
  - id: 6.3.3/no-receive-posted
    level: must
    role: responder
    statement: >-
      A WriteIMM that finds no receive is answered with a remote operational error NAK, never an RNR NAK, and puts the
      QP in the error state.
    basis: The code of the NAK is inherited from InfiniBand text that we have not seen.
  - id: 6.3.5/unsupported-opcode
    level: must
    role: responder
    statement: >-
      A request with a reserved or unsupported opcode is answered with an invalid request NAK and puts the QP in the
      error state.
    basis: Inherited from InfiniBand text that we have not seen.
  - id: 6.3.5/rkey-violation
    level: must
    role: responder
    statement: >-
      A write whose R_Key is unknown, belongs to another protection domain or grants no remote write is answered with a
      remote access error NAK and writes nothing.
    basis: Inherited from InfiniBand text that we have not seen.
  - id: 6.3.5/empty-write-unchecked
    level: must
    role: responder
    statement: The address and R_Key of a write of no bytes are not checked.
    basis: Inherited from InfiniBand text that we have not seen.
  - id: 6.3.5/length-error
    level: must
    role: responder
    statement: >-
      A payload that does not fit its opcode, the path MTU or the RETH's length is answered with an invalid request NAK.
    interpretations: [dma-length]
    basis: Inherited from InfiniBand text that we have not seen.
  - id: 6.3.5/immediate-limit
    level: must
    role: responder
    statement: A WriteIMM whose immediate value cannot be kept is answered with an invalid request NAK.
    interpretations: [immediate-slots]
    basis: The code of the NAK is inherited from InfiniBand text that we have not seen.
    attested: A QP that has more slots than it advertises may never run out of them.
  - id: 6.3.5/no-sequence-errors
    level: must
    role: responder
    statement: No NAK is sent for packets or opcodes out of sequence, and no RNR NAK at all.
  - id: 6.3.5/no-unfounded-nak
    level: must
    role: responder
    statement: A valid request is never answered with a Transport NAK.
    basis: Inherited from InfiniBand text that we have not seen.
  - id: 6.3.5/nak-names-request
    level: must
    role: responder
    statement: A Transport NAK has the PSN of the request that it refuses.
    interpretations: [nak-psn, early-nak]
    basis: Inherited from InfiniBand text that we have not seen.
  - id: 6.3.5/error-state
    level: must
    role: responder
    statement: After a fatal error the QP is in the error state, executes no further request and flushes its receives.
    basis: Inherited from InfiniBand text that we have not seen.
  - id: 6.3.5/error-event
    level: must
    role: responder
    statement: A fatal error that no completion can report raises an asynchronous event for its QP.
    basis: Inherited, with the fault classes of Tables 6-14 and 6-15, from InfiniBand text that we have not seen.
  - id: 6.3.5/cq-overflow
    level: must
    role: responder
    statement: A receive completion that finds its queue full raises an error event.
    basis: Inherited from InfiniBand text that we have not seen.
  - id: 6.4/credit-field
    level: must
    role: responder
    statement: The credit field of every positive Transport ACK is 0x1F.
    listed: MUST audit
    row: 18
    interpretations: [scope-of-always]
  - id: 6.5.1/probe-takes-no-psn
    level: must
    role: both
    statement: Reliability probes and their answers consume no PSN.
