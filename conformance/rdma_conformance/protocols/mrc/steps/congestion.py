"""Measuring a requester's congestion window, which shows as the most that it keeps in flight during a round trip."""

from rdma_conformance.protocols.common.checks import needed
from rdma_conformance.protocols.mrc import constants
from rdma_conformance.protocols.mrc.peer.node import Node
from rdma_conformance.protocols.mrc.peer.peer import MrcPeer
from rdma_conformance.protocols.mrc.peer.responder import ReactiveResponder, Transmission
from rdma_conformance.protocols.mrc.steps.requests import run_until_quiet, wait_for
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken, Unsupported
from rdma_conformance.runner.steps import public_step, step

CC_PROFILE = 1
_LEAST_BASE_RTT_NS = 20_000
_LONGEST_BASE_RTT_NS = 400_000
"""Scenarios go up to 16 base round trips, which have to fit a 16-bit timestamp."""
_NEVER_NS = 1 << 30
_STREAMED_PACKETS = 32


@public_step
def nscc(
    bench: Bench,
    window: int = 32,
    target_percent: int = 200,
    fi: int = 0,
    eta: int = 0,
    fi_scale: int = 0,
    gamma_percent: int = 80,
    max_md_jump_percent: int = 50,
    qa_gate: int | None = None,
    qa_threshold_percent: int | None = None,
    base_percent: int = 100,
    config: dict[str, int | None] | None = None,
) -> int:
    """Set up CC profile 1 for NSCC. Returns the path's round-trip time.

    `fi`, `eta` and `fi_scale` are 0 unless you give them, and quick adapt is on only if you give a `qa_gate`. So a
    scenario can test one mechanism at a time. `window`, `fi` and `eta` count full packets.

    Times are percentages of the round-trip time. The suite chooses that to be well above the device's reaction time,
    and above the time that a window takes to send. `config` sets members of the profile directly, and a null there
    leaves the member to the device.
    """
    peer, packet = bench.state(MrcPeer), bench.state(Node).default_mtu + constants.WRITE_OVERHEAD
    rtt = max(_usual_round_trip(bench), 3 * window * bench.transmission_ns(packet))
    if rtt > _LONGEST_BASE_RTT_NS:
        raise Unsupported("the link is too slow to send a window within a round trip that timestamps can measure")
    peer.base_rtt, peer.window_bytes = rtt, window * packet
    members = {
        "base_rtt": rtt * base_percent // 100,
        "target_delay": rtt * target_percent // 100,
        "max_cwnd": window * packet,
        "adjust_bytes_threshold": packet,
        "adjust_period_threshold": rtt,
        "fi": fi * packet,
        "eta": eta * packet,
        "fi_scale": fi_scale,
        "gamma": gamma_percent / 100,
        "max_md_jump": max_md_jump_percent / 100,
        "disable_qa": qa_gate is None,
        "qa_gate": 3 if qa_gate is None else qa_gate,
        "qa_threshold": _NEVER_NS if qa_threshold_percent is None else rtt * qa_threshold_percent // 100,
    } | (config or {})
    given = {name: value for name, value in members.items() if value is not None}
    bench.call("control", call="modify_cc_profile", arguments={"profile": CC_PROFILE, "config": given})
    return rtt


@step
def announce_path(bench: Bench) -> int | None:
    """Tell the device the round trip of the empty path, and leave the rest of its congestion control as it is.

    Returns the number of the CC profile that holds it. A device without CC profiles cannot be told, so it gets none,
    and the path is made as long as its `base_rtt_ns` says.
    """
    peer, can_be_told = bench.state(MrcPeer), "nscc" in bench.profile.features
    peer.base_rtt = (not can_be_told and bench.profile["base_rtt_ns"]) or _usual_round_trip(bench)
    if not can_be_told:
        return None
    arguments = {"profile": CC_PROFILE, "config": {"base_rtt": peer.base_rtt}}
    bench.call("control", call="modify_cc_profile", arguments=arguments)
    return CC_PROFILE


