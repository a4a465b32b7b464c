scenarios:
  - id: responder/duplicate/acknowledged-not-executed
    summary: A duplicate of an executed packet is acknowledged again, and leaves memory that was reused alone.
    role: responder
    needs: [$encapsulation]
    matrix: {packet: [0, 1, 2, 3], rtx: [true, false], encapsulation: [ipv6, ipv4]}
    steps:
      - connect: {encapsulation: $encapsulation}
      - prepare: {batch: [{packets: 3, last: 6}, {length: 8}]}
      - send: {ack_request: all}
      - expect_ack: {}
      - overwrite: {}
      - send: {packets: [$packet], rtx: $rtx}
      - expect_ack: {through: $packet}
        shows: [6.3.1/duplicate-acknowledged]
      - expect_sack: {cumulative: 3}
        shows: [6.3.1/duplicate-acknowledged]
      - expect_untouched: {packets: [$packet]}
        shows: [6.3.1/duplicate-not-executed]
      - finish: {}
        shows: [6.3.1/duplicate-acknowledged]

  - id: responder/duplicate/ahead-of-gap
    summary: A duplicate of a packet ahead of a gap is SACKed, and counted once.
    role: responder
    matrix: {packet: [1, 3], rtx: [true, false]}
    steps:
      - connect: {}
      - prepare: {packets: 4}
      - send: {packets: [1, 3], ack_request: all}
      - expect_sack: {has: [3]}
        shows: [7.5.2/sack-on-ack-request]
      - wait: {}
      - send: {packets: [$packet], rtx: $rtx}
      - expect_sack: {has: [$packet]}
        shows: [6.3.1/duplicate-acknowledged]
      - finish: {}
        shows: [6.3.1/duplicate-acknowledged]

  - id: responder/duplicate/ahead-of-gap-not-placed-again
    summary: A packet that was placed ahead of a gap is not placed a second time.
    role: responder
    steps:
      - connect: {}
      - prepare: {length: 8, count: 2}
      - send: {packets: [1]}
      - expect_placed: {}
        shows: [6.3.2/placed-on-arrival]
      - overwrite: {}
      - send: {packets: [1], rtx: true}
      - expect_untouched: {packets: [1]}
        shows: [6.3.1/duplicate-not-executed]
      - finish: {}

  - id: responder/duplicate/back-to-back
    summary: Two copies of every packet arrive together, and each message is executed once.
    role: responder
    steps:
      - connect: {}
      - prepare: {batch: [{packets: 2}, {length: 4, count: 2}]}
      - send: {packets: [1, 1, 0, 0, 2, 2, 3, 3], pace: burst, ack_request: all}
      - finish: {}
        shows: [6.3.1/duplicate-acknowledged]

  - id: responder/duplicate/from-long-ago
    summary: >-
      A duplicate from a window or more ago is still acknowledged, and is not mistaken for the new packet that now has
      its place in the bitmap.
    role: responder
    matrix: {behind: [127, 128, 129, 257]}
    steps:
      - connect: {}
      - prepare: {length: 4, count: $behind - 1}
      - finish: {}
      - overwrite: {}
      - send: {packets: [0], rtx: true}
      - expect_ack: {through: 0}
        shows: [6.3.1/duplicate-acknowledged]
      - expect_untouched: {packets: [0]}
        shows: [6.3.1/duplicate-not-executed]
      - prepare: {length: 4, count: 2}
      - finish: {}
        shows: [6.3.1/duplicate-acknowledged]

  - id: responder/duplicate/after-deregistration
    summary: A duplicate is acknowledged although its region has gone since it was executed.
    role: responder
    steps:
      - connect: {}
      - prepare: {length: 8}
      - send: {}
      - expect_ack: {}
      - expect_placed: {}
      - call: {op: deregister, region: target1}
      - send: {packets: [0], rtx: true}
      - expect_ack: {}
        shows: [6.3.1/duplicate-not-executed]

  - id: responder/duplicate/immediate-completes-once
    summary: A duplicate of a WriteIMM that has completed takes no further receive.
    role: responder
    needs: [write_imm]
    matrix: {packets: [1, 2], rtx: [true, false]}
    steps:
      - connect: {}
      - prepare: {opcode: write_imm, packets: $packets, receives: 2}
      - send: {}
      - expect_receives: {count: 1}
      - send: {packets: [$packets - 1], rtx: $rtx}
      - expect_ack: {}
        shows: [6.3.1/duplicate-acknowledged]
      - expect_receives: {count: 1}
        shows: [6.3.1/duplicate-not-executed]

  - id: responder/duplicate/immediate-takes-one-slot
    summary: Copies of a WriteIMM that waits behind a gap take no further slot and give one completion.
    role: responder
    needs: [write_imm]
    steps:
      - connect: {settings: {max_wimm_dest: 1}}
      - prepare: {batch: [{length: 4}, {opcode: write_imm, length: 4}], receives: 2}
      - send: {packets: [1]}
      - send: {packets: [1, 1], rtx: true}
      - finish: {}
        shows: [6.3.1/duplicate-not-executed]
      - expect_receives: {count: 1}
        shows: [6.3.1/duplicate-not-executed]

  - id: responder/duplicate/retransmission-comes-first
    summary: A packet with the rtx bit is new if its original was lost, and the late original is the duplicate.
    role: responder
    steps:
      - connect: {}
      - prepare: {length: 8, count: 2}
      - send: {rtx: true}
      - expect_ack: {}
        shows: [6.3.1/window-accepted]
      - expect_placed: {}
        shows: [6.3.1/direct-placement]
      - overwrite: {}
      - send: {packets: [0]}
      - expect_untouched: {packets: [0]}
        shows: [6.3.1/duplicate-not-executed]

  - id: responder/duplicate/asks-ahead-of-gap
    summary: If a duplicate ahead of a gap asks for an ack, a SACK is sent when the gap closes.
    role: responder
    steps:
      - connect: {}
      - prepare: {packets: 3}
      - send: {packets: [1], ack_request: none}
      - send: {packets: [1], rtx: true}
      - wait: {}
      - send: {packets: [0], ack_request: none}
      - expect_sack: {cumulative: 1}
        shows: [7.5.2/sack-when-gap-closes]

  - id: responder/duplicate/marked
    summary: A duplicate with an ECN mark is answered with a SACK, although it asks for none.
    role: responder
    matrix: {packet: [0, 2]}
    steps:
      - connect: {}
      - prepare: {length: 8, count: 3}
      - send: {packets: [0, 2]}
      - wait: {}
      - send: {packets: [$packet], marked: true, ack_request: none}
      - expect_sack: {has: [$packet]}
        shows: [7.5.2/sack-on-ecn]
