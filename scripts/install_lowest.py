"""Install the project with the lowest version of each dependency that pyproject.toml allows. tox runs this.

Arguments name extras to take too. What those packages depend on comes in its newest version, as it would for a user.
"""

import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]

project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
declared = project["dependencies"] + [
    item for extra in sys.argv[1:] for item in project["optional-dependencies"][extra]
]
pinned = [requirement.replace(">=", "==") for requirement in declared]
sys.exit(subprocess.call([sys.executable, "-m", "pip", "install", "--quiet", "--no-compile", "-e", ROOT, *pinned]))
