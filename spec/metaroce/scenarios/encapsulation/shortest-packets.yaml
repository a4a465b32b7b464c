# A MAC fills a short frame to 60 bytes. The fill is no part of the packet.
scenarios:
  - id: encapsulation/shortest/rnr-cancel
    summary: An RNR-Cancel, the shortest packet of all, is understood in each encapsulation.
    role: requester
    needs: [send, $over]
    matrix:
      over: &encapsulations [ipv4, ipv4_no_udp, ipv6_no_udp, ethernet, esun, psp]
    steps:
      - connect: {window: 1, encapsulation: $over}
      - hold: {times: 1}
      - post: {opcode: send, length: 1}
      - expect_sent: {}
      - send_ack: {through: -1, refused: [0], backoff: 15}
      - wait: {}
      - send_cancel: {}
      - expect_completions: {at_once: true}
        shows: [4.10.1/cancel-resumes]

  - id: encapsulation/shortest/empty-send
    summary: A send without data, the shortest data packet, is delivered in each encapsulation.
    role: responder
    needs: [send, $over]
    matrix: {over: *encapsulations}
    steps:
      - connect: {encapsulation: $over}
      - prepare: {opcode: send, length: 0}
      - send: {}
      - expect_delivered: {}
        shows: [8.2.3/zero-byte-permitted]
