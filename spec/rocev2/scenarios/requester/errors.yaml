scenarios:
  - id: requester/errors/fatal-nak
    summary: A fatal NAK fails its work with the status that its code stands for.
    role: requester
    matrix:
      opcode: [write, send, read]
      nak:
        - {name: invalid-request, code: 0x61, status: rem_inv_req_err}
        - {name: access-error, code: 0x62, status: rem_access_err}
        - {name: operational-error, code: 0x63, status: rem_op_err}
    steps:
      - connect: {}
      - hold: {}
      - post: {opcode: $opcode}
      - expect_sent: {}
      - send_packet: {opcode: ack, fields: {bth.psn: 0, aeth.syndrome: $nak.code}}
      - expect_completions: {statuses: [$nak.status]}
        shows: [errors/nak-status]
      - expect_state: {state: error}
        shows: [errors/requester-state]

  - id: requester/errors/nak-within-the-queue
    summary: A fatal NAK for any packet of a message completes the work before that, and flushes the work after it.
    role: requester
    matrix: {psn: [1, 2, 3]}
    steps:
      - connect: {window: 5}
      - hold: {}
      - post: {batch: [{}, {packets: 3}, {}]}
      - expect_sent: {}
      - send_packet: {opcode: ack, fields: {bth.psn: $psn, aeth.syndrome: 0x62}}
      - expect_completions: {statuses: [success, rem_access_err, wr_flush_err]}
        shows: [ack/nak-acknowledges-earlier]

  - id: requester/errors/nak-within-a-read
    summary: A responder may break off its answer to a read with a NAK.
    role: requester
    steps:
      - connect: {}
        save: own
      - hold: {}
      - post: {opcode: read, packets: 3}
      - expect_sent: {}
      - send_packet: {opcode: read_response_first, fields: {bth.psn: 0}, length: $own.mtu}
      - send_packet: {opcode: ack, fields: {bth.psn: 1, aeth.syndrome: 0x62}}
      - expect_completions: {statuses: [rem_access_err]}
        shows: [errors/nak-status]

  - id: requester/errors/flush
    summary: In the error state all work is flushed, whether it is unsignalled or is posted only afterwards.
    role: requester
    matrix: {opcode: [write, send, read]}
    steps:
      - connect: {}
      - hold: {}
      - post: {opcode: $opcode, batch: [{}, {flags: [unsignalled]}]}
      - expect_sent: {packets: 1}
      - set_state: {state: error}
      - expect_completions: {statuses: [wr_flush_err, wr_flush_err]}
        shows: [errors/sends-flushed]
      - post: {opcode: $opcode}
      - expect_completions: {statuses: [wr_flush_err, wr_flush_err, wr_flush_err]}
        shows: [errors/sends-flushed]

  - id: requester/errors/local-buffer
    summary: Work whose buffer reaches past its region, or lies in another domain, fails.
    role: requester
    matrix:
      opcode: [write, send, read]
      buffer: [{name: too-short, room: 63, pd: 0}, {name: other-domain, room: 64, pd: 1}]
    steps:
      - connect: {}
      - post: {}
      - expect_completions: {}
      - post: {opcode: $opcode, room: $buffer.room, pd: $buffer.pd}
      - expect_completions: {statuses: [success, loc_prot_err]}
        shows: [errors/local-protection]
      - expect_state: {state: error}
        shows: [errors/requester-state]

  - id: requester/errors/local-error-waits
    summary: Work with a bad buffer does not fail before the work ahead of it is acknowledged.
    role: requester
    steps:
      - connect: {}
      - hold: {}
      - post: {batch: [{}, {room: 63}]}
      - expect_sent: {packets: 1}
      - wait: {}
      - heal: {}
      - expect_completions: {statuses: [success, loc_prot_err]}
        shows: [errors/local-error-waits]

  - id: requester/errors/read-only-buffer
    summary: A read fails if its buffer may not be written.
    role: requester
    steps:
      - connect: {}
      - post: {batch: [{}, {opcode: read, access: [remote_read]}]}
      - expect_completions: {statuses: [success, loc_prot_err]}
        shows: [errors/local-protection]

  - id: requester/errors/response-of-another-kind
    summary: A response that does not fit the work with its PSN fails that work.
    role: requester
    needs: [$case.needs]
    matrix:
      case:
        - {name: read-response-to-write, work: write, response: read_response_only, length: 8, needs: ipv6}
        - {name: atomic-ack-to-write, work: write, response: atomic_ack, length: 0, needs: ipv6}
        - {name: atomic-ack-to-read, work: read, response: atomic_ack, length: 0, needs: ipv6}
        - {name: read-response-to-atomic, work: fetch_add, response: read_response_only, length: 8, needs: atomics}
    steps:
      - connect: {}
      - hold: {}
      - post: {opcode: $case.work, length: 8}
      - expect_sent: {}
      - send_packet: {opcode: $case.response, fields: {bth.psn: 0}, length: $case.length}
      - expect_completions: {statuses: [bad_resp_err]}
        shows: [errors/bad-response]

  - id: requester/errors/short-read-response
    summary: A response with too few bytes does not make a read succeed.
    role: requester
    matrix: {length: [0, 60]}
    steps:
      - connect: {}
      - hold: {}
      - post: {opcode: read}
      - expect_sent: {}
      - send_packet: {opcode: read_response_only, fields: {bth.psn: 0}, length: $length}
      - expect_completions: {statuses: [], may_fail: true}
        shows: [errors/read-length]
