"""The values of QWND that sections 6.1.2 and 6.3 allow after a given series of acks.

The window is hidden state, and the specification leaves its fraction, the order of some updates and the edges of its
zones open. So the algorithm is run on both ends of an interval, once for each legal reading, and the extremes are kept.
"""

import itertools
import math
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from rdma_conformance.protocols.common.checks import Span
from rdma_conformance.protocols.common.endpoint import Settings

SLACK_PACKETS = 1
"""The interpretation `window-edges`."""
_ALMOST_ONE = 0.999


@dataclass(frozen=True)
class Ack:
    """What one ack tells the sender."""

    packets: int
    marked: int
    rate_hint: int
    rtt: Span
    window_limited: bool | None = True
    """None where methods of deciding it may differ."""
    maybe_protected: bool = False
    """Whether fwnd_floor may exempt the flow from a reduction to the target rate."""


class _Reading(NamedTuple):
    """One way in which a sender may deal with an ack."""

    cap: float
    grows: bool
    all_at_once: bool
    """Whether the window that the ack found decides for all of its packets."""
    whole_numerators: bool
    unclaimed: float
    """By how much the whole part of QWND, which divides epsilon, lags."""


class Baseline:
    def __init__(self, settings: Settings, rtt: Span, capacity_gbps: Span) -> None:
        self.settings = settings
        self.rtt = rtt
        self.rate_hint = 0
        self.capacity_gbps = capacity_gbps
        self._window = Span(0, self._ceiling)
        self._measured, self._since = 0, Counter[str]()
        self._unclaimed = 0.0
        """Whole packets that may wait in the fraction, of which a sender need claim only one at each clean ack.

        They are the excess of a whole packet taken off for a mark or a loss, and the growth of an ack for many packets.
        """

    @property
    def allowed(self) -> Span:
        """The packets that a sender with data waiting may have in flight."""
        low = math.floor(self._window.low - self._unclaimed) - SLACK_PACKETS
        high = math.floor(self._window.high) + SLACK_PACKETS
        return Span(max(low, min(self.settings["qwnd_min"], self._window.low)), min(high, self._ceiling))

    @property
    def least(self) -> int:
        """The smallest QWND, counting what waits in the fraction."""
        return math.floor(self._window.low) - SLACK_PACKETS

    @property
    def above_cap(self) -> bool:
        return self._window.low > self.cap().high + SLACK_PACKETS

    @property
    def history(self) -> str:
        """The last measurement, and the feedback since."""
        feedback = ", ".join(f"{count} {kind}" for kind, count in self._since.items() if count)
        return f"{self._measured} and {feedback or 'no feedback'}"

    def cap(self) -> Span:
        """QWND_max (6.3.2)."""
        settings = self.settings
        if not self.rate_hint:
            return Span(*[max(settings["qwnd_min"], settings.get("initial_qwnd_max", 0))] * 2)
        scale = settings["gamma_permille"] / 1000 / (8 * settings["mtu"])
        low, high = (
            max(settings["qwnd_min"], scale * min(self.rate_hint, capacity) * (rtt + settings["omega_ns"]))
            for capacity, rtt in zip(self.capacity_gbps, self.rtt, strict=True)
        )
        return Span(math.floor(low), high)

    def measured(self, whole: int) -> None:
        self._window = Span(whole, whole + _ALMOST_ONE + self._unclaimed)
        self._measured, self._since, self._unclaimed = whole, Counter(), 0

    def acknowledged(self, ack: Ack) -> None:
        """An ack's hint may apply to its own packets or only to later ones. Its RTT comes afterwards (6.3.3)."""
        self._since.update(acknowledged=ack.packets, marked=ack.marked)
        caps = set(self.cap())
        self.rate_hint = ack.rate_hint or self.rate_hint
        caps |= set(self.cap())
        grows = {True, False} if ack.marked or ack.window_limited is None else {ack.window_limited}
        choices = caps, grows, {False, ack.packets > 1}, {False, ack.marked > 0}, {0, self._unclaimed}
        readings = [_Reading(*choice) for choice in itertools.product(*choices)]
        results = [self._after(ack, window, reading) for window in self._window for reading in readings]
        if ack.maybe_protected:
            results.append(self._window.high)
        if not ack.marked:
            self._unclaimed = max(0, self._unclaimed + self._additive_growth(ack) - 1)
        elif not self.above_cap:
            self._unclaimed += ack.marked * self._excess("beta_permille")
        self._window = Span(min(results), max(results))
        self.rtt = self.rtt.including(ack.rtt)

    def lost(self, packets: int, perhaps: int = 0) -> None:
        """A sender may take `perhaps` so many more for lost."""
        self._since.update(lost=packets)
        each, most = self.settings["lambda_permille"] / 1000, packets + perhaps
        high = self._window.high
        for _ in range(packets):
            high = self._less(high, _in_whole_numerators(each, high))
        self._window = Span(self._less(self._window.low, most * each), high)
        self._unclaimed += most * self._excess("lambda_permille")

    @property
    def _ceiling(self) -> int:
        return int(self.settings["fwnd_max"] * self.settings["tx_flow_count"])

    def _additive_growth(self, ack: Ack) -> float:
        """In slow start each packet has to open the window at once, so none of its growth may wait."""
        epsilon, low, high = self.settings["epsilon"], *self._window
        if ack.window_limited is False or epsilon > high:
            return 0
        room = max(0, min(self.cap().high, self._ceiling) - low)
        return float(min(ack.packets * min(1, epsilon / max(1, math.floor(low))), room))

    def _after(self, ack: Ack, window: float, reading: _Reading) -> float:
        start, cap, beta = window, reading.cap, self.settings["beta_permille"] / 1000
        for packet in range(ack.packets):
            deciding = start if reading.all_at_once else window
            if deciding > cap:
                window = self._less(window, 1 if deciding > 2 * cap else 0.5)
            elif packet < ack.marked:
                window = self._less(window, _in_whole_numerators(beta, window) if reading.whole_numerators else beta)
            elif reading.grows:
                increase = min(1, self.settings["epsilon"] / max(1, math.floor(deciding - reading.unclaimed)))
                window = min(window + increase, cap, self._ceiling)
        return window

    def _less(self, window: float, decrease: float) -> float:
        return float(max(window - decrease, min(window, self.settings["qwnd_min"])))

    def _excess(self, setting: str) -> float:
        return 1 - self.settings[setting] / 1000 if self.settings[setting] else 0


def _in_whole_numerators(decrease: float, window: float) -> float:
    """A fraction that is stored as a numerator over QWND (6.1.1) loses the remainder of each decrease."""
    whole = max(1, math.floor(window))
    return math.floor(decrease * whole) / whole
