"""What labs do to captures."""

import random
import zlib
from collections.abc import Callable

from proof.conversation import Seen

_VLAN_TAG = bytes.fromhex("81006005")
_MS = 1_000_000


def _thinned(frames: list[Seen], rng: random.Random, share: float) -> list[Seen]:
    return [seen for seen in frames if rng.random() > share]


def _delayed(frames: list[Seen], delay: Callable[[Seen], int]) -> list[Seen]:
    return [seen._replace(time=seen.time + delay(seen)) for seen in frames]


def _rewritten(frames: list[Seen], change: Callable[[bytes], bytes]) -> list[Seen]:
    return [seen._replace(frame=change(seen.frame)) for seen in frames]


def _two_taps(frames: list[Seen], rng: random.Random) -> list[Seen]:
    """Each misses a few frames, and their clocks are too far apart for copies to be known as such."""
    return _thinned(frames, rng, 0.1) + _delayed(_thinned(frames, rng, 0.1), lambda _: 3 * _MS)


Flaw = Callable[[list[Seen], random.Random], list[Seen]]
FLAWS: dict[str, Flaw] = {
    "whole": lambda frames, rng: frames,
    "a tenth removed": lambda frames, rng: _thinned(frames, rng, 0.1),
    "half removed": lambda frames, rng: _thinned(frames, rng, 0.5),
    "late start": lambda frames, rng: frames[rng.randrange(len(frames)) :],
    "early end": lambda frames, rng: frames[: rng.randrange(len(frames)) + 1],
    "a gap": lambda frames, rng: frames[: len(frames) // 3] + frames[2 * len(frames) // 3 :],
    "doubled": lambda frames, rng: frames + _delayed(frames, lambda _: 300),
    "outbound only": lambda frames, rng: [seen for seen in frames if seen.from_device],
    "inbound only": lambda frames, rng: [seen for seen in frames if not seen.from_device],
    "microsecond clock": lambda frames, rng: _delayed(frames, lambda seen: -(seen.time % 1000)),
    # The two directions of a tap may reach a capture through separate ports, so their clocks may differ.
    "skewed clocks": lambda frames, rng: _delayed(frames, lambda seen: 20_000 * seen.from_device),
    "clocks skewed the other way": lambda frames, rng: _delayed(frames, lambda seen: 20_000 * (not seen.from_device)),
    "one port only": lambda frames, rng: [seen for seen in frames if seen.port == frames[-1].port],
    "ports with skewed clocks": lambda frames, rng: _delayed(frames, lambda seen: 20_000 * seen.port),
    "reordered": lambda frames, rng: _delayed(frames, lambda _: rng.randrange(3000)),
    "two taps": _two_taps,
    "on a trunk": lambda frames, rng: _rewritten(frames, lambda frame: frame[:12] + _VLAN_TAG + frame[12:]),
    "with the FCS": lambda frames, rng: _rewritten(
        frames, lambda frame: frame + zlib.crc32(frame).to_bytes(4, "little")
    ),
}
