"""Measuring a YAML document on its flat stream of events, before anything recurses or expands."""

from typing import Any, NoReturn

import yaml
from yaml import AliasEvent, MappingEndEvent, MappingStartEvent, ScalarEvent, SequenceEndEvent, SequenceStartEvent

from rdma_conformance.files import MAX_BYTES

MAX_DEPTH = 32
MAX_NODES = 1_000_000
"""These and `MAX_BYTES` hold with every alias expanded."""

SafeLoader: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def check_limits(text: str) -> None:
    """Raises MarkedYAMLError. The loop keeps running totals, since it may go round a million times."""
    nodes = characters = deepest = 0
    enclosing: list[tuple[str | None, int, int, int]] = []  # Each open collection's anchor, and the totals before it.
    anchors: dict[str, tuple[int, int, int]] = {}  # The nodes, characters and depth of what each stands for.
    for event in iter(SafeLoader(text).get_event, None):
        kind = type(event)
        if kind is ScalarEvent:
            nodes += 1
            characters += len(event.value)
            if event.anchor:
                anchors[event.anchor] = 1, len(event.value), 0
        elif kind is SequenceStartEvent or kind is MappingStartEvent:
            enclosing.append((event.anchor, nodes, characters, deepest))
            nodes, deepest = nodes + 1, len(enclosing)
        elif kind is SequenceEndEvent or kind is MappingEndEvent:
            anchor, nodes_before, characters_before, deepest_before = enclosing.pop()
            if anchor:
                anchors[anchor] = nodes - nodes_before, characters - characters_before, deepest - len(enclosing)
            if deepest_before > deepest:
                deepest = deepest_before
        elif kind is AliasEvent:
            if event.anchor not in anchors and any(anchor == event.anchor for anchor, *_ in enclosing):
                _refuse(event, "an alias refers to itself")
            more_nodes, more_characters, depth = anchors.get(event.anchor, (0, 0, 0))
            nodes, characters = nodes + more_nodes, characters + more_characters
            deepest = max(deepest, len(enclosing) + depth)
        if deepest > MAX_DEPTH:
            _refuse(event, f"nested deeper than the limit of {MAX_DEPTH}")
        if nodes > MAX_NODES:
            _refuse(event, f"more than the limit of {MAX_NODES:,} values, aliases expanded")
        if characters > MAX_BYTES:
            _refuse(event, f"larger than the limit of {MAX_BYTES >> 20} MB, aliases expanded")


def _refuse(event: Any, problem: str) -> NoReturn:
    raise yaml.MarkedYAMLError(problem=problem, problem_mark=event.start_mark)
