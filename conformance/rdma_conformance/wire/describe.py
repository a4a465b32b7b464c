"""Packets as people read them."""

import ipaddress
from functools import lru_cache
from typing import Any

from rdma_conformance.wire.model import Field, WireFormat
from rdma_conformance.wire.packet import Packet

_ECN_CE = 3


@lru_cache(maxsize=4096)
def address_text(address: bytes) -> str:
    """A MAC, IPv4 or IPv6 address in its usual notation."""
    return address.hex(":") if len(address) == 6 else str(ipaddress.ip_address(address))


class Describer:
    def __init__(self, wire: WireFormat) -> None:
        self._wire = wire
        self._fields = wire.fields()
        self._vectors = wire.vector_bits()

    def plain(self, key: str, value: Any) -> int | str:
        """A field's value for JSON: addresses as text, other bytes as hex, numbers as they are."""
        if isinstance(value, int):
            return value
        field = self._fields.get(key)
        return address_text(value) if field and field.type != "bytes" else str(value.hex())

    def text(self, key: str, value: Any) -> str:
        field = self._fields.get(key)
        if isinstance(value, bytes):
            return str(self.plain(key, value))
        if field and field.codes:
            return self._code_text(field.codes, value)
        is_hex = field.type == "hex" if field else key in self._vectors or key == self._wire.crc_field
        return hex(value) if is_hex else str(value)

    def line(self, packet: Packet) -> str:
        fields = packet.fields
        code = fields.get(self._wire.opcode_field)
        words = [packet.opcode or ("no opcode" if code is None else f"opcode {code:#04x}")]
        for key, value in fields.items():
            field = self._fields.get(key)
            if (field and field.brief) or (value and key in self._vectors):
                words += self._brief(key, field, value)
        if packet.length:
            words.append(f"payload={packet.length}")
        if "udp.sport" in fields:
            words.append(f"sport={fields['udp.sport']}")
        if _ECN_CE in (fields.get("outer.ecn"), fields.get("ip.ecn"), fields.get("esun.ecn")):
            words.append("CE")
        if packet.crc_ok is False:
            words.append(f"[wrong {self._wire.crc['name']}]")
        if packet.problem:
            words.append(f"[{packet.problem}]")
        return " ".join(words)

    def _brief(self, key: str, field: Field | None, value: int) -> list[str]:
        layer, _, name = key.partition(".")
        if field and field.bits == 1:
            return [name.upper()] if value else []
        return [f"{layer if name == 'value' else name}={self.text(key, value)}"]

    def _code_text(self, table_name: str, value: int) -> str:
        table = self._wire.codes[table_name]
        name = table.names.get(value)
        if name is None:
            return hex(value)
        return name if table.codes[name] == value else f"{name}+{value - table.codes[name]}"
