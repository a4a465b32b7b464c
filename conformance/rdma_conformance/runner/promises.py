"""Holding a device to its own profile. A contradiction breaks no clause, but it rules out `conformant`.

Declining what was promised also fails the gate, because it hides whatever the vector would have found.
"""

from collections.abc import Iterable, Iterator
from typing import Any

from rdma_conformance.devices.base import Op
from rdma_conformance.judging.history import Tally
from rdma_conformance.runner.outcomes import Declined, Lacking, Refused
from rdma_conformance.spec.expressions import bind
from rdma_conformance.spec.profile import Profile

_CLOCK_CYCLE_NS = 20
"""A model may round the times of its frames to its clock."""
_MAY_RUN_OUT = ("register", "create_srq", "post_send", "post_recv")
"""No parameter says how many of these a device takes."""
_QUEUES = {"post_send": "send", "post_recv": "recv"}
_OPTIONAL_ARGUMENTS = ("pd", "send_cq", "recv_cq", "srq", "parent", "state")
_SCOPES = {"create_qp": "create", "connect": "connect"}


class LinkRate:
    """Whether the device's ports keep to `link_gbps`. Preambles and gaps are left out, in the device's favour."""

    def __init__(self, profile: Profile) -> None:
        self.contradiction: str | None = None
        self._gbps = profile["link_gbps"]
        self._free_at = [0.0] * profile["ports"]

    def sent(self, frames: Iterable[dict[str, Any]]) -> None:
        for frame in frames:
            time, port = frame["time"], frame["port"]
            if self._free_at[port] - time > _CLOCK_CYCLE_NS and not self.contradiction:
                self.contradiction = (
                    f"port {port} sends faster than its link_gbps of {self._gbps}: "
                    f"a frame starts at {time:,} ns, while earlier ones hold the link until {self._free_at[port]:,.0f}"
                )
            self._free_at[port] = max(self._free_at[port], time) + len(frame["frame"]) * 8 / self._gbps


def was_promised(declined: Declined, profile: Profile, tally: Tally) -> bool:
    """Whether the profile promises every part of the operation. A device does not say which part it declines."""
    op = declined.op
    if isinstance(declined, Refused) and op["op"] in _MAY_RUN_OUT and tally.taken[op["op"]]:
        return False
    promises = [entry for entry in profile.catalogue.sections.get("promises", []) if _is_met(entry, profile)]
    controls = profile.catalogue.names["controls"]
    words = {
        *profile.features,
        *(word for entry in promises for word in entry.get("words", ())),
        *(name for name, entry in controls.items() if entry.get("needs") and _is_met(entry, profile)),
    }
    bounds = {name: bound for entry in promises for name, bound in entry.get("settings", {}).items()}
    return words.issuperset(_words_of(op)) and all(
        name in bounds and _is_own_scope(op, name, profile) and bind(bounds[name], profile.symbols | {"value": value})
        for name, value in op.get("settings", {}).items()
    )


def was_mandatory(declined: Declined, profile: Profile) -> bool:
    """Whether this is promised work with a flag, such as `solicited`. The clauses of a flag bind every device."""
    plain = Lacking()
    plain.op = declined.op | {"flags": []}
    return isinstance(declined, Lacking) and was_promised(plain, profile, Tally())


def queue_may_be_full(refusal: Exception, tally: Tally) -> bool:
    """Whether a work request was refused while others had yet to complete. Neither specification sets a depth."""
    if not isinstance(refusal, Refused) or refusal.op["op"] not in _QUEUES:
        return False
    return tally.outstanding(_QUEUES[refusal.op["op"]]) > 0


def _is_met(entry: dict[str, Any], profile: Profile) -> bool:
    return not profile.lacks([entry["role"]] if "role" in entry else [], entry.get("needs", ()))


def _words_of(op: Op) -> Iterator[str]:
    yield op["op"]
    yield from (op[key] for key in ("encapsulation", "opcode", "call") if key in op)
    yield from (word for key in ("access", "flags") for word in op.get(key, ()))
    yield from (key for key in _OPTIONAL_ARGUMENTS if key in op)


def _is_own_scope(op: Op, setting: str, profile: Profile) -> bool:
    """A setting is promised in the first of its scopes. The others are overrides, which a device may lack."""
    scope = _SCOPES.get(op["op"], "qp" if "qp" in op else "device")
    return bool(profile.catalogue.names["settings"][setting]["scope"][0] == scope)
