# Several EVs in different states, and QPs with few or none left to choose from.
scenarios:
  - id: requester/paths/answer-heals-only-its-ev
    summary: Of two bad EVs, the one whose probes are answered returns, and the other stays out of use.
    role: requester
    needs: [explicit_evs]
    matrix: {heals: [0, 1]}
    steps:
      - explicit_evs: {count: 3}
      - connect: {settings: {ev_profile: 1, timeout: short}}
      - path: {ev: 0, turns: reported_bad}
      - expect_tried: {ev: 0}
      - path: {ev: 1, turns: reported_bad}
      - expect_tried: {ev: 1}
      - path: {ev: 1 - $heals, turns: dead}
      - expect_probed: {ev: 1 - $heals}
        shows: [9.3.1/bad-path-probed]
      - path: {ev: $heals, turns: good}
      - expect_return: {ev: $heals, after_probe: true, never: 1 - $heals}
        shows: [9.3.1/probed-path-returns]
      - spray: {packets: 18, never: [1 - $heals]}
        shows: [9.3.1/only-active-evs]

  - id: requester/paths/congested-is-not-bad
    summary: An EV that has just been marked is not assumed bad.
    role: requester
    needs: [explicit_evs]
    steps:
      - explicit_evs: {count: 2}
      - connect: {settings: {ev_profile: 1}}
      - hold: {}
      - post: {length: 8}
      - expect_sent: {packets: 1}
      - send_sack: {through: 0, marked: true}
      - expect_ev_states: {states: [good, good]}
        shows: [10.2.2/ev-state-control]

  - id: requester/paths/slow-probe-answers
    summary: An EV returns although the answers to its probes take longer than the probe interval.
    role: requester
    needs: [explicit_evs]
    when: $ev_probe_interval_ns <= 1000000
    steps:
      - explicit_evs: {count: 2}
      - connect: {settings: {ev_profile: 1}}
      - peer: {rtt: 3 * $ev_probe_interval_ns // 2}
      - path: {ev: 0, turns: reported_bad}
      - expect_tried: {ev: 0}
      - path: {ev: 0, turns: good}
      - expect_return: {ev: 0, after_probe: true}
        shows: [9.3.1/probed-path-returns]

  - id: requester/paths/report-of-an-earlier-copy
    summary: A report on a path applies to the EV that it reflects, even if the packet has since been resent on another EV.
    role: requester
    needs: [explicit_evs, $encapsulation]
    matrix: {encapsulation: [ipv6, ipv4]}
    steps:
      - explicit_evs: {count: 3}
      - connect: {encapsulation: $encapsulation, settings: {ev_profile: 1}}
      - hold: {}
      - post: {length: 8}
      - expect_sent: {packets: 1}
      - send_nack: {packet: 0, reason: no_resource}
      - expect_resent: {packets: [0]}
        shows: [7.4.4/retriable-nack]
      - send_sack: {through: 0, originals: true, bad_path: true}
        save: ev
      - path: {ev: $ev, turns: reported_bad}
      - send_ack: {through: 0}
      - heal: {}
      - spray: {packets: 24, never: [$ev]}
        shows: [9.3.1/only-active-evs]

  - id: requester/paths/down-to-the-minimum
    summary: >-
      An EV is given up if that leaves exactly the profile's minimum of active EVs. Denied EVs do not count as active.
    role: requester
    needs: [explicit_evs]
    steps:
      - explicit_evs: {count: 4, min_active: 2}
      - set_ev: {ev: 3, state: denied}
      - connect: {settings: {ev_profile: 1}}
      - path: {ev: 0, turns: reported_bad}
      - expect_tried: {ev: 0}
      - spray: {packets: 16, never: [0, 3]}
        shows: [9.3.1/only-active-evs]
      - path: {ev: 1, turns: reported_bad}
      - expect_tried: {ev: 1}
      - expect_active_evs: {at_least: 2}
        shows: [10.2.2/minimum-active-evs]

  - id: requester/paths/last-ev-carries-everything
    summary: >-
      The only EV that is not denied carries all new packets and retransmissions, whatever the feedback says about it.
    role: requester
    needs: [explicit_evs]
    matrix: {condition: [good, congested, reported_bad]}
    steps:
      - explicit_evs: {count: 2}
      - set_ev: {ev: 1, state: denied}
      - connect: {settings: {ev_profile: 1, timeout: short}}
      - path: {ev: 0, turns: $condition}
      - refuse: {packets: [1], reason: no_resource}
      - refuse: {packets: [3], reason: trimmed}
      - lose: {packets: [5]}
      - spray: {packets: 8, batch: 2, never: [1]}
        shows: [9.3.1/only-active-evs]

  - id: requester/paths/work-waits-for-an-ev
    summary: Work that was posted while every EV was denied goes out when one is allowed again.
    role: requester
    needs: [explicit_evs]
    steps:
      - explicit_evs: {count: 2}
      - connect: {settings: {ev_profile: 1}}
      - set_ev: {ev: 0, state: denied}
      - set_ev: {ev: 1, state: denied, may_refuse: true}
      - post: {length: 8}
      - wait: {}
      # A device may give up on a QP that has no path.
      - expect_state: {state: rts}
      - set_ev: {ev: 1, state: good}
      - expect_completions: {}
        shows: [10.2.2/ev-state-control]

  - id: requester/paths/work-waits-for-a-replacement
    summary: Work that was posted while every EV was denied goes out when one is replaced.
    role: requester
    needs: [explicit_evs]
    steps:
      - explicit_evs: {count: 2}
      - connect: {settings: {ev_profile: 1}}
      - set_ev: {ev: 0, state: denied}
      - set_ev: {ev: 1, state: denied, may_refuse: true}
      - post: {length: 8}
      - wait: {}
      - expect_state: {state: rts}
      - replace_ev: {ev: 0}
      - expect_completions: {}
        shows: [10.2.2/ev-replaced]

  - id: requester/paths/events-name-the-ev
    summary: Events and queries give an EV's port and value as the controller wrote them, in every format.
    role: requester
    needs: [explicit_evs, ev_events, $case.encapsulation, $case.needs]
    when: $ports >= $case.planes
    matrix:
      case:
        - {name: structured, format: structured, encapsulation: ipv6, needs: structured_ev, planes: 1}
        - {name: usid-srh, format: srv6_srh, encapsulation: srv6_srh, needs: srv6, planes: 1}
        - {name: second-plane, format: ecmp, encapsulation: ipv4, needs: multi_plane, planes: 2}
    steps:
      - explicit_evs:
          count: 2
          format: $case.format
          encapsulation: $case.encapsulation
          planes: $case.planes
          events: [assumed_bad]
      - connect: {encapsulation: $case.encapsulation, ports: $case.planes, settings: {ev_profile: 1}}
      - path: {ev: 1, turns: reported_bad}
      - expect_tried: {ev: 1}
      - expect_ev_events: {ev: 1, states: [assumed_bad]}
        shows: [10.2.2/ev-events]
      - expect_ev_states: {states: [good, assumed_bad]}
        shows: [10.2.2/ev-state-control]

  - id: requester/paths/no-event-while-it-stays-bad
    summary: Probes that find an EV still bad raise no event that calls it good.
    role: requester
    needs: [explicit_evs, ev_events]
    steps:
      - explicit_evs: {count: 2, events: [assumed_bad, good]}
      - connect: {settings: {ev_profile: 1}}
      - path: {ev: 0, turns: reported_bad}
      - expect_tried: {ev: 0}
      - expect_probed: {ev: 0}
        shows: [9.3.1/bad-path-probed]
      - wait: {ns: 10000}
      - expect_ev_events: {ev: 0, states: [assumed_bad]}
        shows: [10.2.2/ev-events]

  - id: requester/planes/congested-plane
    summary: With one EV on each plane, a congested one gets less than its share.
    role: requester
    needs: [multi_plane, explicit_evs]
    when: $ports >= 2
    steps:
      - explicit_evs: {count: 2, planes: 2}
      - connect: {ports: 2, settings: {ev_profile: 1}}
      - path: {ev: 1, turns: congested}
      - expect_share: {ev: 1, packets: 120, batch: 1, at_most: 80}
        shows: [9.3.1/congested-ev-skipped]
      - path: {ev: 0, turns: congested}
      - spray: {packets: 12, batch: 2}
        shows: [9.3.1/skip-ends]

  - id: requester/planes/port-comes-back
    summary: The EVs of a port that was down are used again once it is up.
    role: requester
    needs: [multi_plane, explicit_evs]
    when: $ports >= 2
    steps:
      - explicit_evs: {count: 2, planes: 2}
      - connect: {ports: 2, settings: {ev_profile: 1, timeout: short}}
      - call: {op: set_port, port: 1, up: false}
      - wait: {}
      - spray: {packets: 8}
      - call: {op: set_port, port: 1, up: true}
      - expect_return: {ev: 1, after_probe: true}
        shows: [9.3.1/probed-path-returns]

  - id: requester/planes/qp-on-fewer-planes
    summary: A QP keeps to its one path although a QP beside it has two planes.
    role: requester
    needs: [multi_plane]
    when: $ports >= 2 and $max_qps >= 2
    steps:
      - connect: {ports: 2, qp: other}
      - connect: {}
      - post: {packets: 8, qp: other}
      - spray: {packets: 16, planes: [0]}
        shows: [9.3.2/all-planes-used]

  - id: requester/paths/probes-end-with-the-qp
    summary: A QP that has failed no longer probes its bad EV.
    role: requester
    needs: [explicit_evs]
    steps:
      - explicit_evs: {count: 2}
      - connect: {settings: {ev_profile: 1}}
      - path: {ev: 0, turns: reported_bad}
      - expect_tried: {ev: 0}
      - set_state: {state: error}
      - expect_no_requests: {ns: 4 * $ev_probe_interval_ns}
        shows: [6.2.4/error-state]
