scenarios:
  - id: responder/validation/dropped-silently
    summary: A packet that fails RC's checks has no effect and gets no reply, and its PSN is still free afterwards.
    role: responder
    needs: [$encapsulation]
    matrix:
      encapsulation: [ipv6, ipv4, srv6]
      case:
        - {name: icrc, bad_crc: true, fields: {}, shift: {}}
        - {name: version, bad_crc: false, fields: {bth.tver: 1}, shift: {}}
        - {name: pkey, bad_crc: false, fields: {bth.p_key: 0x8123}, shift: {}}
        - {name: no-such-qp, bad_crc: false, fields: {}, shift: {bth.dqp: 0x55}}
        - {name: qpn-high-byte, bad_crc: false, fields: {}, shift: {bth.dqp: 0x800000}}
        - {name: endpoint-qp, bad_crc: false, fields: {bth.dqp: 2}, shift: {}}
    steps:
      - connect: {encapsulation: $encapsulation}
      - prepare: {length: 16, count: 2}
      - send_unacceptable: {packets: [0], bad_crc: $case.bad_crc, fields: $case.fields, shift: $case.shift}
      - expect_silence: {}
        shows: [6.3.1/validation]
      - expect_untouched: {packets: [0]}
        shows: [6.3.1/validation]
      - send: {packets: [1]}
      - finish: {}
        shows: [6.3.1/validation]

  - id: responder/validation/runt
    summary: A frame that ends inside its BTH is dropped.
    role: responder
    matrix: {cut: [0, 4, 8]}
    steps:
      - connect: {}
      - prepare: {length: 16}
      - send_unacceptable: {packets: [0], cut: $cut}
      - expect_silence: {}
        shows: [6.3.1/validation]
      - finish: {}
        shows: [6.3.1/validation]

  - id: responder/validation/cut-anywhere
    summary: A frame that is shorter than its headers say is dropped, in whichever header it ends.
    role: responder
    needs: [$encapsulation]
    matrix: {encapsulation: [ipv6, ipv4, srv6, srv6_srh]}
    steps:
      - connect: {encapsulation: $encapsulation}
      - prepare: {length: 4}
      - send_beginnings: {packet: 0}
      - expect_silence: {}
        shows: [6.3.1/validation]
      - finish: {}
        shows: [6.3.1/validation]

  - id: responder/validation/reserved-bits-ignored
    summary: Reserved bits of a write's BTH and TSETH do not get it dropped.
    role: responder
    matrix:
      change:
        - {name: bth, fields: {bth.reserved: 1, bth.invariant_reserved: 15}}
        - {name: tseth, fields: {tseth.reserved: 0x7FF}}
    steps:
      - connect: {}
      - prepare: {length: 16}
      - send: {fields: $change.fields, stamp: standard}
      - expect_ack: {}
        shows: [6.3.1/window-accepted]

  - id: responder/validation/foreign-address
    summary: A write that comes from another node than the QP's peer, or is meant for another node, is dropped.
    role: responder
    needs: [$encapsulation]
    matrix: {end: [source, destination], encapsulation: [ipv6, ipv4, srv6]}
    steps:
      - connect: {encapsulation: $encapsulation}
      - prepare: {length: 16}
      - send_unacceptable: {packets: [0], foreign: $end}
      - expect_untouched: {packets: [0]}
        shows: [6.3.1/validation]
      - expect_silence: {}
        shows: [6.3.1/validation]
      - finish: {}
        shows: [6.3.1/validation]

  - id: responder/validation/before-any-error
    summary: A packet that must be dropped does not put the QP in error, even though its R_Key is bad too.
    role: responder
    matrix:
      case:
        - {name: icrc, bad_crc: true, shift: {}, shows: 6.3.1/validation}
        - {name: pkey, bad_crc: false, shift: {bth.p_key: -1}, shows: 6.3.1/validation}
        - {name: beyond-window, bad_crc: false, shift: {bth.psn: 128 * $mpr_resolution}, shows: 6.3.1/outside-window-dropped}
    steps:
      - connect: {}
      - prepare: {length: 16}
      - send_unacceptable: {packets: [0], bad_crc: $case.bad_crc, shift: $case.shift, fields: {reth.r_key: 0x0BADBEEF}}
      - expect_silence: {but: window_nack}
        shows: [$case.shows]
      - finish: {}
        shows: [$case.shows]

  - id: responder/validation/spoilt-probe
    summary: A reliability probe that fails RC's checks is not answered, and the next one is.
    role: responder
    matrix:
      case:
        - {name: icrc, bad_crc: true, fields: {}}
        - {name: version, bad_crc: false, fields: {bth.tver: 1}}
    steps:
      - connect: {}
      - send_probe: {probe_id: 1, bad_crc: $case.bad_crc, fields: $case.fields}
      - expect_silence: {}
        shows: [6.3.1/validation]
      - send_probe: {probe_id: 2}
      - expect_probe_answer: {}
        shows: [7.4.6/probe-answered]

  - id: responder/validation/stray-endpoint-packet
    summary: An endpoint packet that is corrupted, misaddressed, unexpected or of a reserved kind does no harm.
    role: responder
    matrix:
      case:
        - {name: icrc, opcode: endpoint_request, bad_crc: true, fields: {}, foreign: null}
        - {name: version, opcode: endpoint_request, bad_crc: false, fields: {bth.tver: 1}, foreign: null}
        - {name: other-node, opcode: endpoint_request, bad_crc: false, fields: {}, foreign: destination}
        - {name: operation-2, opcode: endpoint_request, bad_crc: false, fields: {erth.op: 2}, foreign: null}
        - {name: operation-3, opcode: endpoint_request, bad_crc: false, fields: {erth.op: 3}, foreign: null}
        - {name: response, opcode: endpoint_response, bad_crc: false, fields: {}, foreign: null}
    steps:
      - connect: {}
      - prepare: {length: 8}
      - send_stray_endpoint_packet:
          {opcode: $case.opcode, bad_crc: $case.bad_crc, fields: $case.fields, foreign: $case.foreign}
      - expect_endpoint_responses: {operation: ev_probe, ids: [1]}
        shows: [7.4.7/id-echoed]
      - finish: {}
        shows: [7.3/connectionless]
