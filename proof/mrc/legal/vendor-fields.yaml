- name: endpoint-requests-carry-vendor-info
  summary: Its own endpoint requests have a debug byte in vendor_info.
  edits:
    - file: mrc/endpoint.py
      old: frame = route.frame(packet, self._node.settings["udp_port"], traffic_class,
      new: frame = route.frame(packet[:15] + b"\x5a" + packet[16:], self._node.settings["udp_port"], traffic_class,
