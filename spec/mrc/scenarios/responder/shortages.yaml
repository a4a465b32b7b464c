scenarios:
  - id: responder/nack/shortage
    summary: >-
      A packet for which a resource is lacking is answered with the matching NACK and is not recorded. It is accepted
      when it is resent.
    role: responder
    needs: [test_hooks, $encapsulation]
    matrix:
      encapsulation: [ipv6, ipv4, srv6]
      packet: [0, 2]
      case:
        - {name: bitmap, reason: no_bitmap, shows: 7.5.3/nack-names-resource}
        - {name: packet_buffer, reason: no_pkt_buffer, shows: 7.5.3/nack-names-resource}
        - {name: resource, reason: no_resource, shows: 7.4.4/mandatory-nacks}
        - {name: psn_window, reason: psn_oor_window, shows: 7.4.4/mandatory-nacks}
    steps:
      - connect: {encapsulation: $encapsulation, settings: {starve: $case.name}}
      - prepare: {length: 8, count: 3}
      - send: {packets: [$packet], ack_request: none}
      - expect_nack: {packets: [$packet]}
        shows: [7.5.3/drop-is-nacked, 7.4.4/mandatory-nacks]
      - expect_nack: {packets: [$packet], reasons: [$case.reason]}
        shows: [$case.shows]
      - send: {packets: [$packet], rtx: true, stamp: standard}
      - expect_nack: {packets: [$packet]}
        shows: [7.5.3/drop-is-nacked]
      - configure: {qp: qp, starve: none}
      - send: {packets: [1]}
      - wait: {}
      - send: {packets: [$packet], rtx: true}
      - finish: {}
        shows: [7.5/arrivals-tracked]

  - id: responder/nack/unexpected-event
    summary: A fault in handling a packet is answered with an UNEXP_EVENT NACK.
    role: responder
    needs: [test_hooks]
    steps:
      - connect: {settings: {starve: unexpected_event}}
      - prepare: {length: 8}
      - send: {stamp: private}
      - expect_nack: {packets: [0], reasons: [unexp_event]}
        shows: [7.4.4/mandatory-nacks, 7.5.3/drop-is-nacked]
