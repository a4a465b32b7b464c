# Section 9.1: BRNR, HRNR and RNR-Cancel.
requirements:
  - id: 8.5.6/configure-brnr-backoff
    level: must
    role: responder
    statement: The backoff that a BRNR asks for can be set for the whole device.
    listed: 9.1 RNR
    row: 1
  - id: 8.5.6/configure-hrnr-backoff
    level: must
    role: responder
    statement: The backoff that an HRNR asks for can be set for the whole device.
    listed: 9.1 RNR
    row: 2
  - id: 8.5.6/hrnr-holds-data
    level: must
    role: requester
    statement: After an HRNR, no tag sends data until the backoff is over.
    listed: 9.1 RNR
    row: 3
  - id: 4.2.2/replies-during-hold
    level: must
    role: both
    statement: While an RNR has paused its own messages, an endpoint still sends acks, read responses and atomic acks.
    listed: 9.1 RNR
    row: 4
  - id: 8.5.6/sends-hrnr
    level: should
    role: responder
    statement: A responder that needs the whole QP to wait says so with an HRNR.
    listed: 9.1 RNR
    row: 5
  - id: 4.10.1/rnr-cancel
    level: should
    role: responder
    statement: The responder can send RNR-Cancel.
    listed: 9.1 RNR
    row: 6
  - id: 4.10.1/idle-cancel-dropped
    level: must
    role: requester
    statement: An RNR-Cancel has no effect if it arrives while no RNR has paused the sender.
    listed: 9.1 RNR
    row: 7
  - id: 4.10.1/cancel-resumes
    level: must
    role: requester
    statement: After an RNR-Cancel, the sender resumes without waiting for the end of the backoff.
    listed: 9.1 RNR
    row: 8
  - id: 4.10.1/cancel-resumes-all-tags
    level: must
    role: requester
    needs: [tags]
    statement: After an HRNR, one RNR-Cancel lets every ready tag send again.
    listed: 9.1 RNR
    row: 9
    presupposes: [4.10.1/cancel-resumes]
  - id: 4.10.2/ack-within-message-resumes
    level: should
    role: requester
    statement: If a BRNR has refused a message, an ack for any packet of that message lets the sender resume.
    listed: 9.1 RNR
    row: 10
  - id: 4.10.2/no-brnr-after-ack
    level: must
    role: responder
    statement: Once one packet of a message is acknowledged, no other packet of it is refused with BRNR.
    listed: 9.1 RNR
    row: 11
    interpretations: [write-imm-without-receive]
  - id: 4.10/sends-brnr
    level: must
    role: responder
    statement: A packet whose message has no receive posted is refused with a BRNR.
    listed: 9.1 RNR
    row: 12
    interpretations: [write-imm-without-receive, brnr-max-fsn]
  - id: 4.10/brnr-new-fsn
    level: must
    role: requester
    statement: Data refused with BRNR is sent again under a new flow and FSN pair.
    listed: 9.1 RNR
    row: 13
    interpretations: [brnr-resend-fsn]
  - id: 4.10/brnr-halts-tag
    level: must
    role: requester
    statement: A BRNR stops new packets of the refused message and of the tag's later messages that take a receive.
    listed: 9.1 RNR
    row: 14
  - id: 4.10/una-passes-refused
    level: must
    role: requester
    statement: UNA moves past FSNs that were delivered or refused with BRNR.
    listed: 9.1 RNR
    row: 15
  - id: 4.10/cfsn-frozen
    level: must
    role: responder
    statement: The Cumulative FSN stops short of the first packet refused with BRNR.
    listed: 9.1 RNR
    row: 16
  - id: 4.10/una-releases-cfsn
    level: must
    role: responder
    statement: >-
      If an accepted data packet has a UNA that is ahead of the Cumulative FSN, the receiver advances the Cumulative FSN
      and frees the state behind it.
    listed: 9.1 RNR
    row: 17
  - id: 8.5.6/brnr-resumes-after-backoff
    level: must
    role: requester
    statement: A message refused with BRNR is tried again once the backoff has passed.
    listed: 9.1 RNR
    row: 18
  - id: 8.5.6/backoff-encoding
    level: must
    role: requester
    statement: A backoff code n from 1 to 15 means 5 microseconds times 2^n.
    listed: 9.1 RNR
    row: 19
  - id: 8.5.6/backoff-replaced
    level: should
    role: requester
    statement: The backoff of the newest RNR replaces the running one, be it longer or shorter.
    listed: 9.1 RNR
    row: 20
  - id: 4.10/brnr-spares-other-tags
    level: must
    role: requester
    statement: A BRNR on one tag does not hold up the others.
    listed: 9.1 RNR
    row: 21
    needs: [tags]
  - id: 4.10/count-brnr-probes
    level: must
    role: requester
    statement: The device counts retries sent when a BRNR backoff ends.
    listed: 9.1 RNR
    row: 22
  - id: 4.10/count-brnr-probes-per-qp
    level: may
    role: requester
    statement: Each QP counts retries sent when a BRNR backoff ends.
    listed: 9.1 RNR
    row: 23
  - id: 9.1/count-hrnr-sent
    level: must
    role: responder
    statement: The device counts HRNRs sent.
    listed: 9.1 RNR
    row: 24
  - id: 9.1/count-hrnr-received
    level: must
    role: requester
    statement: The device counts HRNRs received.
    listed: 9.1 RNR
    row: 25
  - id: 9.1/count-hrnr-received-per-qp
    level: may
    role: requester
    statement: Each QP counts HRNRs received.
    listed: 9.1 RNR
    row: 26
  - id: 9.1/count-brnr-sent
    level: must
    role: responder
    statement: The device counts BRNR-NAKs sent.
    listed: 9.1 RNR
    row: 27
  - id: 9.1/count-brnr-sent-per-qp
    level: may
    role: responder
    statement: Each QP counts BRNR-NAKs sent.
    listed: 9.1 RNR
    row: 28
  - id: 9.1/count-brnr-bits-received
    level: must
    role: requester
    statement: The device counts RNR vector bits received.
    listed: 9.1 RNR
    row: 29
  - id: 9.1/count-brnr-bits-received-per-qp
    level: may
    role: requester
    statement: Each QP counts RNR vector bits received.
    listed: 9.1 RNR
    row: 30
  - id: 4.10.1/cancel-when-ready
    level: must
    role: responder
    statement: The responder sends an RNR-Cancel when the resource that it lacked becomes available.
    listed: 9.1 RNR-Cancel
    row: 1
    needs: [rnr_cancel]
  - id: 4.10.1/cancel-each-tag
    level: must
    role: responder
    statement: Each tag that was refused with a BRNR gets its own RNR-Cancel when it is ready.
    listed: 9.1 RNR-Cancel
    row: 2
    needs: [rnr_cancel]
    presupposes: [4.10.1/cancel-when-ready]
  - id: 4.10.1/one-cancel-after-hrnr
    level: must
    role: responder
    statement: After an HRNR, a single RNR-Cancel serves the whole QP.
    listed: 9.1 RNR-Cancel
    row: 3
    needs: [rnr_cancel]
  - id: 4.10.1/srq-cancel-next-csn
    level: must
    role: responder
    statement: An RNR-Cancel for a tag on a shared receive queue gives the next expected CSN as its Posted CSN.
    listed: 9.1 RNR-Cancel
    row: 4
    needs: [rnr_cancel, srq, srq_rnr_cancel]
  - id: 4.10.1/cancel-on-post
    level: should
    role: responder
    statement: Posting the missing receive sends the RNR-Cancel.
    listed: 9.1 RNR-Cancel
    row: 5
    needs: [rnr_cancel]
  - id: 4.10.1/cancel-on-cache-entry
    level: may
    role: responder
    statement: Loading the QP into the cache sends an RNR-Cancel.
    listed: 9.1 RNR-Cancel
    row: 6
    needs: [rnr_cancel]
    untested: Nothing outside a device can evict a QP from its cache or see it loaded.
  - id: 4.10.1/cancel-only-after-rnr
    level: may
    role: responder
    statement: Posting a receive sends no RNR-Cancel unless an RNR went before.
    listed: 9.1 RNR-Cancel
    row: 7
