# State that an earlier event left behind must not spoil what follows.
scenarios:
  - id: requester/aftermath/probing-goes-on
    summary: An EV that stays bad is still probed as often as before, also when the QP sends again after a long rest.
    role: requester
    needs: [explicit_evs]
    matrix: {intervals_idle: [0, 20, 600]}
    steps:
      - explicit_evs: {count: 2}
      - connect: {settings: {ev_profile: 1}}
      - path: {ev: 0, turns: reported_bad}
      - expect_tried: {ev: 0}
      - wait: {ns: $intervals_idle * $ev_probe_interval_ns}
      # Each `path` forgets the probes so far.
      - path: {ev: 0, turns: reported_bad}
      - expect_probed: {ev: 0}
        shows: [9.3.1/bad-path-probed]
      - path: {ev: 0, turns: reported_bad}
      - expect_probed: {ev: 0}
        shows: [9.3.1/bad-path-probed]
      - path: {ev: 0, turns: reported_bad}
      - expect_probed: {ev: 0}
        shows: [9.3.1/bad-path-probed]
      - path: {ev: 0, turns: reported_bad}
      - expect_probed: {ev: 0}
        shows: [9.3.1/bad-path-probed]

  - id: requester/aftermath/fast-resend-does-not-back-off
    summary: Without linear retries, a packet that was resent because of SACKs gets the same timeout as a new packet.
    role: requester
    when: $initial_window >= 5 * min($mtus) + 512
    steps:
      - connect:
          settings: {linear_retries: 0, mpr: "min($max_mpr, ($loss_detection_packets // 128 + 2) * $mpr_resolution)"}
      - peer: {probes: false}
      - lose: {packets: [0], times: always}
      - post: {batch: [{length: 4}, {packets: "min($loss_detection_packets + 5, $max_mpr * 128 - 8)"}]}
      - post: {length: 4, count: 6, every_ns: $loss_detection_ns // 4 + 2 * $reaction_ns + 4000}
      - expect_resent: {packets: [0]}
      - expect_first_timeout: {}
        shows: [7.4.4/timer-reset-on-resend]

  - id: requester/aftermath/bitmap-fills-in
    summary: A second SACK reports packets below those of the first. They are not resent when a missing packet times out.
    role: requester
    when: $initial_window >= 12 * min($mtus)
    matrix: {psn: [0, 0x123456, 0xFFFFFA], hole: [1, 3]}
    steps:
      - connect: {settings: {timeout: short, sq_psn: $psn}}
      - post: {packets: $hole}
      - expect_completions: {}
      - peer: {holding: true, probes: false}
      - post: {packets: 9}
      - expect_sent: {packets: $hole + 9}
      - send_sack: {packets: [$hole + 5, $hole + 6, $hole + 7, $hole + 8]}
      - send_sack: {packets: [$hole + 4, $hole + 3, $hole + 2, $hole + 1]}
      - expect_resent: {packets: [$hole], times: 2, within: timer}
      - expect_reports_heeded: {may_go_back_to: $hole}
        shows: [7.5.5.5/sack-understood]
      - expect_reports_heeded: {}
        shows: [7.4.4/acknowledged-not-resent]

  - id: requester/aftermath/resend-at-the-edge
    summary: The last packet that the MPR allowed is NACKed, and is resent although the window has not moved.
    role: requester
    # The congestion window has to have room, even after it is halved.
    when: $initial_window >= 32768
    matrix: {psn: [0, 0xFFFF81]}
    steps:
      - connect: {settings: {sq_psn: $psn}}
      - hold: {}
      - post: {length: 4, count: 128 * $mpr_resolution + 4}
      - expect_stall: {}
        save: highest
      - send_nack: {packet: $highest, reason: no_resource}
      - expect_resent: {packets: [$highest]}
        shows: [7.4.4/retriable-nack]

  - id: requester/aftermath/port-allowed-again
    summary: Work that was posted while the QP's only port was denied goes out when that is allowed again.
    role: requester
    needs: [deny_ports]
    when: $ports >= 2
    steps:
      - connect: {}
      - call: {op: control, call: set_port_state, arguments: {port: 0, state: denied}}
      - wait: {}
      - post: {length: 8}
      - wait: {}
      # A device may give up on a QP that has no path.
      - expect_state: {state: rts}
      - call: {op: control, call: set_port_state, arguments: {port: 0, state: good}}
      - expect_completions: {}
        shows: [8.3/qps-take-turns]

  - id: requester/aftermath/window-of-lost-sacks
    summary: All SACKs of a whole window are lost, but its Transport ACKs arrive. The QP does not stall forever.
    role: requester
    needs: [nscc]
    when: $max_qps >= 2
    steps:
      - nscc: {window: 6}
        save: rtt
      - connect: {settings: {cc_profile: 1}}
      - connect: {qp: other, settings: {cc_profile: 1}}
      - hold: {qp: other}
      - post: {packets: 4, qp: other}
      - wait: {ns: $rtt}
      - set_state: {state: error, qp: other}
      # A packet that was given up and arrives after all must not upset the count either.
      - hold: {}
      - post: {packets: 8}
      - expect_stall: {}
      - send_nack: {packet: 0, reason: trimmed}
      - send_sack: {through: 0}
      - heal: {}
      - expect_completions: {}
      - peer: {sacks: never, probes: false}
      - post: {packets: 1, count: 16}
      - wait: {ns: 4 * $rtt}
      - peer: {sacks: always, probes: true}
      - expect_completions: {}
        shows: [8.3.1/inflight]

  - id: requester/aftermath/resend-changes-plane
    summary: With one EV on each plane, a NACKed packet is resent on the other plane.
    role: requester
    needs: [multi_plane, explicit_evs]
    when: $ports >= 2
    steps:
      - explicit_evs: {count: 2, planes: 2}
      - connect: {ports: 2, settings: {ev_profile: 1}}
      - refuse: {packets: [0, 3, 4, 7], reason: no_resource, times: 3}
      - post: {packets: 9}
      - expect_completions: {}
      - expect_resent_elsewhere: {packets: [0, 3, 4, 7]}
        shows: [7.4.4/nack-entropy-avoided]
