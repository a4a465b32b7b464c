"""What carries the transport (4.1): outer headers, PSP, and padding directly on Ethernet."""

from itertools import count
from typing import Literal

from rdma_conformance.protocols.common.checks import expect_equal, expect_fields, looked_at, needed
from rdma_conformance.protocols.metaroce.peer import psp
from rdma_conformance.protocols.metaroce.peer.connection import Connection
from rdma_conformance.protocols.metaroce.peer.script import Script
from rdma_conformance.protocols.metaroce.steps.responder.send import send_unacceptable
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken
from rdma_conformance.runner.steps import step
from rdma_conformance.wire.packet import Packet

_MCRC_BYTES = 4
_UNKNOWN_SPI = 0x7777


@step
def expect_carried(connection: Connection) -> None:
    """The device has sent packets, all whole, in the QP's encapsulation, and from its addresses to the suite's."""
    path, settings, encapsulation = connection.paths[0], connection.settings, connection.encapsulation
    wanted = connection.address_fields("src", path.device) | connection.address_fields("dst", path.suite)
    wanted |= {"ip.version": 4 if encapsulation.startswith("ipv4") else 6, "ip.ttl": {"min": 1}, "esun.ttl": {"min": 1}}
    if encapsulation == "psp":
        versions = psp.VERSIONS[len(settings["psp_tx_key"]) // 2]
        wanted |= {"psp.spi": settings["psp_tx_spi"], "psp.one": 1, "psp.drop": 0, "psp.version": versions}
    else:
        wanted["udp.dport"] = settings["udp_port"]
    if not connection.bench.received:
        raise Broken("the device sent no packet that can be read", allowed=encapsulation, actual="nothing")
    for packet in connection.bench.received:
        form = packet.problem or packet.encapsulation
        expect_equal(form, encapsulation, "a packet is not whole and in the QP's encapsulation", packet)
        expect_fields(packet, {field: allowed for field, allowed in wanted.items() if field in packet.fields})


@step
def expect_no_mcrc(connection: Connection, length: int) -> None:
    """Each data packet of a message of this length ends with its payload and padding."""
    for packet in _data_packets(connection):
        carried = min(connection.mtu, length - packet["meth.posn"] * connection.mtu)
        if (actual := len(packet.payload)) >= carried + _MCRC_BYTES:
            raise Broken("bytes follow the payload, as an mCRC would", packet, allowed=carried, actual=actual)


@step
def expect_padding_counted(connection: Connection, length: int) -> None:
    """The Padding field of each data packet leaves just the payload of a one-packet message of this length."""
    for packet in _data_packets(connection):
        expect_fields(packet, {"meth.pad": packet["meth.pad"] + len(packet.payload) - length})


@step
def expect_fresh_ivs(bench: Bench) -> None:
    """No two PSP packets of the device have had the same initialisation vector."""
    first_users: dict[int, Packet] = {}
    for packet in looked_at(bench.received, "packet", at_least=2):
        if (first := first_users.setdefault(packet["psp.iv"], packet)) is not packet:
            message = f"a packet has the initialisation vector of frame {first.number}, under the same key"
            raise Broken(message, packet, field="psp.iv", allowed=f"not {first['psp.iv']}")


@step
def send_forged(bench: Bench, script: Script, connection: Connection, forgery: Literal["icv", "key", "spi"]) -> None:
    """The prepared packets arrive on a PSP QP, which must not take them.

    They have a wrong integrity check value, are sealed with the QP's transmit key, or have an unknown SPI.
    """
    settings, keys = connection.settings, bench.codec.psp_keys
    spi = settings["psp_rx_spi"]
    right_key = keys[spi]
    if forgery == "key":
        keys[spi] = keys[settings["psp_tx_spi"]]
    unknown_spi = next(other for other in count(_UNKNOWN_SPI) if other not in keys)
    keys[unknown_spi] = bench.rng.randbytes(len(right_key))
    fields = {"psp.spi": unknown_spi} if forgery == "spi" else {}
    send_unacceptable(script, bad_crc=forgery == "icv", fields=fields, qp=connection.name)
    keys[spi] = right_key
    del keys[unknown_spi]


def _data_packets(connection: Connection) -> list[Packet]:
    return needed([sent.packet for sent in connection.receiver.transmissions], "the device sent no data packet")
