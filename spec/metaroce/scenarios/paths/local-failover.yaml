# Sections 5.1, 7.5.4 and 7.5.5: local ports that fail, drain and come back.
scenarios:
  - id: paths/local-failover/link-lost
    summary: After a link is lost, nothing more is sent into it, so a message completes with no timeout.
    role: requester
    needs: [multi_port]
    matrix: {planes: [2, 4], flows: [1, 8]}
    steps:
      - connect_in_lockstep: {window: 16, flows: $flows, ports: $planes}
      - transfer_held: {packets: 16}
      - note_ports: {}
        save: first
      - set_link: {port: $first.local, up: false}
      - transfer_held: {packets: 32}
        shows: [7.5.4/failed-local-port]
      - expect_usable_pairs: {not_local: [$first.local]}
        shows: [7.5.4/failed-local-port, 5.1/local-failover]
      - expect_flows_continue: {}
        shows: [7/entropy-change-keeps-flow]

  - id: paths/local-failover/link-lost-before-the-first-packet
    summary: A port that is down from the start is never tried.
    role: requester
    needs: [multi_port]
    matrix: {port: [0, 1]}
    steps:
      - connect_in_lockstep: {window: 16, flows: 4, ports: 2}
      - set_link: {port: $port, up: false}
      - transfer_held: {packets: 24}
        shows: [7.5.5/link-down-not-ready]
      - expect_usable_pairs: {not_local: [$port]}
        shows: [7.5.5/link-down-not-ready]

  - id: paths/local-failover/only-flow-finds-the-only-port
    summary: With all links but one down from the start, a QP's single flow takes that one.
    role: requester
    needs: [multi_port]
    matrix: {last: [0, 1, 2, 3]}
    steps:
      - connect_in_lockstep: {window: 4, flows: 1, ports: 4}
      - set_link: {port: ($last + 1) % 4, up: false}
      - set_link: {port: ($last + 2) % 4, up: false}
      - set_link: {port: ($last + 3) % 4, up: false}
      - transfer_held: {packets: 4}
        shows: [7.5.5/link-down-not-ready]

  - id: paths/local-failover/resends-leave-by-a-working-port
    summary: Packets that were in flight on a lost link are sent again from another port, under their flow and FSN.
    role: requester
    needs: [multi_port]
    steps:
      - connect_in_lockstep: {window: 8, flows: 1, ports: 2}
      - post_packets: {packets: 4}
      - note_ports: {}
        save: first
      - set_link: {port: $first.local, up: false}
      - expect_data: {flow: 0}
        shows: [7.5.4/failed-local-port]
      - expect_usable_pairs: {not_local: [$first.local]}
        shows: [7.5.4/failed-local-port]
      - expect_flows_continue: {}
        shows: [7/entropy-change-keeps-flow]

  - id: paths/local-failover/down-to-the-last-port
    summary: As one link after another is lost, the flows end up on the one that is left.
    role: requester
    needs: [multi_port]
    matrix: {last: [0, 3]}
    steps:
      - connect_in_lockstep: {window: 16, flows: 4, ports: 4}
      - transfer_held: {packets: 16}
      - set_link: {port: 1, up: false}
      - transfer_held: {packets: 16}
        shows: [7.5.4/failed-local-port]
      - set_link: {port: 2, up: false}
      - set_link: {port: 3 - $last, up: false}
      - transfer_held: {packets: 16}
        shows: [7.5.4/failed-local-port]
      - expect_ports_used: {ports: [$last]}
        shows: [5.1/local-failover]

  - id: paths/local-failover/link-comes-back
    summary: A port whose link has returned can take over when the other one fails.
    role: requester
    needs: [multi_port]
    steps:
      - connect_in_lockstep: {window: 8, flows: 2, ports: 2}
      - set_link: {port: 0, up: false}
      - transfer_held: {packets: 8}
      - set_link: {port: 0, up: true}
      - wait: {ns: 5000000}
      - set_link: {port: 1, up: false}
      - transfer_held: {packets: 8}
        shows: [5.1/local-failover]

  - id: paths/local-failover/drained-port-sends-nothing
    summary: Draining a port in the middle of a transfer moves its flows, and acks that come in on it still count.
    role: requester
    needs: [multi_port]
    matrix: {flows: [1, 4]}
    steps:
      - connect_in_lockstep: {window: 16, flows: $flows, ports: 2}
      - open_window: {}
        save: window
      - note_ports: {}
        save: first
      - configure: {drained_ports: 1 << $first.local}
      - wait: {ns: $reaction_ns}
      - ack_rounds: {}
      - expect_in_flight: {at_least: $window - 1}
        shows: [7.5/drain-plane]
      - expect_usable_pairs: {not_local: [$first.local]}
        shows: [7.5/drain-plane]

  - id: paths/local-failover/every-port-drained
    summary: With no port ready the QP waits, and it goes on when one is.
    role: requester
    needs: [multi_port]
    matrix: {ready: [0, 1]}
    steps:
      - connect_in_lockstep: {window: 8, flows: 2, ports: 2}
      - open_window: {}
      - configure: {drained_ports: 0b11}
      - wait: {ns: $reaction_ns}
      - ack_rounds: {}
      - expect_nothing_sent: {}
        shows: [7.5/drain-plane]
      - configure: {drained_ports: 1 << (1 - $ready)}
      - wait: {ns: $reaction_ns}
      # Section 7.5.7 suggests a debounce time of 5 ms.
      - expect_data: {within_ns: 5000000}
        shows: [7.5/drain-plane]
      - expect_usable_pairs: {not_local: [1 - $ready]}
        shows: [7.5/drain-plane]

  - id: paths/local-failover/drained-in-fast-start
    summary: Fast start opens no window on a port that has been drained since its first packets.
    role: requester
    needs: [multi_port, fast_start]
    steps:
      - connect_in_lockstep: {window: 16, flows: 2, ports: 2, rtt_ns: 1000000}
      - post_packets: {packets: 2, settle: false}
      - await_in_flight: {packets: 2}
      - configure: {drained_ports: 0b11}
      - wait: {ns: $reaction_ns}
      - post_packets: {packets: 4}
      - expect_in_flight: {at_most: 2}
        shows: [7.5/drain-plane]

  - id: paths/local-failover/traffic-returns
    summary: Some time after a link has come back, data uses it again.
    role: requester
    needs: [multi_port]
    steps:
      - connect_in_lockstep: {window: 16, flows: 2, ports: 2, usual: {port_debounce_ns: 1000000}}
      - transfer_held: {packets: 16}
      - note_ports: {}
        save: first
      - set_link: {port: $first.local, up: false}
      - transfer_held: {packets: 16}
      - set_link: {port: $first.local, up: true}
      - wait: {ns: 5500000}
      - transfer_held: {packets: 64}
        shows: [7.5.1/diverted-traffic-returns]
      - expect_ports_used: {ports: [$first.local]}
        shows: [7.5.1/diverted-traffic-returns]

  - id: paths/local-failover/remote-end-is-kept
    summary: Under full wiring, a flow whose link is lost goes on sending to the same remote port.
    role: requester
    needs: [multi_port, port_wiring]
    steps:
      - connect_in_lockstep:
          {window: 32, flows: 8, wiring: [[0, 0], [0, 1], [0, 2], [1, 0], [1, 1], [1, 2], [2, 0], [2, 1], [2, 2]]}
      - open_window: {}
      - note_ports: {}
        save: first
      - set_link: {port: $first.local, up: false}
      - ack_rounds: {}
      - expect_end_kept: {end: remote}
        shows: [7.5.4/failover-keeps-working-end]

  - id: paths/local-failover/stays-within-the-wiring
    summary: When both ports of one group of Table 7.3 are lost, its flows change both ends and take a wired pair.
    role: requester
    needs: [multi_port, port_wiring]
    steps:
      - connect_in_lockstep:
          {window: 16, flows: 4, wiring: [[0, 0], [0, 1], [1, 0], [1, 1], [2, 2], [2, 3], [3, 2], [3, 3]]}
      - transfer_held: {packets: 16}
      - set_link: {port: 0, up: false}
      - set_link: {port: 1, up: false}
      - transfer_held: {packets: 16}
        shows: [7.5.4/failed-local-port]
      - expect_usable_pairs: {not_local: [0, 1]}
        shows: [7.5.2/usable-port-pair]

  - id: paths/local-failover/targets-are-spread
    summary: The flows of many QPs on a lost link do not all move to the next port, nor to any other one.
    role: requester
    needs: [multi_port, fast_start]
    matrix: {port: [0, 3]}
    steps:
      - start_many_qps: {qps: 16, ports: 4, flows: 4}
      - set_link: {port: $port, up: false}
      - note_failover: {port: $port}
        save: moves
      - expect_varied_ports: {chosen: $moves, not_all: ($port + 1) % 4}
        shows: [7.5.4/not-always-next-port]
      - expect_varied_ports: {chosen: $moves}
        shows: [7.5.4/failover-spread]

  - id: paths/local-failover/software-is-told
    summary: A port that loses its link raises an event.
    role: requester
    needs: [multi_port]
    matrix: {port: [0, 1]}
    steps:
      - connect_in_lockstep: {window: 4, flows: 2, ports: 2}
      - transfer_held: {packets: 4}
      - set_link: {port: $port, up: false}
      - expect_event: {events: [port_down], about: null, members: {port: $port}, only: true}
        shows: [5.1/port-failure-reported]
