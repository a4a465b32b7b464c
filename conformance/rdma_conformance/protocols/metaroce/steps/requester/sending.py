"""Posting work requests, and what the device sends for them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, Literal, Unpack

from rdma_conformance.devices.base import Op
from rdma_conformance.protocols.common.checks import Allowed, allows, expect_fields, looked_at, needed, require_limits
from rdma_conformance.protocols.common.firmware import await_firmware
from rdma_conformance.protocols.common.sequence import one_of
from rdma_conformance.protocols.common.steps.packets import fields_by_header
from rdma_conformance.protocols.common.work import Size, each_message
from rdma_conformance.protocols.metaroce import constants
from rdma_conformance.protocols.metaroce.peer.connection import Connection
from rdma_conformance.protocols.metaroce.peer.requests import Request
from rdma_conformance.protocols.metaroce.peer.steering import Transmission
from rdma_conformance.runner.outcomes import Broken, Refused, Unsupported
from rdma_conformance.runner.steps import core_step, public_step, step

WorkOpcode = Literal[
    "write", "write_imm", "send", "send_imm", "send_invalidate", "read", "read_imm", "fetch_add", "compare_swap"
]
Flag = Literal["fence", "completion_fence", "solicited", "unsignalled"]

_AWAITED_ROUND_TRIPS = 8
_OUTER_HEADERS = ("ip.", "udp.", "esun.", "psp.")


class WorkRequest(Size, total=False):
    opcode: WorkOpcode | Sequence[WorkOpcode]
    tag: int
    flags: Sequence[Flag]
    offset: int
    operands: Op


@core_step
def post(
    connection: Connection,
    batch: Sequence[WorkRequest] | None = None,
    one_by_one: bool = False,
    **message: Unpack[WorkRequest],
) -> None:
    """The data begins at `offset` in its region. `operands` overrides arguments of `post_send`.

    With `one_by_one`, each request is posted only after the one before it was sent, so that they get their FSNs in this
    order.
    """
    for request in each_message(message, batch, connection.mtu):
        options = {name: request[name] for name in ("tag", "flags", "offset") if name in request}
        if request["opcode"] not in constants.ATOMICS:
            options.setdefault("offset", connection.bench.background.alignment)
        connection.requests.post(request["opcode"], request["length"], changes=request.get("operands"), **options)
        if one_by_one:
            expect_sent(connection)


@step
def post_outside_region(
    connection: Connection, opcode: WorkOpcode, fault: Literal["past_end", "other_domain", "read_only"], tag: int = 0
) -> None:
    """Post a work request whose local buffer it has no right to."""
    region = connection.new_region(8, [] if fault == "read_only" else ["local_write"], pd=int(fault == "other_domain"))
    region.blame = "5.4/local-protection-fails"
    local = {"region": region.name, "offset": int(fault == "past_end"), "length": region.length}
    request = connection.requests.post(opcode, region.length, tag=tag, region=region, changes={"local": local})
    request.region, request.data = None, b""
    connection.bench.run_for(connection.turnaround_ns)
    if (sent := connection.first_packet_of(request)) and not request.response:
        problem = f"{request} sends memory that it has no right to"
        connection.bench.ledger.broke(region.blame, problem, sent, allowed="no packet", actual=sent.opcode)


@step
def post_invalid(connection: Connection, opcode: WorkOpcode, length: int = 0) -> None:
    """Post a work request that cannot be carried out. It is refused, or else fails with none of it sent."""
    try:
        request = connection.requests.post(opcode, length)
    except Refused:
        return
    await_firmware(connection.bench, lambda: request.completions or connection.first_packet_of(request))
    if sent := connection.first_packet_of(request):
        raise Broken(f"{request} cannot be carried out, and is sent", sent, allowed="no packet", actual=sent.opcode)
    statuses = [completion["status"] for completion in request.completions]
    if statuses in ([], ["success"]):
        raise Broken(f"{request} cannot be carried out, and does not fail", allowed="an error", actual=one_of(statuses))


@step
def post_huge(connection: Connection, packets: int) -> bool:
    """Post a write of so many packets, from a buffer of zeros. Gives whether the device begins to send it."""
    bench, length = connection.bench, packets * connection.mtu
    require_limits(bench, max_memory=2 * length)
    *_, local = connection.requests.huge_buffer(length, [])
    try:
        bench.call("post_send", qp=connection.name, id=1 << 16, opcode="write", local=local, remote_address=0, rkey=1)
    except Refused:
        return False
    return bench.run_for(connection.turnaround_ns, lambda: connection.receiver.pieces)


@core_step
def expect_sent(
    connection: Connection, packets: int | None = None, messages: Sequence[int] = (), apart_ns: int = 0
) -> None:
    """With `messages`, the device must send all packets of those work requests.

    The step then lets a round trip pass, so that no later reply comes implausibly soon. `apart_ns` allows more time
    between packets, for a sender that paces itself by a long round trip.
    """
    receiver, posted = connection.receiver, connection.requests.posted
    wanted = [posted[number] for number in messages] or (posted if packets is None else [])
    due = sum(request.packets for request in wanted) if packets is None else packets

    def sent() -> int:
        return sum(piece.request in wanted for piece in receiver.pieces) if packets is None else len(receiver.pieces)

    longest = _AWAITED_ROUND_TRIPS * receiver.round_trip_ns + apart_ns
    while (before := sent()) < due:
        if not connection.bench.settle(longest, lambda: sent() > before):
            _rule_out_waiting_by_choice(connection, wanted or posted)
            raise Broken("the device did not send all the packets that were due", allowed=due, actual=before)
    connection.bench.run_until(receiver.transmissions[-1].time + receiver.round_trip_ns)


def _rule_out_waiting_by_choice(connection: Connection, wanted: Sequence[Request]) -> None:
    """Chapter 3 lets an initiator keep any message back until the earlier ones are delivered.

    It is believed of a device that overlaps no two messages, or no read with a write or send, and of no other.
    """
    sent = Counter(piece.request for piece in connection.receiver.pieces)
    waiting = next((request for request in wanted if sent[request] < request.packets), None)
    if waiting is None or sent[waiting] or waiting.has("fence") or waiting.has("completion_fence"):
        return
    earlier = connection.requests.posted[: waiting.number]
    ahead = [other for other in earlier if other.tag == waiting.tag and not other.completions]
    if sum(other in sent for other in ahead) == 1 or (waiting.response and any(not other.response for other in ahead)):
        raise Unsupported(f"the vector needs {waiting} to start while {ahead[0]} is under way, which is optional")


@public_step
def expect_unsent(connection: Connection, messages: Sequence[int], ns: int = 0) -> None:
    """Check that no packet of these `messages` has been sent, after giving the device time to do so, plus `ns`."""
    connection.bench.settle(connection.turnaround_ns + ns)
    for piece in connection.receiver.pieces:
        if piece.message in messages:
            sent = piece.copies[0].packet
            raise Broken(f"{piece.request} is sent while it has to wait", sent, allowed="no packet", actual=sent.opcode)


@public_step
def expect_header(
    connection: Connection,
    fields: dict[str, Allowed] | None = None,
    packet: Allowed | None = None,
    posn: Allowed | None = None,
    copy: Allowed | None = None,
    which: Literal["all", "last", "last_of_each_flow"] = "all",
) -> dict[str, Any]:
    """Check that the data packets that the device has sent so far have these `fields`. Returns the last one's fields.

    Values are written as for `expect_packet`. To check only some packets, give their number under `packet`, their
    `posn`, or their `copy`, which is 0 for a first transmission. `which` narrows those down to the last one, or the
    last one of each flow. A field of an outer header that the encapsulation lacks is ignored.
    """
    chosen = [
        sent
        for sent in connection.receiver.transmissions
        if all(
            wanted is None or allows(wanted, value)
            for wanted, value in ((packet, sent.piece.number), (posn, sent.piece.posn), (copy, sent.copy))
        )
    ]
    needed(chosen, "the device has not sent the packet to be looked at")
    for sent in {"all": chosen, "last": chosen[-1:], "last_of_each_flow": last_of_each_flow(chosen)}[which]:
        present = {
            field: allowed
            for field, allowed in (fields or {}).items()
            if field in sent.packet.fields or not field.startswith(_OUTER_HEADERS)
        }
        expect_fields(sent.packet, looked_at(present, "such field") if fields else {})
    return fields_by_header(chosen[-1].packet)


def last_of_each_flow(packets: Iterable[Transmission]) -> list[Transmission]:
    last = {sent.flow: sent for sent in packets}
    return [last[flow] for flow in sorted(last)]
