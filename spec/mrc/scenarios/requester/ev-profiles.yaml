# The controller's EV profiles: their limits, and what belongs to which.
scenarios:
  - id: requester/entropy/extreme-values
    summary: Every bit of an explicit EV reaches the wire, set or clear.
    role: requester
    needs: [explicit_evs, ipv6, $case.needs]
    matrix:
      case:
        - {name: ecmp, needs: ipv6, values: [0x0001, 0xFFFF]}
        - {name: structured, needs: structured_ev, values: [0, 0xFFFFFFFF]}
    steps:
      - explicit_evs: {count: 2, format: $case.name, values: $case.values}
        shows: [7.4.3/entropy-fields]
      - connect: {encapsulation: ipv6, settings: {ev_profile: 1}}
      - spray: {packets: 24, only_profile: true, distinct: 2}
        shows: [7.4.3/entropy-fields]

  - id: requester/entropy/many-evs
    summary: All of a few dozen EVs are used.
    role: requester
    needs: [explicit_evs]
    when: $max_evs >= 36
    steps:
      - explicit_evs: {count: 36}
      - connect: {settings: {ev_profile: 1}}
      - spray: {packets: 400, only_profile: true, distinct: 36}
        shows: [9.3.1/good-at-start]

  - id: requester/entropy/generated-to-the-limits
    summary: The largest profile, and one whose fields fill both SRv6 containers, keep to their bounds.
    role: requester
    needs: [generated_evs, $case.encapsulation]
    when: $case.count <= $max_evs and $case.count <= 4096
    matrix:
      case:
        - name: most-evs
          format: ecmp
          encapsulation: ipv4
          count: $max_evs
          fields: [{width: 2, min: 3, max: 3}, {width: 14, min: 0, max: 16383}]
        - name: two-containers
          format: srv6_srh
          encapsulation: srv6_srh
          count: 4 * $ports
          fields:
            - {width: 32, min: 0xFCBBBB00, max: 0xFCBBBB00}
            - {width: 32, min: 0x01010201, max: 0x01010208}
            - {width: 32, min: 0x03030404, max: 0x03030404}
            - {width: 32, min: 0x05050606, max: 0x05050606}
            - {width: 32, min: 0xFCBBBB00, max: 0xFCBBBB00}
            - {width: 32, min: 0x07070801, max: 0x07070808}
    steps:
      - generated_evs: {count: $case.count, format: $case.format, fields: $case.fields}
        shows: [9.4.3/generated-evs]
      - connect: {encapsulation: $case.encapsulation, ports: $ports, settings: {ev_profile: 1}}
      - spray: {packets: 32}
      - expect_within_fields: {fields: $case.fields, count: $case.count}
        shows: [9.4.3/generated-evs]

  - id: requester/entropy/bound-beyond-its-field
    summary: A field whose largest value does not fit its width is refused.
    role: requester
    needs: [generated_evs]
    steps:
      - expect_refusal:
          op: control
          call: modify_ev_profile
          arguments:
            profile: 2
            mode: generated
            count: 2 * $ev_count_align
            fields: [{width: 8, min: 255, max: 255}, {width: 8, min: 0, max: 256}]
        shows: [9.4.3/ev-width]
      - connect: {}
      - spray: {packets: 1}

  - id: requester/entropy/minimum-within-the-count
    summary: The minimum number of active EVs may equal the number of EVs in the profile, but may not exceed it.
    role: requester
    needs: [explicit_evs]
    steps:
      - expect_refusal:
          op: control
          call: modify_ev_profile
          arguments:
            {profile: 2, mode: explicit, min_active: 3, evs: [{port: 0, value: 0xC001}, {port: 0, value: 0xC002}]}
        shows: [10.2.2/profile-life-cycle]
      - explicit_evs: {count: 2, min_active: 2}
        shows: [10.2.2/minimum-active-evs]
      - connect: {settings: {ev_profile: 1}}
      - path: {ev: 0, turns: reported_bad}
      - expect_tried: {ev: 0}
      - expect_ev_states: {states: [good, good]}
        shows: [10.2.2/minimum-active-evs]

  - id: requester/entropy/denied-while-offline
    summary: >-
      An EV that was denied while its profile was offline is not used. An EV that is not in the profile cannot be
      denied.
    role: requester
    needs: [explicit_evs]
    steps:
      - explicit_evs: {count: 3, state: offline}
      - set_ev: {ev: 1, state: denied}
        shows: [10.2.2/ev-state-control]
      - expect_refusal:
          {op: control, call: set_ev_state, arguments: {profile: 1, ev: {port: 0, value: 7}, state: denied}}
        shows: [10.2.2/ev-state-control]
      - call: {op: control, call: modify_ev_profile, arguments: {profile: 1, state: online}}
      - connect: {settings: {ev_profile: 1}}
      - spray: {packets: 24, only_profile: true, never: [1]}
        shows: [9.3.1/only-active-evs]

  - id: requester/entropy/profile-configured-anew
    summary: A profile that has been back to its first state has none of its earlier EVs or denials.
    role: requester
    needs: [explicit_evs]
    steps:
      - explicit_evs: {count: 3, state: offline}
      - set_ev: {ev: 0, state: denied}
      - call: {op: control, call: modify_ev_profile, arguments: {profile: 1, state: init}}
        shows: [10.2.2/profile-life-cycle]
      - expect_refusal: {op: control, call: modify_ev_profile, arguments: {profile: 1, state: online}}
        shows: [10.2.2/profile-life-cycle]
      - explicit_evs: {count: 2}
      - connect: {settings: {ev_profile: 1}}
      - spray: {packets: 24, each: [0, 1], never: [2]}
        shows: [10.2.2/profile-life-cycle]

  - id: requester/entropy/shared-profile
    summary: Denying an EV affects both QPs that use its profile, but not a third QP whose own profile has the same value.
    role: requester
    needs: [explicit_evs]
    when: $max_qps >= 3 and $ev_count_align <= 2 and not $contiguous_evs
    steps:
      - explicit_evs: {count: 2, values: [0xC001, 0xC002]}
      - call:
          op: control
          call: modify_ev_profile
          arguments: {profile: 2, mode: explicit, evs: [{port: 0, value: 0xC001}, {port: 0, value: 0xC003}]}
      - connect: {settings: {ev_profile: 1}}
      - connect: {qp: second, settings: {ev_profile: 1}}
      - connect: {qp: third, settings: {ev_profile: 2}}
      - spray: {packets: 4, qp: second}
      - set_ev: {ev: 0, state: denied}
      - spray: {packets: 12, only_profile: true, never: [0]}
        shows: [10.2.2/profiles-apart]
      - spray: {packets: 12, only_profile: true, never: [0], qp: second}
        shows: [10.2.2/profiles-apart]
      - spray: {packets: 24, each: [0], never: [1], qp: third}
        shows: [10.2.2/profiles-apart]

  - id: requester/entropy/replaced-under-srv6
    summary: When an SRv6 path is replaced, the new one is used instead, and a SACK identifies it among the others.
    role: requester
    needs: [explicit_evs, srv6]
    steps:
      - explicit_evs: {count: 3, format: srv6, encapsulation: srv6}
      - connect: {encapsulation: srv6, settings: {ev_profile: 1}}
      - replace_ev: {ev: 1}
      - path: {ev: 3, turns: reported_bad}
      - expect_tried: {ev: 3}
        shows: [10.2.2/ev-replaced]
      - spray: {packets: 24, never: [1, 3], each: [0, 2]}
        shows: [10.2.2/ev-replaced]
