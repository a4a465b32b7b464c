scenarios:
  - id: requester/entropy/own-evs
    summary: A QP without a profile spreads its packets over several EVs.
    role: requester
    needs: [$encapsulation]
    matrix: {encapsulation: [ipv6, ipv4]}
    steps:
      - connect: {encapsulation: $encapsulation}
      - spray: {packets: 32, distinct: 2}
        shows: [9.3.1/rotation, 7.4.3/entropy-fields]

  - id: requester/entropy/auto-profile
    summary: A QP whose profile is in the automatic mode spreads its packets over EVs of the device's choice.
    role: requester
    needs: [explicit_evs]
    steps:
      - call: {op: control, call: modify_ev_profile, arguments: {profile: 1, mode: auto}}
      - connect: {settings: {ev_profile: 1}}
      - spray: {packets: 32, distinct: 2}
        shows: [9.3.1/rotation]

  - id: requester/entropy/ecmp-flow-label
    summary: Over IPv6, ECMP fills in the flow label as well as the source port.
    role: requester
    needs: [explicit_evs, ipv6]
    steps:
      - require_reading: {interpretation: ecmp-flow-label, rules_out: port-only}
      - explicit_evs: {count: 2}
      - connect: {encapsulation: ipv6, settings: {ev_profile: 1}}
      - spray: {packets: 24}
      - expect_packet:
          opcode: [write_first, write_last, write_last_imm, write_middle, write_only, write_only_imm]
          where: {ip.flow_label: {min: 1}}
          within: 0
        shows: [7.4.3/entropy-fields]

  - id: requester/entropy/across-messages
    summary: Rotation goes on from one small write to the next.
    role: requester
    steps:
      - connect: {}
      - spray: {packets: 24, batch: 1, distinct: 2}
        shows: [9.3.1/rotation]

  - id: requester/entropy/explicit
    summary: Each EV of an explicit profile is used, in the fields of its format, and no other.
    role: requester
    needs: [explicit_evs, $case.encapsulation, $case.needs]
    matrix:
      count: [2, 5]
      case:
        - {name: ecmp-ipv6, format: ecmp, encapsulation: ipv6, needs: ipv6, shows: 7.4.3/entropy-fields}
        - {name: ecmp-ipv4, format: ecmp, encapsulation: ipv4, needs: ipv4, shows: 7.4.3/entropy-fields}
        - {name: stev-ipv6, format: structured, encapsulation: ipv6, needs: structured_ev, shows: 9.1/structured-ev}
        - {name: stev-ipv4, format: structured, encapsulation: ipv4, needs: structured_ev, shows: 9.1/structured-ev}
        - {name: usid, format: srv6, encapsulation: srv6, needs: srv6, shows: 7.4.3/entropy-fields}
        - {name: usid-ipv4, format: srv6, encapsulation: srv6_ipv4, needs: srv6, shows: 9.2/srv6-encapsulation}
        - {name: usid-srh, format: srv6_srh, encapsulation: srv6_srh, needs: srv6, shows: 9.3.5/srh-encoding}
    steps:
      - explicit_evs: {count: $count, format: $case.format, encapsulation: $case.encapsulation}
        shows: [9.4.2/explicit-evs]
      - connect: {encapsulation: $case.encapsulation, settings: {ev_profile: 1}}
      - spray: {packets: 16, only_profile: true}
        shows: [$case.shows, 7.4.3/entropy-fields]
      - spray: {packets: 12 * $count, only_profile: true, distinct: $count}
        shows: [9.3.1/rotation, 9.3.1/good-at-start, 9.4.2/explicit-evs]

  - id: requester/entropy/srv6-segments
    summary: The outer header goes to the first container, and the SRH extends it or repeats it.
    role: requester
    needs: [$case.encapsulation]
    matrix:
      case:
        - name: usid
          encapsulation: srv6
          segments: ["fcbb:bb00:101:202:303:404:505:606"]
          shows: 9.2/srv6-encapsulation
        - name: short-usid
          encapsulation: srv6
          segments: ["fcbb:bb00:101:707::"]
          shows: 9.2/srv6-encapsulation
        - name: srh-repeats
          encapsulation: srv6_srh
          segments: ["fcbb:bb00:101:202:303::"]
          shows: 9.3.5/srh-encoding
        - name: srh-extends
          encapsulation: srv6_srh
          segments: ["fcbb:bb00:101:202:303:404:505:606", "fcbb:bb00:707:808::"]
          shows: 9.3.5/srh-encoding
    steps:
      - connect: {encapsulation: $case.encapsulation, settings: {srv6_segments: $case.segments}}
      - refuse: {packets: [1], reason: trimmed}
      - post: {packets: 3}
      - expect_completions: {}
      - expect_segments: {segments: $case.segments}
        shows: [$case.shows, 7.4.3/entropy-fields]

  - id: requester/entropy/generated
    summary: Generated EVs keep to the bounds of each field, and traffic is spread over them.
    role: requester
    needs: [generated_evs, $case.encapsulation, $case.needs]
    matrix:
      case:
        - name: ecmp
          format: ecmp
          encapsulation: ipv4
          needs: ipv4
          fields: [{width: 2, min: 3, max: 3}, {width: 14, min: 100, max: 107}]
        - name: three-hops
          format: structured
          encapsulation: ipv6
          needs: structured_ev
          fields: [{width: 10, min: 1, max: 2}, {width: 8, min: 254, max: 255}, {width: 4, min: 0, max: 1}]
        - name: all-32-bits
          format: structured
          encapsulation: ipv6
          needs: structured_ev
          fields: [{width: 12, min: 4095, max: 4095}, {width: 8, min: 15, max: 18}, {width: 12, min: 7, max: 8}]
        - name: usids
          format: srv6
          encapsulation: srv6
          needs: srv6
          fields:
            - {width: 32, min: 0xFCBBBB00, max: 0xFCBBBB00}
            - {width: 16, min: 1, max: 4}
            - {width: 16, min: 9, max: 10}
    steps:
      - generated_evs: {count: "min(4 * $ports, $max_evs)", format: $case.format, fields: $case.fields}
        shows: [9.4.3/generated-evs]
      - connect: {encapsulation: $case.encapsulation, ports: $ports, settings: {ev_profile: 1}}
      - spray: {packets: 48, distinct: 2}
        shows: [9.3.1/rotation]
      - expect_within_fields: {fields: $case.fields, count: "min(4 * $ports, $max_evs)"}
        shows: [9.4.3/generated-evs]

  - id: requester/entropy/generated-too-wide
    summary: Fields that are one bit wider than their format are refused.
    role: requester
    needs: [generated_evs, $case.needs]
    matrix:
      case:
        - {name: ecmp, needs: generated_evs, width: 9}
        - {name: structured, needs: structured_ev, width: 25}
        - {name: srv6, needs: srv6, width: 121}
        - {name: srv6_srh, needs: srv6_srh, width: 249}
    steps:
      - expect_refusal:
          op: control
          call: modify_ev_profile
          arguments:
            profile: 2
            mode: generated
            format: $case.name
            count: 2
            fields: [{width: 8, min: 0, max: 1}, {width: $case.width, min: 0, max: 1}]
        shows: [9.4.3/ev-width]
      - connect: {}
      - spray: {packets: 1}

  - id: requester/entropy/qps-out-of-step
    summary: QPs that share a profile do not take its EVs in the same order.
    role: requester
    needs: [explicit_evs]
    when: $max_qps >= 4
    steps:
      - explicit_evs: {count: 8}
      - connect: {settings: {ev_profile: 1}}
      - connect: {qp: second, settings: {ev_profile: 1}}
      - connect: {qp: third, settings: {ev_profile: 1}}
      - connect: {qp: fourth, settings: {ev_profile: 1}}
      - expect_out_of_step: {qps: [qp, second, third, fourth], packets: 13}
        shows: [9.3.1/pseudo-random]

  - id: requester/entropy/denied
    summary: A denied EV is not used, from the start or from then on, and is used again once it is allowed.
    role: requester
    needs: [explicit_evs]
    matrix: {ev: [0, 2], sent_before: [0, 8]}
    steps:
      - explicit_evs: {count: 3}
      - connect: {settings: {ev_profile: 1}}
      - spray: {packets: $sent_before, distinct: 0}
      - set_ev: {ev: $ev, state: denied}
      - refuse: {packets: [9, 10, 11], reason: no_resource}
      - spray: {packets: 36, never: [$ev]}
        shows: [9.3.1/only-active-evs, 10.2.2/ev-state-control]
      - set_ev: {ev: $ev, state: good}
      - expect_return: {ev: $ev, after_probe: true}
        shows: [10.2.2/ev-state-control]

  - id: requester/entropy/denied-stays-denied
    summary: Feedback for a packet that was in flight does not bring a denied EV back, nor does time.
    role: requester
    needs: [explicit_evs]
    matrix: {condition: [good, congested, reported_bad]}
    steps:
      - explicit_evs: {count: 2}
      - connect: {settings: {ev_profile: 1}}
      - hold: {}
      - path: {ev: 0, turns: $condition}
      - post: {length: 4, count: 8}
      - wait: {}
      - set_ev: {ev: 0, state: denied}
      - heal: {}
      - expect_completions: {}
      - path: {ev: 0, turns: good}
      - wait: {ns: $ev_skip_ns + 2 * $ev_probe_interval_ns}
      - spray: {packets: 24, never: [0]}
        shows: [9.3.1/only-active-evs]
      - expect_ev_states: {states: [denied, good]}
        shows: [10.2.2/ev-state-control]

  - id: requester/entropy/denied-before-the-qp
    summary: An EV that was denied before the QP was connected is not used.
    role: requester
    needs: [explicit_evs]
    steps:
      - explicit_evs: {count: 2}
      - set_ev: {ev: 1, state: denied}
      - connect: {settings: {ev_profile: 1}}
      - spray: {packets: 24, never: [1]}
        shows: [9.3.1/only-active-evs]

  - id: requester/entropy/replaced
    summary: When the controller replaces an EV, the new one is used instead.
    role: requester
    needs: [explicit_evs]
    steps:
      - explicit_evs: {count: 2}
      - connect: {settings: {ev_profile: 1}}
      - spray: {packets: 8}
      - replace_ev: {ev: 0}
      - spray: {packets: 32, never: [0], each: [1, 2]}
        shows: [10.2.2/ev-replaced]

  - id: requester/entropy/replaced-offline
    summary: An EV that is replaced while its profile is offline is not used once that is online.
    role: requester
    needs: [explicit_evs]
    steps:
      - explicit_evs: {count: 2, state: offline}
      - replace_ev: {ev: 0}
        shows: [10.2.2/ev-replaced]
      - call: {op: control, call: modify_ev_profile, arguments: {profile: 1, state: online}}
      - connect: {settings: {ev_profile: 1}}
      - spray: {packets: 32, never: [0], each: [1, 2]}
        shows: [10.2.2/ev-replaced]

  - id: requester/entropy/profile-life-cycle
    summary: A QP can use a profile only once it is online, and keeps it from going offline.
    role: requester
    needs: [explicit_evs]
    steps:
      - explicit_evs: {count: 2, state: offline}
      - expect_connect_refused: {settings: {ev_profile: 1}}
        shows: [10.2.2/profile-life-cycle]
      - call: {op: control, call: modify_ev_profile, arguments: {profile: 1, state: online}}
        shows: [10.2.2/profile-life-cycle]
      - connect: {settings: {ev_profile: 1}}
      - expect_refusal: {op: control, call: modify_ev_profile, arguments: {profile: 1, state: offline}}
        shows: [10.2.2/profile-life-cycle]
      - spray: {packets: 8, only_profile: true}
      - call: {op: destroy_qp, qp: qp}
      - call: {op: control, call: modify_ev_profile, arguments: {profile: 1, state: offline}}
        shows: [10.2.2/profile-life-cycle]

  - id: requester/entropy/incomplete-profile
    summary: An explicit profile without EVs cannot go online.
    role: requester
    needs: [explicit_evs]
    steps:
      - expect_refusal: {op: control, call: modify_ev_profile, arguments: {profile: 2, mode: explicit}}
        shows: [10.2.2/profile-life-cycle]
      - connect: {}
      - spray: {packets: 1}
