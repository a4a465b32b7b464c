scenarios:
  - id: requester/send/is-segmented
    summary: A send uses the plain opcode on all packets but its final one, which carries any immediate or key.
    role: requester
    needs: [$op.name]
    when: $mtu in $mtus
    matrix:
      op: &sends
        - {name: send, shows: 8.1.1/send}
        - {name: send_imm, shows: 8.1.1/send-imm}
        - {name: send_invalidate, shows: 8.8.4/send-invalidate}
      mtu: [1024, 4096]
      size:
        - {name: one-full, packets: 1, last: $mtu}
        - {name: just-under, packets: 1, last: $mtu - 1}
        - {name: just-over, packets: 2, last: 1}
        - {name: three-full, packets: 3, last: $mtu}
    steps:
      - connect: {mtu: $mtu}
      - post: {opcode: $op.name, packets: $size.packets, last: $size.last}
      - expect_completions: {}
        shows: [$op.shows]

  - id: requester/send/is-padded
    summary: A short send is padded to four bytes and says by how much, since nothing else gives its length.
    role: requester
    needs: [$op.name]
    matrix: {op: *sends, last: [1, 2, 3, 4, 13]}
    steps:
      - connect: {}
      - post: {opcode: $op.name, length: $last, offset: 1}
      - expect_completions: {}
        shows: [$op.shows]

  - id: requester/send/empty
    summary: A send of no data is one packet, and takes an MSN and a CSN.
    role: requester
    needs: [$op.name]
    matrix: {op: *sends}
    steps:
      - connect: {}
      - post: {opcode: $op.name, length: 0, count: 2}
      - expect_completions: {}
        shows: [8.2.3/zero-byte-permitted]

  - id: requester/send/last-opcode-is-configured
    summary: A plain send ends with Send Last exactly when that is enabled, and the QP's setting wins over the device's.
    role: requester
    needs: [send, send_last]
    matrix:
      scope: [{name: device, shows: 8.8.3/configure-send-last}, {name: qp, shows: 8.8.3/configure-send-last-per-qp}]
      use:
        - {name: enabled, value: true, code: 0xC4, shows: [8.8.3/ends-with-last-opcode, 9.1/send-last]}
        - {name: disabled, value: false, code: 0xC0, shows: []}
      size:
        - {name: empty, packets: 0, last: 0}
        - {name: short, packets: 2, last: 5}
        - {name: full, packets: 2, last: 0}
    steps:
      - configure: {send_last: not $use.value}
      - connect: {window: 2, scope: $scope.name, settings: {send_last: $use.value}}
      - post: {opcode: send, packets: $size.packets, last: $size.last}
      - expect_completions: {}
      - expect_header: {posn: "max($size.packets - 1, 0)", fields: {base.opcode: $use.code}}
        shows: [$scope.shows, $use.shows]

  - id: requester/send/other-endings-ignore-send-last
    summary: A send with an immediate or a key keeps its own final opcode whether or not Send Last is enabled.
    role: requester
    needs: [$op.name, send_last]
    matrix:
      op: [{name: send_imm, shows: 8.1.1/send-imm}, {name: send_invalidate, shows: 8.8.4/send-invalidate}]
      enabled: [true, false]
    steps:
      - connect: {settings: {send_last: $enabled}}
      - post: {opcode: $op.name, packets: 2}
      - expect_completions: {}
        shows: [$op.shows]

  - id: requester/send/resend-keeps-its-headers
    summary: A lost packet of a send comes again with the same opcode, CSN, immediate or key, and data.
    role: requester
    needs: [$op.name]
    matrix: {op: *sends, lost: [0, 2]}
    steps:
      - connect: {}
      - steer: {action: drop, messages: [1], posns: [$lost], copies: 2}
      - post: {opcode: $op.name, packets: 3, last: 6, count: 3}
      - expect_completions: {}
        shows: [4.4.1/can-retransmit-all]
