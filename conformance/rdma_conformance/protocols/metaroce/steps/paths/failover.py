"""Where flows start, and where they move when a port fails (5.4, 7.5.3, 7.5.4)."""

import itertools
from collections import Counter

from rdma_conformance.protocols.common.evidence import require_limits
from rdma_conformance.protocols.metaroce.peer.lockstep import Locksteps, lockstep_of
from rdma_conformance.protocols.metaroce.steps.congestion.opening import connect_in_lockstep
from rdma_conformance.protocols.metaroce.steps.paths.ports import End, Pair, pair_of, pairs_by_flow
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken, NotJudged, Unsupported
from rdma_conformance.runner.steps import step

_ENOUGH_MOVES = 12
_MOVES_OF_SLACK = 1
"""Section 5.4 has the limit both reached and exceeded."""


@step
def start_many_qps(bench: Bench, qps: int, ports: int, flows: int) -> None:
    """Connect so many QPs in lockstep, and have each put about one packet on each of its flows."""
    require_limits(bench, max_qps=qps)
    for number in range(qps):
        connect_in_lockstep(bench, 2 * flows, flows, {"fast_start_burst": 1}, ports=ports, qp=f"qp{number}")
    _send_on_all(bench, 2 * flows)


@step
def expect_varied_first_port(bench: Bench) -> None:
    """The QPs do not all begin on the same port."""
    firsts = {lockstep.first.packet.port for lockstep in bench.state(Locksteps).values()}
    if len(firsts) == 1:
        raise Broken(f"all {len(bench.state(Locksteps))} QPs began on port {firsts.pop()}")


@step
def expect_consecutive_ports(bench: Bench, ports: int) -> None:
    """Each QP's flows take consecutive ports from a base of its own. That is optional: if not, it is unsupported."""
    bases = [
        {(pair.local - flow) % ports for flow, pair in pairs_by_flow(lockstep).items()}
        for lockstep in bench.state(Locksteps).values()
    ]
    if any(len(base) > 1 for base in bases) or len(set().union(*bases)) == 1:
        raise Unsupported("the device assigns flows to ports in another way")


@step
def note_failover(bench: Bench, port: int) -> list[int]:
    """With this port down, every QP sends again. Gives the ports to which its flows have moved."""
    locksteps = bench.state(Locksteps).values()
    before = [pairs_by_flow(lockstep) for lockstep in locksteps]
    _send_on_all(bench, 2 * lockstep_of(bench).connection.settings["tx_flow_count"])
    moves = [
        now[flow].local
        for earlier, now in zip(before, map(pairs_by_flow, locksteps), strict=True)
        for flow, pair in earlier.items()
        if pair.local == port != now[flow].local
    ]
    if len(moves) < _ENOUGH_MOVES:
        raise Unsupported(f"the device moved only {len(moves)} flows, too few to show how it chooses")
    return moves


@step
def expect_moves(bench: Bench, moves: list[int], not_all_to: int | None = None) -> None:
    """The flows did not all move to this port or, by default, to any one port."""
    ((favourite, count),) = Counter(moves).most_common(1)
    if count == len(moves) and not_all_to in (None, favourite):
        raise Broken(f"all {count} flows that failed over, on many QPs, went to port {favourite}")


@step
def expect_end_kept(bench: Bench, end: End) -> None:
    """Each flow that has changed its pair of ports has kept this end of it."""
    latest: dict[int, Pair] = {}
    moved = False
    for sent in lockstep_of(bench).receiver.transmissions:
        now = pair_of(bench, sent)
        before, latest[sent.flow] = latest.get(sent.flow, now), now
        moved |= before != now
        if getattr(before, end) != getattr(now, end):
            message = f"flow {sent.flow} gave up its {end} port, which works"
            raise Broken(message, sent.packet, allowed=before, actual=now)
    if not moved:
        raise Unsupported("the device moved no flow")


@step
def expect_migration(bench: Bench, limit: int) -> None:
    """With no acks, a flow takes another pair of ports after about `limit` changes of entropy."""
    lockstep = lockstep_of(bench)
    if not lockstep.in_flight:
        raise NotJudged("the device has nothing in flight")
    first, retries = lockstep.in_flight[0], lockstep.connection.settings["rto_entropy_retries"]
    home, most = pair_of(bench, first), (limit + _MOVES_OF_SLACK + 1) * (retries + 1)
    for _ in range(most):
        lockstep.await_timeout()
        if pair_of(bench, first.piece.copies[-1]) != home:
            break
    stayed = list(itertools.takewhile(lambda sent: pair_of(bench, sent) == home, first.piece.copies))
    changes = sum(earlier.entropy != later.entropy for earlier, later in itertools.pairwise(stayed))
    if len(stayed) == len(first.piece.copies):
        raise Broken(f"the flow still goes from {home} after {most} timeouts", stayed[-1].packet, allowed=limit)
    if changes < limit - _MOVES_OF_SLACK:
        message = f"the flow left {home} after {changes} changes of entropy"
        raise Broken(message, first.piece.copies[len(stayed)].packet, allowed=limit, actual=changes)


def _send_on_all(bench: Bench, packets: int) -> None:
    locksteps = list(bench.state(Locksteps).values())
    for lockstep in locksteps:
        lockstep.post(packets)
        for flow, count in lockstep.windows.items():
            lockstep.acknowledge(lockstep.oldest(count, flow))
    locksteps[-1].settle()
    if not all(lockstep.in_flight for lockstep in locksteps):
        raise NotJudged("a QP sent nothing of what was posted")
