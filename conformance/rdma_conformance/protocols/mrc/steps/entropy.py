"""EV profiles, and how a requester spreads its packets over paths (chapter 9)."""

from ipaddress import IPv6Address
from typing import Any, Literal, TypedDict

from rdma_conformance.protocols.mrc import terms
from rdma_conformance.protocols.mrc.network import Form, Network
from rdma_conformance.protocols.mrc.paths import Condition, Ev, Format, Paths
from rdma_conformance.protocols.mrc.peers import MAIN_QP, requester_of, responder_of
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken, Refused, Unsupported
from rdma_conformance.runner.steps import step

EV_PROFILE = 1
State = Literal["good", "assumed_bad", "denied"]

_LOCATOR = 0xFCBB_BB00
_FORMAT_BITS = {"ecmp": 16, "structured": 32, "srv6": 128, "srv6_srh": 256}


class Field(TypedDict):
    width: int
    min: int
    max: int


def make_ev(bench: Bench, format: Format, form: str, index: int, port: int) -> Ev:
    """An EV that differs from every other in each of its parts."""
    source_port = 0xC011 + 0x123 * index
    value: int | list[str] = source_port
    if format == "structured":
        label = 0 if form.endswith("ipv4") else 0x8421 + 0x317 * index
        value = terms.entropy(label, source_port, bench.profile.readings["entropy-layout"])
    elif format != "ecmp":
        hops = [[0x100 * hop + 0x10 * part + index + 1 for hop in range(1, 7)] for part in range(2)]
        containers = [_LOCATOR.to_bytes(4) + b"".join(hop.to_bytes(2) for hop in part) for part in hops]
        value = [str(IPv6Address(container)) for container in containers[: 2 if format == "srv6_srh" else 1]]
    return {"port": port, "value": value}


