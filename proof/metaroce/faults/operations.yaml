- name: write-address-aligned
  summary: A write's address is taken to be 8-byte aligned.
  breaks: 8.1.1/write-imm
  caught_by: requester/write/operands-at-their-limits
  edits:
    - file: metaroce/sending/messages.py
      old: RETH.pack(request.remote_address,
      new: RETH.pack(request.remote_address & ~7,

- name: write-address-32-bits
  summary: A write carries only the low 32 bits of its address.
  breaks: 8.1.1/write
  edits:
    - file: metaroce/sending/messages.py
      old: RETH.pack(request.remote_address,
      new: RETH.pack(request.remote_address & 0xFFFF_FFFF,

- name: write-imm-never-completes
  summary: A write with immediate never completes at the requester.
  breaks: 8.1.1/write-imm
  edits:
    - file: metaroce/sending/send_queue.py
      old: 'if work is not None and not work.awaits_response:'
      new: 'if work is not None and not work.awaits_response and message.last[0] != codes.WRITE_IMM_PRESENT:'

- name: later-packets-lose-rkey
  summary: The packets after a write's first carry an R_Key of zero.
  breaks: 8.3/reth-same-in-message
  caught_by: requester/discard/unsent-cumulative-fsn
  edits:
    - file: metaroce/sending/sender.py
      old: offset = segment.posn * config.mtu
      new: |-
        offset = segment.posn * config.mtu
                if segment.posn and len(extension) >= 16:
                    extension = extension[:8] + bytes(4) + extension[12:]

- name: send-imm-loses-immediate
  summary: The immediate of a send is lost when its final packet does not arrive last.
  breaks: 8.4/immediate-delivered
  caught_by: responder/ordering/duplicate-is-no-progress
  edits:
    - file: metaroce/receiving/operations.py
      old: 'memory[packet.posn * mtu : end] = payload'
      new: |-
        memory[packet.posn * mtu : end] = payload
                if packet.opcode == codes.SEND and "immediate" in self.completion:
                    self.completion["immediate"] = 0

- name: zero-immediate-dropped
  summary: An immediate of zero is taken for none.
  breaks: 8.4/immediate-delivered
  edits:
    - file: metaroce/receiving/receives.py
      old: self._tag.complete_receive(self._incomplete.pop(place), **members)
      new: 'self._tag.complete_receive(self._incomplete.pop(place), **{k: v for k, v in members.items() if v or k != "immediate"})'

- name: send-length-from-last-arrival
  summary: The length of a send is where its last packet to arrive ends.
  breaks: 3.1/completion-contents
  caught_by: responder/ordering/duplicate-is-no-progress
  edits:
    - file: metaroce/receiving/operations.py
      old: 'memory[packet.posn * mtu : end] = payload'
      new: |-
        memory[packet.posn * mtu : end] = payload
                self.completion["length"] = end

- name: posn-8-bits
  summary: Only 8 bits of the POSN enter a write's offset.
  breaks: 2.3/placement
  edits:
    - file: metaroce/receiving/placement.py
      old: 'memory[offset : offset + len(payload)] = payload'
      new: |-
        offset = (packet.posn & 0xFF) * mtu
                memory[offset : offset + len(payload)] = payload

- name: read-response-from-start
  summary: The third and later packets of a read response repeat its start.
  breaks: 2.3/payload-matches-memory
  caught_by: responder/reads/response
  edits:
    - file: metaroce/sending/sender.py
      old: 'payload=message.data[offset : offset + config.mtu],'
      new: 'payload=message.data[: len(message.data[offset : offset + config.mtu])] if opcode == 0xCF and segment.posn > 1 else message.data[offset : offset + config.mtu],'

- name: read-completes-at-last-packet
  summary: A read completes when the final packet of its response arrives, whatever is missing.
  breaks: 3.1/complete-after-ack
  edits:
    - file: metaroce/receiving/responses.py
      old: if len(work.response_posns) < packet_count(
      new: if packet.posn + 1 < packet_count(

- name: fewer-reads-than-declared
  summary: A second read is refused while one is being served, though more are declared.
  breaks: 3.2.3/concurrent-reads
  edits:
    - file: metaroce/receiving/responder.py
      old: '>= connection.limits["responder_resources"] and'
      new: '>= 1 and'

- name: read-slots-leak
  summary: The resource of a read is never freed.
  breaks: 5.5/read-limit-hrnr
  edits:
    - file: metaroce/receiving/responder.py
      old: self.occupy(-1)
      new: pass

- name: atomic-result-byte-swapped
  summary: The requester stores an atomic's result in the other byte order.
  breaks: 2.3/placement
  caught_by: requester/atomic/returns-the-original-value
  edits:
    - file: metaroce/receiving/responses.py
      old: '"little"'
      new: '"big"'

- name: duplicate-atomic-executed-again
  summary: A duplicate FetchAdd is executed again.
  breaks: 2.5/deliver-once
  edits:
    - file: metaroce/receiving/receiver.py
      old: 'if duplicate or fsn - flow.cumulative > self._window:'
      new: |-
        if duplicate and packet.opcode == codes.FETCH_ADD:
                    from rdma_reference.metaroce.wire.packets import ATOMIC
                    address, rkey, addend, _ = ATOMIC.unpack(packet.extension)
                    memory = connection.memory.remote(rkey, connection.qp.pd, address, 8, None)
                    memory[:] = ((int.from_bytes(memory, "little") + addend) % (1 << 64)).to_bytes(8, "little")
                if duplicate or fsn - flow.cumulative > self._window:

- name: atomic-passes-read-imm
  summary: An atomic waits only until earlier messages are delivered, not complete.
  breaks: 3.4.3/atomic-waits
  edits:
    - file: metaroce/receiving/responder.py
      old: self.cdmsn = max(self.cdmsn, self._oldest - 1)
      new: |-
        waiting = self._messages.get(self._oldest + 1)
                if type(waiting).__name__ == "Atomic" and self._oldest in self._messages and self._messages[self._oldest].whole:
                    waiting.take_turn()
                    waiting.take_turn = lambda: None
                self.cdmsn = max(self.cdmsn, self._oldest - 1)

- name: mtu-4096-refused
  summary: A payload of 4096 bytes is too long for the receive path.
  breaks: 2.3.1/mtu-4096
  edits:
    - file: metaroce/receiving/placement.py
      old: if len(payload) > mtu or
      new: if len(payload) > mtu or len(payload) == 4096 or

- name: read-response-unpadded
  summary: Read responses are sent without padding.
  breaks: 8/length-multiple-of-4
  caught_by: responder/reads/response
  edits:
    - file: metaroce/wire/packets.py
      old: else -length % 4
      new: else -length % 4 * (self.opcode != codes.READ_RESPONSE)

- name: atomic-without-compare-field
  summary: An atomic request is sent without its compare field.
  breaks: 8.1.1/well-formed
  caught_by: requester/atomic/ack-is-not-the-result
  edits:
    - file: metaroce/sending/messages.py
      old: request.operand, 0))
      new: request.operand, 0)[:20])

- name: local-key-unchecked
  summary: The protection domain of a local buffer is not checked, and its rights are not either.
  breaks: 5.4/local-protection-fails
  edits:
    - file: metaroce/sending/send_queue.py
      old: request.local.view(self.tag.pd, writable=response is not None)
      new: request.local.view(self.tag.pd if request.local.region is None else request.local.region.pd)
    - file: metaroce/receiving/responses.py
      old: view(queue.tag.pd, writable=True)
      new: view(request.local.region.pd if request.local.region else 0)

- name: initial-rx-msn-only-reported
  summary: The configured first MSN is reported in acks, but MSN 0 is what is expected.
  breaks: 10.3/configure-rx-msn
  edits:
    - file: metaroce/receiving/responder.py
      old: if not 0 < msn - self.cdmsn <=
      new: if not 0 < unwrap(packet.msn, self.cdmsn - self.tag.config.initial_rx_msn) - self.cdmsn + self.tag.config.initial_rx_msn <=

- name: tag-tx-msn-from-tag-0
  summary: Every tag starts from the transmit MSN of tag 0.
  breaks: 2.2/msn-sequential
  caught_by: requester/tags/own-initial-numbers
  edits:
    - file: metaroce/sending/send_queue.py
      old: self.next_msn = tag.config.initial_tx_msn
      new: self.next_msn = tag.qp.tags.get(0, tag).config.initial_tx_msn

- name: tag-rx-csn-from-tag-0
  summary: Every tag starts from the receive CSN of tag 0.
  breaks: 10.3/configure-rx-csn-per-tag
  edits:
    - file: metaroce/receiving/receives.py
      old: csn_field - self._tag.config.initial_rx_csn
      new: csn_field - self._tag.qp.tags.get(0, self._tag).config.initial_rx_csn

- name: tx-msn-skips-zero
  summary: The transmit MSN goes from 65535 to 1.
  breaks: 2.2/msn-csn-wrap
  edits:
    - file: metaroce/sending/send_queue.py
      old: self.next_msn += 1
      new: self.next_msn += 1 + (self.next_msn == 0xFFFF)

- name: tx-csn-saturates
  summary: The transmit CSN sticks at 65535.
  breaks: 2.2/msn-csn-wrap
  edits:
    - file: metaroce/sending/send_queue.py
      old: self.next_csn += 1
      new: self.next_csn = min(self.next_csn + 1, 0xFFFF)

- name: response-msn-does-not-wrap
  summary: A response is matched to its request without regard to wrapping.
  breaks: 2.2/msn-csn-wrap
  edits:
    - file: metaroce/sending/send_queue.py
      old: self._incomplete.get(unwrap(msn_field, next(iter(self._incomplete), self.next_msn)))
      new: self._incomplete.get(msn_field)

- name: response-tag-zero
  summary: Responses name tag 0, whichever tag asked.
  breaks: 2.2/response-carries-request-msn
  caught_by: responder/tags/atomic-waits-for-own-tag
  edits:
    - file: metaroce/sending/sender.py
      old: tag=message.source.tag.number,
      new: tag=message.source.tag.number * message.source.initiates,

- name: fence-passes-other-work
  summary: Work behind a fenced request overtakes it.
  breaks: 3.1/execution-fence
  edits:
    - file: metaroce/sending/send_queue.py
      old: return bool(self._unsent) and (
      new: |-
        if len(self._unsent) > 1 and self._incomplete[self._unsent[0].msn].has_flag("fence") and not self._may_start(self._unsent[0].msn):
                    self._unsent.append(self._unsent.popleft())
                return bool(self._unsent) and (

- name: fence-waits-for-previous-only
  summary: The fence waits only for the work request just before it.
  breaks: 3.1/execution-fence
  edits:
    - file: metaroce/sending/send_queue.py
      old: 'if ahead and work.has_flag("fence"):'
      new: |-
        previous = self._incomplete.get(msn - 1)
                if previous and not previous.finished and work.has_flag("fence"):

- name: fence-ignored-when-unordered
  summary: The execution fence has no effect on an unordered send queue.
  breaks: 3.1/execution-fence
  edits:
    - file: metaroce/sending/send_queue.py
      old: 'if ahead and work.has_flag("fence"):'
      new: 'if ahead and work.has_flag("fence") and not self.tag.config.unordered_send:'

- name: max-rd-atomic-for-each-tag
  summary: Each tag may have max_rd_atomic requests outstanding.
  breaks: 5.5/configure-max-rd-atomic-per-qp
  edits:
    - file: metaroce/sending/send_queue.py
      old: len(connection.sender.unanswered) <
      new: sum(other.message.source is self for other in connection.sender.unanswered) <

- name: atomics-escape-max-rd-atomic
  summary: Atomics do not count against max_rd_atomic.
  breaks: 5.5/configure-max-rd-atomic-per-qp
  edits:
    - file: metaroce/sending/send_queue.py
      old: |-
        if work.awaits_response:
                    connection.sender
      new: |-
        if work.awaits_response and work.message.last[0] < codes.ATOMIC_ACK:
                    connection.sender
