"""Receives: posting them, how they fail (5.3), and BRNR and RNR-Cancel while there is none (4.10)."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from rdma_conformance.devices.base import Op
from rdma_conformance.protocols.common.checks import expect_equal, expect_fields, looked_at, unsupported_if_refused
from rdma_conformance.protocols.common.firmware import await_firmware
from rdma_conformance.protocols.metaroce import constants
from rdma_conformance.protocols.metaroce.constants import FLUSHED
from rdma_conformance.protocols.metaroce.peer.messages import Message, Receive, ScriptedPacket
from rdma_conformance.protocols.metaroce.peer.script import Script
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken, Unsupported
from rdma_conformance.runner.steps import core_step, public_step, step
from rdma_conformance.wire.packet import Packet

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


@public_step
def expect_brnr(script: Script) -> None:
    """Check that a BRNR marks each packet that the device had to refuse, up to the profile's `rnr_window`."""
    reach = min(script.bench.profile["rnr_window"], script.bench.profile["rx_window"], constants.VECTOR_BITS)
    due = [packet for packet in script.not_accepted() if (packet.fsn or 0) < script.flow_of(packet).first_gap + reach]
    if not due:
        raise Unsupported("the vector needs a larger rnr_window")

    def unmarked() -> list[ScriptedPacket]:
        return [packet for packet in due if packet.fsn not in script.flow_of(packet).refused]

    if script.wait(lambda: not unmarked()):
        return
    first, ack = unmarked()[0], next(reversed(script.replies()), None)
    if ack is None or ack["saeth.status"] & constants.STATUS_CLASS != constants.BRNR:
        came = script.bench.codec.code_name("ack_status", ack["saeth.status"]) if ack else "no reply"
        raise Broken(f"no BRNR marks {first}", ack, field="saeth.status", allowed="brnr", actual=came)
    fsns = [packet.fsn or 0 for packet in due if script.flow_of(packet) is script.flow_of(first)]
    vector = constants.vector_of(fsns, constants.unwrap(ack["saeth.cumulative_fsn"], fsns[0]))
    raise Broken(f"no BRNR marks {first}", ack, field="saeth.rnr_vector", allowed=vector)


@public_step
def expect_cancels(
    script: Script, tags: Sequence[int], posted_csn: Sequence[int] | None = None, only: bool = False
) -> None:
    """Check that an RNR-Cancel has come for each of these `tags` since the last receive was posted or packet sent.

    Each must carry one of the values in `posted_csn`. With `only`, no other RNR-Cancel may have come, except one for
    each earlier HRNR, such as after a cache miss.
    """
    field, late_ones = "rnr_cancel.posted_csn", _holds_not_cancelled(script)

    def fits(cancel: Packet) -> bool:
        return cancel["rnr_cancel.tag"] in tags and (posted_csn is None or cancel[field] in posted_csn)

    def cancels() -> list[Packet]:
        """Without those that can only be the late end of an earlier hold."""
        replies = script.replies("rnr_cancel")
        late = [cancel for cancel in replies if not cancel["rnr_cancel.tag"] and not fits(cancel)][:late_ones]
        return [cancel for cancel in replies if cancel not in late]

    def cancelled() -> list[int]:
        return [cancel["rnr_cancel.tag"] for cancel in cancels()]

    await_firmware(script.bench, lambda: set(tags) <= set(cancelled()))
    script.pause()
    others = Counter(cancelled()) - Counter(tags) - Counter({0: late_ones if 0 in tags else 0})
    if not set(tags) <= set(cancelled()) or (only and others):
        message, last = "RNR-Cancels came for the wrong tags", next(reversed(cancels()), None)
        raise Broken(message, last, field="rnr_cancel.tag", allowed=list(tags), actual=cancelled() or "none")
    for cancel in cancels():
        if posted_csn is not None and cancel["rnr_cancel.tag"] in tags:
            expect_fields(cancel, {field: posted_csn})


@step
def expect_no_cancel(script: Script, tag: int) -> None:
    """Since the latest receive was posted or packet sent, no RNR-Cancel has named this tag."""
    script.pause()
    cancels = [cancel for cancel in script.replies("rnr_cancel") if cancel["rnr_cancel.tag"] == tag]
    if len(cancels) > (0 if tag else _holds_not_cancelled(script)):
        message = "an RNR-Cancel names a tag that is not ready"
        raise Broken(message, cancels[-1], field="rnr_cancel.tag", allowed=f"any tag but {tag}")


def _holds_not_cancelled(script: Script) -> int:
    """How many holds by an HRNR may still draw their cancel, which names tag 0 (section 4.10.1)."""
    earlier = script.bench.received[: script.first_reply]
    return max(0, script.holds - sum(packet.fields.get("rnr_cancel.tag") == 0 for packet in earlier))
