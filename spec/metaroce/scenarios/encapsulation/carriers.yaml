# Section 4.1: each encapsulation, in both roles. The rules judge lengths, padding and the mCRC of every frame.
scenarios:
  - id: encapsulation/requester/sends-and-is-acknowledged
    summary: Writes leave in the QP's encapsulation with the right addresses, and complete on acks that come in it.
    role: requester
    needs: [$carrier.name]
    matrix:
      carrier: &carriers
        - {name: ipv6, rows: [4.1/ipv6-udp]}
        - {name: ipv4, rows: [4.1/ipv4-udp]}
        - {name: psp, rows: [4.1/ipv6-psp]}
        - {name: ipv6_no_udp, rows: [4.1/ipv6-no-udp]}
        - {name: ipv4_no_udp, rows: [4.1/ipv4-no-udp]}
        - {name: ethernet, rows: [4.1/ethernet, 9.1/ethernet-encapsulation]}
        - {name: esun, rows: [4.1/esun]}
      size: [{name: byte, packets: 1, last: 1}, {name: packets, packets: 3, last: 6}]
    steps:
      - connect: {window: 8, encapsulation: $carrier.name, measured: false}
      - post: {packets: $size.packets, last: $size.last}
      - expect_completions: {}
        shows: [$carrier.rows]
      - expect_carried: {}
        shows: [$carrier.rows]

  - id: encapsulation/requester/recovers-from-loss
    summary: SACKs are understood in each encapsulation, and resends leave in it.
    role: requester
    needs: [$carrier.name]
    matrix: {carrier: *carriers}
    steps:
      - connect: {window: 8, encapsulation: $carrier.name, measured: false}
      - lose: {packets: [1]}
      - post: {packets: 4}
      - expect_completions: {}
        shows: [$carrier.rows]
      - expect_carried: {}
        shows: [$carrier.rows]

  - id: encapsulation/responder/receives-and-acknowledges
    summary: Writes that come out of order in the QP's encapsulation are placed, and their acks go back in it.
    role: responder
    needs: [$carrier.name]
    matrix:
      carrier: *carriers
      size: [{name: byte, packets: 1, tail: 1}, {name: packets, packets: 3, tail: 0}]
    steps:
      - connect: {encapsulation: $carrier.name}
      - prepare: {opcode: write, packets: $size.packets, last: $size.tail}
      - send: {order: reverse, ack_request: all}
      - expect_delivered: {}
        shows: [$carrier.rows]
      - expect_carried: {}
        shows: [$carrier.rows]

  - id: encapsulation/responder/answers-a-read
    summary: A read response goes back in the QP's encapsulation.
    role: responder
    needs: [$carrier.name, read]
    matrix: {carrier: *carriers}
    steps:
      - connect: {encapsulation: $carrier.name}
      - prepare: {opcode: read, packets: 2, last: 3}
      - send: {}
      - expect_delivered: {}
        shows: [$carrier.rows]
      - expect_carried: {}
        shows: [$carrier.rows]

  - id: encapsulation/responder/checks-the-mcrc
    summary: In each encapsulation that has an mCRC, a packet with a wrong one is dropped.
    role: responder
    needs: [$encapsulation]
    matrix: {encapsulation: [ipv4, ipv6_no_udp, ipv4_no_udp, esun]}
    steps:
      - connect: {encapsulation: $encapsulation}
      - prepare: {opcode: write}
      - send_unacceptable: {bad_crc: true}
      - expect_dropped: {silently: true}
        shows: [4.1/discard-bad-crc]
      - send: {}
      - expect_delivered: {}

  - id: encapsulation/responder/reports-marks
    summary: A CE mark is seen wherever the encapsulation keeps its ECN field.
    role: responder
    needs: [$encapsulation]
    matrix: {encapsulation: [ipv4, psp, ipv6_no_udp, ipv4_no_udp, esun]}
    steps:
      - connect: {encapsulation: $encapsulation}
      - prepare: {opcode: write, packets: 4, last: 64}
      - send: {packets: [0]}
      - send: {packets: [1, 2], marked: true}
      - send: {}
      - expect_marks_reported: {total: 2}
        shows: [8.5.1/counts-ce-marks]

  - id: encapsulation/responder/ignores-what-routers-change
    summary: The mCRC covers no outer header, so a packet is taken with any hop limit, class or flow label.
    role: responder
    needs: [$carrier.name]
    matrix:
      carrier:
        - {name: ipv6, row: 4.1/ipv6-udp, fields: {ip.ttl: 1, ip.dscp: 63, ip.flow_label: 0xFFFFF, udp.sport: 1}}
        - {name: ipv4, row: 4.1/ipv4-udp, fields: {ip.ttl: 1, ip.dscp: 63, ip.id: 0xFFFF, ip.dont_fragment: 0}}
        - {name: esun, row: 4.1/esun, fields: {esun.ttl: 1, esun.cos: 7, esun.flow_label_valid: 1, esun.flow_label: 9}}
    steps:
      - connect: {encapsulation: $carrier.name}
      - prepare: {opcode: write, packets: 2, last: 64}
      - send: {fields: $carrier.fields}
      - expect_delivered: {}
        shows: [$carrier.row]

  - id: encapsulation/udp-port/sent-to
    summary: Data goes to the UDP port that is set, and acks that come to it count.
    role: requester
    needs: [$encapsulation]
    matrix: {encapsulation: [ipv6, ipv4], port: [2767, 64206]}
    steps:
      - configure: {udp_port: $port}
        shows: [4.1/configure-udp-port]
      - connect: {window: 8, encapsulation: $encapsulation, measured: false}
      - post: {packets: 2}
      - expect_completions: {}
        shows: [4.1/configure-udp-port]
      - expect_carried: {}
        shows: [4.1/configure-udp-port]

  - id: encapsulation/udp-port/listened-on
    summary: Data is taken on the UDP port that is set, and acks go to that port too.
    role: responder
    needs: [$encapsulation]
    matrix: {encapsulation: [ipv6, ipv4]}
    steps:
      - configure: {udp_port: 64206}
        shows: [4.1/configure-udp-port]
      - connect: {encapsulation: $encapsulation}
      - prepare: {opcode: write}
      - send: {}
      - expect_delivered: {}
        shows: [4.1/configure-udp-port]
      - expect_carried: {}
        shows: [4.1/configure-udp-port]

  - id: encapsulation/udp-port/no-other-is-listened-on
    summary: A datagram to another UDP port is not MetaRoCE, whatever it holds.
    role: responder
    needs: [ipv6]
    steps:
      - connect: {encapsulation: ipv6}
      - prepare: {opcode: write}
      - send_unacceptable: {fields: {udp.dport: 2765}}
      - expect_dropped: {}
        shows: [4.1/configure-udp-port]
      - send: {}
      - expect_delivered: {}

  - id: encapsulation/requester/traffic-class
    summary: Data and its resends go in the class that is set for data, and a QP's setting wins over the device's.
    role: requester
    needs: [write, ipv6]
    matrix: {scope: [device, qp]}
    steps:
      - configure: {data_dscp: 8, ack_dscp: 46}
      - connect: {window: 2, scope: $scope, settings: {data_dscp: 26}}
      - lose: {packets: [0]}
      - post: {packets: 2}
      - expect_completions: {}
      - expect_header: {fields: {ip.dscp: 26}}
        shows: [4.2.2/configure-data-traffic-class]
