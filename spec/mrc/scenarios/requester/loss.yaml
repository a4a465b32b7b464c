scenarios:
  - id: requester/nack/retriable
    summary: >-
      For each retriable NACK, only the named packet is resent, before its timer expires, whether or not the peer sends
      trim NACKs.
    role: requester
    matrix:
      reason: [no_bitmap, no_pkt_buffer, no_resource, psn_oor_window]
      peer_trim_nack: [true, false]
      packet: [0, 2]
    steps:
      - connect: {settings: {peer_trim_nack: $peer_trim_nack, sq_psn: 0xFFFFFF}}
      - refuse: {packets: [$packet], reason: $reason}
      - post: {packets: 3, last: 9}
      - expect_completions: {within: feedback}
        shows: [7.4.4/all-nack-reasons, 7.4.4/retriable-nack]
      - expect_not_resent: {packets: [1, 2 - $packet]}
        shows: [7.4.5/no-spurious-resend]

  - id: requester/nack/without-trim-nacks
    summary: The mandatory NACKs work on a connection whose peer sends no trim NACKs.
    role: requester
    steps:
      - connect: {settings: {peer_trim_nack: false}}
      - refuse: {packets: [0], reason: no_bitmap}
      - refuse: {packets: [1], reason: no_pkt_buffer}
      - refuse: {packets: [2], reason: no_resource}
      - refuse: {packets: [3], reason: psn_oor_window}
      - post: {packets: 4}
      - expect_completions: {within: feedback}
        shows: [7.5.3/mandatory-nacks-without-trim]

  - id: requester/nack/trimmed
    summary: >-
      After a trim NACK, whose UDP length is that of the trimmed packet, that packet is resent before its timer expires.
    role: requester
    needs: [$encapsulation]
    matrix: {reason: [trimmed, trimmed_lasthop], packet: [0, 1, 2], encapsulation: [ipv6, ipv4, srv6]}
    steps:
      - connect: {encapsulation: $encapsulation}
      - refuse: {packets: [$packet], reason: $reason, times: 2}
      - post: {packets: 3, last: 1}
      - expect_resent: {packets: [$packet], times: 2}
        shows: [7.5.3/trimmed-packet-resent, 7.5.3/trim-nack-processed, 7.4.4/all-nack-reasons]
      - expect_completions: {}
        shows: [7.5.3/trim-nack-processed]

  - id: requester/nack/whole-flight-trimmed
    summary: Every packet of a message is trimmed once, and each is resent once.
    role: requester
    matrix: {reason: [trimmed, trimmed_lasthop]}
    steps:
      - connect: {}
      - refuse: {packets: [0, 1, 2, 3, 4, 5], reason: $reason}
      - post: {packets: 6}
      - expect_completions: {within: feedback}
        shows: [7.5.3/trimmed-packet-resent]

  - id: requester/nack/counts-against-the-limit
    summary: A packet that is NACKed every time is resent up to the retry limit, and then the QP fails at once.
    role: requester
    matrix:
      reason: [trimmed, trimmed_lasthop, no_bitmap, no_pkt_buffer, no_resource, psn_oor_window]
      limit:
        - {name: none, linear: 0, exponential: 0}
        - {name: both-kinds, linear: 2, exponential: 1}
    steps:
      - connect: {settings: {linear_retries: $limit.linear, exponential_retries: $limit.exponential}}
      - refuse: {packets: [0], reason: $reason, times: always}
      - post: {length: 8}
      - expect_completions: {statuses: [retry_exc_err], within: feedback}
        shows: [7.4.4/fatal-nack, 7.4.4/all-nack-reasons]
      - expect_not_resent: {more_than: $limit.linear + $limit.exponential}
        shows: [7.4.4/fatal-nack]
      - expect_resent: {packets: [0], times: $limit.linear + $limit.exponential, within: now}
        shows: [7.4.4/retriable-nack]
        go_on: true
      - expect_state: {state: error}
        shows: [7.4.4/fatal-nack]

  - id: requester/nack/no-limit
    summary: With an exponential count of 25, no number of NACKs fails the QP.
    role: requester
    steps:
      - connect: {settings: {linear_retries: 1, exponential_retries: 25}}
      - refuse: {packets: [0], reason: no_resource, times: 40}
      - post: {length: 8}
      - expect_completions: {}
        shows: [7.4.2/infinite-retry]

  - id: requester/nack/unexpected-event
    summary: UNEXP_EVENT fails the QP at once with a remote operation error, and nothing is retried.
    role: requester
    matrix: {packet: [1, 3]}
    steps:
      - connect: {}
      - post: {length: 8}
      - expect_completions: {}
      - refuse: {packets: [$packet], reason: unexp_event}
      - post: {batch: [{packets: 3}, {length: 8}]}
      - expect_completions: {statuses: [success, rem_op_err, wr_flush_err], within: feedback}
        shows: [7.4.4/fatal-nack, 7.4.4/all-nack-reasons]
      - expect_not_resent: {}
        shows: [7.4.4/fatal-nack]
      - expect_state: {state: error}
        shows: [7.4.4/fatal-nack]

  - id: requester/nack/of-a-packet-that-arrived
    summary: A NACK for a copy of a packet that was SACKed does no harm, and need not cause a resend.
    role: requester
    steps:
      - connect: {}
      - peer: {acks: never}
      - post: {packets: 2}
      - expect_sent: {packets: 2}
      - wait: {ns: 10000}
      - forge: {kind: nack, packet: 1}
      - expect_not_resent: {}
        shows: [7.4.4/skip-known-arrival]
        go_on: true
      - send_ack: {through: 1}
      - expect_completions: {within: feedback}
        shows: [7.4.4/all-nack-reasons]

  - id: requester/nack/resent-on-another-ev
    summary: A packet is resent on another EV than the one that its NACK names.
    role: requester
    needs: [explicit_evs]
    matrix: {reason: [trimmed_lasthop, no_resource], evs: [2, 3]}
    steps:
      - explicit_evs: {count: $evs}
      - connect: {settings: {ev_profile: 1}}
      - refuse: {packets: [0, 3, 4, 7, 11], reason: $reason, times: 2}
      - post: {packets: 12}
      - expect_completions: {}
      - expect_resent_elsewhere: {packets: [0, 3, 4, 7, 11]}
        shows: [7.4.4/nack-entropy-avoided]

  - id: requester/nack/resent-on-another-of-its-own-evs
    summary: A device that picks its own EVs also resends on another one.
    role: requester
    steps:
      - connect: {}
      - refuse: {packets: [0, 1], reason: no_pkt_buffer, times: 3}
      - post: {packets: 2}
      - expect_completions: {}
      - expect_resent_elsewhere: {packets: [0, 1]}
        shows: [7.4.4/nack-entropy-avoided]

  # Enough later packets are reported, and the evidence keeps coming for as long as the profile says that it may take.
  - id: requester/fast-loss/detected
    summary: A packet that many later ones have overtaken is resent before the timer, wherever the bitmaps are anchored.
    role: requester
    when: $initial_window >= 5 * min($mtus) + 512
    matrix: {anchor: [next, cumulative, trigger, trailing], lost: [0, 3], psn: [0, 0xFFFFF0]}
    steps:
      - connect:
          settings: {sq_psn: $psn, mpr: "min($max_mpr, ($loss_detection_packets // 128 + 2) * $mpr_resolution)"}
      - peer: {anchor: $anchor}
      - lose: {packets: [$lost]}
      - post: {packets: "min($loss_detection_packets + 5, $max_mpr * 128 - 8)"}
      - post: {length: 4, count: 6, every_ns: $loss_detection_ns // 4 + 2 * $reaction_ns + 4000}
      - expect_completions: {within: feedback}
        shows: [6.2.3/fast-loss-detection]
      - expect_not_resent: {but: [$lost]}
        shows: [7.4.5/no-spurious-resend]

  - id: requester/fast-loss/several-holes
    summary: Several lost packets of one flight are all resent before the timer, and no others.
    role: requester
    when: $initial_window >= 5 * min($mtus) + 512
    matrix:
      holes:
        - {name: run, lost: [1, 2, 3]}
        - {name: apart, lost: [0, 4, 9]}
    steps:
      - connect: {settings: {mpr: "min($max_mpr, ($loss_detection_packets // 128 + 2) * $mpr_resolution)"}}
      - lose: {packets: $holes.lost}
      - post: {packets: "min($loss_detection_packets + 14, $max_mpr * 128 - 8)"}
      - post: {length: 4, count: 6, every_ns: $loss_detection_ns // 4 + 2 * $reaction_ns + 4000}
      - expect_completions: {within: feedback}
        shows: [6.2.3/fast-loss-detection]
      - expect_not_resent: {but: $holes.lost}
        shows: [7.4.5/no-spurious-resend]

  - id: requester/fast-loss/at-most-once
    summary: When the resend is lost too, further SACKs cause no second one, and the timer recovers it.
    role: requester
    matrix: {lost: [0, 2]}
    steps:
      - connect: {settings: {mpr: "min($max_mpr, ($loss_detection_packets // 64 + 2) * $mpr_resolution)"}}
      - lose: {packets: [$lost], times: 2}
      - post: {packets: "min($loss_detection_packets + 5, $max_mpr * 64 - 12)"}
      - post: {length: 4, count: 6, every_ns: $loss_detection_ns // 4 + 2 * $reaction_ns + 4000}
      - post: {packets: "min($loss_detection_packets + 5, $max_mpr * 64 - 12)"}
      - post: {length: 4, count: 6, every_ns: $loss_detection_ns // 4 + 2 * $reaction_ns + 4000}
      - expect_not_resent: {packets: [$lost], more_than: 1}
        shows: [7.4.5/resent-at-most-once]
      - expect_completions: {}
        shows: [6.2.3/timer]

  - id: requester/fast-loss/reordering-is-no-loss
    summary: A packet that one or two others overtake, by a fraction of a round trip, is not resent.
    role: requester
    matrix: {overtaken_by: [1, 2], copies: [1, 4]}
    steps:
      - connect: {}
      - peer: {rtt: 40000, copies: $copies}
      - post: {packets: 4}
      - expect_completions: {}
      - delay: {packets: [5], ns: 4000}
      - post: {length: 4, count: 2 + $overtaken_by}
      - expect_completions: {}
      - expect_not_resent: {}
        shows: [7.4.5/no-spurious-resend]

  - id: requester/fast-loss/coalesced-sacks
    summary: Packets that only a bitmap reports are not taken for lost, wherever it is anchored.
    role: requester
    matrix: {anchor: [next, cumulative, below, trailing], psn: [0, 0xFFFFF0]}
    steps:
      - connect: {settings: {sq_psn: $psn}}
      - peer: {anchor: $anchor, sack_every: 5}
      - lose: {packets: [7], times: always}
      - post: {packets: "min($loss_detection_packets + 30, 100)"}
      - post: {length: 4, count: 6, every_ns: $loss_detection_ns // 4 + 2 * $reaction_ns + 4000}
      - expect_reports_heeded: {}
        shows: [7.5.5.5/sack-understood, 7.4.5/no-spurious-resend]
      - heal: {}
      - expect_completions: {}

  - id: requester/fast-loss/trigger-beyond-the-bitmap
    summary: A packet far beyond the bitmap is reported only as the cause of a SACK, and is not treated as lost.
    role: requester
    steps:
      - connect: {settings: {mpr: "min($max_mpr, 2 * $mpr_resolution)"}}
      - peer: {anchor: next}
      - lose: {packets: [0], times: always}
      - post: {packets: 100}
      - expect_stall: {}
      - peer: {anchor: trigger}
      - post: {length: 4, count: 12, every_ns: $loss_detection_ns // 8 + $reaction_ns + 2000}
      - expect_reports_heeded: {}
        shows: [7.5.5.5/sack-understood, 7.4.5/no-spurious-resend]

  - id: requester/fast-loss/timeout-is-selective
    summary: When a lost packet times out, the packets that SACKs have reported behind it are not resent with it.
    role: requester
    matrix: {packets: [6, 72]}
    steps:
      - connect: {settings: {timeout: short}}
      - lose: {packets: [1], times: 3}
      - post: {packets: $packets}
      - expect_completions: {}
        shows: [7.4.1/ack-timer]
      - expect_reports_heeded: {}
        shows: [7.4.4/acknowledged-not-resent]

  - id: requester/fast-loss/stale-sack
    summary: An old SACK that arrives late does not undo what a newer one reported.
    role: requester
    steps:
      - connect: {}
      - peer: {acks: never}
      - post: {packets: 12}
      - expect_sent: {packets: 12}
      - wait: {ns: 10000}
      - forge: {kind: sack, packet: 1, more_bytes: "-10 * min($mtus)"}
      - post: {length: 4, count: 4, every_ns: $loss_detection_ns // 2 + 2 * $reaction_ns + 4000}
      - expect_reports_heeded: {}
        shows: [7.4.5/no-spurious-resend]
      - send_ack: {through: 15}
      - expect_completions: {within: feedback}
        shows: [6.2.4/no-implied-nak]
