"""What a scenario does not pin varies with its vector's seed, and mostly towards a boundary.

So the vectors together try many addresses, QP numbers and starting sequence numbers, though none of them is about one.
"""

import random
import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from rdma_conformance.runner.addresses import DEVICE_HOST, SUITE_HOST, AddressPlan
from rdma_conformance.vectors import Vector
from rdma_conformance.wire.packet import Fields

_NAMES_A_SEQUENCE_NUMBER = re.compile(r"psn|msn|csn|send_packet")
_NAMES_A_QP_NUMBER = re.compile(r"qpn|dqp|src_qp|dst_qp|pdcid")
_STEPS_BLIND_TO_MARKS = frozenset({
    "connect", "register_region", "set_state", "wait", "prepare", "post_receives", "send", "send_unacceptable",
    "overwrite", "finish", "expect_ack", "expect_nak", "expect_placed", "expect_untouched", "expect_delivered",
    "expect_receives", "expect_state", "expect_event", "expect_no_stray_write",
})  # fmt: skip
"""A congestion mark draws feedback of its own, which none of these steps looks at."""
_SHARE_WITH_MARKS = 1 / 4
_SHARE_WITH_RESERVED_BITS = 1 / 8
_ORDINARY_QPNS = range(0x10, 0xFFFFFF)
"""The lowest numbers are reserved, and the highest is for multicast."""
_QPN_STRIDE = 0x010111
_HOSTS = (1, 2, 3, 127, 128, 200, 253, 254)
_PRIVATE_IPV4 = ((10, 0), (10, 255), (172, 16), (172, 31), (192, 168), (192, 168))
_HOP_LIMITS = (1, 2, 63, 64, 127)
"""MetaRoCE gives the high bit a meaning (section 4.2.1)."""


class Start(NamedTuple):
    """A first sequence number, which lies `before` a boundary. That is given in 32 bits and scaled to the field."""

    boundary: int = 0
    before: int = 0

    def number(self, bits: int) -> int:
        return ((self.boundary >> 32 - bits) - self.before) % (1 << bits)


@dataclass(frozen=True)
class Background:
    """The defaults are the plain values."""

    addresses: AddressPlan = AddressPlan()  # noqa: RUF009  It is frozen.
    device_host: int = DEVICE_HOST
    suite_host: int = SUITE_HOST
    ip_id: int = 0
    hop_limit: int = 64
    first_qpn: int | None = None
    sending: Start = Start()  # noqa: RUF009
    """Where the device's own sequence numbers start."""
    receiving: Start = Start()  # noqa: RUF009
    alignment: int = 0
    """How far a buffer starts beyond a multiple of 8."""
    before_page_end: int = 0
    """How far a region starts before the end of a page of 4,096 bytes. With 0 it starts early in one."""
    clock: int = 0
    """What the suite adds to the 16-bit timestamps that a device only has to reflect."""
    marks: bool = False
    """Whether the step `send` sets ECN's congestion mark."""
    reserved_bits: bool = False
    """Whether the suite sets the bits that a device has to ignore."""
    long_timers: bool = False
    """Whether the timers that a scenario leaves open are as long as they can be. A wire may need that."""

    @property
    def outer_fields(self) -> Fields:
        return {"ip.id": self.ip_id, "ip.ttl": self.hop_limit}

    def defaults_of(self, step: str) -> dict[str, bool]:
        """Arguments that a step gets unless its vector gives them."""
        return {"marked": True} if self.marks and step == "send" else {}

    def from_zero(self) -> "Background":
        """The same, but with sequence numbers that start at zero."""
        return replace(self, sending=Start(), receiving=Start())

    def suite_qpn(self, index: int, plain: int) -> int:
        """The number of the suite's QP with this index."""
        if self.first_qpn is None:
            return plain
        return _ORDINARY_QPNS[(self.first_qpn - _ORDINARY_QPNS.start + index * _QPN_STRIDE) % len(_ORDINARY_QPNS)]


PLAIN = Background()


def background_of(vector: Vector, seed: int, on_a_cable: bool) -> Background:
    """A vector that names a sequence number or a QP number may rely on the plain ones, so it gets those.

    On a cable the addresses and the hop limit are plain too, since a lab's hosts and switches are set up for them.
    So are the reserved bits, because only a repeatable device shows that a failure comes from them.
    """
    rng = random.Random(f"background/{seed}")
    named = repr([(step["step"], step["arguments"]) for step in vector["steps"]])
    addresses, hosts, hop_limit = _address_plan(rng), rng.sample(_HOSTS, 2), rng.choice(_HOP_LIMITS)
    if on_a_cable:
        addresses, hosts, hop_limit = PLAIN.addresses, [DEVICE_HOST, SUITE_HOST], PLAIN.hop_limit
    qpn = rng.choice([_ORDINARY_QPNS[0], 0xFFFF, 0x10000, 0x800000, _ORDINARY_QPNS[-1], rng.choice(_ORDINARY_QPNS)])
    starts = [_start(rng), _start(rng)]
    if _NAMES_A_SEQUENCE_NUMBER.search(named):
        starts = [Start(), Start()]
    may_mark = "ecn" not in named and all(step["step"] in _STEPS_BLIND_TO_MARKS for step in vector["steps"])
    return Background(
        addresses,
        device_host=hosts[0],
        suite_host=hosts[1],
        ip_id=rng.choice([0, 1, 0x8000, 0xFFFF, rng.getrandbits(16)]),
        hop_limit=hop_limit,
        first_qpn=None if _NAMES_A_QP_NUMBER.search(named) else qpn,
        sending=starts[0],
        receiving=starts[1],
        alignment=rng.choice([0, 0, 0, 1, 2, 3, 4, 7]),
        marks=rng.random() < _SHARE_WITH_MARKS and may_mark,
        reserved_bits=rng.random() < _SHARE_WITH_RESERVED_BITS and not on_a_cable and "reserved" not in named,
        clock=0 if "stamp_value" in named or "timestamp" in named else rng.getrandbits(16),
        before_page_end=0 if "buffer" in named else rng.choice([0, 0, 0, 0, 0, 8, 8, 56]),
    )


def _address_plan(rng: random.Random) -> AddressPlan:
    def some_bytes(count: int) -> bytes:
        return rng.choice([bytes(count), b"\xff" * count, rng.randbytes(count)])

    return AddressPlan(
        mac=bytes([rng.choice([0x02, 0x86, 0xFE])]) + some_bytes(2),
        ipv4=bytes(rng.choice(_PRIVATE_IPV4)) + some_bytes(1),
        ipv6=b"\xfd" + some_bytes(2),
        interface=some_bytes(10),
    )


def _start(rng: random.Random) -> Start:
    """Half of all start at zero, so that a device which cannot wrap still shows what else it does."""
    if rng.random() < 0.5:
        return Start()
    wrap, sign_bit, top_byte = 0, 1 << 31, 1 << 24
    return Start(rng.choice([wrap, wrap, sign_bit, top_byte, rng.getrandbits(32)]), rng.choice([1, 2, 3, 5, 17, 70]))
