"""Seeing that frames get to a card on a wire and back, before any silence is held against it."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from rdma_conformance.devices.base import DeviceHandle
from rdma_conformance.runner.execute import run_vector
from rdma_conformance.spec.profile import Profile
from rdma_conformance.vectors import FORMAT

_SMALL_BYTES = 8
_ATTEMPTS = 3


class _Trial(NamedTuple):
    role: str
    steps: list[tuple[str, dict[str, Any]]]
    frame_bytes: int
    """A frame of at least this size has to come from the card."""
    problem: str


def path_problem(device: DeviceHandle, profile: Profile, logs: Path) -> str | None:
    """What keeps small or large frames from crossing, if anything does. It judges nothing of what they say."""
    for trial in _trials(profile):
        steps = [{"step": name, "arguments": arguments} for name, arguments in trial.steps]
        vector = {"format": FORMAT, "id": f"{profile.protocol}/path", "protocol": profile.protocol, "summary": ""}
        for _ in range(_ATTEMPTS):
            run = run_vector(vector | {"role": trial.role, "needs": [], "steps": steps}, device, profile, logs=logs)
            if run.test["outcome"] == "error":
                return str(run.test["cause"])
            if not run.bench or run.test["outcome"] == "unsupported" or run.bench.longest_frame >= trial.frame_bytes:
                break
        else:
            return trial.problem
    return None


def _trials(profile: Profile) -> Iterator[_Trial]:
    mtu = max(profile["mtus"])
    silence = (
        "check the cables, the switch, the addresses that the agent returns, and the profile's numbers and readings"
    )
    too_large = (
        "give every interface and switch on the path an MTU of 9000, or take the largest from the profile's mtus"
    )
    for port in range(profile["ports"]):
        for length, problem in (
            (_SMALL_BYTES, f"a write to port {port} of the card gets no reply at all: {silence}"),
            (mtu, f"port {port} of the card answers a small write, but not one of {mtu} bytes: {too_large}"),
        ):
            sending = [("prepare", {"length": length}), ("send", {"port": port}), ("expect_packet", {})]
            yield _Trial("responder", [("connect", {"mtu": mtu, "ports": port + 1}), *sending], 1, problem)
    for length, problem in (
        (_SMALL_BYTES, f"no frame comes from the card when it is told to write: {silence}"),
        (mtu, f"the card's small writes arrive, but not one of {mtu} bytes: {too_large}"),
    ):
        posting = [("post", {"length": length}), ("expect_sent", {})]
        yield _Trial("requester", [("connect", {"mtu": mtu}), *posting], length, problem)
