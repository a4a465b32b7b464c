"""What a requester has to send, hold back and complete. The rules judge what each packet says."""

from collections.abc import Callable, Sequence

from rdma_conformance.protocols.common.checks import expect_fields, looked_at
from rdma_conformance.protocols.common.outer import dscp_field
from rdma_conformance.protocols.common.vocabulary import Within
from rdma_conformance.protocols.ib import transport as ib
from rdma_conformance.protocols.mrc.peer.node import DATA_PATH_NS
from rdma_conformance.protocols.mrc.peer.responder import ReactiveResponder
from rdma_conformance.runner.bench import FIRMWARE_NS, Bench
from rdma_conformance.runner.outcomes import Broken
from rdma_conformance.runner.steps import core_step, public_step, step

_TIMEOUTS_AWAITED = 8
_INFINIBAND_TOLERANCE = 4


def latest_expiry(bench: Bench, timeout_ns: int) -> int:
    """The longest that an ACK timer of this value may take to show."""
    latest = bench.latest(timeout_ns)
    if bench.accepts("timer-tolerance", "four-times"):
        return max(latest, _INFINIBAND_TOLERANCE * timeout_ns + bench.reaction_ns)
    return latest


def wait_for(responder: ReactiveResponder, done: Callable[[], object], within: Within = "timer") -> bool:
    """Run until `done`, for as long as new packets or completions keep coming."""
    if within == "now":
        return bool(done())
    bench, policy = responder.bench, responder.policy
    longest = DATA_PATH_NS + 2 * (policy.rtt + policy.service)
    if within == "timer":
        longest += _TIMEOUTS_AWAITED * latest_expiry(bench, responder.connection.timeout_ns)
    completions = responder.work.completions
    while True:
        progress = responder.highest, len(completions)
        if bench.settle(longest, done):
            return True
        if progress == (responder.highest, len(completions)):
            return False


def run_until_quiet(responder: ReactiveResponder) -> None:
    """Run until no packet has been sent for a few round trips, which no pacing explains."""
    bench, mtu = responder.bench, responder.connection.settings["mtu"]
    quiet = 4 * (responder.policy.rtt + bench.reaction_ns + bench.transmission_ns(mtu))
    deadline, seen = bench.now + responder.connection.timeout_ns // 2, -1
    while seen != len(responder.log) and bench.now < deadline:
        seen = len(responder.log)
        bench.settle(quiet)


@core_step
def expect_sent(responder: ReactiveResponder, packets: int | None = None, within: Within = "feedback") -> None:
    """With `within: timer`, the device may wait for timeouts."""
    copies, through = responder.copies, (responder.work.packets if packets is None else packets) - 1
    if not wait_for(
        responder, lambda: responder.highest >= through and all(map(copies.get, range(through + 1))), within
    ):
        missing = next(number for number in range(through + 1) if not copies.get(number))
        raise Broken(f"packet {missing} was awaited and never came", allowed=f"packets 0 to {through}")


@public_step
def expect_stall(responder: ReactiveResponder, at_most: int | None = None, at_least: int = 0) -> int:
    """Wait until the device stops sending, and check the number of its highest packet. Returns that number.

    It must be from `at_least` to `at_most`.
    """
    wait_for(responder, lambda: responder.highest >= at_least, "feedback")
    run_until_quiet(responder)
    if responder.highest < at_least:
        raise Broken("the device stopped early", allowed=f"packet {at_least} or more", actual=responder.highest)
    if at_most is not None and responder.highest > at_most:
        beyond = responder.copies[responder.highest][0].packet
        raise Broken("the device sent too far", beyond, allowed=f"up to packet {at_most}", actual=responder.highest)
    return responder.highest


@core_step
def expect_completions(
    bench: Bench, responder: ReactiveResponder, statuses: Sequence[str] | None = None, within: Within = "timer"
) -> None:
    """`within` is the deadline, as for `expect_resent`. No other send completion may have come."""
    completions = responder.work.completions
    wanted = ["success"] * len(responder.work.signalled) if statuses is None else list(statuses)
    if (failure := _first_error(wanted)) is None:
        wait_for(responder, lambda: len(completions) >= len(wanted), within)
    else:
        _await_errors(responder, failure, len(wanted), within)
    if statuses is not None:
        bench.settle(2 * responder.policy.rtt + bench.reaction_ns)
    actual = [completion["status"] for completion in completions]
    if actual != wanted and (failed := _failure_in(wanted)) and actual[:failed] == wanted[:failed]:
        message = "the work behind a failed work request was not flushed"
        allowed, came = _listed(wanted), _listed(actual)
        bench.ledger.broke("6.2.4/error-state", message, allowed=allowed, actual=came, time=bench.now)
    elif actual != wanted:
        what = "never came" if actual == wanted[: len(actual)] else "are not the right ones"
        raise Broken(f"the completions that were awaited {what}", allowed=_listed(wanted), actual=_listed(actual))


