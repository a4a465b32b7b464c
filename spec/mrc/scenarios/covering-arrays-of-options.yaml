# The options of a QP and of a work request. Every two of their values meet in some vector.
scenarios:
  - id: responder/pairs/options
    summary: A write arrives on a QP with several options at once, and is placed, acknowledged and completed once.
    role: responder
    needs: [$op.needs, $over.name]
    pairwise: true
    matrix:
      op:
        - {name: write, opcode: write, solicited: false, needs: [], receives: 0}
        - {name: write_imm, opcode: write_imm, solicited: false, needs: write_imm, receives: 1}
        - {name: solicited, opcode: write_imm, solicited: true, needs: write_imm, receives: 1}
      size: &sizes
        - {name: 3b, packets: 1, last: 3}
        - {name: mtu, packets: 1, last: 0}
        - {name: 2mtu-1, packets: 2, last: -1}
      mtu: &mtus [{name: smallest, bytes: min($mtus)}, {name: largest, bytes: max($mtus)}]
      over:
        - {name: ipv6, qp: ipv6}
        - {name: ipv4, qp: ipv4}
        - {name: srv6, qp: ipv6}
        - {name: srv6_srh, qp: ipv6}
        - {name: srv6_ipv4, qp: ipv4}
        - {name: srv6_srh_ipv4, qp: ipv4}
      resent: [false, true]
      stamp: [none, standard, private]
    steps:
      - connect: {encapsulation: $over.qp, mtu: $mtu.bytes}
      - prepare: {opcode: $op.opcode, solicited: $op.solicited, packets: $size.packets, last: $size.last}
      - send: {rtx: $resent, stamp: $stamp, form: $over.name}
      - finish: {}
        shows: [6.3.1/direct-placement]
      - expect_receives: {count: $op.receives}
        shows: [6.3.2/immediate-completion]

  - id: requester/pairs/options
    summary: Five writes with several options at once are each sent whole, and the signalled ones complete once.
    role: requester
    needs: [$op.needs, $over, $stamps.needs]
    when: $max_wimm >= $op.max_wimm
    pairwise: true
    matrix:
      op:
        - {name: write, opcode: write, flags: [], needs: [], max_wimm: 0}
        - {name: unsignalled, opcode: write, flags: [unsignalled], needs: [], max_wimm: 0}
        - {name: solicited, opcode: write_imm, flags: [solicited], needs: write_imm, max_wimm: 2}
        - {name: unsignalled-imm, opcode: write_imm, flags: [unsignalled], needs: write_imm, max_wimm: 2}
      size: *sizes
      mtu: *mtus
      over: [ipv6, ipv4, srv6, srv6_srh, srv6_ipv4, srv6_srh_ipv4]
      nacked: [{name: none, packets: []}, {name: first, packets: [0]}, {name: second, packets: [1]}]
      stamps:
        - {name: "off", needs: [], wanted: false}
        - {name: "on", needs: timestamps, wanted: true}
    steps:
      - connect:
          encapsulation: $over
          mtu: $mtu.bytes
          settings: {max_wimm: "min(2, $max_wimm)", timestamps: $stamps.wanted}
      - refuse: {packets: $nacked.packets, reason: no_resource}
      - post:
          batch:
            - {opcode: $op.opcode, flags: $op.flags, packets: $size.packets, last: $size.last, count: 5}
            - {length: 4}
      - expect_completions: {}
        shows: [6.2.1/completion]

  - id: requester/pairs/partition-and-domain
    summary: A QP in another partition or protection domain than the default sends and resends its work like any other.
    role: requester
    matrix:
      qp: [{name: partition, pkey: 0x8042, pd: 0}, {name: domain, pkey: 0xFFFF, pd: 1}]
    steps:
      - connect: {pd: $qp.pd, settings: {pkey: $qp.pkey}}
      - refuse: {packets: [1], reason: no_resource}
      - post: {packets: 2, pd: $qp.pd}
      - expect_completions: {}
        shows: [6.2.1/completion]

  - id: responder/pairs/copies-at-the-immediate-limit
    summary: Copies of a stashed WriteIMM do not count against the limit of two, so a second one is still taken.
    role: responder
    needs: [write_imm]
    when: $max_wimm >= 2
    matrix: {resent: [false, true]}
    steps:
      - connect: {settings: {max_wimm_dest: 2}}
      - prepare: {batch: [{length: 4}, {opcode: write_imm, length: 4, count: 2}]}
      - send: {packets: [1]}
      - send: {packets: [1, 1], rtx: $resent}
      - send: {packets: [2]}
      - finish: {}
        shows: [6.3.1/duplicate-not-executed]
      - expect_receives: {count: 2}
        shows: [6.3.3/immediate-stashed]
