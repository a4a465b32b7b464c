"""What carries the transport (4.1): outer headers, PSP, and padding directly on Ethernet."""

from itertools import count
from typing import Literal

from rdma_conformance.protocols.common.evidence import looked_at
from rdma_conformance.protocols.common.outer import ECT0
from rdma_conformance.protocols.metaroce.peer import psp
from rdma_conformance.protocols.metaroce.peer.peer import connection_of
from rdma_conformance.protocols.metaroce.steps.responder.send import send_unacceptable
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken, NotJudged
from rdma_conformance.runner.steps import step
from rdma_conformance.wire.model import MIN_FRAME_BYTES
from rdma_conformance.wire.packet import Packet

_MCRC_BYTES = 4
_UNKNOWN_SPI = 0x7777


@step
def expect_carried(bench: Bench) -> None:
    """The device has sent packets, all whole, in the QP's encapsulation, and from its addresses to the suite's."""
    connection = connection_of(bench)
    path = connection.paths[0]
    wanted = connection.address_fields("src", path.device) | connection.address_fields("dst", path.suite)
    wanted["ip.version"] = 4 if connection.encapsulation.startswith("ipv4") else 6
    if connection.encapsulation == "psp":
        wanted |= {"psp.spi": connection.settings["psp_tx_spi"], "psp.one": 1, "psp.drop": 0}
    else:
        wanted["udp.dport"] = connection.settings["udp_port"]
    if not bench.received:
        raise Broken(f"the device sent no packet that can be read as {connection.encapsulation}")
    for packet in bench.received:
        if packet.encapsulation != connection.encapsulation or packet.problem:
            message = f"a packet is {packet.problem}" if packet.problem else "a packet is in another encapsulation"
            raise Broken(message, packet, allowed=connection.encapsulation, actual=packet.encapsulation)
        for field, value in wanted.items():
            if packet.fields.get(field, value) != value:
                raise Broken(f"a packet has the wrong {field}", packet, field=field, allowed=value)
        for field in ("ip.ttl", "esun.ttl"):
            if packet.fields.get(field) == 0:
                raise Broken("a packet leaves with no hops left", packet, field=field, allowed="1 or more")
        if connection.encapsulation == "psp":
            _check_psp_version(packet, bytes.fromhex(connection.settings["psp_tx_key"]))


@step
def expect_ect0(bench: Bench) -> None:
    """Every data packet so far, responses and resends included, was sent as ECT(0)."""
    for packet in _data(bench):
        field = "esun.ecn" if packet.encapsulation == "esun" else "ip.ecn"
        if packet[field] != ECT0:
            raise Broken("a data packet is not ECT(0)", packet, field=field, allowed=ECT0)


@step
def expect_no_mcrc(bench: Bench, length: int) -> None:
    """Each data packet of a message of this length ends with its payload and padding."""
    mtu = connection_of(bench).mtu
    for packet in _data(bench):
        carried = min(mtu, length - packet["meth.posn"] * mtu)
        if len(packet.payload) >= carried + _MCRC_BYTES:
            message = f"{len(packet.payload) - carried} bytes follow a payload of {carried}, as an mCRC would"
            raise Broken(message, packet, allowed=carried, actual=len(packet.payload))


@step
def expect_fresh_ivs(bench: Bench) -> None:
    """No two PSP packets of the device have had the same initialisation vector."""
    seen: set[int] = set()
    for packet in looked_at(bench.received, "packet", at_least=2):
        if packet["psp.iv"] in seen:
            raise Broken(
                "an initialisation vector is used twice under one key",
                packet,
                field="psp.iv",
                allowed="a value that this key has not had",
            )
        seen.add(packet["psp.iv"])


@step
def expect_minimum_frames(bench: Bench) -> None:
    """Every frame so far has had 60 bytes or more."""
    for packet in looked_at(bench.received, "frame"):
        if len(packet.raw) < MIN_FRAME_BYTES:
            raise Broken(f"a frame has {len(packet.raw)} bytes", packet, allowed=f"{MIN_FRAME_BYTES} or more")


@step
def expect_padding_counted(bench: Bench, length: int) -> None:
    """The Padding field of each data packet leaves just the payload of a one-packet message of this length."""
    for packet in _data(bench):
        if (extra := len(packet.payload) - length) != 0:
            message = f"the Padding field leaves {len(packet.payload)} bytes of a payload of {length}"
            raise Broken(message, packet, field="meth.pad", allowed=packet["meth.pad"] + extra)


@step
def inject_forged(bench: Bench, forgery: Literal["icv", "key", "spi"]) -> None:
    """The prepared packets arrive on a PSP QP, which must not take them.

    They have a wrong integrity check value, are sealed with the QP's transmit key, or have an unknown SPI.
    """
    connection, keys = connection_of(bench), bench.codec.psp_keys
    spi = connection.settings["psp_rx_spi"]
    right_key = keys[spi]
    if forgery == "key":
        keys[spi] = keys[connection.settings["psp_tx_spi"]]
    unknown_spi = next(other for other in count(_UNKNOWN_SPI) if other not in keys)
    keys[unknown_spi] = bench.rng.randbytes(len(right_key))
    send_unacceptable(bench, bad_crc=forgery == "icv", fields={"psp.spi": unknown_spi} if forgery == "spi" else {})
    keys[spi] = right_key
    del keys[unknown_spi]


def _check_psp_version(packet: Packet, key: bytes) -> None:
    versions = psp.VERSIONS[len(key)]
    if packet["psp.version"] not in versions:
        message = f"the PSP version is not one for a key of {8 * len(key)} bits"
        raise Broken(message, packet, field="psp.version", allowed=" or ".join(map(str, versions)))


def _data(bench: Bench) -> list[Packet]:
    packets = [packet for packet in bench.received if "meth.fsn" in packet.fields and not packet.problem]
    if not packets:
        raise NotJudged("the device sent no data packet")
    return packets
