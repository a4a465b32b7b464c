"""Entropy in data and in acks (4.8, 7.1). It is the UDP source port and the flow label, taken together."""

from collections.abc import Sequence
from itertools import pairwise

from rdma_conformance.protocols.common.checks import Span, looked_at, needed
from rdma_conformance.protocols.common.outer import FIRST_SOURCE_PORT
from rdma_conformance.protocols.metaroce.peer.lockstep import Lockstep
from rdma_conformance.protocols.metaroce.peer.peer import connection_of
from rdma_conformance.protocols.metaroce.peer.script import Script
from rdma_conformance.protocols.metaroce.peer.steering import Transmission, entropy_of
from rdma_conformance.protocols.metaroce.steps.requester.sending import last_of_each_flow
from rdma_conformance.protocols.metaroce.steps.responder.acks import expect_any_ack
from rdma_conformance.protocols.metaroce.steps.responder.prepare import prepare
from rdma_conformance.protocols.metaroce.steps.responder.send import send
from rdma_conformance.runner.outcomes import Broken, NotJudged, Unobserved
from rdma_conformance.runner.steps import step

_COUNTER_SPACE = 1 << 14
_LONGEST_STRIDE = 16
_FLOWS_TO_SHOW_A_COUNTER = 3


@step
def expect_steady_entropy(lockstep: Lockstep, recent: bool = False) -> None:
    """All packets of a flow have had one entropy value: since the latest mark, or with `recent` the latest acks."""
    # Congestion is a cause to seek another path (7), and it can take marks to bring a window to its size.
    calm_from = lockstep.marked_at + 2 * lockstep.bench.reaction_ns if lockstep.marked_at else -1
    calm = [sent for sent in (lockstep.recent if recent else lockstep.receiver.transmissions) if sent.time > calm_from]
    first: dict[int, Transmission] = {}
    for sent in calm:
        for field, value in first.setdefault(sent.flow, sent).entropy.items():
            if sent.entropy.get(field) != value:
                message = f"flow {sent.flow} changed its entropy with no timeout and no congestion"
                raise Broken(message, sent.packet, field=field, allowed=value)
    if len(first) == len(calm):
        raise Unobserved("no flow has sent two packets whose entropy could be compared")


@step
def expect_distinct_entropy(lockstep: Lockstep) -> None:
    """No two flows have packets in flight with one entropy value on one pair of ports."""
    owners: dict[object, int] = {}
    for sent in looked_at(last_of_each_flow(lockstep.in_flight), "flow in use", at_least=2):
        other = owners.setdefault((lockstep.connection.path_of(sent.packet), *sent.entropy.values()), sent.flow)
        if other != sent.flow:
            raise _same_entropy(lockstep, sent, f"flows {other} and {sent.flow} have the same entropy")


@step
def expect_counted_entropy(lockstep: Lockstep) -> None:
    """The flows' entropy values lie close together or at equal steps, as those of a counter do."""
    field, packets = _entropy_field(lockstep), [sent.packet for sent in last_of_each_flow(lockstep.in_flight)]
    values = [packet[field] % _COUNTER_SPACE for packet in packets]
    if len(values) < _FLOWS_TO_SHOW_A_COUNTER:
        raise Unobserved(f"the device uses {len(values)} flows here, whose entropy values fit any counter")
    steps = {(later - earlier) % _COUNTER_SPACE for earlier, later in pairwise(values)}
    spread = min(max((value - start) % _COUNTER_SPACE for value in values) for start in values)
    if len(steps) > 1 and spread > _LONGEST_STRIDE * len(values):
        message, actual = "the flows' entropy values follow no counter", [packet[field] for packet in packets]
        raise Broken(message, packets[-1], field=field, allowed="a sequence", actual=actual)


