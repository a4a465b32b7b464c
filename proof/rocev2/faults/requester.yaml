- name: half-packets
  summary: Each packet has half of its payload.
  breaks: requests/segmentation
  caught_by: requester/requests/several-packets/*opcode=send,*
  edits:
  - file: rocev2/requester.py
    old: '[offset : offset + mtu]'
    new: '[offset : offset + mtu // 2]'

- name: middles-are-firsts
  summary: A Middle packet has the opcode First.
  breaks: requests/opcode-sequence
  caught_by: requester/requests/several-packets/*opcode=send,size=five-full
  edits:
  - file: rocev2/requester.py
    old: (packets.MIDDLE, packets.FIRST)
    new: (packets.FIRST, packets.FIRST)

- name: payload-reversed
  summary: The bytes of a payload are in the wrong order.
  breaks: requests/payload
  caught_by: requester/requests/several-packets/*opcode=send,*
  edits:
  - file: rocev2/requester.py
    old: headers + payload,
    new: headers + bytes(payload)[::-1],

- name: address-has-48-bits
  summary: The RETH of a write has only 48 bits of the address.
  breaks: requests/reth
  caught_by: requester/requests/several-packets/*opcode=write,*
  edits:
  - file: rocev2/requester.py
    old: pack(request.remote_address, request.rkey, request.local.length)
    new: pack(request.remote_address % (1 << 48), request.rkey, request.local.length)

- name: immediate-swapped
  summary: The immediate is sent in the host's byte order.
  breaks: requests/immediate
  caught_by: requester/requests/one-packet/*opcode=send_imm,*
  edits:
  - file: rocev2/requester.py
    old: packets.WORD.pack(request.immediate)
    new: packets.WORD.pack(request.immediate)[::-1]

- name: never-solicited
  summary: SE is never set.
  breaks: requests/solicited
  caught_by: requester/requests/solicited
  edits:
  - file: rocev2/requester.py
    old: asks, solicited)
    new: asks, False)

- name: operands-swapped
  summary: An atomic's two operands change places.
  breaks: requests/atomic-operands
  caught_by: requester/requests/atomic
  edits:
  - file: rocev2/requester.py
    old: request.operand, request.compare
    new: request.compare, request.operand

- name: one-read-too-many
  summary: One more read is outstanding than is allowed.
  breaks: requests/outstanding-limit
  edits:
  - file: rocev2/requester.py
    old: self._fetching < self
    new: self._fetching <= self

- name: fence-ignored
  summary: Fenced work does not wait.
  breaks: requests/fence
  edits:
  - file: rocev2/requester.py
    old: '"fence" in message.request.flags and self._fetching'
    new: 'False'

- name: sequence-nak-ignored
  summary: A sequence NAK is left to the timer.
  breaks: retry/on-sequence-nak
  edits:
  - file: rocev2/requester.py
    old: |-
      SEQUENCE_ERROR:
                  self._retry()
    new: |-
      SEQUENCE_ERROR:
                  pass

- name: no-timer
  summary: The timer never runs.
  breaks: retry/on-timeout
  edits:
  - file: rocev2/requester.py
    old: self._timer.start(self._timeout_ns)
    new: pass

- name: resend-loses-the-immediate
  summary: A packet that is resent has an immediate of 0.
  breaks: retry/same-packet
  caught_by: requester/retry/sequence-nak/opcode=send_imm,*
  edits:
  - file: rocev2/requester.py
    old: WORD.pack(request.immediate)
    new: WORD.pack(request.immediate * (psn >= self._unsent))

- name: rest-from-the-first-address
  summary: A retry for the rest of a read names the read's first address.
  breaks: retry/rest-of-read
  caught_by: requester/retry/response-lost/work=read-middle
  edits:
  - file: rocev2/requester.py
    old: request.remote_address + done
    new: request.remote_address

- name: timer-unit-of-mrc
  summary: The timer's unit is 1,024 ns.
  breaks: retry/not-early
  edits:
  - file: rocev2/requester.py
    old: TIMEOUT_UNIT_NS = 4096
    new: TIMEOUT_UNIT_NS = 1024

- name: slow-timer
  summary: The timer takes eight times as long.
  breaks: retry/not-late
  edits:
  - file: rocev2/requester.py
    old: TIMEOUT_UNIT_NS = 4096
    new: TIMEOUT_UNIT_NS = 32768

- name: timeout-zero-is-shortest
  summary: A timeout of 0 is the shortest, and not none.
  breaks: retry/timer-off
  edits:
  - file: rocev2/requester.py
    old: 'if self._attributes.timeout and '
    new: 'if '

- name: seven-retries-are-endless
  summary: A retry count of 7 is never used up.
  breaks: retry/limit
  caught_by: requester/retry/limit/*count=7
  edits:
  - file: rocev2/requester.py
    old: '        self._retries_left -= 1'
    new: '        self._retries_left -= self._retries_left != 7'

- name: retries-add-up
  summary: The retry count never starts afresh.
  breaks: retry/count-reloaded
  edits:
  - file: rocev2/requester.py
    old: |2-
              self._retries_left = self._attributes.retry_cnt
              self._rnr_retries_left =
    new: '        self._rnr_retries_left ='

- name: rnr-nak-ignored
  summary: An RNR NAK is left to the timer.
  breaks: rnr/retry
  caught_by: requester/rnr/retry
  edits:
  - file: rocev2/requester.py
    old: |-
      if self._rnr_timer.running:
                  return None
    new: |-
      if True:
                  return None

- name: own-rnr-timer
  summary: The wait after an RNR NAK is the QP's own min_rnr_timer.
  breaks: rnr/waits
  edits:
  - file: rocev2/requester.py
    old: rnr_delay_ns(timer_code)
    new: rnr_delay_ns(self._attributes.min_rnr_timer)

- name: rnr-retries-endless
  summary: No RNR retry count is ever used up.
  breaks: rnr/limit
  edits:
  - file: rocev2/requester.py
    old: self._attributes.rnr_retry != ENDLESS_RNR_RETRIES
    new: '0'

- name: seven-rnr-retries
  summary: An RNR retry count of 7 allows seven.
  breaks: rnr/seven-is-endless
  edits:
  - file: rocev2/requester.py
    old: self._attributes.rnr_retry != ENDLESS_RNR_RETRIES
    new: '1'

- name: empty-work-never-completes
  summary: Work of no bytes gives no completion.
  breaks: completion/on-response
  caught_by: requester/requests/one-packet/*length=0
  edits:
  - file: rocev2/requester.py
    old: '            self._qp.complete_send(message.request)'
    new: '            message.request.local.length and self._qp.complete_send(message.request)'

- name: completes-at-the-first-ack
  summary: Work completes when its first packet is acknowledged.
  breaks: completion/after-ack
  caught_by: requester/responses/part-of-a-message
  edits:
  - file: rocev2/requester.py
    old: 'if self._oldest == message.last:'
    new: 'if self._oldest == message.first:'

- name: ack-completes-a-read
  summary: A plain ACK completes a read.
  breaks: completion/needs-own-response
  edits:
  - file: rocev2/requester.py
    old: ' and not self._owners[0].fetches'
    new: ''

- name: flushed-backwards
  summary: Work is flushed from the newest to the oldest.
  breaks: completion/in-order
  caught_by: requester/errors/nak-within-the-queue
  edits:
  - file: rocev2/requester.py
    old: list(waiting.values())
    new: list(waiting.values())[::-1]

- name: always-signalled
  summary: Unsignalled work gives a completion.
  breaks: completion/signalled
  edits:
  - file: rocev2/requester.py
    old: '        first = self._oldest + len'
    new: |2-
              request.flags = tuple(set(request.flags) - {'unsignalled'})
              first = self._oldest + len

- name: read-data-dropped
  summary: The last response of a long read is not stored.
  breaks: completion/read-data
  caught_by: requester/requests/several-packets/*opcode=read,*
  edits:
  - file: rocev2/requester.py
    old: '[offset : offset + len(data)] = data'
    new: '[offset : offset + len(data) * (opcode != 15)] = data * (opcode != 15)'

- name: atomic-result-in-network-order
  summary: What an atomic found is stored as it came.
  breaks: completion/atomic-result
  caught_by: requester/requests/atomic
  edits:
  - file: rocev2/requester.py
    old: |2
              if is_atomic:
    new: |2
              if False:

- name: naks-all-alike
  summary: A remote access error is reported as an invalid request.
  breaks: errors/nak-status
  edits:
  - file: rocev2/requester.py
    old: '"rem_access_err"'
    new: '"rem_inv_req_err"'

- name: failure-keeps-the-state
  summary: A QP still says RTS after its work has failed.
  breaks: errors/requester-state
  edits:
  - file: rocev2/queue_pair.py
    old: '        self.state = "error"'
    new: '        self.state = "error" if status == "wr_flush_err" else self.state'

- name: all-work-gets-the-error
  summary: All work behind a failure gets that failure's status.
  breaks: errors/sends-flushed
  caught_by: requester/errors/nak-within-the-queue
  edits:
  - file: rocev2/queue_pair.py
    old: '"wr_flush_err" if index else status'
    new: status

- name: bad-buffer-fails-at-once
  summary: Work with a bad buffer fails ahead of the work before it.
  breaks: errors/local-error-waits
  edits:
  - file: rocev2/requester.py
    old: '            message.is_unreadable = True'
    new: '            self._owners[0].is_unreadable = True'

- name: bad-buffer-is-a-length-error
  summary: Work with a bad buffer fails with loc_len_err.
  breaks: errors/local-protection
  edits:
  - file: rocev2/requester.py
    old: |-
      is_unreadable:
                  self._qp.fail(status="loc_prot_err")
    new: |-
      is_unreadable:
                  self._qp.fail(status="loc_len_err")

- name: any-response-will-do
  summary: A response of another kind completes a write.
  breaks: errors/bad-response
  edits:
  - file: rocev2/requester.py
    old: return self._qp.fail(status="bad_resp_err")
    new: return self._retire()

- name: short-response-will-do
  summary: A read succeeds with too few bytes.
  breaks: errors/read-length
  edits:
  - file: rocev2/requester.py
    old: if len(data) != min(
    new: if len(data) > min(
