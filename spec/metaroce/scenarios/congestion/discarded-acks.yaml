# Section 4.2.3: the congestion count, rate hint and port set of a discarded ack are not applied.
scenarios:
  - id: congestion/discarded-ack/marks-and-hint-are-void
    summary: >-
      Acks that must be discarded do not reduce the window, however many marks they report or however low their target
      rate is.
    role: requester
    matrix:
      flaw: [stale, unsent, inverted, old]
      carrying:
        - {name: marks, fields: {saeth.cnp: 15}}
        - {name: hint, fields: {saeth.rate_hints: 1}}
    steps:
      - connect_in_lockstep: {window: 32, settings: {beta_permille: 1000}}
      - open_window: {}
      - ack_held: {packets: 4, per_ack: 2}
      - send_void_ack: {flaw: $flaw, fields: $carrying.fields}
      # With a hint of 0, the QWND_max of the discarded ack would stay in force.
      - ack_held: {packets: 16, per_ack: 4, rate_hint: 0}
      - expect_window: {}
        shows: [4.2.3/discarded-ack-inert]

  - id: congestion/discarded-ack/port-set-is-void
    summary: A remote port that only a discarded ack reports as down stays in use.
    role: requester
    needs: [multi_port]
    matrix: {flaw: [stale, unsent]}
    steps:
      - connect_in_lockstep: {window: 32, flows: 4, ports: 2, usual: {epsilon: 8}}
      - open_window: {}
      - spread_over_ports: {}
      - ack_rounds: {}
      - expect_ports_used: {end: remote, ports: [0, 1]}
      - send_void_ack: {flaw: $flaw, fields: {saeth.active_port_set: 1}}
      - ack_rounds: {}
      - expect_ports_used: {end: remote, ports: [0, 1]}
        shows: [4.2.3/discarded-ack-inert]
