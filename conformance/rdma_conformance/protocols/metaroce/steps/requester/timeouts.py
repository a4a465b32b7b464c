"""The retransmission timer, and the RTT estimates behind it (4.5)."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from rdma_conformance.protocols.common.checks import Span, expect_equal, needed
from rdma_conformance.protocols.common.sequence import span
from rdma_conformance.protocols.metaroce.peer.connection import Connection
from rdma_conformance.protocols.metaroce.peer.peer import connection_of
from rdma_conformance.protocols.metaroce.peer.steering import Steer, Transmission
from rdma_conformance.protocols.metaroce.steps.requester.resends import fresh_resends, may_be_probe
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken, NotJudged
from rdma_conformance.runner.steps import public_step, step

_AWAITED_TIMEOUTS = 4
_ROUNDING_PERCENT = 2
_TIME_CONSTANTS = 12


@public_step
def expect_timeout(
    connection: Connection,
    rto_ns: int | None = None,
    at_most_ns: int | None = None,
    flow: int | None = None,
    times: int = 1,
) -> None:
    """Check that the next timeout comes `rto_ns` after the flow's last packet, or from then until `at_most_ns`.

    By default it must come within the configured bounds of the RTO. `times: 3` checks three timeouts in a row. Without
    `flow`, the step looks at the flow of the first retransmission.
    """
    least = connection.settings["rto_min_ns"] if rto_ns is None else rto_ns
    for _ in range(times):
        _await_timeout(connection, least, at_most_ns or rto_ns or connection.settings["rto_max_ns"], flow)


@public_step
def wait_for_rto(connection: Connection) -> None:
    """Let the longest RTO pass, so that whatever a retransmission timer would send has been sent."""
    connection.bench.settle(connection.longest_rto_ns)


@step
def expect_burst(connection: Connection, packets: Sequence[int], count: int = 0) -> None:
    """The timeout just seen resent `count` of these unacknowledged packets, from the first on, or with 0 all of them.

    A burst of one may be the last, if the profile says so.
    """
    profile, burst = connection.bench.profile, connection.receiver.timeout_burst
    due = list(packets[-1:] if count == 1 and profile["rto_single_packet"] == "last" else packets[: count or None])
    resent = [sent.piece.number for sent in burst]
    # A device that ignores the vector of a SACK does not know which packets it can leave out.
    known = "sack_vector" in profile.features or len(packets) == len(connection.receiver.pieces) - packets[0]
    if sorted(resent) != due if known else not set(resent) >= set(due[:1]):
        first = burst[0].packet if burst else None
        raise Broken("the timeout resent the wrong packets", first, allowed=due, actual=resent)


class Estimate(NamedTuple):
    """Section 4.5.2 does not say whether the deviation is taken from the old or the new RTT, so it keeps both."""

    rtt: float
    deviations: tuple[float, float]
    latest: float


def estimate_of(samples: Sequence[float], gain: float, deviation_gain: float) -> Estimate:
    rtt, from_old, from_new = samples[0], samples[0] / 2, samples[0] / 2
    for sample in samples[1:]:
        from_old += (abs(sample - rtt) - from_old) * deviation_gain
        rtt += (sample - rtt) * gain
        from_new += (abs(sample - rtt) - from_new) * deviation_gain
    return Estimate(rtt, (from_old, from_new), samples[-1])


def gains_of(connection: Connection, flow: int | None) -> tuple[float, float]:
    """Those of the smoothed RTT and of its deviation, for a flow or for the QP."""
    shift = connection.settings["alpha_qp_shift" if flow is None else "alpha_flow_shift"]
    return 2**-shift, 2 ** -connection.bench.profile["mdev_gain_shift"]


def settling_samples(connection: Connection) -> int:
    """How many equal samples leave nothing of the default RTT, on a device that filters its first one (4.5.1)."""
    if connection.bench.profile["first_rtt_sample"] == "replaces":
        return 0
    return int(_TIME_CONSTANTS << max(connection.settings["alpha_qp_shift"], connection.settings["alpha_flow_shift"]))


@step
def measure_rtt(
    connection: Connection,
    samples: Sequence[int],
    unit_ns: int,
    flow_factors: Sequence[int] = (1,),
    settle: bool = True,
) -> None:
    """Give the device these RTT samples, in this unit, and no others: each by a write of one packet for each flow.

    Flow f gets them multiplied by the fth of `flow_factors`. The echo is set back to make each sample, so no
    timer fires. Packets and messages are then numbered from 0 again. Unless `settle` is false, a
    device that filters its first sample gets that one until its default estimate has died away.
    """
    bench, receiver = connection.bench, connection.receiver
    source = connection.requests.buffer("write", len(flow_factors) * connection.mtu)
    receiver.steering.append(Steer("hold", {}))
    samples = [*[samples[0]] * (settling_samples(connection) if settle else 0), *samples]
    # A sender that paces itself may wait for as long as the round trip that it believes in.
    pause = max(samples) * unit_ns * max(flow_factors)
    for sample in (count * unit_ns for count in samples):
        request = connection.requests.post("write", source.length, region=source)
        while not request.delivered:
            if not bench.run_for(4 * connection.turnaround_ns + pause, lambda: receiver.held):
                raise NotJudged("a plain write, posted to measure the RTT, was not sent")
            bench.run_for(receiver.round_trip_ns)
            for sent in receiver.held:
                age = sample * flow_factors[sent.flow % len(flow_factors)]
                receiver.accept(sent)
                receiver.acknowledge(sent, receiver.echo_of_age(sent, age), delay=0)
                receiver.rtt_samples.append((sent.flow, age))
            receiver.held.clear()
        if not bench.settle(connection.turnaround_ns, lambda: request.completions):  # noqa: B023
            message = f"an ack with a round trip of {sample} ns did not complete its write"
            raise Broken(message, allowed="success", actual="no completion")
    bench.run_for(pause)
    receiver.steering.pop()
    connection.restart_count()


@step
def expect_estimated_timeout(connection: Connection, flow: int | None = None) -> None:
    """The next timeout comes after the RTO that section 4.5.2 gives for the samples of `measure_rtt`."""
    bench, settings = connection.bench, connection.settings
    on_flow = connection.receiver.transmissions[-1].flow if flow is None else flow
    estimate = _estimate(connection, on_flow if "per_flow_rtt" in bench.profile.features else None)

    def rto(deviation: float, error: float) -> int:
        computed = max(estimate.rtt + 4 * deviation + settings["rto_offset_ns"], estimate.latest)
        return int(min(settings["rto_max_ns"], max(settings["rto_min_ns"], computed + error)))

    # Each sample is longer by the time that the device takes to stamp a packet and to read an ack.
    error = 6 * bench.reaction_ns + estimate.rtt * _ROUNDING_PERCENT / 100
    expect_timeout(connection, rto(min(estimate.deviations), -error), rto(max(estimate.deviations), error), flow)


@step
def expect_qp_estimate(connection: Connection, signal: Literal["srtt_ns", "mdev_ns"]) -> None:
    """The QP's smoothed RTT or its deviation, as an algorithm reads it, follows the samples of `measure_rtt`."""
    estimate, actual = _estimate(connection, None), connection.control("cc_read").get(signal)
    if not isinstance(actual, int):
        raise NotJudged(f"the device does not show {signal}")
    low, high = (estimate.rtt, estimate.rtt) if signal == "srtt_ns" else sorted(estimate.deviations)
    error = 2 * connection.bench.reaction_ns + estimate.rtt * _ROUNDING_PERCENT / 100
    Span(low - error, high + error).expect(actual, f"{signal} does not follow the RTT samples")


