"""The retransmission timer, and the RTT estimates behind it (4.5)."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from rdma_conformance.protocols.common.peer import MAIN_QP
from rdma_conformance.protocols.metaroce.constants import TIMESTAMP_MASK
from rdma_conformance.protocols.metaroce.peer.connection import Connection
from rdma_conformance.protocols.metaroce.peer.peer import connection_of
from rdma_conformance.protocols.metaroce.peer.steering import Steer, Transmission
from rdma_conformance.protocols.metaroce.steps.requester.resends import Judged, fresh_resends, may_be_probe
from rdma_conformance.protocols.metaroce.steps.requester.sending import expect_sent, turnaround
from rdma_conformance.protocols.metaroce.steps.requester.setup import settling_samples
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken, NotJudged
from rdma_conformance.runner.steps import public_step, step

_ROUNDING_PERCENT = 2
_AWAITED_TIMEOUTS = 4
_SLOWEST_TICK_NS, _FASTEST_TICKS_IN_NS = 4, 4


@dataclass(frozen=True)
class Estimate:
    """Section 4.5.2 does not say whether the deviation is taken from the old or the new RTT, so it keeps both."""

    rtt: float
    deviations: tuple[float, float]
    latest: float

    @classmethod
    def of(cls, samples: Sequence[int], rtt_shift: int, deviation_shift: int) -> "Estimate":
        rtt, from_old = float(samples[0]), samples[0] / 2
        from_new = from_old
        for sample in samples[1:]:
            from_old += (abs(sample - rtt) - from_old) / 2**deviation_shift
            rtt += (sample - rtt) / 2**rtt_shift
            from_new += (abs(sample - rtt) - from_new) / 2**deviation_shift
        return cls(rtt, (min(from_old, from_new), max(from_old, from_new)), samples[-1])


class _Samples(dict[int, list[int]]):
    """Those that `measure_rtt` has given, by flow; under -1, those of all flows."""

    def __init__(self, bench: Bench) -> None:
        super().__init__()

    def estimate(self, connection: Connection, flow: int | None) -> Estimate:
        shift = connection.settings["alpha_qp_shift" if flow is None else "alpha_flow_shift"]
        samples = self.get(-1 if flow is None else flow)
        if not samples:
            raise NotJudged("the packet went on a flow whose RTT the scenario had not set")
        return Estimate.of(samples, shift, connection.bench.profile["mdev_gain_shift"])


@step
def measure_rtt(
    bench: Bench, samples: Sequence[int], unit_ns: int, flow_factors: Sequence[int] = (1,), settle: bool = True
) -> None:
    """Give the device these RTT samples, in this unit, and no others: each by a write of one packet for each flow.

    Flow f gets them multiplied by the fth of `flow_factors`. The echo is set back to make each sample, so no
    timer fires. Packets and messages are then numbered from 0 again. Unless `settle` is false, a
    device that filters its first sample gets that one until its default estimate has died away.
    """
    connection = connection_of(bench)
    receiver, requests, given = connection.receiver, connection.requests, bench.state(_Samples)
    source = requests.buffer("write", len(flow_factors) * connection.mtu)
    receiver.steering.append(Steer("hold"))
    samples = [*[samples[0]] * (settling_samples(connection) if settle else 0), *samples]
    # A sender that paces itself may wait for as long as the round trip that it believes in.
    pause = max(samples) * unit_ns * max(flow_factors)
    for sample in (count * unit_ns for count in samples):
        request = requests.post("write", source.length, region=source)
        while not request.delivered:
            if not bench.run_for(4 * turnaround(connection) + pause, lambda: receiver.held):
                raise NotJudged("a plain write, posted to measure the RTT, was not sent")
            bench.run_for(receiver.round_trip_ns)
            for sent in receiver.held:
                age = sample * flow_factors[sent.flow % len(flow_factors)]
                receiver.accept(sent)
                receiver.acknowledge(
                    sent, {"saeth.echo_timestamp": receiver.timestamp_at(sent, bench.sent_by - age)}, 0
                )
                for key in (sent.flow, -1):
                    given.setdefault(key, []).append(age)
            receiver.held.clear()
        if not bench.settle(turnaround(connection), lambda: request.completions):  # noqa: B023
            raise Broken(f"an ack with a round trip of {sample} ns did not complete its write")
    bench.run_for(pause)
    receiver.steering.pop()
    receiver.restart_count()
    requests.restart_count()


@public_step
def expect_timeout(
    bench: Bench,
    rto_ns: int | None = None,
    at_most_ns: int | None = None,
    flow: int | None = None,
    times: int = 1,
    qp: str = MAIN_QP,
) -> None:
    """The next timeout, or each of so many, comes `rto_ns` after the flow's last packet, or up to `at_most_ns`.

    By default it comes within the RTO's bounds. The flow is the given one, or else that of the first retransmission.
    """
    connection = connection_of(bench, qp)
    settings = connection.settings
    least = settings["rto_min_ns"] if rto_ns is None else rto_ns
    most = at_most_ns or rto_ns or settings["rto_max_ns"]
    for _ in range(times):
        _await_timeout(connection, least, most, flow)


@step
def expect_estimated_timeout(bench: Bench, flow: int | None = None) -> None:
    """The next timeout comes after the RTO that section 4.5.2 gives for the samples of `measure_rtt`."""
    connection = connection_of(bench)
    settings, sent = connection.settings, connection.receiver.transmissions
    on_flow = sent[-1].flow if flow is None else flow
    estimate = bench.state(_Samples).estimate(connection, on_flow if "per_flow_rtt" in bench.profile.features else None)

    def rto(deviation: float, error: float) -> int:
        computed = max(estimate.rtt + 4 * deviation + settings["rto_offset_ns"], estimate.latest)
        return int(min(settings["rto_max_ns"], max(settings["rto_min_ns"], computed + error)))

    # Each sample is longer by the time that the device takes to stamp a packet and to read an ack.
    error = 6 * bench.reaction_ns + estimate.rtt * _ROUNDING_PERCENT / 100
    _await_timeout(connection, rto(estimate.deviations[0], -error), rto(estimate.deviations[1], error), flow)


@step
def expect_qp_estimate(bench: Bench, signal: Literal["srtt_ns", "mdev_ns"]) -> None:
    """The QP's smoothed RTT or its deviation, as an algorithm reads it, follows the samples of `measure_rtt`."""
    connection = connection_of(bench)
    estimate = bench.state(_Samples).estimate(connection, None)
    actual = bench.call("control", call="cc_read", arguments={"qp": connection.name}).get(signal)
    if not isinstance(actual, int):
        raise NotJudged(f"the device does not show {signal}")
    low, high = (estimate.rtt, estimate.rtt) if signal == "srtt_ns" else estimate.deviations
    error = 2 * bench.reaction_ns + estimate.rtt * _ROUNDING_PERCENT / 100
    if not low - error <= actual <= high + error:
        raise Broken(f"{signal} does not follow the samples", allowed=f"{low:.0f} to {high:.0f}", actual=str(actual))


