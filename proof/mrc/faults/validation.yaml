- name: any-source-accepted
  summary: A write is taken from any node that knows the QP's number.
  breaks: 6.3.1/validation
  caught_by: responder/validation/foreign-address
  edits:
    - file: mrc/queue_pair.py
      old: 'if arrival.datagram.source not in connection.peer_addresses:'
      new: 'if False:'

- name: any-destination-accepted
  summary: A write that is meant for another node is taken.
  breaks: 6.3.1/validation
  caught_by: responder/validation/foreign-address
  edits:
    - file: mrc/transport.py
      old: datagram.destination not in self._addresses or
      new: ''

- name: probe-icrc-unchecked
  summary: A reliability probe is answered whatever its iCRC.
  breaks: 6.3.1/validation
  caught_by: responder/validation/spoilt-probe
  edits:
    - file: mrc/transport.py
      old: if trim_reason is None and not
      new: if trim_reason is None and bth.opcode != codes.PROBE and not

- name: endpoint-icrc-unchecked
  summary: An endpoint request is answered whatever its iCRC.
  breaks: 6.3.1/validation
  caught_by: responder/validation/stray-endpoint-packet
  edits:
    - file: mrc/transport.py
      old: if trim_reason is None and not
      new: if trim_reason is None and bth.opcode != codes.ENDPOINT_REQUEST and not

- name: endpoint-response-answered
  summary: An endpoint response that nothing waits for is answered like a request.
  breaks: 7.4.7/id-echoed
  caught_by: responder/validation/stray-endpoint-packet
  edits:
    - file: mrc/endpoint.py
      old: 'if sent_at is not None:'
      new: "if sent_at is None:\n            self.on_request(arrival)\n        else:"

- name: reserved-operation-jams-endpoint
  summary: After an endpoint request with a reserved operation, no other is answered.
  breaks: 7.4.7/id-echoed
  caught_by: responder/validation/stray-endpoint-packet
  edits:
    - file: mrc/endpoint.py
      old: 'if request.operation not in (codes.EV_PROBE, codes.PORT_STATUS_UPDATE):'
      new: "if request.operation > 1 or hasattr(self, 'jammed'):\n            self.jammed = True"

- name: key-checked-before-window
  summary: A packet beyond the window fails the QP if its R_Key is bad.
  breaks: 6.3.1/outside-window-dropped
  caught_by: responder/validation/before-any-error
  edits:
    - file: mrc/responder/responder.py
      old: "if not tracker.is_valid(psn):\n"
      new: |
        if not tracker.is_valid(psn):
                    if write and write.rkey not in self._qp.nic.memory._by_rkey:
                        self._qp.fail("qp_access_error")

- name: limited-member-refused
  summary: A full member of a partition drops the writes of a limited one.
  breaks: 6.3.1/transport-ack
  caught_by: settings/full-member
  edits:
    - file: mrc/connection.py
      old: (pkey | own) & FULL_MEMBER != 0
      new: pkey & FULL_MEMBER != 0

- name: nak-only-when-asked
  summary: A bad packet without an ack request fails the QP and draws no NAK.
  breaks: 6.3.5/rkey-violation
  caught_by: responder/error/without-ack-request
  edits:
    - file: mrc/responder/responder.py
      old: self._replies.acknowledge(arrival, self._execution.executed_psn + 1,
      new: bth.ack_request and self._replies.acknowledge(arrival, self._execution.executed_psn + 1,

- name: last-packet-longer-than-dmalen
  summary: A Last packet is not compared with the RETH's length.
  breaks: 6.3.5/length-error
  caught_by: responder/error/length
  edits:
    - file: mrc/responder/execution.py
      old: 'if not mtu < whole <= LONGEST_MESSAGE:'
      new: "if opcode in LAST:\n        return 0 < size <= mtu\n    if not mtu < whole <= LONGEST_MESSAGE:"

- name: immediate-length-unchecked
  summary: The length of a packet with an immediate value is not checked.
  breaks: 6.3.5/length-error
  caught_by: responder/error/flawed-immediate
  edits:
    - file: mrc/responder/execution.py
      old: or not length_is_consistent
      new: or write.immediate is None and not length_is_consistent

- name: empty-immediate-needs-a-key
  summary: A WriteIMM of no bytes has its R_Key checked.
  breaks: 6.3.5/empty-write-unchecked
  caught_by: responder/immediate/empty-with-bad-key
  edits:
    - file: mrc/responder/execution.py
      old: 'if size:'
      new: 'if size or write.immediate is not None:'