@step
def expect_histogram(bench: Bench, qp: str | None = None) -> None:
    """The RTT histogram of the device, or of a QP, has each sample of `measure_rtt` in a bucket that fits it."""
    buckets = bench.call("control", call="rtt_histogram", arguments={"qp": qp} if qp else {}).get("buckets", [])
    samples, error = sorted(age for _, age in connection_of(bench).receiver.rtt_samples), 2 * bench.reaction_ns
    total = sum(bucket["count"] for bucket in buckets)
    expect_equal(total, len(samples), "the histogram does not hold one count for each sample")
    used = sorted((bucket for bucket in buckets if bucket["count"]), key=lambda bucket: bucket["from_ns"])
    for lower, upper in pairwise(used):
        if (end := lower.get("below_ns")) is None or end > upper["from_ns"]:
            message = "a bucket of the histogram ends inside the next"
            raise Broken(message, allowed=upper["from_ns"], actual=end or "no end")
    for sample, bucket in zip(samples, [each for each in used for _ in range(each["count"])], strict=True):
        below = bucket.get("below_ns")
        if sample < bucket["from_ns"] - error or (below is not None and sample >= below + error):
            message = "an RTT sample is in the wrong bucket"
            raise Broken(message, allowed=f"a bucket that holds {sample} ns", actual=bucket)


