"""Connecting QPs, changing settings, and the state of a QP."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, Literal

from rdma_conformance.protocols.mrc import terms
from rdma_conformance.protocols.mrc.network import Connection, Form, Network
from rdma_conformance.protocols.mrc.peers import MAIN_QP, Peers, responder_of
from rdma_conformance.runner.bench import FIRMWARE_NS, Bench
from rdma_conformance.runner.outcomes import Broken, Lacking, Refused, Unobserved, Unsupported
from rdma_conformance.runner.polling import poll
from rdma_conformance.runner.steps import step
from rdma_conformance.spec.profile import Profile
from rdma_conformance.wire.codec import Codec

_FIRST_PEER_QPN = 0x120345
_PEER_QPN_STRIDE = 0x010111
_QPN_MASK = 0xFFFFFF
_IDLE_TIMEOUT = 14
"""17 ms: long enough to stay out of a scenario that is not about the timer."""
_LIMITS = {"mpr": "max_mpr", "mpr_dest": "max_mpr", "max_wimm": "max_wimm", "max_wimm_dest": "max_wimm"}
_MPRS = ("mpr", "mpr_dest")
_FAILURE_EVENTS = ("qp_fatal", "qp_request_error", "qp_access_error")
_REQUESTER_SETTINGS = ("timeout", "sq_psn")


@step
def connect(
    bench: Bench,
    qp: str = MAIN_QP,
    encapsulation: Form | None = None,
    planes: int = 1,
    state: Literal["init", "rtr", "rts"] = "rts",
    timeout: int | Literal["short"] = _IDLE_TIMEOUT,
    send_cq: str | None = None,
    recv_cq: str | None = None,
    **settings: Any,
) -> None:
    """Connect a QP, which is created unless it exists, to a new QP of the suite.

    It gets the profile's smallest MTU and MPR, and a timeout that stays out of the way; `short` is the least one that
    is well above the device's reaction time. Trim NACKs are on if the device has them. Beyond the profile's limits the
    vector is unsupported.
    """
    network, peers = bench.state(Network), bench.state(Peers)
    form = encapsulation or network.default_form
    settings = {"mtu": network.default_mtu, "timeout": _short(bench) if timeout == "short" else timeout} | settings
    settings = dict.fromkeys(_MPRS, bench.profile["mpr_resolution"]) | _in_both_directions(bench.profile, settings)
    if "requester" not in bench.profile.roles:
        settings = {name: value for name, value in settings.items() if name not in _REQUESTER_SETTINGS}
    if not bench.profile["max_wimm"]:
        settings = {"max_wimm": 0, "max_wimm_dest": 0} | settings
    settings = {name: value for name, value in settings.items() if value != network.settings[name]}
    earlier = network.connections.get(qp)
    _require_limits(bench, form, planes, len(network.connections) + (earlier is None), settings)
    queues = {name: cq for name, cq in (("send_cq", send_cq), ("recv_cq", recv_cq)) if cq}
    qpn = earlier.qpn if earlier else bench.call("create_qp", qp=qp, **queues)["qpn"]
    peer_qpn = _FIRST_PEER_QPN + _PEER_QPN_STRIDE * len(peers.by_qpn) & _QPN_MASK
    paths = [network.path(form, port) for port in range(planes)]
    arguments = {"qp": qp, "peer_qpn": peer_qpn, "encapsulation": form, "paths": paths, "settings": settings}
    bench.call("connect", **arguments, **({} if state == "rts" else {"state": state}))
    peers.add(Connection(qp, qpn, peer_qpn, form, planes, network.settings | settings))
    if peers.base_rtt:
        responder_of(bench, qp).policy.rtt = peers.base_rtt + 2 * terms.TICK_NS


@step
def under_reading(bench: Bench, interpretation: str, reading: str) -> None:
    """The rest of the scenario binds only a device that may follow this reading."""
    if not bench.accepts(interpretation, reading):
        raise Unsupported(f"the profile has another reading of {interpretation} than {reading}")


@step
def unless_reading(bench: Bench, interpretation: str, reading: str) -> None:
    """The rest of the scenario binds only a device whose profile rules this reading out."""
    if bench.accepts(interpretation, reading):
        raise Unsupported(f"the profile admits the reading {reading} of {interpretation}")


@step
def expect_connect_accepted(bench: Bench, **settings: Any) -> None:
    """A QP can be connected with these settings, which the profile calls for: `unsupported` does not hold either."""
    with _as_reported():
        connect(bench, **settings)


@step
def expect_control_accepted(bench: Bench, call: str, arguments: dict[str, Any]) -> None:
    """A controller call that the profile calls for is carried out: `unsupported` does not hold either."""
    with _as_reported():
        bench.call("control", call=call, arguments=arguments)


@step
def expect_connect_refused(bench: Bench, **settings: Any) -> None:
    """A QP cannot be connected with these settings."""
    try:
        connect(bench, "refused", **settings)
    except Refused:
        bench.call("destroy_qp", qp="refused")
        return
    raise Broken(f"a QP was connected with {settings}", allowed="refused", actual="accepted")


@step
def configure(bench: Bench, qp: str | None = None, **settings: Any) -> None:
    """Change settings of a QP, or of the whole device, and give that time to take effect.

    A QP may refuse, since mrc.h gives it its attributes on the way to RTS. The vector is then unsupported.
    """
    network = bench.state(Network)
    _require_features(bench, settings)
    code_points = [value for name, value in (network.settings | settings).items() if name.startswith("dscp_")]
    if any(name.startswith("dscp_") and code_points.count(value) > 1 for name, value in settings.items()):
        raise Unsupported("the vector would give two classes one code point, since the profile has another default")
    try:
        bench.call("configure", settings=settings, **({"qp": qp} if qp else {}))
    except Refused as refusal:
        if qp:
            raise Unsupported(f"the device does not change this on a connected QP: {refusal}") from None
        raise
    (network.connection(qp).settings if qp else network.settings).update(settings)
    if "udp_port" in settings:
        profile = bench.profile
        bench.codec = bench.watch.codec = Codec(profile.catalogue.sections, profile.readings, settings["udp_port"])
    bench.settle()


@step
def set_state(bench: Bench, state: Literal["reset", "rtr", "rts", "error"], qp: str = MAIN_QP) -> None:
    """Move a QP to a state, and give that time to take effect."""
    bench.call("set_state", qp=qp, state=state)
    bench.settle()


@step
def expect_state(bench: Bench, state: Literal["reset", "rtr", "rts", "error"], qp: str = MAIN_QP) -> None:
    """The QP is in this state; firmware is given time to note an error. Without `query_qp` nothing is credited."""
    query = partial(bench.call, "query_qp", qp=qp)
    try:
        actual = poll(bench, query, lambda seen: state != "error" or seen["state"] == state)["state"]
    except Lacking as reason:
        if reason.op["op"] != "query_qp":
            raise
        raise Unobserved(str(reason)) from None
    if actual != state:
        raise Broken(f"the QP is in the state {actual}", allowed=state, actual=actual)


@step
def expect_event(bench: Bench, event: str, **members: Any) -> None:
    """The device has raised this asynchronous event, or does so soon."""
    wanted = (members | {"event": event}).items()
    if not bench.settle(FIRMWARE_NS, lambda: any(wanted <= raised.items() for raised in bench.events)):
        actual = ", ".join(raised["event"] for raised in bench.events) or "no event"
        raise Broken(f"the event {event} was not raised", allowed=event, actual=actual)


@step
def expect_failure_event(bench: Bench, qp: str = MAIN_QP) -> None:
    """The device has raised one of the events for a fatal error of this QP, or does so soon."""

    def raised() -> bool:
        return any(event["event"] in _FAILURE_EVENTS and event.get("qp") == qp for event in bench.events)

    if not bench.settle(FIRMWARE_NS, raised):
        actual = ", ".join(event["event"] for event in bench.events) or "no event"
        raise Broken(
            "software was not told that the QP has failed", allowed=" or ".join(_FAILURE_EVENTS), actual=actual
        )


@step
def expect_no_frames(bench: Bench) -> None:
    """The device has sent nothing so far but probes, which it may send whenever it likes."""
    bench.settle(bench.reaction_ns)
    for packet in bench.received:
        if packet.opcode not in ("probe", "endpoint_request"):
            raise Broken(f"a {packet.opcode} was sent", packet, allowed="nothing", actual=bench.codec.describe(packet))


@contextmanager
def _as_reported() -> Iterator[None]:
    try:
        yield
    except Unsupported as answer:
        raise Broken(f"the profile reports this capability, but {answer}", allowed="accepted") from None


def _in_both_directions(profile: Profile, settings: dict[str, Any]) -> dict[str, Any]:
    """mrc.h has one flag for trim NACKs and one for service time. Each turns the capability off at both ends."""
    paired = dict(settings)
    for own, usual in (("trim_nack", True), ("service_time", False)):
        if own in profile.features:
            peers = f"peer_{own}"
            both = settings.get(own, settings.get(peers, usual))
            paired = {own: both, peers: both} | paired
            if paired[own] != paired[peers] and (lacking := profile.lacks([], ["separate_directions"])):
                raise Unsupported(lacking)
    return paired


def _short(bench: Bench) -> int:
    serialisation = 16 * bench.wire_ns(bench.state(Network).default_mtu)
    least_ns = max(64_000, 16 * bench.reaction_ns, 4 * serialisation)
    return int(max(bench.profile["min_timeout"], (least_ns // terms.TIMEOUT_UNIT_NS).bit_length()))


def _require_limits(bench: Bench, form: str, planes: int, qps: int, settings: dict[str, Any]) -> None:
    profile = bench.profile
    _require_features(bench, settings)
    if lacking := profile.lacks([], [form]):
        raise Unsupported(lacking)
    if settings.get("mtu", bench.state(Network).settings["mtu"]) not in profile["mtus"]:
        raise Unsupported(f"the profile lacks the MTU {settings.get('mtu', 4096)}")
    if settings.get("timeout", profile["min_timeout"]) < profile["min_timeout"]:
        raise Unsupported(f"the timeout {settings['timeout']} is below the profile's min_timeout")
    for name in _MPRS:
        if (mpr := settings.get(name, 1)) % profile["mpr_resolution"]:
            raise Unsupported(f"the {name} of {mpr} is no multiple of the profile's mpr_resolution")
    wanted = [("ports", planes), ("max_qps", qps), *((limit, settings.get(name, 0)) for name, limit in _LIMITS.items())]
    for limit, value in wanted:
        if value > profile[limit]:
            raise Unsupported(f"the vector needs {limit} of {value}, and the profile has {profile[limit]}")


def _require_features(bench: Bench, settings: dict[str, Any]) -> None:
    entries = bench.profile.catalogue.names["settings"]
    if lacking := bench.profile.lacks(
        [], sorted({need for name in settings for need in entries[name].get("needs", ())})
    ):
        raise Unsupported(lacking)
