"""Which PSNs have arrived: the responder's reliability state (6.3.1, 7.5, Table 7-5)."""

from rdma_reference.mrc.serial import HALF, MPR_UNIT

BITMAP_BITS = 64


class Tracker:
    """Bit i of `_bitmap` stands for the PSN `cack_psn + 1 + i`."""

    def __init__(self, first_psn: int, mpr: int, rcvd_bytes: int) -> None:
        self.window = mpr * MPR_UNIT
        self.first_psn = first_psn
        self.cack_psn = first_psn - 1
        self.max_rcv_psn = first_psn - 1
        self.lowest_unsacked_psn = first_psn - 1
        self.rcvd_bytes = rcvd_bytes
        self._bitmap = 0

    @property
    def ooo_count(self) -> int:
        return self._bitmap.bit_count()

    def is_valid(self, psn: int) -> bool:
        """Whether a PSN is in the window, or recent enough to be a duplicate."""
        expected = self.cack_psn + 1
        return expected - HALF < psn < expected + self.window

    def has(self, psn: int) -> bool:
        return psn <= self.cack_psn or bool(self._bitmap >> (psn - self.cack_psn - 1) & 1)

    def record(self, psn: int, nominal_size: int) -> None:
        """Note a new packet, and move the cumulative PSN up to the first hole."""
        self._bitmap |= 1 << (psn - self.cack_psn - 1)
        run = (self._bitmap ^ (self._bitmap + 1)).bit_length() - 1
        self._bitmap >>= run
        self.cack_psn += run
        if psn > self.max_rcv_psn:
            self.max_rcv_psn = psn
        self.rcvd_bytes += nominal_size

    def note_unsacked(self, psn: int) -> None:
        """A new packet drew no SACK, so the next bitmap has to reach down to it (7.5.2.2)."""
        if psn > self.cack_psn:
            self.lowest_unsacked_psn = min(self.lowest_unsacked_psn, psn)

    def next_bitmap(self) -> tuple[int, int]:
        """The base PSN and the 64 bits of a SACK. Successive bitmaps move up through the window (7.5.2.2)."""
        base = max(min(self.lowest_unsacked_psn, self.max_rcv_psn - BITMAP_BITS + 1), self.cack_psn)
        self.lowest_unsacked_psn = base + BITMAP_BITS
        from_cack = self._bitmap << 1 | (self.cack_psn >= self.first_psn)
        return base, from_cack >> (base - self.cack_psn) & (1 << BITMAP_BITS) - 1
