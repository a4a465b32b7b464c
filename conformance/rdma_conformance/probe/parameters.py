"""Taking a measurement, and those that every protocol shares. They use only the core steps."""

import inspect
from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from typing import Any

from rdma_conformance.errors import DeviceError
from rdma_conformance.judging.history import FrameEntry, OperationEntry, OutputEntry
from rdma_conformance.probe.subject import Subject
from rdma_conformance.probe.values import Value
from rdma_conformance.protocols.common.measuring import Laboratory, Measurement, largest
from rdma_conformance.protocols.registry import probes_of, steps_of
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Declined, NotJudged
from rdma_conformance.spec.profile import Profile
from rdma_conformance.vectors import load_vectors

_ETHERNET_GBPS = (1, 10, 25, 40, 50, 100, 200, 400, 800, 1600, 3200, 6400, 12800)
_RATE_TOLERANCE = 0.03
_FCS_PREAMBLE_AND_GAP = 24
_MOST_QPS, _MOST_PORTS, _MOST_MEMORY_BITS = 16, 4, 28
_PAUSES_NS = (0, 137, 411, 733, 1201, 1777, 2903, 4099)
"""Between exchanges, so that they meet a device's coarse clocks at different phases."""
_REACTION_STEP_NS = 500


def measurements_of(protocol: str) -> Sequence[Measurement]:
    return (*_SHARED, *probes_of(protocol).measurements)


def take(measurement: Measurement, subject: Subject, known: Profile, declared: Profile) -> Value:
    """The value is one that spec/ allows, whatever the device did."""
    name = measurement.parameter
    if lacking := known.lacks([measurement.role] if measurement.role else [], measurement.needs):
        return Value("parameters", name, None, f"It was not tried, since {lacking}.")
    try:
        measured = measurement.measure(Laboratory(known, subject.bench))
    except Exception as error:  # A faulty device can trip an experiment in any way, as it can a step.
        if isinstance(error, DeviceError):
            subject.stop()
        return Value("parameters", name, None, f"The experiment failed: {str(error) or type(error).__name__}.")
    entry, value = known.catalogue.names["parameters"][name], measurement.with_margin(measured)
    evidence = (inspect.getdoc(measurement.measure) or "").partition("\n")[0]
    if isinstance(value, int):
        value = min(max(value, entry.get("min", value)), entry.get("max", value))
        if not measurement.agrees(value, measured):
            evidence += f" The device showed {measured}, which no profile may declare."
    return Value("parameters", name, value, evidence, not measurement.agrees(declared[name], measured))


def _play(bench: Bench, step: str, /, **arguments: Any) -> None:
    steps_of(bench.profile.protocol)[step](bench, **arguments)


def _limit(lab: Laboratory, parameter: str) -> Any:
    return lab.profile.catalogue.names["parameters"][parameter]["max"]


def _mtus(lab: Laboratory) -> list[int]:
    """A QP accepts these."""
    choices = lab.profile.catalogue.names["parameters"]["mtus"]["choices"]
    conditions = " ".join(vector.get("when", "") for vector in load_vectors(lab.profile.protocol).vectors)
    # The choices are those of all protocols. The vectors name the ones that this protocol has.
    named = [mtu for mtu in choices if f"{mtu} in $mtus" in conditions or mtu in lab.profile["mtus"]]

    def connect(mtu: int, bench: Bench) -> None:
        _play(bench, "connect", mtu=mtu)

    if taken := [mtu for mtu in named if lab.accepts(partial(connect, mtu), mtus=[mtu])]:
        return taken
    raise NotJudged("no QP could be connected")


def _max_qps(lab: Laboratory) -> int:
    """So many QPs could be created. More than 16 are tried only if they are declared."""

    def create(count: int, bench: Bench) -> None:
        for number in range(count):
            bench.call("create_qp", qp=f"qp{number}")

    most = max(_MOST_QPS, lab.profile["max_qps"])
    if most > _MOST_QPS**2:
        raise NotJudged(f"it would take too long to create {most:,} QPs")
    return largest(range(1, most + 1), lambda count: lab.accepts(partial(create, count)))


