"""What --out holds after a run, a refusal or a full disk: never an old pass, and all of the user's own files."""

import errno
import json
from pathlib import Path

import pytest

from tests.runs import outcomes_in, results_in, selecting, some_ids

RUN = ["run", "--protocol", "mrc", *selecting(some_ids("mrc", 2)), "--out", "out"]
CORRUPTING = ["--device", "python:tests.devices.troubled:corrupting"]


def files_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()} - {".lock"}


@pytest.mark.parametrize(
    "refused",
    [
        [*RUN, "--device", "exec:./not-built"],
        [*RUN, "--no-such-option"],
        [*RUN, "--resume", "--seed", 1],
        ["check", "absent.pcap", "--out=out"],
        ["explore", "--protocol", "roce", "--out", "out"],
        ["fabric", "absent.yaml", "--out", "out"],
        ["interop", "exec:./not-built", "--out", "out"],
        ["merge", "absent", "--out", "out"],
    ],
)
def test_a_refused_command_leaves_no_old_verdict_and_loses_no_results(command, tmp_path, refused):
    assert command(*RUN, "--format", "junit,markdown")[0] == command("bundle", "out")[0] == 0
    before = results_in(tmp_path / "out")
    assert command(*refused)[0] == 2
    assert files_in(tmp_path / "out") == {"journal.jsonl", "previous-results.json"}
    assert json.loads((tmp_path / "out/previous-results.json").read_text()) == before


def test_a_rerun_leaves_nothing_of_the_run_before(command, tmp_path):
    command(*RUN, *CORRUPTING, "--format", "all")
    command("bundle", "out")
    assert command(*RUN, "--last-failed", "out")[0] == 0
    assert files_in(tmp_path / "out") == {"index.html", "journal.jsonl", "results.json"}


@pytest.mark.parametrize(
    "name", ["index.html", "results.json", "journal.jsonl", "junit.xml", "summary.md", "allure-results/categories.json"]
)
def test_a_file_of_the_users_is_not_replaced(command, tmp_path, name):
    own = tmp_path / "out" / name
    own.parent.mkdir(parents=True)
    own.write_text("my own")
    code, shown = command(*RUN, "--format", "all")
    assert (code, f"out/{name} was not written by rdma-conform" in shown, own.read_text()) == (2, True, "my own")


def test_files_of_the_users_are_not_removed_or_replaced_later(command, tmp_path):
    command(*RUN, "--format", "junit,allure")
    own = ["junit.xml", "summary.md", "submission.zip", "traces/a.json", "logs/a", "allure-results/1-result.json"]
    for name in own:
        (tmp_path / "out" / name).parent.mkdir(exist_ok=True)
        (tmp_path / "out" / name).write_text('{"name": "mine", "historyId": "1"}')
    assert command(*RUN, "--format", "allure")[0] == command(*RUN)[0] == 0
    assert command("report", "out", "--format", "junit")[0] == command("bundle", "out")[0] == 2
    assert all("mine" in (tmp_path / "out" / name).read_text() for name in own)


def test_a_full_disk_names_the_file_and_the_run_can_be_resumed(command, tmp_path, monkeypatch):
    write_bytes = Path.write_bytes

    def write_until_full(path, data):
        if "index.html" in path.name:
            write_bytes(path, data[:10])
            raise OSError(errno.ENOSPC, "No space left on device")
        return write_bytes(path, data)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", write_until_full)
        code, shown = command(*RUN)
    assert (code, "out/index.html: No space left" in shown, "--resume --out out" in shown) == (3, True, True)
    assert files_in(tmp_path / "out") == {"journal.jsonl"}
    assert command(*RUN, "--resume")[0] == 0
    assert list(outcomes_in(tmp_path / "out").values()) == ["pass", "pass"]
