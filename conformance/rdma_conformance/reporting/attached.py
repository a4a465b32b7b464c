"""What a run judged: the reference, a model, RTL, a card or a capture."""

import re
from typing import Any

from rdma_conformance.reporting.stored import Results

DESCRIPTIONS = {
    "reference": "the suite's own reference, not a vendor's device",
    "model": "a model",
    "rtl": "RTL in a simulator",
    "card": "a card on a wire",
    "capture": "a capture",
    "unknown": "a device whose kind is not known",
}
_THE_REFERENCE = re.compile(
    r"reference|python:rdma_reference\.device:Device|exec:.*rdma.conform\w* serve(?!.*--device(?![ =]reference)).*"
)


def attached(results: Results) -> list[str]:
    """Several only for `interop`. Results of release 0.2.0 do not say, so there the address has to tell."""
    if results["kind"] == "check":
        return ["capture"]
    if "attached" in results:
        return list(results["attached"])
    if _THE_REFERENCE.fullmatch(results["device"]):
        return ["reference"]
    return [{"python": "model", "wire": "card"}.get(results["device"].partition(":")[0], "unknown")]


def attached_in_words(results: Results) -> str:
    return "; ".join(DESCRIPTIONS.get(kind, kind) for kind in attached(results))


def identity(results: Results, protocol: dict[str, Any]) -> dict[str, str]:
    """The `name`, `vendor` and `version` of the device, as far as its profile gives them."""
    if "profile" in protocol and attached(results) == ["reference"]:
        return {"name": "reference"}  # Release 0.2.0 let a profile rename it.
    return {key: value for key, value in protocol.get("profile", {}).items() if key in ("name", "vendor", "version")}
