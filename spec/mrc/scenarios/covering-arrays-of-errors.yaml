# An error under ordinary conditions. Every two of their values meet in some vector.
scenarios:
  - id: responder/pairs/refusal
    summary: A write without access rights changes nothing and is refused, whatever its kind and however it arrives.
    role: responder
    needs: [$op.needs, $over.name, $planes.needs]
    pairwise: true
    matrix:
      op: [{name: write, needs: []}, {name: write_imm, needs: write_imm}]
      wrong:
        - {name: key, write: {key: low_bit_flipped}, shows: 6.3.5/rkey-violation}
        - {name: domain, write: {key: other_pd}, shows: 6.3.5/rkey-violation}
        - {name: rights, write: {key: no_remote_write}, shows: 6.3.5/rkey-violation}
        - {name: bounds, write: {overhang: 1}, shows: 6.2.2.2/region-bounds}
      over: [{name: ipv6, qp: ipv6}, {name: ipv4, qp: ipv4}, {name: srv6, qp: ipv6}]
      resent: [false, true]
      mark: [false, true]
      planes: [{name: "1", count: 1, needs: []}, {name: "2", count: 2, needs: multi_plane}]
    steps:
      - connect: {encapsulation: $over.qp, ports: $planes.count}
      - prepare: {length: 8}
      - prepare: {opcode: $op.name, length: 8, batch: [$wrong.write]}
      - send: {ack_request: all, pace: one_by_one, rtx: $resent, marked: $mark, form: $over.name}
      - expect_nak: {statuses: [remote_access_error], packet: 1}
        shows: [$wrong.shows]
      - expect_no_stray_write: {}
        shows: [$wrong.shows]

  - id: responder/pairs/region-of-the-first-domain
    summary: A QP in another protection domain has no access to a region of the first.
    role: responder
    steps:
      - connect: {pd: 1}
      - prepare: {length: 8}
      - send_unacceptable: {}
      - expect_nak: {statuses: [remote_access_error]}
        shows: [6.3.5/rkey-violation]
      - expect_untouched: {}
        shows: [6.3.5/rkey-violation]
