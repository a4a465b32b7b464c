state_tables:
  - id: responder/qp-states
    role: responder
    # A QP that is in neither RTR nor RTS, against each kind of packet. The QP `other` shows that the device is alive.
    first:
      - connect: {qp: other}
    states:
      - name: init
        summary: a QP is not ready to receive yet
        enter:
          - connect: {state: init}
        leave: &nothing_came_of_it
          - expect_silence: {but: nak}
            shows: [$event.shows]
          - expect_no_stray_write: {}
            shows: [$event.shows]
          - expect_receives: {count: 0}
            shows: [$event.shows]
          - finish: {qp: other}
            shows: [$event.shows]
      - name: error
        summary: a QP is in the error state
        enter:
          - connect: {}
          - finish: {}
          - set_state: {state: error}
        leave: *nothing_came_of_it
      - name: reset
        summary: a QP has been reset
        enter:
          - connect: {}
          - finish: {}
          - set_state: {state: reset}
        leave: *nothing_came_of_it
    events:
      - name: write
        summary: a write is not carried out
        shows: 10.2.1/qp-states
        steps:
          - prepare: {packets: 2}
          - send_unacceptable: {}
      - name: marked-resend
        summary: a marked retransmission is not carried out
        shows: 10.2.1/qp-states
        steps:
          - prepare: {length: 7}
          - send_unacceptable: {fields: {bth.rtx: 1, ip.ecn: 3}}
      - name: immediate
        summary: a WriteIMM is not carried out
        needs: [write_imm]
        shows: 10.2.1/qp-states
        steps:
          - prepare: {opcode: write_imm, receive: false}
          - send_unacceptable: {}
      - name: probe
        summary: a reliability probe is not answered
        shows: 10.2.1/qp-states
        steps: [send_probe: {}]
      - name: ack
        summary: a Transport ACK changes nothing
        shows: 10.2.1/qp-states
        steps: [send_packet: {opcode: ack, fields: {aeth.syndrome: 0x1F}}]
      - name: sack
        summary: a SACK changes nothing
        shows: 10.2.1/qp-states
        steps: [send_packet: {opcode: sack}]
    left_out:
      - states: [error]
        events: [probe]
        because: The specification does not say whether the reliability layer of a failed QP still answers.
