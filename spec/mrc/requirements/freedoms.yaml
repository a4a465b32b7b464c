# Statements of chapters 7 and 9 that leave a choice to the device, or that no frame can decide.
requirements:
  - id: 7.4.1/timer-per-packet-or-qp
    level: may
    role: requester
    statement: The ACK timer may run for each packet or once for the QP.
    untested: It is an option that every vector allows and none can require.
  - id: 7.4.1/default-timeout
    level: may
    role: requester
    statement: A device may preset the ACK timeout.
    untested: Every vector sets the timeout.
  - id: 7.4.6/probe-id-unique
    level: must
    role: requester
    statement: Reliability probes are told apart by their ids.
    untested: How long an id stays taken is not stated, so no repetition proves a fault.
  - id: 7.5/narrower-byte-count
    level: may
    role: responder
    statement: A responder that needs fewer than 32 bits for its count of received bytes may keep fewer.
    untested: It shows only where the count wraps, and there section 8.3.1 needs all 24 bits of the field.
  - id: 7.5.3/may-nack-other-drops
    level: may
    role: responder
    statement: >-
      If a packet is dropped for a cause that has no NACK reason of its own, the responder may send a NACK with a
      general reason.
    untested: It is an option that every vector allows and none can require.
  - id: 7.5.5.1/several-data-classes
    level: may
    role: requester
    statement: Data may be spread over several traffic classes.
    untested: The suite sets up only one data class.
  - id: 7.5.5.2/source-port-from-ev
    level: may
    role: both
    statement: The UDP source port may follow from the EV.
    untested: It is an option that every vector allows and none can require.
  - id: 7.5.5.8/may-infer-or-mask
    level: may
    role: both
    statement: If the peer does not support service time, a device may estimate the peer's service time or hide its own.
    untested: It is an option that every vector allows and none can require.
    interpretations: [service-time-masking]
  - id: 9.2/srh-may-repeat
    level: may
    role: requester
    statement: An SRH may hold a copy of the outer destination address, so that captures show the whole path.
    untested: It is an option that every vector allows and none can require.
  - id: 9.3.1/any-bad-path-detector
    level: may
    role: requester
    statement: A bad path may be found by timeouts, by EV probes or otherwise.
    untested: It is an option that every vector allows and none can require.
