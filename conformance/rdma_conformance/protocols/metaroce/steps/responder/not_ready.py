"""BRNR and RNR-Cancel (section 4.10). These steps are about the packets of the latest `send`."""

from collections import Counter
from collections.abc import Sequence

from rdma_conformance.protocols.common.firmware import await_firmware
from rdma_conformance.protocols.metaroce import constants
from rdma_conformance.protocols.metaroce.peer.script import Script
from rdma_conformance.protocols.metaroce.steps.responder.refusals import expect_taken_or_left
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken, Unsupported
from rdma_conformance.runner.steps import public_step, step
from rdma_conformance.wire.packet import Packet


@public_step
def expect_brnr(bench: Bench) -> None:
    """A BRNR marks each packet that was not to be accepted, as far as the profile's `rnr_window` reaches."""
    script = bench.state(Script)
    reach = min(bench.profile["rnr_window"], bench.profile["rx_window"], constants.VECTOR_BITS)
    owed = [
        (message, packet, flow)
        for message, packet in script.not_accepted()
        if (packet.fsn or 0) < (flow := script.flow(message.connection, packet.flow)).first_gap + reach
    ]
    if not owed:
        raise Unsupported("the vector needs a larger rnr_window")
    script.wait(lambda: all(packet.fsn in flow.refused for _, packet, flow in owed))
    for message, packet, flow in owed:
        if packet.fsn not in flow.refused:
            replies = script.replies()
            problem = f"no BRNR marks {message.describe(packet)}"
            raise Broken(problem, replies[-1] if replies else None, actual=None if replies else "no reply")


@step
def expect_write_imm_to_wait(bench: Bench) -> None:
    """A write with immediate that has no receive is treated as a reading of `write-imm-without-receive` allows."""
    expect_taken_or_left(bench)
    message = bench.state(Script).latest[0][0]
    left = [packet for packet in message.packets if packet not in message.accepted]
    readings = {"hold": [], "refuse-final": message.packets[-1:], "refuse-all": message.packets}
    reading = next((name for name, packets in readings.items() if packets == left), "a mixture")
    if reading not in readings or not bench.accepts("write-imm-without-receive", reading):
        allowed = bench.profile.readings["write-imm-without-receive"]
        raise Broken(f"{message} was partly accepted and partly refused", allowed=allowed, actual=reading)
    bench.ledger.observed("write-imm-without-receive", reading)
    if left:
        expect_brnr(bench)


@public_step
def expect_cancels(
    bench: Bench, tags: Sequence[int], posted_csn: Sequence[int] | None = None, only: bool = False
) -> None:
    """Since the latest receive was posted or packet injected, an RNR-Cancel has come for each of these tags.

    Each gives one of the values in `posted_csn`. With `only` there are no others, but for one that ends each
    further hold by an HRNR, as when the QP was not in the cache.
    """
    script = bench.state(Script)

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

    await_firmware(bench, lambda: set(tags) <= set(cancelled()))
    script.pause()
    others = Counter(cancelled()) - Counter(tags) - Counter({0: late_ones if 0 in tags else 0})
    if not set(tags) <= set(cancelled()) or (only and others):
        raise Broken("RNR-Cancels came for the wrong tags", allowed=list(tags), actual=cancelled() or "none")
    for cancel in cancels():
        if posted_csn is not None and cancel["rnr_cancel.tag"] in tags and not fits(cancel):
            allowed = " or ".join(map(str, posted_csn))
            raise Broken("the RNR-Cancel has the wrong Posted CSN", cancel, field=field, allowed=allowed)


@step
def expect_no_cancel(bench: Bench, tag: int) -> None:
    """Since the latest receive was posted or packet injected, no RNR-Cancel has named this tag."""
    script = bench.state(Script)
    script.pause()
    cancels = [cancel for cancel in script.replies("rnr_cancel") if cancel["rnr_cancel.tag"] == tag]
    if len(cancels) > (0 if tag else _holds_not_cancelled(script)):
        raise Broken(
            "an RNR-Cancel names a tag that is not ready",
            cancels[-1],
            field="rnr_cancel.tag",
            allowed="a tag that has a receive posted",
        )


def _holds_not_cancelled(script: Script) -> int:
    """How many holds by an HRNR may still draw their cancel, which names tag 0 (section 4.10.1)."""
    earlier = script.bench.received[: script.first_reply]
    return max(0, script.holds - sum(packet.fields.get("rnr_cancel.tag") == 0 for packet in earlier))
