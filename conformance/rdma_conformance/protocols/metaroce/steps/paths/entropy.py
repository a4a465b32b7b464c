"""Entropy in data and in acks (4.8, 7.1). It is the UDP source port and the flow label, taken together."""

import itertools
from collections.abc import Iterable

from rdma_conformance.protocols.common.evidence import looked_at
from rdma_conformance.protocols.metaroce.peer.lockstep import lockstep_of
from rdma_conformance.protocols.metaroce.peer.peer import connection_of
from rdma_conformance.protocols.metaroce.peer.steering import Transmission
from rdma_conformance.protocols.metaroce.steps.responder.acks import expect_any_ack
from rdma_conformance.protocols.metaroce.steps.responder.prepare import prepare
from rdma_conformance.protocols.metaroce.steps.responder.send import send
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken, NotJudged, Unobserved
from rdma_conformance.runner.steps import step

_ENTROPY_FIELDS = ("udp.sport", "ip.flow_label")
_COUNTER_SPACE = 1 << 14
_FIRST_EPHEMERAL_PORT = 0xC000
_LONGEST_STRIDE = 16
_FLOWS_TO_SHOW_A_COUNTER = 3


@step
def expect_steady_entropy(bench: Bench, recent: bool = False) -> None:
    """All packets of a flow have had one entropy value: since the latest mark, or with `recent` the latest acks."""
    lockstep = lockstep_of(bench)
    first: dict[int, Transmission] = {}
    compared = False
    for sent in lockstep.recent if recent else lockstep.receiver.transmissions:
        # Congestion is a cause to seek another path (7), and it can take marks to bring a window to its size.
        if lockstep.marked_at and sent.time <= lockstep.marked_at + 2 * bench.reaction_ns:
            continue
        earlier = first.setdefault(sent.flow, sent)
        compared |= earlier is not sent
        if sent.entropy != earlier.entropy:
            message = f"flow {sent.flow} changed its entropy with no timeout and no congestion"
            raise Broken(message, sent.packet, allowed=_text(earlier), actual=_text(sent))
    if not compared:
        raise Unobserved("no flow has sent two packets whose entropy could be compared")


@step
def expect_distinct_entropy(bench: Bench) -> None:
    """No two flows have packets in flight with one entropy value on one pair of ports."""
    lockstep = lockstep_of(bench)
    owners: dict[object, int] = {}
    for sent in looked_at(_last_of_each_flow(lockstep.in_flight), "flow in use", at_least=2):
        other = owners.setdefault((lockstep.connection.path_of(sent.packet), sent.entropy), sent.flow)
        if other != sent.flow:
            raise Broken(f"flows {other} and {sent.flow} both have {_text(sent)}", sent.packet)


@step
def expect_counted_entropy(bench: Bench) -> None:
    """The flows' entropy values lie close together or at equal steps, as those of a counter do."""
    field = "ip.flow_label" if bench.profile["entropy_field"] == "flow_label" else "udp.sport"
    values = [sent.packet[field] % _COUNTER_SPACE for sent in _last_of_each_flow(lockstep_of(bench).in_flight)]
    if len(values) < _FLOWS_TO_SHOW_A_COUNTER:
        raise Unobserved(f"the device uses {len(values)} flows here, whose entropy values fit any counter")
    steps = {(later - earlier) % _COUNTER_SPACE for earlier, later in itertools.pairwise(values)}
    spread = min(max((value - start) % _COUNTER_SPACE for value in values) for start in values)
    if len(steps) > 1 and spread > _LONGEST_STRIDE * len(values):
        raise Broken("the flows' entropy values follow no counter", allowed="a sequence", actual=values)


