"""What acks say (sections 4.2 and 8.5). These steps are about the packets of the latest `send`."""

from collections.abc import Sequence
from typing import Literal

from rdma_conformance.protocols.common.evidence import looked_at
from rdma_conformance.protocols.common.peer import MAIN_QP
from rdma_conformance.protocols.common.sequence import span
from rdma_conformance.protocols.common.steps.packets import expect_fields
from rdma_conformance.protocols.metaroce import constants
from rdma_conformance.protocols.metaroce.constants import SEQUENCE_MASK
from rdma_conformance.protocols.metaroce.peer.acknowledged import Flow
from rdma_conformance.protocols.metaroce.peer.backoff import DATA_PATH_NS
from rdma_conformance.protocols.metaroce.peer.peer import connection_of
from rdma_conformance.protocols.metaroce.peer.script import Script
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken, NotJudged
from rdma_conformance.runner.steps import core_step, public_step, step
from rdma_conformance.wire.packet import Packet

AckKind = Literal["any", "positive", "sack", "marked", "brnr", "hrnr"]

_SOLICITATIONS_PER_TAG = 4


@public_step
def expect_any_ack(bench: Bench, within_ns: int | None = None) -> None:
    """An ack follows on each flow that was used, whatever it says, perhaps `within_ns` and the reaction time."""
    script = bench.state(Script)
    flows = _flows_used(script)
    script.wait(lambda: all(flow.latest_ack() for flow in flows))
    for flow in flows:
        ack = flow.latest_ack()
        if ack is None:
            naks = script.naks()
            raise Broken(f"no ack came for flow {flow.number}" + ", only a NAK" * bool(naks), naks[0] if naks else None)
        delay = ack.time - flow.latest_arrival
        if within_ns is not None and delay > within_ns + bench.reaction_ns:
            raise Broken(f"the ack took {delay} ns", ack, allowed=f"{within_ns + bench.reaction_ns} ns", actual=delay)


@core_step
def expect_ack(bench: Bench, posns: Sequence[int] | None = None) -> None:
    """Some ack shows each as received, cumulatively or in its vector. `posns` narrows it to these."""
    script = bench.state(Script)
    owed = [(message, packet) for message, packet in script.latest if not posns or packet.fields["meth.posn"] in posns]
    looked_at(owed, "sent packet with such a POSN")
    if not script.wait(lambda: all(message.acknowledged(packet) for message, packet in owed)):
        message, packet = next((message, packet) for message, packet in owed if not message.acknowledged(packet))
        raise Broken(f"no ack shows {message.describe(packet)}")


@public_step
def expect_exact_ack(bench: Bench) -> None:
    """On each flow that was used, no ack claims too much and a new one tells all.

    It shows every accepted FSN that its vector can reach, has moved up to the UNA, has the right Max FSN, and still
    marks what a BRNR has refused. The Cumulative FSN may lag where the vector makes up for it.
    """
    script = bench.state(Script)
    flows = _flows_used(script)
    script.wait(lambda: all((ack := flow.latest_ack()) and not flow.omission(ack) for flow in flows))
    expect_no_false_ack(bench)
    expect_any_ack(bench)
    for flow in flows:
        if (ack := flow.latest_ack()) and (omission := flow.omission(ack)):
            raise Broken(f"the latest ack on flow {flow.number} {omission}", ack)


@step
def expect_no_false_ack(bench: Bench) -> None:
    """No reply shows an FSN as received, or has it as Max FSN, that the device cannot have accepted."""
    script = bench.state(Script)
    script.pause()
    flows = {(flow.connection.qpn, flow.number): flow for flow in script.flows.values()}
    for ack in script.replies():
        flow = flows.get((ack["base.src_qp"], ack["base.flow_id"]))
        if flow and constants.is_cumulative(ack["saeth.status"]) and (untruth := flow.overstatement(ack)):
            raise Broken(f"an ack on flow {flow.number} {untruth}", ack)


@step
def expect_ack_field(bench: Bench, field: str, value: int, up_to: int | None = None) -> None:
    """The latest ack has this value in a field, or one from there `up_to` a limit."""
    expect_fields(_latest_ack(bench), {field: value if up_to is None else {"min": value, "max": up_to}})


@step
def expect_echo_of_latest(bench: Bench) -> None:
    """On each flow that was used, the ack echoes the timestamp of the packet that came last."""
    script = bench.state(Script)
    script.wait(lambda: all(flow.latest_ack() for flow in _flows_used(script)))
    script.pause()
    latest = {script.flow(message.connection, packet.flow): packet for message, packet in script.latest}
    for flow, packet in latest.items():
        ack, field = flow.latest_ack(), "saeth.echo_timestamp"
        if ack is None:
            raise NotJudged(f"no ack came for flow {flow.number}")
        if ack[field] != packet.timestamps[-1]:
            problem = f"the ack on flow {flow.number} does not echo the packet that came last"
            raise Broken(problem, ack, field=field, allowed=packet.timestamps[-1])


