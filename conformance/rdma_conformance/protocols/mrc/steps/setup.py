"""Connecting QPs and changing settings."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal

from rdma_conformance.protocols.common.checks import require_feature, require_limits, unsupported_if_refused
from rdma_conformance.protocols.common.peer import MAIN_QP
from rdma_conformance.protocols.mrc import constants
from rdma_conformance.protocols.mrc.peer.node import Connection, Encapsulation, Node
from rdma_conformance.protocols.mrc.peer.peer import MrcPeer, responder_of
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken, Refused, Unsupported
from rdma_conformance.runner.steps import core_step, step

_FIRST_PEER_QPN = 0x120345
_PEER_QPN_STRIDE = 0x010111
_QPN_MASK = 0xFFFFFF
_PSN_BITS = 24
_IDLE_TIMEOUT = 14
"""17 ms: long enough to stay out of a scenario that is not about the timer."""
_LONGEST_TIMEOUT = 24
_LIMITS = {"mpr": "max_mpr", "mpr_dest": "max_mpr", "max_wimm": "max_wimm", "max_wimm_dest": "max_wimm"}
_MPRS = ("mpr", "mpr_dest")
_REQUESTER_SETTINGS = ("timeout", "sq_psn")


@core_step
def connect(
    bench: Bench,
    qp: str = MAIN_QP,
    encapsulation: Encapsulation | None = None,
    mtu: int | None = None,
    ports: int = 1,
    state: Literal["init", "rtr", "rts"] = "rts",
    window: int | None = None,
    settings: dict[str, Any] | None = None,
    send_cq: str | None = None,
    recv_cq: str | None = None,
    pd: int = 0,
) -> dict[str, int]:
    """The QP gets the profile's smallest MPR, and trim NACKs if the device has them.

    If the QP exists already, it is connected again. By default its timeout is too long to expire during an ordinary
    test. To test timeouts, give the setting `timeout` a number, or give it `short` for the shortest timeout that is
    well above the device's reaction time. `send_cq` and `recv_cq` name completion queues that the step `call` has
    created.
    `pd` is the protection domain of the QP.
    """
    node, peer = bench.state(Node), bench.state(MrcPeer)
    encapsulation, mtu = encapsulation or node.default_encapsulation, mtu or node.default_mtu
    if window and window * (mtu + constants.WRITE_OVERHEAD) > bench.profile["initial_window"]:
        raise Unsupported(f"the vector needs an initial_window of {window} packets")
    background = bench.background
    first_psns = {"sq_psn": background.sending.number(_PSN_BITS), "rq_psn": background.receiving.number(_PSN_BITS)}
    timeout = _LONGEST_TIMEOUT if background.long_timers else _IDLE_TIMEOUT
    settings = {"mtu": mtu, "timeout": timeout} | first_psns | (settings or {})
    if settings["timeout"] == "short":
        settings["timeout"] = _short(bench)
    settings = dict.fromkeys(_MPRS, bench.profile["mpr_resolution"]) | _in_both_directions(bench, settings)
    if "requester" not in bench.profile.roles:
        settings = {name: value for name, value in settings.items() if name not in _REQUESTER_SETTINGS}
    if not bench.profile["max_wimm"]:
        settings = {"max_wimm": 0, "max_wimm_dest": 0} | settings
    settings = {name: value for name, value in settings.items() if value != node.settings[name]}
    earlier = node.connections.get(qp)
    _require_offered(bench, encapsulation, ports, len(node.connections) + (earlier is None), settings)
    resources = {name: value for name, value in (("send_cq", send_cq), ("recv_cq", recv_cq), ("pd", pd)) if value}
    qpn = earlier.qpn if earlier else bench.call("create_qp", qp=qp, **resources)["qpn"]
    index = len(peer.by_qpn)
    peer_qpn = background.suite_qpn(index, plain=_FIRST_PEER_QPN + _PEER_QPN_STRIDE * index & _QPN_MASK)
    paths = [node.path(encapsulation, port) for port in range(ports)]
    arguments = {"qp": qp, "peer_qpn": peer_qpn, "encapsulation": encapsulation, "paths": paths, "settings": settings}
    bench.call("connect", **arguments, **({} if state == "rts" else {"state": state}))
    peer.add(Connection(qp, qpn, peer_qpn, encapsulation, ports, node.settings | settings))
    if peer.base_rtt:
        responder_of(bench, qp).policy.rtt = peer.base_rtt + 2 * constants.TICK_NS
    return {"qpn": qpn, "peer_qpn": peer_qpn, "mtu": mtu}


@step
def expect_connect_accepted(bench: Bench, **arguments: Any) -> None:
    """A QP can be connected with these arguments, which the profile calls for: `unsupported` does not hold either."""
    with _as_reported():
        connect(bench, **arguments)


@step
def expect_control_accepted(bench: Bench, call: str, arguments: dict[str, Any]) -> None:
    """A controller call that the profile calls for is carried out: `unsupported` does not hold either."""
    with _as_reported():
        bench.call("control", call=call, arguments=arguments)


@step
def expect_connect_refused(bench: Bench, **arguments: Any) -> None:
    """A QP cannot be connected with these arguments."""
    try:
        connect(bench, "refused", **arguments)
    except Refused:
        bench.call("destroy_qp", qp="refused")
        return
    raise Broken(f"a QP was connected with {arguments}", allowed="refused", actual="accepted")


@core_step
def configure(bench: Bench, qp: str | None = None, **settings: Any) -> None:
    """mrc.h sets a QP's attributes only on the way to RTS, so a connected QP may refuse a change.

    The test is then unsupported.
    """
    node = bench.state(Node)
    _require_features(bench, settings)
    code_points = [value for name, value in (node.settings | settings).items() if name.startswith("dscp_")]
    if any(name.startswith("dscp_") and code_points.count(value) > 1 for name, value in settings.items()):
        raise Unsupported("the vector would give two classes one code point, since the profile has another default")
    with unsupported_if_refused("this change on a connected QP", may_refuse=bool(qp)):
        bench.call("configure", settings=settings, **({"qp": qp} if qp else {}))
    (node.connection(qp).settings if qp else node.settings).update(settings)
    bench.settle()


@contextmanager
def _as_reported() -> Iterator[None]:
    try:
        yield
    except Unsupported as answer:
        raise Broken(f"the profile reports this capability, but {answer}", allowed="accepted") from None


def _in_both_directions(bench: Bench, settings: dict[str, Any]) -> dict[str, Any]:
    """mrc.h has one flag for trim NACKs and one for service time. Each turns the capability off at both ends."""
    paired = dict(settings)
    for own, usual in (("trim_nack", True), ("service_time", False)):
        if own in bench.profile.features:
            peers = f"peer_{own}"
            both = settings.get(own, settings.get(peers, usual))
            paired = {own: both, peers: both} | paired
            if paired[own] != paired[peers]:
                require_feature(bench, "separate_directions")
    return paired


def _short(bench: Bench) -> int:
    serialisation = 16 * bench.transmission_ns(bench.state(Node).default_mtu)
    least_ns = max(64_000, 16 * bench.reaction_ns, 4 * serialisation)
    return int(max(bench.profile["min_timeout"], (least_ns // constants.TIMEOUT_UNIT_NS).bit_length()))


def _require_offered(bench: Bench, encapsulation: str, planes: int, qps: int, settings: dict[str, Any]) -> None:
    profile = bench.profile
    _require_features(bench, settings)
    require_feature(bench, encapsulation)
    if settings.get("mtu", bench.state(Node).settings["mtu"]) not in profile["mtus"]:
        raise Unsupported(f"the profile lacks the MTU {settings.get('mtu', 4096)}")
    if settings.get("timeout", profile["min_timeout"]) < profile["min_timeout"]:
        raise Unsupported(f"the timeout {settings['timeout']} is below the profile's min_timeout")
    for name in _MPRS:
        if (mpr := settings.get(name, 1)) % profile["mpr_resolution"]:
            raise Unsupported(f"the {name} of {mpr} is no multiple of the profile's mpr_resolution")
    require_limits(bench, ports=planes, max_qps=qps)
    for name, limit in _LIMITS.items():
        require_limits(bench, **{limit: settings.get(name, 0)})


def _require_features(bench: Bench, settings: dict[str, Any]) -> None:
    entries = bench.profile.catalogue.names["settings"]
    require_feature(bench, *sorted({need for name in settings for need in entries[name].get("needs", ())}))
