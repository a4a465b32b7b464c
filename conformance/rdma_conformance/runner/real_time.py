"""What a run on real interfaces can decide.

There the order of events is true, but the device's own clock ran on while the suite's stood still. A device that only
answers cannot tell. One that asks can: its timers fire, and its round-trip times are the host's.
"""

from dataclasses import replace

from rdma_conformance.judging.findings import Test
from rdma_conformance.judging.history import FrameEntry, OperationEntry
from rdma_conformance.judging.ledger import Ledger
from rdma_conformance.judging.watch import Watch
from rdma_conformance.runner.bench import Bench
from rdma_conformance.vectors import Vector

ATTEMPTS = 3
"""A failure stands only if it comes this many times in a row."""
_ANY_TIME_NS = 1 << 50


def timing_doubt(vector: Vector, bench: Bench) -> str | None:
    """Why this vector's course may have been the host's doing and not the device's, if it may."""
    if lost := bench.frames_lost():
        return f"the host dropped {lost:,} frames"
    error = f"the host keeps time only to {bench.timing_error_ns / 1000:,.0f} µs"
    if "timed" in vector.get("tags", ()):
        return f"{error}, too coarse for this vector"
    if vector["role"] != "responder" or _has_initiated(bench):
        return f"{error}, and the device's timers and windows follow real time"
    return None


def _has_initiated(bench: Bench) -> bool:
    """Whether it was told to send, or sent data that awaits an acknowledgment, such as a read's response."""
    data_header = bench.profile.catalogue.sections["framing"]["traffic"]["data_header"] + "."
    told = not bench.watch.tally.asked.isdisjoint(("post_send", "control"))
    return told or any(name.startswith(data_header) for packet in bench.received for name in packet.fields)


def withdraw_breaches(bench: Bench, doubt: str) -> bool:
    """Keep only those that the frames show whatever their times. Returns whether any other was found."""
    ledger = bench.ledger
    timeless = _broken_by_frames_alone(bench) if ledger.breaches else set()
    withdrawn = ledger.breaches.keys() - timeless
    for name in withdrawn:
        ledger.withdraw(name, doubt)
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
