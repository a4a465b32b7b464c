"""What a device's greeting tells: its profiles, what kind of device it is, and which build."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from rdma_conformance.devices.base import DeviceHandle
from rdma_conformance.devices.fingerprint import digest, program_digest
from rdma_conformance.devices.opening import choose_profiles, hello
from rdma_conformance.devices.python import REFERENCE
from rdma_conformance.errors import DeviceError
from rdma_conformance.privacy import Privacy
from rdma_conformance.schemas import Problem
from rdma_conformance.spec.profile import Profile
from rdma_conformance.yaml_files import Document

KINDS = (REFERENCE, "model", "rtl", "card")
_IDENTITY = ("name", "vendor", "version")


class Greeting(NamedTuple):
    offers: list[Any]
    """The profiles, as the device gave them."""
    attached: str
    """One of KINDS."""
    timing_error_ns: int
    fingerprint: dict[str, str]
    """Digests of the `address`, the `greeting` and the `program`, which tell one build of a device from another."""
    is_built_in: bool = False
    """Whether it comes from the reference in this process, whose greeting the suite's tests check."""

    def profiles(self, protocol: str | None, files: Sequence[Document] = ()) -> dict[str, Profile]:
        """As `choose_profiles` gives them, but the reference keeps its own name whatever the files say."""
        profiles = choose_profiles(self.offers, protocol, files, self.is_built_in)
        if self.attached != REFERENCE:
            return profiles
        return {key: replace(item, name=REFERENCE, vendor=None, version=None) for key, item in profiles.items()}


def introduce(device: DeviceHandle, address: str) -> Greeting:
    result = hello(device)
    attached = result.get("attached", "card" if address.startswith("wire:") else "model")
    if attached not in KINDS:
        raise DeviceError(f"the greeting gives 'attached' as {attached!r:.100}, not one of {', '.join(KINDS)}")
    offers = json.dumps(result["profiles"], skipkeys=True, default=repr)
    fingerprint = {
        "address": digest(Privacy([address]).without_secrets(address)),
        "greeting": digest(offers),
        "program": program_digest(address, device.process_id),
    }
    return Greeting(
        json.loads(offers), str(attached), device.timing_error_ns, fingerprint, is_built_in=address == REFERENCE
    )


def refuse_names_without_a_device(files: Sequence[Document]) -> None:
    """A profile that names a product, in a command without --device, is nearly always a forgotten option."""
    for document in files:
        for key in _IDENTITY:
            if document.data.get(key, REFERENCE) != REFERENCE:
                message = (
                    "this profile describes a device, but no --device is given, so the suite's own reference would be "
                    "judged. Give --device; to try the profile on the reference, give --device reference"
                )
                raise document.error(Problem((key,), message))
