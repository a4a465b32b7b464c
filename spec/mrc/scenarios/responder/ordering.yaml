scenarios:
  - id: responder/order/any-order
    summary: The packets of three messages arrive out of order, and none has to be sent twice.
    role: responder
    needs: [$encapsulation]
    matrix: {order: [reverse, odd_first, shuffled], pace: [burst, one_by_one], encapsulation: [ipv6, ipv4, srv6]}
    steps:
      - connect: {encapsulation: $encapsulation}
      - prepare: {batch: [{packets: 3}, {length: 7}, {packets: 3, last: 1}]}
      - send: {order: $order, pace: $pace, ack_request: all}
      - finish: {}
        shows: [6.3.1/early-packet-kept, 6.3/out-of-order]

  - id: responder/order/placed-ahead-of-gap
    summary: A First, Middle or Last packet is placed while an earlier one is missing, and nothing else is.
    role: responder
    matrix: {packet: [1, 2, 3]}
    steps:
      - connect: {}
      - prepare: {batch: [{length: 8}, {packets: 3, last: 9}]}
      - send: {packets: [$packet]}
      - expect_placed: {}
        shows: [6.3.2/placed-on-arrival]
        go_on: true
      - expect_no_stray_write: {}
        shows: [6.3.1/direct-placement]
      - finish: {}
        shows: [6.3.1/early-packet-kept, 6.3/out-of-order]

  - id: responder/order/ack-waits-for-gap
    summary: >-
      A packet that asks for an ack overtakes an earlier one. It is acknowledged when the earlier one arrives, although
      that one asks for nothing.
    role: responder
    matrix: {hole: [0, 1, 4], psn: [0, 0xFFFFFD]}
    steps:
      - connect: {settings: {rq_psn: $psn}}
      - prepare: {batch: [{length: 8}, {packets: 3}, {length: 8, count: 2}]}
      - send: {skip: [$hole]}
      - wait: {}
      - send: {packets: [$hole], ack_request: none}
      - expect_sack: {cumulative: 5}
        shows: [7.5.2/sack-when-gap-closes]
      - expect_ack: {through: 5}
        shows: [6.3.1/transport-ack]

  - id: responder/order/several-gaps
    summary: The SACK for an early ack request comes when the last of several gaps closes, in whichever order they do.
    role: responder
    matrix: {first: [0, 4]}
    steps:
      - connect: {}
      - prepare: {length: 8, count: 7}
      - send: {packets: [1, 3, 5], ack_request: none}
      - send: {packets: [6]}
      - send: {packets: [$first, 2], ack_request: none, pace: one_by_one}
      - wait: {}
      - send: {packets: [4 - $first], ack_request: none}
      - expect_sack: {cumulative: 6}
        shows: [7.5.2/sack-when-gap-closes]

  - id: responder/order/gap-after-gap
    summary: When packets are reordered a second time, the SACK comes as it did the first time.
    role: responder
    steps:
      - connect: {}
      - prepare: {length: 8, count: 5}
      - send: {packets: [1]}
      - wait: {}
      - send: {packets: [0], ack_request: none}
      - expect_sack: {cumulative: 1}
        shows: [7.5.2/sack-when-gap-closes]
      - send: {packets: [4, 3], ack_request: all, pace: one_by_one}
      - wait: {}
      - send: {packets: [2], ack_request: none}
      - expect_sack: {cumulative: 4}
        shows: [7.5.2/sack-when-gap-closes]
      - expect_ack: {through: 4}
        shows: [6.3.1/transport-ack]

  - id: responder/window/last-psn-is-taken
    summary: The last PSN of the window is taken while all before it are missing.
    role: responder
    when: $max_mpr >= $window.mpr * $mpr_resolution
    matrix:
      window:
        - {name: one-unit, mpr: 1, psn: 0}
        - {name: across-the-wrap, mpr: 1, psn: 0xFFFFC0}
        - {name: three-units, mpr: 3, psn: 0x7FFFC0}
    steps:
      - connect: {settings: {mpr_dest: $window.mpr * $mpr_resolution, rq_psn: $window.psn}}
      - prepare: {batch: [{packets: 1}, {length: 4, count: $window.mpr * $mpr_resolution * 128 - 1}]}
      - send: {packets: [$window.mpr * $mpr_resolution * 128 - 1]}
      - finish: {}
        shows: [6.3.1/window-accepted]

  - id: responder/window/largest
    summary: The largest MPR is accepted, and its last PSN is taken and the next one dropped.
    role: responder
    matrix: {psn: [0, 0xFFFF80]}
    steps:
      - connect: {settings: {mpr_dest: $max_mpr, rq_psn: $psn}}
        shows: [10.1.2.2/limits-accepted]
      - prepare: {batch: [{length: 4}, {never_sent: $max_mpr * 128 - 2}, {length: 4, count: 2}]}
      - send_unacceptable: {packets: [$max_mpr * 128]}
      - expect_silence: {but: window_nack}
        shows: [6.3.1/outside-window-dropped]
      - send: {packets: [$max_mpr * 128 - 1]}
      - expect_sack: {has: [$max_mpr * 128 - 1]}
        shows: [7.5.2/sack-on-ack-request]
        go_on: true
      - send: {packets: [0]}
      - expect_ack: {through: 0}
        shows: [6.3.1/transport-ack]

  - id: responder/window/beyond-is-dropped
    summary: A PSN at or beyond the end of the window is not placed, recorded or acknowledged.
    role: responder
    when: $max_mpr >= $mpr * $mpr_resolution
    matrix: {mpr: [1, 2], beyond: [0, 1, 128, 0x10000, 0x7FFE00], psn: [0, 0xFFFFC0]}
    steps:
      - connect: {settings: {mpr_dest: $mpr * $mpr_resolution, rq_psn: $psn}}
      - prepare: {length: 8, count: 3}
      - send_unacceptable: {packets: [1], shift: {bth.psn: "min($mpr * $mpr_resolution * 128 + $beyond - 1, 0x7FFF00)"}}
      - expect_silence: {but: window_nack}
        shows: [6.3.1/outside-window-dropped]
      - expect_untouched: {packets: [1]}
        shows: [6.3.1/outside-window-dropped]
      - send: {packets: [2]}
      - finish: {}
        shows: [6.3.1/outside-window-dropped]

  - id: responder/window/slides
    summary: Each packet that arrives in order moves the end of the window by one.
    role: responder
    matrix: {in_order: [1, 2, 65]}
    steps:
      - connect: {}
      - prepare: {length: 4, count: $in_order + 128 * $mpr_resolution + 1}
      - send: {through: $in_order - 1}
      - expect_ack: {}
      - send_unacceptable: {packets: [$in_order + 128 * $mpr_resolution]}
      - expect_untouched: {packets: [$in_order + 128 * $mpr_resolution]}
        shows: [6.3.1/outside-window-dropped]
      - send: {packets: [$in_order + 128 * $mpr_resolution - 1]}
      - finish: {}
        shows: [6.3.1/expected-psn, 6.3.1/window-accepted]

  - id: responder/window/counts-from-the-gap
    summary: The window ends an MPR after the first missing packet, not after the highest one.
    role: responder
    steps:
      - connect: {}
      - prepare: {length: 4, count: 128 * $mpr_resolution + 3}
      - send: {packets: [0, 100]}
      - send_unacceptable: {packets: [128 * $mpr_resolution + 1]}
      - expect_untouched: {packets: [128 * $mpr_resolution + 1]}
        shows: [6.3.1/outside-window-dropped]
      - finish: {}
        shows: [6.3.1/expected-psn]

  - id: responder/window/filled-backwards
    summary: A whole window arrives last packet first, and its bits are free again for the next one.
    role: responder
    matrix: {psn: [5, 0xFFFFB0]}
    steps:
      - connect: {settings: {rq_psn: $psn}}
      - prepare: {length: 4, count: 135}
      - send: {through: 127, order: reverse}
      - expect_ack: {through: 0}
        shows: [6.3.1/window-accepted]
      - send: {packets: [130, 133], ack_request: all, pace: one_by_one}
      - finish: {}
        shows: [6.3.1/window-accepted]

  - id: responder/window/far-behind
    summary: A PSN from before the connection began, or half the PSN space away, is never executed.
    role: responder
    matrix: {behind: [1, 2, 0x8000, 0x7FFFFF, 0x800000, 0x800001], psn: [0, 0x900000]}
    steps:
      - connect: {settings: {rq_psn: $psn}}
      - prepare: {length: 8, count: 2}
      - send_unacceptable: {packets: [0], shift: {bth.psn: -$behind}}
      - expect_untouched: {packets: [0]}
        shows: [6.3.1/outside-window-dropped]
      - finish: {}
        shows: [6.3.1/outside-window-dropped]

  - id: responder/wrap/in-order
    summary: PSNs are followed across 2^24 and across the other carries of their arithmetic.
    role: responder
    matrix: {psn: [1, 0xFFFE, 0x7FFFFE, 0x800000, 0xFFFFFC, 0xFFFFFE, 0xFFFFFF]}
    steps:
      - connect: {settings: {rq_psn: $psn}}
        shows: [10.1.2.2/out-of-band-attributes]
      - prepare: {batch: [{packets: 3}, {length: 4, count: 3}]}
      - send: {ack_request: all, pace: one_by_one}
      - finish: {}
        shows: [7.5/psn-arithmetic]

  - id: responder/wrap/out-of-order
    summary: Packets from after the wrap overtake those before it, and duplicates come from either side.
    role: responder
    matrix: {psn: [0x7FFFFD, 0xFFFFFA, 0xFFFFFD, 0xFFFFFF], order: [reverse, odd_first]}
    steps:
      - connect: {settings: {rq_psn: $psn}}
      - prepare: {batch: [{packets: 4}, {length: 4, count: 4}]}
      - send: {order: $order, ack_request: all, pace: one_by_one}
      - finish: {}
        shows: [7.5/psn-arithmetic]
      - overwrite: {}
      - send: {packets: [0], rtx: true}
      - expect_ack: {through: 0}
        shows: [7.5/psn-arithmetic, 6.3.1/duplicate-acknowledged]
      - expect_untouched: {packets: [0]}
        shows: [7.5/psn-arithmetic, 6.3.1/duplicate-not-executed]
