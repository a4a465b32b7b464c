"""Drawing episodes from a seed. Each is an ordinary vector, so `run` can replay it."""

import random
from collections.abc import Sequence
from typing import Any

from rdma_conformance.explore.model import ATOMIC_BYTES, USES_A_RECEIVE, Impairment, Side, Work, packets_of
from rdma_conformance.explore.partner import partner_profile
from rdma_conformance.explore.steps.episode import TIMEOUT_NS
from rdma_conformance.protocols.registry import protocol
from rdma_conformance.spec.profile import Profile
from rdma_conformance.vectors import FORMAT, Vector

_MOST_REQUESTS = 8
_MOST_PACKETS = 12
_MOST_IMPAIRMENTS = 6
_MOST_PORTS = 4
_SIDES: dict[str, Side] = {"requester": "device", "responder": "partner"}


def draw(profile: Profile, seed: int, number: int) -> Vector:
    rng = random.Random(f"{profile.protocol}/{seed}/{number}")
    sides = [_SIDES[role] for role in sorted(profile.roles)]
    sides = rng.sample(sides, rng.randint(1, len(sides)))
    arguments = draw_arguments(rng, profile, sides)
    return {
        "format": FORMAT,
        "id": f"{profile.protocol}/explore/seed={seed},episode={number}",
        "protocol": profile.protocol,
        "summary": "Random work with the reference over impaired links.",
        "role": "both" if len(sides) > 1 else "requester" if sides == ["device"] else "responder",
        "needs": [arguments["encapsulation"]],
        "steps": [{"step": "episode", "arguments": arguments}],
    }


def draw_arguments(rng: random.Random, profile: Profile, sides: Sequence[Side]) -> dict[str, Any]:
    """Those of the step `episode`, with work that these sides post."""
    mtu = rng.choice([mtu for mtu in profile["mtus"] if mtu in partner_profile(profile.protocol)["mtus"]][:3])
    encapsulation = rng.choice([name for name in ("ipv6", "ipv4") if name in profile.features] or ["ipv6"])
    work = [_work(rng, profile, sides, mtu) for _ in range(rng.randint(1, _MOST_REQUESTS))]
    work = _without_stalls(work, profile)
    if profile["max_qps"] > 1 and rng.random() < 0.3:
        for item in work:
            item["qp"] = rng.randint(0, 1)
    frames = packets_of(work, mtu)
    can_trim = protocol(profile.protocol).pairing.trim is not None
    return {
        "mtu": mtu,
        "encapsulation": encapsulation,
        "ports": rng.randint(1, min(profile["ports"], _MOST_PORTS)),
        "first_number": rng.choice([0, rng.randint(1, frames)]),
        "work": work,
        "impairments": [_impairment(rng, frames, can_trim) for _ in range(rng.randint(0, _MOST_IMPAIRMENTS))],
    }


def _without_stalls(work: list[Work], profile: Profile) -> list[Work]:
    """Leave out what would draw a refusal that the two ends cannot get past, though neither is wrong."""
    pairing, partner = protocol(profile.protocol).pairing, partner_profile(profile.protocol)
    ends = {"device": (profile, partner), "partner": (partner, profile)}
    kept: list[Work] = []
    for item in work:
        sender, receiver = ends[item["by"]]
        if pairing.stalls_after_refusal(sender, receiver):
            item.pop("receive_at", None)
            earlier = sum(other["by"] == item["by"] for other in kept)
            if pairing.messages_tracked and earlier >= pairing.messages_tracked(receiver):
                continue
        kept.append(item)
    return kept


def _work(rng: random.Random, profile: Profile, sides: Sequence[Side], mtu: int) -> Work:
    pairing = protocol(profile.protocol).pairing
    opcode = rng.choice(pairing.opcodes(profile))
    packets = rng.choice([1, 1, 2, 3, rng.randint(1, _MOST_PACKETS)])
    last = rng.choice([1, 3, mtu - 1, mtu, rng.randint(1, mtu)])
    length = ATOMIC_BYTES if opcode == "fetch_add" else (packets - 1) * mtu + last
    work: Work = {"by": rng.choice(sides), "opcode": opcode, "length": length}
    if rng.random() < 0.3:
        work["at"] = _duration(rng)
    if pairing.waits_for_receives and opcode in USES_A_RECEIVE and rng.random() < 0.25:
        work["receive_at"] = _duration(rng)
    return work


def _impairment(rng: random.Random, frames: int, can_trim: bool) -> Impairment:
    kinds: list[Any] = ["drop", "drop", "delay", "delay", "duplicate", "mark", "corrupt", "outage"]
    kind = rng.choice(kinds + ["trim"] * can_trim)
    impairment: Impairment = {"kind": kind, "of": rng.choice([*_SIDES.values()]), "frame": rng.randint(0, frames)}
    if kind in ("delay", "duplicate", "outage"):
        impairment["ns"] = _duration(rng)
    if kind != "outage" and rng.random() < 0.3:
        impairment["count"] = rng.randint(2, 3 if kind in ("drop", "corrupt", "trim") else 16)
    return impairment


def _duration(rng: random.Random) -> int:
    """As likely to be a packet's time as a round trip or a timeout."""
    return int(20 * (3 * TIMEOUT_NS / 20) ** rng.random())
