"""Running one vector and drawing its outcome."""

import time
import traceback
import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from rdma_conformance.devices.base import DeviceHandle
from rdma_conformance.errors import DeviceError, NoReply
from rdma_conformance.judging.consequences import mark_consequences
from rdma_conformance.judging.findings import Test, breaks_a_must, ended_in_error, judged
from rdma_conformance.protocols.registry import protocol
from rdma_conformance.runner import real_time
from rdma_conformance.runner.background import Background, background_of
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.budget import LONG, USUAL, OverBudget
from rdma_conformance.runner.circumstances import circumstances_of
from rdma_conformance.runner.outcomes import Broken, NotJudged, Unsupported
from rdma_conformance.runner.playing import compare_memory, hold_to_profile, play
from rdma_conformance.spec.expressions import bind, names_in
from rdma_conformance.spec.profile import ROLES, Profile
from rdma_conformance.vectors import Vector, is_long, shown_by

ONLY_WITH_RESERVED_BITS = "it was broken only when the suite set the reserved bits of its packets"
_IN_DOUBT = ("fail", "warn", "not_judged")
_SILENT = "the device sent no packet, so nothing shows that it was alive"


@dataclass(frozen=True)
class Run:
    test: Test
    bench: Bench | None
    """None when the vector never started."""
    trouble: Exception | None = None
    """What cut it short, if anything did."""


def why_unsupported(vector: Vector, profile: Profile) -> str | None:
    """What keeps this profile from selecting the vector, if anything does."""
    if lacking := profile.lacks(ROLES if vector["role"] == "both" else [vector["role"]], vector["needs"]):
        return lacking
    if "when" in vector and not bind(vector["when"], profile.symbols):
        values = ", ".join(f"{name} is {profile.symbols[name]}" for name in sorted(names_in(vector["when"])))
        return f"the profile does not meet: {vector['when'].replace('$', '')} ({values})"
    return None


def seed_of(vector: Vector, run_seed: int) -> int:
    return int(vector.get("seed", zlib.crc32(f"{run_seed}/{vector['id']}".encode())))


def not_run(vector: Vector, outcome: str, cause: str) -> Test:
    return {
        **{key: vector[key] for key in ("id", "protocol", "summary")},
        "outcome": outcome,
        "cause": cause,
        "findings": [],
        "credits": [],
        "undecided": {f"{vector['protocol']}/{name}": cause for name in sorted(shown_by(vector))},
        "seconds": 0.0,
        "simulated_ns": 0,
        "frames": 0,
    }


def run_vector(
    vector: Vector, device: DeviceHandle, profile: Profile, *, strict: bool = False, seed: int = 0, logs: Path = Path()
) -> Run:
    """After a test that `ended_in_error` the device is in an unknown state, and should be started anew."""
    if cause := why_unsupported(vector, profile):
        return Run(not_run(vector, "unsupported", cause), None)
    if "requirements" in vector:
        profile = replace(profile, house_requirements=vector["requirements"])
    own_seed = seed_of(vector, seed)
    background = background_of(vector, own_seed, on_a_cable=bool(device.timing_error_ns))
    attempt = partial(_attempt, vector, device, profile, strict, own_seed, logs, background=background)
    run = attempt()
    if _declined_to_connect(run) and background != background.from_zero():
        # Other vectors judge whether a first sequence number can be set. This one still has its own point to show.
        background = background.from_zero()
        attempt = partial(attempt, background=background)
        run = attempt()
    if run.bench and run.bench.reserved_bits and run.test["outcome"] in _IN_DOUBT and not ended_in_error(run.test):
        plain = attempt(background=replace(background, reserved_bits=False))
        is_their_doing = breaks_a_must(run.test) and plain.test["outcome"] == "pass"
        return _blamed_on_reserved_bits(run, vector, strict) if is_their_doing else plain
    if real_time.longer_timers_may_help(run.test):
        with_long_timers = partial(attempt, background=replace(background, long_timers=True))
        if (again := with_long_timers()).test["outcome"] != "unsupported":
            attempt, run = with_long_timers, again
    if device.timing_error_ns and run.test["findings"] and not ended_in_error(run.test):
        return _confirmed(run, attempt, vector, strict)
    return run


def _declined_to_connect(run: Run) -> bool:
    if not run.bench or run.trouble or run.test["findings"]:
        return False
    return "connect" in run.bench.watch.tally.asked and not run.bench.watch.tally.taken["connect"]


def _blamed_on_reserved_bits(run: Run, vector: Vector, strict: bool) -> Run:
    """The vector passes without them, so the one clause that is broken is the one that has them ignored."""
    assert run.bench and run.bench.protocol.reserved_bits
    ledger, requirement = run.bench.ledger, run.bench.protocol.reserved_bits.requirement
    first = next(iter(ledger.breaches.values()))
    for name in list(ledger.breaches):
        ledger.withdraw(name, ONLY_WITH_RESERVED_BITS)
    message = f"only when the suite sets the reserved bits of its packets: {first.message}"
    ledger.breaches[requirement] = replace(first, requirement=requirement, message=message)
    return Run(run.test | _from_ledger(vector, run.bench, strict), run.bench)


