"""Playing a vector's steps on the bench, and writing what each of them shows to the ledger."""

from typing import Any

from rdma_conformance.judging.history import StepEntry, Tally
from rdma_conformance.runner.bench import FIRMWARE_NS, Bench
from rdma_conformance.runner.outcomes import Broken, Declined, NotJudged, Unobserved, Unsupported
from rdma_conformance.runner.own_steps import steps_for
from rdma_conformance.runner.promises import queue_may_be_full, was_mandatory, was_promised
from rdma_conformance.spec.catalogue import Requirement
from rdma_conformance.spec.expressions import bind
from rdma_conformance.vectors import Vector


def play(vector: Vector, bench: Bench) -> None:
    """Raises the outcome of a step that stops the vector and blames nothing."""
    steps, symbols = steps_for(vector), dict(bench.profile.symbols)
    for number, step in enumerate(vector["steps"], 1):
        bench.ledger.step = f"step {number}, {step['step']}"
        arguments = bench.background.defaults_of(step["step"]) | bind(step["arguments"], symbols)
        bench.watch.history.append(StepEntry(bench.now, number, step["step"], arguments))
        timers_too_fine = bench.timers_too_fine
        try:
            value = steps[step["step"]](bench, **arguments)
        except Unobserved as reason:
            for name in step.get("shows", ()):
                bench.ledger.undecided(name, str(reason))
        except Broken as broken:
            if queue_may_be_full(broken, bench.watch.tally):
                raise NotJudged(f"the device's queue may be too short for this vector: {broken}") from None
            hold_to_profile(broken, bench)
            _blame(step, broken, bench)
            if not step.get("go_on"):
                return
        else:
            if "save" in step:
                symbols[step["save"]] = value
            _credit(step, bench, measurable=bench.timers_too_fine == timers_too_fine)
    bench.call_many()
    if not (bench.watch.packets_sent or bench.ledger.breaches):
        # The last step may have ended on an event or a completion that came ahead of the first packet.
        bench.settle(FIRMWARE_NS, lambda: bench.watch.packets_sent)


def hold_to_profile(outcome: Exception, bench: Bench) -> None:
    """Note it if a step ended because the device declined what its profile promises, or what every device owes."""
    if isinstance(outcome, Declined) and was_promised(outcome, bench.profile, bench.watch.tally):
        bench.broken_promise = bench.broken_promise or str(outcome)
    elif isinstance(outcome, Declined) and was_mandatory(outcome, bench.profile):
        bench.declined_mandatory_work = True


def compare_memory(bench: Bench) -> None:
    for region in bench.memory.regions.values():
        requirement = region.blame or bench.protocol.stray_write
        try:
            region.expect_no_stray_change()
        except (Declined, Unsupported) as reason:
            hold_to_profile(reason, bench)
            bench.ledger.undecided(requirement, str(reason))
        except Broken as broken:
            _record(requirement, broken, bench)
        else:
            bench.ledger.held(requirement)


def _credit(step: dict[str, Any], bench: Bench, measurable: bool) -> None:
    for name in step.get("shows", ()):
        if measurable:
            bench.ledger.held(name)
        else:
            bench.ledger.undecided(name, "it depends on a timer that is too short for the host to measure")


def _blame(step: dict[str, Any], broken: Broken, bench: Bench) -> None:
    """Blame what the step shows and what binds this device. Not taking up a MAY is no breach."""
    if "shows" not in step:
        raise broken
    shown = [bench.profile.catalogue.requirements[name] for name in step["shows"]]
    binding = [item for item in shown if not bench.profile.exemption(item) and _is_taken_up(item, bench.watch.tally)]
    for requirement in binding:
        _record(requirement.id, broken, bench)
    if not binding and not step.get("go_on"):
        raise Unsupported(bench.profile.exemption(shown[0]) or f"the device does not implement this option: {broken}")


def _is_taken_up(requirement: Requirement, tally: Tally) -> bool:
    return requirement.level != "may" or bool(requirement.needs) or (requirement.is_a_setting and not tally.declined)


def _record(requirement: str, broken: Broken, bench: Bench) -> None:
    details = {"allowed": broken.allowed, "actual": broken.actual}
    message = f"{broken}{bench.assumption}"
    bench.ledger.broke(requirement, message, broken.packet, field=broken.field, time=bench.now, **details)
