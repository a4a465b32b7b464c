"""Writing scenario files as a user would."""

import textwrap

HEAD = """\
protocol: {protocol}
scenarios:
  - id: mine
    summary: A test of mine.
    role: both
    steps:
"""
FIRST_STEP_LINE = 7


def scenario_file(folder, steps, protocol="mrc", after="", name="own.yaml"):
    body = textwrap.indent(textwrap.dedent(steps).strip("\n"), " " * 6)
    (folder / name).write_text(f"{HEAD.format(protocol=protocol)}{body}\n{textwrap.dedent(after)}")
    return folder / name


STEPS = """
from rdma_conformance.steps import Bench, Broken, step

@step
def expect_frames(bench: Bench, at_most: int) -> None:
    if len(bench.received) > at_most:
        raise Broken("too many frames", allowed=at_most, actual=len(bench.received))
"""
WITH_PYTHON = "- connect:\n- post: {packets: 3}\n- expect_completions:\n- expect_frames: {at_most: $most}"
AFTER = "    matrix: {most: [1, 50]}\npython: [steps.py]\n"
