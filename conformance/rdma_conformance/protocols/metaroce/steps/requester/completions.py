"""How work requests complete."""

from collections.abc import Callable, Sequence
from itertools import takewhile

from rdma_conformance.protocols.common.checks import expect_equal, looked_at
from rdma_conformance.protocols.common.firmware import await_firmware
from rdma_conformance.protocols.metaroce.constants import FLUSHED, QP_TIMEOUT_UNIT_NS
from rdma_conformance.protocols.metaroce.peer.connection import Connection
from rdma_conformance.protocols.metaroce.peer.requests import Request
from rdma_conformance.protocols.metaroce.peer.steering import Transmission
from rdma_conformance.protocols.metaroce.steps.requester.resends import forget_resends
from rdma_conformance.runner.outcomes import Broken
from rdma_conformance.runner.steps import core_step, public_step

_AWAITED_TIMEOUTS = 4
_LONGEST_REQUIRED_QP_TIMEOUT = 20
_NO_PARTICULAR_ERROR = "general_err"


@core_step
def expect_completions(
    connection: Connection,
    statuses: Sequence[str] | None = None,
    messages: Sequence[int] | None = None,
    status: str = "success",
    at_once: bool = False,
    within_ns: int = 0,
) -> None:
    """With `messages`, only those work requests are checked. `status` gives one status for all of them.

    An unsignalled request must not report success. Flushed requests must complete in the order in which they were
    posted on their tag. The device may use as many timeouts as it needs, unless you demand success `at_once` or
    `within_ns`.
    """
    if statuses is not None:
        for number, each in zip(range(len(statuses)) if messages is None else messages, statuses, strict=True):
            expect_completions(connection, None, [number], each, at_once, within_ns)
    elif status == "success":
        _expect_success(connection, _chosen(connection, messages), at_once, within_ns)
    elif status == FLUSHED:
        _expect_flushed(connection, _chosen(connection, messages))
    else:
        for request in _chosen(connection, messages):
            expect_failed(connection, request.number, [status])


@public_step
def expect_pending(connection: Connection, messages: Sequence[int] | None = None, ns: int = 0) -> None:
    """Check that these work requests, by default all, have not completed after a round trip plus `ns`."""
    connection.bench.settle(connection.turnaround_ns + ns)
    for request in _chosen(connection, messages):
        _expect_no_completion(request, "completed too soon")


@public_step
def expect_failed(
    connection: Connection,
    message: int = 0,
    status: Sequence[str] = (),
    not_before_ns: int = 0,
    by_ns: int | None = None,
) -> None:
    """Check that the work request with the number `message` completes with an error, and is not merely flushed.

    Its status must be one of those under `status`, or `general_err`, since the specification gives no status codes.

    By default the cause of the error has already arisen. For a timeout, give `not_before_ns` and `by_ns`, which count
    from the posting of the request. The device must have stopped sending it by `by_ns`, but the completion may come
    later.
    """
    request = connection.requests.posted[message]
    if by_ns is None:
        await_firmware(connection.bench, lambda: request.completions, 2 * connection.turnaround_ns)
    else:
        _await_giving_up(connection, request, by_ns)
    # Until the failure was dealt with, the device had cause to send again.
    forget_resends(connection)
    allowed = " or ".join(status) or "an error"
    actual = _only_status(request, allowed)
    if actual in ("success", FLUSHED) or (status and actual not in (*status, _NO_PARTICULAR_ERROR)):
        raise Broken(f"{request} has the wrong status", allowed=allowed, actual=actual)
    if (waited := request.completions[0]["time"] - request.posted_at) < not_before_ns:
        raise Broken(f"{request} failed too soon", allowed=f"after {not_before_ns} ns", actual=f"after {waited} ns")


def await_completions(connection: Connection, requests: Sequence[Request]) -> bool:
    """Wait for as long as each few timeouts bring some progress. Returns whether they have all completed."""
    longest = _AWAITED_TIMEOUTS * connection.longest_rto_ns
    waiting = [request for request in reversed(requests) if not request.has("unsignalled")]

    def finished() -> bool:
        while waiting and waiting[-1].completions:
            waiting.pop()
        return not waiting

    def progress() -> int:
        return sum(len(request.accepted) + len(request.completions) for request in connection.requests.posted)

    before = -1
    while before < (before := progress()):
        if connection.bench.run_for(longest, finished) or _outwait_first_rto(connection, longest, finished):
            return True
    connection.require_common_numbers()
    return False


