"""What sits at the fabric's edge: a device with one of the suite's protocols, or the RoCEv2 baseline."""

import contextlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from rdma_conformance.devices.base import DeviceHandle
from rdma_conformance.devices.greeting import refuse_names_without_a_device
from rdma_conformance.devices.opening import choose_profiles, greet, open_device, read_profile_files
from rdma_conformance.devices.python import REFERENCE, REFERENCE_FACTORY, PythonDevice, find_factory
from rdma_conformance.privacy import public_address
from rdma_conformance.protocols.common.pairing import ConnectionGoals, End
from rdma_conformance.protocols.registry import protocol
from rdma_conformance.session.station import station_for
from rdma_conformance.spec.catalogue import default_protocol_names
from rdma_conformance.spec.profile import Profile

BASELINE = "roce"
BASELINE_TITLE = "RoCEv2 without PFC"


@dataclass(frozen=True)
class Stack:
    protocol: str
    device: str
    open: Callable[[], DeviceHandle]
    link_gbps: int
    profile: Profile | None = None
    """None for the baseline, which no rules watch."""
    attached: str = REFERENCE

    @property
    def title(self) -> str:
        return self.profile.catalogue.title if self.profile else BASELINE_TITLE

    def end(self, peer: "Stack", goals: ConnectionGoals) -> End:
        if self.profile and peer.profile:
            return protocol(self.protocol).pairing.end(self.profile, peer.profile, goals)
        window = 2 * -(-self.link_gbps * goals.round_trip_ns // (8 * goals.mtu))
        return End({}, {"mtu": goals.mtu, "timeout_ns": goals.timeout_ns, "window": window}, goals.timeout_ns)

    def opcodes(self) -> Sequence[str]:
        return protocol(self.protocol).pairing.opcodes(self.profile) if self.profile else ("write", "write_imm", "send")


def reference_stack(protocol: str, link_gbps: int) -> Stack:
    """The reference or the baseline, with ports as fast as the fabric's."""
    factory: Any = find_factory(REFERENCE_FACTORY)
    make = partial(factory, protocols=[protocol], parameters={"link_gbps": link_gbps})
    stack = Stack(protocol, REFERENCE, partial(PythonDevice, make), link_gbps)
    if protocol == BASELINE:
        return stack
    return replace(stack, profile=choose_profiles(greet(stack.open()), protocol)[protocol])


def device_stacks(
    address: str | None, timeout: float, profile_files: Sequence[Path] = (), protocol: str | None = None
) -> dict[str, Stack]:
    """One for each default protocol that the device offers, or for this one. With no address it is the reference."""
    files = read_profile_files(profile_files)
    if address is None:
        refuse_names_without_a_device(files)
        address = REFERENCE
    with contextlib.closing(station_for(address, timeout)) as station:
        greeting = station.greet()
    is_offered = any(isinstance(offer, dict) and offer.get("protocol") == protocol for offer in greeting.offers)
    asked_for = protocol if is_offered and protocol not in default_protocol_names() else None
    opener = partial(open_device, address, timeout)
    return {
        name: Stack(name, public_address(address), opener, profile["link_gbps"], profile, greeting.attached)
        for name, profile in greeting.profiles(asked_for, files).items()
    }
