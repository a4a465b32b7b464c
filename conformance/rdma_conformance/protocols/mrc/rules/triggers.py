"""The requests that a reply may be about, and what the reply has to reflect of them (sections 7.5.2.1 and 7.5.5.8)."""

from collections.abc import Iterable
from typing import TypeVar

from rdma_conformance.protocols.common.capture import forget_older_half
from rdma_conformance.protocols.common.endpoint import Blame, other_reading
from rdma_conformance.protocols.common.outer import CE
from rdma_conformance.protocols.mrc import constants
from rdma_conformance.protocols.mrc.rules.endpoint import Endpoint
from rdma_conformance.wire.packet import Packet

REMEMBERED = 1024
"""So many requests of each QP, or up to twice as many."""
REFLECTED, OF_TRIGGER = "7.5.2.1/entropy-reflected", "7.5.2.3/entropy-of-trigger"
ABSENT_ZERO = "7.5.2.1/absent-entropy-zero"
SACK_ENTROPY = frozenset({REFLECTED, OF_TRIGGER})

_MOST_COPIES = 64
_TIMESTAMPS: dict[str | None, tuple[str, str]] = {
    "sack": ("cc_state.tx_timestamp", "7.4.4/timestamp-returned"),
    "nack": ("neth.tx_timestamp", "7.5.5.6/nack-reflects-request"),
    "endpoint_response": ("eeth.tx_timestamp", "7.5.6.2/response-timestamp"),
}
"""For each reply: the field that returns its request's timestamp, and the requirement for the plain echo."""


class Trigger:
    """One arrival of a request. `stamp_header` is the header that may hold its timestamp."""

    __slots__ = ("label", "marked", "outer_label", "port", "private", "refusal", "rtx", "stamp", "time", "trim", "udp")

    def __init__(self, packet: Packet, stamp_header: str | None, trim: int | None, refusal: str | None = None) -> None:
        fields = packet.fields
        self.time = packet.time
        self.port: int = fields["udp.sport"]
        self.label: int | None = fields.get("ip.flow_label")
        self.outer_label: int | None = fields.get("outer.flow_label")
        self.marked: bool = CE in (fields["ip.ecn"], fields.get("outer.ecn"))
        self.rtx: int = fields["bth.rtx"]
        self.udp: int = fields["udp.length"]
        self.stamp: int | None = None
        self.private = False
        if stamp_header and fields.get(f"{stamp_header}.ftype") == 1:
            self.stamp, self.private = fields[f"{stamp_header}.tx_timestamp"], bool(fields[f"{stamp_header}.tsr"])
        self.trim = trim
        """The code point with which it arrived trimmed."""
        self.refusal = refusal
        """The requirement by which it has to be dropped."""

    def entropy(self, layout: str, source: str) -> int:
        label = self.outer_label if source == "outer" and self.outer_label is not None else self.label
        return constants.entropy(label or 0, self.port, layout)

    def reflected_by(self, endpoint: Endpoint, entropy: int) -> bool:
        for layout in endpoint.entropy_layouts:
            for source in endpoint.label_sources:
                if self.entropy(layout, source) == entropy:
                    return True
        return False


_T = TypeVar("_T", bound=Trigger)


class Triggers(dict[int, list[_T]]):
    """The latest arrivals, by the 16 bits of a PSN or an id with which a reply names them."""

    forgetful = False
    """Whether any has been dropped, so that memory stays flat."""

    def add(self, key: int, trigger: _T) -> None:
        self[key] = [*self.pop(key, [])[-_MOST_COPIES:], trigger]
        if len(self) > 2 * REMEMBERED:
            forget_older_half(self)
            self.forgetful = True


def judge_entropy(
    endpoint: Endpoint, reply: Packet, candidates: list[Trigger], broke: Blame, others: Iterable[Trigger] = ()
) -> list[Trigger]:
    """The candidates whose entropy the reply reflects. With none it is blamed; `others` are recent requests."""
    field = "seth.entropy" if reply.opcode == "sack" else "neth.entropy"
    value = reply.fields[field]
    fitting = [trigger for trigger in candidates if trigger.reflected_by(endpoint, value)]
    if fitting:
        endpoint.held(SACK_ENTROPY if reply.opcode == "sack" else REFLECTED)
        if fitting[0].label is None:
            endpoint.held(ABSENT_ZERO)
        return fitting
    trigger, layout = candidates[-1], endpoint.entropy_layouts[0]
    allowed = trigger.entropy(layout, endpoint.label_sources[0])
    message = f"the {reply.opcode} does not reflect the entropy of its request"
    blamed = [REFLECTED, *([OF_TRIGGER] if reply.opcode == "sack" else [])]
    if value == (allowed << 16 | allowed >> 16) & 0xFFFFFFFF:
        message += other_reading("entropy-layout")
    elif any(other.reflected_by(endpoint, value) for other in others):
        message, blamed = "a SACK has the entropy of another packet than its trigger", [OF_TRIGGER]
    elif trigger.label is None and not (value ^ allowed) & constants.entropy(0, 0xFFFF, layout):
        message, blamed = "the entropy has a flow label that the IPv4 request lacked", [ABSENT_ZERO]
    broke(blamed, message, reply, field=field, allowed=allowed)
    return []


