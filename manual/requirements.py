"""A page for each requirement, with its vectors. They are too many to keep, so only the site has them."""

from collections import defaultdict
from collections.abc import Iterator

from manual.markdown import page, plain, table
from rdma_conformance.spec import catalogue
from rdma_conformance.spec.catalogue import Catalogue, Requirement
from rdma_conformance.vectors import Vector, load_vectors, scenario_of, shown_by

_REMARKS = {
    "listed": "Listed in",
    "basis": "Basis",
    "note": "Note",
    "attested": "Why a vendor may attest it",
    "untested": "Why it is not tested",
}


def requirement_pages() -> dict[str, str]:
    """By their path below docs/."""
    pages = {}
    for spec in map(catalogue.load, catalogue.protocol_names()):
        vectors: dict[str, list[Vector]] = defaultdict(list)
        for vector in load_vectors(spec.protocol).vectors:
            for name in shown_by(vector):
                vectors[name].append(vector)
        pages[f"requirements/{spec.protocol}/index.md"] = page(_index(spec))
        for item in spec.requirements.values():
            pages[f"requirements/{spec.protocol}/{_file(item)}"] = page(_requirement(spec, item, vectors[item.id]))
    return pages


def _file(item: Requirement) -> str:
    return item.id.replace("/", "-").replace(".", "-") + ".md"


def _index(spec: Catalogue) -> Iterator[str]:
    # Without this, a search would find each statement twice.
    yield from ("---", "search: {exclude: true}", "---", "", f"# Requirements of {spec.title} {spec.version}", "")
    items = spec.requirements.values()
    rows = ((f"[{item.id}]({_file(item)})", item.level.upper(), item.role, plain(item.statement)) for item in items)
    yield from table(("Requirement", "Level", "Role", "Statement"), rows)


def _requirement(spec: Catalogue, item: Requirement, vectors: list[Vector]) -> Iterator[str]:
    yield from (f"# {item.full_id}", "", f"**{item.level.upper()}**: {plain(item.statement)}", "")
    yield f"- Source: {spec.title} {spec.version}, section {item.section}"
    yield f"- Role: {item.role}"
    if item.needs:
        yield f"- Applies to a device with: {', '.join(f'`{name}`' for name in item.needs)}"
    yield from (f"- {title}: {plain(getattr(item, key))}" for key, title in _REMARKS.items() if getattr(item, key))
    yield from (f"- Presupposes [{name}]({_file(spec.requirements[name])})" for name in item.presupposes)
    for name in item.interpretations:
        yield f"- Depends on the interpretation [{name}](../../reference/{spec.protocol}-profile.md#{name})"
    yield from ("", "## Vectors", "")
    by_scenario: dict[str, list[Vector]] = defaultdict(list)
    for vector in vectors:
        by_scenario[scenario_of(vector["id"])].append(vector)
    if by_scenario:
        rows = ((f"`{name}`", str(len(group)), _summary(group)) for name, group in by_scenario.items())
        yield from table(("Scenario", "Vectors", "What it does"), rows)
        yield f"To run them: `rdma-conform run --device DEVICE --requirement {item.full_id}`"
    elif item.binds_devices and not (item.attested or item.untested):
        yield "No scenario names it. The rules judge it on the frames of every vector."
    else:
        yield "No scenario names it."


def _summary(vectors: list[Vector]) -> str:
    return plain(" ".join(dict.fromkeys(vector["summary"] for vector in vectors)))
