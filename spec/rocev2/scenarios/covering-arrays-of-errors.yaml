# The circumstances of a fatal error. Every two of their values meet in some vector.
scenarios:
  - id: responder/pairs/errors
    summary: A request that its region does not allow is refused, after a duplicate as after a gap.
    role: responder
    needs: [$op.needs, $over]
    pairwise: true
    matrix:
      op:
        - {name: write, needs: []}
        - {name: write_imm, needs: []}
        - {name: read, needs: []}
        - {name: compare_swap, needs: atomics}
      fault:
        - {name: key, deregistered: true, pd: 0, offset: 0, shows: protection/key}
        - {name: domain, deregistered: false, pd: 1, offset: 0, shows: protection/domain}
        - {name: bounds, deregistered: false, pd: 0, offset: -8, shows: protection/bounds}
      after:
        - {name: duplicate, ahead: 0, syndrome: {max: 0x1F}}
        - {name: gap, ahead: 9, syndrome: 0x60}
      packets: [1, 2]
      over: [ipv6, ipv4]
      psn: [0, 0xFFFFFF]
    steps:
      - connect: {encapsulation: $over, settings: {rq_psn: $psn}}
      - prepare: {}
      - send: {}
      - expect_ack: {}
      - send_unacceptable: {packets: [0], fields: {bth.psn: ($psn + $after.ahead) % (1 << 24)}}
      - expect_packet: {opcode: ack, where: {aeth.syndrome: $after.syndrome}}
      - prepare: {opcode: $op.name, packets: $packets, deregistered: $fault.deregistered, pd: $fault.pd, offset: $fault.offset}
      - send_unacceptable: {}
      - expect_nak: {statuses: [remote_access_error]}
        shows: [$fault.shows]
      - expect_state: {state: error}
        shows: [errors/responder-state]

  - id: requester/pairs/errors
    summary: A fatal NAK fails the work that it names, between work that succeeds and work that is flushed.
    role: requester
    needs: [$op.needs, $over]
    pairwise: true
    matrix:
      op:
        - {name: write_imm, needs: []}
        - {name: send, needs: []}
        - {name: read, needs: []}
        - {name: fetch_add, needs: atomics}
      nak:
        - {name: invalid_request, status: rem_inv_req_err}
        - {name: remote_access_error, status: rem_access_err}
        - {name: remote_operational_error, status: rem_op_err}
      flags: [solicited, unsignalled]
      packets: [1, 2]
      earlier:
        - {name: acknowledged, lost: [], shows: errors/nak-status}
        - {name: ack-lost, lost: [0], shows: ack/nak-acknowledges-earlier}
      over: [ipv6, ipv4]
      psn: [0, 0xFFFFFF]
    steps:
      - connect: {encapsulation: $over, settings: {sq_psn: $psn, timeout: short}}
      - lose_responses: {psns: $earlier.lost}
      - answer_with_nak: {packet: 1, status: $nak.name}
      - post: {batch: [{}, {opcode: $op.name, packets: $packets, flags: [$flags]}, {flags: [$flags]}]}
      - expect_completions: {statuses: [success, $nak.status, wr_flush_err]}
        shows: [$earlier.shows]
