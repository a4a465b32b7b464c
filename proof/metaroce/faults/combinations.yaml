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

- name: nak-only-on-flow-0
  summary: An error NAK on any flow but 0 is ignored.
  breaks: 5.3/error-completion
  caught_by: requester/pairs/nak
  edits:
    - file: metaroce/sending/acks.py
      old: |2-
            if message is not None:
                message.source.fail
      new: |2-
            if message is not None and flow.id == 0:
                message.source.fail

- name: hrnr-resends-only-tag-0
  summary: After an HRNR, only the packets of tag 0 are sent again.
  breaks: 4.10.1/cancel-resumes-all-tags
  caught_by: requester/pairs/hrnr-on-a-tag
  edits:
    - file: metaroce/sending/sender.py
      old: if segment.message.source.initiates or fsn in flow.due
      new: if segment.message.source.initiates and not segment.message.source.tag.number or fsn in flow.due

- name: marked-atomic-response-not-placed
  summary: The result in an atomic response with a congestion mark is not written.
  breaks: 2.3/placement
  caught_by: requester/pairs/marked-response
  edits:
    - file: metaroce/receiving/responses.py
      old: |2
            if packet.opcode == codes.ATOMIC_ACK:
      new: |2
            if packet.opcode == codes.ATOMIC_ACK and arrival.marked:
                pass
            elif packet.opcode == codes.ATOMIC_ACK:

- name: copy-of-an-invalidation-fails-the-qp
  summary: A copy of a send with invalidate fails the QP.
  breaks: 2.5/deliver-once
  caught_by: responder/pairs/copy-of-an-invalidation
  edits:
    - file: metaroce/receiving/receiver.py
      old: |2-
                    flow.marks += arrival.marked
                    self._acknowledge(flow, arrival, channel)
                    return
      new: |2-
                    if packet.opcode == codes.SEND_INVALIDATE and duplicate: return connection.qp.fail()
                    flow.marks += arrival.marked
                    self._acknowledge(flow, arrival, channel)
                    return

- name: read-immediate-crosses-domains
  summary: A read with an immediate is answered from a region of another domain.
  breaks: 5.5.1/no-such-region
  caught_by: responder/pairs/refusal
  edits:
    - file: metaroce/receiving/operations.py
      old: |2-
                except AccessFault:
                    raise access_error() from None


        class Write
      new: |2-
                except AccessFault as f:
                    if f.cause == "domain" and self.packet.opcode == codes.READ_IMM: return memoryview(bytes(length))
                    raise access_error() from None


        class Write
