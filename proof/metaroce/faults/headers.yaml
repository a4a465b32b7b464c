- name: reserved-bit-set-in-data
  summary: The reserved bit of the METH is sent as one.
  breaks: 8/reserved-zero
  caught_by: requester/discard/unsent-cumulative-fsn
  edits:
    - file: metaroce/wire/packets.py
      old: self.flags | padding,
      new: self.flags | 0x10 | padding,

- name: reserved-bits-set-in-acks
  summary: The bits above CNP are sent as ones.
  breaks: 8/reserved-zero
  caught_by: requester/atomic/returns-the-original-value
  edits:
    - file: metaroce/wire/packets.py
      old: self.cnp, self.tag, self.cumulative_fsn & MASK,
      new: self.cnp | 0xF0, self.tag, self.cumulative_fsn & MASK,

- name: payload-unpadded
  summary: Payloads are sent without padding.
  breaks: 8/length-multiple-of-4
  caught_by: requester/sack/recovery-under-steady-loss
  edits:
    - file: metaroce/wire/packets.py
      old: else -length % 4
      new: else 0

- name: pad-field-left-zero
  summary: Payloads are padded, but the Padding field stays zero.
  breaks: 8.2/sets-pad-field
  caught_by: requester/sack/recovery-under-steady-loss
  edits:
    - file: metaroce/wire/packets.py
      old: self.flags | padding,
      new: self.flags | (padding if shortest else 0),

- name: pad-field-counts-remainder
  summary: The Padding field holds the length modulo 4 instead of the bytes added.
  breaks: 8/pad-count-exact
  caught_by: requester/sack/recovery-under-steady-loss
  edits:
    - file: metaroce/wire/packets.py
      old: self.flags | padding,
      new: self.flags | (padding if shortest else length % 4),

- name: version-1-on-resends
  summary: Retransmissions are sent with version 1.
  breaks: 8.1.2/version-zero
  caught_by: requester/discard/stale-ack
  edits:
    - file: metaroce/sending/sender.py
      old: flow=flow.id,
      new: flow=flow.id | (0x1000 if flags else 0),

- name: tag-packed-into-source-qp
  summary: The verbs QP number, with the tag in its top byte, goes on the wire.
  breaks: 8.1.4/qp-fields-without-tag
  caught_by: requester/brnr/spares-other-tags
  edits:
    - file: metaroce/sending/sender.py
      old: source_qp=connection.qp.qpn,
      new: source_qp=connection.qp.qpn | message.source.tag.number << 24,

- name: nak-keeps-qp-fields
  summary: NAKs copy the QP fields of the packet without swapping them.
  breaks: 8.1.4/reply-swaps-qps
  caught_by: requester/flush/work-ahead-of-the-failed-one
  edits:
    - file: metaroce/receiving/naks.py
      old: |-
        destination_qp=packet.source_qp,
                source_qp=packet.destination_qp,
      new: |-
        destination_qp=packet.destination_qp,
                source_qp=packet.source_qp,

- name: send-last-on-every-packet
  summary: Every packet of a plain send has the Send Last opcode.
  breaks: 8.8.3/last-opcode-only-last
  caught_by: requester/brnr/spares-other-tags
  edits:
    - file: metaroce/sending/messages.py
      old: last = (codes.SEND_LAST if send_last else codes.SEND, b"")
      new: last = body = (codes.SEND_LAST if send_last else codes.SEND, b"")

- name: send-last-only-when-needed
  summary: Send Last is used only for sends that end on a full packet.
  breaks: 8.8.3/ends-with-last-opcode
  edits:
    - file: metaroce/sending/messages.py
      old: codes.SEND_LAST if send_last else
      new: codes.SEND_LAST if send_last and request.local.length % 1024 == 0 else

- name: send-last-device-setting-ignored
  summary: Send Last cannot be switched off for the whole device.
  breaks: 8.8.3/configure-send-last
  edits:
    - file: metaroce/transport.py
      old: self.config.changed(settings)
      new: 'self.config.changed({k: v for k, v in settings.items() if k != "send_last"})'

