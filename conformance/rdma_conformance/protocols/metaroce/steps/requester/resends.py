"""What the device sends again, and what it leaves alone."""

from collections import Counter
from collections.abc import Sequence

from rdma_conformance.protocols.common.evidence import looked_at
from rdma_conformance.protocols.common.peer import MAIN_QP
from rdma_conformance.protocols.common.vocabulary import Within
from rdma_conformance.protocols.metaroce.peer.connection import Connection
from rdma_conformance.protocols.metaroce.peer.peer import connection_of
from rdma_conformance.protocols.metaroce.peer.steering import Transmission
from rdma_conformance.protocols.metaroce.rules.packet.data_format import HOP_LIMIT_MARK
from rdma_conformance.protocols.metaroce.steps.requester.replies import send_ack
from rdma_conformance.protocols.metaroce.steps.requester.sending import expect_sent, piece_of, turnaround
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken, NotJudged, Unsupported
from rdma_conformance.runner.steps import core_step, public_step, step


class Judged(set[Transmission]):
    """The retransmissions that a step has accounted for."""

    def __init__(self, bench: Bench) -> None:
        super().__init__()


def is_resend(sent: Transmission) -> bool:
    """Data that comes back under another FSN after a BRNR is not one (4.6)."""
    earlier = sent.piece.copies[sent.copy - 1]
    return sent.copy > 0 and (earlier.flow, earlier.fsn) == (sent.flow, sent.fsn)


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


def fresh_resends(connection: Connection) -> list[Transmission]:
    judged = connection.bench.state(Judged)
    return [sent for sent in connection.receiver.transmissions if is_resend(sent) and sent not in judged]


@public_step
def expect_resends(
    bench: Bench, packets: Sequence[int] = (), optional: Sequence[int] = (), ns: int = 0, qp: str = MAIN_QP
) -> None:
    """Since the last such step these `packets` are resent once each, and no others but the `optional` ones.

    The device is given time to act, and `ns` more, but none for a timeout.
    """
    connection = connection_of(bench, qp)
    bench.settle(turnaround(connection) + ns)
    resent = fresh_resends(connection)
    bench.state(Judged).update(resent)
    counts = Counter(sent.piece.number for sent in resent)
    for sent in resent:
        number = sent.piece.number
        if (number not in (*packets, *optional) or counts[number] > 1) and not may_be_probe(connection, sent):
            _rule_out_timeout(connection, sent)
            message = f"{sent.piece} is resent{' twice' * (counts[number] > 1)} without cause"
            raise Broken(message, sent.packet, allowed=_listed(packets), actual=_listed(sorted(counts.elements())))
    if missing := [number for number in packets if number not in counts]:
        raise Broken(f"packet {missing[0]} is not resent", allowed=_listed(packets), actual=_listed(sorted(counts)))


@step
def forget_resends(bench: Bench, qp: str = MAIN_QP) -> None:
    """Leave the resends so far out of what later steps judge."""
    bench.state(Judged).update(fresh_resends(connection_of(bench, qp)))


@core_step
def expect_resent(
    bench: Bench, packets: Sequence[int], times: int = 1, within: Within = "feedback", qp: str = MAIN_QP
) -> None:
    connection = connection_of(bench, qp)

    def resends() -> dict[int, int]:
        return {number: len(piece_of(connection, number).copies) - 1 for number in packets}

    if within != "now":
        timeouts = (within == "timer") * (times + 1) * bench.latest(connection.settings["rto_max_ns"])
        expect_sent(bench, max(packets) + 1, qp)
        bench.settle(2 * turnaround(connection) + timeouts, lambda: min(resends().values()) >= times)
    for number, count in resends().items():
        if count < times:
            raise Broken(f"packet {number} was not resent in time", allowed=f"{times} retransmissions", actual=count)


