scenarios:
  - id: responder/protection/unknown-key
    summary: A key that was never given out is refused.
    role: responder
    needs: [$request.needs]
    matrix:
      request: &requests
        - {name: write, needs: ipv6, key: {reth.r_key: 0x7A7A7A7A}}
        - {name: write_imm, needs: ipv6, key: {reth.r_key: 0x7A7A7A7A}}
        - {name: read, needs: ipv6, key: {reth.r_key: 0x7A7A7A7A}}
        - {name: fetch_add, needs: atomics, key: {atomiceth.r_key: 0x7A7A7A7A}}
        - {name: compare_swap, needs: atomics, key: {atomiceth.r_key: 0x7A7A7A7A}}
    steps:
      - connect: {}
      - prepare: {opcode: $request.name}
      - send_unacceptable: {fields: $request.key}
      - expect_nak: {statuses: [remote_access_error]}
        shows: [protection/key]
      - expect_untouched: {}
        shows: [protection/key]

  - id: responder/protection/withdrawn-key
    summary: The key of a region that was deregistered is refused.
    role: responder
    needs: [$request.needs]
    matrix: {request: *requests}
    steps:
      - connect: {}
      - prepare: {opcode: $request.name, deregistered: true}
      - send_unacceptable: {}
      - expect_nak: {statuses: [remote_access_error]}
        shows: [protection/key]
      - expect_untouched: {}
        shows: [protection/key]

  - id: responder/protection/other-domain
    summary: A region of another protection domain is out of reach.
    role: responder
    needs: [$request.needs]
    matrix: {request: *requests}
    steps:
      - connect: {}
      - prepare: {opcode: $request.name, pd: 1}
      - send_unacceptable: {}
      - expect_nak: {statuses: [remote_access_error]}
        shows: [protection/domain]
      - expect_untouched: {}
        shows: [protection/domain]

  - id: responder/protection/outside-the-region
    summary: A request that lies wholly before or after its region is refused.
    role: responder
    needs: [$request.needs]
    matrix: {request: *requests, offset: [-8, 64, 0x100000000]}
    steps:
      - connect: {}
      - prepare: {opcode: $request.name, length: 8, room: 64, offset: $offset}
      - send_unacceptable: {}
      - expect_nak: {statuses: [remote_access_error]}
        shows: [protection/bounds]
      - expect_untouched: {}
        shows: [protection/bounds]

  - id: responder/protection/across-an-end
    summary: A request that reaches one byte over either end of its region is refused.
    role: responder
    matrix: {opcode: [write, read], offset: [-1, 1], packets: [1, 3]}
    steps:
      - connect: {}
      - prepare: {opcode: $opcode, packets: $packets, offset: $offset}
      - send_unacceptable: {}
      - expect_nak: {statuses: [remote_access_error]}
        shows: [protection/bounds]

  - id: responder/protection/region-lacks-the-right
    summary: A request is refused if its region has every access right except the one that it needs.
    role: responder
    needs: [$request.needs]
    matrix:
      request:
        - {name: write, needs: ipv6, rights: [local_write, remote_read]}
        - {name: write_imm, needs: ipv6, rights: [local_write, remote_read]}
        - {name: read, needs: ipv6, rights: [local_write, remote_write]}
        - {name: fetch_add, needs: atomics, rights: [local_write, remote_read, remote_write]}
        - {name: compare_swap, needs: atomics, rights: [local_write, remote_read, remote_write]}
    steps:
      - connect: {}
      - prepare: {opcode: $request.name, access: $request.rights}
      - send_unacceptable: {}
      - expect_nak: {statuses: [remote_access_error]}
        shows: [protection/rights]
      - expect_untouched: {}
        shows: [protection/rights]

  - id: responder/protection/qp-lacks-the-right
    summary: A request is refused if the QP does not allow it, even though the region does.
    role: responder
    needs: [$request.needs]
    matrix:
      request:
        - {name: write, needs: ipv6, settings: {allow_remote_write: false}}
        - {name: read, needs: ipv6, settings: {allow_remote_read: false}}
        - {name: fetch_add, needs: atomics, settings: {allow_remote_atomic: false}}
    steps:
      - connect: {settings: $request.settings}
      - prepare: {opcode: $request.name}
      - send_unacceptable: {}
      - expect_nak: {statuses: [invalid_request, remote_access_error]}
        shows: [protection/qp-rights]
      - expect_untouched: {}
        shows: [protection/qp-rights]

  - id: responder/protection/empty-request
    summary: A request for no bytes is carried out even with an invalid key and address.
    role: responder
    matrix: {opcode: [write, write_imm, read]}
    steps:
      - connect: {}
      - prepare: {opcode: $opcode, length: 0}
      - send: {fields: {reth.r_key: 0x7A7A7A7A, reth.va: 0}}
      - expect_delivered: {}
        shows: [protection/empty-needs-no-key]
