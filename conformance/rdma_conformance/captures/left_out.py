"""An account of what a capture held that was not judged, or was judged only in part."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rdma_conformance.spec import catalogue as catalogues
from rdma_conformance.words import plural

NAMED_IN_A_MESSAGE = 5
_ENOUGH_FOR_HEADERS = 256


class Other(NamedTuple):
    """A kind of frame that is left out."""

    label: str
    hint: str | None = None
    may_be_ours: bool = False
    """Whether packets of the protocols may be among them, so that the verdict has to mention them."""


def snap_advice(captured_bytes: int) -> str:
    enough = _ENOUGH_FOR_HEADERS * (captured_bytes // _ENOUGH_FOR_HEADERS + 1)
    return f"the snap length is too short, and {enough} bytes would do (tcpdump -s {enough})"


@dataclass
class LeftOut:
    others: Counter[Other] = field(default_factory=Counter)
    in_part: Counter[str] = field(default_factory=Counter)
    """Packets that count but could not be judged in full, by the reason."""

    def absorb(self, other: "LeftOut") -> None:
        self.others += other.others
        self.in_part += other.in_part

    def by_label(self) -> dict[str, int]:
        """The commonest first."""
        counts: Counter[str] = Counter()
        for other, count in self.others.items():
            counts[other.label] += count
        return dict(_ranked(counts))

    def caveats(self) -> list[str]:
        """What the verdict does not cover, apart from other traffic."""
        hidden = {f"{other.label}; {other.hint}": count for other, count in self.others.items() if other.may_be_ours}
        texts = [f"{plural(count, 'frame')} left out: {what}" for what, count in _ranked(Counter(hidden))]
        texts += [f"{plural(count, 'packet')} {reason}" for reason, count in _ranked(self.in_part)]
        return texts

    def why_nothing(self, protocols: Sequence[str]) -> str:
        """What a capture without a packet of the protocols held instead, and what might help."""
        if not self.others:
            return "the capture holds no frames"
        titles = " or ".join(catalogues.load(name).title for name in protocols)
        held = ", ".join(f"{label} ({count:,})" for label, count in list(self.by_label().items())[:NAMED_IN_A_MESSAGE])
        hints: Counter[str] = Counter()
        for other, count in self.others.items():
            hints.update({other.hint: count} if other.hint else {})
        advice = [hint for hint, _ in _ranked(hints)[:NAMED_IN_A_MESSAGE]]
        return "; ".join([f"the capture holds no {titles} packet, but {held}", *advice])


def _ranked(counts: Counter[str]) -> list[tuple[str, int]]:
    """Unlike `most_common`, in an order that does not depend on which was counted first."""
    return sorted(counts.items(), key=lambda item: (-item[1], item[0]))
