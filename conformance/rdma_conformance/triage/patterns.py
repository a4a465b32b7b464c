"""Where a cause shows and where it does not, from the tests that pass beside it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from rdma_conformance.judging.findings import Finding, Test
from rdma_conformance.triage.slips import slip_in
from rdma_conformance.vectors import scenario_of

_CHANCE = 0.01
"""A circumstance is named only if chance would put it in all failing tests less often than this."""
_NEARLY_ALL = 0.8
_MOST_CIRCUMSTANCES = 2
_MOST_VALUES = 10
"""An axis with more values only numbers its cases, so it parts any failures from any passes."""
_RECURRING_SHARE = 0.1


def usual_slip(findings: Sequence[Finding]) -> str | None:
    """The slip that fits most of the findings that have a value. They are of one requirement."""
    with_values = [finding for finding in findings if "slip" in finding or "actual" in finding]
    for slip, count in Counter(map(slip_in, with_values)).most_common(1):
        if count > len(with_values) / 2:
            return slip
    return None


def patterns(failing: Sequence[Test], findings: Sequence[Finding], tests: Sequence[Test]) -> Iterator[str]:
    """In sentences. `findings` are those of the cause's own requirement, and `tests` are all of the run."""
    passing = [test for test in tests if test["outcome"] == "pass" and test["protocol"] == failing[0]["protocol"]]
    if all(finding.get("resent") for finding in findings):
        yield "Only retransmissions are wrong."
    yield from _circumstances(failing, passing)
    if neighbour := _passing_neighbour(failing, passing):
        yield neighbour


def _circumstances(failing: Sequence[Test], passing: Sequence[Test]) -> Iterator[str]:
    """Failing tests are compared with the passing ones that judge the same requirements."""
    broken = {finding["requirement"] for test in failing for finding in test["findings"]}
    alike = [test for test in passing if not broken.isdisjoint(test.get("credits", ()))]
    elsewhere = Counter(text for test in alike for text in test.get("circumstances", ()))
    counts = Counter(text for test in failing for text in test.get("circumstances", ()))
    scenarios = len({scenario_of(test["id"]) for test in failing})
    shares = {
        text: (elsewhere[text] + 1) / (len(alike) + 1) for text in counts if counts[text] >= _NEARLY_ALL * len(failing)
    }
    # The vectors of one scenario are set up alike, so they count as one piece of evidence.
    telling = [text for text in sorted(shares, key=shares.__getitem__) if shares[text] ** scenarios < _CHANCE]
    for text in [text for text in telling if shares[text] < 1 / 2][:_MOST_CIRCUMSTANCES]:
        if counts[text] == len(failing):
            yield f"It fails only where {text}."
        else:
            yield f"In {counts[text]:,} of the {len(failing):,} tests that fail, {text}."


def _passing_neighbour(failing: Sequence[Test], passing: Sequence[Test]) -> str | None:
    """An axis of a matrix that parts failures from passes: in the first test's scenario, or else in several others."""
    bad, good = _matrices(failing), _matrices(passing)
    found: dict[str, list[str]] = defaultdict(list)
    for scenario, rows in bad.items():
        for axis in rows[0] if scenario in good else ():
            fails, passes = (list(dict.fromkeys(row.get(axis) for row in side)) for side in (rows, good[scenario]))
            if set(fails).isdisjoint(passes) and len(fails + passes) <= _MOST_VALUES:
                text = f"{scenario} fails with {axis}={_some(fails)}, and passes with {axis}={_some(passes)}."
                if scenario == scenario_of(failing[0]["id"]):
                    return text
                found[axis].append(text)
    texts = max(found.values(), key=len, default=[])
    return texts[0] if len(texts) >= max(2, _RECURRING_SHARE * len(bad)) else None


def _matrices(tests: Sequence[Test]) -> dict[str, list[dict[str, str]]]:
    by_scenario = defaultdict(list)
    for test in tests:
        by_scenario[scenario_of(test["id"])].append(_matrix_values(test))
    return by_scenario


def _matrix_values(test: Test) -> dict[str, str]:
    pairs = (pair.partition("=") for pair in test["id"].removeprefix(scenario_of(test["id"])).lstrip("/").split(","))
    return {axis: value for axis, _, value in pairs if value}


def _some(values: Sequence[str | None]) -> str:
    return " or ".join(map(str, values[:3])) + (" and others" if values[3:] else "")
