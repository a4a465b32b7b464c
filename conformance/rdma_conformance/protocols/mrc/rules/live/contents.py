"""Rules that need to know what memory holds, which only a scripted test does. The suite's peer says what it should."""

from collections.abc import Callable

from rdma_conformance.protocols.common.contents import judge_memory, judge_payload
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.memory import Region
from rdma_conformance.wire.packet import Packet


def judge_write_payload(bench: Bench, packet: Packet, source: Region, offset: int, length: int, again: bool) -> None:
    """The packet has to carry these bytes of its work request. A wrong length is left to the rules for packets."""
    if offset + length > source.length and packet.length:
        bench.ledger.broke(
            "6.2.4/local-protection", "bytes from beyond the local region were sent", packet, allowed="no packet"
        )
    elif packet.length == length > 0:
        blamed = ["7.4.4/retransmission-unchanged"] * again + ["6.2.2/payload"]
        judge_payload(bench, packet, source.initial(offset, length), offset, "the local region", blamed)


def judge_memory_at_immediate(bench: Bench, expect_placed: Callable[[], None]) -> None:
    judge_memory(bench, expect_placed, "when a WriteIMM completed", "6.3.2/immediate-after-data")
