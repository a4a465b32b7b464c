"""Where spec/ and vectors/ are: inside an installed package, or at the top of a checkout."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
DATA = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parents[1]
SPEC = DATA / "spec"
SCHEMAS = SPEC / "schemas"
VECTORS = DATA / "vectors"
EXAMPLES = DATA / "examples"
SEEN_TO_FAIL = DATA / "proof" / "seen-to-fail"


def cache() -> Path:
    """Where the user's files that can be made again are kept."""
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "rdma-conformance"
