# What the text demands of a sender and the tables of chapter 9 leave out.
requirements:
  - id: 8.1.1/well-formed
    level: must
    role: both
    statement: A packet has a defined opcode, the headers that Table 8.1 lists for it, and sound outer headers.
  - id: 2.5/fsn-sequential
    level: must
    role: both
    statement: A flow numbers its new packets 0, 1, 2 and so on, wrapping at 2^16.
  - id: 2.2/msn-sequential
    level: must
    role: requester
    statement: A tag numbers its messages one after another, in the order in which they were posted.
    presupposes: [10.3/configure-tx-msn]
  - id: 2.4/csn-sequential
    level: must
    role: requester
    statement: The CSN advances by one for each message that takes a receive, and for no other.
  - id: 2.3/payload-matches-memory
    level: must
    role: both
    statement: Each packet carries the bytes at POSN times the MTU of its message, when resent too.
    presupposes: [2.3.1/configure-mtu]
  - id: 3.1/complete-after-ack
    level: must
    role: requester
    statement: A work request completes only when all its packets are acknowledged and any response has arrived.
  - id: 4.4.1/una-not-ahead
    level: must
    role: both
    statement: UNA never passes a packet that is neither acknowledged nor refused with BRNR.
  - id: 4.5.2/resend-on-timeout
    level: must
    role: both
    statement: Data that stays unacknowledged is sent again when the RTO expires.
  - id: 4.5.2/rto-formula
    level: must
    role: requester
    statement: The RTO is the smoothed RTT plus four deviations plus rho, no less than the latest sample, and within its bounds.
    presupposes:
      - 4.5.2/configure-max-rto
      - 4.5.2/configure-min-rto
      - 4.5.2/configure-rto-offset
      - 4.5.1/qp-smoothed-rtt
      - 4.5.2/qp-rtt-deviation
  - id: 10.4/initial-rto
    level: must
    role: requester
    statement: Before any RTT is measured, the RTO is no longer than the QP timeout.
  - id: 10.4/hrnr-suspends-timeout
    level: must
    role: requester
    statement: The QP timeout does not run while an HRNR has paused transmission.
  - id: 8.2/marks-only-on-resend
    level: must
    role: both
    statement: R and T are clear on a first transmission and on data sent again after a BRNR, and T is clear on a resend that a SACK caused.
  - id: 4.2.3/only-six-discards
    level: must
    role: requester
    statement: A valid ack is dropped only for one of the six reasons that the section lists.
  - id: 4.2.3/discarded-ack-inert
    level: must
    role: requester
    statement: No field of a dropped ack takes effect.
  - id: 8.5.6/unknown-status-is-nak
    level: must
    role: requester
    statement: An ack status that the sender does not know fails the work request and the tag that it names.
  - id: 8.5.6/flow-0-nak-ignored
    level: must
    role: requester
    statement: A flow ID NAK for flow 0 is ignored.
  - id: 8.5.2/brnr-tag-from-tracker
    level: must
    role: requester
    statement: A BRNR pauses the tags of the packets that its RNR vector marks, regardless of its Tag field.
    needs: [tags]
  - id: 8.5.6/backoff-not-early
    level: should
    role: requester
    statement: The retry after an RNR comes no sooner than the backoff asked for.
  - id: 6.1.2/loss-reduces-window
    level: must
    role: requester
    statement: Each lost packet takes lambda off QWND.
    presupposes: [6.1.2/configure-lambda]
  - id: 8.5.8/zero-hint-ignored
    level: must
    role: requester
    statement: A rate hint of 0 leaves QWND_max as it was.
  - id: 7.5.7/ready-after-debounce
    level: should
    role: requester
    statement: A remote port is believed ready again only when the debounce time has passed since it was reported down.
    needs: [multi_port]
  - id: 5.4/hrnr-retried
    level: should
    role: requester
    statement: Data refused with an HRNR is tried again when the backoff has passed.
  - id: 5.4/hrnr-limit-fails
    level: must
    role: requester
    statement: A work request that HRNRs refuse beyond the configured limit completes in error.
    needs: [hrnr_retry_limit]
  - id: 5.4/local-protection-fails
    level: must
    role: requester
    statement: A work request whose local buffer fails its checks completes in error, and that memory is not used.
  - id: 5.4/invalid-request-fails
    level: must
    role: requester
    statement: A work request that is invalid, or that the QP is not set up for, is refused or completes in error.
  - id: 5.4/ghost-ack-dropped
    level: must
    role: requester
    statement: An ack that matches no outstanding packet is dropped silently, and the QP keeps working.
