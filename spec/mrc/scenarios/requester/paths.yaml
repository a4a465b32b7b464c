scenarios:
  - id: requester/paths/congested-ev-is-skipped
    summary: >-
      An EV whose packets are all marked, or all trimmed, gets less than its share, and its full share again afterwards.
    role: requester
    needs: [explicit_evs, $case.needs]
    matrix:
      case:
        - {name: marked, condition: congested, format: ecmp, needs: explicit_evs}
        - {name: trimmed, condition: trimming, format: ecmp, needs: explicit_evs}
        - {name: marked-structured, condition: congested, format: structured, needs: structured_ev}
    steps:
      - explicit_evs: {count: 3, format: $case.format}
      - connect: {settings: {ev_profile: 1}}
      - path: {ev: 1, turns: $case.condition}
      - expect_share: {ev: 1, packets: 180, at_most: 80}
        shows: [9.3.1/congested-ev-skipped]
      - path: {ev: 1, turns: good}
      - expect_return: {ev: 1}
        shows: [9.3.1/skip-ends]

  - id: requester/paths/all-evs-congested
    summary: When every EV has been marked, the requester still finishes its work.
    role: requester
    needs: [explicit_evs]
    steps:
      - explicit_evs: {count: 2}
      - connect: {settings: {ev_profile: 1}}
      - path: {ev: 0, turns: congested}
      - path: {ev: 1, turns: congested}
      - spray: {packets: 16, batch: 2, only_profile: true}
        shows: [9.3.1/skip-ends]

  - id: requester/paths/last-hop-trim-is-not-the-path
    summary: An EV whose packets are trimmed at the last hop keeps its share.
    role: requester
    needs: [explicit_evs]
    steps:
      - explicit_evs: {count: 3}
      - connect: {settings: {ev_profile: 1}}
      - path: {ev: 1, turns: trimming_at_last_hop}
      - expect_share: {ev: 1, packets: 240, at_least: 62}
        shows: [9.3.1/last-hop-trim-keeps-ev]

  - id: requester/paths/reported-bad
    summary: >-
      An EV that a SACK reports as bad is no longer used. It is probed, and is used again when a probe finds it good or
      merely congested.
    role: requester
    needs: [explicit_evs, $case.encapsulation]
    matrix:
      heals_to: [good, congested]
      case:
        - {name: ecmp, format: ecmp, encapsulation: ipv4}
        - {name: usid, format: srv6, encapsulation: srv6}
    steps:
      - explicit_evs: {count: 3, format: $case.format, encapsulation: $case.encapsulation}
      - connect: {encapsulation: $case.encapsulation, settings: {ev_profile: 1}}
      - path: {ev: 2, turns: reported_bad}
      - expect_tried: {ev: 2}
      - spray: {packets: 18, never: [2]}
        shows: [9.3.1/only-active-evs]
      - expect_ev_states: {states: [good, good, assumed_bad]}
        shows: [9.3.1/only-active-evs]
      - expect_probed: {ev: 2}
        shows: [9.3.1/bad-path-probed]
        go_on: true
      - path: {ev: 2, turns: $heals_to}
      - expect_return: {ev: 2, after_probe: true}
        shows: [9.3.1/probed-path-returns]

  - id: requester/paths/own-ev-reported-bad
    summary: An EV that the device chose itself is no longer used when a SACK reports it as bad.
    role: requester
    when: $auto_evs <= 512
    steps:
      - connect: {}
      - path: {ev: 0, turns: reported_bad}
      - expect_tried: {ev: 0}
      - spray: {packets: "min(2 * $auto_evs, 512)", never: [0]}
        shows: [9.3.1/only-active-evs]

  - id: requester/paths/bad-while-probes-say-so
    summary: A probe that is answered with ALWAYS_SKIP, or not at all, leaves its EV assumed bad, and is repeated.
    role: requester
    needs: [explicit_evs]
    matrix:
      condition:
        - {name: reported_bad, shows: 9.3.1/only-active-evs}
        # Without a new ALWAYS_SKIP, no MUST keeps a device from making the EV active again after some time.
        - {name: dead, shows: 9.3.1/probed-path-returns}
    steps:
      - explicit_evs: {count: 2}
      - connect: {settings: {ev_profile: 1, timeout: short}}
      - path: {ev: 0, turns: reported_bad}
      - expect_tried: {ev: 0}
      - path: {ev: 0, turns: $condition.name}
      - expect_probed: {ev: 0}
        shows: [9.3.1/bad-path-probed]
      - spray: {packets: 12, batch: 4, never: [0]}
        shows: [$condition.shows]
      - path: {ev: 0, turns: $condition.name}
      - expect_probed: {ev: 0}
        shows: [9.3.1/bad-path-probed]

  - id: requester/paths/dead-ev
    summary: An EV that loses every packet is detected and no longer used. It is probed, and is used again when it works.
    role: requester
    needs: [explicit_evs, $case.encapsulation]
    matrix:
      case:
        - {name: ecmp, format: ecmp, encapsulation: ipv6}
        - {name: usid-srh, format: srv6_srh, encapsulation: srv6_srh}
    steps:
      - explicit_evs: {count: 3, format: $case.format, encapsulation: $case.encapsulation}
      - connect: {encapsulation: $case.encapsulation, settings: {ev_profile: 1, timeout: short}}
      - path: {ev: 1, turns: dead}
      - expect_abandoned: {ev: 1}
        shows: [9.3.1/bad-path-detected]
      - expect_probed: {ev: 1}
        shows: [9.3.1/bad-path-probed]
        go_on: true
      - path: {ev: 1, turns: good}
      - expect_return: {ev: 1, after_probe: true}
        shows: [9.3.1/probed-path-returns]

  - id: requester/paths/own-ev-dead
    summary: An EV that the device chose itself, and that loses every packet, is detected and no longer used.
    role: requester
    when: $auto_evs <= 512
    steps:
      - connect: {settings: {timeout: short}}
      - path: {ev: 0, turns: dead}
      - expect_abandoned: {ev: 0}
        shows: [9.3.1/bad-path-detected]

  - id: requester/paths/bad-a-second-time
    summary: An EV that has come back, by a probe or by the controller, is probed again when it fails again.
    role: requester
    needs: [explicit_evs]
    steps:
      - explicit_evs: {count: 2}
      - connect: {settings: {ev_profile: 1}}
      - path: {ev: 0, turns: reported_bad}
      - expect_tried: {ev: 0}
      - set_ev: {ev: 0, state: denied}
      - wait: {ns: 2 * $ev_probe_interval_ns}
      - path: {ev: 0, turns: good}
      - set_ev: {ev: 0, state: good}
      - expect_return: {ev: 0, after_probe: true}
        shows: [10.2.2/ev-state-control]
      - path: {ev: 0, turns: reported_bad}
      - expect_tried: {ev: 0}
      - expect_probed: {ev: 0}
        shows: [9.3.1/bad-path-probed]
      - path: {ev: 0, turns: good}
      - expect_return: {ev: 0, after_probe: true}
        shows: [9.3.1/probed-path-returns]
      - path: {ev: 0, turns: reported_bad}
      - expect_tried: {ev: 0}
      - expect_probed: {ev: 0}
        shows: [9.3.1/bad-path-probed]

  - id: requester/paths/minimum-stays-active
    summary: However many EVs are reported bad, the profile's minimum stays active and the work gets done.
    role: requester
    needs: [explicit_evs]
    matrix: {least: [1, 2]}
    steps:
      - explicit_evs: {count: 3, min_active: $least}
      - connect: {settings: {ev_profile: 1}}
      - path: {ev: 0, turns: reported_bad}
      - path: {ev: 1, turns: reported_bad}
      - path: {ev: 2, turns: reported_bad}
      - spray: {packets: 24, batch: 4}
        shows: [10.2.2/minimum-active-evs]
      - expect_active_evs: {at_least: $least}
        shows: [10.2.2/minimum-active-evs]

  - id: requester/paths/events
    summary: The controller hears of an EV that turns bad and good again, as far as the profile's mask asks.
    role: requester
    needs: [explicit_evs, ev_events]
    matrix:
      mask:
        - {name: both, events: [assumed_bad, good]}
        - {name: bad-only, events: [assumed_bad]}
        - {name: good-only, events: [good]}
        - {name: none, events: []}
    steps:
      - explicit_evs: {count: 3, events: $mask.events}
      - connect: {settings: {ev_profile: 1}}
      - path: {ev: 0, turns: congested}
      - path: {ev: 1, turns: reported_bad}
      - expect_tried: {ev: 1}
      - path: {ev: 1, turns: good}
      - expect_return: {ev: 1, after_probe: true}
        shows: [9.3.1/probed-path-returns]
      - expect_ev_events: {ev: 1, states: $mask.events}
        shows: [10.2.2/ev-events]

  - id: requester/planes/all-are-used
    summary: One QP sprays over every plane, and each EV keeps to its own.
    role: requester
    needs: [multi_plane, explicit_evs]
    when: $ports >= $planes
    matrix: {planes: [2, 4]}
    steps:
      - explicit_evs: {count: 2 * $planes, planes: $planes}
      - connect: {ports: $planes, settings: {ev_profile: 1}}
      - spray: {packets: 24 * $planes, only_profile: true, distinct: 2 * $planes}
        shows: [9.3.2/all-planes-used]

  - id: requester/planes/own-evs
    summary: Without a profile a QP uses every path that it was given, and takes replies from another plane.
    role: requester
    needs: [multi_plane]
    when: $ports >= 2
    steps:
      - connect: {ports: 2}
      - peer: {other_plane: true}
      - refuse: {packets: [2, 3], reason: trimmed}
      - post: {packets: 8}
      - expect_completions: {within: feedback}
        shows: [9.3.2/plane-of-request-known]
      - spray: {packets: "min(2 * $auto_evs + 16, 512)", planes: [0, 1]}
        shows: [9.3.2/all-planes-used]

  - id: requester/planes/feedback-from-another-plane
    summary: >-
      A bad path that is reported through the other plane is no longer used. The EV with the same value on that other
      plane still is.
    role: requester
    needs: [multi_plane, explicit_evs]
    when: $ports >= 2
    matrix: {ev: [0, 1]}
    steps:
      - explicit_evs: {count: 4, planes: 2, twins: true}
      - connect: {ports: 2, settings: {ev_profile: 1}}
      - peer: {other_plane: true}
      - path: {ev: $ev, turns: reported_bad}
      - expect_tried: {ev: $ev}
      - spray: {packets: 40, never: [$ev], each: [1 - $ev]}
        shows: [9.3.2/plane-of-request-known]

  - id: requester/planes/dead-plane
    summary: When a whole plane loses every packet, its EVs are no longer used and the work completes on the other plane.
    role: requester
    needs: [multi_plane, explicit_evs]
    when: $ports >= 2
    steps:
      - explicit_evs: {count: 4, planes: 2}
      - connect: {ports: 2, settings: {ev_profile: 1, timeout: short}}
      - path: {ev: 0, turns: dead}
      - path: {ev: 2, turns: dead}
      - expect_abandoned: {ev: 0}
        shows: [9.3.1/bad-path-detected]
      - expect_abandoned: {ev: 2}
        shows: [9.3.1/bad-path-detected]

  - id: requester/planes/port-down
    summary: While a port is down the work is done on the other.
    role: requester
    needs: [multi_plane]
    when: $ports >= 2
    matrix: {down: [0, 1]}
    steps:
      - connect: {ports: 2, settings: {timeout: short}}
      - call: {op: set_port, port: $down, up: false}
      - wait: {}
      - spray: {packets: 24}
        shows: [9.3.1/bad-path-detected]

  - id: requester/planes/denied-port
    summary: A denied port carries no writes until it is allowed again.
    role: requester
    needs: [multi_plane, explicit_evs, deny_ports]
    when: $ports >= 2
    matrix: {port: [0, 1]}
    steps:
      - explicit_evs: {count: 4, planes: 2}
      - connect: {ports: 2, settings: {ev_profile: 1}}
      - call: {op: control, call: set_port_state, arguments: {port: $port, state: denied}}
      - wait: {}
      - spray: {packets: 24, planes: [1 - $port]}
        shows: [9.3.1/only-active-evs, 9.3.2.1/denied-port]
      - call: {op: control, call: set_port_state, arguments: {port: $port, state: good}}
      - expect_return: {ev: $port, after_probe: true}
        shows: [10.2.2/ev-state-control]
