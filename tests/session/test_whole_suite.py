"""The suite as a whole, on a device that does everything and on one that does nothing."""

import pytest

from proof.trials import short_vectors, spread
from proof.trials import tests_of as run_all
from tests.runs import PROTOCOLS, outcomes_in


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_the_reference_conforms_and_every_untested_requirement_has_its_reason(conform, tmp_path, protocol):
    done = conform("run", "--protocol", protocol, "--strict", "--require-conformant", "--out", "out")
    assert done.returncode == 0, done.stdout
    assert set(outcomes_in(tmp_path / "out").values()) <= {"pass", "unsupported"}
    coverage = conform("spec", "coverage", "--results", "out")
    assert coverage.returncode == 0, coverage.stdout


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_a_device_that_sends_nothing_passes_nothing(protocol):
    tests = list(run_all("python:tests.devices.troubled:Mute", protocol, spread(short_vectors(protocol))[:500]))
    assert {test["outcome"] for test in tests} <= {"fail", "warn", "not_judged", "unsupported"}
    assert not [name for test in tests for name in test["credits"]]
