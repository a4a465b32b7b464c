"""The state of QPs and tags, and asynchronous events (section 5.3)."""

import contextlib
from collections.abc import Sequence
from typing import Any, Literal

from rdma_conformance.protocols.metaroce.firmware import poll_firmware
from rdma_conformance.protocols.metaroce.initiator.script import Script
from rdma_conformance.protocols.metaroce.peer.connection import MAIN_QP
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken, Refused
from rdma_conformance.runner.steps import step

ERROR_EVENTS = ("qp_fatal", "qp_request_error", "qp_access_error")


@step
def expect_state(
    bench: Bench, state: Literal["reset", "init", "rtr", "rts", "error"], qp: str = MAIN_QP, within_ns: int = 0
) -> None:
    """The QP or tag is in this state once the device has had time to act, and `within_ns` more.

    Without `within_ns`, an error may take as long to show as firmware needs.
    """

    def query() -> str:
        return str(bench.call("query_qp", qp=qp)["state"])

    bench.settle(within_ns)
    if state == "error" and not within_ns and query() != state:
        bench.state(Script).outlast_hrnrs()
        poll_firmware(bench, lambda: query() == state)
    if (actual := query()) != state:
        raise Broken(f"{qp} is in the state {actual}", allowed=state, actual=actual)


@step
def request_state(bench: Bench, state: Literal["rtr", "rts"], qp: str = MAIN_QP) -> None:
    """Ask for a change of state that the device may refuse or ignore."""
    with contextlib.suppress(Refused):
        bench.call("set_state", qp=qp, state=state)


@step
def expect_event(
    bench: Bench,
    events: Sequence[str] = ERROR_EVENTS,
    about: str = MAIN_QP,
    once: bool = False,
    within_ns: int = 0,
) -> None:
    """One of these events, by default any error, is reported `about` this QP, tag, CQ or SRQ.

    Its cause has arisen, or does so `within_ns`. The report may then take as long as firmware needs.
    """

    def reported() -> list[dict[str, Any]]:
        return [
            event
            for event in bench.events
            if event["event"] in events and about in (event.get("qp"), event.get("cq"), event.get("srq"))
        ]

    if not bench.state(Script).wait(reported, within_ns, firmware=True):
        others = ", ".join(event["event"] for event in bench.events) or "no event"
        raise Broken(f"no such event was reported about {about}", allowed=" or ".join(events), actual=others)
    if once:
        bench.settle()
        if (count := len(reported())) > 1:
            raise Broken(f"the event was reported {count} times about {about}", allowed=1, actual=count)
