"""The files that `init` writes."""

from pathlib import Path
from typing import NamedTuple

from rdma_conformance import locator
from rdma_conformance.errors import InputError, suggest
from rdma_conformance.onboarding.editor_schema import editor_schema
from rdma_conformance.onboarding.profile_text import profile_text
from rdma_conformance.spec import catalogue

_PLACEHOLDER = "@PROTOCOL@"
_SUFFIXES = {"", ".c", ".cpp", ".f", ".h", ".mk", ".py", ".sh", ".sv", ".svh", ".v", ".vh", ".yaml"}
"""Of sources. A folder in a checkout may also hold what an editor or a simulator left there."""


class Starter(NamedTuple):
    files: dict[str, str]
    first_command: str | None
    options: str
    """Those with which `run` reaches it."""


class _Part(NamedTuple):
    """The files of a folder that match a pattern, and the folder that they go to."""

    folder: Path
    pattern: str = "*"
    into: str = ""


class _Recipe(NamedTuple):
    parts: list[_Part]
    """A later part's file replaces an earlier one's of the same name."""
    first_command: str | None
    options: str


_SKELETONS = Path(__file__).with_name("skeletons")
_LIBRARIES = Path(__file__).parents[1] / "adapter"
_EXAMPLES = locator.EXAMPLES

_C_SHIM = _Part(_EXAMPLES / "c-model/shim", into="shim/")
_SYSTEMC = [_C_SHIM, _Part(_LIBRARIES / "systemc", into="shim/"), _Part(_SKELETONS / "systemc", "Makefile")]
_TESTBENCH = [
    _C_SHIM,
    _Part(_LIBRARIES / "systemverilog", into="shim/"),
    _Part(_SKELETONS / "systemverilog", "Makefile"),
    _Part(_SKELETONS / "systemverilog", "sources.f"),
    _Part(_SKELETONS / "systemverilog", "testbench.sv"),
]
_STAND_IN = _Part(_SKELETONS / "systemverilog")
_RESPONDER = [_Part(_EXAMPLES / "rtl", "*.v*"), _Part(_EXAMPLES / "systemverilog")]
_UVM = [_Part(_LIBRARIES / "uvm", into="shim/"), _Part(_SKELETONS / "uvm")]

_MODEL = "--device exec:build/model"
_SIMULATOR = "--device tcp:launch:build/simulator"
_MAKE_WITH_UVM = "make UVM_HOME=/path/to/uvm"

_LANGUAGE_RECIPES = {
    "python": _Recipe([_Part(_SKELETONS / "python")], None, "--device python:adapter:Adapter"),
    "c": _Recipe([_Part(_SKELETONS / "c"), _Part(_EXAMPLES / "c-model", "Makefile"), _C_SHIM], "make", _MODEL),
    "systemc": _Recipe([*_SYSTEMC, _Part(_SKELETONS / "systemc")], "make", _MODEL),
    "systemverilog": _Recipe([*_TESTBENCH, _STAND_IN], "make", _SIMULATOR),
    "uvm": _Recipe([*_TESTBENCH, _STAND_IN, *_UVM], _MAKE_WITH_UVM, _SIMULATOR),
}
_EXAMPLE_RECIPES = {
    "c-model": _Recipe([_Part(_EXAMPLES / "c-model"), _C_SHIM], "make", _MODEL),
    "systemc": _Recipe([*_SYSTEMC, _Part(_EXAMPLES / "systemc")], "make", _MODEL),
    "rtl": _Recipe([_Part(_EXAMPLES / "rtl")], None, '--device "tcp:launch:python simulate.py" --timeout 60'),
    "systemverilog": _Recipe([*_TESTBENCH, *_RESPONDER], "make", _SIMULATOR),
    "uvm": _Recipe([*_TESTBENCH, *_RESPONDER, *_UVM], _MAKE_WITH_UVM, _SIMULATOR),
    "verbs": _Recipe([_Part(_EXAMPLES / "verbs"), _C_SHIM], "make", "--device wire:card.yaml --protocol rocev2"),
    "wire": _Recipe(
        [_Part(_EXAMPLES / "wire")], "sh lab.sh bash", "--device wire:card.yaml --protocol mrc --profile two-ports.yaml"
    ),
}


def skeleton(protocol: str, language: str) -> Starter:
    recipe = _choose("language", language, _LANGUAGE_RECIPES)
    files = {"profile.yaml": profile_text(catalogue.load(protocol))}
    files |= {name: text.replace(_PLACEHOLDER, protocol) for name, text in _sources(recipe.parts).items()}
    first = (_SKELETONS / "first-scenario.yaml").read_text(encoding="utf-8").replace(_PLACEHOLDER, protocol)
    files |= _with_schema("first.yaml", first, protocol)
    return Starter(files, recipe.first_command, f"{recipe.options} --profile profile.yaml")


def example(name: str) -> Starter:
    recipe = _choose("example", name, _EXAMPLE_RECIPES)
    return Starter(_sources(recipe.parts), recipe.first_command, recipe.options)


def scenarios(protocols: list[str]) -> Starter:
    """The example scenarios, for someone whose device is attached already."""
    files: dict[str, str] = {}
    for protocol in protocols:
        for name, text in _sources([_Part(_EXAMPLES / "scenarios", f"{protocol}.yaml")]).items():
            files |= _with_schema(name, text, protocol)
    return Starter(files, None, "--scenarios scenarios --select house")


def _with_schema(name: str, text: str, protocol: str) -> dict[str, str]:
    schema = f"{protocol}.schema.json"
    return {
        f"scenarios/{name}": f"# yaml-language-server: $schema={schema}\n{text}",
        f"scenarios/{schema}": editor_schema(catalogue.load(protocol)),
    }


def write(starter: Starter, folder: Path) -> None:
    """All of the files or none, and never over another."""
    if taken := [name for name in starter.files if (folder / name).exists() or (folder / name).is_symlink()]:
        raise InputError(f"{folder / taken[0]} exists already; choose another folder")
    for name, text in starter.files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def _sources(parts: list[_Part]) -> dict[str, str]:
    return {
        part.into + path.name: path.read_text(encoding="utf-8")
        for part in parts
        for path in sorted(part.folder.glob(part.pattern))
        if path.is_file() and path.suffix in _SUFFIXES
    }


def _choose(kind: str, value: str, recipes: dict[str, _Recipe]) -> _Recipe:
    if value not in recipes:
        *others, last = recipes
        raise InputError(f"--{kind} is {', '.join(others)} or {last}, not '{value}'{suggest(value, list(recipes))}")
    return recipes[value]
