"""Making QPs and tags, and setting them up."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal, TypedDict, Unpack

from rdma_conformance.devices.base import Op
from rdma_conformance.protocols.common.checks import require_feature, require_limits
from rdma_conformance.protocols.common.endpoint import Settings
from rdma_conformance.protocols.common.peer import MAIN_QP
from rdma_conformance.protocols.metaroce import settings as known_settings
from rdma_conformance.protocols.metaroce.peer import psp
from rdma_conformance.protocols.metaroce.peer.connection import Connection
from rdma_conformance.protocols.metaroce.peer.link import Path, Tag
from rdma_conformance.protocols.metaroce.peer.peer import MetaRocePeer, connection_of
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Unsupported
from rdma_conformance.runner.steps import core_step, public_step, step

Encapsulation = Literal["ipv6", "ipv4", "psp", "ipv6_no_udp", "ipv4_no_udp", "ethernet", "esun"]

_ENCAPSULATIONS = ("ipv6", "ipv4", "ipv6_no_udp", "ipv4_no_udp", "esun", "ethernet", "psp")
_FIRST_PEER_QPN = 0xA1B2C3
_SMALLEST_LISTED_MTU = 1024
_MSN_BITS = 16


class Route(TypedDict, total=False):
    """How a QP's packets are carried. The step `connect` describes each."""

    encapsulation: Encapsulation | None
    mtu: int | None
    ports: int
    wiring: Sequence[Sequence[int]] | None
    tags: Sequence[int]


class Options(Route, total=False):
    state: Literal["reset", "init", "rtr", "rts"]
    create: Op | None
    tag_create: Sequence[Op]
    peer_qpn: int | None


@core_step
def configure(bench: Bench, qp: str | None = None, **settings: Any) -> None:
    """Settings of the whole device apply to the QPs that are connected afterwards."""
    if qp:
        connection = connection_of(bench, qp)
        bench.call("configure", qp=qp, settings=settings)
        connection.settings = known_settings.changed(connection.settings, settings)
        return
    bench.call("configure", settings=settings)
    peer = bench.state(MetaRocePeer)
    peer.device_settings = known_settings.changed(peer.device_settings, settings)


def open_connection(
    bench: Bench,
    qp: str = MAIN_QP,
    settings: Settings | None = None,
    qp_settings: Settings | None = None,
    **options: Unpack[Options],
) -> Connection:
    """Create a QP and connect it to the suite, with no setting but those given. The step `connect` describes them."""
    peer, profile = bench.state(MetaRocePeer), bench.profile
    scopes = profile.catalogue.names["settings"]
    device_wide = {name: value for name, value in (settings or {}).items() if "device" in scopes[name]["scope"]}
    if device_wide:
        configure(bench, **device_wide)
    carrier = _encapsulation(bench, options.get("encapsulation"))
    own: Settings = {"mtu": choose_mtu(bench, options.get("mtu")), **(psp.USUAL_SETTINGS if carrier == "psp" else {})}
    own |= _first_msns(bench)
    own |= {name: value for name, value in (settings or {}).items() if name not in device_wide} | (qp_settings or {})
    paths = _paths(bench, options.get("wiring") or [(port, port) for port in range(options.get("ports", 1))])
    if options.get("wiring"):
        own["remote_ports"] = [path.remote_port for path in paths]
    if carrier == "psp":
        bench.watch.learn_keys(psp.keys_by_spi(own))

    create, tag_create = options.get("create") or {}, dict(enumerate(options.get("tag_create", ())))
    qpn = bench.call("create_qp", qp=qp, **create)["qpn"]
    numbering = {0: Tag(0, qp)}
    numbering[0].restart(create.get("settings", {}) | own)
    for index, number in enumerate(options.get("tags", ())):
        numbering[number] = _create_tag(bench, qp, number, tag_create.get(index, {}))

    if (peer_qpn := options.get("peer_qpn")) is None:
        peer_qpn = bench.background.suite_qpn(len(peer.connections), plain=_FIRST_PEER_QPN + len(peer.connections))
    in_force = known_settings.changed(peer.device_settings, own)
    connection = Connection(bench, qp, qpn, peer_qpn, carrier, paths, numbering, in_force)
    connection.arguments = {"qp": qp, "peer_qpn": peer_qpn, "encapsulation": carrier, "settings": own}
    family = "ipv4" if carrier.startswith("ipv4") else "ipv6"
    connection.arguments["paths"] = [path.suite.path(path.port, family) for path in paths]
    return _connect(connection, options.get("state", "rts"))


@public_step
def reconnect(old: Connection, qp_settings: Settings | None = None, reset: bool = True) -> None:
    """Return the QP to Reset, unless `reset` is false, and connect it again. All its sequence numbers restart."""
    bench, own = old.bench, old.arguments["settings"] | (qp_settings or {})
    if reset:
        bench.call("set_state", qp=old.name, state="reset")
    bench.on_completion.remove(old.requests.take_completion)
    tags = {number: Tag(number, tag.name) for number, tag in old.tags.items()}
    tags[0].restart(own)
    in_force = known_settings.changed(old.settings, own)
    _connect(replace(old, tags=tags, settings=in_force, arguments=old.arguments | {"settings": own}), "rts")


@step
def restart_tag(connection: Connection, tag: int) -> None:
    """Return one tag to Reset and establish it again, numbering from 0."""
    connection.control("reset_tag", qp=connection.tags[tag].name)
    connection.tags[tag].restart({})
    connection.receiver.restart_tag(tag)


def _first_msns(bench: Bench) -> dict[str, int]:
    starts = {"initial_tx_msn": bench.background.sending, "initial_rx_msn": bench.background.receiving}
    return {name: msn for name, start in starts.items() if (msn := start.number(_MSN_BITS))}


def _connect(connection: Connection, state: str) -> Connection:
    bench = connection.bench
    bench.state(MetaRocePeer).add(connection)
    if state != "reset":
        result = bench.call("connect", **connection.arguments, **({} if state == "rts" else {"state": state}))
        if connection.encapsulation == "psp":
            connection.settings |= psp.chosen_by_device(result, connection.settings)
            bench.watch.learn_keys(psp.keys_by_spi(connection.settings))
    return connection


def _create_tag(bench: Bench, qp: str, number: int, arguments: Op) -> Tag:
    require_feature(bench, "tags")
    tag = Tag(number, f"{qp}.{number}")
    tag.restart(arguments.get("settings", {}))
    bench.call("create_qp", qp=tag.name, parent=qp, tag=number, **arguments)
    return tag


def _encapsulation(bench: Bench, wanted: str | None) -> str:
    chosen = wanted or next((name for name in _ENCAPSULATIONS if name in bench.profile.features), "ipv6")
    require_feature(bench, chosen)
    return chosen


def choose_mtu(bench: Bench, wanted: int | None) -> int:
    offered: list[int] = bench.profile["mtus"]
    if wanted is None:
        return min((mtu for mtu in offered if mtu >= _SMALLEST_LISTED_MTU), default=max(offered))
    if wanted not in offered:
        raise Unsupported(f"the profile's mtus lack {wanted}")
    return wanted


def _paths(bench: Bench, pairs: Sequence[Sequence[int]]) -> list[Path]:
    require_limits(bench, ports=1 + max(max(pair) for pair in pairs))
    return [Path(port, remote, bench.device_ports[port], bench.suite_ports[remote]) for port, remote in pairs]