@core_step
def expect_not_resent(
    bench: Bench, packets: Sequence[int] | None = None, but: Sequence[int] = (), qp: str = MAIN_QP, ns: int = 0
) -> None:
    """It gets `ns` more. A tail probe is no resend here, nor is one that `expect_resends` has accounted for."""
    connection = connection_of(bench, qp)
    bench.settle(turnaround(connection) + ns)
    looked_at(connection.receiver.pieces, "sent packet")
    for sent in fresh_resends(connection):
        number = sent.piece.number
        if (packets is None or number in packets) and number not in but and not may_be_probe(connection, sent):
            raise Broken(
                f"{sent.piece} was resent", sent.packet, allowed="no retransmission", actual="a retransmission"
            )


@step
def expect_some_resends(bench: Bench, among: Sequence[int], at_least: int = 1) -> int:
    """Since the last such step so many of these packets, or more, are resent, from the first on, and no others.

    Gives their number.
    """
    connection = connection_of(bench)
    bench.settle(turnaround(connection))
    count = len({sent.piece.number for sent in fresh_resends(connection) if not may_be_probe(connection, sent)})
    expect_resends(bench, among[: max(count, at_least)])
    return count


@step
def expect_holes_resent(bench: Bench, holes: Sequence[int], highest: int, fields: dict[str, int] | None = None) -> None:
    """Send a SACK with these holes and this Max FSN. Each hole is resent once, the first at once, and nothing else is.

    A later hole may wait for a further ack, as FSN 6 does in Figure 4.8. Each such ack reports one more packet or,
    when there is none, fills a hole.
    """
    last = len(connection_of(bench).receiver.pieces) - 1
    missing, waiting = list(holes), list(holes)
    while waiting:
        through = missing[0] - 1
        send_ack(bench, through, received_from=missing[0], missing=missing, highest=highest, fields=fields)
        del waiting[: max(1, expect_some_resends(bench, waiting))]
        if highest < last:
            highest += 1
        else:
            del missing[0]


@step
def expect_hole_resent_on(bench: Bench, flow: int) -> None:
    """Let the second held packet of this flow arrive. Its SACK has the first resent, and nothing on another flow."""
    receiver = connection_of(bench).receiver
    held = [sent for sent in receiver.held if sent.flow == flow and not sent.copy]
    if len(held) < 2:
        raise NotJudged(f"the device has not put two packets on flow {flow}")
    receiver.held.remove(held[1])
    receiver.arrive(held[1], delay=0)
    expect_resends(bench, [held[0].piece.number])


@step
def expect_hop_limit_mark(bench: Bench, packet: int) -> None:
    """The first resend of this packet, if it keeps its entropy, has the high bit of its hop limit set."""
    copies = piece_of(connection_of(bench), packet).copies
    if len(copies) < 2 or copies[0].entropy != copies[1].entropy:
        raise Unsupported(f"the vector needs packet {packet} to be resent on the same entropy")
    if copies[1].packet["ip.ttl"] < HOP_LIMIT_MARK:
        message = f"{copies[1].piece} is resent on the same entropy and not marked"
        raise Broken(message, copies[1].packet, field="ip.ttl", allowed=f"{HOP_LIMIT_MARK} or more")


@step
def count_resends(bench: Bench, qp: str = MAIN_QP) -> dict[str, int]:
    """Give how many packets the device has resent: `all`, and those of them that may be `probes`."""
    connection = connection_of(bench, qp)
    resent = [sent for sent in connection.receiver.transmissions if is_resend(sent)]
    return {"all": len(resent), "probes": sum(may_be_probe(connection, sent) for sent in resent)}


def _rule_out_timeout(connection: Connection, sent: Transmission) -> None:
    """On a device whose RTO cannot be set long, a scripted exchange may outlast it."""
    new = [other.time for other in connection.receiver.transmissions if other.flow == sent.flow and not other.copy]
    rto = connection.settings["rto_min_ns"]
    if new and rto < 32 * connection.receiver.round_trip_ns and sent.time - new[-1] >= rto:
        raise NotJudged("the device's RTO is too short to tell a timeout from a reaction to the acks")


def _listed(packets: Sequence[int]) -> str:
    return f"packets {', '.join(map(str, packets))}" if packets else "none"
