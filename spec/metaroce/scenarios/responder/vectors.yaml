# Holes, the FSN vector, duplicates and the edges of the window (sections 4.2.3 and 8.5.9).
scenarios:
  - id: responder/vectors/hole-then-filled
    summary: A missing packet shows as a hole, and filling it moves the ack on.
    role: responder
    needs: [write]
    matrix: {hole: [0, 1, 5], behind: [1, 2, 9]}
    steps:
      - connect: {}
      - prepare: {opcode: write, packets: $hole + $behind + 1, last: 64}
      - send: {skip: [$hole]}
      - expect_exact_ack: {}
        shows: [4.2.2/ack-true-state, 8.5/sends-fsn-vector]
      - send: {}
      - expect_exact_ack: {}
        shows: [4.2.2/ack-true-state]
      - expect_delivered: {}
        shows: [2.3/placement]

  - id: responder/vectors/lone-bit
    summary: One packet far ahead sets just its own bit, at the edges of each byte and word.
    role: responder
    needs: [write]
    when: $bit < $rx_window
    matrix: {bit: [1, 7, 8, 15, 16, 24, 31, 32, 33, 63, 64, 95, 96, 127, 128, 160, 191, 192, 223, 224, 254, 255]}
    steps:
      - connect: {}
      - prepare: {opcode: write, skip_fsns: $bit}
      - send: {}
      - expect_exact_ack: {}
        shows: [8.5.9/vector-bit-order]

  - id: responder/vectors/vector-slides
    summary: The vector shifts down as holes are filled one by one, across word boundaries.
    role: responder
    needs: [write]
    matrix: {second: [2, 31, 32, 33], order: [{name: low-first, first: 0}, {name: high-first, first: 1}]}
    steps:
      - connect: {}
      - prepare: {opcode: write, packets: 40, last: 64}
      - send: {skip: [0, $second, 38]}
      - expect_exact_ack: {}
        shows: [4.2.2/ack-true-state]
      - send: {packets: [$order.first * $second]}
      - expect_exact_ack: {}
        shows: [4.2.2/ack-true-state]
      - send: {skip: [38]}
      - expect_exact_ack: {}
        shows: [4.2.2/ack-true-state]
      - send: {}
      - expect_delivered: {}
        shows: [2.3/placement]

  - id: responder/vectors/figure-4-8
    summary: The arrivals behind Figure 4.8 give the acks of its first three columns.
    role: responder
    needs: [write]
    steps:
      - connect: {}
      - prepare: {opcode: write, packets: 10, last: 64}
      - send: {packets: [0, 1]}
      - expect_exact_ack: {}
        shows: [4.2.2/ack-true-state]
      - send: {packets: [3]}
      - expect_exact_ack: {}
        shows: [4.2.2/ack-true-state]
      - send: {packets: [4]}
      - expect_exact_ack: {}
        shows: [4.2.2/ack-true-state]
      - send: {packets: [7]}
      - expect_exact_ack: {}
        shows: [4.2.2/ack-true-state]
      - send: {packets: [8]}
      - expect_exact_ack: {}
        shows: [4.2.2/ack-true-state]
      - send: {packets: [9, 2]}
      - expect_exact_ack: {}
        shows: [4.2.2/ack-true-state]

  - id: responder/vectors/max-fsn-stays
    summary: A packet that fills part of a gap does not pull Max FSN back.
    role: responder
    needs: [write]
    steps:
      - connect: {}
      - prepare: {opcode: write, packets: 6, last: 64}
      - send: {packets: [5]}
      - send: {packets: [2]}
      - expect_exact_ack: {}
        shows: [4.2.3/max-fsn-accounted]
      - send: {packets: [0]}
      - expect_exact_ack: {}
        shows: [4.2.3/max-fsn-accounted]

  - id: responder/vectors/whole-window
    summary: Every FSN of the declared window is tracked at once, and its state is clean for the next window.
    role: responder
    needs: [write]
    when: 2 < $rx_window <= 512
    steps:
      - connect: {}
      - prepare: {opcode: write, packets: $rx_window, last: 64}
      - send: {skip: [0]}
      - expect_exact_ack: {}
        shows: [4.2.2/ack-true-state]
      - send: {}
      - expect_delivered: {}
        shows: [2.3/placement]
      - prepare: {opcode: write, name: next, packets: 3, last: 64}
      - send: {messages: [next], packets: [2]}
      - expect_exact_ack: {}
        shows: [4.2.2/ack-true-state]

  - id: responder/vectors/beyond-the-vector
    summary: A packet that is tracked but out of the vector's reach sets no bit.
    role: responder
    needs: [write]
    when: $ahead < $rx_window
    matrix: {ahead: [256, 257, 300]}
    steps:
      - connect: {}
      - prepare: {opcode: write, skip_fsns: $ahead}
      - send: {}
      - expect_exact_ack: {}
        shows: [4.2.2/ack-true-state]
      - expect_placed: {}
        shows: [2.3/placement]

  - id: responder/vectors/window-edge
    summary: A packet just past the declared window is either tracked and placed, or neither.
    role: responder
    needs: [write]
    when: $rx_window < 32000
    matrix: {past: [0, 1, 31]}
    steps:
      - connect: {}
      - prepare: {opcode: write, skip_fsns: $rx_window + $past}
      - send_unacceptable: {may_accept: true}
      - expect_taken_or_left: {}
        shows: [5.5/drop-out-of-window]
      - expect_no_false_ack: {}
        shows: [4.2.3/max-fsn-excludes-dropped]

  - id: responder/vectors/out-of-window
    summary: A packet far ahead of the window or behind it is dropped, and the flow's state is restated.
    role: responder
    when: $rx_window < 16000
    matrix: {op: [write, send, read], fsn: [16387, 32770, 32771, 49155, 65535]}
    steps:
      - connect: {}
      - prepare: {opcode: $op, name: opening}
      - prepare: {opcode: write, name: opening, count: 2}
      - send: {}
      - expect_delivered: {}
      - prepare: {opcode: $op, name: stray}
      - send_unacceptable: {fields: {meth.fsn: $fsn}, ack_request: none}
      - expect_untouched: {}
        shows: [5.5/drop-out-of-window]
      - expect_any_ack: {}
        shows: [4.2.2/ack-out-of-window]
      - expect_no_false_ack: {}
        shows: [4.2.3/max-fsn-excludes-dropped]
      - expect_exact_ack: {}
        shows: [4.2.2/ack-true-state]
      - send: {}
      - expect_delivered: {}
        shows: [5.5/dropped-packet-inert]

  - id: responder/vectors/duplicate
    summary: A packet that was already acknowledged is acknowledged again, and not placed again.
    role: responder
    matrix: {op: [write, write_imm, send], copy: [0, 2], resent: [0, 1]}
    steps:
      - connect: {}
      - prepare: {opcode: $op, packets: 3, last: 64}
      - send: {}
      - expect_delivered: {}
      - reuse_memory: {}
      - send: {packets: [$copy], ack_request: none, fields: {meth.r: $resent}}
      - expect_dropped: {}
        shows: [2.5/deliver-once]
      - expect_any_ack: {}
        shows: [4.2.2/ack-out-of-window]
      - expect_exact_ack: {}
        shows: [4.2.2/ack-true-state]

  - id: responder/vectors/duplicate-behind-a-gap
    summary: A duplicate of a selectively acknowledged packet is not placed again.
    role: responder
    needs: [write]
    matrix: {gap: [1, 33], packets: [1, 2]}
    steps:
      - connect: {}
      - prepare: {opcode: write, packets: $packets, last: 64, skip_fsns: $gap}
      - send: {packets: [0]}
      - expect_placed: {}
      - reuse_memory: {}
      - send: {again: true}
      - expect_dropped: {}
        shows: [2.5/deliver-once]
      - expect_exact_ack: {}
        shows: [4.2.2/ack-true-state]

  - id: responder/vectors/duplicate-takes-no-receive
    summary: A duplicate of a completed message does not use up the next receive.
    role: responder
    matrix: {op: [send, send_imm, write_imm]}
    steps:
      - connect: {}
      - prepare: {opcode: $op, name: first}
      - prepare: {opcode: $op, name: second}
      - send: {messages: [first]}
      - send: {messages: [first], again: true}
      - expect_completed: {messages: [first]}
        shows: [2.5/deliver-once]
      - send: {}
      - expect_delivered: {}
        shows: [2.5/deliver-once]

  - id: responder/vectors/resent-first-seen
    summary: A retransmission whose original was lost is delivered like any packet.
    role: responder
    matrix: {op: [write, send], timeout: [0, 1]}
    steps:
      - connect: {}
      - prepare: {opcode: $op, packets: 3, last: 64}
      - send: {skip: [1]}
      - send: {fields: {meth.r: 1, meth.t: $timeout}}
      - expect_delivered: {}
        shows: [2.5/deliver-once]

  - id: responder/vectors/same-posn-under-new-fsn
    summary: A device that filters by POSN does not count a packet twice when it comes under two FSNs.
    role: responder
    needs: [posn_duplicate_filter, write_imm]
    steps:
      - connect: {}
      - prepare: {opcode: write_imm, packets: 3, last: 64}
      - send: {packets: [0, 2]}
      - send: {packets: [0], fields: {meth.fsn: 3}}
      - expect_completed: {messages: []}
        shows: [2.3/posn-duplicate-filter]

  - id: responder/vectors/lagging-una
    summary: A UNA that is far behind keeps no packet from being accepted.
    role: responder
    needs: [write]
    matrix: {una: [0, 2, 65000]}
    steps:
      - connect: {}
      - prepare: {opcode: write, name: opening, packets: 8, last: 64}
      - send: {}
      - expect_delivered: {}
      - prepare: {opcode: write, packets: 3, last: 64}
      - send: {fields: {meth.una: $una}, order: reverse}
      - expect_delivered: {}
        shows: [4.9/una-no-bound]
      - expect_exact_ack: {}
        shows: [4.9/una-no-bound]

  - id: responder/vectors/idle-flow
    summary: A flow that has been idle goes on from its Cumulative FSN, and still knows a duplicate.
    role: responder
    needs: [write]
    tags: [long]
    matrix: {flow: [0, 1], idle_ms: [1, 1000]}
    steps: &idle
      - connect: {flows: $flow + 1}
      - prepare: {opcode: write, name: before, packets: 3, last: 64, flows: [$flow]}
      - send: {}
      - expect_delivered: {}
      - reuse_memory: {}
      - wait: {ns: $idle_ms * 1000000}
      - send: {packets: [0]}
      - expect_dropped: {}
        shows: [7.4.1/receiver-retains-cfsn]
      - expect_exact_ack: {}
        shows: [7.4.1/receiver-retains-cfsn]
      - prepare: {opcode: write, name: after, flows: [$flow]}
      - send: {}
      - expect_exact_ack: {}
        shows: [7.4.1/receiver-retains-cfsn]

  - id: responder/vectors/briefly-idle-flow
    summary: A flow continues from its Cumulative FSN after a pause that is short enough for slow simulations.
    role: responder
    needs: [write]
    matrix: {flow: [0, 1], idle_ms: [2]}
    steps: *idle
