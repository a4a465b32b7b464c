# What the text asks for rates, paths and encapsulations, and the tables of chapter 9 leave out.
requirements:
  - id: 8.5.8/fair-share
    level: should
    role: responder
    statement: The target rate is a share of the link, so it falls as more QPs are sending.

  - id: 6.3.1/target-rate-follows-ports
    level: should
    role: responder
    statement: The rate that a receiver shares out is that of its working ports, so it falls when one fails.
    needs: [multi_port]

  - id: 6.1.3/bursts-on-each-port
    level: should
    role: requester
    statement: >-
      If fast start sends in bursts, it sends a whole burst on one flow of a port before it starts the next flow on that
      port.
    note: Figure 6.3 shows it, and a remark in section 9.1 recommends it.
    needs: [fast_start, multi_port]

  - id: 7.4.2/activated-flow-new-entropy
    level: should
    role: requester
    statement: A flow that is activated again takes a new entropy value.

  - id: 7.5.1/diverted-traffic-returns
    level: should
    role: requester
    statement: When a port has recovered and the debounce time is over, traffic goes back to it.
    note: The text lists it among the cases to be handled and gives no level; section 9.1 has no row for it.
    needs: [multi_port]

  - id: 4.1/psp-integrity
    level: must
    role: both
    statement: Under PSP, where the integrity check takes the mCRC's place, a packet that fails it is dropped.
    basis: Rests on the PSP specification, to which section 4.1 refers.
    needs: [psp]

  - id: 8.7/unreliable-not-acknowledged
    level: must
    role: both
    statement: An unreliable control packet is neither acknowledged nor sent again.
    needs: [echo]

  - id: 5.1/port-failure-reported
    level: should
    role: both
    statement: Software is told when a local port fails.
    needs: [multi_port]

  - id: 4.2.2/configure-data-traffic-class
    level: should
    role: requester
    statement: The traffic class of data can be set apart from that of acks, for the whole device and for each QP.
    note: The text gives no level, and section 9.1 lists only the class of acks.

  - id: 6.1.2/gains-have-minimums
    level: should
    role: requester
    statement: While the baseline algorithm is in control, an epsilon below 1 or a beta or lambda below 1/8 is refused.
