"""Work, and what the network does to it, drawn from a vector's seed.

The suite itself is the peer. The reference, as `explore` uses it, gives up on a responder that is right but slow.
"""

from typing import Literal

from rdma_conformance.protocols.common.peer import MAIN_QP
from rdma_conformance.protocols.rocev2 import constants
from rdma_conformance.protocols.rocev2.peer.peer import requester_of, responder_of
from rdma_conformance.protocols.rocev2.peer.requester import ScriptedRequester
from rdma_conformance.protocols.rocev2.steps.requester import answer_with_nak, lose, lose_responses
from rdma_conformance.protocols.rocev2.steps.responder import expect_ack, prepare, send
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.steps import step

_MESSAGES = 6
_MOST_PACKETS = 4
_LONGEST_BURST = 5
_MOST_LOSSES = 2
"""Of requests, and again of responses. Together they stay well below the default retry count."""


@step
def post_random_work(bench: Bench) -> None:
    """Post random work on a new QP. Some requests and responses are lost, and one message draws an RNR NAK.

    Reads and atomics go first. Behind a write, the ACK for a duplicate of that write could have the PSN of one of
    them, which a device may take for an error.
    """
    rng, responder = bench.rng, responder_of(bench, MAIN_QP)
    starts = []
    for opcode in sorted(_opcodes(bench), key=lambda opcode: opcode not in constants.FETCHES):
        starts.append(responder.packet_count)
        responder.post({"opcode": opcode, "length": _length(bench, responder.connection.mtu)})
    lose(bench, rng.sample(range(responder.packet_count), rng.randint(0, _MOST_LOSSES)))
    lose_responses(bench, rng.sample(range(responder.work[-1].numbers.stop), rng.randint(0, _MOST_LOSSES)))
    answer_with_nak(bench, rng.choice(starts), "rnr")
    bench.call_many()


@step
def send_random_work(bench: Bench, trouble: Literal["gaps", "duplicates"]) -> None:
    """Send random messages in bursts, and check that each burst is acknowledged.

    With `gaps` a burst is shuffled, and what the device had to drop is sent again. With `duplicates` it has a copy of
    an earlier packet of a send or write in it.
    """
    rng, requester = bench.rng, requester_of(bench, MAIN_QP)
    for opcode in _opcodes(bench):
        prepare(bench, opcode=opcode, length=_length(bench, requester.connection.mtu))
    while burst := _next_burst(requester, rng.randint(1, _LONGEST_BURST)):
        if trouble == "gaps":
            send(bench, rng.sample(burst, len(burst)), ack_request="all")
            burst = [index for index in _not_taken(requester) if index in burst]
        else:
            place = rng.randrange(len(burst))
            if earlier := [index for index in range(burst[place]) if not requester.requests[index].fetches]:
                burst.insert(place, rng.choice(earlier))
        if burst:
            send(bench, burst)
        expect_ack(bench)


def _opcodes(bench: Bench) -> list[str]:
    offered = ["write", "write_imm", "send", "send_imm", "read"]
    offered += sorted(constants.ATOMICS) if "atomics" in bench.profile.features else []
    return bench.rng.choices(offered, k=_MESSAGES)


def _length(bench: Bench, mtu: int) -> int:
    rng = bench.rng
    return rng.randrange(_MOST_PACKETS) * mtu + rng.choice([1, mtu - 1, mtu, rng.randint(1, mtu)])


def _not_taken(requester: ScriptedRequester) -> list[int]:
    return [index for index, request in enumerate(requester.requests) if request.numbers.start >= requester.expected]


def _next_burst(requester: ScriptedRequester, longest: int) -> list[int]:
    """It ends with its first read or atomic, since a device may serve only one at a time."""
    burst = _not_taken(requester)[:longest]
    fetches = [place for place, index in enumerate(burst) if requester.requests[index].fetches]
    return burst[: fetches[0] + 1] if fetches else burst
