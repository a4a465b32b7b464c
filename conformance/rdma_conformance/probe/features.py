"""Finding a device's roles and features. It loses one only by declining it, never by getting it wrong."""

from functools import partial

from rdma_conformance.devices.base import Op
from rdma_conformance.errors import DeviceError
from rdma_conformance.judging.history import OperationEntry, Tally
from rdma_conformance.probe.subject import Subject, varied
from rdma_conformance.probe.values import Value, with_value
from rdma_conformance.protocols.registry import steps_of
from rdma_conformance.runner.outcomes import Broken, Lacking, NotJudged, Unsupported
from rdma_conformance.runner.promises import was_promised
from rdma_conformance.spec.profile import Profile
from rdma_conformance.vectors import Vector, shown_by

_VECTORS_TRIED = 6
_FIRST_STEP = {"requester": ("post", "post_send"), "responder": ("prepare", "register")}
"""For each role, the core step that begins its work, and the operation that a device without the role declines."""


def find_role(role: str, subject: Subject, known: Profile, declared: Profile) -> Value:
    steps, (step, operation) = steps_of(known.protocol), _FIRST_STEP[role]
    try:
        bench = subject.bench(with_value(known, "roles", role, True))
        steps["connect"](bench)
        steps[step](bench)
        bench.call_many()
    except (Broken, NotJudged, Unsupported, DeviceError) as reason:
        if isinstance(reason, DeviceError):
            subject.stop()
        if isinstance(reason, Lacking) and reason.op["op"] == operation:
            return Value("roles", role, False, f"The device answered: {reason}.", role in declared.roles)
        return Value("roles", role, None, f"The experiment failed: {reason}.")
    return Value("roles", role, True, f"The device accepted {operation} for a write.")


def find_feature(name: str, subject: Subject, known: Profile, declared: Profile) -> Value:
    assumed = with_value(known, "features", name, True)
    is_own = partial(_is_promised_only_by, assumed, with_value(known, "features", name, False))
    passed, failed, accepted, unsupported = None, None, None, None
    declined = []
    for vector in varied(vectors_about(name, subject, known), assumed, _VECTORS_TRIED):
        run = subject.run(vector, assumed)
        history = run.bench.watch.history if run.bench else ()
        operations = [entry for entry in history if isinstance(entry, OperationEntry)]
        if run.test.get("declined") == "promised" and any(
            is_own(item.op) for item in operations if "error" in item.result
        ):
            answer = f"The device answered: {run.test['contradiction']}."
            return Value("features", name, False, answer, name in declared.features)
        if run.test["outcome"] != "pass" and not (passed or accepted):
            accepted = next(
                (item.op["op"] for item in operations if "error" not in item.result and is_own(item.op)), None
            )
        if run.test["outcome"] == "pass":
            passed = passed or vector["id"]
        elif run.test["outcome"] == "unsupported":
            unsupported = unsupported or run.test["cause"]
            declined.append(any(item.result.get("error") == "unsupported" for item in operations))
        else:
            failed = failed or vector["id"]
    if passed:
        return Value("features", name, True, f"The device passed {passed}.")
    if accepted:
        return Value("features", name, True, f"The device accepted it in {accepted}.")
    if failed:
        return Value("features", name, None, f"The device lacks it or has it wrong, since it did not pass {failed}.")
    if declined and all(declined) and name not in known.features:
        return Value("features", name, False, f"The device declined each vector that was tried: {unsupported}.")
    return Value("features", name, None, f"It could not be tried: {unsupported or 'no vector that fits needs it'}.")


def vectors_about(feature: str, subject: Subject, known: Profile) -> list[Vector]:
    owed = {name for name, requirement in known.catalogue.requirements.items() if feature in requirement.needs}
    needing = [vector for vector in subject.vectors if feature in vector["needs"]]
    return needing or [vector for vector in subject.vectors if owed & shown_by(vector)]


def _is_promised_only_by(assumed: Profile, without: Profile, op: Op) -> bool:
    asked = Lacking()
    asked.op = op
    return was_promised(asked, assumed, Tally()) and not was_promised(asked, without, Tally())
