- name: sack-without-cc-state
  summary: A SACK ends after its SETH.
  breaks: 6.2.2/header-stack
  caught_by: connection/responder-needs-no-exchange
  edits:
    - file: mrc/responder/replies.py
      old: + sack.encode(), ev
      new: + sack.encode()[:28], ev

- name: icrc-big-endian
  summary: The iCRC is sent with its high byte first.
  breaks: 6.2.2.1/icrc
  caught_by: connection/responder-needs-no-exchange
  edits:
    - file: mrc/wire/framing.py
      old: icrc = invariant_crc(ip, udp, packet)
      new: icrc = invariant_crc(ip, udp, packet)[::-1]

- name: icrc-stale-on-resend
  summary: A retransmission keeps an iCRC that was computed without its rtx bit.
  breaks: 6.2.2.1/icrc
  caught_by: requester/completion/in-order-despite-loss
  edits:
    - file: mrc/wire/framing.py
      old: icrc = invariant_crc(ip, udp, packet)
      new: icrc = invariant_crc(ip, udp, packet[:8] + bytes([packet[8] & ~0x20]) + packet[9:])

- name: ipv4-checksum-zero
  summary: The IPv4 header checksum is left zero.
  breaks: 7.5.5/framing
  caught_by: requester/nack/trimmed
  edits:
    - file: mrc/wire/framing.py
      old: ipv4_checksum(header).to_bytes(2)
      new: bytes(2)

- name: source-mac-is-peers
  summary: The two MAC addresses are swapped.
  breaks: 7.5.5/framing
  caught_by: connection/responder-needs-no-exchange
  edits:
    - file: mrc/connection.py
      old: macs=path.mac + port.mac
      new: macs=port.mac + path.mac

- name: udp-port-fixed
  summary: Packets go to port 4971, whatever is configured.
  breaks: 7.5.5.2/udp-port
  edits:
    - file: mrc/connection.py
      old: udp_port = self.node.settings["udp_port"]
      new: udp_port = 4971

- name: udp-checksum-set
  summary: Over IPv6 the UDP checksum is not zero.
  breaks: 7.5.5.2/udp-checksum-zero
  caught_by: connection/responder-needs-no-exchange
  edits:
    - file: mrc/wire/framing.py
      old: else udp_length, 0)
      new: else udp_length, 0xFFFF * (len(source) == 16))

- name: control-bth-solicited
  summary: Control packets have the solicited bit.
  breaks: 7.5.5.3/control-bth
  caught_by: connection/responder-needs-no-exchange
  edits:
    - file: mrc/connection.py
      old: psn, rtx=rtx).encode()
      new: psn, rtx=rtx, solicited=True).encode()

- name: control-reserved-bits-checked
  summary: A control packet with m, se or pad set is dropped.
  breaks: 7.5.5.3/unused-bits-ignored
  edits:
    - file: mrc/transport.py
      old: 'if bth.dqp != codes.ENDPOINT_QPN:'
      new: |-
        if bth.opcode >= codes.SACK and datagram.packet[1]:
                    return False
                if bth.dqp != codes.ENDPOINT_QPN:

- name: data-in-control-class
  summary: Retransmissions are sent in the control class.
  breaks: 7.5.5.1/data-class
  caught_by: requester/completion/in-order-despite-loss
  edits:
    - file: mrc/node.py
      old: name = "dscp_trimmable_retx"
      new: name = "dscp_control"

- name: replies-in-data-class
  summary: Replies are sent in a data class.
  breaks: 7.5.5.1/control-class
  caught_by: connection/responder-needs-no-exchange
  edits:
    - file: mrc/responder/replies.py
      old: self._node.control_class()
      new: self._node.data_class(False, False)

- name: control-dscp-fixed
  summary: The control class keeps its default code point.
  breaks: 7.5.5.1/control-class
  caught_by: settings/control-class
  edits:
    - file: mrc/node.py
      old: self.settings["dscp_control"] << 2
      new: 46 << 2

- name: data-not-ecn-capable
  summary: Data is sent without ECT.
  breaks: 9.3.1/ecn-capable
  caught_by: connection/responder-error-stops-the-requester
  edits:
    - file: mrc/node.py
      old: << 2 | ECT0
      new: << 2

- name: request-icrc-unchecked
  summary: A write with a wrong iCRC is executed.
  breaks: 6.3.1/validation
  edits:
    - file: mrc/wire/framing.py
      old: 'and icrc == frame[end - ICRC_SIZE : end]'
      new: 'and (packet[0] < 0xCC or icrc == frame[end - ICRC_SIZE : end])'

- name: version-unchecked
  summary: The transport version is not checked.
  breaks: 6.3.1/validation
  edits:
    - file: mrc/transport.py
      old: 'or bth.version != 0 '
      new: ''

- name: pkey-unchecked
  summary: The P_Key is not checked.
  breaks: 6.3.1/validation
  edits:
    - file: mrc/queue_pair.py
      old: 'elif not connection.admits(bth.pkey):'
      new: 'elif False:'

- name: response-icrc-unchecked
  summary: An acknowledgment with a wrong iCRC is believed.
  breaks: 6.2.4/response-validation
  edits:
    - file: mrc/wire/framing.py
      old: 'and icrc == frame[end - ICRC_SIZE : end]'
      new: 'and (packet[0] > 0xCC or icrc == frame[end - ICRC_SIZE : end])'

- name: outer-header-not-removed
  summary: A packet that still has its outer SRv6 header is dropped.
  breaks: 9.3.5.1/both-srv6-forms
  edits:
    - file: mrc/wire/framing.py
      old: return _parse_srv6(frame, at)
      new: return None

- name: srh-not-skipped
  summary: A packet that still has its SRH is dropped.
  breaks: 9.3.5.1/both-srv6-forms
  edits:
    - file: mrc/wire/framing.py
      old: 'if inside == NEXT_ROUTING and at + SRH.size <= end:'
      new: 'if False:'

- name: srv6-not-encapsulated
  summary: Without an SRH, the outer header is left off.
  breaks: 9.2/srv6-encapsulation
  edits:
    - file: mrc/wire/framing.py
      old: 'if self.outer_source is None:'
      new: 'if self.outer_source is None or not self.with_srh:'

- name: srh-wrong-type
  summary: The SRH has routing type 0.
  breaks: 9.3.5/srh-encoding
  edits:
    - file: mrc/wire/framing.py
      old: SEGMENT_ROUTING = 4
      new: SEGMENT_ROUTING = 0

- name: srh-segment-never-visited
  summary: Segments Left points beyond the SRH's list.
  breaks: 9.3.5/srh-encoding
  edits:
    - file: mrc/wire/framing.py
      old: segments_left = len(segments) - 1
      new: segments_left = len(segments) + 1

- name: srh-with-an-unassigned-flag
  summary: The SRH has its lowest flag set.
  breaks: 9.3.5/srh-encoding
  edits:
    - file: mrc/wire/framing.py
      old: segments_left, 0, 0, 0)
      new: segments_left, 0, 1, 0)
