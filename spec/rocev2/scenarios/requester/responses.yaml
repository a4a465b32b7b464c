scenarios:
  - id: requester/responses/coalesced
    summary: One ACK completes all work up to its PSN, and none after it.
    role: requester
    matrix: {opcode: [write, send], sq_psn: [0, 0xFFFFFE]}
    steps:
      - connect: {window: 4, settings: {sq_psn: $sq_psn}}
      - hold: {}
      - post: {opcode: $opcode, count: 4}
      - expect_sent: {}
      - expect_completions: {statuses: []}
        shows: [completion/after-ack]
      - send_ack: {through: 2}
      - expect_completions: {statuses: [success, success, success]}
        shows: [ack/coalesced]
      - send_ack: {through: 3}
      - expect_completions: {}
        shows: [completion/on-response]

  - id: requester/responses/part-of-a-message
    summary: An ACK for all but the last packet completes nothing.
    role: requester
    matrix: {opcode: [write, send_imm], through: [0, 1]}
    steps:
      - connect: {window: 3}
      - hold: {}
      - post: {opcode: $opcode, packets: 3}
      - expect_sent: {}
      - send_ack: {through: $through}
      - expect_completions: {statuses: []}
        shows: [completion/after-ack]
      - heal: {}
      - expect_completions: {}
        shows: [completion/on-response]

  - id: requester/responses/credits
    summary: An ACK that gives credits completes a write as one without does.
    role: requester
    matrix: {credits: [0, 1, 30]}
    steps:
      - connect: {}
      - hold: {}
      - post: {}
      - expect_sent: {}
      - send_packet: {opcode: ack, fields: {bth.psn: 0, aeth.syndrome: $credits}}
      - expect_completions: {}
        shows: [ack/credits-accepted]

  - id: requester/responses/source-port
    summary: An ACK may come from any UDP source port.
    role: requester
    steps:
      - connect: {}
      - post: {}
      - expect_completions: {}
      - hold: {}
      - post: {}
      - expect_sent: {}
      - send_packet: {opcode: ack, fields: {bth.psn: 1, udp.sport: 1024}}
      - expect_completions: {}
        shows: [validation/free-fields]

  - id: requester/responses/read-acknowledges-earlier-work
    summary: The response to a read or an atomic completes the work before it, which got no ACK.
    role: requester
    needs: [$then.needs]
    matrix: {opcode: [write, send], then: [{name: read, needs: ipv6}, {name: fetch_add, needs: atomics}]}
    steps:
      - connect: {window: 2}
      - hold: {}
      - post: {opcode: [$opcode, $then.name]}
      - expect_sent: {}
      - send_ack: {through: 1}
      - expect_completions: {}
        shows: [ack/response-acknowledges-earlier]

  - id: requester/responses/ack-beyond-a-read
    summary: An ACK beyond a read or an atomic that was not answered shows that the answer was lost.
    role: requester
    needs: [$first.needs]
    matrix: {first: [{name: read, needs: ipv6}, {name: fetch_add, needs: atomics}]}
    steps:
      - connect: {window: 2}
      - lose_responses: {psns: [0]}
      - post: {opcode: [$first.name, write]}
      - expect_resent: {packets: [0]}
        shows: [ack/implied-nak]
      - expect_completions: {}
        shows: [ack/implied-nak]

  - id: requester/responses/plain-ack-for-a-read
    summary: A plain ACK with the PSN of a read or an atomic does not make it succeed. It may be dropped, or be an error.
    role: requester
    needs: [$work.needs]
    matrix: {work: [{name: read, needs: ipv6}, {name: fetch_add, needs: atomics}, {name: compare_swap, needs: atomics}]}
    steps:
      - connect: {}
      - hold: {}
      - post: {opcode: $work.name}
      - expect_sent: {}
      - send_packet: {opcode: ack, fields: {bth.psn: 0}}
      - expect_completions: {statuses: [], may_fail: true}
        shows: [completion/needs-own-response]

  - id: requester/responses/ghost
    summary: An ACK or a NAK for a PSN that was never sent changes nothing.
    role: requester
    matrix:
      syndrome: [{name: ack, code: 0x1F}, {name: access-error, code: 0x62}]
      psn: [1, 1000, 0x400000]
    steps:
      - connect: {}
      - hold: {}
      - post: {}
      - expect_sent: {}
      - send_packet: {opcode: ack, fields: {bth.psn: $psn, aeth.syndrome: $syndrome.code}}
      - expect_completions: {statuses: []}
        shows: [ack/ghost-dropped]
      - heal: {}
      - expect_completions: {}
        shows: [ack/ghost-dropped]

  - id: requester/responses/duplicate
    summary: A response for a PSN that is already acknowledged changes nothing, whatever it says.
    role: requester
    matrix:
      syndrome: [{name: ack, code: 0x1F}, {name: rnr, code: 0x21}, {name: sequence-error, code: 0x60}, {name: access-error, code: 0x62}]
    steps:
      - connect: {}
      - post: {count: 2}
      - expect_completions: {}
      - hold: {}
      - post: {}
      - expect_sent: {}
      - send_packet: {opcode: ack, fields: {bth.psn: 0, aeth.syndrome: $syndrome.code}}
      - expect_completions: {statuses: [success, success]}
        shows: [ack/duplicate-dropped]
      - expect_not_resent: {}
        shows: [ack/duplicate-dropped]
      - heal: {}
      - expect_completions: {}
        shows: [ack/duplicate-dropped]

  - id: requester/responses/reserved-nak
    summary: A NAK with a reserved code changes nothing.
    role: requester
    matrix: {syndrome: [0x65, 0x7F]}
    steps:
      - connect: {}
      - hold: {}
      - post: {}
      - expect_sent: {}
      - send_packet: {opcode: ack, fields: {bth.psn: 0, aeth.syndrome: $syndrome}}
      - expect_completions: {statuses: []}
        shows: [ack/reserved-nak-dropped]
      - heal: {}
      - expect_completions: {}
        shows: [ack/reserved-nak-dropped]

  - id: requester/responses/wrong-icrc
    summary: A response with a wrong iCRC changes nothing.
    role: requester
    needs: [$encapsulation]
    matrix:
      encapsulation: [ipv6, ipv4]
      work: [{name: write, response: ack, length: 0}, {name: read, response: read_response_only, length: 64}]
    steps:
      - connect: {encapsulation: $encapsulation}
      - hold: {}
      - post: {opcode: $work.name}
      - expect_sent: {}
      - send_packet: {opcode: $work.response, fields: {bth.psn: 0}, length: $work.length, bad_crc: true}
      - expect_completions: {statuses: []}
        shows: [validation/response-icrc]
      - heal: {}
      - expect_completions: {}
        shows: [validation/response-icrc]

  - id: requester/responses/cnp
    summary: A CNP completes nothing, and the work goes on.
    role: requester
    needs: [$encapsulation]
    matrix: {encapsulation: [ipv6, ipv4]}
    steps:
      - connect: {encapsulation: $encapsulation, settings: {traffic_class: 106}}
      - hold: {}
      - post: {}
      - expect_sent: {}
      - send_packet: {opcode: cnp}
      - expect_completions: {statuses: []}
        shows: [congestion/cnp-is-harmless]
      - heal: {}
      - post: {packets: 3}
      - expect_completions: {}
        shows: [congestion/cnp-is-harmless]