@step
def expect_marks_reported(bench: Bench, total: int, at_least: int | None = None, flow: int = 0) -> None:
    """The CNP fields of all the flow's acks so far add up to `total`, or to `at_least` while some may be pending."""
    script, least = bench.state(Script), total if at_least is None else at_least

    def acks() -> list[Packet]:
        return [ack for ack in connection_of(bench).sender.acks if ack["base.flow_id"] == flow]

    def reported() -> int:
        return sum(ack["saeth.cnp"] for ack in acks())

    script.wait(lambda: acks() and reported() >= least)
    script.pause()
    if not least:
        looked_at(acks(), f"ack on flow {flow}")
    most = total + script.marks_repeated
    if not least <= reported() <= most:
        raise Broken(
            f"the acks on flow {flow} report {reported()} CE marks", allowed=span(least, most), actual=reported()
        )


@step
def expect_cdmsn(bench: Bench, message: str, before: bool = False) -> None:
    """The CDMSN of this message's tag comes to rest at its MSN or, with `before`, just short of it.

    Since the CDMSN may lag and tags may take turns, acks are solicited with duplicates (section 4.2.5).
    """
    script = bench.state(Script)
    target = script.named([message])[-1]
    connection, wanted = target.connection, (target.msn - before) & SEQUENCE_MASK
    duplicate = next(
        (other, packet)
        for other in reversed(script.messages)
        for packet in other.packets
        if other.connection is connection and other.tag == target.tag and packet in other.accepted
    )

    def reports() -> list[Packet]:
        acks = [ack for ack in connection.sender.acks if constants.is_cumulative(ack["saeth.status"])]
        return [ack for ack in acks if ack["saeth.tag"] == target.tag]

    script.pause()
    for attempt in range(_SOLICITATIONS_PER_TAG * len(connection.tags)):
        if reports() and constants.distance(reports()[-1]["saeth.cdmsn"], wanted) >= 0:
            break
        if attempt == len(connection.tags):
            bench.settle(DATA_PATH_NS)
        script.begin([duplicate])
        script.send(*duplicate, "accepted", {})
        script.wait(script.flow(connection, duplicate[1].flow).latest_ack)
        script.pause()
    if not reports():
        raise Broken(f"no ack reports on tag {target.tag}")
    if reports()[-1]["saeth.cdmsn"] != wanted:
        raise Broken(f"the CDMSN of tag {target.tag} is wrong", reports()[-1], field="saeth.cdmsn", allowed=wanted)


@step
def expect_tags_in_turn(bench: Bench) -> None:
    """The acks since the latest `send` began name every tag of the QP, whichever tags the packets had."""
    script = bench.state(Script)
    script.pause()
    named, tags = {ack["saeth.tag"] for ack in script.replies()}, set(connection_of(bench).tags)
    if named != tags:
        raise Broken("the acks do not go round the tags", allowed=sorted(tags), actual=sorted(named))


@step
def count_acks(bench: Bench, kind: AckKind, qp: str | None = MAIN_QP) -> int:
    """Gives the number of acks of this kind that the QP has sent so far; with `qp: null`, the whole device."""
    bench.settle(DATA_PATH_NS)
    acks = connection_of(bench, qp).sender.acks if qp else [ack for ack in bench.received if ack.opcode == "ack"]
    return sum(kind in _kinds_of(ack) for ack in acks if not ack.problem)


def _kinds_of(ack: Packet) -> set[str]:
    status = ack["saeth.status"]
    kinds = {
        "any": True,
        "positive": status <= constants.SACK,
        "sack": status == constants.SACK,
        "marked": ack["saeth.cnp"] > 0,
        "brnr": status & constants.STATUS_CLASS == constants.BRNR,
        "hrnr": status & constants.STATUS_CLASS == constants.HRNR,
    }
    return {kind for kind, applies in kinds.items() if applies}


def _flows_used(script: Script) -> list[Flow]:
    packets = looked_at(script.latest, "sent packet")
    return list(dict.fromkeys(script.flow(message.connection, packet.flow) for message, packet in packets))


def _latest_ack(bench: Bench) -> Packet:
    script = bench.state(Script)
    script.wait(script.replies, firmware=True)
    script.pause()
    if not script.replies():
        raise NotJudged("no ack came")
    return script.replies()[-1]