- name: send-last-qp-setting-ignored
  summary: A QP's own Send Last setting has no effect.
  breaks: 8.8.3/configure-send-last-per-qp
  edits:
    - file: metaroce/sending/send_queue.py
      old: request_headers(request, config.send_last)
      new: request_headers(request, self.connection.transport.config.send_last)

- name: una-is-snd-nxt
  summary: The UNA field carries snd.nxt.
  breaks: 4.9/una-not-after-fsn
  caught_by: requester/discard/unsent-cumulative-fsn
  edits:
    - file: metaroce/sending/sender.py
      old: una=flow.una,
      new: una=flow.nxt,

- name: una-is-own-fsn
  summary: The UNA field repeats the packet's FSN.
  breaks: 4.4.1/una-not-ahead
  edits:
    - file: metaroce/sending/sender.py
      old: una=flow.una,
      new: una=fsn,

- name: una-is-cursor
  summary: The UNA field carries snd.cur, which passes packets that were only retransmitted.
  breaks: 4.4.1/una-not-ahead
  caught_by: requester/acks/timeout-spares-acknowledged-data
  edits:
    - file: metaroce/sending/sender.py
      old: una=flow.una,
      new: una=min(flow.cur, fsn),

- name: tag-field-7-bits
  summary: The top bit of the tag is lost.
  breaks: 8.2/tag-of-work-request
  caught_by: requester/tags/number-apart
  edits:
    - file: metaroce/sending/sender.py
      old: tag=message.source.tag.number,
      new: tag=message.source.tag.number & 0x7F,

- name: tag-field-zero
  summary: Every data packet names tag 0.
  breaks: 8.2/tag-of-work-request
  caught_by: requester/tags/four-at-once
  edits:
    - file: metaroce/sending/sender.py
      old: tag=message.source.tag.number,
      new: tag=0,

- name: response-has-own-msn
  summary: Responses are numbered from the responder's own transmit MSN.
  breaks: 2.2/response-carries-request-msn
  edits:
    - file: metaroce/receiving/responder.py
      old: Message(self._responses, request.msn,
      new: Message(self._responses, self.connection.channels[self.tag.number].requests.next_msn,

- name: empty-write-sent
  summary: A write of no bytes goes on the wire.
  breaks: 8.2.3/write-has-payload
  edits:
    - file: metaroce/sending/send_queue.py
      old: 'if request.opcode == "write" and request.local.length == 0:'
      new: 'if False:'

- name: desired-rate-in-mbps
  summary: The desired rate is given in Mb/s.
  breaks: 8.2.1/desired-rate-range
  caught_by: requester/discard/unsent-cumulative-fsn
  edits:
    - file: metaroce/sending/sender.py
      old: desired_rate=connection.windows.desired_rate(),
      new: desired_rate=1000 * connection.windows.desired_rate(),

- name: resend-keeps-timestamp
  summary: A retransmission repeats the timestamp of the first attempt.
  breaks: 8.2.2/resend-fresh-timestamp
  caught_by: requester/discard/stale-ack
  edits:
    - file: metaroce/sending/messages.py
      old: 'brnrs: int = 0'
      new: |-
        brnrs: int = 0
            stamp: int = 0
    - file: metaroce/sending/sender.py
      old: offset = segment.posn * config.mtu
      new: |-
        offset = segment.posn * config.mtu
                segment.stamp = segment.stamp if flags else transport.timestamp()
    - file: metaroce/sending/sender.py
      old: timestamp=transport.timestamp(),
      new: timestamp=segment.stamp,

- name: timestamp-in-microseconds
  summary: The timestamp moves once a microsecond.
  breaks: 8.2.2/timestamp-granularity
  edits:
    - file: metaroce/transport.py
      old: self.nic.clock.now & 0xFFFF_FFFF
      new: self.nic.clock.now // 1000 * 1000 & 0xFFFF_FFFF

- name: reth-address-advances
  summary: Each packet of a write carries the address of its own data.
  breaks: 8.3/reth-same-in-message
  caught_by: requester/discard/unsent-cumulative-fsn
  edits:
    - file: metaroce/sending/sender.py
      old: offset = segment.posn * config.mtu
      new: |-
        offset = segment.posn * config.mtu
                if len(extension) >= 16:
                    extension = (int.from_bytes(extension[:8]) + offset).to_bytes(8) + extension[8:]

- name: reth-length-padded
  summary: The RETH length is rounded up to a multiple of 4.
  breaks: 8.3/reth-whole-length
  caught_by: requester/brnr/refused-data-takes-new-fsns
  edits:
    - file: metaroce/sending/messages.py
      old: request.rkey, request.local.length)
      new: request.rkey, request.local.length + 3 & ~3)

