import codecs

import pytest

from rdma_conformance.errors import InputError
from rdma_conformance.files import MAX_BYTES
from rdma_conformance.yaml_files import load_yaml, read_yaml

PROFILE = "name: Café NIC\nversion: 1.10\nparameters:\n  max_qps: 0x10\n  ports: 08\n  fast: yes\n"


def written(tmp_path, content):
    path = tmp_path / "file.yaml"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


@pytest.mark.parametrize(
    "content",
    [
        PROFILE,
        codecs.BOM_UTF8 + PROFILE.replace("\n", "\r\n").encode(),
        PROFILE.encode("utf-16"),
        PROFILE.encode("cp1252"),
        "---\n" + PROFILE.rstrip(),
    ],
)
def test_yaml_loads_as_people_save_it(tmp_path, content):
    assert load_yaml(written(tmp_path, content), "profile") == {
        "name": "Café NIC",
        "version": "1.10",
        "parameters": {"max_qps": 16, "ports": 8, "fast": True},
    }


def laughs():
    lines = [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 10)}]" for n in range(1, 12)]
    return "\n".join(["a0: &a0 [x]", *lines])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("name: a\nvendor: b\nname: c\n", "file.yaml:3: duplicate key 'name'"),
        ("name: a\nfeautres: []\n", "file.yaml:2: feautres: unknown key 'feautres'; did you mean 'features'?"),
        ("roles:\n  - responder\n  - requestor\n", "file.yaml:3: roles[1]: 'requestor' is not one of"),
        ("parameters:\n\tports: 1\n", "at the '\\t' in column 1"),
        ("name: a\nvendor:\xa0b\nroles: []\n", "from line 2"),
        ("name:\n", "file.yaml:1: name: the value is missing"),
        pytest.param("features: [" + "1," * 2000 + "]", "1 is not text", id="many problems"),
        ("format: 2\n", "reads format 1, not 2"),
        ("# nothing\n", "the file is empty"),
        ("- a\n", "is not a mapping"),
        ("roles: responder\n", "'responder' is not a list, written as [a, b]"),
        ("features:\n", "write [] for none"),
        ("format: '1'\n", "leave out the quotes"),
        ("protocol: MRC\n", "did you mean 'mrc'?"),
        ("```yaml\nname: a\n```\n", "at the '`' in column 1"),
        ("name: */trim/*\n", "file.yaml:1: did not find expected alphabetic"),
        ("name: *trim*\n", "quotes around a value that starts with *"),
        ("name: *nowhere\n", "undefined alias"),
        ("name: BUG-12: late\n", "not allowed in this context, at the ':' in column 13"),
        ("name: a\n---\nname: b\n", "expected a single document"),
        ("name: !!float ''\n", "not YAML"),
        ("name: !!int [1]\n", "not YAML"),
        pytest.param("format: 0x" + "f" * 5000, "reads format 1", id="endless number"),
        pytest.param(f"a: &a {'[' * 20}{']' * 20}\nb: {'[' * 20}*a{']' * 20}", "nested deeper", id="deep by aliases"),
        pytest.param(f"a: &a {'x' * 100_000}\nb: [{'*a, ' * 100}]", "8 MB, aliases expanded", id="large by aliases"),
        ("name: !!python/object/apply:os.getcwd []\n", "could not determine a constructor"),
        ("name: &a [*a]\n", "refers to itself"),
        pytest.param("[" * 50 + "]" * 50, "nested deeper than the limit", id="deep"),
        pytest.param("[" * 100_000, "nest", id="bottomless"),
        pytest.param(laughs(), "aliases expanded", id="aliases"),
        pytest.param("#" * (MAX_BYTES + 1), "larger than the limit", id="large"),
        (b"\x00\x01\x02", "not YAML"),
    ],
)
def test_a_wrong_file_is_refused_with_its_line_and_cause(tmp_path, content, message):
    with pytest.raises(InputError) as refusal:
        load_yaml(written(tmp_path, content), "profile")
    assert message in str(refusal.value)


def test_a_time_of_day_and_a_date_stay_text(tmp_path):
    assert read_yaml(written(tmp_path, "[1:30:00, 2026-01-02]")).data == ["1:30:00", "2026-01-02"]


def test_numbers_may_have_an_exponent_and_are_finite(tmp_path):
    data = read_yaml(written(tmp_path, "[1e-3, 2e6, 1.5E3, 4.0, .nan]")).data
    assert list(map(repr, data)) == ["0.001", "2000000", "1500", "4.0", "'.nan'"]
