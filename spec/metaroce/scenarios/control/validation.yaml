# Control packets pass the checks of section 8.1.5 too, apart from those on QP numbers (section 8.7).
scenarios:
  - id: control/validation/damaged-request
    summary: An echo request that fails the checks on every packet is counted and not answered.
    role: responder
    needs: [echo]
    matrix:
      case:
        - name: crc
          damage: {bad_crc: true, cut: null, fields: {}}
          counter: crc_errors
          dropped: 4.1/discard-bad-crc
          counted: 4.1/count-bad-crc
        - name: version
          damage: {bad_crc: false, cut: null, fields: {base.version: 1}}
          counter: version_errors
          dropped: 8.1.2/discard-bad-version
          counted: 8.1.2/count-bad-version
        - name: base-only
          damage: {bad_crc: false, cut: 12, fields: {}}
          counter: short_packets
          dropped: 8.1.5/discard-short
          counted: 8.1.5/count-short-packets
        - name: no-timestamp
          damage: {bad_crc: false, cut: 16, fields: {}}
          counter: short_packets
          dropped: 8.1.5/discard-short
          counted: 8.1.5/count-short-packets
    steps:
      - connect: {}
      - send_echo: {bad_crc: $case.damage.bad_crc, cut: $case.damage.cut, fields: $case.damage.fields}
      - expect_only_echo_responses: {count: 0}
        shows: [$case.dropped]
      - send_echo: {}
      - expect_echo_payload: {}
      - expect_counter: {name: $case.counter, value: 1}
        shows: [$case.counted]

  - id: control/validation/request-ends-in-echo-header
    summary: A whole control header with part of an echo header, answered or not, leaves later requests working.
    role: responder
    needs: [echo]
    matrix: {bytes: [20, 24]}
    steps:
      - connect: {}
      - send_echo: {cut: $bytes}
      - wait: {ns: 1000000}
      - send_echo: {}
      - expect_echo_payload: {}
        shows: [8.7.1/echoes-payload]

  - id: control/validation/cut-request-counts-at-most-once
    summary: A request that ends inside its echo header is counted as a short packet at most once.
    role: responder
    needs: [echo]
    steps:
      - connect: {}
      - send_echo: {cut: 24}
      - wait: {ns: 1000000}
      - send_echo: {}
      - expect_echo_payload: {}
      - expect_counter: {name: short_packets, value: 0, up_to: 1}
        shows: [8.1.5/count-short-packets]

  - id: control/validation/response-about-nothing-known
    summary: An echo response for a QP or a tag that does not exist gets no reply.
    role: responder
    needs: [echo]
    matrix: {about: [{name: qp, wrong: unknown_qp, tag: 0}, {name: tag, wrong: null, tag: 9}]}
    steps:
      - connect: {}
      - send_echo: {wrong: $about.wrong, tag: $about.tag, fields: {control.type: 1}}
      - expect_only_echo_responses: {count: 0}
        shows: [8.7/unreliable-not-acknowledged]
      - send_echo: {}
      - expect_echo_payload: {}

  - id: control/validation/edge-of-the-flows
    summary: An echo about the last flow gets no error, and one about the next is told that it is unsupported.
    role: responder
    needs: [echo]
    when: min($max_rx_flows, $max_tx_flows) >= 4 and $max_rx_flows < 4096
    steps:
      - connect: {settings: {flow_count: 4}}
      - send_echo: {flow: 3}
      - expect_packet: {opcode: unreliable_control, where: {control.type: 1}, fields: {echo.error_state: 0}}
        shows: [8.7.1/reports-error-state]
        save: response
      - send_echo: {flow: $response.echo.supported_flows}
      - expect_packet: {opcode: unreliable_control, where: {control.type: 1}, fields: {echo.error_state: 6}}
        shows: [8.7.1/reports-error-state]
