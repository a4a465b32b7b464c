- name: any-error-fails-qp
  summary: Every fatal error places the whole QP in error.
  edits:
    - file: metaroce/receiving/responder.py
      old: 'if rejection.fails_qp:'
      new: 'if True:'
    - file: metaroce/sending/send_queue.py
      old: |-
        self.blame(message, status)
                self.tag.fail()
      new: |-
        self.blame(message, status)
                self.tag.qp.fail()
    - file: metaroce/offer.py
      old: OFFER = Offer(
      new: |-
        FEATURES -= {"tag_reset"}
        OFFER = Offer(

- name: other-nak-codes
  summary: 'Wherever two codes are allowed it picks the other: HRNR for a bad tag or MSN, and so on.'
  edits:
    - file: metaroce/receiving/responder.py
      old: |-
        ["msn_window"]:
                        raise BufferNotReady
      new: |-
        ["msn_window"]:
                        raise HardwareNotReady
    - file: metaroce/receiving/receiver.py
      old: |-
        if "tags" in self._connection.features:
                        raise BufferNotReady
      new: |-
        if "tags" in self._connection.features:
                        raise HardwareNotReady
    - file: metaroce/receiving/verdicts.py
      old: Rejected(codes.OPERATIONAL_ERROR, "loc_prot_err")
      new: Rejected(codes.ADDRESS_INVALID, "loc_prot_err")
    - file: metaroce/validation.py
      old: 'qp.state == "error":'
      new: 'qp.state in ("error", "reset"):'

- name: overrun-is-invalid-request
  summary: An access that starts in a region and runs past its end draws Invalid Request.
  edits:
    - file: metaroce/receiving/operations.py
      old: |-
        length, right)
                except AccessFault:
      new: |-
        length, right)
                except AccessFault:
                    try:
                        self.connection.memory.remote(rkey, self.responder.tag.pd, address, 1, right)
                    except AccessFault:
                        pass
                    else:
                        raise invalid_request() from None
    - file: metaroce/offer.py
      old: '"address-invalid"'
      new: '"invalid-request"'

- name: stateless-naks
  summary: Without a connection, a NAK's sequence fields come from the packet's UNA.
  edits:
    - file: metaroce/receiving/naks.py
      old: cumulative_fsn=packet.fsn,
      new: cumulative_fsn=packet.fsn if connection else packet.una - 1,
    - file: metaroce/offer.py
      old: '"stateless-nak-fsn": "packet",'
      new: ''

