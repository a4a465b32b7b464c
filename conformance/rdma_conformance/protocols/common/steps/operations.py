"""Waiting, conditions, and operations of the device protocol called as they are."""

from typing import Any, Literal, get_args

from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken, NotJudged, Refused, Unsupported
from rdma_conformance.runner.steps import core_step, public_step

# Time, frames and the reset, which names a folder to write to, stay with the bench.
Operation = Literal[
    "allocate", "register", "deregister", "write_memory", "read_memory",
    "create_qp", "connect", "configure", "set_state", "query_qp", "destroy_qp",
    "create_cq", "poll_cq", "create_srq", "post_send", "post_recv",
    "counters", "set_port", "control",
]  # fmt: skip


@core_step
def wait(bench: Bench, ns: int = 0) -> None:
    """Wait until all that was sent has arrived, then for the device's reaction time, and then for `ns` more."""
    bench.settle(ns)


@public_step
def call(
    bench: Bench, op: Operation, if_refused: Literal["stop", "go_on", "unsupported"] = "stop", **arguments: Any
) -> dict[str, Any]:
    """Carry out an operation of the device protocol, and return its result.

    If the device refuses it, the step fails. With `if_refused: go_on` the scenario continues instead, and with
    `if_refused: unsupported` the test is unsupported.
    """
    if op not in get_args(Operation):
        raise NotJudged(f"a vector cannot call '{op}'")
    try:
        return bench.call(op, **arguments)
    except Refused as refusal:
        if if_refused == "stop":
            raise
        if if_refused == "unsupported":
            raise Unsupported(str(refusal)) from None
        return {}


@public_step
def expect_refusal(bench: Bench, op: Operation, **arguments: Any) -> None:
    """Check that the device refuses this operation of the device protocol."""
    bench.call_many()
    try:
        call(bench, op, **arguments)
    except Refused:
        return
    raise Broken(f"{op} accepted {arguments}", allowed="refused", actual="accepted")


@public_step
def expect_true(bench: Bench, condition: bool, otherwise: str) -> None:
    """Check a `condition` on the profile and on saved values. `otherwise` is the message if it is false."""
    if not condition:
        raise Broken(otherwise, allowed="the condition of this step holds", actual="it does not")


@public_step
def require_reading(bench: Bench, interpretation: str, admits: str | None = None, rules_out: str | None = None) -> None:
    """Make the rest of the scenario depend on how the device's profile reads an `interpretation`.

    The test is unsupported unless the profile allows the reading `admits`, and excludes the reading `rules_out`.
    """
    if admits and not bench.accepts(interpretation, admits):
        raise Unsupported(f"the profile has another reading of {interpretation} than {admits}")
    if rules_out and bench.accepts(interpretation, rules_out):
        raise Unsupported(f"the profile admits the reading {rules_out} of {interpretation}")
    if admits and interpretation not in bench.profile.interpretations:
        bench.assumption = f" (this assumes the reading {admits} of {interpretation}; a profile can choose another)"
