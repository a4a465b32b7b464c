"""Counters, judged by how much they grow across a stimulus."""

from rdma_conformance.protocols.common.peer import MAIN_QP
from rdma_conformance.protocols.metaroce.peer.baseline import Span
from rdma_conformance.protocols.metaroce.peer.peer import MetaRocePeer
from rdma_conformance.protocols.metaroce.steps.congestion.opening import BYSTANDER
from rdma_conformance.protocols.metaroce.steps.congestion.waiting import needs_full_window
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken
from rdma_conformance.runner.steps import step


class _Noted:
    def __init__(self, bench: Bench) -> None:
        self.values: dict[str, int] = {}
        self.per_qp = False


@step
def watch_counters(bench: Bench, per_qp: bool = False) -> None:
    """Note the counters of the device, or of the QP, for `expect_growth`."""
    noted = bench.state(_Noted)
    noted.per_qp, noted.values = per_qp, _read(bench, MAIN_QP if per_qp else None)


@step
@needs_full_window
def expect_growth(bench: Bench, counter: str, at_least: int, at_most: int) -> None:
    """The counter has grown by so much since `watch_counters`. A QP's counter has not grown on a QP that was idle."""
    noted = bench.state(_Noted)
    values = _read(bench, MAIN_QP if noted.per_qp else None)
    if counter not in values:
        raise Broken(f"the {'QP' if noted.per_qp else 'device'} has no counter {counter}")
    growth, allowed = values[counter] - noted.values.get(counter, 0), Span(at_least, at_most)
    if not allowed.admits(growth):
        raise Broken(f"{counter} grew by {growth}, and the trace gives {allowed}", allowed=allowed, actual=growth)
    if BYSTANDER in bench.state(MetaRocePeer).connections and (stray := _read(bench, BYSTANDER).get(counter)):
        raise Broken(f"{counter} is {stray} on a QP that has sent nothing", allowed=0, actual=stray)


def _read(bench: Bench, qp: str | None) -> dict[str, int]:
    return dict(bench.call("counters", **({"qp": qp} if qp else {}))["counters"])
