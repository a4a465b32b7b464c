"""Steps for the device as a responder."""

from collections.abc import Sequence
from ipaddress import ip_address
from typing import Literal, Unpack

from rdma_conformance.protocols.common.checks import looked_at
from rdma_conformance.protocols.common.firmware import await_firmware, poll_firmware
from rdma_conformance.protocols.common.outer import CE
from rdma_conformance.protocols.common.peer import MAIN_QP
from rdma_conformance.protocols.common.work import Order, each_message, in_order
from rdma_conformance.protocols.ib import transport as ib
from rdma_conformance.protocols.rocev2 import constants
from rdma_conformance.protocols.rocev2.peer.peer import Rocev2Peer, requester_of, require_first_port
from rdma_conformance.protocols.rocev2.peer.requester import Request, Response, ScriptedRequester
from rdma_conformance.protocols.rocev2.peer.targets import Prepared
from rdma_conformance.protocols.rocev2.steps.requester import Nak
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken
from rdma_conformance.runner.steps import core_step
from rdma_conformance.wire.packet import Fields

_STRANGERS = {"ipv4": ip_address("192.0.2.77").packed, "ipv6": ip_address("2001:db8::77").packed}


@core_step
def prepare(
    bench: Bench,
    batch: Sequence[Prepared] | None = None,
    receive: bool = True,
    qp: str = MAIN_QP,
    **message: Unpack[Prepared],
) -> None:
    """The opcodes are those of `post`, and a read counts as one packet.

    `room`, `access` and `pd` set the size, the rights and the protection domain of the target region, and `offset` is
    where in it the message starts. `deregistered` makes its key invalid, and `same_memory` reuses the region of the
    message before. `differs_in` gives the bits in which the compare value of a `compare_swap` differs from memory.

    `align` puts that many more bytes in front of the message or its receive buffer, as in `post`. `solicited` sets SE
    on a message that uses a receive. `receive_room` gives the receive of a `write_imm` a buffer of that size.
    """
    requester = requester_of(bench, qp)
    for described in each_message(message, batch, requester.connection.mtu):
        prepared = requester.prepare(described)
        if receive:
            requester.targets.post_receive(prepared)


@core_step
def post_receives(bench: Bench) -> None:
    for ends in bench.state(Rocev2Peer).ends.values():
        for message in ends.requester.targets.messages:
            ends.requester.targets.post_receive(message)


@core_step
def send(
    bench: Bench,
    packets: Sequence[int] | None = None,
    skip: Sequence[int] = (),
    order: Order = "forward",
    ack_request: Literal["last", "all", "none"] = "last",
    marked: bool = False,
    fields: dict[str, int] | None = None,
    port: int | None = None,
    qp: str = MAIN_QP,
    from_response: int = 0,
) -> None:
    """The device accepts only the packet that it expects next, and only if a receive is posted when one is needed.

    To resend the others, list them in a later `send`. `from_response: 2` sends a read as a retry that asks only for its
    response packets from number 2 on.
    """
    require_first_port(port)
    requester = requester_of(bench, qp, about_to_send=True)
    requests = in_order(requester.chosen(packets, skip), order, bench.rng)
    requester.begin(requests, from_response)
    for place, request in enumerate(requests, 1):
        asks = ack_request == "all" or (ack_request == "last" and place == len(requests))
        headers = {"bth.a": int(asks), "ip.ecn": CE * marked} | (fields or {})
        requester.put(request, headers, requester.payload_of(request))
        requester.note_taken(request)


@core_step
def send_unacceptable(
    bench: Bench,
    packets: Sequence[int] | None = None,
    fields: dict[str, int] | None = None,
    opcode: int | None = None,
    cut: int | None = None,
    bad_crc: bool = False,
    qp: str = MAIN_QP,
    length: int | None = None,
    from_stranger: bool = False,
) -> None:
    """Each packet asks for an acknowledgment, and its payload differs from the original one.

    So if the device executes a duplicate again, its memory reveals that. `length` also changes the payload's length,
    and `from_stranger` changes the source address.
    """
    requester = requester_of(bench, qp, about_to_send=True)
    requester.begin(requests := requester.chosen(packets))
    headers: Fields = {"bth.a": 1} | (fields or {})
    headers |= {"ip.src": _STRANGERS[requester.connection.encapsulation]} if from_stranger else {}
    for request in requests:
        own = requester.payload_of(request)
        payload = bytes(byte ^ 0xFF for byte in own) if length is None else bench.rng.randbytes(length)
        # A device may find the fault only when some of it is in the buffer. `expect_untouched` says where it may not.
        request.message.region.undefine(0, request.message.region.length)
        requester.put(request, headers, payload, opcode, cut=cut, bad_crc=bad_crc)


