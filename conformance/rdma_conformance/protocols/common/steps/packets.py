"""Sending any packet, and expecting one, field by field. `spec/<protocol>/wire/` names the opcodes and fields."""

from collections.abc import Mapping, Sequence
from typing import Any, TypedDict

from rdma_conformance.protocols.common.peer import MAIN_QP, peer_of
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken
from rdma_conformance.runner.steps import core_step
from rdma_conformance.wire.packet import Packet


class Range(TypedDict, total=False):
    min: int
    max: int


Allowed = int | Sequence[int] | Range
"""A field has this value, one of these values, or a value in this range."""
Opcodes = str | Sequence[str] | None

_PACKETS_SHOWN = 3


class _Matched(set[Packet]):
    """The packets that an `expect_packet` has taken."""

    def __init__(self, bench: Bench) -> None:
        super().__init__()


@core_step
def send_packet(
    bench: Bench,
    opcode: str,
    fields: dict[str, int] | None = None,
    length: int = 0,
    region: str | None = None,
    offset: int = 0,
    port: int = 0,
    bad_crc: bool = False,
    qp: str = MAIN_QP,
) -> None:
    """Send one packet with this opcode, these `fields` and `length` random bytes of payload.

    Addresses, QP numbers, lengths and the CRC are filled in, and other fields are 0. If the device may place the
    payload, name the `region` of `register_region` and the `offset` in it.
    """
    payload = bench.rng.randbytes(length)
    if region:
        bench.memory.named(region).permit(offset, payload)
    peer_of(bench).send_packet(qp, opcode, fields or {}, payload, port, bad_crc)


@core_step
def expect_packet(
    bench: Bench,
    opcode: Opcodes = None,
    where: dict[str, Allowed] | None = None,
    fields: dict[str, Allowed] | None = None,
    within: int | None = None,
    every: bool = False,
) -> dict[str, Any]:
    """The device sends a packet with this opcode, or one of these, and it has these `fields`. Gives its fields.

    The step takes the first such packet that no earlier `expect_packet` has taken, and passes over those that do not
    fit `where`. It waits `within` so many nanoseconds and the reaction time; by default for as long as firmware may
    take. With `every`, all such packets so far must have the fields. A field is given as a value, a list of values,
    or {min, max}. After `save: ack`, a later step can use `$ack.bth.psn`.
    """
    if within is None:
        peer_of(bench).wait(lambda: _unmatched(bench, opcode, where), firmware=True)
    else:
        bench.settle(within, lambda: _unmatched(bench, opcode, where))
    packets = _unmatched(bench, opcode, where)
    if not packets:
        awaited = _in_words(opcode, where)
        others = "; ".join(map(bench.codec.describe, bench.received[-_PACKETS_SHOWN:])) or "nothing"
        raise Broken(f"{awaited} was awaited and never came", allowed=awaited, actual=others)
    for packet in packets if every else packets[:1]:
        bench.state(_Matched).add(packet)
        expect_fields(packet, fields or {})
    return _by_header(packets[0])


@core_step
def expect_no_packet(
    bench: Bench,
    opcode: Opcodes = None,
    but: Sequence[str] = (),
    where: dict[str, Allowed] | None = None,
    within: int = 0,
) -> None:
    """The device has sent no such packet, apart from those that `expect_packet` has taken, and sends none now.

    It is given time to act, and `within` so many nanoseconds more. Name the `opcode`, or all opcodes `but` some, since
    a device may send probes of its own accord. End the scenario with something that it answers, to show that it is
    alive.
    """

    def forbidden() -> Packet | None:
        return next((packet for packet in _unmatched(bench, opcode, where) if packet.opcode not in but), None)

    peer_of(bench).pause()
    bench.settle(within, forbidden)
    if packet := forbidden():
        raise Broken("the device sent a packet", packet, allowed="no such packet", actual=bench.codec.describe(packet))


def expect_fields(packet: Packet, fields: Mapping[str, Allowed]) -> None:
    for field, allowed in fields.items():
        if not _allows(allowed, packet.fields.get(field)):
            raise Broken(f"the {packet.opcode} has the wrong {field}", packet, field=field, allowed=_shown(allowed))


def _unmatched(bench: Bench, opcode: Opcodes, where: Mapping[str, Allowed] | None) -> list[Packet]:
    opcodes, matched = [opcode] if isinstance(opcode, str) else opcode, bench.state(_Matched)
    return [
        packet
        for packet in bench.received
        if (opcodes is None or packet.opcode in opcodes)
        and packet not in matched
        and all(_allows(allowed, packet.fields.get(field)) for field, allowed in (where or {}).items())
    ]


def _allows(allowed: Allowed, value: object) -> bool:
    if not isinstance(value, int):
        return False
    if isinstance(allowed, Mapping):
        return allowed.get("min", value) <= value <= allowed.get("max", value)
    return value == allowed if isinstance(allowed, int) else value in allowed


def _shown(allowed: Allowed) -> int | str:
    if isinstance(allowed, Mapping):
        return (
            f"{allowed.get('min', 0)} to {allowed['max']}" if "max" in allowed else f"at least {allowed.get('min', 0)}"
        )
    return allowed if isinstance(allowed, int) else " or ".join(map(str, allowed))


def _in_words(opcode: Opcodes, where: Mapping[str, Allowed] | None) -> str:
    conditions = [f"the opcode {opcode if isinstance(opcode, str) else ' or '.join(opcode)}"] if opcode else []
    conditions += [f"{field} {_shown(allowed)}" for field, allowed in (where or {}).items()]
    return f"a packet with {' and '.join(conditions)}" if conditions else "a packet"


def _by_header(packet: Packet) -> dict[str, Any]:
    headers: dict[str, Any] = {}
    for field, value in packet.fields.items():
        header, _, name = field.partition(".")
        headers.setdefault(header, {})[name] = value
    return headers | {"length": packet.length, "port": packet.port, "time": packet.time}