- name: rate-limited-naks
  summary: Flow ID and QP state NAKs are limited to one in 20 microseconds.
  edits:
    - file: metaroce/receiving/naks.py
      old: nak = Ack(
      new: |-
        if status == codes.FLOW_UNSUPPORTED or connection is None or connection.qp.state not in ("rtr", "rts"):
                if transport.nic.clock.now < getattr(transport, "silent_until", 0):
                    return
                transport.silent_until = transport.nic.clock.now + 20_000
            nak = Ack(
    - file: metaroce/offer.py
      old: OFFER = Offer(
      new: |-
        FEATURES |= {"nak_rate_limit"}
        PARAMETERS["nak_interval_ns"] = 20_000
        OFFER = Offer(

- name: one-error-nak-per-tag
  summary: A tag in error answers once a millisecond, as in Meta's software.
  edits:
    - file: metaroce/receiving/receiver.py
      old: raise Rejected(channel.responder.status_for(packet.msn), "")
      new: |-
        if self._connection.clock.now < getattr(channel.responder, "silent_until", 0):
                        raise Unexpected
                    channel.responder.silent_until = self._connection.clock.now + 1_000_000
                    raise Rejected(channel.responder.status_for(packet.msn), "")
    - file: metaroce/receiving/responder.py
      old: self._fatal = msn & MASK, rejection.status
      new: |-
        self._fatal = msn & MASK, rejection.status
                self.silent_until = self.connection.clock.now + 1_000_000

- name: long-backoffs
  summary: RNRs ask for 5.12 ms unless it is told otherwise, as in Meta's software.
  edits:
    - file: metaroce/config.py
      old: 'brnr_backoff: int = 4'
      new: 'brnr_backoff: int = 10'
    - file: metaroce/config.py
      old: 'hrnr_backoff: int = 4'
      new: 'hrnr_backoff: int = 10'

- name: unsolicited-cancels
  summary: Every receive that is posted on a connected QP is announced with an RNR-Cancel.
  edits:
    - file: metaroce/receiving/cancels.py
      old: 'if awaited is None or not tag.receives.has_receive_for(awaited):'
      new: 'if tag.state not in ("rtr", "rts"):'

- name: srq-reserves
  summary: A shared receive queue sets buffers aside for the CSNs that a message skips.
  edits:
    - file: metaroce/receiving/receives.py
      old: self._incomplete[place] = self._queue.requests.popleft()
      new: |-
        for needy in (place, *range(self._expected, place)):
                        if needy not in self._incomplete and needy not in self._matched_ahead:
                            self._incomplete[needy] = self._queue.requests.popleft()
    - file: metaroce/receiving/receives.py
      old: skipped = place - self._expected - sum(matched < place for matched in self._matched_ahead)
      new: |-
        if place in self._incomplete:
                    return True
                skipped = sum(p not in self._incomplete and p not in self._matched_ahead for p in range(self._expected, place))
    - file: metaroce/offer.py
      old: OFFER = Offer(
      new: |-
        PARAMETERS["srq_strategy"] = "reservation"
        OFFER = Offer(

- name: write-imm-matched-at-last-packet
  summary: A write with immediate takes its receive at the final packet, which alone can be refused.
  edits:
    - file: metaroce/receiving/operations.py
      old: |-
        "remote_write")
                self._match_receive(packet)
      new: '"remote_write")'
    - file: metaroce/receiving/operations.py
      old: |-
        super().place(arrival, packet)
                if has_immediate:
      new: |-
        if has_immediate:
                    self._match_receive(packet)
                super().place(arrival, packet)
                if has_immediate:
    - file: metaroce/offer.py
      old: '"refuse-all"'
      new: '"refuse-final"'

- name: reads-hold-completions
  summary: A read is complete only when its response is acknowledged, and the CDMSN counts complete messages.
  edits:
    - file: metaroce/receiving/operations.py
      old: (self.receive is None or self.response_acknowledged)
      new: self.response_acknowledged
    - file: metaroce/receiving/responder.py
      old: 'is not None and following.delivered:'
      new: 'is not None and False:'
    - file: metaroce/offer.py
      old: '"does-not-hold"'
      new: '"holds"'
    - file: metaroce/offer.py
      old: '"cdmsn-meaning": "delivered"'
      new: '"cdmsn-meaning": "complete"'

- name: empty-reads-served-at-once
  summary: A read of no bytes is answered on arrival like any other.
  edits:
    - file: metaroce/receiving/operations.py
      old: 'if self._data:'
      new: 'if True:'

- name: big-endian-atomics
  summary: The eight bytes of an atomic lie in memory with the highest first.
  edits:
    - file: metaroce/receiving/operations.py
      old: int.from_bytes(memory, "little")
      new: int.from_bytes(memory, "big")
    - file: metaroce/receiving/operations.py
      old: ATOMIC_ACK.size, "little")
      new: ATOMIC_ACK.size, "big")
    - file: metaroce/receiving/responses.py
      old: '"little"'
      new: '"big"'
    - file: metaroce/offer.py
      old: OFFER = Offer(
      new: |-
        PARAMETERS["atomic_byte_order"] = "big"
        OFFER = Offer(

- name: access-errors-wait-their-turn
  summary: A bad key draws its NAK at once, and the tag fails only when the messages before it are complete.
  conflicts: [any-error-fails-qp, one-error-nak-per-tag]
  edits:
    - file: metaroce/receiving/responder.py
      old: self._fail(msn, message, rejection)
      new: |-
        if rejection.status != codes.ADDRESS_INVALID or msn == self._oldest:
                        self._fail(msn, message, rejection)

- name: failed-qps-stay-silent
  summary: A QP or tag in error drops every packet without a reply, which only a Should rules out.
  conflicts: [one-error-nak-per-tag]
  edits:
    - file: metaroce/validation.py
      old: send_nak(transport, arrival, data, codes.OPERATIONAL_ERROR, qp.connection)
      new: pass
    - file: metaroce/receiving/receiver.py
      old: 'if channel.tag.state == "error":'
      new: |-
        if channel.tag.state == "error":
                    raise Unexpected
                if False:

- name: early-atomics-turned-away
  summary: An atomic that would have to wait for an earlier message draws an HRNR, for want of a place to keep it.
  edits:
    - file: metaroce/receiving/responder.py
      old: 'if message is None:'
      new: |-
        if feature == "atomics" and msn != self._oldest:
                        raise HardwareNotReady
                    if message is None:

- name: marks-on-delivered-packets-only
  summary: CE marks count only on packets that are delivered, and a NAK reports none.
  edits:
    - file: metaroce/receiving/receiver.py
      old: |-
        flow.marks += arrival.marked
                    self._acknowledge(
      new: self._acknowledge(
    - file: metaroce/receiving/receiver.py
      old: |-
        if fsn - flow.cumulative <= connection.limits["rnr_window"]:
      new: |-
        flow.marks -= arrival.marked
                    if fsn - flow.cumulative <= connection.limits["rnr_window"]:
    - file: metaroce/receiving/naks.py
      old: int(arrival.marked)
      new: '0'
