"""EV profiles, and how a requester spreads its packets over paths (chapter 9)."""

from collections.abc import Mapping
from ipaddress import IPv6Address
from typing import Any, Literal, TypedDict

from rdma_conformance.protocols.common.checks import (
    Span,
    expect_equal,
    looked_at,
    require_limits,
    unsupported_if_refused,
)
from rdma_conformance.protocols.common.firmware import await_events, poll_firmware
from rdma_conformance.protocols.common.peer import MAIN_QP
from rdma_conformance.protocols.mrc import constants
from rdma_conformance.protocols.mrc.peer.node import Encapsulation, Node
from rdma_conformance.protocols.mrc.peer.paths import Condition, Ev, Format, Paths
from rdma_conformance.protocols.mrc.peer.peer import requester_of
from rdma_conformance.protocols.mrc.peer.responder import ReactiveResponder
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken, Unsupported
from rdma_conformance.runner.steps import public_step, step

EV_PROFILE = 1
State = Literal["good", "assumed_bad", "denied"]

_LOCATOR = 0xFCBB_BB00
_FORMAT_BITS = {"ecmp": 16, "structured": 32, "srv6": 128, "srv6_srh": 256}


class Field(TypedDict):
    width: int
    min: int
    max: int


def make_ev(bench: Bench, format: Format, encapsulation: str, index: int, port: int) -> Ev:
    """An EV that differs from every other in each of its parts, unless the device takes only a range of values."""
    if bench.profile["contiguous_evs"] and index:
        has_label_low = format == "structured" and bench.profile.readings["entropy-layout"] == "port-high"
        if has_label_low and encapsulation.endswith("ipv4"):
            raise Unsupported("EVs that follow one another differ only in the flow label, which IPv4 lacks")
        return {"port": port, "value": _plus(make_ev(bench, format, encapsulation, 0, port)["value"], index)}
    source_port = 0xC000 + (0x11 + 0x123 * index) % 0x4000
    value: int | list[str] = source_port
    if format == "structured":
        label = 0 if encapsulation.endswith("ipv4") else 0x8421 + 0x317 * index & 0xFFFF
        value = constants.entropy(label, source_port, bench.profile.readings["entropy-layout"])
    elif format != "ecmp":
        hops = [[0x100 * hop + 0x10 * part + index + 1 for hop in range(1, 7)] for part in range(2)]
        containers = [_LOCATOR.to_bytes(4) + b"".join(hop.to_bytes(2) for hop in part) for part in hops]
        value = [str(IPv6Address(container)) for container in containers[: 2 if format == "srv6_srh" else 1]]
    return {"port": port, "value": value}


