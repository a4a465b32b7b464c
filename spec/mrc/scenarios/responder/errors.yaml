scenarios:
  - id: responder/error/bad-key
    summary: A write with a bad R_Key writes nothing, is answered with a remote access error and fails the QP.
    role: responder
    matrix:
      key: [low_bit_flipped, middle_bit_flipped, top_bit_flipped, other_pd, no_remote_write, deregistered]
      packets: [0, 2]
    steps:
      - connect: {}
      - prepare: {batch: [{length: 8}, {packets: $packets + 1, last: 8, key: $key}]}
      - send: {ack_request: all, pace: one_by_one}
      - expect_nak: {statuses: [remote_access_error], packet: 1}
        shows: [6.3.5/rkey-violation]
      - expect_no_stray_write: {}
        shows: [6.3.5/rkey-violation]
      - expect_placed: {packets: [0]}
        shows: [6.3.1/direct-placement]
      - expect_state: {state: error}
        shows: [6.3.5/error-state]

  - id: responder/error/key-of-each-packet
    summary: The R_Key is checked on a Middle or Last packet too, after a First packet with a good one.
    role: responder
    matrix: {packet: [1, 2]}
    steps:
      - connect: {}
      - prepare: {packets: 3}
      - send: {through: $packet - 1}
      - send_unacceptable: {packets: [$packet], shift: {reth.r_key: 0x40000001}}
      - expect_nak: {statuses: [remote_access_error], packet: $packet}
        shows: [6.3.5/rkey-violation]
      - expect_untouched: {packets: [$packet]}
        shows: [6.3.5/rkey-violation]

  - id: responder/error/key-after-deregistration
    summary: An R_Key that has just worked stops working when its region is deregistered.
    role: responder
    steps:
      - connect: {}
      - prepare: {length: 8, count: 2}
      - send: {packets: [0]}
      - expect_ack: {}
      - expect_placed: {}
      - call: {op: deregister, region: target1}
      - send_unacceptable: {packets: [1]}
      - expect_nak: {statuses: [remote_access_error], packet: 1}
        shows: [6.3.5/rkey-violation]
      - expect_untouched: {packets: [1]}
        shows: [6.3.5/rkey-violation]

  - id: responder/error/exact-fit
    summary: A write that fills its region to the last byte is legal, with padding that would not fit and in any order.
    role: responder
    matrix: {packets: [0, 3], length: [1, 4], order: [forward, reverse]}
    steps:
      - connect: {}
      - prepare: {batch: [{length: 4}, {packets: $packets + 1, last: $length, overhang: 0}]}
      - send: {order: $order}
      - finish: {}
        shows: [6.2.2.2/region-bounds]

  - id: responder/error/outside-the-region
    summary: A write that starts before its region or ends after it is answered with a remote access error.
    role: responder
    matrix: {overhang: [1, 4, 32, -1, -32], packets: [0, 2]}
    steps:
      - connect: {}
      - prepare: {packets: $packets + 1, last: 40, overhang: $overhang}
      - send: {ack_request: all, pace: one_by_one}
      - expect_nak: {statuses: [remote_access_error], packet: 0}
        shows: [6.2.2.2/region-bounds]
      - expect_no_stray_write: {}
        shows: [6.2.2.2/region-bounds]
      - expect_state: {state: error}
        shows: [6.3.5/error-state]

  - id: responder/error/address-of-each-packet
    summary: Every packet's own address is checked, with all 64 bits and without overflow.
    role: responder
    matrix:
      packet: [0, 1, 2]
      move:
        - {name: high-word, shift: {reth.va: 0x100000000}, fields: {}}
        - {name: top-bit, shift: {reth.va: 0x8000000000000000}, fields: {}}
        - {name: wraps-to-zero, shift: {}, fields: {reth.va: 0xFFFFFFFFFFFFFFFC}}
    steps:
      - connect: {}
      - prepare: {packets: 3}
      - send: {through: $packet - 1}
      - send_unacceptable: {packets: [$packet], shift: $move.shift, fields: $move.fields}
      - expect_nak: {statuses: [remote_access_error], packet: $packet}
        shows: [6.2.2.2/region-bounds]
      - expect_untouched: {packets: [$packet]}
        shows: [6.2.2.2/region-bounds]

  - id: responder/error/length
    summary: A payload that does not fit its opcode, the path MTU or the RETH is answered with an invalid request NAK.
    role: responder
    matrix:
      case:
        - {name: short-first, packet: 0, resize: -4, shift: {}}
        - {name: first-one-short, packet: 0, resize: -1, shift: {}}
        - {name: long-first, packet: 0, resize: 4, shift: {}}
        - {name: short-middle, packet: 1, resize: -4, shift: {}}
        - {name: long-middle, packet: 1, resize: 4, shift: {}}
        - {name: empty-last, packet: 2, resize: -8, shift: {}}
        - {name: long-last, packet: 2, resize: "min($mtus) - 7", shift: {}}
        - {name: only-under-dmalen, packet: 3, resize: -1, shift: {}}
        - {name: only-over-dmalen, packet: 3, resize: 0, shift: {reth.dmalen: -1}}
        - {name: only-over-mtu, packet: 3, resize: 1, shift: {reth.dmalen: 1}}
        - {name: only-with-dmalen-zero, packet: 3, resize: 0, shift: {reth.dmalen: "-min($mtus)"}}
        - {name: first-over-dmalen, packet: 0, resize: 0, shift: {reth.dmalen: "-min($mtus) - 12"}}
        - {name: middle-over-dmalen, packet: 1, resize: 0, shift: {reth.dmalen: "-min($mtus) - 12"}}
        - {name: last-over-dmalen, packet: 2, resize: 0, shift: {reth.dmalen: "-2 * min($mtus) - 4"}}
        - {name: empty-first, packet: 0, resize: "-min($mtus)", shift: {}}
        - {name: empty-only, packet: 3, resize: "-min($mtus)", shift: {}}
    steps:
      - connect: {}
      - prepare: {batch: [{packets: 3, last: 8}, {packets: 1}, {length: 64}]}
      - send: {through: $case.packet - 1}
      - send_unacceptable: {packets: [$case.packet], resize: $case.resize, shift: $case.shift, may_land: true}
      - expect_nak: {statuses: [invalid_request], packet: $case.packet}
        shows: [6.3.5/length-error]
      - expect_state: {state: error}
        shows: [6.3.5/error-state]

  - id: responder/error/opcode
    summary: A Send, Read, Atomic or reserved opcode is answered with an invalid request NAK and fails the QP.
    role: responder
    matrix: {opcode: [0xC0, 0xC4, 0xC5, 0xCC, 0xD3, 0xD4, 0xD7, 0xDF]}
    steps:
      - connect: {}
      - prepare: {length: 12, count: 2}
      - send: {packets: [0]}
      - send_unacceptable: {packets: [1], opcode: $opcode}
      - expect_nak: {statuses: [invalid_request], packet: 1}
        shows: [6.3.5/unsupported-opcode]
      - expect_untouched: {packets: [1]}
        shows: [6.3.5/unsupported-opcode]
      - expect_state: {state: error}
        shows: [6.3.5/unsupported-opcode]

  - id: responder/error/ahead-of-gap
    summary: A bad packet that arrives early is NAKed by the time that the gap closes, and never acknowledged.
    role: responder
    matrix:
      case:
        - {name: key, write: {length: 8, key: low_bit_flipped}, shows: 6.3.5/rkey-violation}
        - {name: bounds, write: {length: 8, overhang: 1}, shows: 6.2.2.2/region-bounds}
    steps:
      - connect: {}
      - prepare: {batch: [{length: 8, count: 2}, $case.write, {length: 8}]}
      - send: {order: reverse, ack_request: all, pace: one_by_one}
      - expect_nak: {statuses: [remote_access_error], packet: 2}
        shows: [$case.shows]

  - id: responder/error/no-completion-after-refusal
    summary: A WriteIMM does not complete if it, or a write before it, is refused, and its receive is flushed.
    role: responder
    needs: [write_imm]
    matrix:
      order: [forward, reverse]
      case:
        - {name: itself, writes: [{length: 8}, {opcode: write_imm, length: 8, key: low_bit_flipped}]}
        - {name: earlier, writes: [{length: 8, key: low_bit_flipped}, {opcode: write_imm, length: 8}]}
    steps:
      - connect: {}
      - prepare: {batch: $case.writes, receives: 2}
      - send: {order: $order, ack_request: all, pace: burst}
      - expect_nak: {statuses: [remote_access_error]}
        shows: [6.3.5/rkey-violation]
      - expect_receives: {count: 0, flushed: 2}
        shows: [6.3.5/error-state]

  - id: responder/error/nothing-runs-afterwards
    summary: After a fatal error neither a good copy of the packet nor any later one is executed.
    role: responder
    matrix: {packet: [0, 1]}
    steps:
      - connect: {}
      - prepare: {length: 8, count: 2}
      - send_unacceptable: {packets: [0], shift: {reth.r_key: 0x40000001}}
      - expect_nak: {statuses: [remote_access_error]}
      - wait: {}
      - send_unacceptable: {packets: [$packet]}
      - expect_silence: {but: nak}
        shows: [6.3.5/error-state]
      - expect_untouched: {packets: [0, 1]}
        shows: [6.3.5/error-state]

  - id: responder/error/other-qp-lives-on
    summary: A fatal error on one QP leaves another, with a gap of its own, alone.
    role: responder
    when: $max_qps >= 2
    steps:
      - connect: {}
      - connect: {qp: other}
      - prepare: {length: 8, key: no_remote_write}
      - prepare: {packets: 3, qp: other}
      - send: {packets: [2], qp: other}
      - send: {}
      - expect_nak: {statuses: [remote_access_error], qp: qp}
      - finish: {qp: other}
        shows: [7.5/arrivals-tracked]

  - id: responder/error/without-ack-request
    summary: A bad packet is NAKed although it asks for no ack, and although it is a retransmission.
    role: responder
    matrix:
      rtx: [0, 1]
      case:
        - {name: key, shift: {reth.r_key: 0x40000001}, nak: remote_access_error, shows: 6.3.5/rkey-violation}
        - {name: length, shift: {reth.dmalen: 1}, nak: invalid_request, shows: 6.3.5/length-error}
    steps:
      - connect: {}
      - prepare: {length: 8}
      - send_unacceptable:
          packets: [0]
          shift: $case.shift
          fields: {bth.rtx: $rtx}
          may_land: true
          ack_request: none
      - expect_nak: {statuses: [$case.nak], packet: 0}
        shows: [$case.shows]

  - id: responder/error/flawed-immediate
    summary: A WriteIMM is checked like a write. It fails where the one before it has completed.
    role: responder
    needs: [write_imm]
    matrix:
      packets: [0, 1]
      case:
        - {name: length, fields: {reth.dmalen: 4}, nak: invalid_request, shows: 6.3.5/length-error}
        - {name: bounds, fields: {reth.va: 0xFFFFFFFFFFFFFFFC}, nak: remote_access_error, shows: 6.2.2.2/region-bounds}
    steps:
      - connect: {}
      - prepare: {batch: [{opcode: write_imm, length: 4}, {opcode: write_imm, packets: $packets + 1, last: 8}]}
      - send: {through: $packets, pace: one_by_one}
      - wait: {}
      - send_unacceptable: {packets: [$packets + 1], fields: $case.fields, may_land: true}
      - expect_nak: {statuses: [$case.nak], packet: $packets + 1}
        shows: [$case.shows]
      - expect_receives: {count: 1, flushed: 1}
        shows: [6.3.5/error-state]

  - id: responder/error/software-is-told
    summary: A QP that fails with no receive posted raises an event.
    role: responder
    matrix:
      case:
        - {name: key, write: {length: 8, key: low_bit_flipped}, fields: {}}
        - {name: length, write: {length: 8}, fields: {reth.dmalen: 9}}
    steps:
      - connect: {}
      - prepare: {batch: [$case.write]}
      - send: {fields: $case.fields}
      - expect_event: {}
        shows: [6.3.5/error-event]
