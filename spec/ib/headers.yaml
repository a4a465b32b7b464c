# InfiniBand's transport headers. A protocol takes those that it names under `headers_from` in its protocol.yaml.
# Fields are in wire order, most significant bit first.
headers:
  # MRC has its own, which gives two of the reserved bits a meaning.
  - name: bth
    title: Base Transport Header
    section: IBTA 9.2
    bytes: 12
    fields:
      - {name: opcode, bits: 8, type: hex}
      - {name: se, bits: 1, brief: true}
      - {name: m, bits: 1}
      - {name: pad, bits: 2}
      - {name: tver, bits: 4, valid: [0]}
      - {name: p_key, bits: 16, type: hex, default: 0xFFFF}
      - {name: fecn, bits: 1}
      - {name: becn, bits: 1}
      - {name: variant_reserved, bits: 6, reserved: true}
      - {name: dqp, bits: 24, brief: true}
      - {name: a, bits: 1, brief: true}
      - {name: invariant_reserved, bits: 7, reserved: true}
      - {name: psn, bits: 24, brief: true}

  - name: reth
    title: RDMA Extended Transport Header
    section: IBTA 9.3.3
    bytes: 16
    fields:
      - {name: va, bits: 64, type: hex, brief: true}
      - {name: r_key, bits: 32, type: hex}
      - {name: dmalen, bits: 32, brief: true}

  - name: immdt
    title: Immediate Data
    section: IBTA 9.3.6
    bytes: 4
    fields:
      - {name: value, bits: 32, type: hex, brief: true}

  # Each protocol lists the syndromes that it has, in its own `codes`.
  - name: aeth
    title: ACK Extended Transport Header
    section: IBTA 9.3.5
    bytes: 4
    fields:
      - {name: syndrome, bits: 8, codes: syndrome, default: 0x1F, brief: true}
      - {name: msn, bits: 24, brief: true}
