"""What became of the MetaRoCE steps that vectors of format 1 name. A step that is not listed is as it was."""

from collections.abc import Sequence

from rdma_conformance.protocols.common import migration
from rdma_conformance.protocols.common.migration import Arguments, Call, Upgrade, becomes, becomes_case_of, rewritten
from rdma_conformance.protocols.common.work import SHORT_MESSAGE_BYTES
from rdma_conformance.protocols.metaroce.peer.link import DATA_PATH_NS
from rdma_conformance.spec.expressions import is_expression

_USUAL_WINDOW = 8
_USUAL_DEBOUNCE_NS = 5_000_000
_SETTLE = Call("wait", {"ns": "$reaction_ns"})
_ECHO_RESPONSE = {"opcode": "unreliable_control", "where": {"control.type": 1}}
_ECHO_REQUEST = {"opcode": "unreliable_control", "where": {"control.type": 0, "control.response_id": "$asked_echo"}}


def _post(old: Arguments, _: bool) -> Call:
    """It was one full packet by default, and a `last` of 0 was an empty packet."""
    last = old.get("last")
    if last is None:
        old.pop("last", None)
        return Call("post", migration.with_default(old, "packets", 1))
    if old.get("packets", 1) == 1:
        old.pop("packets", None)
        return Call("post", migration.renamed(old, last="length"))
    if last == 0:
        del old["last"]
        old["packets"] = migration.plus(old["packets"], -1)
    return Call("post", old)


def _prepare(old: Arguments, _: bool) -> Call:
    """Its last packet held 64 bytes by default, and a `length` won over the rest."""
    new = migration.renamed(old, op="opcode", tail="last")
    if new.get("length") is not None:
        return Call("prepare", {name: value for name, value in new.items() if name not in ("packets", "last")})
    new.pop("length", None)
    if "packets" in new and "last" not in new:
        names = list(new)
        names.insert(names.index("packets") + 1, "last")
        new = {name: new.get(name, SHORT_MESSAGE_BYTES) for name in names}
    return Call("prepare", new)


def _inject(old: Arguments, several_qps: bool) -> Call:
    fate, new = old.pop("fate", "accepted"), migration.renamed(old, skip="skip_posns")
    if "order" in new:
        new["order"] = migration.replaced(new["order"], {"sent": "forward", "reversed": "reverse"})
    new = migration.with_default(new, "qp", None, several_qps and new.get("messages") is None)
    if fate == "accepted":
        return Call("send", new)
    may_accept = f"({fate}) == 'either'" if is_expression(fate) else fate == "either"
    return Call("send_unacceptable", migration.with_default(new, "may_accept", may_accept, bool(may_accept)))


def _header(fields: Arguments, **chosen: object) -> Call:
    return Call("expect_header", chosen | {"fields": fields})


def _ack(field: str, allowed: object) -> Call:
    return Call("expect_latest_ack", {"fields": {field: allowed}}, member=field)


def _una(packet: int, at_least: int | None = None, at_most: int | None = None) -> list[Call]:
    bounds = {"min": at_least, "max": at_most}
    una = {name: f"$packet_zero.meth.fsn + ({bound})" for name, bound in bounds.items() if bound is not None}
    return [
        Call("expect_header", {"packet": 0}, "packet_zero"),
        _header({"meth.una": una}, packet=packet, which="last"),
    ]


def _control_field(field: str, values: list[int], request: bool = False, mask: int | None = None) -> Call:
    allowed: object = values
    if mask is not None:
        (value,), bits = values, [bit for bit in range(mask.bit_length()) if mask >> bit & 1]
        allowed = {
            "bits_set": [b for b in bits if value >> b & 1],
            "bits_clear": [b for b in bits if not value >> b & 1],
        }
    packet = _ECHO_REQUEST | {"latest": True} if request else _ECHO_RESPONSE
    return Call("expect_packet", packet | {"fields": {field: allowed}})


def _served(opcode: str) -> list[Call]:
    answer = Call("expect_ack", {}) if opcode == "write" else Call("expect_responding", {"messages": ["served"]})
    return [Call("prepare", {"opcode": opcode, "length": 8, "name": "served"}), Call("send", {}), answer]


def _not_repeated(packet: Arguments) -> list[Call]:
    return [Call("expect_packet", packet | {"every": True}), Call("wait_for_rto", {}), Call("expect_no_packet", packet)]


def _port_set(ports: Sequence[int | str]) -> int | str:
    bits = " | ".join(f"1 << ({port})" for port in ports)
    return bits if is_expression(bits) else sum(1 << int(port) for port in ports)


def _disable_remote_ports(ports: Sequence[int | str]) -> list[Call]:
    change = {"op": "configure", "qp": "qp", "settings": {"disabled_remote_ports": _port_set(ports)}}
    return [Call("call", change | {"if_refused": "unsupported"}), _SETTLE]


