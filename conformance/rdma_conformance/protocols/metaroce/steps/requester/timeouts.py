"""The retransmission timer (4.5.2 and 4.5.3)."""

from collections.abc import Sequence

from rdma_conformance.protocols.common.checks import needed
from rdma_conformance.protocols.common.sequence import span
from rdma_conformance.protocols.metaroce.peer.connection import Connection
from rdma_conformance.protocols.metaroce.peer.steering import Transmission
from rdma_conformance.protocols.metaroce.steps.requester.resends import fresh_resends, may_be_probe
from rdma_conformance.runner.outcomes import Broken
from rdma_conformance.runner.steps import public_step, step

_AWAITED_TIMEOUTS = 4


@public_step
def expect_timeout(
    connection: Connection,
    rto_ns: int | None = None,
    at_most_ns: int | None = None,
    flow: int | None = None,
    times: int = 1,
) -> None:
    """Check that the next timeout comes `rto_ns` after the flow's last packet, or from then until `at_most_ns`.

    By default it must come within the configured bounds of the RTO. `times: 3` checks three timeouts in a row. Without
    `flow`, the step looks at the flow of the first retransmission.
    """
    least = connection.settings["rto_min_ns"] if rto_ns is None else rto_ns
    for _ in range(times):
        _await_timeout(connection, least, at_most_ns or rto_ns or connection.settings["rto_max_ns"], flow)


@public_step
def wait_for_rto(connection: Connection) -> None:
    """Let the longest RTO pass, so that whatever a retransmission timer would send has been sent."""
    connection.bench.settle(connection.longest_rto_ns)


@step
def expect_burst(connection: Connection, packets: Sequence[int], count: int = 0) -> None:
    """The timeout just seen resent `count` of these unacknowledged packets, from the first on, or with 0 all of them.

    A burst of one may be the last, if the profile says so.
    """
    profile, burst = connection.bench.profile, connection.receiver.timeout_burst
    due = list(packets[-1:] if count == 1 and profile["rto_single_packet"] == "last" else packets[: count or None])
    resent = [sent.piece.number for sent in burst]
    # A device that ignores the vector of a SACK does not know which packets it can leave out.
    known = "sack_vector" in profile.features or len(packets) == len(connection.receiver.pieces) - packets[0]
    if sorted(resent) != due if known else not set(resent) >= set(due[:1]):
        first = burst[0].packet if burst else None
        raise Broken("the timeout resent the wrong packets", first, allowed=due, actual=resent)


def _await_timeout(connection: Connection, least: int, most: int, flow: int | None) -> None:
    bench, receiver = connection.bench, connection.receiver
    began, allowed = bench.now, f"{span(least, most)} ns"

    def timed_out() -> list[Transmission]:
        return [sent for sent in fresh_resends(connection, flow) if not may_be_probe(connection, sent, least)]

    def on_flow(number: int | None, before: int) -> list[Transmission]:
        return [sent for sent in receiver.transmissions if number in (None, sent.flow) and sent.time < before]

    while not timed_out():
        last = needed(on_flow(flow, bench.now + 1), "the device has sent nothing on the flow that is to time out")[-1]
        deadline = min(last.time + bench.latest(most), began + _AWAITED_TIMEOUTS * bench.latest(most))
        if bench.now > deadline:
            actual = f"nothing in {bench.now - last.time} ns"
            raise Broken("nothing is resent", last.packet, allowed=allowed, actual=actual)
        bench.run_until(deadline + 1, timed_out)
    first = timed_out()[0]
    earlier = needed(on_flow(first.flow, first.time), "the device resent a packet from before the scenario began")
    since_any = first.time - earlier[-1].time
    restarts = [sent for sent in earlier if not sent.copy or sent in receiver.timeout_burst[:1]] or earlier
    longest = first.time - restarts[-1].time if bench.accepts("rto-timer", "new-packets") else since_any
    # The timer may be set when a packet is scheduled, some time before it leaves.
    queued = bench.reaction_ns + len(earlier[-256:]) * bench.transmission_ns(connection.mtu + 128)
    if longest < least - queued or since_any > bench.latest(most):
        message = f"the timeout comes too {'early' if since_any < least else 'late'}"
        raise Broken(message, first.packet, allowed=allowed, actual=f"{since_any} ns")
    bench.run_for(connection.turnaround_ns)
    # A sender may pace the burst. It is over at a silence, and well before another timeout could come.
    over_by = first.time + least // 2
    while bench.now < (quiet := min(on_flow(first.flow, bench.now + 1)[-1].time + connection.turnaround_ns, over_by)):
        bench.run_until(quiet)
    resent = fresh_resends(connection, first.flow)
    receiver.timeout_burst = [sent for sent in resent if sent.time >= first.time]
    for sent in resent:
        sent.accounted_for = True
