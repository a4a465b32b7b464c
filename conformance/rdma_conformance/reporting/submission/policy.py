"""A buyer's policy: what a bundle has to show."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from rdma_conformance.errors import InputError, suggest
from rdma_conformance.judging.findings import broke_a_promise
from rdma_conformance.reporting.attached import attached, attached_in_words
from rdma_conformance.reporting.comparison.readings import followed
from rdma_conformance.reporting.stored import Results
from rdma_conformance.reporting.submission.keys import PublicKey, is_public_key, parse_public_key, read_public_key
from rdma_conformance.schemas import Place, Problem
from rdma_conformance.spec import catalogue
from rdma_conformance.spec.catalogue import Catalogue
from rdma_conformance.yaml_files import Document, read_yaml

Policy = dict[str, Any]


def load_policy(path: Path) -> Policy:
    """A name that the specification lacks is an error: a misspelt demand must not pass or fail unnoticed.

    Its `signers` are read, and given as keys.
    """
    document = read_yaml(path)
    document.check("policy")
    policy: Policy = document.data
    known = catalogue.protocol_names()
    for name, demands in policy.get("protocols", {}).items():
        if name not in known:
            raise document.error(Problem(("protocols", name), f"unknown protocol '{name}'{suggest(name, known)}"))
        for place, given, choices in _names(demands or {}, catalogue.load(name)):
            if given not in choices:
                message = f"{name} has no '{given}' of this kind{suggest(given, choices)}"
                raise document.error(Problem(("protocols", name, *place), message))
    signers = enumerate(policy.get("signers", ()))
    return policy | {"signers": [_signer(document, index, given) for index, given in signers]}


def _signer(document: Document, index: int, given: str) -> PublicKey:
    """A public key itself, or its file, relative to the policy."""
    try:
        if is_public_key(given) or "PRIVATE KEY" in given:
            return parse_public_key(given, "the key")
        return read_public_key(document.path.parent / given)
    except InputError as error:
        raise document.error(Problem(("signers", index), str(error))) from None


def unmet_demands(policy: Policy, results: Results) -> Iterator[str]:
    yield from _wrong_attachment(policy, results)
    for test in filter(broke_a_promise, results["tests"]):
        yield f"the device declined what its profile promises in {test['id']}"
    if results["conformance"] not in ("conformant", policy.get("conformance")):
        yield f"the claim is {results['conformance']}: {'; '.join(results['scope'])}"
    for requirement in results["requirements"]:
        if policy.get("strict") and requirement["level"] == "should" and requirement["outcome"] in ("warn", "fail"):
            yield f"{requirement['id']}, a SHOULD, is broken"
    if results["verdict"] == "incomplete":
        yield f"the run is incomplete: {'; '.join(results['gate'])}"
    protocols = {protocol["name"]: protocol for protocol in results["protocols"] if "profile" in protocol}
    for name, demands in policy.get("protocols", {}).items():
        if name in protocols:
            yield from (f"{name}: {reason}" for reason in _unmet(demands or {}, protocols[name], results))
        else:
            yield f"{name}: no device was run for it"


def _wrong_attachment(policy: Policy, results: Results) -> Iterator[str]:
    """A run of the reference says nothing about a vendor's device, so only a policy that lists it accepts one."""
    kinds = attached(results)
    if "attached" in policy and not set(kinds) <= set(wanted := policy["attached"]):
        yield f"what was attached is {attached_in_words(results)}, and the policy asks for: {', '.join(wanted)}"
    elif "attached" not in policy and "reference" in kinds:
        yield f"what was attached is {attached_in_words(results)}"


def _listed(value: str | list[str]) -> list[str]:
    return [value] if isinstance(value, str) else value


def _names(demands: dict[str, Any], spec: Catalogue) -> Iterator[tuple[Place, str, Iterable[str]]]:
    """Each name in one protocol's demands: where it stands, and what it may be."""
    for index, name in enumerate(demands.get("features", [])):
        yield ("features", index), name, spec.names["features"]
    for index, name in enumerate(demands.get("requirements", [])):
        yield ("requirements", index), name.removeprefix(f"{spec.protocol}/"), spec.requirements
    for name in demands.get("max_slack", {}):
        yield ("max_slack", name), name, [key for key, entry in spec.names["parameters"].items() if entry.get("slack")]
    for name, readings in demands.get("interpretations", {}).items():
        yield ("interpretations", name), name, spec.interpretations
        for reading in _listed(readings):
            yield ("interpretations", name), reading, spec.interpretations[name]["readings"]


def _unmet(demands: dict[str, Any], protocol: dict[str, Any], results: Results) -> Iterator[str]:
    profile, prefix = protocol["profile"], f"{protocol['name']}/"
    for kind in ("roles", "features"):
        if lacking := [name for name in demands.get(kind, []) if name not in profile[kind]]:
            yield f"the profile's {kind} lack {', '.join(lacking)}"
    for name, most in demands.get("max_slack", {}).items():
        value = profile["parameters"].get(name)
        if not isinstance(value, int) or value > most:
            yield f"{name} is {value}, and at most {most} is accepted"
    outcomes = {requirement["id"]: requirement["outcome"] for requirement in results["requirements"]}
    for name in demands.get("requirements", []):
        if (outcome := outcomes.get(prefix + name.removeprefix(prefix), "absent")) != "pass":
            yield f"{name} has to pass, and its outcome is {outcome}"
    readings = {item["id"]: followed(item) for item in protocol.get("interpretations", [])}
    for name, accepted in demands.get("interpretations", {}).items():
        if not readings.get(name) or not set(readings[name]) <= set(_listed(accepted)):
            actual = " and ".join(readings.get(name, [])) or "neither declared nor observed"
            yield f"the reading of {name} is {actual}, not {' or '.join(_listed(accepted))}"
