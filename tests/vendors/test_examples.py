"""The two implementations that share nothing with the reference."""

import json
import shutil
import subprocess
from collections import Counter

import pytest

from tests.runs import ROOT, outcomes_in, results_in
from tests.vendors.shell import shell

RTL_RUN = 'rdma-conform run --device "tcp:launch:python simulate.py" --timeout 120 --strict --out out'


def test_the_c_model_passes_all_that_its_profile_selects(conform, tmp_path, c_model):
    done = conform("run", "--device", f"exec:{c_model}", "--timeout", 60, "--out", "out")
    outcomes = Counter(outcomes_in(tmp_path / "out").values())
    assert outcomes.keys() == {"pass", "unsupported"}, done.stdout
    assert outcomes["pass"] > 800


def test_the_shim_keeps_all_64_bits_and_leaves_text_alone(c_model):
    name = '12345678901234567890 \\" 12345678901234567890'
    ops = [
        {"op": "create_qp", "qp": name},
        {"op": "set_state", "qp": name, "state": "error"},
        {"op": "post_recv", "qp": name, "id": 2**64 - 3},
        {"op": "advance", "until": 0},
    ]
    done = subprocess.run([c_model], input=json.dumps({"ops": ops}) + "\n", capture_output=True, text=True, check=True)
    [completion] = json.loads(done.stdout)["results"][-1]["completions"]
    assert (completion["qp"], completion["id"]) == (name, 2**64 - 3)


def test_the_shim_names_a_request_that_it_cannot_read(c_model):
    done = subprocess.run([c_model], input="hello\n", capture_output=True, text=True)
    assert "not a request: hello" in done.stderr


@pytest.mark.skipif(not shutil.which("c++"), reason="needs a C++ compiler")
@pytest.mark.usefixtures("c_tools")
def test_the_skeleton_works_as_cpp_and_may_print(tmp_path):
    done = shell(
        tmp_path,
        """
        rdma-conform init --protocol mrc --language c
        sed 's/rdma_open("");/& puts("banner");/' adapter.c > a.cpp
        cc -c shim/rdma_shim.c
        c++ -Wall -Werror -include cstdio -Ishim a.cpp shim/rdma_memory.c rdma_shim.o -lcjson -o model
        rdma-conform init --check --device exec:./model --profile profile.yaml
        """,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert "banner" in (tmp_path / "a.cpp").read_text()


@pytest.mark.usefixtures("rtl_tools")
def test_a_one_line_bug_in_the_verilog_fails_on_its_clause(tmp_path):
    shutil.copytree(ROOT / "examples/rtl", tmp_path, dirs_exist_ok=True)
    source = tmp_path / "frame_store.v"
    source.write_text(source.read_text().replace("whole && crc == CRC_RESIDUE", "whole"))
    assert shell(tmp_path, f"{RTL_RUN} --fail-fast --select responder/validation/bad-crc").returncode == 1
    assert "4.1" in {row["section"] for row in results_in(tmp_path / "out")["requirements"] if row["failed"]}


def test_the_c_model_works_with_the_reference_and_with_legal_variants(conform, tmp_path, c_model):
    variants = [f"python:proof.devices:mrc/{name}" for name in ("minimal", "pipeline-latency")]
    done = conform("interop", f"exec:{c_model}", "reference", *variants, "--out", "out")
    assert done.returncode == 0, done.stdout
    assert list(outcomes_in(tmp_path / "out").values()) == ["pass"] * 12
