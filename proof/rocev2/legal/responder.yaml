- name: acks-every-packet
  summary: Every request packet is acknowledged, asked or not.
  edits:
  - file: rocev2/responder.py
    old: 'if packet.ack_request:'
    new: 'if True:'

- name: slow-responses
  summary: Every response leaves 300 µs late, as from a pipeline with a deep queue.
  edits:
  - file: rocev2/queue_pair.py
    old: '        self.nic.send(self.port, self._route.frame(packet, self._traffic_class & ~(ECN_BITS * is_ack)))'
    new: |2-
              port, frame = self.port, self._route.frame(packet, self._traffic_class & ~(ECN_BITS * is_ack))
              self.nic.clock.after(300_000, lambda: self.nic.send(port, frame))

- name: responses-from-firmware
  summary: Every response leaves 2 ms late, which is many times the shortest timeouts.
  edits:
  - file: rocev2/queue_pair.py
    old: '        self.nic.send(self.port, self._route.frame(packet, self._traffic_class & ~(ECN_BITS * is_ack)))'
    new: |2-
              port, frame = self.port, self._route.frame(packet, self._traffic_class & ~(ECN_BITS * is_ack))
              self.nic.clock.after(2_000_000, lambda: self.nic.send(port, frame))

- name: gives-credits
  summary: ACKs give credits.
  edits:
  - file: rocev2/responder.py
    old: return packets.WORD.pack(syndrome << 24
    new: return packets.WORD.pack((8 if syndrome == packets.ACK else syndrome) << 24

- name: unsolicited-acks
  summary: Each receive that is posted draws an ACK for the PSN before the expected one, to give a credit.
  edits:
  - file: rocev2/queue_pair.py
    old: '    def wake(self) -> None:'
    new: |2-
          def post_recv(self, request):
              super().post_recv(request)
              if self._responder and self.state != 'init':
                  self._responder._reply(1, self._responder._expected - 1)

          def wake(self) -> None:

- name: page-faults
  summary: The first request of a connection draws an RNR NAK, as when its memory is not yet mapped.
  edits:
  - file: rocev2/responder.py
    old: |2-
                  if packet.opcode < packets.READ_REQUEST:
                      self._take_data(packet)
    new: |2-
                  if not hasattr(self, 'faulted'):
                      self.faulted = True
                      if packet.opcode in (6, 10, 12):
                          self._has_sent_nak = True
                          return self._reply(packets.RNR_NAK | 2, self._expected)
                  if packet.opcode < packets.READ_REQUEST:
                      self._take_data(packet)

- name: ack-before-memory
  summary: A plain write is acknowledged before it is in memory. A read waits for it.
  edits:
  - file: rocev2/responder.py
    old: '        room[:] = packet.body[headers:]'
    new: |2-
              if packet.opcode == 10:
                  self.late = getattr(self, 'late', []) + [(room, packet.body[headers:])]
                  self._qp.nic.clock.after(1500, self._store)
              else:
                  self._store()
                  room[:] = packet.body[headers:]
  - file: rocev2/responder.py
    old: '    def _check_fetch(self, packet: Packet, size: int, is_allowed: bool) -> None:'
    new: |2-
          def _store(self):
              for room, data in self.__dict__.pop('late', ()):
                  room[:] = data

          def _check_fetch(self, packet: Packet, size: int, is_allowed: bool) -> None:
              self._store()

- name: bounds-by-the-packet
  summary: A write's bounds are checked packet by packet, so its first packets are stored.
  edits:
  - file: rocev2/responder.py
    old: 'self._remote(rkey, address, length, "remote_write")[self._placed : self._placed + size]'
    new: self._remote(rkey, address + self._placed, size, "remote_write")

- name: write-length-unchecked
  summary: A write's packets need not add up to the length in its RETH.
  edits:
  - file: rocev2/responder.py
    old: 'if self._placed + size > length or (is_last and self._placed + size < length):'
    new: 'if self._placed + size > length:'

- name: qp-rights-are-an-access-error
  summary: A write that the QP forbids draws a remote access error.
  edits:
  - file: rocev2/responder.py
    old: |-
      allow_remote_write:
                  raise Fatal
    new: |-
      allow_remote_write:
                  raise AccessFault('rights')

- name: duplicate-acked-with-its-own-psn-too
  summary: A duplicate is acknowledged with its own PSN, and then with the latest.
  edits:
  - file: rocev2/responder.py
    old: '            return self._reply(packets.ACK, self._expected - 1)'
    new: |2-
                  self._reply(packets.ACK, psn)
                  return self._reply(packets.ACK, self._expected - 1)

- name: longer-rnr-timer
  summary: RNR NAKs ask for a longer wait than they must.
  edits:
  - file: rocev2/responder.py
    old: '| self._attributes.min_rnr_timer,'
    new: '| (self._attributes.min_rnr_timer and max(self._attributes.min_rnr_timer, 5)),'

- name: events-in-firmware
  summary: Asynchronous events come 20 ms late.
  edits:
  - file: rocev2/queue_pair.py
    old: '            self.nic.event(event, qp=self.name)'
    new: '            self.nic.clock.after(20_000_000, lambda: self.nic.event(event, qp=self.name))'
