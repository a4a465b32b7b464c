# Acks that are built in unusual ways, all of which a sender has to take.
scenarios:
  - id: requester/acks/short-vector
    summary: A SACK whose vector stops after the word with Max FSN is taken, Cumulative FSN and all.
    role: requester
    needs: [write]
    when: $tx_window > $size.highest
    matrix:
      size:
        - {name: one-word, highest: 3, bytes: 4}
        - {name: one-full-word, highest: 32, bytes: 4}
        - {name: two-words, highest: 33, bytes: 8}
        - {name: seven-words, highest: 3, bytes: 28}
    steps:
      - connect: {window: $size.highest + 1}
      - hold: {}
      - post: {packets: 1}
      - expect_sent: {}
      - post: {packets: $size.highest}
      - expect_sent: {}
      - send_ack: {through: 0, received_from: 2, highest: $size.highest, fields: {saeth.vector_bytes: $size.bytes}}
      - expect_completions: {messages: [0], at_once: true}
        shows: [8.5/accept-short-vector]
      - expect_resends: {optional: [1]}
        shows: [8.5/accept-short-vector]

  - id: requester/acks/uncalled-vector-is-ignored
    summary: An in-order ack that carries vectors is taken, and the bits in them mean nothing.
    role: requester
    needs: [write]
    matrix:
      vectors:
        - {name: zeroed-fsn, fields: {saeth.vector_bytes: 32}}
        - {name: zeroed-both, fields: {saeth.vector_bytes: 64}}
        - {name: fsn-bits, fields: {saeth.fsn_vector: 3}}
        - {name: rnr-bits, fields: {saeth.rnr_vector: 3}}
    steps:
      - connect: {window: 3}
      - hold: {}
      - post: {count: 3, packets: 1}
      - expect_sent: {}
      - send_ack: {through: 0, fields: $vectors.fields}
      - expect_completions: {messages: [0], at_once: true}
        shows: [8.5/ignore-uncalled-vector]
      - expect_pending: {messages: [1, 2]}
        shows: [8.5/ignore-uncalled-vector]
      - expect_timeout: {}
        shows: [8.5/ignore-uncalled-vector]
      - expect_burst: {packets: [1, 2]}
        shows: [8.5/ignore-uncalled-vector]

  - id: requester/acks/rnr-vector-on-a-sack-is-ignored
    summary: An RNR vector on a SACK refuses nothing, so the packet that it marks keeps its FSN.
    role: requester
    needs: [write]
    steps:
      - connect: {window: 3}
      - hold: {times: 1}
      - post: {count: 3, packets: 1}
      - expect_sent: {}
      - send_ack: {through: 0, received: [2], fields: {saeth.rnr_vector: 1}}
      - expect_completions: {}
        shows: [8.5/ignore-uncalled-vector]
      - expect_resends: {packets: [1], optional: [2]}
        shows: [8.5/ignore-uncalled-vector]

  - id: requester/acks/odd-but-valid
    summary: An unusual but valid ack is accepted, since only six conditions allow an ack to be dropped.
    role: requester
    needs: [write]
    matrix:
      oddity:
        - name: reserved-bits
          fields: {base.reserved: 0xFF, saeth.reserved: 0xF, saeth.reserved2: 0xFF, saeth.reserved3: 0xFFFF}
          shows: 8/accept-reserved
        - {name: highest-rate, fields: {saeth.rate_hints: 0xFFFF}, shows: 4.2.3/only-six-discards}
        - {name: unknown-ports, fields: {saeth.active_port_set: 0xFFFF}, shows: 4.2.3/only-six-discards}
        - {name: more-marks-than-packets, fields: {saeth.cnp: 15}, shows: 4.2.3/only-six-discards}
        - {name: other-source-port, fields: {udp.sport: 2766}, shows: 4.2.3/only-six-discards}
        - {name: other-class, fields: {ip.dscp: 46, ip.ecn: 3}, shows: 4.2.3/only-six-discards}
        - {name: sack-without-holes, fields: {saeth.status: 1}, shows: 4.2.3/only-six-discards}
        - {name: sack-without-vector, fields: {saeth.status: 1, saeth.vector_bytes: 0}, shows: 8.5/process-cfsn}
        - {name: brnr-without-bits, fields: {saeth.status: 0x40}, shows: 8.5/process-cfsn}
        - {name: bytes-beyond-the-vectors, fields: {saeth.vector_bytes: 72}, shows: 4.2.3/only-six-discards}
    steps:
      - connect: {window: 1}
      - hold: {}
      - post: {packets: 1}
      - expect_sent: {}
      - send_ack: {through: 0, fields: $oddity.fields}
      - expect_completions: {at_once: true}
        shows: [$oddity.shows]

  - id: requester/acks/reserved-bits-are-no-marks
    summary: The reserved bits beside CNP report no congestion, so the window stays open.
    role: requester
    needs: [write]
    steps:
      - connect: {window: 8, settings: {qwnd_min: 1}}
      - set_receiver: {ack_fields: {saeth.reserved: 0xF, saeth.reserved2: 0xFF}}
      - post: {packets: 8}
      - expect_completions: {}
        shows: [8/accept-reserved]
      - hold: {}
      - post: {packets: 6}
      - expect_sent: {}
        shows: [8/accept-reserved]

  - id: requester/acks/reserved-bits-are-no-rate
    summary: The reserved bits beside the rate hint add nothing to it, so a window that a low hint has closed stays closed.
    role: requester
    needs: [write]
    when: $link_gbps >= 10
    steps:
      - connect: {window: 32, settings: {qwnd_min: 1, fwnd_floor: 1, omega_ns: 0}}
      - set_receiver: {rate_hint: 1}
      - post: {packets: 64}
      - expect_completions: {}
      - hold: {}
      - post: {count: 24, length: 8}
      - expect_unsent: {messages: [24]}
      - set_receiver: {ack_fields: {saeth.reserved3: 0xFFFF}}
      - heal: {}
      - post: {packets: 32}
      - expect_completions: {}
      - hold: {}
      - post: {count: 24, length: 8}
      - expect_unsent: {messages: [49]}
        shows: [8/accept-reserved]

  - id: requester/acks/unknown-tag-is-no-ground
    summary: An ack that names a tag which the sender does not have still acknowledges its FSNs, whatever its CDMSN.
    role: requester
    needs: [write]
    steps:
      - connect: {window: 2}
      - hold: {}
      - post: {packets: 2}
      - expect_sent: {}
      - send_ack: {through: 0, tag: 200, cdmsn: 5000}
      - expect_timeout: {}
      - expect_burst: {packets: [1]}
        shows: [4.2.3/only-six-discards]
