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
