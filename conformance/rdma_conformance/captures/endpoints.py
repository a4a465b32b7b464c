"""What was found about each endpoint in a capture, with the frames that show it."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from rdma_conformance.captures.finder import Route
from rdma_conformance.captures.payloads import KEPT, REMOVED, headers_only
from rdma_conformance.judging.findings import Test, judged
from rdma_conformance.judging.ledger import Ledger
from rdma_conformance.judging.rules import View
from rdma_conformance.runner import trace as traces
from rdma_conformance.wire.codec import Codec
from rdma_conformance.wire.packet import Packet

MAX_LISTED_FRAMES = 10
"""Of a finding that repeats. It is counted every time."""
MAX_EVIDENCE = 2_000
"""Frames kept, over all endpoints, to show what led to findings."""
_FRAMES_BEFORE = 12
_RECENT_FRAMES = 48
"""Few enough to stay in the processor's cache."""


class Recent(deque[tuple[Packet, Route]]):
    """The last packets of the capture. A packet's `port` is the index of its file."""

    def __init__(self) -> None:
        super().__init__(maxlen=_RECENT_FRAMES)
        self.kept = 0
        """How many of them endpoints hold on to."""

    def leading_to(self, packet: Packet | None) -> list[tuple[Packet, Route]]:
        """The last few between the same two addresses as a packet, or as the last one."""
        if not self or self.kept >= MAX_EVIDENCE:
            return []
        route = next((route for seen, route in self if seen is packet), self[-1][1])
        pair = {route.source, route.destination}
        same_protocol = [entry for entry in self if entry[1].dialect is route.dialect]
        return [entry for entry in same_protocol if {entry[1].source, entry[1].destination} == pair][-_FRAMES_BEFORE:]


class EndpointLedger(Ledger):
    def __init__(self, name: str, view: View, codec: Codec, recent: Recent) -> None:
        super().__init__()
        self.name = name
        self.view = view
        self.addresses: set[bytes] = set()
        self.packets_sent = 0
        self._codec = codec
        self._recent = recent
        self._places: dict[str, list[tuple[int, int]]] = {}
        self._evidence: dict[Packet, Route] = {}

    def broke(self, requirement: str, message: str, packet: Packet | None = None, **details: Any) -> None:
        evidence = [] if requirement in self.breaches else self._recent.leading_to(packet)
        self._record(evidence, requirement, message, packet, details)

    def later(self, requirement: str, message: str, packet: Packet, **details: Any) -> Callable[[], None]:
        return partial(self._record, self._recent.leading_to(packet), requirement, message, packet, details)

    def _record(
        self,
        evidence: list[tuple[Packet, Route]],
        requirement: str,
        message: str,
        packet: Packet | None,
        details: dict[str, Any],
    ) -> None:
        if requirement not in self.breaches:
            self._evidence.update(evidence)
            self._recent.kept += len(evidence)
            if packet and packet.crc_ok is False and not details:
                details = {"field": self._codec.wire.crc_field, "allowed": self._codec.right_crc(packet)}
        places = self._places.setdefault(requirement, [])
        if packet and len(places) < MAX_LISTED_FRAMES and (packet.port, packet.number) not in places:
            places.append((packet.port, packet.number))
        super().broke(requirement, message, packet, **details)

    @property
    def test_id(self) -> str:
        return f"{self.view.catalogue.protocol}/capture/{self.name}"

    def test(self, files: Sequence[str], strict: bool) -> Test:
        catalogue = self.view.catalogue
        test = {"id": self.test_id, "protocol": catalogue.protocol, "summary": f"What {self.name} sent."}
        test |= judged(self, catalogue, strict)
        if test["outcome"] == "not_judged":
            test["cause"] = next(iter(self.doubts.values()), "no rule could be decided from its packets")
        findings: Any = test["findings"]
        for finding in findings:
            finding["endpoint"] = self.name
            if places := self._places[finding["requirement"].partition("/")[2]]:
                first_file = places[0][0]
                finding["file"] = files[first_file]
                finding["frames"] = [number for file, number in places if file == first_file]
        return {**test, "frames": self.packets_sent}

    def trace(self, keep_payloads: bool = False) -> traces.Trace | None:
        if not self._evidence:
            return None
        # A trace knows frames by number alone, and each file counts its own. One that is blamed keeps its number.
        blamed = {places[0] for places in self._places.values() if places}
        ranked = sorted(self._evidence, key=lambda packet: (packet.port, packet.number) in blamed)
        kept = {packet.number: packet for packet in ranked}.values()
        entries = [
            {
                "kind": "frame",
                "time": packet.time,
                "number": packet.number,
                "from": "device" if self._evidence[packet].source in self.addresses else "peer",
                "port": packet.port,
                **_stored_frame(packet, keep_payloads),
            }
            for packet in sorted(kept, key=lambda packet: (packet.time, packet.number))
        ]
        protocol, readings = self.view.catalogue.protocol, dict(self.view.readings)
        return {
            "format": traces.FORMAT,
            "id": self.test_id,
            "protocol": protocol,
            "readings": readings,
            "payloads": KEPT if keep_payloads else REMOVED,
            "entries": entries,
        }


def _stored_frame(packet: Packet, keep_payload: bool) -> dict[str, Any]:
    frame = packet.raw if keep_payload else headers_only(packet.raw, packet)
    snapped = packet.snapped + len(packet.raw) - len(frame)
    return {"frame": frame.hex(), **({"snapped": snapped} if snapped else {})}
