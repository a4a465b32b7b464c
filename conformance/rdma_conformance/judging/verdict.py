"""From tests to results.json: each requirement's outcome, the gate's verdict and the claim of conformance."""

import sys
import time
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

from rdma_conformance import __version__
from rdma_conformance.judging.consequences import Consequences
from rdma_conformance.judging.findings import (
    Test,
    breaks_a_must,
    broke_a_promise,
    ended_in_error,
    is_unjudged_house_test,
)
from rdma_conformance.spec import catalogue as catalogues
from rdma_conformance.spec.catalogue import Catalogue, Requirement
from rdma_conformance.spec.profile import ROLES, Profile
from rdma_conformance.vectors import is_house, load_vectors
from rdma_conformance.words import plural

FORMAT = 1
EXIT_CODES = {"pass": 0, "fail": 1, "incomplete": 3}
FILTERED = "the run did not take all of the suite's vectors"
JUDGED = ("pass", "warn", "fail", "known")

Results = dict[str, Any]


class Heading:
    """Made when a command starts, it gives the members of results.json that say what was run and when."""

    def __init__(self) -> None:
        self.started = datetime.now(UTC).isoformat(timespec="seconds")
        self._clock = time.monotonic()

    def of(self, kind: str, device: str, options: Mapping[str, Any]) -> dict[str, Any]:
        return {
            "kind": kind,
            "started": self.started,
            "seconds": round(time.monotonic() - self._clock, 2),
            "device": device,
            "command": ["rdma-conform", *sys.argv[1:]],
            "options": dict(options),
        }


def build_results(
    header: Mapping[str, Any],
    profiles: Mapping[str, Profile | None],
    tests: list[Test],
    *,
    failures: Sequence[str] = (),
    gaps: Sequence[str] = (),
    limits: Sequence[str] = (),
    house_requirements: Sequence[Requirement] = (),
    require_conformant: bool = False,
) -> Results:
    """`header` is a `Heading`'s, with any further members.

    Beyond what the tests show, `failures` fail the gate, `gaps` make the run incomplete, and `limits` say why it
    cannot claim conformance. The tests of a user's own scenarios count for the gate and for the `house_requirements`,
    and never for the claim.
    """
    own_tests = [test for test in tests if is_house(test["id"])]
    suite_tests = [test for test in tests if not is_house(test["id"])]
    evidence, own_evidence = _Evidence(suite_tests), _Evidence(own_tests)
    if error_ns := header.get("timing_error_ns"):
        limits = [*limits, f"on real interfaces, times were judged only to within {error_ns / 1000:,.0f} µs"]
    protocols, requirements, scope = (
        [],
        [],
        [*_contradictions(suite_tests), *_misfits(suite_tests), *_declined_work(suite_tests), *limits, *gaps],
    )
    for name, profile in profiles.items():
        catalogue = catalogues.load(name)
        rows = [evidence.row(requirement, profile) for requirement in catalogue.requirements.values()]
        protocols.append(_protocol_entry(catalogue, profile, evidence))
        requirements += rows
        scope += [f"{name}: {caveat}"] if (caveat := catalogue.sections["protocol"].get("caveat")) else []
        scope += [f"{name}: {reason}" for reason in _shortfalls(protocols[-1], profile, rows, filtered=bool(limits))]
    outcomes = Counter(test["outcome"] for test in tests)
    errors = sum(map(ended_in_error, tests))
    if undecided := sum(map(ended_in_error, suite_tests)) + evidence.musts_left_open:
        scope.append(f"{plural(undecided, 'test')} of a MUST could not be judged")
    if broken := sum(row["level"] == "must" and row["outcome"] == "fail" for row in requirements):
        scope.insert(0, f"{plural(broken, 'MUST')} broken")
    conformance = "nonconformant" if broken else "partial" if scope or not suite_tests else "conformant"

    failures = [*([f"{plural(outcomes['fail'], 'test')} failed"] if outcomes["fail"] else []), *failures]
    if own_failures := sum(test["outcome"] == "fail" for test in own_tests):
        failures[0] += f" ({own_failures:,} in the user's own scenarios, which are no part of the claim)"
    if declined := sum(map(broke_a_promise, tests)):
        failures.append(f"the device declined what its profile promises in {plural(declined, 'test')}")
    if require_conformant and conformance != "conformant":
        failures.append(f"conformance was required, and the claim is {conformance}")
    gaps = [*gaps, *([f"{plural(errors, 'test')} ended in an error"] if errors else []), *_misfits(tests)]
    if unjudged := sum(map(is_unjudged_house_test, own_tests)):
        gaps.append(f"{plural(unjudged, 'test')} of the user's own scenarios could not be judged")
    house_rows = [
        own_evidence.row(item, profiles.get(item.protocol)) | {"needs": list(item.needs)} for item in house_requirements
    ]
    if not any(outcomes[outcome] for outcome in JUDGED):
        gaps.append("nothing was judged")
    return {
        "format": FORMAT,
        "verdict": "fail" if failures else "incomplete" if gaps else "pass",
        "conformance": conformance,
        "gate": [*failures, *gaps],
        "scope": scope,
        "suite": {"version": __version__},
        **header,
        "protocols": protocols,
        "tests": tests,
        "requirements": requirements,
        **({"house_requirements": house_rows} if house_rows else {}),
    }


