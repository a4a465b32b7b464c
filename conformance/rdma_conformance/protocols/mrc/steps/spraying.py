"""Which paths a requester uses. Work goes in small batches, so that each batch knows the feedback of the last."""

import math
from collections import Counter
from collections.abc import Callable, Iterable
from ipaddress import IPv6Address
from itertools import groupby, pairwise

from rdma_conformance.protocols.common.checks import Span, expect_equal, expect_fields, looked_at
from rdma_conformance.protocols.mrc.peer.paths import Paths
from rdma_conformance.protocols.mrc.peer.peer import responder_of
from rdma_conformance.protocols.mrc.peer.responder import ReactiveResponder, Transmission
from rdma_conformance.protocols.mrc.steps.requests import expect_completions, latest_expiry
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken, NotJudged
from rdma_conformance.runner.steps import public_step, step

_BATCH = 8
_ROUNDS_OF_ABSENCE = 12
"""An EV that is picked at random is missing from this many rounds through the profile once in 100,000 tries."""
_LARGER_SAMPLE = 256
"""Packets. A device may keep each EV for a few packets, and then takes that many times as long to come to all."""
_LONG_WRITES = 4
"""How many chances a device that takes a bad EV back by a timer gets to show that it had dropped it."""
_WAITS = 8
_TIMEOUTS_ON_DEAD_PATHS = 1024
_PROBES_UNANSWERED = 4
"""How many probe intervals a device gets that finds bad paths by probing them."""


