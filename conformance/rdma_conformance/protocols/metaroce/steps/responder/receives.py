"""Posting receives, and receives that fail or are flushed (section 5.3)."""

from collections.abc import Sequence
from typing import Literal

from rdma_conformance.devices.base import Op
from rdma_conformance.protocols.common.checks import expect_equal, looked_at, unsupported_if_refused
from rdma_conformance.protocols.metaroce.constants import FLUSHED
from rdma_conformance.protocols.metaroce.peer.messages import Message, Receive
from rdma_conformance.protocols.metaroce.peer.script import Script
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken
from rdma_conformance.runner.steps import core_step, step

Defect = Literal["read_only", "beyond_region", "other_domain"]


@core_step
def post_receives(
    script: Script,
    messages: Sequence[str] | None = None,
    room: int = 0,
    defect: Defect | None = None,
    fenced: bool = False,
) -> None:
    """With `messages`, only those get a receive. `room: 8` makes each buffer 8 bytes larger than its send.

    A `defect` makes the buffer fail its local checks. `fenced` sets the completion fence.
    """
    script.begin(script.latest)
    for message in script.named(messages):
        if message.takes_receive and not message.receive:
            post_receive_for(script, message, room, defect, fenced)


def post_receive_for(
    script: Script, message: Message, room: int = 0, defect: Defect | None = None, fenced: bool = False
) -> None:
    receive = message.receive = Receive(len(script.receives), None, message)
    script.receives.append(receive)
    arguments: Op = {"qp": message.connection.tags[message.tag].name, "id": receive.id}
    if length := (len(message.data) if message.is_send else 0) + room:
        access = [] if defect == "read_only" else ["local_write"]
        registered = length // 2 if defect == "beyond_region" else length
        pd, alignment = int(defect == "other_domain"), script.bench.background.alignment
        receive.buffer = message.connection.new_region(registered, access, pd, alignment)
        arguments["local"] = {"region": receive.buffer.name, "offset": 0, "length": length}
    if message.is_send:
        message.region = receive.buffer
    if fenced:
        message.connection.control("post_fenced_recv", **arguments)
        return
    with unsupported_if_refused(f"receive {receive.id}"):
        script.bench.call("post_recv", **arguments)


@step
def post_shared(bench: Bench, script: Script, count: int = 1, length: int = 64, srq: str = "srq") -> None:
    """Post receives to a shared queue. All the receives of a vector are numbered from 0 in the order of posting."""
    script.begin(script.latest)
    for _ in range(count):
        name = f"shared{len(script.receives)}"
        buffer = bench.memory.region(name, length, ["local_write"], alignment=bench.background.alignment)
        receive = Receive(len(script.receives), buffer)
        script.receives.append(receive)
        script.shared.append(receive)
        bench.call("post_recv", srq=srq, id=receive.id, local={"region": name, "offset": 0, "length": length})


@step
def expect_receives_failed(script: Script, messages: Sequence[str], flushed: bool = False) -> None:
    """The receives of these messages complete with an error of their own or, with `flushed`, as flushed."""
    script.require_examined()
    chosen = script.named(messages)
    script.wait(lambda: all(message.status for message in chosen), firmware=True)
    for message in chosen:
        if message.status in (None, "success") or flushed != (message.status == FLUSHED):
            problem = f"the receive for {message} was not {'flushed' if flushed else 'completed in error'}"
            allowed = FLUSHED if flushed else "an error of its own"
            raise Broken(problem, allowed=allowed, actual=message.status or "no completion")


@step
def expect_receives_in_order(bench: Bench) -> None:
    """On each tag, the receives have completed in the order of posting, be it well or in error."""
    completions = [completion for completion in bench.completions if completion["queue"] == "recv"]
    for qp in dict.fromkeys(done["qp"] for done in looked_at(completions, "completed receive", at_least=2)):
        order = [done["id"] for done in completions if done["qp"] == qp]
        expect_equal(order, sorted(order), f"the receives of {qp} completed out of order")


@step
def expect_shared_flushed(script: Script, receives: Sequence[int], among_others: bool = False) -> None:
    """These shared receives have been flushed, and no others unless `among_others`."""

    def flushed() -> list[int]:
        return [each.id for each in script.shared if each.completion and each.completion["status"] != "success"]

    script.wait_and_pause(lambda: len(flushed()) >= len(receives), firmware=True)
    if [number for number in flushed() if number in receives or not among_others] != list(receives):
        raise Broken("the wrong shared receives were flushed", allowed=list(receives), actual=flushed())