def house_requirements_of(results: Results) -> list[Requirement]:
    """As they were declared, from their rows."""
    return [
        Requirement(
            id=row["id"].partition("/")[2],
            needs=tuple(row.get("needs", ())),
            note=row.get("note"),
            **{key: row.get(key, "") for key in ("protocol", "level", "role", "statement")},
        )
        for row in results.get("house_requirements", [])
    ]


def _contradictions(tests: list[Test]) -> list[str]:
    found = [test for test in tests if "contradiction" in test]
    if not found:
        return []
    example = f"{found[0]['id']}, where {found[0]['contradiction']}"
    return [f"the device contradicts its profile in {plural(len(found), 'test')}, such as {example}"]


def _misfits(tests: list[Test]) -> list[str]:
    """These tests failed, and passed with another value in the profile. That is neither a pass nor a broken MUST."""
    fitting = {(test["protocol"], *item) for test in tests for item in test.get("fitting_parameters", {}).items()}
    return [f"the {name} profile should say {parameter}: {value}" for name, parameter, value in sorted(fitting)]


def _declined_work(tests: list[Test]) -> list[str]:
    """Other vectors may have shown the same MUST, but not in the case that the device would not take."""
    found = [test["id"] for test in tests if test.get("declined") == "mandatory"]
    return [f"the device declined mandatory work in {plural(len(found), 'test')}, such as {found[0]}"] if found else []


