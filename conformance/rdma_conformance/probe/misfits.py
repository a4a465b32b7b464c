"""Telling, during a run, a wrong profile from a wrong device."""

from dataclasses import replace
from functools import cached_property
from typing import Any

from rdma_conformance.judging.findings import Test
from rdma_conformance.probe.parameters import measurements_of, take
from rdma_conformance.probe.subject import Subject
from rdma_conformance.runner.execute import not_run
from rdma_conformance.spec.profile import Profile
from rdma_conformance.vectors import Vector


class Misfits:
    """At the first finding a few parameters are measured. If all are as declared, nothing more is ever done."""

    def __init__(self, subject: Subject, declared: Profile, strict: bool, seed: int) -> None:
        self._subject, self._declared, self._strict, self._seed = subject, declared, strict, seed

    def explain(self, vector: Vector, test: Test) -> Test:
        """What to change in a test with findings, if the vector does better with the values that fit the device.

        A failure is then not judged. A warning stays one, so that the gate does too, and gets the advice.
        """
        singly = [{name: value} for name, value in self._fitting.items()]
        for values in [*singly, self._fitting] if len(singly) > 1 else singly:
            fitted = replace(self._declared, parameters=self._declared.parameters | values)
            outcome = self._subject.run(vector, fitted, self._strict, self._seed).test["outcome"]
            if outcome not in ("pass", "warn") or outcome == test["outcome"]:
                continue
            wrong = " and ".join(f"{name}: {self._declared[name]}" for name in values)
            right = " and ".join(f"{name}: {value}" for name, value in values.items())
            advice = f"the profile says {wrong}, but {right} fits the device, and with that this vector passes"
            if test["outcome"] == "warn":
                return {"findings": [finding | {"slip": advice} for finding in test["findings"]]}
            spent = {key: test[key] for key in ("seconds", "simulated_ns", "frames")}
            return not_run(vector, "not_judged", advice) | spent | {"fitting_parameters": values}
        return {}

    @cached_property
    def _fitting(self) -> dict[str, Any]:
        suspects = [item for item in measurements_of(self._declared.protocol) if item.explains_failures]
        values = [take(item, self._subject, self._declared, self._declared) for item in suspects]
        return {
            item.name: item.value for item in values if item.contradicts and item.value != self._declared[item.name]
        }