def _max_memory(lab: Laboratory) -> int:
    """The largest buffer that could be allocated, in powers of two up to 256 MB."""
    if (declared := lab.profile["max_memory"]) > 1 << _MOST_MEMORY_BITS:
        raise NotJudged("more than 256 MB is declared, which is not tried")

    def allocate(length: int, bench: Bench) -> None:
        bench.call("allocate", buffer="probed", length=length)

    lengths = sorted({declared, *(1 << bits for bits in range(14, _MOST_MEMORY_BITS + 1))})
    return largest(lengths, lambda length: lab.accepts(partial(allocate, length)))


def _reaction_ns(lab: Laboratory) -> int:
    """The longest time from a frame or a work request to its answer or completion, and half as much again."""
    patience, delays = _limit(lab, "reaction_ns"), []
    opcode = "write_imm" if "write_imm" in lab.profile.features else "write"
    for role in sorted(lab.profile.roles):
        bench = lab.bench(reaction_ns=patience)
        _play(bench, "connect")
        for pause in _PAUSES_NS:
            done = len(bench.completions)
            if role == "requester":
                _play(bench, "post", packets=1)
            else:
                _play(bench, "prepare", packets=1, opcode=opcode)
                _play(bench, "send")
            bench.settle(4 * patience, partial(_has_grown, bench, done))
            bench.run_for(pause + _REACTION_STEP_NS * 4)
        delays += _delays(bench)
    if not delays:
        raise NotJudged("the device never answered")
    return max(delays)


def _has_grown(bench: Bench, completions: int) -> bool:
    return len(bench.completions) > completions


def _delays(bench: Bench) -> list[int]:
    """From each stimulus to the first frame after it, and to each completion. Later frames may be a timer's."""
    delays, stimulus, awaited = [], 0, False
    for entry in bench.watch.history:
        is_frame = isinstance(entry, FrameEntry)
        if isinstance(entry, OperationEntry) and entry.op["op"] == "post_send":
            stimulus, awaited = entry.time, True
        elif isinstance(entry, FrameEntry) and entry.sender == "suite":
            stimulus, awaited = entry.time, not bench.watch.tally.taken["post_send"]
        elif (is_frame and awaited) or (isinstance(entry, OutputEntry) and entry.kind == "completion"):
            delays.append(entry.time - stimulus)
            awaited = awaited and not is_frame
    return delays


def _with_reaction_margin(measured: int) -> int:
    return (measured * 3 // 2 // _REACTION_STEP_NS + 1) * _REACTION_STEP_NS


def _long_write(lab: Laboratory, ports: int = 1) -> Bench:
    bench = lab.bench(ports=ports)
    _play(bench, "connect", mtu=max(lab.profile["mtus"]), ports=ports)
    _play(bench, "post", packets=min(64 * ports, lab.profile["max_memory"] // 2 // max(lab.profile["mtus"])))
    bench.settle(100 * _limit(lab, "reaction_ns"), lambda: bench.completions)
    return bench


def _link_gbps(lab: Laboratory) -> int:
    """The rate of packets that followed one another without a pause."""
    packets = [packet for packet in _long_write(lab).received if packet.port == 0 and packet.length]
    rates = [
        (len(one.raw) + _FCS_PREAMBLE_AND_GAP) * 8 / (other.time - one.time)
        for one, other in pairwise(packets)
        if other.time > one.time
    ]
    fastest = sorted(rates)[len(rates) * 3 // 4] if rates else 0
    for gbps in (lab.profile["link_gbps"], *_ETHERNET_GBPS):
        if abs(fastest - gbps) <= gbps * _RATE_TOLERANCE:
            return int(gbps)
    raise NotJudged(f"the device sent at {fastest:.0f} Gb/s, which is no rate of Ethernet")


def _ports(lab: Laboratory) -> int:
    """A QP sent on so many ports. More than 4 are tried only if they are declared."""

    def sends_on_the_last_of(ports: int) -> bool:
        try:
            return any(packet.port == ports - 1 for packet in _long_write(lab, ports).received)
        except Declined:
            return False

    return largest(range(1, max(_MOST_PORTS, lab.profile["ports"]) + 1), sends_on_the_last_of)


_SHARED = (
    Measurement("mtus", _mtus, "less"),
    Measurement("max_qps", _max_qps, "less"),
    Measurement("max_memory", _max_memory, "less"),
    Measurement("link_gbps", _link_gbps, role="requester"),
    Measurement("reaction_ns", _reaction_ns, "more", with_margin=_with_reaction_margin, explains_failures=True),
    Measurement("ports", _ports, "less", role="requester"),
)