@public_step
def spray(
    paths: Paths,
    responder: ReactiveResponder,
    packets: int = 64,
    distinct: int = 1,
    batch: int | None = None,
    only_profile: bool = False,
    each: list[int] | None = None,
    never: list[int] | None = None,
    planes: list[int] | None = None,
) -> None:
    """Have the device write this number of `packets`, and check which paths they take.

    They must use at least `distinct` different EVs, every EV listed under `each`, and none listed under `never`. With
    `only_profile`, they may use no EV from outside the EV profile. With `planes`, they must leave by exactly those
    ports. `batch` is the number of packets in each write. A device that has used too few EVs gets 256 more packets.
    """
    sent = _write(responder, packets, batch or max(_BATCH, packets // 2))
    used = {one.path for one in sent}
    if len(used) < distinct or not used.issuperset(each or ()):
        sent += _write(responder, _LARGER_SAMPLE, batch or _LARGER_SAMPLE)
        used = {one.path for one in sent}
    for one in sent:
        if only_profile and one.path >= len(paths.evs):
            raise _wrong_ev(paths, one, "a write was sent on an EV that is not in the profile", "an EV of the profile")
        if one.path in (never or ()):
            raise _wrong_ev(paths, one, f"a write was sent on EV {one.path}, which is inactive", "an active EV")
    Span(distinct).expect(len(used), f"{len(sent)} packets took too few paths")
    if missing := sorted(set(each or ()) - used):
        raise Broken(f"none of {len(sent)} packets took EV {missing[0]}", allowed=each, actual=sorted(used))
    if planes is not None:
        expect_equal(sorted({one.packet.port for one in sent}), planes, "the packets left by the wrong ports")


@step
def expect_share(
    responder: ReactiveResponder, ev: int, packets: int, at_least: int = 0, at_most: int = 1000, batch: int = 2
) -> None:
    """Of so many new packets, this EV gets a share within these percentages of the mean of the others'."""
    counts = Counter(one.path for one in _write(responder, packets, batch) if not one.packet["bth.rtx"])
    others = (counts.total() - counts[ev]) / (len(responder.bench.state(Paths).evs) - 1)
    share = round(100 * counts[ev] / max(others, 1))
    if not at_least <= share <= at_most:
        allowed = f"at least {at_least}%" if share < at_least else f"at most {at_most}%"
        raise Broken(f"EV {ev} gets the wrong share of the packets", allowed=allowed, actual=f"{share}%")


@step
def expect_tried(bench: Bench, paths: Paths, responder: ReactiveResponder, ev: int) -> None:
    """Write until a packet has taken this EV and has been answered. A probe may be the one to learn that it is bad."""
    most = _ROUNDS_OF_ABSENCE * _evs(bench) + _LARGER_SAMPLE
    was_written_on = _write_until(responder, lambda sent: any(one.path == ev for one in sent), most)
    if not (was_written_on or (paths.conditions.get(ev) == "reported_bad" and ev in paths.probed)):
        raise NotJudged(f"no packet took EV {ev}")
    bench.settle()


@step
def expect_abandoned(bench: Bench, responder: ReactiveResponder, ev: int) -> None:
    """Write until several rounds through the EVs pass this one over.

    A device may find it out by the losses that its profile allows, or by probes, for which it then gets time.
    """
    allowed, wait = bench.profile["bad_path_losses"], _time_to_probe(bench)
    if _use_after_losses(responder, ev, allowed + _BATCH):
        _keep_writing(responder, wait, lambda _: False)
        if (still := _use_after_losses(responder, ev, 0)) and not _is_dropped_for_a_while(responder, ev):
            raise Broken(f"EV {ev} is still in use", still.packet, allowed=f"{allowed} losses, and then {wait} ns")


@step
def expect_probed(bench: Bench, paths: Paths, responder: ReactiveResponder, ev: int) -> None:
    """While the QP keeps sending, a probe takes this EV within the profile's interval."""
    interval = bench.latest(bench.profile["ev_probe_interval_ns"])
    if not _keep_writing(responder, interval, lambda _: ev in paths.probed):
        raise Broken(f"no probe took EV {ev}", allowed=f"one within {interval} ns")


@step
def expect_return(
    bench: Bench, responder: ReactiveResponder, ev: int, after_probe: bool = False, never: int | None = None
) -> None:
    """A write takes this EV again, within the profile's time for skipping it and, `after_probe`, for probing it.

    Meanwhile none takes the EV `never`.
    """
    wait = bench.profile["ev_skip_ns"] + after_probe * bench.profile["ev_probe_interval_ns"]

    def taken(sent: list[Transmission]) -> bool:
        if wrong := next((one for one in sent if one.path == never), None):
            raise Broken(f"EV {never} came back, although its probes go unanswered", wrong.packet, allowed=f"EV {ev}")
        return any(one.path == ev for one in sent)

    rounds = (_ROUNDS_OF_ABSENCE + 2) * _evs(bench)
    if not (_keep_writing(responder, bench.latest(wait), taken) or _write_until(responder, taken, rounds)):
        raise Broken(f"EV {ev} was not used again", allowed=f"within {wait} ns and {rounds} packets")


@step
def expect_resent_elsewhere(paths: Paths, responder: ReactiveResponder, packets: list[int]) -> None:
    """No retransmission of these packets took the path of the transmission before it."""
    resends = [pair for number in packets for pair in pairwise(responder.copies[number])]
    for before, after in looked_at(resends, "retransmission of these packets"):
        if before.path == after.path:
            raise _wrong_ev(paths, after, f"packet {after.number} was resent on the EV that was NACKed", "another EV")


@step
def expect_out_of_step(bench: Bench, qps: list[str], packets: int) -> None:
    """These QPs, which share a profile, do not all take its EVs in the same order."""
    orders = {tuple(one.path for one in _write(responder_of(bench, qp), packets, packets)) for qp in qps}
    if len(orders) == 1:
        message = f"{len(qps)} QPs took the same EVs in the same order"
        raise Broken(message, allowed="different orders", actual=list(orders.pop()))


@step
def expect_segments(responder: ReactiveResponder, segments: list[str]) -> None:
    """Every write so far goes to the first of these SRv6 containers, and its SRH, if it has one, ends in the last."""
    first, last = IPv6Address(segments[0]).packed, IPv6Address(segments[-1]).packed
    for one in looked_at(responder.log, "write"):
        expect_fields(one.packet, {"outer.dst": first})
        if "srh.segments" in one.packet.fields:
            if not one.packet["srh.segments"].startswith(last):
                raise Broken("an SRH has the wrong last segment", one.packet, field="srh.segments", allowed=last)
            expect_fields(one.packet, {"srh.segments_left": len(segments) - 1})


def _use_after_losses(responder: ReactiveResponder, ev: int, allowed: int) -> Transmission | None:
    """A packet that takes the EV after so many others did, unless it falls out of use before."""
    losses = absent = 0
    while absent < _ROUNDS_OF_ABSENCE * _evs(responder.bench, responder.log):
        sent = _write(responder, _BATCH, _BATCH)
        on_it = [one for one in sent if one.path == ev]
        if on_it and losses >= allowed:
            return on_it[0]
        losses, absent = losses + len(on_it), 0 if on_it else absent + _picks(sent)
    return None


def _is_dropped_for_a_while(responder: ReactiveResponder, ev: int) -> bool:
    """Whether several rounds through the EVs, within one long write, pass this one over.

    Recovery is the device's own affair (9.3.1). It may take a bad EV back by a timer, while short writes wait for the
    timeouts of another.
    """
    bench, burst = responder.bench, math.ceil(len(responder.copies) / _picks(responder.log))
    run = _ROUNDS_OF_ABSENCE * _evs(bench, responder.log)
    packets = min(2 * run * burst, bench.profile["max_memory"] // 2 // responder.connection.settings["mtu"])
    for _ in range(_LONG_WRITES):
        stretches = groupby(_write(responder, packets, packets), lambda one: one.path == ev)
        if any(not is_on_it and _picks(sent) >= run for is_on_it, sent in stretches):
            return True
    return False


def _picks(sent: Iterable[Transmission]) -> int:
    """How many chances these packets gave an EV to be picked, and at least one.

    A device may keep one EV for a burst, of a batch at most. A resend gives none: it may avoid the EV that lost it.
    """
    bursts = groupby(one.path for one in sent if not one.packet["bth.rtx"])
    return max(1, sum(math.ceil(len(list(burst)) / _BATCH) for _, burst in bursts))


def _write(responder: ReactiveResponder, packets: int, batch: int) -> list[Transmission]:
    bench, start = responder.bench, len(responder.log)
    for done in range(0, packets, batch):
        responder.work.post([{"packets": min(batch, packets - done)}])
        if "dead" in bench.state(Paths).conditions.values():
            # Resends may take a dead path again and again, backing off, until that is found out.
            timeouts = _TIMEOUTS_ON_DEAD_PATHS * latest_expiry(bench, responder.connection.timeout_ns)
            bench.settle(2 * _time_to_probe(bench) + timeouts, responder.work.all_completed)
        expect_completions(bench, responder)
    return responder.log[start:]


def _time_to_probe(bench: Bench) -> int:
    return _PROBES_UNANSWERED * bench.latest(bench.profile["ev_probe_interval_ns"])


def _write_until(responder: ReactiveResponder, done: Callable[[list[Transmission]], bool], packets: int) -> bool:
    return any(done(_write(responder, 2, 2)) for _ in range(packets // 2))


def _keep_writing(responder: ReactiveResponder, duration: int, done: Callable[[list[Transmission]], bool]) -> bool:
    for _ in range(_WAITS + 2):
        if done(_write(responder, 2, 2)):
            return True
        responder.bench.run_for(duration // _WAITS)
    return done([])


def _evs(bench: Bench, log: list[Transmission] | None = None) -> int:
    """How many EVs the QP has: those of its profile, or else those seen so far, or the most that it may have."""
    most: int = bench.profile["auto_evs"]
    seen = len({one.path for one in log or ()})
    if not bench.state(Paths).evs and seen > most:
        raise NotJudged(f"the device has used {seen} EVs of its own, and its profile's auto_evs is {most}")
    return len(bench.state(Paths).evs) or seen or most


def _wrong_ev(paths: Paths, sent: Transmission, problem: str, allowed: str) -> Broken:
    return Broken(
        problem, sent.packet, allowed=allowed, actual=f"{paths.value(sent.packet)} on port {sent.packet.port}"
    )
