"""What the device sends again, and what it leaves alone."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from rdma_conformance.protocols.common.checks import expect_fields, looked_at
from rdma_conformance.protocols.common.vocabulary import Within
from rdma_conformance.protocols.metaroce.peer.connection import Connection
from rdma_conformance.protocols.metaroce.peer.steering import Transmission
from rdma_conformance.protocols.metaroce.rules.packet.data_format import HOP_LIMIT_MARK
from rdma_conformance.protocols.metaroce.steps.requester.replies import send_ack
from rdma_conformance.protocols.metaroce.steps.requester.sending import expect_sent
from rdma_conformance.runner.outcomes import Broken, NotJudged, Unsupported
from rdma_conformance.runner.steps import core_step, public_step, step


def may_be_probe(connection: Connection, sent: Transmission, rto_ns: int | None = None) -> bool:
    """A resend that asks for the CDMSN (4.2.5), or a tail probe (4.7): the flow's last packet, after an idle RTT.

    On a device that does not declare tail probes it has to be sooner than the RTO and without T.
    """
    features, receiver = connection.bench.profile.features, connection.receiver
    if "cdmsn_solicitation" in features and sent.piece.accepted_at is not None and sent.piece.accepted_at < sent.time:
        return True
    earlier = [other for other in receiver.transmissions if other.flow == sent.flow and other.time < sent.time]
    if not earlier or sent.fsn != max(other.fsn for other in earlier):
        return False
    idle = sent.time - earlier[-1].time
    is_early = idle < (rto_ns or connection.settings["rto_min_ns"]) - connection.bench.reaction_ns
    if "tail_probe" not in features:
        return is_early and idle > receiver.round_trip_ns and not sent.packet["meth.t"]
    return sent.copy == 1 and is_early if sent.packet["meth.t"] else is_early or sent.copy == 1


def fresh_resends(connection: Connection, flow: int | None = None) -> list[Transmission]:
    sent_on_flow = (sent for sent in connection.receiver.transmissions if flow in (None, sent.flow))
    return [sent for sent in sent_on_flow if sent.is_resend and not sent.accounted_for]


@public_step
def expect_resends(
    connection: Connection, packets: Sequence[int] = (), optional: Sequence[int] = (), ns: int = 0
) -> None:
    """Check that each of these `packets` has been resent exactly once since the last such step.

    Those under `optional` may have been resent once, and no others at all. The device gets time to act, plus `ns`, but
    not enough for a timeout.
    """
    connection.bench.settle(connection.turnaround_ns + ns)
    resent = fresh_resends(connection)
    forget_resends(connection)
    counts = Counter(sent.piece.number for sent in resent)
    needing_cause = [sent for sent in resent if not may_be_probe(connection, sent)]
    for sent in needing_cause:
        is_twice = sum(other.piece is sent.piece for other in needing_cause) > 1
        if is_twice or sent.piece.number not in (*packets, *optional):
            _rule_out_timeout(connection, sent)
            message = f"{sent.piece} is resent{' twice' * is_twice} without cause"
            raise Broken(message, sent.packet, allowed=_listed(packets), actual=_listed(sorted(counts.elements())))
    if missing := [number for number in packets if number not in counts]:
        raise Broken(f"packet {missing[0]} is not resent", allowed=_listed(packets), actual=_listed(sorted(counts)))


@step
def forget_resends(connection: Connection) -> None:
    """Leave the resends so far out of what later steps judge."""
    for sent in fresh_resends(connection):
        sent.accounted_for = True


@core_step
def expect_resent(
    connection: Connection, packets: Sequence[int], times: int = 1, within: Within = "feedback", exactly: bool = False
) -> None:
    """A retry under a new FSN counts too. With `exactly`, no packet may have been resent more often than `times`.

    That limit leaves out a tail probe that is sent within a round trip of the copy before it.
    """

    def resends() -> dict[int, int]:
        return {number: len(connection.piece(number).copies) - 1 for number in packets}

    if within != "now":
        timeouts = (within == "timer") * (times + 1) * connection.longest_rto_ns
        expect_sent(connection, max(packets) + 1)
        connection.bench.settle(2 * connection.turnaround_ns + timeouts, lambda: min(resends().values()) >= times)
    for number, count in resends().items():
        if count < times or (exactly and count - _hasty_probes(connection, number) > times):
            problem = f"packet {number} {'was not resent in time' if count < times else 'was resent too often'}"
            raise Broken(problem, connection.piece(number).copies[-1].packet, allowed=times, actual=count)


@core_step
def expect_not_resent(
    connection: Connection, packets: Sequence[int] | None = None, but: Sequence[int] = (), ns: int = 0
) -> None:
    """The step waits `ns` longer. It ignores tail probes, and retransmissions that `expect_resends` has matched."""
    connection.bench.settle(connection.turnaround_ns + ns)
    looked_at(connection.receiver.pieces, "sent packet")
    for sent in fresh_resends(connection):
        number = sent.piece.number
        if (packets is None or number in packets) and number not in but and not may_be_probe(connection, sent):
            raise Broken(f"{sent.piece} was resent", sent.packet, allowed=0, actual=len(sent.piece.copies) - 1)


@step
def expect_some_resends(connection: Connection, among: Sequence[int], at_least: int = 1) -> int:
    """Since the last such step so many of these packets, or more, are resent, from the first on, and no others.

    Gives their number.
    """
    connection.bench.settle(connection.turnaround_ns)
    count = len({sent.piece.number for sent in fresh_resends(connection) if not may_be_probe(connection, sent)})
    expect_resends(connection, among[: max(count, at_least)])
    return count


@step
def expect_holes_resent(
    connection: Connection, holes: Sequence[int], highest: int, fields: dict[str, int] | None = None
) -> None:
    """Send a SACK with these holes and this Max FSN. Each hole is resent once, the first at once, and nothing else is.

    A later hole may wait for a further ack, as FSN 6 does in Figure 4.8. Each such ack reports one more packet or,
    when there is none, fills a hole.
    """
    last, missing, waiting = len(connection.receiver.pieces) - 1, list(holes), list(holes)
    while waiting:
        send_ack(connection, missing[0] - 1, received_from=missing[0], missing=missing, highest=highest, fields=fields)
        del waiting[: max(1, expect_some_resends(connection, waiting))]
        if highest < last:
            highest += 1
        else:
            del missing[0]


@step
def expect_hole_resent_on(connection: Connection, flow: int) -> None:
    """Let the second held packet of this flow arrive. Its SACK has the first resent, and nothing on another flow."""
    held = [sent for sent in connection.receiver.held if sent.flow == flow and not sent.copy]
    if len(held) < 2:
        raise NotJudged(f"the device has not put two packets on flow {flow}")
    connection.receiver.held.remove(held[1])
    connection.receiver.arrive(held[1], delay=0)
    expect_resends(connection, [held[0].piece.number])


@step
def expect_hop_limit_mark(connection: Connection, packet: int) -> None:
    """The first resend of this packet, if it keeps its entropy, has the high bit of its hop limit set."""
    copies = connection.piece(packet).copies
    if len(copies) < 2 or copies[0].entropy != copies[1].entropy:
        raise Unsupported(f"the vector needs packet {packet} to be resent on the same entropy")
    expect_fields(copies[1].packet, {"ip.ttl": {"min": HOP_LIMIT_MARK}})


@step
def count_resends(connection: Connection) -> dict[str, int | list[int]]:
    """Give the numbers to compare counters with: `all` resent packets, and those of them that may be `probes`.

    `tries` lists how often each packet was sent, and `rnr_bits` is how many bits the suite has set in RNR vectors.
    """
    resent = [sent for sent in connection.receiver.transmissions if sent.is_resend]
    return {
        "all": len(resent),
        "probes": sum(may_be_probe(connection, sent) for sent in resent),
        "tries": [len(piece.copies) for piece in connection.receiver.pieces],
        "rnr_bits": connection.receiver.rnr_bits_sent,
    }


def _hasty_probes(connection: Connection, number: int) -> int:
    """How many probes left before the copy ahead of them could be answered. No refusal can have caused those."""
    return sum(
        sent.time - before.time < connection.receiver.round_trip_ns and may_be_probe(connection, sent)
        for before, sent in pairwise(connection.piece(number).copies)
    )


def _rule_out_timeout(connection: Connection, sent: Transmission) -> None:
    """On a device whose RTO cannot be set long, a scripted exchange may outlast it."""
    new = [other.time for other in connection.receiver.transmissions if other.flow == sent.flow and not other.copy]
    rto = connection.settings["rto_min_ns"]
    if new and rto < 32 * connection.receiver.round_trip_ns and sent.time - new[-1] >= rto:
        raise NotJudged("the device's RTO is too short to tell a timeout from a reaction to the acks")


def _listed(packets: Sequence[int]) -> str:
    return f"packets {', '.join(map(str, packets))}" if packets else "none"
