# Sections 5.4, 7.5.4 and 7.5.7: remote ports that are reported down, are disabled or fall silent.
scenarios:
  - id: paths/remote-failover/reported-down
    summary: As soon as an ack shows a remote port as not ready, its flows go to another.
    role: requester
    needs: [multi_port]
    matrix: {planes: [2, 4], flows: [1, 8]}
    steps:
      - connect_in_lockstep: {window: 16, flows: $flows, ports: $planes}
      - open_window: {}
      - note_ports: {}
        save: first
      - report_ports: {down: [$first.remote]}
      - ack_rounds: {}
      - expect_usable_pairs: {not_remote: [$first.remote]}
        shows: [7.5.7/not-ready-at-once]

  - id: paths/remote-failover/transfer-goes-on
    summary: With one remote port reported down, the others carry a whole message.
    role: requester
    needs: [multi_port]
    matrix: {port: [0, 1]}
    steps:
      - connect_in_lockstep: {window: 8, flows: 2, ports: 2}
      - report_ports: {down: [$port]}
      - transfer_held: {packets: 16}
        shows: [5.1/remote-failover]

  - id: paths/remote-failover/highest-port-reported-down
    summary: The bit of the last of eight ports counts as that of the first does.
    role: requester
    needs: [multi_port]
    steps:
      - connect_in_lockstep: {window: 32, flows: 8, ports: 8}
      - open_window: {}
      - report_ports: {down: [7]}
      - ack_rounds: {}
      - expect_usable_pairs: {not_remote: [7]}
        shows: [7.5.7/not-ready-at-once]

  - id: paths/remote-failover/avoided-by-the-next-timeout
    summary: A sender may delay acting on a remote port that is reported down, but has acted on it by the next timeout.
    role: requester
    needs: [multi_port]
    matrix: {flows: [1, 2]}
    steps:
      - connect_in_lockstep: {window: 8, flows: $flows, ports: 2, settings: {port_migration_limit: 6, qwnd_min: 8}}
      - open_window: {}
      - note_ports: {}
        save: first
      - report_ports: {down: [$first.remote]}
      - time_out_held: {acknowledge: false}
      - expect_usable_pairs: {not_remote: [$first.remote]}
        shows: [7.5.2/usable-port-pair, 5.1/remote-failover]

  - id: paths/remote-failover/disabled-on-a-live-qp
    summary: A remote port that software disables is avoided by the next timeout.
    role: requester
    needs: [multi_port]
    steps:
      - connect_in_lockstep: {window: 8, flows: 2, ports: 2, settings: {port_migration_limit: 6, qwnd_min: 8}}
      - open_window: {}
      - note_ports: {}
        save: first
      # Chapter 10 has a QP's configuration end when it is connected, so a device may refuse this.
      - call: {op: configure, qp: qp, settings: {disabled_remote_ports: 1 << $first.remote}, if_refused: unsupported}
      - wait: {ns: $reaction_ns}
      - time_out_held: {acknowledge: false}
      - expect_usable_pairs: {not_remote: [$first.remote]}
        shows: [7.5.2/usable-port-pair]

  - id: paths/remote-failover/port-sets-that-say-nothing
    summary: An Active Port Set of 0, and bits of ports that are not wired, change nothing.
    role: requester
    needs: [multi_port]
    matrix: {set: [{name: zero, down: [0, 1], also: 0}, {name: more-ports, down: [], also: 0xFFFC}]}
    steps:
      - connect_in_lockstep: {window: 16, flows: 4, ports: 2}
      - report_ports: {down: $set.down, also: $set.also}
      - transfer_held: {packets: 32}
        shows: [7.5.2/usable-port-pair]
      - expect_usable_pairs: {}
        shows: [7.5.2/usable-port-pair]

  - id: paths/remote-failover/not-believed-ready-too-soon
    summary: A remote port that is reported down and then ready again gets nothing until the debounce time is over.
    role: requester
    needs: [multi_port]
    matrix:
      debounce:
        - {name: short, ns: 6000000, row: 7.5.7/ready-after-debounce}
        - {name: long, ns: 24000000, row: 7.5.7/configure-port-debounce}
    steps:
      - connect_in_lockstep: {window: 16, flows: 8, ports: 3, settings: {port_debounce_ns: $debounce.ns}}
      - transfer_held: {packets: 16}
      - report_ports: {down: [0]}
      - transfer_held: {packets: 16}
      - require_ports_avoided: {remote: [0]}
      - wait: {ns: $debounce.ns // 3}
      - report_ports: {down: []}
      - report_ports: {down: [1]}
      - transfer_held: {packets: 16}
      - expect_usable_pairs: {not_remote: [0]}
        shows: [$debounce.row]

  - id: paths/remote-failover/believed-ready-after-the-debounce
    summary: Once the debounce time that is set has passed, the port can take over from the other.
    role: requester
    needs: [multi_port]
    steps:
      - connect_in_lockstep: {window: 8, flows: 2, ports: 2, settings: {port_debounce_ns: 1000000}}
      - report_ports: {down: [0]}
      - transfer_held: {packets: 8}
      - require_ports_avoided: {remote: [0]}
      - wait: {ns: 10000 * (105 + $timer_slack_percent)}
      - report_ports: {down: []}
      - report_ports: {down: [1]}
      - transfer_held: {packets: 8}
        shows: [7.5.7/configure-port-debounce]
      - expect_ports_used: {end: remote, ports: [0]}
        shows: [7.5.7/configure-port-debounce]

  - id: paths/remote-failover/debounce-counts-from-the-latest-failure
    summary: A port that fails a second time, long after the first, waits out the debounce time again.
    role: requester
    needs: [multi_port]
    steps:
      - connect_in_lockstep: {window: 8, flows: 3, ports: 3, usual: {port_debounce_ns: 4000000}}
      - report_ports: {down: [0]}
      - transfer_held: {packets: 8}
      - require_ports_avoided: {remote: [0]}
      - wait: {ns: 8000000}
      - report_ports: {down: []}
      - report_ports: {down: [0]}
      - report_ports: {down: []}
      - report_ports: {down: [1]}
      - transfer_held: {packets: 16}
      - expect_usable_pairs: {not_remote: [0]}
        shows: [7.5.7/ready-after-debounce]

  - id: paths/remote-failover/time-alone-makes-no-port-ready
    summary: A port that is still reported down stays unused after the debounce time, when another fails as well.
    role: requester
    needs: [multi_port]
    matrix: {planes: [3, 8]}
    steps:
      - connect_in_lockstep: {window: 16, flows: 8, ports: $planes, usual: {port_debounce_ns: 1000000}}
      - report_ports: {down: [$planes - 1]}
      - transfer_held: {packets: 16}
      - require_ports_avoided: {remote: [$planes - 1]}
      - wait: {ns: 2500000}
      - report_ports: {down: [0, $planes - 1]}
      - transfer_held: {packets: 48}
      - expect_usable_pairs: {not_remote: [$planes - 1]}
        shows: [7.5.2/usable-port-pair]

  - id: paths/remote-failover/traffic-returns
    summary: A remote port that is reported ready after the debounce time gets data again.
    role: requester
    needs: [multi_port]
    steps:
      - connect_in_lockstep: {window: 16, flows: 2, ports: 2, usual: {port_debounce_ns: 1000000}}
      - transfer_held: {packets: 16}
      - note_ports: {}
        save: first
      - report_ports: {down: [$first.remote]}
      - transfer_held: {packets: 16}
      - require_ports_avoided: {remote: [$first.remote]}
      - wait: {ns: 2500000}
      - report_ports: {down: []}
      - transfer_held: {packets: 64}
        shows: [7.5.1/diverted-traffic-returns]
      - expect_ports_used: {end: remote, ports: [$first.remote]}
        shows: [7.5.1/diverted-traffic-returns]

  - id: paths/remote-failover/local-end-is-kept
    summary: Under full wiring, a flow whose remote port is down goes on sending from the same local port.
    role: requester
    needs: [multi_port, port_wiring]
    steps:
      - connect_in_lockstep:
          {window: 32, flows: 8, wiring: [[0, 0], [0, 1], [0, 2], [1, 0], [1, 1], [1, 2], [2, 0], [2, 1], [2, 2]]}
      - open_window: {}
      - note_ports: {}
        save: first
      - report_ports: {down: [$first.remote]}
      - ack_rounds: {}
      - expect_end_kept: {end: local}
        shows: [7.5.4/failover-keeps-working-end]

  - id: paths/remote-failover/configured-migration-limit
    summary: >-
      A path that stays silent is retried with new entropy for the configured number of times, and then the flow moves
      to other ports.
    role: requester
    needs: [multi_port]
    matrix:
      scope:
        - {name: device, per_qp: false, row: 5.4/configure-port-migration-limit}
        - {name: qp, per_qp: true, row: 5.4/configure-port-migration-limit-per-qp}
      limit: [1, 5]
    steps:
      - connect_in_lockstep: {window: 2, ports: 2, settings: {port_migration_limit: $limit}, per_qp: $scope.per_qp}
        shows: [$scope.row]
      - open_window: {}
      - expect_migration: {limit: $limit}
        shows: [$scope.row]
      - expect_usable_pairs: {}
        shows: [7.5.2/usable-port-pair]
      - expect_flows_continue: {}
        shows: [7/entropy-change-keeps-flow]
