"""Reliable control (8.7), in both directions."""

from rdma_conformance.protocols.common.checks import expect_equal, expect_fields
from rdma_conformance.protocols.common.contents import expect_bytes
from rdma_conformance.protocols.common.firmware import await_firmware
from rdma_conformance.protocols.metaroce.constants import SEQUENCE_MASK
from rdma_conformance.protocols.metaroce.peer.connection import Connection
from rdma_conformance.protocols.metaroce.peer.sender import Outgoing
from rdma_conformance.protocols.metaroce.steps.control import expect_control_events
from rdma_conformance.runner.outcomes import Broken
from rdma_conformance.runner.steps import step
from rdma_conformance.wire.packet import Packet


@step
def send_reliable_control(
    connection: Connection, length: int = 8, again: bool = False, stranger: bool = False, lost: bool = False
) -> None:
    """Send a reliable control message under the next MSN, or the latest `again`; a `stranger` is another QP.

    One that is `lost` takes its MSN and FSN, and does not arrive.
    """
    bench, sent, tag = connection.bench, connection.control_messages, connection.tags[0]
    if not again:
        fields = {"meth.msn": tag.rx_msn & SEQUENCE_MASK, "control.response_id": bench.rng.getrandbits(16)}
        fields["control.type"] = bench.profile["control_type"]
        tag.rx_msn += 1
        sent.append(Outgoing("reliable_control", fields, bench.rng.randbytes(length)))
        connection.sender.bind(sent[-1])
    if not lost:
        bench.settle()
        connection.deliver(sent[-1], {"base.src_qp": connection.peer_qpn ^ 1} if stranger else {})


@step
def expect_control_delivered(connection: Connection, count: int) -> None:
    """Just the first so many reliable control messages are acknowledged and reported, each once."""
    sent = connection.control_messages
    expected = [
        {
            "type": packet.fields["control.type"],
            "id": packet.fields["control.response_id"],
            "payload": packet.payload.hex(),
        }
        for packet in sent[:count]
    ]
    expect_control_events(connection, "control_received", expected)
    acknowledged = [number for number, packet in enumerate(sent) if connection.sender.acknowledged(packet)]
    expect_equal(acknowledged, list(range(len(expected))), "the wrong reliable control messages are acknowledged")


@step
def ask_for_reliable_control(connection: Connection, length: int = 8, copies: int = 1) -> None:
    """Have the device send a reliable control message. It comes so many times, whole and under the next MSN."""
    bench, tag, control_type = connection.bench, connection.tags[0], connection.bench.profile["control_type"]
    bench.settle()
    start, payload, identifier = len(bench.received), bench.rng.randbytes(length), bench.rng.getrandbits(16)
    connection.control("reliable_control", type=control_type, id=identifier, payload=payload.hex())
    wanted = {"meth.msn": tag.tx_msn & SEQUENCE_MASK, "control.type": control_type, "control.response_id": identifier}
    tag.tx_msn += 1

    def seen() -> list[Packet]:
        return [packet for packet in bench.received[start:] if packet.opcode == "reliable_control"]

    await_firmware(bench, seen)
    if not bench.run_for(copies * connection.longest_rto_ns, lambda: len(seen()) >= copies):
        raise Broken("the reliable control message came too few times", allowed=copies, actual=len(seen()))
    for packet in seen():
        expect_fields(packet, wanted)
        expect_bytes(payload, packet.payload[:length], "the reliable control message has the wrong payload", packet)
