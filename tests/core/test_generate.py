import json
import shutil

import pytest

from rdma_conformance import locator, schemas
from rdma_conformance.errors import InputError
from rdma_conformance.generate.files import render
from rdma_conformance.spec import catalogue
from rdma_conformance.vectors import load_vectors
from tests.runs import PROTOCOLS

REQUIREMENT = "requirements:\n  - {id: 1.1/extra, level: must, role: both, statement: It waits.}\n"
SCENARIO = """\
scenarios:
  - id: extra/waits
    summary: Waits.
    role: both
    when: $ns != 2 or $ports > 1
    matrix: {ns: [1, 2]}
    steps:
      - expect_true: {condition: $ns < $reaction_ns, otherwise: too slow}
        shows: [1.1/extra]
"""


@pytest.fixture
def spec(tmp_path):
    """MRC's real headers and names, with one requirement and one scenario."""
    for part in ("common", "ib", "mrc"):
        ignored = shutil.ignore_patterns("scenarios", "requirements")
        shutil.copytree(locator.SPEC / part, tmp_path / "spec" / part, ignore=ignored)
    (tmp_path / "spec/mrc/extra.yaml").write_text(REQUIREMENT + SCENARIO)
    return tmp_path / "spec"


def test_a_matrix_gives_a_vector_each_and_keeps_the_profiles_symbols(spec):
    first, second = map(json.loads, render(spec, "mrc")["behaviour/extra.jsonl"].splitlines())
    assert (first["id"], second["id"]) == ("mrc/extra/waits/ns=1", "mrc/extra/waits/ns=2")
    assert second["steps"][0]["arguments"]["condition"] == "2 < $reaction_ns"
    assert second["when"] == "2 != 2 or $ports > 1"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "level: must",
            "levle: must",
            "extra.yaml:2: requirements[0].levle: unknown key 'levle'; did you mean 'level'",
        ),
        ("[1.1/extra]", "[1.1/extar]", "extra.yaml:11: scenarios[0].steps[0].shows: unknown requirement '1.1/extar'"),
        ("level: must", "level: must, presupposes: [1.1/extar]", "presupposes: unknown requirement '1.1/extar'"),
        ("expect_true", "expect_treu", "unknown step 'expect_treu'; did you mean 'expect_true'"),
        ("otherwise: too slow", "otherwise: 3", "otherwise is str, not 3"),
        (", otherwise: too slow", "", "needs the argument 'otherwise'"),
        ("$reaction_ns", "$reaction", "unknown name $reaction; did you mean 'reaction_ns'"),
        ("role: both, s", "role: both, needs: [ipv7], s", "unknown feature 'ipv7'"),
        ("requirements:\n", REQUIREMENT, "'1.1/extra' is already defined at"),
        ("[1, 2]", "[1, 1]", "both named mrc/extra/waits/ns=1"),
        ("[1, 2]", f"{list(range(50))}, other: {list(range(50))}", "2,500 combinations; the limit is 2,000"),
        ("scenarios:", "scenario:", "unknown section 'scenario'"),
    ],
)
def test_a_wrong_spec_is_refused_with_its_place(spec, old, new, message):
    (spec / "mrc/extra.yaml").write_text((REQUIREMENT + SCENARIO).replace(old, new))
    with pytest.raises(InputError) as refusal:
        render(spec, "mrc")
    assert message in str(refusal.value)


def test_check_finds_stale_vectors_and_writes_nothing(conform, spec, tmp_path):
    generate = ["generate", "--protocol", "mrc", "--spec", spec, "--out", "vectors"]
    assert conform(*generate).returncode == 0
    assert conform(*generate, "--check").returncode == 0
    (spec / "mrc/extra.yaml").write_text(REQUIREMENT + SCENARIO.replace("extra/waits", "other/waits"))
    stale = conform(*generate, "--check")
    assert stale.returncode == 1
    assert "extra.jsonl" in stale.stdout
    assert [path.name for path in (tmp_path / "vectors/mrc/behaviour").iterdir()] == ["extra.jsonl"]


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_the_committed_vectors_fit_their_schemas_and_manifest(protocol):
    stored = load_vectors(protocol)
    assert stored.unmodified
    assert not schemas.problems(json.loads((locator.VECTORS / protocol / "manifest.json").read_text()), "manifest")
    assert not [problem for vector in stored.vectors[::5] for problem in schemas.problems(vector, "vector")]


def test_the_vectors_stay_small_enough_to_review():
    assert sum(path.stat().st_size for path in locator.VECTORS.rglob("*.json*")) < 15_000_000


def test_requirements_can_be_browsed(conform):
    requirement = catalogue.load("metaroce").requirements["4.2.2/ack-out-of-order"]
    assert requirement.statement in conform("spec", "list", "4.2.2", "--protocol", "metaroce").stdout
    assert "judged by metaroce/" in conform("spec", "show", requirement.full_id).stdout
    assert f"did you mean '{requirement.full_id}'" in conform("spec", "show", "metaroce/4.2.2/ack-out-of-ordr").stderr
    assert "reaction_ns" in conform("spec", "names", "parameters").stdout
    assert "expect_true(condition: bool" in conform("spec", "steps").stdout
