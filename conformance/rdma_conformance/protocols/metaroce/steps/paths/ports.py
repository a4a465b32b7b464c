"""Which pairs of ports a QP uses, and where its flows move when a port fails, drains or recovers (5.4, 7.5)."""

from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from typing import Literal, NamedTuple

from rdma_conformance.protocols.common.checks import expect_equal, expect_fields, looked_at, needed, require_limits
from rdma_conformance.protocols.common.sequence import one_of
from rdma_conformance.protocols.metaroce.peer.link import goes_to
from rdma_conformance.protocols.metaroce.peer.lockstep import Lockstep, Locksteps
from rdma_conformance.protocols.metaroce.peer.steering import Transmission
from rdma_conformance.protocols.metaroce.steps.congestion.opening import connect_in_lockstep, post_packets
from rdma_conformance.protocols.metaroce.steps.paths.entropy import entropy_changes
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken, NotJudged, Unsupported
from rdma_conformance.runner.steps import step

End = Literal["local", "remote"]

_ENOUGH_MOVES = 12
_MOVES_OF_SLACK = 1
"""Section 5.4 has the limit both reached and exceeded."""


class Pair(NamedTuple):
    local: int
    remote: int

    def __str__(self) -> str:
        return f"port {self.local} to remote port {self.remote}"


def _pair_of(lockstep: Lockstep, sent: Transmission) -> Pair:
    """The remote port is -1 when the packet is addressed to none of the suite's."""
    remotes = (port for port, own in enumerate(lockstep.bench.suite_ports) if goes_to(sent.packet, own))
    return Pair(sent.packet.port, next(remotes, -1))


def _pairs_by_flow(lockstep: Lockstep) -> dict[int, Pair]:
    """Where each flow sent its latest packet."""
    return {sent.flow: _pair_of(lockstep, sent) for sent in lockstep.receiver.transmissions}


@step
def note_ports(lockstep: Lockstep) -> dict[str, int]:
    """Gives the `local` and `remote` port of the QP's first packet."""
    return _pair_of(lockstep, lockstep.first)._asdict()


@step
def set_link(bench: Bench, locksteps: Locksteps, port: int, up: bool) -> None:
    """A local port loses or regains its link. The suite's acks avoid it while it is down."""
    bench.call("set_port", port=port, up=up)
    changed_at = bench.now
    bench.settle(bench.reaction_ns)
    for lockstep in locksteps.values():
        paths = {index for index, path in enumerate(lockstep.connection.paths) if path.port == port}
        dead = lockstep.receiver.dead_paths
        lockstep.receiver.dead_paths = dead - paths if up else dead | paths
        lockstep.begin_recent()
        # A device may send again at once what was in flight on the link.
        lockstep.allow_resends(changed_at)


@step
def report_ports(lockstep: Lockstep, down: list[int], also: int = 0) -> None:
    """From now on acks show every wired remote port as ready but these, and have the bits of `also` set too.

    One packet is acknowledged at once, to bring the news.
    """
    paths = lockstep.connection.paths
    ready = {path.remote_port for path in paths} - set(down)
    lockstep.receiver.ack_fields["saeth.active_port_set"] = sum(1 << port for port in ready) | also
    lockstep.receiver.dead_paths = {index for index, path in enumerate(paths) if ready and path.remote_port in down}
    if not lockstep.in_flight:
        post_packets(lockstep, 1)
    lockstep.acknowledge(lockstep.oldest(1))
    lockstep.settle()
    lockstep.begin_recent()


@step
def expect_ports_used(
    lockstep: Lockstep, end: End = "local", ports: list[int] | None = None, at_least: int = 1
) -> None:
    """Since the latest change, data has used all these local or remote ports, and `at_least` so many."""
    used = sorted({getattr(_pair_of(lockstep, sent), end) for sent in lockstep.recent})
    if len(used) < at_least or not set(ports or ()) <= set(used):
        raise Broken(f"data used too few {end} ports", allowed=ports or f"{at_least} of them", actual=used)


@step
def expect_usable_pairs(lockstep: Lockstep, not_local: Sequence[int] = (), not_remote: Sequence[int] = ()) -> None:
    """Since the latest change, data has used only pairs of ports that are wired, and none of these ports."""
    wired = {Pair(path.port, path.remote_port) for path in lockstep.connection.paths}
    usable = sorted(pair for pair in wired if pair.local not in not_local and pair.remote not in not_remote)
    for sent in needed(lockstep.recent, "the device sent nothing after the change"):
        if (pair := _pair_of(lockstep, sent)) not in usable:
            message = f"{sent.piece} went from {pair}, which is not {'usable' if pair in wired else 'wired'}"
            raise Broken(message, sent.packet, allowed=one_of(usable), actual=pair)


@step
def require_ports_avoided(lockstep: Lockstep, remote: list[int]) -> None:
    """The vector is unsupported if the device still sends to these ports, as it may until a timeout (7.5.4)."""
    if any(_pair_of(lockstep, sent).remote in remote for sent in lockstep.recent):
        raise Unsupported("the device does not act at once on the Active Port Set")


@step
def expect_own_source(lockstep: Lockstep) -> None:
    """Every data packet has had the source addresses of the port that it left by."""
    for sent in looked_at(lockstep.receiver.transmissions, "data packet"):
        own = lockstep.connection.address_fields("src", lockstep.bench.device_ports[sent.packet.port])
        expect_fields(sent.packet, {field: address for field, address in own.items() if field in sent.packet.fields})


@step
def expect_even_ports(lockstep: Lockstep, ports: int) -> None:
    """The flows in use are spread over the first so many ports, none of which has two more than another."""
    flows = Counter(pair.local for pair in looked_at(_pairs_by_flow(lockstep), "flow in use").values())
    counts = [flows[port] for port in range(ports)]
    if max(counts) - min(counts) > 1:
        raise Broken("the ports have unequal numbers of flows", allowed="a difference of 1 at most", actual=counts)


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
    placements = map(_pairs_by_flow, locksteps.values())
    bases = [{(pair.local - flow) % ports for flow, pair in pairs.items()} for pairs in placements]
    if any(len(base) > 1 for base in bases) or len(set().union(*bases)) == 1:
        raise Unsupported("the device assigns flows to ports in another way")


@step
def note_failover(first: Lockstep, locksteps: Locksteps, port: int) -> list[int]:
    """With this port down, every QP sends again. Gives the ports to which its flows have moved."""
    before = [_pairs_by_flow(lockstep) for lockstep in locksteps.values()]
    _send_on_all(locksteps, 2 * first.settings["tx_flow_count"])
    moves = [
        now[flow].local
        for earlier, now in zip(before, map(_pairs_by_flow, locksteps.values()), strict=True)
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
        now = _pair_of(lockstep, sent)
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
    home, copies = _pair_of(lockstep, first), first.piece.copies
    for _ in range((limit + _MOVES_OF_SLACK + 1) * (lockstep.settings["rto_entropy_retries"] + 1)):
        lockstep.await_timeout()
        if _pair_of(lockstep, copies[-1]) != home:
            break
    stayed = list(takewhile(lambda sent: _pair_of(lockstep, sent) == home, copies))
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
