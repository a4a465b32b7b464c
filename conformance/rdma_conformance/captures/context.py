"""What the user knows about a capture. All of it is optional."""

import ipaddress
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from rdma_conformance.errors import InputError, suggest
from rdma_conformance.schemas import Problem
from rdma_conformance.spec import catalogue as catalogues
from rdma_conformance.spec.profile import Profile, problems
from rdma_conformance.yaml_files import Document, read_yaml

DEVICE = "device"
_LARGEST_DSCP = 63
_FORM_OF_KEYS = 'write a list of {spi: NUMBER, key: "HEX"}, each key with exactly 32 or 64 hex digits and no 0x'


@dataclass
class Context:
    protocols: Sequence[str]
    udp_ports: Sequence[int] = ()
    profiles: Mapping[str, Profile] = field(default_factory=dict)
    device: frozenset[bytes] = frozenset()
    """The addresses of the only endpoint to judge; empty to judge them all."""
    tap_at_device: bool = False
    settings: dict[str, Any] = field(default_factory=dict)
    hosts: dict[bytes, str] = field(default_factory=dict)
    """Names for addresses. Addresses of one name are ports of one endpoint."""
    numbers: dict[str, int] = field(default_factory=dict)
    psp_keys: dict[int, bytes] = field(default_factory=dict)
    keep_payloads: bool = False

    def readings(self, protocol: str) -> dict[str, str]:
        """Without a profile nothing says which reading a device chose, so each is accepted."""
        if protocol in self.profiles:
            return self.profiles[protocol].readings
        return dict.fromkeys(catalogues.load(protocol).interpretations, catalogues.ANY_READING)

    def read_site(self, path: Path) -> None:
        document = read_yaml(path)
        document.secrets["psp_keys"] = _FORM_OF_KEYS
        document.check("site")
        site = document.data
        for name, value in site.get("settings", {}).items():
            if fault := self._setting_fault(name, value):
                raise document.error(Problem(("settings", name), fault))
            self.settings[name] = value
        for name, addresses in site.get("hosts", {}).items():
            for index, text in enumerate(addresses):
                try:
                    self._name(parse_address(text), str(name))
                except InputError as error:
                    raise document.error(Problem(("hosts", name, index), str(error))) from None
        self.numbers |= site.get("numbers", {})
        self.psp_keys |= {entry["spi"]: bytes.fromhex(entry["key"]) for entry in site.get("psp_keys", ())}

    def set(self, assignment: str) -> None:
        """Take a setting from `name=number`."""
        name, _, text = (part.strip() for part in assignment.partition("="))
        if "key" in name.lower():
            raise InputError("--set takes no keys; give them under psp_keys in a --site file")
        if not re.fullmatch(r"[0-9]{1,20}|0[xX][0-9a-fA-F]{1,16}", text):
            raise InputError(f"--set {assignment}: write a setting and a number, such as dscp_trimmed=44")
        value = int(text, 16 if "x" in text.lower() else 10)
        if fault := self._setting_fault(name, value):
            raise InputError(f"--set {assignment}: {fault}")
        self.settings[name] = value

    def name_device(self, names: Sequence[str]) -> None:
        """Each is an address or the name of a host; all of a host's addresses come with any one of them."""
        words = [word.strip() for name in names for word in name.split(",")]
        addresses = {parse_address(word) for word in words if word not in self.hosts.values()}
        hosts = {*words, *(self.hosts[address] for address in addresses if address in self.hosts)}
        self.device = frozenset(addresses | {address for address, host in self.hosts.items() if host in hosts})
        if len(self.device) > 1:
            named = sorted(hosts.intersection(self.hosts.values()))
            self.hosts |= dict.fromkeys(self.device, named[0] if named else DEVICE)

    def read_profiles(self, paths: Sequence[Path]) -> None:
        self.profiles = {profile.protocol: profile for profile in (self._profile(read_yaml(path)) for path in paths)}

    def _profile(self, document: Document) -> Profile:
        document.check("profile")
        protocol = document.data.get("protocol", self.protocols[0] if len(self.protocols) == 1 else None)
        if protocol not in self.protocols:
            raise document.error(Problem((), f"'protocol' must be {' or '.join(self.protocols)}"))
        for problem in problems(document.data, catalogues.load(protocol)):
            raise document.error(problem)
        return Profile.from_dict(document.data | {"protocol": protocol})

    def _name(self, address: bytes, host: str) -> None:
        if self.hosts.setdefault(address, host) != host:
            raise InputError(f"this address already belongs to {self.hosts[address]}")

    def _setting_fault(self, name: str, value: Any) -> str | None:
        known = {
            key: entry for each in self.protocols for key, entry in catalogues.load(each).names["settings"].items()
        }
        if name not in known:
            return f"there is no setting '{name}'{suggest(name, known)}"
        if "dscp" in name and not (type(value) is int and 0 <= value <= _LARGEST_DSCP):
            return f"a DSCP is a number from 0 to {_LARGEST_DSCP}, not {value!r}"
        if isinstance(known[name].get("default", 0), int) and not isinstance(value, int):
            return f"{name} takes a number" + ("" if "key" in name else f", not {value!r}")
        return None


def parse_address(text: str) -> bytes:
    if re.fullmatch(r"[0-9a-fA-F]{2}([:-][0-9a-fA-F]{2}){5}", text):
        return bytes.fromhex(re.sub("[:-]", "", text))
    try:
        address = ipaddress.ip_address(text)
    except ValueError:
        raise InputError(f"'{text}' is no IPv4, IPv6 or MAC address") from None
    # A GID writes an IPv4 address as an IPv6 one.
    return (getattr(address, "ipv4_mapped", None) or address).packed
