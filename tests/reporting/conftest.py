import pytest

from tests.reporting.builders import MARKUP, exit_code_of, mixed_results, store


@pytest.fixture(scope="session")
def mixed(tmp_path_factory):
    """A folder with every report of a run that has every outcome, from a device whose name is markup."""
    folder = store(tmp_path_factory.mktemp("mixed"), mixed_results(MARKUP))
    assert exit_code_of("report", folder, "--format", "all") == 0
    return folder
