"""`python -m proof.captures legal|faults`: `check` on what the devices of proof/ put on the wire.

A capture comes from a conversation with the reference, or from the trace of a vector, and is then spoilt as labs do.
"""

import contextlib
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from itertools import chain, cycle, islice
from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from proof import trials
from proof.capture_flaws import FLAWS
from proof.catalogue import Variant, factory, variants
from proof.conversation import TAPS, Refusal, Seen, Workload, converse
from rdma_conformance.captures.context import Context
from rdma_conformance.captures.judge import Judge
from rdma_conformance.captures.reading import Record
from rdma_conformance.cli.options import ProtocolOption, protocols_or_all
from rdma_conformance.devices.opening import choose_profiles, greet, open_device
from rdma_conformance.judging.history import FrameEntry
from rdma_conformance.judging.ledger import Breach
from rdma_conformance.runner.addresses import DEVICE_HOST, address_of
from rdma_conformance.runner.execute import run_vector
from rdma_conformance.spec import catalogue
from rdma_conformance.spec.profile import Profile
from rdma_conformance.vectors import Vector, matches_id, shown_by

_MOST_PORTS = 32
_MOST_VECTORS = 300
_LOSSIEST_SEED, _MANY_MESSAGES = 2, 60
_PAUSES_NS = (50_000, 500_000, 3_000_000, 50_000_000)
_DEVICE_ADDRESSES = frozenset(
    address for port in range(_MOST_PORTS) for address in vars(address_of(DEVICE_HOST, port)).values()
)
_ENCAPSULATIONS_WITHOUT_SETUP = ("ipv6", "ipv4", "srv6", "ethernet", "esun", "ipv6_no_udp")


class Capture(NamedTuple):
    name: str
    frames: list[Seen]
    profile: Profile
    at_device: bool
    peer_is_legal: bool
    """The suite, as a peer, sends wrong packets on purpose."""
    is_reconnection: bool = False
    device_addresses: frozenset[bytes] = _DEVICE_ADDRESSES


def breaches(frames: Sequence[Seen], context: Context, snap: int | None = None) -> list[Breach]:
    records: list[Record] = [
        (seen.time, number, seen.frame[:snap], len(seen.frame) - len(seen.frame[:snap]), 0)
        for number, seen in enumerate(sorted(frames, key=lambda seen: seen.time), 1)
    ]
    judged = Judge(context).read(records)
    return [breach for endpoint in judged.endpoints.values() for breach in endpoint.breaches.values()]


def contexts(capture: Capture) -> dict[str, Context]:
    """Nothing known, and all that can be."""
    protocols = catalogue.default_protocol_names()
    bare = Context(protocols, device=frozenset() if capture.peer_is_legal else capture.device_addresses)
    informed = Context(protocols, profiles={capture.profile.protocol: capture.profile}, device=capture.device_addresses)
    informed.hosts = dict.fromkeys(capture.device_addresses, "device")
    informed.tap_at_device = capture.at_device
    return {"no context": bare, "full context": informed}