def _confirmed(run: Run, attempt: Callable[[], Run], vector: Vector, strict: bool) -> Run:
    """In real time, only what is broken at every attempt stands."""
    broken = real_time.broken_in(run.test)
    for _ in range(real_time.ATTEMPTS - 1):
        again = attempt()
        if ended_in_error(again.test):
            return again
        if not (broken := broken & real_time.broken_in(again.test)):
            cause = f"it broke {run.test['findings'][0]['requirement']}, but not at every attempt in real time"
            return Run(run.test | not_run(vector, "not_judged", cause), run.bench)
    assert run.bench
    for name in real_time.broken_in(run.test) - broken:
        run.bench.ledger.withdraw(name.partition("/")[2], "it was not broken at every attempt in real time")
    return Run(run.test | _from_ledger(vector, run.bench, strict), run.bench)


def _attempt(
    vector: Vector,
    device: DeviceHandle,
    profile: Profile,
    strict: bool,
    own_seed: int,
    logs: Path,
    background: Background,
) -> Run:
    started = time.perf_counter()
    bench = Bench(protocol(profile.protocol), device, profile, own_seed, LONG if is_long(vector) else USUAL, background)
    trouble = None
    try:
        bench.reset(vector["id"], str(logs), own_seed)
        test = _judge(vector, bench, strict)
    except Exception as error:
        trouble, test = error, _after_trouble(vector, bench, strict, error)
    test |= {"seconds": round(time.perf_counter() - started, 4), "simulated_ns": bench.now}
    test |= {"frames": bench.watch.frames} | ({} if bench.epoch is None else {"epoch": bench.epoch})
    if test["outcome"] in ("pass", "warn", "fail"):
        test["circumstances"] = circumstances_of(bench)
    if contradiction := bench.broken_promise or bench.link_rate.contradiction:
        test["contradiction"] = contradiction
    if bench.broken_promise or bench.declined_mandatory_work:
        test["declined"] = "promised" if bench.broken_promise else "mandatory"
    if isinstance(trouble, NoReply):
        test["timed_out"] = True
    return Run(test, bench, trouble)


def _judge(vector: Vector, bench: Bench, strict: bool) -> Test:
    stopped: tuple[str, str] | None = None
    try:
        play(vector, bench)
    except (Unsupported, NotJudged, Broken) as reason:
        hold_to_profile(reason, bench)
        is_unsupported = isinstance(reason, Unsupported)
        stopped = ("unsupported", str(reason)) if is_unsupported else ("not_judged", _at_step(bench, reason))
    bench.ledger.step = None
    compare_memory(bench)
    bench.watch.rules.finish(bench.now)
    doubt = real_time.timing_doubt(vector, bench) if bench.timing_error_ns else None
    if doubt and real_time.withdraw_breaches(bench, doubt):
        stopped = "not_judged", doubt.reason
    test = _from_ledger(vector, bench, strict)
    if not bench.watch.packets_sent:
        test["credits"] = []
        stopped = stopped or ("not_judged", _SILENT)
    if not test["credits"]:
        stopped = stopped or (
            "not_judged",
            next(iter(test["undecided"].values()), "no check applied to what the device did"),
        )
    if not stopped:
        return test
    if not test["findings"]:
        return not_run(vector, *stopped)
    # Findings must not hide that the rest was not judged.
    return test | {"cause": stopped[1]} if stopped[0] == "not_judged" else test


def _from_ledger(vector: Vector, bench: Bench, strict: bool) -> Test:
    catalogue, ledger = bench.profile.catalogue, bench.ledger
    for name in sorted(shown_by(vector)):
        ledger.undecided(name, "the vector stopped at an earlier step")
    test = {key: vector[key] for key in ("id", "protocol", "summary")} | judged(ledger, catalogue, strict, bench.codec)
    if test["findings"]:
        unreadable = {packet.number for packet in bench.received if packet.problem or packet.crc_ok is False}
        mark_consequences(test["findings"], unreadable)
        test |= {} if bench.watch.packets_sent else {"silent": True}
    return test


def _after_trouble(vector: Vector, bench: Bench, strict: bool, error: Exception) -> Test:
    """The vector was cut short. That blames no requirement and credits none, but what had failed by then stands."""
    failure = _failure_so_far(vector, bench, strict)
    if isinstance(error, DeviceError | OverBudget):
        cause = str(error) if isinstance(error, DeviceError) else _at_step(bench, error)
        if failure and not bench.timing_error_ns:  # In real time it would have to be confirmed.
            return failure | {"cause": cause, "cut_short": True}
        return not_run(vector, "error", cause)
    # A step can trip over a packet that the rules have already blamed, or over silence.
    if failure and breaks_a_must(failure):
        return failure
    if bench.now and not bench.watch.packets_sent:
        return not_run(vector, "not_judged", _SILENT)
    cause = _at_step(bench, f"a fault in the vector or the suite, for which the device is not blamed: {error!r:.300}")
    return not_run(vector, "error", cause) | {"stderr": "".join(traceback.format_exception(error, limit=-6))}


def _failure_so_far(vector: Vector, bench: Bench, strict: bool) -> Test | None:
    ledger, known = bench.ledger, bench.profile.catalogue.requirements
    if not known.keys() >= {*ledger.breaches, *ledger.doubts, *ledger.credits()}:
        return None  # A misspelt id, which may be the very trouble.
    if bench.timing_error_ns:
        real_time.withdraw_breaches(bench, real_time.Doubt("the vector was cut short"))
    test = _from_ledger(vector, bench, strict)
    return test | {"credits": []} if test["outcome"] == "fail" else None


def _at_step(bench: Bench, reason: object) -> str:
    return f"{bench.ledger.step}: {reason}" if bench.ledger.step else str(reason)
