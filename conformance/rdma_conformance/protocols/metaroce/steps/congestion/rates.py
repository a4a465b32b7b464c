"""The Rate Hints fields: the desired rate in data (8.2.1) and the target rate in acks (6.3.1, 8.5.8)."""

import math
from collections.abc import Sequence
from itertools import chain

from rdma_conformance.protocols.common.checks import Span, needed
from rdma_conformance.protocols.common.firmware import growing_pauses
from rdma_conformance.protocols.common.peer import MAIN_QP
from rdma_conformance.protocols.common.work import SHORT_MESSAGE_BYTES
from rdma_conformance.protocols.metaroce.peer.connection import Connection
from rdma_conformance.protocols.metaroce.peer.lockstep import Lockstep
from rdma_conformance.protocols.metaroce.peer.peer import MetaRocePeer, connection_of
from rdma_conformance.protocols.metaroce.peer.script import Script
from rdma_conformance.protocols.metaroce.peer.steering import Transmission
from rdma_conformance.protocols.metaroce.steps.congestion.waiting import window_step
from rdma_conformance.protocols.metaroce.steps.responder.prepare import prepare
from rdma_conformance.protocols.metaroce.steps.responder.send import send
from rdma_conformance.protocols.metaroce.steps.setup import connect
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken, Unsupported
from rdma_conformance.runner.steps import step

_DESIRED, _TARGET = "meth.rate_hints", "saeth.rate_hints"
_INCAST_PACKETS = 20
_QUICK_EVALUATIONS = 4
_EVALUATION_NS = 50_000
_QUANTIZATION = 1.5
"""Section 8.2.1 takes an RTT of up to 12,288 ns for 8,192."""


@window_step
def expect_desired_rate(lockstep: Lockstep, at_least: int = 1, at_most: int | None = None) -> None:
    """The packets that the latest acks let out give a desired rate in this range of Gb/s."""
    _expect_rates(lockstep.recent, Span.of(at_least, at_most))


@step
def require_desired_rate(lockstep: Lockstep) -> None:
    """The vector is unsupported if the device leaves the desired rate at 0."""
    if not any(sent.packet[_DESIRED] for sent in lockstep.receiver.transmissions):
        raise Unsupported("the device sends no desired rate")


@window_step
def expect_desired_rate_of_window(lockstep: Lockstep) -> None:
    """The packets that the latest acks let out give about QWND x MTU x 8 / RTT as their desired rate."""
    window, rtt, bits = len(lockstep.in_flight), lockstep.baseline.rtt, 8 * lockstep.connection.mtu
    low = min((window - 1) * bits / rtt.high / _QUANTIZATION, lockstep.bench.profile["link_gbps"])
    high = (window + 1) * bits / rtt.low * _QUANTIZATION
    _expect_rates(lockstep.recent, Span(max(1, math.floor(low)), math.ceil(high)))


@step
def expect_no_desired_rate_at_end(lockstep: Lockstep, packets: int) -> None:
    """The last so many packets of what was posted, by POSN, had a desired rate of 0 when they were first sent."""
    pieces = sorted(lockstep.receiver.pieces, key=lambda piece: piece.place)
    _expect_rates([piece.copies[0] for piece in pieces[-packets:]], Span(0, 0))


@step
def begin_incast(bench: Bench, script: Script, senders: int) -> None:
    """Connect so many more QPs, and on each begin a write that it does not finish, with a nonzero desired rate."""
    for _ in range(senders):
        name = f"sender{len(bench.state(MetaRocePeer).connections)}"
        connect(bench, qp=name)
        prepare(script, connection_of(bench, name), name=name, packets=_INCAST_PACKETS, last=SHORT_MESSAGE_BYTES)
        send(script, messages=[name], posns=[0], fields={_DESIRED: bench.profile["link_gbps"]})
    bench.settle()


@step
def end_incast(script: Script) -> None:
    """The QPs of `begin_incast` finish their writes, with a desired rate of 0."""
    names = [message.name for message in script.messages if message.connection.name != MAIN_QP]
    send(script, messages=names, fields={_DESIRED: 0})
    script.bench.settle()


@step
def await_target_rate(script: Script, connection: Connection, at_least: int = 1, at_most: int | None = None) -> int:
    """As all unfinished writes go on packet by packet, an ack of the first QP gives such a target rate. Gives it.

    A receiver may compute the rate only now and then (6.3.1), perhaps in firmware. A write that ends meanwhile is
    followed by another.
    """
    bench, allowed, acks = script.bench, Span.of(at_least, at_most), connection.sender.acks
    for pause in chain([0] * _QUICK_EVALUATIONS, growing_pauses(bench)):
        for message in [message for message in reversed(script.messages) if not message.all_sent]:
            name, owner = message.name, message.connection
            send(script, messages=[name], posns=[len(message.accepted)], fields={_DESIRED: bench.profile["link_gbps"]})
            if message.all_sent:
                prepare(script, owner, name=f"after {name}", packets=_INCAST_PACKETS, last=SHORT_MESSAGE_BYTES)
        bench.settle(max(pause, _EVALUATION_NS))
        ack = needed(acks, "the device did not send the ack whose target rate was to be read")[-1]
        if allowed.admits(ack[_TARGET]):
            return int(ack[_TARGET])
    raise Broken("the target rate does not follow the number of senders and ports", ack, field=_TARGET, allowed=allowed)


def _expect_rates(packets: Sequence[Transmission], allowed: Span) -> None:
    for sent in needed(packets, "the device sent no packet whose desired rate could be read"):
        allowed.expect(sent.packet[_DESIRED], f"{sent.piece} gives the wrong desired rate", sent.packet, _DESIRED)
