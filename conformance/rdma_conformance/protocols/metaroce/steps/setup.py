"""Connecting a QP so that it has the flows and the window that a scenario needs."""

from collections.abc import Sequence
from typing import Any, Literal, TypedDict, Unpack

from rdma_conformance.protocols.common.evidence import require_limits
from rdma_conformance.protocols.common.peer import MAIN_QP
from rdma_conformance.protocols.metaroce.peer.peer import MetaRocePeer, connection_of
from rdma_conformance.protocols.metaroce.steps.connections import Encapsulation, open_connection
from rdma_conformance.protocols.metaroce.steps.requester.setup import set_known_timers_and_window, warm_up
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.steps import core_step


class Unusual(TypedDict, total=False):
    wiring: Sequence[Sequence[int]] | None
    create: dict[str, Any] | None
    tag_create: Sequence[dict[str, Any]]
    peer_qpn: int | None


@core_step
def connect(
    bench: Bench,
    qp: str = MAIN_QP,
    encapsulation: Encapsulation | None = None,
    mtu: int | None = None,
    ports: int = 1,
    state: Literal["reset", "init", "rtr", "rts"] = "rts",
    window: int | None = None,
    settings: dict[str, Any] | None = None,
    scope: Literal["device", "qp"] = "device",
    qp_settings: dict[str, Any] | None = None,
    flows: int = 1,
    tags: Sequence[int] = (),
    measured: bool = True,
    exact: bool = False,
    **unusual: Unpack[Unusual],
) -> dict[str, int]:
    """`settings` are set for the whole device where the specification has that, unless their `scope` is the QP.

    `qp_settings` are always set on the QP. It gets at least so many `flows`, and further `tags`, named `qp.N`.
    `wiring` lists pairs of a local and a remote port. `create` holds arguments of `create_qp` for tag 0, and
    `tag_create` for each of the `tags` in turn. In the state `reset` the QP is created and not yet connected.

    With a `window` the device sends on just so many flows, with the timers of `choose_timers`, which the step then
    gives too. Unless `measured` is false, writes first open the window and give the device its RTT; they are not
    numbered. The window may grow larger unless it is to be `exact`.
    """
    if scope == "qp":
        settings, qp_settings = None, (settings or {}) | (qp_settings or {})
    if window is None:
        timers, settings = {}, _with_receive_flows(bench, flows, tags, settings)
    else:
        timers = set_known_timers_and_window(bench, window, flows, exact)
    connected = open_connection(
        bench,
        qp,
        mtu,
        encapsulation,
        ports,
        tags=tags,
        settings=settings,
        qp_settings=qp_settings,
        state=state,
        **unusual,
    )
    connection = connection_of(bench, qp)
    receiver = connection.receiver
    if window is not None:
        receiver.round_trip_ns = max(receiver.round_trip_ns, 2 * window * bench.transmission_ns(connection.mtu))
        if measured:
            warm_up(bench, connection, window)
    return timers | connected | {"round_trip_ns": receiver.round_trip_ns}


def _with_receive_flows(
    bench: Bench, flows: int, tags: Sequence[int], settings: dict[str, Any] | None
) -> dict[str, Any] | None:
    profile, qps = bench.profile, len(bench.state(MetaRocePeer).connections) + 1
    require_limits(bench, max_rx_flows=flows, max_tags=max(tags, default=0) + 1, max_qps=qps)
    if flows <= profile["default_rx_flow_count"]:
        return settings
    return {"flow_count" if flows <= profile["max_tx_flows"] else "rx_flow_count": flows, **(settings or {})}
