"""What each vector does against the reference and the outside models, in a form that can be compared."""

import zlib
from collections.abc import Iterator, Mapping
from typing import Any

from proof import trials
from proof.outside.catalogue import outsiders
from rdma_conformance.devices.opening import REFERENCE, choose_profiles, greet, open_device
from rdma_conformance.judging.history import FrameEntry
from rdma_conformance.runner.execute import Run, run_vector
from rdma_conformance.spec.profile import Profile, overridden
from rdma_conformance.vectors import matches_id

Behaviour = dict[str, Any]


def behaviour(protocol: str, select: str, outside: bool) -> Iterator[tuple[str, Behaviour]]:
    """For each device and each vector but the long ones."""
    devices = {"reference": (REFERENCE, {})}
    if outside and (models := outsiders(protocol, "legal")):
        devices["model"] = models[0].address, models[0].profile_data()
    for name, (address, declared) in devices.items():
        with open_device(address) as device:
            greeted = choose_profiles(greet(device), protocol)[protocol]
            profile = Profile.from_dict(overridden(greeted.to_dict(), declared))
            for vector in trials.short_vectors(protocol):
                if matches_id(select, vector["id"]):
                    yield f"{name} {vector['id']}", _behaviour_of(run_vector(vector, device, profile))


def differences(before: Mapping[str, Behaviour], after: Mapping[str, Behaviour]) -> Iterator[str]:
    for name, now in after.items():
        if (earlier := before.get(name)) is None:
            yield f"{name}: new"
        elif earlier["outcome"] != now["outcome"]:
            yield f"{name}: {earlier['outcome']} became {now['outcome']} ({now['cause']})"
        elif changed := set(earlier["credits"]) ^ set(now["credits"]):
            yield f"{name}: the credits differ in {', '.join(sorted(changed))}"
        elif earlier["frames"] != now["frames"]:
            yield f"{name}: the frames differ"


def _behaviour_of(run: Run) -> Behaviour:
    checksum = 0
    for entry in run.bench.watch.history if run.bench else ():
        if isinstance(entry, FrameEntry):
            checksum = zlib.crc32(f"{entry.time} {entry.sender} {entry.port}".encode() + entry.frame, checksum)
    test = run.test
    cause = test.get("cause") or next((finding["message"] for finding in test["findings"]), "")
    return {"outcome": test["outcome"], "cause": cause, "credits": test["credits"], "frames": checksum}
