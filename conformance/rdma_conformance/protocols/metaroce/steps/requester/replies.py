"""Acks, NAKs, cancels and responses that a scenario spells out. They answer packets that `steer` holds."""

from collections.abc import Sequence

from rdma_conformance.protocols.common.checks import looked_at, needed
from rdma_conformance.protocols.metaroce import constants
from rdma_conformance.protocols.metaroce.constants import SEQUENCE_MASK
from rdma_conformance.protocols.metaroce.peer.connection import Connection
from rdma_conformance.protocols.metaroce.peer.link import DATA_PATH_NS, Encoding
from rdma_conformance.runner.outcomes import Broken
from rdma_conformance.runner.steps import core_step, public_step, step


@core_step
def send_ack(
    connection: Connection,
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
    encoding: Encoding | None = None,
    pretend: bool = False,
) -> None:
    """The ack is for the flow of the device's packet 0, and all numbers are FSNs counted from that packet.

    For example, `{through: 1, received: [3]}` acknowledges packets 0, 1 and 3. `through: -1` acknowledges nothing
    cumulatively. To report a range as received, give `received_from` and `highest`, and list its holes under `missing`.
    Listing packets under `refused` makes the ack a BRNR with the code `backoff`.

    Max FSN is `highest`, and by default the highest packet named. The CDMSN is the true one, unless `cdmsn` gives the
    number of a message. `age_ns` alters the echoed timestamp so that the device measures that round-trip time. `fields`
    overrides header fields, and `encoding` damages the frame, with the arguments of `send`.

    Held packets that the ack covers then count as having arrived, unless `pretend` is true.
    """
    receiver, first = connection.receiver, connection.piece(0).copies[0]
    last = max(through, *received, *refused, -1) if highest is None else highest
    selective = {*received, *(range(received_from, last + 1) if received_from is not None else ())} - set(missing)
    on_flow = [sent for sent in receiver.transmissions if sent.flow == first.flow]
    cause = max((sent for sent in on_flow if sent.fsn - first.fsn <= last), key=lambda sent: sent.time, default=first)
    for sent in [sent for sent in receiver.held if sent.flow == first.flow and not pretend]:
        if (fsn := sent.fsn - first.fsn) in refused:
            receiver.refuse(sent, backoff)
        elif fsn <= through or fsn in selective:
            receiver.arrive(sent, reply=False)
        else:
            continue
        receiver.held.remove(sent)
    tag = cause.piece.tag if tag is None else tag
    msn = receiver.cdmsn(tag) if cdmsn is None else connection.requests.posted[0].msn + cdmsn
    stated = {
        "saeth.status": constants.BRNR | backoff if refused else int(bool(selective)),
        "saeth.tag": tag,
        "saeth.cumulative_fsn": (first.fsn + through) & SEQUENCE_MASK,
        "saeth.max_fsn": (first.fsn + last) & SEQUENCE_MASK,
        "saeth.cdmsn": msn & SEQUENCE_MASK,
        "saeth.fsn_vector": constants.vector_of(selective, through),
        "saeth.rnr_vector": constants.vector_of(refused, through),
    }
    if age_ns is not None:
        stated |= receiver.echo_of_age(cause, age_ns)
    receiver.reply(cause, stated | (fields or {}), delay=0, **(encoding or {}))


@public_step
def send_nak(
    connection: Connection, status: int, packet: int = 0, fields: dict[str, int] | None = None, keep_held: bool = False
) -> None:
    """Refuse one of the device's packets with an HRNR or an error NAK, as `status` says.

    After an HRNR, all packets that the network held are dropped, unless `keep_held` is true.
    """
    connection.receiver.nak(connection.piece(packet).copies[-1], status, fields, delay=0)
    if status & constants.STATUS_CLASS == constants.HRNR and not keep_held:
        connection.receiver.held.clear()


@public_step
def send_cancel(connection: Connection, tag: int = 0, receives: int = 64, fields: dict[str, int] | None = None) -> None:
    """Send an RNR-Cancel, which announces this number of `receives` from the tag's first undelivered message on."""
    waiting = [item for item in connection.requests.posted if item.tag == tag and not item.delivered]
    posted_csns = connection.tags[tag].tx_csn if tag in connection.tags else 0
    next_csn = posted_csns - sum(item.opcode in constants.WORK_WITH_RECEIVE for item in waiting)
    stated = {
        "rnr_cancel.tag": tag,
        "rnr_cancel.posted_csn": (next_csn + receives - 1) & SEQUENCE_MASK,
        "rnr_cancel.flows_available": min(connection.settings["tx_flow_count"], 0xFF),
    }
    connection.receiver.last_reply_at = connection.transmit("rnr_cancel", stated | (fields or {}))


@public_step
def send_response(
    connection: Connection,
    message: int = 0,
    posns: Sequence[int] | None = None,
    flows: int = 1,
    in_flow_order: bool = False,
    fields: dict[str, int] | None = None,
    encoding: Encoding | None = None,
) -> None:
    """Send the response to the device's read or atomic with the number `message`.

    `posns` sends only those packets, in the given order. A packet that was sent before is sent again, as a duplicate.
    The packets alternate between this number of `flows`. They get their FSNs in the order of sending or, with
    `in_flow_order`, in the order of their POSNs.
    """
    request = connection.requests.posted[message]
    for posn, packet in enumerate(request.response):
        if in_flow_order and packet.fsn is None:
            connection.sender.bind(packet, posn % flows)
    for posn in range(len(request.response)) if posns is None else posns:
        connection.requests.respond(request, posn, changes=fields, flow=posn % flows, **(encoding or {}))


@step
def send_stray_response(connection: Connection, message: int, atomic: bool = False, tag: int = 0) -> None:
    """Send a response with the MSN of this message, which may be one that is complete, a write, or never posted.

    A requester that drops it does not acknowledge it, so the suite's UNA then gives its FSN up.
    """
    sender, data = connection.sender, connection.bench.rng.randbytes(constants.ATOMIC_BYTES)
    msn = connection.requests.posted[0].msn + message
    packet = sender.atomic_ack(tag, msn, int.from_bytes(data)) if atomic else sender.read_response(tag, msn, data)[0]
    connection.retries.send(packet)
    connection.bench.settle(connection.turnaround_ns)
    connection.retries.give_up(packet)
    connection.stray_responses.append(packet)
    if not sender.acknowledged(packet):
        sender.flows[packet.flow].refused.add(sender.flows[packet.flow].next_fsn - 1)


@step
def expect_stray_unacknowledged(connection: Connection) -> None:
    """No stray response has been acknowledged."""
    for packet in filter(connection.sender.acknowledged, looked_at(connection.stray_responses, "stray response")):
        message = "a response that matches no request is acknowledged"
        raise Broken(message, connection.sender.acks[-1], allowed="no ack for its FSN", actual=packet.fsn)


@step
def expect_responses_acknowledged(connection: Connection) -> None:
    """Every packet of a response that the suite has sent is acknowledged."""
    sent = [packet for request in connection.requests.posted for packet in request.response if packet.timestamps]
    needed(sent, "the suite has sent no response")
    acknowledged = connection.sender.acknowledged
    if not connection.bench.settle(connection.turnaround_ns + DATA_PATH_NS, lambda: all(map(acknowledged, sent))):
        fsn = next(packet.fsn for packet in sent if not acknowledged(packet))
        raise Broken("a packet of a response is not acknowledged", allowed=fsn, actual="no ack for that FSN")
