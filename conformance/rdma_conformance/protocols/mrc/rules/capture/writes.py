"""What a capture can prove of a requester's writes, where any frame may be missing and no operation is seen.

Packets with neighbouring PSNs have to fit each other, and those with one PSN have to be alike, unless the QP was
connected anew. A first transmission of a PSN that has been seen is the sign of that.
"""

from typing import Any, NamedTuple

from rdma_conformance.protocols.common import capture
from rdma_conformance.protocols.common.endpoint import wrong_length
from rdma_conformance.protocols.common.outer import CE
from rdma_conformance.protocols.common.sequence import one_of
from rdma_conformance.protocols.ib import transport as ib
from rdma_conformance.protocols.mrc.rules.endpoint import Endpoint
from rdma_conformance.wire.packet import Packet

REMEMBERED = 1024
"""Packets of each QP. The older half is forgotten when there are more."""
SAME_CONNECTION_NS = 5_000_000
"""A QP may be reset and start again with the same PSNs, so only packets this close in time are compared."""

NOT_EVERY_FRAME = "a capture may miss frames, and does not show that a frame arrived"
_NEED_EVERY_FRAME = (
    "7.4.1/ack-timer",
    "7.4.4/psn-window",
    "7.4.5/no-spurious-resend",
    "7.4.5/resent-at-most-once",
    "7.5.2/ack-request-before-idle",
    "8.3.1/inflight",
)
_CONTINUED = frozenset(
    {
        "6.2.2/opcode-sequence",
        "6.2.2.2/segmentation",
        "6.2.2.2/address-per-packet",
        "6.2.2.2/rkey",
        "6.2.2.2/dma-length",
    }
)
_HIGHEST_FIRST_MSN = 1
_RTX = "7.4.4/rtx-flag"
_RESENT = frozenset({_RTX, "7.4.4/retransmission-unchanged"})
_UNCHANGED = ("bth.opcode", "payload", "reth.va", "reth.r_key", "reth.dmalen", "meth.msn", "meth.rqmsn", "immdt.value")
"""The fields of a `_Write`, after its time."""
_ONLY = ib.STARTS & ib.ENDS
_FOLLOWED = frozenset({"6.2.2/opcode-sequence", "6.2.2.4/msn"})


class _Write(NamedTuple):
    time: int
    opcode: str | None
    length: int
    address: int
    rkey: int
    total: int
    msn: int
    rqmsn: int
    immediate: int | None


_FORGOTTEN = _Write(-SAME_CONNECTION_NS, None, 0, 0, 0, 0, 0, 0, None)
"""It is too old to be compared with anything, but its PSN can still come again as the sign of a new connection."""


