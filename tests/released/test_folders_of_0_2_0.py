"""Three folders as release 0.2.0 left them. Never remake them.

`renamed` is a run of the reference under a profile that names a product. `failed` is a run of a device with a secret
in its command. `check` is the check of a capture with payloads.
"""

import shutil
import zipfile

import pytest

from tests.reporting.test_privacy import SECRET, holds_payload
from tests.runs import RELEASED, all_bytes_in, some_ids


@pytest.fixture(autouse=True)
def folders(tmp_path):
    shutil.unpack_archive(RELEASED / "folders-0.2.0.tar.xz", tmp_path)


@pytest.mark.parametrize("name", ["renamed", "failed"])
def test_a_bundle_still_verifies(command, name):
    code, shown = command("verify", f"{name}/submission.zip")
    assert (code, "yes  Files match" in shown, "NO " in shown) == (0, True, False), shown


def test_the_reference_is_called_by_its_own_name_again(command, tmp_path):
    shown = command("verify", "renamed/submission.zip")[1]
    assert command("report", "renamed")[0] == 0
    for text in (shown, (tmp_path / "renamed/index.html").read_text()):
        assert ("own reference" in text, "Acme" in text) == (True, False)


def test_a_new_bundle_leaves_out_what_the_old_folder_leaks(command, tmp_path):
    assert SECRET.encode() in all_bytes_in(tmp_path / "failed") and holds_payload(tmp_path / "check")
    for name in ("failed", "check"):
        assert command("bundle", name, "--out", f"handed/{name}.zip")[0] == 0
        assert zipfile.ZipFile(tmp_path / f"handed/{name}.zip").namelist()[-2].startswith("traces/")
    assert not leaks(all_bytes_in(tmp_path / "handed")) and not holds_payload(tmp_path / "handed")


def leaks(stored):
    return SECRET.encode() in stored or b"/tmp/" in stored


def test_a_new_run_knows_every_old_file_as_the_suites(command, tmp_path):
    assert command("run", "--select", some_ids("mrc", 1)[0], "--out", "failed")[0] == 0
    left = {path.name for path in (tmp_path / "failed").rglob("*") if path.is_file()}
    assert left == {".lock", "index.html", "journal.jsonl", "results.json"}


@pytest.mark.parametrize("mode", [[], ["--history"]])
def test_folders_and_bundles_are_compared_without_what_they_leak(command, tmp_path, mode):
    runs = ["renamed", "failed", "check", "renamed/submission.zip", "failed/submission.zip"]
    assert command("compare", *mode, *runs, "--out", "handed/all.html")[0] == 0
    assert not leaks(all_bytes_in(tmp_path / "handed"))
