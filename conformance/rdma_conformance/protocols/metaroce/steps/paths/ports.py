"""Ports that fail, drain and recover, and which pairs of them a QP uses (7.5)."""

from collections import Counter
from functools import partial
from typing import Literal, NamedTuple

from rdma_conformance.protocols.common.evidence import looked_at
from rdma_conformance.protocols.common.firmware import await_firmware
from rdma_conformance.protocols.common.peer import MAIN_QP
from rdma_conformance.protocols.metaroce.peer.lockstep import Lockstep, Locksteps, lockstep_of
from rdma_conformance.protocols.metaroce.peer.peer import connection_of
from rdma_conformance.protocols.metaroce.peer.script import Script
from rdma_conformance.protocols.metaroce.peer.sender import Outgoing
from rdma_conformance.protocols.metaroce.peer.steering import Transmission
from rdma_conformance.protocols.metaroce.steps.connections import configure
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken, NotJudged, Refused, Unsupported
from rdma_conformance.runner.steps import step
from rdma_conformance.wire.packet import Fields

End = Literal["local", "remote"]

_MOST_ROUNDS = 100
_USUAL_DEBOUNCE_NS = 5_000_000


class Pair(NamedTuple):
    local: int
    remote: int

    def __str__(self) -> str:
        return f"port {self.local} to remote port {self.remote}"


def pair_of(bench: Bench, sent: Transmission) -> Pair:
    """The remote port is -1 when the packet is addressed to none of the suite's."""
    destination = sent.packet.fields.get("ip.dst") or sent.packet["eth.dst"]
    remotes = [port for port, own in enumerate(bench.suite_ports) if destination in (own.ipv6, own.ipv4, own.mac)]
    return Pair(sent.packet.port, remotes[0] if remotes else -1)


def pairs_by_flow(lockstep: Lockstep) -> dict[int, Pair]:
    """Where each flow sent its latest packet."""
    return {sent.flow: pair_of(lockstep.bench, sent) for sent in lockstep.receiver.transmissions}


@step
def note_ports(bench: Bench) -> dict[str, int]:
    """Gives the `local` and `remote` port of the QP's first packet."""
    return pair_of(bench, lockstep_of(bench).first)._asdict()


@step
def set_link(bench: Bench, port: int, up: bool) -> None:
    """A local port loses or regains its link. The suite's acks avoid it while it is down."""
    bench.call("set_port", port=port, up=up)
    changed_at = bench.now
    bench.settle(bench.reaction_ns)
    for lockstep in bench.state(Locksteps).values():
        paths = {index for index, path in enumerate(lockstep.connection.paths) if path.port == port}
        lockstep.dead_paths = lockstep.dead_paths - paths if up else lockstep.dead_paths | paths
        lockstep.begin_recent()
        # A device may send again at once what was in flight on the link.
        lockstep.allow_resends(changed_at)


@step
def expect_port_reported_down(bench: Bench, port: int) -> None:
    """An event tells software that this port has lost its link, and no other."""

    def reported() -> set[object]:
        return {event.get("port") for event in bench.events if event["event"] == "port_down"}

    await_firmware(bench, reported)
    if reported() != {port}:
        raise Broken(
            "the loss of a link is not reported", allowed=f"port_down for port {port}", actual=str(bench.events)
        )


@step
def drain_ports(bench: Bench, ports: list[int]) -> None:
    """These local ports, and no others, may receive and not send."""
    configure(bench, drained_ports=sum(1 << port for port in ports))
    bench.settle(bench.reaction_ns)


@step
def disable_remote_ports(bench: Bench, ports: list[int]) -> None:
    """The QP must not send to these ports of the suite, and may to the others."""
    try:
        bench.call("configure", qp=MAIN_QP, settings={"disabled_remote_ports": sum(1 << port for port in ports)})
    except Refused as refusal:
        # Chapter 10 has a QP's configuration end when it is connected.
        raise Unsupported(str(refusal)) from None
    bench.settle(bench.reaction_ns)


@step
def report_ports(bench: Bench, down: list[int], also: int = 0) -> None:
    """From now on acks show every wired remote port as ready but these, and have the bits of `also` set too.

    One packet is acknowledged at once, to bring the news.
    """
    lockstep = lockstep_of(bench)
    paths = lockstep.connection.paths
    ready = {path.remote_port for path in paths} - set(down)
    lockstep.ack_fields["saeth.active_port_set"] = sum(1 << port for port in ready) | also
    lockstep.dead_paths = {index for index, path in enumerate(paths) if ready and path.remote_port in down}
    if not lockstep.in_flight:
        lockstep.post(1)
        lockstep.settle()
    if not lockstep.in_flight:
        raise NotJudged("the device sent nothing whose ack could carry an Active Port Set")
    lockstep.acknowledge(lockstep.oldest(1))
    lockstep.settle()
    lockstep.begin_recent()


@step
def expect_ports_used(bench: Bench, end: End = "local", ports: list[int] | None = None, at_least: int = 1) -> None:
    """Since the latest change, data has used all these local or remote ports, and `at_least` so many."""
    used = sorted({getattr(pair_of(bench, sent), end) for sent in lockstep_of(bench).recent})
    if len(used) < at_least or not set(ports or ()) <= set(used):
        raise Broken(f"data used too few {end} ports", allowed=ports or f"{at_least} of them", actual=used)


