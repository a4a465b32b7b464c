# Keys, regions and permissions (section 5.5.1).
scenarios:
  - id: responder/access-errors/wrong-key
    summary: An access is refused if its key is wrong in any byte.
    role: responder
    matrix: {op: [write, write_imm, read, fetch_add], bit: [0, 8, 16, 31]}
    steps:
      - connect: {}
      - prepare: {opcode: $op}
      - send_unacceptable: {flip: {reth.r_key: 1 << $bit, atomiceth.r_key: 1 << $bit}}
      - expect_nak: {statuses: [address_invalid]}
        shows: [5.5.1/no-such-region]
      - expect_no_effect: {}
        shows: [5.5.1/no-such-region]

  - id: responder/access-errors/wrong-address
    summary: An access is refused if its address is wrong only in the upper half.
    role: responder
    matrix: {op: [write, read, fetch_add], bit: [32, 48, 63]}
    steps:
      - connect: {}
      - prepare: {opcode: $op}
      - send_unacceptable: {flip: {reth.address: 1 << $bit, atomiceth.address: 1 << $bit}}
      - expect_nak: {statuses: [address_invalid]}
        shows: [5.5.1/no-such-region]
      - expect_no_effect: {}
        shows: [5.5.1/no-such-region]

  - id: responder/access-errors/outside-region
    summary: An access that begins before its region, or after it, is refused.
    role: responder
    matrix: {op: [write, read, fetch_add], offset: [-8, 72]}
    steps:
      - connect: {}
      - register_region: {name: target, access: [local_write, remote_write, remote_read, remote_atomic]}
      - prepare: {opcode: $op, length: 16, region: target, offset: $offset}
      - send_unacceptable: {}
      - expect_nak: {statuses: [address_invalid]}
        shows: [5.5.1/no-such-region]
      - expect_no_effect: {}
        shows: [5.5.1/no-such-region]

  - id: responder/access-errors/one-byte-before
    summary: An access that begins one byte before its region is refused.
    role: responder
    matrix: {op: [write, read]}
    steps:
      - connect: {}
      - register_region: {name: target, access: [local_write, remote_write, remote_read]}
      - prepare: {opcode: $op, length: 8, region: target, offset: -1}
      - send_unacceptable: {}
      - expect_nak: {statuses: [address_invalid]}
        shows: [5.5.1/no-such-region]
      - expect_no_effect: {}
        shows: [5.5.1/no-such-region]

  - id: responder/access-errors/past-the-end
    summary: An access that runs past the end of its region, if only by a byte, is refused.
    role: responder
    matrix:
      case:
        - {name: write-by-1, op: write, offset: 0, length: 61}
        - {name: write-by-4, op: write, offset: 56, length: 8}
        - {name: write-imm, op: write_imm, offset: 0, length: 61}
        - {name: read-by-1, op: read, offset: 0, length: 61}
        - {name: atomic, op: fetch_add, offset: 56, length: 8}
    steps:
      - connect: {}
      - register_region: {name: target, length: 60, access: [local_write, remote_write, remote_read, remote_atomic]}
      - prepare: {opcode: $case.op, length: $case.length, region: target, offset: $case.offset}
      - send_unacceptable: {}
      - expect_nak: {statuses: [invalid_request, address_invalid], interpretation: write-past-region}
        shows: [5.5.1/no-such-region]
      - expect_no_effect: {}
        shows: [5.5.1/no-such-region]

  - id: responder/access-errors/later-packet-past-the-end
    summary: A write whose last packet lies outside its region is refused, whichever packet comes first.
    role: responder
    needs: [write]
    matrix: {order: [{name: sent, value: forward}, {name: reversed, value: reverse}]}
    steps:
      - connect: {}
        save: qp
      - register_region: {name: target, length: 2 * $qp.mtu, access: [local_write, remote_write]}
      - prepare: {opcode: write, packets: 3, last: 8, region: target}
      - send_unacceptable: {order: $order.value, may_accept: true}
      - expect_nak: {statuses: [invalid_request, address_invalid], interpretation: write-past-region}
        shows: [8.3/validates-reth]
      - expect_no_stray_write: {}
        shows: [8.3/validates-reth]

  - id: responder/access-errors/length-overflows
    summary: A length so large that the end wraps around 32 bits is refused.
    role: responder
    needs: [read]
    matrix: {length: [0x80000000, 0xFFFFFFF8]}
    steps:
      - connect: {}
      - register_region: {name: source, access: [remote_read]}
      - prepare: {opcode: read, length: 8, region: source, offset: 16}
      - send_unacceptable: {fields: {reth.length: $length}}
      - expect_nak: {statuses: [invalid_request, address_invalid]}
        shows: [8.3/validates-reth]
      - expect_no_effect: {}
        shows: [8.3/validates-reth]

  - id: responder/access-errors/address-overflows
    summary: An address so high that the end wraps around 64 bits is refused.
    role: responder
    matrix: {op: [write, read]}
    steps:
      - connect: {}
      - prepare: {opcode: $op}
      - send_unacceptable: {fields: {reth.address: 0xFFFFFFFFFFFFFFF8}}
      - expect_nak: {statuses: [invalid_request, address_invalid]}
        shows: [5.5.1/no-such-region]
      - expect_no_effect: {}
        shows: [5.5.1/no-such-region]

  - id: responder/access-errors/not-writable
    summary: A write or atomic on a region that is only for reading is refused.
    role: responder
    matrix:
      op: [write, write_imm, fetch_add, compare_swap]
      access: [{name: read-only, flags: [remote_read]}, {name: local-only, flags: [local_write]}]
    steps:
      - connect: {}
      - register_region: {name: target, access: $access.flags}
      - prepare: {opcode: $op, region: target}
      - send_unacceptable: {}
      - expect_nak: {statuses: [address_invalid]}
        shows: [5.5.1/not-writable]
      - expect_no_effect: {}
        shows: [5.5.1/not-writable]

  - id: responder/access-errors/not-readable
    summary: A read of a region that is only for writing is refused.
    role: responder
    matrix: {op: [read, read_imm]}
    steps:
      - connect: {}
      - register_region: {name: source, access: [local_write, remote_write]}
      - prepare: {opcode: $op, region: source}
      - send_unacceptable: {}
      - expect_nak: {statuses: [address_invalid]}
        shows: [5.5.1/not-readable]
      - expect_no_effect: {}
        shows: [5.5.1/not-readable]

  - id: responder/access-errors/other-domain
    summary: An access with a key of another protection domain is refused.
    role: responder
    matrix: {op: [write, read, fetch_add]}
    steps:
      - connect: {}
      - register_region: {name: target, pd: 1, access: [local_write, remote_write, remote_read, remote_atomic]}
      - prepare: {opcode: $op, region: target}
      - send_unacceptable: {}
      - expect_nak: {statuses: [address_invalid]}
        shows: [5.5.1/no-such-region]
      - expect_no_effect: {}
        shows: [5.5.1/no-such-region]

  - id: responder/access-errors/deregistered
    summary: A key that worked is refused once its region has been deregistered.
    role: responder
    matrix: {op: [write, read]}
    steps:
      - connect: {}
      - register_region: {name: target, access: [local_write, remote_write, remote_read]}
      - prepare: {opcode: $op, name: before, length: 8, region: target}
      - send: {}
      - expect_delivered: {}
      - call: {op: deregister, region: target}
      - prepare: {opcode: $op, name: after, length: 8, region: target, offset: 8}
      - send_unacceptable: {}
      - expect_nak: {statuses: [address_invalid]}
        shows: [5.5.1/no-such-region]
      - expect_no_effect: {}
        shows: [5.5.1/no-such-region]

  - id: responder/access-errors/whichever-packet-is-first
    summary: The RETH is checked on the packet that comes first, whatever its POSN.
    role: responder
    matrix: {op: [write, write_imm], posn: [0, 1, 2]}
    steps:
      - connect: {}
      - prepare: {opcode: $op, packets: 3, last: 64}
      - send_unacceptable: {packets: [$posn], flip: {reth.r_key: 0x10000}}
      - expect_nak: {statuses: [address_invalid]}
        shows: [8.3/validates-reth]
      - expect_no_effect: {}
        shows: [8.3/validates-reth]

  - id: responder/access-errors/each-message-checked
    summary: The message after a valid one is checked too, and the NAK names the invalid one.
    role: responder
    needs: [write]
    matrix: {case: [{name: plain, tags: [], tag: 0, flow: 0}, {name: other-tag-and-flow, tags: [1], tag: 1, flow: 1}]}
    steps:
      - connect: {tags: $case.tags, flows: $case.flow + 1}
      - prepare: {opcode: write, name: good, count: 2, packets: 2, last: 64, tag: $case.tag, flows: [$case.flow]}
      - send: {}
      - expect_delivered: {}
      - prepare: {opcode: write, name: bad, skip_fsns: 2, tag: $case.tag, flows: [$case.flow]}
      - send_unacceptable: {flip: {reth.r_key: 0x10000}}
      - expect_nak: {statuses: [address_invalid]}
        shows: [8.3/validates-reth]
      - expect_no_effect: {}
        shows: [8.3/validates-reth]

  - id: responder/access-errors/inconsistent-reth
    summary: A device may reject a write whose packets disagree on the RETH.
    role: responder
    needs: [write, reth_consistency_check]
    matrix:
      change:
        - {name: address, bits: {reth.address: 8}}
        - {name: key, bits: {reth.r_key: 1}}
        - {name: length, bits: {reth.length: 4}}
    steps:
      - connect: {}
      - prepare: {opcode: write, packets: 3, last: 64}
      - send: {packets: [0]}
      - send_unacceptable: {packets: [1], flip: $change.bits, may_accept: true}
      - expect_nak: {statuses: [invalid_request, address_invalid, operational_error]}
        shows: [8.3/inconsistent-reth-error]

  - id: responder/access-errors/asynchronous-event
    summary: An access error, which has no work request, is reported as an event.
    role: responder
    matrix: {op: [write, read, fetch_add]}
    steps:
      - connect: {}
      - register_region: {name: target, access: [local_write]}
      - prepare: {opcode: $op, region: target}
      - send_unacceptable: {}
      - expect_event: {}
        shows: [5.3/async-error]

  - id: responder/access-errors/just-after-region
    summary: An access that begins at the first byte after its region is refused.
    role: responder
    matrix: {op: [write, read]}
    steps:
      - connect: {}
      - register_region: {name: target, length: 60, access: [local_write, remote_write, remote_read]}
      - prepare: {opcode: $op, length: 1, region: target, offset: 60}
      - send_unacceptable: {}
      - expect_nak: {statuses: [invalid_request, address_invalid]}
        shows: [5.5.1/no-such-region]
      - expect_no_effect: {}
        shows: [5.5.1/no-such-region]
