- name: no-receive-drops-silently
  summary: A packet without a receive is dropped in silence.
  breaks: 4.10/sends-brnr
  edits:
    - file: metaroce/receiving/receives.py
      old: |-
        min(self.awaited, place)
                    raise BufferNotReady
      new: |-
        min(self.awaited, place)
                    from rdma_reference.metaroce.receiving.verdicts import Unexpected
                    raise Unexpected

- name: no-receive-draws-hrnr
  summary: A missing receive is answered with an HRNR.
  breaks: 4.10/sends-brnr
  edits:
    - file: metaroce/receiving/receives.py
      old: |-
        min(self.awaited, place)
                    raise BufferNotReady
      new: |-
        min(self.awaited, place)
                    from rdma_reference.metaroce.receiving.verdicts import HardwareNotReady
                    raise HardwareNotReady

- name: refused-packet-acked
  summary: A packet without a receive is acknowledged and thrown away.
  breaks: 4.2.2/ack-only-delivered
  edits:
    - file: metaroce/receiving/receiver.py
      old: flow.refuse(fsn)
      new: flow.deliver(fsn)

- name: cfsn-passes-refused
  summary: The Cumulative FSN moves over refused packets when a later one is delivered.
  breaks: 4.10/cfsn-frozen
  edits:
    - file: metaroce/receiving/flow.py
      old: self._slide((self.delivered ^ (self.delivered + 1)).bit_length() - 1)
      new: |-
        seen = self.delivered | self.refused
                self._slide((seen ^ (seen + 1)).bit_length() - 1)

- name: una-ignored
  summary: The UNA field is not read, so a refused packet blocks its flow for good.
  breaks: 4.10/una-releases-cfsn
  edits:
    - file: metaroce/receiving/flow.py
      old: 'if una - 1 > self.cumulative:'
      new: 'if False:'

- name: una-ignored-on-refused-packet
  summary: The UNA of a packet that is itself refused is not applied.
  breaks: 4.10/una-releases-cfsn
  edits:
    - file: metaroce/receiving/receiver.py
      old: |-
        except BufferNotReady:
                    flow.clear_below(una)
      new: 'except BufferNotReady:'

- name: brnr-reported-once
  summary: Acks for later packets are plain SACKs, although a refused FSN is outstanding.
  breaks: 8.5.6/brnr-while-refused
  edits:
    - file: metaroce/receiving/flow.py
      old: 'if self.refused:'
      new: 'if self.refused > self.delivered:'

- name: brnr-without-rnr-vector
  summary: A BRNR-NAK has only the FSN vector.
  breaks: 8.5/sends-rnr-vector
  edits:
    - file: metaroce/receiving/flow.py
      old: + encode_vector(self.refused)
      new: + b""

- name: brnr-short-fsn-vector
  summary: Both vectors of a BRNR-NAK are cut to 8 bytes.
  breaks: 8.5.10/brnr-full-fsn-vector
  caught_by: responder/brnr/then-retry
  edits:
    - file: metaroce/receiving/flow.py
      old: encode_vector(self.delivered) + encode_vector(self.refused)
      new: encode_vector(self.delivered)[:8] + encode_vector(self.refused)[:8]

- name: refused-in-both-vectors
  summary: Refused packets are marked in the FSN vector too.
  breaks: 8.5.10/vectors-disjoint
  caught_by: responder/brnr/then-retry
  edits:
    - file: metaroce/receiving/flow.py
      old: encode_vector(self.delivered) + encode
      new: encode_vector(self.delivered | self.refused) + encode

- name: backoff-code-16
  summary: The backoff code of a BRNR has its fifth bit set.
  breaks: 8.5.6/backoff-below-16
  caught_by: responder/brnr/then-retry
  edits:
    - file: metaroce/receiving/flow.py
      old: codes.BRNR | backoff,
      new: codes.BRNR | 16 | backoff,

- name: brnr-backoff-fixed
  summary: BRNRs always ask for backoff code 10.
  breaks: 8.5.6/configure-brnr-backoff
  edits:
    - file: metaroce/receiving/receiver.py
      old: transport.config.brnr_backoff
      new: '10'

- name: hrnr-uses-brnr-backoff
  summary: The HRNR for a QP that is not ready asks for the backoff configured for BRNRs.
  breaks: 8.5.6/configure-hrnr-backoff
  edits:
    - file: metaroce/validation.py
      old: config.hrnr_backoff
      new: config.brnr_backoff

- name: refused-message-stays-refused
  summary: A CSN that has been refused once never matches.
  breaks: 4.10/retry-delivered
  edits:
    - file: metaroce/receiving/receives.py
      old: 'if not self.has_receive_for(place):'
      new: |-
        if not self.has_receive_for(place) or place in vars(self).setdefault("barred", set()):
                    vars(self).setdefault("barred", set()).add(place)

- name: brnr-blocks-all-tags
  summary: While one tag waits for a receive, every tag is refused.
  breaks: 4.10/other-tags-deliver
  edits:
    - file: metaroce/receiving/receiver.py
      old: 'if channel.tag.state == "error":'
      new: |-
        if any(tag.receives.awaited is not None for tag in channel.tag.qp.tags.values() if tag is not channel.tag):
                    raise BufferNotReady
                if channel.tag.state == "error":

- name: srq-checked-for-each-packet
  summary: Each packet of a message needs a free receive, even after the message has taken one.
  breaks: 4.10.2/no-brnr-after-ack
  edits:
    - file: metaroce/receiving/responder.py
      old: 'elif type(message) is not kind:'
      new: |-
        elif message.receive is not None and self.tag.receive_queue.shared and not self.tag.receive_queue.requests:
                        raise BufferNotReady
                    elif type(message) is not kind:

