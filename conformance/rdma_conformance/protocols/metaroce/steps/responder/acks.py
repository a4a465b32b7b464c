"""What acks say (sections 4.2 and 8.5). These steps are about the packets of the latest `send`."""

from collections.abc import Sequence
from typing import Any, Literal

from rdma_conformance.protocols.common.checks import Allowed, Span, expect_equal, expect_fields, looked_at, needed
from rdma_conformance.protocols.common.peer import MAIN_QP
from rdma_conformance.protocols.common.steps.packets import fields_by_header
from rdma_conformance.protocols.metaroce import constants
from rdma_conformance.protocols.metaroce.constants import SEQUENCE_MASK
from rdma_conformance.protocols.metaroce.peer.connection import Connection
from rdma_conformance.protocols.metaroce.peer.link import DATA_PATH_NS
from rdma_conformance.protocols.metaroce.peer.peer import connection_of
from rdma_conformance.protocols.metaroce.peer.script import Script
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken
from rdma_conformance.runner.steps import core_step, public_step, step
from rdma_conformance.wire.packet import Packet

AckKind = Literal["any", "positive", "sack", "marked", "brnr", "hrnr"]

_SOLICITATIONS_PER_TAG = 4


@public_step
def expect_any_ack(script: Script, within_ns: int | None = None) -> None:
    """Check that the device sends an ack, with any contents, on each flow that the last `send` used.

    With `within_ns`, it must do so within that time plus the reaction time.
    """
    flows = script.latest_by_flow()
    script.wait(lambda: all(flow.latest_ack() for flow in flows))
    for flow in flows:
        if (ack := flow.latest_ack()) is None:
            nak = next(iter(script.naks()), None)
            actual = "a NAK" if nak else "none"
            raise Broken(f"no ack came for flow {flow.number}", nak, allowed="an ack", actual=actual)
        delay = ack.time - flow.latest_arrival
        if within_ns is not None and delay > (longest := within_ns + script.bench.reaction_ns):
            raise Broken("the ack came too late", ack, allowed=f"{longest} ns", actual=f"{delay} ns")


@core_step
def expect_ack(script: Script, posns: Sequence[int] | None = None) -> None:
    """Some ack must report each packet as received, cumulatively or in its bit vector.

    With `posns`, only the packets at those positions in their message are checked.
    """
    due = [packet for packet in script.latest if not posns or packet.posn in posns]
    looked_at(due, "packet with such a POSN")
    if not script.wait(lambda: all(packet.acknowledged for packet in due)):
        packet = next(packet for packet in due if not packet.acknowledged)
        ack = script.flow_of(packet).latest_ack()
        raise Broken(f"no ack shows {packet}", ack, allowed=packet.wire_fsn, actual="no ack for that FSN")


@public_step
def expect_exact_ack(script: Script) -> None:
    """Check that a new ack reports the exact state of each flow that was used, and that no ack claims too much.

    The new ack must report every accepted FSN that its bit vector can reach, and have the right Max FSN. It must have
    moved up to the sender's UNA, and still mark the packets that a BRNR refused. Its Cumulative FSN may lag, if the bit
    vector reports the rest.
    """
    flows = script.latest_by_flow()
    script.wait(lambda: all((ack := flow.latest_ack()) and not flow.omission(ack) for flow in flows))
    expect_no_false_ack(script)
    expect_any_ack(script)
    for flow in flows:
        if (ack := flow.latest_ack()) and (omission := flow.omission(ack)):
            raise omission


@step
def expect_no_false_ack(script: Script) -> None:
    """No reply shows an FSN as received, or has it as Max FSN, that the device cannot have accepted."""
    script.pause()
    flows = {(flow.connection.qpn, flow.number): flow for flow in script.flows.values()}
    for ack in script.replies():
        flow = flows.get((ack["base.src_qp"], ack["base.flow_id"]))
        if flow and constants.is_cumulative(ack["saeth.status"]) and (overstatement := flow.overstatement(ack)):
            raise overstatement


@public_step
def expect_latest_ack(script: Script, connection: Connection, fields: dict[str, Allowed]) -> dict[str, Any]:
    """Check that the QP's newest ack or NAK since the last `send` has these `fields`. Returns all its fields.

    Values are written as for `expect_packet`.
    """
    expect_fields(ack := _latest_ack(script, connection), fields)
    return fields_by_header(ack)


@step
def expect_ack_to_source(script: Script, connection: Connection, path: int, stranger: bool = False) -> None:
    """The newest ack is addressed to the suite's end of this path, or to the `stranger` there."""
    own = connection.address_fields("src", connection.paths[path].suite)
    source, ack = connection.stranger_fields(path) if stranger else own, _latest_ack(script, connection)
    layer = "ip" if "ip.dst" in ack.fields else "eth"
    expect_fields(ack, {f"{layer}.dst": source[f"{layer}.src"]})


