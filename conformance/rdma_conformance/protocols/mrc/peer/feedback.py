"""The SACKs, NACKs and Transport ACKs that the suite's responder sends, and the state that they report."""

from dataclasses import dataclass, field
from typing import Any, Literal

from rdma_conformance.protocols.common.received import Received
from rdma_conformance.protocols.ib import transport as ib
from rdma_conformance.protocols.mrc import constants
from rdma_conformance.protocols.mrc.peer.node import Connection
from rdma_conformance.protocols.mrc.rules.triggers import Trigger
from rdma_conformance.runner.bench import Bench
from rdma_conformance.wire.packet import Fields, Packet

Anchor = Literal["next", "cumulative", "below", "trigger", "trailing"]
When = Literal["always", "asked", "never"]


@dataclass
class Policy:
    """How the suite's responder behaves. The step `peer` describes each member."""

    rtt: int = 4000
    spacing: int = 0
    holding: bool = False
    sacks: When = "always"
    sack_every: int = 1
    acks: When = "always"
    anchor: Anchor = "next"
    copies: int = 1
    marks: int = 0
    spare_every: int = 0
    trims: int = 0
    penalty: int = 0
    restore: bool = False
    mpr: int | None = None
    service: int = 0
    other_plane: bool = False
    probes: bool = True
    unstamped_field: int = 0
    form: str | None = None
    """Another encapsulation than the QP's, under the name that the step gives it."""
    fields: dict[str, Any] = field(default_factory=dict)


class Feedback:
    def __init__(self, bench: Bench, connection: Connection, policy: Policy) -> None:
        self.received = Received()
        self.bytes: int = connection.settings["preset_received_bytes"] * constants.BYTE_COUNT_UNIT
        self._connection = connection
        self._policy = policy
        self._readings = bench.profile.readings
        self._ends: set[int] = set()
        ids = connection.qpn & 0xFFFF, connection.peer_qpn & 0xFFFF
        self._source_id, self._destination_id = ids[::-1] if self._readings["pdcid-order"] == "sender-first" else ids

    def accept(self, number: int, packet: Packet) -> bool:
        """Says whether the packet is new."""
        if number in self.received:
            return False
        self.received.add(number)
        self.bytes += packet["udp.length"] + constants.NOMINAL_HEADER_BYTES
        if packet.opcode in ib.ENDS:
            self._ends.add(number)
        return True

    def ends_between(self, after: int, through: int) -> bool:
        return any(number in self._ends for number in range(after + 1, through + 1))

    def psn(self, number: int) -> int:
        return int(self._connection.settings["sq_psn"] + number) & ib.PSN_MASK

    def ack(self, number: int, syndrome: int = ib.ACK) -> Fields:
        executed = number if syndrome == ib.ACK else number - 1
        msn = self._connection.settings["preset_messages"] + sum(end <= executed for end in self._ends)
        return {
            "bth.dqp": self._connection.qpn,
            "bth.psn": self.psn(number),
            "aeth.syndrome": syndrome,
            "aeth.msn": msn,
        }

    def sack(self, trigger: Packet, number: int | None, mark: int = constants.NO_MARK) -> Fields:
        """`number` is None when the trigger is a probe."""
        policy, received = self._policy, self.received
        cumulative = received.cumulative
        base = self.anchor(number)
        bitmap = received.after(base - 1) & constants.FULL_BITMAP
        offset = trigger["peth.probe_id"] if number is None else number - cumulative
        return {
            **self._reflection(trigger, "seth", "cc_state.tx_timestamp"),
            "bth.psn": 0 if number is None else self.psn(cumulative),
            "seth.m": mark,
            "seth.pr": int(number is None),
            "seth.ack_psn_offset": constants.signed16(offset),
            "seth.cack_psn": self.psn(cumulative),
            "seth.mpr": self._mpr(),
            "seth.sack_offset": base - cumulative,
            "seth.sack_bitmap": self.in_bit_order(bitmap),
            "cc_state.ooo_count": received.above.bit_count(),
            "cc_state.restore_cwnd": int(policy.restore),
            "cc_state.rcv_cwnd_pen": policy.penalty,
            "cc_state.rcvd_bytes": constants.byte_count(self.bytes) & ib.PSN_MASK,
        }

    def nack(self, trigger: Packet, number: int, reason: int) -> Fields:
        fields = {
            **self._reflection(trigger, "neth", "neth.tx_timestamp"),
            "bth.psn": self.psn(number),
            "neth.nack_psn": self.psn(number),
            "neth.nack_reason": reason,
        }
        if reason in constants.TRIMS or self._readings["nack-udp-length"] == "request":
            fields["udp.length"] = trigger["udp.length"]
        return fields

    def anchor(self, number: int | None) -> int:
        """The packet at which a SACK's bitmap starts."""
        cumulative, highest = self.received.cumulative, self.received.highest
        match self._policy.anchor:
            case "cumulative":
                return cumulative
            case "below":
                return max(cumulative - 5, -1)
            case "trigger":
                # Section 7.5.2.2 allows no base from which the bitmap would leave the window.
                last_base = cumulative + self._connection.settings["mpr"] * constants.MPR_UNIT - constants.BITMAP_BITS
                return int(min(max(cumulative, highest if number is None else number), last_base))
            case "trailing":
                return max(highest - constants.BITMAP_BITS, cumulative)
        return cumulative + 1

    def in_bit_order(self, bitmap: int) -> int:
        return constants.in_bit_order(bitmap, self._readings["bitmap-bit-order"])

    def _reflection(self, request: Packet, header: str, timestamp_field: str) -> Fields:
        """What a SACK or NACK returns of the request that it is about."""
        trigger = Trigger(request, "peth" if request.opcode == "probe" else "tseth", None)
        stamp = self._policy.unstamped_field if trigger.stamp is None else trigger.stamp
        if self._connection.settings["peer_service_time"] and not trigger.private:
            stamp += self._policy.service // constants.TICK_NS
        return {
            "bth.dqp": self._connection.qpn,
            "bth.rtx": trigger.rtx,
            f"{header}.entropy": trigger.entropy(self._readings["entropy-layout"], self._readings["srv6-entropy"]),
            f"{header}.spdcid": self._source_id,
            f"{header}.dpdcid": self._destination_id,
            timestamp_field: stamp & 0xFFFF,
        }

    def _mpr(self) -> int:
        settings = self._connection.settings
        if self._policy.mpr is not None:
            return self._policy.mpr
        return settings["mpr"] if settings["dynamic_mpr"] or self._readings["static-mpr-field"] == "populated" else 0
