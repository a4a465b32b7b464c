"""What the rules know of an endpoint besides its frames."""

from dataclasses import dataclass, field
from typing import Any

from rdma_conformance.judging.ledger import Ledger
from rdma_conformance.judging.rules import View
from rdma_conformance.protocols.mrc.constants import default_settings
from rdma_conformance.spec.catalogue import ANY_READING


@dataclass(frozen=True, slots=True)
class Region:
    start: int
    end: int
    writable: bool
    pd: int


class Context:
    def __init__(self, view: View, ledger: Ledger) -> None:
        self.ledger = ledger
        self.held = ledger.held
        self.broke = ledger.broke
        self.complete = view.complete
        self.at_endpoint = view.at_endpoint
        self.profile = view.profile
        self.readings = view.readings
        self.reaction_ns: int = (view.profile["reaction_ns"] if view.profile else 0) + view.timing_error_ns
        self.timing_error_ns = view.timing_error_ns
        self.settings = default_settings(view.catalogue, view.readings, view.profile) | dict(view.site)
        """The device's own settings, and the defaults of a QP's."""
        self.known = self.settings.keys() if view.complete else view.site.keys()
        """The settings that hold for certain. In a capture the rest are guesses."""
        self.regions: dict[int, Region] = {}
        """By R_Key."""
        self.receiving: set[int] = set()
        """The QPs to which requests have come."""
        self.port_was_down = False
        """Since then a first transmission may have been lost before it could be seen."""
        self._interpretations = view.catalogue.interpretations
        self.entropy_layouts = self.admitted("entropy-layout")
        self.label_sources = self.admitted("srv6-entropy")
        self.bit_orders = self.admitted("bitmap-bit-order")
        self.pdcid_orders = self.admitted("pdcid-order")

    def admitted(self, interpretation: str) -> tuple[str, ...]:
        """The readings that the endpoint may follow: all of them, when there is no profile to choose one."""
        reading = self.readings[interpretation]
        if reading == ANY_READING or self.profile is None:
            return tuple(self._interpretations[interpretation]["readings"])
        return (reading,)

    def follows(self, interpretation: str, reading: str) -> bool:
        """Whether the endpoint may follow a reading that it has just shown, and now has to keep to."""
        admitted = reading in self.admitted(interpretation)
        if admitted and self.complete:
            self.ledger.observed(interpretation, reading)
        return admitted

    def trim_code_points(self) -> tuple[int, ...]:
        return tuple(self.settings[name] for name in ("dscp_trimmed", "dscp_trimmed_last_hop") if name in self.known)


@dataclass(eq=False)
class Attributes:
    """One connection of a QP, as its operations set it up."""

    qpn: int
    peer_qpn: int
    pd: int
    encapsulation: str
    peers: frozenset[bytes]
    planes: int
    settings: dict[str, Any]
    state: str
    polled: bool
    """Its completions wait in a queue, which can overflow, until they are polled."""
    reused: bool
    """The QP had an earlier connection, on which it did nothing wrong."""
    ended_at: int | None = None
    """When it was seen to fail, or was reset or destroyed."""
    _changes: list[tuple[int, str, Any]] = field(default_factory=list)

    def change(self, settings: dict[str, Any], time: int) -> None:
        self._changes += [(time, name, self.settings.get(name)) for name in settings]
        self.settings |= settings

    def since(self, name: str, time: int) -> set[Any]:
        """Every value that a setting has had from `time` on."""
        return {self.settings[name]} | {old for at, changed, old in self._changes if changed == name and at >= time}

    def reuse_suspected(self) -> list[str]:
        return ["10.2.1/reset-forgets"] if self.reused else []

    def end(self, time: int) -> None:
        if self.ended_at is None:
            self.ended_at = time


def other_reading(interpretation: str) -> str:
    return f" (that fits the other reading of {interpretation}, which a profile can choose)"
