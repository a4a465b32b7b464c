scenarios:
  - id: requester/write/one-packet
    summary: A short write is one padded Only packet, and completes when it is acknowledged.
    role: requester
    needs: [$encapsulation]
    matrix: {length: [0, 1, 2, 3, 4, 255, 256], encapsulation: [ipv6, ipv4, srv6]}
    steps:
      - connect: {encapsulation: $encapsulation}
      - post: {length: $length}
      - expect_completions: {}
        shows: [6.2.1/completion]

  - id: requester/write/segmentation
    summary: A write is cut at the path MTU, and each packet has its own address.
    role: requester
    when: $mtu in $mtus
    matrix:
      mtu: [256, 512, 1024, 2048, 4096]
      size:
        - {name: full-only, packets: 1, last: 0}
        - {name: last-of-one-byte, packets: 2, last: 1}
        - {name: last-one-short, packets: 2, last: -1}
        - {name: full-last, packets: 2, last: 0}
        - {name: two-middles, packets: 4, last: 2}
    steps:
      - connect: {mtu: $mtu}
      - post: {packets: $size.packets, last: $size.last}
      - expect_completions: {}
        shows: [6.2.1/completion]

  - id: requester/write/addresses
    summary: The address of each packet is right at any alignment and across a carry, and so is the R_Key.
    role: requester
    matrix:
      target:
        - {name: zero, address: 0, rkey: 0}
        - {name: odd, address: 0x1003, rkey: 1}
        - {name: carry-16, address: 0xFFF0, rkey: 0x80000000}
        - {name: carry-32, address: 0xFFFFFF80, rkey: 0xFFFFFFFF}
        - {name: carry-63, address: 0x7FFFFFFFFFFFFFF8, rkey: 0x01020304}
        - {name: top, address: 0xFFFFFFFFFFFF0000, rkey: 0xFFFF0000}
      align: [0, 3]
    steps:
      - connect: {}
      - post: {packets: 3, last: 7, address: $target.address, rkey: $target.rkey, align: $align}
      - expect_completions: {}
        shows: [6.2.1/completion]

  - id: requester/write/long
    summary: A message longer than the PSN window, and than 16 bits of length, is sent whole.
    role: requester
    matrix: {packets: [128, 129, 260]}
    steps:
      - connect: {}
      - post: {packets: $packets}
      - expect_completions: {}
        shows: [6.2.1/completion]

  - id: requester/write/several-messages
    summary: Messages of mixed sizes take consecutive PSNs and MSNs, and complete in posting order.
    role: requester
    needs: [$encapsulation]
    matrix: {encapsulation: [ipv6, ipv4, srv6, srv6_srh, srv6_ipv4, srv6_srh_ipv4], acks: [always, asked]}
    steps:
      - connect: {encapsulation: $encapsulation}
      - peer: {acks: $acks, sacks: $acks}
      - post: {batch: [{packets: 3}, {length: 1}, {length: 0}, {packets: 2, last: 2}, {length: 64, count: 3}]}
      - expect_completions: {}
        shows: [6.2.1/completion]

  - id: requester/write/psn-wrap
    summary: PSNs start where the QP was told to, and wrap at 2^24 within and between messages.
    role: requester
    matrix: {psn: [1, 0xFFFE, 0x7FFFFE, 0xFFFFFC, 0xFFFFFD, 0xFFFFFE, 0xFFFFFF]}
    steps:
      - connect: {settings: {sq_psn: $psn}}
      - post: {batch: [{packets: 3}, {packets: 2}, {length: 4}]}
      - expect_completions: {within: feedback}
        shows: [7.5/psn-arithmetic]

  - id: requester/write/idle-between-messages
    summary: Each time that the requester runs out of work it asks for an acknowledgment, and numbering goes on.
    role: requester
    matrix: {packets: [1, 2, 5]}
    steps:
      - connect: {}
      - peer: {acks: asked, sacks: asked}
      - post: {packets: $packets}
      - expect_completions: {}
        shows: [7.5.2/ack-request-before-idle]
      - wait: {ns: 50000}
      - post: {batch: [{length: 4}, {packets: $packets + 1, last: 1}]}
      - expect_completions: {}
        shows: [7.5.2/ack-request-before-idle]

  - id: requester/write/unsignalled
    summary: Unsignalled work is sent, asks for its acknowledgment when it is last, and gives no completion.
    role: requester
    steps:
      - connect: {}
      - post: {batch: [{length: 8, flags: [unsignalled], count: 2}, {length: 8}, {packets: 2, flags: [unsignalled]}]}
      - expect_sent: {packets: 5}
      - expect_completions: {statuses: [success]}
        shows: [6.2.1/completion]

  - id: requester/immediate/value
    summary: The final packet of a WriteIMM, and no other, has the immediate value.
    role: requester
    needs: [write_imm]
    matrix:
      value: [0, 0x01020304, 0xFFFFFFFF]
      size:
        - {name: empty, packets: 0, last: 0}
        - {name: padded, packets: 1, last: 5}
        - {name: full-only, packets: 1, last: 0}
        - {name: two-packets, packets: 2, last: 1}
        - {name: three-packets, packets: 3, last: 0}
    steps:
      - connect: {}
      - post: {opcode: write_imm, packets: $size.packets, last: $size.last, immediate: $value}
      - expect_completions: {}
        shows: [6.2.1/completion]

  - id: requester/immediate/rqmsn
    summary: The RQMSN counts WriteIMMs only, and the MSN every message.
    role: requester
    needs: [write_imm, $encapsulation]
    matrix: {encapsulation: [ipv6, ipv4, srv6]}
    steps:
      - connect: {encapsulation: $encapsulation}
      - post: {batch: [{length: 4}, {opcode: write_imm, packets: 2}, {packets: 2}]}
      - expect_completions: {}
      - post: {opcode: write_imm, packets: 3}
      - expect_completions: {}
      - post: {batch: [{length: 4, count: 2}, {opcode: write_imm, length: 0}]}
      - expect_completions: {}
        shows: [6.2.1/completion]

  - id: requester/immediate/solicited
    summary: The solicited bit is on the final packet of a solicited WriteIMM only.
    role: requester
    needs: [write_imm]
    matrix: {packets: [1, 3]}
    steps:
      - connect: {}
      - post: {batch: [{opcode: write_imm, packets: $packets, flags: [solicited]}, {length: 4}]}
      - expect_completions: {}
      - post: {opcode: write_imm, packets: $packets}
      - expect_completions: {}
        shows: [6.2.1/completion]

  - id: requester/immediate/up-to-the-limit
    summary: As many WriteIMMs as the responder can track are taken and completed, twice over.
    role: requester
    needs: [write_imm]
    when: $max_wimm >= $limit
    matrix: {limit: [1, 2, 16]}
    steps:
      - connect: {settings: {max_wimm: $limit}}
        shows: [10.1.2.2/limits-accepted]
      - post: {opcode: write_imm, length: 8, count: $limit}
      - expect_completions: {}
        shows: [6.2.1/completion]
      - post: {opcode: write_imm, length: 8, count: $limit}
      - expect_completions: {}
        shows: [6.2.1/completion]

  - id: requester/immediate/msn-wrap
    summary: MSN and RQMSN wrap at 2^16.
    role: requester
    needs: [write_imm, test_hooks]
    when: $max_wimm >= 4
    matrix: {before: [0xFFFD, 0xFFFF]}
    steps:
      - connect: {settings: {preset_messages: $before, max_wimm: 4}}
      - post: {batch: [{opcode: write_imm, packets: 2, last: 4, count: 4}, {length: 4}]}
      - expect_completions: {}
        shows: [6.2.2.4/msn, 6.2.2.4/rqmsn]

  - id: requester/write/timestamps
    summary: Each TSETH holds the time of sending in units of 128 ns, across the wrap of its 16 bits and on a resend.
    role: requester
    needs: [timestamps]
    matrix: {pause: [1000, 70000, 8400000]}
    steps:
      - connect: {settings: {timestamps: true}}
      - refuse: {packets: [3], reason: no_resource}
      - post: {packets: 2, last: 1, count: 3, every_ns: $pause}
      - expect_completions: {}
        shows: [6.2.1/completion]

  - id: requester/write/timestamps-in-a-burst
    summary: Packets that queue for the port are stamped as they leave, not as they are posted.
    role: requester
    needs: [timestamps]
    steps:
      - connect: {mtu: max($mtus), settings: {timestamps: true}}
      - post: {packets: 40}
      - expect_completions: {}
        shows: [6.2.1/completion]

  - id: requester/write/feedback-in-srv6-forms
    summary: Acknowledgments are taken with their SRv6 headers on or off.
    role: requester
    needs: [$case.encapsulation, $case.needs]
    matrix:
      case:
        - {name: outer-kept, encapsulation: ipv6, form: srv6, needs: ipv6}
        - {name: srh-kept, encapsulation: ipv6, form: srv6_srh, needs: ipv6}
        - {name: outer-kept-on-ipv4, encapsulation: ipv4, form: srv6_ipv4, needs: srv6_ipv4}
        - {name: outer-removed, encapsulation: srv6, form: ipv6, needs: srv6}
    steps:
      - connect: {encapsulation: $case.encapsulation}
      - peer: {form: $case.form}
      - refuse: {packets: [1], reason: trimmed}
      - post: {packets: 3}
      - expect_completions: {within: feedback}
        shows: [9.3.5.1/both-srv6-forms]
