scenarios:
  - id: responder/immediate/completion
    summary: A WriteIMM is placed, and gives one completion with its value and its whole length.
    role: responder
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
      - prepare:
          opcode: write_imm
          packets: $size.packets
          last: $size.last
          immediate: $value
          receives: 2
      - send: {}
      - expect_receives: {count: 1}
        shows: [6.3.2/immediate-completion]
      - expect_ack: {}
        shows: [6.3.1/transport-ack]

  - id: responder/immediate/after-a-tseth
    summary: The immediate value is found behind a TSETH, in every encapsulation.
    role: responder
    needs: [write_imm, $encapsulation]
    matrix: {encapsulation: [ipv6, ipv4, srv6, srv6_srh], packets: [0, 1]}
    steps:
      - connect: {encapsulation: $encapsulation}
      - prepare: {opcode: write_imm, packets: $packets + 1, last: 3}
      - send: {stamp: standard}
      - expect_receives: {count: 1}
        shows: [6.3.2/immediate-completion]
      - expect_ack: {}

  - id: responder/immediate/solicited
    summary: The solicited bit of a WriteIMM reaches its completion, also when that is deferred.
    role: responder
    needs: [write_imm]
    matrix: {order: [forward, reverse]}
    steps:
      - connect: {}
      - prepare: {opcode: write_imm, packets: 2, solicited: true}
      - send: {order: $order}
      - expect_receives: {count: 1}
      - prepare: {opcode: write_imm, length: 4}
      - finish: {}
      - expect_receives: {count: 2}
        shows: [6.3.2/immediate-completion]

  - id: responder/immediate/waits-for-all-data
    summary: A WriteIMM completes only when the last packet of it, or of any write before it, has come.
    role: responder
    needs: [write_imm]
    matrix: {hole: [0, 1, 2, 3, 4, 5], psn: [0, 0xFFFFFC]}
    steps:
      - connect: {settings: {rq_psn: $psn}}
      - prepare: {batch: [{length: 8}, {packets: 3}, {opcode: write_imm, packets: 3, last: 4}]}
      - send: {skip: [$hole]}
      - expect_receives: {count: 0}
        shows: [6.3.2/immediate-after-data]
      - send: {packets: [$hole], ack_request: none}
      - expect_receives: {count: 1}
        shows: [6.3.3/immediate-stashed]
      - finish: {}

  - id: responder/immediate/waits-for-an-empty-write
    summary: A missing write of no bytes holds a WriteIMM back like any other.
    role: responder
    needs: [write_imm]
    steps:
      - connect: {}
      - prepare: {batch: [{length: 0}, {opcode: write_imm, length: 0}]}
      - send: {packets: [1]}
      - expect_receives: {count: 0}
        shows: [6.3.2/immediate-after-data]
      - finish: {}
      - expect_receives: {count: 1}
        shows: [6.3.3/immediate-stashed]

  - id: responder/immediate/later-gap-does-not-hold-it
    summary: A WriteIMM completes although a later write still has a gap.
    role: responder
    needs: [write_imm]
    steps:
      - connect: {}
      - prepare: {batch: [{opcode: write_imm, packets: 2}, {packets: 3}]}
      - send: {packets: [4, 1, 2, 0], pace: one_by_one}
      - expect_receives: {count: 1}
        shows: [6.3.2/immediate-completion]
      - finish: {}

  - id: responder/immediate/send-order
    summary: WriteIMMs that arrive in any order, with writes between them, complete in the order of sending.
    role: responder
    needs: [write_imm]
    when: $max_wimm >= 4
    matrix: {order: [reverse, odd_first, shuffled], psn: [0, 0xFFFFFB]}
    steps:
      - connect: {settings: {max_wimm_dest: 4, rq_psn: $psn}}
      - prepare:
          batch:
            - {opcode: write_imm, packets: 2}
            - {length: 4}
            - {opcode: write_imm, length: 4, count: 2}
            - {packets: 2}
            - {opcode: write_imm, packets: 2, last: 9}
      - send: {order: $order, pace: one_by_one}
      - expect_receives: {count: 4}
        shows: [6.3.2/immediate-order, 6.3.3/immediate-stashed]
      - finish: {}

  - id: responder/immediate/released-gap-by-gap
    summary: Each time that a gap closes, the WriteIMMs before the next gap complete, and no others.
    role: responder
    needs: [write_imm]
    when: $max_wimm >= 2
    steps:
      - connect: {settings: {max_wimm_dest: 2}}
      - prepare: {opcode: write_imm, packets: 2, count: 2}
      - send: {packets: [3, 1]}
      - send: {packets: [0]}
      - expect_receives: {count: 1}
        shows: [6.3.2/immediate-after-data]
      - send: {packets: [2]}
      - expect_receives: {count: 2}
        shows: [6.3.3/immediate-stashed]

  - id: responder/immediate/all-slots
    summary: The agreed number of immediate values can wait behind a gap, and their slots can be used again afterwards.
    role: responder
    needs: [write_imm]
    when: $max_wimm >= $slots
    matrix: {slots: [1, 2, 3, 32]}
    steps:
      - connect: {settings: {max_wimm_dest: $slots}}
        shows: [10.1.2.2/limits-accepted]
      - prepare: {batch: [{length: 4}, {opcode: write_imm, length: 4, count: $slots}]}
      - send: {order: reverse}
      - expect_receives: {count: $slots}
        shows: [6.3.3/immediate-stashed]
      - prepare: {batch: [{length: 4, count: 2}, {opcode: write_imm, length: 4, count: $slots}]}
      - send: {order: reverse}
      - expect_receives: {count: 2 * $slots}
        shows: [6.3.3/immediate-stashed]

  - id: responder/immediate/largest-limit
    summary: The largest WriteIMM limit is accepted, also beside the smallest MPR.
    role: responder
    needs: [write_imm]
    steps:
      - connect: {settings: {max_wimm_dest: $max_wimm}}
        shows: [10.1.2.2/limits-accepted]
      - prepare: {batch: [{length: 4}, {opcode: write_imm, length: 0, count: "min($max_wimm, 127)"}]}
      - send: {order: reverse}
      - expect_receives: {count: "min($max_wimm, 127)"}
        shows: [6.3.3/immediate-stashed]

  - id: responder/immediate/no-slots
    summary: A QP that tracks no WriteIMMs is legal, and takes plain writes in any order.
    role: responder
    steps:
      - connect: {settings: {max_wimm_dest: 0}}
        shows: [10.1.2.2/limits-accepted]
      - prepare: {length: 4, count: 3}
      - send: {order: reverse}
      - finish: {}
        shows: [6.3/out-of-order]

  - id: responder/immediate/writes-take-no-slot
    summary: Plain writes between two WriteIMMs use up none of the slots.
    role: responder
    needs: [write_imm]
    when: $max_wimm >= 2
    matrix: {between: [1, 3, 64]}
    steps:
      - connect: {settings: {max_wimm_dest: 2}}
      - prepare:
          batch:
            - {length: 4}
            - {opcode: write_imm, length: 4}
            - {length: 4, count: $between}
            - {opcode: write_imm, length: 0}
      - send: {order: reverse}
      - expect_receives: {count: 2}
        shows: [6.3.3/immediate-stashed]

  - id: responder/immediate/one-too-many
    summary: One WriteIMM more than the slots is answered with an invalid request NAK and fails the QP.
    role: responder
    needs: [write_imm]
    when: $max_wimm >= $slots
    matrix: {slots: [0, 1, 2, 32], order: [forward, reverse]}
    steps:
      - require_reading: {interpretation: immediate-slots, admits: exact}
      - connect: {settings: {max_wimm_dest: $slots}}
      - prepare: {batch: [{length: 4}, {opcode: write_imm, length: 4, count: $slots + 1}]}
      - send: {skip: [0], order: $order}
      - wait: {}
      - send: {packets: [0]}
      - expect_nak: {statuses: [invalid_request]}
        shows: [6.3.5/immediate-limit]
      - expect_state: {state: error}
        shows: [6.3.5/error-state]

  - id: responder/immediate/no-receive
    summary: A WriteIMM that finds no receive is answered with a remote operational error, not an RNR NAK, and fails the QP.
    role: responder
    needs: [write_imm]
    matrix: {served: [0, 1], packets: [1, 3], order: [forward, reverse]}
    steps:
      - connect: {}
      - prepare: {batch: [{opcode: write_imm, length: 4, count: $served}, {length: 4}]}
      - finish: {}
      - prepare: {batch: [{length: 4}, {opcode: write_imm, packets: $packets}], receives: 0}
      - send: {order: $order, ack_request: all}
      - expect_nak: {statuses: [remote_operational_error], packet: $served + 3}
        shows: [6.3.3/no-receive-posted]
      - expect_state: {state: error}
        shows: [6.3.3/no-receive-posted]
      - expect_receives: {count: $served}
        shows: [6.3.2/immediate-completion]
      - expect_event: {}
        shows: [6.3.5/error-event]

  - id: responder/immediate/receive-comes-in-time
    summary: A receive is needed when the WriteIMM completes, not when it arrives ahead of a gap.
    role: responder
    needs: [write_imm]
    steps:
      - connect: {}
      - prepare: {batch: [{length: 4}, {opcode: write_imm, length: 4}], receives: 0}
      - send: {packets: [1]}
      - wait: {}
      - post_receives: {count: 1}
      - finish: {}
        shows: [6.3.3/immediate-stashed]
      - expect_receives: {count: 1}
        shows: [6.3.3/immediate-stashed]

  - id: responder/immediate/msn-wrap
    summary: WriteIMMs stay in order where MSN and RQMSN wrap at 2^16, and the ACK's MSN goes on to 24 bits.
    role: responder
    needs: [write_imm, test_hooks]
    when: $max_wimm >= 3
    matrix: {before: [0xFFFD, 0xFFFE, 0xFFFFFD]}
    steps:
      - connect: {settings: {max_wimm_dest: 3, preset_messages: $before}}
      - prepare: {batch: [{length: 4}, {opcode: write_imm, length: 4, count: 3}]}
      - send: {order: reverse}
      - expect_receives: {count: 3}
        shows: [6.3.2/immediate-order]
      - finish: {}

  - id: responder/immediate/cq-overflow
    summary: More receive completions than their queue holds raise an error event.
    role: responder
    needs: [write_imm]
    steps:
      - call: {op: create_cq, cq: small, depth: 2}
      - connect: {recv_cq: small}
      - expect_cq_overflow: {cq: small, queue: recv}
        shows: [6.3.5/cq-overflow]

  - id: responder/immediate/cq-filled-twice
    summary: A queue takes as many receive completions as were asked for, and as many again once it was polled.
    role: responder
    needs: [write_imm]
    steps:
      - call: {op: create_cq, cq: small, depth: 3}
      - connect: {recv_cq: small}
      - prepare: {opcode: write_imm, length: 4, count: 3}
      - send: {pace: one_by_one}
      - expect_polled_immediates: {cq: small, count: 3}
        shows: [6.3.2/immediate-completion]
      - prepare: {opcode: write_imm, length: 4, count: 3}
      - send: {pace: one_by_one}
      - expect_polled_immediates: {cq: small, count: 3}
        shows: [6.3.2/immediate-completion]
      - finish: {}
        shows: [6.3.5/no-unfounded-nak]

  - id: responder/immediate/empty-with-bad-key
    summary: A WriteIMM of no bytes completes whatever its R_Key and address.
    role: responder
    needs: [write_imm]
    steps:
      - connect: {}
      - prepare: {opcode: write_imm, length: 0}
      - send: {fields: {reth.r_key: 0, reth.va: 0}}
      - expect_receives: {count: 1}
        shows: [6.3.5/empty-write-unchecked]

  - id: responder/immediate/one-too-many-later
    summary: WriteIMMs that have completed leave the QP with no more slots than it had.
    role: responder
    needs: [write_imm]
    steps:
      - require_reading: {interpretation: immediate-slots, admits: exact}
      - connect: {}
      - prepare: {opcode: write_imm, length: 4, count: 2}
      - send: {pace: one_by_one}
      - expect_receives: {count: 2}
      - prepare: {batch: [{length: 4}, {opcode: write_imm, length: 4, count: 2}]}
      - send: {order: reverse}
      - expect_nak: {statuses: [invalid_request]}
        shows: [6.3.5/immediate-limit]

  - id: responder/immediate/receive-with-a-buffer
    summary: A WriteIMM completes a receive whatever its buffer's length, and leaves that buffer as it is.
    role: responder
    needs: [write_imm]
    matrix: {buffer: [1, 64, 4096]}
    steps:
      - connect: {}
      - prepare: {opcode: write_imm, length: 64, receive: false}
      - post_receives: {buffer: $buffer}
      - send: {}
      - expect_receives: {count: 1}
        shows: [6.3.2/immediate-completion]
      - finish: {}
        shows: [6.3.1/direct-placement]
