# Sections 7.5.5 and 7.5.6.
requirements:
  - id: 7.5.5/framing
    level: must
    role: both
    statement: >-
      Ethernet, IP and UDP headers follow RoCE's rules: the two ends' addresses, true lengths and a valid IPv4 checksum.
    basis: Inherited from InfiniBand text that we have not seen.
  - id: 7.5.5/reply-psn
    level: must
    role: responder
    statement: The BTH PSN of a SACK is its cumulative PSN, and that of a NACK is the refused packet's.
  - id: 7.5.5/reserved-fields
    level: should
    role: both
    statement: The reserved fields of acknowledgments, probes and endpoint packets are sent as zero and ignored on receipt.
    basis: >-
      The tables only call them reserved. This is InfiniBand's convention for that word, in text that we have not seen.
    note: The first nine bits, which hold a type in Ultra Ethernet, may be sent with any value.
  - id: 7.5.5.1/data-class
    level: must
    role: requester
    statement: >-
      Data is sent in a data class: DSCP_NO_TRIM, DSCP_TRIMMABLE or, for a retransmission, DSCP_TRIMMABLE_RETX.
    listed: MUST audit
    row: 75
    interpretations: [probe-class]
  - id: 7.5.5.1/control-class
    level: must
    role: responder
    statement: SACKs, NACKs and Transport ACKs are sent with DSCP_CONTROL.
  - id: 7.5.5.1/retransmission-class
    level: may
    role: requester
    statement: Retransmissions may have a code point of their own, DSCP_TRIMMABLE_RETX.
    needs: [retransmission_class]
  - id: 7.5.5.1/trimmable-class
    level: may
    role: requester
    statement: Where trimming is used, new data may be sent with DSCP_TRIMMABLE.
    needs: [trimmable]
  - id: 7.5.5.1/control-class-priority
    level: should
    role: network
    statement: The control class has high priority and is neither trimmed nor subject to WRED.
  - id: 7.5.5.1/data-class-marking
    level: should
    role: network
    statement: Data classes are best effort and mark ECN.
  - id: 7.5.5.2/udp-port
    level: must
    role: both
    statement: The UDP destination port can be set, and has its default otherwise.
    listed: MUST audit
    row: 76
    interpretations: [default-udp-port]
  - id: 7.5.5.2/udp-checksum-zero
    level: must
    role: both
    statement: The UDP checksum is zero, over IPv6 too.
    listed: MUST audit
    row: 77
  - id: 7.5.5.3/control-bth
    level: must
    role: both
    statement: A control packet's BTH has version 0 and zeros in m, se, pad and the reserved fields.
    interpretations: [control-pkey]
    basis: Bit positions rest on the field table and on other implementations; we have not seen the drawing.
  - id: 7.5.5.3/unused-bits-ignored
    level: must
    role: both
    statement: The m, se, pad and reserved fields of a control packet's BTH are ignored on receipt.
  - id: 7.5.5.4/received-bytes
    level: must
    role: responder
    statement: >-
      A SACK's rcvd_bytes is the sum of the nominal sizes of all packets accepted, in units of 256 bytes, rounded up,
      modulo 2^24.
    basis: That duplicates and trims add nothing rests on Ultra Ethernet text that we have seen only in translation.
  - id: 7.5.5.5/sack-format
    level: must
    role: responder
    statement: A SACK has cc_type 0 and an m field other than 3.
    interpretations: [seth-size]
    basis: Bit positions rest on the field table and on other implementations; we have not seen the drawing.
  - id: 7.5.5.6/nack-udp-length
    level: must
    role: responder
    statement: A trim NACK's UDP length field is that of the packet before it was trimmed.
    listed: MUST audit
    row: 78
    needs: [trim_nack]
    interpretations: [nack-udp-length]
  - id: 7.5.5.6/nack-format
    level: must
    role: responder
    statement: A NACK has a defined reason and cc_type 2.
    interpretations: [uncoded-nack-reasons]
    basis: Bit positions rest on the field table and on other implementations; we have not seen the drawing.
    attested: A device without trim NACKs or test hooks cannot be made to send a NACK.
  - id: 7.5.5.6/nack-reflects-request
    level: must
    role: responder
    statement: A NACK has the PSN and rtx bit of the packet that it refuses, and that packet's timestamp or zero.
    attested: A device without trim NACKs or test hooks cannot be made to send a NACK.
  - id: 7.5.5.7/probe-format
    level: must
    role: requester
    statement: A reliability probe names its sender's QP in spdcid and its target's in dpdcid.
    basis: Bit positions rest on the field table and on other implementations; we have not seen the drawing.
    attested: Section 7.4.6 leaves the use of probes to the device, so one that sends none cannot be made to.
  - id: 7.5.6.1/request-format
    level: must
    role: requester
    statement: An endpoint request has operation 0 or 1, and a port mask only for operation 0.
    needs: [ev_probes]
    basis: Bit positions rest on the field table and on other implementations; we have not seen the drawing.
  - id: 7.5.6.2/response-operation
    level: must
    role: responder
    statement: An endpoint response has the request's operation in its own op field.
    interpretations: [eeth-size]
    basis: Bit positions rest on the field table and on other implementations; we have not seen the drawing.
  - id: 7.5.6.2/response-timestamp
    level: must
    role: responder
    statement: >-
      An endpoint response has the request's timestamp, or zero if it had none, apart from any adjustment for service
      time.
    interpretations: [eeth-size]
    basis: Bit positions rest on the field table and on other implementations; we have not seen the drawing.
