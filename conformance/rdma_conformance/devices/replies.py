"""Checking a device's results. By hand, because the schema would cost more than the rest of a test."""

from typing import Any

from rdma_conformance.devices.base import Op, Result
from rdma_conformance.errors import DeviceError

MAX_OUTPUTS = 20_000
"""Frames, completions or events in one reply."""
MAX_FRAME = 1 << 16

_MEMBERS: dict[str, dict[str, type]] = {
    "hello": {"version": int, "profiles": list},
    "allocate": {"address": int},
    "register": {"rkey": int},
    "read_memory": {"data": bytes},
    "create_qp": {"qpn": int},
    "advance": {"now": int},
    "query_qp": {"state": str},
    "poll_cq": {"completions": list},
    "counters": {"counters": dict},
}
_BITS = {"address": 64, "rkey": 32, "qpn": 32}
_OUTPUTS: dict[str, dict[str, type]] = {
    "frames": {"time": int, "port": int, "frame": bytes},
    "completions": {"time": int, "qp": str, "queue": str, "id": object, "status": str},
    "events": {"time": int, "event": str},
}
_ONE_OF = {"frames": "a frame", "completions": "a completion", "events": "an event"}
_KINDS = {int: "a whole number", str: "text", bytes: "bytes", list: "a list", dict: "an object", object: "a value"}


def check_result(op: Op, result: Result) -> None:
    """Raise unless `result` has the shape that the device protocol gives this operation's."""
    name = op["op"]
    if name == "advance" and type(result.get("now")) is int and "error" not in result:
        return  # By far the commonest.
    if "error" in result:
        if result["error"] not in ("unsupported", "refused"):
            raise DeviceError(f"{name} failed: {result['error']!s:.200} {result.get('message', '')!s:.500}")
        if name in ("hello", "reset", "deliver", "advance"):
            raise DeviceError(
                f"{name} was {result['error']}, but every device must support it: {result.get('message', '')}"
            )
        return
    members = _MEMBERS.get(name)
    if members is None:
        return
    _check_members(result, members, f"the result of {name}")
    for member in members:
        if member in _BITS and not 0 <= result[member] < 1 << _BITS[member]:
            raise DeviceError(f"{name} gave {member} {result[member]}, which does not fit in {_BITS[member]} bits")
    if name == "read_memory" and len(result["data"]) != op["length"]:
        raise DeviceError(f"read_memory of {op['length']} bytes gave {len(result['data'])}")
    if name == "counters" and not all(type(value) is int for value in result["counters"].values()):
        raise DeviceError("a counter is not a whole number")
    if name == "poll_cq":
        for completion in result["completions"]:
            _check_members(completion, _OUTPUTS["completions"], "a completion")


def check_advance(result: Result, before: int, until: int, ports: int) -> int:
    """Raise unless this is the result of an `advance` from `before`. Returns how many outputs it holds."""
    now, count = result.get("now"), 0
    if type(now) is not int or "error" in result:
        check_result({"op": "advance"}, result)
        now = result["now"]
    if not before <= now <= until:
        raise DeviceError(f"advance from {before} until {until} answered now = {now}")
    if frames := result.get("frames"):
        if not _are_plainly_right(frames, before, now, ports):
            _check_frames(frames, before, now, ports)
        count = len(frames)
    if "completions" in result or "events" in result:
        count += sum(_check_outputs(kind, result.get(kind) or [], before, now) for kind in ("completions", "events"))
    if now < until and not count:
        raise DeviceError(f"time does not advance: asked to run until {until}, it stopped at {now} with no output")
    return count


def _are_plainly_right(frames: Any, before: int, now: int, ports: int) -> bool:
    """The checks of `_check_frames`, at a third of the cost and without the reason."""
    try:
        for output in frames:
            time, port, frame = output["time"], output["port"], output["frame"]
            if not (type(time) is type(port) is int and type(frame) is bytes):
                return False
            if not (before <= time <= now and 0 <= port < ports and len(frame) <= MAX_FRAME):
                return False
    except (TypeError, KeyError):
        return False
    return type(frames) is list and len(frames) <= MAX_OUTPUTS


def _check_frames(frames: Any, before: int, now: int, ports: int) -> None:
    _check_outputs("frames", frames, before, now)
    for frame in frames:
        if not 0 <= frame["port"] < ports:
            raise DeviceError(f"a frame left port {frame['port']}, but the profile has {ports}, counted from 0")
        if len(frame["frame"]) > MAX_FRAME:
            raise DeviceError(f"a frame has {len(frame['frame']):,} bytes; the limit is {MAX_FRAME:,}")


def _check_outputs(kind: str, outputs: Any, before: int, now: int) -> int:
    if type(outputs) is not list:
        raise DeviceError(f"advance gave {kind} that are not a list")
    if len(outputs) > MAX_OUTPUTS:
        raise DeviceError(f"one reply held {len(outputs):,} {kind}; the limit is {MAX_OUTPUTS:,}")
    for output in outputs:
        _check_members(output, _OUTPUTS[kind], _ONE_OF[kind])
        if not before <= output["time"] <= now:
            raise DeviceError(f"advance from {before} to {now} gave one of its {kind} the time {output['time']}")
    return len(outputs)


def _check_members(value: Any, members: dict[str, type], what: str) -> None:
    if not isinstance(value, dict):
        raise DeviceError(f"{what} is not an object: {value!r:.100}")
    for member, kind in members.items():
        if member not in value:
            raise DeviceError(f"{what} has no '{member}'")
        if not isinstance(value[member], kind):
            raise DeviceError(f"'{member}' in {what} is not {_KINDS[kind]}: {value[member]!r:.100}")
