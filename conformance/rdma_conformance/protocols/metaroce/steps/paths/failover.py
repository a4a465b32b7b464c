"""Where flows start, and where they move when a port fails (5.4, 7.5.3, 7.5.4)."""

from itertools import takewhile

from rdma_conformance.protocols.common.checks import expect_equal, require_limits
from rdma_conformance.protocols.metaroce.peer.lockstep import Lockstep, Locksteps
from rdma_conformance.protocols.metaroce.steps.congestion.opening import connect_in_lockstep
from rdma_conformance.protocols.metaroce.steps.paths.entropy import entropy_changes
from rdma_conformance.protocols.metaroce.steps.paths.ports import End, Pair, pair_of, pairs_by_flow
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken, NotJudged, Unsupported
from rdma_conformance.runner.steps import step

_ENOUGH_MOVES = 12
_MOVES_OF_SLACK = 1
"""Section 5.4 has the limit both reached and exceeded."""


@step
def start_many_qps(bench: Bench, locksteps: Locksteps, qps: int, ports: int, flows: int) -> list[int]:
    """Connect so many QPs in lockstep, and have each put about one packet on each flow. Gives each one's first port."""
    require_limits(bench, max_qps=qps)
    for number in range(qps):
        connect_in_lockstep(bench, 2 * flows, flows, {"fast_start_burst": 1}, ports=ports, qp=f"qp{number}")
    _send_on_all(locksteps, 2 * flows)
    return [lockstep.first.packet.port for lockstep in locksteps.values()]


@step
def expect_consecutive_ports(locksteps: Locksteps, ports: int) -> None:
    """Each QP's flows take consecutive ports from a base of its own. That is optional: if not, it is unsupported."""
    placements = map(pairs_by_flow, locksteps.values())
    bases = [{(pair.local - flow) % ports for flow, pair in pairs.items()} for pairs in placements]
    if any(len(base) > 1 for base in bases) or len(set().union(*bases)) == 1:
        raise Unsupported("the device assigns flows to ports in another way")


@step
def note_failover(first: Lockstep, locksteps: Locksteps, port: int) -> list[int]:
    """With this port down, every QP sends again. Gives the ports to which its flows have moved."""
    before = [pairs_by_flow(lockstep) for lockstep in locksteps.values()]
    _send_on_all(locksteps, 2 * first.settings["tx_flow_count"])
    moves = [
        now[flow].local
        for earlier, now in zip(before, map(pairs_by_flow, locksteps.values()), strict=True)
        for flow, pair in earlier.items()
        if pair.local == port != now[flow].local
    ]
    if len(moves) < _ENOUGH_MOVES:
        raise Unsupported(f"the device moved only {len(moves)} flows, too few to show how it chooses")
    return moves


@step
def expect_varied_ports(bench: Bench, chosen: list[int], not_all: int | None = None) -> None:
    """The ports that the flows of many QPs have `chosen` are not all this one or, by default, all any one."""
    if len(set(chosen)) == 1 and not_all in (None, chosen[0]):
        message = f"all {len(chosen)} flows, on many QPs, took the same port"
        raise Broken(message, allowed="several ports", actual=chosen[0])


@step
def expect_end_kept(lockstep: Lockstep, end: End) -> None:
    """Each flow that has changed its pair of ports has kept this end of it."""
    latest: dict[int, Pair] = {}
    moved = False
    for sent in lockstep.receiver.transmissions:
        now = pair_of(lockstep, sent)
        before, latest[sent.flow] = latest.get(sent.flow, now), now
        moved |= before != now
        message = f"flow {sent.flow} gave up its {end} port, which works"
        expect_equal(getattr(now, end), getattr(before, end), message, sent.packet)
    if not moved:
        raise Unsupported("the device moved no flow")


@step
def expect_migration(lockstep: Lockstep, limit: int) -> None:
    """With no acks, a flow takes another pair of ports after about `limit` changes of entropy."""
    first = lockstep.whole_flow()[0]
    home, copies = pair_of(lockstep, first), first.piece.copies
    for _ in range((limit + _MOVES_OF_SLACK + 1) * (lockstep.settings["rto_entropy_retries"] + 1)):
        lockstep.await_timeout()
        if pair_of(lockstep, copies[-1]) != home:
            break
    stayed = list(takewhile(lambda sent: pair_of(lockstep, sent) == home, copies))
    if (has_stayed := stayed == copies) or entropy_changes(stayed) < limit - _MOVES_OF_SLACK:
        message = f"the flow from {home} tried too {'many' if has_stayed else 'few'} entropy values on those ports"
        raise Broken(message, copies[: len(stayed) + 1][-1].packet, allowed=limit, actual=entropy_changes(stayed))


def _send_on_all(locksteps: Locksteps, packets: int) -> None:
    for lockstep in locksteps.values():
        lockstep.post(packets)
        lockstep.acknowledge_flows()
    next(reversed(locksteps.values())).settle()
    if not all(lockstep.in_flight for lockstep in locksteps.values()):
        raise NotJudged("a QP sent nothing of what was posted")
