- name: vendor-info-taken-for-reserved
  summary: An endpoint request whose vendor_info is not zero is dropped as malformed.
  breaks: 7.5.6.1/any-vendor-info
  edits:
    - file: mrc/endpoint.py
      old: if request.operation not in (codes.EV_PROBE, codes.PORT_STATUS_UPDATE)
      new: if datagram.packet[15] or request.operation not in (codes.EV_PROBE, codes.PORT_STATUS_UPDATE)
