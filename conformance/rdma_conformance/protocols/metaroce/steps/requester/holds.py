"""What the device sends while an RNR holds it, and when it starts again.

Scenarios send the RNR when the device has nothing that it may send, so no packet can have been on its way already.
"""

from collections.abc import Sequence

from rdma_conformance.protocols.metaroce.peer.backoff import DATA_PATH_NS, is_hrnr
from rdma_conformance.protocols.metaroce.peer.connection import Connection
from rdma_conformance.protocols.metaroce.peer.peer import connection_of
from rdma_conformance.protocols.metaroce.peer.steering import Transmission
from rdma_conformance.protocols.metaroce.steps.requester.resends import is_resend
from rdma_conformance.protocols.metaroce.steps.requester.sending import piece_of, turnaround
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken, NotJudged, Unobserved
from rdma_conformance.runner.steps import step


class _Anchor:
    """When the RNR that a scenario is timing reached the device."""

    def __init__(self, bench: Bench) -> None:
        self.time = 0


def _since_anchor(connection: Connection, messages: Sequence[int] | None) -> list[Transmission]:
    start = connection.bench.state(_Anchor).time
    return [
        sent
        for sent in connection.receiver.transmissions
        if sent.time >= start and sent.piece.request and (messages is None or sent.piece.request.number in messages)
    ]


@step
def start_clock(bench: Bench) -> None:
    """Let the suite's latest reply arrive and the device act on it. The steps below count time from its arrival."""
    bench.state(_Anchor).time = arrival = connection_of(bench).receiver.last_reply_at
    bench.run_until(max(bench.now, arrival))
    bench.settle()


@step
def expect_held(bench: Bench, until_ns: int, messages: Sequence[int] | None = None, resends: bool = False) -> None:
    """No data of these messages, by default of any, is sent until then; with `resends`, none but retransmissions."""
    connection = connection_of(bench)
    anchor = bench.state(_Anchor).time
    if until_ns <= 0:
        raise Unobserved("the hold is too short to tell from the device's reaction time")

    def offending() -> list[Transmission]:
        sent = _since_anchor(connection, messages)
        return [item for item in sent if item.time < anchor + until_ns and not (resends and is_resend(item))]

    if bench.run_until(anchor + until_ns - 1, offending):
        first = offending()[0]
        times = {"allowed": f"after {until_ns} ns", "actual": f"after {first.time - anchor} ns"}
        raise Broken(f"{first.piece} is sent during the hold", first.packet, **times)


@step
def expect_retry(bench: Bench, by_ns: int = 0, messages: Sequence[int] | None = None) -> None:
    """Data of one of these messages, by default of any, is sent by then."""
    connection = connection_of(bench)
    deadline = bench.state(_Anchor).time + bench.latest(by_ns) + turnaround(connection)
    if not bench.run_until(deadline, lambda: _since_anchor(connection, messages)):
        raise Broken("the refused data is not tried again", allowed=f"within {by_ns} ns", actual="nothing")


@step
def expect_new_fsn(bench: Bench, packets: Sequence[int]) -> None:
    """These packets, which a BRNR refused, came again under another flow and FSN, and not marked as resent."""
    connection = connection_of(bench)
    may_reuse = "tags" not in bench.profile.features and bench.accepts("brnr-resend-fsn", "same-without-tags")
    for number in packets:
        copies = piece_of(connection, number).copies
        if len(copies) < 2:
            raise Broken(f"{copies[0].piece} was refused and did not come again")
        if is_resend(copies[-1]) and not may_reuse and copies[-1].fsn == copies[0].fsn:
            raise Broken(
                f"{copies[0].piece} comes again under its refused FSN",
                copies[-1].packet,
                field="meth.fsn",
                allowed="a new FSN",
            )


@step
def expect_una_past_refused(bench: Bench) -> None:
    """The device's UNA has passed every FSN that a BRNR refused, so the flow's Cumulative FSN has moved on."""
    receiver = connection_of(bench).receiver
    if not receiver.rnr_bits_sent:
        raise Unobserved("no BRNR has refused a packet")
    for number, flow in receiver.flows.items():
        if flow.refused:
            last = next(sent for sent in reversed(receiver.transmissions) if sent.flow == number)
            allowed = f"beyond {max(flow.refused) & 0xFFFF}"
            raise Broken("UNA does not pass a refused FSN", last.packet, field="meth.una", allowed=allowed)


@step
def count_tries(bench: Bench, packet: int = 0) -> int:
    """Give how often this packet has been sent."""
    return len(piece_of(connection_of(bench), packet).copies)


@step
def count_rnr_bits(bench: Bench) -> int:
    """Give how many bits the suite has set in RNR vectors. A refusal is repeated until the device has dealt with it."""
    return connection_of(bench).receiver.rnr_bits_sent


@step
def expect_served(bench: Bench, opcode: str) -> None:
    """The device, as a responder, acknowledges a write from the suite, or answers a read or an atomic."""
    connection = connection_of(bench)
    access = {"write": ["local_write", "remote_write"], "read": ["remote_read"]}.get(
        opcode, ["local_write", "remote_atomic"]
    )
    region = bench.memory.region(f"served{len(bench.memory.regions)}", 8, access)
    data = region.initial() if opcode == "write" else b""
    packet = connection.sender.message(opcode, data, address=region.address, rkey=region.rkey, length=8)[0]
    seen = len(connection.packets)
    connection.retries.send(packet)
    wanted = {"write": "ack", "read": "read_response"}.get(opcode, "atomic_ack")
    longest = turnaround(connection) + DATA_PATH_NS

    def served() -> bool:
        return any(reply.opcode == wanted and not is_hrnr(reply) for reply in connection.packets[seen:])

    if not bench.settle(longest, served):
        raise Broken(f"the {opcode} from the peer draws no {wanted.replace('_', ' ')}")
    if opcode == "write" and not connection.sender.acknowledged(packet):
        raise NotJudged("the device refused the peer's write")
