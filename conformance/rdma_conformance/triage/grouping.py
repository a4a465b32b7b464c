"""Gathering findings by their likely cause.

A test's first finding and what comes with it are an *incident*. Incidents that begin with the same requirement are a
*symptom*. Symptoms that resemble each other enough are taken for one cause.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from rdma_conformance.judging.consequences import Consequences, origin_of
from rdma_conformance.judging.findings import Finding, Test
from rdma_conformance.triage.suspicion import RARE_SHARE, Suspicion
from rdma_conformance.vectors import is_house, scenario_of

_RESEMBLANCE = {
    "requirement": 1.0,
    "message": 0.9,
    "field": 0.8,
    "scenario": 1.0,
    "circumstance": 0.9,
    "subject": 0.9,
    "section": 0.7,
    "step": 0.25,
    "chapter": 0.15,
    "role": 0.1,
    "standstill": 1.0,
}
"""What it counts that two symptoms have such a trait in common. A subject is the second part of a vector's id.

A standstill is a run in which something never comes in very many tests. Each of them blames what it was written for.
"""
_ENOUGH = 1.0
_TYPICAL_SHARE = 0.3
"""A trait belongs to a symptom if this share of its incidents has it."""
_MANY_SCENARIOS = 10
"""A symptom that shows in so many shares a scenario with another by chance."""
_MESSAGE_WORDS = 6
_CHANCE = 0.05
"""A circumstance counts if few tests have it, and chance would seldom put it in all incidents of a symptom."""
_WIDESPREAD_TESTS, _WIDESPREAD_SHARE = 10, 0.15
_MOSTLY = 8
"""So many times as often."""
_STANDSTILL_TESTS, _STANDSTILL_SHARE = 50, 0.3

_Trait = tuple[str, str]


class Incident(NamedTuple):
    test: int
    """Its place in the list of tests."""
    findings: list[Finding]


@dataclass
class Group:
    requirement: str
    """The one whose breach explains the group best."""
    score: float
    """How strongly the run points to that requirement."""
    incidents: list[Incident]


def group_by_cause(tests: Sequence[Test], wanted: Callable[[Finding], object]) -> list[Group]:
    """Each finding that is `wanted` is in exactly one group, and the likeliest cause comes first.

    Passing tests are evidence, so give them too.
    """
    consequences = Consequences(tests)
    judged = [test for test in tests if test.get("credits") or test["findings"]]
    widespread = {
        name
        for name, count in consequences.broken.items()
        if count >= max(_WIDESPREAD_TESTS, _WIDESPREAD_SHARE * len(judged))
    }
    symptoms: dict[str, list[Incident]] = defaultdict(list)
    independent = _independent_fields(tests)
    for index, test in enumerate(tests):
        for findings in _incidents(test, list(filter(wanted, test["findings"])), widespread, independent):
            symptoms[consequences.damage_behind_silence(test) or findings[0]["requirement"]].append(
                Incident(index, findings)
            )
    usual = Counter(text for test in judged for text in test.get("circumstances", ()))
    rare = {text: count / len(judged) for text, count in usual.items() if count <= RARE_SHARE * len(judged)}
    traits = {name: _typical_traits(incidents, tests, rare) for name, incidents in symptoms.items()}
    for name in _in_a_standstill(symptoms, tests, judged):
        traits[name].add(("standstill", name.partition("/")[0]))
    suspicion, groups = Suspicion(tests, consequences), []
    for names in _clusters(traits, independent):
        incidents = sorted((incident for name in names for incident in symptoms[name]), key=lambda item: item.test)
        sightings = ((tests[item.test], finding) for item in incidents for finding in item.findings)
        groups.append(Group(*suspicion.likeliest(sightings), incidents))
    return sorted(groups, key=lambda group: -group.score)


def _independent_fields(tests: Sequence[Test]) -> set[tuple[str, str]]:
    """Pairs of requirements with different wrong fields, of which the second mostly breaks without the first."""
    leading = Counter(test["findings"][0]["requirement"] for test in tests if test["findings"])
    together = Counter(
        (first["requirement"], later["requirement"])
        for test in tests
        for first in test["findings"][:1]
        for later in test["findings"][1:]
        if "field" in first and "field" in later and first["field"] != later["field"] and "follows_from" not in later
    )
    return {pair for pair, count in together.items() if leading[pair[1]] >= _MOSTLY * count}


def _incidents(
    test: Test, findings: list[Finding], widespread: set[str], independent: set[tuple[str, str]]
) -> Iterator[list[Finding]]:
    """Two faults can meet in one test, most of all if one shows nearly everywhere. Neither may hide the other."""
    while findings:
        first, *later = findings
        apart = [item for item in later if (first["requirement"], origin_of(item, test)["requirement"]) in independent]
        if first["requirement"] in widespread and not first.get("unreadable"):
            apart = [item for item in later if item in apart or origin_of(item, test).get("step") != first.get("step")]
        elif first["fails"]:
            # Failures are listed before warnings, so a warning that is everywhere comes later without following.
            apart = [item for item in later if item in apart or _is_unrelated_warning(item, widespread)]
        yield [finding for finding in findings if not any(finding is other for other in apart)]
        findings = apart


def _is_unrelated_warning(finding: Finding, widespread: set[str]) -> bool:
    return finding["requirement"] in widespread and not finding["fails"] and "follows_from" not in finding


def _in_a_standstill(symptoms: dict[str, list[Incident]], tests: Sequence[Test], judged: list[Test]) -> list[str]:
    """The symptoms of vectors that blame no frame, if together they are widespread."""
    frameless = {
        name: len(incidents)
        for name, incidents in symptoms.items()
        if all("frame" not in item.findings[0] and "circumstances" in tests[item.test] for item in incidents)
    }
    is_widespread = sum(frameless.values()) >= max(_STANDSTILL_TESTS, _STANDSTILL_SHARE * len(judged))
    return list(frameless) if is_widespread else []


def _typical_traits(incidents: list[Incident], tests: Sequence[Test], rare: dict[str, float]) -> set[_Trait]:
    telling = {text for text, share in rare.items() if share ** len(incidents) <= _CHANCE}
    counts = Counter(trait for item in incidents for trait in set(_traits(item, tests[item.test], telling)))
    least = {"circumstance": len(incidents), "scenario": 1}
    traits = {trait for trait, count in counts.items() if count >= least.get(trait[0], _TYPICAL_SHARE * len(incidents))}
    scenarios = {trait for trait in traits if trait[0] == "scenario"}
    return traits if len(scenarios) < _MANY_SCENARIOS else traits - scenarios


def _traits(incident: Incident, test: Test, rare: set[str]) -> Iterable[_Trait]:
    first, protocol = incident.findings[0], test["protocol"]
    yield from (("requirement", finding["requirement"]) for finding in incident.findings)
    if "circumstances" not in test or is_house(first["requirement"]):
        return  # It is no vector of the suite, so the rest says little.
    role, subject, *_ = *scenario_of(test["id"]).split("/")[1:], ""
    yield from (("circumstance", f"{protocol}/{text}") for text in test["circumstances"] if text in rare)
    found = {
        "message": _ending_of(first["message"]),
        "field": first.get("field"),
        "scenario": scenario_of(test["id"]),
        "subject": f"{role}/{subject}",
        "section": first["section"],
        "step": first.get("step", "").partition(", ")[2],
        "chapter": first["section"].partition(".")[0],
        "role": role,
    }
    yield from ((kind, f"{protocol}/{value}") for kind, value in found.items() if value)


def _ending_of(message: str) -> str:
    """A message begins with the packet or the work that it is about, and ends with what is wrong."""
    return " ".join(re.sub(r"\([^)]*\)|'[^']*'|\d+", "", message).split()[-_MESSAGE_WORDS:])


def _clusters(traits: dict[str, set[_Trait]], independent: set[tuple[str, str]]) -> list[list[str]]:
    cluster_of = {name: [name] for name in traits}
    for one, other in combinations(traits, 2):
        shared = {kind for kind, _ in traits[one] & traits[other]}
        if cluster_of[one] is not cluster_of[other] and sum(_RESEMBLANCE[kind] for kind in sorted(shared)) >= _ENOUGH:
            joined = cluster_of[one] + cluster_of[other]
            if not any(first in joined and later in joined for first, later in independent):
                cluster_of |= dict.fromkeys(joined, joined)
    return list({id(names): names for names in cluster_of.values()}.values())
