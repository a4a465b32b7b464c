"""Connecting QPs and changing settings."""

from typing import Any, Literal

from rdma_conformance.protocols.common.peer import MAIN_QP
from rdma_conformance.protocols.rocev2 import constants
from rdma_conformance.protocols.rocev2.peer.connection import Connection
from rdma_conformance.protocols.rocev2.peer.peer import Rocev2Peer, require_first_port
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Unsupported
from rdma_conformance.runner.steps import core_step

_FIRST_PEER_QPN = 0x120345
_PSN_BITS = 24
_USUAL_FETCHES = 4
_QUEUE_DEPTH = 256
_LIMITS = {"max_rd_atomic": "max_qp_init_rd_atom", "max_dest_rd_atomic": "max_qp_rd_atom"}
_OF_A_REQUESTER = ("sq_psn", "timeout", "retry_cnt", "rnr_retry", "max_rd_atomic")


@core_step
def connect(
    bench: Bench,
    qp: str = MAIN_QP,
    encapsulation: Literal["ipv4", "ipv6"] | None = None,
    mtu: int | None = None,
    ports: int = 1,
    state: Literal["init", "rtr", "rts"] = "rts",
    window: int | None = None,
    settings: dict[str, Any] | None = None,
) -> dict[str, int]:
    """The QP allows four reads or atomics at once, or fewer if the profile says so. Also returns `timeout_ns`.

    If the QP exists already, it is connected again. In a scenario that mentions a PSN, both directions start at PSN 0.
    A packet's PSN then equals its number, until a read of several packets uses up further PSNs.

    By default the timeout is one second, and on a real card it is off. To test timeouts, give the setting `timeout` a
    number, or give it `short` for the shortest timeout that is well above the device's reaction time.
    """
    peer, profile = bench.state(Rocev2Peer), bench.profile
    encapsulation = encapsulation or ("ipv6" if "ipv6" in profile.features else "ipv4")
    chosen = {name: min(profile[limit], _USUAL_FETCHES) for name, limit in _LIMITS.items()}
    chosen |= {
        "sq_psn": bench.background.sending.number(_PSN_BITS),
        "rq_psn": bench.background.receiving.number(_PSN_BITS),
    }
    chosen |= {
        "mtu": mtu or min(profile["mtus"]),
        **({"timeout": 0} if bench.timing_error_ns else {}),
        **(settings or {}),
    }
    if chosen.get("timeout") == "short":
        chosen["timeout"] = constants.timeout_of_at_least(16 * profile["reaction_ns"] + 2 * bench.timing_error_ns)
    if "requester" not in profile.roles:
        chosen = {name: value for name, value in chosen.items() if name not in _OF_A_REQUESTER}
    require_first_port(ports - 1)
    _require_limits(bench, encapsulation, len({*peer.ends, qp}), window or 1, chosen)
    if qp in peer.ends:
        qpn = peer.ends[qp].connection.qpn
    else:
        qpn = bench.call("create_qp", qp=qp, send_depth=_QUEUE_DEPTH, recv_depth=_QUEUE_DEPTH)["qpn"]
    peer_qpn = bench.background.suite_qpn(peer.connections_made, plain=_FIRST_PEER_QPN + peer.connections_made)
    path = bench.suite_ports[0].path(0, encapsulation)
    until = {} if state == "rts" else {"state": state}
    bench.call("connect", qp=qp, peer_qpn=peer_qpn, encapsulation=encapsulation, paths=[path], settings=chosen, **until)
    defaults = {name: entry["default"] for name, entry in profile.catalogue.names["settings"].items()}
    connection = Connection(bench, qp, qpn, peer_qpn, encapsulation, defaults | chosen)
    peer.add(connection)
    return {"qpn": qpn, "peer_qpn": peer_qpn, "mtu": connection.mtu, "timeout_ns": connection.timeout_ns}


@core_step
def configure(bench: Bench, qp: str | None = None, **settings: Any) -> None:
    """RoCEv2 has no setting that every device can change later. Give them to `connect`."""
    bench.call("configure", settings=settings, **({"qp": qp} if qp else {}))


def _require_limits(bench: Bench, encapsulation: str, qps: int, window: int, settings: dict[str, Any]) -> None:
    profile = bench.profile
    if encapsulation not in profile.features or settings["mtu"] not in profile["mtus"]:
        raise Unsupported(f"the vector needs {encapsulation} and an MTU of {settings['mtu']}")
    needed = {"max_qps": qps, "window": window} | {limit: settings.get(name, 0) for name, limit in _LIMITS.items()}
    for parameter, value in needed.items():
        if value > profile[parameter]:
            raise Unsupported(f"the vector needs a {parameter} of {value}")
