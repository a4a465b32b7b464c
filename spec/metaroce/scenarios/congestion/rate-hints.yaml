# Sections 6.3.1, 8.2.1 and 8.5.8: the rates that a device puts into data and acks. Section 6.1: ECT(0).
scenarios:
  - id: congestion/desired-rate/follows-the-window
    summary: The desired rate is the window over the RTT, and falls when marks shrink the window.
    role: requester
    needs: [desired_rate]
    matrix: {packets_per_gbps: [1, 4], flows: [1, 4]}
    steps:
      - connect_in_lockstep:
          {window: 40, flows: $flows, packets_per_gbps: $packets_per_gbps, settings: {beta_permille: 1000}}
      - open_window: {target: 64}
      - ack_held: {packets: 8, per_ack: 4}
      - expect_desired_rate: {}
        shows: [8.2.1/sends-desired-rate]
      - expect_desired_rate_of_window: {}
        shows: [8.2.1/desired-rate-from-window]
      - ack_held: {packets: 28, per_ack: 4, marked: 4}
      - ack_held: {packets: 8, per_ack: 4}
      - expect_desired_rate_of_window: {}
        shows: [8.2.1/desired-rate-from-window]

  - id: congestion/desired-rate/at-least-1
    summary: A window that comes to a fraction of 1 Gb/s still asks for 1, since 0 would mean that the data is ending.
    role: requester
    needs: [desired_rate]
    steps:
      - connect_in_lockstep: {window: 24, settings: {beta_permille: 1000}}
      - open_window: {}
      - ack_held: {packets: 2}
      - require_desired_rate: {}
      - ack_held: {packets: 24, per_ack: 8, marked: 8}
      - ack_held: {packets: 2}
      - expect_desired_rate: {at_least: 1}
        shows: [8.2.1/desired-rate-clamped]
      - expect_desired_rate_of_window: {}
        shows: [8.2.1/desired-rate-from-window]

  - id: congestion/desired-rate/at-most-the-link
    summary: A large window at a tiny RTT asks for no more than the links carry.
    role: requester
    steps:
      - connect_in_lockstep: {window: 48, mtu: "max($mtus)", rtt_ns: 200, settings: {qwnd_min: 48}}
      - keep_sending: {}
      - ack_held: {packets: 8, per_ack: 2}
      - require_desired_rate: {}
      - expect_desired_rate: {at_least: 0, at_most: $link_gbps * $ports}
        shows: [8.2.1/desired-rate-clamped]

  - id: congestion/desired-rate/zero-near-the-end
    summary: The last packets of the last message have a desired rate of 0.
    role: requester
    matrix: {flows: [1, 4]}
    steps:
      - connect_in_lockstep: {window: 16, flows: $flows}
      - open_window: {target: 16}
      - require_desired_rate: {}
      - drain_held: {}
      - expect_no_desired_rate_at_end: {packets: 4}
        shows: [8.2.1/desired-rate-zero-at-end]

  - id: congestion/desired-rate/zero-after-a-tag-is-reset
    summary: Data that was flushed unsent from another tag does not keep the desired rate up.
    role: requester
    needs: [tags, tag_reset]
    steps:
      - connect_in_lockstep: {window: 16, tags: [1]}
      - open_window: {target: 16}
      - require_desired_rate: {}
      - post: {tag: 1, packets: 64}
      - restart_tag: {tag: 1}
      - drain_held: {}
      - expect_no_desired_rate_at_end: {packets: 4}
        shows: [8.2.1/desired-rate-zero-at-end]

  - id: congestion/desired-rate/not-zero-between-messages
    summary: The end of a message with more behind it is not the end of the transfer.
    role: requester
    steps:
      - connect_in_lockstep: {window: 16}
      - open_window: {target: 16}
      - ack_held: {packets: 64, per_ack: 8}
      - expect_desired_rate: {}
        shows: [8.2.1/sends-desired-rate]

  - id: congestion/desired-rate/link-rate-in-fast-start
    summary: In fast start, with much left to send, a lone QP may ask for the link rate.
    role: requester
    needs: [fast_start]
    steps:
      - connect_in_lockstep: {window: 16}
      - keep_sending: {}
      - expect_header: {packet: {max: 7}, fields: {meth.rate_hints: [$link_gbps, $link_gbps * $ports]}}
        shows: [8.2.1/desired-rate-fast-start]

  - id: congestion/receiver-rate/in-every-kind-of-ack
    summary: A plain ack and a SACK give a target rate that one QP can take, whatever the sender asks for.
    role: responder
    matrix:
      ack: [{name: plain, skip: []}, {name: sack, skip: [1]}]
      desired: [0, 1, 100]
    steps:
      - connect: {}
      - prepare: {opcode: write, packets: 4, last: 64}
      - send: {skip: $ack.skip, fields: {meth.rate_hints: $desired}}
      - expect_any_ack: {}
      - expect_latest_ack: {fields: {saeth.rate_hints: {min: 1}}}
        shows: [6.3/sends-target-rate]
      - expect_latest_ack:
          fields: {saeth.rate_hints: {max: "$qp_capacity_gbps + ($qp_capacity_gbps == 0) * $link_gbps * $ports"}}
        shows: [6.3.1/target-rate-capped]

  - id: congestion/receiver-rate/for-sends-on-every-flow
    summary: The acks for sends give a target rate too.
    role: responder
    needs: [send]
    steps:
      - connect: {flows: 2}
      - prepare: {opcode: send, packets: 3, last: 64, flows: [0, 1]}
      - send: {fields: {meth.rate_hints: 10}}
      - expect_any_ack: {}
      - expect_latest_ack: {fields: {saeth.rate_hints: {min: 1}}}
        shows: [6.3/sends-target-rate]

  - id: congestion/receiver-rate/shared-among-senders
    summary: When more QPs are in the middle of a write, each is offered less, and never 0.
    role: responder
    tags: [timed]
    when: $qp_capacity_gbps == 0
    matrix: {others: [1, 7]}
    steps:
      - connect: {}
      - prepare: {opcode: write, packets: 12, last: 64}
      - send: {packets: [0], fields: {meth.rate_hints: $link_gbps}}
      - expect_any_ack: {}
      - expect_latest_ack: {fields: {saeth.rate_hints: {min: 1}}}
        save: alone
        shows: [6.3/sends-target-rate]
      - begin_incast: {senders: $others}
      - send: {messages: [message], packets: [1], fields: {meth.rate_hints: $link_gbps}}
      - expect_any_ack: {}
      - expect_latest_ack: {fields: {saeth.rate_hints: {min: 1}}}
        shows: [6.3/sends-target-rate]
      - await_target_rate: {at_most: "max(1, $alone.saeth.rate_hints - 1)"}
        shows: [8.5.8/fair-share]

  - id: congestion/receiver-rate/follows-the-senders
    summary: The share falls further as more senders join, and rises again when they have finished.
    role: responder
    tags: [timed]
    when: $qp_capacity_gbps == 0
    steps:
      - connect: {}
      - prepare: {opcode: write, packets: 32, last: 64}
      - await_target_rate: {}
        save: alone
      - begin_incast: {senders: 1}
      - await_target_rate: {at_most: "max(1, $alone - 1)"}
        save: of_two
        shows: [8.5.8/fair-share]
      - begin_incast: {senders: 4}
      - await_target_rate: {at_most: "max(1, $of_two - 1)"}
        save: of_six
        shows: [8.5.8/fair-share]
      - end_incast: {}
      - await_target_rate: {at_least: "min($alone, $of_six + 1)"}
        shows: [8.5.8/fair-share]

  - id: congestion/receiver-rate/outlasts-a-silent-sender
    summary: Acks still give a target rate long after another sender has stopped in the middle of a write.
    role: responder
    steps:
      - connect: {}
      - begin_incast: {senders: 1}
      - wait: {ns: 20000000}
      - prepare: {opcode: write, packets: 2, last: 64}
      - send: {messages: [message], fields: {meth.rate_hints: 10}}
      - expect_any_ack: {}
      - expect_latest_ack: {fields: {saeth.rate_hints: {min: 1}}}
        shows: [6.3/sends-target-rate]

  - id: congestion/receiver-rate/follows-the-ports
    summary: A lone sender is offered less when one of two ports has failed.
    role: responder
    needs: [multi_port]
    tags: [timed]
    when: $qp_capacity_gbps == 0 or $qp_capacity_gbps >= 2 * $link_gbps
    steps:
      - keep_only_ports: {ports: 2}
      - connect: {ports: 2}
      - prepare: {opcode: write, packets: 20, last: 64}
      - await_target_rate: {}
        save: both
      - set_link: {port: 1, up: false}
      - await_target_rate: {at_most: "max(1, $both - 1)"}
        shows: [6.3.1/target-rate-follows-ports]

  - id: congestion/ect/requests-and-resends
    summary: First transmissions and resends are ECT(0) in every encapsulation that has an ECN field.
    role: requester
    needs: [$encapsulation]
    matrix: {encapsulation: [ipv6, ipv4, ipv6_no_udp, ipv4_no_udp, psp, esun]}
    steps:
      - connect_in_lockstep: {window: 2, encapsulation: $encapsulation}
      - post_packets: {packets: 2}
      - time_out_held: {}
      - expect_header: {fields: {ip.ecn: 0b10, esun.ecn: 0b10}}
        shows: [6.1/data-is-ect0]

  - id: congestion/ect/responses
    summary: A read response and an atomic ack are ECT(0), even when their request came marked.
    role: responder
    matrix: {op: [read, fetch_add]}
    steps:
      - connect: {}
      - prepare: {opcode: $op}
      - send: {marked: true}
      - expect_delivered: {}
      - expect_header: {fields: {ip.ecn: 0b10, esun.ecn: 0b10}}
        shows: [6.1/data-is-ect0]