@public_step
def explicit_evs(
    bench: Bench,
    count: int = 4,
    format: Format = "ecmp",
    encapsulation: Encapsulation | None = None,
    planes: int = 1,
    twins: bool = False,
    min_active: int = 1,
    events: list[Literal["good", "assumed_bad"]] | None = None,
    state: Literal["offline", "online"] = "online",
    values: list[int] | None = None,
) -> None:
    """Set up EV profile 1 with `count` entropy values (EVs), spread over the `planes`.

    Other steps refer to the EVs by number, starting with 0. `values` sets the values of the first EVs. With `twins`,
    every plane has the same values. If the device needs a longer list, the step pads it with EVs that it denies at
    once.
    """
    paths, encapsulation = bench.state(Paths), encapsulation or bench.state(Node).default_encapsulation
    aligned = _aligned(bench, count)
    require_limits(bench, max_evs=aligned, ports=planes)
    if twins or (values and values != list(range(values[0], values[0] + aligned))):
        _require_any_values(bench)
    paths.format, paths.evs = format, []
    for index in range(count):
        ev = make_ev(bench, format, encapsulation, index // planes if twins else index, index % planes)
        paths.declare(ev | {"value": values[index]} if values and index < len(values) else ev)
    more: dict[str, object] = {"state": state, "min_active": min_active} if min_active != 1 else {"state": state}
    more |= {"events": events} if events else {}
    # One value is left out of the filling, for `replace_ev`.
    first_spare = count + (not bench.profile["contiguous_evs"])
    spare = [make_ev(bench, format, encapsulation, first_spare + index, 0) for index in range(aligned - count)]
    _control(bench, "modify_ev_profile", mode="explicit", format=format, evs=[*paths.evs, *spare], **more)
    for ev in spare:
        _control(bench, "set_ev_state", ev=ev, state="denied")


@step
def generated_evs(bench: Bench, count: int, fields: list[Field], format: Format = "ecmp") -> None:
    """Set up EV profile 1, for the device to generate so many EVs from these fields."""
    count = _aligned(bench, count)
    require_limits(bench, max_evs=count)
    bench.state(Paths).format = format
    _control(bench, "modify_ev_profile", mode="generated", format=format, count=count, fields=fields)


@step
def expect_within_fields(paths: Paths, responder: ReactiveResponder, fields: list[Field], count: int) -> None:
    """The packets so far are on 2 to `count` EVs, and each field of each keeps to its bounds."""
    assert paths.format
    unused = Field(width=_FORMAT_BITS[paths.format] - sum(field["width"] for field in fields), min=0, max=0)
    for sent in responder.log:
        value, left = paths.value(sent.packet), _FORMAT_BITS[paths.format]
        if isinstance(value, tuple):
            value = int.from_bytes(b"".join(part or b"" for part in value))
        assert isinstance(value, int)
        for place, field in enumerate([*fields, unused]):
            left -= field["width"]
            actual = value >> left & (1 << field["width"]) - 1
            Span(field["min"], field["max"]).expect(actual, f"field {place} of an EV is out of bounds", sent.packet)
    used = len({paths.value(sent.packet) for sent in responder.log})
    Span(2, _aligned(responder.bench, count)).expect(used, "the wrong number of EVs is in use")


@public_step
def path(paths: Paths, ev: int, turns: Condition) -> None:
    """From now on, the path of the EV with the number `ev` treats packets and probes as `turns` says."""
    paths.conditions[ev] = turns
    paths.probed.clear()


@public_step
def set_ev(bench: Bench, paths: Paths, ev: int, state: Literal["good", "denied"], may_refuse: bool = False) -> None:
    """Deny an EV, or allow it again, as a controller would.

    With `may_refuse`, the test is unsupported if the device refuses.
    """
    with unsupported_if_refused(f"the state {state} for this EV", may_refuse):
        _control(bench, "set_ev_state", ev=paths.evs[ev], state=state)
    bench.settle()


@step
def replace_ev(bench: Bench, paths: Paths, ev: int) -> None:
    """The controller puts a new EV, which is the next path, in the place of this one."""
    assert paths.format
    _require_any_values(bench)
    node, old = bench.state(Node), paths.evs[ev]
    new = make_ev(bench, paths.format, node.default_encapsulation, len(paths.evs), old["port"])
    paths.declare(new)
    with unsupported_if_refused("a new EV in an online profile, as mrc_ctl.h allows", bool(node.connections)):
        _control(bench, "replace_ev", ev=old, new=new)
    bench.settle()


@step
def expect_ev_states(bench: Bench, states: list[State]) -> None:
    """The controller reads these states for the profile's EVs, in their order."""

    def read() -> list[str | None]:
        reported, evs = _reported_evs(bench), bench.state(Paths).evs
        return [next((each.get("state") for each in reported if _same(each, ev)), None) for ev in evs]

    # What the controller has set holds at once. That the device has found a path bad may go through its firmware.
    bench.settle()
    if "assumed_bad" in states:
        poll_firmware(bench, lambda: read() == states)
    expect_equal(read(), states, "the EVs are in the wrong states")


@step
def expect_active_evs(bench: Bench, at_least: int) -> None:
    """The controller reads the state good for at least so many EVs."""
    good = sum(each.get("state") == "good" for each in _reported_evs(bench))
    Span(at_least).expect(good, "too few EVs are left active")


@step
def expect_ev_events(bench: Bench, paths: Paths, ev: int, states: list[State]) -> None:
    """The events so far are about this EV, and report these states in this order."""
    about = paths.evs[ev]

    def raised() -> list[object]:
        return [
            each.get("state") if _same(each, about) and each.get("profile") == EV_PROFILE else "another EV"
            for each in bench.events
            if each["event"] == "ev_state"
        ]

    await_events(bench, lambda: raised()[-1:] == states[-1:] or "another EV" in raised())
    actual = raised()
    # A path may be tried and found bad again before it heals.
    repeated = len(states) == 1 and actual and actual == states * len(actual)
    if actual[:1] + actual[1:][-1:] != states and not repeated:
        raise Broken("the wrong EV events were raised", allowed=states or "none", actual=actual or "none")


@step
def expect_replies_avoid(bench: Bench, paths: Paths, ev: int, qp: str = MAIN_QP) -> None:
    """No reply to the last packets takes this EV."""
    requester = requester_of(bench, qp)
    if reply := requester.wait_for(lambda packet: paths.index(packet) == ev, bench.reaction_ns):
        raise Broken(f"the {reply.opcode} was sent on EV {ev}, which is denied", reply, allowed="another path")
    looked_at(requester.replies, "reply")


def _reported_evs(bench: Bench) -> list[dict[str, Any]]:
    evs = _control(bench, "query_ev_profile").get("evs", [])
    if not isinstance(evs, list) or not all(isinstance(each, dict) for each in evs):
        raise Broken("query_ev_profile gave no list of EVs", allowed="a list of {port, value, state}", actual=evs)
    return evs


def _same(reported: Mapping[str, Any], ev: Ev) -> bool:
    value = reported.get("value")
    if isinstance(value, list):
        try:
            value = [str(IPv6Address(segment)) for segment in value]
        except ValueError:
            return False
    return bool(reported.get("port") == ev["port"] and value == ev["value"])


def _control(bench: Bench, call: str, **arguments: Any) -> dict[str, Any]:
    return bench.call("control", call=call, arguments={"profile": EV_PROFILE, **arguments})


def _require_any_values(bench: Bench) -> None:
    if bench.profile["contiguous_evs"]:
        raise Unsupported("the vector needs EVs whose values do not follow one another")


def _aligned(bench: Bench, count: int) -> int:
    return int(count + -count % bench.profile["ev_count_align"])


def _plus(value: int | list[str], steps: int) -> int | list[str]:
    return value + steps if isinstance(value, int) else [*value[:-1], str(IPv6Address(value[-1]) + steps)]
