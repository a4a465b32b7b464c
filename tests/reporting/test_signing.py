"""Signed bundles."""

import base64
import hashlib
import json
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest
from cryptography.hazmat.primitives.asymmetric import ec, rsa

from rdma_conformance.errors import InputError
from rdma_conformance.reporting.submission.keys import read_public_key, read_signing_key
from rdma_conformance.reporting.submission.signature import sign
from rdma_conformance.reporting.submission.verify import verify_bundle
from tests.reporting.builders import case, exit_code_of, results_of, store
from tests.reporting.keys import write_key_pair


@pytest.fixture(scope="module")
def packed(tmp_path_factory):
    """A folder with the keys acme and other, and the bundles signed.zip (by acme) and unsigned.zip."""
    folder = store(tmp_path_factory.mktemp("packed"), results_of(case("a"), profile={"version": "build 7"}))
    for name in ("acme", "other"):
        write_key_pair(folder / name)
    assert exit_code_of("bundle", folder, "--sign", folder / "acme", "--out", folder / "signed.zip") == 0
    assert exit_code_of("bundle", folder, "--out", folder / "unsigned.zip") == 0
    return folder


@pytest.fixture
def here(packed, tmp_path, command):
    shutil.copytree(packed, tmp_path, dirs_exist_ok=True)
    return tmp_path


def signed_archive(path, key):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("manifest.json", json.dumps({"format": 1}))
    sign(path, read_signing_key(key))
    return path.read_bytes()


def is_signed_by(public, path):
    """A bundle that gets past its signature stops at the manifest of `signed_archive`."""
    try:
        assert not verify_bundle(path, keys=[public]).accepted
    except InputError as error:
        return "is a required property" in str(error)
    return False


@pytest.mark.parametrize(
    ("words", "code", "text"),
    [
        ("signed.zip --key other.pub --key acme.pub", 0, "yes  Signed by a key that --key gives: SHA256:"),
        ("signed.zip", 0, "give --key to check who signed"),
        ("signed.zip --key other.pub", 1, "the signature names the key SHA256:"),
        ("unsigned.zip --key acme.pub", 1, "has no signature"),
        ("unsigned.zip", 0, "Model, build 7\n"),
        ("signed.zip --key acme", 2, "this is a private key"),
        ("signed.zip --key results.json", 2, "not a public key"),
    ],
)
def test_verify_demands_the_key_that_it_is_given(here, command, words, code, text):
    ended, shown = command("verify", *words.split())
    assert (ended, text in shown) == (code, True), shown


@pytest.mark.parametrize("change", [{}, {"extra.txt": b""}, {"index.html": None}, {"index.html": b"Conformant"}])
@pytest.mark.parametrize("keeps_signature", [True, False])
def test_a_repacked_bundle_is_rejected_though_its_manifest_fits(here, command, change, keeps_signature):
    with zipfile.ZipFile("signed.zip") as old, zipfile.ZipFile("repacked.zip", "w") as new:
        members = {name: old.read(name) for name in old.namelist()} | change
        manifest = json.loads(members.pop("manifest.json")) | {"files": {}}
        for name, content in members.items():
            if content is not None:
                new.writestr(name, content)
                manifest["files"][name] = hashlib.sha256(content).hexdigest()
        new.writestr("manifest.json", json.dumps(manifest))
        new.comment = old.comment if keeps_signature else b""
    for key in (["--key", "acme.pub"], []):
        code, shown = command("verify", "repacked.zip", *key)
        assert (code, ("changed after" if keeps_signature else "has no signature") in shown) == (1, True), shown


def test_no_byte_can_be_changed_added_or_cut(here):
    path, public = here / "small.zip", read_public_key(here / "acme.pub")
    good = signed_archive(path, here / "acme")
    assert is_signed_by(public, path)
    changed = [good[:at] + bytes([good[at] ^ 1]) + good[at + 1 :] for at in range(len(good))]
    for content in [*changed, good + b" ", b" " + good, good[:-1]]:
        path.write_bytes(content)
        assert not is_signed_by(public, path)


def test_a_policy_demands_a_signer(here, command):
    def verdict(bundle, *signers):
        Path("policy.yaml").write_text(json.dumps({"format": 1, "signers": signers}))
        return command("verify", bundle, "--policy", "policy.yaml")[1]

    for given in ("acme.pub", Path("acme.pub").read_text() + " release@example.com"):
        assert "yes  Signed by a signer of the policy" in verdict("signed.zip", "other.pub", given)
    assert "NO   Signed by a signer of the policy" in verdict("signed.zip", "other.pub")
    assert "NO   Signed by a signer of the policy" in verdict("unsigned.zip", "acme.pub")
    assert "policy.yaml:1: signers[0]: missing.pub: No such file" in verdict("signed.zip", "missing.pub")


def test_the_envelope_verifies_by_the_rules_of_dsse_alone(tmp_path):
    key = write_key_pair(tmp_path / "key")
    content = signed_archive(tmp_path / "small.zip", tmp_path / "key")
    with zipfile.ZipFile(tmp_path / "small.zip") as archive:
        envelope, without_comment = json.loads(archive.comment), content[: -len(archive.comment) - 2] + bytes(2)
    payload = base64.b64decode(envelope["payload"])
    signed = b"DSSEv1 28 application/vnd.in-toto+json %d %b" % (len(payload), payload)
    key.public_key().verify(base64.b64decode(envelope["signatures"][0]["sig"]), signed)
    assert json.loads(payload)["subject"][0]["digest"] == {"sha256": hashlib.sha256(without_comment).hexdigest()}


@pytest.mark.parametrize(
    "make", [lambda: ec.generate_private_key(ec.SECP256R1()), lambda: rsa.generate_private_key(65537, 2048)]
)
def test_other_kinds_of_key_sign_too(tmp_path, make):
    write_key_pair(tmp_path / "key", make(), pem=True)
    signed_archive(tmp_path / "small.zip", tmp_path / "key")
    assert is_signed_by(read_public_key(tmp_path / "key.pub"), tmp_path / "small.zip")


@pytest.mark.skipif(not shutil.which("ssh-keygen"), reason="needs ssh-keygen")
def test_a_key_from_ssh_keygen_has_the_fingerprint_that_it_prints(tmp_path):
    made = subprocess.check_output(["ssh-keygen", "-t", "ed25519", "-N", "", "-f", tmp_path / "key"], text=True)
    assert read_signing_key(tmp_path / "key").public.fingerprint in made.split()
    assert read_public_key(tmp_path / "key.pub").fingerprint in made.split()


def test_a_key_that_cannot_sign_is_named_and_the_old_bundle_stays(here, command, monkeypatch):
    def refusal(key):
        code, shown = command("bundle", ".", "--sign", key, "--out", "signed.zip")
        assert (code, Path("signed.zip").read_bytes() == before) == (2, True)
        return shown

    before = Path("signed.zip").read_bytes()
    write_key_pair(here / "locked", passphrase=b"right")
    write_key_pair(here / "weak", rsa.generate_private_key(65537, 1024))
    assert "this is a public key" in refusal("acme.pub")
    assert "not a private key" in refusal("results.json")
    assert "at least 2048 bits" in refusal("weak")
    assert "has a passphrase" in refusal("locked")
    monkeypatch.setenv("RDMA_CONFORM_KEY_PASSPHRASE", "wrong")
    assert "the passphrase does not open it" in refusal("locked")
