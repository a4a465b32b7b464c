scenarios:
  - id: responder/service-time/compensated
    summary: The time that a reply is held back is added to a standard timestamp, or reported in place of a missing one.
    role: responder
    needs: [service_time, test_hooks]
    matrix:
      delay: [60000, 500000]
      stamp:
        - {name: none, unit: none, value: 0}
        - {name: standard, unit: standard, value: 0x1000}
        - {name: wrapping, unit: standard, value: 0xFFF0}
        - {name: private, unit: private, value: 0x1000}
    steps:
      - configure: {reply_delay_ns: $delay}
      - connect: {settings: {service_time: true}}
      - prepare: {length: 4}
      - send: {stamp: $stamp.unit, stamp_value: $stamp.value}
      - expect_sack: {}
        shows: [7.5.2/sack-on-ack-request]

  - id: responder/service-time/in-nacks-and-probes
    summary: Service time is accounted for in a NACK and in the answer to a probe.
    role: responder
    needs: [service_time, test_hooks]
    matrix: {stamp: [none, standard, private]}
    steps:
      - configure: {reply_delay_ns: 100000}
      - connect: {settings: {service_time: true, starve: resource}}
      - prepare: {length: 4}
      - send: {stamp: $stamp}
      - expect_nack: {packets: [0]}
      - send_probe: {stamp: $stamp}
      - expect_probe_answer: {}
        shows: [7.4.6/probe-answered]

  - id: responder/service-time/only-where-agreed
    summary: A QP that has not agreed on service time returns timestamps unchanged, however late it replies.
    role: responder
    needs: [service_time, test_hooks]
    matrix: {peer_has_it: [false, true]}
    steps:
      - require_reading: {interpretation: service-time-masking, admits: unmasked}
      - configure: {reply_delay_ns: 100000}
      - connect: {settings: {service_time: false, peer_service_time: $peer_has_it}}
      - prepare: {length: 4}
      - send: {stamp: standard, stamp_value: 0x1000}
      - expect_sack: {fields: {cc_state.tx_timestamp: 0x1000}}
        shows: [7.5.5.8/agreed-per-connection]

  - id: responder/service-time/of-an-idle-responder
    summary: Without any added delay, the service time is no more than the time that the reply took.
    role: responder
    needs: [service_time]
    matrix: {stamp: [none, standard, private]}
    steps:
      - connect: {settings: {service_time: true, peer_service_time: true}}
        shows: [7.5.5.8/both-roles]
      - prepare: {length: 4}
      - wait: {ns: 300000}
      - send: {stamp: $stamp}
      - expect_sack: {}
        shows: [7.5.2/sack-on-ack-request]
