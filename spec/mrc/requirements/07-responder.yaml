# Sections 7.5 to 7.5.4.
requirements:
  - id: 7.4.4/mandatory-nacks
    level: must
    role: responder
    statement: A responder can send each NACK reason that Table 7-3 marks as mandatory.
    listed: MUST audit
    row: 30
    attested: No packet can cause a lack of resources, so only a model with test hooks can be tested.
    interpretations: [beyond-window]
  - id: 7.4.4/timestamp-returned
    level: must
    role: responder
    statement: A SACK returns the timestamp of the packet that caused it.
    listed: MUST audit
    row: 32
    interpretations: [service-time-masking]
  - id: 7.5/arrivals-tracked
    level: must
    role: responder
    statement: The responder keeps track of which PSNs have arrived, for each QP apart.
    listed: MUST audit
    row: 40
  - id: 7.5/psn-arithmetic
    level: must
    role: both
    statement: PSNs are added and compared modulo 2^24.
    listed: MUST audit
    row: 41
  - id: 7.5/cumulative-psn
    level: must
    role: responder
    statement: The cumulative PSN is the highest up to which every packet has arrived.
    listed: MUST audit
    row: 42
  - id: 7.5/initial-cumulative-psn
    level: must
    role: responder
    statement: The cumulative PSN starts one below the connection's first.
    listed: MUST audit
    row: 43
  - id: 7.5/lowest-unsacked-psn
    level: must
    role: responder
    statement: The responder keeps the lowest PSN that has arrived and not been SACKed.
    listed: MUST audit
    row: 44
    attested: >-
      It only steers where a bitmap is anchored. That algorithm is pseudocode, which is informative, so any anchor is
      legal.
  - id: 7.5/highest-psn-ignores-trims
    level: must
    role: responder
    statement: The highest received PSN is kept, and trimmed packets do not raise it.
    listed: MUST audit
    row: 45
  - id: 7.5/initial-highest-psn
    level: must
    role: responder
    statement: >-
      The highest received PSN starts one below the connection's first, so nothing above that counts as received.
    listed: MUST audit
    row: 46
  - id: 7.5.1/penalty-range
    level: must
    role: responder
    statement: A SACK's receiver penalty is the responder's chosen value from 0 to 127, beside the restore flag.
    listed: MUST audit
    row: 47
    needs: [receiver_penalty]
  - id: 7.5.1/flow-control-off
    level: must
    role: responder
    statement: Responder flow control can be turned off for one QP, whose SACKs then carry no penalty.
    listed: MUST audit
    row: 48
    needs: [receiver_penalty]
  - id: 7.5.1/may-penalise
    level: may
    role: responder
    statement: A responder may set a penalty according to its own congestion.
    needs: [receiver_penalty]
  - id: 7.5.1.1/reply-addressing
    level: must
    role: responder
    statement: A reply goes to the requester's QP, and a SACK or NACK names both QPs in spdcid and dpdcid.
    interpretations: [pdcid-order]
  - id: 7.5.2/sack-on-threshold
    level: should
    role: responder
    statement: >-
      A SACK is sent when the bytes since the last one exceed the threshold, each packet counting at least the minimum
      size.
  - id: 7.5.2/sack-on-ack-request
    level: should
    role: responder
    statement: A packet with the ack request bit is answered with a SACK.
  - id: 7.5.2/sack-on-ecn
    level: should
    role: responder
    statement: A packet with an ECN mark is answered with a SACK.
  - id: 7.5.2/sack-on-retransmission
    level: should
    role: responder
    statement: A packet with the rtx bit is answered with a SACK.
  - id: 7.5.2/sack-when-gap-closes
    level: must
    role: responder
    statement: Once every packet up to one with the ack request bit has arrived, a SACK says so.
    listed: MUST audit
    row: 50
  - id: 7.5.2/mpr-field
    level: must
    role: responder
    statement: A SACK's mpr field, where it is filled in, is the QP's tracking range in units of 128 packets.
    listed: MUST audit
    row: 51
    interpretations: [static-mpr-field]
    needs: [dynamic_mpr]
  - id: 7.5.2.1/entropy-reflected
    level: must
    role: responder
    statement: A SACK or NACK reflects the request's UDP source port and flow label, in every routing mode.
    listed: MUST audit
    row: 52
    interpretations: [entropy-layout, srv6-entropy]
    basis: Where the port and the label lie in the field rests on Table 9-1, a drawing that we have not seen.
  - id: 7.5.2.1/absent-entropy-zero
    level: must
    role: responder
    statement: An IPv4 request has no flow label, so that half of the reflected entropy is zero.
    listed: MUST audit
    row: 53
    interpretations: [entropy-layout]
    basis: Where the port and the label lie in the field rests on Table 9-1, a drawing that we have not seen.
  - id: 7.5.2.1/reply-on-valid-path
    level: should
    role: responder
    statement: Replies take a path that works, on another plane if need be.
  - id: 7.5.2.2/bitmap
    level: must
    role: responder
    statement: >-
      Each of the 64 bits of a SACK's bitmap correctly says whether the PSN at that offset from the bitmap's base has
      arrived.
    listed: MUST audit
    row: 54
    interpretations: [bitmap-bit-order, bitmap-edges]
  - id: 7.5.2.2/trigger-offset
    level: must
    role: responder
    statement: A SACK's ack_psn_offset is the signed distance from the cumulative PSN to the packet that caused it.
    interpretations: [bitmap-edges]
    presupposes: [7.5/cumulative-psn]
  - id: 7.5.2.2/ooo-count
    level: must
    role: responder
    statement: A SACK's ooo_count is the number of packets that have arrived above the cumulative PSN.
    listed: MUST audit
    row: 55
    presupposes: [7.5/cumulative-psn]
  - id: 7.5.2.3/entropy-of-trigger
    level: must
    role: responder
    statement: A SACK's entropy is that of the packet that caused it.
    listed: MUST audit
    row: 56
  - id: 7.5.2.3/rtx-reflected
    level: must
    role: responder
    statement: A SACK's rtx bit is that of the packet that caused it.
  - id: 7.5.2.3/ecn-reflected
    level: must
    role: responder
    statement: A SACK's m field is SKIP when the packet that caused it was ECN-marked, and not otherwise.
  - id: 7.5.3/trim-size
    level: should
    role: network
    statement: Switches trim to a size that keeps every header up to the BTH and TSETH.
  - id: 7.5.3/trim-detected
    level: must
    role: responder
    statement: A trimmed packet is recognised by its code point and is not recorded as received.
    listed: MUST audit
    row: 57
    basis: Rests on Ultra Ethernet text that we have seen only in translation.
  - id: 7.5.3/trim-not-executed
    level: must
    role: responder
    statement: A trimmed packet is neither placed nor processed as a request, even when it is still whole.
    listed: MUST audit
    row: 58
    presupposes: [7.5.3/trim-detected]
  - id: 7.5.3/drop-is-nacked
    level: must
    role: responder
    statement: A packet that is dropped for lack of a resource, or by a fault in tracking it, is answered with a NACK.
    listed: MUST audit
    row: 59
    attested: No packet can cause a lack of resources, so only a model with test hooks can be tested.
    interpretations: [uncoded-nack-reasons]
  - id: 7.5.3/nack-names-resource
    level: must
    role: responder
    statement: The NACK for a missing bitmap says NO_BITMAP, and that for a missing buffer NO_PKT_BUFFER.
    listed: MUST audit
    row: 60
    attested: No packet can cause a lack of resources, so only a model with test hooks can be tested.
  - id: 7.5.3/agreed-per-connection
    level: must
    role: responder
    statement: A device that reports trim NACKs lets software turn them on for a QP.
    needs: [trim_nack]
  - id: 7.5.3/trim-nack
    level: must
    role: responder
    statement: If the two ends have agreed on trim NACKs, each trimmed packet is answered with one.
    listed: MUST audit
    row: 62
    needs: [trim_nack]
  - id: 7.5.3/trim-nack-reason
    level: must
    role: responder
    statement: >-
      The NACK for a packet with DSCP_TRIMMED has the reason TRIMMED. The NACK for a last-hop trim has TRIMMED or
      TRIMMED_LASTHOP.
    listed: MUST audit
    row: 63
    needs: [trim_nack]
  - id: 7.5.3/trimmed-dscp-configurable
    level: must
    role: responder
    statement: The code point that marks a trimmed packet can be set.
    listed: MUST audit
    row: 64
    needs: [trim_nack]
  - id: 7.5.3/last-hop-dscp-configurable
    level: must
    role: responder
    statement: The code point that marks a last-hop trim can be set.
    listed: MUST audit
    row: 65
    needs: [trim_nack, trim_last_hop]
  - id: 7.5.3/last-hop-reason
    level: may
    role: responder
    statement: A last-hop trim may be reported as TRIMMED_LASTHOP.
    needs: [trim_nack, trim_last_hop]
  - id: 7.5.3/nack-is-prompt
    level: should
    role: responder
    statement: A trim NACK is sent as soon as is practical.
    needs: [trim_nack]
  - id: 7.5.3/trim-nack-only-if-agreed
    level: must
    role: responder
    statement: No trim NACK is sent on a connection for which they are turned off.
    needs: [trim_nack]
    note: The switch for each QP is in mrc.h.
  - id: 7.5.3/may-sack-a-trim
    level: may
    role: responder
    statement: A responder without trim NACKs may answer a trimmed packet with a SACK.
    untested: It is an option that every vector allows and none can require.
  - id: 7.5.4/agreed-per-connection
    level: must
    role: responder
    statement: A device that reports Dynamic MPR lets software turn it on for a QP.
    needs: [dynamic_mpr]
  - id: 7.5.4/static-mpr-zero
    level: must
    role: responder
    statement: Without Dynamic MPR, a SACK's mpr field is zero.
    listed: MUST audit
    row: 68
    interpretations: [static-mpr-field]
  - id: 7.5.4/dynamic-mpr-nonzero
    level: must
    role: responder
    statement: With Dynamic MPR, every SACK has an mpr other than zero.
    listed: MUST audit
    row: 70
    needs: [dynamic_mpr]
  - id: 7.5.4/may-change-mpr
    level: may
    role: responder
    statement: With Dynamic MPR, the responder may change its MPR at any time.
    needs: [dynamic_mpr]
