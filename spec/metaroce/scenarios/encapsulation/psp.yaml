# Section 4.1: PSP, whose integrity check value takes the place of the mCRC.
scenarios:
  - id: encapsulation/psp/no-mcrc
    summary: Under PSP a packet ends with its payload and padding, and no two packets share an initialisation vector.
    role: requester
    needs: [psp]
    matrix: {last: [64, 65]}
    steps:
      - connect: {window: 8, encapsulation: psp, measured: false}
        save: qp
      - lose: {packets: [0]}
      - post: {packets: 2, last: $last}
      - expect_completions: {}
      - expect_no_mcrc: {length: $qp.mtu + $last}
        shows: [4.1/psp-without-mcrc]
      - expect_fresh_ivs: {}
        shows: [4.1/ipv6-psp]

  - id: encapsulation/psp/no-mcrc-is-expected
    summary: The last bytes before the integrity check value are delivered as data.
    role: responder
    needs: [psp, send]
    steps:
      - connect: {encapsulation: psp}
      - prepare: {opcode: send, length: 64}
      - send: {}
      - expect_delivered: {}
        shows: [4.1/psp-without-mcrc]

  - id: encapsulation/psp/unauthentic-packets-are-dropped
    summary: A packet with a wrong check value, the wrong key or an unknown SPI has no effect, and the true one then does.
    role: responder
    needs: [psp]
    matrix: {forgery: [icv, key, spi]}
    steps:
      - connect: {encapsulation: psp}
      - prepare: {opcode: write}
      - send_forged: {forgery: $forgery}
      - expect_dropped: {silently: true}
        shows: [4.1/psp-integrity]
      - send: {}
      - expect_delivered: {}

  - id: encapsulation/psp/keys-of-256-bits
    summary: Both directions work with AES-GCM keys of 256 bits.
    role: responder
    needs: [psp]
    steps:
      - connect:
          encapsulation: psp
          qp_settings:
            psp_tx_key: a0a1a2a3a4a5a6a7a8a9aaabacadaeafb0b1b2b3b4b5b6b7b8b9babbbcbdbebf
            psp_rx_key: c0c1c2c3c4c5c6c7c8c9cacbcccdcecfd0d1d2d3d4d5d6d7d8d9dadbdcdddedf
      - prepare: {opcode: write, packets: 2, last: 64}
      - send: {}
      - expect_delivered: {}
        shows: [4.1/ipv6-psp]
      - expect_carried: {}
        shows: [4.1/ipv6-psp]

  - id: encapsulation/psp/keys-of-128-bits
    summary: A device that offers PSP takes AES-GCM keys of 128 bits, which are those of its version 0.
    role: responder
    needs: [psp]
    steps:
      - connect: {encapsulation: psp}
        shows: [4.1/ipv6-psp]
      - prepare: {opcode: write}
      - send: {}
      - expect_delivered: {}
        shows: [4.1/ipv6-psp]

  - id: encapsulation/psp/no-other-port-is-listened-on
    summary: A datagram to another UDP port is not treated as PSP, even if it is correctly encrypted.
    role: responder
    needs: [psp]
    steps:
      - connect: {encapsulation: psp}
      - prepare: {opcode: write}
      - send_unacceptable: {fields: {udp.dport: 1001}}
      - expect_dropped: {}
        shows: [4.1/configure-udp-port]
      - send: {}
      - expect_delivered: {}

  - id: encapsulation/psp/new-keys-after-a-reset
    summary: A QP that is connected again uses its new keys, under the same SPIs unless it chooses its own.
    role: responder
    needs: [psp]
    steps:
      - connect: {encapsulation: psp}
      - prepare: {opcode: write, name: old}
      - send: {}
      - expect_delivered: {}
      - wait: {ns: 100000}
      - reconnect:
          qp_settings: {psp_tx_key: a0a1a2a3a4a5a6a7a8a9aaabacadaeaf, psp_rx_key: c0c1c2c3c4c5c6c7c8c9cacbcccdcecf}
      - prepare: {opcode: write, name: new}
      - send: {messages: [new]}
      - expect_delivered: {messages: [new]}
        shows: [4.1/ipv6-psp]
