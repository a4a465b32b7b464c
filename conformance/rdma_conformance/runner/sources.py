"""The file and line at which a vector's steps were written.

A user's vector carries them. The suite's are looked up in spec/ when a test needs them, so that vectors/ and its hash
do not change with a comment or with the length of another scenario.
"""

import re
from functools import cache
from typing import TypedDict

from rdma_conformance import locator
from rdma_conformance.errors import InputError
from rdma_conformance.judging.findings import Test
from rdma_conformance.spec.loader import Entry
from rdma_conformance.spec.state_tables import cells_of, steps_of_cell
from rdma_conformance.vectors import Vector, load_vectors, scenario_of
from rdma_conformance.yaml_files import read_yaml


class Source(TypedDict):
    file: str
    line: int
    step_lines: list[int]


def source_of(scenario: Entry, file: str) -> Source:
    line, place = scenario.document.line, scenario.place
    step_lines = [line((*place, "steps", index)) for index in range(len(scenario.data["steps"]))]
    return {"file": file, "line": line(place), "step_lines": step_lines}


def file_and_line(source: Source, text: str) -> str:
    """Of the step with whose number the text begins, as in `step 3, post`. Otherwise of the scenario."""
    step = re.match(r"step (\d+), ", text)
    return f"{source['file']}:{source['step_lines'][int(step[1]) - 1] if step else source['line']}"


def add_sources(test: Test, vector: Vector, unfinished_step: str | None) -> None:
    """Say where each finding arose and, if the vector was stopped or the device crashed, where that was."""
    was_stopped = "cause" in test and test["outcome"] != "unsupported"
    if (test["findings"] or was_stopped) and (source := vector.get("source") or _in_the_suite(vector)):
        for finding in test["findings"]:
            finding["source"] = file_and_line(source, finding.get("step", ""))
        if was_stopped:
            test["source"] = file_and_line(source, unfinished_step or test["cause"])


def _in_the_suite(vector: Vector) -> Source | None:
    if vector not in load_vectors(vector["protocol"]).vectors:
        return None
    try:
        label = vector["id"].rpartition("/")[2]
        source = _find_scenario(*scenario_of(vector["id"]).split("/", 1), label if label.startswith("state=") else "")
    except InputError:
        return None  # Someone is editing spec/, which a run does not otherwise read.
    return source if source and len(source["step_lines"]) == len(vector["steps"]) else None


@cache
def _find_scenario(protocol: str, scenario_id: str, cell_label: str) -> Source | None:
    for path in sorted((locator.SPEC / protocol).rglob("*.yaml")):
        if scenario_id.encode() in path.read_bytes():  # Far quicker than parsing every file.
            document, file = read_yaml(path), path.relative_to(locator.DATA).as_posix()
            for index, data in enumerate(document.data.get("scenarios", [])):
                if data["id"] == scenario_id:
                    return source_of(Entry(data, document, ("scenarios", index)), file)
            for index, data in enumerate(document.data.get("state_tables", [])):
                if data["id"] == scenario_id:
                    return _source_of_cell(Entry(data, document, ("state_tables", index)), cell_label, file)
    return None


def _source_of_cell(table: Entry, label: str, file: str) -> Source:
    line = table.document.line
    places = (place for cell in cells_of(table) if cell.label == label for place, _ in steps_of_cell(table, cell))
    return {"file": file, "line": line(table.place), "step_lines": list(map(line, places))}
