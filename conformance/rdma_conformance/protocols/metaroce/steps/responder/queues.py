"""Receives that fail, and completion queues (section 5.3)."""

from collections.abc import Sequence

from rdma_conformance.devices.base import Completion
from rdma_conformance.protocols.common.evidence import looked_at
from rdma_conformance.protocols.metaroce.peer.backoff import DATA_PATH_NS
from rdma_conformance.protocols.metaroce.peer.script import Script
from rdma_conformance.protocols.metaroce.steps.overflow import expect_cq_error
from rdma_conformance.protocols.metaroce.steps.responder.prepare import prepare
from rdma_conformance.protocols.metaroce.steps.responder.send import send_unacceptable
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken
from rdma_conformance.runner.steps import step

_FLUSHED = "wr_flush_err"
_MESSAGES_AT_ONCE = 8


@step
def expect_receives_failed(bench: Bench, messages: Sequence[str], flushed: bool = False) -> None:
    """The receives of these messages complete with an error of their own or, with `flushed`, as flushed."""
    script = bench.state(Script)
    script.require_examined()
    chosen = script.named(messages)
    script.wait(lambda: all(message.completion for message in chosen), firmware=True)
    for message in chosen:
        status = message.completion["status"] if message.completion else None
        if status in (None, "success") or flushed != (status == _FLUSHED):
            problem = f"the receive for {message} was not {'flushed' if flushed else 'completed in error'}"
            allowed = _FLUSHED if flushed else "an error of its own"
            raise Broken(problem, allowed=allowed, actual=status or "no completion")


@step
def expect_receives_in_order(bench: Bench) -> None:
    """On each tag, the receives have completed in the order of posting, be it well or in error."""
    latest: dict[str, int] = {}
    completions = [completion for completion in bench.completions if completion["queue"] == "recv"]
    for completion in looked_at(completions, "completed receive", at_least=2):
        number, before = completion["id"], latest.get(completion["qp"], -1)
        if number < before:
            raise Broken(f"receive {number} completed after the later receive {before}")
        latest[completion["qp"]] = number


@step
def expect_shared_flushed(bench: Bench, receives: Sequence[int], among_others: bool = False) -> None:
    """These shared receives have been flushed, and no others unless `among_others`."""
    script = bench.state(Script)

    def flushed() -> list[int]:
        done = [receive for receive in script.shared if receive.completions]
        return [receive.id for receive in done if receive.completions[0]["status"] != "success"]

    script.wait(lambda: len(flushed()) >= len(receives), firmware=True)
    script.pause()
    if [number for number in flushed() if number in receives or not among_others] != list(receives):
        raise Broken("the wrong shared receives were flushed", allowed=list(receives), actual=flushed())


@step
def expect_polled(bench: Bench, cq: str, messages: Sequence[str]) -> None:
    """This completion queue holds the completions of just these messages, in this order."""
    script = bench.state(Script)
    wanted = [message.receive.id for message in script.named(messages) if message.receive]
    script.wait(lambda: all(message.acknowledged(packet) for message, packet in script.latest))
    polled = _poll(bench, cq)
    if len(polled) < len(wanted):
        bench.settle(DATA_PATH_NS)
        polled += _poll(bench, cq)
    if (actual := [completion["id"] for completion in polled]) != wanted:
        raise Broken(f"{cq} holds the completions of the wrong receives", allowed=wanted, actual=actual)
    for completion in polled:
        script.deliveries.take_completion(completion)


@step
def expect_overflow(bench: Bench, cq: str) -> None:
    """The completion queue, which was sent more than its depth, reports an overflow.

    A queue may be made deeper than asked, so further messages follow on the same tags while it holds everything.
    """
    script = bench.state(Script)
    tags = list(dict.fromkeys(message.tag for message in script.messages))

    def let_through() -> bool:
        """The packets' treatment is open, since a tag may fail with its queue."""
        script.wait(lambda: bench.events or all(message.acknowledged(packet) for message, packet in script.latest))
        for message, packet in script.not_accepted():
            if message.acknowledged(packet):
                script.accept(message, packet)
        return not bench.events and not script.not_accepted()

    def fill(completions: int) -> int:
        for _ in range(completions // (_MESSAGES_AT_ONCE * len(tags))):
            name = f"filler{len(script.messages)}"
            for tag in tags:
                prepare(bench, opcode="write_imm", name=name, length=0, count=_MESSAGES_AT_ONCE, tag=tag, region=region)
            send_unacceptable(bench, messages=[name], may_accept=True, ack_request="all")
            if not let_through() and not bench.events:
                break
        return len(script.receives)

    region = next(iter(bench.memory.regions), None)
    let_through()
    expect_cq_error(bench, cq, len(script.receives), fill)


def _poll(bench: Bench, cq: str) -> list[Completion]:
    bench.state(Script).pause()
    completions: list[Completion] = bench.call("poll_cq", cq=cq)["completions"]
    return completions