@core_step
def expect_ack(bench: Bench) -> None:
    """A read or an atomic among them must get its whole response."""
    requester = requester_of(bench)
    requests = looked_at(requester.last_sent, "packet that was sent")

    def missing() -> str | None:
        return _unanswered(requests, requester.latest_responses(), requester.skipped_responses)

    await_firmware(bench, lambda: not missing() or _fatal_nak(requester))
    if what := missing():
        raise _never_came(bench, requester, what)


@core_step
def expect_nak(bench: Bench, statuses: Sequence[Nak]) -> None:
    """The NAK must name the PSN that the device expects next, or that of the faulty packet."""
    requester = requester_of(bench)

    def first_nak() -> Response | None:
        return next((each for each in requester.latest_responses() if not constants.is_positive(each.packet)), None)

    await_firmware(bench, first_nak)
    if not (nak := first_nak()):
        raise _never_came(bench, requester, f"the NAK {' or '.join(statuses)}")
    status = bench.codec.code_name("syndrome", nak.packet["aeth.syndrome"])
    if status not in statuses:
        raise Broken(
            "the NAK is of the wrong kind",
            nak.packet,
            field="aeth.syndrome",
            allowed=" or ".join(statuses),
            actual=status,
        )
    if requester.last_sent:
        # A fault in a message of several packets may be found at any of them.
        last = max(request.numbers.start for request in requester.last_sent) if _fatal_nak(requester) else 0
        if not requester.expected <= nak.number <= max(requester.expected, last):
            allowed = requester.connection.psn("rq_psn", requester.expected)
            bench.ledger.broke("ack/nak-psn", "a NAK names the wrong PSN", nak.packet, field="bth.psn", allowed=allowed)
        bench.ledger.held("ack/nak-psn")


@core_step
def expect_placed(bench: Bench) -> None:
    """The data may reach memory after the acknowledgment, by as long as firmware may take."""
    every = [ends.requester for ends in bench.state(Rocev2Peer).ends.values()]
    taken = {
        request.message: requester.targets
        for requester in every
        for request in requester.requests
        if request.numbers.start < requester.expected
    }

    def difference() -> Broken | None:
        try:
            for message, targets in taken.items():
                targets.expect_memory(message)
        except Broken as wrong:
            return wrong
        return None

    looked_at(taken, "packet that the device had to take")
    bench.run_until(bench.sent_by)
    if not poll_firmware(bench, lambda: not difference()) and (wrong := difference()):
        raise wrong


@core_step
def expect_untouched(bench: Bench) -> None:
    requester = requester_of(bench)
    bench.settle()
    for message in looked_at({request.message: None for request in requester.last_sent}, "packet that was sent"):
        requester.targets.expect_memory(message)


@core_step
def expect_delivered(bench: Bench) -> None:
    for ends in bench.state(Rocev2Peer).ends.values():
        _expect_answered_and_received(bench, ends.requester)
    expect_placed(bench)


def _expect_answered_and_received(bench: Bench, requester: ScriptedRequester) -> None:
    requests = [request for request in requester.requests if request.message.is_taken]

    def missing() -> str | None:
        for request in requests:
            if request.message.opcode in constants.USES_A_RECEIVE and not request.message.is_received:
                return f"the successful receive of the {request.message.opcode}"
        return _unanswered(requests, requester.responses)

    await_firmware(
        bench, lambda: not missing() or (_fatal_nak(requester) and _unanswered(requests, requester.responses))
    )
    if what := missing():
        raise _never_came(bench, requester, what)


def _unanswered(requests: Sequence[Request], responses: Sequence[Response], skipped: int = 0) -> str | None:
    """The first response that these requests still lack, in words."""
    acknowledged = max((constants.acknowledged_by(packet, number) for number, packet in responses), default=0)
    answered = {number for number, packet in responses if packet.opcode != "ack"}
    for request in requests:
        if request.fetches and not answered.issuperset(request.numbers[skipped:]):
            return f"the whole response to the {request.message.opcode}"
        if acknowledged < request.numbers.stop:
            return f"an acknowledgment for packet {request.position} of the {request.message.opcode}"
    return None


def _fatal_nak(requester: ScriptedRequester) -> bool:
    return any(packet.fields.get("aeth.syndrome") in ib.FATAL_NAKS for _, packet in requester.latest_responses())


def _never_came(bench: Bench, requester: ScriptedRequester, awaited: str) -> Broken:
    latest = [packet for _, packet in requester.latest_responses()[-1:]]
    actual = bench.codec.describe(latest[0]) if latest else "no response"
    # Only a NAK is at fault for coming instead. Any other response is merely the last that came.
    naks = [packet for packet in latest if not constants.is_positive(packet)]
    message, field = f"{awaited} was awaited and never came", "aeth.syndrome" if naks else None
    return Broken(message, *naks, field=field, allowed=awaited, actual=actual)
