import gc

import pytest


@pytest.fixture(autouse=True)
def _frozen_copies():
    """Each device is a copy of the reference that stays loaded. The collector need not go through all of them again."""
    yield
    gc.collect()
    gc.freeze()
