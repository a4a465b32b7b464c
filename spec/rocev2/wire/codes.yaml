codes:
  # The low five bits of an ACK are its credits, of which 0x1F means none are given. Those of an RNR NAK are its timer.
  - name: syndrome
    section: ack
    values:
      - {name: ack, code: 0x00, last: 0x1F}
      - {name: rnr, code: 0x20, last: 0x3F}
      - {name: sequence_error, code: 0x60}
      - {name: invalid_request, code: 0x61}
      - {name: remote_access_error, code: 0x62}
      - {name: remote_operational_error, code: 0x63}
