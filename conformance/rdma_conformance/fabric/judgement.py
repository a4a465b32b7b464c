"""An experiment as a test: what the rules found on every host, and whether the data arrived whole."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from rdma_conformance.devices.opening import needs_supervision
from rdma_conformance.devices.supervision import Lost, Supervised
from rdma_conformance.errors import DeviceError, NoReply
from rdma_conformance.fabric.experiment import Experiment, Setup
from rdma_conformance.fabric.host import PromiseDeclined
from rdma_conformance.fabric.stacks import Stack
from rdma_conformance.files import file_stem
from rdma_conformance.judging.findings import Test, judged
from rdma_conformance.judging.ledger import Ledger
from rdma_conformance.protocols.registry import protocol
from rdma_conformance.runner.outcomes import Unsupported
from rdma_conformance.runner.trace import Trace, trace_of
from rdma_conformance.session.folder import RunFolder
from rdma_conformance.session.hangs import Hangs
from rdma_conformance.session.worker import Finished

_T = TypeVar("_T")


class Judge:
    def __init__(self, folder: RunFolder, strict: bool) -> None:
        self.tests: list[Test] = []
        self.gaps: list[str] = []
        """Why the experiments from some point on were not played."""
        self._folder, self._strict = folder, strict
        self._hangs = Hangs()

    def run(
        self,
        name: str,
        summary: str,
        setup: Setup,
        stacks: Sequence[Stack],
        seed: int,
        read: Callable[[Experiment], _T],
    ) -> _T | None:
        """What `read` takes from the experiment, or None if that could not be played.

        The baseline is no protocol of ours, and so gives no test.
        """
        protocol = stacks[0].protocol
        test: Test = {"id": f"{protocol}/{name}", "protocol": protocol, "summary": summary, "findings": []}
        finished, reading = None, None
        try:
            if not self.gaps:
                finished, reading = _supervised_if_needed(partial(self._play, test, setup, stacks, seed, read), stacks)
        except Lost as lost:
            finished = Finished(test | {"outcome": "error", "cause": str(lost)} | lost.details())
        except KeyboardInterrupt:
            self.gaps.append("the run was interrupted")
        if stacks[0].profile:
            self.tests.append(
                self._folder.add(finished or Finished(test | {"outcome": "not_judged", "cause": self.gaps[0]}))
            )
            self._hangs.note(self.tests[-1])
        if self._hangs.reason_to_stop and not self.gaps:
            self.gaps.append(self._hangs.reason_to_stop)
        return reading

    def _play(
        self, test: Test, setup: Setup, stacks: Sequence[Stack], seed: int, read: Callable[[Experiment], _T]
    ) -> tuple[Finished, _T | None]:
        started = time.perf_counter()
        logs = self._folder.path.absolute() / "logs" / file_stem(test["id"])
        try:
            experiment = Experiment(setup, stacks, seed).run(test["id"], str(logs))
        except (Unsupported, DeviceError) as error:
            return Finished(test | _not_played(error)), None
        if not stacks[0].profile:
            if experiment.damaged:
                raise DeviceError(f"the baseline delivered wrong data in {test['id']}")
            return Finished(test), read(experiment)
        test = test | self._judged(experiment) | {"simulated_ns": experiment.events.now}
        test |= {"frames": experiment.network.tally.sent, "seconds": round(time.perf_counter() - started, 3)}
        return Finished(test, _trace_of_blamed(test, experiment) if test["findings"] else None), read(experiment)

    def _judged(self, experiment: Experiment) -> Test:
        """One finding for each requirement, at the host that broke it first."""
        profile = experiment.hosts[0].stack.profile
        assert profile
        for message in experiment.damaged:
            text = f"the {message.length} bytes from rank {message.sender} are not in its memory"
            placed = protocol(profile.protocol).pairing.invariants.places_right_bytes
            ledger, now = experiment.hosts[message.receiver].ledger, experiment.events.now
            ledger.broke(placed, text, allowed="the bytes that were sent", actual="other bytes", time=now)
        whole = Ledger()
        endpoints: dict[str, str] = {}
        breaches = [(breach, host) for host in experiment.hosts for breach in host.ledger.breaches.values()]
        for breach, host in sorted(breaches, key=lambda pair: pair[0].time or 0):
            whole.breaches.setdefault(breach.requirement, replace(breach, count=0)).count += breach.count
            whole.packets.setdefault(breach.requirement, host.ledger.packets.get(breach.requirement, []))
            endpoints.setdefault(f"{profile.protocol}/{breach.requirement}", host.name)
        for host in experiment.hosts:
            whole.held(frozenset(host.ledger.credits()))
        test = judged(whole, profile.catalogue, self._strict)
        for finding in test["findings"]:
            finding["endpoint"] = endpoints[finding["requirement"]]
        return test


def _supervised_if_needed(play: Callable[[], _T], stacks: Sequence[Stack]) -> _T:
    if not any(needs_supervision(stack.device) for stack in stacks):
        return play()
    child = Supervised(play)
    try:
        played: _T = child.call()
    finally:
        child.stop()
    return played


def _not_played(error: Exception) -> Test:
    test: Test = {"outcome": "error" if isinstance(error, DeviceError) else "unsupported", "cause": str(error)}
    if isinstance(error, PromiseDeclined):
        test |= {"contradiction": str(error), "declined": "promised"}
    return test | ({"timed_out": True} if isinstance(error, NoReply) else {})


def _trace_of_blamed(test: Test, experiment: Experiment) -> Trace:
    """As the host of the first finding saw it. What reached it came from its peers, not from the suite."""
    watch = next(host.watch for host in experiment.hosts if host.name == test["findings"][0]["endpoint"])
    assert watch
    trace = trace_of(test["id"], watch)
    for entry in trace["entries"]:
        if entry.get("from") == "suite":
            entry["from"] = "peer"
    return trace
