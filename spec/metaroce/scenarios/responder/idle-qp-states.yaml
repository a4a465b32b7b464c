state_tables:
  - id: responder/qp-states
    role: responder
    needs: [write]
    # A QP that is in neither RTR nor RTS, against each kind of packet. The QP `other` shows that the device is alive.
    first:
      - connect: {qp: other}
    states:
      - name: init
        summary: a QP is not ready to receive yet
        enter:
          - connect: {state: init}
        leave: &nothing_came_of_it
          - expect_no_packet: {opcode: [read_response, atomic_ack]}
            shows: [$event.shows]
          - expect_no_stray_write: {}
            shows: [$event.shows]
          - prepare: {name: alive, qp: other}
          - send: {messages: [alive]}
          - expect_delivered: {messages: [alive]}
            shows: [$event.shows]
      - name: error
        summary: a QP is in the error state
        enter:
          - connect: {}
          - set_state: {state: error}
        leave: *nothing_came_of_it
      - name: reset
        summary: a QP has been reset
        enter:
          - connect: {}
          - set_state: {state: reset}
        leave: *nothing_came_of_it
    events:
      - name: write
        summary: a write is not carried out
        shows: 8.1.5/validate-destination-qp
        steps:
          - prepare: {packets: 2}
          - send_unacceptable: {}
      - name: marked-resend
        summary: a marked retransmission is not carried out
        shows: 8.1.5/validate-destination-qp
        steps:
          - prepare: {length: 7}
          - send_unacceptable: {marked: true, fields: {meth.r: 1}}
      - name: immediate
        summary: a write with an immediate is not carried out
        needs: [write_imm]
        shows: 8.1.5/validate-destination-qp
        steps:
          - prepare: {opcode: write_imm, receive: false}
          - send_unacceptable: {}
      - name: read
        summary: a read gets no response
        needs: [read]
        shows: 8.1.5/validate-destination-qp
        steps:
          - prepare: {opcode: read}
          - send_unacceptable: {}
      - name: atomic
        summary: an atomic is not carried out
        needs: [atomics]
        shows: 8.1.5/validate-destination-qp
        steps:
          - prepare: {opcode: fetch_add}
          - send_unacceptable: {}
      - name: ack
        summary: an ack changes nothing
        shows: 8.1.5/validate-destination-qp
        steps: [send_packet: {opcode: ack}]
      - name: cancel
        summary: an RNR-Cancel changes nothing
        shows: 8.1.5/validate-destination-qp
        steps: [send_packet: {opcode: rnr_cancel}]
