# Sections 4.8 and 7.1: the entropy of data and of acks.
scenarios:
  - id: paths/entropy/one-value-for-each-flow
    summary: Over several messages and round trips, each flow keeps one entropy value, and no two share it.
    role: requester
    needs: [$encapsulation]
    matrix: {encapsulation: [ipv6, ipv4, psp], flows: [2, 8]}
    steps:
      - connect_in_lockstep: {window: 32, flows: $flows, encapsulation: $encapsulation}
      - open_window: {}
      - ack_rounds: {rounds: 2}
      - expect_steady_entropy: {}
        shows: [7.1/entropy-consistent]
      - note_flows: {}
      - expect_distinct_entropy: {}
        shows: [7.1/entropy-for-each-flow]

  - id: paths/entropy/steady-while-flows-are-added
    summary: A flow that has all its packets acknowledged at once, while others are being activated, keeps its entropy.
    role: requester
    steps:
      - connect_in_lockstep: {window: 4, flows: 4, settings: {epsilon: 100}}
      - open_window: {}
      - ack_rounds: {rounds: 4}
      - expect_steady_entropy: {}
        shows: [7.1/entropy-consistent]

  - id: paths/entropy/from-a-counter
    summary: The values of a new QP's flows follow one another.
    role: requester
    needs: [fast_start]
    steps:
      - connect_in_lockstep: {window: 40, flows: 8}
      - keep_sending: {}
      - note_flows: {at_least: 4}
      - expect_counted_entropy: {}
        shows: [7.1/entropy-not-random]

  - id: paths/entropy/changes-on-timeout
    summary: A timeout moves each flow to new entropy, and its packets keep their flow and FSN.
    role: requester
    needs: [$encapsulation]
    matrix: {encapsulation: [ipv6, ipv4, psp], flows: [1, 2]}
    steps:
      - connect_in_lockstep: {window: 8, flows: $flows, encapsulation: $encapsulation, settings: {qwnd_min: 8}}
      - open_window: {}
      - expect_new_entropy: {}
        shows: [4.8/entropy-changes-on-rto]
      - ack_rounds: {rounds: 2}
      - expect_flows_continue: {}
        shows: [7/entropy-change-keeps-flow]

  - id: paths/entropy/changes-again-and-again
    summary: While nothing gets through, entropy goes on changing.
    role: requester
    steps:
      - connect_in_lockstep: {window: 1}
      - open_window: {}
      - expect_new_entropy: {}
        shows: [4.8/entropy-changes-on-rto]
      - expect_new_entropy: {}
        shows: [4.8/entropy-changes-on-rto]
      - expect_new_entropy: {}
        shows: [4.8/entropy-changes-on-rto]

  - id: paths/entropy/new-value-stays
    summary: Once the resends are acknowledged, new data keeps to one entropy value again.
    role: requester
    steps:
      - connect_in_lockstep: {window: 8, settings: {qwnd_min: 8}}
      - open_window: {}
      - expect_new_entropy: {}
      - ack_rounds: {}
      - ack_rounds: {rounds: 3}
      - expect_steady_entropy: {recent: true}
        shows: [7.1/entropy-consistent]

  - id: paths/entropy/change-keeps-selective-acks
    summary: What was selectively acknowledged under the old entropy stays acknowledged under the new.
    role: requester
    needs: [sack_vector]
    steps:
      - connect_in_lockstep: {window: 8, settings: {qwnd_min: 8, sack_retransmit: false}}
      - open_window: {}
      - ack_held: {packets: 4, per_ack: 4, spare: 2}
      - expect_new_entropy: {}
      - expect_flows_continue: {}
        shows: [7/entropy-change-keeps-flow]

  - id: paths/entropy/configured-retries
    summary: The entropy is kept for as many timeouts as is set, and changes at the next.
    role: requester
    matrix:
      scope:
        - {name: device, per_qp: false, row: 4.8/configure-entropy-retries}
        - {name: qp, per_qp: true, row: 4.8/configure-entropy-retries-per-qp}
      retries: [0, 1, 3]
    steps:
      - connect_in_lockstep: {window: 2, settings: {rto_entropy_retries: $retries}, per_qp: $scope.per_qp}
        shows: [$scope.row]
      - open_window: {}
      - expect_new_entropy: {exactly: true}
        shows: [$scope.row]
      - expect_new_entropy: {exactly: true}
        shows: [$scope.row]

  - id: paths/entropy/count-changes
    summary: The counter grows with each change that the trace shows, and not with the resends that follow it.
    role: requester
    matrix:
      scope:
        - {name: device, per_qp: false, row: 5.1/count-entropy-changes}
        - {name: qp, per_qp: true, row: 5.1/count-entropy-changes-per-qp}
    steps:
      - connect_in_lockstep: {window: 4, settings: {qwnd_min: 4}}
      - connect_bystander: {}
      - open_window: {}
      - watch_counters: {per_qp: $scope.per_qp}
      - expect_new_entropy: {}
        save: first
      - expect_new_entropy: {}
        save: second
      - expect_growth: {counter: entropy_changes, at_least: $first + $second, at_most: $first + $second}
        shows: [$scope.row]

  - id: paths/entropy/acks-follow-the-data
    summary: When data comes with a new source port or, without UDP, flow label, its acks take new entropy too.
    role: responder
    needs: [$encapsulation]
    matrix: {encapsulation: [ipv6, ipv4, psp, ipv6_no_udp], flow: [0, 1], resent: [false, true]}
    when: $encapsulation == 'ipv6' or ($flow == 0 and $resent == 0)
    steps:
      - connect: {flows: $flow + 1, encapsulation: $encapsulation}
      - expect_ack_entropy_follows: {flow: $flow, resent: $resent}
        shows: [7.1.1/ack-entropy-follows]

  - id: paths/entropy/receiver-keeps-the-flow
    summary: A hole that is left under one source port is filled under another, and a duplicate is still known as one.
    role: responder
    steps:
      - connect: {}
      - prepare: {opcode: write, packets: 4, last: 64}
      - send: {skip: [1], fields: {udp.sport: 0xC100}}
      - send: {fields: {udp.sport: 0xE200}}
      - expect_delivered: {}
        shows: [2.5/fsn-per-flow]
      - reuse_memory: {}
      - send: {again: true, fields: {udp.sport: 0xF300}}
      - expect_exact_ack: {}
        shows: [2.5/fsn-per-flow]
