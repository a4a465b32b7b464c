"""What a run on real interfaces can decide.

There the order of events is true, but the device's own clock ran on while the suite's stood still. A device that only
answers cannot tell. One that asks can: its timers fire, and its round-trip times are the host's. So a requester's
breach stands in two cases. Either the frames show it whatever their times. Or its requirement rests on order and
content alone, and no timer can have expired, because each was off or longer than the whole vector took.
Where a timer may have, the vector is played again with the longest timers that the device has.
"""

from dataclasses import replace
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

from rdma_conformance.judging.findings import Test
from rdma_conformance.judging.history import FrameEntry, OperationEntry
from rdma_conformance.judging.ledger import Ledger
from rdma_conformance.judging.watch import Watch
from rdma_conformance.runner.bench import Bench
from rdma_conformance.vectors import Vector

ATTEMPTS = 3
"""A failure stands only if it comes this many times in a row."""
_TIMER_MAY_HAVE_EXPIRED = "a timer of the device may have expired while the suite was slow"
_ANY_TIME_NS = 1 << 50


class Doubt(NamedTuple):
    """Why a vector's course may have been the host's doing and not the device's."""

    reason: str
    spares: tuple[str, ...] = ()
    """Patterns of the requirements that it does not touch."""


def timing_doubt(vector: Vector, bench: Bench) -> Doubt | None:
    if lost := bench.frames_lost():
        return Doubt(f"the host dropped {lost:,} frames")
    error, tags = f"the host keeps time only to {bench.timing_error_ns / 1000:,.0f} µs", vector.get("tags", ())
    if "timed" in tags:
        return Doubt(f"{error}, too coarse for this vector")
    if vector["role"] == "responder" and not _has_initiated(bench):
        return None
    if "untimed" in tags or _shortest_timer_ns(bench) > bench.real_ns():
        by_order = tuple(bench.protocol.real_time.by_order)
        return Doubt(f"{error}, and the device's windows and pace follow real time", by_order)
    return Doubt(f"{error}, and {_TIMER_MAY_HAVE_EXPIRED}")


def longer_timers_may_help(test: Test) -> bool:
    return str(test.get("cause")).endswith(_TIMER_MAY_HAVE_EXPIRED)


def _shortest_timer_ns(bench: Bench) -> int:
    """Under any of the settings that a QP has had."""
    entries = bench.profile.catalogue.names["settings"]
    device: dict[str, Any] = {name: entry["default"] for name, entry in entries.items() if "default" in entry}
    qps: dict[str, dict[str, Any]] = {}
    timers = []
    for op in (entry.op for entry in bench.watch.history if isinstance(entry, OperationEntry)):
        if op["op"] in ("configure", "connect"):
            (qps.setdefault(op["qp"], {}) if "qp" in op else device).update(op.get("settings", {}))
            timers += [bench.protocol.real_time.shortest_timer_ns(bench.profile, device | own) for own in qps.values()]
    return min(timers, default=0)


def _has_initiated(bench: Bench) -> bool:
    """Whether it was told to send, or sent data that awaits an acknowledgment, such as a read's response."""
    data_header = bench.profile.catalogue.sections["framing"]["traffic"].get("data_header")
    told = not bench.watch.tally.asked.isdisjoint(("post_send", "control"))
    return told or any(name.startswith(f"{data_header}.") for packet in bench.received for name in packet.fields)


def withdraw_breaches(bench: Bench, doubt: Doubt) -> bool:
    """Keep those that the doubt spares, or the frames show whatever their times. Returns whether there were others."""
    ledger = bench.ledger
    doubted = {name for name in ledger.breaches if not any(fnmatchcase(name, pattern) for pattern in doubt.spares)}
    withdrawn = doubted - _broken_by_frames_alone(bench) if doubted else doubted
    for name in withdrawn:
        ledger.withdraw(name, doubt.reason)
    return bool(withdrawn)


def broken_in(test: Test) -> set[str]:
    return {finding["requirement"] for finding in test["findings"]}


def _broken_by_frames_alone(bench: Bench) -> set[str]:
    """As a capture with gaps and a useless clock would be judged."""
    history, ledger = bench.watch.history, Ledger()
    operations = (entry.op for entry in history if isinstance(entry, OperationEntry))
    settings = {name: value for op in operations for name, value in op.get("settings", {}).items()}
    view = replace(
        bench.watch.rules.view, complete=False, at_endpoint=False, timing_error_ns=_ANY_TIME_NS, site=settings
    )
    watch = Watch(bench.protocol.rules(view, ledger), history=0, codec=bench.codec)
    for entry in history:
        if isinstance(entry, FrameEntry):
            (watch.sent if entry.sender == "device" else watch.delivered)(entry.frame, entry.port, entry.time)
    watch.rules.finish(bench.now)
    return set(ledger.breaches)
