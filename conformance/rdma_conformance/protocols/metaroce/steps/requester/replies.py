"""Acks, NAKs, cancels and responses that a scenario spells out. They answer packets that `steer` holds."""

from collections.abc import Sequence
from typing import Any

from rdma_conformance.protocols.common.evidence import looked_at
from rdma_conformance.protocols.common.peer import MAIN_QP
from rdma_conformance.protocols.metaroce import constants
from rdma_conformance.protocols.metaroce.constants import SEQUENCE_MASK
from rdma_conformance.protocols.metaroce.peer.backoff import DATA_PATH_NS
from rdma_conformance.protocols.metaroce.peer.connection import Connection
from rdma_conformance.protocols.metaroce.peer.peer import connection_of
from rdma_conformance.protocols.metaroce.peer.sender import Outgoing
from rdma_conformance.protocols.metaroce.peer.steering import Transmission
from rdma_conformance.protocols.metaroce.steps.requester.sending import piece_of, turnaround
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken, NotJudged
from rdma_conformance.runner.steps import core_step, public_step, step


@core_step
def send_ack(
    bench: Bench,
    through: int,
    received: Sequence[int] = (),
    received_from: int | None = None,
    missing: Sequence[int] = (),
    refused: Sequence[int] = (),
    backoff: int = 0,
    highest: int | None = None,
    tag: int | None = None,
    cdmsn: int | None = None,
    age_ns: int | None = None,
    fields: dict[str, int] | None = None,
    encoding: dict[str, Any] | None = None,
    pretend: bool = False,
    qp: str = MAIN_QP,
) -> None:
    """The ack is for the flow of packet 0, with FSNs counted from that; -1 is none. It also reports those `received`.

    Those from `received_from` to `highest` are received too, but for the `missing`. Any `refused` make it a BRNR.
    Max FSN is `highest`, or else the last of them all. The CDMSN is true, or else that of the message `cdmsn`.
    With `age_ns` the echo makes the round trip that long. `fields` replace any, and `encoding` is as in `Codec.encode`.
    The held packets that it covers then count as having arrived, unless it is to `pretend`.
    """
    connection = connection_of(bench, qp)
    receiver, first = connection.receiver, piece_of(connection, 0).copies[0]
    last = max(through, *received, *refused, -1) if highest is None else highest
    selective = {*received, *(range(received_from, last + 1) if received_from is not None else ())} - set(missing)
    on_flow = [sent for sent in receiver.transmissions if sent.flow == first.flow]
    cause = max((sent for sent in on_flow if sent.fsn - first.fsn <= last), key=lambda sent: sent.time, default=first)
    if not pretend:
        for sent in [sent for sent in receiver.held if sent.flow == first.flow]:
            _settle(connection, sent, sent.fsn - first.fsn, through, selective, refused, backoff)
    tag = cause.piece.tag if tag is None else tag
    stated = {
        "saeth.status": constants.BRNR | backoff if refused else int(bool(selective)),
        "saeth.tag": tag,
        "saeth.cumulative_fsn": (first.fsn + through) & SEQUENCE_MASK,
        "saeth.max_fsn": (first.fsn + last) & SEQUENCE_MASK,
        "saeth.cdmsn": (receiver.cdmsn(tag) if cdmsn is None else connection.requests.posted[0].msn + cdmsn)
        & SEQUENCE_MASK,
        "saeth.fsn_vector": constants.vector_of(selective, through),
        "saeth.rnr_vector": constants.vector_of(refused, through),
    }
    if age_ns is not None:
        stated["saeth.echo_timestamp"] = receiver.timestamp_at(cause, bench.sent_by - age_ns)
    receiver.reply(cause, stated | (fields or {}), delay=0, **(encoding or {}))


def _settle(
    connection: Connection,
    sent: Transmission,
    fsn: int,
    through: int,
    received: set[int],
    refused: Sequence[int],
    backoff: int,
) -> None:
    receiver = connection.receiver
    if fsn in refused:
        receiver.refuse(sent, backoff)
    elif fsn <= through or fsn in received:
        receiver.arrive(sent, reply=False)
    else:
        return
    receiver.held.remove(sent)


