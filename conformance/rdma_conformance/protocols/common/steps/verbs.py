"""What software sees of a QP: its state, its events, its receive completions and its memory."""

from collections.abc import Sequence
from typing import Any, Literal

from rdma_conformance.devices.base import Event
from rdma_conformance.protocols.common.checks import expect_equal, looked_at
from rdma_conformance.protocols.common.firmware import poll_firmware
from rdma_conformance.protocols.common.peer import MAIN_QP, peer_of
from rdma_conformance.protocols.common.steps.operations import call
from rdma_conformance.protocols.common.vocabulary import Access
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken, Lacking, Unobserved
from rdma_conformance.runner.steps import core_step, public_step

ERROR_EVENTS = ("qp_fatal", "qp_request_error", "qp_access_error")


@core_step
def set_state(
    bench: Bench, state: Literal["reset", "rtr", "rts", "error"], may_refuse: bool = False, qp: str = MAIN_QP
) -> None:
    """Move a QP to a state, and wait for that to take effect. With `may_refuse`, the device is allowed to refuse."""
    bench.call_many()
    call(bench, "set_state", "go_on" if may_refuse else "stop", qp=qp, state=state)
    bench.settle()


@core_step
def expect_state(
    bench: Bench, state: Literal["reset", "init", "rtr", "rts", "error"], within_ns: int = 0, qp: str = MAIN_QP
) -> None:
    """Check that the QP is in this state after the device's reaction time, plus `within_ns`.

    Without `within_ns`, the state `error` may take as long to appear as firmware needs. If the device lacks `query_qp`,
    the step neither passes nor fails, and the test goes on.
    """

    def query() -> str:
        try:
            return str(bench.call("query_qp", qp=qp)["state"])
        except Lacking as reason:
            raise Unobserved(str(reason)) from None

    bench.settle(within_ns)
    if state == "error" and not within_ns and query() != state:
        peer_of(bench).finish_resending()
        poll_firmware(bench, lambda: query() == state)
    actual = query()
    expect_equal(actual, state, f"{qp} is in the state {actual}")


@core_step
def expect_event(
    bench: Bench,
    events: Sequence[str] = ERROR_EVENTS,
    about: str | None = MAIN_QP,
    members: dict[str, Any] | None = None,
    once: bool = False,
    within_ns: int = 0,
    only: bool = False,
) -> None:
    """Check that the device reports one of these asynchronous `events`, which by default means any error.

    `about` names the QP, CQ or SRQ that the event must concern, and `about: null` accepts any. `members` gives further
    values that the event must have. The step waits for as long as firmware may take, plus `within_ns` if the cause has
    yet to arise.

    With `once`, the event must be reported only once. With `only`, none of these events may be reported about another
    object or with other values.
    """

    def reported() -> list[Event]:
        return [
            event
            for event in bench.events
            if event["event"] in events
            and about in (None, event.get("qp"), event.get("cq"), event.get("srq"))
            and (members or {}).items() <= event.items()
        ]

    subject = f" about {about}" if about else ""
    if not peer_of(bench).wait(reported, within_ns, firmware=True):
        others = ", ".join(event["event"] for event in bench.events) or "no event"
        raise Broken(f"no such event was reported{subject}", allowed=" or ".join(events), actual=others)
    if only and (other := next((e for e in bench.events if e["event"] in events and e not in reported()), None)):
        raise Broken(f"a further {other['event']} was reported", allowed=reported()[0], actual=other)
    if once:
        bench.settle()
        if (count := len(reported())) > 1:
            raise Broken(f"the event was reported {count} times{subject}", allowed=1, actual=count)


@core_step
def expect_receives(bench: Bench, count: int, flushed: int = 0, qp: str = MAIN_QP) -> None:
    """Check that exactly `count` receives have succeeded so far, and that exactly `flushed` have failed.

    The protocol rules check the contents of their completions.
    """

    def tally() -> tuple[int, int]:
        statuses = [done["status"] for done in bench.completions if done["qp"] == qp and done["queue"] == "recv"]
        return statuses.count("success"), len(statuses) - statuses.count("success")

    peer_of(bench).wait(lambda: sum(tally()) >= count + flushed, firmware=flushed > 0)
    peer_of(bench).pause()
    if (found := tally()) != (count, flushed):
        allowed, actual = (f"{good} succeeded, {bad} failed" for good, bad in ((count, flushed), found))
        raise Broken("the wrong number of receives has completed", allowed=allowed, actual=actual)


@core_step
def register_region(bench: Bench, name: str, access: Sequence[Access], length: int = 64, pd: int = 0) -> dict[str, int]:
    """Register a region of random bytes in the protection domain `pd`. Returns its `address` and `rkey`."""
    region = bench.memory.region(name, length, access, pd)
    return {"address": region.address, "rkey": region.rkey}


@public_step
def expect_no_stray_write(bench: Bench) -> None:
    """Check that no byte in or around any region has changed, except where something sent so far may change it."""
    for region in looked_at(bench.memory.regions, "registered memory").values():
        region.expect_no_stray_change()
