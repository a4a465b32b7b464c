"""What the steps that every protocol shares need of the peer that the suite plays."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from rdma_conformance.runner.bench import Bench
from rdma_conformance.wire.packet import Fields

MAIN_QP = "qp"
"""The name of the QP that a step means when it names none."""


class Peer(ABC):
    """The suite's end of all connections in one vector."""

    @abstractmethod
    def send_packet(self, qp: str, opcode: str, fields: Fields, payload: bytes, port: int, bad_crc: bool) -> None:
        """Send one packet to a QP. The peer fills in the addresses and QP numbers that `fields` leaves out."""

    @abstractmethod
    def wait(self, until: Callable[[], object], extra_ns: int = 0, firmware: bool = False) -> bool:
        """Wait for something that the device must do, and meanwhile resend what it had no room for.

        The wait is far longer than any data path needs or, with `firmware`, than any firmware does.
        Returns whether `until()` came true.
        """

    @abstractmethod
    def pause(self) -> None:
        """Wait for as long as a device may take to act and to answer, to see that it does not."""

    def finish_resending(self) -> None:  # noqa: B027
        """Get through to the device what it has turned away for the moment, if `pause` does not."""


def peer_of(bench: Bench) -> Peer:
    peer = bench.state(bench.protocol.peer)
    assert isinstance(peer, Peer)
    return peer
