scenarios:
  - id: responder/trim/not-received
    summary: A trimmed packet is neither placed nor recorded, however much of it is left, and its resend is taken.
    role: responder
    needs: [$encapsulation]
    matrix: {keep: [tseth, headers, some_payload, all], packet: [0, 2], encapsulation: [ipv6, ipv4, srv6]}
    steps:
      - connect: {encapsulation: $encapsulation, settings: {trim_nack: false}}
      - prepare: {packets: 3}
      - send_trimmed: {packets: [$packet], keep: $keep}
      - expect_untouched: {packets: [$packet]}
        shows: [7.5.3/trim-not-executed]
      - send: {packets: [1]}
      - wait: {}
      - send: {packets: [$packet], rtx: true}
      - finish: {}
        shows: [7.5.3/trim-detected, 6.2.3/trims-received]

  - id: responder/trim/immediate-does-not-complete
    summary: A trimmed WriteIMM does not complete, even if it had no payload and so lost no bytes.
    role: responder
    needs: [write_imm]
    matrix: {length: [0, 200], keep: [headers, all]}
    steps:
      - connect: {settings: {trim_nack: false}}
      - prepare: {opcode: write_imm, length: $length, receives: 2}
      - send_trimmed: {packets: [0], keep: $keep}
      - expect_receives: {count: 0}
        shows: [7.5.3/trim-not-executed]
      - send: {rtx: true}
      - expect_receives: {count: 1}
        shows: [6.2.3/trims-received]
      - expect_ack: {}

  - id: responder/trim/not-checked-as-a-request
    summary: A trimmed packet with a bad R_Key is no error, since it is not processed.
    role: responder
    steps:
      - connect: {settings: {trim_nack: false}}
      - prepare: {batch: [{length: 8}, {length: 200, key: low_bit_flipped}]}
      - send: {packets: [0]}
      - expect_ack: {}
      - send_trimmed: {packets: [1], keep: all}
      - expect_silence: {but: sack}
        shows: [7.5.3/trim-not-executed]
      - expect_state: {state: rts}
        shows: [7.5.3/trim-not-executed]

  - id: responder/trim/highest-psn-stays
    summary: >-
      A trimmed packet far ahead does not keep the responder from seeing that the gap before an ack request closed.
    role: responder
    matrix: {trimmed: [2, 100]}
    steps:
      - connect: {settings: {trim_nack: false}}
      - prepare: {length: 200, count: 103}
      # First without a trim, so that a device which never reports a closed gap is blamed for that.
      - send: {packets: [1]}
      - wait: {}
      - send: {packets: [0], ack_request: none}
      - expect_sack: {cumulative: 1}
        shows: [7.5.2/sack-when-gap-closes]
      - send_trimmed: {packets: [$trimmed + 2]}
      - send: {packets: [3]}
      - wait: {}
      - send: {packets: [2], ack_request: none}
      - expect_sack: {cumulative: 3}
        shows: [7.5/highest-psn-ignores-trims]

  - id: responder/trim/copy-of-a-received-packet
    summary: A trimmed copy of a packet that has arrived does not undo its arrival.
    role: responder
    matrix: {packet: [0, 2]}
    steps:
      - connect: {settings: {trim_nack: false}}
      - prepare: {packets: 4}
      - send: {packets: [0, 2]}
      - wait: {}
      - send_trimmed: {packets: [$packet], rtx: true}
      - send: {packets: [3]}
      - finish: {}
        shows: [6.2.3/trims-received]

  - id: responder/trim/nacked
    summary: Each trimmed packet is answered with a prompt NACK with its PSN, rtx bit, entropy, timestamp and UDP length.
    role: responder
    needs: [trim_nack, $encapsulation]
    matrix:
      encapsulation: [ipv6, ipv4, srv6, srv6_srh]
      case:
        - {name: plain, keep: headers, rtx: false, stamp: none}
        - {name: shortest, keep: tseth, rtx: false, stamp: standard}
        - {name: retransmission, keep: some_payload, rtx: true, stamp: private}
        - {name: whole, keep: all, rtx: false, stamp: none}
    steps:
      - connect: {encapsulation: $encapsulation, settings: {trim_nack: true, rq_psn: 0xFFFFFF}}
      - prepare: {packets: 3, last: 130}
      - send_trimmed: {packets: [2, 0], keep: $case.keep, rtx: $case.rtx, stamp: $case.stamp}
      - expect_nack: {packets: [0, 2]}
        shows: [7.5.3/trim-nack]
      - expect_nack: {packets: [0, 2], reasons: [trimmed]}
        shows: [7.5.3/trim-nack-reason]
      - expect_nack: {packets: [0], promptly: true}
        shows: [7.5.3/nack-is-prompt]
        go_on: true
      - send: {packets: [1]}
      - send: {packets: [0, 2], rtx: true}
      - finish: {}
        shows: [7.5.3/trim-detected]

  - id: responder/trim/nacked-every-time
    summary: A packet that is trimmed again is NACKed again.
    role: responder
    needs: [trim_nack]
    steps:
      - connect: {settings: {trim_nack: true}}
      - prepare: {packets: 1}
      - send_trimmed: {packets: [0]}
      - expect_nack: {packets: [0]}
      - send_trimmed: {packets: [0], rtx: true}
      - expect_nack: {packets: [0]}
        shows: [7.5.3/trim-nack]
      - send_trimmed: {packets: [0], rtx: true}
      - expect_nack: {packets: [0]}
        shows: [7.5.3/trim-nack]

  - id: responder/trim/at-the-last-hop
    summary: A trim at the last hop is NACKed as such, and a plain trim after it is not.
    role: responder
    needs: [trim_nack, trim_last_hop, $encapsulation]
    matrix: {encapsulation: [ipv6, ipv4, srv6], keep: [headers, all]}
    steps:
      - connect: {encapsulation: $encapsulation, settings: {trim_nack: true}}
      - prepare: {packets: 2}
      - send_trimmed: {packets: [0], last_hop: true, keep: $keep}
      - expect_nack: {packets: [0], reasons: [trimmed, trimmed_lasthop]}
        shows: [7.5.3/trim-nack]
      - expect_nack: {packets: [0], reasons: [trimmed_lasthop]}
        shows: [7.5.3/last-hop-reason]
        go_on: true
      - expect_untouched: {packets: [0]}
        shows: [7.5.3/trim-not-executed]
      - send_trimmed: {packets: [1]}
      - expect_nack: {packets: [1], reasons: [trimmed]}
        shows: [7.5.3/trim-nack-reason]

  - id: responder/trim/nacks-turned-off
    summary: A QP whose trim NACKs are off sends none, beside one that has them on.
    role: responder
    needs: [trim_nack]
    when: $max_qps >= 2
    steps:
      - connect: {settings: {trim_nack: false}}
      - connect: {qp: other, settings: {trim_nack: true}}
      - prepare: {packets: 1}
      - prepare: {packets: 1, qp: other}
      - send_trimmed: {packets: [0]}
      - expect_silence: {but: sack}
        shows: [7.5.3/trim-nack-only-if-agreed]
      - send_trimmed: {packets: [0], qp: other}
      - expect_nack: {packets: [0], qp: other}
        shows: [7.5.3/trim-nack]

  - id: responder/trim/nacks-in-one-direction
    summary: A device that has a switch for each direction follows its own, and not the peer's.
    role: responder
    needs: [trim_nack, separate_directions]
    when: $max_qps >= 2
    steps:
      - connect: {settings: {trim_nack: false, peer_trim_nack: true}}
      - connect: {qp: other, settings: {trim_nack: true, peer_trim_nack: false}}
      - prepare: {packets: 1}
      - prepare: {packets: 1, qp: other}
      - send_trimmed: {packets: [0]}
      - expect_silence: {but: sack}
        shows: [7.5.3/trim-nack-only-if-agreed]
      - send_trimmed: {packets: [0], qp: other}
      - expect_nack: {packets: [0], qp: other}
        shows: [7.5.3/trim-nack]

  - id: responder/trim/code-point-is-set
    summary: The code point that is set marks a trim, and the former one marks nothing.
    role: responder
    needs: [trim_nack]
    matrix: {dscp: [1, 63]}
    steps:
      - configure: {dscp_trimmed: $dscp}
        shows: [7.5.3/trimmed-dscp-configurable]
      - connect: {settings: {trim_nack: true}}
      - prepare: {packets: 2}
      - send_trimmed: {packets: [1]}
      - expect_nack: {packets: [1], reasons: [trimmed]}
        shows: [7.5.3/trimmed-dscp-configurable]
      - send: {packets: [0], fields: {ip.dscp: $default_dscp_trimmed}}
      - expect_ack: {}
        shows: [7.5.3/trimmed-dscp-configurable]

  - id: responder/trim/last-hop-code-point-is-set
    summary: The code point that is set marks a last-hop trim, and the former one marks nothing.
    role: responder
    needs: [trim_nack, trim_last_hop]
    matrix: {dscp: [2, 62]}
    steps:
      - configure: {dscp_trimmed_last_hop: $dscp}
        shows: [7.5.3/last-hop-dscp-configurable]
      - connect: {settings: {trim_nack: true}}
      - prepare: {packets: 2}
      - send_trimmed: {packets: [1], last_hop: true}
      - expect_nack: {packets: [1], reasons: [trimmed, trimmed_lasthop]}
        shows: [7.5.3/last-hop-dscp-configurable]
      - send: {packets: [0], fields: {ip.dscp: $default_dscp_trimmed_last_hop}}
      - expect_ack: {}
        shows: [7.5.3/last-hop-dscp-configurable]

  - id: responder/trim/outer-header-on-a-plain-qp
    summary: A trim that shows only in a preserved outer SRv6 header is recognised.
    role: responder
    needs: [ipv6]
    matrix: {form: [srv6, srv6_srh]}
    steps:
      - connect: {encapsulation: ipv6, settings: {trim_nack: false}}
      - prepare: {packets: 1}
      - send_trimmed: {packets: [0], form: $form, keep: all}
      - expect_untouched: {packets: [0]}
        shows: [7.5.3/trim-not-executed]
      - finish: {}
        shows: [7.5.3/trim-detected]

  - id: responder/trim/last-hop-without-nacks
    summary: A packet that was trimmed at the last hop is not received on a QP without trim NACKs either.
    role: responder
    needs: [trim_last_hop]
    matrix: {keep: [headers, all]}
    steps:
      - connect: {settings: {trim_nack: false}}
      - prepare: {packets: 1}
      - send_trimmed: {packets: [0], last_hop: true, keep: $keep}
      - expect_untouched: {packets: [0]}
        shows: [7.5.3/trim-not-executed]
      - finish: {}
        shows: [7.5.3/trim-detected]

  - id: responder/trim/every-kind-is-nacked
    summary: A trim is NACKed whatever the write's opcode, up to the last PSN of a window that has moved.
    role: responder
    needs: [trim_nack, write_imm]
    steps:
      - connect: {settings: {trim_nack: true}}
      - prepare:
          batch:
            - {length: 4}
            - {packets: 3}
            - {opcode: write_imm, packets: 2}
            - {opcode: write_imm, length: 200}
            - {never_sent: 121}
            - {length: 200}
      - send: {packets: [0]}
      - expect_ack: {}
      - send_trimmed: {packets: [128, 1, 2, 3, 5, 6]}
      - expect_nack: {packets: [128, 1, 2, 3, 5, 6]}
        shows: [7.5.3/trim-nack]
