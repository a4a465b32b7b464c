- name: write-one-packet-behind
  summary: Every packet of a write is placed at the write's address.
  breaks: write/placement
  caught_by: responder/write/several-packets
  edits:
  - file: rocev2/responder.py
    old: '"remote_write")[self._placed : self._placed + size]'
    new: '"remote_write")[:size]'

- name: write-uses-a-receive
  summary: A plain write uses up a receive.
  breaks: write/uses-no-receive
  edits:
  - file: rocev2/responder.py
    old: |2
              if reth_size:
    new: |2
              if reth_size and not has_immediate:
                  self._qp.receive_queue.take()
              if reth_size:

- name: send-clears-its-buffer
  summary: A send fills the rest of its buffer with zeros.
  breaks: send/placement
  caught_by: responder/receive/larger-buffer
  edits:
  - file: rocev2/responder.py
    old: '        return buffer[self._placed'
    new: |2-
              buffer[self._placed :] = bytes(len(buffer) - self._placed)
              return buffer[self._placed

- name: length-of-the-last-packet
  summary: A receive reports the length of the last packet.
  breaks: receives/completion
  caught_by: responder/receive/at-the-last-packet
  edits:
  - file: rocev2/responder.py
    old: length=self._placed,
    new: length=size,

- name: immediate-in-host-order
  summary: A receive reports the immediate with its bytes swapped.
  breaks: receives/immediate
  caught_by: responder/receive/one-packet/*_imm*
  edits:
  - file: rocev2/responder.py
    old: packet.body[reth_size:headers])
    new: packet.body[reth_size:headers][::-1])

- name: newest-receive-first
  summary: A message takes the receive that was posted last.
  breaks: receives/in-order
  caught_by: responder/receive/in-order
  edits:
  - file: rocev2/responder.py
    old: self._qp.receive_queue.take()
    new: self._qp.receive_queue.requests.pop()

- name: completion-before-data
  summary: A receive completes before the data is in memory.
  breaks: receives/after-data
  caught_by: responder/receive/larger-buffer
  edits:
  - file: rocev2/responder.py
    old: room[:] = packet.body[headers:]
    new: 'self._qp.nic.clock.after(500, lambda: room.__setitem__(slice(None), packet.body[headers:]))'

- name: read-ends-with-a-middle
  summary: The last response of a read is a Middle.
  breaks: read/responses
  caught_by: responder/read/several-packets
  edits:
  - file: rocev2/responder.py
    old: '*middles, packets.READ_LAST]'
    new: '*middles, packets.READ_MIDDLE]'

- name: read-data-reversed
  summary: A read's responses carry its bytes backwards.
  breaks: read/data
  caught_by: responder/read/several-packets
  edits:
  - file: rocev2/responder.py
    old: self._send_read_responses(psns.start, data)
    new: self._send_read_responses(psns.start, bytes(data)[::-1])

- name: read-overtakes-write
  summary: A write is acknowledged at once and stored later, so a read gives the old bytes.
  breaks: read/sees-earlier-requests
  edits:
  - file: rocev2/responder.py
    old: room[:] = packet.body[headers:]
    new: 'self._qp.nic.clock.after(500, lambda: room.__setitem__(slice(None), packet.body[headers:]))'

- name: atomic-gives-the-new-value
  summary: An atomic is answered with what it left in memory.
  breaks: atomic/response
  edits:
  - file: rocev2/responder.py
    old: self._send_atomic_response(self._expected, original)
    new: self._send_atomic_response(self._expected, int.from_bytes(target, order))

- name: add-has-32-bits
  summary: Fetch-and-add has no carry into the upper half.
  breaks: atomic/fetch-add
  edits:
  - file: rocev2/responder.py
    old: ((original + operand) % (1 << 64))
    new: (original >> 32 << 32 | (original + operand) % (1 << 32))

- name: compare-has-32-bits
  summary: Compare-and-swap compares only the lower half.
  breaks: atomic/compare-swap
  edits:
  - file: rocev2/responder.py
    old: original == compare
    new: (original - compare) % (1 << 32) == 0

- name: no-rnr-nak
  summary: The lack of a receive draws no NAK.
  breaks: rnr/nak
  edits:
  - file: rocev2/responder.py
    old: 'if "rnr_nak" in self._qp.nic.offer.features:'
    new: 'if False:'

- name: fixed-rnr-timer
  summary: Every RNR NAK asks for 10 µs.
  breaks: rnr/timer-field
  edits:
  - file: rocev2/responder.py
    old: '| self._attributes.min_rnr_timer'
    new: '| 1'

- name: rnr-is-fatal
  summary: After an RNR NAK the QP is in error.
  breaks: rnr/is-recovered
  edits:
  - file: rocev2/responder.py
    old: |2-
              except AccessFault:
                  self._fail(
    new: |2-
                  self._qp.fail()
              except AccessFault:
                  self._fail(

- name: sequence-nak-after-rnr
  summary: The request behind an RNR NAK draws a sequence NAK.
  breaks: rnr/later-requests-dropped
  edits:
  - file: rocev2/responder.py
    old: |-
      except NotReady:
                  self._has_sent_nak = True
    new: |-
      except NotReady:
                  pass

- name: key-fault-is-invalid
  summary: An unknown key draws an invalid request NAK.
  breaks: protection/key
  edits:
  - file: rocev2/responder.py
    old: |2-
              except AccessFault:
                  self._fail(
    new: "        except AccessFault as fault:\n            self._fail(Fatal() if fault.cause == 'key' else "

- name: rights-fault-is-invalid
  summary: A lack of rights draws an invalid request NAK.
  breaks: protection/rights
  edits:
  - file: rocev2/responder.py
    old: |2-
              except AccessFault:
                  self._fail(
    new: "        except AccessFault as fault:\n            self._fail(Fatal() if fault.cause == 'rights' else "

- name: write-bounds-unchecked
  summary: Only the first byte of a write has to lie in its region.
  breaks: protection/bounds
  caught_by: responder/protection/across-an-end/opcode=write,offset=1,*
  edits:
  - file: rocev2/responder.py
    old: '        return self._remote(rkey, address, length, "remote_write")[self._placed : self._placed + size]'
    new: |2-
              self._remote(rkey, address, 1, "remote_write")
              return memoryview(bytearray(size))

- name: domain-unchecked
  summary: A key works in any protection domain.
  breaks: protection/domain
  edits:
  - file: rocev2/responder.py
    old: remote(rkey, self._qp.pd,
    new: remote(rkey, getattr(self._qp.nic.memory._by_rkey.get(rkey), 'pd', 0),

- name: qp-rights-unchecked
  summary: The QP's access flags are ignored for writes.
  breaks: protection/qp-rights
  edits:
  - file: rocev2/responder.py
    old: ' and not self._attributes.allow_remote_write'
    new: ' and False'

- name: empty-needs-a-key
  summary: A request for no bytes needs a good key.
  breaks: protection/empty-needs-no-key
  edits:
  - file: rocev2/responder.py
    old: 'if not length:'
    new: 'if False:'

- name: padding-is-placed
  summary: A write's padding is stored too, even outside its region.
  breaks: protection/no-stray-write
  caught_by: responder/write/one-packet/*length=1
  edits:
  - file: rocev2/responder.py
    old: |2
              self._placed += size
    new: |2
              if kind == packets.WRITE and size % 4:
                  room.obj[64 + size] ^= 0xFF
              self._placed += size

- name: opcode-sequence-unchecked
  summary: A new message may start within another.
  breaks: invalid/opcode-sequence
  caught_by: responder/invalid/no-last-packet
  edits:
  - file: rocev2/responder.py
    old: 'if self._unfinished != (None if is_first else kind):'
    new: 'if not is_first and self._unfinished != kind:'

- name: reserved-opcode-dropped
  summary: A reserved opcode is dropped without a NAK.
  breaks: invalid/reserved-opcode
  edits:
  - file: rocev2/responder.py
    old: |2
                  else:
                      raise Fatal
    new: |2
                  else:
                      pass

- name: short-packets-taken
  summary: A First or Middle packet may be short.
  breaks: invalid/payload-length
  edits:
  - file: rocev2/responder.py
    old: 'if not shortest <= size <= mtu:'
    new: 'if size > mtu:'

- name: long-send-is-operational
  summary: A send that is too long draws a remote operational error.
  breaks: invalid/send-too-long
  edits:
  - file: rocev2/responder.py
    old: Fatal(packets.INVALID_REQUEST, "loc_len_err")
    new: Fatal(packets.REMOTE_OPERATIONAL_ERROR, "loc_len_err")

- name: atomic-aligned-to-four
  summary: An atomic need only be aligned to four bytes.
  breaks: invalid/atomic-alignment
  edits:
  - file: rocev2/responder.py
    old: address % ATOMIC_BYTES
    new: address % 4

- name: bad-receive-blames-the-peer
  summary: A receive buffer that may not be written draws an access error.
  breaks: invalid/receive-buffer
  edits:
  - file: rocev2/responder.py
    old: Fatal(packets.REMOTE_OPERATIONAL_ERROR, "loc_prot_err")
    new: Fatal(packets.REMOTE_ACCESS_ERROR, "loc_prot_err")

- name: fatal-nak-keeps-the-state
  summary: A QP goes on after a fatal NAK.
  breaks: errors/responder-state
  edits:
  - file: rocev2/responder.py
    old: |2-
              if receive := self.close():
                  self._qp.complete_receive(receive, error.status)
    new: |2-
              if True:
                  return
              if receive := self.close():
                  self._qp.complete_receive(receive, error.status)

- name: no-event
  summary: A fatal NAK raises no event.
  breaks: errors/event
  edits:
  - file: rocev2/queue_pair.py
    old: 'if event is not None:'
    new: 'if False:'

- name: receives-not-flushed
  summary: Receives stay posted in the error state.
  breaks: errors/receives-flushed
  edits:
  - file: rocev2/queue_pair.py
    old: '        self.flush_receives()'
    new: '        pass'

- name: error-state-still-responds
  summary: A QP in the error state still carries requests out.
  breaks: states/error-drops
  edits:
  - file: rocev2/queue_pair.py
    old: '        for index, request in enumerate(self._disconnect()):'
    new: '        for index, request in enumerate(self.requester.close() if self.requester else ()):'

- name: init-responds
  summary: A QP in the init state carries requests out.
  breaks: states/init-drops
  edits:
  - file: rocev2/queue_pair.py
    old: ' or self.state == "init":'
    new: ':'

- name: rtr-is-deaf
  summary: A QP answers only once it is ready to send.
  breaks: states/rtr-responds
  edits:
  - file: rocev2/queue_pair.py
    old: 'self.state == "init":'
    new: 'self.state != "rts":'

- name: reset-keeps-the-message
  summary: A new connection goes on with the old one's message.
  breaks: states/reset-forgets
  caught_by: responder/states/reset
  edits:
  - file: rocev2/responder.py
    old: '        self._unfinished: int | None = None'
    new: '        self._unfinished = packets.WRITE if hasattr(qp, ''port'') else None'
