"""Checking a bundle's claims against the vectors and rules that are installed here."""

from collections.abc import Iterator
from typing import Any

from rdma_conformance import schemas
from rdma_conformance.errors import InputError
from rdma_conformance.judging.findings import breaks_a_must
from rdma_conformance.judging.verdict import build_results, house_requirements_of
from rdma_conformance.reporting.stored import Results
from rdma_conformance.reporting.submission.archive import Bundle, owed_traces
from rdma_conformance.reporting.traces import reading_trace
from rdma_conformance.runner.execute import ONLY_WITH_RESERVED_BITS
from rdma_conformance.runner.rejudge import rejudge
from rdma_conformance.spec import catalogue, profile
from rdma_conformance.spec.profile import Profile
from rdma_conformance.vectors import load_vectors
from rdma_conformance.words import plural

_CLAIMS = ("nonconformant", "partial", "conformant")
_RUN_THEM_ALL = (
    "No policy accepts a filtered run, since the vectors that were left out may be those that fail. "
    "Bundle a run without --select, --requirement or another filter."
)


def has_our_vectors(protocol: dict[str, Any]) -> bool:
    """Whether this installation has what the run used, and so can repeat its reasoning."""
    if protocol["name"] not in catalogue.protocol_names():
        return False
    ours, theirs = load_vectors(protocol["name"]).identity(), protocol.get("vectors", {})
    return bool(ours["unmodified"] and theirs.get("unmodified") and theirs["sha256"] == ours["sha256"])


def vector_shortfalls(results: Results) -> Iterator[str]:
    """Why the run did not use the complete, unmodified vectors."""
    if results["kind"] != "run" or not results["protocols"]:
        yield f"it is the result of `{results['kind']}`, not of a run of the vectors"
        return
    ran = {test["id"] for test in results["tests"]}
    for protocol in results["protocols"]:
        name = protocol["name"]
        if not protocol.get("vectors", {}).get("unmodified"):
            yield f"{name}: the vectors were modified"
        elif not has_our_vectors(protocol):
            yield f"{name}: the vectors are not those installed here; the run used suite {results['suite']['version']}"
        elif missing := [vector["id"] for vector in load_vectors(name).vectors if vector["id"] not in ran]:
            yield f"{name}: {plural(len(missing), 'vector')} not run, such as {missing[0]}. {_RUN_THEM_ALL}"


def inconsistencies(results: Results) -> Iterator[str]:
    """Where the summary says other than what follows from the profiles and the tests."""
    profiles = {protocol["name"]: _profile(protocol) for protocol in results["protocols"]}
    for test in results["tests"]:
        if test["outcome"] in ("pass", "unsupported", "not_judged") and test["findings"]:
            yield f"{test['id']} has findings, yet its outcome is {test['outcome']}"
        if any(finding["level"] == "must" and not finding["fails"] for finding in test["findings"]):
            yield f"{test['id']} treats a broken MUST as a warning"
    try:
        derived = build_results({}, profiles, results["tests"], house_requirements=house_requirements_of(results))
    except (LookupError, InputError):
        yield "the tests name requirements that the specification does not have"
        return
    if _CLAIMS.index(results["conformance"]) > _CLAIMS.index(derived["conformance"]):
        yield f"the claim is {results['conformance']}, but the tests give {derived['conformance']}"
    if results["verdict"] == "pass" != derived["verdict"]:
        yield f"the verdict is pass, but the tests give {derived['verdict']}"
    stated = {requirement["id"]: requirement["outcome"] for requirement in results["requirements"]}
    passed = {row["id"] for row in results.get("house_requirements", []) if row["outcome"] == "pass"}
    for row in derived.get("house_requirements", []):
        if row["id"] in passed and row["outcome"] != "pass":
            yield f"{row['id']} is given as pass, but the tests give {row['outcome']}"
    for row in derived["requirements"]:
        if stated.get(row["id"]) != row["outcome"]:
            yield f"{row['id']} is given as {stated.get(row['id'], 'nothing')}, but the tests give {row['outcome']}"


def lacking_traces(bundle: Bundle, results: Results) -> list[str]:
    return [test["id"] for test in owed_traces(results, every=True) if test.get("trace") not in bundle.names]


def unreported_findings(bundle: Bundle, tests: list[dict[str, Any]], results: Results) -> Iterator[str]:
    """Judge these tests' traces again, and name what the rules find that the results leave out."""
    profiles = {protocol["name"]: protocol.get("profile") for protocol in results["protocols"]}
    for test in tests:
        with reading_trace(bundle.read(test["trace"]), f"{bundle.path}: {test['trace']}") as trace:
            last = max((entry["number"] for entry in trace["entries"] if entry["kind"] == "frame"), default=0)
            own = (test["id"], test["protocol"], profiles.get(test["protocol"]), test.get("frames"))
            if (trace["id"], trace["protocol"], trace.get("profile"), last) != own:
                yield f"{test['trace']} is not the trace of {test['id']} with this profile"
                continue
            findings = rejudge(trace)
        reported = {finding["requirement"] for finding in test["findings"]}
        if breaks_a_must(test):
            reported |= {name for name, cause in test.get("undecided", {}).items() if cause == ONLY_WITH_RESERVED_BITS}
        if "timing_error_ns" in trace:
            # On real interfaces, what may have been the host's doing is left undecided instead.
            reported |= test.get("undecided", {}).keys()
            findings = [] if test["outcome"] == "not_judged" else findings
        for finding in findings:
            if finding["requirement"] not in reported:
                yield f"{test['id']} breaks {finding['requirement']}: {finding['message']}"


def _profile(protocol: dict[str, Any]) -> Profile | None:
    if "profile" not in protocol:
        return None
    data = protocol["profile"] | {"protocol": protocol["name"]}
    for problem in schemas.problems(data, "profile") or profile.problems(data, catalogue.load(protocol["name"])):
        raise InputError(f"the bundle's profile for {protocol['name']}: {problem}")
    return Profile.from_dict(data)