def _outwait_first_rto(connection: Connection, longest: int, finished: Callable[[], bool]) -> bool:
    """Until a device has had an ack its RTO may be the QP timeout, far above the RTO's bounds (10.4)."""
    bench, receiver = connection.bench, connection.receiver
    code = connection.settings.get("qp_timeout", _LONGEST_REQUIRED_QP_TIMEOUT)
    first_rto = bench.latest(QP_TIMEOUT_UNIT_NS << max(code, bench.profile["min_qp_timeout"])) if code else 0
    for _ in range(_AWAITED_TIMEOUTS):
        sent = receiver.transmissions
        if receiver.last_reply_at or not sent or bench.now - sent[-1].time < longest // 2:
            break
        latest = sent[-1]
        if not bench.run_until(max(bench.now, latest.time + first_rto), lambda: sent[-1] is not latest):  # noqa: B023
            break
        if bench.run_for(longest, finished):
            return True
    return finished()


def _chosen(connection: Connection, messages: Sequence[int] | None) -> list[Request]:
    posted = connection.requests.posted
    return looked_at(posted if messages is None else [posted[number] for number in messages], "work request")


def _only_status(request: Request, allowed: str) -> str:
    if len(request.completions) != 1:
        what = f"completed {len(request.completions)} times" if request.completions else "did not complete"
        message = f"{request} {what}; the suite has received {len(request.accepted)} of its {request.packets} packets"
        raise Broken(message, allowed=allowed, actual=what)
    return str(request.completions[0]["status"])


def _expect_no_completion(request: Request, problem: str) -> None:
    if request.completions:
        raise Broken(f"{request} {problem}", allowed="no completion", actual=request.completions[0]["status"])


def _expect_success(connection: Connection, requests: list[Request], at_once: bool, within_ns: int) -> None:
    bench = connection.bench
    if at_once or within_ns:
        bench.settle(2 * connection.turnaround_ns + within_ns, lambda: all(request.completions for request in requests))
    else:
        await_completions(connection, requests)
    bench.run_for(bench.reaction_ns)
    for request in requests:
        # A verbs completion does not tell whether an immediate or an invalidation went with the operation.
        plain = request.opcode.removesuffix("_imm").removesuffix("_invalidate")
        if request.has("unsignalled"):
            _expect_no_completion(request, "is unsignalled, and completed")
        elif (status := _only_status(request, "success")) != "success":
            raise Broken(f"{request} failed", allowed="success", actual=status)
        elif (opcode := request.completions[0].get("opcode")) not in (request.opcode, plain):
            raise Broken(f"{request} completed as another operation", allowed=request.opcode, actual=opcode)


def _expect_flushed(connection: Connection, requests: list[Request]) -> None:
    bench = connection.bench
    await_firmware(bench, lambda: all(request.completions for request in requests))
    bench.settle(connection.turnaround_ns)
    for request in requests:
        expect_equal(_only_status(request, FLUSHED), FLUSHED, f"{request} is not flushed")
    places = {id(completion): place for place, completion in enumerate(bench.completions)}
    for tag in {request.tag for request in requests}:
        completed = [other for other in connection.requests.posted if other.tag == tag and other.completions]
        order = [other.number for other in sorted(completed, key=lambda other: places[id(other.completions[0])])]
        expect_equal(order, sorted(order), "a queue in error completes out of order")


def _await_giving_up(connection: Connection, request: Request, by_ns: int) -> None:
    bench, transmissions = connection.bench, connection.receiver.transmissions
    deadline = request.posted_at + bench.latest(by_ns)

    def sent_late() -> Transmission | None:
        late = takewhile(lambda sent: sent.time > deadline + bench.reaction_ns, reversed(transmissions))
        return next((sent for sent in late if sent.piece.request is request), None)

    bench.run_until(deadline, lambda: request.completions)
    await_firmware(bench, lambda: request.completions or sent_late())
    if late := sent_late():
        times = {"allowed": f"within {by_ns} ns", "actual": f"after {late.time - request.posted_at} ns"}
        raise Broken(f"{request} is still being sent when it should have failed", late.packet, **times)
