"""What messages do at the responder: memory, completions and responses (chapter 3)."""

from collections.abc import Sequence

from rdma_conformance.protocols.common.evidence import looked_at
from rdma_conformance.protocols.metaroce import constants
from rdma_conformance.protocols.metaroce.peer.backoff import DATA_PATH_NS
from rdma_conformance.protocols.metaroce.peer.messages import Message
from rdma_conformance.protocols.metaroce.peer.peer import connection_of
from rdma_conformance.protocols.metaroce.peer.script import Script
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken, NotJudged
from rdma_conformance.runner.steps import core_step, public_step, step

_SHORTEST_PATH_NS = 1_000
"""What an ack is taken to need to reach the sender."""
_ROUND_TRIPS_PER_PACKET = 2


@core_step
def expect_delivered(bench: Bench, messages: Sequence[str] | None = None, within_ns: int = 0) -> None:
    """`messages` narrows it to these. `within_ns` allows more time, for a response that has to be sent again."""
    script = bench.state(Script)
    chosen = [message for message in script.named(messages) if message.all_sent or messages]
    looked_at(chosen, "message that was sent whole")
    packets = sum(len(message.answer) // message.connection.mtu + 1 for message in chosen if message.region)
    round_trip = max(message.connection.receiver.round_trip_ns for message in chosen)
    script.wait(lambda: not any(map(_owed, chosen)), within_ns + packets * _ROUND_TRIPS_PER_PACKET * round_trip)
    for message in chosen:
        if owed := _owed(message):
            refusals = [ack for ack in script.replies() if ack["saeth.status"] > constants.SACK]
            raise Broken(f"{message} {owed}", refusals[0] if refusals else None)
    bench.settle()
    for message in chosen:
        if message.region and message.data:
            message.region.expect(message.offset, message.data)


@core_step
def expect_placed(bench: Bench, messages: Sequence[str] | None = None) -> None:
    """`messages` narrows it to these. A message need not be whole."""
    script = bench.state(Script)
    sent = [(message, packet) for message in script.named(messages) for packet in message.accepted]
    looked_at([message for message, _ in sent if message.region], "accepted packet with a place in memory")
    script.wait(lambda: all(message.acknowledged(packet) for message, packet in sent))
    script.pause()
    for message, packet in sorted(sent, key=lambda item: item[1].fields["meth.posn"]):
        if message.region:
            message.region.expect(*message.part(packet))


@step
def expect_placed_when_acked(bench: Bench) -> None:
    """Each packet of the latest `send` is in memory by the time that the first ack for it reaches the sender.

    That is 1 microsecond after the ack has left, or the device's reaction time if that is longer.
    """
    script = bench.state(Script)
    waiting = list(looked_at(script.latest, "sent packet"))

    def acknowledged() -> list[int]:
        return [index for index, (message, packet) in enumerate(waiting) if message.acknowledged(packet)]

    while waiting:
        if not script.wait(acknowledged):
            raise NotJudged("the packets were not acknowledged")
        due = [waiting.pop(index) for index in reversed(acknowledged())]
        bench.run_for(max(_SHORTEST_PATH_NS, bench.reaction_ns))
        for message, packet in due:
            if message.region:
                message.region.expect(*message.part(packet))


@public_step
def expect_completed(
    bench: Bench, messages: Sequence[str], ordered: bool = True, receives: Sequence[int] | None = None
) -> None:
    """Just these messages have completed so far, each with its data in memory by then, perhaps in these `receives`.

    If `ordered`, a tag's completions come in this order, and each after all the tag's earlier messages are delivered.
    """
    script = bench.state(Script)
    wanted, completed = script.named(messages), script.deliveries.completed
    script.wait(lambda: all(message.completion for message in wanted))
    script.pause()
    if early := [message for message in completed if message not in wanted]:
        raise Broken(f"{early[0]} completed before it was due")
    if absent := [message for message in wanted if message not in completed]:
        raise Broken(f"{absent[0]} {_owed(absent[0])}")
    for message in wanted:
        if message in message.missing_at_completion:
            raise Broken(f"{message} completed before its data was in memory")
        if ordered and message.missing_at_completion:
            raise Broken(f"{message} completed before {message.missing_at_completion[0]} was delivered")
    if ordered and _by_tag(completed) != _by_tag(wanted):
        raise Broken("completions came out of order", allowed=_names(wanted), actual=_names(completed))
    used = [message.receive.id for message in wanted if message.receive]
    if receives is not None and used != list(receives):
        raise Broken(f"{_names(wanted)} took the wrong receives", allowed=list(receives), actual=used)


@step
def expect_waiting(bench: Bench, messages: Sequence[str]) -> None:
    """These atomics have been neither carried out nor answered."""
    script = bench.state(Script)
    script.pause()
    for message in script.named(messages):
        if message.response:
            raise Broken(f"{message} was answered before it was due", message.response[0].copies[0].packet)
        if message.was_delivered():
            raise Broken(f"{message} was carried out before it was due")


@step
def expect_responding(bench: Bench, messages: Sequence[str]) -> None:
    """These reads or atomics are acknowledged, and the response to the first has begun."""
    script = bench.state(Script)
    chosen = script.named(messages)

    def unserved() -> list[Message]:
        unacknowledged = [message for message in chosen if not message.acknowledged(message.packets[0])]
        return unacknowledged or ([] if any(message.response for message in chosen) else chosen)

    if not script.wait(lambda: not unserved()):
        naks = script.naks()
        raise Broken(f"{unserved()[0]} is not being served", naks[0] if naks else None)
    # A response that is held and let go at once would give the device a round trip far below the real one.
    script.pause()


@step
def expect_answered_once(bench: Bench) -> None:
    """No response has gone out under two FSNs, as it would if its request had been carried out twice."""
    script = bench.state(Script)
    script.pause()
    for message in looked_at([message for message in script.messages if message.response], "response"):
        for piece in message.response:
            first = piece.copies[0]
            if again := [sent for sent in piece.copies if (sent.flow, sent.fsn) != (first.flow, first.fsn)]:
                raise Broken(f"{message} was answered twice", again[0].packet)


@step
def expect_responses_to_stop(bench: Bench) -> None:
    """Once the device has had time to act, it sends no response for as long as its longest RTO."""
    bench.settle(DATA_PATH_NS)
    start = len(bench.received)
    bench.settle(bench.latest(connection_of(bench).settings["rto_max_ns"]))
    for packet in bench.received[start:]:
        if packet.opcode in constants.RESPONSES:
            raise Broken("a response is still being sent", packet)


def _owed(message: Message) -> str | None:
    """What the device has yet to do about a message."""
    if unacknowledged := [packet for packet in message.packets if not message.acknowledged(packet)]:
        return f"was not acknowledged at POSN {unacknowledged[0].fields['meth.posn']}"
    if not message.answered:
        return "was not answered in full"
    if message.takes_receive and not message.completion:
        return "did not complete"
    if message.completion and message.completion["status"] != "success":
        return f"completed with {message.completion['status']}"
    return None


def _by_tag(messages: list[Message]) -> list[Message]:
    return sorted(messages, key=lambda message: (message.connection.name, message.tag))


def _names(messages: list[Message]) -> str:
    return ", ".join(f"{message.name} (MSN {message.msn})" for message in messages)