class _Evidence:
    """What the tests say about each requirement."""

    def __init__(self, tests: Sequence[Test]) -> None:
        self._consequences = Consequences(tests)
        self.following: dict[str, str] = {}
        """The requirements with a finding that follows from the breach of another, each with that other."""
        self.passed: Counter[str] = Counter()
        self.broken: Counter[str] = Counter()
        self.failing: set[str] = set()
        self.unsupported: dict[str, str] = {}
        self.undecided: dict[str, str] = {}
        self.readings: dict[tuple[str, str], set[str]] = defaultdict(set)
        self.musts_left_open = 0
        for test in tests:
            self._add(test)

    def _add(self, test: Test) -> None:
        self.passed.update(test.get("credits", ()))
        for finding in test["findings"]:
            if cause := self._consequences.cause_of(finding, test):
                self.following.setdefault(finding["requirement"], cause)
            else:
                self.broken[finding["requirement"]] += 1
                self.failing.update([finding["requirement"]] if finding["fails"] else [])
        open_ones = test.get("undecided", {})
        (self.unsupported if test["outcome"] == "unsupported" else self.undecided).update(open_ones)
        for interpretation, reading in test.get("readings", ()):
            self.readings[test["protocol"], interpretation].add(reading)
        warned_and_stopped = test["findings"] and "cause" in test and not (breaks_a_must(test) or ended_in_error(test))
        if (test["outcome"] == "not_judged" or warned_and_stopped) and not is_house(test["id"]):
            known = catalogues.load(test["protocol"]).requirements
            self.musts_left_open += any(known[name.partition("/")[2]].level == "must" for name in open_ones)

    def row(self, requirement: Requirement, profile: Profile | None) -> dict[str, Any]:
        outcome, reason = self._outcome(requirement, profile)
        optional = {key: getattr(requirement, key) for key in ("listed", "row", "basis", "note")} | {"reason": reason}
        return {
            "id": requirement.full_id,
            **{key: getattr(requirement, key) for key in ("protocol", "section", "level", "role", "statement")},
            "outcome": outcome,
            "passed": self.passed[requirement.full_id],
            "failed": self.broken[requirement.full_id],
            **{key: value for key, value in optional.items() if value is not None},
        }

    def _outcome(self, requirement: Requirement, profile: Profile | None) -> tuple[str, str | None]:
        name = requirement.full_id
        if self.broken[name]:
            return "fail" if name in self.failing else "warn", None
        if profile and (exemption := profile.exemption(requirement)):
            return "unsupported", exemption
        if name in self.following:
            return "not_judged", f"What was found against it follows from the breach of {self.following[name]}."
        if self.passed[name]:
            return "pass", None
        if requirement.attested:
            if profile and requirement.id in profile.attested:
                return "attested", requirement.attested
            return "untested", f"{requirement.attested} The profile does not vouch for it."
        if name in self.undecided:
            return "not_judged", self.undecided[name]
        if name in self.unsupported:
            return "unsupported", self.unsupported[name]
        if not requirement.binds_devices:
            return "untested", requirement.untested or f"It binds the {requirement.role}, not a device."
        return "untested", requirement.untested or "No check of it came up in this run."


def _protocol_entry(catalogue: Catalogue, profile: Profile | None, evidence: _Evidence) -> dict[str, Any]:
    readings = profile.readings if profile else catalogue.readings()
    slack = {name: entry for name, entry in catalogue.names["parameters"].items() if entry.get("slack") and profile}
    return {
        "name": catalogue.protocol,
        "title": catalogue.title,
        "version": catalogue.version,
        "vectors": load_vectors(catalogue.protocol).identity(),
        **({"profile": profile.to_dict()} if profile else {}),
        "slack": {name: {"value": profile[name], "max": entry["max"]} for name, entry in slack.items() if profile},
        "missing_features": profile.missing_features() if profile else [],
        "interpretations": [
            {key: entry[key] for key in ("id", "section", "question", "readings")}
            | {
                "in_force": readings[name],
                "declared": bool(profile and name in profile.interpretations),
                "observed": sorted(evidence.readings[catalogue.protocol, name]),
            }
            for name, entry in catalogue.interpretations.items()
        ],
    }


def _shortfalls(
    entry: dict[str, Any], profile: Profile | None, rows: list[dict[str, Any]], filtered: bool
) -> list[str]:
    """Why a device that broke no MUST of this protocol is still not shown to conform."""
    if profile is None:
        return [] if filtered else ["there is no profile"]
    reasons = [f"the {role} role is missing" for role in ROLES if role not in profile.roles]
    if entry["missing_features"]:
        reasons.append(f"mandatory features are missing: {', '.join(entry['missing_features'])}")
    if not entry["vectors"]["unmodified"]:
        reasons.append("the vectors differ from their manifest")
    reasons += [
        f"the device followed more than one reading of {item['id']}: {', '.join(item['observed'])}"
        for item in entry["interpretations"]
        if len(item["observed"]) > 1
    ]
    unshown = unshown_musts(profile, rows)
    if unshown and not filtered:
        reasons.append(f"{plural(len(unshown), 'MUST')} neither shown nor attested, such as {unshown[0].id}")
    return reasons


def unshown_musts(profile: Profile, rows: Sequence[dict[str, Any]]) -> list[Requirement]:
    """The MUSTs that bind the device, and of which these rows show neither that they hold nor that they are broken."""
    decided = {row["id"] for row in rows if row["outcome"] in ("pass", "fail", "attested")}
    return [
        requirement
        for requirement in profile.catalogue.requirements.values()
        if requirement.level == "must" and requirement.full_id not in decided and requirement.binds_devices
        if not (requirement.untested or profile.exemption(requirement))
    ]
