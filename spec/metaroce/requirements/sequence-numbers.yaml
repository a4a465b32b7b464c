# Section 9.1: sequence numbers and tags.
requirements:
  - id: 10.3/configure-rx-msn
    level: must
    role: responder
    statement: The first MSN that a QP expects can be set.
    listed: 9.1 Sequence Numbers
    row: 1
  - id: 10.3/configure-rx-msn-per-tag
    level: should
    role: responder
    statement: The first MSN expected can be set for each tag.
    listed: 9.1 Sequence Numbers
    row: 2
    needs: [tags]
  - id: 10.3/configure-tx-msn
    level: must
    role: requester
    statement: The first MSN that a QP sends can be set.
    listed: 9.1 Sequence Numbers
    row: 3
  - id: 10.3/configure-tx-msn-per-tag
    level: should
    role: requester
    statement: The first MSN sent can be set for each tag.
    listed: 9.1 Sequence Numbers
    row: 4
    needs: [tags]
  - id: 10.3/configure-rx-csn
    level: must
    role: responder
    statement: The first CSN that a QP expects can be set.
    listed: 9.1 Sequence Numbers
    row: 5
  - id: 10.3/configure-rx-csn-per-tag
    level: should
    role: responder
    statement: The first CSN expected can be set for each tag.
    listed: 9.1 Sequence Numbers
    row: 6
    needs: [tags]
  - id: 10.3/configure-tx-csn
    level: must
    role: requester
    statement: The first CSN that a QP sends can be set.
    listed: 9.1 Sequence Numbers
    row: 7
  - id: 10.3/configure-tx-csn-per-tag
    level: should
    role: requester
    statement: The first CSN sent can be set for each tag.
    listed: 9.1 Sequence Numbers
    row: 8
    needs: [tags]
  - id: 10.3/initial-csn-limit
    level: may
    role: both
    statement: A QP's initial CSN is allowed to be limited to 255.
    listed: 9.1 Sequence Numbers
    row: 9
  - id: 10.3/initial-csn-limit-per-tag
    level: may
    role: both
    statement: A tag's initial CSN is allowed to be limited to 255.
    listed: 9.1 Sequence Numbers
    row: 10
  - id: 2.2/msn-csn-wrap
    level: must
    role: both
    statement: MSN and CSN go on from 65535 to 0.
    listed: 9.1 Sequence Numbers
    row: 11
  - id: 2.3/posn-no-wrap
    level: must
    role: requester
    statement: The POSN never wraps, so no message has more than 65,536 packets.
    listed: 9.1 Sequence Numbers
    row: 12
  - id: 2.5/deliver-once
    level: must
    role: responder
    statement: The data under one FSN is delivered once, however often it arrives.
    listed: 9.1 Sequence Numbers
    row: 13
  - id: 2.3/posn-duplicate-filter
    level: may
    role: responder
    statement: Data that comes again under another FSN is recognised by its POSN and not delivered twice.
    listed: 9.1 Sequence Numbers
    row: 14
    needs: [posn_duplicate_filter]
  - id: 2.3/full-packets
    level: must
    role: both
    statement: All packets of a message but the final one carry a full MTU of data.
    listed: 9.1 Sequence Numbers
    row: 15
    presupposes: [2.3.1/configure-mtu]
  - id: 2.5/resend-same-fsn
    level: must
    role: both
    statement: A retransmission uses the flow and FSN of the first attempt, so that data is never outstanding under two.
    listed: 9.1 Sequence Numbers
    row: 16
    interpretations: [flow-id-unsupported]
  - id: 4.4.1/can-retransmit-all
    level: must
    role: both
    statement: A packet is sent only if the device could send it again.
    listed: 9.1 Sequence Numbers
    row: 17
  - id: 2.2/msn-csn-per-tag
    level: must
    role: both
    statement: Each tag counts its own MSN and CSN.
    listed: 9.1 Sequence Numbers
    row: 18
    needs: [tags]
  - id: 3.4/csn-ignored
    level: should
    role: responder
    statement: The CSN of a message that takes no receive has no effect.
    listed: 9.1 Sequence Numbers
    row: 19
  - id: 10.6/four-tags
    level: should
    role: both
    statement: A QP can have four tags or more.
    listed: 9.1 Tags
    row: 1
  - id: 10.6/all-tags
    level: may
    role: both
    statement: A QP can have as many as 256 tags.
    listed: 9.1 Tags
    row: 2
  - id: 2.2/tag-sequence-space
    level: must
    role: both
    statement: Messages on one tag neither use up nor wait for the MSNs and CSNs of another.
    listed: 9.1 Tags
    row: 3
    needs: [tags]
  - id: 10.6/tag-protection-domain
    level: must
    role: both
    statement: A tag cannot be created in a protection domain other than its QP's.
    listed: 9.1 Tags
    row: 4
    needs: [tags]
  - id: 10.6/tag-work-queue
    level: should
    role: both
    statement: Each tag has work queues of its own.
    listed: 9.1 Tags
    row: 5
    needs: [tags]
  - id: 10.6/tag-completion-queue
    level: may
    role: both
    statement: Each tag can have a completion queue of its own.
    listed: 9.1 Tags
    row: 6
  - id: 3/order-within-tag
    level: must
    role: both
    statement: The ordering rules hold among the messages of each tag.
    listed: 9.1 Tags
    row: 7
    needs: [tags]
  - id: 3.4.4/cdmsn-for-every-tag
    level: must
    role: responder
    statement: The acks eventually report the CDMSN of each tag that is in use.
    listed: 9.1 Tags
    row: 8
    needs: [tags]
  - id: 8.5.5/cdmsn-latest-tag
    level: may
    role: responder
    statement: An ack reports the CDMSN of the tag that received last.
    listed: 9.1 Tags
    row: 9
  - id: 8.5.5/cdmsn-round-robin
    level: may
    role: responder
    statement: Successive acks report the CDMSN of the tags in turn.
    listed: 9.1 Tags
    row: 10
    untested: Its vector runs only on a device that takes up this option, and the reference does not.
