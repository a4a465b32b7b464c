# Fields that are taken to their width, and rings that are taken across a wrap.
scenarios:
  - id: requester/widths/dma-length
    summary: A write or read of nearly 2^25 bytes gives its whole length. Only its first packet is awaited.
    role: requester
    when: $max_memory >= 1 << 25
    matrix: {opcode: [write, read]}
    steps:
      - connect: {mtu: max($mtus)}
      - call: {op: allocate, buffer: large, length: 0x1FFF800}
      - call: {op: register, region: large, buffer: large, offset: 0, length: 0x1FFF800, access: [local_write]}
      - call:
          op: post_send
          qp: qp
          id: 1
          opcode: $opcode
          local: {region: large, offset: 0, length: 0x1FFF800}
          remote_address: 0x10000000
          rkey: 0x1234
      - expect_packet: {opcode: [write_first, read_request], fields: {reth.dmalen: 0x1FFF800}}
        shows: [requests/reth]
      # Take the packets that are on their way, so that none is left in the device when the QP is destroyed.
      - set_state: {state: error}

  - id: responder/widths/dma-length
    summary: A message of more than 2^16 bytes is carried out in full.
    role: responder
    when: $max_memory >= 1 << 18
    matrix:
      op:
        - {name: write_imm, shows: write/placement}
        - {name: send, shows: send/placement}
        - {name: read, shows: read/responses}
    steps:
      - connect: {mtu: max($mtus)}
      - prepare: {opcode: $op.name, length: 0x10005}
      - send: {}
      - expect_delivered: {}
        shows: [$op.shows]

  - id: responder/widths/length-beyond-the-region
    summary: A read that is too long in one high bit is refused. A device may also hold it to be longer than any message.
    role: responder
    matrix: {bit: [16, 24, 30]}
    steps:
      - connect: {}
      - prepare: {opcode: read}
      - send_unacceptable: {fields: {reth.dmalen: 64 + (1 << $bit)}}
      - expect_nak: {statuses: [remote_access_error, invalid_request]}
        shows: [protection/bounds]

  - id: responder/widths/address
    summary: An address that is wrong in one high bit is refused.
    role: responder
    needs: [$op.needs]
    matrix:
      op: [{name: write, needs: []}, {name: read, needs: []}, {name: fetch_add, needs: atomics}]
      bit: [40, 63]
    steps:
      - connect: {}
      - prepare: {opcode: $op.name, offset: 1 << $bit}
      - send_unacceptable: {}
      - expect_nak: {statuses: [remote_access_error]}
        shows: [protection/bounds]

  - id: responder/widths/key
    summary: A key that is wrong only in its lowest byte, or only in its highest bit, is refused.
    role: responder
    matrix: {by: [1, 0x80000000]}
    steps:
      - connect: {}
      - register_region: {name: open, access: [local_write, remote_write]}
        save: open
      - prepare: {}
      - send_unacceptable: {fields: {reth.va: $open.address, reth.r_key: ($open.rkey | $by) - ($open.rkey & $by)}}
      - expect_nak: {statuses: [remote_access_error]}
        shows: [protection/key]

  - id: requester/widths/local-offset
    summary: Work whose buffer lies more than 2^16 bytes into its region uses the bytes that lie there.
    role: requester
    when: $max_memory >= 1 << 18
    steps:
      - connect: {}
      - post: {opcode: [write, read], align: 0x10008}
      - expect_completions: {}
        shows: [completion/on-response]

  - id: responder/widths/offset
    summary: A write and a send land more than 2^16 bytes into their regions.
    role: responder
    when: $max_memory >= 1 << 18
    matrix: {op: [{name: write, shows: write/placement}, {name: send, shows: send/placement}]}
    steps:
      - connect: {}
      - prepare: {opcode: $op.name, align: 0x10008}
      - send: {}
      - expect_delivered: {}
        shows: [$op.shows]

  - id: requester/widths/rest-of-a-read
    summary: A read is retried from a place where both its address and its PSN have carried.
    role: requester
    steps:
      - connect: {settings: {timeout: short, sq_psn: 0xFFFFFF}}
      - lose_responses: {psns: [2]}
      - post: {opcode: read, packets: 4, address: 0x12FFFFFFF8}
      - expect_completions: {}
        shows: [retry/on-timeout]

  - id: responder/widths/rest-of-a-read
    summary: A retry for the rest of a read is answered from beyond the wrap of the PSN.
    role: responder
    steps:
      - connect: {settings: {rq_psn: 0xFFFFFF}}
      - prepare: {opcode: read, packets: 4}
      - send: {}
      - expect_ack: {}
      - send: {packets: [0], from_response: 2}
      - expect_ack: {}
        shows: [duplicates/rest-of-read]

  - id: requester/widths/work-queue-wraps
    summary: More work requests than a ring of 256 holds each complete once, and in order.
    role: requester
    steps:
      - connect: {}
      - post: {length: 4, count: 130}
      - expect_completions: {}
      - post: {length: 4, count: 130}
      - expect_completions: {}
        shows: [completion/on-response]

  - id: responder/widths/receive-queue-wraps
    summary: More messages than a ring of 256 holds each take their own receive, and the MSN counts them all.
    role: responder
    steps:
      - connect: {}
      - prepare: {opcode: send_imm, length: 0, count: 130, same_memory: true}
      - send: {}
      - expect_receives: {count: 130}
      - prepare: {opcode: send_imm, length: 0, count: 130, same_memory: true}
      - send: {}
      - expect_receives: {count: 260}
        shows: [receives/completion]
      - prepare: {opcode: read}
      - send: {}
      - expect_packet: {opcode: read_response_only, fields: {aeth.msn: 261}}
        shows: [ack/msn-counts-messages]

  - id: requester/widths/most-reads
    summary: With the largest max_rd_atomic that the device offers, one read more than that waits.
    role: requester
    steps:
      - connect: {settings: {max_rd_atomic: $max_qp_init_rd_atom}}
      - hold: {}
      - post: {opcode: read, count: $max_qp_init_rd_atom + 1}
      - expect_sent: {packets: 1}
      - expect_no_packet: {where: {bth.psn: $max_qp_init_rd_atom}}
        shows: [requests/outstanding-limit]
      - heal: {}
      - expect_completions: {}
        shows: [completion/on-response]

  - id: responder/widths/most-atomics
    summary: With the largest max_dest_rd_atomic that the device offers, the oldest of that many results is still kept.
    role: responder
    needs: [atomics]
    steps:
      - connect: {settings: {max_dest_rd_atomic: $max_qp_rd_atom}}
      - prepare: {opcode: fetch_add, count: $max_qp_rd_atom, same_memory: true}
      - send: {}
      - expect_ack: {}
      - send: {packets: [0]}
      - expect_ack: {}
        shows: [duplicates/atomic-replayed]

  - id: requester/widths/timeout
    summary: A timeout of 2^32 ns or more has not expired after a little over a second.
    role: requester
    matrix: {timeout: [20, 31]}
    steps:
      - connect: {settings: {timeout: $timeout}}
      - hold: {}
      - post: {}
      - expect_sent: {}
      - wait: {ns: 1100000000}
      - expect_not_resent: {}
        shows: [retry/not-early]
      - heal: {}
      - expect_completions: {}
        shows: [completion/on-response]

  - id: requester/widths/rnr-timer
    summary: The retry comes no sooner than the two longest codes of an RNR NAK's timer say.
    role: requester
    tags: [timed]
    matrix:
      timer: [{name: 491ms, code: 31, ns: 491520000}, {name: 655ms, code: 0, ns: 655360000}]
    steps:
      - connect: {}
      - answer_with_nak: {packet: 0, status: rnr, rnr_timer: $timer.code}
      - post: {opcode: send}
      - expect_sent: {}
      - wait: {ns: $timer.ns}
      - expect_resent: {packets: [0], within: timer}
        shows: [rnr/retry]
      - expect_resent: {packets: [0], within: now, after_ns: $timer.ns}
        shows: [rnr/waits]