@step
def expect_echo_of_latest(script: Script) -> None:
    """On each flow that was used, the ack echoes the timestamp of the packet that came last."""
    flows = script.latest_by_flow()
    script.wait_and_pause(lambda: all(flow.latest_ack() for flow in flows))
    for flow, packet in flows.items():
        ack = needed(flow.latest_ack(), f"no ack came for flow {flow.number}")
        expect_fields(ack, {"saeth.echo_timestamp": packet.timestamps[-1]})


@step
def expect_marks_reported(script: Script, total: int, at_least: int | None = None, flow: int = 0) -> None:
    """The CNP fields of all the flow's acks so far add up to `total`, or to `at_least` while some may be pending."""
    least = total if at_least is None else at_least

    def acks() -> list[Packet]:
        return [ack for ack in connection_of(script.bench).sender.acks if ack["base.flow_id"] == flow]

    def reported() -> int:
        return sum(ack["saeth.cnp"] for ack in acks())

    script.wait_and_pause(lambda: acks() and reported() >= least)
    if not least:
        looked_at(acks(), f"ack on flow {flow}")
    message, last = f"the acks on flow {flow} report the wrong number of CE marks", next(reversed(acks()), None)
    Span(least, total + script.marks_repeated).expect(reported(), message, last, "saeth.cnp")


@step
def expect_cdmsn(script: Script, message: str, before: bool = False) -> None:
    """The CDMSN of this message's tag comes to rest at its MSN or, with `before`, just short of it.

    Since the CDMSN may lag and tags may take turns, acks are solicited with duplicates (section 4.2.5).
    """
    target = script.named([message])[-1]
    connection, wanted = target.connection, (target.msn - before) & SEQUENCE_MASK
    of_tag = [other for other in script.messages if other.connection is connection and other.tag == target.tag]
    duplicate = next(packet for other in reversed(of_tag) for packet in other.packets if packet.accepted)

    def reports() -> list[Packet]:
        acks = [ack for ack in connection.sender.acks if constants.is_cumulative(ack["saeth.status"])]
        return [ack for ack in acks if ack["saeth.tag"] == target.tag]

    script.pause()
    for attempt in range(_SOLICITATIONS_PER_TAG * len(connection.tags)):
        if reports() and constants.distance(reports()[-1]["saeth.cdmsn"], wanted) >= 0:
            break
        if attempt == len(connection.tags):
            script.bench.settle(DATA_PATH_NS)
        script.begin([duplicate])
        script.send(duplicate, "accepted", {})
        script.wait_and_pause(script.flow_of(duplicate).latest_ack)
    if not reports():
        last = next(reversed(connection.sender.acks), None)
        raise Broken(f"no ack reports on tag {target.tag}", last, field="saeth.tag", allowed=target.tag)
    expect_fields(reports()[-1], {"saeth.cdmsn": wanted})


@step
def expect_tags_in_turn(script: Script, connection: Connection) -> None:
    """The acks since the latest `send` began name every tag of the QP, whichever tags the packets had."""
    script.pause()
    named = {ack["saeth.tag"] for ack in script.replies()}
    expect_equal(sorted(named), sorted(connection.tags), "the acks do not name each tag in turn")


@step
def count_acks(bench: Bench, kind: AckKind, qp: str | None = MAIN_QP) -> int:
    """Gives the number of acks of this kind that the QP has sent so far; with `qp: null`, the whole device."""
    bench.settle(DATA_PATH_NS)
    acks = connection_of(bench, qp).sender.acks if qp else [ack for ack in bench.received if ack.opcode == "ack"]
    return sum(_is_of_kind(ack, kind) for ack in acks if not ack.problem)


def _is_of_kind(ack: Packet, kind: AckKind) -> bool:
    kinds: dict[str, bool] = {
        "any": True,
        "positive": not constants.is_refusal(ack),
        "sack": ack["saeth.status"] == constants.SACK,
        "marked": ack["saeth.cnp"] > 0,
        "brnr": constants.is_brnr(ack),
        "hrnr": constants.is_hrnr(ack),
    }
    return kinds[kind]


def _latest_ack(script: Script, connection: Connection) -> Packet:
    def acks() -> list[Packet]:
        return [ack for ack in script.replies() if ack["base.src_qp"] == connection.qpn]

    script.wait_and_pause(acks, firmware=True)
    script.catch_up()
    return needed(acks(), "no ack came")[-1]
