# One packet is lost every time while the rest are SACKed, so only the PSN window can stop the requester.
# Where it has to get far, 20 packets go first: a window that starts small would be filled by the lost ones.
# An MPR counts 128 packets, and is a multiple of the profile's mpr_resolution.
scenarios:
  - id: requester/window/stops-at-the-edge
    summary: The requester stops an MPR after the cumulative PSN, and goes on when that moves.
    role: requester
    when: $max_mpr >= $window.mpr * $mpr_resolution
    matrix:
      window:
        - {name: first-packet-lost, mpr: 1, hole: 0, psn: 0}
        - {name: across-the-wrap, mpr: 1, hole: 5, psn: 0xFFFFC0}
        - {name: two-units, mpr: 2, hole: 1, psn: 0x7FFFC0}
    steps:
      - connect: {settings: {mpr: $window.mpr * $mpr_resolution, sq_psn: $window.psn}}
      - lose: {packets: [$window.hole], times: always}
      - post: {packets: $window.mpr * $mpr_resolution * 128 + 12}
      - expect_stall: {at_most: $window.mpr * $mpr_resolution * 128 + $window.hole}
        shows: [7.4.4/psn-window]
      - heal: {}
      - expect_completions: {}
        shows: [7.4.4/psn-window]

  - id: requester/window/moves-with-the-first-hole
    summary: When the first of two holes closes, the window moves only as far as the second.
    role: requester
    steps:
      - connect: {}
      - lose: {packets: [0, 4], times: always}
      - post: {packets: 50 * $mpr_resolution, count: 3}
      - expect_stall: {}
      - send_sack: {packets: [0]}
      - expect_stall: {at_most: 128 * $mpr_resolution + 4}
        shows: [7.4.4/psn-window]

  - id: requester/window/is-the-peers
    summary: The window is the peer's MPR, not that of the QP's own responder.
    role: requester
    when: $max_mpr >= 2 * $mpr_resolution
    steps:
      - connect: {settings: {mpr: $mpr_resolution, mpr_dest: 2 * $mpr_resolution}}
      - lose: {packets: [0], times: always}
      - post: {packets: 128 * $mpr_resolution + 12}
      - expect_stall: {at_most: 128 * $mpr_resolution}
        shows: [7.4.4/psn-window]

  - id: requester/window/largest-limits
    summary: The largest MPR and WriteIMM limit are accepted, alone and together.
    role: requester
    matrix:
      limits:
        - {name: mpr, mpr: $max_mpr, wimm: 0}
        - {name: wimm, mpr: $mpr_resolution, wimm: $max_wimm}
        - {name: both, mpr: $max_mpr, wimm: $max_wimm}
    steps:
      - connect: {settings: {mpr: $limits.mpr, max_wimm: $limits.wimm}}
        shows: [10.1.2.2/limits-accepted]
      - post: {packets: 2}
      - expect_completions: {}
        shows: [10.1.2.2/limits-accepted]

  - id: requester/mpr/static-ignores-a-larger-offer
    summary: Without Dynamic MPR, a larger MPR in SACKs does not widen the window, and is not an error.
    role: requester
    when: $initial_window >= 5 * min($mtus) + 512
    matrix: {offer: [2, 255]}
    steps:
      - connect: {}
      - peer: {mpr: "min($offer * $mpr_resolution, 255)"}
      - lose: {packets: [2], times: always}
      - post: {packets: 128 * $mpr_resolution + 12}
      - expect_stall: {at_most: 128 * $mpr_resolution + 2}
        shows: [7.5.4/static-mpr-ignored]
      - heal: {}
      - expect_completions: {within: feedback}
        shows: [7.5.4/static-mpr-ignored]

  - id: requester/mpr/static-ignores-a-smaller-offer
    summary: Without Dynamic MPR, a smaller MPR in SACKs does not narrow the window.
    role: requester
    when: $max_mpr >= 2 * $mpr_resolution and $initial_window >= 5 * min($mtus) + 512
    steps:
      - connect: {settings: {mpr: 2 * $mpr_resolution}}
      - peer: {mpr: $mpr_resolution}
      - post: {packets: 20}
      - expect_completions: {}
      - lose: {packets: [20], times: always}
      - post: {packets: 128 * $mpr_resolution + 12}
      - expect_stall: {at_least: 128 * $mpr_resolution + 26}
        shows: [7.5.4/static-mpr-ignored]

  - id: requester/mpr/grows
    summary: A larger MPR in a SACK that advances the cumulative PSN opens the window that far.
    role: requester
    needs: [dynamic_mpr]
    when: $max_mpr >= 2 * $mpr_resolution and $initial_window >= 5 * min($mtus) + 512
    matrix: {psn: [0, 0xFFFFFF]}
    steps:
      - connect: {settings: {dynamic_mpr: true, sq_psn: $psn}}
      - peer: {mpr: 2 * $mpr_resolution, acks: never}
      - lose: {packets: [2], times: always}
      - post: {packets: 256 * $mpr_resolution + 9}
      - expect_stall: {at_least: 256 * $mpr_resolution - 6}
        shows: [7.5.4/mpr-adopted]
      - expect_stall: {at_most: 256 * $mpr_resolution + 1}
        shows: [7.5.4/mpr-enforced]

  - id: requester/mpr/shrinks
    summary: A smaller MPR in a SACK that advances the cumulative PSN closes the window that far.
    role: requester
    needs: [dynamic_mpr]
    when: $max_mpr >= 2 * $mpr_resolution
    matrix: {psn: [0, 0xFFFFFF]}
    steps:
      - connect: {settings: {dynamic_mpr: true, mpr: 2 * $mpr_resolution, sq_psn: $psn}}
      - peer: {mpr: $mpr_resolution}
      - post: {length: 4, count: 2}
      - expect_completions: {}
      - wait: {}
      - lose: {packets: [2], times: always}
      - post: {packets: 128 * $mpr_resolution + 12}
      - expect_stall: {at_most: 128 * $mpr_resolution + 1}
        shows: [7.5.4/mpr-adopted, 7.5.4/mpr-enforced]
      - heal: {}
      - expect_completions: {}
        shows: [7.5.4/mpr-adopted]

  - id: requester/mpr/needs-progress-to-grow
    summary: A larger MPR does not widen the window if its SACK does not advance the cumulative PSN.
    role: requester
    needs: [dynamic_mpr]
    when: $max_mpr >= 2 * $mpr_resolution
    steps:
      - connect: {settings: {dynamic_mpr: true}}
      - peer: {mpr: 2 * $mpr_resolution}
      - lose: {packets: [0], times: always}
      - post: {packets: 128 * $mpr_resolution + 12}
      - expect_stall: {at_most: 128 * $mpr_resolution - 1}
        shows: [7.5.4/mpr-read-from-every-sack]

  - id: requester/mpr/needs-progress-to-shrink
    summary: A smaller MPR does not narrow the window if its SACK does not advance the cumulative PSN.
    role: requester
    needs: [dynamic_mpr]
    when: $max_mpr >= 2 * $mpr_resolution and $initial_window >= 5 * min($mtus) + 512
    steps:
      - connect: {settings: {dynamic_mpr: true, mpr: 2 * $mpr_resolution}}
      - post: {packets: 20}
      - expect_completions: {}
      - wait: {}
      - peer: {mpr: $mpr_resolution}
      - lose: {packets: [20], times: always}
      - post: {packets: 128 * $mpr_resolution + 12}
      - expect_stall: {at_least: 128 * $mpr_resolution + 27}
        shows: [7.5.4/mpr-read-from-every-sack]

  - id: requester/mpr/zero-is-no-value
    summary: An MPR of zero leaves the window as it is.
    role: requester
    needs: [dynamic_mpr]
    steps:
      - connect: {settings: {dynamic_mpr: true}}
      - peer: {mpr: 0}
      - post: {length: 4}
      - expect_completions: {}
        shows: [7.5.4/mpr-read-from-every-sack]
      - post: {packets: 4}
      - expect_completions: {within: feedback}
        shows: [7.5.4/mpr-read-from-every-sack]

  - id: requester/mpr/zero-is-reported
    summary: Software is told of an MPR of zero.
    role: requester
    needs: [dynamic_mpr, zero_mpr_event]
    steps:
      - connect: {settings: {dynamic_mpr: true}}
      - peer: {mpr: 0}
      - post: {length: 4}
      - expect_completions: {}
      - expect_event: {events: [zero_mpr], about: qp}
        shows: [7.5.4/zero-mpr-reported]

  - id: requester/mpr/shrink-holds-what-is-beyond
    summary: After a shrink, new packets and a NACKed one beyond the new edge wait, and go when the window reaches them.
    role: requester
    needs: [dynamic_mpr]
    when: $max_mpr >= 2 * $mpr_resolution and $initial_window >= 5 * min($mtus) + 512
    matrix: {psn: [0, 0xFFFF80]}
    steps:
      - connect: {settings: {dynamic_mpr: true, mpr: 2 * $mpr_resolution, sq_psn: $psn}}
      - post: {packets: 20}
      - expect_completions: {}
      - lose: {packets: [20, 21, 128 * $mpr_resolution + 31], times: always}
      - post: {packets: 128 * $mpr_resolution + 12}
      - expect_stall: {at_least: 128 * $mpr_resolution + 31}
      - peer: {mpr: $mpr_resolution}
      - send_sack: {packets: [20]}
      - count_resends_of: {packet: 128 * $mpr_resolution + 31}
        save: resends
      - send_nack: {packet: 128 * $mpr_resolution + 31, reason: trimmed}
      - post: {packets: 2}
      - expect_not_resent: {packets: [128 * $mpr_resolution + 31], more_than: $resends}
        shows: [7.5.4/shrink-holds-packets]
      - expect_stall: {at_most: 128 * $mpr_resolution + 31}
        shows: [7.5.4/shrink-holds-packets]
      - send_sack: {packets: [21]}
      - expect_resent: {packets: [128 * $mpr_resolution + 31], times: $resends + 1}
        shows: [7.5.4/shrink-holds-packets]

  - id: requester/mpr/held-resend-is-dropped-on-arrival
    summary: A resend that waits for the window is given up when its packet turns out to have arrived.
    role: requester
    needs: [dynamic_mpr]
    when: $max_mpr >= 2 * $mpr_resolution and $initial_window >= 5 * min($mtus) + 512
    steps:
      - connect: {settings: {dynamic_mpr: true, mpr: 2 * $mpr_resolution}}
      - post: {packets: 20}
      - expect_completions: {}
      - peer: {acks: never}
      - lose: {packets: [20, 21, 128 * $mpr_resolution + 31], times: always}
      - post: {packets: 128 * $mpr_resolution + 12}
      - expect_stall: {at_least: 128 * $mpr_resolution + 31}
      - peer: {mpr: $mpr_resolution}
      - send_sack: {packets: [20]}
      - count_resends_of: {packet: 128 * $mpr_resolution + 31}
        save: resends
      - send_nack: {packet: 128 * $mpr_resolution + 31, reason: trimmed}
      - send_sack: {packets: [128 * $mpr_resolution + 31]}
      - send_sack: {packets: [21]}
      - expect_not_resent: {packets: [128 * $mpr_resolution + 31], more_than: $resends}
        shows: [7.4.4/acknowledged-not-resent]
