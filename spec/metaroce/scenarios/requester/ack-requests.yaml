# The rules judge the ack request on short packets, on resends, on first packets and on the last to send.
scenarios:
  - id: requester/ack-request/when-drained
    summary: The last packet asks for an ack, so a receiver that sends only the acks it must lets the message complete at once.
    role: requester
    needs: [$op]
    matrix: {op: [write, send], packets: [1, 6, 7]}
    steps:
      - connect: {window: 12}
      - set_receiver: {ack_every: 0}
      - post: {opcode: $op, packets: $packets}
      - expect_sent: {}
      - expect_header: {which: last, fields: {meth.a: 1}}
        shows: [4.2.1/request-when-drained]
      - expect_completions: {at_once: true}
        shows: [8.5/process-cfsn]

  - id: requester/ack-request/when-drained-by-a-request
    summary: A lone read or atomic asks for an ack, unless the device takes the response for one.
    role: requester
    needs: [write, $op.needs]
    when: not $has_implicit_ack
    matrix: {op: [{name: read, needs: read}, {name: read_imm, needs: read_imm}, {name: fetch_add, needs: atomics}]}
    steps:
      - connect: {window: 12}
      - post: {opcode: $op.name, packets: 1}
      - expect_sent: {}
      - expect_header: {which: last, fields: {meth.a: 1}}
        shows: [4.2.1/request-when-drained]

  - id: requester/ack-request/at-the-end-of-the-window
    summary: The packet that fills the window asks for an ack, though more data waits.
    role: requester
    needs: [write]
    matrix: {window: [6, 9]}
    steps:
      - connect: {window: $window}
      - hold: {}
      - post: {packets: 3 * $window}
      - expect_sent: {packets: $window}
      - expect_header: {which: last, fields: {meth.a: 1}}
        shows: [4.2.1/request-at-window-end]

  - id: requester/ack-request/at-the-end-of-each-flows-batch
    summary: The last packet that a burst puts on each flow asks for an ack.
    role: requester
    needs: [write, fast_start]
    when: $max_tx_flows >= 3
    steps:
      - connect: {window: 18, flows: 3, measured: false, settings: {fast_start_burst: 6}}
      - hold: {}
      - post: {packets: 18}
      - expect_sent: {}
      - expect_header: {which: last_of_each_flow, fields: {meth.a: 1}}
        shows: [4.2.1/request-at-batch-end]

  - id: requester/ack-request/on-short-packets
    summary: A short packet asks for an ack although other messages wait behind it.
    role: requester
    needs: [$op]
    matrix: {op: [write, send]}
    steps:
      - connect: {window: 12}
      - post: {opcode: $op, packets: 2, last: 100, count: 4}
      - expect_completions: {}

  - id: requester/ack-request/in-a-small-window
    summary: Every packet asks for an ack while the flow's window is below four.
    role: requester
    needs: [write]
    matrix: {window: [1, 2, 3]}
    steps:
      - connect: {window: $window, exact: true}
      - post: {packets: 7}
      - expect_completions: {}
      - expect_header: {fields: {meth.a: 1}}
        shows: [4.2.1/request-on-small-window]

  - id: requester/ack-request/on-every-resend
    summary: Each packet of a timeout's burst asks for an ack, not only the last.
    role: requester
    needs: [write]
    steps:
      - connect: {window: 10}
      - lose: {}
      - post: {packets: 8}
      - expect_completions: {}
        shows: [4.5.2/resend-on-timeout]

  - id: requester/ack-request/sparse-acks-suffice
    summary: A long message gets through a receiver that sends only the acks that it has to.
    role: requester
    needs: [write]
    steps:
      - connect: {}
      - set_receiver: {ack_every: 0}
      - post: {packets: 40}
      - expect_completions: {}
        shows: [8.5/process-cfsn]

  - id: requester/ack-request/on-each-flow-after-fast-start
    summary: Later on too, the last packet of each flow asks for an ack, whether the data or the window runs out.
    role: requester
    needs: [write, $route.needs]
    when: $max_tx_flows >= 3 and $ports >= $route.ports
    matrix:
      route: [{name: one-port, ports: 1, needs: []}, {name: three-ports, ports: 3, needs: [multi_port]}]
      packets: [7, 14, 60]
    steps:
      - connect: {window: 18, flows: 3, ports: $route.ports, settings: {fwnd_max: 6}}
        save: link
      - hold: {}
      - post: {packets: $packets}
      - wait: {ns: 4 * $link.round_trip_ns}
      - expect_header: {which: last_of_each_flow, fields: {meth.a: 1}}
        shows: [4.2.1/request-at-batch-end]

  - id: requester/ack-request/window-of-one-moves-on
    summary: In a window of one packet, each ack lets the next packet go.
    role: requester
    needs: [write]
    steps:
      - connect: {window: 1, measured: false}
      - set_receiver: {ack_every: 0}
      - post: {packets: 4}
      - expect_completions: {}
        shows: [8.1.1/write]
