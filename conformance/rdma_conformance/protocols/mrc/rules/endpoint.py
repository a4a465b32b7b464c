"""What the rules know of an MRC endpoint besides its frames."""

from rdma_conformance.judging.ledger import Ledger
from rdma_conformance.judging.rules import View
from rdma_conformance.protocols.common.endpoint import WatchedEndpoint
from rdma_conformance.protocols.mrc.constants import default_settings


class Endpoint(WatchedEndpoint):
    def __init__(self, view: View, ledger: Ledger) -> None:
        super().__init__(view, ledger, default_settings(view.catalogue, view.readings, view.profile))
        self.known = self.settings.keys() if view.complete else view.site.keys()
        """The settings that hold for certain. In a capture the rest are guesses."""
        self.receiving: set[int] = set()
        """The QPs to which requests have come."""
        self.port_was_down = False
        """Since then a first transmission may have been lost before it could be seen."""
        self.entropy_layouts = self.admitted("entropy-layout")
        self.label_sources = self.admitted("srv6-entropy")
        self.bit_orders = self.admitted("bitmap-bit-order")
        self.pdcid_orders = self.admitted("pdcid-order")

    def trim_code_points(self) -> tuple[int, ...]:
        return tuple(self.settings[name] for name in ("dscp_trimmed", "dscp_trimmed_last_hop") if name in self.known)
