# Chapter 9.
requirements:
  - id: 9.1/structured-ev
    level: must
    role: requester
    statement: >-
      A structured EV is spread over the low 16 bits of the flow label and the UDP source port; over IPv4 only the port
      is used.
    needs: [structured_ev]
    interpretations: [entropy-layout]
    basis: Table 9-1 is a drawing that we have not seen.
    attested: It is tested on EVs that the suite lists, which a device without explicit profiles does not take.
  - id: 9.2/srv6-encapsulation
    level: must
    role: requester
    statement: >-
      An SRv6 packet has an outer IPv6 header addressed to the uSID container, at most one SRH, and the whole inner
      packet.
    needs: [srv6]
    basis: Rests on RFC 8986; we have not seen the figures.
  - id: 9.3.1/rotation
    level: must
    role: requester
    statement: A QP's packets are spread over the EVs of its profile.
    listed: MUST audit
    row: 91
  - id: 9.3.1/pseudo-random
    level: should
    role: requester
    statement: EVs are picked pseudo-randomly, so that QPs with the same EVs do not use them in the same order.
  - id: 9.3.1/switches-mark-ecn
    level: must
    role: network
    statement: Switches are set to mark ECN.
    listed: MUST audit
    row: 92
  - id: 9.3.1/ecn-capable
    level: must
    role: requester
    statement: Data packets are sent ECN-capable, since a switch can mark no others.
    note: Follows from ECN being a mandatory signal (section 8.2) and from RFC 3168.
  - id: 9.3.1/good-at-start
    level: should
    role: requester
    statement: Every EV that is not denied starts as GOOD and is available for selection.
  - id: 9.3.1/congested-ev-skipped
    level: should
    role: requester
    statement: An EV is passed over after a SACK with SKIP, or a TRIMMED NACK, names it.
  - id: 9.3.1/last-hop-trim-keeps-ev
    level: should
    role: requester
    statement: A TRIMMED_LASTHOP NACK says nothing of the path, and leaves its EV in use.
  - id: 9.3.1/skip-ends
    level: should
    role: requester
    statement: A skipped EV returns to use after a while.
  - id: 9.3.1/may-report-bad-path
    level: may
    role: responder
    statement: A responder may report a path as bad with ALWAYS_SKIP.
    untested: It is an option that every vector allows and none can require.
  - id: 9.3.1/only-active-evs
    level: must
    role: requester
    statement: "Data is sent only on active EVs of the profile: none that is denied, or assumed bad after ALWAYS_SKIP."
    listed: MUST audit
    row: 93
  - id: 9.3.1/bad-path-detected
    level: must
    role: requester
    statement: The requester detects an EV on which no packet gets through, and stops using it.
    listed: MUST audit
    row: 94
  - id: 9.3.1/bad-path-probed
    level: should
    role: requester
    statement: An EV that is assumed bad is probed from time to time.
  - id: 9.3.1/probed-path-returns
    level: should
    role: requester
    statement: An EV whose probe is answered without ALWAYS_SKIP returns to use.
    note: The specification has "should" in lower case here.
  - id: 9.3.2/all-planes-used
    level: must
    role: requester
    statement: A QP sprays over all the planes of its EVs, and each EV stays on its own plane.
    needs: [multi_plane]
  - id: 9.3.2/plane-of-request-known
    level: must
    role: requester
    statement: Feedback is applied to the path that the request took, on whichever plane it comes back.
    listed: MUST audit
    row: 95
    needs: [multi_plane]
  - id: 9.3.2.1/denied-port
    level: may
    role: requester
    statement: A port may be denied, and packets are then spread over the others.
  - id: 9.3.5/srh-encoding
    level: must
    role: requester
    statement: An SRH is a well-formed routing header of type 4 whose segments are compressed containers.
    listed: MUST audit
    row: 96
    needs: [srv6_srh]
    basis: Rests on RFC 8754 and RFC 9800.
  - id: 9.3.5.1/both-srv6-forms
    level: must
    role: both
    statement: A packet is accepted whether its outer SRv6 header and SRH are still present or have been removed.
    listed: MUST audit
    row: 97
    note: The inner IP version is not stated, so IPv4 is asked only of a device that sends it that way.
  - id: 9.4.2/explicit-evs
    level: may
    role: requester
    statement: A profile may hold EVs that the controller lists, and then exactly those are used.
    needs: [explicit_evs]
  - id: 9.4.3/generated-evs
    level: must
    role: requester
    statement: Generated EVs keep within the bounds of the profile's fields.
    needs: [generated_evs]
  - id: 9.4.3/ev-width
    level: must
    role: requester
    statement: >-
      A format is refused that is wider than its mode allows: 16 bits for ECMP, 32 for structured EVs, 128 for SRv6 and
      256 with an SRH.
    needs: [generated_evs]
