"""What a run left open, for the terminal: why tests were unsupported, and which MUSTs still need evidence."""

from collections.abc import Iterator
from typing import Any

from rdma_conformance.judging.verdict import Results, unshown_musts
from rdma_conformance.reporting.causes import group_unjudged
from rdma_conformance.spec.catalogue import Requirement
from rdma_conformance.spec.profile import Profile
from rdma_conformance.words import plural

_MOST_REASONS = 5
_MOST_MUSTS = 20
_LONGEST_REASON = 160


def why_unsupported(results: Results) -> Iterator[str]:
    tests = results["tests"]
    groups = group_unjudged(tests, "unsupported")
    if groups:
        yield f"Unsupported, in {plural(sum(map(len, groups)), 'test')}:"
    for group in groups[:_MOST_REASONS]:
        yield f"  {len(group):>5,}  {' '.join(tests[group[0]].get('cause', '').split())[:_LONGEST_REASON]}"
    if rest := groups[_MOST_REASONS:]:
        yield f"  {sum(map(len, rest)):>5,}  for {plural(len(rest), 'other reason')}, in the report"


def empty_profiles(results: Results) -> Iterator[str]:
    for protocol in results["protocols"] if results["kind"] == "run" else ():
        if "profile" in protocol and not protocol["profile"]["features"]:
            yield f"The {protocol['name']} profile lists no features, so hardly any vector applies. To measure one, run"
            yield f"`rdma-conform probe --device D --protocol {protocol['name']} --out FILE`, and give it as --profile."


def musts_to_show(results: Results) -> Iterator[str]:
    """Only where they stand between the device and its claim, which in a part of a run they do not."""
    for protocol in results["protocols"]:
        is_counted = any(
            text.startswith(f"{protocol['name']}: ") and "neither shown" in text for text in results["scope"]
        )
        if not is_counted:
            continue
        rows = {row["id"]: row for row in results["requirements"]}
        musts = unshown_musts(Profile.from_dict(protocol["profile"]), results["requirements"])
        # Those that only wait for a failure to be mended need nothing of their own.
        if results["conformance"] == "nonconformant" and len(musts) > _MOST_REASONS:
            musts = [item for item in musts if item.attested]
        if musts:
            yield f"MUSTs of {protocol['title']} that are neither shown nor attested:"
        for requirement in musts[:_MOST_MUSTS]:
            yield f"  {requirement.full_id}"
            yield f"      {_advice(requirement, rows[requirement.full_id])}"
        if rest := musts[_MOST_MUSTS:]:
            yield f"  ... and {len(rest):,} more, in the report."


def _advice(requirement: Requirement, row: dict[str, Any]) -> str:
    reason = " ".join(row.get("reason", "").split())[:_LONGEST_REASON].rstrip(".")
    if requirement.attested:
        return f"No test can observe it. If it holds, list {requirement.id} under `attested` in the profile."
    if row["outcome"] == "unsupported":
        return f"Its tests are unsupported ({reason}). Offer that in the device and its profile."
    if row["outcome"] == "not_judged":
        return f"It was not judged ({reason}). Fix that, and run again."
    return f"No test checked it. `rdma-conform spec show {requirement.full_id}` lists the scenarios that can."
