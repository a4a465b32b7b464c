"""Finding which of a few legal alternatives a device follows: a reading, a fixed choice, an allowance.

An alternative is ruled out by a vector that the device fails under it, and passes under another. Where that leaves
several, a reading may still have been observed, or be the only one that a passing vector is written for.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from rdma_conformance.judging.findings import Test
from rdma_conformance.probe.features import vectors_about
from rdma_conformance.probe.parameters import measurements_of
from rdma_conformance.probe.subject import Subject, varied
from rdma_conformance.probe.values import Kind, Value, value_in, with_value
from rdma_conformance.protocols.registry import probes_of
from rdma_conformance.spec.catalogue import ANY_READING, Catalogue
from rdma_conformance.spec.profile import Profile
from rdma_conformance.vectors import Vector, matches_id, shown_by

_VECTORS_TRIED = 6
_PLAIN_VECTORS = 3
_WITNESSES = 2
_BROKEN = ("fail", "warn", "not_judged")


class Choice(NamedTuple):
    kind: Kind
    name: str
    alternatives: Sequence[Any]


def choices_of(catalogue: Catalogue) -> Iterator[Choice]:
    measured = {measurement.parameter for measurement in measurements_of(catalogue.protocol)}
    for name, entry in catalogue.interpretations.items():
        if len(entry["readings"]) > 1:
            yield Choice("interpretations", name, list(entry["readings"]))
    for name, entry in catalogue.names["parameters"].items():
        if "choices" in entry and name not in measured:
            yield Choice("parameters", name, entry["choices"])
    for name in probes_of(catalogue.protocol).allowances:
        yield Choice("features", name, [False, True])


def find_choice(
    choice: Choice, subject: Subject, known: Profile, declared: Profile, further: Sequence[Vector]
) -> Value:
    """The `further` vectors are tried besides those that are about the choice."""
    kind, name, alternatives = choice
    trials = [
        {value: subject.test(vector, with_value(known, kind, name, value)) for value in alternatives}
        for vector in [*further, *varied(_vectors_about(choice, subject, known), known, _VECTORS_TRIED)]
    ]
    ruled_out: dict[Any, str] = {}
    for tests in trials:
        if any(test["outcome"] == "pass" for test in tests.values()):
            ruled_out = {value: test["id"] for value, test in tests.items() if test["outcome"] in _BROKEN} | ruled_out
    if kind == "features":  # An allowance excuses a bug as well as a design, so only the vendor can claim it.
        hint = f"The device passes {ruled_out.get(False)} only with it. List it only if the design means that."
        return Value(kind, name, None, hint if False in ruled_out else "No vector that was tried calls for it.")
    left = [value for value in alternatives if value not in ruled_out]
    if not left:
        return Value(kind, name, None, f"No alternative fits both {' and '.join(list(ruled_out.values())[:2])}.")
    contradicts = value_in(declared, kind, name) in ruled_out
    if len(left) == 1 or value_in(known, kind, name) in ruled_out:
        evidence = f"Otherwise the device does not pass {next(iter(ruled_out.values()))}."
        return Value(kind, name, left[0], evidence, contradicts)
    shown = dict(_signs_of_readings(name, trials, subject))
    if len(shown) == 1 and (reading := next(iter(shown))) in left:
        return Value(kind, name, reading, shown[reading], contradicts)
    alike = ", ".join(map(str, left))
    return Value(kind, name, None, f"No vector that was tried rules out any of these: {alike}.")


def _signs_of_readings(name: str, trials: Sequence[Mapping[Any, Test]], subject: Subject) -> Iterator[tuple[Any, str]]:
    """Readings that the device showed, each with the evidence in words."""
    for tests in trials:
        for test in tests.values():
            seen = (reading for other, reading in test.get("readings", ()) if other == name)
            yield from ((reading, f"The device showed it in {test['id']}.") for reading in seen)
    # Some vectors are written for the stricter reading only. The device has to pass every one of those.
    taken = [{value: test for value, test in tests.items() if test["outcome"] != "unsupported"} for tests in trials]
    alone = [next(iter(tests.items())) for tests in taken if len(tests) == 1]
    for_one = [(value, test) for value, test in alone if name in subject.texts[test["id"]]]
    if all(test["outcome"] == "pass" for _, test in for_one):
        yield from ((value, f"The device passes {test['id']}, which needs this.") for value, test in for_one)


def witnesses_among(survey: Sequence[tuple[Vector, Test]], choice: Choice, known: Profile) -> list[Vector]:
    """The first vectors that observed a reading, or in which a requirement held that rests on the choice."""
    resting = [item.full_id for item in known.catalogue.requirements.values() if choice.name in item.interpretations]
    observing = [vector for vector, test in survey if any(name == choice.name for name, _ in test.get("readings", ()))]
    crediting = [[vector for vector, test in survey if name in test["credits"]] for name in resting]
    return [vector for vectors in (observing, *crediting) for vector in vectors[:_WITNESSES]]


def plain_vectors(subject: Subject, known: Profile, each_role: int) -> list[Vector]:
    return [
        vector
        for role in sorted(known.roles)
        for vector in varied((item for item in subject.vectors if item["role"] == role), known, each_role)
    ]


def get_through(subject: Subject, known: Profile) -> Profile:
    """With the wrong UDP port or CRC order nothing works, so such choices are guessed before all else.

    A guess is kept only if the plainest vectors then pass.
    """
    plain = plain_vectors(subject, known, _PLAIN_VECTORS)

    def score(profile: Profile) -> tuple[int, int]:
        tests = [subject.test(vector, profile) for vector in plain]
        troubled = sum(test["outcome"] in ("fail", "not_judged", "error") for test in tests)
        return -troubled, sum(len(test["credits"]) - len(test["findings"]) for test in tests)

    best, best_score = known, score(known)
    for kind, name, alternatives in choices_of(known.catalogue):
        if best_score[0] and kind == "interpretations" and best.readings[name] != ANY_READING:
            for value in [other for other in alternatives if other != best.readings[name]]:
                if (guessed := score(guess := with_value(best, kind, name, value))) > best_score:
                    best, best_score = guess, guessed
    return known if best_score[0] else best


def _vectors_about(choice: Choice, subject: Subject, known: Profile) -> list[Vector]:
    """Those that name the choice, then those that judge a requirement which rests on it, then those of its section."""
    kind, name, _ = choice
    catalogue = known.catalogue
    if glob := probes_of(known.protocol).witnesses.get(name):
        return [vector for vector in subject.vectors if matches_id(glob, vector["id"])]
    if kind == "features":
        named = [vector for vector in subject.vectors if f"$has_{name}" in subject.texts[vector["id"]]]
        return named + vectors_about(name, subject, known)
    entry = catalogue.interpretations[name] if kind == "interpretations" else catalogue.names["parameters"][name]
    requirements = catalogue.requirements.values()
    resting = {item.id for item in requirements if name in item.interpretations}
    nearby = {item.id for item in requirements if item.section == entry.get("section")}
    return [
        *(vector for vector in subject.vectors if name in subject.texts[vector["id"]]),
        *(vector for ids in (resting, nearby) for vector in subject.vectors if ids & shown_by(vector)),
    ]
