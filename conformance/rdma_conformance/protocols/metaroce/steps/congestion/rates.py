"""The Rate Hints fields: the desired rate in data (8.2.1) and the target rate in acks (6.3.1, 8.5.8)."""

import itertools
import math
from collections.abc import Sequence

from rdma_conformance.protocols.common.firmware import growing_pauses
from rdma_conformance.protocols.common.peer import MAIN_QP
from rdma_conformance.protocols.common.work import SHORT_MESSAGE_BYTES
from rdma_conformance.protocols.metaroce.peer.baseline import Span
from rdma_conformance.protocols.metaroce.peer.lockstep import lockstep_of
from rdma_conformance.protocols.metaroce.peer.peer import MetaRocePeer, connection_of
from rdma_conformance.protocols.metaroce.peer.script import Script
from rdma_conformance.protocols.metaroce.peer.steering import Transmission
from rdma_conformance.protocols.metaroce.steps.congestion.waiting import needs_full_window
from rdma_conformance.protocols.metaroce.steps.responder.prepare import prepare
from rdma_conformance.protocols.metaroce.steps.responder.send import send
from rdma_conformance.protocols.metaroce.steps.setup import connect
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken, NotJudged, Unsupported
from rdma_conformance.runner.steps import step
from rdma_conformance.wire.packet import Packet

_DESIRED, _TARGET = "meth.rate_hints", "saeth.rate_hints"
_INCAST_PACKETS = 20
_QUICK_EVALUATIONS = 4
_EVALUATION_NS = 50_000
_QUANTIZATION = 1.5
"""Section 8.2.1 takes an RTT of up to 12,288 ns for 8,192."""


@step
@needs_full_window
def expect_desired_rate(bench: Bench, at_least: int = 1, at_most: int | None = None) -> None:
    """The packets that the latest acks let out give a desired rate in this range of Gb/s."""
    _expect_rates(lockstep_of(bench).recent, Span(at_least, math.inf if at_most is None else at_most))


@step
def require_desired_rate(bench: Bench) -> None:
    """The vector is unsupported if the device leaves the desired rate at 0."""
    if not any(sent.packet[_DESIRED] for sent in lockstep_of(bench).receiver.transmissions):
        raise Unsupported("the device sends no desired rate")


@step
@needs_full_window
def expect_desired_rate_of_window(bench: Bench) -> None:
    """The packets that the latest acks let out give about QWND x MTU x 8 / RTT as their desired rate."""
    lockstep = lockstep_of(bench)
    window, rtt, bits = len(lockstep.in_flight), lockstep.baseline.rtt, 8 * lockstep.connection.mtu
    low = min((window - 1) * bits / rtt.high / _QUANTIZATION, bench.profile["link_gbps"])
    high = (window + 1) * bits / rtt.low * _QUANTIZATION
    _expect_rates(lockstep.recent, Span(max(1, math.floor(low)), math.ceil(high)))


@step
def expect_desired_rate_of_link(bench: Bench, packets: int) -> None:
    """The first packets give the link rate as their desired rate. That is optional: if not, it is unsupported."""
    link = bench.profile["link_gbps"]
    rates = {sent.packet[_DESIRED] for sent in lockstep_of(bench).receiver.transmissions[:packets]}
    if not rates or not rates <= {link, link * bench.profile["ports"]}:
        raise Unsupported("the device gives another desired rate than the link's in fast start")


@step
def expect_no_desired_rate_at_end(bench: Bench, packets: int) -> None:
    """The last so many packets of what was posted, by POSN, had a desired rate of 0 when they were first sent."""
    pieces = sorted(lockstep_of(bench).receiver.pieces, key=lambda piece: piece.place)
    _expect_rates([piece.copies[0] for piece in pieces[-packets:]], Span(0, 0))


@step
def expect_target_rate(bench: Bench, at_most: int | None = None) -> int:
    """The device's latest ack gives a target rate, of no more than `at_most` Gb/s. Gives it."""
    ack = _latest_ack(bench)
    rate: int = ack[_TARGET]
    allowed = Span(1, math.inf) if at_most is None else Span(0, at_most)
    if not allowed.admits(rate):
        raise Broken(f"an ack gives a target rate of {rate} Gb/s", ack, field=_TARGET, allowed=allowed)
    return rate


@step
def begin_incast(bench: Bench, senders: int) -> None:
    """Connect so many more QPs, and on each begin a write that it does not finish, with a nonzero desired rate."""
    for _ in range(senders):
        name = f"sender{len(bench.state(MetaRocePeer).connections)}"
        connect(bench, qp=name)
        prepare(bench, opcode="write", name=name, packets=_INCAST_PACKETS, last=SHORT_MESSAGE_BYTES, qp=name)
        send(bench, messages=[name], posns=[0], fields={_DESIRED: bench.profile["link_gbps"]})
    bench.settle()


@step
def end_incast(bench: Bench) -> None:
    """The QPs of `begin_incast` finish their writes, with a desired rate of 0."""
    messages = [message for message in bench.state(Script).messages if message.connection.name != MAIN_QP]
    send(bench, messages=[message.name for message in messages], fields={_DESIRED: 0})
    bench.settle()


@step
def await_target_rate(bench: Bench, at_least: int = 1, at_most: int | None = None) -> int:
    """As all unfinished writes go on packet by packet, an ack of the first QP gives such a target rate. Gives it.

    A receiver may compute the rate only now and then (6.3.1), perhaps in firmware. A write that ends meanwhile is
    followed by another.
    """
    script, allowed = bench.state(Script), Span(at_least, math.inf if at_most is None else at_most)
    for pause in itertools.chain([0] * _QUICK_EVALUATIONS, growing_pauses(bench)):
        for message in [message for message in reversed(script.messages) if not message.all_sent]:
            send(
                bench,
                messages=[message.name],
                posns=[len(message.accepted)],
                fields={_DESIRED: bench.profile["link_gbps"]},
            )
            if message.all_sent:
                prepare(
                    bench,
                    opcode="write",
                    name=f"after {message.name}",
                    packets=_INCAST_PACKETS,
                    last=SHORT_MESSAGE_BYTES,
                    qp=message.connection.name,
                )
        bench.settle(max(pause, _EVALUATION_NS))
        if allowed.admits(rate := _latest_ack(bench)[_TARGET]):
            return int(rate)
    raise Broken(f"the target rate stays at {rate} Gb/s", _latest_ack(bench), field=_TARGET, allowed=allowed)


def _latest_ack(bench: Bench) -> Packet:
    if not (acks := connection_of(bench).sender.acks):
        raise NotJudged("the device did not send the ack whose target rate was to be read")
    return acks[-1]


def _expect_rates(packets: Sequence[Transmission], allowed: Span) -> None:
    if not packets:
        raise NotJudged("the device sent no packet whose desired rate could be read")
    for sent in packets:
        if not allowed.admits(rate := sent.packet[_DESIRED]):
            message = f"{sent.piece} gives a desired rate of {rate} Gb/s"
            raise Broken(message, sent.packet, field=_DESIRED, allowed=allowed)