@step
def expect_burst(bench: Bench, packets: Sequence[int], count: int = 0) -> None:
    """The timeout just seen resent `count` of these unacknowledged packets, from the first on, or with 0 all of them.

    A burst of one may be the last, if the profile says so.
    """
    connection = connection_of(bench)
    due = list(packets[: count or None])
    if count == 1 and bench.profile["rto_single_packet"] == "last":
        due = list(packets[-1:])
    resent = [sent.piece.number for sent in bench.state(_Burst)]
    # A device that ignores the vector of a SACK does not know which packets it can leave out.
    known = "sack_vector" in bench.profile.features or len(packets) == len(connection.receiver.pieces) - packets[0]
    if sorted(resent) != due if known else not set(resent) >= set(due[:1]):
        raise Broken("the timeout resent other packets", allowed=f"packets {due}", actual=f"packets {resent}")


@step
def expect_histogram(bench: Bench, qp: str | None = None) -> None:
    """The RTT histogram of the device, or of a QP, has each sample of `measure_rtt` in a bucket that fits it."""
    buckets = bench.call("control", call="rtt_histogram", arguments={"qp": qp} if qp else {}).get("buckets", [])
    samples, error = bench.state(_Samples)[-1], 2 * bench.reaction_ns
    if (total := sum(bucket["count"] for bucket in buckets)) != len(samples):
        raise Broken("the histogram does not hold one count for each sample", allowed=len(samples), actual=total)
    in_order = sorted((bucket for bucket in buckets if bucket["count"]), key=lambda bucket: bucket["from_ns"])
    for lower, upper in pairwise(in_order):
        if lower.get("below_ns") is None or lower["below_ns"] > upper["from_ns"]:
            raise Broken("two buckets of the histogram overlap", actual=f"{lower} and {upper}")
    counted = [bucket for bucket in in_order for _ in range(bucket["count"])]
    for sample, bucket in zip(sorted(samples), counted, strict=True):
        below = bucket.get("below_ns")
        if sample < bucket["from_ns"] - error or (below is not None and sample >= below + error):
            raise Broken(f"a sample of {sample} ns is in the wrong bucket", actual=str(bucket))


