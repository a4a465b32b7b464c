# Where MetaRoCE 1.0 contradicts itself or is silent. An entry with one reading records the only one that the suite supports.
# `conflicts` lists the readings that cannot interoperate. Where it is absent, a peer can work with every reading.
interpretations:
  - id: brnr-max-fsn
    section: "8.5.4"
    question: Can the Max FSN of a BRNR-NAK be a refused packet? Section 4.2.3 says no and section 8.5.4 says yes.
    readings:
      delivered-only: It is the highest FSN that was accepted.
      includes-refused: It is the highest FSN that was accepted or marked in the RNR vector.
    default: any
  - id: nak-cumulative-fsn
    section: "8.5.3"
    question: >-
      Section 8.5 has the Cumulative FSN of every ack processed, but in an HRNR or an error NAK that field holds the
      refused packet. Does it acknowledge anything?
    readings:
      names-packet: It only names the packet, which still has to be delivered. No advance is demanded.
    default: names-packet
  - id: stale-duplicate-ack
    section: "4.2.3"
    question: >-
      The reply to a resend that asks for the CDMSN, and a late NAK for an acknowledged FSN, both have a Max FSN before
      snd.una. Are they stale?
    readings:
      discarded: They are dropped like any stale ack.
      used: Their CDMSN or error takes effect, and the asking packet can have a UNA beyond its FSN.
    default: any
  - id: zero-byte-write-nak
    section: "8.2.3"
    question: Is an empty Write answered with a NAK? Section 8.2.3 permits one; sections 5.5 and 9.1 demand it, with a QP error.
    readings:
      required: It is answered with an Invalid Request NAK, and the QP enters the error state.
      optional: It is dropped and counted, with or without a NAK.
    default: any
  - id: atomic-header-stack
    section: "8.8.1"
    question: Figures 8.9 and 8.10 show atomics without the METH that Table 8.1 lists. Is it there?
    readings:
      with-meth: It is, since the text relies on its FSN and MSN. Send with Invalidate has the ordinary METH too.
    default: with-meth
  - id: atomic-memory-order
    section: "8.8.1"
    question: In which byte order does an atomic read and write its 8 bytes of memory?
    readings:
      declared: The one that the profile's atomic_byte_order declares.
    default: declared
  - id: mcrc-byte-order
    section: "4.1"
    question: Which byte of the mCRC comes first?
    readings:
      low-first: The lowest, as Ethernet stores its FCS.
      high-first: The highest, as in every other word of chapter 8.
    default: low-first
    conflicts:
      - between: [low-first, high-first]
        effect: Each drops every packet of the other for a wrong mCRC.
  - id: ethernet-padding
    section: "4.1"
    question: Directly on Ethernet the shortest packet is 46 bytes, which is not the multiple of 4 that section 9.2 asks for. Which holds?
    readings:
      to-46: A short packet is padded to 46 bytes.
      to-48: A short packet is padded to 48 bytes where the Padding field can count that far.
    default: any
  - id: bit-numbering
    section: "8"
    question: The text numbers the bits of a word from 31 down, the figures from 0 up. Which end is the most significant?
    readings:
      leftmost: The left end of a figure, as the sample code has it.
    default: leftmost
  - id: uncalled-vectors
    section: "8.5"
    question: Can an ack carry vectors that its status does not call for? Section 8.5 allows zeroed ones; Table 8.5 and section 9.2 do not.
    readings:
      zeroed: It can, if they are all zero.
      absent: It cannot.
    default: any
  - id: short-rnr-vector
    section: "8.5.10"
    question: What does a sender take from a BRNR-NAK whose RNR vector is short? Sections 8.5 and 8.5.10 differ.
    readings:
      cfsn-only: The Cumulative FSN and nothing else.
      missing-bits-zero: Everything, with the missing bits read as zero.
    default: any
  - id: flow-id-unsupported
    section: "5.2.1"
    question: >-
      Section 5.2.1 prefers taking on an unknown flow, while section 9.1 makes the NAK a MUST. Which is due while
      adaptive_rx_flows is off? After the NAK, data moves to a lower flow in spite of section 2.5.
    readings:
      allocate: The receiver allocates the flow and acknowledges the packet.
      nak: The packet is dropped with a flow ID NAK, or silently under a rate limit.
    default: any
  - id: brnr-resend-fsn
    section: "4.10"
    question: Section 4.10 wants new FSNs after a BRNR; section 5.1 lets a device without tags keep the old ones. Which are used?
    readings:
      new: Always new ones.
      same-without-tags: The old ones, on a device without tags.
    default: any
    conflicts:
      - between: [new, same-without-tags]
        effect: >-
          A receiver that expects new FSNs holds its window at the refused one, so a sender that keeps its FSNs stalls
          after a BRNR.
  - id: stateless-nak-fsn
    section: "8.5.3"
    question: >-
      What are the sequence fields of a NAK sent without QP state? Table 8.5 says the packet's, section 8.5.3 says UNA - 1.
      Those of the NAK for an unknown opcode, whose METH is not read, are never judged.
    readings:
      packet: The refused packet's FSN.
      una-minus-one: One less than the refused packet's UNA.
    default: any
  - id: write-imm-without-receive
    section: "4.10.2"
    question: >-
      A write with immediate is matched to its receive at its final packet, yet no BRNR can follow an ack within one
      message. What happens when no receive is posted?
    readings:
      refuse-all: Every packet is refused, from the first.
      refuse-final: The earlier packets are accepted and the final one is refused.
      hold: Once a packet is accepted the rest are too, and the completion waits for a receive.
    default: any
  - id: write-past-region
    section: "5.5.1"
    question: An access starts inside a region and runs past its end. Which NAK is the answer?
    readings:
      invalid-request: Invalid Request, as the row of section 9.1 on undersized regions says.
      address-invalid: Address Invalid, as section 5.5.1 says.
    default: any
  - id: level-conflicts
    section: "9.1"
    question: >-
      The text and the tables give different levels to the ack request bit, the T bit, the ack at the end of a message,
      the NAK for a failed invalidation, the RTO ranges and Send Last. Which level is reported?
    readings:
      table: That of section 9.1.
    default: table
  - id: entropy-on-rto
    section: "4.8"
    question: A change of entropy on a timeout is optional in section 5.1 and required in sections 4.8 and 9.1. When is it due?
    readings:
      after-retries: Once the configured number of timeouts on the old value has passed.
    default: after-retries
  - id: ack-before-memory
    section: "4.2.2"
    question: Can an ack leave before its data is in memory? Section 4.2.2 allows it; sections 3.1 and 9.1 speak of its arrival.
    readings:
      by-arrival: It can, if the data is there when the ack arrives.
    default: by-arrival
  - id: cnp-on-nak
    section: "8.5.1"
    question: CNP is a count in section 8.5.1 and one or zero in Table 8.5. Which is it in a NAK?
    readings:
      count: The number of marks since the previous ack.
      flag: One if the refused packet was marked, or else zero.
    default: any
  - id: echoed-timestamp
    section: "4.5.1"
    question: Whose timestamp does an ack echo when more packets arrive before it leaves?
    readings:
      trigger: That of the packet which caused the ack.
      latest: That of the latest packet on the flow, even a dropped one.
    default: any
  - id: cdmsn-meaning
    section: "8.5.5"
    question: Does the CDMSN count messages that are delivered (section 8.5.5) or complete (section 3.4.4)?
    readings:
      delivered: Delivered ones.
      complete: Complete ones, so it can trail the delivered ones.
    default: any
  - id: read-holds-completions
    section: "3.3.1"
    question: Does a read whose response is unacknowledged hold back later completions and atomics? Sections 3.1 and 3.3.1 differ.
    readings:
      does-not-hold: A read is complete when its request has arrived.
      holds: A read is complete when its response is acknowledged.
    default: any
  - id: cursor-example
    section: "4.6"
    question: The new packets of Figure 4.8 do not follow from the window formula of section 6.1.1. Which parts of the figure are binding?
    readings:
      resends-only: Only snd.una, and one resend each of FSNs 2, 5 and 6. Of several holes, each may wait for an ack of its own.
    default: resends-only
  - id: sack-vector-optional
    section: "8.5"
    question: >-
      Sections 8.5 and 9.1 let a sender ignore the FSN vector, yet section 9.1 makes retransmission by SACK, its modes
      and its counter a MUST. To which senders do those rows apply?
    readings:
      with-vector: Only a sender that declares the feature sack_vector.
    default: with-vector
  - id: window-edges
    section: "6.1"
    question: >-
      Chapter 6 is inconsistent on whether the fraction carries, a burst ends or a zone begins at a bound or just past it,
      and on whether an idle QP has to enter fast start. Where are the edges?
    readings:
      one-packet-slack: At either place; windows are judged to within one packet.
    default: one-packet-slack
  - id: rto-timer
    section: "4.5.2"
    question: What restarts the retransmission timer? (Before the first RTT sample, the only limit on an ack's age is twice MaxRTO.)
    readings:
      new-packets: New packets only, as in section 4.5.2.
      any-transmission: Retransmissions too, as in section 4.6.
    default: any
  - id: undeclared-values
    section: "4.4"
    question: No value is given for the receive window, the range of MSNs tracked, or most gains, windows, backoffs and limits. Which apply?
    readings:
      declared: Those that the profile declares or the vector sets.
    default: declared
  - id: unspecified-interfaces
    section: "10"
    question: >-
      Connection setup, access to counters and settings, verbs codes for the two flush statuses, the flow ID of an
      RNR-Cancel, backoff codes above 15 and the end of a plain send of whole MTUs in a larger buffer are not specified.
      How are they judged?
    readings:
      not-judged: Setup, counters and settings go through the device protocol, both flushes are wr_flush_err, and the rest is not judged.
    default: not-judged