@step
def explicit_evs(
    bench: Bench,
    count: int = 4,
    format: Format = "ecmp",
    encapsulation: Form | None = None,
    planes: int = 1,
    twins: bool = False,
    min_active: int = 1,
    events: list[Literal["good", "assumed_bad"]] | None = None,
    state: Literal["offline", "online"] = "online",
    values: list[int] | None = None,
) -> None:
    """Set up EV profile 1 with so many EVs, dealt out over the planes. They are paths 0 and up.

    With `twins`, each plane has the same values. `values` are those of the first EVs.
    """
    paths, form = bench.state(Paths), encapsulation or bench.state(Network).default_form
    _require(bench, count, planes)
    paths.format, paths.evs = format, []
    for index in range(count):
        ev = make_ev(bench, format, form, index // planes if twins else index, index % planes)
        paths.declare(ev | {"value": values[index]} if values and index < len(values) else ev)
    more = (
        {"state": state}
        | ({"min_active": min_active} if min_active != 1 else {})
        | ({"events": events} if events else {})
    )
    _control(bench, "modify_ev_profile", mode="explicit", format=format, evs=list(paths.evs), **more)


@step
def generated_evs(bench: Bench, count: int, fields: list[Field], format: Format = "ecmp") -> None:
    """Set up EV profile 1, for the device to generate so many EVs from these fields."""
    _require(bench, count, 1)
    bench.state(Paths).format = format
    _control(bench, "modify_ev_profile", mode="generated", format=format, count=count, fields=fields)


@step
def expect_within_fields(bench: Bench, fields: list[Field], count: int, qp: str = MAIN_QP) -> None:
    """The packets so far are on 2 to `count` EVs, and each field of each keeps to its bounds."""
    paths, log = bench.state(Paths), responder_of(bench, qp).log
    assert paths.format
    for sent in log:
        value = paths.value(sent.packet)
        if isinstance(value, tuple):
            value = int.from_bytes(b"".join(part or b"" for part in value))
        assert isinstance(value, int)
        left = _FORMAT_BITS[paths.format]
        for place, field in enumerate(
            [*fields, Field(width=left - sum(each["width"] for each in fields), min=0, max=0)]
        ):
            left -= field["width"]
            if not field["min"] <= (actual := value >> left & (1 << field["width"]) - 1) <= field["max"]:
                message, allowed = f"field {place} of an EV is out of bounds", f"{field['min']} to {field['max']}"
                raise Broken(message, sent.packet, allowed=allowed, actual=actual)
    if not 2 <= (used := len({paths.value(sent.packet) for sent in log})) <= count:
        raise Broken("the wrong number of EVs is in use", allowed=f"2 to {count}", actual=used)


@step
def path(bench: Bench, ev: int, turns: Condition) -> None:
    """From now on this is what the path of an EV does to packets and probes."""
    paths = bench.state(Paths)
    paths.conditions[ev] = turns
    paths.probed.clear()


@step
def set_ev(bench: Bench, ev: int, state: Literal["good", "denied"], may_refuse: bool = False) -> None:
    """The controller denies an EV, or allows it again. A device that `may_refuse`, and does, is not tested further."""
    try:
        _control(bench, "set_ev_state", ev=bench.state(Paths).evs[ev], state=state)
    except Refused as refusal:
        if may_refuse:
            raise Unsupported(str(refusal)) from None
        raise
    bench.settle()


@step
def replace_ev(bench: Bench, ev: int) -> None:
    """The controller puts a new EV, which is the next path, in the place of this one."""
    paths = bench.state(Paths)
    assert paths.format
    old = paths.evs[ev]
    new = make_ev(bench, paths.format, bench.state(Network).default_form, len(paths.evs), old["port"])
    paths.declare(new)
    try:
        _control(bench, "replace_ev", ev=old, new=new)
    except Refused:
        if bench.state(Network).connections:
            raise Unsupported("the device replaces no EV of an online profile, which mrc_ctl.h allows") from None
        raise
    bench.settle()


@step
def expect_ev_states(bench: Bench, states: list[State]) -> None:
    """The controller reads these states for the profile's EVs, in their order."""
    bench.settle()
    reported = _reported_evs(bench)
    actual = [next((each.get("state") for each in reported if _same(each, ev)), None) for ev in bench.state(Paths).evs]
    if actual != states:
        raise Broken("the EVs are in the wrong states", allowed=states, actual=actual)


@step
def expect_active_evs(bench: Bench, at_least: int) -> None:
    """The controller reads the state good for at least so many EVs."""
    if (good := sum(each.get("state") == "good" for each in _reported_evs(bench))) < at_least:
        raise Broken("too few EVs are left active", allowed=f"at least {at_least}", actual=good)


@step
def expect_ev_events(bench: Bench, ev: int, states: list[State]) -> None:
    """The events so far are about this EV, and report these states in this order."""
    bench.settle()
    events = [event for event in bench.events if event["event"] == "ev_state"]
    about = bench.state(Paths).evs[ev]
    actual = [
        each.get("state") if _same(each, about) and each.get("profile") == EV_PROFILE else "another EV"
        for each in events
    ]
    # A path may be tried and found bad again before it heals.
    repeated = len(states) == 1 and actual and actual == states * len(actual)
    if actual[:1] + actual[1:][-1:] != states and not repeated:
        raise Broken("the wrong EV events were raised", allowed=states or "none", actual=actual or "none")


@step
def expect_replies_avoid(bench: Bench, ev: int, qp: str = MAIN_QP) -> None:
    """No reply to the last packets takes this EV."""
    paths = bench.state(Paths)
    if reply := requester_of(bench, qp).wait_for(lambda packet: paths.index(packet) == ev, bench.reaction_ns):
        raise Broken(f"a {reply.opcode} was sent on EV {ev}, which is denied", reply, allowed="another path")


def _reported_evs(bench: Bench) -> list[dict[str, Any]]:
    evs = _control(bench, "query_ev_profile").get("evs", [])
    if not isinstance(evs, list) or not all(isinstance(each, dict) for each in evs):
        raise Broken("query_ev_profile gave no list of EVs", allowed="a list of {port, value, state}", actual=evs)
    return evs


def _same(reported: dict[str, Any], ev: Ev) -> bool:
    value = reported.get("value")
    if isinstance(value, list):
        try:
            value = [str(IPv6Address(segment)) for segment in value]
        except ValueError:
            return False
    return bool(reported.get("port") == ev["port"] and value == ev["value"])


def _control(bench: Bench, call: str, **arguments: Any) -> dict[str, Any]:
    return bench.call("control", call=call, arguments={"profile": EV_PROFILE, **arguments})


def _require(bench: Bench, count: int, planes: int) -> None:
    for limit, value in (("max_evs", count), ("ports", planes)):
        if value > bench.profile[limit]:
            raise Unsupported(f"the vector needs {limit} of {value}, and the profile has {bench.profile[limit]}")
