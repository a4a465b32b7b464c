"""The suite as a sender of requests and responses. It sends when told to, and leaves resending to others."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from rdma_conformance.protocols.common.received import Received
from rdma_conformance.protocols.common.sequence import packets_in
from rdma_conformance.protocols.metaroce import constants
from rdma_conformance.protocols.metaroce.constants import SEQUENCE_MASK, TIMESTAMP_MASK
from rdma_conformance.protocols.metaroce.peer.link import Link
from rdma_conformance.wire.packet import Fields, Packet

_CLOCK_ORIGIN = 0x5EED_0000
_FIRST_ENTROPY = 0xD000


@dataclass(eq=False)
class Outgoing:
    """One packet of a message. It gets its flow and FSN when it is bound or first sent."""

    opcode: str | int
    fields: Fields
    payload: bytes = b""
    flow: int = 0
    fsn: int | None = None
    """Counted on past 65535."""
    timestamps: list[int] = field(default_factory=list)
    """One for each time that it was sent."""
    arrival: int = 0
    """When its latest copy reaches the device."""


@dataclass
class SendingFlow:
    """FSNs are counted on past 65535."""

    next_fsn: int = 0
    reported: Received = field(default_factory=Received)
    """What acks have shown as received, or as given up."""
    refused: set[int] = field(default_factory=set)
    """By a BRNR."""

    def acknowledged(self, fsn: int) -> bool:
        return fsn in self.reported and fsn not in self.refused

    @property
    def una(self) -> int:
        fsn = self.reported.cumulative + 1
        while fsn in self.reported or fsn in self.refused:
            fsn += 1
        return fsn


class Sender:
    def __init__(self, link: Link) -> None:
        self._link = link
        self._latest_timestamp = 0
        self.flows: defaultdict[int, SendingFlow] = defaultdict(SendingFlow)
        self.acks: list[Packet] = []
        """Every well-formed ack and NAK of the device on this QP."""

    def message(
        self,
        opcode: str,
        data: bytes = b"",
        *,
        tag: int = 0,
        address: int = 0,
        rkey: int = 0,
        length: int | None = None,
        immediate: int = 0,
        operand: int = 0,
        compare: int = 0,
        send_last: bool = False,
        msn: int | None = None,
        csn: int | None = None,
    ) -> list[Outgoing]:
        """The packets of a work request with this `opcode`.

        It takes the tag's next MSN and CSN, except one that is given. A tag that the QP lacks starts from 0.
        `length` is the RETH's, by default that of `data`; `rkey` is also the key that a send invalidates.
        """
        numbering = self._link.tags.get(tag)
        if msn is None and numbering:
            msn, numbering.rx_msn = numbering.rx_msn, numbering.rx_msn + 1
        if csn is None and numbering and opcode in constants.WORK_WITH_RECEIVE:
            csn, numbering.rx_csn = numbering.rx_csn, numbering.rx_csn + 1
        fields = {"meth.tag": tag, "meth.msn": (msn or 0) & SEQUENCE_MASK, "meth.csn": (csn or 0) & SEQUENCE_MASK}
        if opcode in constants.ATOMICS:
            fields |= {"atomiceth.address": address, "atomiceth.r_key": rkey}
            fields |= {"atomiceth.swap_add": operand, "atomiceth.compare": compare}
        else:
            fields |= {"reth.address": address, "reth.r_key": rkey, "ieth.r_key": rkey, "immdt.value": immediate}
            fields["reth.length"] = len(data) if length is None else length
        earlier, final = constants.OPCODES_OF_WORK[opcode]
        return self._segments(earlier, "send_last" if send_last and opcode == "send" else final, fields, data)

    def read_response(self, tag: int, msn: int, data: bytes) -> list[Outgoing]:
        return self._segments(
            "read_response", "read_response", {"meth.tag": tag, "meth.msn": msn & SEQUENCE_MASK}, data
        )

    def atomic_ack(self, tag: int, msn: int, original: int) -> Outgoing:
        fields = {"meth.tag": tag, "meth.msn": msn & SEQUENCE_MASK, "atomicacketh.original": original}
        return Outgoing("atomic_ack", fields)

    def bind(self, packet: Outgoing, flow: int = 0) -> None:
        """Give it the flow's next FSN: to reserve one for a packet that is lost or late, or to resend after a BRNR."""
        state = self.flows[flow]
        packet.flow, packet.fsn, packet.timestamps = flow, state.next_fsn, []
        state.next_fsn += 1

    def send(
        self,
        packet: Outgoing,
        changes: Fields | None = None,
        *,
        flow: int = 0,
        ack_request: bool = True,
        marked: bool = False,
        path: int = 0,
        delay: int = 0,
        **encoding: Any,
    ) -> int:
        """Send it, on `flow` unless it is bound. A second copy has R set. Returns when it will have arrived.

        `changes` replaces any field for this copy, and `encoding` is as in `Codec.encode`.
        """
        if packet.fsn is None:
            self.bind(packet, flow)
        assert packet.fsn is not None
        link, state = self._link, self.flows[packet.flow]
        fields = {
            "base.flow_id": packet.flow,
            "meth.fsn": packet.fsn & SEQUENCE_MASK,
            "meth.una": min(state.una, packet.fsn) & SEQUENCE_MASK,
            "meth.a": int(ack_request),
            "meth.r": int(bool(packet.timestamps)),
            "meth.timestamp": self.timestamp(),
            **link.entropy_fields(_FIRST_ENTROPY + packet.flow),
            **link.ecn_fields(marked),
            **packet.fields,
            **(changes or {}),
        }
        packet.timestamps.append(fields["meth.timestamp"])
        packet.arrival = link.transmit(packet.opcode, fields, packet.payload, path, delay, **encoding)
        return packet.arrival

    def timestamp(self) -> int:
        """The suite's clock. No two readings are equal, so an echo names one packet."""
        self._latest_timestamp = max(self._latest_timestamp + 1, self._link.bench.sent_by)
        return (_CLOCK_ORIGIN + self._latest_timestamp) & TIMESTAMP_MASK

    def acknowledged(self, packet: Outgoing) -> bool:
        return packet.fsn is not None and self.flows[packet.flow].acknowledged(packet.fsn)

    def take_ack(self, ack: Packet) -> None:
        self.acks.append(ack)
        status = ack["saeth.status"]
        if not constants.is_cumulative(status):
            return
        state = self.flows[ack["base.flow_id"]]
        cumulative = constants.unwrap(ack["saeth.cumulative_fsn"], state.reported.cumulative)
        state.reported.merge(cumulative, 0 if status == constants.ACK else ack["saeth.fsn_vector"])
        if status > constants.SACK:
            state.refused.update(constants.fsns_in(ack["saeth.rnr_vector"], cumulative))

    def _segments(self, earlier: str, final: str, fields: Fields, data: bytes) -> list[Outgoing]:
        mtu = self._link.mtu
        last = packets_in(len(data), mtu) - 1
        return [
            Outgoing(
                final if posn == last else earlier, fields | {"meth.posn": posn}, data[posn * mtu : (posn + 1) * mtu]
            )
            for posn in range(last + 1)
        ]
