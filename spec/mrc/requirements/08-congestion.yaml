# Chapter 8. NSCC itself is a SHOULD, so each of its mechanisms is one too.
requirements:
  - id: 8.2/reacts-to-congestion
    level: must
    role: requester
    statement: >-
      The window shrinks while ECN marks and a round-trip time far above the target persist, and grows again when they
      end.
    note: Section 8.2 calls both signals mandatory, and section 5.1 lists congestion control as a core capability.
  - id: 8.2/proportional-increase
    level: should
    role: requester
    statement: >-
      Feedback without an ECN mark, at a delay below the target, widens the window in proportion to how far below the
      target the delay is.
    needs: [nscc]
    interpretations: [delay-signal]
    basis: Rests on Ultra Ethernet text that we have seen only in translation.
  - id: 8.2/fair-increase
    level: should
    role: requester
    statement: Unmarked feedback at or above the target delay widens the window by a fixed amount each round trip.
    needs: [nscc]
    interpretations: [delay-signal]
    basis: Rests on Ultra Ethernet text that we have seen only in translation.
  - id: 8.2/multiplicative-decrease
    level: should
    role: requester
    statement: >-
      Marked feedback at or above the target delay cuts the window, once a round trip and by no more than the configured
      share.
    needs: [nscc]
    interpretations: [delay-signal]
    basis: Rests on Ultra Ethernet text that we have seen only in translation.
  - id: 8.2/mark-alone-holds
    level: should
    role: requester
    statement: Feedback with an ECN mark, at a delay below the target, neither reduces nor increases the window.
    needs: [nscc]
    interpretations: [delay-signal]
    basis: Rests on Ultra Ethernet text that we have seen only in translation.
  - id: 8.2/fast-increase
    level: should
    role: requester
    statement: >-
      After a window of feedback without any queueing delay, the window grows in proportion to the bytes acknowledged.
    needs: [nscc]
    basis: Rests on Ultra Ethernet text that we have seen only in translation.
  - id: 8.2/quick-adapt
    level: should
    role: requester
    statement: >-
      If little data is delivered in a period after a trim or a very long delay, the window is set to the bytes that
      were delivered, unless quick adapt is off.
    needs: [nscc]
    basis: Rests on Ultra Ethernet text that we have seen only in translation.
  - id: 8.2/loss-narrows-window
    level: should
    role: requester
    statement: A trimmed or lost packet takes its size off the window.
    needs: [nscc]
    basis: Rests on Ultra Ethernet text that we have seen only in translation.
  - id: 8.2/window-limits
    level: should
    role: requester
    statement: The window starts at its maximum, never exceeds it, and never falls below one MTU.
    needs: [nscc]
    basis: Rests on Ultra Ethernet text that we have seen only in translation.
  - id: 8.2/base-rtt
    level: should
    role: requester
    statement: >-
      When a SACK or NACK shows a shorter round trip than any before, that becomes the base RTT from which delay is
      measured. The largest window then falls to one and a half times what the link sends in that time.
    needs: [nscc]
    basis: Rests on Ultra Ethernet text that we have seen only in translation.
  - id: 8.2/adjustment
    level: should
    role: requester
    statement: >-
      Accumulated increases are applied when the configured number of bytes has been acknowledged, or when the
      configured period is over. Each period also adds eta.
    needs: [nscc]
    basis: Rests on Ultra Ethernet text that we have seen only in translation.
  - id: 8.2/defaults
    level: should
    role: requester
    statement: >-
      A parameter that is not configured has NSCC's default. The target delay is the base round-trip time, or three
      quarters of it with trimming, and the largest window is one and a half times what the link sends in that time.
    needs: [nscc]
    basis: >-
      Rests on Ultra Ethernet text that we have seen only in translation. Its table of parameters is known to us only
      from the consortium's simulator and a second model.
  - id: 8.2/full-window-asks
    level: should
    role: requester
    statement: The packet that fills the window asks for an acknowledgment.
    needs: [nscc]
    basis: Rests on Ultra Ethernet text that we have seen only in translation.
  - id: 8.2/receiver-penalty
    level: should
    role: requester
    statement: >-
      A receiver penalty reduces the window by the penalty's share of the acknowledged bytes, and prevents any increase.
    needs: [nscc]
    basis: Rests on Ultra Ethernet text that we have seen only in translation.
  - id: 8.2/window-restored
    level: should
    role: requester
    statement: >-
      When a penalty ends with the restore flag, the window returns to its earlier size; without the flag it does not.
    needs: [nscc]
    basis: Rests on Ultra Ethernet text that we have seen only in translation.
  - id: 8.3/state-kept
    level: must
    role: requester
    statement: >-
      The state of a QP that has data outstanding is kept until that is acknowledged or the QP fails, whatever becomes
      of QPs beside it.
    listed: MUST audit
    row: 86
  - id: 8.3/qps-take-turns
    level: must
    role: requester
    statement: Every QP that has data and room in its window gets to send.
  - id: 8.3.1/inflight
    level: must
    role: requester
    statement: >-
      Each packet counts as its UDP length plus 40 bytes in flight, from when it is sent until feedback accounts for it.
      Nothing is sent unless the window exceeds the bytes in flight.
    listed: MUST audit
    row: 87
    interpretations: [send-gate, nack-byte-count]
    attested: >-
      Only a window of known size and behaviour shows this, which a device without NSCC's profile does not offer.
  - id: 8.3.1/received-bytes-count
    level: must
    role: requester
    statement: >-
      The requester keeps the highest rcvd_bytes that it has seen, starting from zero and modulo 2^24. Only a higher
      value frees room in the window.
    listed: MUST audit
    row: 88
    attested: >-
      Only a window of known size and behaviour shows this, which a device without NSCC's profile does not offer.
  - id: 8.4/unstamped-ignores-timestamp
    level: must
    role: requester
    statement: A requester that sends no timestamps does not take a SACK's timestamp field for a send time.
    listed: MUST audit
    row: 89
    interpretations: [unstamped-reply]
    attested: >-
      Only a window of known size and behaviour shows this, which a device without NSCC's profile does not offer.
  - id: 8.4/ambiguous-rtt-unused
    level: should
    role: requester
    statement: Without timestamps, a reply that could belong to more than one transmission gives no round-trip sample.
  - id: 8.4/single-resend-is-a-sample
    level: should
    role: requester
    statement: A reply with the rtx bit gives a round-trip sample if its packet was resent only once.
    needs: [nscc]
  - id: 8.7/charged-when-committed
    level: must
    role: requester
    statement: A packet counts as in flight only once the decision to send it cannot be taken back.
    listed: MUST audit
    row: 90
    attested: >-
      The moment of that decision lies inside the transmit pipeline, and the specification allows any latency after it.
