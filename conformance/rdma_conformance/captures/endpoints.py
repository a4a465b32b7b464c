"""What was found about each endpoint in a capture, with the frames that show it.

Nothing here depends on the order in which connections are judged, so the ledgers of several processes can be joined.
"""

from bisect import insort
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from rdma_conformance.captures.evidence import Place, Recent, Sighting, place_of
from rdma_conformance.captures.payloads import KEPT, REMOVED, headers_only
from rdma_conformance.captures.routes import Route
from rdma_conformance.judging.findings import Test, judged
from rdma_conformance.judging.ledger import Ledger
from rdma_conformance.runner import trace as traces
from rdma_conformance.spec import catalogue as catalogues
from rdma_conformance.wire.packet import Packet

MAX_LISTED_FRAMES = 10
"""Of a finding that repeats. It is counted every time."""

OnFinding = Callable[["EndpointLedger", str], None]
"""Is told the requirement, when an endpoint has broken it for the first time."""


class EndpointLedger(Ledger):
    def __init__(self, protocol: str, name: str, recent: Recent, on_finding: OnFinding | None = None) -> None:
        super().__init__()
        self.protocol, self.name = protocol, name
        self.packets_sent = 0
        self.sightings: dict[str, Sighting] = {}
        """The earliest of each requirement."""
        self._places: dict[str, list[Place]] = {}
        self._recent, self._on_finding = recent, on_finding

    def broke(self, requirement: str, message: str, packet: Packet | None = None, **details: Any) -> None:
        is_earliest = self._is_earliest(requirement, place_of(packet or self._recent.packets[-1][0]))
        self._record(self._recent.sight(packet) if is_earliest else None, requirement, message, packet, details)

    def later(self, requirement: str, message: str, packet: Packet, **details: Any) -> Callable[[], None]:
        seen = self._recent.sight(packet) if self._is_earliest(requirement, place_of(packet)) else None
        return partial(self._record, seen, requirement, message, packet, details)

    def undecided(self, requirement: str, cause: str) -> None:
        self.doubts[requirement] = min(cause, self.doubts.get(requirement, cause))

    def close(self) -> None:
        """Nothing more is judged. The ledger can now be sent to another process."""
        self._recent, self._on_finding = Recent(), None

    def absorb(self, other: "EndpointLedger") -> None:
        """Adds what another process found about the same endpoint."""
        self.packets_sent += other.packets_sent
        self.held(frozenset(other.credits()))
        for requirement, cause in other.doubts.items():
            self.undecided(requirement, cause)
        for requirement, breach in other.breaches.items():
            count = breach.count + (self.breaches[requirement].count if requirement in self.breaches else 0)
            if self._is_earliest(requirement, other.sightings[requirement].place):
                self.breaches[requirement], self.sightings[requirement] = breach, other.sightings[requirement]
                self.packets[requirement] = other.packets.get(requirement, [])
            self.breaches[requirement].count = count
            for place in other._places[requirement]:
                self._list(requirement, place)

    def _is_earliest(self, requirement: str, place: Place) -> bool:
        return requirement not in self.sightings or place < self.sightings[requirement].place

    def _record(
        self,
        seen: tuple[Sighting, Route] | None,
        requirement: str,
        message: str,
        packet: Packet | None,
        details: dict[str, Any],
    ) -> None:
        """A finding that was held back may come after a later one of the same requirement, and then replaces it."""
        if seen is None or not self._is_earliest(requirement, seen[0].place):
            self.breaches[requirement].count += 1
            if packet:
                self._list(requirement, place_of(packet))
            return
        sighting, route = seen
        if packet and details.get("field") == route.dialect.wire.crc_field:
            details = details | {"allowed": route.dialect.codec.right_crc(packet)}
        later = self.breaches.pop(requirement, None)
        self.packets.pop(requirement, None)
        super().broke(requirement, message, packet, **details)
        self.breaches[requirement].count += later.count if later else 0
        self.sightings[requirement] = sighting
        self._recent.keep((self.test_id, requirement), sighting)
        self._list(requirement, sighting.place)
        if self._on_finding and not later:
            self._on_finding(self, requirement)

    def _list(self, requirement: str, place: Place) -> None:
        places = self._places.setdefault(requirement, [])
        if (len(places) < MAX_LISTED_FRAMES or place < places[-1]) and place not in places:
            insort(places, place)
            del places[MAX_LISTED_FRAMES:]

    @property
    def test_id(self) -> str:
        return f"{self.protocol}/capture/{self.name}"

    def test(self, files: Sequence[str], strict: bool) -> Test:
        self.breaches = dict(sorted(self.breaches.items(), key=lambda item: (self.sightings[item[0]].place, item[0])))
        self.doubts = dict(sorted(self.doubts.items()))
        test = {"id": self.test_id, "protocol": self.protocol, "summary": f"What {self.name} sent."}
        test |= judged(self, catalogues.load(self.protocol), strict)
        if test["outcome"] == "not_judged":
            test["cause"] = next(iter(self.doubts.values()), "no rule could be decided from its packets")
        findings: Any = test["findings"]
        for finding in findings:
            requirement = finding["requirement"].partition("/")[2]
            sighting = self.sightings[requirement]
            first_file = sighting.place[1]
            finding |= {
                "endpoint": self.name,
                "connection": sighting.connection(),
                "file": files[first_file],
                "frames": [number for _, file, number in self._places[requirement] if file == first_file],
                "filter": sighting.wireshark_filter(),
            }
        return {**test, "frames": self.packets_sent}

    def trace(self, readings: Mapping[str, str], keep_payloads: bool = False) -> traces.Trace | None:
        evidence = {
            place_of(packet): (packet, is_own) for each in self.sightings.values() for packet, is_own in each.packets
        }
        if not evidence:
            return None
        # A trace knows frames by number alone, and each file counts its own. One that is blamed keeps its number.
        blamed = {sighting.place for sighting in self.sightings.values()}
        by_number = {place[2]: place for place in sorted(evidence, key=lambda place: (place in blamed, place))}
        entries = [
            {
                "kind": "frame",
                "time": packet.time,
                "number": packet.number,
                "from": "device" if is_own else "peer",
                "port": packet.port,
                **_stored_frame(packet, keep_payloads),
            }
            for packet, is_own in map(evidence.__getitem__, sorted(by_number.values()))
        ]
        return {
            "format": traces.FORMAT,
            "id": self.test_id,
            "protocol": self.protocol,
            "readings": dict(readings),
            "payloads": KEPT if keep_payloads else REMOVED,
            "entries": entries,
        }


def _stored_frame(packet: Packet, keep_payload: bool) -> dict[str, Any]:
    frame = packet.raw if keep_payload else headers_only(packet.raw, packet)
    snapped = packet.snapped + len(packet.raw) - len(frame)
    return {"frame": frame.hex(), **({"snapped": snapped} if snapped else {})}
