"""Letting prepared packets arrive: in any order, again, or damaged."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import cycle
from typing import Literal, Unpack

from rdma_conformance.protocols.common.peer import MAIN_QP
from rdma_conformance.protocols.common.work import Order, in_order
from rdma_conformance.protocols.metaroce import constants
from rdma_conformance.protocols.metaroce.peer.link import Encoding
from rdma_conformance.protocols.metaroce.peer.messages import Message, ScriptedPacket
from rdma_conformance.protocols.metaroce.peer.script import Script, Treatment
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import NotJudged
from rdma_conformance.runner.steps import core_step
from rdma_conformance.wire.packet import Fields


class Sending(Encoding, total=False):
    """What `send` and `send_unacceptable` both take."""

    packets: Sequence[int] | None
    skip: Sequence[int]
    order: Order
    ack_request: Literal["first", "last", "all", "none"]
    marked: bool
    fields: dict[str, int] | None
    port: int | Sequence[int] | None
    stranger: bool
    qp: str | None
    messages: Sequence[str] | None
    withhold: Sequence[str]
    posns: Sequence[int] | None
    skip_posns: Sequence[int]
    again: bool
    flip: dict[str, int] | None
    opcode: int | None
    retry: bool


@core_step
def send(script: Script, **how: Unpack[Sending]) -> None:
    """`messages` picks messages by name, on any QP, and `withhold` leaves messages out.

    With `messages`, the numbers in `packets` count within those messages. `posns` and `skip_posns` pick packets by
    their position in each message. `again` resends the packets that were already accepted, instead of sending the
    others. `qp: null` sends the packets of every QP. A packet that a BRNR refused gets a new FSN.

    If `port` is a list, the packets use its ports in turn. `stranger` sends them from an address that the QP was never
    given. `flip` inverts the given bits of fields. `headers` replaces the list of headers, `padding` sets the number of
    pad bytes, and `udp_checksum` fills in a real UDP checksum.

    By default the suite takes an HRNR for a cache miss, waits, and sends the packet again. `retry: false` turns that
    off.
    """
    _send(script, "accepted", how)


@core_step
def send_unacceptable(script: Script, may_accept: bool = False, **how: Unpack[Sending]) -> None:
    """With `may_accept`, the device may accept or refuse the packets. The other arguments are those of `send`."""
    _send(script, "either" if may_accept else "refused", how)


def _chosen(script: Script, how: Sending) -> list[ScriptedPacket]:
    names, qp, posns, numbers = how.get("messages"), how.get("qp", MAIN_QP), how.get("posns"), how.get("packets")
    candidates = [
        message.packets[posn]
        for message in script.named(names)
        if message.name not in how.get("withhold", ()) and (names is not None or qp in (None, message.connection.name))
        for posn in (range(len(message.packets)) if posns is None else posns)
        if posn not in how.get("skip_posns", ())
    ]
    if numbers is None:
        numbers = [number for number, packet in enumerate(candidates) if packet.accepted == how.get("again", False)]
    if missing := [number for number in numbers if number >= len(candidates)]:
        raise NotJudged(f"packet {missing[0]} has not been prepared")
    return [candidates[number] for number in numbers if number not in how.get("skip", ())]


def _send(script: Script, treatment: Treatment, how: Sending) -> None:
    bench, marked, ports = script.bench, how.get("marked", False), how.get("port") or 0
    chosen = in_order(_chosen(script, how), how.get("order", "forward"), bench.rng)
    port_of = dict(zip(chosen, cycle([ports] if isinstance(ports, int) else ports)))
    # The device gets time to take in what was just set up, and to send the acks that are still due.
    script.pause()
    if retries := how.get("retry", True):
        script.catch_up()
    script.begin(chosen)
    asking = _asking(chosen, how.get("ack_request", "last"))
    encoding = {name: value for name, value in how.items() if name in Encoding.__annotations__}

    def transmit(packet: ScriptedPacket, marks: Fields) -> None:
        connection, own_opcode, layout = packet.message.connection, packet.opcode, {}
        path = connection.path_to(port_of[packet]) if port_of[packet] else 0
        known = {"base.src_qp": connection.peer_qpn, "base.dst_qp": connection.qpn, **packet.fields}
        changes = marks | (how.get("fields") or {}) | (connection.stranger_fields(path) if how.get("stranger") else {})
        changes |= {name: known[name] ^ bits for name, bits in (how.get("flip") or {}).items() if name in known}
        if (opcode := how.get("opcode")) is not None:
            layout = {"headers": [header.name for header in bench.codec.wire.opcodes[str(own_opcode)].headers]}
            packet.opcode = opcode
        script.send(
            packet, treatment, changes, ack_request=packet in asking, marked=marked, path=path, **encoding | layout
        )
        packet.opcode = own_opcode

    def resend(packet: ScriptedPacket, marks: Fields) -> None:
        script.marks_repeated += marked
        transmit(packet, marks)

    sent: list[ScriptedPacket] = []
    for burst in _bursts(bench, chosen):
        if sent:
            # A read may keep its place in the device's tracker until its response is acknowledged.
            last = sent[-1].message
            bench.settle(last.connection.turnaround_ns if last.opcode in constants.WORK_WITH_RESPONSE else 0)
            if retries and script.naks():  # The next burst fits only once the device has taken the earlier ones.
                script.get_through(sent)
                script.catch_up()
        for packet in burst:
            transmit(packet, {})
            packet.resend = partial(resend, packet)
        sent += burst
    if retries:
        script.get_through(sent)


def _bursts(bench: Bench, packets: list[ScriptedPacket]) -> Iterator[list[ScriptedPacket]]:
    """Runs that fit the device's trackers even if it frees nothing until its reaction time is over."""
    burst: list[ScriptedPacket] = []
    messages: set[Message] = set()
    for packet in packets:
        is_one_too_many = packet.message not in messages and len(messages) >= bench.profile["msn_window"]
        if len(burst) == bench.profile["rx_window"] or is_one_too_many:
            yield burst
            burst, messages = [], set()
        burst.append(packet)
        messages.add(packet.message)
    yield burst


def _asking(packets: list[ScriptedPacket], which: str) -> set[ScriptedPacket]:
    if which in ("all", "none"):
        return set(packets if which == "all" else ())
    towards_it = packets if which == "last" else packets[::-1]
    return set({(packet.message.connection, packet.flow): packet for packet in towards_it}.values())
