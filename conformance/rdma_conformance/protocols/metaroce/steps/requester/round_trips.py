"""The RTT estimates behind the retransmission timer (4.5.1)."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from rdma_conformance.protocols.common.checks import Span, expect_equal, needed
from rdma_conformance.protocols.metaroce.peer.connection import Connection
from rdma_conformance.protocols.metaroce.peer.peer import connection_of
from rdma_conformance.protocols.metaroce.peer.steering import Steer
from rdma_conformance.protocols.metaroce.steps.requester.timeouts import expect_timeout
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken, NotJudged
from rdma_conformance.runner.steps import step

_ROUNDING_PERCENT = 2
_TIME_CONSTANTS = 12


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
    longest_wait = 4 * connection.turnaround_ns + max(pause, connection.settings.get("initial_rtt_ns", 0))
    for sample in (count * unit_ns for count in samples):
        request = connection.requests.post("write", source.length, region=source)
        while not request.delivered:
            if not bench.run_for(longest_wait, lambda: receiver.held):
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


def _estimate(connection: Connection, flow: int | None) -> Estimate:
    samples = [age for its_flow, age in connection.receiver.rtt_samples if flow in (None, its_flow)]
    needed(samples, "the packet went on a flow whose RTT the scenario had not set")
    return estimate_of(samples, *gains_of(connection, flow))
