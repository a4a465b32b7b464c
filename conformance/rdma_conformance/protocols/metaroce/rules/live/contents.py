"""Rules that need to know what memory holds, which only a scripted test does. The suite's peer says what it should."""

from collections.abc import Callable

from rdma_conformance.protocols.common.contents import TOO_EARLY, judge_memory, judge_payload
from rdma_conformance.runner.bench import Bench
from rdma_conformance.wire.packet import Packet

_PAYLOAD = ("2.3/payload-matches-memory",)
_PLACEMENT = "2.3/placement"


def judge_request_payload(bench: Bench, packet: Packet, data: bytes, mtu: int, request: object) -> None:
    """The packet carries its part of the request's data. A wrong length is left to the rules for packets."""
    start = packet["meth.posn"] * mtu
    judge_payload(bench, packet, data[start : start + len(packet.payload)], start, request, _PAYLOAD)


def judge_response_payload(bench: Bench, packet: Packet, data: bytes, mtu: int, read: object) -> None:
    start = packet["meth.posn"] * mtu
    judge_payload(bench, packet, data[start : start + mtu], start, read, _PAYLOAD)


def judge_result(bench: Bench, expect_placed: Callable[[], None], request: str, response_has_arrived: bool) -> None:
    """When a read or an atomic completes, its buffer holds the response."""
    blamed = _PLACEMENT if response_has_arrived else "3.1/complete-after-ack"
    if judge_memory(bench, expect_placed, f"when {request} completed", blamed, f", so it {TOO_EARLY}"):
        bench.ledger.held(_PLACEMENT)
