# Each follows a public bug report of an RDMA stack, which its summary names, as that bug would show in MetaRoCE.
- name: refused-read-is-not-sent-again
  summary: A read with an immediate that meets a BRNR is never sent again (libfabric pull request 6887).
  breaks: 8.5.6/brnr-resumes-after-backoff
  caught_by: requester/brnr/refused-data-takes-new-fsns
  edits:
    - file: metaroce/sending/holds.py
      old: "            source.take_back(segment)"
      new: "            if message.last[0] != 0xCD:\n                source.take_back(segment)"

- name: refused-control-is-not-sent-again
  summary: A reliable control message that meets an HRNR fails its tag (libfabric pull request 6887).
  breaks: 8.7/control-is-a-message
  caught_by: control/reliable/sent-again-after-an-hrnr
  edits:
    - file: metaroce/sending/holds.py
      old: if segment.hrnrs > connection.config.hrnr_retry_limit
      new: if segment.hrnrs > connection.config.hrnr_retry_limit or segment.message.last[0] == 0xDE

- name: refused-atomic-is-not-sent-again
  summary: An atomic that meets an HRNR fails (libfabric pull request 6887).
  breaks: 8.1.1/compare-swap
  caught_by: requester/pairs/setback
  edits:
    - file: metaroce/sending/holds.py
      old: if segment.hrnrs > connection.config.hrnr_retry_limit
      new: if segment.hrnrs > connection.config.hrnr_retry_limit or segment.message.last[0] == 0xD5

- name: second-refusal-moves-the-offset
  summary: A later packet that is refused twice comes back with the packet before it (libfabric pull request 6047).
  breaks: 2.5/resend-same-fsn
  caught_by: requester/pairs/no-receive
  edits:
    - file: metaroce/sending/holds.py
      old: "            source.take_back(segment)"
      new: "            segment.posn -= segment.brnrs > 1 and segment.posn > 0\n            source.take_back(segment)"

- name: unaligned-read-overruns
  summary: A read into an unaligned buffer also changes the byte behind it (UCX pull request 624).
  breaks: 2.3/placement
  caught_by: requester/pairs/exchange
  edits:
    - file: metaroce/receiving/responses.py
      old: "        place_exactly(arrival, packet, queue.connection.config.mtu, memory)"
      new: |2-
                place_exactly(arrival, packet, queue.connection.config.mtu, memory)
                local, end = request.local, request.local.offset + request.local.length
                if local.offset % 4 and local.length % 4 and (whole := local.region.data.obj):
                    whole[bytes(whole).find(bytes(local.region.data)) + end] ^= 0xFF

- name: write-above-64k-refused
  summary: A write of more than 65,536 bytes draws an access error (perftest report 394).
  breaks: 8.1.1/write-imm
  caught_by: responder/widths/length-of-a-receive
  edits:
    - file: metaroce/receiving/operations.py
      old: "if length > MAX_PACKETS * self.connection.config.mtu:"
      new: "if length > MAX_PACKETS * self.connection.config.mtu or (right == 'remote_write' and length > 65536):"

- name: read-above-64k-refused
  summary: A read of more than 65,536 bytes draws an error (perftest report 394).
  breaks: 8.1.1/read
  caught_by: responder/reads/long-response
  edits:
    - file: metaroce/receiving/operations.py
      old: "if length > MAX_PACKETS * self.connection.config.mtu:"
      new: "if length > MAX_PACKETS * self.connection.config.mtu or (right == 'remote_read' and length > 65536):"

- name: receive-length-of-16-bits
  summary: The completion of a send of 65,536 bytes or more gives only the low 16 bits of its length (perftest report 394).
  breaks: 3.1/completion-contents
  caught_by: responder/widths/length-of-a-receive
  edits:
    - file: metaroce/receiving/operations.py
      old: '{"opcode": "send", "length": length}'
      new: '{"opcode": "send", "length": length & 0xFFFF}'

- name: immediate-length-of-16-bits
  summary: The completion of a write with an immediate gives only the low 16 bits of its length (perftest report 394).
  breaks: 3.1/completion-contents
  caught_by: responder/widths/length-of-a-receive
  edits:
    - file: metaroce/receiving/operations.py
      old: '"length": self._reth[2], '
      new: '"length": self._reth[2] & 0xFFFF, '

- name: short-write-across-a-page
  summary: A write of under 64 bytes that crosses a page is placed only up to the page's end (Xilinx dma_ip_drivers pull request 49).
  breaks: 2.3/placement
  caught_by: responder/writes/unaligned-address
  edits:
    - file: metaroce/receiving/operations.py
      old: "        address, rkey, length = self._reth\n        place_exactly("
      new: "        address, rkey, length = self._reth\n        if length < 64 and address % 4096 + length > 4096:\n            return\n        place_exactly("

- name: atomic-address-of-63-bits
  summary: An atomic is sent with the top bit of its address cleared (after the signed integer of libfabric pull request 9382).
  breaks: 8.1.1/fetch-add
  caught_by: requester/atomic
  edits:
    - file: metaroce/sending/messages.py
      old: ATOMIC.pack(request.remote_address, request.rkey, request.operand, 0)
      new: ATOMIC.pack(request.remote_address % (1 << 63), request.rkey, request.operand, 0)

- name: receive-ring-survives-reset
  summary: The receive queue keeps its entries when the QP is reset (rdma-core pull request 133).
  breaks: 5.3.3/reset-starts-afresh
  caught_by: responder/queue-errors/reset-discards-receives
  edits:
    - file: metaroce/queue_pair.py
      old: "        self.receives = Receives(self)\n"
      new: "        self.receives = getattr(self, 'receives', None) if self.qp.state != 'error' and hasattr(self, 'receives') else Receives(self)\n"
