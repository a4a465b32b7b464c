"""Sending any packet, and expecting one, field by field. `spec/<protocol>/wire/` names the opcodes and fields."""

from collections.abc import Mapping, Sequence
from typing import Any

from rdma_conformance.protocols.common.checks import Allowed, allows, expect_fields, shown
from rdma_conformance.protocols.common.peer import MAIN_QP, peer_of
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken
from rdma_conformance.runner.steps import core_step
from rdma_conformance.wire.packet import Packet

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
    """Send one packet with this `opcode`, these `fields` and `length` random bytes of payload.

    The suite fills in addresses, QP numbers, lengths and the CRC. Other fields are 0. If the device is allowed to write
    the payload to memory, say where: name a `region` from `register_region`, and the `offset` in it. Any other change
    to memory is a finding.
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
    latest: bool = False,
    frame_length: Allowed | None = None,
) -> dict[str, Any]:
    """Check that the device sends a packet with this `opcode`, and that it has these `fields`. Returns its fields.

    An example is `{opcode: ack, fields: {ip.dscp: 46}}`. `opcode` may be a list. A field's value, and the
    `frame_length` in bytes, may be one value, a list of allowed values, `{min, max}` or `{bits_set, bits_clear}`. With
    `save: ack` beside the step, a later step can use a field such as `$ack.ip.dscp`.

    The step checks the first such packet that no earlier `expect_packet` has matched. `where` takes fields too, and
    skips the packets that do not have them. With `every`, the step checks all such packets so far. With `latest`, it
    checks the newest one, even if an earlier step has matched it.

    It waits for as long as firmware may take or, with `within`, for that many nanoseconds plus the reaction time.
    """

    def candidates() -> list[Packet]:
        return _fitting(bench, opcode, where)[-1:] if latest else _unmatched(bench, opcode, where)

    if within is None:
        peer_of(bench).wait(candidates, firmware=True)
    else:
        bench.settle(within, candidates)
    if not (packets := candidates()):
        awaited = _in_words(opcode, where)
        others = "; ".join(map(bench.codec.describe, bench.received[-_PACKETS_SHOWN:])) or "nothing"
        raise Broken(f"{awaited} was awaited and never came", allowed=awaited, actual=others)
    for packet in packets if every else packets[:1]:
        bench.state(_Matched).add(packet)
        expect_fields(packet, fields or {})
        if frame_length is not None and not allows(frame_length, length := len(packet.raw)):
            raise Broken("a frame has the wrong length", packet, allowed=shown(frame_length), actual=length)
    return fields_by_header(packets[0])


@core_step
def expect_no_packet(
    bench: Bench,
    opcode: Opcodes = None,
    but: Sequence[str] = (),
    where: dict[str, Allowed] | None = None,
    within: int = 0,
) -> None:
    """Check that the device has not sent such a packet, and does not send one now.

    Packets that an earlier `expect_packet` matched do not count. The step waits for the device's reaction time, plus
    `within` nanoseconds.

    A device may send probes of its own accord, so either name the forbidden `opcode`, or list the permitted ones under
    `but`. End the scenario with something that the device must answer, to prove that it is still alive.
    """

    def forbidden() -> Packet | None:
        return next((packet for packet in _unmatched(bench, opcode, where) if packet.opcode not in but), None)

    peer_of(bench).pause()
    bench.settle(within, forbidden)
    if packet := forbidden():
        raise Broken("the device sent a packet", packet, allowed="no such packet", actual=bench.codec.describe(packet))


def _unmatched(bench: Bench, opcode: Opcodes, where: Mapping[str, Allowed] | None) -> list[Packet]:
    matched = bench.state(_Matched)
    return [packet for packet in _fitting(bench, opcode, where) if packet not in matched]


def _fitting(bench: Bench, opcode: Opcodes, where: Mapping[str, Allowed] | None) -> list[Packet]:
    opcodes = [opcode] if isinstance(opcode, str) else opcode
    return [
        packet
        for packet in bench.received
        if (opcodes is None or packet.opcode in opcodes)
        and all(allows(allowed, packet.fields.get(field)) for field, allowed in (where or {}).items())
    ]


def _in_words(opcode: Opcodes, where: Mapping[str, Allowed] | None) -> str:
    conditions = [f"the opcode {opcode if isinstance(opcode, str) else ' or '.join(opcode)}"] if opcode else []
    conditions += [f"{field} {shown(allowed)}" for field, allowed in (where or {}).items()]
    return f"a packet with {' and '.join(conditions)}" if conditions else "a packet"


def fields_by_header(packet: Packet) -> dict[str, Any]:
    """A packet as a step gives it for `save`."""
    headers: dict[str, Any] = {}
    for field, value in packet.fields.items():
        header, _, name = field.partition(".")
        headers.setdefault(header, {})[name] = value
    return headers | {"length": packet.length, "port": packet.port, "time": packet.time}
