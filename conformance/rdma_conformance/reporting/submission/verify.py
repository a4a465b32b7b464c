"""All the checks of a bundle, in the order in which they build on each other."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from rdma_conformance.reporting.stored import Results
from rdma_conformance.reporting.submission import audit
from rdma_conformance.reporting.submission.archive import Bundle
from rdma_conformance.reporting.submission.keys import PublicKey, parse_public_key
from rdma_conformance.reporting.submission.policy import Policy, unmet_demands
from rdma_conformance.reporting.submission.signature import BadSignature, signer_among
from rdma_conformance.words import plural


@dataclass(frozen=True)
class Check:
    claim: str
    objections: list[str]


@dataclass
class Verification:
    checks: list[Check] = field(default_factory=list)
    results: Results | None = None
    """None when the files are not those that were signed or packed, so that nothing in them can be believed."""
    unchecked: str | None = None
    """Why the claim and the traces could not be judged again here."""
    notes: list[str] = field(default_factory=list)
    """What a buyer should know, and only a policy rejects."""

    @property
    def accepted(self) -> bool:
        return not any(check.objections for check in self.checks)


def verify_bundle(path: Path, policy: Policy | None = None, keys: Sequence[PublicKey] = ()) -> Verification:
    """One of the `keys`, if any are given, has to have signed the bundle, and so has one of the policy's signers."""
    trusted = {
        "Signed by a key that --key gives": keys,
        "Signed by a signer of the policy": (policy or {}).get("signers"),
    }
    with Bundle(path) as bundle:
        checks = [_check_signature(bundle, claim, wanted) for claim, wanted in trusted.items() if wanted]
        notes = []
        if not checks and (signer := bundle.manifest().get("signer")):
            own_key = parse_public_key(signer, f"{path}: the manifest's signer")
            checks.append(_check_signature(bundle, "The signature fits the key that the bundle names", [own_key]))
            notes.append("anyone can sign with a key of their own; give --key to check who signed")
        if not any(check.objections for check in checks):
            checks.append(Check("Files match the manifest", bundle.differences_from_manifest()))
        if any(check.objections for check in checks):
            return Verification(checks)
        results = bundle.results()
        shortfalls = list(audit.vector_shortfalls(results))
        if policy is None and shortfalls:
            notes += shortfalls
        else:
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


def _check_signature(bundle: Bundle, claim: str, keys: Sequence[PublicKey]) -> Check:
    try:
        return Check(f"{claim}: {signer_among(keys, bundle.path, bundle.comment).fingerprint}", [])
    except BadSignature as reason:
        return Check(claim, [str(reason)])
