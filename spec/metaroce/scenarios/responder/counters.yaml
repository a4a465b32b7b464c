# The responder's counters, against what was sent and seen (section 9.1).
scenarios:
  - id: responder/counters/dropped-packets
    summary: Each kind of drop is counted once for each packet, and a good packet is not.
    role: responder
    needs: [write]
    matrix:
      case:
        - {name: crc, counter: crc_errors, bad_crc: true, cut: null, fields: {}, row: 4.1/count-bad-crc}
        - {name: short, counter: short_packets, bad_crc: false, cut: 44, fields: {}, row: 8.1.5/count-short-packets}
        - {name: no-base, counter: short_packets, bad_crc: false, cut: 8, fields: {}, row: 8.1.5/count-short-packets}
        - name: version
          counter: version_errors
          bad_crc: false
          cut: null
          fields: {base.version: 3}
          row: 8.1.2/count-bad-version
        - name: source-qp
          counter: source_qp_mismatches
          bad_crc: false
          cut: null
          fields: {base.src_qp: 7}
          row: 5.2.4/count-source-qp-mismatch
    steps:
      - connect: {}
      - prepare: {opcode: write, packets: 3, last: 64}
      - send_unacceptable: {bad_crc: $case.bad_crc, cut: $case.cut, fields: $case.fields}
      - expect_counter: {name: $case.counter, value: 3}
        shows: [$case.row]
      - send: {}
      - expect_delivered: {}
      - expect_counter: {name: $case.counter, value: 3}
        shows: [$case.row]

  - id: responder/counters/drops-told-apart
    summary: A drop of one kind is not counted as another.
    role: responder
    needs: [write]
    matrix:
      case:
        - {name: crc, counter: crc_errors, value: 1, row: 4.1/count-bad-crc}
        - {name: short, counter: short_packets, value: 2, row: 8.1.5/count-short-packets}
        - {name: version, counter: version_errors, value: 3, row: 8.1.2/count-bad-version}
        - {name: source-qp, counter: source_qp_mismatches, value: 4, row: 5.2.4/count-source-qp-mismatch}
        - {name: empty, counter: zero_length_errors, value: 0, row: 8.2.3/count-zero-length}
    steps:
      - connect: {}
      - prepare: {opcode: write, packets: 4, last: 64}
      - send_unacceptable: {packets: [0], bad_crc: true}
      - send_unacceptable: {packets: [0, 1], cut: 40}
      - send_unacceptable: {packets: [0, 1, 2], fields: {base.version: 1}}
      - send_unacceptable: {fields: {base.src_qp: 7}}
      - send: {}
      - expect_delivered: {}
      - expect_counter: {name: $case.counter, value: $case.value}
        shows: [$case.row]

  - id: responder/counters/source-qp-per-qp
    summary: A QP counts the packets that came to it from a wrong source.
    role: responder
    needs: [write]
    steps:
      - connect: {}
      - connect: {qp: other}
      - prepare: {opcode: write, packets: 2, last: 64}
      - send_unacceptable: {fields: {base.src_qp: 7}, qp: null}
      - send: {qp: null}
      - expect_delivered: {}
      - expect_counter: {name: source_qp_mismatches, value: 2, qp: qp}
        shows: [5.2.4/count-source-qp-mismatch-per-qp]
      - expect_counter: {name: source_qp_mismatches, value: 0, qp: other}
        shows: [5.2.4/count-source-qp-mismatch-per-qp]

  - id: responder/counters/empty-writes
    summary: An empty write is counted, and an empty write with immediate is not.
    role: responder
    needs: [write, write_imm]
    steps:
      - connect: {}
      - prepare: {opcode: write_imm, name: lawful, length: 0}
      - send: {}
      - expect_delivered: {}
      - prepare: {opcode: write, length: 0}
      - send_unacceptable: {}
      - expect_counter: {name: zero_length_errors, value: 1}
        shows: [8.2.3/count-zero-length]

  - id: responder/counters/acks
    summary: The counts of acks agree with the acks on the wire.
    role: responder
    needs: [write]
    matrix:
      case:
        - {name: all, counter: acks_sent, kind: positive, qp: null, row: 9.1/count-acks-sent}
        - {name: all-per-qp, counter: acks_sent, kind: positive, qp: qp, row: 9.1/count-acks-sent-per-qp}
        - {name: marked, counter: cnp_acks_sent, kind: marked, qp: null, row: 9.1/count-cnp-acks-sent}
        - {name: marked-per-qp, counter: cnp_acks_sent, kind: marked, qp: qp, row: 9.1/count-cnp-acks-sent-per-qp}
        - {name: sacks, counter: sacks_sent, kind: sack, qp: null, row: 9.1/count-sacks-sent}
        - {name: sacks-per-qp, counter: sacks_sent, kind: sack, qp: qp, row: 9.1/count-sacks-sent-per-qp}
    steps:
      - connect: {}
      - prepare: {opcode: write, packets: 12, last: 64}
      - send: {packets: [0, 1, 2, 3], marked: true, qp: null}
      - send: {packets: [4], qp: null}
      - send: {packets: [6, 7], ack_request: all, qp: null}
      - send: {packets: [9], marked: true, qp: null}
      - send: {packets: [0], qp: null}
      - send: {ack_request: all, qp: null}
      - expect_delivered: {}
      - count_acks: {kind: $case.kind}
        save: seen
      - expect_counter: {name: $case.counter, value: $seen, qp: $case.qp}
        shows: [$case.row]

  - id: responder/counters/marked-naks
    summary: A NAK for a marked packet may be counted as an ack with a nonzero CNP, but never lowers that count.
    role: responder
    needs: [write]
    matrix:
      scope:
        - {name: device, qp: null, row: 9.1/count-cnp-acks-sent}
        - {name: qp, qp: qp, row: 9.1/count-cnp-acks-sent-per-qp}
    steps:
      - connect: {}
      - prepare: {opcode: write, name: good}
      - send: {marked: true, qp: null}
      - expect_delivered: {}
      - count_acks: {kind: marked}
        save: acks
      - prepare: {opcode: write}
      - send_unacceptable: {marked: true, fields: {reth.address: 8}, qp: null, may_accept: true}
      - await_nak: {}
      - count_acks: {kind: marked}
        save: with_naks
      - expect_counter: {name: cnp_acks_sent, value: $acks, up_to: $with_naks, qp: $scope.qp}
        shows: [$scope.row]

  - id: responder/counters/acks-of-two-qps
    summary: The device's count of acks is that of all its QPs, and a QP's is its own.
    role: responder
    needs: [write]
    matrix:
      scope:
        - {name: device, qp: null, row: 9.1/count-acks-sent}
        - {name: qp, qp: other, row: 9.1/count-acks-sent-per-qp}
    steps:
      - connect: {}
      - connect: {qp: other}
      - prepare: {opcode: write, packets: 3, last: 64}
      - prepare: {opcode: write, qp: other}
      - send: {ack_request: all, qp: null}
      - expect_delivered: {}
      - count_acks: {kind: positive, qp: $scope.qp}
        save: seen
      - expect_counter: {name: acks_sent, value: $seen, qp: $scope.qp}
        shows: [$scope.row]

  - id: responder/counters/retransmissions-received
    summary: A marked retransmission is necessary if it is new, and spurious if not.
    role: responder
    needs: [write]
    matrix:
      case:
        - name: necessary
          counter: necessary_retransmissions_received
          value: 2
          qp: null
          row: 8.2/count-necessary-resends
        - name: necessary-per-qp
          counter: necessary_retransmissions_received
          value: 2
          qp: qp
          row: 8.2/count-necessary-resends-per-qp
        - name: spurious
          counter: spurious_retransmissions_received
          value: 3
          qp: null
          row: 8.2/count-spurious-resends
        - name: spurious-per-qp
          counter: spurious_retransmissions_received
          value: 3
          qp: qp
          row: 8.2/count-spurious-resends-per-qp
    steps:
      - connect: {}
      - prepare: {opcode: write, packets: 7, last: 64}
      - send: {packets: [0, 1, 3, 5], qp: null}
      - send: {packets: [0, 5], qp: null}
      - send: {packets: [1], fields: {meth.t: 1}, qp: null}
      - send: {packets: [2], fields: {meth.r: 1}, qp: null}
      - send: {packets: [6], fields: {meth.r: 1, meth.t: 1}, qp: null}
      # Late, but not marked as a retransmission.
      - send: {qp: null}
      - expect_delivered: {}
      - expect_counter: {name: $case.counter, value: $case.value, qp: $case.qp}
        shows: [$case.row]

  - id: responder/counters/brnrs
    summary: The count of BRNRs agrees with those on the wire.
    role: responder
    needs: [send]
    matrix:
      scope: [{name: device, qp: null, row: 9.1/count-brnr-sent}, {name: qp, qp: qp, row: 9.1/count-brnr-sent-per-qp}]
    steps:
      - connect: {}
      - prepare: {opcode: send, name: opening}
      - send: {qp: null}
      - prepare: {opcode: send, packets: 3, last: 64, receive: false}
      - send_unacceptable: {ack_request: all, qp: null}
      - expect_brnr: {}
      - count_acks: {kind: brnr}
        save: seen
      - expect_counter: {name: brnr_acks_sent, value: $seen, qp: $scope.qp}
        shows: [$scope.row]

  - id: responder/counters/hrnrs
    summary: The count of HRNRs agrees with those on the wire, for a QP that is not ready and for none at all.
    role: responder
    needs: [write]
    steps:
      - connect: {state: init}
      - prepare: {opcode: write, packets: 3, last: 64}
      - send_unacceptable: {packets: [0, 1], ack_request: all, qp: null}
      - send_unacceptable: {packets: [2], flip: {base.dst_qp: 0x1000}, qp: null}
      - count_acks: {kind: hrnr, qp: null}
        save: seen
      - expect_counter: {name: hrnr_sent, value: $seen}
        shows: [9.1/count-hrnr-sent]

  - id: responder/counters/naks
    summary: Each error NAK is counted under its own code.
    role: responder
    needs: [write]
    matrix:
      case:
        - {name: flow, opcode: 0xC6, fields: {base.flow_id: 4095}}
        - {name: invalid-request, opcode: 0xC8, fields: {}}
        - {name: address, opcode: 0xC6, fields: {reth.address: 8}}
    steps:
      - connect: {}
      - prepare: {opcode: write}
      - send_unacceptable: {opcode: $case.opcode, fields: $case.fields, may_accept: true}
      - expect_naks_counted: {}
        shows: [9.1/count-naks-sent]

  - id: responder/counters/operational-naks
    summary: NAKs for a QP in error are counted under their code.
    role: responder
    needs: [write]
    steps:
      - connect: {}
      - prepare: {opcode: write, name: opening}
      - send: {}
      - expect_delivered: {}
      - call: {op: set_state, qp: qp, state: error}
      - prepare: {opcode: write, packets: 2, last: 64}
      - send_unacceptable: {ack_request: all}
      - expect_naks_counted: {}
        shows: [9.1/count-naks-sent]

  - id: responder/counters/outlive-their-qp
    summary: The device's count keeps the acks of a QP that has been destroyed.
    role: responder
    needs: [write]
    steps:
      - connect: {}
      - prepare: {opcode: write, packets: 2, last: 64}
      - send: {ack_request: all}
      - expect_delivered: {}
      - wait: {ns: 100000}
      - read_counter: {name: acks_sent}
        save: before
      - call: {op: destroy_qp, qp: qp}
      - expect_counter: {name: acks_sent, value: $before}
        shows: [9.1/count-acks-sent]
