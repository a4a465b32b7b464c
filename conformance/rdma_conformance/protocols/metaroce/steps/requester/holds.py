"""What the device sends while an RNR holds it, and when it starts again.

Scenarios send the RNR when the device has nothing that it may send, so no packet can have been on its way already.
"""

from collections.abc import Sequence

from rdma_conformance.protocols.metaroce.constants import SEQUENCE_MASK
from rdma_conformance.protocols.metaroce.peer.connection import Connection
from rdma_conformance.protocols.metaroce.peer.steering import Transmission
from rdma_conformance.protocols.metaroce.steps.requester.sending import last_of_each_flow
from rdma_conformance.runner.outcomes import Broken, Unobserved
from rdma_conformance.runner.steps import step


@step
def start_clock(connection: Connection) -> None:
    """Let the suite's latest reply arrive and the device act on it. The steps below count time from its arrival."""
    connection.receiver.hold_began_at = arrival = connection.receiver.last_reply_at
    connection.bench.run_until(max(connection.bench.now, arrival))
    connection.bench.settle()


@step
def expect_held(
    connection: Connection, until_ns: int, messages: Sequence[int] | None = None, resends: bool = False
) -> None:
    """No data of these messages, by default of any, is sent until then; with `resends`, none but retransmissions."""
    began = connection.receiver.hold_began_at
    if until_ns <= 0:
        raise Unobserved("the hold is too short to tell from the device's reaction time")

    def offending() -> list[Transmission]:
        since = _since_hold(connection, messages)
        return [sent for sent in since if sent.time < began + until_ns and not (resends and sent.is_resend)]

    if connection.bench.run_until(began + until_ns - 1, offending):
        first = offending()[0]
        times = {"allowed": f"after {until_ns} ns", "actual": f"after {first.time - began} ns"}
        raise Broken(f"{first.piece} is sent during the hold", first.packet, **times)


@step
def expect_retry(connection: Connection, by_ns: int = 0, messages: Sequence[int] | None = None) -> None:
    """Data of one of these messages, by default of any, is sent by then."""
    deadline = connection.receiver.hold_began_at + connection.bench.latest(by_ns) + connection.turnaround_ns
    if not connection.bench.run_until(deadline, lambda: _since_hold(connection, messages)):
        raise Broken("the refused data is not tried again", allowed=f"within {by_ns} ns", actual="nothing")


@step
def expect_new_fsn(connection: Connection, packets: Sequence[int]) -> None:
    """These packets, which a BRNR refused, came again under another flow and FSN, and not marked as resent."""
    bench = connection.bench
    may_reuse = "tags" not in bench.profile.features and bench.accepts("brnr-resend-fsn", "same-without-tags")
    for piece in map(connection.piece, packets):
        first, last = piece.copies[0], piece.copies[-1]
        if last is first:
            raise Broken(f"{piece} was refused and did not come again", first.packet, allowed="a retry", actual="none")
        if last.is_resend and not may_reuse and last.fsn == first.fsn:
            allowed = f"not {first.packet['meth.fsn']}"
            raise Broken(f"{piece} comes again under its refused FSN", last.packet, field="meth.fsn", allowed=allowed)


@step
def expect_una_past_refused(connection: Connection) -> None:
    """The device's UNA has passed every FSN that a BRNR refused, so the flow's Cumulative FSN has moved on."""
    if not connection.receiver.rnr_bits_sent:
        raise Unobserved("no BRNR has refused a packet")
    for last in last_of_each_flow(connection.receiver.transmissions):
        if refused := connection.receiver.flows[last.flow].refused:
            allowed = f"{(max(refused) + 1) & SEQUENCE_MASK} or later"
            raise Broken("UNA does not pass a refused FSN", last.packet, field="meth.una", allowed=allowed)


def _since_hold(connection: Connection, messages: Sequence[int] | None) -> list[Transmission]:
    since = [sent for sent in connection.receiver.transmissions if sent.time >= connection.receiver.hold_began_at]
    return [sent for sent in since if sent.piece.request and (messages is None or sent.piece.message in messages)]
