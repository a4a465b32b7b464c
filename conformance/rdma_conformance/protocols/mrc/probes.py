"""Measuring the parameters of an MRC profile."""

from functools import partial

from rdma_conformance.protocols.common.measuring import Laboratory, Measurement, Probes, first, largest
from rdma_conformance.protocols.mrc.peer.peer import responder_of
from rdma_conformance.protocols.mrc.steps.entropy import explicit_evs
from rdma_conformance.protocols.mrc.steps.sending import prepare, send
from rdma_conformance.protocols.mrc.steps.setup import connect
from rdma_conformance.protocols.mrc.steps.steering import hold, post
from rdma_conformance.runner.outcomes import NotJudged

_MOST_MPR = 255
_MOST_WIMM = 256
_MOST_EVS = 256
_LEAST_COUNTED_BYTES = 1024
"""What a packet counts towards the SACK threshold, however small it is (section 7.5.2)."""
_PACKETS_IN_ONE_MPR = 128
_MOST_WINDOW_PACKETS = 1024


def _takes(lab: Laboratory, settings: dict[str, int], **assumed: int) -> bool:
    return lab.accepts(partial(connect, settings=settings), **assumed)


def _takes_mpr(lab: Laboratory, mpr: int) -> bool:
    return _takes(lab, {"mpr": mpr, "mpr_dest": mpr}, max_mpr=_MOST_MPR, mpr_resolution=1)


def _mpr_resolution(lab: Laboratory) -> int:
    """The smallest MPR that a QP accepts. If the device rounds an MPR up in silence, declare its step instead."""
    return first(range(1, _MOST_MPR + 1), partial(_takes_mpr, lab))


def _max_mpr(lab: Laboratory) -> int:
    """The largest MPR that a QP accepts."""
    step = lab.profile["mpr_resolution"]
    return largest(range(step, _MOST_MPR + 1, step), partial(_takes_mpr, lab))


def _max_wimm(lab: Laboratory) -> int:
    """The most that a QP accepts. More than 256 is tried only if it is declared."""
    counts = range(max(_MOST_WIMM, lab.profile["max_wimm"]) + 1)
    return largest(counts[1:], lambda count: _takes(lab, {"max_wimm": count, "max_wimm_dest": count}, max_wimm=count))


def _min_timeout(lab: Laboratory) -> int:
    """The smallest timeout that a QP accepts. If the device raises it in silence, declare the one that it honours."""
    return first(range(13), lambda timeout: _takes(lab, {"timeout": timeout}, min_timeout=0))


def _sack_threshold(lab: Laboratory) -> int:
    """The most bytes that drew no SACK when none was asked for, in whole packets."""

    def is_silent(length: int, count: int) -> bool:
        bench = lab.bench()
        connect(bench, mtu=max(lab.profile["mtus"]))
        prepare(bench, length=length, count=count + 1)
        send(bench, packets=range(count), ack_request="none")
        bench.settle()
        return not any(packet.opcode == "sack" for packet in bench.received)

    counts, declared = range(_PACKETS_IN_ONE_MPR - 1), lab.profile["sack_threshold"]
    if (usual := declared // _LEAST_COUNTED_BYTES) in counts and is_silent(4, usual) and not is_silent(4, usual + 1):
        return int(declared)
    for length in (4, max(lab.profile["mtus"])):
        if not is_silent(length, counts[-1]):
            return largest(counts, partial(is_silent, length)) * max(length, _LEAST_COUNTED_BYTES)
    raise NotJudged("a whole window of packets drew no SACK")


def _initial_window(lab: Laboratory) -> int:
    """The payload that a new QP sent while nothing was acknowledged, at the MTU at which that is least."""
    return min(_sent_unanswered(lab, mtu) for mtu in {min(lab.profile["mtus"]), max(lab.profile["mtus"])})


def _sent_unanswered(lab: Laboratory, mtu: int) -> int:
    bench = lab.bench()
    connect(bench, mtu=mtu, settings={"mpr": lab.profile["max_mpr"]})
    hold(responder_of(bench))
    post(responder_of(bench), packets=min(_MOST_WINDOW_PACKETS, lab.profile["max_memory"] // 2 // mtu))
    sent = -1
    while sent < (sent := sum(packet.length for packet in bench.received if not packet.fields.get("bth.rtx"))):
        bench.settle(bench.transmission_ns(mtu))
    if not sent:
        raise NotJudged("the device sent nothing")
    return sent


def _dscp_control(lab: Laboratory) -> int:
    """The code point of a SACK after a reset."""
    bench = lab.bench()
    connect(bench)
    prepare(bench, length=4)
    send(bench)
    bench.settle()
    data = [lab.profile[f"default_dscp_{name}"] for name in ("no_trim", "trimmable", "trimmable_retx")]
    for dscp in {packet["ip.dscp"] for packet in bench.received if packet.opcode == "sack"}.difference(data):
        return int(dscp)
    raise NotJudged("no SACK came with a code point other than those of data")


def _takes_evs(lab: Laboratory, count: int) -> bool:
    return lab.accepts(partial(explicit_evs, count=count), max_evs=count, ev_count_align=1)


def _ev_count_align(lab: Laboratory) -> int:
    """The step between the lengths of EV lists that the device accepts."""
    shortest = first(range(2, _MOST_EVS), partial(_takes_evs, lab))
    return 1 if _takes_evs(lab, shortest + 1) else shortest


def _max_evs(lab: Laboratory) -> int:
    """The longest list of EVs that the device accepts. More than 256 is tried only if it is declared."""
    step = lab.profile["ev_count_align"]
    return largest(range(max(2, step), max(_MOST_EVS, lab.profile["max_evs"]) + 1, step), partial(_takes_evs, lab))


PROBES = Probes(
    measurements=(
        Measurement("mpr_resolution", _mpr_resolution, "more"),
        Measurement("max_mpr", _max_mpr, "less"),
        Measurement("max_wimm", _max_wimm, "less"),
        Measurement("min_timeout", _min_timeout, "more", role="requester"),
        Measurement("sack_threshold", _sack_threshold, "more", role="responder", explains_failures=True),
        Measurement("default_dscp_control", _dscp_control, role="responder"),
        Measurement("initial_window", _initial_window, "less", role="requester"),
        Measurement("ev_count_align", _ev_count_align, "more", needs=["explicit_evs"]),
        Measurement("max_evs", _max_evs, "less", needs=["explicit_evs"]),
    ),
    witnesses={
        "default-udp-port": "responder/write/one-packet*",
        "first-rqmsn": "requester/immediate/value*",
        "backoff-start": "requester/timer/backoff-is-capped",
    },
)