@step
def expect_new_entropy(lockstep: Lockstep, retries: int | None = None, exactly: bool = False) -> int:
    """With no acks, each flow's resends change entropy after `retries` timeouts, or sooner unless `exactly`.

    By default `retries` is what the device is set to. Gives the number of changes that its flows showed.
    """
    retries = lockstep.settings["rto_entropy_retries"] if retries is None else retries
    originals = needed(last_of_each_flow(lockstep.in_flight), "the device has nothing in flight")
    copies_before = {sent: len(sent.piece.copies) for sent in originals}
    for _ in range(len(copies_before) * (retries + 1)):
        if all(len(sent.piece.copies) > count + retries for sent, count in copies_before.items()):
            break
        lockstep.await_timeout()
    changes = 0
    for original, count in copies_before.items():
        resends = [sent for sent in original.piece.copies[count:] if lockstep.is_timeout(sent)]
        if len(resends) <= retries:
            raise NotJudged(f"{original.piece} was not sent again at each timeout")
        kept = next((index for index, sent in enumerate(resends) if sent.entropy != original.entropy), len(resends))
        if kept > retries or (exactly and kept < retries):
            message = f"flow {original.flow} kept its entropy for the wrong number of timeouts"
            raise Broken(message, resends[min(kept, retries)].packet, allowed=retries, actual=kept)
        changes += entropy_changes([original, *resends])
    return changes


@step
def expect_entropy_renewed(lockstep: Lockstep, flow: int) -> None:
    """The flow, which came back into use with the latest acks, has another entropy value than it had before."""
    before = [sent for sent in lockstep.receiver.transmissions[: lockstep.mark] if sent.flow == flow]
    since = [sent for sent in lockstep.recent if sent.flow == flow]
    if not before or not since:
        raise NotJudged(f"flow {flow} has not left use and come back")
    if since[0].entropy == before[-1].entropy:
        raise _same_entropy(lockstep, since[0], f"flow {flow} came back with the entropy that it had when congested")


@step
def expect_flows_continue(lockstep: Lockstep) -> None:
    """Every resend has kept its flow and FSN, no two packets have had the same, and no acked one was resent."""
    users: dict[tuple[int, int], Transmission] = {}
    for sent in looked_at(lockstep.receiver.transmissions, "data packet"):
        sent.expect_first_numbers(f"{sent.piece} came back under another flow or FSN")
        if sent.time > lockstep.acknowledged_at.get(sent.piece, sent.time) + 2 * lockstep.bench.reaction_ns:
            message = f"{sent.piece} was sent again after its ack"
            raise Broken(message, sent.packet, allowed="no resend", actual="a resend")
        if (other := users.setdefault(sent.numbers, sent)).piece is not sent.piece:
            message, allowed = f"{sent.piece} has the flow and FSN of {other.piece}", f"not {other.packet['meth.fsn']}"
            raise Broken(message, sent.packet, field="meth.fsn", allowed=allowed)


@step
def expect_ack_entropy_follows(script: Script, flow: int = 0, resent: bool = False, changes: int = 8) -> None:
    """Packets arrive on a flow, each from a new source port, and the acks' entropy changes with most of them.

    With `resent` they are all copies of one packet, as after timeouts. Without UDP it is the flow label that changes.
    """
    connection, seen = connection_of(script.bench), []
    for turn, port in enumerate(script.bench.rng.sample(range(FIRST_SOURCE_PORT, 1 << 16), changes + 1)):
        if not (again := resent and turn > 0):
            prepare(script, connection, name="entropy", flows=[flow])
        send(script, messages=["entropy"], again=again, fields=connection.entropy_fields(port) | {"meth.t": int(again)})
        try:
            expect_any_ack(script)
        except Broken as missing:
            raise NotJudged(str(missing)) from None
        seen.append(ack := connection.sender.acks[-1])
    followed = sum(entropy_of(one) != entropy_of(other) for one, other in pairwise(seen))
    message = f"the data changed its entropy {changes} times, and the acks changed theirs too seldom"
    Span(changes // 2 + 1, changes).expect(followed, message, ack)


def entropy_changes(copies: Sequence[Transmission]) -> int:
    return sum(earlier.entropy != later.entropy for earlier, later in pairwise(copies))


def _entropy_field(lockstep: Lockstep) -> str:
    return "ip.flow_label" if lockstep.bench.profile["entropy_field"] == "flow_label" else "udp.sport"


def _same_entropy(lockstep: Lockstep, sent: Transmission, problem: str) -> Broken:
    field = _entropy_field(lockstep)
    return Broken(problem, sent.packet, field=field, allowed=f"not {sent.entropy.get(field)}")
