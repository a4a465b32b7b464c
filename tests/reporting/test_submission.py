import hashlib
import json
import zipfile

import pytest
import yaml

from rdma_conformance import locator
from tests.reporting.builders import FIRST, SHOULD, case, conformant_results, finding, mixed_results, store


@pytest.fixture
def pack(tmp_path, command):
    def bundle(results):
        assert command("bundle", store(tmp_path, results))[0] == 0
        return tmp_path / "submission.zip"

    return bundle


@pytest.fixture
def hold(tmp_path, command):
    """Verifies a bundle against a policy of these members."""

    def verify(bundle, **policy):
        (tmp_path / "policy.yaml").write_text(yaml.safe_dump({"format": 1, **policy}))
        return command("verify", bundle, "--policy", tmp_path / "policy.yaml")

    return verify


def members_of(bundle):
    with zipfile.ZipFile(bundle) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_a_bundle_holds_the_run_and_its_hashes(pack):
    members = members_of(pack(mixed_results()))
    manifest = json.loads(members.pop("manifest.json"))
    assert {"index.html", "results.json", "profiles/mrc.yaml", "traces/fails.json", "traces/fails.pcapng"} < {*members}
    assert manifest["files"] == {name: hashlib.sha256(content).hexdigest() for name, content in members.items()}
    assert (manifest["seed"], manifest["protocols"][0]["build"]) == (11, "build-7")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"index.html": b"Conformant"}, "index.html differs from the manifest"),
        ({"results.json": None}, "results.json is missing"),
        ({"extra.txt": b""}, "extra.txt is not in the manifest"),
        ({"../up.txt": b""}, "would unpack outside"),
    ],
)
def test_a_changed_bundle_is_rejected(pack, command, changes, message):
    bundle = pack(mixed_results())
    members = members_of(bundle) | changes
    with zipfile.ZipFile(bundle, "w") as archive:
        for name, content in members.items():
            if content is not None:
                archive.writestr(name, content)
    code, output = command("verify", bundle)
    assert (code, message in output) == (1, True), output


def test_a_bundle_that_was_cut_short_cannot_be_read(pack, command):
    bundle = pack(mixed_results())
    bundle.write_bytes(bundle.read_bytes()[:-100])
    code, output = command("verify", bundle)
    assert (code, "not a bundle" in output) == (2, True)


def test_a_conformant_run_meets_the_example_policy(pack, command):
    bundle = pack(conformant_results())
    code, output = command("verify", bundle, "--policy", locator.DATA / "examples/ci/policy.yaml")
    assert (code, "yes  Complete, unmodified vectors" in output) == (0, True), output


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda results: results["tests"].pop(), "1 vector not run"),
        (lambda results: results["tests"].pop(), "No policy accepts a filtered run"),
        (lambda results: results["protocols"][0]["vectors"].update(unmodified=False), "were modified"),
        (lambda results: results["protocols"][0]["vectors"].update(sha256="0"), "not those installed here"),
        (lambda results: results["tests"].append(case("a", finding(FIRST))), "but the tests give nonconformant"),
    ],
)
def test_a_claim_without_its_basis_is_rejected(pack, hold, spoil, message):
    results = conformant_results()
    spoil(results)
    code, output = hold(pack(results))
    assert (code, message in output, "NO   The policy is met" in output) == (1, True, True), output


def test_each_unmet_demand_is_named(pack, hold):
    profile = {"features": ["ipv6"], "roles": ["responder"], "parameters": {"reaction_ns": 9000}}
    bundle = pack(conformant_results(case("a", finding(SHOULD)), case("b", frames=2), profile=profile))
    demands = {
        "roles": ["requester"],
        "features": ["ipv6", "srv6"],
        "requirements": [SHOULD.id],
        "interpretations": {"default-udp-port": "port-4791", "beyond-window": ["nack"]},
        "max_slack": {"reaction_ns": 8999},
    }
    code, output = hold(bundle, strict=True, all_traces=True, protocols={"mrc": demands, "metaroce": None})
    assert code == 1
    for reason in (
        "the claim is partial",
        f"{SHOULD.full_id}, a SHOULD, is broken",
        "none for mrc/b",
        "roles lack requester",
        "features lack srv6",
        f"{SHOULD.id} has to pass",
        "default-udp-port is port-4971, not port-4791",
        "beyond-window is neither declared nor observed",
        "reaction_ns is 9000, and at most 8999",
        "metaroce: no device was run",
    ):
        assert reason in output
    assert hold(bundle, conformance="partial", protocols={"mrc": {"max_slack": {"reaction_ns": 9000}}})[0] == 0


@pytest.mark.parametrize(
    ("protocols", "meant"),
    [
        ({"mcr": None}, "mrc"),
        ({"mrc": {"features": ["srv7"]}}, "srv6"),
        ({"mrc": {"max_slack": {"reaction": 1}}}, "reaction_ns"),
        ({"mrc": {"interpretations": {"beyond-window": "nak"}}}, "nack"),
    ],
)
def test_a_misspelt_demand_is_an_error(tmp_path, hold, protocols, meant):
    code, output = hold(tmp_path / "unread.zip", protocols=protocols)
    assert (code, f"did you mean '{meant}'" in output) == (2, True), output


def test_every_trace_cannot_be_packed_from_a_run_that_kept_few(tmp_path, command):
    code, output = command("bundle", store(tmp_path, conformant_results(case("a", frames=2))), "--all-traces")
    assert (code, "run again with --all-traces" in output) == (2, True)
