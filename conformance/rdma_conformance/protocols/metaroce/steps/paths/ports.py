"""Ports that fail, drain and recover, and which pairs of them a QP uses (7.5)."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from rdma_conformance.protocols.common.checks import expect_fields, looked_at, needed
from rdma_conformance.protocols.common.sequence import one_of
from rdma_conformance.protocols.metaroce.peer.link import goes_to
from rdma_conformance.protocols.metaroce.peer.lockstep import Lockstep, Locksteps
from rdma_conformance.protocols.metaroce.peer.steering import Transmission
from rdma_conformance.protocols.metaroce.steps.congestion.opening import post_packets
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken, Unsupported
from rdma_conformance.runner.steps import step

End = Literal["local", "remote"]


class Pair(NamedTuple):
    local: int
    remote: int

    def __str__(self) -> str:
        return f"port {self.local} to remote port {self.remote}"


def pair_of(lockstep: Lockstep, sent: Transmission) -> Pair:
    """The remote port is -1 when the packet is addressed to none of the suite's."""
    remotes = (port for port, own in enumerate(lockstep.bench.suite_ports) if goes_to(sent.packet, own))
    return Pair(sent.packet.port, next(remotes, -1))


def pairs_by_flow(lockstep: Lockstep) -> dict[int, Pair]:
    """Where each flow sent its latest packet."""
    return {sent.flow: pair_of(lockstep, sent) for sent in lockstep.receiver.transmissions}


@step
def note_ports(lockstep: Lockstep) -> dict[str, int]:
    """Gives the `local` and `remote` port of the QP's first packet."""
    return pair_of(lockstep, lockstep.first)._asdict()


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
    used = sorted({getattr(pair_of(lockstep, sent), end) for sent in lockstep.recent})
    if len(used) < at_least or not set(ports or ()) <= set(used):
        raise Broken(f"data used too few {end} ports", allowed=ports or f"{at_least} of them", actual=used)


@step
def expect_usable_pairs(lockstep: Lockstep, not_local: Sequence[int] = (), not_remote: Sequence[int] = ()) -> None:
    """Since the latest change, data has used only pairs of ports that are wired, and none of these ports."""
    wired = {Pair(path.port, path.remote_port) for path in lockstep.connection.paths}
    usable = sorted(pair for pair in wired if pair.local not in not_local and pair.remote not in not_remote)
    for sent in needed(lockstep.recent, "the device sent nothing after the change"):
        if (pair := pair_of(lockstep, sent)) not in usable:
            message = f"{sent.piece} went from {pair}, which is not {'usable' if pair in wired else 'wired'}"
            raise Broken(message, sent.packet, allowed=one_of(usable), actual=pair)


@step
def require_ports_avoided(lockstep: Lockstep, remote: list[int]) -> None:
    """The vector is unsupported if the device still sends to these ports, as it may until a timeout (7.5.4)."""
    if any(pair_of(lockstep, sent).remote in remote for sent in lockstep.recent):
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
    flows = Counter(pair.local for pair in looked_at(pairs_by_flow(lockstep), "flow in use").values())
    counts = [flows[port] for port in range(ports)]
    if max(counts) - min(counts) > 1:
        raise Broken("the ports have unequal numbers of flows", allowed="a difference of 1 at most", actual=counts)
