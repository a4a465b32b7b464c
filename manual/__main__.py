"""`python -m manual write|site`"""

import shutil
import subprocess
import sys
from pathlib import Path
from typing import Annotated

import typer

from manual.reference import reference_pages
from manual.requirements import requirement_pages
from rdma_conformance.files import write_whole

ROOT = Path(__file__).resolve().parents[1]

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)


@app.command()
def write() -> None:
    """Bring the pages in docs/reference/ up to date with the source and with vectors/."""
    for name, text in reference_pages().items():
        write_whole(ROOT / "docs" / name, text)


@app.command()
def site(folder: Annotated[Path, typer.Argument(help="The site goes to FOLDER/site.")] = ROOT / "build/manual") -> None:
    """Build the manual as a site with search. A broken link or anchor is an error."""
    shutil.copytree(ROOT / "docs", folder / "docs", dirs_exist_ok=True)
    shutil.copy(Path(__file__).with_name("site.toml"), folder / "zensical.toml")
    for name, text in requirement_pages().items():
        write_whole(folder / "docs" / name, text)
    raise typer.Exit(subprocess.call([sys.executable, "-m", "zensical", "build", "--strict", "--clean"], cwd=folder))


app()
