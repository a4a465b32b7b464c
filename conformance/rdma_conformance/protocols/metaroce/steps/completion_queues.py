"""What a completion queue holds when it is polled, and its overflow (section 5.3.5)."""

from collections.abc import Sequence
from functools import partial
from typing import Literal

from rdma_conformance.devices.base import Completion
from rdma_conformance.protocols.common.checks import expect_equal
from rdma_conformance.protocols.common.firmware import await_firmware
from rdma_conformance.protocols.common.steps.verbs import ERROR_EVENTS
from rdma_conformance.protocols.metaroce.peer.connection import Connection
from rdma_conformance.protocols.metaroce.peer.link import DATA_PATH_NS
from rdma_conformance.protocols.metaroce.peer.script import Script
from rdma_conformance.protocols.metaroce.steps.responder.prepare import Prepared, prepare
from rdma_conformance.protocols.metaroce.steps.responder.send import send_unacceptable
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken, NotJudged, Refused
from rdma_conformance.runner.steps import step

_FURTHER_COMPLETIONS = (80, 320, 1280)
_WRITES_AT_ONCE, _MESSAGES_AT_ONCE = 16, 8
_SHORT_BYTES = 8


@step
def expect_polled(
    script: Script, connection: Connection, cq: str, messages: Sequence[str] = (), requests: Sequence[int] = ()
) -> None:
    """The queue holds the successes of just these prepared `messages`, or of these work `requests`, in this order."""
    bench = script.bench
    wanted = [connection.requests.posted[number].id for number in requests]
    wanted += [message.receive.id for message in script.named(messages) if message.receive]
    if requests:
        bench.settle(2 * connection.turnaround_ns)
    else:
        script.wait(script.all_acknowledged)
    script.pause()
    if len(polled := _poll(bench, cq)) < len(wanted):
        bench.settle(DATA_PATH_NS)
        polled += _poll(bench, cq)
    allowed, actual = [(number, "success") for number in wanted], [(done["id"], done["status"]) for done in polled]
    expect_equal(actual, allowed, f"the completion queue {cq} holds the wrong completions")
    for completion in polled:
        script.deliveries.take_completion(completion)


@step
def expect_overflow(bench: Bench, connection: Connection, cq: str, queue: Literal["send", "recv"] = "recv") -> None:
    """More work of this `queue` has finished than the completion queue was asked to hold, and it reports an overflow.

    `ibv_create_cq` may make it deeper than was asked, so further work follows while it holds everything.
    """

    def reported() -> bool:
        return any(event["event"] == "cq_error" and event.get("cq") == cq for event in bench.events)

    fill = partial(_post_writes if queue == "send" else _send_messages, connection)
    due, polled = fill(0), 0
    for further in (*_FURTHER_COMPLETIONS, None):
        if bench.settle(DATA_PATH_NS, reported):
            return
        try:
            polled += len(_poll(bench, cq))
        except Refused:
            break  # A queue that has overflowed need not be usable.
        if polled < due:
            break
        if further is None:
            raise NotJudged(f"{cq} is far deeper than was asked for, and did not overflow")
        due = fill(further)
    if not await_firmware(bench, reported):
        raise Broken(f"{cq} took only {polled} of {due} completions", allowed="cq_error", actual="no such event")


def _post_writes(connection: Connection, further: int) -> int:
    """Let the work so far finish, and then about so much more. Returns how many completions are due in all."""
    bench, requests = connection.bench, connection.requests

    def let_through() -> bool:
        delivered = bench.run_for(
            connection.longest_rto_ns, lambda: requests.posted[-1].delivered or _has_failed(bench)
        )
        bench.settle(2 * connection.turnaround_ns)
        return delivered and not _has_failed(bench)

    for _ in range(further // _WRITES_AT_ONCE + 1):
        if further:
            source = requests.buffer("write", _SHORT_BYTES)
            for _ in range(_WRITES_AT_ONCE):
                requests.post("write", _SHORT_BYTES, region=source)
        if not let_through():
            break
    return len(requests.posted)


def _send_messages(connection: Connection, further: int) -> int:
    """The same with messages on the same tags. The device may take them or not, since a tag may fail with its queue."""
    bench, script = connection.bench, connection.bench.state(Script)
    tags = list(dict.fromkeys(message.tag for message in script.messages))
    region = next(iter(bench.memory.regions), None)
    for _ in range(further // (_MESSAGES_AT_ONCE * len(tags)) + 1):
        if further:
            name = f"filler{len(script.messages)}"
            batch: list[Prepared] = [{"tag": tag, "count": _MESSAGES_AT_ONCE} for tag in tags]
            prepare(script, connection, batch, opcode="write_imm", name=name, length=0, region=region)
            send_unacceptable(script, messages=[name], may_accept=True, ack_request="all")
        script.wait(lambda: _has_failed(bench) or script.all_acknowledged())
        for packet in script.not_accepted():
            if packet.acknowledged:
                script.accept(packet)
        if script.not_accepted() and not _has_failed(bench):
            break
    return len(script.receives)


def _has_failed(bench: Bench) -> bool:
    """A device may report other events at any time, such as the answers to its own echo requests."""
    return any(event["event"] in ("cq_error", "completion_lost", *ERROR_EVENTS) for event in bench.events)


def _poll(bench: Bench, cq: str) -> list[Completion]:
    return list(bench.call("poll_cq", cq=cq)["completions"])
