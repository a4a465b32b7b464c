"""All the checks of a bundle, in the order in which they build on each other."""

from dataclasses import dataclass, field
from pathlib import Path

from rdma_conformance.reporting.stored import Results
from rdma_conformance.reporting.submission import audit
from rdma_conformance.reporting.submission.archive import Bundle
from rdma_conformance.reporting.submission.policy import Policy, unmet_demands
from rdma_conformance.words import plural


@dataclass(frozen=True)
class Check:
    claim: str
    objections: list[str]


@dataclass
class Verification:
    checks: list[Check] = field(default_factory=list)
    results: Results | None = None
    """None when the files are not those of the manifest, so that nothing in them can be believed."""
    unchecked: str | None = None
    """Why the claim and the traces could not be judged again here."""
    notes: list[str] = field(default_factory=list)
    """What a buyer should know, and only a policy rejects."""

    @property
    def accepted(self) -> bool:
        return not any(check.objections for check in self.checks)


def verify_bundle(path: Path, policy: Policy | None = None) -> Verification:
    with Bundle(path) as bundle:
        checks = [Check("Files match the manifest", bundle.differences_from_manifest())]
        if checks[0].objections:
            return Verification(checks)
        results = bundle.results()
        shortfalls = list(audit.vector_shortfalls(results))
        notes = shortfalls if policy is None else []
        if not notes:
            checks.append(Check("Complete, unmodified vectors", shortfalls))
        lacking = [f"none for {name}" for name in audit.lacking_traces(bundle, results)]
        if policy and policy.get("all_traces"):
            checks.append(Check("Every trace is there", lacking))
        unchecked = None
        if results["kind"] != "run":
            unchecked = "only a run of the vectors can be judged again"
        elif not all(map(audit.has_our_vectors, results["protocols"])):
            unchecked = f"that needs the run's own vectors, of suite {results['suite']['version']}"
        else:
            checks.append(Check("The claim follows from the tests", list(audit.inconsistencies(results))))
            # An error's trace ends where the device did, and its findings were never recorded.
            tests = [
                test for test in results["tests"] if test["outcome"] != "error" and test.get("trace") in bundle.names
            ]
            if tests:
                claim = f"The rules find nothing more in {plural(len(tests), 'trace')}"
                claim += f" ({len(lacking):,} not in the bundle)" if lacking else ""
                checks.append(Check(claim, list(audit.unreported_findings(bundle, tests, results))))
    if policy is not None:
        failed = [f"the check '{check.claim}' failed" for check in checks if check.objections]
        checks.append(Check("The policy is met", [*failed, *unmet_demands(policy, results)]))
    return Verification(checks, results, unchecked, notes)