def _await_timeout(connection: Connection, least: int, most: int, flow: int | None) -> None:
    bench, receiver = connection.bench, connection.receiver
    began, allowed = bench.now, f"{span(least, most)} ns"

    def timed_out() -> list[Transmission]:
        return [sent for sent in fresh_resends(connection, flow) if not may_be_probe(connection, sent, least)]

    def on_flow(number: int | None, before: int) -> list[Transmission]:
        return [sent for sent in receiver.transmissions if number in (None, sent.flow) and sent.time < before]

    while not timed_out():
        last = needed(on_flow(flow, bench.now + 1), "the device has sent nothing on the flow that is to time out")[-1]
        deadline = min(last.time + bench.latest(most), began + _AWAITED_TIMEOUTS * bench.latest(most))
        if bench.now > deadline:
            actual = f"nothing in {bench.now - last.time} ns"
            raise Broken("nothing is resent", last.packet, allowed=allowed, actual=actual)
        bench.run_until(deadline + 1, timed_out)
    first = timed_out()[0]
    earlier = needed(on_flow(first.flow, first.time), "the device resent a packet from before the scenario began")
    since_any = first.time - earlier[-1].time
    restarts = [sent for sent in earlier if not sent.copy or sent in receiver.timeout_burst[:1]] or earlier
    longest = first.time - restarts[-1].time if bench.accepts("rto-timer", "new-packets") else since_any
    # The timer may be set when a packet is scheduled, some time before it leaves.
    queued = bench.reaction_ns + len(earlier[-256:]) * bench.transmission_ns(connection.mtu + 128)
    if longest < least - queued or since_any > bench.latest(most):
        message = f"the timeout comes too {'early' if since_any < least else 'late'}"
        raise Broken(message, first.packet, allowed=allowed, actual=f"{since_any} ns")
    bench.run_for(connection.turnaround_ns)
    # A sender may pace the burst. It is over at a silence, and well before another timeout could come.
    over_by = first.time + least // 2
    while bench.now < (quiet := min(on_flow(first.flow, bench.now + 1)[-1].time + connection.turnaround_ns, over_by)):
        bench.run_until(quiet)
    resent = fresh_resends(connection, first.flow)
    receiver.timeout_burst = [sent for sent in resent if sent.time >= first.time]
    for sent in resent:
        sent.accounted_for = True


def _estimate(connection: Connection, flow: int | None) -> Estimate:
    samples = [age for its_flow, age in connection.receiver.rtt_samples if flow in (None, its_flow)]
    needed(samples, "the packet went on a flow whose RTT the scenario had not set")
    return estimate_of(samples, *gains_of(connection, flow))
