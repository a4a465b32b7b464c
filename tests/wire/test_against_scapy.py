"""Scapy shares no code with the codec, and knows the outer headers and the RoCEv2 iCRC."""

import socket

import pytest
from scapy.contrib.roce import BTH
from scapy.layers.inet import IP, UDP, IPOption_Router_Alert
from scapy.layers.inet6 import IPv6, IPv6ExtHdrHopByHop, IPv6ExtHdrSegmentRouting
from scapy.layers.l2 import Dot1AD, Dot1Q, Ether

from rdma_conformance.wire.checksums import right_udp_checksum

ETHERNET = Ether(src="02:00:00:00:00:01", dst="02:00:00:00:00:02")
V4 = IP(src="192.0.2.1", dst="192.0.2.2", tos=0x6A, id=77, ttl=9)
V6 = IPv6(src="2001:db8::1", dst="2001:db8::2", tc=0x6A, fl=0xABCDE, hlim=9)
OUTER = IPv6(src="fcbb::1", dst="fcbb:bb00:44::")
ACK = UDP(sport=50000, dport=4791, chksum=0) / BTH(opcode=0xD1, dqpn=0x123456, psn=0xABCDEF, fecn=1) / b"\x1f\0\0\7"


def test_scapy_reads_the_same_outer_headers_in_every_vector(codec_vectors):
    with_udp = [vector for vector in codec_vectors if vector["valid"] and "udp.sport" in vector["fields"]]
    assert len(with_udp) > 300
    for vector in with_udp:
        fields, frame = vector["fields"], Ether(bytes.fromhex(vector["frame"]))
        udp = frame[UDP]
        ip = udp.underlayer
        traffic_class, ttl = (ip.tos, ip.ttl) if ip.version == 4 else (ip.tc, ip.hlim)
        theirs = {"eth.src": frame.src, "eth.dst": frame.dst, "ip.src": ip.src, "ip.dst": ip.dst, "ip.ttl": ttl}
        theirs |= {"ip.dscp": traffic_class >> 2, "ip.ecn": traffic_class & 3}
        theirs |= {"udp.sport": udp.sport, "udp.dport": udp.dport, "udp.length": udp.len}
        theirs |= {"ip.flow_label": ip.fl, "ip.length": ip.plen} if ip.version == 6 else {"ip.length": ip.len}
        if ip.version == 4:
            del ip.chksum
            theirs["ip.checksum"] = IP(bytes(ip)).chksum
        assert theirs == {key: fields[key] for key in theirs}, vector["id"]


@pytest.mark.parametrize(
    ("outer", "encapsulation"),
    [
        (V4, "ipv4"),
        (V6, "ipv6"),
        (Dot1Q(vlan=5) / V4, "ipv4"),
        (Dot1AD(vlan=4) / Dot1Q(vlan=5) / V6, "ipv6"),
        (OUTER / V6, "srv6"),
        (OUTER / V4, "srv6_ipv4"),
        (OUTER / IPv6ExtHdrSegmentRouting(addresses=["fcbb::2", "fcbb::3"]) / V6, "srv6_srh"),
    ],
)
def test_a_frame_that_scapy_built_has_our_icrc_and_our_bytes(mrc, outer, encapsulation):
    frame = bytes(ETHERNET / outer / ACK)
    packet = mrc.decode(frame)
    assert (packet.encapsulation, packet.opcode, packet.crc_ok, packet.problem) == (encapsulation, "ack", True, None)
    assert (packet["bth.dqp"], packet["bth.psn"], packet["aeth.msn"]) == (0x123456, 0xABCDEF, 7)
    assert (packet["ip.dscp"], packet["ip.ecn"], packet["ip.ttl"]) == (26, 2, 9)
    assert mrc.rebuild(packet, {}) == frame


@pytest.mark.parametrize("outer", [IP(options=[IPOption_Router_Alert()]), V6 / IPv6ExtHdrHopByHop()])
def test_ip_options_are_passed_over(metaroce, outer):
    plain = metaroce.decode(metaroce.encode("ipv6", "send", {"meth.fsn": 9}, b"data"))
    frame = bytes(ETHERNET / outer / UDP(dport=2766, chksum=0) / plain.raw[plain.start :])
    packet = metaroce.decode(frame)
    assert (packet["meth.fsn"], packet.payload, packet.crc_ok) == (9, b"data", True)
    assert metaroce.rebuild(packet, {}) == frame


@pytest.mark.parametrize(("encapsulation", "family"), [("ipv4", socket.AF_INET), ("ipv6", socket.AF_INET6)])
def test_udp_checksum(metaroce, encapsulation, family):
    address = socket.inet_pton(family, V4.src if family == socket.AF_INET else V6.src)
    frame = metaroce.encode(encapsulation, "send", {"ip.src": address}, b"odd", padding=0, udp_checksum=True)
    theirs = Ether(frame)
    del theirs[UDP].chksum
    assert bytes(theirs) == frame
    packet = metaroce.decode(frame)
    right = packet["udp.checksum"]
    assert right_udp_checksum(packet) == right
    assert right_udp_checksum(metaroce.decode(metaroce.rebuild(packet, {"udp.checksum": 1}))) == right
    assert right_udp_checksum(metaroce.decode(metaroce.rebuild(packet, {}))) is None
