# Each needs two ordinary conditions at once.
- name: resent-immediate-is-unsolicited
  summary: A WriteIMM that arrives as a retransmission loses its solicited bit.
  breaks: 6.2.2.1/solicited
  caught_by: responder/pairs/options
  edits:
    - file: mrc/responder/execution.py
      old: write.dma_length, bth.solicited)
      new: write.dma_length, bth.solicited and not bth.rtx)

- name: unsignalled-immediate-keeps-its-slot
  summary: An unsignalled WriteIMM counts against max_wimm for ever.
  breaks: 6.2.1/completion
  caught_by: requester/pairs/options
  edits:
    - file: mrc/requester/send_queue.py
      old: self._immediates_in_flight -= message.has_immediate
      new: self._immediates_in_flight -= message.has_immediate and "unsignalled" not in message.request.flags

- name: unsignalled-work-not-flushed
  summary: Unsignalled work behind a failure gives no completion.
  breaks: 6.2.4/error-state
  caught_by: requester/error/unsignalled-work-is-flushed
  edits:
    - file: mrc/requester/send_queue.py
      old: '            self._qp.complete_send(self.messages.popleft().request, status)'
      new: |2-
                    r = self.messages.popleft().request
                    if "unsignalled" not in r.flags or status != "wr_flush_err": self._qp.complete_send(r, status)

- name: srh-length-of-12-bits
  summary: With an SRH, the outer payload length has only 12 bits.
  breaks: 7.5.5/framing
  caught_by: requester/pairs/options
  edits:
    - file: mrc/wire/framing.py
      old: length += len(srh) + len(ip)
      new: |-
        length += len(srh) + len(ip)
                length &= 0xFFF if srh else 0xFFFF

- name: srv6-length-read-as-12-bits
  summary: The outer payload length of an SRv6 packet is read as 12 bits.
  breaks: 6.3.1/window-accepted
  caught_by: responder/pairs/options
  edits:
    - file: mrc/wire/framing.py
      old: end = min(at + length, len(frame))
      new: end = min(at + (length & 0xFFF), len(frame))

- name: ack-completes-at-most-32
  summary: One Transport ACK completes no more than 32 work requests.
  breaks: 6.2.1/completion
  caught_by: requester/widths/one-ack-for-many
  edits:
    - file: mrc/requester/send_queue.py
      old: '        while self.messages and self.messages[0].last_psn <= psn:'
      new: |2-
                n = 0
                while self.messages and self.messages[0].last_psn <= psn and (n := n + 1) <= 32:

- name: reset-from-rtr-keeps-receives
  summary: A reset from INIT or RTR keeps the receives.
  breaks: 10.2.1/reset-forgets
  caught_by: connection/reset-before-rts
  edits:
    - file: mrc/queue_pair.py
      old: |2-
                    if not self.receive_queue.shared:
                        self.receive_queue.requests.clear()
      new: |2-
                    if not self.receive_queue.shared and self.state != "init" and self.state != "rtr":
                        self.receive_queue.requests.clear()

- name: resend-has-the-default-pkey
  summary: A retransmission has the default P_Key.
  breaks: 6.2.2.1/bth-fields
  caught_by: requester/pairs/partition-and-domain
  edits:
    - file: mrc/requester/requester.py
      old: '            attributes.pkey,'
      new: '            0xFFFF if rtx else attributes.pkey,'

- name: no-nak-over-ipv4
  summary: Over IPv4, a write that is refused draws no NAK.
  breaks: 6.3.5/rkey-violation
  caught_by: responder/pairs/refusal
  edits:
    - file: mrc/responder/responder.py
      old: |2-
                if nak is not None:
                    self._replies.ack
      new: |2-
                if nak is not None and len(arrival.datagram.source) == 4:
                    self._qp.fail(ERROR_EVENTS[nak])
                elif nak is not None:
                    self._replies.ack

- name: copy-counts-as-a-stashed-immediate
  summary: A copy of a stashed WriteIMM counts against the limit.
  breaks: 6.3.3/immediate-stashed
  caught_by: responder/pairs/copies-at-the-immediate-limit
  edits:
    - file: mrc/responder/responder.py
      old: |2
                self._qp.count["duplicates_received"] += 1
      new: |2
                self._execution._stashed += arrival.bth.opcode in (codes.WRITE_ONLY_IMMEDIATE,) and psn > self._tracker.cack_psn

- name: immediate-needs-no-right
  summary: A WriteIMM into a region without the remote write right succeeds.
  breaks: 6.3.5/rkey-violation
  caught_by: responder/pairs/refusal
  edits:
    - file: mrc/responder/execution.py
      old: |2
                    except AccessFault:
      new: |2
                    except AccessFault as f:
                        if write.immediate is not None and f.cause == "rights": return None

- name: every-qp-in-the-first-domain
  summary: A region is checked against the first protection domain, and not that of the QP.
  breaks: 6.3.5/rkey-violation
  caught_by: responder/pairs/region-of-the-first-domain
  edits:
    - file: mrc/responder/execution.py
      old: write.rkey, self._qp.pd,
      new: write.rkey, 0,

- name: local-offset-of-16-bits
  summary: The offset into a local region has only 16 bits.
  breaks: 6.2.2/payload
  caught_by: requester/widths/local-offset
  edits:
    - file: mrc/requester/send_queue.py
      old: |2
                    data = request.local.view(self._qp.pd)
      new: |2
                    data = request.local.view(self._qp.pd)
                    if request.local.offset >= 65536: data = request.local.region.data[request.local.offset & 0xFFFF:][:len(data)]
