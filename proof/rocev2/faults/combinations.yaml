# Each needs two ordinary conditions at once, or a field at its full width.
- name: marked-unaligned-misplaced
  summary: A marked write of one packet to an unaligned address is placed at the aligned one.
  breaks: write/placement
  edits:
  - file: rocev2/queue_pair.py
    old: '        if datagram.marked:'
    new: |2-
              self.marked = datagram.marked
              if datagram.marked:
  - file: rocev2/responder.py
    old: address, rkey, length = self._reth
    new: |-
      address, rkey, length = self._reth
              address -= address % 4 * (self._qp.marked and size == length)

- name: receive-offset-ignored
  summary: A send goes to the start of the region, and not to that of its receive buffer.
  breaks: receives/after-data
  caught_by: responder/pairs/exchange
  edits:
  - file: rocev2/responder.py
    old: buffer = self._receive.local.view(self._qp.pd, writable=True)
    new: |-
      local = self._receive.local
                  buffer = type(local)(local.region, 0, local.length).view(self._qp.pd, writable=True)

- name: solicited-loses-its-immediate
  summary: A message that has SE set completes its receive without its immediate.
  breaks: receives/immediate
  caught_by: responder/pairs/options
  edits:
  - file: rocev2/responder.py
    old: '} if has_immediate else {}'
    new: '} if has_immediate and not packet.solicited else {}'

- name: duplicate-read-replaces-the-reth
  summary: A duplicate read overwrites the RETH of the write that is under way.
  breaks: duplicates/expected-psn-stays
  edits:
  - file: rocev2/responder.py
    old: '        if psn + packets.packets_for(length'
    new: |2-
              self._reth = address, rkey, length
              if psn + packets.packets_for(length

- name: no-replay-after-a-nak
  summary: While a NAK is outstanding, a duplicate read or atomic gets no answer.
  breaks: duplicates/read-repeated
  edits:
  - file: rocev2/responder.py
    old: if fetch is None or (
    new: if fetch is None or self._has_sent_nak or (

- name: atomic-replay-without-wrap
  summary: The result of an atomic is looked up by a PSN that was not wrapped.
  breaks: duplicates/atomic-replayed
  edits:
  - file: rocev2/responder.py
    old: |2
              if fetch.original is not None:
    new: |2
              if fetch.original is not None and psn >= PSN_SPACE:
                  return None
              if fetch.original is not None:

- name: rest-of-read-without-wrap
  summary: The rest of a read is not found beyond the wrap of the PSN.
  breaks: duplicates/rest-of-read
  edits:
  - file: rocev2/responder.py
    old: if psn in fetch.psns)
    new: if psn in fetch.psns and psn % PSN_SPACE >= fetch.psns.start % PSN_SPACE)

- name: cnp-ends-the-message
  summary: A CNP makes the responder forget the message that is under way.
  breaks: congestion/cnp-is-harmless
  edits:
  - file: rocev2/queue_pair.py
    old: '            self.requester.slow_down()'
    new: |2-
                  self.requester.slow_down()
                  self._responder._unfinished = None

- name: atomic-within-a-message
  summary: An atomic is carried out though a message is under way.
  breaks: invalid/opcode-sequence
  edits:
  - file: rocev2/responder.py
    old: if self._unfinished is not None or len
    new: if (self._unfinished is not None and size == packets.RETH.size) or len

- name: access-error-after-a-nak-is-silent
  summary: A request that fills a gap and has a bad key gets no NAK.
  breaks: protection/key
  edits:
  - file: rocev2/responder.py
    old: |2-
              self._has_sent_nak = False
              try:
    new: |2-
              self.muted, self._has_sent_nak = self._has_sent_nak, False
              try:
  - file: rocev2/responder.py
    old: '        self._reply(error.syndrome, self._expected)'
    new: |2-
              if not self.muted:
                  self._reply(error.syndrome, self._expected)

- name: fatal-nak-without-wrap
  summary: A fatal NAK beyond the wrap of the PSN is taken for an old one.
  breaks: ack/nak-acknowledges-earlier
  edits:
  - file: rocev2/requester.py
    old: '        is_plain = response'
    new: |2-
              if syndrome in FATAL_NAKS and response.psn < self._oldest % packets.PSN_SPACE:
                  return
              is_plain = response

- name: resend-is-unsolicited
  summary: A packet that is resent loses its SE bit.
  breaks: retry/same-packet
  caught_by: requester/pairs/options
  edits:
  - file: rocev2/requester.py
    old: solicited = is_last and
    new: solicited = psn >= self._unsent and is_last and

- name: fence-ignores-atomics
  summary: Fenced work waits for reads, but not for atomics.
  breaks: requests/fence
  edits:
  - file: rocev2/requester.py
    old: 'flags and self._fetching:'
    new: 'flags and any(m.request.opcode == "read" and m.first < message.first for m in self._owners):'

- name: unsignalled-atomic-keeps-its-slot
  summary: An unsignalled atomic counts against max_rd_atomic for ever.
  breaks: completion/on-response
  edits:
  - file: rocev2/requester.py
    old: self._fetching -= message.fetches
    new: self._fetching -= message.fetches and not (message.request.opcode in ATOMICS and "unsignalled" in message.request.flags)

- name: old-read-response-is-bad
  summary: A copy of an old read response fails the work that is outstanding.
  breaks: ack/duplicate-dropped
  edits:
  - file: rocev2/requester.py
    old: '        if not self._oldest <= psn < self._unsent:'
    new: |2-
              if psn < self._oldest < self._unsent and response.opcode != packets.ACKNOWLEDGE:
                  return self._qp.fail(status="bad_resp_err")
              if not self._oldest <= psn < self._unsent:

- name: old-ack-ends-the-rnr-wait
  summary: An old ACK that comes during the wait after an RNR NAK stops its timer for good.
  breaks: ack/duplicate-dropped
  edits:
  - file: rocev2/requester.py
    old: '        if not self._oldest <= psn < self._unsent:'
    new: |2-
              if psn < self._oldest and self._rnr_timer.running:
                  self._rnr_timer.stop()
                  self._window = 0.5
              if not self._oldest <= psn < self._unsent:

- name: response-source-port-checked
  summary: A response is dropped unless its UDP source port is 49152 or more.
  breaks: validation/free-fields
  edits:
  - file: rocev2/packets.py
    old: '    body = transport['
    new: |2-
          if opcode in RESPONSES and frame[34 if len(datagram.source) == 4 else 54] < 0xC0:
              return None
          body = transport[

- name: msn-has-8-bits
  summary: The MSN wraps at 256.
  breaks: ack/msn-counts-messages
  edits:
  - file: rocev2/responder.py
    old: self._messages % PSN_SPACE
    new: self._messages % 256

- name: receive-length-has-16-bits
  summary: A receive completion has only 16 bits for its length.
  breaks: receives/completion
  caught_by: responder/widths/dma-length
  edits:
  - file: rocev2/responder.py
    old: length=self._placed,
    new: length=self._placed & 0xFFFF,

- name: read-length-has-24-bits
  summary: The responder ignores the top byte of the length of a read.
  breaks: read/responses
  caught_by: responder/widths/length-beyond-the-region
  edits:
  - file: rocev2/responder.py
    old: '        if length > LONGEST_MESSAGE:'
    new: |2-
              length &= 0xFFFFFF
              if length > LONGEST_MESSAGE:

- name: sent-length-has-16-bits
  summary: The RETH of a write has only the low 16 bits of its length.
  breaks: requests/reth
  edits:
  - file: rocev2/requester.py
    old: request.rkey, request.local.length)
    new: request.rkey, request.local.length & 0xFFFF)

