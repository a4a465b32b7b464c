"""Letting prepared packets arrive: in any order, again, or damaged."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Literal

from rdma_conformance.protocols.metaroce.initiator.message import Message
from rdma_conformance.protocols.metaroce.initiator.script import Fate, Script, Sent
from rdma_conformance.protocols.metaroce.peer.sender import Outgoing
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.steps import step
from rdma_conformance.wire.packet import Fields

Order = Literal["sent", "reversed", "last_first", "first_last", "odd_first", "shuffled"]


@step
def inject(
    bench: Bench,
    messages: Sequence[str] | None = None,
    withhold: Sequence[str] = (),
    posns: Sequence[int] | None = None,
    skip: Sequence[int] = (),
    order: Order = "sent",
    again: bool = False,
    fate: Fate = "accepted",
    ack_request: Literal["first", "last", "all", "none"] = "last",
    marked: bool = False,
    fields: dict[str, int] | None = None,
    flip: dict[str, int] | None = None,
    opcode: int | None = None,
    padding: int | None = None,
    cut: int | None = None,
    bad_crc: bool = False,
    udp_checksum: bool = False,
    retry: bool = True,
) -> None:
    """Send the packets of these messages, or of all, that are not yet accepted; with `again`, those that are.

    `withhold` leaves messages out; `posns` picks packets and orders them, and `skip` leaves some out. `fate` says
    whether a right device has to accept them, has to refuse or drop them, or may do either. One that a BRNR refused
    gets a new FSN. `ack_request` says which on each flow ask for an ack. `marked` sets CE; `fields` replaces header
    fields, and `flip` inverts bits of them; `opcode` replaces the opcode and keeps the headers. `padding`, `cut`,
    `bad_crc` and `udp_checksum` are the codec's. Without `retry`, an HRNR is not taken for a cache miss and waited out.
    """
    script = bench.state(Script)
    chosen = [
        (message, message.packets[posn])
        for message in script.named(messages)
        for posn in (range(len(message.packets)) if posns is None else posns)
        if message.name not in withhold and posn not in skip and (message.packets[posn] in message.accepted) == again
    ]
    chosen = _in_order(bench, chosen, order)
    # The device gets time to take in what was just set up, and to send the acks that it still owes.
    script.pause()
    script.begin(chosen)
    asking = _asking(chosen, ack_request)
    encoding = {"padding": padding, "cut": cut, "bad_crc": bad_crc, "udp_checksum": udp_checksum}

    def send(sent: Sent, marks: Fields) -> None:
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
        script.send(message, packet, fate, changes, ack_request=packet in asking, marked=marked, **encoding, **layout)
        packet.opcode = own_opcode

    def resend(sent: Sent, marks: Fields) -> None:
        script.marks_repeated += marked
        send(sent, marks)

    for index, burst in enumerate(_bursts(bench, chosen)):
        if index:
            bench.settle()
        for sent in burst:
            send(sent, {})
            script.resends[sent[1]] = partial(resend, sent)
    if retry:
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


def _in_order(bench: Bench, packets: list[Sent], order: Order) -> list[Sent]:
    match order:
        case "reversed":
            return packets[::-1]
        case "last_first":
            return packets[-1:] + packets[:-1]
        case "first_last":
            return packets[1:] + packets[:1]
        case "odd_first":
            return packets[1::2] + packets[::2]
        case "shuffled":
            return bench.rng.sample(packets, len(packets))
    return packets
