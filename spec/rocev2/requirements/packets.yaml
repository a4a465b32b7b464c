# What every packet looks like, and which packets are dropped without a word. docs/rocev2.md lists the sources that `basis` names.
requirements:
  - id: framing/icrc
    level: must
    role: both
    statement: >-
      Every packet ends with the iCRC, computed over the IP, UDP and transport headers and the payload, with the fields
      that may change on the way taken as ones.
    basis: Notes on the IBTA's text (CA17-22); rxe; scapy.

  - id: framing/udp-port
    level: must
    role: both
    statement: Packets go to UDP port 4791.
    basis: Notes on the IBTA's text (CA17-20); rxe; scapy.

  - id: framing/lengths
    level: must
    role: both
    statement: The IP and UDP lengths reach to the end of the iCRC.
    basis: Notes on the IBTA's text (CA17-6, CA17-15, CA17-21); rxe.

  - id: framing/ip-header
    level: must
    role: both
    statement: >-
      The IP header has no options or extension headers. An IPv4 header forbids fragmentation and has the right
      checksum.
    basis: Notes on the IBTA's text (CA17-3, CA17-7, CA17-16); rxe.

  - id: framing/addresses
    level: must
    role: both
    statement: Packets go from the port's own addresses to those of the QP's peer.
    basis: Notes on the IBTA's text (CA17-11, CA17-12, CA17-18, CA17-19); rxe.

  - id: framing/destination-qp
    level: must
    role: both
    statement: The BTH names the peer's QP.
    basis: Notes on the IBTA's text (9.2.8); rxe; pib.

  - id: framing/traffic-class
    level: must
    role: both
    statement: The DSCP is the upper six bits of the address vector's traffic class.
    basis: Notes on the IBTA's text (CA17-4, CA17-13); rxe.

  - id: framing/header-stack
    level: must
    role: both
    statement: >-
      A packet has a defined opcode and exactly the headers that go with it. Acknowledgments, read requests and atomics
      have no payload.
    basis: Notes on the IBTA's text (C9-2); rxe; pib.

  - id: framing/padding
    level: must
    role: both
    statement: The payload is padded to a multiple of four bytes, and the pad count says by how many.
    basis: Notes on the IBTA's text (C5-9); rxe; pib.

  - id: framing/version
    level: must
    role: both
    statement: The transport header version is 0.
    basis: Notes on the IBTA's text (C9-5); rxe; pib.

  - id: framing/reserved-bits
    level: must
    role: both
    statement: The reserved bits of the BTH are sent as 0.
    basis: Notes on the IBTA's text (C9-6, C9-7); rxe; pib.

  - id: framing/partition-key
    level: must
    role: both
    statement: Packets carry the QP's P_Key, which here is the default one, 0xFFFF.
    basis: Notes on the IBTA's text (A17.4.7); rxe; pib.

  - id: framing/udp-checksum-zero
    level: should
    role: both
    statement: The UDP checksum is 0.
    basis: Notes on the IBTA's text (A17.3.2.4); rxe.

  - id: framing/fixed-source-port
    level: should
    role: both
    statement: >-
      All requests of a connection have the same UDP source port, and so do all its responses, so that they keep to one
      path.
    basis: Notes on the IBTA's text (A17.3.2.1); rxe.

  - id: validation/icrc
    level: must
    role: responder
    statement: A request with a wrong iCRC is dropped.
    basis: Notes on the IBTA's text (CA17-24); rxe.

  - id: validation/response-icrc
    level: must
    role: requester
    statement: A response with a wrong iCRC is dropped.
    basis: Notes on the IBTA's text (CA17-24, C9-133); rxe.

  - id: validation/variant-fields
    level: must
    role: responder
    statement: A packet is accepted even if the network has changed its DSCP, hop limit, flow label, FECN or BECN.
    basis: Notes on the IBTA's text (CA17-22, CA17-29); rxe; scapy.

  - id: validation/free-fields
    level: must
    role: both
    statement: A packet is accepted with any UDP source port, any IPv4 identification and any reserved bits in its BTH.
    basis: Notes on the IBTA's text (A17.3.2.1, C9-7); rxe.

  - id: validation/version
    level: must
    role: responder
    statement: A packet with a transport header version other than 0 is dropped.
    basis: Notes on the IBTA's text (C9-36); rxe.

  - id: validation/partition
    level: must
    role: responder
    statement: A packet of another partition is dropped.
    basis: Notes on the IBTA's text (C9-43); rxe; pib.

  - id: validation/destination-qp
    level: must
    role: responder
    statement: A packet for a QP that does not exist is dropped.
    basis: Notes on the IBTA's text (C9-37, CA17-33); rxe.

  - id: validation/source-address
    level: must
    role: responder
    statement: A packet that does not come from the QP's peer is dropped.
    basis: Notes on the IBTA's text (C9-47.1.1); rxe.

  - id: validation/other-service
    level: must
    role: responder
    statement: A packet of another transport service, such as UC or UD, is dropped by an RC QP.
    basis: Notes on the IBTA's text (C9-38, C9-39); rxe.

  - id: congestion/cnp-format
    level: must
    role: both
    needs: [cnp]
    statement: A CNP has the opcode 0x81, a PSN of 0, the SE and M bits clear, and 16 bytes of zeros after its BTH.
    basis: Notes on the IBTA's text (A17.9.3); scapy.

  - id: congestion/cnp-on-mark
    level: should
    role: responder
    needs: [cnp]
    statement: A request with a congestion mark is answered with a CNP for the QP that sent it.
    basis: Notes on the IBTA's text (CA17-44).

  - id: congestion/mark-is-harmless
    level: must
    role: responder
    statement: A request with a congestion mark is carried out like any other.
    basis: Notes on the IBTA's text (CA17-44); rxe.

  - id: congestion/cnp-is-harmless
    level: must
    role: requester
    statement: A CNP may slow a QP down, but it acknowledges nothing and causes no error.
    basis: Notes on the IBTA's text (A17.9.3); rxe.