def judge_timestamp(
    endpoint: Endpoint, reply: Packet, candidates: list[Trigger], service_time: bool | None, broke: Blame
) -> None:
    """`service_time` is whether it was agreed, None when that is not known."""
    field, echo = _TIMESTAMPS[reply.opcode]
    value, verdict = reply.fields[field], None
    requirements: tuple[str, ...]
    for trigger in candidates:
        stamp = trigger.stamp
        if service_time is False and _may_be_masked(endpoint, reply, trigger):
            requirements, least, most = (echo,), 0, _service_time(endpoint, reply, trigger, value, echo)[2]
        elif service_time is False or trigger.private:
            if stamp is None and reply.opcode == "sack":
                return
            requirements, least, most = _plain_echo(endpoint, value - (stamp or 0), service_time, echo), 0, 0
        elif service_time is None:
            if value == stamp:
                endpoint.held(echo)
            return
        else:
            requirements, least, most = _service_time(endpoint, reply, trigger, value, echo)
        if least <= (value - (stamp or 0)) & 0xFFFF <= most:
            # A compensation of nothing proves nothing.
            for requirement in requirements if least else (echo,) * (stamp is not None or not most):
                endpoint.held(requirement)
            return
        verdict = requirements, stamp or 0, least, most
    if verdict:
        requirements, stamp, least, most = verdict
        allowed = f"{stamp + least & 0xFFFF} to {stamp + most & 0xFFFF}" if most else stamp
        what = "the request's timestamp and its service time" if most else "the request's timestamp"
        broke(requirements, f"the {reply.opcode} misreports {what}", reply, field=field, allowed=allowed)


def _may_be_masked(endpoint: Endpoint, reply: Packet, trigger: Trigger) -> bool:
    """Table 7-23 leaves an endpoint response no such freedom."""
    standard = trigger.stamp is not None and not trigger.private
    return standard and reply.opcode != "endpoint_response" and endpoint.readings["service-time-masking"] == "masked"


def _plain_echo(endpoint: Endpoint, added: int, service_time: bool | None, echo: str) -> tuple[str, ...]:
    """A stamp that has grown by about the time that its reply was held back was compensated where it must not be."""
    held_back = endpoint.settings["reply_delay_ns"]
    error = abs((added & 0xFFFF) * constants.TICK_NS - held_back)
    if held_back and error <= endpoint.reaction_ns + 2 * constants.TICK_NS:
        return "7.5.5.8/stamp-compensated" if service_time else "7.5.5.8/agreed-per-connection", echo
    return (echo,)


def _service_time(
    endpoint: Endpoint, reply: Packet, trigger: Trigger, value: int, echo: str
) -> tuple[tuple[str, ...], int, int]:
    """In ticks: at least what the reply was held back by, and at most all from the request's first bit on."""
    assert endpoint.profile
    elapsed = reply.time - trigger.time
    least = min(elapsed - endpoint.reaction_ns, endpoint.settings["reply_delay_ns"]) // constants.TICK_NS - 1
    on_the_wire = (trigger.udp + 2 * constants.NOMINAL_HEADER_BYTES) * 8 // endpoint.profile["link_gbps"]
    most = (elapsed + on_the_wire + endpoint.reaction_ns) // constants.TICK_NS + 2
    if reply.opcode == "endpoint_response":
        requirements: tuple[str, ...] = ("7.3/endpoint-service-time",)
    elif trigger.stamp is None:
        requirements = ("7.5.5.8/service-time-reported",)
    else:
        requirements = ("7.5.5.8/stamp-compensated", "7.5.5.8/compensation-unit", echo)
        if value != trigger.stamp:
            requirements = ("7.5.5.8/compensation-unit", "7.5.5.8/stamp-compensated", echo)
    return requirements, max(least, 0), most
