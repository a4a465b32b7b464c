"""What became of the MRC steps that vectors of format 1 name. A step that is not listed is as it was."""

from typing import Any

from rdma_conformance.protocols.common.migration import (
    Arguments,
    Call,
    Upgrade,
    becomes,
    plus,
    renamed,
    replaced,
    with_default,
)
from rdma_conformance.protocols.ib.transport import WRITES
from rdma_conformance.spec.expressions import is_expression

_CONNECT_ARGUMENTS = ("qp", "encapsulation", "mtu", "planes", "state", "send_cq", "recv_cq")


def _connect(step: str) -> Upgrade:
    def upgrade(old: Arguments, _: bool) -> Call:
        own = renamed({name: value for name, value in old.items() if name in _CONNECT_ARGUMENTS}, planes="ports")
        settings = {name: value for name, value in old.items() if name not in _CONNECT_ARGUMENTS}
        return Call(step, own | ({"settings": settings} if settings else {}))

    return upgrade


def _message(old: Any) -> Any:
    """Its size was `packets` MTUs plus `length` bytes, and an `immediate` made it a WriteIMM."""
    if not isinstance(old, dict):
        return old
    rest = dict(old)
    packets, length, immediate = rest.pop("packets", 0), rest.pop("length", 0), rest.pop("immediate", False)
    if "never_sent" in rest and not (packets or length):
        size = {}
    elif not packets:
        size = {"length": length}
    elif not length:
        size = {"packets": packets}
    elif is_expression(length):
        size = {"packets": f"({packets}) + (({length}) > 0)", "last": length}
    else:
        size = {"packets": plus(packets, 1) if length > 0 else packets, "last": length}
    opcode = {} if immediate is False else {"opcode": "write_imm"}
    return opcode | size | ({} if isinstance(immediate, bool) else {"immediate": immediate}) | rest


def _messages(step: str) -> Upgrade:
    def upgrade(old: Arguments, _: bool) -> Call:
        writes = old.pop("writes", [])
        if isinstance(writes, list) and len(writes) == 1 and isinstance(writes[0], dict):
            return Call(step, _message(writes[0]) | old)
        return Call(step, {"batch": list(map(_message, writes)) if isinstance(writes, list) else writes} | old)

    return upgrade


def _for_ever(step: str) -> Upgrade:
    def upgrade(old: Arguments, _: bool) -> Call:
        return Call(step, old | {"times": "always"} if isinstance(old.get("times"), int) and old["times"] < 0 else old)

    return upgrade


def _on_main_qp(step: str) -> Upgrade:
    """It now means the QP that was sent to last."""
    return lambda old, several_qps: Call(step, with_default(old, "qp", "qp", several_qps))


def _send_unacceptable(old: Arguments, _: bool) -> Call:
    if "ask" in old:
        old["ack_request"] = replaced(old.pop("ask"), {True: "all", False: "none"})
    return Call("send_unacceptable", {"packets": [old.pop("packet", 0)]} | old)


def _expect_nak(old: Arguments, several_qps: bool) -> Call:
    return Call("expect_nak", with_default({"statuses": [old.pop("syndrome", None)]} | old, "qp", "qp", several_qps))


def _expect_event(old: Arguments, _: bool) -> Call:
    events, about = [old.pop("event", None)], old.pop("qp", None)
    return Call("expect_event", {"events": events, "about": about} | ({"members": old} if old else {}))


UPGRADES: dict[str, Upgrade] = {
    **{step: _connect(step) for step in ("connect", "expect_connect_accepted", "expect_connect_refused")},
    **{step: _for_ever(step) for step in ("lose", "refuse")},
    **{step: _on_main_qp(step) for step in ("expect_ack", "expect_placed", "expect_untouched")},
    "post": _messages("post"),
    "plan": _messages("prepare"),
    "expect_not_sent": lambda old, _: Call("expect_not_sent", old | {"write": _message(old.get("write"))}),
    "send": becomes("send", ask="ack_request"),
    "send_unacceptable": _send_unacceptable,
    "send_ack": becomes("send_ack", packet="through"),
    "expect_sent": lambda old, _: Call("expect_sent", {"packets": plus(old.pop("through", 0), 1)} | old),
    "expect_nak": _expect_nak,
    "expect_event": _expect_event,
    "expect_failure_event": becomes("expect_event", qp="about"),
    "expect_no_frames": lambda *_: Call("expect_no_packet", {"but": ["probe", "endpoint_request"]}),
    "expect_flow_label": lambda *_: Call(
        "expect_packet", {"opcode": sorted(WRITES), "where": {"ip.flow_label": {"min": 1}}, "within": 0}
    ),
    "under_reading": becomes("require_reading", reading="admits"),
    "unless_reading": becomes("require_reading", reading="rules_out"),
    "expect_window": becomes("expect_cwnd"),
    "expect_ack_request": becomes("expect_ack_request_at_full_window"),
    "expect_polled": becomes("expect_polled_immediates"),
    "expect_overflow": becomes("expect_cq_overflow"),
    "count_resends": becomes("count_resends_of"),
}
