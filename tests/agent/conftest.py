import os
import shutil
import subprocess
from pathlib import Path

import pytest

from rdma_conformance.onboarding import starter

HERE = Path(__file__).parent


@pytest.fixture(scope="session")
def build_agent(tmp_path_factory):
    """Builds what `init --example verbs` writes, with stand-ins in place of a card. A warning in the agent fails."""
    probe = {"input": b"#include <cjson/cJSON.h>\n#include <infiniband/verbs.h>\n", "capture_output": True}
    if not (shutil.which("cc") and shutil.which("make")) or subprocess.run(["cc", "-E", "-"], **probe).returncode:
        pytest.skip("needs a C compiler, make, libcjson-dev and libibverbs-dev")

    def build(stand_ins, headers=None, linking=""):
        folder = tmp_path_factory.mktemp("agent")
        starter.write(starter.example("verbs"), folder)
        includes = [f"-I{headers}"] if headers else []
        subprocess.run(
            ["cc", "-c", "-fPIC", "-D_GNU_SOURCE", *includes, *(HERE / name for name in stand_ins)],
            cwd=folder,
            check=True,
        )
        objects = " ".join(name.replace(".c", ".o") for name in stand_ins)
        variables = [
            "CFLAGS=-fPIC -Wall -Wextra -Werror",
            f"LDFLAGS={linking} {objects}",
            *[f"MRC_INCLUDE={headers}"] * bool(headers),
        ]
        subprocess.run(["make", "-s", *variables], cwd=folder, check=True)
        return folder / "build/agent"

    return build


@pytest.fixture(scope="session")
def mrc_headers():
    folder = Path(os.environ.get("RDMA_CONFORM_MRC_HEADERS", ""))
    if not (folder / "mrc_ctl.h").is_file():
        pytest.skip(
            "needs mrc.h and mrc_ctl.h from the OCP's API repository: set RDMA_CONFORM_MRC_HEADERS to their folder"
        )
    return folder.resolve()
