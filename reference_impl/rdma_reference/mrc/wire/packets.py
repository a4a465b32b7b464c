"""The transport headers. Each class decodes the bytes that follow the BTH, and raises struct.error if they are few."""

from dataclasses import dataclass
from struct import Struct
from typing import NamedTuple, Self

from rdma_reference.mrc.wire.codes import WITH_IMMEDIATE

BTH = Struct("!BBHII")
METH = Struct("!HH")
TSETH = Struct("!HH")
RETH = Struct("!QII")
IMMEDIATE = Struct("!I")
AETH = Struct("!I")
SETH_AND_CC_STATE = Struct("!xBhIHHIBBhQHHI")
NETH = Struct("!2xBxIHHIBxH")
PETH = Struct("!4xH2xHH4s")
ERTH = Struct("!xB2xI4x4s")
EETH = Struct("!xB26xH6x")

LOW_24 = 0xFFFFFF
SOLICITED = 0x80
ACK_REQUEST = 0x80
RETRANSMISSION = 0x20
HAS_TSETH = 0x10
PRIVATE_RESOLUTION = 0x8000
FTYPE_TIMESTAMP = 1
CC_TYPE_TIMESTAMP = 2

_IN_FLAGS = [(flags & ACK_REQUEST != 0, flags & RETRANSMISSION != 0, flags & HAS_TSETH != 0) for flags in range(256)]
_IN_SECOND_BYTE = [(second & SOLICITED != 0, second >> 4 & 3, second & 0xF) for second in range(256)]


@dataclass(slots=True)
class Bth:
    """Tables 6-4 and 7-11."""

    opcode: int
    pkey: int
    dqp: int
    psn: int
    ack_request: bool = False
    rtx: bool = False
    has_tseth: bool = False
    solicited: bool = False
    pad: int = 0
    version: int = 0

    def encode(self) -> bytes:
        second = SOLICITED * self.solicited | self.pad << 4 | self.version
        flags = ACK_REQUEST * self.ack_request | RETRANSMISSION * self.rtx | HAS_TSETH * self.has_tseth
        return BTH.pack(self.opcode, second, self.pkey, self.dqp, flags << 24 | self.psn & LOW_24)

    @classmethod
    def decode(cls, packet: bytes) -> Self:
        opcode, second, pkey, dqp, last_word = BTH.unpack_from(packet)
        ack_request, rtx, has_tseth = _IN_FLAGS[last_word >> 24]
        solicited, pad, version = _IN_SECOND_BYTE[second]
        return cls(opcode, pkey, dqp & LOW_24, last_word & LOW_24, ack_request, rtx, has_tseth, solicited, pad, version)


class Stamp(NamedTuple):
    """A TSETH (Table 6-7), or the like word that ends a PETH or an ERTH."""

    value: int
    private: bool = False


def encode_stamp(stamp: Stamp | None) -> bytes:
    if stamp is None:
        return bytes(TSETH.size)
    return TSETH.pack(stamp.value, PRIVATE_RESOLUTION * stamp.private | FTYPE_TIMESTAMP)


def decode_stamp(word: bytes) -> Stamp | None:
    value, kind = TSETH.unpack(word)
    return Stamp(value, bool(kind & PRIVATE_RESOLUTION)) if kind & 0xF == FTYPE_TIMESTAMP else None


def request_stamp(bth: Bth, packet: bytes) -> Stamp | None:
    """The timestamp of a write packet, if it has one and trimming has spared it."""
    at = BTH.size + METH.size
    word = packet[at : at + TSETH.size]
    return decode_stamp(word) if bth.has_tseth and len(word) == TSETH.size else None


@dataclass(slots=True)
class Write:
    """METH, RETH, ImmDt and payload (Table 6-2). The optional TSETH lies between the first two."""

    rqmsn: int
    msn: int
    address: int
    rkey: int
    dma_length: int
    immediate: int | None
    payload: bytes | memoryview

    def encode(self, stamp: Stamp | None) -> bytes:
        return b"".join(
            (
                METH.pack(self.rqmsn & 0xFFFF, self.msn & 0xFFFF),
                b"" if stamp is None else encode_stamp(stamp),
                RETH.pack(self.address % (1 << 64), self.rkey, self.dma_length),
                b"" if self.immediate is None else IMMEDIATE.pack(self.immediate),
                self.payload,
                bytes(-len(self.payload) % 4),
            )
        )

    @classmethod
    def decode(cls, bth: Bth, packet: bytes) -> Self:
        rqmsn, msn = METH.unpack_from(packet, BTH.size)
        at = BTH.size + METH.size + TSETH.size * bth.has_tseth
        address, rkey, dma_length = RETH.unpack_from(packet, at)
        at += RETH.size
        immediate = None
        if bth.opcode in WITH_IMMEDIATE:
            (immediate,) = IMMEDIATE.unpack_from(packet, at)
            at += IMMEDIATE.size
        return cls(rqmsn, msn, address, rkey, dma_length, immediate, packet[at : len(packet) - bth.pad])


