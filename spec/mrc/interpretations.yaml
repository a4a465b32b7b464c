# Where MRC 1.0 is silent or contradicts itself. An entry with one reading records the only one that can be built.
# `conflicts` lists the readings that cannot interoperate. Where it is absent, a peer can work with every reading.
interpretations:
  - id: default-udp-port
    section: "7.5.5.2"
    question: Which UDP destination port applies when none is configured?
    readings:
      port-4971: 4971, which is the number in the text.
      port-4791: 4791, which is RoCEv2's port. The text says that it means that port, and Table 7-9 is reported to show it.
    default: port-4971
    conflicts:
      - between: [port-4971, port-4791]
        effect: Unless the port is configured, each sends to a UDP port on which the other does not listen.
  - id: entropy-layout
    section: "9.1"
    question: Which half of a 32-bit entropy value is the UDP source port? Table 9-1 is a drawing that we have not seen.
    readings:
      label-high: The low 16 bits of the flow label come first, then the port.
      port-high: The port comes first, then the low 16 bits of the flow label.
    default: label-high
    conflicts:
      - between: [label-high, port-high]
        effect: >-
          The requester does not recognise the entropy value that comes back, so it cannot tell which path is congested
          or broken.
  - id: seth-size
    section: "7.5.5.5"
    question: >-
      Table 7-15 lists six reserved bits before cc_type that would push the rest off byte boundaries. Are they there?
    readings:
      aligned: They are not, and the SETH has 28 bytes, as in every implementation that we know.
    default: aligned
  - id: pdcid-order
    section: "7.5.1.1"
    question: Whose QP number is in spdcid of a SACK or NACK?
    readings:
      requester-first: The requester's, with the responder's in dpdcid (Tables 7-15 and 7-17).
      sender-first: The responder's, with the requester's in dpdcid (section 7.5.1.1 and Table 7-6).
    default: requester-first
    conflicts:
      - between: [requester-first, sender-first]
        effect: The requester finds the two QP numbers swapped in every SACK and NACK, and may drop them all.
  - id: bitmap-bit-order
    section: "7.5.5.5"
    question: Which bit of the SACK bitmap stands for its base PSN?
    readings:
      low-first: The least significant bit of the big-endian 64-bit number.
      high-first: The most significant bit.
    default: low-first
    conflicts:
      - between: [low-first, high-first]
        effect: The requester misreads which packets have arrived, and may never resend one that was lost.
  - id: eeth-size
    section: "7.5.6.2"
    question: The fields of Table 7-23 leave the first word 18 bits short. How long is the EETH?
    readings:
      aligned: The first word is filled with reserved bits, which makes 36 bytes with the timestamp at byte 28.
    default: aligned
  - id: beyond-window
    section: "6.3.1"
    question: >-
      Section 6.3.1 wants silence for a PSN beyond the window, and Table 7-3 makes a NACK for it mandatory. Which holds?
    readings:
      silence: Nothing is sent.
      nack: A PSN_OOR_WINDOW NACK is sent, and nothing else.
    default: any
  - id: uncoded-nack-reasons
    section: "7.5.3"
    question: The prose asks for the NACK reasons PSNE and GERR, to which Table 7-17 gives no code. What is sent?
    readings:
      nearest-code: One of the seven codes of Table 7-17.
    default: nearest-code
  - id: timer-after-retransmission
    section: "7.4.4"
    question: >-
      Section 7.4.4 returns a resent packet's timer to its base value, and section 7.4.2 backs it off. Which applies
      when?
    readings:
      by-cause: A resend that feedback caused starts from the base value, and one that the timer caused backs off.
    default: by-cause
  - id: backoff-start
    section: "7.4.2"
    question: With a linear retry count of n, how many waits have the base length?
    readings:
      after-linear-waits: The n waits that end in a linear retry.
      after-linear-retries: The wait after the first transmission and the wait after each linear retry, n + 1 in all.
    default: any
  - id: timer-under-traffic
    section: "7.4.2"
    question: >-
      Each transmission starts the packet's or the QP's timer. Does traffic behind a lost packet postpone its timeout?
    readings:
      oldest-packet: No. The timer runs for the oldest unacknowledged packet.
      any-traffic: Yes. The QP's one timer starts again with each packet and reply, until the MPR stops them.
    default: any
  - id: bth-flag-order
    section: "7.5.5.3"
    question: Which is the top bit of the BTH's second byte?
    readings:
      ibta: Solicited event, as in InfiniBand.
      table: Migration request, as Table 7-11 lists them.
    default: ibta
    conflicts:
      - between: [ibta, table]
        effect: Each takes the solicited event bit of the other for a migration request.
  - id: control-pkey
    section: "7.5.5.3"
    question: Table 7-11 asks for a provisioned reserved P_Key on control packets and gives no value. Which is used?
    readings:
      qp-key: The QP's own key.
      provisioned: Any value.
    default: any
    conflicts:
      - between: [qp-key, provisioned]
        effect: >-
          Unless the two keys are set to the same value, a device that checks the P_Key drops the control packets of the
          other.
  - id: first-msn
    section: "6.2.2.4"
    question: What is the first MSN of a connection?
    readings:
      one: It starts at 1.
      zero: It starts at 0.
    default: one
    conflicts:
      - between: [one, zero]
        effect: The two ends number every message differently, so an acknowledgment names the wrong one.
  - id: dma-length
    section: "6.2.2.2"
    question: >-
      Table 6-5 makes dmalen the length of the work request, yet Table 6-14 compares it with one packet's payload. What
      is it?
    readings:
      whole-message: The work request's length. An Only packet must equal it, and any other packet must be shorter.
    default: whole-message
  - id: port-mask-base
    section: "7.5.6.1"
    question: >-
      Bit positions of the port status mask are port numbers, and the API numbers ports from 1. Where is the first port?
    readings:
      bit-0: In bit 0.
      bit-1: In bit 1.
    default: any
    conflicts:
      - between: [bit-0, bit-1]
        effect: When a port goes down, the peer avoids the wrong one.
  - id: window-edge
    section: "7.4.4"
    question: >-
      Table 7-4 calls unack_psn the first hole but starts it one below the first PSN. From where does the window count?
    readings:
      last-acknowledged: From the cumulative PSN, as section 7.5.4 and the responder do.
      first-hole: From the first hole, which lets one more packet out than the responder accepts.
    default: last-acknowledged
  - id: bitmap-edges
    section: "7.5.2.2"
    question: A bitmap may reach down to the cumulative PSN or below it. What do those bits hold?
    readings:
      unspecified: Anything, since the cumulative PSN already covers those packets. Only bits above it are judged.
    default: unspecified
  - id: probe-class
    section: "7.5.5.1"
    question: >-
      The prose puts reliability probes in the control class, and Table 7-8 in the data class. Which do they use?
    readings:
      data: A data code point.
      control: DSCP_CONTROL.
    default: any
  - id: endpoint-response-class
    section: "7.4.7"
    question: Section 7.4.7 sends EV probe responses in the control class, and Table 7-8 in any. Which holds?
    readings:
      control: DSCP_CONTROL.
      free: Any code point.
    default: any
  - id: unstamped-reply
    section: "8.4"
    question: What is a SACK's timestamp field when the request had no TSETH?
    readings:
      service-time-if-agreed: >-
        The responder's service time if that was agreed; otherwise nothing, and the requester ignores it.
    default: service-time-if-agreed
  - id: srv6-entropy
    section: "7.5.2.1"
    question: >-
      Which flow label is reflected for a request that still has its outer SRv6 header? Marks and trims are always read
      from the outer one.
    readings:
      inner: The inner header's.
      outer: The outer header's.
    default: inner
    conflicts:
      - between: [inner, outer]
        effect: >-
          Where the outer header reaches the responder, the requester gets back a flow label that it does not expect.
  - id: send-gate
    section: "8.3.1"
    question: When does the congestion window let a packet out?
    readings:
      below-window: While the bytes in flight are below the window (section 8.3.1).
      room-for-mtu: While a further MTU fits into the window (Ultra Ethernet).
    default: any
  - id: nack-byte-count
    section: "8.3.1"
    question: >-
      Sections 8.3.1 and 8.4 read rcvd_bytes from NACKs, which have no such field. What does a NACK take off the bytes
      in flight?
    readings:
      packet-size: The nominal size of the packet that it names, as section 8.5 has it.
    default: packet-size
  - id: delay-signal
    section: "8.2"
    question: >-
      Table 8-1 compares the round-trip time with the target delay, and NSCC the excess over the base round-trip time.
      Which is meant?
    readings:
      queueing-delay: The excess over the base round-trip time, which is the queueing delay.
      round-trip: The whole round-trip time.
    default: queueing-delay
  - id: static-mpr-field
    section: "7.5.4"
    question: >-
      Section 7.5.2 has every SACK carry the MPR, and section 7.5.4 has it zero without Dynamic MPR. Which holds then?
    readings:
      zero: It is zero.
      populated: It is the QP's MPR.
    default: zero
  - id: scope-of-always
    section: "6.4"
    question: >-
      Do "all requests carry a METH" and "the credit field is always 0x1F" apply to probes and NAKs, which have no room
      for those fields?
    readings:
      writes-and-acks: No. The first applies to write packets, and the second to positive acknowledgments.
    default: writes-and-acks
  - id: window-corners
    section: "6.3.1"
    question: How is a PSN answered that lies exactly 2^23 behind the expected one, or before the connection's first?
    readings:
      unspecified: With silence or as a duplicate. It is never executed.
    default: unspecified
  - id: nack-udp-length
    section: "7.5.5.6"
    question: A trim NACK carries the UDP length of the trimmed packet. What do other NACKs carry?
    readings:
      own: Their own length.
      request: The length of the packet that they refuse.
    default: any
  - id: nak-psn
    section: "6.3.5"
    question: >-
      Table 7-6 gives opcode 0xD1 the cumulative PSN, and InfiniBand gives a NAK that of the request. Which does a NAK
      carry?
    readings:
      refused-packet: A PSN of the message that is refused.
      cumulative: The cumulative PSN.
    default: refused-packet
    conflicts:
      - between: [refused-packet, cumulative]
        effect: The requester blames the wrong work request for an error, or drops the NAK as an old one.
  - id: early-nak
    section: "6.3.5"
    question: In InfiniBand a NAK acknowledges all before it. If a bad packet arrives ahead of a gap, when is it NAKed?
    readings:
      deferred: Once the gap has closed, or else with a PSN that does not pass the gap.
      at-once: On arrival, with its own PSN.
    default: any
    conflicts:
      - between: [deferred, at-once]
        effect: A requester that expects deferred NAKs takes an early one to acknowledge packets that never arrived.
  - id: immediate-slots
    section: "6.3.3"
    question: >-
      Section 5.1 has the WriteIMM limit enforced, and section 6.3.5 sends the NAK only when no slot is left. May a QP
      have more slots than it advertises?
    readings:
      exact: No. One WriteIMM beyond the limit is refused.
      at-least: Yes. It refuses only a WriteIMM that it cannot keep.
    default: exact
  - id: service-time-masking
    section: "7.5.5.8"
    question: >-
      Section 7.5.2.3 has a timestamp copied, and section 7.5.5.8 lets a responder hide its service time from a peer
      that does not support it. Does the timestamp change then?
    readings:
      unmasked: No. It comes back as it was sent.
      masked: One in units of 128 ns may come back increased by up to the service time.
    default: unmasked
  - id: first-rqmsn
    section: "6.2.2.4"
    question: Table 6-9 has the RQMSN go up with every WriteIMM, and gives it no start. What does the first WriteIMM carry?
    readings:
      as-msn: The number with which the MSN starts.
      one: 1, whatever the MSN starts with.
      zero: 0, whatever the MSN starts with.
    default: as-msn
    conflicts:
      - between: [one, zero]
        effect: The two ends number every WriteIMM differently, so its immediate value is not delivered in its turn.
      - between: [as-msn, zero]
        when: {first-msn: one}
        effect: The two ends number every WriteIMM differently, so its immediate value is not delivered in its turn.
      - between: [as-msn, one]
        when: {first-msn: zero}
        effect: The two ends number every WriteIMM differently, so its immediate value is not delivered in its turn.
  - id: ecmp-flow-label
    section: "7.4.3"
    question: >-
      Table 7-2 lists the IPv6 flow label among the entropy fields of ECMP, while mrc_ctl.h carries such an EV wholly in
      the UDP source port. Is the flow label filled in?
    readings:
      populated: Yes. At least one write has a flow label other than 0.
      port-only: No. It may stay 0.
    default: any
  - id: timer-tolerance
    section: "7.4.2"
    question: >-
      Table 7-1 gives the value of the Local ACK Timeout, and Table 6-11 leaves the timeout error as it is in RC, where
      a timeout may be detected up to four times as late as the timer's value. How late may a retry come?
    readings:
      declared-slack: No later than the profile's timer_slack_percent allows.
      four-times: After up to four times the value of Table 7-1, as in InfiniBand.
    default: any
