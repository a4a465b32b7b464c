"""Round-trip estimates and the timeout that follows from them (4.5.1, 4.5.2)."""

from functools import cache

from rdma_reference.metaroce.config import Config


@cache
def _gain_of(shift: int) -> float:
    """Cached, so that the many estimates of a large fabric share one number."""
    return 0.5**shift


class RttEstimate:
    """For one flow or for a whole QP. Until the first sample it holds the configured default."""

    __slots__ = ("_gain", "_mdev_gain", "latest", "mdev", "measured", "smoothed")

    def __init__(self, default_ns: int, gain_shift: int, mdev_gain_shift: int) -> None:
        self._gain = _gain_of(gain_shift)
        self._mdev_gain = _gain_of(mdev_gain_shift)
        self.measured = False
        self.smoothed = float(default_ns)
        self.mdev = default_ns / 2
        self.latest = 0

    def add(self, sample: int) -> None:
        self.latest = sample
        if self.measured:
            self.mdev += self._mdev_gain * (abs(sample - self.smoothed) - self.mdev)
            self.smoothed += self._gain * (sample - self.smoothed)
        else:
            self.measured = True
            self.smoothed = sample
            self.mdev = sample / 2

    def timeout(self, config: Config) -> int:
        expected = round(self.smoothed + 4 * self.mdev) + config.rto_offset_ns
        return min(config.rto_max_ns, max(config.rto_min_ns, expected, self.latest))

    def oldest_ack(self, config: Config) -> float:
        """The age beyond which an ack is not trusted (4.2.3)."""
        if not self.measured:
            return 2 * config.rto_max_ns
        return min(2 * config.rto_max_ns, config.max_ack_age * (self.smoothed + self.mdev))