class CapturedWrites:
    def __init__(self, endpoint: Endpoint, pending: capture.PendingFindings) -> None:
        self._pending = pending
        self._endpoint = endpoint
        self._writes: dict[tuple[bytes, int], dict[int, _Write]] = {}
        self._refusal: Packet | None = None
        self._mtus = capture.possible_mtus(endpoint)

    def forget(self) -> None:
        self._refusal = None
        for writes in self._writes.values():
            writes.update(dict.fromkeys(writes, _FORGOTTEN))

    def nack_arrived(self, packet: Packet) -> None:
        self._refusal = None if packet["bth.rtx"] else packet

    def judge_write(self, packet: Packet) -> None:
        fields, length, time = packet.fields, packet.length, packet.time
        total = fields["reth.dmalen"]
        if not (length == total and packet.opcode in _ONLY) and not self._judge_length(packet):
            return
        if self._endpoint.at_endpoint and fields[ecn := "outer.ecn" if "outer.ecn" in fields else "ip.ecn"] == CE:
            self._endpoint.broke("9.3.1/ecn-capable", "a write is sent marked", packet, field=ecn, allowed="1 or 2")
        key, psn = (fields["ip.dst"], fields["bth.dqp"]), fields["bth.psn"]
        writes = self._writes.get(key)
        if writes is None:
            writes = self._writes[key] = {}
            for requirement in _NEED_EVERY_FRAME:
                self._endpoint.ledger.undecided(requirement, NOT_EVERY_FRAME)
        address, rkey, immediate = fields["reth.va"], fields["reth.r_key"], fields.get("immdt.value")
        members = time, packet.opcode, length, address, rkey, total, fields["meth.msn"], fields["meth.rqmsn"], immediate
        write = tuple.__new__(_Write, members)  # Twice as fast as the constructor.
        oldest = time - SAME_CONNECTION_NS
        if fields["bth.rtx"]:
            if (original := writes.get(psn)) and original.time > oldest:
                self._judge_copy(packet, write, original)
            if self._refusal and self._refusal["neth.nack_psn"] == psn:
                self._refusal = None
            return
        if psn in writes and not self._is_unmarked_resend(packet, write, writes[psn]):
            writes.clear()
            self._pending.dismiss(time)
        if (before := writes.get(psn - 1 & ib.PSN_MASK)) and before.time > oldest:
            self._judge_neighbours(packet, write, before)
        writes[psn] = write
        if len(writes) > REMEMBERED:
            capture.forget_older_half(writes)

    def _is_unmarked_resend(self, packet: Packet, write: _Write, original: _Write) -> bool:
        """A NACK in between, and another path, tell a retransmission from a capture's copy."""
        if write[1:] != original[1:]:
            return False
        nack, port = self._refusal, packet["udp.sport"]
        if (
            nack
            and packet.time - SAME_CONNECTION_NS < original.time <= nack.time
            and nack["neth.nack_psn"] == packet["bth.psn"]
            and packet["bth.dqp"] & 0xFFFF in (nack["neth.spdcid"], nack["neth.dpdcid"])
            and port not in divmod(nack["neth.entropy"], 1 << 16)
        ):
            self._suspect(_RTX, "a NACKed packet is resent without the rtx bit", packet, field="bth.rtx", allowed=1)
            return True
        self._endpoint.ledger.undecided(_RTX, "a packet was seen twice, which the capture may have caused")
        return False

    def _judge_length(self, packet: Packet) -> bool:
        length: int = packet.length
        total: int = packet.fields["reth.dmalen"]
        if packet.opcode not in ib.ENDS:
            if length not in self._mtus:
                message, mtus = f"the {packet.opcode} does not fill the path MTU exactly", one_of(self._mtus)
                self._endpoint.broke("6.2.2.2/segmentation", message, packet, **wrong_length(packet, mtus))
                return False
            fits = length < total
        else:
            fits = length == total if packet.opcode in ib.STARTS else 0 < length < total
        if not fits:
            message = f"the {packet.opcode} of {length} bytes does not fit the length of its message"
            wrong = {"field": "reth.dmalen", "allowed": length if packet.opcode in _ONLY else f"{length + 1} or more"}
            if not length and packet.opcode not in _ONLY:
                wrong = wrong_length(packet, "1 or more")
            self._endpoint.broke("6.2.2.2/dma-length", message, packet, **wrong)
        return fits

    def _judge_copy(self, packet: Packet, write: _Write, original: _Write) -> None:
        if write[1:7] != original[1:7] or (packet.opcode in ib.IMMEDIATES and write[7:] != original[7:]):
            wrong = capture.first_changed_field(_UNCHANGED, original[1:], write[1:])
            message, apart_ns = "a retransmission differs from the original", write.time - original.time
            self._suspect("7.4.4/retransmission-unchanged", message, packet, apart_ns=apart_ns, **wrong)
        self._endpoint.held(_RESENT)

    def _judge_neighbours(self, packet: Packet, write: _Write, before: _Write) -> None:
        _, opcode, length, address, rkey, total, msn, rqmsn, _ = write
        _, previous, mtu, previous_address, previous_rkey, previous_total, previous_msn, previous_rqmsn, _ = before
        if (opcode in ib.STARTS) != (previous in ib.ENDS):
            after_end = previous in ib.ENDS
            allowed = sorted(ib.STARTS if after_end else ib.WRITES - ib.STARTS)
            wrong = {"field": "bth.opcode", "actual": opcode, "allowed": one_of(allowed)}
            self._suspect("6.2.2/opcode-sequence", f"the {opcode} follows the {previous}", packet, after_end, **wrong)
        elif opcode in ib.STARTS:
            if msn != previous_msn + 1 & 0xFFFF:
                self._blame(packet, "6.2.2.4/msn", "meth.msn", previous_msn + 1 & 0xFFFF)
            elif opcode in ib.IMMEDIATES and previous in ib.IMMEDIATES:
                if rqmsn != previous_rqmsn + 1 & 0xFFFF:
                    self._blame(packet, "6.2.2.4/rqmsn", "meth.rqmsn", previous_rqmsn + 1 & 0xFFFF)
                self._endpoint.held("6.2.2.4/rqmsn")
            self._endpoint.held(_FOLLOWED)
        elif address != previous_address + mtu & ib.ADDRESS_MASK:
            self._blame(packet, "6.2.2.2/address-per-packet", "reth.va", previous_address + mtu & ib.ADDRESS_MASK)
        elif rkey != previous_rkey:
            self._blame(packet, "6.2.2.2/rkey", "reth.r_key", previous_rkey)
        elif total != previous_total:
            self._blame(packet, "6.2.2.2/dma-length", "reth.dmalen", previous_total)
        elif msn != previous_msn:
            self._blame(packet, "6.2.2.4/msn", "meth.msn", previous_msn)
        elif opcode in ib.IMMEDIATES and rqmsn != previous_rqmsn:
            self._blame(packet, "6.2.2.4/rqmsn", "meth.rqmsn", previous_rqmsn)
        elif length != (due := (total - 1) % mtu + 1 if opcode in ib.ENDS else mtu):
            message = f"the {opcode} has the wrong payload length"
            self._suspect("6.2.2.2/segmentation", message, packet, **wrong_length(packet, due))
        else:
            self._endpoint.held(_CONTINUED)

    def _blame(self, packet: Packet, requirement: str, field: str, allowed: int) -> None:
        message = f"the {packet.opcode} does not continue the packet before it in {field}"
        self._suspect(requirement, message, packet, field=field, allowed=allowed)

    def _suspect(self, requirement: str, message: str, packet: Packet, after_end: bool = False, **details: Any) -> None:
        """It is weak if the packet may be where a capture first meets a new connection: in its first message."""
        weak = packet["meth.msn"] <= _HIGHEST_FIRST_MSN and (after_end or packet.opcode in ib.STARTS)
        self._pending.add(requirement, message, packet, weak=weak, **details)
        if weak:
            self.forget()
