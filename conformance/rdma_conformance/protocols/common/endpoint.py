"""What the rules of any protocol know of the endpoint that they watch, besides its frames."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from rdma_conformance.devices.base import Completion
from rdma_conformance.judging.ledger import Ledger
from rdma_conformance.judging.rules import View
from rdma_conformance.runner.addresses import PortAddress
from rdma_conformance.spec.catalogue import ANY_READING
from rdma_conformance.wire.packet import Packet

Settings = dict[str, Any]
"""By their names in spec/, which also says what each may be."""
Blame = Callable[..., None]
"""Takes the arguments of `WatchedEndpoint.broke`. Rules for captures pass one that holds the finding back."""


class FramingClauses(NamedTuple):
    """One protocol's requirements for the checks that `outer` and `ib.packets` make of any packet."""

    udp_port: str
    ip_header: str
    lengths: str
    crc: str
    padding: str
    header_stack: str


class WatchedEndpoint:
    """Each protocol's `Endpoint` extends this. `defaults` are the settings after a reset."""

    addresses: Sequence[PortAddress] = ()
    """Of each port. Only a live test shows them."""
    own_addresses: frozenset[bytes] = frozenset()
    """All of those, whether MAC or IP."""
    port_states: tuple[tuple[int, int], ...] = ((0, 0),)
    """Each time at which the bit set of ports that are down changed, and that set."""

    def __init__(self, view: View, ledger: Ledger, defaults: Settings, framing: FramingClauses) -> None:
        self.framing = framing
        self.ledger = ledger
        self.held = ledger.held
        self.complete = view.complete
        self.at_endpoint = view.at_endpoint
        self.profile = profile = view.profile
        self.features = profile.features if profile else frozenset()
        self.readings = view.readings
        self.timing_error_ns = view.timing_error_ns
        self.reaction_ns: int = (profile["reaction_ns"] if profile else 0) + view.timing_error_ns
        self.site = view.site
        self.settings = defaults | dict(view.site)
        """The device's own settings, and the defaults of a QP's."""
        self.catalogue = view.catalogue

    def configure(self, changes: Settings) -> None:
        self.settings = self.changed(self.settings, changes)

    def changed(self, settings: Settings, changes: Settings) -> Settings:
        """A protocol overrides this if one of its settings stands for several."""
        return settings | changes

    def broke(
        self, requirements: str | Sequence[str], message: str, packet: Packet | None = None, **details: Any
    ) -> None:
        """Blame one requirement or several, as when the specification says a thing twice. See `Ledger.broke`."""
        for requirement in (requirements,) if isinstance(requirements, str) else requirements:
            self.ledger.broke(requirement, message, packet, **details)

    def blame_completion(
        self, requirements: str | Sequence[str], message: str, completion: Completion, allowed: object, actual: object
    ) -> None:
        self.broke(requirements, message, allowed=allowed, actual=actual, time=completion["time"])

    def check(self, requirement: str, holds: object, message: str, packet: Packet, field: str, allowed: object) -> None:
        """Credit a requirement on one field if it holds, and otherwise blame it."""
        if holds:
            self.held(requirement)
        else:
            self.broke(requirement, message, packet, field=field, allowed=allowed)

    def check_field(self, requirement: str, message: str, packet: Packet, field: str, allowed: object) -> None:
        """The same for a field that has only one right value."""
        self.check(requirement, packet.fields[field] == allowed, message, packet, field, allowed)

    def admitted(self, interpretation: str) -> tuple[str, ...]:
        """The readings that the endpoint may follow: all of them, when there is no profile to choose one."""
        reading = self.readings.get(interpretation, ANY_READING)
        if reading == ANY_READING or self.profile is None:
            return tuple(self.catalogue.interpretations[interpretation]["readings"])
        return (reading,)

    def accepts(self, interpretation: str, reading: str) -> bool:
        return self.profile is None or self.readings.get(interpretation, ANY_READING) in (reading, ANY_READING)

    def follows(self, interpretation: str, reading: str) -> bool:
        """Whether the endpoint may follow a reading that it has just shown, and now has to keep to."""
        accepted = self.accepts(interpretation, reading)
        if accepted and self.complete:
            self.ledger.observed(interpretation, reading)
        return accepted


def wrong_length(packet: Packet, allowed: object) -> dict[str, Any]:
    """The details of a finding about the length of a payload, in bytes."""
    return {"field": "payload", "allowed": allowed, "actual": packet.length}


def other_reading(interpretation: str) -> str:
    """For the end of a finding's message."""
    return f" (that fits the other reading of {interpretation}, which a profile can choose)"
