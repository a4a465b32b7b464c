# Sections 7.1 to 7.4.5, and what binds a requester in 7.5.
requirements:
  - id: 7.2.1/no-outcome-from-sack
    level: must
    role: requester
    statement: >-
      A SACK or a reliability NACK does not decide the outcome of a request. A request does not complete merely because
      it has arrived.
    listed: MUST audit
    row: 19
  - id: 7.2.1/outcome-from-transport
    level: must
    role: requester
    statement: The outcome of a request is the one in its Transport ACK or NAK, even after a SACK reported its arrival.
    listed: MUST audit
    row: 20
  - id: 7.2.1/arrival-from-ack
    level: may
    role: requester
    statement: A requester may take a Transport ACK as proof of arrival.
  - id: 7.2.1/reception-from-sack
    level: may
    role: requester
    statement: A requester may conclude from a SACK that the semantic layer has received a packet.
    untested: It is an option with no effect on the wire.
  - id: 7.4.1/ack-timer
    level: must
    role: requester
    statement: While a request is unacknowledged a timer runs, and it is resent when the timer expires.
    listed: MUST audit
    row: 24
    interpretations: [timer-under-traffic]
  - id: 7.4.1/timeout-per-qp
    level: must
    role: requester
    statement: Each QP has its own timeout, 1.024 microseconds times 2 to the power of its timeout attribute.
    listed: MUST audit
    row: 25
    interpretations: [timer-tolerance]
  - id: 7.4.1/timer-stops
    level: must
    role: requester
    statement: Nothing is resent, and no retry limit is reached, once everything has been acknowledged.
    basis: Inherited from InfiniBand text that we have not seen.
  - id: 7.4.2/linear-retries
    level: must
    role: requester
    statement: The first retries, as many as the linear count, each wait the base timeout.
    interpretations: [timer-tolerance, backoff-start]
    presupposes: [7.4.1/timeout-per-qp, 7.4.1/ack-timer]
  - id: 7.4.2/exponential-retries
    level: must
    role: requester
    statement: Each further retry waits twice as long as the one before, up to 1.024 microseconds times 2^24.
    interpretations: [timer-tolerance, backoff-start, timer-after-retransmission]
    presupposes: [7.4.2/linear-retries]
  - id: 7.4.2/retry-limit
    level: must
    role: requester
    statement: >-
      A request that is still unacknowledged after the linear and exponential retries fails with a retry error, and not
      before.
    basis: That progress restores the count is inherited from InfiniBand text that we have not seen.
    presupposes: [7.4.2/exponential-retries]
  - id: 7.4.2/infinite-retry
    level: must
    role: requester
    statement: With an exponential count of 25 the requester never gives up.
  - id: 7.4.2/attribute-range
    level: must
    role: requester
    statement: A timeout up to 24, a linear count up to 7 and an exponential count up to 25 are accepted.
    note: The bound on the timeout is in mrc.h.
  - id: 7.4.3/entropy-fields
    level: must
    role: requester
    statement: >-
      A request's entropy goes into the fields of its routing mode: UDP source port and flow label, or the outer
      destination address and SRH.
    listed: MUST audit
    row: 26
    interpretations: [ecmp-flow-label, entropy-layout]
  - id: 7.4.4/rtx-flag
    level: must
    role: requester
    statement: A retransmission has the rtx bit set.
    listed: MUST audit
    row: 27
  - id: 7.4.4/retransmission-unchanged
    level: must
    role: requester
    statement: A retransmission has the opcode, METH, RETH, immediate and payload of the original.
  - id: 7.4.4/acknowledged-not-resent
    level: should
    role: requester
    statement: >-
      A packet that has been acknowledged, selectively or cumulatively, is not resent, even if it was waiting to be.
  - id: 7.4.4/retriable-nack
    level: should
    role: requester
    statement: A packet named by a retriable NACK is resent, up to the retry limit.
  - id: 7.4.4/skip-known-arrival
    level: may
    role: requester
    statement: The retry after a NACK may be left out when the packet is known to have arrived.
  - id: 7.4.4/fatal-nack
    level: must
    role: requester
    statement: >-
      A NACK that is not retriable, or one that exceeds the retry limit, puts the QP in the error state at once.
    listed: MUST audit
    row: 28
  - id: 7.4.4/all-nack-reasons
    level: must
    role: requester
    statement: >-
      All seven NACK reasons are processed: six lead to a retry that counts against the limit, and UNEXP_EVENT to a
      remote operation error.
    listed: MUST audit
    row: 29
  - id: 7.4.4/timer-reset-on-resend
    level: must
    role: requester
    statement: When feedback causes a retransmission, the packet's timer starts again from the base timeout.
    listed: MUST audit
    row: 31
    interpretations: [timer-after-retransmission]
  - id: 7.4.4/nack-entropy-avoided
    level: should
    role: requester
    statement: The retransmission after a NACK does not use the entropy value that the NACK names.
  - id: 7.4.4/may-stamp
    level: may
    role: requester
    statement: A write packet may carry a TSETH.
    needs: [timestamps]
  - id: 7.4.4/psn-window
    level: must
    role: requester
    statement: The responder's MPR is accepted, and no PSN is sent that lies more than that beyond the cumulative PSN.
    listed: MUST audit
    row: 33
    interpretations: [window-edge]
  - id: 7.4.4/resend-obeys-window
    level: must
    role: requester
    statement: A retransmission waits for the congestion window as new data does.
    attested: >-
      Only a window of known size and behaviour shows this, which a device without NSCC's profile does not offer.
  - id: 7.4.5/no-spurious-resend
    level: must
    role: requester
    statement: Packets that are merely reordered, or were acknowledged, are not resent as lost.
    listed: MUST audit
    row: 34
    presupposes: [7.5.5.5/sack-understood]
  - id: 7.4.5/resent-at-most-once
    level: must
    role: requester
    statement: The evidence of SACKs causes at most one retransmission of a packet.
    listed: MUST audit
    row: 34
  - id: 7.5.2/ack-request-before-idle
    level: must
    role: requester
    statement: The last packet that a requester sends before it falls idle has the ack request bit set.
    listed: MUST audit
    row: 49
  - id: 7.5.3/mandatory-nacks-without-trim
    level: must
    role: requester
    statement: The mandatory NACKs are handled on a connection whose responder sends no trim NACKs.
    listed: MUST audit
    row: 61
  - id: 7.5.3/may-guard-against-trims
    level: may
    role: requester
    statement: Where the responder sends no trim NACKs, a requester may send untrimmable data or probe periodically.
    untested: It is an option that every vector allows and none can require.
  - id: 7.5.3/trim-nack-processed
    level: must
    role: requester
    statement: Both kinds of trim NACK are accepted, although their UDP length is that of the trimmed packet.
    listed: MUST audit
    row: 66
  - id: 7.5.3/trimmed-packet-resent
    level: must
    role: requester
    statement: The packet that a trim NACK names is resent.
    listed: MUST audit
    row: 67
    presupposes: [7.5.3/trim-nack-processed]
  - id: 7.5.4/static-mpr-ignored
    level: must
    role: requester
    statement: Without Dynamic MPR, a SACK's mpr field is neither checked nor obeyed.
    listed: MUST audit
    row: 69
  - id: 7.5.4/zero-mpr-reported
    level: should
    role: requester
    statement: With Dynamic MPR, software is told of a SACK whose mpr is zero.
    needs: [dynamic_mpr]
    attested: Each device tells its software in its own way, and mrc.h has no event for it.
  - id: 7.5.4/mpr-read-from-every-sack
    level: must
    role: requester
    statement: >-
      With Dynamic MPR, the mpr field of every SACK is read. The window stays unchanged if that field is zero, or if the
      SACK does not advance the cumulative PSN.
    listed: MUST audit
    row: 71
    needs: [dynamic_mpr]
  - id: 7.5.4/mpr-adopted
    level: must
    role: requester
    statement: A different MPR in a SACK that advances the cumulative PSN becomes the window.
    listed: MUST audit
    row: 72
    needs: [dynamic_mpr]
  - id: 7.5.4/mpr-enforced
    level: must
    role: requester
    statement: With Dynamic MPR, no PSN above the cumulative PSN plus the current MPR is sent.
    listed: MUST audit
    row: 73
    needs: [dynamic_mpr]
  - id: 7.5.4/shrink-holds-packets
    level: must
    role: requester
    statement: After the MPR shrinks, new packets and retransmissions beyond it wait until they are in range again.
    listed: MUST audit
    row: 74
    needs: [dynamic_mpr]
    presupposes: [7.5.4/mpr-adopted]
  - id: 7.5.5.5/sack-understood
    level: must
    role: requester
    statement: >-
      The requester treats as received everything up to a SACK's cumulative PSN, the packet that caused the SACK, and
      each packet whose bit is set, wherever the bitmap starts.
    interpretations: [bitmap-bit-order, bitmap-edges, pdcid-order]
