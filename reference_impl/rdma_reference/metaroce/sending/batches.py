"""Packets that follow each other on one flow in one turn, of which only the last asks for an ack (4.2.1, 7.2)."""

from rdma_reference.metaroce.sending.flow import TxFlow
from rdma_reference.metaroce.sending.messages import Segment

BATCH_PACKETS = 4
CAREFUL_PACKETS = 256


class Batches:
    def __init__(self, ports: int) -> None:
        self.open: dict[int, tuple[TxFlow, int]] = {}
        """By local port: the flow whose batch has not ended, and how many of its packets have gone."""
        self._tail = 2 * ports - 1
        """Each other port may take two of a message's packets before this one is free again."""
        self._careful = 0

    def note_loss(self) -> None:
        """A flow whose one ack request is lost waits for its timer, so for a while every packet asks."""
        self._careful = CAREFUL_PACKETS

    def extend(self, flow: TxFlow, segment: Segment, sent_before: int) -> bool:
        """Whether another packet is sure to follow this new one on its flow."""
        if self._careful:
            self._careful -= 1
            return False
        if not (sent_before + 1 < BATCH_PACKETS <= flow.fwnd and flow.awnd > 0):
            return False
        # It stays open past the end of a message, or the window would come back in ever smaller pieces.
        self.open[flow.route.local] = flow, sent_before + 1
        message = segment.message
        is_fresh = segment.posn + 1 == message.sent
        return is_fresh and message.packets - message.sent >= self._tail
