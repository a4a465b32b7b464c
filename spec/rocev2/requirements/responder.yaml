# Carrying requests out, and refusing them. docs/rocev2.md lists the sources that `basis` names.
requirements:
  - id: write/placement
    level: must
    role: responder
    statement: A write's bytes go to the address in its RETH and on from there, without the padding.
    basis: Notes on the IBTA's text (9.4.3); rxe; pib.

  - id: write/uses-no-receive
    level: must
    role: responder
    statement: A write without an immediate uses no receive.
    basis: Notes on the IBTA's text (9.7.7.2.5); rxe; pib.

  - id: send/placement
    level: must
    role: responder
    statement: A send's bytes go to the buffer of the oldest receive, from its start.
    basis: Notes on the IBTA's text (9.4.1); rxe; pib.

  - id: receives/completion
    level: must
    role: responder
    statement: >-
      A send, or a write with an immediate, completes one receive when its last packet has come, with its kind and its
      length.
    basis: Notes on the IBTA's text (9.7); rxe; pib.

  - id: receives/immediate
    level: must
    role: responder
    statement: A receive completion has the message's immediate value, if it had one.
    basis: Notes on the IBTA's text (9.7); rxe; pib.

  - id: receives/in-order
    level: must
    role: responder
    statement: Receives are used, and complete, in the order of posting.
    basis: Notes on the IBTA's text (C9-29); rxe; pib.

  - id: receives/after-data
    level: must
    role: responder
    statement: When a receive completes, all of the message is in memory.
    basis: Notes on the IBTA's text (9.7); rxe; pib.

  - id: read/responses
    level: must
    role: responder
    statement: >-
      A read is answered by one Only response, or a First, any Middles and a Last. Their PSNs count up from the
      request's, and all but the last carry exactly the path MTU.
    basis: Notes on the IBTA's text (C9-96 to C9-99); rxe; pib.

  - id: read/data
    level: must
    role: responder
    statement: The responses carry the bytes that the read names.
    basis: Notes on the IBTA's text (9.4.4); rxe; pib.

  - id: read/sees-earlier-requests
    level: must
    role: responder
    statement: A read sees what earlier writes and atomics on its QP have stored.
    basis: Notes on the IBTA's text (9.5); rxe; pib.

  - id: atomic/response
    level: must
    role: responder
    needs: [atomics]
    statement: An atomic is answered by an Atomic Acknowledge with its PSN and the value that it found.
    basis: Notes on the IBTA's text (o9-58, C9-63); rxe; pib.

  - id: atomic/fetch-add
    level: must
    role: responder
    needs: [atomics]
    statement: Fetch-and-add adds its operand to the 64 bits in memory, and drops the carry.
    basis: Notes on the IBTA's text (9.4.5); rxe; roce-sim.

  - id: atomic/compare-swap
    level: must
    role: responder
    needs: [atomics]
    statement: Compare-and-swap stores its operand if, and only if, all 64 bits in memory equal its compare value.
    basis: Notes on the IBTA's text (9.4.5); rxe; roce-sim.

  - id: rnr/nak
    level: must
    role: responder
    needs: [rnr_nak]
    statement: A request that needs a receive, when none is posted, is answered with an RNR NAK.
    basis: Notes on the IBTA's text (C9-113); rxe; pib.

  - id: rnr/timer-field
    level: must
    role: responder
    needs: [rnr_nak]
    statement: The timer field of an RNR NAK is no shorter than the QP's min_rnr_timer.
    basis: Notes on the IBTA's text (C9-129); rxe; pib.

  - id: rnr/is-recovered
    level: must
    role: responder
    statement: >-
      A missing receive does not end the connection. The request is carried out when it is resent and a receive has been
      posted.
    basis: Notes on the IBTA's text (C9-221); rxe; pib.
    presupposes: [rnr/nak]

  - id: rnr/later-requests-dropped
    level: should
    role: responder
    needs: [rnr_nak]
    statement: After an RNR NAK, the requests behind it get no sequence NAK.
    basis: Notes on the IBTA's text (9.7.5.1.5); roce-sim.
    note: The notes give this as advice.

  - id: protection/key
    level: must
    role: responder
    statement: A request with a key that is unknown or withdrawn is answered with a remote access error.
    basis: Notes on the IBTA's text (C9-89); rxe; pib.

  - id: protection/bounds
    level: must
    role: responder
    statement: A request that reaches outside its region is answered with a remote access error.
    basis: Notes on the IBTA's text (C9-89); rxe; pib.

  - id: protection/rights
    level: must
    role: responder
    statement: A request for an operation that its region does not allow is answered with a remote access error.
    basis: Notes on the IBTA's text (C9-89); rxe; pib.

  - id: protection/domain
    level: must
    role: responder
    statement: A request for a region of another protection domain than the QP's is answered with a remote access error.
    basis: Notes on the IBTA's text (C9-89); rxe; pib.

  - id: protection/qp-rights
    level: must
    role: responder
    statement: A request for an operation that the QP does not allow is answered with a fatal NAK.
    basis: Notes on the IBTA's text (C9-82, C9-83); rxe; roce-sim.
    note: The sources give an invalid request. A remote access error is taken too, since the cause is a lack of rights.

  - id: protection/empty-needs-no-key
    level: must
    role: responder
    statement: A write or read of no bytes is carried out whatever its key and address.
    basis: Notes on the IBTA's text (C9-88); rxe.

  - id: protection/no-stray-write
    level: must
    role: both
    statement: No memory changes except the target of a request or a response that the device must accept.
    basis: Notes on the IBTA's text (C9-89, C9-90); rxe; pib.

  - id: invalid/opcode-sequence
    level: must
    role: responder
    statement: >-
      A Middle or Last packet outside a message of its kind, or any other request within one, is answered with an
      invalid request NAK.
    basis: Notes on the IBTA's text (C9-81); rxe; pib.

  - id: invalid/reserved-opcode
    level: must
    role: responder
    statement: A request with a reserved RC opcode is answered with an invalid request NAK.
    basis: Notes on the IBTA's text (C9-82 to C9-84); hfi1.

  - id: invalid/payload-length
    level: must
    role: responder
    statement: A payload whose length does not fit its opcode and the path MTU is answered with an invalid request NAK.
    basis: Notes on the IBTA's text (C9-92, C9-93); pib; roce-sim.

  - id: invalid/send-too-long
    level: must
    role: responder
    statement: A send that is too long for its receive's buffer is answered with an invalid request NAK.
    basis: Notes on the IBTA's text (C9-91); pib; roce-sim.

  - id: invalid/atomic-alignment
    level: must
    role: responder
    needs: [atomics]
    statement: An atomic at an address that is not a multiple of 8 is answered with an invalid request NAK.
    basis: Notes on the IBTA's text (9.4.5); rxe; pib.

  - id: invalid/receive-buffer
    level: must
    role: responder
    statement: A send into a receive whose buffer may not be written is answered with a remote operational error.
    basis: Notes on the IBTA's text (C9-126, C9-220); rxe; pib.

  - id: errors/responder-state
    level: must
    role: responder
    statement: A QP that has sent a fatal NAK is in the error state.
    basis: Notes on the IBTA's text (C9-220, C9-222.1.1); rxe; pib.

  - id: errors/event
    level: must
    role: responder
    statement: If no receive completion can report a fatal error of the responder, an asynchronous event reports it.
    basis: Notes on the IBTA's text (C9-222.1.1); pib.

  - id: errors/receives-flushed
    level: must
    role: responder
    statement: In the error state every receive fails, whether it was posted before or after.
    basis: Notes on the IBTA's text (C10-42, C10-143); rxe; pib.
    presupposes: [errors/responder-state]

  - id: states/error-drops
    level: must
    role: responder
    statement: A QP in the error state drops all requests.
    basis: Notes on the IBTA's text (C10-41.2.1); rxe; pib.

  - id: states/init-drops
    level: must
    role: responder
    statement: A QP in the init state drops all requests, and they do not change the PSN that it expects.
    basis: Notes on the IBTA's text (C9-76, C9-39); rxe.

  - id: states/rtr-responds
    level: must
    role: responder
    statement: A QP in the RTR state carries requests out.
    basis: Notes on the IBTA's text (Table 40); rxe; pib.

  - id: states/reset-forgets
    level: must
    role: both
    statement: >-
      A QP that is reset and connected anew starts with its new PSNs, and with nothing left of the old connection.
    basis: Notes on the IBTA's text (10.3.1); rxe.
