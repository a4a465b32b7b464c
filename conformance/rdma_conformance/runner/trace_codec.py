"""Reading the frames of a stored trace as its test read them."""

from collections.abc import Mapping
from typing import Any

from rdma_conformance.runner.trace import Trace
from rdma_conformance.spec import catalogue as catalogues
from rdma_conformance.spec.profile import Profile
from rdma_conformance.wire.codec import Codec


def codec_of(trace: Trace) -> Codec:
    """One that reads the frames as the test did: on the UDP port that it set, and with its last keys."""
    catalogue = catalogues.load(trace["protocol"])
    done = (entry["op"] for entry in trace["entries"] if "op" in entry and "error" not in entry["result"])
    profile = Profile.from_dict(trace["profile"]) if "profile" in trace else None
    settings = profile.own_defaults if profile else {}
    settings |= {name: value for op in done for name, value in op.get("settings", {}).items()}
    readings, numbers = catalogue.readings(trace.get("readings")), profile.numbers if profile else None
    return Codec(catalogue.sections, readings, settings.get("udp_port"), numbers=numbers, psp_keys=_keys_in(trace))


def keyed_for(frame_number: int, codec: Codec, trace: Trace) -> Codec:
    """The trace's codec, set to the PSP keys that held when this frame passed."""
    if earlier := trace.get("earlier_keys"):
        codec.psp_keys.update(_keys_in(next((held for held in earlier if frame_number <= held["last_frame"]), trace)))
    return codec


def _keys_in(holder: Mapping[str, Any]) -> dict[int, bytes]:
    return {int(spi): bytes.fromhex(key) for spi, key in holder.get("psp_keys", {}).items()}