UPGRADES: dict[str, Upgrade] = {
    "connect_responder": becomes("connect"),
    "connect_requester": becomes_case_of("connect", window=_USUAL_WINDOW),
    "post": _post,
    "prepare": _prepare,
    "inject": _inject,
    "send_ack": becomes_case_of("send_ack", through=-1),
    "post_receive": becomes("post_receives"),
    "resume": becomes("heal"),
    "expect_done": becomes("expect_completions"),
    "expect_ack": becomes("expect_any_ack"),
    "expect_acknowledged": becomes("expect_ack"),
    "request_state": becomes_case_of("set_state", may_refuse=True),
    "try_to_resume": lambda *_: [Call("set_state", {"state": state, "may_refuse": True}) for state in ("rtr", "rts")],
    "try_to_configure": becomes_case_of("call", op="configure", if_refused="go_on"),
    "drain_ports": rewritten(lambda ports: [Call("configure", {"drained_ports": _port_set(ports)}), _SETTLE]),
    "disable_remote_ports": rewritten(_disable_remote_ports),
    "switch_off": becomes_case_of("program_cc", value=0, read=False),
    "set_ack_ttl": rewritten(lambda ttl: Call("set_receiver", {"ack_fields": {"ip.ttl": ttl}})),
    "ack_as_stranger": becomes_case_of("set_receiver", stranger=True),
    "unsteer": becomes_case_of("heal", keep_held=True),
    "post_in_turn": rewritten(
        lambda tags, **rest: Call(
            "post", rest | {"packets": 1, "one_by_one": True, "batch": [{"tag": tag} for tag in tags]}
        )
    ),
    "post_short_writes": rewritten(lambda count: Call("post_packets", {"packets": count, "short": True})),
    "start_long_burst": becomes_case_of("post_packets", settle=False),
    "inject_by_path": rewritten(
        lambda message, paths, **rest: Call("send", rest | {"messages": [message], "port": paths, "ack_request": "all"})
    ),
    "expect_flushed": becomes_case_of("expect_completions", status="wr_flush_err"),
    "expect_queued": becomes("expect_polled", messages="requests"),
    "expect_queue_overflow": becomes_case_of("expect_overflow", queue="send"),
    "expect_una": rewritten(_una),
    "expect_ack_request": rewritten(lambda packets: _header({"meth.a": 1}, which=packets)),
    "expect_flow_ids_below": rewritten(lambda count: _header({"base.flow_id": {"max": migration.plus(count, -1)}})),
    "expect_ect0": rewritten(lambda: _header({"ip.ecn": 2, "esun.ecn": 2})),
    "expect_desired_rate_of_link": rewritten(
        lambda packets: _header({"meth.rate_hints": ["$link_gbps", "$link_gbps * $ports"]}, packet={"max": packets - 1})
    ),
    "expect_minimum_frames": becomes_case_of("expect_packet", every=True, frame_length={"min": 60}),
    "ask_for_echo": lambda old, _: Call("ask_for_echo", old, "asked_echo"),
    "expect_control_field": rewritten(_control_field),
    "read_echo_flow_count": rewritten(
        lambda: Call("expect_packet", _ECHO_RESPONSE | {"latest": True}, member="echo.supported_flows")
    ),
    "expect_ack_field": rewritten(
        lambda field, value, up_to=None: _ack(field, value if up_to is None else {"min": value, "max": up_to})
    ),
    "expect_target_rate": rewritten(
        lambda at_most=None: _ack("saeth.rate_hints", {"min": 1} if at_most is None else {"max": at_most})
    ),
    "expect_reported_ports": rewritten(
        lambda ready, not_ready: _ack("saeth.active_port_set", {"bits_set": ready, "bits_clear": not_ready})
    ),
    "expect_port_reported_down": lambda old, _: Call(
        "expect_event", {"events": ["port_down"], "about": None, "members": old, "only": True}
    ),
    "expect_flows_within": becomes_case_of("expect_in_flight", flow="each"),
    "expect_resent_on_timeout": becomes("expect_data"),
    "expect_sending_resumes": becomes_case_of("expect_data", within_ns=_USUAL_DEBOUNCE_NS),
    "start_many_qps": lambda old, _: Call("start_many_qps", old, "first_ports"),
    "expect_varied_first_port": becomes_case_of("expect_varied_ports", chosen="$first_ports"),
    "expect_moves": becomes("expect_varied_ports", moves="chosen", not_all_to="not_all"),
    "count_tries": rewritten(lambda packet=0: Call("count_resends", {}, member=f"tries[{packet}]")),
    "count_rnr_bits": rewritten(lambda: Call("count_resends", {}, member="rnr_bits")),
    "expect_request_sent_once": rewritten(lambda: _not_repeated(_ECHO_REQUEST)),
    "expect_responses_to_stop": rewritten(
        lambda: [Call("wait", {"ns": DATA_PATH_NS}), *_not_repeated({"opcode": ["read_response", "atomic_ack"]})]
    ),
    "inject_forged": becomes("send_forged"),
    "expect_served": rewritten(_served),
    "expect_flow_refused": becomes_case_of(
        "expect_nak", statuses=["flow_id_unsupported"], unless_accepted={"flow-id-unsupported": "allocate"}
    ),
    "expect_write_imm_to_wait": becomes_case_of(
        "expect_taken_or_left",
        interpretation="write-imm-without-receive",
        refused={"hold": "none", "refuse-final": "last", "refuse-all": "all"},
    ),
}
