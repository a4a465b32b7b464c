# What a responder sends besides plain acks, in each encapsulation and in the class of acks (sections 4.1 and 4.2.2).
scenarios:
  - id: encapsulation/responder/refuses-and-cancels
    summary: A BRNR, any RNR-Cancel and an error NAK go back in the QP's encapsulation.
    role: responder
    needs: [$carrier.name, send, write]
    matrix:
      carrier:
        - {name: ipv6, row: 4.1/ipv6-udp}
        - {name: ipv4, row: 4.1/ipv4-udp}
        - {name: psp, row: 4.1/ipv6-psp}
        - {name: ipv6_no_udp, row: 4.1/ipv6-no-udp}
        - {name: ipv4_no_udp, row: 4.1/ipv4-no-udp}
        - {name: ethernet, row: 4.1/ethernet}
        - {name: esun, row: 4.1/esun}
    steps:
      - connect: {encapsulation: $carrier.name}
      - prepare: {opcode: send, receive: false}
      - send_unacceptable: {}
      - expect_brnr: {}
        shows: [4.10/sends-brnr]
      - post_receives: {}
      - send: {}
      - expect_delivered: {}
        shows: [4.10/retry-delivered]
      - prepare: {opcode: write}
      - send_unacceptable: {flip: {reth.r_key: 0x10000}}
      - expect_nak: {statuses: [address_invalid]}
        shows: [5.5.1/no-such-region]
      - expect_carried: {}
        shows: [$carrier.row]

  - id: encapsulation/responder/class-of-acks
    summary: Acks take their traffic class into every encapsulation that has an IP header.
    role: responder
    needs: [$encapsulation, write]
    matrix: {encapsulation: [ipv4, psp, ipv6_no_udp, ipv4_no_udp]}
    steps:
      - connect: {encapsulation: $encapsulation, settings: {ack_dscp: 37}}
      - prepare: {opcode: write}
      - send: {}
      - expect_latest_ack: {fields: {ip.dscp: 37}}
        shows: [4.2.2/configure-ack-traffic-class]

  - id: encapsulation/responder/class-of-refusals
    summary: SACKs and NAKs go in the traffic class of acks too.
    role: responder
    needs: [ipv6, write, send]
    matrix:
      case:
        - {name: sack, op: write, state: rts, skip: 1, flip: 0, may_accept: true}
        - {name: brnr, op: send, state: rts, skip: 0, flip: 0, may_accept: false}
        - {name: hrnr, op: write, state: init, skip: 0, flip: 0, may_accept: false}
        - {name: error, op: write, state: rts, skip: 0, flip: 0x10000, may_accept: false}
    steps:
      - connect: {state: $case.state, settings: {ack_dscp: 37}}
      - prepare: {opcode: $case.op, skip_fsns: $case.skip, receive: false}
      - send_unacceptable: {flip: {reth.r_key: $case.flip}, retry: false, may_accept: $case.may_accept}
      - expect_latest_ack: {fields: {ip.dscp: 37}}
        shows: [4.2.2/ack-own-traffic-class]
