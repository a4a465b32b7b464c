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
