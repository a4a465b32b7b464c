"""NSCC, the window algorithm of Ultra Ethernet 1.0.1 section 3.6.13, which MRC adopts (8.2)."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, Self

from rdma_reference.verbs.errors import Refused

DEFAULT_BASE_RTT = 8_000
REFERENCE_BDP = 150_000
REFERENCE_TARGET = 12_000
NEGLIGIBLE_DELAY = 1_000
AVERAGE_GAIN = 0.0125
LARGEST_WINDOW_BDPS = 1.5


@dataclass(frozen=True, slots=True)
class NsccConfig:
    """What a CC profile can set. Times are in ns and sizes in bytes."""

    base_rtt: int
    target_delay: int
    max_cwnd: float
    eta: float
    fi: float
    fi_scale: float
    gamma: float
    max_md_jump: float
    qa_gate: int
    qa_threshold: int
    disable_qa: bool
    adjust_bytes_threshold: int
    adjust_period_threshold: int

    @classmethod
    def check(cls, given: Mapping[str, Any]) -> None:
        names = {field.name for field in fields(cls)}
        for name, value in given.items():
            least = 1 if name in ("base_rtt", "target_delay", "max_cwnd") else 0
            if name not in names or not isinstance(value, int | float) or value < least:
                raise Refused(f"NSCC cannot have {name} = {value!r}")

    @classmethod
    def derive(cls, given: Mapping[str, Any], bytes_per_ns: float, mtu: int, trimming: bool) -> Self:
        """Ultra Ethernet's defaults for whatever is not given."""
        base_rtt = given.get("base_rtt", DEFAULT_BASE_RTT)
        target = given.get("target_delay", max(base_rtt * 3 // 4, 1) if trimming else base_rtt)
        bdp = bytes_per_ns * base_rtt
        scale = bdp / REFERENCE_BDP
        derived = {
            "base_rtt": base_rtt,
            "target_delay": target,
            "max_cwnd": LARGEST_WINDOW_BDPS * bdp,
            "eta": 0.15 * scale * mtu,
            "fi": 5 * scale * mtu,
            "fi_scale": 0.25 * scale,
            "gamma": 0.8,
            "max_md_jump": 0.5,
            "qa_gate": 3,
            "qa_threshold": 4 * target,
            "disable_qa": False,
            "adjust_bytes_threshold": 8 * mtu,
            "adjust_period_threshold": base_rtt,
        }
        return cls(**{**derived, **given})


@dataclass(slots=True)
class Feedback:
    """What preprocessing takes from a SACK (8.4). `rtt` is None when the sample is not valid."""

    newly_received: int
    rtt: int | None
    marked: bool
    penalty: int
    restore: bool


class Nscc:
    """One congestion window. Its methods are the events of Table 8-2 that change it."""

    def __init__(self, config: NsccConfig, bytes_per_ns: float, mtu: int, now: int) -> None:
        self.config = config
        self.mtu = mtu
        self.base_rtt = config.base_rtt
        self.max_cwnd = max(config.max_cwnd, mtu)
        self.cwnd = self.max_cwnd
        self._bytes_per_ns = bytes_per_ns
        self._alpha = 4 * (bytes_per_ns * config.base_rtt / REFERENCE_BDP) * mtu / REFERENCE_TARGET
        self._average_delay = 0.0
        self._saved_cwnd: float | None = None
        self._credit = 0.0
        self._received = 0
        self._adjusted_at = now
        self._decreased_at = now
        self._calm_bytes = 0
        self._fast_increase = False
        self._achieved = 0
        self._period_end: int | None = None
        self._adapt_wanted = False
        self._to_ignore = 0

    def on_ack(self, feedback: Feedback, inflight: int, now: int) -> None:
        size = feedback.newly_received
        self._received += size
        self._achieved += size
        self._to_ignore -= size
        penalised = self._apply_penalty(feedback, inflight)
        if feedback.rtt is None:
            return
        delay = self._queueing_delay(feedback.rtt)
        if self._quick_adapt(feedback.marked, delay, inflight, now):
            return
        late = delay >= self.config.target_delay
        if feedback.marked:  # Table 8-1
            if late:
                self._multiplicative_decrease(now)
        elif not penalised:
            if late:
                self._credit += self.config.fi * size
            else:
                self._proportional_increase(size, delay)
        if not penalised:
            self._apply_credit(now)

    def on_rtt(self, rtt: int) -> None:
        """The largest window follows a new base RTT down, and stays within the configured one."""
        if rtt < self.base_rtt:
            self.base_rtt = rtt
            self.max_cwnd = max(min(self.max_cwnd, LARGEST_WINDOW_BDPS * self._bytes_per_ns * rtt), self.mtu)

    def on_trim(self, size: int, inflight: int, now: int) -> None:
        """A trim stands for a full queue, whatever delay its NACK met."""
        self._average_delay += AVERAGE_GAIN * (self.config.base_rtt - self._average_delay)
        self._to_ignore -= size
        self._adapt_wanted = True
        if not self._quick_adapt(True, 0, inflight, now):
            self._resize(self.cwnd - size)

    def on_inferred_loss(self, size: int) -> None:
        self._to_ignore -= size
        self._resize(self.cwnd - size)

    def _resize(self, cwnd: float) -> None:
        self.cwnd = max(self.mtu, min(cwnd, self.max_cwnd))

    def _apply_penalty(self, feedback: Feedback, inflight: int) -> bool:
        """Responder flow control (7.5.1). While it lasts, the window may not grow."""
        if feedback.penalty:
            if self._saved_cwnd is None:
                self._saved_cwnd = self.cwnd
            self._resize(
                min(self.cwnd, inflight + feedback.newly_received) - (feedback.penalty * feedback.newly_received >> 7)
            )
            return True
        if self._saved_cwnd is not None and feedback.restore:
            self._resize(self._saved_cwnd)
        self._saved_cwnd = None
        return False

    def _queueing_delay(self, rtt: int) -> int:
        self.on_rtt(rtt)
        delay = rtt - self.base_rtt
        self._average_delay += AVERAGE_GAIN * (delay - self._average_delay)
        return delay

    def _proportional_increase(self, size: int, delay: int) -> None:
        """After a whole window without any queueing, this becomes the fast increase."""
        if delay < NEGLIGIBLE_DELAY:
            self._calm_bytes += size
            self._fast_increase |= self._calm_bytes > self.cwnd
        else:
            self._calm_bytes, self._fast_increase = 0, False
        if self._fast_increase:
            self._resize(self.cwnd + size * self.config.fi_scale)
        else:
            self._credit += self._alpha * size * (self.config.target_delay - delay)

    def _multiplicative_decrease(self, now: int) -> None:
        config = self.config
        self._calm_bytes, self._fast_increase = 0, False
        excess = self._average_delay - config.target_delay
        if excess > 0 and now - self._decreased_at > self.base_rtt:
            self._resize(self.cwnd * max(1 - config.gamma * excess / self._average_delay, config.max_md_jump))
            self._decreased_at = now

    def _apply_credit(self, now: int) -> None:
        config = self.config
        period_over = now - self._adjusted_at >= config.adjust_period_threshold
        if period_over or self._received > config.adjust_bytes_threshold:
            self._resize(self.cwnd + self._credit / self.cwnd + (config.eta if period_over else 0))
            self._credit, self._received = 0, 0
            if period_over:
                self._adjusted_at = now

    def _quick_adapt(self, marked: bool, delay: int, inflight: int, now: int) -> bool:
        """Under heavy congestion, fall to what got through. True if this feedback is to have no other effect."""
        config = self.config
        if config.disable_qa:
            return False
        handled = marked and self._to_ignore > 0
        if not handled and (self._period_end is None or now >= self._period_end):
            congested = self._adapt_wanted or delay > config.qa_threshold
            if self._period_end is not None and congested and self._achieved < self.max_cwnd / 2**config.qa_gate:
                self._resize(self._achieved)
                self._to_ignore, self._adapt_wanted, handled = inflight, False, True
            self._achieved = 0
            self._period_end = now + self.base_rtt + config.target_delay
        if handled:
            self._credit, self._received = 0, 0
        return handled