@step
def expect_new_entropy(bench: Bench, retries: int | None = None, exactly: bool = False) -> int:
    """With no acks, each flow's resends change entropy after `retries` timeouts, or sooner unless `exactly`.

    By default `retries` is what the device is set to. Gives the number of changes that its flows showed.
    """
    lockstep = lockstep_of(bench)
    retries = lockstep.connection.settings["rto_entropy_retries"] if retries is None else retries
    originals = _last_of_each_flow(lockstep.in_flight)
    if not originals:
        raise NotJudged("the device has nothing in flight")
    start = [len(sent.piece.copies) for sent in originals]
    for _ in range(len(originals) * (retries + 1)):
        if all(len(sent.piece.copies) > count + retries for sent, count in zip(originals, start, strict=True)):
            break
        lockstep.await_timeout()
    changes = 0
    for original, count in zip(originals, start, strict=True):
        resends = [sent for sent in original.piece.copies[count:] if lockstep.is_timeout(sent)]
        if len(resends) <= retries:
            raise NotJudged(f"{original.piece} was not sent again at each timeout")
        kept = len(list(itertools.takewhile(original.entropy.__eq__, (sent.entropy for sent in resends))))
        if kept > retries or (exactly and kept < retries):
            message = f"flow {original.flow} kept {_text(original)} for {kept} timeouts"
            raise Broken(message, resends[min(kept, retries)].packet, allowed=retries, actual=kept)
        changes += sum(a.entropy != b.entropy for a, b in itertools.pairwise([original, *resends]))
    return changes


@step
def expect_entropy_renewed(bench: Bench, flow: int) -> None:
    """The flow, which came back into use with the latest acks, has another entropy value than it had before."""
    lockstep = lockstep_of(bench)
    before = [sent for sent in lockstep.receiver.transmissions[: lockstep.mark] if sent.flow == flow]
    since = [sent for sent in lockstep.recent if sent.flow == flow]
    if not before or not since:
        raise NotJudged(f"flow {flow} has not left use and come back")
    if since[0].entropy == before[-1].entropy:
        raise Broken(f"flow {flow} came back with {_text(since[0])}, which it had when congested", since[0].packet)


@step
def expect_flows_continue(bench: Bench) -> None:
    """Every resend has kept its flow and FSN, no two packets have had the same, and no acked one was resent."""
    lockstep = lockstep_of(bench)
    users: dict[tuple[int, int], Transmission] = {}
    for sent in looked_at(lockstep.receiver.transmissions, "data packet"):
        first = sent.piece.copies[0]
        if (sent.flow, sent.fsn) != (first.flow, first.fsn):
            was, now = (f"flow {copy.flow}, FSN {copy.fsn}" for copy in (first, sent))
            raise Broken(f"{sent.piece} came back under other numbers", sent.packet, allowed=was, actual=now)
        if sent.time > lockstep.acknowledged_at.get(sent.piece, sent.time) + 2 * bench.reaction_ns:
            raise Broken(f"{sent.piece} was sent again although it had been acknowledged", sent.packet)
        if (other := users.setdefault((sent.flow, sent.fsn), sent)).piece is not sent.piece:
            raise Broken(
                f"{sent.piece} has the flow and FSN of {other.piece}",
                sent.packet,
                field="meth.fsn",
                allowed="a new FSN",
            )


@step
def expect_ack_entropy_follows(bench: Bench, flow: int = 0, resent: bool = False, changes: int = 8) -> None:
    """Packets arrive on a flow, each from a new source port, and the acks' entropy changes with most of them.

    With `resent` they are all copies of one packet, as after timeouts. Without UDP it is the flow label that changes.
    """
    connection = connection_of(bench)
    acks = connection.sender.acks
    carrier = "ip.flow_label" if connection.encapsulation == "ipv6_no_udp" else "udp.sport"
    seen = []
    for turn, port in enumerate(bench.rng.sample(range(_FIRST_EPHEMERAL_PORT, 1 << 16), changes + 1)):
        again = resent and turn > 0
        if not again:
            prepare(bench, opcode="write", name="entropy", flows=[flow])
        send(bench, messages=["entropy"], again=again, fields={carrier: port, "meth.t": int(again)})
        try:
            expect_any_ack(bench)
        except Broken as missing:
            raise NotJudged(str(missing)) from None
        seen.append([acks[-1].fields.get(field) for field in _ENTROPY_FIELDS])
    followed = sum(earlier != later for earlier, later in itertools.pairwise(seen))
    if followed <= changes // 2:
        message = f"the data changed its entropy {changes} times, and the acks changed their entropy {followed}"
        raise Broken(message, acks[-1], allowed=f"about {changes}", actual=followed)


def _last_of_each_flow(packets: Iterable[Transmission]) -> list[Transmission]:
    last = {sent.flow: sent for sent in packets}
    return [last[flow] for flow in sorted(last)]


def _text(sent: Transmission) -> str:
    fields = sent.packet.fields
    return ", ".join(f"{name} {fields[name]}" for name in _ENTROPY_FIELDS if name in fields)
