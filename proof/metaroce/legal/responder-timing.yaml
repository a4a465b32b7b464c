- name: sluggish-acks
  summary: Acks and NAKs wait 20 microseconds for their turn, which only a Should rules out.
  # With any of the last three, the profile would have to declare the wait as `reaction_ns`.
  conflicts: [coalesced-acks, driver-loads-the-qp, idle-ack-timer, responses-find-the-hardware-busy]
  edits:
    - file: metaroce/transport.py
      old: self.nic.send(way.port, self.framer.wrap(way, packet, entropy, dscp))
      new: |-
        frame = self.framer.wrap(way, packet, entropy, dscp)
                self.nic.clock.after(20_000 if packet[0] == 0xD1 else 0, lambda: self.nic.send(way.port, frame))

- name: moderated-completions
  summary: Receive completions and events reach the host 30 microseconds late.
  edits:
    - file: metaroce/queue_pair.py
      old: return super().complete_receive(request, status, **members) or self._completion_lost()
      new: |-
        complete = super().complete_receive
                self.nic.clock.after(30_000, lambda: complete(request, status, **members) or self._completion_lost())
                return True
    - file: metaroce/queue_pair.py
      old: self.nic.event(event, qp=self.name, **members)
      new: 'self.nic.clock.after(30_000, lambda: self.nic.event(event, qp=self.name, **members))'

- name: cdmsn-updated-by-firmware
  summary: Acks give the CDMSN as it was 30 microseconds before.
  conflicts: [lagging-cdmsn]
  edits:
    - file: metaroce/receiving/responder.py
      old: self._responses = responses
      new: |-
        self._responses = responses
                self.published = self.cdmsn
    - file: metaroce/receiving/responder.py
      old: self.cdmsn += 1
      new: |-
        self.cdmsn += 1
                self.connection.clock.after(30_000, lambda cdmsn=self.cdmsn: setattr(self, "published", cdmsn))
    - file: metaroce/receiving/receiver.py
      old: cdmsn=channel.responder.cdmsn,
      new: cdmsn=channel.responder.published,

- name: errors-in-firmware
  summary: Error NAKs and RNR-Cancels leave 30 microseconds late, behind later acks, and the error state shows as late.
  edits:
    - file: metaroce/receiving/naks.py
      old: 'transport.send_ahead(way, nak.encode(), arrival.entropy, (connection or transport).config.ack_dscp)'
      new: |-
        dscp, delay = (connection or transport).config.ack_dscp, 30_000 if status in NAK_NAMES else 0
            transport.nic.clock.after(delay, lambda: transport.send_ahead(way, nak.encode(), arrival.entropy, dscp))
    - file: metaroce/receiving/cancels.py
      old: after(0, partial(self._send, tag.number))
      new: after(30_000, partial(self._send, tag.number))
    - file: metaroce/receiving/cancels.py
      old: after(0, partial(self._send, 0))
      new: after(30_000, partial(self._send, 0))
    - file: metaroce/receiving/receiver.py
      old: connection.qp.fail()
      new: |-
        connection.qp.state = "error"
                connection.clock.after(30_000, connection.qp.fail)

- name: idle-ack-timer
  summary: A flow restates its ack 5 microseconds after its latest packet, asked or not.
  edits:
    - file: metaroce/receiving/receiver.py
      old: channel = connection.channels.get(packet.tag)
      new: |-
        channel = connection.channels.get(packet.tag)

                def restate():
                    if flow.timestamp == packet.timestamp and connection.qp.connection is connection:
                        if connection.qp.state in ("rtr", "rts") and flow.max_fsn >= 0:
                            self._acknowledge(flow, arrival, connection.channels.get(packet.tag))

                connection.clock.after(5000, restate)

- name: atomics-acked-when-executed
  summary: An atomic that has to wait is not acknowledged until it has been carried out, which is its delivery.
  edits:
    - file: metaroce/receiving/receiver.py
      old: |-
        flow.clear_below(una)
                    flow.deliver(fsn)
      new: |-
        flow.clear_below(una)
                    responder = channel.responder
                    atomic = responder._messages.get(unwrap(packet.msn, responder.cdmsn))
                    if atomic and packet.opcode in (codes.FETCH_ADD, codes.COMPARE_SWAP):
                        flow.marks += arrival.marked
                        atomic._on_completion = lambda: (flow.deliver(fsn), self._acknowledge(flow, arrival, channel))
                        return
                    flow.deliver(fsn)

- name: short-rnr-vectors
  summary: The RNR vector stops with the last word that has a bit set.
  edits:
    - file: metaroce/receiving/flow.py
      old: encode_vector(self.refused)
      new: 'encode_vector(self.refused)[: (self.refused.bit_length() + 31) // 32 * 4]'

- name: busy-outer-headers
  summary: Its frames have a priority tag, IPv4 identifiers that count and no Don't Fragment bit, and ECN-capable acks.
  edits:
    - file: metaroce/wire/framing.py
      old: 'return frame.ljust(SHORTEST_FRAME, b"\0")'
      new: 'return (frame[:12] + bytes([0x81, 0, dscp >> 3 << 5, 0]) + frame[12:]).ljust(SHORTEST_FRAME, b"\0")'
    - file: metaroce/wire/framing.py
      old: 0, DONT_FRAGMENT,
      new: way.port.free_at & 0xFFFF, 0,
    - file: metaroce/wire/framing.py
      old: 'ecn: int = NOT_ECT'
      new: 'ecn: int = ECT_0'
