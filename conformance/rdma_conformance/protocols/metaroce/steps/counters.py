"""Reading counters (the "Counts" rows of section 9.1)."""

from rdma_conformance.protocols.common.firmware import poll_firmware
from rdma_conformance.protocols.common.sequence import span
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken, Unsupported
from rdma_conformance.runner.steps import public_step, step


@step
def read_counter(bench: Bench, name: str, qp: str | None = None) -> int:
    """Gives a counter of the device, or of `qp`, once the device has had time to act."""
    bench.settle()
    counters = bench.call("counters", **({"qp": qp} if qp else {}))["counters"]
    if name not in counters:
        raise Unsupported(f"{'a QP' if qp else 'the device'} has no counter {name}")
    value: int = counters[name]
    return value


@public_step
def expect_counter(bench: Bench, name: str, value: int, up_to: int | None = None, qp: str | None = None) -> None:
    """A counter of the device, or of `qp`, reads `value`, or anything from there `up_to` a limit.

    Firmware may do the counting, so a counter that is behind is given time to catch up.
    """
    actual = read_counter(bench, name, qp)
    if actual < value:
        poll_firmware(bench, lambda: read_counter(bench, name, qp) >= value)
        actual = read_counter(bench, name, qp)
    most = value if up_to is None else up_to
    if not value <= actual <= most:
        allowed = span(value, most)
        raise Broken(f"the counter {name} of {qp or 'the device'} reads {actual}", allowed=allowed, actual=actual)
