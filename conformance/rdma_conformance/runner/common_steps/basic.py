"""Waiting, and operations of the device protocol called as they are."""

from typing import Any, Literal, get_args

from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken, NotJudged, Refused, Unobserved
from rdma_conformance.runner.steps import step

# Time, frames and the reset, which names a folder to write to, stay with the bench.
Operation = Literal[
    "allocate", "register", "deregister", "write_memory", "read_memory",
    "create_qp", "connect", "configure", "set_state", "query_qp", "destroy_qp",
    "create_cq", "poll_cq", "create_srq", "post_send", "post_recv",
    "counters", "set_port", "control",
]  # fmt: skip


@step
def wait(bench: Bench, ns: int = 0) -> None:
    """Let all that was sent arrive, then the device's reaction time pass, then `ns` more."""
    bench.settle(ns)


@step
def call(bench: Bench, op: Operation, **arguments: Any) -> dict[str, Any]:
    """Carry out an operation of the device protocol. Does not hold if it is refused."""
    if op not in get_args(Operation):
        raise NotJudged(f"a vector cannot call '{op}'")
    return bench.call(op, **arguments)


@step
def expect_refusal(bench: Bench, op: Operation, **arguments: Any) -> None:
    """The device refuses this operation."""
    bench.call_many()
    try:
        call(bench, op, **arguments)
    except Refused:
        return
    raise Broken(f"{op} accepted {arguments}", allowed="refused", actual="accepted")


@step
def expect_true(bench: Bench, condition: bool, otherwise: str) -> None:
    """A condition on the profile and on saved values holds; `otherwise` says what it means when it does not."""
    if not condition:
        raise Broken(otherwise)


@step
def expect_no_stray_write(bench: Bench) -> None:
    """No byte of any region or guard has changed, except as something sent so far may change it."""
    if not bench.memory.regions:
        raise Unobserved("no memory has been registered")
    for region in bench.memory.regions.values():
        region.expect_no_stray_change()
