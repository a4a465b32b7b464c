# Each of these needs two things to happen together that other scenarios try apart.
scenarios:
  - id: responder/together/long-write-with-immediate
    summary: The completion of a WriteIMM of more than 64 KB has its whole length.
    role: responder
    needs: [write_imm]
    steps:
      - connect: {mtu: max($mtus)}
      - prepare: {opcode: write_imm, length: 65540}
      - finish: {}
      - expect_receives: {count: 1}
        shows: [6.3.2/immediate-completion]

  - id: responder/together/duplicates-and-slots
    summary: Duplicates of a completed WriteIMM leave its slot free for the next.
    role: responder
    needs: [write_imm]
    matrix: {rtx: [false, true]}
    steps:
      - connect: {}
      - prepare: {batch: [{opcode: write_imm, length: 4}, {length: 4}, {opcode: write_imm, length: 4}]}
      - send: {packets: [0]}
      - expect_receives: {count: 1}
      - send: {packets: [0, 0, 0], rtx: $rtx}
      - send: {packets: [2, 1]}
      - expect_receives: {count: 2}
        shows: [6.3.3/immediate-stashed]

  - id: responder/together/slots-of-two-qps
    summary: An immediate that waits on one QP takes no slot of another.
    role: responder
    needs: [write_imm]
    when: $max_qps >= 2
    steps:
      - connect: {}
      - connect: {qp: other}
      - prepare: {batch: [{length: 4}, {opcode: write_imm, length: 4}], qp: other}
      - send: {packets: [1], qp: other}
      - prepare: {batch: [{length: 4}, {opcode: write_imm, length: 4}]}
      - send: {order: reverse}
      - expect_receives: {count: 1}
        shows: [6.3.3/immediate-stashed]
      - finish: {qp: other}

  - id: responder/together/two-early-ack-requests
    summary: >-
      Two packets ask for an ack, each ahead of its own gap. The second still gets its SACK when its gap is the last to
      close.
    role: responder
    matrix: {first: [1, 3]}
    steps:
      - connect: {}
      - prepare: {length: 8, count: 4}
      - send: {packets: [$first, 4 - $first], ack_request: all, pace: one_by_one}
      - send: {packets: [0], ack_request: none}
      - wait: {}
      - send: {packets: [2], ack_request: none}
      - expect_sack: {cumulative: 3}
        shows: [7.5.2/sack-when-gap-closes]

  - id: responder/together/far-end-of-a-wide-window
    summary: The last PSN of a wide window is taken when it is the first to arrive.
    role: responder
    when: $max_mpr >= $mpr * $mpr_resolution
    matrix: {mpr: [9, 33]}
    steps:
      - connect: {settings: {mpr_dest: $mpr * $mpr_resolution}}
      - prepare: {batch: [{never_sent: $mpr * $mpr_resolution * 128 - 1}, {length: 4}]}
      - send: {}
      - expect_sack: {has: [$mpr * $mpr_resolution * 128 - 1]}
        shows: [6.3.1/window-accepted]

  - id: responder/together/invalid-with-other-flags
    summary: A packet that fails validation is dropped also when it is a retransmission, or asks for no ack.
    role: responder
    matrix:
      flaw:
        - {name: icrc, bad_crc: true, shift: {}}
        - {name: qpn-top-byte, bad_crc: false, shift: {bth.dqp: 0x10000}}
      rtx: [0, 1]
    steps:
      - connect: {}
      - prepare: {length: 64}
      - send_unacceptable:
          packets: [0]
          bad_crc: $flaw.bad_crc
          shift: $flaw.shift
          fields: {bth.rtx: $rtx}
          ack_request: none
      - expect_silence: {}
        shows: [6.3.1/validation]
      - expect_untouched: {packets: [0]}
        shows: [6.3.1/validation]
      - finish: {}

  - id: responder/together/address-like-a-timestamp
    summary: Without the ts bit, an address that would read as a TSETH is not reflected as one.
    role: responder
    needs: [service_time]
    steps:
      - connect: {settings: {service_time: true}}
      - prepare: {length: 0}
      - send: {fields: {reth.va: 0x5A5A000100000000}}
      - expect_sack: {has: [0]}
        shows: [7.5.2/sack-on-ack-request]

  - id: responder/together/reply-avoids-a-denied-path
    summary: Under SRv6, replies do not take a path that the controller has denied.
    role: responder
    needs: [explicit_evs, srv6]
    matrix: {ev: [0, 1]}
    steps:
      - explicit_evs: {count: 2, format: srv6, encapsulation: srv6}
      - set_ev: {ev: $ev, state: denied}
      - connect: {encapsulation: srv6, settings: {ev_profile: 1}}
      - prepare: {length: 8, count: 12}
      - send: {ack_request: all, pace: one_by_one}
      - expect_sack: {cumulative: 11}
      - expect_replies_avoid: {ev: $ev}
        shows: [7.5.2.1/reply-on-valid-path]

  - id: responder/together/unlike-qps
    summary: Two QPs each keep their own MTU, MPR, first PSN and IP version.
    role: responder
    needs: [ipv4, ipv6]
    when: $max_qps >= 2 and $max_mpr >= 2 * $mpr_resolution
    steps:
      - connect: {encapsulation: ipv4, mtu: max($mtus), settings: {mpr_dest: 2 * $mpr_resolution, rq_psn: 0x300000}}
      - connect: {qp: other, encapsulation: ipv6}
      - prepare: {batch: [{packets: 2}, {never_sent: 256 * $mpr_resolution - 3}, {length: 4}]}
      - prepare: {packets: 2, qp: other}
      - send_unacceptable: {packets: [1], shift: {bth.psn: 128 * $mpr_resolution - 1}, qp: other}
      - expect_untouched: {packets: [1], qp: other}
        shows: [6.3.1/outside-window-dropped]
      - send: {packets: [256 * $mpr_resolution - 1]}
      - expect_sack: {has: [256 * $mpr_resolution - 1]}
        shows: [6.3.1/window-accepted]
      - send: {}
      - expect_ack: {through: 1, qp: qp}
        shows: [6.3.1/transport-ack]
      - finish: {qp: other}
        shows: [7.5/arrivals-tracked]

  - id: responder/together/two-regions
    summary: The packets of two messages, each for a region of its own, arrive in turns.
    role: responder
    steps:
      - connect: {}
      - prepare: {packets: 3}
      - prepare: {packets: 3}
      - send: {packets: [0, 4, 1, 3, 5, 2], pace: burst}
      - finish: {}
        shows: [6.3/out-of-order]

  - id: responder/together/profile-of-one-ev
    summary: A QP whose EV profile has a single EV answers requests on every path.
    role: responder
    needs: [explicit_evs, $case.encapsulation]
    matrix:
      case:
        - {name: ecmp, encapsulation: ipv6}
        - {name: srv6, encapsulation: srv6}
    steps:
      - explicit_evs: {count: 1, format: $case.name, encapsulation: $case.encapsulation}
      - connect: {encapsulation: $case.encapsulation, settings: {ev_profile: 1}}
        shows: [10.2.2/profile-life-cycle]
      - prepare: {length: 8, count: 4}
      - send: {ack_request: all}
      - finish: {}
        shows: [6.3.1/transport-ack]

  - id: responder/together/plane-without-evs
    summary: A request is answered that comes on a plane for which the QP's profile has no EV.
    role: responder
    needs: [explicit_evs, multi_plane]
    when: $ports >= 2
    steps:
      - explicit_evs: {count: 2}
      - connect: {ports: 2, settings: {ev_profile: 1}}
      - prepare: {length: 8}
      - send: {port: 1}
      - expect_ack: {}
        shows: [6.3.1/transport-ack]
