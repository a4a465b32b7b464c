"""Overflowing a completion queue (section 5.3.5), which `ibv_create_cq` may make deeper than was asked."""

from collections.abc import Callable

from rdma_conformance.protocols.common.firmware import await_firmware
from rdma_conformance.protocols.metaroce.peer.backoff import DATA_PATH_NS
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken, NotJudged, Refused

_FURTHER_COMPLETIONS = (80, 320, 1280)


def expect_cq_error(bench: Bench, cq: str, owed: int, fill: Callable[[int], int]) -> None:
    """`owed` completions are due on the queue. `fill(n)` causes about n more, and gives how many are due in all."""

    def reported() -> bool:
        return any(event["event"] == "cq_error" and event.get("cq") == cq for event in bench.events)

    polled = 0
    for further in (*_FURTHER_COMPLETIONS, None):
        if bench.settle(DATA_PATH_NS, reported):
            return
        try:
            polled += len(bench.call("poll_cq", cq=cq)["completions"])
        except Refused:
            break  # A queue that has overflowed need not be usable.
        if polled < owed:
            break
        if further is None:
            raise NotJudged(f"{cq} is far deeper than was asked for, and did not overflow")
        owed = fill(further)
    if not await_firmware(bench, reported):
        raise Broken(f"{cq} took {polled} of {owed} completions", allowed="cq_error", actual="no such event")
