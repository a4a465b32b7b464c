"""When a requester resends a packet of which it hears nothing (sections 7.4.1 and 7.4.2)."""

from typing import Literal

from rdma_conformance.protocols.mrc import constants
from rdma_conformance.protocols.mrc.peer.responder import ReactiveResponder
from rdma_conformance.protocols.mrc.steps.requests import latest_expiry, run_until_quiet
from rdma_conformance.runner.bench import FIRMWARE_NS, Bench
from rdma_conformance.runner.outcomes import Broken, NotJudged, Unobserved
from rdma_conformance.runner.steps import public_step, step
from rdma_conformance.wire.packet import Packet

_MOST_DOUBLINGS = 6
_BACKOFFS = {"after-linear-waits": 1, "after-linear-retries": 0}
"""For each reading of backoff-start, how often the wait has doubled when the linear retries are spent."""


@public_step
def expect_retries(
    responder: ReactiveResponder, phase: Literal["linear", "exponential"], count: int | None = None, packet: int = 0
) -> None:
    """Check that each retry of an unanswered `packet` comes on time, up to the end of this `phase`.

    With `count`, the step checks that many retries instead.
    """
    bench, settings = responder.bench, responder.connection.settings
    if count is None:
        count = settings["linear_retries"] + (settings["exponential_retries"] if phase == "exponential" else 0)
    if not count:
        raise Unobserved(f"the QP has no {phase} retries")
    readings = [reading for reading in _BACKOFFS if bench.accepts("backoff-start", reading)]
    for retry in range(count):
        waits = {reading: _wait(responder, reading, retry) for reading in readings}
        sent = _await_copy(responder, packet, retry + 1, max(waits.values()))
        waited = sent[retry + 1].time - sent[retry].time if len(sent) > retry + 1 else None
        readings = [reading for reading in readings if waited is not None and _on_time(bench, waited, waits[reading])]
        if not readings:
            allowed = " or ".join(f"{wait} ns" for wait in sorted(set(waits.values())))
            if waited is None:
                raise Broken(f"retry {retry + 1} of packet {packet} never came", allowed=f"after {allowed}")
            message = f"retry {retry + 1} came at the wrong time"
            raise Broken(message, sent[retry + 1], allowed=allowed, actual=f"{waited} ns")
    if len(readings) == 1:
        bench.ledger.observed("backoff-start", readings[0])


@step
def expect_give_up(bench: Bench, responder: ReactiveResponder, packet: int = 0) -> None:
    """After all its retries, and a wait for the last one's answer, the packet's work request fails."""
    settings, completions = responder.connection.settings, responder.work.completions
    limit = settings["linear_retries"] + settings["exponential_retries"]
    longest = sum(latest_expiry(bench, _wait(responder, "after-linear-waits", retry)) for retry in range(limit + 2))
    bench.settle(longest + FIRMWARE_NS, lambda: any(done["status"] != "success" for done in completions))
    failure = next((done for done in completions if done["status"] != "success"), None)
    sent = _timed(responder, packet)
    early = len(responder.copies[packet]) - len(sent)
    if not limit - early <= len(sent) - 1 <= limit:
        raise Broken(f"packet {packet} was retried the wrong number of times", allowed=limit, actual=len(sent) - 1)
    if failure is None or failure["status"] != "retry_exc_err":
        raise Broken("the work request did not fail", allowed="retry_exc_err", actual=failure and failure["status"])
    if (waited := failure["time"] - sent[-1].time) < _earliest(bench, responder.connection.timeout_ns):
        allowed = f"at least {responder.connection.timeout_ns} ns"
        raise Broken("the last transmission was given no time to be answered", allowed=allowed, actual=f"{waited} ns")


@step
def expect_base_timeout(bench: Bench, responder: ReactiveResponder, packet: int = 0) -> None:
    """The retransmission that follows the packet's NACK is lost, and is resent after just the base timeout."""
    timeout, copies = responder.connection.timeout_ns, responder.copies[packet]

    def since_nack() -> list[Packet]:
        nacked = next((copy.answered_at for copy in copies if copy.answered_at), None)
        return [copy.packet for copy in copies if nacked and copy.packet.time >= nacked]

    if not bench.settle(latest_expiry(bench, timeout << _MOST_DOUBLINGS), since_nack):
        raise NotJudged(f"packet {packet} was not resent after a NACK")
    bench.settle(latest_expiry(bench, timeout), lambda: len(since_nack()) > 1)
    sent = since_nack()
    waited = sent[1].time - sent[0].time if len(sent) > 1 else None
    # A resend long before any timeout is fast loss detection, not the timer.
    if waited is None or not (_on_time(bench, waited, timeout) or waited < timeout // 4):
        actual = "longer" if waited is None else f"{waited} ns"
        raise Broken("the timer did not start again from its base", allowed=f"{timeout} ns", actual=actual)


@step
def expect_whole_timeout(bench: Bench, responder: ReactiveResponder, packet: int = 0) -> None:
    """The packet's latest transmission is not followed by another before the base timeout has passed."""
    timeout, copies = responder.connection.timeout_ns, responder.copies[packet]
    count, last = len(copies), responder.last_copy(packet).packet
    bench.run_until(last.time + _earliest(bench, timeout) - 1)
    if len(copies) > count:
        again = copies[count].packet
        actual = f"{again.time - last.time} ns"
        raise Broken("the timer did not start again", again, allowed=f"{timeout} ns", actual=actual)


@step
def expect_first_timeout(bench: Bench, responder: ReactiveResponder, packet: int = 0) -> None:
    """Once the QP is quiet, the packet is resent within the wait that a first transmission gets."""
    # A timer for the whole QP starts again with each packet and reply.
    run_until_quiet(responder)
    copies = responder.copies[packet]
    count = len(copies)
    wait = max(_wait(responder, reading, 0) for reading in _BACKOFFS if bench.accepts("backoff-start", reading))
    if not bench.settle(latest_expiry(bench, wait) + constants.TIMEOUT_UNIT_NS, lambda: len(copies) > count):
        raise Broken("the timer did not start again from its base", allowed=f"{wait} ns", actual="longer")


def _wait(responder: ReactiveResponder, reading: str, retry: int) -> int:
    beyond = retry - responder.connection.settings["linear_retries"]
    doublings = max(0, beyond + _BACKOFFS[reading]) if beyond >= 0 else 0
    return int(min(responder.connection.timeout_ns << doublings, constants.LONGEST_TIMEOUT_NS))


def _earliest(bench: Bench, wait: int) -> int:
    """A timer may start before its packet leaves, and counts whole units."""
    return wait - bench.reaction_ns - constants.TIMEOUT_UNIT_NS


def _on_time(bench: Bench, waited: int, wait: int) -> bool:
    return _earliest(bench, wait) <= waited <= latest_expiry(bench, wait) + constants.TIMEOUT_UNIT_NS


def _timed(responder: ReactiveResponder, packet: int) -> list[Packet]:
    """The transmissions from which timeouts count. One early resend is fast loss detection, and restarts the timer."""
    sent = [copy.packet for copy in responder.copies[packet]]
    limit = min(responder.connection.timeout_ns * 2 // 5, _earliest(responder.bench, responder.connection.timeout_ns))
    return sent[1:] if len(sent) > 1 and sent[1].time - sent[0].time < limit else sent


def _await_copy(responder: ReactiveResponder, packet: int, place: int, wait: int) -> list[Packet]:
    bench = responder.bench
    bench.settle(2 * latest_expiry(bench, wait) + bench.reaction_ns, lambda: len(_timed(responder, packet)) > place)
    return _timed(responder, packet)
