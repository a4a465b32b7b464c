"""Playing one episode."""

from dataclasses import replace

from rdma_conformance.explore.model import Impairment, Work, packets_of, qp_of
from rdma_conformance.explore.network import ImpairedLinks
from rdma_conformance.explore.partner import Partner, partner_profile
from rdma_conformance.explore.transfers import BrokenPromise, Transfers
from rdma_conformance.protocols.common.pairing import ConnectionGoals
from rdma_conformance.protocols.registry import protocol
from rdma_conformance.runner.bench import FIRMWARE_NS, Bench
from rdma_conformance.runner.outcomes import NotJudged, Unsupported
from rdma_conformance.runner.steps import public_step

TIMEOUT_NS = 100_000
_MOST_TIMEOUTS_OF_SILENCE = 1 << 12
"""Before the device's first packet."""
_MOST_TIMEOUTS = 1 << 16
"""Timeouts. Room for a timer that doubles at each of an episode's losses."""


@public_step
def episode(
    bench: Bench,
    work: list[Work],
    impairments: list[Impairment],
    mtu: int,
    encapsulation: str = "ipv6",
    ports: int = 1,
    first_number: int = 0,
) -> None:
    """Exchange work with the reference over impaired links, and check that it all completes correctly.

    Each work request must complete once, in order, and with the right bytes. `explore` writes this step into the
    scenarios that it saves. docs/explore.md describes its arguments.
    """
    pairing = protocol(bench.profile.protocol).pairing
    own, theirs = bench.profile, partner_profile(bench.profile.protocol)
    qps = dict.fromkeys(map(qp_of, work))
    if ports > own["ports"] or len(qps) > own["max_qps"] or mtu not in own["mtus"]:
        raise Unsupported(f"the episode needs {ports} ports, {len(qps)} QPs and an MTU of {mtu}")
    partner, goals = Partner(bench, ports), ConnectionGoals(mtu, TIMEOUT_NS, first_number)
    ends = pairing.end(own, theirs, goals), pairing.end(theirs, own, goals)
    timeout_ns = max(end.timeout_ns for end in ends)
    if pairing.most_retries is not None:
        # No deadline is set for the device's answers, so the partner's few retries have to outlast firmware.
        ends = ends[0], pairing.end(theirs, own, replace(goals, timeout_ns=FIRMWARE_NS // pairing.most_retries))
    for call, end in zip((bench.call, partner.call), ends, strict=True):
        if end.device:
            call("configure", settings=end.device)
    family = "ipv4" if encapsulation == "ipv4" else "ipv6"
    paths = [[far[port].path(port, family) for port in range(ports)] for far in (bench.suite_ports, bench.device_ports)]
    for qp in qps:
        qpn, partner_qpn = bench.call("create_qp", qp=qp)["qpn"], partner.call("create_qp", qp=qp)["qpn"]
        shared = {"qp": qp, "encapsulation": encapsulation}
        bench.call("connect", peer_qpn=partner_qpn, paths=paths[0], settings=ends[0].connect, **shared)
        partner.call("connect", peer_qpn=qpn, paths=paths[1], settings=ends[1].connect, **shared)
    network = ImpairedLinks(bench, partner, impairments)
    packets = packets_of(work, mtu)
    transfers = Transfers(bench, partner, work, pairing.invariants)

    def is_over() -> bool:
        return transfers.done() or bool(bench.ledger.breaches) or network.is_going_in_circles(packets)

    try:
        bench.run_for(_MOST_TIMEOUTS_OF_SILENCE * timeout_ns, lambda: is_over() or bench.received)
        if bench.received:
            bench.run_for(_MOST_TIMEOUTS * timeout_ns, is_over)
        if not transfers.done() and bench.ledger.breaches:
            return
        if not transfers.done() and bench.now < FIRMWARE_NS and any(map(pairing.is_busy, bench.received[-1:])):
            raise NotJudged("the episode ran out of frames while the device was busy and asked for prompt retries")
        bench.run_until(max(network.quiet_from, bench.now) + bench.reaction_ns)
        bench.settle()
        transfers.check_end()
    except BrokenPromise as promise:
        may_give_up = pairing.most_retries is not None and _retries_caused(impairments) > pairing.most_retries
        if may_give_up and promise.broken.actual == "retry_exc_err":
            raise NotJudged("the episode may have used up the retries that the protocol allows") from None
        if excuse := pairing.excuse(str(promise.broken.actual), network.sent_by_partner()):
            raise NotJudged(excuse) from None
        _blame(bench, promise)


def _retries_caused(impairments: list[Impairment]) -> int:
    """At most. Each frame that is harmed may cost one, and so may each timeout that a delay or an outage outlasts."""
    harmful = [item for item in impairments if item["kind"] != "mark"]
    return sum(item.get("count", 1) + item.get("ns", 0) // TIMEOUT_NS for item in harmful)


def _blame(bench: Bench, promise: BrokenPromise) -> None:
    """Two right devices that read the specification differently may fail to work together."""
    if differing := bench.profile.differing_readings(partner_profile(bench.profile.protocol)):
        raise NotJudged(f"{promise.broken}; but the reference follows a different reading of {', '.join(differing)}")
    broken = promise.broken
    bench.ledger.broke(promise.requirement, str(broken), allowed=broken.allowed, actual=broken.actual, time=bench.now)