@step
def expect_no_success(bench: Bench, responder: ReactiveResponder) -> None:
    """No work request has succeeded. Whether one has failed does not matter."""
    bench.settle(2 * responder.policy.rtt + bench.reaction_ns)
    if any(completion["status"] == "success" for completion in responder.work.completions):
        raise Broken("a work request succeeded", allowed="no completion, or an error")


@step
def expect_no_requests(bench: Bench, responder: ReactiveResponder, ns: int) -> None:
    """After its reaction time, the QP sends no write and no reliability probe for so long."""
    peer_qpn = responder.connection.peer_qpn
    bench.settle()
    start = len(bench.received)
    bench.run_for(ns)
    for packet in bench.received[start:]:
        if (packet.opcode in ib.WRITES or packet.opcode == "probe") and packet.fields.get("bth.dqp") == peer_qpn:
            raise Broken(f"the QP sent the {packet.opcode}", packet, allowed="nothing")


@core_step
def expect_resent(
    responder: ReactiveResponder, packets: Sequence[int], times: int = 1, within: Within = "feedback"
) -> None:
    copies = responder.copies
    if not wait_for(responder, lambda: all(len(copies[number]) > times for number in packets), within):
        number = min(packets, key=lambda number: len(copies[number]))
        message = f"packet {number} was not resent {'before the timer' if within == 'feedback' else 'in time'}"
        raise Broken(message, allowed=f"{times} retransmissions", actual=max(len(copies[number]) - 1, 0))


@core_step
def expect_not_resent(
    bench: Bench,
    responder: ReactiveResponder,
    packets: Sequence[int] | None = None,
    but: Sequence[int] = (),
    more_than: int = 0,
    timeouts: int = 0,
) -> None:
    """`timeouts: 2` first lets two timeouts pass. `more_than: 1` tolerates one retransmission of each packet."""
    run_until_quiet(responder)
    bench.run_for(timeouts * latest_expiry(bench, responder.connection.timeout_ns))
    numbers = packets or [number for number in responder.copies if number not in but]
    looked_at([number for number in numbers if responder.copies.get(number)], "sent packet among these")
    for number in numbers:
        if len(copies := responder.copies[number]) > more_than + 1:
            message, extra = f"packet {number} was resent", copies[more_than + 1].packet
            raise Broken(message, extra, allowed=f"{more_than} retransmissions", actual=len(copies) - 1)


@step
def count_resends_of(responder: ReactiveResponder, packet: int) -> int:
    """Returns how often a packet has been resent so far."""
    return max(len(responder.copies[packet]) - 1, 0)


@step
def expect_reports_heeded(bench: Bench, responder: ReactiveResponder, may_go_back_to: int | None = None) -> None:
    """No packet has been resent after the device had had time to read a SACK that reported it.

    A device that `may_go_back_to` a lost packet may resend any unbroken run of packets from there.
    """
    run_until_quiet(responder)
    looked_at(responder.reported_at, "packet that a SACK has reported")
    run_end = may_go_back_to
    while run_end is not None and len(responder.copies[run_end]) > 1:
        run_end += 1
    for number, reported in responder.reported_at.items():
        if run_end is not None and number < run_end:
            continue
        for sent in responder.copies[number][1:]:
            if sent.packet.time > reported + bench.reaction_ns:
                message = f"packet {number} was resent although a SACK had reported it"
                raise Broken(message, sent.packet, field="bth.psn", allowed="a PSN that is missing")


@step
def expect_class(responder: ReactiveResponder, dscp: int, resent: bool = False) -> None:
    """Every new write packet so far, or every `resent` one, has this code point."""
    packets = [sent.packet for sent in responder.log if sent.packet["bth.rtx"] == resent]
    for packet in looked_at(packets, "resent write" if resent else "write"):
        expect_fields(packet, {dscp_field(packet): dscp})


def _first_error(statuses: list[str]) -> int | None:
    return next((place for place, status in enumerate(statuses) if status != "success"), None)


def _await_errors(responder: ReactiveResponder, first: int, count: int, within: Within) -> None:
    """The cause of an error comes `within` its time. The completions for it may be firmware's work."""
    completions = responder.work.completions
    wait_for(responder, lambda: len(completions) > first, within)
    responder.bench.settle(FIRMWARE_NS, lambda: len(completions) >= count)


def _failure_in(statuses: list[str]) -> int:
    """How many of these go up to the first that is an error of its own; 0 if there is none."""
    return next((place for place, status in enumerate(statuses, 1) if status not in ("success", "wr_flush_err")), 0)


def _listed(statuses: list[str]) -> str:
    if len(statuses) > 3 and len(set(statuses)) == 1:
        return f"{len(statuses)} times {statuses[0]}"
    return ", ".join(statuses) or "none"
