# The rules judge every field of every SACK. These scenarios bring about the states that the fields report.
scenarios:
  - id: responder/sack/on-ack-request
    summary: An ack request is answered with a SACK, in order or ahead of a gap.
    role: responder
    needs: [$encapsulation]
    matrix: {packet: [0, 1, 2], encapsulation: [ipv6, ipv4, srv6, srv6_srh, srv6_ipv4]}
    steps:
      - connect: {encapsulation: $encapsulation}
      - prepare: {packets: 3}
      - send: {packets: [$packet]}
      - expect_sack: {has: [$packet]}
        shows: [7.5.2/sack-on-ack-request]

  - id: responder/sack/on-ecn-mark
    summary: A marked packet is answered with a SACK with SKIP, and the next one, unmarked, a SACK without.
    role: responder
    needs: [$encapsulation]
    matrix: {packet: [0, 2], encapsulation: [ipv6, ipv4, srv6, srv6_srh]}
    steps:
      - connect: {encapsulation: $encapsulation}
      - prepare: {length: 8, count: 3}
      - send: {packets: [$packet], marked: true, ack_request: none}
      - expect_sack: {has: [$packet]}
        shows: [7.5.2/sack-on-ecn]
        go_on: true
      - send: {packets: [1]}
      - expect_sack: {has: [1]}
        shows: [7.5.2/sack-on-ack-request]
      - send: {marked: true}
      - expect_sack: {cumulative: 2}
        shows: [7.5.2/sack-on-ack-request]

  - id: responder/sack/mark-is-no-bad-path
    summary: A connection's first ECN mark is reported as SKIP, not as a path that is known to be bad.
    role: responder
    steps:
      - connect: {}
      - prepare: {length: 8}
      - send: {marked: true}
      - expect_sack: {}
        shows: [7.5.2/sack-on-ack-request]
      - expect_sack: {fields: {seth.m: 1}}
        shows: [7.5.2.3/ecn-reflected]

  - id: responder/sack/on-retransmission
    summary: A packet with the rtx bit is answered with a SACK with that bit, whether it is new or a duplicate.
    role: responder
    matrix: {packet: [0, 1, 2, 3]}
    steps:
      - connect: {}
      - prepare: {length: 8, count: 5}
      - send: {packets: [0, 2]}
      - wait: {}
      - send: {packets: [$packet], rtx: true, ack_request: none}
      - expect_sack: {has: [$packet]}
        shows: [7.5.2/sack-on-retransmission]
        go_on: true
      - finish: {}

  - id: responder/sack/all-flags-at-once
    summary: A marked, stamped retransmission with an ack request has all of that reflected, also as a duplicate.
    role: responder
    needs: [$encapsulation]
    matrix: {encapsulation: [ipv6, ipv4]}
    steps:
      - connect: {encapsulation: $encapsulation}
      - prepare: {length: 8, count: 2}
      - send: {packets: [1, 1, 0, 0], rtx: true, marked: true, stamp: standard, ack_request: all, pace: one_by_one}
      - expect_sack: {cumulative: 1}
        shows: [7.5.2/sack-on-ack-request]

  - id: responder/sack/threshold-of-small-packets
    summary: Small packets count as 1 KB each towards the threshold, and a SACK is sent each time that it is exceeded.
    role: responder
    when: $sack_threshold < 60 * 1024
    steps:
      - connect: {}
      - prepare: {length: 4, count: 2 * ($sack_threshold // 1024 + 1)}
      - send: {through: $sack_threshold // 1024, ack_request: none}
      - expect_sack: {anytime: true}
        shows: [7.5.2/sack-on-threshold]
      - wait: {}
      - send: {ack_request: none}
      - expect_sack: {anytime: true}
        shows: [7.5.2/sack-on-threshold]

  - id: responder/sack/threshold-of-full-packets
    summary: Full packets count their payload towards the threshold, ahead of a gap too.
    role: responder
    when: $mtu in $mtus and $sack_threshold < 120 * $mtu
    matrix: {mtu: [1024, 4096], missing: [0, 1]}
    steps:
      - connect: {mtu: $mtu}
      - prepare: {batch: [{length: 4, count: $missing}, {packets: $sack_threshold // $mtu + 2}]}
      - send: {through: $sack_threshold // $mtu + $missing, skip: [$missing - 1], ack_request: none}
      - expect_sack: {anytime: true}
        shows: [7.5.2/sack-on-threshold]

  - id: responder/sack/threshold-set-per-qp
    summary: A threshold that is set for the QP takes the place of the device's own.
    role: responder
    matrix: {threshold: [0, 1023, 1024, 3000]}
    steps:
      - connect: {settings: {sack_threshold: $threshold}}
      - prepare: {length: 4, count: $threshold // 1024 + 1}
      - send: {ack_request: none}
      - expect_sack: {anytime: true}
        shows: [7.5.2/sack-on-threshold]

  - id: responder/sack/bitmap-edges
    summary: A lone packet ahead of a gap shows in the right bit, or not at all, on each side of the bitmap's 64.
    role: responder
    matrix: {packet: [2, 8, 31, 32, 33, 62, 63, 64, 65, 66, 127], psn: [0, 0xFFFFE0]}
    steps:
      - connect: {settings: {rq_psn: $psn}}
      - prepare: {batch: [{length: 4, count: 2}, {never_sent: $packet - 2}, {length: 4}]}
      - send: {packets: [$packet]}
      - expect_sack: {has: [$packet]}
        shows: [7.5.2/sack-on-ack-request]
      - send: {packets: [1]}
      - expect_sack: {has: [1]}
        shows: [7.5.2/sack-on-ack-request]
      - send: {packets: [0]}
      - expect_sack: {cumulative: 1}
        shows: [7.5.2/sack-on-ack-request]

  - id: responder/sack/every-packet-of-a-shuffle
    summary: A window's packets arrive in a random order, and every field of every SACK is correct.
    role: responder
    matrix: {count: [12, 70], psn: [0x123456, 0xFFFFF8]}
    steps:
      - connect: {settings: {rq_psn: $psn}}
      - prepare: {batch: [{packets: 3, last: 3}, {length: 90, count: $count}]}
      - expect_sack_each: {}
        shows: [7.5.2/sack-on-ack-request]

  - id: responder/sack/coalesced
    summary: After many packets that did not ask for an ack, one SACK reports their pattern of gaps correctly.
    role: responder
    matrix:
      gaps:
        - {name: first, skip: [0]}
        - {name: run, skip: [3, 4, 5, 6, 7, 8, 9, 10, 11]}
        - {name: scattered, skip: [1, 7, 8, 32, 33, 63, 64, 65, 70]}
        - {name: far-apart, skip: [2, 98]}
    steps:
      - connect: {}
      - prepare: {length: 4, count: 100}
      - send: {skip: $gaps.skip}
      - expect_sack: {has: [99]}
        shows: [7.5.2/sack-on-ack-request]
      - send: {ack_request: all, pace: one_by_one}
      - expect_sack: {cumulative: 99}
        shows: [7.5.2/sack-when-gap-closes]

  - id: responder/sack/worked-example
    summary: The arrivals of the example in section 7.5.2.2, far above the cumulative PSN, are reported correctly.
    role: responder
    when: $max_mpr >= 3
    steps:
      - connect: {settings: {mpr_dest: 3 + -3 % $mpr_resolution, rq_psn: 406}}
      - prepare: {batch: [{never_sent: 267}, {length: 4, count: 33}]}
      - send: {packets: [267, 298, 299, 274]}
      - expect_sack: {has: [274]}
        shows: [7.5.2/sack-on-ack-request]

  - id: responder/sack/count-beyond-a-byte
    summary: The out-of-order count goes past 255.
    role: responder
    when: $max_mpr >= 3
    steps:
      - connect: {settings: {mpr_dest: 3 + -3 % $mpr_resolution}}
      - prepare: {length: 0, count: 260}
      - send: {skip: [0]}
      - expect_sack: {has: [259]}
        shows: [7.5.2/sack-on-ack-request]
      - send: {}
      - expect_sack: {cumulative: 259}
        shows: [7.5.2/sack-when-gap-closes]

  - id: responder/sack/first-state
    summary: At any first PSN, the first SACK has the cumulative PSN below it and only its own packet above.
    role: responder
    matrix: {psn: [0, 1, 100, 0x7FFFFF, 0x800001, 0xFFFF00, 0xFFFFFF]}
    steps:
      - connect: {settings: {rq_psn: $psn}}
      - prepare: {length: 4, count: 2}
      - send: {packets: [1]}
      - expect_sack: {has: [1]}
        shows: [7.5.2/sack-on-ack-request]
      - send: {packets: [0], ack_request: none}
      - expect_sack: {cumulative: 1}
        shows: [7.5/initial-highest-psn, 7.5.2/sack-when-gap-closes]

  - id: responder/sack/received-bytes
    summary: rcvd_bytes sums UDP length plus 40 and rounds the sum up, on each side of a multiple of 256.
    role: responder
    needs: [$encapsulation]
    matrix: {length: [0, 168, 172, 173, 256], stamp: [none, standard], encapsulation: [ipv6, ipv4, srv6]}
    steps:
      - connect: {encapsulation: $encapsulation}
      - prepare: {length: $length, count: 4}
      - send: {ack_request: all, pace: one_by_one, stamp: $stamp}
      - expect_sack: {cumulative: 3}
        shows: [7.5.2/sack-on-ack-request]

  - id: responder/sack/received-bytes-wrap
    summary: rcvd_bytes wraps at 2^24 and does not stick there.
    role: responder
    needs: [test_hooks]
    matrix: {before: [0x7FFFFE, 0xFFFFFD, 0xFFFFFF]}
    steps:
      - connect: {settings: {preset_received_bytes: $before}}
      - prepare: {length: 200, count: 6}
      - send: {ack_request: all, pace: one_by_one}
      - expect_sack: {cumulative: 5}
        shows: [7.5.2/sack-on-ack-request]

  - id: responder/sack/entropy-edges
    summary: The source port and the low 16 bits of the flow label are reflected whole, whatever their value.
    role: responder
    needs: [$encapsulation]
    matrix:
      encapsulation: [ipv6, ipv4, srv6]
      entropy:
        - {name: zeros, port: 0, label: 0}
        - {name: ones, port: 0xFFFF, label: 0xFFFFF}
        - {name: port-only, port: 0x8001, label: 0xF0000}
        - {name: label-only, port: 0, label: 0x08001}
    steps:
      - connect: {encapsulation: $encapsulation}
      - prepare: {length: 4}
      - send: {fields: {udp.sport: $entropy.port, ip.flow_label: $entropy.label, outer.flow_label: $entropy.label}}
      - expect_sack: {}
        shows: [7.5.2/sack-on-ack-request]

  - id: responder/sack/timestamp
    summary: Each SACK returns the timestamp of its own trigger, in either unit.
    role: responder
    matrix: {stamp: [standard, private], value: [0, 0x8001, 0xFFFF]}
    steps:
      - connect: {}
      - prepare: {length: 4, count: 3}
      - send: {packets: [2], stamp: $stamp, stamp_value: 0x1111}
      - wait: {}
      - send: {packets: [0], stamp: $stamp, stamp_value: $value}
      - expect_sack: {has: [0]}
        shows: [7.5.2/sack-on-ack-request]
      - send: {packets: [2], stamp: $stamp, stamp_value: 0x2222, rtx: true}
      - expect_sack: {has: [2]}
        shows: [7.5.2/sack-on-ack-request]

  - id: responder/sack/static-mpr
    summary: Without Dynamic MPR the mpr field does not follow the QP's MPR.
    role: responder
    when: $max_mpr >= $mpr * $mpr_resolution
    matrix: {mpr: [1, 2, 32]}
    steps:
      - connect: {settings: {mpr_dest: $mpr * $mpr_resolution}}
      - prepare: {length: 4}
      - send: {}
      - expect_sack: {}
        shows: [7.5.2/sack-on-ack-request]
      - send_probe: {}
      - wait: {}

  - id: responder/sack/bitmap-stays-in-range
    summary: After a run of SACKs, the bitmap still comes back to packets that arrive just ahead of a gap.
    role: responder
    steps:
      # All the PSNs lie within one bitmap, even if the device aligns its start.
      - connect: {settings: {rq_psn: 0}}
      - prepare: {length: 4, count: 13}
      - send: {through: 3, ack_request: all, pace: one_by_one}
      - expect_sack: {cumulative: 3}
      - send: {skip: [4], ack_request: all, pace: one_by_one}
      - expect_sack: {has: [12]}
        shows: [7.5.2/sack-on-ack-request]
      - expect_bitmap_in_use: {}
        shows: [7.5.2.2/bitmap]
