"""Reliable control (8.7), in both directions."""

from rdma_conformance.protocols.common.firmware import await_firmware
from rdma_conformance.protocols.common.peer import MAIN_QP
from rdma_conformance.protocols.common.steps.packets import expect_fields
from rdma_conformance.protocols.metaroce.constants import SEQUENCE_MASK
from rdma_conformance.protocols.metaroce.peer.backoff import send_through
from rdma_conformance.protocols.metaroce.peer.peer import connection_of
from rdma_conformance.protocols.metaroce.peer.sender import Outgoing
from rdma_conformance.protocols.metaroce.steps.control import expect_control_events
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken
from rdma_conformance.runner.steps import step
from rdma_conformance.wire.packet import Packet


class _Messages:
    def __init__(self, bench: Bench) -> None:
        self.sent: list[Outgoing] = []


@step
def send_reliable_control(
    bench: Bench, length: int = 8, again: bool = False, stranger: bool = False, lost: bool = False
) -> None:
    """Send a reliable control message under the next MSN, or the latest `again`; a `stranger` is another QP.

    One that is `lost` takes its MSN and FSN, and does not arrive.
    """
    connection, sent = connection_of(bench), bench.state(_Messages).sent
    sender, tag = connection.sender, connection.tags[0]
    if not again:
        fields = {"meth.msn": tag.rx_msn & SEQUENCE_MASK, "control.response_id": bench.rng.getrandbits(16)}
        fields["control.type"] = bench.profile["control_type"]
        tag.rx_msn += 1
        sent.append(Outgoing("reliable_control", fields, bench.rng.randbytes(length)))
        sender.bind(sent[-1])
    if not lost:
        bench.settle()
        send_through(connection, sent[-1], {"base.src_qp": connection.peer_qpn ^ 1} if stranger else {})


@step
def expect_control_delivered(bench: Bench, count: int) -> None:
    """Just the first so many reliable control messages are acknowledged and reported, each once."""
    sender, sent = connection_of(bench).sender, bench.state(_Messages).sent
    control_type = bench.profile["control_type"]
    expected = [
        {"type": control_type, "id": packet.fields["control.response_id"], "payload": packet.payload.hex()}
        for packet in sent[:count]
    ]
    expect_control_events(bench, "control_received", expected)
    for index, packet in enumerate(sent):
        if sender.acknowledged(packet) != (index < count):
            raise Broken(f"reliable control message {index} is {'not ' * (index < count)}acknowledged")


@step
def ask_for_reliable_control(bench: Bench, length: int = 8, copies: int = 1) -> None:
    """Have the device send a reliable control message. It comes so many times, whole and under the next MSN."""
    bench.settle()
    connection, start = connection_of(bench), len(bench.received)
    payload, identifier = bench.rng.randbytes(length), bench.rng.getrandbits(16)
    arguments = {"qp": MAIN_QP, "type": bench.profile["control_type"], "id": identifier, "payload": payload.hex()}
    bench.call("control", call="reliable_control", arguments=arguments)
    tag = connection.tags[0]
    wanted = {
        "meth.msn": tag.tx_msn & SEQUENCE_MASK,
        "control.type": bench.profile["control_type"],
        "control.response_id": identifier,
    }
    tag.tx_msn += 1

    def seen() -> list[Packet]:
        return [packet for packet in bench.received[start:] if packet.opcode == "reliable_control"]

    await_firmware(bench, seen)
    if not bench.run_for(copies * bench.latest(connection.settings["rto_max_ns"]), lambda: len(seen()) >= copies):
        raise Broken("the reliable control message came too few times", allowed=copies, actual=len(seen()))
    for packet in seen():
        expect_fields(packet, wanted)
        if not packet.payload.startswith(payload):
            raise Broken("the reliable control message has another payload than it was given", packet)