@public_step
def send_nak(
    bench: Bench,
    status: int,
    packet: int = 0,
    fields: dict[str, int] | None = None,
    keep_held: bool = False,
    qp: str = MAIN_QP,
) -> None:
    """Refuse a packet with an HRNR or an error NAK. After an HRNR all that was held is lost, unless `keep_held`."""
    connection = connection_of(bench, qp)
    receiver = connection.receiver
    receiver.nak(piece_of(connection, packet).copies[-1], status, fields, delay=0)
    if status & constants.STATUS_CLASS == constants.HRNR and not keep_held:
        receiver.held.clear()


@public_step
def send_cancel(bench: Bench, tag: int = 0, receives: int = 64, fields: dict[str, int] | None = None) -> None:
    """Send an RNR-Cancel that announces receives for so many messages, from the tag's first that is not delivered."""
    connection = connection_of(bench)
    waiting = [item for item in connection.requests.posted if item.tag == tag and not item.delivered]
    numbering = connection.tags.get(tag)
    next_csn = (numbering.tx_csn if numbering else 0) - sum(
        item.opcode in constants.WORK_WITH_RECEIVE for item in waiting
    )
    stated = {
        "rnr_cancel.tag": tag,
        "rnr_cancel.posted_csn": (next_csn + receives - 1) & SEQUENCE_MASK,
        "rnr_cancel.flows_available": min(connection.settings["tx_flow_count"], 0xFF),
    }
    connection.receiver.last_reply_at = connection.transmit("rnr_cancel", stated | (fields or {}))


@public_step
def send_response(
    bench: Bench,
    message: int = 0,
    posns: Sequence[int] | None = None,
    flows: int = 1,
    in_flow_order: bool = False,
    fields: dict[str, int] | None = None,
    encoding: dict[str, Any] | None = None,
) -> None:
    """Send these packets of the response to a read or an atomic, in this order, or all. One sent before is a duplicate.

    Packets take turns on so many `flows`. They take FSNs as they are sent or, `in_flow_order`, by their POSN.
    """
    connection = connection_of(bench)
    request = connection.requests.posted[message]
    for posn, packet in enumerate(request.response):
        if in_flow_order and packet.fsn is None:
            connection.sender.bind(packet, posn % flows)
    for posn in range(len(request.response)) if posns is None else posns:
        connection.requests.respond(request, posn, changes=fields, flow=posn % flows, **(encoding or {}))


class _Strays(list[Outgoing]):
    def __init__(self, bench: Bench) -> None:
        super().__init__()


@step
def send_stray_response(bench: Bench, message: int, atomic: bool = False, tag: int = 0) -> None:
    """Send a response with the MSN of this message, which may be one that is complete, a write, or never posted.

    A requester that drops it does not acknowledge it, so the suite's UNA then gives its FSN up.
    """
    connection = connection_of(bench)
    sender, msn = connection.sender, connection.requests.posted[0].msn + message
    data = bench.rng.randbytes(8)
    packet = sender.atomic_ack(tag, msn, int.from_bytes(data)) if atomic else sender.read_response(tag, msn, data)[0]
    connection.retries.send(packet)
    bench.settle(turnaround(connection))
    connection.retries.give_up(packet)
    bench.state(_Strays).append(packet)
    if not sender.acknowledged(packet):
        flow = sender.flows[packet.flow]
        flow.refused.add(flow.next_fsn - 1)


@step
def expect_stray_unacknowledged(bench: Bench) -> None:
    """No stray response has been acknowledged."""
    sender = connection_of(bench).sender
    if any(sender.acknowledged(packet) for packet in looked_at(bench.state(_Strays), "stray response")):
        raise Broken("a response that matches no request is acknowledged", sender.acks[-1])


@step
def expect_responses_acknowledged(bench: Bench) -> None:
    """Every packet of a response that the suite has sent is acknowledged."""
    connection = connection_of(bench)
    sent = [packet for request in connection.requests.posted for packet in request.response if packet.timestamps]
    if not sent:
        raise NotJudged("the suite has sent no response")
    if not bench.settle(turnaround(connection) + DATA_PATH_NS, lambda: all(map(connection.sender.acknowledged, sent))):
        fsn = next(packet.fsn for packet in sent if not connection.sender.acknowledged(packet))
        raise Broken(f"the response packet with FSN {fsn} is not acknowledged")
