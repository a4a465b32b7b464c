"""How far beyond the cumulative PSN a requester may send (sections 7.4.4 and 7.5.4)."""

from rdma_conformance.protocols.common.endpoint import other_reading
from rdma_conformance.protocols.ib.connections import ConnectedQp
from rdma_conformance.protocols.mrc import constants
from rdma_conformance.protocols.mrc.rules.endpoint import Endpoint
from rdma_conformance.wire.packet import Packet


class PsnWindow:
    def __init__(self, endpoint: Endpoint, qp: ConnectedQp) -> None:
        self.size: int = qp.settings["mpr"] * constants.MPR_UNIT
        self._endpoint = endpoint
        self._dynamic: bool = qp.settings["dynamic_mpr"]
        self._sacked_through = -1
        self._ignored_offer = 0
        self._old_edge = self._old_edge_until = -1
        """Where the window ended before it shrank, and until when the requester may not have noticed."""
        self._sent_when_shrunk = -1

    def offered(self, sack: Packet, cumulative: int, reported: int, highest: int) -> None:
        """A SACK has come. `reported` is how far any feedback before it went, and `highest` what has been sent."""
        size = sack.fields["seth.mpr"] * constants.MPR_UNIT
        # Whether other feedback moves the PSN that a SACK has to pass is open, so the wider window counts.
        advances = cumulative > (reported if size < self.size else self._sacked_through)
        self._sacked_through = max(self._sacked_through, cumulative)
        if not (self._dynamic and size and advances):
            self._ignored_offer = size
            return
        if size < self.size:
            still = self._old_edge if sack.time <= self._old_edge_until else -1
            self._old_edge = max(still, reported + self.size)
            self._old_edge_until = sack.time + self._endpoint.reaction_ns
            self._sent_when_shrunk = highest
        self.size, self._ignored_offer = size, 0

    def judge_beyond(self, packet: Packet, number: int, reported: int, ghost: str | None) -> None:
        """`ghost` is the requirement by which some feedback had to be ignored."""
        edge = reported + self.size
        if packet.time <= self._old_edge_until:
            edge = max(edge, self._old_edge)
        if number <= edge + (not self._dynamic and self._endpoint.readings["window-edge"] == "first-hole"):
            return
        message = f"packet {number} is sent beyond the window, which ends at packet {edge}"
        blamed = [ghost] if ghost else []
        if self._ignored_offer > self.size:
            blamed.append("7.5.4/mpr-read-from-every-sack" if self._dynamic else "7.5.4/static-mpr-ignored")
        if self._dynamic:
            blamed += ["7.5.4/shrink-holds-packets"] * (self._sent_when_shrunk > edge) + ["7.5.4/mpr-enforced"]
        elif number == edge + 1:
            message += other_reading("window-edge")
        self._endpoint.broke(
            (*blamed, "7.4.4/psn-window"), message, packet, field="bth.psn", allowed=f"the PSN of packet {edge} at most"
        )
