# Requests, retries and completions. docs/rocev2.md lists the sources that `basis` names.
requirements:
  - id: requests/segmentation
    level: must
    role: requester
    statement: >-
      Each packet of a send or write but the last carries exactly the path MTU. The last carries the rest, and is empty
      only if the message is.
    basis: Notes on the IBTA's text (C9-69, C9-70, C9-71); rxe; pib.

  - id: requests/opcode-sequence
    level: must
    role: requester
    statement: A message is one Only packet, or a First, any Middles and a Last, all of the operation that was posted.
    basis: Notes on the IBTA's text (C9-67); rxe; pib.

  - id: requests/payload
    level: must
    role: requester
    statement: The packets of a send or write carry the bytes of its buffer, in order.
    basis: Notes on the IBTA's text (9.7.3); rxe; pib.

  - id: requests/reth
    level: must
    role: requester
    statement: The RETH of a write or read has the work request's address and key, and the length of the whole message.
    basis: Notes on the IBTA's text (C9-22, C9-72); rxe; pib.

  - id: requests/immediate
    level: must
    role: requester
    statement: The last packet of a message with immediate data carries the work request's immediate value.
    basis: Notes on the IBTA's text (9.7.3); rxe; pib.

  - id: requests/solicited
    level: must
    role: requester
    statement: >-
      The last packet of a message that uses a receive has SE set if, and only if, the work request asks for it.
    basis: Notes on the IBTA's text (9.2.3); rxe; pib.

  - id: requests/atomic-operands
    level: must
    role: requester
    needs: [atomics]
    statement: An atomic request has the work request's address, key and operands.
    basis: Notes on the IBTA's text (9.4.5); rxe; roce-sim.

  - id: requests/outstanding-limit
    level: must
    role: requester
    statement: No more reads and atomics are outstanding than the QP's max_rd_atomic allows.
    basis: Notes on the IBTA's text (9.4.5.3); rxe; pib.

  - id: requests/fence
    level: must
    role: requester
    statement: Work with the fence flag waits until all reads and atomics before it are answered.
    basis: Notes on the IBTA's text (C9-31); rxe; pib.

  - id: retry/on-sequence-nak
    level: must
    role: requester
    statement: After a sequence NAK, the requester resends all packets from that PSN on, without waiting for its timer.
    basis: Notes on the IBTA's text (C9-137); rxe; roce-sim.

  - id: retry/on-timeout
    level: must
    role: requester
    statement: When no response comes, the requester resends from the oldest packet that is not acknowledged.
    basis: Notes on the IBTA's text (C9-139); rxe; pib.

  - id: retry/same-packet
    level: must
    role: requester
    statement: A packet that is resent has the same opcode, extended headers and payload as before.
    basis: Notes on the IBTA's text (C9-128, 9.4.5.3); rxe; roce-sim.

  - id: retry/rest-of-read
    level: must
    role: requester
    statement: >-
      A read that is retried asks for all or a part of the first request, with the PSN that belongs to its address.
    basis: Notes on the IBTA's text (9.4.4); rxe; pib.

  - id: retry/not-early
    level: must
    role: requester
    statement: The timer does not expire before 4.096 µs times 2 to the power of the timeout attribute.
    basis: Notes on the IBTA's text (C9-140, C9-141); roce-sim.

  - id: retry/not-late
    level: should
    role: requester
    statement: The timer expires within four times its nominal length.
    basis: Notes on the IBTA's text (C9-141).

  - id: retry/timer-off
    level: must
    role: requester
    statement: With a timeout attribute of 0, the timer never expires.
    basis: Notes on the IBTA's text (C9-140); rxe.

  - id: retry/limit
    level: must
    role: requester
    interpretations: [retry-count]
    statement: When the retry count is used up, the work fails with retry_exc_err. A count of 7 is no exception.
    basis: Notes on the IBTA's text (C9-142, C9-143); pib; roce-sim.
    presupposes: [retry/on-timeout]

  - id: retry/count-reloaded
    level: must
    role: requester
    statement: The retry count starts afresh whenever a packet is acknowledged.
    basis: Notes on the IBTA's text (C9-137, C9-142); rxe; pib.
    presupposes: [retry/limit]

  - id: rnr/retry
    level: must
    role: requester
    statement: After an RNR NAK, the requester resends from that PSN.
    basis: Notes on the IBTA's text (C9-128); rxe; pib.

  - id: rnr/waits
    level: must
    role: requester
    statement: Before it retries after an RNR NAK, the requester waits for as long as the NAK's timer field says.
    basis: Notes on the IBTA's text (C9-130); rxe; roce-sim.
    presupposes: [rnr/retry]

  - id: rnr/limit
    level: must
    role: requester
    interpretations: [retry-count]
    statement: When the RNR retry count is used up, the work fails with rnr_retry_exc_err.
    basis: Notes on the IBTA's text (C9-132); rxe; pib.
    presupposes: [rnr/retry]

  - id: rnr/seven-is-endless
    level: must
    role: requester
    statement: An RNR retry count of 7 is never used up.
    basis: Notes on the IBTA's text (C9-132); rxe; pib.
    presupposes: [rnr/retry]

  - id: completion/on-response
    level: must
    role: requester
    statement: Work completes with success once it is acknowledged or answered.
    basis: Notes on the IBTA's text (9.7); rxe; pib.
    presupposes: [ack/coalesced]

  - id: completion/after-ack
    level: must
    role: requester
    statement: A send or write does not succeed before its last packet is acknowledged.
    basis: Notes on the IBTA's text (C9-60); rxe; pib.

  - id: completion/needs-own-response
    level: must
    role: requester
    statement: A read or an atomic succeeds only when its whole response has arrived. A plain ACK is not enough.
    basis: Notes on the IBTA's text (C9-60, C9-63); pib; roce-sim.

  - id: completion/in-order
    level: must
    role: requester
    statement: Work on a send queue completes in the order of posting.
    basis: Notes on the IBTA's text (C9-30, C9-32); rxe; pib.

  - id: completion/signalled
    level: must
    role: requester
    statement: Work that succeeds gives a completion with its opcode if, and only if, it is signalled.
    basis: Notes on the IBTA's text (10.8.6); rxe; pib.
    presupposes: [completion/on-response]

  - id: completion/read-data
    level: must
    role: requester
    statement: When a read completes, its buffer holds the bytes of the responses.
    basis: Notes on the IBTA's text (9.7); rxe; pib.

  - id: completion/atomic-result
    level: must
    role: requester
    needs: [atomics]
    statement: When an atomic completes, its buffer holds the value in the response.
    basis: Notes on the IBTA's text (9.7); rxe; pib.

  - id: errors/nak-status
    level: must
    role: requester
    statement: >-
      A fatal NAK fails the work that it names, with rem_inv_req_err, rem_access_err or rem_op_err as its code says.
    basis: Notes on the IBTA's text (Table 59); rxe; pib.

  - id: errors/requester-state
    level: must
    role: requester
    statement: A QP whose work has failed is in the error state.
    basis: Notes on the IBTA's text (C9-214, C10-142); rxe; pib.

  - id: errors/sends-flushed
    level: must
    role: requester
    statement: In the error state, all further work on the send queue completes with wr_flush_err, unsignalled work too.
    basis: Notes on the IBTA's text (C10-42); rxe; pib.
    presupposes: [errors/requester-state]

  - id: errors/local-protection
    level: must
    role: requester
    statement: Work whose local buffer fails the checks of its memory region completes with loc_prot_err.
    basis: Notes on the IBTA's text (Table 59); rxe; pib.

  - id: errors/local-error-waits
    level: should
    role: requester
    statement: Work with a bad local buffer fails only after the work ahead of it has completed as its responses say.
    basis: Notes on the IBTA's text (C9-209).

  - id: errors/bad-response
    level: must
    role: requester
    statement: If a read response or an atomic response arrives for work of another kind, that work fails with bad_resp_err.
    basis: Notes on the IBTA's text (Table 59); pib; roce-sim.

  - id: errors/read-length
    level: must
    role: requester
    statement: A read does not succeed when its response has fewer bytes than it asked for.
    basis: Notes on the IBTA's text (Table 59); roce-sim.
