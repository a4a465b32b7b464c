"""Which paths a requester uses. Work goes in small batches, so that each batch knows the feedback of the last."""

from collections import Counter
from collections.abc import Callable
from ipaddress import IPv6Address
from itertools import pairwise

from rdma_conformance.protocols.common.evidence import looked_at
from rdma_conformance.protocols.common.peer import MAIN_QP
from rdma_conformance.protocols.common.steps.packets import expect_fields
from rdma_conformance.protocols.mrc.peer.paths import Paths
from rdma_conformance.protocols.mrc.peer.peer import responder_of
from rdma_conformance.protocols.mrc.peer.responder import Transmission
from rdma_conformance.protocols.mrc.steps.requests import expect_completions, latest_expiry
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken, NotJudged
from rdma_conformance.runner.steps import public_step, step

_BATCH = 8
_ROUNDS_OF_ABSENCE = 12
"""An EV that is picked at random is missing from this many rounds through the profile once in 100,000 tries."""
_WAITS = 8
_TIMEOUTS_ON_DEAD_PATHS = 1024
_PROBES_UNANSWERED = 4
"""How many probe intervals a device gets that finds bad paths by probing them."""


@public_step
def spray(
    bench: Bench,
    packets: int = 64,
    distinct: int = 1,
    batch: int | None = None,
    only_profile: bool = False,
    each: list[int] | None = None,
    never: list[int] | None = None,
    planes: list[int] | None = None,
    qp: str = MAIN_QP,
) -> None:
    """Have the device write this number of `packets`, and check which paths they take.

    They must use at least `distinct` different EVs, every EV listed under `each`, and none listed under `never`. With
    `only_profile`, they may use no EV from outside the EV profile. With `planes`, they must leave by exactly those
    ports. `batch` is the number of packets in each write.
    """
    sent = _write(bench, qp, packets, batch or max(_BATCH, packets // 2))
    used = {one.path for one in sent}
    for one in sent:
        if only_profile and one.path >= len(bench.state(Paths).evs):
            raise Broken(
                "a write was sent on an EV that is not in the profile",
                one.packet,
                actual=_ev(bench, one),
                allowed="an EV of the profile",
            )
        if one.path in (never or ()):
            raise Broken(
                f"a write was sent on EV {one.path}, which is inactive",
                one.packet,
                actual=_ev(bench, one),
                allowed="an active EV",
            )
    if len(used) < distinct:
        raise Broken(f"{packets} packets took too few paths", allowed=f"at least {distinct}", actual=len(used))
    if missing := sorted(set(each or ()) - used):
        raise Broken(f"none of {packets} packets took EV {missing[0]}", allowed=each, actual=sorted(used))
    if planes is not None and (ports := sorted({one.packet.port for one in sent})) != planes:
        raise Broken("the packets left by the wrong ports", allowed=planes, actual=ports)


@step
def expect_share(
    bench: Bench, ev: int, packets: int, at_least: int = 0, at_most: int = 1000, qp: str = MAIN_QP, batch: int = 2
) -> None:
    """Of so many new packets, this EV gets a share within these percentages of the mean of the others'."""
    counts = Counter(one.path for one in _write(bench, qp, packets, batch) if not one.packet["bth.rtx"])
    others = (counts.total() - counts[ev]) / (len(bench.state(Paths).evs) - 1)
    share = round(100 * counts[ev] / max(others, 1))
    if not at_least <= share <= at_most:
        allowed = f"at least {at_least}%" if share < at_least else f"at most {at_most}%"
        raise Broken(f"EV {ev} gets the wrong share of the packets", allowed=allowed, actual=f"{share}%")


@step
def expect_tried(bench: Bench, ev: int, qp: str = MAIN_QP) -> None:
    """Write until a packet has taken this EV and has been answered."""
    if not _write_until(bench, qp, lambda sent: any(one.path == ev for one in sent), _ROUNDS_OF_ABSENCE * _evs(bench)):
        raise NotJudged(f"no packet took EV {ev}")
    bench.settle()


@step
def expect_abandoned(bench: Bench, ev: int, qp: str = MAIN_QP) -> None:
    """Write until several rounds through the EVs pass this one over.

    A device may find it out by the losses that its profile allows, or by probes, for which it then gets time.
    """
    allowed, wait = bench.profile["bad_path_losses"], _time_to_probe(bench)
    if _use_after_losses(bench, qp, ev, allowed + _BATCH):
        _keep_writing(bench, qp, wait, lambda _: False)
        if still := _use_after_losses(bench, qp, ev, 0):
            raise Broken(f"EV {ev} is still in use", still.packet, allowed=f"{allowed} losses, and then {wait} ns")


@step
def expect_probed(bench: Bench, ev: int, qp: str = MAIN_QP) -> None:
    """While the QP keeps sending, a probe takes this EV within the profile's interval."""
    probed = bench.state(Paths).probed
    interval = bench.latest(bench.profile["ev_probe_interval_ns"])
    if not _keep_writing(bench, qp, interval, lambda _: ev in probed):
        raise Broken(f"no probe took EV {ev}", allowed=f"one within {interval} ns")


@step
def expect_return(
    bench: Bench, ev: int, after_probe: bool = False, qp: str = MAIN_QP, never: int | None = None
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
    if not (_keep_writing(bench, qp, bench.latest(wait), taken) or _write_until(bench, qp, taken, rounds)):
        raise Broken(f"EV {ev} was not used again", allowed=f"within {wait} ns and {rounds} packets")


@step
def expect_resent_elsewhere(bench: Bench, packets: list[int], qp: str = MAIN_QP) -> None:
    """No retransmission of these packets took the path of the transmission before it."""
    resends = [pair for number in packets for pair in pairwise(responder_of(bench, qp).copies[number])]
    for before, after in looked_at(resends, "retransmission of these packets"):
        if before.path == after.path:
            raise Broken(
                f"packet {after.number} was resent on the EV that was NACKed",
                after.packet,
                allowed="another EV",
                actual=_ev(bench, after),
            )


@step
def expect_out_of_step(bench: Bench, qps: list[str], packets: int) -> None:
    """These QPs, which share a profile, do not all take its EVs in the same order."""
    orders = {tuple(one.path for one in _write(bench, qp, packets, packets)) for qp in qps}
    if len(orders) == 1:
        raise Broken(
            f"{len(qps)} QPs took the same EVs in the same order", actual=list(orders.pop()), allowed="different orders"
        )


@step
def expect_segments(bench: Bench, segments: list[str], qp: str = MAIN_QP) -> None:
    """Every write so far goes to the first of these SRv6 containers, and its SRH, if it has one, ends in the last."""
    first, last = IPv6Address(segments[0]).packed, IPv6Address(segments[-1]).packed
    for one in looked_at(responder_of(bench, qp).log, "write"):
        fields = one.packet.fields
        if fields.get("outer.dst") != first:
            raise Broken("a write has the wrong outer destination", one.packet, field="outer.dst", allowed=first)
        if "srh.segments" in fields:
            if not fields["srh.segments"].startswith(last):
                raise Broken("an SRH has the wrong last segment", one.packet, field="srh.segments", allowed=last)
            expect_fields(one.packet, {"srh.segments_left": len(segments) - 1})


def _use_after_losses(bench: Bench, qp: str, ev: int, allowed: int) -> Transmission | None:
    """A packet that takes the EV after so many others did, unless it falls out of use before."""
    log, rounds = responder_of(bench, qp).log, _ROUNDS_OF_ABSENCE if bench.state(Paths).evs else 4
    losses = absent = 0
    while absent < rounds * _evs(bench, log):
        sent = _write(bench, qp, _BATCH, _BATCH)
        on_it = [one for one in sent if one.path == ev]
        if on_it and losses >= allowed:
            return on_it[0]
        losses, absent = losses + len(on_it), 0 if on_it else absent + len(sent)
    return None


def _write(bench: Bench, qp: str, packets: int, batch: int) -> list[Transmission]:
    responder = responder_of(bench, qp)
    start = len(responder.log)
    for done in range(0, packets, batch):
        responder.work.post([{"packets": min(batch, packets - done)}])
        if "dead" in bench.state(Paths).conditions.values():
            # Resends may take a dead path again and again, backing off, until that is found out.
            longest = 2 * _time_to_probe(bench) + _TIMEOUTS_ON_DEAD_PATHS * latest_expiry(
                bench, responder.connection.timeout_ns
            )
            bench.settle(longest, responder.work.all_completed)
        expect_completions(bench, qp=qp)
    return responder.log[start:]


def _time_to_probe(bench: Bench) -> int:
    return _PROBES_UNANSWERED * bench.latest(bench.profile["ev_probe_interval_ns"])


def _write_until(bench: Bench, qp: str, done: Callable[[list[Transmission]], bool], packets: int) -> bool:
    return any(done(_write(bench, qp, 2, 2)) for _ in range(packets // 2))


def _keep_writing(bench: Bench, qp: str, duration: int, done: Callable[[list[Transmission]], bool]) -> bool:
    for _ in range(_WAITS + 2):
        if done(_write(bench, qp, 2, 2)):
            return True
        bench.run_for(duration // _WAITS)
    return done([])


def _evs(bench: Bench, log: list[Transmission] | None = None) -> int:
    """How many EVs the QP has: those of its profile, or else those seen so far, or the most that it may have."""
    most: int = bench.profile["auto_evs"]
    seen = len({one.path for one in log or ()})
    if not bench.state(Paths).evs and seen > most:
        raise NotJudged(f"the device has used {seen} EVs of its own, and its profile's auto_evs is {most}")
    return len(bench.state(Paths).evs) or seen or most


def _ev(bench: Bench, sent: Transmission) -> str:
    return f"{bench.state(Paths).value(sent.packet)} on port {sent.packet.port}"
