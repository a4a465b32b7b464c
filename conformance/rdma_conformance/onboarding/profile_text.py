"""A profile with every choice that the specification offers, explained and commented out."""

import json
import textwrap
from collections.abc import Iterator
from typing import Any

from rdma_conformance.spec.catalogue import Catalogue

_WIDTH = 118


def profile_text(catalogue: Catalogue) -> str:
    return "\n".join(_lines(catalogue)) + "\n"


def _lines(catalogue: Catalogue) -> Iterator[str]:
    yield f"# This profile says which parts of {catalogue.title} {catalogue.version} your device offers."
    yield "# The suite uses it to choose the tests that apply. Lines that start with ## are explanations."
    yield "# Start small: list a role or a feature once the model has it. To use a line, uncomment it."
    yield from ("format: 1", f"protocol: {catalogue.protocol}", "name: My NIC", "# vendor: My company")
    yield from ("# version: build 1", "", "roles:", "  - responder", "  # - requester")

    yield from ("", "# A device can be conformant only if it has every feature that is marked MUST.", "features:")
    for name, entry in catalogue.names["features"].items():
        mark = "" if entry["level"] == "must" else "# "
        yield f"  {mark + '- ' + name:<28}  # {entry['level'].upper()}: {entry['summary']}"

    yield from ("", "# Your device's limits, timing and design choices. Each line shows the default.", "parameters:")
    for name, entry in catalogue.names["parameters"].items():
        yield from _explanation(f"{entry['summary']}{_bounds(entry)}")
        yield f"  {'' if name == 'ports' else '# '}{name}: {json.dumps(entry['default'])}"

    yield from ("", "# The specification is silent or contradicts itself on these points. Each line shows the default,")
    yield "# and `any` accepts every reading. To say which reading your device follows, uncomment `interpretations:`"
    yield from ("# and the line of that point, and write the reading's name there.", "# interpretations:")
    for name, entry in catalogue.interpretations.items():
        if len(entry["readings"]) > 1:
            yield from _explanation(f"Section {entry['section']}. {entry['question']}")
            for reading, meaning in entry["readings"].items():
                yield from _explanation(f"{reading}: {meaning}", "  ")
            yield f"  # {name}: {entry['default']}"

    if attestable := [requirement for requirement in catalogue.requirements.values() if requirement.attested]:
        yield from ("", "# No test can observe these requirements. If your device meets one, you can vouch for it:")
        yield "# uncomment `attested:` and the line of that requirement."
        yield "# attested:"
    for requirement in attestable:
        yield from _explanation(requirement.statement)
        yield f"  # - {requirement.id}"


def _explanation(text: str, indent: str = "") -> list[str]:
    return textwrap.wrap(text, _WIDTH, initial_indent=f"  ## {indent}", subsequent_indent=f"  ## {indent}")


def _bounds(entry: dict[str, Any]) -> str:
    if "choices" in entry:
        return f" Possible values: {', '.join(map(str, entry['choices']))}."
    return f" From {entry.get('min', 0)} to {entry['max']}." if "max" in entry else ""
