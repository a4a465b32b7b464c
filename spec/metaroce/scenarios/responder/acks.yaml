# When a responder acknowledges, and what its acks carry besides the vectors (sections 4.2 and 8.5).
scenarios:
  - id: responder/acks/on-request
    summary: Each packet that asks for an ack gets one, wherever it is in its message.
    role: responder
    matrix: {op: [write, write_imm, send], posn: [0, 1, 2]}
    steps:
      - connect: {}
      - prepare: {opcode: $op, packets: 3, last: 64}
      - send: {skip: [$posn, $posn + 1, $posn + 2], ack_request: none}
      - send: {packets: [$posn]}
      - expect_any_ack: {}
        shows: [4.2.2/ack-on-request]
      - expect_exact_ack: {}
        shows: [4.2.2/ack-true-state]

  - id: responder/acks/on-request-for-read-or-atomic
    summary: A read or atomic request that asks for an ack gets one besides its response.
    role: responder
    matrix: {op: [read, read_imm, fetch_add, compare_swap]}
    steps:
      - connect: {}
      - prepare: {opcode: $op}
      - send: {}
      - expect_any_ack: {}
        shows: [4.2.2/ack-on-request]
      - expect_exact_ack: {}
        shows: [4.2.2/ack-true-state]

  - id: responder/acks/request-survives-later-packets
    summary: An ack that was asked for still comes when packets that do not ask follow at once.
    role: responder
    needs: [write]
    steps:
      - connect: {}
      - prepare: {opcode: write, packets: 5, last: 64}
      - send: {packets: [0, 1, 2, 3], ack_request: first}
      - expect_ack: {posns: [0]}
        shows: [4.2.2/ack-on-request]

  - id: responder/acks/request-on-each-flow
    summary: Requests on several flows at once are each answered on their own flow.
    role: responder
    needs: [write]
    steps:
      - connect: {flows: 4}
      - prepare: {opcode: write, count: 4, length: 4, flows: [0, 1, 2, 3]}
      - send: {}
      - expect_any_ack: {}
        shows: [4.2.2/ack-on-request]

  - id: responder/acks/highest-flow
    summary: The highest flow that the QP was given works like the first.
    role: responder
    needs: [write]
    when: $max_rx_flows > 1
    steps:
      - connect: {flows: $max_rx_flows}
      - prepare: {opcode: write, packets: 2, last: 64, flows: [$max_rx_flows - 1, 0]}
      - send: {}
      - expect_exact_ack: {}
        shows: [2.5/fsn-per-flow]

  - id: responder/acks/promptly
    summary: An ack that is due leaves within 2 microseconds.
    role: responder
    needs: [write]
    matrix: {cause: [{name: requested, posn: 0, asks: last}, {name: out-of-order, posn: 1, asks: none}]}
    steps:
      - connect: {}
      - prepare: {opcode: write, name: opening}
      - send: {}
      - expect_any_ack: {}
      - prepare: {opcode: write, packets: 3, last: 64}
      - send: {messages: [message], packets: [$cause.posn], ack_request: $cause.asks}
      - expect_any_ack: {within_ns: 2000}
        shows: [4.2.2/ack-within-2us]

  - id: responder/acks/out-of-order
    summary: A packet ahead of a gap is acknowledged without asking.
    role: responder
    matrix: {op: [write, send], gap: [1, 2, 40]}
    steps:
      - connect: {}
      - prepare: {opcode: $op, packets: $gap + 3, last: 64}
      - send: {packets: [$gap], ack_request: none}
      - expect_any_ack: {}
        shows: [4.2.2/ack-out-of-order]
      - expect_exact_ack: {}
        shows: [4.2.2/ack-true-state]

  - id: responder/acks/each-packet-behind-a-gap
    summary: While a gap is open, every further packet is acknowledged without asking.
    role: responder
    needs: [write]
    steps:
      - connect: {}
      - prepare: {opcode: write, packets: 7, last: 64}
      - send: {packets: [0, 2]}
      - expect_any_ack: {}
        shows: [4.2.2/ack-on-request]
      - send: {packets: [3], ack_request: none}
      - expect_any_ack: {}
        shows: [4.2.2/ack-out-of-order]
      - send: {packets: [5], ack_request: none}
      - expect_any_ack: {}
        shows: [4.2.2/ack-out-of-order]
      - send: {packets: [4], ack_request: none}
      - expect_any_ack: {}
        shows: [4.2.2/ack-out-of-order]
      - expect_exact_ack: {}
        shows: [4.2.2/ack-true-state]

  - id: responder/acks/end-of-message
    summary: The final packet of a message is acknowledged without asking.
    role: responder
    matrix: {op: [write, write_imm, send], packets: [1, 3]}
    steps:
      - connect: {}
      - prepare: {opcode: $op, packets: $packets, last: 64}
      - send: {ack_request: none}
      - expect_any_ack: {}
        shows: [4.2.2/ack-at-message-end]

  - id: responder/acks/marks-are-counted
    summary: CNP reports each CE mark once.
    role: responder
    needs: [write]
    matrix: {marks: [1, 2, 7, 15]}
    steps:
      - connect: {}
      - prepare: {opcode: write, packets: $marks + 2, last: 64}
      - send: {packets: [0]}
      - expect_marks_reported: {total: 0}
        shows: [8.5.1/counts-ce-marks]
      - send: {skip: [$marks + 1], marked: true}
      - expect_marks_reported: {total: $marks}
        shows: [8.5.1/counts-ce-marks]
      - send: {}
      - expect_marks_reported: {total: $marks}
        shows: [8.5.1/cnp-since-last-ack]

  - id: responder/acks/marks-force-an-ack
    summary: No CE mark is lost to the 4-bit field when no packet asks for an ack.
    role: responder
    needs: [write]
    matrix: {marks: [16, 17, 31, 40]}
    steps:
      - connect: {}
      - prepare: {opcode: write, name: opening}
      - send: {}
      - prepare: {opcode: write, packets: $marks + 1, last: 64}
      - send: {skip_posns: [$marks], marked: true, ack_request: none}
      - expect_marks_reported: {total: $marks, at_least: $marks - 15}
        shows: [4.2.2/ack-before-cnp-overflow]
      - send: {}
      - expect_marks_reported: {total: $marks}
        shows: [4.2.2/ack-before-cnp-overflow]

  - id: responder/acks/marks-stay-on-their-flow
    summary: A CE mark is reported on the flow that it came on.
    role: responder
    needs: [write]
    steps:
      - connect: {flows: 2}
      - prepare: {opcode: write, name: opening}
      - send: {}
      - prepare: {opcode: write, packets: 6, last: 64, flows: [0, 1]}
      - send: {messages: [message], packets: [1, 3], marked: true, ack_request: none}
      - send: {messages: [message], packets: [0, 2]}
      - send: {}
      - expect_marks_reported: {flow: 0, total: 0}
        shows: [8.5.1/cnp-since-last-ack]
      - expect_marks_reported: {flow: 1, total: 2}
        shows: [8.5.1/counts-ce-marks]

  - id: responder/acks/only-ce-is-a-mark
    summary: The other ECN code points are not marks.
    role: responder
    needs: [write, ipv6]
    matrix: {ecn: [0, 1]}
    steps:
      - connect: {}
      - prepare: {opcode: write, packets: 2, last: 64}
      - send: {fields: {ip.ecn: $ecn}}
      - expect_any_ack: {}
        shows: [4.2.2/ack-on-request]
      - expect_marks_reported: {total: 0}
        shows: [8.5.1/cnp-since-last-ack]

  - id: responder/acks/echo-after-swap
    summary: When two packets swap places, each ack echoes the one that has just come (Figure 4.7).
    role: responder
    needs: [write]
    steps:
      - connect: {}
      - prepare: {opcode: write, packets: 2, last: 64}
      - send: {packets: [1], fields: {meth.timestamp: 2000}}
      - expect_latest_ack: {fields: {saeth.echo_timestamp: 2000}}
        shows: [4.5.1/echo-latest-timestamp]
      - send: {packets: [0], fields: {meth.timestamp: 1000}}
      - expect_latest_ack: {fields: {saeth.echo_timestamp: 1000}}
        shows: [4.5.1/echo-latest-timestamp]

  - id: responder/acks/echo-all-bits
    summary: The timestamp is echoed whole, whatever it is.
    role: responder
    needs: [write]
    matrix: {timestamp: [0, 1, 0x80000000, 0xFFFFFFFF]}
    steps:
      - connect: {}
      - prepare: {opcode: write, packets: 2, last: 64}
      - send: {packets: [0]}
      - send: {fields: {meth.timestamp: $timestamp}}
      - expect_latest_ack: {fields: {saeth.echo_timestamp: $timestamp}}
        shows: [4.5.1/echo-latest-timestamp]

  - id: responder/acks/echo-per-flow
    summary: Each flow echoes its own timestamp.
    role: responder
    needs: [write]
    steps:
      - connect: {flows: 3}
      - prepare: {opcode: write, count: 3, length: 4, flows: [0, 1, 2]}
      - send: {}
      - expect_echo_of_latest: {}
        shows: [4.5.1/echo-latest-timestamp]

  - id: responder/acks/traffic-class
    summary: Acks go in the traffic class that was set for them.
    role: responder
    needs: [write, ipv6]
    matrix: {dscp: [0, 10, 63]}
    steps:
      - connect: {settings: {ack_dscp: $dscp}}
      - prepare: {opcode: write}
      - send: {fields: {ip.dscp: 24}}
      - expect_latest_ack: {fields: {ip.dscp: $dscp}}
        shows: [4.2.2/configure-ack-traffic-class, 4.2.2/ack-own-traffic-class]

  - id: responder/acks/traffic-class-per-qp
    summary: A QP's own traffic class for acks wins over the device's.
    role: responder
    needs: [write, ipv6]
    steps:
      - connect: {settings: {ack_dscp: 10}, qp_settings: {ack_dscp: 34}}
      - prepare: {opcode: write}
      - send: {}
      - expect_latest_ack: {fields: {ip.dscp: 34}}
        shows: [4.2.2/configure-ack-traffic-class-per-qp]
