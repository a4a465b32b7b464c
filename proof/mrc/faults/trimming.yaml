- name: trim-is-fatal
  summary: Without trim NACKs, a trimmed packet puts the QP in the error state.
  breaks: 6.2.3/trims-received
  edits:
    - file: mrc/responder/responder.py
      old: self._qp.count["trims_received"] += 1
      new: "if not self._attributes.trim_nack:\n            self._qp.fail(\"qp_fatal\")"

- name: trim-recorded-as-received
  summary: A trimmed packet is recorded as received.
  breaks: 7.5.3/trim-detected
  edits:
    - file: mrc/responder/responder.py
      old: self._qp.count["trims_received"] += 1
      new: |-
        psn = unwrap(arrival.bth.psn, self._tracker.cack_psn)
                if self._tracker.is_valid(psn) and not self._tracker.has(psn):
                    self._tracker.record(psn, 0)

- name: whole-trim-executed
  summary: A packet that is marked as trimmed but still whole is placed.
  breaks: 7.5.3/trim-not-executed
  edits:
    - file: mrc/responder/responder.py
      old: self._qp.count["trims_received"] += 1
      new: |-
        if arrival.datagram.intact:
                    self._execution._place(arrival.bth, Write.decode(arrival.bth, arrival.datagram.packet))

- name: shortage-drops-silently
  summary: A packet that finds no resource is dropped without a NACK.
  breaks: 7.5.3/drop-is-nacked
  edits:
    - file: mrc/responder/responder.py
      old: self._replies.nack(arrival, SHORTAGE_REASONS[self._attributes.starve])
      new: pass

- name: shortage-reason-generic
  summary: A missing bitmap is reported as NO_RESOURCE.
  breaks: 7.5.3/nack-names-resource
  edits:
    - file: mrc/responder/responder.py
      old: codes.NO_BITMAP
      new: codes.NO_RESOURCE

- name: no-unexpected-event-nack
  summary: An unexpected event is reported as a shortage.
  breaks: 7.4.4/mandatory-nacks
  edits:
    - file: mrc/responder/responder.py
      old: codes.UNEXP_EVENT
      new: codes.NO_RESOURCE

- name: trimmed-resend-not-nacked
  summary: A trimmed retransmission draws no NACK.
  breaks: 7.5.3/trim-nack
  edits:
    - file: mrc/responder/responder.py
      old: if self._attributes.trim_nack and
      new: if self._attributes.trim_nack and not arrival.bth.rtx and

- name: outer-trim-ignored
  summary: Under SRv6 the inner code point decides whether a packet is trimmed.
  breaks: 7.5.3/trim-nack
  edits:
    - file: mrc/wire/framing.py
      old: datagram.dscp = first_word >> 22 & 0x3F
      new: pass

- name: every-trim-is-last-hop
  summary: Every trim is reported as TRIMMED_LASTHOP.
  breaks: 7.5.3/trim-nack-reason
  edits:
    - file: mrc/transport.py
      old: "return codes.TRIMMED\n"
      new: "return codes.TRIMMED_LASTHOP\n"

- name: trimmed-dscp-fixed
  summary: DSCP_TRIMMED keeps its default.
  breaks: 7.5.3/trimmed-dscp-configurable
  edits:
    - file: mrc/transport.py
      old: settings["dscp_trimmed"]
      new: '44'

- name: last-hop-dscp-fixed
  summary: DSCP_TRIMMED_LASTHOP keeps its default.
  breaks: 7.5.3/last-hop-dscp-configurable
  edits:
    - file: mrc/transport.py
      old: settings["dscp_trimmed_last_hop"]
      new: '45'

- name: trim-nack-always
  summary: Trim NACKs are sent although they are turned off.
  breaks: 7.5.3/trim-nack-only-if-agreed
  edits:
    - file: mrc/responder/responder.py
      old: if self._attributes.trim_nack and
      new: if

- name: trim-nack-true-length
  summary: A trim NACK has its own UDP length.
  breaks: 7.5.5.6/nack-udp-length
  caught_by: responder/trim/nacked
  edits:
    - file: mrc/responder/responder.py
      old: reason, arrival.datagram.udp_length)
      new: reason)

