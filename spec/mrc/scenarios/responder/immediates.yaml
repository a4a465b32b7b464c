scenarios:
  - id: responder/immediate/completion
    summary: A WriteIMM is placed, and gives one completion with its value and its whole length.
    role: responder
    needs: [write_imm]
    matrix:
      value: [0, 0x01020304, 0xFFFFFFFF]
      size:
        - {name: empty, packets: 0, length: 0}
        - {name: padded, packets: 0, length: 5}
        - {name: full-only, packets: 1, length: 0}
        - {name: two-packets, packets: 1, length: 1}
        - {name: three-packets, packets: 3, length: 0}
    steps:
      - connect: {}
      - plan: {writes: [{packets: $size.packets, length: $size.length, immediate: $value}], receives: 2}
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
      - plan: {writes: [{packets: $packets, length: 3, immediate: true}]}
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
      - plan: {writes: [{packets: 2, immediate: true, solicited: true}]}
      - send: {order: $order}
      - expect_receives: {count: 1}
      - plan: {writes: [{length: 4, immediate: true}]}
      - finish: {}
      - expect_receives: {count: 2}
        shows: [6.3.2/immediate-completion]

  - id: responder/immediate/waits-for-all-data
    summary: A WriteIMM completes only when the last packet of it, or of any write before it, has come.
    role: responder
    needs: [write_imm]
    matrix: {hole: [0, 1, 2, 3, 4, 5], psn: [0, 0xFFFFFC]}
    steps:
      - connect: {rq_psn: $psn}
      - plan: {writes: [{length: 8}, {packets: 3}, {packets: 2, length: 4, immediate: true}]}
      - send: {skip: [$hole]}
      - expect_receives: {count: 0}
        shows: [6.3.2/immediate-after-data]
      - send: {packets: [$hole], ask: none}
      - expect_receives: {count: 1}
        shows: [6.3.3/immediate-stashed]
      - finish: {}

  - id: responder/immediate/waits-for-an-empty-write
    summary: A missing write of no bytes holds a WriteIMM back like any other.
    role: responder
    needs: [write_imm]
    steps:
      - connect: {}
      - plan: {writes: [{length: 0}, {length: 0, immediate: true}]}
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
      - plan: {writes: [{packets: 2, immediate: true}, {packets: 3}]}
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
      - connect: {max_wimm_dest: 4, rq_psn: $psn}
      - plan:
          writes:
            - {packets: 2, immediate: true}
            - {length: 4}
            - {length: 4, immediate: true, count: 2}
            - {packets: 2}
            - {packets: 1, length: 9, immediate: true}
      - send: {order: $order, pace: one_by_one}
      - expect_receives: {count: 4}
        shows: [6.3.2/immediate-order, 6.3.3/immediate-stashed]
      - finish: {}

  - id: responder/immediate/released-gap-by-gap
    summary: Each gap that closes releases the WriteIMMs before the next gap, and no others.
    role: responder
    needs: [write_imm]
    when: $max_wimm >= 2
    steps:
      - connect: {max_wimm_dest: 2}
      - plan: {writes: [{packets: 2, immediate: true, count: 2}]}
      - send: {packets: [3, 1]}
      - send: {packets: [0]}
      - expect_receives: {count: 1}
        shows: [6.3.2/immediate-after-data]
      - send: {packets: [2]}
      - expect_receives: {count: 2}
        shows: [6.3.3/immediate-stashed]

  - id: responder/immediate/all-slots
    summary: As many immediates as were agreed wait behind a gap, and their slots serve again afterwards.
    role: responder
    needs: [write_imm]
    when: $max_wimm >= $slots
    matrix: {slots: [1, 2, 3, 32]}
    steps:
      - connect: {max_wimm_dest: $slots}
        shows: [10.1.2.2/limits-accepted]
      - plan: {writes: [{length: 4}, {length: 4, immediate: true, count: $slots}]}
      - send: {order: reverse}
      - expect_receives: {count: $slots}
        shows: [6.3.3/immediate-stashed]
      - plan: {writes: [{length: 4, count: 2}, {length: 4, immediate: true, count: $slots}]}
      - send: {order: reverse}
      - expect_receives: {count: 2 * $slots}
        shows: [6.3.3/immediate-stashed]

  - id: responder/immediate/largest-limit
    summary: The largest WriteIMM limit is accepted, also beside the smallest MPR.
    role: responder
    needs: [write_imm]
    steps:
      - connect: {max_wimm_dest: $max_wimm}
        shows: [10.1.2.2/limits-accepted]
      - plan: {writes: [{length: 4}, {length: 0, immediate: true, count: "min($max_wimm, 127)"}]}
      - send: {order: reverse}
      - expect_receives: {count: "min($max_wimm, 127)"}
        shows: [6.3.3/immediate-stashed]

  - id: responder/immediate/no-slots
    summary: A QP that tracks no WriteIMMs is legal, and takes plain writes in any order.
    role: responder
    steps:
      - connect: {max_wimm_dest: 0}
        shows: [10.1.2.2/limits-accepted]
      - plan: {writes: [{length: 4, count: 3}]}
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
      - connect: {max_wimm_dest: 2}
      - plan: {writes: [{length: 4}, {length: 4, immediate: true}, {length: 4, count: $between}, {immediate: true}]}
      - send: {order: reverse}
      - expect_receives: {count: 2}
        shows: [6.3.3/immediate-stashed]

  - id: responder/immediate/one-too-many
    summary: One WriteIMM more than the slots draws an invalid request NAK and fails the QP.
    role: responder
    needs: [write_imm]
    when: $max_wimm >= $slots
    matrix: {slots: [0, 1, 2, 32], order: [forward, reverse]}
    steps:
      - under_reading: {interpretation: immediate-slots, reading: exact}
      - connect: {max_wimm_dest: $slots}
      - plan: {writes: [{length: 4}, {length: 4, immediate: true, count: $slots + 1}]}
      - send: {skip: [0], order: $order}
      - wait: {}
      - send: {packets: [0]}
      - expect_nak: {syndrome: invalid_request}
        shows: [6.3.5/immediate-limit]
      - expect_state: {state: error}
        shows: [6.3.5/error-state]

  - id: responder/immediate/no-receive
    summary: A WriteIMM that finds no receive draws a remote operational error, not an RNR NAK, and fails the QP.
    role: responder
    needs: [write_imm]
    matrix: {served: [0, 1], packets: [1, 3], order: [forward, reverse]}
    steps:
      - connect: {}
      - plan: {writes: [{length: 4, immediate: true, count: $served}, {length: 4}]}
      - finish: {}
      - plan: {writes: [{length: 4}, {packets: $packets, immediate: true}], receives: 0}
      - send: {order: $order, ask: all}
      - expect_nak: {syndrome: remote_operational_error, packet: $served + 3}
        shows: [6.3.3/no-receive-posted]
      - expect_state: {state: error}
        shows: [6.3.3/no-receive-posted]
      - expect_receives: {count: $served}
        shows: [6.3.2/immediate-completion]
      - expect_failure_event: {}
        shows: [6.3.5/error-event]

  - id: responder/immediate/receive-comes-in-time
    summary: A receive is needed when the WriteIMM completes, not when it arrives ahead of a gap.
    role: responder
    needs: [write_imm]
    steps:
      - connect: {}
      - plan: {writes: [{length: 4}, {length: 4, immediate: true}], receives: 0}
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
      - connect: {max_wimm_dest: 3, preset_messages: $before}
      - plan: {writes: [{length: 4}, {length: 4, immediate: true, count: 3}]}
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
      - expect_overflow: {cq: small, queue: recv}
        shows: [6.3.5/cq-overflow]

  - id: responder/immediate/cq-filled-twice
    summary: A queue takes as many receive completions as were asked for, and as many again once it was polled.
    role: responder
    needs: [write_imm]
    steps:
      - call: {op: create_cq, cq: small, depth: 3}
      - connect: {recv_cq: small}
      - plan: {writes: [{length: 4, immediate: true, count: 3}]}
      - send: {pace: one_by_one}
      - expect_polled: {cq: small, count: 3}
        shows: [6.3.2/immediate-completion]
      - plan: {writes: [{length: 4, immediate: true, count: 3}]}
      - send: {pace: one_by_one}
      - expect_polled: {cq: small, count: 3}
        shows: [6.3.2/immediate-completion]
      - finish: {}
        shows: [6.3.5/no-unfounded-nak]

  - id: responder/immediate/empty-with-bad-key
    summary: A WriteIMM of no bytes completes whatever its R_Key and address.
    role: responder
    needs: [write_imm]
    steps:
      - connect: {}
      - plan: {writes: [{length: 0, immediate: true}]}
      - send: {fields: {reth.r_key: 0, reth.va: 0}}
      - expect_receives: {count: 1}
        shows: [6.3.5/empty-write-unchecked]

  - id: responder/immediate/one-too-many-later
    summary: WriteIMMs that have completed leave the QP with no more slots than it had.
    role: responder
    needs: [write_imm]
    steps:
      - under_reading: {interpretation: immediate-slots, reading: exact}
      - connect: {}
      - plan: {writes: [{length: 4, immediate: true, count: 2}]}
      - send: {pace: one_by_one}
      - expect_receives: {count: 2}
      - plan: {writes: [{length: 4}, {length: 4, immediate: true, count: 2}]}
      - send: {order: reverse}
      - expect_nak: {syndrome: invalid_request}
        shows: [6.3.5/immediate-limit]
