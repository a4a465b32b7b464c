"""What two devices must agree on out of band, so that they can talk to each other instead of to the suite."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from rdma_conformance.spec.profile import Profile
from rdma_conformance.wire.codec import Codec
from rdma_conformance.wire.packet import Packet


@dataclass(frozen=True)
class ConnectionGoals:
    mtu: int
    timeout_ns: int
    """The retransmission timeout, as nearly as each device can come to it."""
    first_number: int = 0
    """Where sequence numbers start, counted back from their wrap."""
    round_trip_ns: int = 0
    """Of the unloaded network, where it is known."""


@dataclass(frozen=True)
class End:
    """One device's settings. They let it retry for as long as the protocol allows."""

    device: dict[str, Any]
    """For `configure`, before any QP is connected."""
    connect: dict[str, Any]
    timeout_ns: int
    controls: Sequence[dict[str, Any]] = ()
    """Controller calls to make first."""


@dataclass(frozen=True)
class Steering:
    """How a QP is made to use given paths. By default it is not."""

    controls: Sequence[dict[str, Any]] = ()
    connect: dict[str, Any] = field(default_factory=dict)
    encapsulation: str = "ipv6"


@dataclass(frozen=True)
class Invariants:
    """The requirement that a device breaks when each end-to-end promise is not kept."""

    sends_right_bytes: str
    places_right_bytes: str
    executes_once: str
    completes_sends_after_delivery: str
    completes_sends_in_order: str
    completes_receives_after_data: str
    completes_receives_in_order: str
    requester_progress: str
    responder_progress: str


@dataclass(frozen=True)
class Pairing:
    end: Callable[[Profile, Profile, ConnectionGoals], End]
    """The settings of the first profile's device, when it talks to the second's."""
    opcodes: Callable[[Profile], Sequence[str]]
    """The work requests that a device offers."""
    invariants: Invariants
    waits_for_receives: bool = False
    """Whether a message may arrive before its receive is posted."""
    stalls_after_refusal: Callable[[Profile, Profile], bool] = lambda sender, receiver: False
    """Whether these two, though both are right, may never get past a message that the receiver has refused."""
    messages_tracked: Callable[[Profile], int] | None = None
    """How many messages a receiver takes at once without refusing one, if it has such a limit."""
    most_retries: int | None = None
    """How many retries in a row a requester may make, where the protocol cannot have them go on for ever."""
    excuse: Callable[[str, Sequence[Packet]], str | None] = lambda status, packets: None
    """Why a right device may have failed its work with this status, after a right peer had sent it these packets."""
    is_busy: Callable[[Packet], bool] = lambda packet: False
    """Whether the packet says that its sender is busy, and is to be tried again without a limit."""
    trim: Callable[[Codec, Packet], bytes | None] | None = None
    """What a congested switch makes of a packet, or None if it may not be trimmed."""
    steer: Callable[[str, int, Sequence[tuple[int, Any]]], Steering] | None = None
    """For `structured` or `srv6` routing, a number for the set, and each path's port and entropy value."""
