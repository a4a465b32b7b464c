"""The manual is true: its commands run, its quoted output appears, and its generated pages are up to date."""

import re
import shlex
import subprocess
import sys

import pytest
import typer

from manual.markdown import plain
from manual.reference import reference_pages
from rdma_conformance.cli.app import build_app
from tests.runs import ROOT, environment, results_in
from tests.vendors.guides import follow
from tests.vendors.shell import shell

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.DOTALL)


def assert_quoted_output_appears(page, printed):
    for block in blocks(page, "text"):
        for part in block.split("...\n"):
            assert part in printed, printed


@pytest.mark.usefixtures("c_tools")
def test_the_tutorial_prints_what_it_shows(tmp_path):
    assert_quoted_output_appears(ROOT / "docs/tutorial.md", follow("../tutorial.md", tmp_path))


@pytest.mark.usefixtures("c_tools")
def test_the_readmes_example_prints_what_it_shows(tmp_path):
    _, example = blocks(ROOT / "README.md", "sh")
    done = shell(tmp_path, example)
    assert done.returncode == 1
    assert_quoted_output_appears(ROOT / "README.md", done.stdout)


@pytest.mark.usefixtures("c_tools")
def test_bring_up(tmp_path):
    follow("bring-up.md", tmp_path)
    assert results_in(tmp_path / "simplest")["verdict"] == "pass"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_command_and_option_that_a_page_shows_exists(page):
    top = typer.main.get_command(build_app())
    for line in re.findall(r"(?m)(?:^|\$ |`)rdma-conform ([a-z][^`#|<>\n]*)", page.read_text()):
        command, words = top, shlex.split(line.rstrip("\\ "))
        while words and words[0] in getattr(command, "commands", ()):
            command = command.commands[words.pop(0)]
        assert command is not top, line
        takers = [command, *getattr(command, "commands", {}).values()]
        takers += [top.commands["run"]] if command.name == "soft-roce" else []
        known = {"--help", *(option for taker in takers for parameter in taker.params for option in parameter.opts)}
        assert {word for word in words if re.fullmatch(r"--[a-z-]+", word)} <= known, line


def test_the_reference_pages_are_up_to_date():
    kept = {f"reference/{page.name}": page.read_text() for page in (ROOT / "docs/reference").glob("*.md")}
    assert kept == reference_pages(), "run `python -m manual write`"


def test_text_from_the_source_is_no_markup():
    assert plain("a | *b* <c> [d] `e*f`\n g") == r"a \| \*b\* &lt;c> \[d\] `e*f` g"


def test_the_site_builds_without_a_broken_link(tmp_path):
    command = [sys.executable, "-m", "manual", "site", str(tmp_path)]
    done = subprocess.run(command, cwd=ROOT, env=environment(), capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "mrc/responder/wrap/in-order" in (tmp_path / "site/requirements/mrc/7-5-psn-arithmetic.html").read_text()
    assert "PSNs are added and compared" in (tmp_path / "site/search.json").read_text()
    listed = (ROOT / "manual/site.toml").read_text()
    assert [page for page in PAGES[2:] if f'"{page.relative_to(ROOT / "docs")}"' not in listed] == []
