"""Letting prepared packets arrive: in any order, again, or damaged."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Literal, TypedDict, Unpack

from rdma_conformance.protocols.common.peer import MAIN_QP
from rdma_conformance.protocols.common.work import Order, in_order
from rdma_conformance.protocols.metaroce.peer.messages import Message
from rdma_conformance.protocols.metaroce.peer.script import Script, Sent, Treatment
from rdma_conformance.protocols.metaroce.peer.sender import Outgoing
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import NotJudged
from rdma_conformance.runner.steps import core_step
from rdma_conformance.wire.packet import Fields


class Sending(TypedDict, total=False):
    """What `send` and `send_unacceptable` both take."""

    packets: Sequence[int] | None
    skip: Sequence[int]
    order: Order
    ack_request: Literal["first", "last", "all", "none"]
    marked: bool
    fields: dict[str, int] | None
    port: int | None
    qp: str | None
    messages: Sequence[str] | None
    withhold: Sequence[str]
    posns: Sequence[int] | None
    skip_posns: Sequence[int]
    again: bool
    flip: dict[str, int] | None
    opcode: int | None
    padding: int | None
    cut: int | None
    bad_crc: bool
    udp_checksum: bool
    retry: bool


@core_step
def send(bench: Bench, **how: Unpack[Sending]) -> None:
    """`messages` picks messages by name, on any QP, and `packets` then count within them; `withhold` leaves some out.

    `posns` and `skip_posns` pick by POSN in each message. `again` sends the packets that were accepted instead of the
    others, and `qp: null` those of every QP. One that a BRNR refused gets a new FSN. `flip` inverts bits of fields, and
    `padding` and `udp_checksum` are the codec's. Without `retry`, an HRNR is not taken for a cache miss and waited out.
    """
    _send(bench, "accepted", how)


@core_step
def send_unacceptable(bench: Bench, may_accept: bool = False, **how: Unpack[Sending]) -> None:
    """With `may_accept`, a right device may take them or leave them. The other arguments are those of `send`."""
    _send(bench, "either" if may_accept else "refused", how)


def _chosen(script: Script, how: Sending) -> list[Sent]:
    names, qp, posns, numbers = how.get("messages"), how.get("qp", MAIN_QP), how.get("posns"), how.get("packets")
    candidates = [
        (message, message.packets[posn])
        for message in script.named(names)
        if message.name not in how.get("withhold", ()) and (names is not None or qp in (None, message.connection.name))
        for posn in (range(len(message.packets)) if posns is None else posns)
        if posn not in how.get("skip_posns", ())
    ]
    if numbers is None:
        again = how.get("again", False)
        numbers = [
            number for number, (message, packet) in enumerate(candidates) if (packet in message.accepted) == again
        ]
    if missing := [number for number in numbers if number >= len(candidates)]:
        raise NotJudged(f"packet {missing[0]} has not been prepared")
    return [candidates[number] for number in numbers if number not in how.get("skip", ())]


def _send(bench: Bench, treatment: Treatment, how: Sending) -> None:
    script = bench.state(Script)
    chosen = in_order(_chosen(script, how), how.get("order", "forward"), bench.rng)
    fields, flip, opcode, port = how.get("fields"), how.get("flip"), how.get("opcode"), how.get("port")
    marked = how.get("marked", False)
    # The device gets time to take in what was just set up, and to send the acks that it still owes.
    script.pause()
    script.begin(chosen)
    asking = _asking(chosen, how.get("ack_request", "last"))
    encoding = {name: value for name, value in how.items() if name in ("padding", "cut", "bad_crc", "udp_checksum")}

    def transmit(sent: Sent, marks: Fields) -> None:
        message, packet = sent
        connection = message.connection
        known = {"base.src_qp": connection.peer_qpn, "base.dst_qp": connection.qpn, **packet.fields}
        changes = (
            marks | (fields or {}) | {name: known[name] ^ bits for name, bits in (flip or {}).items() if name in known}
        )
        own_opcode, layout = packet.opcode, {}
        if opcode is not None:
            layout = {"headers": [header.name for header in bench.codec.wire.opcodes[str(own_opcode)].headers]}
            packet.opcode = opcode
        options = {"ack_request": packet in asking, "marked": marked, "path": connection.path_to(port) if port else 0}
        script.send(message, packet, treatment, changes, **options, **encoding, **layout)
        packet.opcode = own_opcode

    def resend(sent: Sent, marks: Fields) -> None:
        script.marks_repeated += marked
        transmit(sent, marks)

    for index, burst in enumerate(_bursts(bench, chosen)):
        if index:
            bench.settle()
        for sent in burst:
            transmit(sent, {})
            script.resends[sent[1]] = partial(resend, sent)
    if how.get("retry", True):
        script.get_through()


def _bursts(bench: Bench, packets: list[Sent]) -> Iterator[list[Sent]]:
    """Runs that fit the device's trackers even if it frees nothing until its reaction time is over."""
    burst: list[Sent] = []
    messages: set[Message] = set()
    for message, packet in packets:
        if len(burst) == bench.profile["rx_window"] or len(messages | {message}) > bench.profile["msn_window"]:
            yield burst
            burst, messages = [], set()
        burst.append((message, packet))
        messages.add(message)
    yield burst


def _asking(packets: list[Sent], which: str) -> set[Outgoing]:
    if which in ("all", "none"):
        return {packet for _, packet in packets if which == "all"}
    towards_it = packets if which == "last" else packets[::-1]
    return set({(message.connection, packet.flow): packet for message, packet in towards_it}.values())
