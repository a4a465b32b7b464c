# Each of these needs two things to happen together that other scenarios try apart.
scenarios:
  - id: requester/together/resend-behind-a-later-immediate
    summary: A WriteIMM is resent as it was when a later one has been sent meanwhile.
    role: requester
    needs: [write_imm]
    when: $max_wimm >= 2
    matrix: {lost: [0, 1]}
    steps:
      - connect: {settings: {timeout: short, max_wimm: 2}}
      - lose: {packets: [$lost]}
      - post: {batch: [{opcode: write_imm, packets: 2, last: 4}, {opcode: write_imm, length: 4}]}
      - expect_completions: {}
        shows: [6.2.3/timer]

  - id: requester/together/resend-is-the-last-packet
    summary: A resend after which the requester falls idle asks for its ack, as the lost original did.
    role: requester
    steps:
      - connect: {settings: {timeout: short}}
      - peer: {acks: asked}
      - lose: {packets: [0]}
      - post: {length: 8}
      - expect_resent: {packets: [0], within: timer}
      - expect_completions: {}
        shows: [7.5.2/ack-request-before-idle]

  - id: requester/together/local-error-behind-other-work
    summary: A write with a bad local buffer completes after the one that is still in flight before it.
    role: requester
    steps:
      - connect: {}
      - hold: {}
      - post: {length: 8}
      - expect_sent: {packets: 1}
      - post: {length: 40, overhang: 1}
      - wait: {}
      - heal: {}
      - wait: {ns: 20000 + 4 * $reaction_ns}
      - expect_state: {state: error}
        shows: [6.2.4/error-state]

  - id: requester/together/buffer-of-another-domain
    summary: A write whose buffer lies in another protection domain than its QP fails locally.
    role: requester
    steps:
      - connect: {}
      - post: {length: 8}
      - expect_completions: {}
      - post: {length: 40, pd: 1}
      - expect_completions: {statuses: [success, loc_prot_err]}
        shows: [6.2.4/local-protection]

  - id: requester/together/timer-after-a-fast-resend
    summary: A packet that is resent because of SACKs, late in its timeout, gets a whole new timeout.
    role: requester
    when: $initial_window >= 5 * min($mtus) + 512
    steps:
      - connect: {settings: {mpr: "min($max_mpr, ($loss_detection_packets // 128 + 2) * $mpr_resolution)"}}
      - peer: {probes: false}
      - lose: {packets: [0], times: always}
      - post: {length: 4}
      - wait: {ns: 3000000}
      - post: {packets: "min($loss_detection_packets + 5, $max_mpr * 128 - 8)"}
      - post: {length: 4, count: 6, every_ns: $loss_detection_ns // 4 + 2 * $reaction_ns + 4000}
      - expect_resent: {packets: [0]}
      - expect_whole_timeout: {}
        shows: [7.4.4/timer-reset-on-resend]

  - id: requester/together/nack-after-the-wrap
    summary: A NACK is understood after the PSN has wrapped as it was before.
    role: requester
    steps:
      - connect: {settings: {sq_psn: 0xFFFFFE}}
      - refuse: {packets: [0, 3], reason: no_resource}
      - post: {length: 8}
      - expect_completions: {within: feedback}
      - post: {packets: 4}
      - expect_completions: {within: feedback}
        shows: [7.5/psn-arithmetic]

  - id: requester/together/whole-bitmap-and-a-timeout
    summary: Packets that only the far end of a bitmap reports are not resent when an earlier one times out.
    role: requester
    matrix: {anchor: [next, cumulative]}
    steps:
      - connect: {settings: {timeout: short}}
      - peer: {anchor: $anchor, sack_every: 7}
      - lose: {packets: [0], times: 3}
      - post: {packets: 62}
      - expect_completions: {}
      - expect_reports_heeded: {may_go_back_to: 0}
        shows: [7.5.5.5/sack-understood]
      - expect_reports_heeded: {}
        shows: [7.4.4/acknowledged-not-resent]

  - id: requester/together/hole-between-set-bits
    summary: A lost packet is resent when a bitmap reports the packets on both sides of it.
    role: requester
    steps:
      - connect: {settings: {timeout: short}}
      - lose: {packets: [0, 3]}
      - post: {length: 8}
      - expect_completions: {}
      - post: {packets: 5}
      - expect_resent: {packets: [3], within: timer}
        shows: [7.5.5.5/sack-understood]

  - id: requester/together/resend-after-a-denial
    summary: A packet that was lost on an EV which has been denied since is resent on another.
    role: requester
    needs: [explicit_evs]
    steps:
      - explicit_evs: {count: 2}
      - connect: {settings: {ev_profile: 1}}
      - path: {ev: 0, turns: dead}
      - post: {length: 4, count: 3}
      - wait: {}
      - set_ev: {ev: 0, state: denied}
      - spray: {packets: 4, never: [0]}
        shows: [9.3.1/only-active-evs]
