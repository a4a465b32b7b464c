# The options of a QP and of a work request. Every two of their values meet in some vector.
scenarios:
  - id: responder/pairs/options
    summary: A message is carried out under several options at once.
    role: responder
    needs: [$over]
    when: $mtu in $mtus
    pairwise: true
    matrix:
      op:
        - {name: write_imm, shows: write/placement}
        - {name: send, shows: send/placement}
        - {name: send_imm, shows: send/placement}
        - {name: read, shows: read/responses}
      mtu: [512, 2048, 4096]
      size:
        - {name: empty, mtus: 0, more: 0}
        - {name: mtu-2, mtus: 1, more: -2}
        - {name: mtu+2, mtus: 1, more: 2}
      solicited: [false, true]
      spare: [0, 8]
      state: [rts, rtr]
      tclass: [0, 0xFE]
      over: [ipv6, ipv4]
    steps:
      - connect: {encapsulation: $over, mtu: $mtu, state: $state, settings: {traffic_class: $tclass}}
      - prepare:
          opcode: $op.name
          length: $size.mtus * $mtu + $size.more
          room: $size.mtus * $mtu + $size.more + $spare
          receive_room: $spare
          solicited: $solicited
      - send: {}
      - expect_delivered: {}
        shows: [$op.shows]

  - id: requester/pairs/options
    summary: Work is sent under several options at once, and the read behind it completes too.
    role: requester
    needs: [$op.needs, $over]
    when: $mtu in $mtus
    pairwise: true
    matrix:
      op:
        - {name: write_imm, needs: []}
        - {name: send, needs: []}
        - {name: read, needs: []}
        - {name: compare_swap, needs: atomics}
      flags:
        - {name: solicited, set: [solicited]}
        - {name: unsignalled, set: [unsignalled]}
        - {name: all, set: [fence, solicited, unsignalled]}
      mtu: [512, 2048, 4096]
      size:
        - {name: empty, mtus: 0, more: 0}
        - {name: mtu-2, mtus: 1, more: -2}
        - {name: mtu+2, mtus: 1, more: 2}
      rnr:
        - {name: none, times: 0, shows: completion/on-response}
        - {name: twice, times: 2, shows: rnr/retry}
      tclass: [0, 0xFE]
      over: [ipv6, ipv4]
    steps:
      - connect: {encapsulation: $over, mtu: $mtu, settings: {traffic_class: $tclass, max_rd_atomic: 1}}
      - answer_with_nak: {packet: 0, status: rnr, times: $rnr.times}
      - post: {batch: [{opcode: $op.name, length: $size.mtus * $mtu + $size.more, flags: $flags.set}, {opcode: read}]}
      - expect_completions: {}
        shows: [$rnr.shows]
