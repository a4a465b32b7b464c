"""The bench: one device, its links and the clock, as a step sees them."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from rdma_conformance.devices.base import DeviceHandle
from rdma_conformance.judging.ledger import Ledger
from rdma_conformance.judging.rules import Rules, View
from rdma_conformance.runner.background import PLAIN, Background
from rdma_conformance.runner.budget import USUAL, Limits
from rdma_conformance.runner.memory import Memory
from rdma_conformance.runner.timeline import Timeline
from rdma_conformance.spec.catalogue import ANY_READING
from rdma_conformance.spec.profile import Profile
from rdma_conformance.wire.packet import Fields

_T = TypeVar("_T")

FIRMWARE_NS = 100_000_000
"""How long to wait for what may be firmware's work and has no deadline in the specification: events, flushes, error
completions, answers to control packets. The wait ends on arrival, so it is long only for a device that omits it."""


class RealTime(NamedTuple):
    """What can be held against a requester on a wire. `runner.real_time` says how this is used."""

    shortest_timer_ns: Callable[[Profile, Mapping[str, Any]], int]
    """The soonest that a QP with these settings may resend or give up unprompted."""
    by_order: Sequence[str]
    """Patterns of the requirements that rest on order and content, and on no round-trip time, window or pace."""


class ReservedBits(NamedTuple):
    requirement: str
    """The MUST that has a device ignore them."""
    all_set: Mapping[str, int]


@dataclass(frozen=True, kw_only=True)
class BenchProtocol:
    """The part of a `Protocol` that the bench needs. The bench lies below protocols/, so it is handed this."""

    live_rules: Callable[[View, Ledger], Rules]
    capture_rules: Callable[[View, Ledger], Rules]
    peer: Callable[["Bench"], object]
    """Makes the other end of a bench's connections."""
    stray_write: str
    """The requirement that is broken when memory changes where nothing may change it."""
    real_time: RealTime
    reserved_bits: ReservedBits | None = None
    one_address: bool = False
    """Whether a node has the same IP address on all of its ports, so that a QP needs to know only one of its peer."""

    def rules(self, view: View, ledger: Ledger) -> Rules:
        return (self.live_rules if view.complete else self.capture_rules)(view, ledger)


class Bench(Timeline):
    """A `Timeline` with what one vector's steps share: random numbers, guarded memory and the peer's state."""

    def __init__(
        self,
        protocol: BenchProtocol,
        device: DeviceHandle,
        profile: Profile,
        seed: int,
        limits: Limits = USUAL,
        background: Background = PLAIN,
    ) -> None:
        view = View(profile.catalogue, profile.readings, profile, timing_error_ns=device.timing_error_ns)
        plan, ports = background.addresses, profile["ports"]
        device_ports = [plan.address(background.device_host, port) for port in range(ports)]
        super().__init__(device, device_ports, profile, protocol.rules(view, Ledger()), limits)
        self.protocol = protocol
        self.rng = random.Random(seed)
        self.memory = Memory(self, self.rng, background.before_page_end)
        self.background = background
        reserved = protocol.reserved_bits if background.reserved_bits else None
        self.reserved_bits: Fields = dict(reserved.all_set) if reserved else {}
        """The fields that the peer sets in its packets, unless a step gives them."""
        self.suite_ports = plan.ports_of_peer(background.suite_host, ports, protocol.one_address)
        self.broken_promise: str | None = None
        """The first operation that the device declined although its profile promises it."""
        self.declined_mandatory_work = False
        self.assumption = ""
        """For the findings of steps: the default reading that the vector rests on, if the profile chose none."""
        self._states: dict[Callable[[Bench], Any], Any] = {}

    def state(self, kind: Callable[["Bench"], _T]) -> _T:
        """This vector's one `kind(bench)`, made on first use: how steps share a peer or a tracker."""
        if kind not in self._states:
            self._states[kind] = kind(self)
        found: _T = self._states[kind]
        return found

    def accepts(self, interpretation: str, reading: str) -> bool:
        """Whether the device may follow this reading."""
        return self.profile.readings[interpretation] in (reading, ANY_READING)
