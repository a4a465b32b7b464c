"""Every pair of devices, each in both roles, on a small lossy fabric."""

import itertools
from collections.abc import Sequence
from typing import Any, NamedTuple

from rdma_conformance.fabric.experiment import Experiment, Setup
from rdma_conformance.fabric.faults import Fault
from rdma_conformance.fabric.judgement import Judge
from rdma_conformance.fabric.stacks import Stack
from rdma_conformance.fabric.topology import Topology
from rdma_conformance.fabric.workloads import Workload

_LOSS = 0.02
_MESSAGES = 24
_PACKETS_EACH = 4
_DEADLINE_NS = 200_000_000


class _Played(NamedTuple):
    requester: str
    """The name of its host."""
    trouble: str | None


def matrix(stacks: Sequence[Stack], judge: Judge, seed: int) -> tuple[dict[str, Any], list[str]]:
    """One protocol's table, and a sentence for each pair that does not work."""
    labels = [f"{number}: {stack.profile.name}" for number, stack in enumerate(stacks, 1) if stack.profile]
    cells, failures = {}, []
    for (row, requester), (column, responder) in itertools.permutations(enumerate(stacks), 2):
        name = f"interop/requester={row + 1},responder={column + 1}"
        summary = f"{requester.device} writes to {responder.device}."
        played = judge.run(name, summary, _setup(requester, responder), [requester, responder], seed, _read)
        test = judge.tests[-1]
        cells[row, column] = test["outcome"].replace("_", " ")
        if played and test["findings"]:
            is_requester = test["findings"][0]["endpoint"] == played.requester
            cells[row, column] += ": the requester" if is_requester else ": the responder"
        if played and (trouble := played.trouble):
            differing = requester.profile.differing_readings(responder.profile) if requester.profile else []
            if differing:
                trouble += f"; they hold different readings of {', '.join(differing)}"
                # Each side's rules blame it for ignoring what the other sends, which is no fault under its own reading.
                test |= {"outcome": "not_judged", "findings": [], "credits": []}
            elif not test["findings"]:
                test["outcome"] = "not_judged"
            test["cause"] = trouble
            if test["outcome"] != "fail":
                cells[row, column] = f"fail: {', '.join(differing)}" if differing else "fail"
            failures.append(f"{labels[row]} writing to {labels[column]}: {trouble}")
    table = {
        "title": f"{stacks[0].title} interoperability",
        "note": f"The row's device writes to the column's, with {_LOSS:.0%} loss. "
        + "; ".join(f"{number} is {stack.device}" for number, stack in enumerate(stacks, 1))
        + ".",
        "columns": ["Requester", *labels],
        "rows": [
            [label, *(cells.get((row, column)) for column in range(len(labels)))] for row, label in enumerate(labels)
        ],
    }
    return table, failures


def _setup(requester: Stack, responder: Stack) -> Setup:
    assert requester.profile and responder.profile
    mtu = max(set(requester.profile["mtus"]) & set(responder.profile["mtus"]), default=4096)
    opcode = "write_imm" if "write_imm" in requester.opcodes() and "write_imm" in responder.opcodes() else "write"
    topology = Topology(
        planes=min(requester.profile["ports"], responder.profile["ports"], 2),
        spines=4,
        link_gbps=max(requester.link_gbps, responder.link_gbps),
        delay_ns=1000,
    )
    workload = Workload("stream", bytes=_PACKETS_EACH * mtu - 256, messages=_MESSAGES, outstanding=4, opcode=opcode)
    return Setup(topology, faults=[Fault("loss", _LOSS)], workload=workload, mtu=mtu, deadline_ns=_DEADLINE_NS)


def _read(experiment: Experiment) -> _Played:
    return _Played(experiment.hosts[0].name, _trouble(experiment))


def _trouble(experiment: Experiment) -> str | None:
    if experiment.traffic.failures:
        return experiment.traffic.failures[0]
    if experiment.damaged:
        return "wrong data arrived"
    done = sum(message.completed_ns is not None for message in experiment.messages)
    return None if experiment.traffic.is_complete else f"only {done} of {len(experiment.messages)} writes completed"