- name: write-last-packet-full
  summary: The final packet of a write is filled up to the MTU.
  breaks: 8.3/packet-within-length
  caught_by: requester/ack-request/on-short-packets
  edits:
    - file: metaroce/sending/sender.py
      old: 'payload=message.data[offset : offset + config.mtu],'
      new: 'payload=bytes(message.data[offset : offset + config.mtu]).ljust(config.mtu if opcode == 0xC6 else 0),'

- name: write-drops-odd-tail
  summary: A write's bytes beyond the last multiple of 4 are not sent.
  breaks: 8.3/last-packet-ends-at-length
  caught_by: requester/sack/recovery-under-steady-loss
  edits:
    - file: metaroce/sending/sender.py
      old: 'payload=message.data[offset : offset + config.mtu],'
      new: 'payload=message.data[: max(4, len(message.data) & ~3) if opcode == 0xC6 else None][offset : offset + config.mtu],'

- name: read-response-drops-odd-tail
  summary: A read response's bytes beyond the last multiple of 4 are not sent.
  breaks: 8.3/last-packet-ends-at-length
  caught_by: responder/reads/unaligned-address
  edits:
    - file: metaroce/receiving/operations.py
      old: (codes.READ_RESPONSE, b""), self._data)
      new: '(codes.READ_RESPONSE, b""), self._data[: max(4, len(self._data) & ~3)])'

- name: packets-short-of-mtu
  summary: Packets before the last carry 4 bytes less than the MTU.
  breaks: 2.3/full-packets
  caught_by: requester/discard/unsent-cumulative-fsn
  edits:
    - file: metaroce/sending/sender.py
      old: 'offset : offset + config.mtu],'
      new: 'offset : offset + config.mtu - 4 * (segment.posn < message.packets - 1)],'

- name: write-imm-starts-as-write
  summary: The earlier packets of a write with immediate have the plain Write opcode.
  breaks: 8.1.1/write-imm-opcodes
  caught_by: requester/unordered/send-overtakes
  edits:
    - file: metaroce/sending/messages.py
      old: (codes.WRITE_IMM, reth)
      new: (codes.WRITE, reth)

- name: immediate-in-every-packet
  summary: Every packet of a write with immediate carries the immediate.
  breaks: 8.4/immediate-in-last-packet
  caught_by: requester/unordered/send-overtakes
  edits:
    - file: metaroce/sending/messages.py
      old: (codes.WRITE_IMM, reth)
      new: (codes.WRITE_IMM_PRESENT, reth + immediate)

- name: immediate-before-reth
  summary: The immediate comes before the RETH.
  breaks: 8.4/immediate-position
  caught_by: requester/unordered/send-overtakes
  edits:
    - file: metaroce/sending/messages.py
      old: (codes.WRITE_IMM_PRESENT, reth + immediate)
      new: (codes.WRITE_IMM_PRESENT, immediate + reth)

- name: immediate-swapped-on-send
  summary: The immediate goes out with its bytes reversed.
  breaks: 8.4/immediate-not-swapped
  caught_by: requester/brnr/refused-data-takes-new-fsns
  edits:
    - file: metaroce/sending/messages.py
      old: immediate = WORD.pack(request.immediate)
      new: immediate = WORD.pack(request.immediate)[::-1]

