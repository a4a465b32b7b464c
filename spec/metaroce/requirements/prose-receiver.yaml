# What the text demands of a receiver and the tables of chapter 9 leave out.
requirements:
  - id: 2.3/placement
    level: must
    role: both
    statement: Each packet's data goes to POSN times the MTU within its message, in whatever order packets arrive, and no other byte changes.
    presupposes: [2.3.1/configure-mtu]
  - id: 4.2.2/ack-only-delivered
    level: must
    role: responder
    statement: A packet that did not arrive, or that cannot be delivered, is never shown as received.
  - id: 4.2.3/max-fsn-accounted
    level: must
    role: responder
    statement: Max FSN is the highest FSN that the receiver has accepted or, in a BRNR-NAK, marked as refused.
    interpretations: [brnr-max-fsn]
  - id: 2.5/fsn-wraps
    level: must
    role: responder
    statement: A flow's FSN goes on from 65535 to 0.
  - id: 2.5/fsn-per-flow
    level: must
    role: responder
    statement: Each flow of each QP has an FSN space of its own, starting from 0.
  - id: 4.9/una-no-bound
    level: must
    role: responder
    statement: The receiver never refuses a packet because of its UNA field, however far behind that is.
  - id: 4.10/retry-delivered
    level: must
    role: responder
    statement: >-
      Data that was refused because no receive was posted is delivered when it is sent again after the receive is
      posted.
  - id: 4.10/other-tags-deliver
    level: must
    role: responder
    statement: A tag that has no receive posted does not keep other tags or QPs from receiving.
  - id: 8.5.6/brnr-while-refused
    level: must
    role: responder
    statement: As long as a refused FSN is outstanding, the flow's acks are BRNR-NAKs that mark it.
  - id: 8.5.6/ack-status-defined
    level: must
    role: responder
    statement: An ack's status is one that Table 8.3 defines.
  - id: 8.1.5/validate-destination-qp
    level: must
    role: responder
    statement: A packet is taken only by the QP that all 32 bits of its destination name, and only in RTR or RTS.
  - id: 8.5.6/no-flow-nak-for-flow-0
    level: must
    role: responder
    statement: A flow ID NAK never names flow 0.
  - id: 8.5.5/duplicate-reports-its-tag
    level: should
    role: responder
    statement: The ack for a duplicate gives the CDMSN of the duplicate's tag.
  - id: 8.1.3/ack-to-data-source
    level: should
    role: responder
    statement: An ack goes to the address from which the data came.
  - id: 8.2.3/zero-byte-permitted
    level: must
    role: both
    statement: Sends, a lone Write with Immediate Present, and reads work with no data at all.
  - id: 8.4/immediate-delivered
    level: must
    role: responder
    statement: The receive completion holds the immediate as it was on the wire.
  - id: 3.1/one-completion
    level: must
    role: responder
    statement: Each message that takes a receive yields one completion, and no other message yields any.
  - id: 3.1/completion-contents
    level: must
    role: responder
    statement: A receive completion gives its message's tag, kind and length, and the key that it invalidated.
    basis: Sections 8.8.3 and 10.7 state the length; the rest is the verbs interface, which chapter 10 adopts.
  - id: 8.8.3/send-waits-for-all
    level: must
    role: responder
    statement: A send completes only when every packet up to its final one has arrived.
  - id: 5.2.5/excess-is-length-error
    level: must
    role: both
    statement: More than 3 bytes beyond the expected length is a length error, not padding.
  - id: 3.3.1/data-not-held
    level: must
    role: responder
    statement: Data is placed on arrival, even while an earlier message or a waiting atomic holds back completions.
  - id: 10.7/read-imm-completion
    level: must
    role: responder
    statement: A read with immediate takes a receive, which completes with the immediate and the read's length once the response is acknowledged.
    needs: [read_imm]
  - id: 5.5/response-retransmitted
    level: must
    role: responder
    needs: [read]
    statement: A read response or atomic ack that is not acknowledged is sent again, with the same contents.
  - id: 5.3.3/reset-starts-afresh
    level: must
    role: both
    statement: A QP that is returned to Reset and established again keeps none of its work requests or sequence state.
    basis: Section 5.3.3 names the Reset state; what it discards is the verbs interface, which chapter 10 adopts.
  - id: 8.7/control-is-a-message
    level: must
    role: both
    statement: Where reliable control is offered, its messages are numbered, acknowledged, resent and delivered once like any other.
    needs: [reliable_control]
  - id: 10.6.3/tags-before-init
    level: should
    role: both
    statement: A tag cannot be added once its QP has left the Reset state.
    needs: [tags]
  - id: 10.6.3/qp-outlives-tag
    level: must
    role: both
    statement: A QP lasts as long as any of its tags does.
    needs: [tags]