@dataclass(slots=True)
class Acknowledge:
    """The AETH of a Transport ACK or NAK."""

    syndrome: int
    msn: int

    def encode(self) -> bytes:
        return AETH.pack(self.syndrome << 24 | self.msn & LOW_24)

    @classmethod
    def decode(cls, packet: bytes) -> Self:
        (word,) = AETH.unpack_from(packet, BTH.size)
        return cls(word >> 24, word & LOW_24)


@dataclass(slots=True)
class Sack:
    """SETH (Table 7-15) and CC_STATE (Table 7-13). In a probe's answer, `ack_psn_offset` is the probe's id."""

    m: int
    probe_response: bool
    ack_psn_offset: int
    entropy: int
    spdcid: int
    dpdcid: int
    cack_psn: int
    mpr: int
    sack_offset: int
    bitmap: int
    timestamp: int
    ooo_count: int
    restore_cwnd: bool
    penalty: int
    rcvd_bytes: int

    def encode(self) -> bytes:
        return SETH_AND_CC_STATE.pack(
            self.m << 5 | self.probe_response << 1,
            (self.ack_psn_offset + 0x8000) % 0x10000 - 0x8000,
            self.entropy,
            self.spdcid & 0xFFFF,
            self.dpdcid & 0xFFFF,
            self.cack_psn & LOW_24,
            0,  # cc_type and cc_fl
            self.mpr,
            self.sack_offset,
            self.bitmap,
            self.timestamp,
            self.ooo_count,
            self.restore_cwnd << 31 | self.penalty << 24 | self.rcvd_bytes & LOW_24,
        )

    @classmethod
    def decode(cls, packet: bytes) -> Self:
        flags, offset, entropy, spdcid, dpdcid, cack_psn, _, mpr, sack_offset, bitmap, timestamp, ooo_count, last = (
            SETH_AND_CC_STATE.unpack_from(packet, BTH.size)
        )
        return cls(
            m=flags >> 5 & 3,
            probe_response=bool(flags & 2),
            ack_psn_offset=offset,
            entropy=entropy,
            spdcid=spdcid,
            dpdcid=dpdcid,
            cack_psn=cack_psn & LOW_24,
            mpr=mpr,
            sack_offset=sack_offset,
            bitmap=bitmap,
            timestamp=timestamp,
            ooo_count=ooo_count & 0x7FFF,
            restore_cwnd=bool(last >> 31),
            penalty=last >> 24 & 0x7F,
            rcvd_bytes=last & LOW_24,
        )


@dataclass(slots=True)
class Nack:
    """NETH (Table 7-17)."""

    reason: int
    entropy: int
    spdcid: int
    dpdcid: int
    psn: int
    timestamp: int

    def encode(self) -> bytes:
        ids = self.spdcid & 0xFFFF, self.dpdcid & 0xFFFF
        return NETH.pack(self.reason, self.entropy, *ids, self.psn & LOW_24, CC_TYPE_TIMESTAMP << 4, self.timestamp)

    @classmethod
    def decode(cls, packet: bytes) -> Self:
        reason, entropy, spdcid, dpdcid, psn, _, timestamp = NETH.unpack_from(packet, BTH.size)
        return cls(reason, entropy, spdcid, dpdcid, psn & LOW_24, timestamp)


@dataclass(slots=True)
class Probe:
    """PETH (Table 7-19)."""

    probe_id: int
    spdcid: int
    dpdcid: int
    stamp: Stamp | None

    def encode(self) -> bytes:
        return PETH.pack(self.probe_id, self.spdcid & 0xFFFF, self.dpdcid & 0xFFFF, encode_stamp(self.stamp))

    @classmethod
    def decode(cls, packet: bytes) -> Self:
        probe_id, spdcid, dpdcid, stamp = PETH.unpack_from(packet, BTH.size)
        return cls(probe_id, spdcid, dpdcid, decode_stamp(stamp))


@dataclass(slots=True)
class EndpointRequest:
    """ERTH (Table 7-21)."""

    operation: int
    port_mask: int
    stamp: Stamp | None

    def encode(self) -> bytes:
        return ERTH.pack(self.operation, self.port_mask, encode_stamp(self.stamp))

    @classmethod
    def decode(cls, packet: bytes) -> Self:
        second, port_mask, stamp = ERTH.unpack_from(packet, BTH.size)
        return cls(second & 3, port_mask, decode_stamp(stamp))


@dataclass(slots=True)
class EndpointResponse:
    """EETH (Table 7-23), whose operation lies two bits higher than the ERTH's."""

    operation: int
    timestamp: int

    def encode(self) -> bytes:
        return EETH.pack(self.operation << 2, self.timestamp)

    @classmethod
    def decode(cls, packet: bytes) -> Self:
        second, timestamp = EETH.unpack_from(packet, BTH.size)
        return cls(second >> 2 & 3, timestamp)