@step
def expect_fine_clock(bench: Bench, gaps_ns: Sequence[int]) -> None:
    """Writes posted so far apart are stamped by a clock that ticks about once a nanosecond, and not in large steps."""
    connection = connection_of(bench)
    for gap in (0, *gaps_ns):
        bench.run_for(gap)
        connection.requests.post("write", connection.mtu)
        expect_sent(bench)
    firsts = [piece.copies[0] for piece in connection.receiver.pieces]
    steps = []
    for earlier, later in pairwise(firsts):
        elapsed = later.time - earlier.time
        ticks = (later.packet["meth.timestamp"] - earlier.packet["meth.timestamp"]) & TIMESTAMP_MASK
        least, most = (
            (elapsed - bench.reaction_ns) // _SLOWEST_TICK_NS,
            (elapsed + bench.reaction_ns) * _FASTEST_TICKS_IN_NS,
        )
        if not least <= ticks <= most:
            raise Broken(f"the clock ticked {ticks} times in {elapsed} ns", later.packet, allowed=f"about {elapsed}")
        steps.append(ticks)
    for grain in (1000, 100, 64):
        if not any(ticks % grain for ticks in steps):
            raise Broken(
                f"the clock moves in steps of {grain} ticks",
                firsts[-1].packet,
                field="meth.timestamp",
                allowed="a clock with finer steps",
            )


class _Burst(list[Transmission]):
    """What the latest timeout resent."""

    def __init__(self, bench: Bench) -> None:
        super().__init__()


def _await_timeout(connection: Connection, least: int, most: int, flow: int | None) -> None:
    bench, receiver = connection.bench, connection.receiver
    judged, began = bench.state(Judged), bench.now

    def timed_out() -> list[Transmission]:
        resent = [sent for sent in fresh_resends(connection) if flow in (None, sent.flow)]
        return [sent for sent in resent if not may_be_probe(connection, sent, least)]

    def on_flow(number: int | None, before: int) -> list[Transmission]:
        return [sent for sent in receiver.transmissions if number in (None, sent.flow) and sent.time < before]

    while not timed_out():
        sent_so_far = on_flow(flow, bench.now + 1)
        if not sent_so_far:
            raise NotJudged("the device has sent nothing on the flow whose timer is to be judged")
        deadline = min(sent_so_far[-1].time + bench.latest(most), began + _AWAITED_TIMEOUTS * bench.latest(most))
        if bench.now > deadline:
            waited = bench.now - sent_so_far[-1].time
            raise Broken("nothing is resent", allowed=_between(least, most), actual=f"nothing in {waited} ns")
        bench.run_until(deadline + 1, timed_out)
    first = timed_out()[0]
    earlier = on_flow(first.flow, first.time)
    if not earlier:
        raise NotJudged("the device resent a packet from before the scenario began")
    since_any = first.time - earlier[-1].time
    restarts = [sent.time for sent in earlier if not sent.copy or sent in bench.state(_Burst)[:1]] or [earlier[-1].time]
    longest = first.time - restarts[-1] if bench.accepts("rto-timer", "new-packets") else since_any
    # The timer may be set when a packet is scheduled, some time before it leaves.
    queued = bench.reaction_ns + len(earlier[-256:]) * bench.transmission_ns(connection.mtu + 128)
    if longest < least - queued or since_any > bench.latest(most):
        when = "early" if since_any < least else "late"
        raise Broken(
            f"the timeout comes too {when}", first.packet, allowed=_between(least, most), actual=f"{since_any} ns"
        )
    bench.run_for(turnaround(connection))
    # A sender may pace the burst. It is over at a silence, and well before another timeout could come.
    while bench.now < (
        quiet := min(on_flow(first.flow, bench.now + 1)[-1].time + turnaround(connection), first.time + least // 2)
    ):
        bench.run_until(quiet)
    bench.state(_Burst)[:] = [
        sent for sent in fresh_resends(connection) if sent.flow == first.flow and sent.time >= first.time
    ]
    judged.update(sent for sent in fresh_resends(connection) if sent.flow == first.flow)


def _between(least: int, most: int) -> str:
    return f"{least} ns" if least == most else f"{least} to {most} ns"