@public_step
def stream(responder: ReactiveResponder, packets: int = 96) -> None:
    """From now on, keep the device busy: post new writes so that about this number of `packets` is always waiting."""
    responder.work.refill = {"packets": _STREAMED_PACKETS}
    responder.work.post([{"packets": _STREAMED_PACKETS, "count": -(-packets // _STREAMED_PACKETS)}])


@public_step
def congest(
    bench: Bench,
    responder: ReactiveResponder,
    queue_percent: int = 0,
    service_percent: int = 0,
    spacing_percent: int = 0,
    marks: int = 0,
    spare_every: int = 0,
    trims: int = 0,
) -> None:
    """Make the path congested. Times are percentages of its round-trip time when it is empty.

    `queue_percent` is the queueing delay, and `service_percent` is the responder's service time. `spacing_percent` is
    the least time between two replies, as behind a bottleneck.

    `marks: 5` gives the next five packets an ECN mark, and `marks: -1` marks all. `spare_every: 4` leaves every fourth
    packet unmarked. `trims: 2` trims the next two packets at the last hop.
    """
    peer, policy = bench.state(MrcPeer), responder.policy
    base = peer.base_rtt = peer.base_rtt or _usual_round_trip(bench)
    policy.rtt = base + base * queue_percent // 100 + 2 * constants.TICK_NS
    policy.service, policy.spacing = base * service_percent // 100, base * spacing_percent // 100
    policy.marks, policy.spare_every, policy.trims = marks, spare_every, trims


@public_step
def expect_cwnd(
    responder: ReactiveResponder, rounds: int = 1, at_least: int = 0, at_most: int = 1 << 16, or_sooner: bool = False
) -> int:
    """Check that the congestion window is from `at_least` to `at_most` packets. Returns the window.

    The window is measured in the last of `rounds` round trips. With `or_sooner`, any of them will do. The first round
    trip still reflects the feedback from before this step.
    """
    for elapsed in range(1, rounds + 1):
        fullest = _round_trip(responder)
        # rcvd_bytes is rounded up, which can leave less than nothing in flight.
        window = round(max(fullest.in_flight, 0) / fullest.size) + 1
        if at_least <= window <= at_most and (or_sooner or elapsed == rounds):
            return window
    allowed = f"at least {at_least} packets" if window < at_least else f"at most {at_most} packets"
    message = f"after {rounds} round trips the window is too {'narrow' if window < at_least else 'wide'}"
    raise Broken(message, fullest.packet, allowed=allowed, actual=f"{window} packets")


@step
def expect_within_window(bench: Bench, responder: ReactiveResponder) -> None:
    """No packet so far was sent while the CC profile's largest window was full."""
    peer = bench.state(MrcPeer)
    window = peer.window_bytes
    # rcvd_bytes is rounded up, so each other QP that shares the window may have less than nothing in flight.
    rounding = (len(peer.by_qpn) - 1) * (constants.BYTE_COUNT_UNIT - 1)
    if responder.policy.holding:
        run_until_quiet(responder)
    room = responder.connection.settings["mtu"] if not bench.accepts("send-gate", "below-window") else 1
    for sent in needed(responder.log, "no write has been sent"):
        if sent.in_flight + room > window + rounding:
            message = f"packet {sent.number} was sent into a full window"
            raise Broken(message, sent.packet, allowed=f"under {window} bytes in flight", actual=sent.in_flight)


@step
def expect_ack_request_at_full_window(responder: ReactiveResponder) -> None:
    """When the device has sent all that it will, its last new packet has asked for an acknowledgment."""
    run_until_quiet(responder)
    if not (last := responder.last_copy(responder.highest).packet)["bth.a"]:
        raise Broken("the packet that fills the window asks for no acknowledgment", last, field="bth.a", allowed=1)


def _usual_round_trip(bench: Bench) -> int:
    return max(_LEAST_BASE_RTT_NS, 10 * bench.reaction_ns)


def _round_trip(responder: ReactiveResponder) -> Transmission:
    """Run from the next packet until a reply arrives. Returns the packet that was sent with the most in flight."""
    log, start = responder.log, len(responder.log)

    def first_reply() -> int | None:
        return next((sent.answered_at for sent in log[start:] if sent.answered_at), None)

    wait_for(responder, first_reply)
    if (end := first_reply()) is None:
        message = "the device has stopped sending although it has work and all is answered"
        raise Broken(message, allowed="a write", actual="nothing")
    responder.bench.run_until(end - 1)
    return max(log[start:], key=lambda sent: sent.in_flight)
