# Section 8.7: reliable control is a message like any other.
scenarios:
  - id: control/reliable/delivered-once
    summary: A reliable control message, empty or not, is acknowledged and delivered once however often it comes.
    role: responder
    needs: [reliable_control]
    matrix: {length: [0, 5, 64]}
    steps:
      - connect: {}
      - send_reliable_control: {length: $length}
      - expect_control_delivered: {count: 1}
        shows: [8.7/control-is-a-message, 8.7/reliable-control]
      - send_reliable_control: {again: true}
      - expect_control_delivered: {count: 1}
        shows: [8.7/control-is-a-message, 8.7/reliable-control]

  - id: control/reliable/takes-an-msn-and-no-receive
    summary: A send after a reliable control message has the next MSN and the first receive.
    role: responder
    needs: [reliable_control, send]
    steps:
      - connect: {flows: 2}
      - send_reliable_control: {}
      - expect_control_delivered: {count: 1}
        shows: [8.7/control-is-a-message, 8.7/reliable-control]
      - prepare: {opcode: send, flows: [1]}
      - send: {}
      - expect_delivered: {}
        shows: [8.7/control-is-a-message, 8.7/reliable-control]

  - id: control/reliable/from-the-wrong-qp
    summary: Unlike an echo, a reliable control message from another QP is dropped.
    role: responder
    needs: [reliable_control]
    steps:
      - connect: {}
      - send_reliable_control: {stranger: true}
      - expect_control_delivered: {count: 0}
        shows: [5.2.4/validate-source-qp]
      - send_reliable_control: {again: true}
      - expect_control_delivered: {count: 1}

  - id: control/reliable/sent-until-acknowledged
    summary: The device sends its reliable control message again when it is lost, and goes on with the next MSN.
    role: requester
    needs: [reliable_control]
    matrix: {length: [0, 5, 64]}
    steps:
      - connect_in_lockstep: {}
      - ask_for_reliable_control: {length: $length, copies: 2}
        shows: [8.7/control-is-a-message, 8.7/reliable-control]
      - ack_rounds: {}
      - transfer_held: {packets: 2}
        shows: [8.7/control-is-a-message, 8.7/reliable-control]

  - id: control/reliable/sent-again-after-an-hrnr
    summary: A reliable control message that an HRNR refused is sent again, and the work behind it completes.
    role: requester
    needs: [reliable_control, write]
    steps:
      - connect: {window: 2}
      - steer: {action: hrnr, times: 1, backoff: 1}
      - ask_for_reliable_control: {copies: 2}
        shows: [8.7/control-is-a-message]
      - post: {length: 8}
      - expect_completions: {}
        shows: [8.7/control-is-a-message]

  - id: control/reliable/holds-later-completions
    summary: A send waits for a reliable control message before it that was lost.
    role: responder
    needs: [reliable_control, send]
    when: $msn_window > 1
    steps:
      - connect: {flows: 2}
      - send_reliable_control: {lost: true}
      - prepare: {opcode: send, flows: [1]}
      - send: {}
      - expect_completed: {messages: []}
        shows: [3.3.1/ordered-completion]
      - send_reliable_control: {again: true}
      - expect_delivered: {}
        shows: [8.7/control-is-a-message]

  - id: control/reliable/unimplemented
    summary: On a device without reliable control, its opcode is an invalid request and a QP error.
    role: responder
    needs: [write]
    when: not $has_reliable_control
    steps:
      - connect: {}
      - prepare: {opcode: write}
      - send_unacceptable: {opcode: 0xDE, may_accept: true}
      - expect_nak: {statuses: [invalid_request], names_packet: false, unless_accepted: true}
        shows: [5.5.2/unknown-opcode]
      - expect_state: {state: error}
        shows: [5.5.2/unknown-opcode]
