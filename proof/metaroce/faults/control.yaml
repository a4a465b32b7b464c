- name: echo-payload-cut
  summary: An echo response has at most 64 bytes of the payload.
  breaks: 8.7.1/response-repeats-payload
  caught_by: control/echo/payload-comes-back
  edits:
    - file: metaroce/echo.py
      old: type=codes.ECHO_RESPONSE,
      new: |-
        type=codes.ECHO_RESPONSE,
                payload=request.payload[:64],

- name: empty-echo-unanswered
  summary: An echo request without payload is dropped.
  breaks: 8.7.1/echoes-payload
  edits:
    - file: metaroce/echo.py
      old: len(arrival.packet) < ECHO.size
      new: len(arrival.packet) <= ECHO.size

- name: echo-identifier-of-one-byte
  summary: Only the low byte of the identifier comes back.
  breaks: 8.7/response-repeats-identifier
  caught_by: control/echo
  edits:
    - file: metaroce/echo.py
      old: type=codes.ECHO_RESPONSE,
      new: |-
        type=codes.ECHO_RESPONSE,
                id=request.id & 0xFF,

- name: echo-with-own-timestamp
  summary: A response has the responder's time.
  breaks: 8.7.1/response-repeats-flow-tag-time
  caught_by: control/echo
  edits:
    - file: metaroce/echo.py
      old: type=codes.ECHO_RESPONSE,
      new: |-
        type=codes.ECHO_RESPONSE,
                timestamp=transport.timestamp(),

- name: echo-response-on-flow-0
  summary: A response has flow ID 0, whatever was asked.
  breaks: 8.7.1/response-repeats-flow-tag-time
  caught_by: control/echo
  edits:
    - file: metaroce/echo.py
      old: type=codes.ECHO_RESPONSE,
      new: |-
        type=codes.ECHO_RESPONSE,
                flow=0,

- name: echo-response-with-tag-0
  summary: A response has tag 0, whatever was asked.
  breaks: 8.7.1/response-repeats-flow-tag-time
  caught_by: control/echo
  edits:
    - file: metaroce/echo.py
      old: type=codes.ECHO_RESPONSE,
      new: |-
        type=codes.ECHO_RESPONSE,
                tag=0,

- name: echo-request-with-tag-0
  summary: A request has tag 0, whatever it asks about.
  breaks: 8.7.1/request-names-flow-and-tag
  edits:
    - file: metaroce/echo.py
      old: tag=tag.number,
      new: tag=0,

- name: echo-request-with-error
  summary: A request has a nonzero Error State.
  breaks: 8.7.1/request-error-state-zero
  caught_by: control/echo
  edits:
    - file: metaroce/echo.py
      old: error_state=codes.ECHO_NO_ERROR,
      new: error_state=1,

- name: echo-reserved-error
  summary: An unknown tag is reported with the reserved code 2.
  breaks: 8.7.1/response-error-state-defined
  caught_by: control/echo/error-states
  edits:
    - file: metaroce/echo.py
      old: return codes.ECHO_UNKNOWN_TAG
      new: return 2

- name: echo-never-reports
  summary: The Error State is always 0.
  breaks: 8.7.1/reports-error-state
  edits:
    - file: metaroce/echo.py
      old: _error_state(qp, arrival, request, flows),
      new: 0,

- name: echo-repeats-port-set
  summary: A response has the request's Active Port Set.
  breaks: 8.7.1/echo-own-port-set
  edits:
    - file: metaroce/echo.py
      old: |-
        flows=flows,
                active_ports=transport.active_port_set,
      new: flows=flows,

- name: echo-repeats-flow-count
  summary: A response has the request's flow count.
  breaks: 8.7.1/echo-flow-count
  caught_by: control/echo
  edits:
    - file: metaroce/echo.py
      old: flows=flows,
      new: ''

- name: echo-request-with-receive-flows
  summary: A request gives the receive flow count.
  breaks: 8.7.1/echo-flow-count
  caught_by: control/echo
  edits:
    - file: metaroce/echo.py
      old: connection.config.tx_flow_count
      new: connection.config.rx_flow_count

- name: echo-answered-twice
  summary: Every echo response is sent twice.
  breaks: 8.7/unreliable-not-acknowledged
  edits:
    - file: metaroce/echo.py
      old: _answer(transport, qp, arrival, echo)
      new: |-
        _answer(transport, qp, arrival, echo)
                _answer(transport, qp, arrival, echo)

- name: version-unchecked-on-echo
  summary: An echo request of another version is answered.
  breaks: 8.1.2/discard-bad-version
  caught_by: control/validation/damaged-request
  edits:
    - file: metaroce/validation.py
      old: 'if version_and_flow >> 12:'
      new: 'if version_and_flow >> 12 and opcode != codes.UNRELIABLE_CONTROL:'

- name: reliable-control-not-reported
  summary: A reliable control message is acknowledged, and software never gets it.
  breaks: 8.7/control-is-a-message
  edits:
    - file: metaroce/receiving/operations.py
      old: '(Control, "reliable_control")'
      new: '(Inbound, "reliable_control")'

- name: reliable-control-never-sent
  summary: Reliable control is offered, and every request to send a message is refused.
  breaks: 8.7/control-is-a-message
  edits:
    - file: metaroce/calls.py
      old: if type not in range
      new: if type in range