@step
def expect_usable_pairs(bench: Bench, not_local: list[int] | None = None, not_remote: list[int] | None = None) -> None:
    """Since the latest change, data has used only pairs of ports that are wired, and none of these ports."""
    lockstep = lockstep_of(bench)
    wired = {Pair(path.port, path.remote_port) for path in lockstep.connection.paths}
    usable = sorted(
        pair for pair in wired if pair.local not in (not_local or ()) and pair.remote not in (not_remote or ())
    )
    if not lockstep.recent:
        raise NotJudged("the device sent nothing after the change")
    for sent in lockstep.recent:
        if (pair := pair_of(bench, sent)) not in usable:
            message = f"{sent.piece} went from {pair}, which is not {'usable' if pair in wired else 'wired'}"
            raise Broken(message, sent.packet, allowed="; ".join(map(str, usable)), actual=pair)


@step
def require_ports_avoided(bench: Bench, remote: list[int]) -> None:
    """The vector is unsupported if the device still sends to these ports, as it may until a timeout (7.5.4)."""
    if any(pair_of(bench, sent).remote in remote for sent in lockstep_of(bench).recent):
        raise Unsupported("the device does not act at once on the Active Port Set")


@step
def expect_resent_on_timeout(bench: Bench, flow: int) -> None:
    """With no acks, a packet of this flow comes again within the longest RTO."""
    lockstep = lockstep_of(bench)
    lockstep.begin_recent()
    longest = bench.latest(lockstep.connection.settings["rto_max_ns"])
    if not bench.run_for(longest, lambda: any(sent.flow == flow for sent in lockstep.recent)):
        raise Broken(f"no timeout brought a packet of flow {flow} again")
    bench.settle()


@step
def expect_sending_resumes(bench: Bench) -> None:
    """The device sends data again, at the latest after the debounce time that section 7.5.7 suggests."""
    lockstep = lockstep_of(bench)
    if not bench.run_for(bench.latest(_USUAL_DEBOUNCE_NS), lambda: lockstep.recent):
        raise Broken("data is waiting and a port is ready again, yet nothing is sent")


@step
def expect_own_source(bench: Bench) -> None:
    """Every data packet has had the source addresses of the port that it left by."""
    for sent in looked_at(lockstep_of(bench).receiver.transmissions, "data packet"):
        own, packet = bench.device_ports[sent.packet.port], sent.packet
        for field, allowed in (("eth.src", [own.mac]), ("ip.src", [own.ipv6, own.ipv4])):
            if field in packet.fields and packet[field] not in allowed:
                raise Broken(
                    f"{sent.piece} left port {packet.port} with another's address",
                    packet,
                    field=field,
                    allowed="the address of that port",
                )


@step
def expect_even_ports(bench: Bench, ports: int) -> None:
    """The flows in use are spread over the first so many ports, none of which has two more than another."""
    flows = Counter(pair.local for pair in looked_at(pairs_by_flow(lockstep_of(bench)), "flow in use").values())
    counts = [flows[port] for port in range(ports)]
    if max(counts) - min(counts) > 1:
        raise Broken("the ports have unequal numbers of flows", allowed="a difference of 1 at most", actual=counts)


@step
def transfer_held(bench: Bench, packets: int) -> None:
    """Post a write and acknowledge all that comes. Every packet has to come without a timeout, so none was lost."""
    lockstep = lockstep_of(bench)
    lockstep.begin_recent()
    lockstep.post(packets)
    lockstep.settle()
    request = lockstep.connection.requests.posted[-1]
    if not lockstep.rounds_until(lambda: request.delivered, _MOST_ROUNDS):
        missing = packets - len(request.accepted)
        raise Broken(f"{missing} of {packets} packets did not come, although all that came were acknowledged")


@step
def expect_reported_ports(bench: Bench, ready: list[int], not_ready: list[int]) -> None:
    """The Active Port Set of the device's latest ack has the bits of the `ready` ports, and not those of the others."""
    acks, field = connection_of(bench).sender.acks, "saeth.active_port_set"
    if not acks:
        raise NotJudged("no ack came")
    for port in (*ready, *not_ready):
        if bool(acks[-1][field] >> port & 1) != (port in ready):
            state = "ready" if port in ready else "down"
            raise Broken(
                f"port {port} is {state}, and an ack shows the opposite",
                acks[-1],
                field=field,
                allowed=f"a set in which port {port} is {state}",
            )


@step
def inject_by_path(bench: Bench, message: str, paths: list[int], stranger: bool = False) -> None:
    """The message's packets arrive by these paths in turn, asking for an ack; a `stranger` has a new address."""
    script = bench.state(Script)
    (target,) = script.named([message])
    bench.settle()
    script.begin([(target, packet) for packet in target.packets])

    def send(packet: Outgoing, path: int, source: Fields, marks: Fields) -> None:
        script.send(target, packet, "accepted", source | marks, path=path)

    for turn, packet in enumerate(target.packets):
        path = paths[turn % len(paths)]
        source = target.connection.stranger_fields(path) if stranger else {}
        script.resends[packet] = partial(send, packet, path, source)
        send(packet, path, source, {})


@step
def expect_ack_to_source(bench: Bench, path: int, stranger: bool = False) -> None:
    """The device's latest ack is addressed to the suite's end of this path, or to the `stranger` there."""
    connection = connection_of(bench)
    if not connection.sender.acks:
        raise NotJudged("no ack came")
    own, ack = connection.address_fields("src", connection.paths[path].suite), connection.sender.acks[-1]
    layer = "ip" if "ip.dst" in ack.fields else "eth"
    source, field = (connection.stranger_fields(path) if stranger else own)[f"{layer}.src"], f"{layer}.dst"
    if ack[field] != source:
        raise Broken(
            "an ack does not go to the address from which the data came",
            ack,
            field=field,
            allowed="the source address of the data",
        )


@step
def ack_as_stranger(bench: Bench) -> None:
    """From now on the suite's acks come from an address that the QP was never given."""
    lockstep = lockstep_of(bench)
    lockstep.ack_fields |= lockstep.connection.stranger_fields()
