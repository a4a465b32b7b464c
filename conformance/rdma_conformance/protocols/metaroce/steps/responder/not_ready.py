"""BRNR and RNR-Cancel (section 4.10). These steps are about the packets of the latest `send`."""

from collections import Counter
from collections.abc import Sequence

from rdma_conformance.protocols.common.checks import expect_fields
from rdma_conformance.protocols.common.firmware import await_firmware
from rdma_conformance.protocols.metaroce import constants
from rdma_conformance.protocols.metaroce.peer.messages import ScriptedPacket
from rdma_conformance.protocols.metaroce.peer.script import Script
from rdma_conformance.runner.outcomes import Broken, Unsupported
from rdma_conformance.runner.steps import public_step, step
from rdma_conformance.wire.packet import Packet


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
    if ack is None or not constants.is_brnr(ack):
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
    cancels = sum(packet.fields.get("rnr_cancel.tag") == 0 for packet in earlier)
    # A cancel that ends a BRNR's hold may name tag 0 too.
    brnrs = sum(map(constants.is_brnr, earlier))
    return max(0, script.holds - max(0, cancels - brnrs))
