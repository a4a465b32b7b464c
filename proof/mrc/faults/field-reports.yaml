# Each follows a public bug report of an RDMA stack, which its summary names, as that bug would show in MRC.
- name: empty-write-takes-no-psn
  summary: A write of no bytes does not advance the PSN (rdma-core pull request 247).
  breaks: 6.2.2.2/segmentation
  caught_by: requester/write/several-messages
  edits:
    - file: mrc/requester/send_queue.py
      old: self._unassigned_psn += packets
      new: self._unassigned_psn += packets * bool(request.local.length)

- name: receive-ring-survives-reset
  summary: The receive queue keeps its head and tail when the QP is reset (rdma-core pull request 133).
  breaks: 10.2.1/reset-forgets
  edits:
    - file: mrc/queue_pair.py
      old: self.receive_queue.requests.clear()
      new: pass

- name: send-ring-wraps-wrongly
  summary: The work request in which the send queue's ring of 256 wraps gets no completion (rdma-core pull request 60).
  breaks: 6.2.1/completion-order
  caught_by: requester/widths/work-queue-wraps
  edits:
    - file: mrc/requester/send_queue.py
      old: 'if not self._qp.complete_send(message.request):'
      new: 'if message.msn - self._attributes.preset_messages != 256 and not self._qp.complete_send(message.request):'

- name: receive-ring-wraps-wrongly
  summary: The receive queue skips an entry when its ring of 256 wraps (rdma-core pull request 60).
  breaks: 6.3.2/immediate-order
  caught_by: responder/widths/receive-queue-wraps
  edits:
    - file: mrc/responder/execution.py
      old: receive = self._qp.receive_queue.take()
      new: |-
        self.taken = getattr(self, "taken", 0) + 1
                if self.taken == 256 and len(self._qp.receive_queue.requests) > 1:
                    self._qp.receive_queue.take()
                receive = self._qp.receive_queue.take()

- name: no-posting-in-error
  summary: A send that is posted in the error state is refused, and not flushed (rdma-core pull request 60).
  breaks: 6.2.4/error-state
  caught_by: connection/error-flushes-later-sends
  edits:
    - file: mrc/queue_pair.py
      old: self.complete_send(request, "wr_flush_err")
      new: raise Refused("the QP is in error")

- name: immediate-without-length
  summary: The completion of a WriteIMM gives a length of 0 (libfabric pull request 9382).
  breaks: 6.3.2/immediate-completion
  edits:
    - file: mrc/responder/execution.py
      old: length=outcome.length,
      new: length=0,

- name: immediate-loses-its-sign-bit
  summary: The immediate passes through a signed integer (libfabric pull request 9382).
  breaks: 6.3.2/immediate-completion
  edits:
    - file: mrc/responder/execution.py
      old: immediate=outcome.immediate,
      new: immediate=outcome.immediate & 0x7FFFFFFF,

- name: resend-buffer-of-8k
  summary: A resend from beyond the first 8 KB of its message has the bytes from 8 KB earlier (Coyote pull request 86).
  breaks: 7.4.4/retransmission-unchanged
  caught_by: requester/recovery/holes-behind-few-sacks
  edits:
    - file: mrc/requester/requester.py
      old: write = message.segment(psn, attributes.mtu)
      new: |-
        write = message.segment(psn, attributes.mtu)
                if rtx and (offset := (psn - message.first_psn) * attributes.mtu) >= 8192:
                    write.payload = message.data[offset - 8192 : offset - 8192 + len(write.payload)]

- name: resend-ends-like-the-next-request
  summary: A resend is cut to the length of the work request behind it (Coyote pull request 203).
  breaks: 7.4.4/retransmission-unchanged
  caught_by: requester/completion/in-order-despite-loss
  edits:
    - file: mrc/requester/requester.py
      old: write = message.segment(psn, attributes.mtu)
      new: |-
        write = message.segment(psn, attributes.mtu)
                if rtx and (later := [other for other in self.queue.messages if other.msn == message.msn + 1]):
                    write.payload = write.payload[: later[0].request.local.length]

- name: one-byte-over-the-mtu
  summary: A write that is one byte longer than the MTU is refused (rxe-dev report 76).
  breaks: 6.3.5/no-unfounded-nak
  caught_by: responder/pairs
  edits:
    - file: mrc/responder/execution.py
      old: 'if not mtu < whole <= LONGEST_MESSAGE:'
      new: 'if not mtu + 1 < whole <= LONGEST_MESSAGE:'

- name: msn-of-eight-bits
  summary: The MSN wraps after 8 bits (FlagCX pull request 270).
  breaks: 6.2.2.4/msn
  edits:
    - file: mrc/requester/send_queue.py
      old: self._msn += 1
      new: self._msn = self._msn & ~0xFF | self._msn + 1 & 0xFF
