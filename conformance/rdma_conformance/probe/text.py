"""A probed profile as a commented file, and its differences from the declared one."""

import json
import textwrap
from collections.abc import Iterator

from rdma_conformance.probe.probing import Probed
from rdma_conformance.probe.values import Kind, Value, value_in
from rdma_conformance.spec.profile import ROLES

_WIDTH = 118
_HEADING = """\
# Written by `rdma-conform probe`. Each value is marked MEASURED or TO DECLARE.
# Check each value that is marked TO DECLARE. It is what the device's profile said before, or else the default.
# A measured value is what the device did. If you intended another value, declare that one: you have found a bug."""


def profile_text(probed: Probed) -> str:
    return "\n".join(_lines(probed)) + "\n"


def differences(probed: Probed) -> list[Value]:
    """What was measured and is not as it was declared. Contradictions come first."""
    found = [
        item
        for item in probed.values.values()
        if item.contradicts or item.value not in (None, value_in(probed.declared, item.kind, item.name))
    ]
    return sorted(found, key=lambda item: not item.contradicts)


def difference_in_words(item: Value, probed: Probed) -> str:
    if item.kind in ("roles", "features"):
        state = "is not declared, but the device has it" if item.value else "is declared, but the device lacks it"
        return f"The {item.kind[:-1]} {item.name} {state}. {item.evidence}"
    declared = value_in(probed.declared, item.kind, item.name)
    return f"{item.name} is {declared} in the profile, and {item.value} fits the device. {item.evidence}"


def _lines(probed: Probed) -> Iterator[str]:
    profile, catalogue = probed.profile, probed.profile.catalogue
    data = profile.to_dict()
    yield _HEADING
    yield from (
        f"{key}: {json.dumps(data[key])}" for key in ("format", "protocol", "name", "vendor", "version") if key in data
    )
    yield from ("", "roles:")
    for role in ROLES:
        yield from _comment(probed, "roles", role, "")
        yield f"  {'' if role in profile.roles else '# '}- {role}"
    yield from ("", "features:")
    for name, entry in catalogue.names["features"].items():
        owed = " It is mandatory, so it is always listed." if entry["level"] == "must" else ""
        yield from _comment(probed, "features", name, entry["summary"] + owed)
        yield f"  {'' if name in profile.features else '# '}- {name}"
    yield from ("", "parameters:")
    for name, entry in catalogue.names["parameters"].items():
        yield from _comment(probed, "parameters", name, entry["summary"])
        yield f"  {name}: {json.dumps(profile[name])}"
    open_ones = {name: entry for name, entry in catalogue.interpretations.items() if len(entry["readings"]) > 1}
    yield from ("", "interpretations:" if open_ones else "interpretations: {}")
    for name, entry in open_ones.items():
        yield from _comment(probed, "interpretations", name, f"{entry['question']} ({' or '.join(entry['readings'])})")
        yield f"  {name}: {profile.readings[name]}"
    yield from (
        "",
        "# TO DECLARE: what nothing outside a device can observe. List the requirements that you vouch for.",
    )
    yield from (f"#   {item.id}" for item in catalogue.requirements.values() if item.attested)
    yield f"attested: {json.dumps(data['attested'])}"


def _comment(probed: Probed, kind: Kind, name: str, summary: str) -> list[str]:
    found = probed.values.get((kind, name), Value(kind, name, None, "The probe has no experiment for it."))
    mark = "TO DECLARE" if found.value is None else "MEASURED"
    # The evidence may quote the device, whose text must not leave the comment.
    evidence = "".join(character if character.isprintable() else " " for character in found.evidence)
    return [
        line
        for text in (summary, f"{mark}: {evidence}")
        for line in textwrap.wrap(
            text, _WIDTH, initial_indent="  ## ", subsequent_indent="  ## ", break_on_hyphens=False
        )
    ]
