# Section 9.1: the mCRC, encapsulations, padding and validation of every packet.
requirements:
  - id: 4.1/discard-bad-crc
    level: must
    role: both
    statement: A packet with a wrong mCRC is dropped.
    listed: 9.1 CRC Error detection
    row: 1
  - id: 4.1/accept-zero-udp-checksum
    level: must
    role: both
    statement: A UDP checksum of zero is no reason to drop a packet.
    listed: 9.1 CRC Error detection
    row: 2
  - id: 4.1/count-bad-crc
    level: must
    role: both
    statement: The device counts packets dropped for a wrong mCRC.
    listed: 9.1 CRC Error detection
    row: 3
  - id: 4.1/configure-udp-port
    level: must
    role: both
    statement: The UDP destination port, 2766 by default, can be set for the whole device.
    listed: 9.1 Encapsulation
    row: 1
  - id: 2.3.1/configure-mtu
    level: must
    role: both
    statement: The MTU can be set for each QP.
    listed: 9.1 Encapsulation
    row: 2
  - id: 2.3.1/mtu-4096
    level: must
    role: both
    statement: A QP works with an MTU of 4096 bytes.
    listed: 9.1 Encapsulation
    row: 3
  - id: 2.3.1/mtu-1024
    level: should
    role: both
    statement: A QP works with an MTU of 1024 bytes.
    listed: 9.1 Encapsulation
    row: 4
  - id: 2.3.1/mtu-2048
    level: should
    role: both
    statement: A QP works with an MTU of 2048 bytes.
    listed: 9.1 Encapsulation
    row: 5
  - id: 2.3.1/mtu-8192
    level: should
    role: both
    statement: A QP works with an MTU of 8192 bytes.
    listed: 9.1 Encapsulation
    row: 6
  - id: 4.1/ipv6-udp
    level: must
    role: both
    statement: The transport runs over UDP on IPv6.
    listed: 9.1 Encapsulation
    row: 7
  - id: 4.1/ipv4-udp
    level: should
    role: both
    statement: The transport runs over UDP on IPv4.
    listed: 9.1 Encapsulation
    row: 8
  - id: 4.1/ethernet
    level: may
    role: both
    statement: The transport runs directly on Ethernet.
    listed: 9.1 Encapsulation
    row: 9
    needs: [ethernet]
  - id: 4.1/esun
    level: may
    role: both
    statement: The transport runs over ESUN.
    listed: 9.1 Encapsulation
    row: 10
    needs: [esun]
  - id: 4.1/ipv6-psp
    level: should
    role: both
    statement: The transport runs over PSP on IPv6.
    listed: 9.1 Encapsulation
    row: 11
  - id: 4.1/psp-without-mcrc
    level: must
    role: both
    statement: Packets under PSP have no mCRC.
    listed: 9.1 Encapsulation
    row: 12
    needs: [psp]
  - id: 4.1/ipv6-no-udp
    level: may
    role: both
    statement: The transport runs on IPv6 without UDP.
    listed: 9.1 Encapsulation
    row: 13
    needs: [ipv6_no_udp]
  - id: 4.1/ipv4-no-udp
    level: may
    role: both
    statement: The transport runs on IPv4 without UDP.
    listed: 9.1 Encapsulation
    row: 14
    needs: [ipv4_no_udp]
  - id: 8/accept-reserved
    level: must
    role: both
    statement: A packet is accepted whatever its reserved fields hold.
    listed: 9.1 Encapsulation
    row: 15
  - id: 8.1.2/discard-bad-version
    level: must
    role: both
    statement: A packet whose version is not 0 is dropped without a reply.
    listed: 9.1 Encapsulation
    row: 16
  - id: 8.1.5/discard-short
    level: must
    role: both
    statement: A packet too short for the headers of its opcode is dropped.
    listed: 9.1 Encapsulation
    row: 17
  - id: 5.2.4/validate-source-qp
    level: must
    role: both
    statement: A packet from any QP but the connected one is dropped without a reply.
    listed: 9.1 Encapsulation
    row: 18
  - id: 8/pads-to-4
    level: must
    role: both
    statement: The sender pads each payload to a multiple of 4 bytes.
    listed: 9.1 Encapsulation
    row: 19
  - id: 8/accept-unpadded
    level: may
    role: both
    statement: A payload that is not padded to a multiple of 4 bytes is accepted.
    listed: 9.1 Encapsulation
    row: 20
    needs: [unpadded_payloads]
  - id: 8.2/sets-pad-field
    level: should
    role: both
    statement: The sender records its pad bytes in the Padding field.
    listed: 9.1 Encapsulation
    row: 21
  - id: 8.2/honours-pad-field
    level: must
    role: both
    statement: If the Padding field is not zero, the receiver removes that many bytes from the end of the payload.
    listed: 9.1 Encapsulation
    row: 22
  - id: 5.2.5/undisclosed-padding
    level: must
    role: both
    statement: Up to 3 bytes beyond the expected length are treated as padding and discarded, except directly on Ethernet.
    listed: 9.1 Encapsulation
    row: 23
  - id: 5.2.4/count-source-qp-mismatch
    level: must
    role: both
    statement: The device counts packets dropped for a wrong source QP.
    listed: 9.1 Encapsulation
    row: 24
  - id: 5.2.4/count-source-qp-mismatch-per-qp
    level: may
    role: both
    statement: Each QP counts packets dropped for a wrong source QP.
    listed: 9.1 Encapsulation
    row: 25
  - id: 8.1.5/count-short-packets
    level: must
    role: both
    statement: The device counts packets dropped as too short.
    listed: 9.1 Encapsulation
    row: 26
  - id: 8.1.2/count-bad-version
    level: must
    role: both
    statement: The device counts packets dropped for their version.
    listed: 9.1 Encapsulation
    row: 27
  - id: 4.1/ethernet-minimum-frame
    level: must
    role: both
    statement: Directly on Ethernet, a frame is padded to 60 bytes.
    listed: 9.1 Ethernet Encapsulation
    row: 1
    needs: [ethernet]
    interpretations: [ethernet-padding]
  - id: 4.1/ethernet-pad-field
    level: must
    role: both
    statement: Directly on Ethernet, the Padding field counts all the pad bytes.
    listed: 9.1 Ethernet Encapsulation
    row: 2
    needs: [ethernet]
    interpretations: [ethernet-padding]
  - id: 4.1/ethernet-without-mcrc
    level: must
    role: both
    statement: Directly on Ethernet, packets have no mCRC.
    listed: 9.1 Ethernet Encapsulation
    row: 3
    needs: [ethernet]
