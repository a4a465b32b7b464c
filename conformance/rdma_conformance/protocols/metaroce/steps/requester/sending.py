"""Posting work requests, and what the device sends for them."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, Literal, Unpack

from rdma_conformance.protocols.common.firmware import await_firmware
from rdma_conformance.protocols.common.peer import MAIN_QP
from rdma_conformance.protocols.common.steps.packets import expect_fields
from rdma_conformance.protocols.common.work import Size, each_message
from rdma_conformance.protocols.metaroce import constants
from rdma_conformance.protocols.metaroce.peer.connection import Connection
from rdma_conformance.protocols.metaroce.peer.peer import connection_of
from rdma_conformance.protocols.metaroce.peer.requests import Request
from rdma_conformance.protocols.metaroce.peer.steering import Piece
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken, NotJudged, Refused, Unsupported
from rdma_conformance.runner.steps import core_step, public_step, step

WorkOpcode = Literal[
    "write", "write_imm", "send", "send_imm", "send_invalidate", "read", "read_imm", "fetch_add", "compare_swap"
]
Flag = Literal["fence", "completion_fence", "solicited", "unsignalled"]

_AWAITED_ROUND_TRIPS = 8


def turnaround(connection: Connection) -> int:
    """Time enough for the device to act on what it has and, even if it paces, to send what its window allows."""
    return connection.bench.reaction_ns + connection.receiver.round_trip_ns


def piece_of(connection: Connection, number: int) -> Piece:
    if number >= len(connection.receiver.pieces):
        raise NotJudged(f"the device has not sent packet {number}")
    return connection.receiver.pieces[number]


class WorkRequest(Size, total=False):
    opcode: WorkOpcode | Sequence[WorkOpcode]
    tag: int
    flags: Sequence[Flag]
    offset: int
    operands: dict[str, Any]


@core_step
def post(
    bench: Bench, batch: Sequence[WorkRequest] | None = None, qp: str = MAIN_QP, **message: Unpack[WorkRequest]
) -> None:
    """The data begins at `offset` in its region. `operands` replaces arguments of `post_send`."""
    connection = connection_of(bench, qp)
    for request in each_message(message, batch, connection.mtu):
        options = {name: request[name] for name in ("tag", "flags", "offset") if name in request}
        if request["opcode"] not in constants.ATOMICS:
            options.setdefault("offset", bench.background.alignment)
        connection.requests.post(request["opcode"], request["length"], changes=request.get("operands"), **options)


@step
def post_in_turn(bench: Bench, opcode: WorkOpcode, tags: Sequence[int]) -> None:
    """Post one packet on each of these tags, each after the last was sent, so that they take FSNs in this order."""
    for tag in tags:
        post(bench, opcode=opcode, packets=1, tag=tag)
        expect_sent(bench)


@step
def post_outside_region(
    bench: Bench, opcode: WorkOpcode, fault: Literal["past_end", "other_domain", "read_only"], tag: int = 0
) -> None:
    """Post a work request whose local buffer it has no right to."""
    connection, length = connection_of(bench), 8
    access = [] if fault == "read_only" else ["local_write"]
    region = bench.memory.region("forbidden", length, access, pd=int(fault == "other_domain"))
    region.blame = "5.4/local-protection-fails"
    local = {"region": region.name, "offset": int(fault == "past_end"), "length": length}
    request = connection.requests.post(opcode, length, tag=tag, region=region, changes={"local": local})
    request.region, request.data = None, b""
    bench.run_for(turnaround(connection))
    sent = next((piece for piece in connection.receiver.pieces if piece.request is request), None)
    if sent and not request.response:
        bench.ledger.broke(region.blame, f"{request} sends memory that it has no right to", sent.copies[0].packet)


@step
def post_invalid(bench: Bench, opcode: WorkOpcode, length: int = 0) -> None:
    """Post a work request that cannot be carried out. It is refused, or else fails with none of it sent."""
    connection = connection_of(bench)
    try:
        request = connection.requests.post(opcode, length)
    except Refused:
        return

    def piece_sent() -> Piece | None:
        return next((piece for piece in connection.receiver.pieces if piece.request is request), None)

    await_firmware(bench, lambda: request.completions or piece_sent())
    if sent := piece_sent():
        raise Broken(f"{request} cannot be carried out, and is sent", sent.copies[0].packet)
    statuses = [completion["status"] for completion in request.completions]
    if statuses in ([], ["success"]):
        actual = statuses[0] if statuses else "no completion"
        raise Broken(f"{request} cannot be carried out, and does not fail", allowed="an error", actual=actual)


@step
def post_huge(bench: Bench, packets: int) -> bool:
    """Post a write of so many packets, from a buffer of zeros. Gives whether the device begins to send it."""
    connection = connection_of(bench)
    length = packets * connection.mtu
    if length > bench.profile["max_memory"] // 2:
        raise Unsupported(f"the vector needs {length} bytes of memory")
    bench.call("allocate", buffer="huge", length=length)
    bench.call("register", region="huge", buffer="huge", offset=0, length=length, access=[])
    local = {"region": "huge", "offset": 0, "length": length}
    try:
        bench.call("post_send", qp=connection.name, id=1 << 16, opcode="write", local=local, remote_address=0, rkey=1)
    except Refused:
        return False
    return bench.run_for(turnaround(connection), lambda: connection.receiver.pieces)


@core_step
def expect_sent(
    bench: Bench, packets: int | None = None, qp: str = MAIN_QP, messages: Sequence[int] = (), apart_ns: int = 0
) -> None:
    """With `messages`, it sends the whole of these.

    A round trip then passes, so that no later reply comes implausibly soon.
    `apart_ns` is further time between packets, for a sender that paces itself by a long round trip.
    """
    connection = connection_of(bench, qp)
    receiver, posted = connection.receiver, connection.requests.posted
    wanted = [posted[number] for number in messages] or (posted if packets is None else [])

    def missing() -> int:
        if packets is not None:
            return max(0, packets - len(receiver.pieces))
        return sum(request.packets for request in wanted) - sum(piece.request in wanted for piece in receiver.pieces)

    while (before := missing()) > 0:
        if not bench.settle(_AWAITED_ROUND_TRIPS * receiver.round_trip_ns + apart_ns, lambda: missing() < before):
            _rule_out_waiting_by_choice(connection, wanted or posted)
            raise Broken(f"{before} of the packets that the device should now send did not come")
    bench.run_until(receiver.transmissions[-1].time + receiver.round_trip_ns)


def _rule_out_waiting_by_choice(connection: Connection, wanted: Sequence[Request]) -> None:
    """Chapter 3 lets an initiator keep any message back until the earlier ones are delivered.

    It is believed of a device that overlaps no two messages, or no read with a write or send, and of no other.
    """
    sent = Counter(piece.request for piece in connection.receiver.pieces)
    waiting = next((request for request in wanted if sent[request] < request.packets), None)
    if waiting is None or sent[waiting] or {"fence", "completion_fence"} & set(waiting.flags):
        return
    earlier = connection.requests.posted[: waiting.number]
    ahead = [other for other in earlier if other.tag == waiting.tag and not other.completions]
    if sum(other in sent for other in ahead) == 1 or (waiting.response and any(not other.response for other in ahead)):
        raise Unsupported(f"the vector needs {waiting} to start while {ahead[0]} is under way, which is optional")


@public_step
def expect_unsent(bench: Bench, messages: Sequence[int], ns: int = 0) -> None:
    """No packet of these messages has been sent, though the device has had time to, and `ns` more."""
    connection = connection_of(bench)
    bench.settle(turnaround(connection) + ns)
    for piece in connection.receiver.pieces:
        if piece.request and piece.request.number in messages:
            raise Broken(f"{piece.request} is sent while it has to wait", piece.copies[0].packet)


@step
def expect_header(
    bench: Bench, fields: dict[str, int], packet: int | None = None, posn: int | None = None, copy: int | None = None
) -> None:
    """These fields hold these values in the packet with this number or POSN, in one of its copies or in each."""
    chosen = [
        sent
        for sent in connection_of(bench).receiver.transmissions
        if packet in (None, sent.piece.number) and posn in (None, sent.piece.posn) and copy in (None, sent.copy)
    ]
    if not chosen:
        raise NotJudged("the device has not sent the packet to be looked at")
    for sent in chosen:
        expect_fields(sent.packet, fields)


@step
def expect_ack_request(bench: Bench, packets: Literal["last", "last_of_each_flow", "all"]) -> None:
    """Of the packets sent so far, these ask for an ack."""
    sent = connection_of(bench).receiver.transmissions
    chosen = {"last": sent[-1:], "last_of_each_flow": list({item.flow: item for item in sent}.values()), "all": sent}
    if not sent:
        raise NotJudged("the device has sent nothing")
    for item in chosen[packets]:
        if not item.packet["meth.a"]:
            raise Broken(f"{item.piece} asks for no ack", item.packet, field="meth.a", allowed=1)


@step
def expect_una(bench: Bench, packet: int, at_least: int | None = None, at_most: int | None = None) -> None:
    """The latest copy of this packet has a UNA within these bounds, counted from the FSN of packet 0."""
    connection = connection_of(bench)
    sent, origin = piece_of(connection, packet).copies[-1], piece_of(connection, 0).copies[0].fsn
    una = sent.fsn - (sent.packet["meth.fsn"] - sent.packet["meth.una"]) % (1 << 16) - origin
    least, most = -origin if at_least is None else at_least, sent.fsn - origin if at_most is None else at_most
    if not least <= una <= most:
        allowed = f"{origin + least} to {origin + most}"
        raise Broken(f"{sent.piece} has the wrong UNA", sent.packet, field="meth.una", allowed=allowed)
