scenarios:
  - id: controller/incomplete-generated-profile
    summary: A generated profile cannot go online without its fields or its count.
    role: requester
    needs: [generated_evs]
    matrix:
      lacking:
        - {name: fields, arguments: {profile: 2, mode: generated, count: 2 * $ev_count_align}}
        - {name: count, arguments: {profile: 2, mode: generated, fields: [{width: 16, min: 0xC000, max: 0xC0FF}]}}
    steps:
      - expect_refusal: {op: control, call: modify_ev_profile, arguments: $lacking.arguments}
        shows: [10.2.2/profile-complete]
      - connect: {}
      - spray: {packets: 1}

  - id: controller/changed-while-offline
    summary: EVs that are listed while a profile is offline take the place of its earlier ones.
    role: requester
    needs: [explicit_evs]
    when: $ev_count_align <= 2
    steps:
      - call:
          op: control
          call: modify_ev_profile
          arguments:
            {profile: 1, state: offline, mode: explicit, evs: [{port: 0, value: 0xF001}, {port: 0, value: 0xF002}]}
      - explicit_evs: {count: 2}
        shows: [10.2.2/profile-life-cycle]
      - connect: {settings: {ev_profile: 1}}
      - spray: {packets: 8, only_profile: true}
        shows: [10.2.2/profile-life-cycle]

  - id: controller/state-of-a-profile
    summary: The controller reads the state that it has taken an EV profile to.
    role: requester
    needs: [explicit_evs]
    when: $ev_count_align <= 2
    steps:
      - explicit_evs: {count: 2, state: offline}
      - call: {op: control, call: query_ev_profile, arguments: {profile: 1}}
        save: offline
      - expect_true: {condition: $offline.state == 'offline', otherwise: the profile is not reported as offline}
        shows: [10.2.2/profile-life-cycle]
      - call: {op: control, call: modify_ev_profile, arguments: {profile: 1, state: init}}
      - call: {op: control, call: query_ev_profile, arguments: {profile: 1}}
        save: init
      - expect_true: {condition: $init.state == 'init', otherwise: the profile is not reported as init}
        shows: [10.2.2/profile-life-cycle]
      - call:
          op: control
          call: modify_ev_profile
          arguments: {profile: 1, mode: explicit, evs: [{port: 0, value: 0xC001}, {port: 0, value: 0xC002}]}
      - call: {op: control, call: query_ev_profile, arguments: {profile: 1}}
        save: online
      - expect_true: {condition: $online.state == 'online', otherwise: the profile is not reported as online}
        shows: [10.2.2/profile-life-cycle]
      - connect: {}
      - spray: {packets: 1}

  - id: controller/reported-kind-of-profile
    summary: The simplest profile of each kind that the device reports can be set up.
    role: requester
    needs: [$kind.name]
    when: $ev_count_align <= 2 or $kind.name != 'explicit_evs'
    matrix:
      kind:
        - {name: nscc, call: modify_cc_profile, arguments: {profile: 2}, shows: 10.2.2/cc-profile}
        - name: explicit_evs
          call: modify_ev_profile
          arguments: {profile: 2, mode: explicit, evs: [{port: 0, value: 0xC001}, {port: 0, value: 0xC002}]}
          shows: 10.2.2/profile-life-cycle
        - name: generated_evs
          call: modify_ev_profile
          arguments: {profile: 2, mode: generated, count: 2 * $ev_count_align, fields: [{width: 16, min: 0xC000, max: 0xC0FF}]}
          shows: 10.2.2/profile-complete
    steps:
      - expect_control_accepted: {call: $kind.call, arguments: $kind.arguments}
        shows: [$kind.shows]
      - connect: {}
      - spray: {packets: 1}