- name: unknown-tag-dropped
  summary: A packet for a tag that does not exist is dropped in silence.
  breaks: 5.2.2/unknown-tag
  edits:
    - file: metaroce/receiving/receiver.py
      old: |-
        if "tags" in self._connection.features:
                        raise BufferNotReady
      new: |-
        if "tags" in self._connection.features:
                        raise Unexpected

- name: hrnr-has-vector
  summary: An HRNR carries an FSN vector with a bit set.
  breaks: 8.5.6/hrnr-without-vectors
  caught_by: responder/counters/hrnrs
  edits:
    - file: metaroce/receiving/naks.py
      old: timestamp=packet.timestamp,
      new: |-
        timestamp=packet.timestamp,
                vectors=b"" if status in NAK_NAMES else bytes([0, 0, 0, 1]) + bytes(28),

- name: cancel-never-after-brnr
  summary: No RNR-Cancel follows a BRNR.
  breaks: 4.10.1/cancel-when-ready
  edits:
    - file: metaroce/receiving/cancels.py
      old: if awaited is None or
      new: if True or

- name: cancel-only-for-first-tag
  summary: One cancel is taken to serve all tags that were refused.
  breaks: 4.10.1/cancel-each-tag
  edits:
    - file: metaroce/receiving/cancels.py
      old: tag.receives.awaited = None
      new: |-
        for other in tag.qp.tags.values():
                    other.receives.awaited = None

- name: cancel-for-each-tag-after-hrnr
  summary: After an HRNR, a cancel is sent once for every tag that the QP has.
  breaks: 4.10.1/one-cancel-after-hrnr
  edits:
    - file: metaroce/receiving/cancels.py
      old: self._connection.clock.after(0, partial(self._send, 0))
      new: |-
        for _ in qp.tags:
                        self._connection.clock.after(0, partial(self._send, 0))

- name: cancel-never-after-hrnr
  summary: No RNR-Cancel follows an HRNR.
  breaks: 4.10.1/one-cancel-after-hrnr
  edits:
    - file: metaroce/receiving/cancels.py
      old: 'if qp.owes_cancel:'
      new: 'if False:'

- name: cancel-names-tag-0
  summary: Every RNR-Cancel names tag 0.
  breaks: 8.6/cancel-tag
  edits:
    - file: metaroce/receiving/cancels.py
      old: tag=tag_number,
      new: tag=0,

- name: cancel-after-hrnr-names-last-tag
  summary: The cancel after an HRNR names the QP's highest tag.
  breaks: 8.6/cancel-after-hrnr-tag-zero
  edits:
    - file: metaroce/receiving/cancels.py
      old: partial(self._send, 0)
      new: partial(self._send, max(qp.tags))

- name: posted-csn-is-next
  summary: The Posted CSN is that of the next receive to be posted.
  breaks: 8.6/cancel-posted-csn
  edits:
    - file: metaroce/receiving/receives.py
      old: else self._posted - 1)
      new: else self._posted)

- name: posted-csn-from-zero
  summary: The Posted CSN leaves out the initial CSN.
  breaks: 8.6/cancel-posted-csn
  edits:
    - file: metaroce/receiving/receives.py
      old: return self._tag.config.initial_rx_csn + (
      new: return (

- name: srq-cancel-promises-all
  summary: The Posted CSN of a tag on a shared queue counts all of that queue's buffers.
  breaks: 4.10.1/srq-cancel-next-csn
  edits:
    - file: metaroce/receiving/receives.py
      old: (self._expected if self._queue.shared
      new: (self._expected + len(self._queue.requests) - 1 if self._queue.shared

- name: cancel-gives-no-flows
  summary: A cancel reports no receive flows.
  breaks: 8.6/cancel-flows-available
  caught_by: responder/brnr/posting-does-not-thaw
  edits:
    - file: metaroce/receiving/cancels.py
      old: flows=connection.receiver.flow_limit,
      new: flows=0,

- name: cancel-rate-in-100-mbps
  summary: A cancel's rate hint is in units of 100 Mb/s.
  breaks: 8.6/cancel-rate-hint
  caught_by: responder/brnr/then-retry
  edits:
    - file: metaroce/receiving/cancels.py
      old: rate_hint=transport.fair_share.target_rate(connection),
      new: rate_hint=10 * transport.fair_share.target_rate(connection),

- name: ack-rate-in-100-mbps
  summary: An ack's rate hint is in units of 100 Mb/s.
  breaks: 8.5.8/rate-hint-gbps
  caught_by: requester/atomic/returns-the-original-value
  edits:
    - file: metaroce/receiving/receiver.py
      old: rate_hint=transport.fair_share.target_rate(connection),
      new: rate_hint=10 * transport.fair_share.target_rate(connection),

- name: brnr-acks-uncounted
  summary: BRNRs are counted as SACKs.
  breaks: 9.1/count-brnr-sent
  edits:
    - file: metaroce/receiving/receiver.py
      old: else "brnr_acks_sent"]
      new: else "sacks_sent"]

- name: hrnrs-sent-uncounted
  summary: HRNRs are not counted.
  breaks: 9.1/count-hrnr-sent
  edits:
    - file: metaroce/receiving/naks.py
      old: else "hrnr_sent"] += 1
      new: else "hrnr_sent"] += status in NAK_NAMES

- name: srq-counts-past-messages-as-early
  summary: Messages that completed long ago count as early ones that hold a shared buffer.
  breaks: 3.4.1/srq-no-deadlock
  caught_by: responder/shared-queues/last-buffer-kept-later-too
  edits:
    - file: metaroce/receiving/receives.py
      old: 'del self._matched_ahead[self._expected]'
      new: 'pass'
