scenarios:
  - id: requester/cancel/ends-a-brnr
    summary: An RNR-Cancel has the refused message sent at once, for any Posted CSN that covers it.
    role: requester
    needs: [send]
    when: $csn <= $max_initial_csn
    matrix: {csn: [0, 255, 65535], receives: [1, 3]}
    steps:
      - connect: {window: 2, settings: {initial_tx_csn: $csn}}
      - hold: {times: 1}
      - post: {opcode: send, packets: 2}
      - expect_sent: {}
      - send_ack: {through: -1, refused: [0, 1], backoff: 15}
      - wait: {}
      - send_cancel: {receives: $receives}
      - start_clock: {}
      - expect_retry: {}
        shows: [4.10.1/cancel-resumes]
      - expect_completions: {at_once: true}
        shows: [4.10.1/cancel-resumes]

  - id: requester/cancel/ignores-reserved-bits
    summary: An RNR-Cancel counts whatever its reserved fields hold.
    role: requester
    needs: [send]
    steps:
      - connect: {window: 1}
      - hold: {times: 1}
      - post: {opcode: send, packets: 1}
      - expect_sent: {}
      - send_ack: {through: -1, refused: [0], backoff: 15}
      - wait: {}
      - send_cancel: {fields: {base.reserved: 0xFF, rnr_cancel.reserved: 0xFFFF}}
      - expect_completions: {at_once: true}
        shows: [8/accept-reserved, 4.10.1/cancel-resumes]

  - id: requester/cancel/from-a-stranger
    summary: An RNR-Cancel that fails the checks common to all packets ends no hold.
    role: requester
    needs: [send]
    matrix:
      fault:
        - {name: source-qp, fields: {base.src_qp: 0x123456}, shows: 5.2.4/validate-source-qp}
        - {name: version, fields: {base.version: 1}, shows: 8.1.2/discard-bad-version}
    steps:
      - connect: {window: 1}
        save: link
      - hold: {times: 1}
      - post: {opcode: send, packets: 1}
      - expect_sent: {}
      - send_ack: {through: -1, refused: [0], backoff: $link.backoff}
      - start_clock: {}
      - send_cancel: {fields: $fault.fields}
      - expect_held: {until_ns: $link.backoff_ns // 2}
        shows: [$fault.shows]
      - expect_completions: {}
        shows: [8.5.6/brnr-resumes-after-backoff]

  - id: requester/cancel/with-nothing-held
    summary: An RNR-Cancel that finds nothing held is forgotten, and does not shorten the next hold.
    role: requester
    needs: [send]
    matrix:
      rnr:
        - {name: brnr, status: 0x40, refused: [0], through: -1}
        - {name: hrnr, status: 0x20, refused: [], through: 0}
    steps:
      - connect: {window: 1}
        save: link
      - hold: {times: 1}
      - post: {opcode: send, packets: 1}
      - expect_sent: {}
      - send_cancel: {}
      - expect_resends: {}
        shows: [4.10.1/idle-cancel-dropped]
      - send_ack:
          through: $rnr.through
          refused: $rnr.refused
          cdmsn: $rnr.through
          fields: {saeth.status: $rnr.status + $link.backoff}
          pretend: true
      - start_clock: {}
      - expect_held: {until_ns: $link.backoff_ns // 2}
        shows: [4.10.1/idle-cancel-dropped]
      - expect_completions: {}
        shows: [4.4.1/can-retransmit-all]

  - id: requester/cancel/for-a-tag-that-is-not-held
    summary: An RNR-Cancel for a tag that is not held, or does not exist, leaves another tag's hold alone.
    role: requester
    needs: [send, tags]
    when: $max_tags > 1
    matrix: {tag: [0, 9]}
    steps:
      - connect: {window: 1, tags: [1]}
        save: link
      - hold: {times: 1}
      - post: {opcode: send, tag: 1, packets: 1}
      - expect_sent: {}
      - send_ack: {through: -1, refused: [0], backoff: $link.backoff}
      - start_clock: {}
      - send_cancel: {tag: $tag}
      - expect_held: {until_ns: $link.backoff_ns // 2}
        shows: [4.10.1/idle-cancel-dropped]
      - expect_completions: {}
        shows: [8.5.6/brnr-resumes-after-backoff]

  - id: requester/cancel/idle-one-sets-no-limit
    summary: The Posted CSN of an RNR-Cancel that found nothing held does not keep later sends back.
    role: requester
    needs: [send]
    steps:
      - connect: {window: 4}
        save: link
      - send_cancel: {receives: 1}
      - wait: {}
      - post: {opcode: send, count: 4, packets: 1}
      - expect_completions: {within_ns: 4 * $link.round_trip_ns}
        shows: [4.10.1/idle-cancel-dropped]

  - id: requester/cancel/ends-an-hrnr
    summary: An RNR-Cancel ends an HRNR's hold at once.
    role: requester
    needs: [$op]
    matrix: {op: [write, send]}
    steps:
      - connect: {window: 2}
      - hold: {times: 1}
      - post: {opcode: $op, packets: 2}
      - expect_sent: {}
      - send_nak: {status: 0x2F}
      - wait: {}
      - send_cancel: {}
      - start_clock: {}
      - expect_retry: {}
        shows: [4.10.1/cancel-resumes]
      - expect_completions: {}
        shows: [4.4.1/can-retransmit-all]

  - id: requester/cancel/one-frees-all-tags
    summary: The one RNR-Cancel after an HRNR, which names tag 0, lets every tag send.
    role: requester
    needs: [send, tags]
    when: $max_tags > 2
    steps:
      - connect: {window: 4, tags: [1, 2]}
      - hold: {packets: [0], times: 1}
      - post: {opcode: send, tag: 1, packets: 1}
      - expect_sent: {}
      - send_nak: {status: 0x2F}
      - wait: {}
      - post: {opcode: send, tag: 2, packets: 1}
      - post: {opcode: send, tag: 0, packets: 1}
      - wait: {}
      - send_cancel: {}
      - expect_completions: {at_once: true}
        shows: [4.10.1/cancel-resumes-all-tags]

  - id: requester/cancel/ends-both-holds-of-tag-0
    summary: A cancel that names tag 0 lets it send when a BRNR and an HRNR both hold it.
    role: requester
    needs: [send, write]
    steps:
      - connect: {window: 2}
      - hold: {times: 1}
      - post: {opcode: [write, send], packets: 1}
      - expect_sent: {}
      - send_ack: {through: -1, refused: [1], backoff: 15}
      - send_nak: {status: 0x2F}
      - wait: {}
      - send_cancel: {}
      - expect_completions: {}
        shows: [4.10.1/cancel-resumes]

  - id: requester/cancel/idle-one-sets-no-rate
    summary: The rate hint of an RNR-Cancel that found nothing held does not close the window.
    role: requester
    needs: [write]
    when: $link_gbps >= 10
    steps:
      - connect: {window: 16, settings: {qwnd_min: 1, fwnd_floor: 1, omega_ns: 0}}
      - send_cancel: {fields: {rnr_cancel.rate_hints: 1}}
      - wait: {}
      - post: {packets: 32}
      - expect_completions: {}
      - hold: {}
      - post: {packets: 12}
      - expect_sent: {}
        shows: [4.10.1/idle-cancel-dropped]

  - id: requester/cancel/just-before-the-hold
    summary: An RNR-Cancel that overtakes its BRNR or HRNR has no effect, so the RNR that follows still pauses the sender.
    role: requester
    needs: [send]
    matrix:
      rnr:
        - {name: brnr, status: 0x40, refused: [0], through: -1}
        - {name: hrnr, status: 0x20, refused: [], through: 0}
    steps:
      - connect: {window: 1}
        save: link
      - hold: {times: 1}
      - post: {opcode: send, packets: 1}
      - expect_sent: {}
      - send_cancel: {}
      - wait: {}
      - send_ack:
          through: $rnr.through
          refused: $rnr.refused
          cdmsn: $rnr.through
          fields: {saeth.status: $rnr.status + $link.backoff}
          pretend: true
      - start_clock: {}
      - expect_held: {until_ns: $link.backoff_ns // 2}
        shows: [4.10.1/idle-cancel-dropped]
      - expect_completions: {}
        shows: [4.4.1/can-retransmit-all]
