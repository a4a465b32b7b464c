"""What messages do at the responder: memory, completions and responses (chapter 3)."""

from collections.abc import Sequence
from itertools import chain

from rdma_conformance.protocols.common.checks import expect_equal, looked_at
from rdma_conformance.protocols.common.contents import TOO_EARLY
from rdma_conformance.protocols.common.sequence import one_of
from rdma_conformance.protocols.metaroce import constants
from rdma_conformance.protocols.metaroce.peer.messages import Message
from rdma_conformance.protocols.metaroce.peer.script import Script
from rdma_conformance.runner.outcomes import Broken, NotJudged
from rdma_conformance.runner.steps import core_step, public_step, step

_SHORTEST_PATH_NS = 1_000
"""What an ack is taken to need to reach the sender."""
_ROUND_TRIPS_PER_PACKET = 2


@core_step
def expect_delivered(script: Script, messages: Sequence[str] | None = None, within_ns: int = 0) -> None:
    """With `messages`, only those are checked. `within_ns` allows more time, for a response that must be resent."""
    chosen = [message for message in script.named(messages) if message.all_sent or messages]
    looked_at(chosen, "message that was sent whole")
    packets = sum(len(message.answer) // message.connection.mtu + 1 for message in chosen if message.region)
    round_trip = max(message.connection.receiver.round_trip_ns for message in chosen)
    waiting = chosen[::-1]

    def is_done() -> bool:
        while waiting and not _still_due(waiting[-1]):
            waiting.pop()
        return not waiting

    script.wait(is_done, within_ns + packets * _ROUND_TRIPS_PER_PACKET * round_trip)
    if late := next(filter(_still_due, chosen), None):
        refusal, problem = next(iter(script.refusals()), None), f"{late} {_still_due(late)}"
        if refusal:
            raise Broken(problem, refusal, field="saeth.status", allowed=one_of([constants.ACK, constants.SACK]))
        raise Broken(problem, allowed="delivered", actual=late.status or "not delivered")
    script.bench.settle()
    for message in chosen:
        if message.region and message.data:
            message.region.expect(message.offset, message.data)


@core_step
def expect_placed(script: Script, messages: Sequence[str] | None = None) -> None:
    """With `messages`, only those are checked. A message need not have been sent completely."""
    sent = [packet for message in script.named(messages) for packet in message.packets if packet.accepted]
    looked_at([packet for packet in sent if packet.message.region], "accepted packet with a place in memory")
    script.wait_and_pause(lambda: all(packet.acknowledged for packet in sent))
    for packet in sent:
        packet.expect_placed()


@step
def expect_placed_when_acked(script: Script) -> None:
    """Each packet of the latest `send` is in memory by the time that the first ack for it reaches the sender.

    That is 1 microsecond after the ack has left, or the device's reaction time if that is longer.
    """
    waiting = list(looked_at(script.latest, "sent packet"))
    while waiting:
        if not script.wait(lambda: any(packet.acknowledged for packet in waiting)):
            raise NotJudged("the packets were not acknowledged")
        due = [packet for packet in waiting if packet.acknowledged]
        script.bench.run_for(max(_SHORTEST_PATH_NS, script.bench.reaction_ns))
        for packet in due:
            packet.expect_placed()
            waiting.remove(packet)


@public_step
def expect_completed(
    script: Script, messages: Sequence[str], ordered: bool = True, receives: Sequence[int] | None = None
) -> None:
    """Check that exactly these `messages` have completed so far, and that the data of each was in memory by then.

    `receives` lists the ids of the receives that they must have used. Unless `ordered` is false, each tag's completions
    must come in the given order, and each only after all earlier messages of its tag were delivered.
    """
    wanted, completed = script.named(messages), script.deliveries.completed
    # A read with an immediate completes only when its response is acknowledged.
    round_trips = sum(message.connection.receiver.round_trip_ns for message in wanted)
    script.wait_and_pause(lambda: all(message.status for message in wanted), _ROUND_TRIPS_PER_PACKET * round_trips)
    if early := [message for message in completed if message not in wanted]:
        raise Broken(f"{early[0]} completed before it was due", allowed=_names(wanted), actual=_names(completed))
    if absent := [message for message in wanted if message not in completed]:
        problem = f"{absent[0]} {_still_due(absent[0]) or 'did not complete'}"
        raise Broken(problem, allowed=_names(wanted), actual=_names(completed))
    for message in wanted:
        if message in message.missing_at_completion:
            raise Broken(f"{message} {TOO_EARLY}", allowed="its data in memory", actual="other bytes")
        if ordered and message.missing_at_completion:
            first = message.missing_at_completion[0]
            raise Broken(f"{message} completed before {first} was delivered", allowed=first.msn, actual=message.msn)
    if ordered and _by_tag(completed) != _by_tag(wanted):
        raise Broken("the completions came out of order", allowed=_names(wanted), actual=_names(completed))
    if receives is not None:
        used = [message.receive.id for message in wanted if message.receive]
        expect_equal(used, list(receives), f"the messages {_names(wanted)} took the wrong receives")


@step
def expect_waiting(script: Script, messages: Sequence[str]) -> None:
    """These atomics have been neither carried out nor answered."""
    script.pause()
    for message in script.named(messages):
        if message.response:
            first = message.response[0].copies[0].packet
            raise Broken(f"{message} was answered before it was due", first, allowed="no response")
        if message.was_delivered():
            raise Broken(f"{message} was carried out before it was due", allowed=message.answer, actual=message.data)


@step
def expect_responding(script: Script, messages: Sequence[str]) -> None:
    """These reads or atomics are acknowledged, and the response to the first has begun."""
    chosen = script.named(messages)

    def unserved() -> list[Message]:
        unacknowledged = [message for message in chosen if not message.packets[0].acknowledged]
        return unacknowledged or ([] if any(message.response for message in chosen) else chosen)

    if not script.wait(lambda: not unserved()):
        nak = next(iter(script.naks()), None)
        actual = "a NAK" if nak else "none"
        raise Broken(f"{unserved()[0]} is not being served", nak, allowed="a response", actual=actual)
    # A response that is held and let go at once would give the device a round trip far below the real one.
    script.pause()


@step
def expect_answered_once(script: Script) -> None:
    """No response has gone out under two FSNs, as it would if its request had been carried out twice."""
    script.pause()
    for message in looked_at([message for message in script.messages if message.response], "response"):
        for sent in chain.from_iterable(piece.copies for piece in message.response):
            sent.expect_first_numbers(f"{message} was answered twice")


def _still_due(message: Message) -> str | None:
    """What the device has yet to do about a message."""
    if unacknowledged := next((packet for packet in message.packets if not packet.acknowledged), None):
        return f"was not acknowledged at POSN {unacknowledged.posn}"
    if not message.answered:
        return "was not answered in full"
    if message.takes_receive and message.status != "success":
        return f"completed with {message.status}" if message.status else "did not complete"
    return None


def _by_tag(messages: list[Message]) -> list[Message]:
    return sorted(messages, key=lambda message: (message.connection.name, message.tag))


def _names(messages: list[Message]) -> str:
    return ", ".join(f"{message.name} (MSN {message.msn})" for message in messages) or "none"
