"""A finding has to say what was allowed. Reading the source covers the checks that no faulty device reaches, too."""

import ast
from pathlib import Path

import pytest

import rdma_conformance

SOURCE = Path(rdma_conformance.__file__).parent
BLAMING_CALLS = ("broke", "later", "Broken", "Refused")


def checks_without_allowed(source):
    """The lines of such calls. One that passes its caller's `**details` on is left to that caller."""
    return [
        node.lineno
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Call) and getattr(node.func, "attr", getattr(node.func, "id", "")) in BLAMING_CALLS
        if not any(keyword.arg in ("allowed", None) for keyword in node.keywords)
    ]


def test_a_check_that_gives_only_a_message_is_found():
    source = 'Broken("late", allowed=1)\nraise Broken("late")\nledger.broke("1/x", "wrong", packet, field="bth.psn")'
    assert sorted(checks_without_allowed(source)) == [2, 3]


@pytest.mark.parametrize("folder", ["protocols", "runner", "explore", "fabric", "captures"])
def test_every_check_says_what_was_allowed(folder):
    paths = sorted((SOURCE / folder).rglob("*.py"))
    assert paths
    assert [f"{path}:{line}" for path in paths for line in checks_without_allowed(path.read_text())] == []
