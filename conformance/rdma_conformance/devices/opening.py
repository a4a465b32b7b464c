"""From the text of `--device` to a connection, and from its greeting to profiles."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from rdma_conformance import schemas
from rdma_conformance.devices.alarm import ALARM
from rdma_conformance.devices.base import ADDRESS_FORMS, DEFAULT_TIMEOUT, VERSION, DeviceHandle, Result
from rdma_conformance.devices.python import DEBUG_VARIABLE, REFERENCE, REFERENCE_FACTORY, PythonDevice, find_factory
from rdma_conformance.devices.replies import check_result
from rdma_conformance.errors import DeviceError, InputError, suggest
from rdma_conformance.schemas import Problem
from rdma_conformance.spec import catalogue
from rdma_conformance.spec.profile import Profile, overridden, problems
from rdma_conformance.yaml_files import Document, read_yaml


def open_device(address: str, timeout: float = DEFAULT_TIMEOUT) -> DeviceHandle:
    kind, _, rest = address.partition(":")
    if address == REFERENCE:
        return PythonDevice(find_factory(REFERENCE_FACTORY))
    if kind == "python":
        with ALARM.without_signal(timeout):
            return PythonDevice(find_factory(rest), None if os.environ.get(DEBUG_VARIABLE) else timeout)
    if kind == "exec":
        from rdma_conformance.devices.process import ProcessDevice

        return ProcessDevice(rest, timeout)
    if kind == "tcp":
        from rdma_conformance.devices.tcp import open_tcp

        return open_tcp(rest, timeout)
    if kind == "wire" and rest:
        from rdma_conformance.devices.ethernet.device import WireDevice

        return WireDevice(Path(rest), lambda agent: open_device(agent, timeout))
    raise InputError(f"'{address}' is not a device; write {ADDRESS_FORMS}")


def is_single(address: str) -> bool:
    """Whether the device cannot be opened twice at once."""
    return address.startswith(("wire:", "tcp:listen:"))


def needs_supervision(address: str) -> bool:
    """Whether opening the device may run a user's code in the process that opens it. A card's agent may be a model."""
    return address.startswith(("python:", "wire:")) and not os.environ.get(DEBUG_VARIABLE)


def greet(device: DeviceHandle) -> list[Any]:
    """The profiles in the device's greeting, as it gave them."""
    return list(hello(device)["profiles"])


def hello(device: DeviceHandle) -> Result:
    op = {"op": "hello", "version": VERSION}
    [result] = device.exchange([op])
    check_result(op, result)
    if result["version"] != VERSION:
        raise DeviceError(f"the device speaks version {result['version']} of the device protocol, not {VERSION}")
    return result


def read_profile_files(paths: Sequence[Path]) -> list[Document]:
    documents = [read_yaml(path) for path in paths]
    for document in documents:
        document.check("profile")
    return documents


def choose_profiles(
    greeting: list[Any], protocol: str | None, files: Sequence[Document] = (), is_well_formed: bool = False
) -> dict[str, Profile]:
    """The profile of each protocol to run: the greeting's, with the files laid over it.

    A greeting that `is_well_formed` is not held against the schema, which spares a short run the validator's import.
    """
    known = catalogue.protocol_names()
    for data in greeting:
        if not isinstance(data, dict) or not isinstance(data.get("protocol"), str):
            raise InputError("a profile in the device's greeting names no protocol")
    offered = {data["protocol"]: data for data in greeting if data["protocol"] in known}
    names = [protocol] if protocol else [name for name in offered if name in catalogue.default_protocol_names()]
    if offered and not names:
        raise InputError(f"the device offers only {' and '.join(offered)}, which has to be asked for with --protocol")
    if not names or not offered.keys() >= set(names):
        theirs = ", ".join(data["protocol"] for data in greeting) or "no protocol"
        raise InputError(f"the device offers {theirs}, not {protocol or ' or '.join(known)}")
    for name in () if is_well_formed else names:
        if found := schemas.problems(offered[name], "profile"):
            raise InputError(f"the {name} profile in the device's greeting: {found[0]}")
    for document in files:
        name = document.data.get("protocol", names[0] if len(names) == 1 else None)
        if name is None:
            raise document.error(Problem((), f"say which protocol this is for: {' or '.join(names)}"))
        if name not in names:
            message = f"this run is of {' and '.join(names)}, not '{name}'{suggest(name, names)}"
            raise document.error(Problem(("protocol",), message))
        for problem in problems(document.data, catalogue.load(name)):
            raise document.error(problem)
        offered[name] = overridden(offered[name], document.data)
    for name in names:
        for problem in problems(offered[name], catalogue.load(name)):
            raise InputError(f"the {name} profile in the device's greeting: {problem}")
    return {name: Profile.from_dict(offered[name]) for name in names}
