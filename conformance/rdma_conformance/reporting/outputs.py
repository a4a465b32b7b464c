"""The report formats, and where each lands in a results folder."""

import importlib
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from rdma_conformance.errors import InputError, suggest
from rdma_conformance.reporting import ownership

# Modules are named, not imported: a run pays only for the formats that it asks for.
_OUTPUTS = {
    "html": ("html.page", "index.html"),
    "junit": ("junit", "junit.xml"),
    "allure": ("allure_results", "allure-results"),
    "markdown": ("markdown", "summary.md"),
    "csv": ("matrix_csv", "requirements.csv"),
    "ocp": ("ocp", "ocp.jsonl"),
}
FORMATS = tuple(_OUTPUTS)
_ALLURE_FILES = ("environment.properties", "categories.json")


def parse_formats(given: Iterable[str]) -> list[str]:
    """The formats that these words name. A word may be `all` or a list with commas."""
    words = [word.strip().lower() for text in given for word in text.split(",") if word.strip()]
    for word in words:
        if word not in (*FORMATS, "all"):
            raise InputError(f"unknown report format '{word}' (known: {', '.join(FORMATS)}){suggest(word, FORMATS)}")
    return [name for name in FORMATS if name in words or "all" in words]


def output_path(folder: Path, name: str) -> Path:
    return folder / _OUTPUTS[name][1]


def page_path(out: Path | None, usual_name: str) -> Path:
    """Where a page of its own goes, given an --out that may name the file or its folder."""
    if out is None or out.is_dir() or not out.suffix:
        return (out or Path()) / usual_name
    if out.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"--out names a folder or a file that ends in .html, not {out}")
    return out


def files_of(folder: Path, formats: Sequence[str]) -> list[Path]:
    """The files with fixed names that these formats write."""
    files = [output_path(folder, name) for name in formats if name != "allure"]
    return files + [output_path(folder, "allure") / name for name in _ALLURE_FILES if "allure" in formats]


def discard_reports(folder: Path) -> None:
    """Only those that the suite wrote."""
    ownership.remove_ours(files_of(folder, FORMATS))
    ownership.remove_allure_results(output_path(folder, "allure"))


def write_reports(folder: Path, results: dict[str, Any], formats: Iterable[str] = ("html",)) -> None:
    """Write into the folder that holds the results' traces. `results` are as `public_results` gives them."""
    ownership.refuse_to_replace_others(files_of(folder, parse_formats(formats)))
    for name in parse_formats(formats):
        module = importlib.import_module(f"{__package__}.{_OUTPUTS[name][0]}")
        module.write(output_path(folder, name), results)
