"""Reading counters (the "Counts" rows of section 9.1)."""

from rdma_conformance.protocols.common.checks import Span
from rdma_conformance.protocols.common.firmware import poll_firmware
from rdma_conformance.protocols.common.peer import MAIN_QP
from rdma_conformance.protocols.metaroce.peer.lockstep import BYSTANDER, Lockstep
from rdma_conformance.protocols.metaroce.peer.peer import MetaRocePeer
from rdma_conformance.protocols.metaroce.steps.congestion.waiting import window_step
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken, Unsupported
from rdma_conformance.runner.steps import public_step, step


@step
def read_counter(bench: Bench, name: str, qp: str | None = None) -> int:
    """Gives a counter of the device, or of `qp`, once the device has had time to act."""
    bench.settle()
    if name not in (counters := _counters(bench, qp)):
        raise Unsupported(f"{'a QP' if qp else 'the device'} has no counter {name}")
    return counters[name]


@public_step
def expect_counter(bench: Bench, name: str, value: int, up_to: int | None = None, qp: str | None = None) -> None:
    """Check that a counter of the device, or of `qp`, has this `value`, or any value from there to `up_to`.

    Firmware may do the counting, so a counter that is too low is given time to catch up.
    """
    actual = read_counter(bench, name, qp)
    if actual < value:
        poll_firmware(bench, lambda: read_counter(bench, name, qp) >= value)
        actual = read_counter(bench, name, qp)
    allowed = Span(value, value if up_to is None else up_to)
    allowed.expect(actual, f"{qp or 'the device'} has the wrong value in the counter {name}")


@step
def watch_counters(lockstep: Lockstep, per_qp: bool = False) -> None:
    """Note the counters of the device, or of the QP, for `expect_growth`."""
    owner = MAIN_QP if per_qp else None
    lockstep.noted_counters = owner, _counters(lockstep.bench, owner)


@window_step
def expect_growth(lockstep: Lockstep, counter: str, at_least: int, at_most: int) -> None:
    """The counter has grown by so much since `watch_counters`. A QP's counter has not grown on a QP that was idle."""
    bench, (owner, noted) = lockstep.bench, lockstep.noted_counters
    if counter not in (values := _counters(bench, owner)):
        raise Broken(f"the {'QP' if owner else 'device'} has no counter {counter}", allowed=counter, actual="absent")
    Span(at_least, at_most).expect(values[counter] - noted.get(counter, 0), f"{counter} grew by the wrong amount")
    if BYSTANDER in bench.state(MetaRocePeer).connections and (stray := _counters(bench, BYSTANDER).get(counter)):
        raise Broken(f"{counter} has grown on a QP that has sent nothing", allowed=0, actual=stray)


def _counters(bench: Bench, qp: str | None) -> dict[str, int]:
    return dict(bench.call("counters", **({"qp": qp} if qp else {}))["counters"])