- name: atomic-posn-1
  summary: An atomic request has POSN 1.
  breaks: 8.8.1/atomic-single-packet
  caught_by: requester/atomic/returns-the-original-value
  edits:
    - file: metaroce/sending/sender.py
      old: posn=segment.posn,
      new: posn=segment.posn + (opcode in (0xD4, 0xD5)),

- name: atomic-ack-posn-1
  summary: An atomic ack has POSN 1.
  breaks: 8.8.1/atomic-single-packet
  caught_by: requester/hold/replies-go-on
  edits:
    - file: metaroce/sending/sender.py
      old: posn=segment.posn,
      new: posn=segment.posn + (opcode == 0xD2),

- name: addend-in-compare-field
  summary: A FetchAdd carries its addend in the compare field, where verbs has it.
  breaks: 8.8.1/addend-in-swap-field
  caught_by: requester/atomic/returns-the-original-value
  edits:
    - file: metaroce/sending/messages.py
      old: request.operand, 0))
      new: 0, request.operand))

- name: addend-in-both-fields
  summary: A FetchAdd repeats its addend in the compare field.
  breaks: 8.8.1/fetch-add-compare-zero
  caught_by: requester/atomic/returns-the-original-value
  edits:
    - file: metaroce/sending/messages.py
      old: request.operand, 0))
      new: request.operand, request.operand))

- name: compare-and-swap-exchanged
  summary: A CmpSwap request has its two operands the wrong way round.
  breaks: 8.1.1/compare-swap
  edits:
    - file: metaroce/sending/messages.py
      old: request.operand, request.compare)
      new: request.compare, request.operand)

- name: atomic-returns-new-value
  summary: An atomic ack carries the result of the operation.
  breaks: 8.8.2/original-value
  caught_by: responder/acks/on-request-for-read-or-atomic
  edits:
    - file: metaroce/receiving/operations.py
      old: ATOMIC_ACK.pack(original)
      new: ATOMIC_ACK.pack(result)

- name: udp-checksum-garbage
  summary: The UDP checksum is a constant other than zero.
  breaks: 4.1/udp-checksum-zero-or-right
  caught_by: requester/discard/unsent-cumulative-fsn
  edits:
    - file: metaroce/wire/framing.py
      old: UDP.size + len(body), 0)
      new: UDP.size + len(body), 0x1234)

- name: mcrc-skips-padding
  summary: The mCRC leaves out the pad bytes of a data packet.
  breaks: 4.1/mcrc-correct
  caught_by: requester/sack/recovery-under-steady-loss
  edits:
    - file: metaroce/wire/framing.py
      old: crc32(packet).to_bytes
      new: 'crc32(packet[: len(packet) - (packet[17] & 15 if ecn else 0)]).to_bytes'

- name: mcrc-not-inverted
  summary: The mCRC is stored without the final inversion.
  breaks: 4.1/mcrc-correct
  caught_by: requester/discard/unsent-cumulative-fsn
  edits:
    - file: metaroce/wire/framing.py
      old: crc32(packet).to_bytes
      new: (crc32(packet) ^ 0xFFFF_FFFF).to_bytes

- name: hop-limit-marks-new-entropy
  summary: The hop limit marks every retransmission, even one that takes a new path.
  breaks: 4.2.1/hop-limit-mark
  caught_by: requester/discard/stale-ack
  edits:
    - file: metaroce/sending/sender.py
      old: and segment.entropy == flow.entropy and
      new: and

- name: response-without-ack-request
  summary: The first transmission of a response never asks for an ack.
  breaks: 4.2.1/request-when-drained
  edits:
    - file: metaroce/sending/sender.py
      old: flags=flags | ack_request,
      new: flags=flags | (ACK_REQUEST if flags or message.source.initiates else 0),

- name: read-request-without-ack-request
  summary: A read request asks for no ack, though its response does not stand in for one.
  breaks: 4.2.1/request-when-drained
  edits:
    - file: metaroce/sending/sender.py
      old: flags=flags | ack_request,
      new: flags=flags | (ACK_REQUEST if flags or opcode != 0xCC else 0),
