# Sections 7.5.2, 7.5.3 and 10.8: wiring, and where flows start.
scenarios:
  - id: paths/ports/one-plane-for-each-port
    summary: >-
      With each port wired to the peer's port of the same number, as in Table 7.1, the flows use all ports, each with
      its own plane's addresses.
    role: requester
    needs: [multi_port, $encapsulation]
    matrix: {planes: [2, 4, 8], encapsulation: [ipv6, ipv4]}
    steps:
      - connect_in_lockstep: {window: 32, flows: 8, ports: $planes, encapsulation: $encapsulation, usual: {epsilon: 8}}
      - open_window: {}
      - spread_over_ports: {}
      - ack_rounds: {}
      - expect_ports_used: {end: local, at_least: 2}
        shows: [7.5.3/flows-across-ports, 9.1/multi-port]
      - expect_ports_used: {end: remote, at_least: 2}
        shows: [10.8/distinct-destinations]
      - expect_usable_pairs: {}
        shows: [7.5.2/usable-port-pair]
      - expect_own_source: {}
        shows: [7.5.3/flows-across-ports]
      - expect_even_ports: {ports: $planes}
        shows: [7.5.3/even-port-assignment]

  - id: paths/ports/only-those-of-the-qp
    summary: A QP that is given some of the device's ports leaves the others alone.
    role: requester
    needs: [multi_port]
    matrix: {wiring: [{name: second, pairs: [[1, 1]]}, {name: odd, pairs: [[1, 1], [3, 3]]}]}
    steps:
      - connect_in_lockstep: {window: 32, flows: 8, wiring: $wiring.pairs}
      - open_window: {}
      - ack_rounds: {}
      - expect_usable_pairs: {}
        shows: [7.5.2/usable-port-pair]

  - id: paths/ports/other-wirings
    summary: Flows keep to a wiring that is crossed, full as in Table 7.2, or paired as in Table 7.3.
    role: requester
    needs: [multi_port, port_wiring]
    matrix:
      wiring:
        - {name: crossed, pairs: [[0, 1], [1, 0]]}
        - {name: full, pairs: [[0, 0], [0, 1], [1, 0], [1, 1]]}
        - {name: paired, pairs: [[0, 0], [0, 1], [1, 0], [1, 1], [2, 2], [2, 3], [3, 2], [3, 3]]}
        - {name: funnel, pairs: [[0, 1], [1, 1]]}
    steps:
      - connect_in_lockstep: {window: 32, flows: 8, wiring: $wiring.pairs}
      - open_window: {}
      - ack_rounds: {}
      - expect_usable_pairs: {}
        shows: [7.5.2/usable-port-pair, 7.5.2/general-wiring]

  - id: paths/ports/disabled-remote-port
    summary: A remote port that is disabled when the QP is connected gets nothing.
    role: requester
    needs: [multi_port]
    matrix: {port: [0, 1]}
    steps:
      - connect_in_lockstep: {window: 32, flows: 4, ports: 2, settings: {disabled_remote_ports: 1 << $port}}
      - keep_sending: {}
      - expect_usable_pairs: {not_remote: [$port]}
        shows: [7.5.2/usable-port-pair]

  - id: paths/ports/qps-start-on-different-ports
    summary: Flow 0, which carries the most, is not on the same port for every QP.
    role: requester
    needs: [multi_port, fast_start]
    matrix: {planes: [2, 4]}
    steps:
      - start_many_qps: {qps: 16, ports: $planes, flows: $planes}
        save: first_ports
      - expect_varied_ports: {chosen: $first_ports}
        shows: [7.5.3/even-port-assignment]

  - id: paths/ports/consecutive-from-a-base
    summary: As in Figure 7.3, a QP's flows count upward from a base port that differs between QPs.
    role: requester
    needs: [multi_port, fast_start]
    steps:
      - start_many_qps: {qps: 8, ports: 4, flows: 4}
      - expect_consecutive_ports: {ports: 4}
        shows: [7.5.3/hashed-base-port]

  - id: paths/ports/one-flow-arrives-on-several
    summary: The packets of one flow arrive on different ports, as after a failover, and make one message.
    role: responder
    needs: [multi_port]
    when: $rx_window >= 4
    matrix: {paths: [[1], [0, 1], [1, 0, 0]]}
    steps:
      - connect: {ports: 2}
      - prepare: {opcode: write, packets: 4, last: 64}
      - send: {port: $paths, ack_request: all}
      - expect_delivered: {}
        shows: [8.1.5/accept-any-address]

  - id: paths/ports/data-from-an-unknown-address
    summary: Data with the right QP numbers is taken from an address that the QP was never given, and acked to it.
    role: responder
    needs: [multi_port, $encapsulation]
    matrix: {encapsulation: [ipv6, ipv4], path: [0, 1]}
    steps:
      - connect: {ports: 2, encapsulation: $encapsulation}
      - prepare: {opcode: write, packets: 2, last: 64}
      - send: {port: $path, stranger: true, ack_request: all}
      - expect_delivered: {}
        shows: [8.1.5/accept-any-address]
      - expect_ack_to_source: {path: $path, stranger: true}
        shows: [8.1.3/ack-to-data-source]

  - id: paths/ports/acks-follow-the-address
    summary: When a flow's data moves to another plane, its acks go to the address there.
    role: responder
    needs: [multi_port]
    steps:
      - connect: {ports: 2}
      - prepare: {opcode: write, name: first}
      - send: {port: 0, ack_request: all}
      - expect_any_ack: {}
      - prepare: {opcode: write, name: second}
      - send: {port: 1, ack_request: all}
      - expect_any_ack: {}
      - expect_ack_to_source: {path: 1}
        shows: [8.1.3/ack-to-data-source]

  - id: paths/ports/acks-on-the-last-plane
    summary: Data on the device's highest port is acknowledged to its address there.
    role: responder
    needs: [multi_port]
    when: $ports <= 16
    steps:
      - connect: {ports: $ports}
      - prepare: {opcode: write}
      - send: {port: $ports - 1, ack_request: all}
      - expect_any_ack: {}
      - expect_ack_to_source: {path: $ports - 1}
        shows: [8.1.3/ack-to-data-source]

  - id: paths/ports/acks-from-an-unknown-address
    summary: An ack with the right QP numbers counts, from whatever address it comes.
    role: requester
    needs: [multi_port]
    steps:
      - connect_in_lockstep: {window: 8, flows: 2, ports: 2}
      - set_receiver: {stranger: true}
      - transfer_held: {packets: 24}
        shows: [8.1.5/accept-any-address]

  - id: paths/ports/active-port-set
    summary: Acks show the ports that work, a lost link clears its bit, and the link's return sets it again.
    role: responder
    needs: [multi_port, active_port_set]
    matrix: {port: [0, 1]}
    steps:
      - connect: {ports: 2}
      - prepare: {opcode: write, name: before}
      - send: {port: 1 - $port, ack_request: all}
      - expect_any_ack: {}
      - expect_latest_ack: {fields: {saeth.active_port_set: {bits_set: [0, 1]}}}
        shows: [7.5.5/reports-port-set]
      - set_link: {port: $port, up: false}
      - prepare: {opcode: write, name: during}
      - send: {port: 1 - $port, ack_request: all}
      - expect_any_ack: {}
      - expect_latest_ack: {fields: {saeth.active_port_set: {bits_set: [1 - $port], bits_clear: [$port]}}}
        shows: [7.5.5/link-down-not-ready]
      - set_link: {port: $port, up: true}
      - wait: {ns: 5000000}
      - prepare: {opcode: write, name: after}
      - send: {port: 1 - $port, ack_request: all}
      - expect_any_ack: {}
      - expect_latest_ack: {fields: {saeth.active_port_set: {bits_set: [0, 1]}}}
        shows: [7.5.5/reports-port-set]

  - id: paths/ports/drained-port-still-receives
    summary: Data that arrives on a drained port is delivered.
    role: responder
    needs: [multi_port]
    steps:
      - connect: {ports: 2}
      - configure: {drained_ports: 0b10}
      - wait: {ns: $reaction_ns}
      - prepare: {opcode: write, packets: 3, last: 64}
      - send: {port: [1, 1, 0], ack_request: all}
      - expect_delivered: {}
        shows: [7.5/drain-plane]
