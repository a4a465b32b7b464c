# Those that MRC has too are in spec/ib/. Fields are in wire order, most significant bit first.
headers:
  - name: atomiceth
    title: Atomic Extended Transport Header
    section: atomic
    bytes: 28
    fields:
      - {name: va, bits: 64, type: hex, brief: true}
      - {name: r_key, bits: 32, type: hex}
      - {name: swap_add, bits: 64, type: hex, brief: true}
      - {name: compare, bits: 64, type: hex}

  - name: atomicacketh
    title: Atomic Acknowledge Extended Transport Header
    section: atomic
    bytes: 8
    fields:
      - {name: original, bits: 64, type: hex, brief: true}

  - name: ieth
    title: Invalidate Extended Transport Header
    section: framing
    bytes: 4
    fields:
      - {name: r_key, bits: 32, type: hex, brief: true}

  - name: cnp
    title: Congestion Notification Packet
    section: congestion
    bytes: 16
    fields:
      - {name: reserved, bits: 64, reserved: true}
      - {name: reserved2, bits: 64, reserved: true}