def conversations(variant: Variant, seeds: Sequence[int], messages: int = Workload.messages) -> Iterator[Capture]:
    make, reference = factory([variant]), factory([Variant(variant.protocol, "reference", "")])
    profile = Profile.from_dict(make().hello(1)["profiles"][0])
    for seed in seeds:
        offered = [name for name in _ENCAPSULATIONS_WITHOUT_SETUP if name in profile.features]
        sprays = profile.features & {"multi_plane", "multi_port"}
        ports = min(profile["ports"], 1 + seed % 2) if sprays else 1
        encapsulation = offered[seed // 2 % len(offered)]
        work = Workload(messages, encapsulation=encapsulation, ports=ports, loss=0.03 * (1 + seed % 3))
        # A device with a reading or with fixed numbers of its own can talk only to its like.
        is_peculiar = profile.interpretations or profile.own_defaults
        peer = make if is_peculiar else reference
        for tap, frames in converse(make, peer, variant.protocol, seed, work).items():
            yield Capture(f"conversation {seed} at the {tap} tap", frames, profile, tap == "device", True)


def long_conversation(variant: Variant) -> Iterator[Capture]:
    """It loses many packets, so it has resends that follow no pause. One after a pause may be of a new connection."""
    return conversations(variant, [_LOSSIEST_SEED], _MANY_MESSAGES)


def traces(variant: Variant, vectors: Sequence[Vector]) -> Iterator[Capture]:
    """Of a faulty device, only those in which the live suite finds the fault."""
    with contextlib.closing(
        open_device(variant.address if variant.edits or variant.parameters else "reference")
    ) as device:
        profile = choose_profiles(greet(device), variant.protocol)[variant.protocol]
        for vector in vectors:
            # The seed follows from the id, and one seed gives every run the same QP numbers.
            run = run_vector(vector | {"id": "capture"}, device, profile, logs=Path("reports/proof"))
            entries = [each for each in run.bench.watch.history if isinstance(each, FrameEntry)] if run.bench else []
            frames = [Seen(each.time, each.frame, each.sender == "device", each.port) for each in entries]
            if run.bench and frames and (not variant.breaks or variant.breaks in run.bench.ledger.breaches):
                own = frozenset(address for port in run.bench.device_ports for address in vars(port).values())
                yield Capture(vector["id"], frames, profile, at_device=True, peer_is_legal=False, device_addresses=own)


def reconnected(first: Capture, second: Capture, pause_ns: int) -> Capture:
    """One after the other, as when a test is run twice and gets the same QP numbers."""
    start = first.frames[-1].time + pause_ns - second.frames[0].time
    frames = first.frames + [seen._replace(time=start + seen.time) for seen in second.frames]
    at_device, peer_is_legal = first.at_device and second.at_device, first.peer_is_legal and second.peer_is_legal
    name = f"{first.name}, then {second.name}"
    return Capture(name, frames, first.profile, at_device, peer_is_legal, True, first.device_addresses)


def with_reconnections(made: Sequence[Capture]) -> list[Capture]:
    """Also each followed by the third next, which for a conversation is the next one at the same tap."""
    pairs = zip(made, made[len(TAPS) :], cycle(_PAUSES_NS), strict=False)
    return [*made, *(reconnected(*pair) for pair in pairs)]


def wrongs(capture: Capture, seed: int = 0, flaws: Sequence[str] = tuple(FLAWS)) -> Iterator[str]:
    """What `check` holds against a legal device, however the capture is spoilt."""
    requirements = capture.profile.catalogue.requirements

    def is_in_the_whole(requirement: str) -> bool:
        found = (each for context in contexts(capture).values() for each in breaches(capture.frames, context))
        return any(each.requirement == requirement for each in found)

    for index, how in enumerate(flaws):
        frames = FLAWS[how](capture.frames, random.Random(seed))
        for known, context in contexts(capture).items():
            snap = (None, 128, None, 96)[(seed + index) % 4]
            for breach in breaches(frames, context, snap):
                # A legal device may decline a SHOULD, but spoiling a capture must not make it seem to.
                if requirements[breach.requirement].level == "must" or not is_in_the_whole(breach.requirement):
                    where = f"{capture.name}; {how}; {known}; snap {snap}; frame {breach.frame}"
                    yield f"{breach.requirement}: {breach.message} ({where})"


def is_caught(fault: Variant, most_vectors: int = 4) -> str | None:
    """`own` if some capture shows the requirement that the fault breaks, `other` if it shows only another."""
    vectors = trials.spread(trials.short_vectors(fault.protocol))
    named = [
        vector
        for vector in vectors
        if (matches_id(fault.caught_by, vector["id"]) if fault.caught_by else fault.breaks in shown_by(vector))
    ]
    found = set()
    scripted = islice(traces(fault, (named or vectors)[:_MOST_VECTORS]), most_vectors)
    captures = chain(scripted, conversations(fault, [0]), long_conversation(fault))
    with contextlib.suppress(Refusal):
        for capture in captures:
            for context in contexts(capture).values():  # Without context, a peer with the same fault is judged too.
                found |= {each.requirement for each in breaches(capture.frames, context)}
            if fault.breaks in found:
                return "own"
    return "other" if found else None


def _named(kind: str, protocol: str, globs: list[str] | None) -> list[Variant]:
    every = [Variant(protocol, "reference", "")] * (kind == "legal") + list(variants(protocol, kind).values())
    return [variant for variant in every if any(fnmatchcase(variant.name, glob) for glob in globs or ["*"])]


app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
Names = Annotated[list[str] | None, typer.Argument(help="Globs on the devices' names.")]


@app.command()
def legal(
    names: Names = None, protocol: ProtocolOption = None, seeds: int = 2, sample: int = 40, ways: int = len(FLAWS)
) -> None:
    """Nothing may be found in a capture of the reference or a legal device, nor where its QPs are connected anew.

    Each device gives conversations for `seeds` seeds and the traces of `sample` vectors, each spoilt in `ways` ways.
    """
    devices = [variant for name in protocols_or_all(protocol) for variant in _named("legal", name, names)]
    tried, wronged = Counter[str](), Counter[str]()
    for index, variant in enumerate(devices):
        vectors = trials.short_vectors(variant.protocol)
        vectors = random.Random(index).sample(vectors, min(sample, len(vectors)))
        talks, scripted = list(conversations(variant, range(index, index + seeds))), list(traces(variant, vectors))
        talks += islice(long_conversation(variant), index % len(TAPS), index % len(TAPS) + 1)
        for capture in with_reconnections(talks) + with_reconnections(scripted):
            kind = f"{variant.protocol} {'reconnections' if capture.is_reconnection else 'captures'}"
            tried[kind] += 1
            flaws = random.Random(tried.total()).sample(list(FLAWS), ways)
            if wrong := next(wrongs(capture, tried.total(), flaws), None):
                wronged[kind] += 1
                print(f"WRONGED {variant.protocol}/{variant.name}: {wrong}", flush=True)
    for kind, count in tried.items():
        print(f"{wronged[kind]} of {count:,} {kind} wronged, each spoilt in {ways} of {len(FLAWS)} ways")
    raise typer.Exit(bool(wronged))


@app.command()
def faults(names: Names = None, protocol: ProtocolOption = None) -> None:
    """Which faults the frames alone give away. Many show only in memory, completions or what is not sent."""
    for name in protocols_or_all(protocol):
        outcomes = [(fault, is_caught(fault)) for fault in _named("faults", name, names)]
        for fault, outcome in outcomes:
            print(f"{outcome or 'unseen':<6} {name}/{fault.name} ({fault.breaks})")
        own, other = (sum(outcome == kind for _, outcome in outcomes) for kind in ("own", "other"))
        print(f"{name}: of {len(outcomes)} faults, {own} caught on their own requirement and {other} on another")


if __name__ == "__main__":
    app()