- name: bounds-have-48-bits
  summary: The responder ignores the top 16 bits of an address.
  breaks: protection/bounds
  edits:
  - file: rocev2/responder.py
    old: self._qp.pd, address, length, right)
    new: self._qp.pd, address % (1 << 48), length, right)

- name: rest-of-read-drops-a-carry
  summary: The address of a read that is retried does not carry into its upper half.
  breaks: retry/rest-of-read
  caught_by: requester/widths/rest-of-a-read
  edits:
  - file: rocev2/requester.py
    old: request.remote_address + done,
    new: request.remote_address >> 32 << 32 | (request.remote_address + done) % (1 << 32),

- name: local-offset-has-16-bits
  summary: The requester takes only 16 bits of the offset of a buffer in its region.
  breaks: requests/payload
  caught_by: requester/widths/local-offset
  edits:
  - file: rocev2/requester.py
    old: payload = request.local.view(
    new: payload = type(request.local)(request.local.region, request.local.offset & 0xFFFF, request.local.length).view(

- name: timeout-has-32-bits
  summary: The timeout is kept in 32 bits of nanoseconds.
  breaks: retry/not-early
  edits:
  - file: rocev2/requester.py
    old: self._timer.start(self._timeout_ns)
    new: self._timer.start(self._timeout_ns % (1 << 32) or TIMEOUT_UNIT_NS)

- name: rnr-code-zero-is-shortest
  summary: The RNR timer code 0 is taken for the shortest wait.
  breaks: rnr/waits
  edits:
  - file: rocev2/packets.py
    old: code = code or 32
    new: code = code or 1

- name: eight-results-kept
  summary: The responder keeps eight reads and atomics, however many it allows.
  breaks: duplicates/atomic-replayed
  edits:
  - file: rocev2/responder.py
    old: maxlen=attributes.max_dest_rd_atomic
    new: maxlen=min(attributes.max_dest_rd_atomic, 8)

- name: mtu-2048-is-1024
  summary: With a path MTU of 2,048 the responder refuses more than 1,024 bytes.
  breaks: send/placement
  caught_by: responder/pairs/options
  edits:
  - file: rocev2/responder.py
    old: 'if not shortest <= size <= mtu:'
    new: 'if not shortest <= size <= (1024 if mtu == 2048 else mtu):'

- name: write-imm-checks-receive-buffer
  summary: A write with an immediate is refused if its receive has a buffer that is shorter than the write.
  breaks: write/placement
  edits:
  - file: rocev2/responder.py
    old: |2
              if is_first:
    new: |2
              if kind == packets.WRITE and self._receive and 0 < self._receive.local.length < size:
                  raise Fatal
              if is_first:

- name: key-has-31-bits
  summary: The responder ignores the top bit of a key.
  breaks: protection/key
  edits:
  - file: rocev2/responder.py
    old: '        return self._qp.nic.memory.remote('
    new: |2-
              rkey = rkey if rkey in self._qp.nic.memory._by_rkey else rkey ^ 1 << 31
              return self._qp.nic.memory.remote(
