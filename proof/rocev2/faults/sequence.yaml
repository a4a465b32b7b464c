- name: sq-psn-ignored
  summary: The first request has PSN 0.
  breaks: sequence/first-psn
  caught_by: requester/requests/first-psn-and-wrap
  edits:
  - file: rocev2/requester.py
    old: = attributes.sq_psn
    new: = 0

- name: psn-skips
  summary: PSNs go up by two.
  breaks: sequence/next-psn
  caught_by: requester/requests/several-packets/*opcode=write,*
  edits:
  - file: rocev2/requester.py
    old: Packet(opcode, psn,
    new: Packet(opcode, 2 * psn,

- name: read-takes-one-psn
  summary: The request after a read has the read's PSN plus one.
  breaks: sequence/psn-after-read
  caught_by: requester/requests/several-packets/*opcode=read,*
  edits:
  - file: rocev2/requester.py
    old: Packet(opcode, psn,
    new: Packet(opcode, self._owners[0].first + 1 if self._owners[0].fetches else psn,

- name: ack-compared-without-wrap
  summary: An ACK after the wrap is taken for an old one.
  breaks: sequence/psn-wraps
  caught_by: requester/requests/first-psn-and-wrap/sq_psn=1677*
  edits:
  - file: rocev2/requester.py
    old: packets.unwrap(response.psn, self._oldest)
    new: response.psn

- name: request-compared-without-wrap
  summary: A request after the wrap is taken for a duplicate.
  breaks: sequence/expected-psn
  caught_by: responder/sequence/first-psn-and-wrap/rq_psn=1677*
  edits:
  - file: rocev2/responder.py
    old: packets.unwrap(packet.psn, self._expected)
    new: packet.psn

- name: read-advances-by-one
  summary: After a read the responder expects the read's PSN plus one.
  breaks: sequence/expected-after-read
  edits:
  - file: rocev2/responder.py
    old: self._expected = psns.stop
    new: self._expected += 1

- name: gap-in-silence
  summary: A gap draws no NAK.
  breaks: sequence/gap-nak
  edits:
  - file: rocev2/responder.py
    old: 'elif not self._has_sent_nak:'
    new: 'elif False:'

- name: gap-jumped
  summary: A request beyond a gap is carried out.
  breaks: sequence/gap-not-executed
  edits:
  - file: rocev2/responder.py
    old: |
      elif psn == self._expected:
    new: |
      elif psn >= self._expected:
                  self._expected = psn

- name: nak-for-every-packet
  summary: Every request beyond a gap draws a NAK.
  breaks: sequence/one-nak-for-a-gap
  edits:
  - file: rocev2/responder.py
    old: 'elif not self._has_sent_nak:'
    new: 'else:'

- name: one-nak-for-ever
  summary: Only a connection's first gap draws a NAK.
  breaks: sequence/gap-is-recovered
  caught_by: responder/sequence/one-nak-for-each-gap
  edits:
  - file: rocev2/responder.py
    old: |2-
              self._has_sent_nak = False
              try:
    new: '        try:'

- name: error-spreads
  summary: One QP's fatal NAK puts all QPs in error.
  breaks: sequence/qps-are-independent
  caught_by: responder/errors/other-qp-goes-on
  edits:
  - file: rocev2/responder.py
    old: |2
              self._reply(error.syndrome, self._expected)
    new: |2
              self._reply(error.syndrome, self._expected)
              for other in self._qp._transport.qps.values():
                  other.state = other.state if other is self._qp else 'init'

- name: ack-only-at-the-end
  summary: AckReq counts only on a message's last packet.
  breaks: ack/on-request
  caught_by: responder/ack/asked-within-a-message
  edits:
  - file: rocev2/responder.py
    old: 'if packet.ack_request:'
    new: 'if packet.ack_request and is_last:'

- name: ack-names-the-next
  summary: An ACK names the PSN that is expected next.
  breaks: ack/only-what-arrived
  caught_by: responder/write/one-packet
  edits:
  - file: rocev2/responder.py
    old: |2-
              if packet.ack_request:
                  self._reply(packets.ACK, self._expected - 1)
    new: |2-
              if packet.ack_request:
                  self._reply(packets.ACK, self._expected)

- name: ack-overtakes-read
  summary: The responses of a read come late, after the next ACK.
  breaks: ack/in-order
  edits:
  - file: rocev2/responder.py
    old: self._send_read_responses(psns.start, data)
    new: 'self._qp.nic.clock.after(1000, lambda: self._send_read_responses(psns.start, data))'

- name: reserved-syndrome
  summary: An ACK has the syndrome's reserved bit set.
  breaks: ack/syndrome
  caught_by: responder/write/one-packet
  edits:
  - file: rocev2/responder.py
    old: syndrome << 24 |
    new: (syndrome | 0x80) << 24 |

- name: nak-names-the-last-good
  summary: A sequence NAK names the last PSN that was taken.
  breaks: ack/nak-psn
  caught_by: responder/sequence/request-ahead
  edits:
  - file: rocev2/responder.py
    old: packets.SEQUENCE_ERROR, self._expected)
    new: packets.SEQUENCE_ERROR, self._expected - 1)

- name: writes-not-counted
  summary: The MSN does not count writes.
  breaks: ack/msn-counts-messages
  edits:
  - file: rocev2/responder.py
    old: self._messages += is_last
    new: self._messages += is_last and kind == packets.SEND

- name: msn-counts-packets
  summary: The MSN counts packets.
  breaks: ack/msn-not-ahead
  caught_by: responder/write/several-packets
  edits:
  - file: rocev2/responder.py
    old: self._messages += is_last
    new: self._messages += 1

- name: never-asks
  summary: No request has AckReq set.
  breaks: ack/requester-asks
  edits:
  - file: rocev2/requester.py
    old: headers + payload, asks,
    new: headers + payload, False,

- name: one-message-for-an-ack
  summary: An ACK acknowledges only one packet.
  breaks: ack/coalesced
  edits:
  - file: rocev2/requester.py
    old: covered = psn + (is_plain and is_ack)
    new: covered = min(psn + (is_plain and is_ack), self._oldest + 1)

- name: credits-taken-for-a-nak
  summary: Only an ACK without credits counts.
  breaks: ack/credits-accepted
  edits:
  - file: rocev2/requester.py
    old: syndrome <= packets.ACK,
    new: syndrome == packets.ACK,

- name: nak-fails-the-oldest
  summary: A fatal NAK fails the oldest work, whatever its PSN.
  breaks: ack/nak-acknowledges-earlier
  edits:
  - file: rocev2/requester.py
    old: covered = psn + (is_plain and is_ack)
    new: covered = 0 if syndrome in FATAL_NAKS else psn + (is_plain and is_ack)

- name: response-needs-an-ack-first
  summary: A read's response is dropped while a write before it has no ACK.
  breaks: ack/response-acknowledges-earlier
  edits:
  - file: rocev2/requester.py
    old: '        covered = psn'
    new: |2-
              if not is_plain and psn > self._oldest:
                  return
              covered = psn

- name: no-implied-nak
  summary: An ACK beyond an unanswered read is only dropped.
  breaks: ack/implied-nak
  edits:
  - file: rocev2/requester.py
    old: 'if not self._is_retrying:'
    new: 'if False:'

- name: ghost-ack-completes
  summary: An ACK for a PSN that was never sent completes all work.
  breaks: ack/ghost-dropped
  edits:
  - file: rocev2/requester.py
    old: '        if not self._oldest <= psn'
    new: |2-
              psn = min(psn, self._unsent - 1)
              if not self._oldest <= psn

- name: old-nak-counts
  summary: A NAK for a PSN that is already acknowledged is acted on.
  breaks: ack/duplicate-dropped
  edits:
  - file: rocev2/requester.py
    old: 'if not self._oldest <= psn < self._unsent:'
    new: 'if not 0 <= psn < self._unsent:'

- name: reserved-nak-is-fatal
  summary: A NAK with a reserved code fails the work.
  breaks: ack/reserved-nak-dropped
  edits:
  - file: rocev2/requester.py
    old: FATAL_NAKS = {
    new: 'FATAL_NAKS = {0x65: ''rem_op_err'','

- name: duplicate-in-silence
  summary: A duplicate write is not acknowledged.
  breaks: duplicates/acknowledged
  caught_by: responder/duplicates/write
  edits:
  - file: rocev2/responder.py
    old: return self._reply(packets.ACK, self._expected - 1)
    new: return None

- name: duplicate-acked-with-its-own-psn
  summary: The ACK for a duplicate names the duplicate.
  breaks: duplicates/latest-psn
  caught_by: responder/duplicates/ack-names-the-latest
  edits:
  - file: rocev2/responder.py
    old: return self._reply(packets.ACK, self._expected - 1)
    new: return self._reply(packets.ACK, psn)

- name: duplicate-placed
  summary: A duplicate write is placed again.
  breaks: duplicates/write-not-executed
  edits:
  - file: rocev2/responder.py
    old: '            return self._reply(packets.ACK, self._expected - 1)'
    new: |2-
                  if packet.opcode in (6, 10):
                      address, rkey, _ = packets.RETH.unpack_from(packet.body)
                      self._remote(rkey, address, len(packet.body) - 16, 'remote_write')[:] = packet.body[16:]
                  return self._reply(packets.ACK, self._expected - 1)

- name: duplicate-takes-a-receive
  summary: A duplicate completes a further receive.
  breaks: duplicates/send-not-executed
  edits:
  - file: rocev2/responder.py
    old: '            return self._reply(packets.ACK, self._expected - 1)'
    new: |2-
                  if receive := self._qp.receive_queue.take():
                      self._qp.complete_receive(receive, opcode='send', length=0)
                  return self._reply(packets.ACK, self._expected - 1)

- name: duplicate-ends-the-message
  summary: A duplicate makes the responder forget the message that is under way.
  breaks: duplicates/expected-psn-stays
  caught_by: responder/duplicates/within-a-message
  edits:
  - file: rocev2/responder.py
    old: '            return self._reply(packets.ACK, self._expected - 1)'
    new: |2-
                  self._unfinished = None
                  return self._reply(packets.ACK, self._expected - 1)

- name: only-the-last-read-kept
  summary: Only the latest read can be repeated.
  breaks: duplicates/read-repeated
  edits:
  - file: rocev2/responder.py
    old: maxlen=attributes.max_dest_rd_atomic
    new: maxlen=1

- name: only-whole-reads-repeated
  summary: A retry for the rest of a read is dropped.
  breaks: duplicates/rest-of-read
  edits:
  - file: rocev2/responder.py
    old: if psn in fetch.psns
    new: if psn == fetch.psns.start

- name: rest-goes-on
  summary: The answer to a retry for the rest of a read starts with a Middle or Last.
  breaks: duplicates/rest-starts-anew
  edits:
  - file: rocev2/responder.py
    old: '        for index, opcode in enumerate(opcodes):'
    new: |2-
              if all(psn != fetch.psns.start for fetch in self._fetches):
                  opcodes[0] = packets.READ_MIDDLE if count > 1 else packets.READ_LAST
              for index, opcode in enumerate(opcodes):

- name: rest-replaces-the-read
  summary: A retry for the rest of a read takes the place of the whole.
  breaks: duplicates/whole-read-after-rest
  edits:
  - file: rocev2/responder.py
    old: '        if len(packet.body) != packets.RETH.size:'
    new: |2-
              self._fetches[self._fetches.index(fetch)] = Fetch(range(psn, fetch.psns.stop))
              if len(packet.body) != packets.RETH.size:

- name: atomic-result-forgotten
  summary: A duplicate atomic is answered with 0.
  breaks: duplicates/atomic-replayed
  edits:
  - file: rocev2/responder.py
    old: (psn, fetch.original)
    new: (psn, 0)
