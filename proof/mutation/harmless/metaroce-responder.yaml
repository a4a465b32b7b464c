- reason: >-
    Keys are replaced at the next connect. Until then a sealed packet draws the HRNR that section 5.2.6 prefers, and
    delivers nothing.
  mutants:
    - "metaroce/connection.py Connection.forget_keys: self.transport.framer.associations.pop(self.keys.rx_spi, None) -> pass"
- reason: >-
    A write whose payload or whose length alone is zero still draws an Invalid Request NAK and places nothing. Section
    8.2.3 speaks of a zero length and section 5.5 of a zero payload, so it may be taken for a length error.
  mutants:
    - "metaroce/receiving/operations.py WriteWithImmediate.place: self._forbid_empty(packet) -> pass"
    - "metaroce/receiving/operations.py Write.place: self._forbid_empty(packet) -> pass"
    - "metaroce/receiving/operations.py Write._forbid_empty: packet.payload and RETH.unpack_from(packet.extension)[2] -> packet.payload or RETH.unpack_from(packet.extension)[2]"
- reason: >-
    The key is still checked before any byte is placed. With no receive either, section 5.5 lets both errors of that
    level be reported.
  mutants:
    - "metaroce/receiving/operations.py WriteWithImmediate.admit: self._remote(address, rkey, length, 'remote_write') -> pass"
- reason: A failed invalidation is still found, at the completion, which is where section 8.8.4 puts it.
  mutants:
    - "metaroce/receiving/operations.py Send._end_with: self._invalidate(only_check=True) -> pass"
- reason: A read request's POSN has no meaning, and section 5.5 names no error for one that is not zero.
  mutants:
    - "metaroce/receiving/operations.py Read.place: super().place(arrival, packet) -> pass"
- reason: >-
    Section 4.10.1 ties the cancel of an HRNR to the QP being there again, not to a read's resource coming free.
  mutants:
    - "metaroce/receiving/receiver.py Receiver.receive: connection.qp.owes_cancel = True -> pass"
- reason: >-
    A QP that was reset sends one RNR-Cancel when it is ready again, which a sender that holds nothing drops (section
    4.10.1).
  mutants:
    - "metaroce/queue_pair.py Qp.reset: False -> True"
- reason: A receiver may acknowledge more often than it has to (section 4.2.1).
  mutants:
    - "metaroce/receiving/receiver.py Receiver._accept: packet.flags & ACK_REQUEST -> packet.flags | ACK_REQUEST"
- reason: >-
    It only loses the exception for a read that others wait for, and section 5.5 has an HRNR for any beyond the limit.
  mutants:
    - "metaroce/receiving/responder.py Responder.respond: 1 -> 2"
- reason: The specification does not say which error NAK a tag that is already in error sends.
  mutants:
    - "metaroce/receiving/responder.py Responder.status_for: self._fatal[0] == msn_field -> self._fatal[0] != msn_field"
- reason: >-
    The sequence fields of the NAK for an undefined opcode come from the receiver's own state, in no stated way
    (section 5.5.2).
  mutants:
    - "metaroce/receiving/receiver.py Receiver.reject_opcode: 1 -> 2 #2"
- reason: An opcode held for atomics and an undefined one both draw an Invalid Request NAK and a QP error.
  mutants:
    - "metaroce/wire/codes.py top: 215 -> 216"
- reason: >-
    The cancel or the retry is a nanosecond, or a five-thousandth, later: within the declared slack.
  mutants:
    - "metaroce/receiving/cancels.py Cancels.receive_posted: 0 -> 1"
    - "metaroce/wire/codes.py backoff_ns: 5000 -> 5001"
- reason: Backoff codes above 15 are reserved, and their meaning is open.
  mutants:
    - "metaroce/wire/codes.py backoff_ns: 15 -> 16"
- reason: It only changes how a VLAN tag is skipped, which none of the framings of Figure 4.1 has.
  mutants:
    - "metaroce/wire/framing.py Framer._open: 4 -> 5 #2"
- reason: A closed QP goes on counting among the senders for a while, as any that falls silent may (section 6.3.1).
  mutants:
    - "metaroce/connection.py Connection.close: self.transport.fair_share.forget(self) -> pass"
- reason: The limit is the device's own, and its profile declares the new value.
  mutants:
    - "metaroce/offer.py top: 512 -> 513"
    - "metaroce/offer.py top: 256 -> 257 #2"
    - "metaroce/offer.py top: 10000 -> 10001 #2"
- reason: The default traffic class of data, and whether Send Last is on by default, are the device's own.
  mutants:
    - "metaroce/config.py Config: 24 -> 25"
    - "metaroce/config.py Config: True -> False"
- reason: The reference's profile accepts unpadded payloads, so the condition is false either way.
  mutants:
    - "metaroce/validation.py dispatch: 4 -> 5"
    - "metaroce/validation.py dispatch: arrival.way.encapsulation != 'ethernet' -> arrival.way.encapsulation == 'ethernet'"
- reason: The reference has 128 flows at most, so the cap is never reached.
  mutants:
    - "metaroce/wire/packets.py Cancel.encode: 255 -> 256"
- reason: The reference's two flow limits are equal.
  mutants:
    - "metaroce/config.py _ranges: min(limits['max_tx_flows'], limits['max_rx_flows']) -> max(limits['max_tx_flows'], limits['max_rx_flows'])"
- reason: The place is read only for a message that has a receive, and matching one sets it.
  mutants:
    - "metaroce/receiving/operations.py Inbound.__init__: self.receive_place = 0 -> pass"
- reason: The argument is never 0.
  mutants:
    - "metaroce/receiving/responder.py Responder.occupy: resources < 0 -> resources <= 0"
- reason: Every data packet is longer than one byte.
  mutants:
    - "metaroce/wire/packets.py Data.encode: 0 -> 1"
- reason: >-
    Only a call for a feature that the profile lacks, or a value outside its range or field, would show it; no
    requirement has those refused.
  mutants:
    - "metaroce/calls.py run: transport.nic.offer.require(feature) -> pass"
    - "metaroce/queue_pair.py Tag.connect: transport.scopes.check(transport.scopes.connect, settings) -> pass"
    - "metaroce/calls.py _reliable_control: type not in range(1 << 16) or id not in range(1 << 16) -> type not in range(1 << 16) and id not in range(1 << 16)"
    - "metaroce/config.py top: 40 -> 41"
- reason: The device protocol connects only the QP itself, never a further tag.
  mutants:
    - "metaroce/queue_pair.py Tag._start_at: connection.open_channel(self) -> pass"
