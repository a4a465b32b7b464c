"""What became of the MetaRoCE steps that vectors of format 1 name. A step that is not listed is as it was."""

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
from rdma_conformance.protocols.common.work import SHORT_MESSAGE_BYTES
from rdma_conformance.spec.expressions import is_expression

_USUAL_WINDOW = 8


def _post(old: Arguments, _: bool) -> Call:
    """It was one full packet by default, and a `last` of 0 was an empty packet."""
    last = old.get("last")
    if last is None:
        old.pop("last", None)
        return Call("post", with_default(old, "packets", 1))
    if old.get("packets", 1) == 1:
        old.pop("packets", None)
        return Call("post", renamed(old, last="length"))
    if last == 0:
        del old["last"]
        old["packets"] = plus(old["packets"], -1)
    return Call("post", old)


def _prepare(old: Arguments, _: bool) -> Call:
    """Its last packet held 64 bytes by default, and a `length` won over the rest."""
    new = renamed(old, op="opcode", tail="last")
    if new.get("length") is not None:
        return Call("prepare", {name: value for name, value in new.items() if name not in ("packets", "last")})
    new.pop("length", None)
    if "packets" in new and "last" not in new:
        names = list(new)
        names.insert(names.index("packets") + 1, "last")
        new = {name: new.get(name, SHORT_MESSAGE_BYTES) for name in names}
    return Call("prepare", new)


def _inject(old: Arguments, several_qps: bool) -> Call:
    fate, new = old.pop("fate", "accepted"), renamed(old, skip="skip_posns")
    if "order" in new:
        new["order"] = replaced(new["order"], {"sent": "forward", "reversed": "reverse"})
    new = with_default(new, "qp", None, several_qps and new.get("messages") is None)
    if fate == "accepted":
        return Call("send", new)
    may_accept = f"({fate}) == 'either'" if is_expression(fate) else fate == "either"
    return Call("send_unacceptable", with_default(new, "may_accept", may_accept, bool(may_accept)))


UPGRADES: dict[str, Upgrade] = {
    "connect_responder": becomes("connect"),
    "connect_requester": lambda old, _: Call("connect", {"window": _USUAL_WINDOW} | old),
    "post": _post,
    "prepare": _prepare,
    "inject": _inject,
    "send_ack": lambda old, _: Call("send_ack", {"through": -1} | old),
    "post_receive": becomes("post_receives"),
    "resume": becomes("heal"),
    "expect_done": becomes("expect_completions"),
    "expect_ack": becomes("expect_any_ack"),
    "expect_acknowledged": becomes("expect_ack"),
    "request_state": lambda old, _: Call("set_state", old | {"may_refuse": True}),
    "try_to_resume": lambda *_: [Call("set_state", {"state": state, "may_refuse": True}) for state in ("rtr", "rts")],
}
