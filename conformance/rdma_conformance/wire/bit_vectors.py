"""Bit vectors after a header. Bit i is bit i % 32, from the low end, of big-endian word i // 32."""

from array import array

from rdma_conformance.wire.model import Header
from rdma_conformance.wire.packet import Fields


def _swap_words(data: bytes) -> bytes:
    words = array("I", data)
    words.byteswap()
    return words.tobytes()


class VectorCodec:
    def __init__(self, header: Header) -> None:
        assert header.bit_vectors
        self.length_key = f"{header.name}.{header.bit_vectors.length}"
        self.size = header.bit_vectors.size
        self.called_for = {f"{header.name}.{name}": when for name, when in header.bit_vectors.called_for.items()}
        self.most = self.size * len(self.called_for)
        self._ones = (1 << self.size * 8) - 1

    def unpack(self, data: bytes, fields: Fields) -> None:
        """Adds the vectors in `data`, of at most `most` bytes, to `fields`. Missing bits are zero."""
        fields[self.length_key] = len(data)
        bits = int.from_bytes(_swap_words(data.ljust(self.most, b"\0")), "little") if data else 0
        for key in self.called_for:
            fields[key] = bits & self._ones
            bits >>= self.size * 8

    def pack(self, fields: Fields) -> bytes:
        """Unless a length is given, whole vectors up to the last that is called for or has a bit set."""
        data, length = b"", 0
        for key, when in self.called_for.items():
            vector = fields.get(key, 0)
            if vector >> self.size * 8:
                raise ValueError(f"{key} takes a number of {self.size * 8} bits, not {vector!r}")
            data += vector.to_bytes(self.size, "little")
            if vector or fields[when.field] in when.values:
                length = len(data)
        length = fields.get(self.length_key, length)
        return _swap_words(data).ljust(length, b"\0")[:length]
