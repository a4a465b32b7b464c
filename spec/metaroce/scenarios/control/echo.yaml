# Section 8.7.1. The rules compare every response with its request, and judge flow counts and port sets.
scenarios:
  - id: control/echo/payload-comes-back
    summary: An echo request is answered once with its payload, from none to nearly an MTU, and is not acknowledged.
    role: responder
    needs: [echo]
    matrix: {length: [0, 4, 64, 1000]}
    steps:
      - connect: {}
      - send_echo: {length: $length}
      - expect_echo_payload: {}
        shows: [8.7.1/echoes-payload, 9.1/control-packets]
      - expect_only_echo_responses: {count: 1}
        shows: [8.7/unreliable-not-acknowledged]

  - id: control/echo/in-every-encapsulation
    summary: Echo works in each encapsulation, where padding up to the shortest frame comes back as payload.
    role: responder
    needs: [echo, $encapsulation]
    matrix: {encapsulation: [ipv4, psp, ipv6_no_udp, ipv4_no_udp, ethernet, esun], length: [0, 32]}
    when: $length or $encapsulation in ['ethernet', 'esun']
    steps:
      - connect: {encapsulation: $encapsulation}
      - send_echo: {length: $length}
      - expect_echo_payload: {}
        shows: [8.7.1/echoes-payload]

  - id: control/echo/extreme-fields
    summary: Identifiers and timestamps of all zeros and all ones come back, and reserved bits are ignored.
    role: responder
    needs: [echo]
    matrix:
      request:
        - {name: zeros, fields: {control.response_id: 0, control.timestamp: 0}, row: 8.7.1/echoes-payload}
        - {name: ones, fields: {control.response_id: 0xFFFF, control.timestamp: 0xFFFFFFFF}, row: 8.7.1/echoes-payload}
        - {name: reserved, fields: {base.reserved: 0xFF, echo.reserved: 0xFFFF}, row: 8/accept-reserved}
    steps:
      - connect: {}
      - send_echo: {}
      - expect_echo_payload: {}
      - send_echo: {fields: $request.fields}
      - expect_echo_payload: {}
        shows: [$request.row]

  - id: control/echo/healthy-flow-and-tag
    summary: A request about a flow and a tag that exist gets no error.
    role: responder
    needs: [echo]
    matrix:
      about:
        - {name: first, flow: 0, tags: [], tag: 0}
        - {name: flow, flow: 2, tags: [], tag: 0}
        - {name: tag, flow: 0, tags: [3], tag: 3}
    steps:
      - connect: {flows: $about.flow + 1, tags: $about.tags}
      - send_echo: {flow: $about.flow, tag: $about.tag}
      - expect_echo_payload: {}
        shows: [8.7.1/echoes-payload]
      - expect_packet: {opcode: unreliable_control, where: {control.type: 1}, fields: {echo.error_state: 0}}
        shows: [8.7.1/reports-error-state]

  - id: control/echo/error-states
    summary: The response names what is wrong with the QP, tag, source address or flow that was asked about.
    role: responder
    needs: [echo]
    when: $about.flow < 4096
    matrix:
      about:
        - {name: unknown-qp, wrong: unknown_qp, tag: 0, flow: 0, states: [1]}
        - {name: unknown-tag, wrong: null, tag: 9, flow: 0, states: [3]}
        - {name: stranger, wrong: stranger, tag: 0, flow: 0, states: [4]}
        - {name: flow-too-large, wrong: null, tag: 0, flow: $max_rx_flows, states: [6]}
        - {name: several, wrong: stranger, tag: 9, flow: $max_rx_flows, states: [3, 4, 5, 6]}
    steps:
      - connect: {}
      - send_echo: {wrong: $about.wrong, tag: $about.tag, flow: $about.flow}
      - expect_echo_payload: {}
        shows: [8.7.1/reports-error-state]
      - expect_packet: {opcode: unreliable_control, where: {control.type: 1}, fields: {echo.error_state: $about.states}}
        shows: [8.7.1/reports-error-state]

  - id: control/echo/address-of-another-port
    summary: A request that reaches a port which the QP does not use is told so.
    role: responder
    needs: [echo, multi_port]
    when: $ports >= 2
    steps:
      - connect: {}
      - send_echo: {wrong: other_port}
      - expect_echo_payload: {}
        shows: [8.7.1/reports-error-state]
      - expect_packet: {opcode: unreliable_control, where: {control.type: 1}, fields: {echo.error_state: 5}}
        shows: [8.7.1/reports-error-state]

  - id: control/echo/qp-that-is-not-ready
    summary: A QP that is not yet ready, or has failed, can still be asked about.
    role: responder
    needs: [echo]
    matrix: {state: [{name: init, first: init, then: rtr}, {name: error, first: rts, then: error}]}
    steps:
      - connect: {state: $state.first}
      - send_echo: {}
      - expect_echo_payload: {}
        shows: [8.7.1/reports-error-state]
      - call: {op: set_state, qp: qp, state: $state.then}
      - send_echo: {}
      - expect_echo_payload: {}
        shows: [8.7.1/reports-error-state]

  - id: control/echo/own-flow-count
    summary: The response gives the receive flows of the responder, not the request's number or its own transmit flows.
    role: responder
    needs: [echo]
    when: $max_rx_flows >= 5
    steps:
      - connect: {settings: {rx_flow_count: 5, tx_flow_count: 1}}
      - send_echo: {fields: {echo.supported_flows: 2}}
      - expect_echo_payload: {}
        shows: [8.7.1/echoes-payload]

  - id: control/echo/own-port-set
    summary: The response shows the responder's ports, with a lost link cleared, whatever the request showed.
    role: responder
    needs: [echo, multi_port, active_port_set]
    steps:
      - connect: {ports: 2}
      - set_link: {port: 0, up: false}
      - send_echo: {path: 1, fields: {echo.active_port_set: 1}}
      - expect_echo_payload: {}
      - expect_packet:
          opcode: unreliable_control
          where: {control.type: 1}
          fields: {echo.active_port_set: {bits_clear: [0], bits_set: [1]}}
        shows: [8.7.1/echo-own-port-set]

  - id: control/echo/response-is-not-answered
    summary: An echo response that nobody asked for gets no reply, so two devices cannot keep one going.
    role: responder
    needs: [echo]
    steps:
      - connect: {}
      - send_echo: {fields: {control.type: 1}}
      - expect_only_echo_responses: {count: 0}
        shows: [8.7/unreliable-not-acknowledged]
      - send_echo: {}
      - expect_echo_payload: {}

  - id: control/echo/takes-no-sequence-number
    summary: An echo in the middle of a message leaves the flow's and the tag's numbers alone.
    role: responder
    needs: [echo]
    steps:
      - connect: {}
      - prepare: {opcode: write, packets: 3, last: 64}
      - send: {packets: [0]}
      - send_echo: {}
      - expect_echo_payload: {}
        shows: [8.7.1/echoes-payload]
      - send: {}
      - expect_exact_ack: {}
        shows: [8.7/unreliable-not-acknowledged]

  - id: control/echo/request-about-nothing-in-particular
    summary: An echo request of the device that concerns no particular flow has flow ID 0, and its answer is reported.
    role: requester
    needs: [echo]
    matrix: {length: [0, 5, 16]}
    steps:
      - connect: {}
      - ask_for_echo: {length: $length}
        save: id
        shows: [9.1/control-packets]
      - expect_packet:
          opcode: unreliable_control
          where: {control.type: 0, control.response_id: $id}
          fields: {base.flow_id: 0}
        shows: [8.7/control-flow-zero]
      - answer_echo: {error_state: 3, flows: 7}
        shows: [9.1/control-packets]

  - id: control/echo/other-type-is-no-answer
    summary: A control packet of another type is not taken for the answer to an echo request.
    role: requester
    needs: [echo]
    steps:
      - connect: {}
      - ask_for_echo: {}
      - answer_echo: {error_state: 3, decoy: true}
        shows: [9.1/control-packets]

  - id: control/echo/request-is-not-repeated
    summary: A request that gets no answer is not retransmitted.
    role: requester
    needs: [echo]
    steps:
      - connect_in_lockstep: {}
      - ask_for_echo: {}
        save: asked
      - expect_packet: {opcode: unreliable_control, where: {control.type: 0, control.response_id: $asked}}
      - wait_for_rto: {}
      - expect_no_packet: {opcode: unreliable_control, where: {control.type: 0, control.response_id: $asked}}
        shows: [8.7/unreliable-not-acknowledged]

  - id: control/echo/request-about-a-flow-and-tag
    summary: A request names the flow and the tag that it asks about, and gives the sender's transmit flows.
    role: requester
    needs: [echo]
    matrix: {about: [{name: flow, flow: 2, tags: [], tag: 0}, {name: tag, flow: 0, tags: [2], tag: 2}]}
    when: $max_tx_flows >= 3
    steps:
      - connect: {tags: $about.tags, settings: {tx_flow_count: 3}}
      - ask_for_echo: {flow: $about.flow, tag: $about.tag}
        save: id
      - expect_packet:
          opcode: unreliable_control
          where: {control.type: 0, control.response_id: $id}
          fields: {base.flow_id: $about.flow, echo.tag: $about.tag}
        shows: [8.7.1/request-names-flow-and-tag]
      - answer_echo: {}
        shows: [9.1/control-packets]
