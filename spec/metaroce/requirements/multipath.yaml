# Section 9.1: flows, entropy, ports and control packets.
requirements:
  - id: 7.3/configure-flow-count
    level: must
    role: both
    statement: The number of flows can be set for the whole device.
    listed: 9.1 Multipath
    row: 1
  - id: 7.3/configure-flow-count-per-qp
    level: should
    role: both
    statement: The number of flows can be set for each QP.
    listed: 9.1 Multipath
    row: 2
  - id: 7.3/configure-rx-flow-count
    level: should
    role: responder
    statement: The number of receive flows alone can be set for the whole device.
    listed: 9.1 Multipath
    row: 3
  - id: 7.3/configure-rx-flow-count-per-qp
    level: should
    role: responder
    statement: The number of receive flows alone can be set for each QP.
    listed: 9.1 Multipath
    row: 4
  - id: 7.3/configure-tx-flow-count
    level: should
    role: requester
    statement: The number of transmit flows alone can be set for the whole device.
    listed: 9.1 Multipath
    row: 5
  - id: 7.3/configure-tx-flow-count-per-qp
    level: should
    role: requester
    statement: The number of transmit flows alone can be set for each QP.
    listed: 9.1 Multipath
    row: 6
  - id: 7.3/flow-0-always
    level: must
    role: both
    statement: Flow 0 exists in both directions at all times.
    listed: 9.1 Multipath
    row: 7
  - id: 7.2/send-within-window
    level: must
    role: requester
    statement: A flow sends new data only while it has window available.
    listed: 9.1 Multipath
    row: 8
  - id: 7.2/qps-before-flows
    level: should
    role: requester
    statement: The scheduler takes turns among QPs first, and among a QP's flows second.
    listed: 9.1 Multipath
    row: 9
  - id: 5.2.1/adaptive-rx-flows
    level: should
    role: responder
    statement: The receiver takes on a flow for which it had no context.
    listed: 9.1 Multipath
    row: 10
    interpretations: [flow-id-unsupported]
  - id: 7.1/entropy-consistent
    level: must
    role: requester
    statement: A flow's packets keep one entropy value until there is cause to change it.
    listed: 9.1 Multipath
    row: 11
  - id: 7/entropy-change-keeps-flow
    level: must
    role: requester
    statement: A flow keeps its ID and its sequence state when its entropy changes.
    listed: 9.1 Multipath
    row: 12
  - id: 7.1/entropy-for-each-flow
    level: must
    role: requester
    statement: Each flow gets an entropy value of its own, when the QP is made and when its flow count changes.
    listed: 9.1 Multipath
    row: 13
  - id: 7.1/entropy-not-random
    level: should
    role: requester
    statement: Entropy values are assigned systematically, for example from a counter, and not at random.
    listed: 9.1 Multipath
    row: 14
  - id: 4.8/entropy-changes-on-rto
    level: must
    role: requester
    statement: A timeout changes the flow's entropy, after the configured number of tries on the old value.
    listed: 9.1 Multipath
    row: 15
    interpretations: [entropy-on-rto]
  - id: 7.1.1/ack-entropy-follows
    level: must
    role: responder
    statement: When the entropy of a flow's data changes, so does that of its acks.
    listed: 9.1 Multipath
    row: 16
  - id: 7.4.2/activates-flows
    level: must
    role: requester
    statement: As the window grows, flows that were unused come into use.
    listed: 9.1 Multipath
    row: 17
  - id: 7.4.2/lowest-flow-first
    level: should
    role: requester
    statement: The flow that is activated is the lowest one free.
    listed: 9.1 Multipath
    row: 18
  - id: 7.4.1/reactivation-continues-fsn
    level: must
    role: requester
    statement: A flow that comes back into use goes on from its next FSN.
    listed: 9.1 Multipath
    row: 19
  - id: 7.4.1/receiver-retains-cfsn
    level: must
    role: responder
    statement: The receiver remembers the Cumulative FSN of an idle flow and acknowledges from there.
    listed: 9.1 Multipath
    row: 20
  - id: 5.1/count-entropy-changes
    level: should
    role: requester
    statement: The device counts changes of entropy.
    listed: 9.1 Multipath
    row: 21
  - id: 5.1/count-entropy-changes-per-qp
    level: may
    role: requester
    statement: Each QP counts changes of entropy.
    listed: 9.1 Multipath
    row: 22
  - id: 5.4/configure-port-migration-limit
    level: must
    role: requester
    statement: The number of flow failures before a change of port can be set for the whole device.
    listed: 9.1 Multi-port
    row: 1
    needs: [multi_port]
  - id: 5.4/configure-port-migration-limit-per-qp
    level: should
    role: requester
    statement: The number of flow failures before a change of port can be set for each QP.
    listed: 9.1 Multi-port
    row: 2
    needs: [multi_port]
  - id: 7.5.7/configure-port-debounce
    level: should
    role: requester
    statement: The time before a remote port is believed ready again can be set for the whole device.
    listed: 9.1 Multi-port
    row: 3
    needs: [multi_port]
  - id: 8.1.5/accept-any-address
    level: must
    role: both
    statement: A packet with the right QP numbers is accepted from whatever address it comes.
    listed: 9.1 Multi-port
    row: 4
    needs: [multi_port]
  - id: 10.8/distinct-destinations
    level: must
    role: requester
    statement: One QP's flows can go to different destination addresses.
    listed: 9.1 Multi-port
    row: 5
    needs: [multi_port]
  - id: 7.5.2/general-wiring
    level: may
    role: requester
    statement: A local port can be wired to remote ports other than the one with the same number.
    listed: 9.1 Multi-port
    row: 6
    needs: [multi_port]
  - id: 7.5.3/flows-across-ports
    level: must
    role: requester
    statement: One QP's flows can leave by different ports.
    listed: 9.1 Multi-port
    row: 7
    needs: [multi_port]
  - id: 7.5.2/usable-port-pair
    level: must
    role: requester
    statement: A flow sends only on a port pair that is wired, whose local port is ready and whose remote port is ready and enabled.
    listed: 9.1 Multi-port
    row: 8
    needs: [multi_port]
    presupposes: [10.8/distinct-destinations]
  - id: 7.5.4/failed-local-port
    level: must
    role: requester
    statement: A flow whose local port has failed gives up that port pair before it next sends.
    listed: 9.1 Multi-port
    row: 9
    needs: [multi_port]
  - id: 5.1/local-failover
    level: should
    role: requester
    statement: Flows move from a failed local port to a working one.
    listed: 9.1 Multi-port
    row: 10
    needs: [multi_port]
  - id: 5.1/remote-failover
    level: should
    role: requester
    statement: Flows move from a failed remote port to a working one.
    listed: 9.1 Multi-port
    row: 11
    needs: [multi_port]
  - id: 7.5/drain-plane
    level: should
    role: both
    statement: A port can be barred from sending while it still receives.
    listed: 9.1 Multi-port
    row: 12
    needs: [multi_port]
  - id: 7.5.5/link-down-not-ready
    level: must
    role: both
    statement: A port whose link goes down is marked not ready.
    listed: 9.1 Multi-port
    row: 13
    needs: [multi_port]
  - id: 7.5.7/not-ready-at-once
    level: should
    role: requester
    statement: A remote port reported as not ready is avoided at once.
    listed: 9.1 Multi-port
    row: 14
    needs: [multi_port]
  - id: 7.5.3/even-port-assignment
    level: should
    role: requester
    statement: At the start, flows are spread evenly over the ports.
    listed: 9.1 Multi-port
    row: 15
    needs: [multi_port]
  - id: 7.5.3/hashed-base-port
    level: may
    role: requester
    statement: Flows take consecutive ports from a base that is hashed from the QP numbers and a seed.
    listed: 9.1 Multi-port
    row: 16
    needs: [multi_port]
  - id: 7.5.4/not-always-next-port
    level: must
    role: requester
    statement: Failover does not always pick the port after the failed one.
    listed: 9.1 Multi-port
    row: 17
    needs: [multi_port]
  - id: 7.5.4/failover-spread
    level: should
    role: requester
    statement: Each usable port is as likely as any other to be picked in a failover.
    listed: 9.1 Multi-port
    row: 18
    needs: [multi_port]
  - id: 7.5.4/failover-keeps-working-end
    level: should
    role: requester
    statement: Where the wiring allows, failover changes only the end that failed.
    listed: 9.1 Multi-port
    row: 19
    needs: [multi_port]
  - id: 7.5.5/reports-port-set
    level: may
    role: responder
    statement: Acks carry the set of working ports.
    listed: 9.1 Multi-port
    row: 20
    needs: [multi_port]
  - id: 8.7/reliable-control
    level: may
    role: both
    statement: Reliable control packets, which have a METH, are delivered like any reliable message.
    listed: 9.1 Control Packets
    row: 1
    needs: [reliable_control]
  - id: 8.7/control-flow-zero
    level: should
    role: both
    statement: A control packet that does not concern a particular flow has flow ID 0.
    listed: 9.1 Control Packets
    row: 2
    needs: [echo]
  - id: 8.7/echoes-identifier
    level: should
    role: both
    statement: The responder copies a control request's identifier into its response.
    listed: 9.1 Control Packets
    row: 3
    needs: [echo]
  - id: 8.7.1/echoes-payload
    level: must
    role: both
    statement: The responder answers an echo request with the same payload.
    listed: 9.1 Control Packets
    row: 4
    needs: [echo]
  - id: 8.7.1/reports-error-state
    level: should
    role: both
    statement: An echo response says in its Error State what is wrong with the QP, tag, address or flow asked about.
    listed: 9.1 Control Packets
    row: 5
    needs: [echo]
