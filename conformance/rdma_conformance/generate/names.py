"""The names inside a step's arguments: settings, header fields, opcodes and so on.

An argument of one name means the same in every step, so that name says which list its values come from.
"""

from collections.abc import Collection, Iterator, Mapping
from functools import cache
from typing import Any

from rdma_conformance import schemas
from rdma_conformance.errors import suggest
from rdma_conformance.schemas import Place, Problem
from rdma_conformance.spec.catalogue import Catalogue
from rdma_conformance.spec.expressions import is_expression

COMPLETION_STATUSES = (
    "success", "loc_len_err", "loc_qp_op_err", "loc_prot_err", "wr_flush_err", "bad_resp_err", "loc_access_err",
    "rem_inv_req_err", "rem_access_err", "rem_op_err", "retry_exc_err", "rnr_retry_exc_err", "general_err",
)  # fmt: skip
_COMMON_EVENTS = ("qp_fatal", "qp_request_error", "qp_access_error", "cq_error")
_MOST_LISTED = 24

_KEYS = {
    **dict.fromkeys(("settings", "qp_settings"), "setting"),
    **dict.fromkeys(("fields", "ack_fields", "where", "flip", "shift"), "header field"),
}
"""Arguments that are mappings, and what their keys name."""
_VALUES = {"field": "header field", "interpretation": "interpretation", "counter": "counter", "call": "control"}
"""Arguments that are a name or a list of names."""
_VALUES_BY_STEP = {
    "send_packet": {"opcode": "opcode"},
    "send_unacceptable": {"opcode": "opcode"},
    "expect_packet": {"opcode": "opcode"},
    "expect_no_packet": {"opcode": "opcode", "but": "opcode"},
    "post": {"opcode": "work request opcode"},
    "expect_completions": dict.fromkeys(("statuses", "status"), "completion status"),
    "expect_failed": {"status": "completion status"},
    "expect_event": {"events": "event"},
    "expect_counter": {"name": "counter"},
}
_WITH_ARGUMENTS_INSIDE = ("batch", "create", "tag_create")


def name_problems(step: str, arguments: Mapping[str, Any], catalogue: Catalogue) -> Iterator[Problem]:
    """Places start at the step's arguments."""
    known = known_names(catalogue)
    for place, kind, name in _names_in(step, arguments):
        if name not in known[kind]:
            yield Problem(place, unknown(kind, name, known[kind]))
    if step == "require_reading" and (entry := catalogue.interpretations.get(arguments["interpretation"])):
        for argument in ("admits", "rules_out"):
            for _, name in _texts(arguments.get(argument), ()):
                if name not in entry["readings"]:
                    yield Problem((argument,), unknown("reading", name, entry["readings"]))


def unknown(kind: str, name: object, known: Collection[str]) -> str:
    """A field is often written without its header, as `psn` for `bth.psn`."""
    with_header = [f"'{full}'" for full in known if full.endswith(f".{name}")]
    advice = f"; did you mean {' or '.join(with_header)}?" if with_header else suggest(name, known)
    if not advice and 0 < len(known) <= _MOST_LISTED:
        advice = f"; there are: {', '.join(known)}"
    return f"unknown {kind} '{name}'{advice}"


def kind_of_keys(argument: str) -> str | None:
    return _KEYS.get(argument)


def kind_of_values(step: str, argument: str) -> str | None:
    return _VALUES_BY_STEP.get(step, {}).get(argument) or _VALUES.get(argument)


@cache
def known_names(catalogue: Catalogue) -> dict[str, Collection[str]]:
    wire = catalogue.codec().wire
    fields = [f"{layer}.{field}" for layer, header, _ in wire.layers() for field in header.field_names()]
    return {
        "setting": catalogue.names["settings"],
        "counter": catalogue.names["counters"],
        "control": catalogue.names["controls"],
        "event": [*_COMMON_EVENTS, *catalogue.names["events"]],
        "interpretation": catalogue.interpretations,
        "header field": dict.fromkeys([*fields, wire.crc_field]),
        "opcode": wire.opcodes,
        "work request opcode": schemas.read("device-protocol")["$defs"]["opcode"]["enum"],
        "completion status": COMPLETION_STATUSES,
    }


def _names_in(step: str, arguments: Mapping[str, Any], within: Place = ()) -> Iterator[tuple[Place, str, object]]:
    for argument, value in arguments.items():
        place = (*within, argument)
        if step == "configure" and argument != "qp":
            yield place, "setting", argument
        elif (kind := kind_of_keys(argument)) and isinstance(value, dict):
            yield from (((*place, str(key)), kind, key) for key in value)
        elif kind := kind_of_values(step, argument):
            yield from ((where, kind, name) for where, name in _texts(value, place))
        elif argument in _WITH_ARGUMENTS_INSIDE:
            for where, inner in _items(value, place):
                yield from _names_in(step, inner, where) if isinstance(inner, dict) else ()


def _items(value: Any, place: Place) -> list[tuple[Place, Any]]:
    if isinstance(value, list):
        return [((*place, index), item) for index, item in enumerate(value)]
    return [(place, value)]


def _texts(value: Any, place: Place) -> list[tuple[Place, str]]:
    return [(where, item) for where, item in _items(value, place) if isinstance(item, str) and not is_expression(item)]
