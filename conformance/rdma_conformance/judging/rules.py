"""The shape of a protocol's rules. One set serves scripted tests, captures, the fabric and exploration."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from rdma_conformance.devices.base import Completion, Event, Op, Result
from rdma_conformance.judging.ledger import Ledger
from rdma_conformance.spec.catalogue import Catalogue
from rdma_conformance.spec.profile import Profile
from rdma_conformance.wire.packet import Packet


@dataclass(frozen=True)
class View:
    """How much the rules can know about the endpoint that they watch."""

    catalogue: Catalogue
    readings: Mapping[str, str]
    """The reading in force for every interpretation, or `any`."""
    profile: Profile | None = None
    """None for a capture without one."""
    complete: bool = True
    """Whether every frame and operation is seen, in order, since the reset.

    In a capture it is not: frames may be missing or doubled, a frame `delivered` may never have arrived,
    the start may be cut off, and there are no operations, completions or events.
    """
    at_endpoint: bool = True
    """Whether frames are seen on the endpoint's own link.

    At a tap elsewhere, what it sent may come reordered, marked or trimmed, and what is `delivered` may be so later.
    """
    timing_error_ns: int = 0
    """How far a time may be off. Not zero on a real interface."""
    site: Mapping[str, Any] = field(default_factory=dict)
    """Settings that the user states for a capture, by their names in spec/, such as the DSCP map."""


class Rules:
    """Watches one endpoint and writes to its ledger. Calls come in time order and must not raise.

    Packets may be malformed (`packet.problem`) in both directions: the suite sends bad ones on purpose.
    """

    def __init__(self, view: View, ledger: Ledger) -> None:
        self.view = view
        self.ledger = ledger

    def sent(self, packet: Packet) -> None:
        """The endpoint sent this."""

    def sent_foreign(self, frame: bytes, time: int, number: int) -> None:
        """The endpoint sent a frame that is not of the protocol at all: ARP, say, or a packet to the wrong UDP port."""

    def delivered(self, packet: Packet) -> None:
        """This reached the endpoint."""

    def operation(self, op: Op, result: Result, time: int) -> None:
        """The endpoint carried out an operation of the device protocol, other than `deliver` and `advance`."""

    def completion(self, completion: Completion) -> None:
        """The endpoint reported a completion."""

    def event(self, event: Event) -> None:
        """The endpoint reported an asynchronous event."""

    def paused(self) -> None:
        """In a capture: the connection was silent for so long that its QPs may have been connected anew."""

    def time_passed(self, time: int) -> None:
        """In a capture: it has reached this time, whether or not the connection had a packet."""

    def finish(self, time: int) -> None:
        """Nothing more will be seen."""
