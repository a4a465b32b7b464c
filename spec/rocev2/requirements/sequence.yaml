# PSNs, acknowledgments and duplicates. docs/rocev2.md lists the sources that `basis` names.
requirements:
  - id: sequence/first-psn
    level: must
    role: requester
    statement: The first request has the PSN that the QP was given.
    basis: Notes on the IBTA's text (C9-65); rxe; roce-sim.

  - id: sequence/next-psn
    level: must
    role: requester
    statement: Each new request packet has the next PSN.
    basis: Notes on the IBTA's text (C9-66); rxe; pib.

  - id: sequence/psn-after-read
    level: must
    role: requester
    statement: The request after a read has the PSN after that of the read's last response.
    basis: Notes on the IBTA's text (C9-66); rxe; pib.

  - id: sequence/psn-wraps
    level: must
    role: requester
    statement: PSNs count modulo 2^24, in requests and in the responses that acknowledge them.
    basis: Notes on the IBTA's text (9.7.1); rxe; pib.

  - id: sequence/expected-psn
    level: must
    role: responder
    statement: The responder first expects the PSN that the QP was given, and counts on modulo 2^24.
    basis: Notes on the IBTA's text (C9-74, C9-75); rxe; pib.

  - id: sequence/expected-after-read
    level: must
    role: responder
    statement: After a read, the responder expects the PSN after that of the read's last response.
    basis: Notes on the IBTA's text (C9-75); rxe; pib.

  - id: sequence/gap-nak
    level: must
    role: responder
    statement: A request that is ahead of the expected PSN is answered with a sequence NAK.
    basis: Notes on the IBTA's text (C9-79); rxe; pib; roce-sim.
    presupposes: [sequence/expected-psn]

  - id: sequence/gap-not-executed
    level: must
    role: responder
    statement: A request that is ahead of the expected PSN is not carried out.
    basis: Notes on the IBTA's text (C9-79, C9-122); rxe; pib.

  - id: sequence/one-nak-for-a-gap
    level: must
    role: responder
    statement: After a sequence NAK, further requests ahead of the expected PSN get no NAK.
    basis: Notes on the IBTA's text (C9-114); rxe; roce-sim.
    presupposes: [sequence/gap-nak]

  - id: sequence/gap-is-recovered
    level: must
    role: responder
    statement: >-
      A sequence NAK does not end the connection. The responder goes on when the expected PSN comes, and reports the
      next gap too.
    basis: Notes on the IBTA's text (C9-221); rxe; roce-sim.
    presupposes: [sequence/gap-nak]

  - id: sequence/qps-are-independent
    level: must
    role: responder
    statement: Each QP has its own expected PSN.
    basis: Notes on the IBTA's text (9.7.1); rxe; pib.

  - id: ack/on-request
    level: must
    role: responder
    statement: A request with AckReq set is acknowledged.
    basis: Notes on the IBTA's text (C9-116); rxe; roce-sim.

  - id: ack/only-what-arrived
    level: must
    role: responder
    statement: No response acknowledges a PSN that has not arrived.
    basis: Notes on the IBTA's text (C9-95); rxe; pib.

  - id: ack/in-order
    level: must
    role: responder
    statement: Responses leave in the order of their PSNs, so none overtakes that of a read or an atomic.
    basis: Notes on the IBTA's text (C9-63, C9-101); rxe; pib.

  - id: ack/syndrome
    level: must
    role: responder
    statement: An AETH holds a defined syndrome, and only an Acknowledge packet holds a NAK.
    basis: Notes on the IBTA's text (C9-119, C9-113.a1); rxe; pib.

  - id: ack/nak-psn
    level: must
    role: responder
    statement: A sequence NAK names the PSN that is expected. Any other NAK names the packet that caused it.
    basis: Notes on the IBTA's text (C9-111, C9-113, C9-124); rxe; roce-sim.

  - id: ack/msn-counts-messages
    level: must
    role: responder
    statement: The MSN starts at 0, and goes up by one for each message that is complete.
    basis: Notes on the IBTA's text (C9-148); rxe; roce-sim.

  - id: ack/msn-not-ahead
    level: must
    role: responder
    statement: The MSN counts no message twice, and none before all of it has come.
    basis: Notes on the IBTA's text (C9-148); rxe; roce-sim.

  - id: ack/requester-asks
    level: must
    role: requester
    statement: A requester gets its work completed by a responder that acknowledges only when it is asked to.
    basis: Notes on the IBTA's text (C9-60); rxe.

  - id: ack/coalesced
    level: must
    role: requester
    statement: An ACK acknowledges all sends and writes up to its PSN, and no later ones.
    basis: Notes on the IBTA's text (9.7.5.1.2); rxe; pib.

  - id: ack/credits-accepted
    level: must
    role: requester
    statement: An ACK is accepted with any value in its credit field.
    basis: Notes on the IBTA's text (C9-119); rxe; pib.

  - id: ack/nak-acknowledges-earlier
    level: must
    role: requester
    statement: A fatal NAK acknowledges the sends and writes before its PSN.
    basis: Notes on the IBTA's text (C9-87, C9-90); rxe; roce-sim.

  - id: ack/response-acknowledges-earlier
    level: must
    role: requester
    statement: The response to a read or an atomic acknowledges the sends and writes before it.
    basis: Notes on the IBTA's text (9.7.5.1.2); rxe; roce-sim.

  - id: ack/implied-nak
    level: must
    role: requester
    statement: >-
      If a response arrives for a later request while a read or an atomic is still unanswered, the requester retries
      that read or atomic.
    basis: Notes on the IBTA's text (9.7.5.1.2, Table 59); rxe; roce-sim.

  - id: ack/ghost-dropped
    level: must
    role: requester
    statement: A response with a PSN that was never sent is dropped.
    basis: Notes on the IBTA's text (C9-136); roce-sim.

  - id: ack/duplicate-dropped
    level: must
    role: requester
    statement: A response with a PSN that is already acknowledged is dropped.
    basis: Notes on the IBTA's text (C9-138, C9-145); pib; roce-sim.

  - id: ack/reserved-nak-dropped
    level: must
    role: requester
    statement: A NAK with a reserved code is dropped.
    basis: Notes on the IBTA's text (C9-120, C9-135); roce-sim.

  - id: duplicates/acknowledged
    level: must
    role: responder
    statement: A duplicate send or write that has AckReq set is acknowledged again.
    basis: Notes on the IBTA's text (C9-102, C9-105); rxe; pib.

  - id: duplicates/latest-psn
    level: should
    role: responder
    statement: The ACK for a duplicate names the latest PSN that was carried out.
    basis: Notes on the IBTA's text (9.7.5.1.4).

  - id: duplicates/write-not-executed
    level: must
    role: responder
    statement: A duplicate write changes no memory.
    basis: Notes on the IBTA's text (C9-105); rxe; pib.

  - id: duplicates/send-not-executed
    level: must
    role: responder
    statement: A duplicate send, or write with immediate, uses no receive.
    basis: Notes on the IBTA's text (C9-105); rxe; pib.

  - id: duplicates/expected-psn-stays
    level: must
    role: responder
    statement: A duplicate does not change the PSN that is expected, nor disturb a message that is under way.
    basis: Notes on the IBTA's text (C9-103); rxe; pib.

  - id: duplicates/read-repeated
    level: must
    role: responder
    statement: A duplicate read is answered again.
    basis: Notes on the IBTA's text (C9-107); rxe; pib.
    presupposes: [read/responses]

  - id: duplicates/rest-of-read
    level: must
    role: responder
    statement: A duplicate read that asks only for the rest, with the PSN of that response, is answered from there.
    basis: Notes on the IBTA's text (C9-107); rxe; pib.
    presupposes: [duplicates/read-repeated]

  - id: duplicates/rest-starts-anew
    level: should
    role: responder
    statement: The answer to a retry for the rest of a read starts with a First or Only response.
    basis: Notes on the IBTA's text (C9-107); pib.
    note: The notes show this in an example, and not as a rule.

  - id: duplicates/whole-read-after-rest
    level: should
    role: responder
    statement: After a retry for the rest of a read, a retry of the whole read is still answered.
    basis: Notes on the IBTA's text (C9-107); pib.
    note: A requester that had the first part does not ask for it again. Only the network can bring this about.

  - id: duplicates/atomic-replayed
    level: must
    role: responder
    needs: [atomics]
    statement: A duplicate atomic is not carried out again. It is answered with the value that the original returned.
    basis: Notes on the IBTA's text (o9-66); rxe; pib.
    presupposes: [atomic/response]
