# Fields are in wire order, most significant bit first. Adjacent reserved fields of a table are joined.
headers:
  # Table 7-11 lists m before se; the order here is that of the IBTA header, which 6.2.2.1 leaves unchanged.
  - name: bth
    title: Base Transport Header
    section: 6.2.2.1
    bytes: 12
    swap: {fields: [se, m], interpretation: bth-flag-order, reading: table}
    fields:
      - {name: opcode, bits: 8, type: hex}
      - {name: se, bits: 1, brief: true}
      - {name: m, bits: 1}
      - {name: pad, bits: 2}
      - {name: tver, bits: 4, valid: [0]}
      - {name: p_key, bits: 16, type: hex, default: 0xFFFF}
      - {name: variant_reserved, bits: 8, reserved: true}
      - {name: dqp, bits: 24, brief: true}
      - {name: a, bits: 1, brief: true}
      - {name: reserved, bits: 1, reserved: true}
      - {name: rtx, bits: 1, brief: true}
      - {name: ts, bits: 1}
      - {name: invariant_reserved, bits: 4, reserved: true}
      - {name: psn, bits: 24, brief: true}

  - name: meth
    title: Message Extended Transport Header
    section: 6.2.2.4
    bytes: 4
    fields:
      - {name: rqmsn, bits: 16}
      - {name: msn, bits: 16, brief: true}

  - name: tseth
    title: Timestamp Extended Header
    section: 6.2.2.3
    bytes: 4
    when: {field: bth.ts, is: [1]}
    fields:
      - {name: tx_timestamp, bits: 16, brief: true}
      - {name: tsr, bits: 1}
      - {name: reserved, bits: 11, reserved: true}
      - {name: ftype, bits: 4, default: 1}

  # Table 7-15 has six more reserved bits before cc_type. They would misalign the rest (see seth-size).
  - name: seth
    title: Reliability SACK Header
    section: 7.5.5.5
    bytes: 28
    fields:
      - {name: reserved, bits: 9, reserved: true}
      - {name: m, bits: 2, codes: path_mark, brief: true}
      - {name: reserved2, bits: 3, reserved: true}
      - {name: pr, bits: 1, brief: true}
      - {name: reserved3, bits: 1, reserved: true}
      - {name: ack_psn_offset, bits: 16, type: signed, brief: true}  # the probe's id when pr is set
      - {name: entropy, bits: 32, type: hex, brief: true}
      - {name: spdcid, bits: 16}
      - {name: dpdcid, bits: 16}
      - {name: reserved4, bits: 8, reserved: true}
      - {name: cack_psn, bits: 24, brief: true}
      - {name: cc_type, bits: 4}
      - {name: cc_fl, bits: 4}
      - {name: mpr, bits: 8}
      - {name: sack_offset, bits: 16, type: signed, brief: true}
      - {name: sack_bitmap, bits: 64, type: hex, brief: true}

  - name: cc_state
    title: Congestion Control State
    section: 7.5.5.4
    bytes: 8
    fields:
      - {name: tx_timestamp, bits: 16}
      - {name: reserved, bits: 1, reserved: true}
      - {name: ooo_count, bits: 15, brief: true}
      - {name: restore_cwnd, bits: 1, brief: true}
      - {name: rcv_cwnd_pen, bits: 7}
      - {name: rcvd_bytes, bits: 24, brief: true}

  - name: neth
    title: Reliability NACK Header
    section: 7.5.5.6
    bytes: 20
    fields:
      - {name: reserved, bits: 16, reserved: true}
      - {name: nack_reason, bits: 8, codes: nack_reason, default: 1, brief: true}
      - {name: vendor_info, bits: 8}
      - {name: entropy, bits: 32, type: hex, brief: true}
      - {name: spdcid, bits: 16}
      - {name: dpdcid, bits: 16}
      - {name: reserved2, bits: 8, reserved: true}
      - {name: nack_psn, bits: 24, brief: true}
      - {name: cc_type, bits: 4, default: 2}
      - {name: cc_fl, bits: 4}
      - {name: reserved3, bits: 8, reserved: true}
      - {name: tx_timestamp, bits: 16}

  - name: peth
    title: Reliability Probe Header
    section: 7.5.5.7
    bytes: 16
    fields:
      - {name: reserved, bits: 24, reserved: true}
      - {name: vendor_info, bits: 8}
      - {name: probe_id, bits: 16, brief: true}
      - {name: reserved2, bits: 16, reserved: true}
      - {name: spdcid, bits: 16}
      - {name: dpdcid, bits: 16}
      - {name: tx_timestamp, bits: 16}
      - {name: tsr, bits: 1}
      - {name: reserved3, bits: 11, reserved: true}
      - {name: ftype, bits: 4}

  - name: erth
    title: Endpoint Request Header
    section: 7.5.6.1
    bytes: 16
    fields:
      - {name: reserved, bits: 14, reserved: true}
      - {name: op, bits: 2, codes: endpoint_op, brief: true}
      - {name: reserved2, bits: 8, reserved: true}
      - {name: vendor_info, bits: 8}
      - {name: port_status_mask, bits: 32, type: hex, brief: true}
      - {name: reserved3, bits: 32, reserved: true}
      - {name: tx_timestamp, bits: 16}
      - {name: tsr, bits: 1}
      - {name: reserved4, bits: 11, reserved: true}
      - {name: ftype, bits: 4}

  # Table 7-23 leaves the first word 18 bits short; reserved2 completes it (see eeth-size).
  - name: eeth
    title: Endpoint Response Header
    section: 7.5.6.2
    bytes: 36
    fields:
      - {name: reserved, bits: 12, reserved: true}
      - {name: op, bits: 2, codes: endpoint_op, brief: true}
      - {name: reserved2, bits: 18, reserved: true}
      - {name: reserved3, bits: 64, reserved: true}
      - {name: reserved4, bits: 64, reserved: true}
      - {name: reserved5, bits: 64, reserved: true}
      - {name: tx_timestamp, bits: 16, brief: true}
      - {name: reserved6, bits: 16, reserved: true}
      - {name: reserved7, bits: 32, reserved: true}
