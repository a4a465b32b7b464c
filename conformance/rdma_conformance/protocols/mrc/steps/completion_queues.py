"""Completions that wait in a queue of their own until they are polled."""

from typing import Literal

from rdma_conformance.protocols.common.checks import expect_equal
from rdma_conformance.protocols.common.peer import MAIN_QP
from rdma_conformance.protocols.mrc.peer.peer import requester_of, responder_of
from rdma_conformance.protocols.mrc.steps.requests import wait_for
from rdma_conformance.protocols.mrc.steps.sending import prepare, send
from rdma_conformance.runner.bench import FIRMWARE_NS, Bench
from rdma_conformance.runner.outcomes import Broken, Unsupported
from rdma_conformance.runner.steps import step

_BATCH = 20
_MOST_COMPLETIONS = 1100


@step
def expect_polled_immediates(bench: Bench, cq: str, count: int, qp: str = MAIN_QP) -> None:
    """The queue holds the completions of the last `count` WriteIMMs that were planned, in order, and nothing else."""
    bench.settle()
    planned = requester_of(bench, qp).plan.immediates
    allowed = [("success", each.fields["immdt.value"]) for each in planned[len(planned) - count :]]
    actual = [(done["status"], done.get("immediate")) for done in bench.call("poll_cq", cq=cq)["completions"]]
    expect_equal(actual, allowed, "a completion queue holds the wrong completions")


@step
def expect_cq_overflow(bench: Bench, cq: str, queue: Literal["send", "recv"], qp: str = MAIN_QP) -> None:
    """Have work complete until the CQ raises `cq_error`. It may be deeper than was asked for, but may lose nothing."""
    for _ in range(0, _MOST_COMPLETIONS, _BATCH):
        (_complete_sends if queue == "send" else _complete_receives)(bench, qp)
        if _overflowed(bench):
            return
    if bench.settle(FIRMWARE_NS, lambda: _overflowed(bench)):
        return
    if (kept := len(bench.call("poll_cq", cq=cq)["completions"])) == _MOST_COMPLETIONS:
        raise Unsupported(f"the queue has room for more than {kept} completions")
    raise Broken("completions were lost, and no cq_error was raised", allowed=_MOST_COMPLETIONS, actual=kept)


def _complete_receives(bench: Bench, qp: str) -> None:
    prepare(bench, opcode="write_imm", length=4, count=_BATCH, qp=qp)
    send(bench, ack_request="all", pace="one_by_one", qp=qp)
    bench.settle()


def _complete_sends(bench: Bench, qp: str) -> None:
    responder = responder_of(bench, qp)
    responder.work.post([{"length": 4, "count": _BATCH}])
    last = responder.work.packets - 1
    wait_for(responder, lambda: responder.highest >= last or _overflowed(bench), "feedback")
    bench.settle(2 * responder.policy.rtt)


def _overflowed(bench: Bench) -> bool:
    return any(event["event"] == "cq_error" for event in bench.events)
