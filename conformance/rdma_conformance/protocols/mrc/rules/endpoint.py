"""What the rules know of an MRC endpoint besides its frames."""

from rdma_conformance.judging.ledger import Ledger
from rdma_conformance.judging.rules import View
from rdma_conformance.protocols.common.endpoint import FramingClauses, Settings, WatchedEndpoint
from rdma_conformance.protocols.mrc.constants import default_settings
from rdma_conformance.wire.packet import Packet

_FRAMING = FramingClauses(
    udp_port="7.5.5.2/udp-port",
    ip_header="7.5.5/framing",
    lengths="7.5.5/framing",
    crc="6.2.2.1/icrc",
    padding="6.2.2/padding",
    header_stack="6.2.2/header-stack",
)


class Endpoint(WatchedEndpoint):
    def __init__(self, view: View, ledger: Ledger) -> None:
        super().__init__(view, ledger, default_settings(view.catalogue, view.readings, view.profile), _FRAMING)
        self.known = self.settings.keys() if view.complete else view.site.keys()
        """The settings that hold for certain. In a capture the rest are guesses."""
        self.receiving: set[int] = set()
        """The QPs to which requests have come."""
        self.entropy_layouts = self.admitted("entropy-layout")
        self.label_sources = self.admitted("srv6-entropy")
        self.bit_orders = self.admitted("bitmap-bit-order")
        self.pdcid_orders = self.admitted("pdcid-order")
        self.configure({})

    def configure(self, changes: Settings) -> None:
        super().configure(changes)
        names = self.known & {"dscp_trimmed", "dscp_trimmed_last_hop"}
        self.trim_code_points = {self.settings[name] for name in names}

    def is_long_after(self, time: int | None, reply: Packet) -> bool:
        """Whether the endpoint cannot have made the reply by this time, even if it holds replies back."""
        return time is not None and reply.time > time + self.reaction_ns + self.settings["reply_delay_ns"]
