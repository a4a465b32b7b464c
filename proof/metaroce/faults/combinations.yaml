# Each needs two ordinary conditions at once.
- name: read-immediate-skips-the-shared-queue
  summary: On a shared receive queue, a read with an immediate takes no receive.
  breaks: 3.4.1/srq-arrival-order
  caught_by: responder/pairs/shared-queue
  edits:
    - file: metaroce/receiving/operations.py
      old: |2
                if packet.opcode == codes.READ_IMM:
      new: |2
                if packet.opcode == codes.READ_IMM and not self.responder.tag.receive_queue.shared:

- name: shared-queue-stops-at-the-csn-wrap
  summary: On a shared receive queue, every message beyond the wrap of the CSN is refused.
  breaks: 3.4.1/srq-arrival-order
  caught_by: responder/pairs/shared-queue
  edits:
    - file: metaroce/receiving/receives.py
      old: '        if place < self._expected or'
      new: '        if self._queue.shared and csn_field < self._tag.config.initial_rx_csn or place < self._expected or'

- name: ipv4-length-of-13-bits
  summary: The total length of an IPv4 packet is read as 13 bits.
  breaks: 8.1.1/write
  caught_by: responder/pairs/options
  edits:
    - file: metaroce/wire/framing.py
      old: 'body[4 * (first & 0xF) : length]'
      new: 'body[4 * (first & 0xF) : length & 0x1FFF]'

- name: unaligned-receive-damaged
  summary: A send into an unaligned receive buffer has a wrong first byte.
  breaks: 8.1.1/send
  caught_by: responder/pairs/options
  edits:
    - file: metaroce/receiving/operations.py
      old: |2
                memory[packet.posn * mtu : end] = payload
      new: |2
                memory[packet.posn * mtu : end] = payload
                if payload and (self._local.offset + self._local.region.address) % 4: memory[0] ^= 1

- name: send-immediate-ignores-the-fence
  summary: The fence flag has no effect on a send with an immediate.
  breaks: 3.1/execution-fence
  caught_by: requester/fence/waits-for-all-earlier-work
  edits:
    - file: metaroce/sending/send_queue.py
      old: 'if ahead and work.has_flag("fence"):'
      new: 'if ahead and work.has_flag("fence") and work.request.opcode != "send_imm":'

- name: further-tag-reads-one-packet
  summary: On a further tag, a read of several packets never completes.
  breaks: 8.1.1/read-imm
  caught_by: requester/pairs/options
  edits:
    - file: metaroce/receiving/responses.py
      old: |2
            work.response_posns.add(packet.posn)
      new: |2
            work.response_posns.add(packet.posn if not packet.tag else 0)
