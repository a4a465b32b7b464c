"""Options and profiles that cannot be used are exit 2, with the cause."""

import pytest


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--select", "mrc/nothing-like-it"], "matches no vector"),
        (["--protocol", "metaroc"], "did you mean 'metaroce'"),
        (["--shard", "3/2"], "I from 1 to N"),
        (["--format", "junt"], "did you mean 'junit'"),
        (["--resume"], "needs the --out folder"),
        (["--profile", "absent.yaml"], "absent.yaml: No such file"),
        (["--out", "/dev/null/out"], "cannot be written"),
    ],
)
def test_a_wrong_option_is_exit_2(conform, words, cause):
    done = conform("run", *words)
    assert done.returncode == 2
    assert cause in done.stderr


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("features:\n  - ipv6\n  - write_im", "p.yaml:4: features[1]: mrc has no feature 'write_im'; did you mean"),
        ("parameters:\n  reaction_ns: 999999", "p.yaml:3: parameters.reaction_ns: 999999 is above the maximum"),
        ("parameters: {ports: two}", "'two' is not a whole number"),
        ("interpretations: {first-msn: seven}", "'seven' is not one of"),
        ("attested: [6.2.2.1/icrc]", "no attestable requirement"),
    ],
)
def test_a_wrong_profile_is_exit_2(conform, tmp_path, text, cause):
    (tmp_path / "p.yaml").write_text(f"protocol: mrc\n{text}\n")
    done = conform("run", "--profile", "p.yaml")
    assert done.returncode == 2
    assert cause in done.stderr
