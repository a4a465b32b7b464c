"""What one receive flow of the device has to report (sections 4.2.3 and 4.10)."""

from dataclasses import dataclass, field
from itertools import count

from rdma_conformance.protocols.metaroce import constants
from rdma_conformance.protocols.metaroce.constants import SEQUENCE_MASK, VECTOR_BITS
from rdma_conformance.protocols.metaroce.peer.connection import Connection
from rdma_conformance.runner.outcomes import Broken
from rdma_conformance.wire.packet import Packet


@dataclass(frozen=True)
class Report:
    """An ack's sequence fields, with FSNs counted on past 65535."""

    cumulative: int
    highest: int
    selective: frozenset[int]
    refused: frozenset[int]

    @classmethod
    def of(cls, ack: Packet, near: int) -> "Report":
        status = ack["saeth.status"]
        cumulative = constants.unwrap(ack["saeth.cumulative_fsn"], near)
        return cls(
            cumulative,
            constants.unwrap(ack["saeth.max_fsn"], cumulative),
            frozenset(constants.fsns_in(ack["saeth.fsn_vector"] if status != constants.ACK else 0, cumulative)),
            frozenset(constants.fsns_in(ack["saeth.rnr_vector"] if status > constants.SACK else 0, cumulative)),
        )

    def shows(self, fsn: int) -> bool:
        return fsn <= self.cumulative or fsn in self.selective


@dataclass(eq=False)
class Flow:
    """FSNs are counted on past 65535."""

    connection: Connection
    number: int
    accepted: set[int] = field(default_factory=set)
    optional: set[int] = field(default_factory=set)
    """Those that the device may take or leave."""
    cleared: int = 0
    """The highest UNA that the device had to act on."""
    una_if_refused: dict[int, int] = field(default_factory=dict)
    """The UNA of packets that were not to be accepted. It counts if they draw a BRNR (Figure 4.13)."""
    una_without_receive: int = 0
    """The highest UNA of packets that had no receive. A device may act on it without marking them in its RNR vector."""
    latest_arrival: int = 0
    _without_gap: range = range(0)
    """FSNs that an earlier search found accepted."""

    @property
    def refused(self) -> set[int]:
        """Those that the device has marked in an RNR vector."""
        return self.connection.sender.flows[self.number].refused

    @property
    def released(self) -> int:
        """The device need not report the FSNs before this."""
        return max([self.cleared, *(una for fsn, una in self.una_if_refused.items() if fsn in self.refused)])

    @property
    def first_gap(self) -> int:
        released = self.released
        fsn = self._without_gap.stop if released in self._without_gap else released
        while fsn in self.accepted:
            fsn += 1
        self._without_gap = range(released, fsn)
        while fsn in self.accepted or fsn in self.optional:
            fsn += 1
        return fsn

    def latest_ack(self) -> Packet | None:
        """The newest ack that describes this flow, if it left after the flow's newest packet came."""
        for ack in reversed(self.connection.sender.acks):
            if ack.time < self.latest_arrival:
                break
            if ack["base.flow_id"] == self.number and constants.is_cumulative(ack["saeth.status"]):
                return ack
        return None

    def overstatement(self, ack: Packet) -> Broken | None:
        """What the ack claims that is not so."""
        released, taken = max(self.released, self.una_without_receive), self.accepted | self.optional
        gap = next(fsn for fsn in count(max(self.first_gap, released)) if fsn not in taken)
        report = Report.of(ack, gap)
        claimed = report.selective | ({gap} if report.cumulative >= gap else set())
        if untrue := [fsn for fsn in claimed - taken if fsn >= released]:
            problem = f"shows FSN {min(untrue) & SEQUENCE_MASK} as received, which the device cannot have accepted"
            return self._wrong_fsns(ack, problem, report, in_vector=report.cumulative < gap)
        if report.highest >= released and report.highest not in taken | report.refused:
            problem, highest = "has a Max FSN that the device cannot have accepted", max(self.accepted, default=gap - 1)
            return self._wrong(ack, problem, "saeth.max_fsn", highest & SEQUENCE_MASK)
        return None

    def omission(self, ack: Packet) -> Broken | None:
        """What the ack leaves out."""
        released = self.released
        report = Report.of(ack, released)
        reach = report.cumulative + VECTOR_BITS
        due = [fsn for fsn in self.accepted if fsn <= reach]
        if absent := [fsn for fsn in due if not report.shows(fsn)]:
            problem = f"does not show FSN {min(absent) & SEQUENCE_MASK} as received"
            return self._wrong_fsns(ack, problem, report, in_vector=min(absent) > self.first_gap)
        if not report.shows(released - 1):
            return self._wrong_fsns(ack, f"has not moved up to the UNA of {released & SEQUENCE_MASK}", report)
        if due and report.highest < max(due):
            problem = "has a Max FSN before that of an accepted packet"
            return self._wrong(ack, problem, "saeth.max_fsn", max(due) & SEQUENCE_MASK)
        marked_from = max(released, self.una_without_receive)
        refused = {fsn for fsn in self.refused - self.accepted if marked_from <= fsn <= reach}
        if forgotten := refused - report.refused:
            problem = f"no longer marks the refused FSN {min(forgotten) & SEQUENCE_MASK}"
            return self._wrong(ack, problem, "saeth.rnr_vector", constants.vector_of(refused, report.cumulative))
        return None

    def _wrong_fsns(self, ack: Packet, problem: str, report: Report, in_vector: bool = False) -> Broken:
        if in_vector:
            return self._wrong(ack, problem, "saeth.fsn_vector", constants.vector_of(self.accepted, report.cumulative))
        return self._wrong(ack, problem, "saeth.cumulative_fsn", (self.first_gap - 1) & SEQUENCE_MASK)

    def _wrong(self, ack: Packet, problem: str, field: str, allowed: int) -> Broken:
        message = f"an ack on flow {self.number} {problem}"
        return Broken(message, ack, field=field, allowed=allowed, actual=ack.fields.get(field, "no vector"))
