"""What the rules know of an MRC endpoint besides its frames."""

from rdma_conformance.judging.ledger import Ledger
from rdma_conformance.judging.rules import View
from rdma_conformance.protocols.common.endpoint import WatchedEndpoint
from rdma_conformance.protocols.common.outer import dscp_field
from rdma_conformance.protocols.mrc.constants import default_settings
from rdma_conformance.wire.packet import Packet

_TRIM_CLASSES = ("dscp_trimmed", "dscp_trimmed_last_hop")


class Endpoint(WatchedEndpoint):
    def __init__(self, view: View, ledger: Ledger) -> None:
        super().__init__(view, ledger, default_settings(view.catalogue, view.readings, view.profile))
        self.known = self.settings.keys() if view.complete else view.site.keys()
        """The settings that hold for certain. In a capture the rest are guesses."""
        self.receiving: set[int] = set()
        """The QPs to which requests have come."""
        self.entropy_layouts = self.admitted("entropy-layout")
        self.label_sources = self.admitted("srv6-entropy")
        self.bit_orders = self.admitted("bitmap-bit-order")
        self.pdcid_orders = self.admitted("pdcid-order")

    def is_trimmed(self, packet: Packet) -> bool:
        """Whether it has the code point that a switch gives to a packet when it trims it."""
        dscp = packet.fields.get(dscp_field(packet))
        return any(self.settings[name] == dscp for name in _TRIM_CLASSES if name in self.known)

    def is_long_after(self, time: int | None, reply: Packet) -> bool:
        """Whether the endpoint cannot have made the reply by this time, even if it holds replies back."""
        return time is not None and reply.time > time + self.reaction_ns + self.settings["reply_delay_ns"]
