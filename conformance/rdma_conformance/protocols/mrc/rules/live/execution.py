"""The responder's semantic layer: Transport ACKs, NAKs and receive completions (sections 6.3 and 6.4)."""

from bisect import bisect_right, insort
from collections.abc import Mapping
from typing import NamedTuple

from rdma_conformance.devices.base import Completion
from rdma_conformance.protocols.common.received import Received
from rdma_conformance.protocols.common.sequence import span
from rdma_conformance.protocols.ib import transport as ib
from rdma_conformance.protocols.ib.connections import ConnectedQp
from rdma_conformance.protocols.mrc import constants
from rdma_conformance.protocols.mrc.rules.endpoint import Endpoint
from rdma_conformance.wire.packet import Packet

_MOST_ENDS = 4096
_ORDER, _COMPLETION = "6.3.2/immediate-order", "6.3.2/immediate-completion"
_ACKNOWLEDGED = frozenset({"6.3.1/ack-only-executed", "6.3.1/ack-msn", "6.3.5/no-unfounded-nak"})


class Refusal(NamedTuple):
    """Why a packet has to be NAKed."""

    requirement: str
    syndrome: int
    what: str


class _Immediate(NamedTuple):
    number: int
    value: int
    length: int
    solicited: bool


class Execution:
    def __init__(self, endpoint: Endpoint, qp: ConnectedQp, arrived: Received) -> None:
        self.troubled = False
        """Whether something has arrived that may have failed the QP."""
        self._endpoint = endpoint
        self._qp = qp
        self._arrived = arrived
        self._refusals: dict[int, Refusal] = {}
        self._excused: dict[int, str] = {}
        """Syndromes that the responder may send without being bound to, with the requirement that calls for each."""
        self._ends: list[int] = []
        self._ends_dropped: int = qp.settings["preset_messages"]
        self._immediates: list[_Immediate] = []
        self._empty: int | None = None
        """The latest write of no bytes."""
        self._last_immediate: int | None = None
        self._next_rqmsn = constants.first_msn(endpoint.readings) + self._ends_dropped

    def arrived(self, number: int, packet: Packet) -> bool:
        """Note a new packet, and say whether it is one that can be executed."""
        if refusal := self._refusal(packet):
            self._refusals[number] = refusal
            self.troubled = True
            return False
        if packet.opcode in ib.ENDS:
            insort(self._ends, number)
            if not packet.length:
                self._empty = number
            if len(self._ends) > 2 * _MOST_ENDS and self._ends[_MOST_ENDS] < self._arrived.cumulative:
                del self._ends[:_MOST_ENDS]
                self._ends_dropped += _MOST_ENDS
            if packet.opcode in ib.IMMEDIATES:
                self._stash(number, packet)
        return True

    def dropped(self, number: int) -> None:
        self._refusals.pop(number, None)
        if number in self._ends:
            self._ends.remove(number)
        self._immediates = [entry for entry in self._immediates if entry.number != number]

    def judge_ack(self, packet: Packet, number: int, dropped: Mapping[int, str]) -> None:
        """`dropped` names, for packets that had to be dropped, the requirement that says so."""
        endpoint, cumulative = self._endpoint, self._arrived.cumulative
        if self._refusals and (first := min(self._refusals)) <= min(number, cumulative):
            refusal = self._refusals[first]
            message = f"packet {first} was acknowledged although {refusal.what}"
            endpoint.broke(refusal.requirement, message, packet, field="bth.psn", allowed="an earlier PSN")
        elif number > cumulative:
            message = f"a Transport ACK covers packet {cumulative + 1}, which the responder cannot have executed"
            allowed = f"up to {self._qp.request_psn(cumulative)}"
            requirement = dropped.get(cumulative + 1, "6.3.1/ack-only-executed")
            endpoint.broke(requirement, message, packet, field="bth.psn", allowed=allowed)
        elif len(self._ends) <= _MOST_ENDS or number >= self._ends[0]:
            least = self._ends_dropped + bisect_right(self._ends, number) - 1 + constants.first_msn(endpoint.readings)
            most = self._ends_dropped + bisect_right(self._ends, cumulative)
            if (packet.fields["aeth.msn"] - least) & ib.PSN_MASK > most - least:
                message = "a Transport ACK miscounts the completed messages"
                endpoint.broke("6.3.1/ack-msn", message, packet, field="aeth.msn", allowed=span(least, most))
            endpoint.held(_ACKNOWLEDGED)

    def judge_nak(self, packet: Packet, number: int) -> None:
        endpoint, syndrome = self._endpoint, packet.fields["aeth.syndrome"]
        causes = [at for at, refusal in self._refusals.items() if refusal.syndrome == syndrome]
        if causes or syndrome in self._excused or (self._qp.polled and syndrome == ib.OPERATIONAL_ERROR):
            if number > self._arrived.cumulative + 1 and not endpoint.follows("early-nak", "at-once"):
                message = f"a NAK passes over packet {self._arrived.cumulative + 1}, which has not arrived"
                endpoint.broke(
                    "6.3.5/nak-names-request",
                    message,
                    packet,
                    field="bth.psn",
                    allowed="a PSN of the message that is refused",
                )
        elif self._refusals:
            refusal = self._refusals[min(self._refusals)]
            message = f"the NAK has the wrong syndrome for a packet of which {refusal.what}"
            endpoint.broke(refusal.requirement, message, packet, field="aeth.syndrome", allowed=refusal.syndrome)
        elif self._excused:
            allowed, requirement = next(iter(self._excused.items()))
            endpoint.broke(requirement, "a NAK has the wrong syndrome", packet, field="aeth.syndrome", allowed=allowed)
        elif not self.troubled and syndrome in ib.FATAL_NAKS and not endpoint.is_long_after(self._qp.ended_at, packet):
            # A QP's failure is reported at about the time of the NAK that tells of it, which does not excuse that NAK.
            blamed = ["6.3.3/immediate-stashed"] * (syndrome == ib.INVALID_REQUEST and bool(self._immediates))
            blamed += ["6.3.5/empty-write-unchecked"] * (syndrome == ib.ACCESS_ERROR and number == self._empty)
            endpoint.broke(
                (*blamed, "6.3.5/no-unfounded-nak"),
                "a valid request was NAKed",
                packet,
                field="aeth.syndrome",
                allowed="an acknowledgment",
            )
        self.troubled = True

    def judge_completion(self, completion: Completion) -> None:
        due = self._qp.receives.popleft() if self._qp.receives else "no completion"
        if due != completion["id"]:
            blamed, message = (*self._qp.reuse_suspected, _ORDER), f"receive {completion['id']} completed out of turn"
            self._endpoint.blame_completion(blamed, message, completion, due, completion["id"])
        elif completion["status"] == "success":
            self._judge_immediate(completion)

    def _judge_immediate(self, completion: Completion) -> None:
        endpoint, value, waiting = self._endpoint, completion.get("immediate"), self._immediates
        blame = endpoint.blame_completion
        if not waiting:
            repeated = value is not None and value == self._last_immediate
            refused = [self._refusals[min(self._refusals)].requirement] if self._refusals else []
            blamed = ["6.3.1/duplicate-not-executed"] if repeated else [*refused, _COMPLETION]
            message = "a receive completed although no WriteIMM was waiting"
            blame((*self._qp.reuse_suspected, *blamed), message, completion, "no completion", value)
            return
        place = next((place for place, entry in enumerate(waiting) if entry.value == value), 0)
        entry = waiting.pop(place)
        if self._last_immediate is not None:
            endpoint.held(_ORDER)
        self._last_immediate = entry.value
        self._next_rqmsn += 1
        if place:
            blame(_ORDER, "a WriteIMM completed before an earlier one", completion, waiting[0].value, value)
        if entry.number > self._arrived.cumulative or (self._refusals and min(self._refusals) < entry.number):
            message = f"the WriteIMM that ends in packet {entry.number} completed before all up to it was placed"
            blame("6.3.2/immediate-after-data", message, completion, "no completion yet", "a completion")
        for member, allowed in {"immediate": entry.value, "length": entry.length, "opcode": "write_imm"}.items():
            if (actual := completion.get(member)) != allowed:
                blamed = ["6.3.3/immediate-stashed"] * (member == "immediate" and bool(waiting)) + [_COMPLETION]
                blame(blamed, f"a receive completion has the wrong {member}", completion, allowed, actual)
        if (solicited := completion.get("solicited", entry.solicited)) != entry.solicited:
            message = "a receive completion misreports the solicited bit"
            blame("6.2.2.1/solicited", message, completion, entry.solicited, solicited)
        elif completion.get("solicited"):
            endpoint.held("6.2.2.1/solicited")
        endpoint.held(_COMPLETION)

    def _stash(self, number: int, packet: Packet) -> None:
        fields = packet.fields
        insort(
            self._immediates, _Immediate(number, fields["immdt.value"], fields["reth.dmalen"], fields["bth.se"] == 1)
        )
        # A responder may count its slots, or pick them by RQMSN.
        in_flight = max(len(self._immediates), (fields["meth.rqmsn"] - self._next_rqmsn & 0xFFFF) + 1)
        if in_flight > self._qp.settings["max_wimm_dest"]:
            self._excuse(ib.INVALID_REQUEST, "6.3.5/immediate-limit")
        if in_flight > len(self._qp.receives):
            self._excuse(ib.OPERATIONAL_ERROR, "6.3.3/no-receive-posted")

    def _excuse(self, syndrome: int, requirement: str) -> None:
        self._excused[syndrome] = requirement
        self.troubled = True

    def _refusal(self, packet: Packet) -> Refusal | None:
        opcode, length, fields = packet.opcode, packet.length, packet.fields
        if opcode not in ib.WRITES:
            return Refusal("6.3.5/unsupported-opcode", ib.INVALID_REQUEST, "the opcode is not one of MRC's")
        mtu, total = self._qp.settings["mtu"], fields["reth.dmalen"]
        if opcode not in ib.ENDS:
            fits = length == mtu <= total
        else:
            fits = length <= mtu and (length == total if opcode in ib.STARTS else 0 < length <= total)
        refusal = None
        if not fits:
            refusal = Refusal("6.3.5/length-error", ib.INVALID_REQUEST, "the payload has the wrong length")
        elif length == total and not (opcode in ib.STARTS and opcode in ib.ENDS):
            self._excuse(ib.INVALID_REQUEST, "6.3.5/length-error")
        if not total and fits:
            return None
        region, address = self._qp.regions.get(fields["reth.r_key"]), fields["reth.va"]
        if region is None or not region.grants("remote_write", self._qp.pd):
            access = Refusal("6.3.5/rkey-violation", ib.ACCESS_ERROR, "the R_Key grants no write")
        elif not region.holds(address, length):
            access = Refusal("6.2.2.2/region-bounds", ib.ACCESS_ERROR, "the payload lies outside the region")
        else:
            if opcode in ib.STARTS and address + total > region.end:
                self._excuse(ib.ACCESS_ERROR, "6.2.2.2/region-bounds")
            return refusal
        if refusal:
            self._excuse(ib.ACCESS_ERROR, access.requirement)
        return refusal or access