- name: nack-cc-type-zero
  summary: A NACK has cc_type 0.
  breaks: 7.5.5.6/nack-format
  caught_by: responder/nack/shortage
  edits:
    - file: mrc/wire/packets.py
      old: CC_TYPE_TIMESTAMP = 2
      new: CC_TYPE_TIMESTAMP = 0

- name: nack-rtx-not-reflected
  summary: A NACK never has the rtx bit.
  breaks: 7.5.5.6/nack-reflects-request
  caught_by: responder/nack/shortage
  edits:
    - file: mrc/responder/replies.py
      old: NACK, bth.psn, bth.rtx)
      new: NACK, bth.psn)

- name: nack-timestamp-zero
  summary: A NACK does not return the request's timestamp.
  breaks: 7.5.5.6/nack-reflects-request
  caught_by: responder/nack/shortage
  edits:
    - file: mrc/responder/replies.py
      old: bth.psn, timestamp)
      new: bth.psn, 0)

- name: nack-bth-psn-is-cumulative
  summary: A NACK's BTH has the cumulative PSN.
  breaks: 7.5.5/reply-psn
  caught_by: responder/nack/shortage
  edits:
    - file: mrc/responder/replies.py
      old: NACK, bth.psn,
      new: NACK, self._tracker.cack_psn,

- name: borrowed-length-rejected
  summary: A NACK whose UDP length is borrowed is dropped as malformed.
  breaks: 7.5.3/trimmed-packet-resent
  edits:
    - file: mrc/transport.py
      old: (datagram.length_is_true or bth.opcode == codes.NACK)
      new: datagram.length_is_true

- name: last-hop-nack-ignored
  summary: A TRIMMED_LASTHOP NACK causes no retransmission.
  breaks: 7.5.3/trimmed-packet-resent
  edits:
    - file: mrc/requester/feedback.py
      old: RETRIABLE = (*TRIMS,
      new: RETRIABLE = (codes.TRIMMED,

- name: nacks-need-trimming
  summary: All NACKs are ignored when the peer sends no trim NACKs.
  breaks: 7.5.3/mandatory-nacks-without-trim
  edits:
    - file: mrc/requester/feedback.py
      old: 'if packet is None:'
      new: 'if packet is None or not self._attributes.peer_trim_nack:'

- name: out-of-range-nack-ignored
  summary: A PSN_OOR_WINDOW NACK is ignored.
  breaks: 7.4.4/all-nack-reasons
  edits:
    - file: mrc/requester/feedback.py
      old: codes.NO_RESOURCE, codes.PSN_OOR_WINDOW)
      new: codes.NO_RESOURCE)

- name: shortage-nack-is-fatal
  summary: A NO_RESOURCE NACK fails the QP.
  breaks: 7.4.4/all-nack-reasons
  edits:
    - file: mrc/requester/feedback.py
      old: 'if nack.reason == codes.UNEXP_EVENT:'
      new: 'if nack.reason in (codes.UNEXP_EVENT, codes.NO_RESOURCE):'

- name: unexpected-event-retried
  summary: An UNEXP_EVENT NACK leads to a retry.
  breaks: 7.4.4/fatal-nack
  edits:
    - file: mrc/requester/feedback.py
      old: 'if nack.reason == codes.UNEXP_EVENT:'
      new: 'if False:'
    - file: mrc/requester/feedback.py
      old: RETRIABLE = (*TRIMS,
      new: RETRIABLE = (*TRIMS, codes.UNEXP_EVENT,

- name: nacks-not-counted
  summary: NACKs do not count against the retry limit.
  breaks: 7.4.4/fatal-nack
  edits:
    - file: mrc/requester/feedback.py
      old: 'if not requester.timer.may_retry(packet):'
      new: 'if False:'

- name: trim-nacks-follow-the-peers-flag
  summary: It declares a flag for each end, and yet sends trim NACKs as the peer's flag says.
  breaks: 7.5.3/trim-nack-only-if-agreed
  caught_by: responder/trim/nacks-in-one-direction
  edits:
    - file: mrc/offer.py
      old: '"zero_mpr_event",'
      new: '"zero_mpr_event", "separate_directions",'
    - file: mrc/responder/responder.py
      old: self._attributes.trim_nack and
      new: self._attributes.peer_trim_nack and
