"""Vectors as pytest items, with their Allure labels, steps and attachments."""

import json
import warnings
from collections.abc import Generator
from pathlib import Path
from typing import Any

import allure
import pytest

from rdma_conformance.devices.base import DEFAULT_TIMEOUT
from rdma_conformance.errors import InputError
from rdma_conformance.judging.findings import Test, ended_in_error
from rdma_conformance.reporting.wording import explanation, headline, printable
from rdma_conformance.runner.trace import Trace
from rdma_conformance.session.run import Request, Session
from rdma_conformance.session.selection import Selection
from rdma_conformance.vectors import Vector, scenario_of, shown_by


class ConformanceWarning(UserWarning):
    """A SHOULD was broken."""


class VectorPlugin:
    def __init__(self, config: pytest.Config) -> None:
        option = config.option
        request = Request(
            protocol=option.rdma_protocol,
            device=option.rdma_device,
            profile_files=option.rdma_profile,
            selection=Selection(select=option.rdma_select),
            strict=option.rdma_strict,
            known_failures=option.rdma_known_failures,
            seed=option.rdma_seed,
            timeout=option.rdma_timeout or DEFAULT_TIMEOUT,
            all_traces=bool(getattr(option, "allure_report_dir", None)),
        )
        try:
            self.session = Session(request)
        except InputError as error:
            raise pytest.UsageError(str(error)) from None
        if not self.session.profiles:
            raise pytest.UsageError(printable(self.session.gaps[0]))
        self.worker = self.session.worker(Path("reports", "pytest"))

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(self, collector: pytest.Collector) -> Generator[None, Any, Any]:
        report = yield
        if isinstance(collector, pytest.Session):
            # The project's own tests run too only when the command line names them.
            if collector.config.args_source != pytest.Config.ArgsSource.ARGS:
                report.result.clear()
            report.result.append(Vectors.from_parent(collector, name="rdma", nodeid="rdma", plugin=self))
        return report

    def pytest_unconfigure(self) -> None:
        self.worker.close()


class Vectors(pytest.Collector):
    def __init__(self, *, plugin: VectorPlugin, **node: Any) -> None:
        super().__init__(**node)
        self._plugin = plugin

    def collect(self) -> list[pytest.Item]:
        vectors = self._plugin.session.vectors
        return [
            VectorItem.from_parent(self, name=vector["id"], plugin=self._plugin, vector=vector) for vector in vectors
        ]


class VectorItem(pytest.Item):
    def __init__(self, *, plugin: VectorPlugin, vector: Vector, **node: Any) -> None:
        super().__init__(**node)
        self._plugin, self._vector = plugin, vector
        # allure-pytest takes every item for a test function.
        self.funcargs: dict[str, object] = {}
        self.fixturenames: list[str] = []
        self.obj = self.function = self.runtest

    def runtest(self) -> None:
        finished = self._plugin.session.with_rerun(self._plugin.worker.run(self._vector))
        test = finished.test
        stale = self._plugin.session.excuse([test])
        self._tell_allure(test, finished.trace)
        outcome = test["outcome"]
        if stale or outcome == "fail" or ended_in_error(test):
            text = "\n".join(filter(None, [*stale, explanation(test), test.get("stderr")]))
            pytest.fail(printable(text), pytrace=False)
        elif outcome == "known":
            pytest.xfail(printable(headline(test)))
        elif outcome == "warn":
            warnings.warn(printable(headline(test)), ConformanceWarning, stacklevel=1)
        elif outcome != "pass":
            pytest.skip(printable(f"{outcome.replace('_', ' ')}: {test['cause']}"))

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name

    def _tell_allure(self, test: Test, trace: Trace | None) -> None:
        protocol, group = self._vector["id"].split("/")[:2]
        allure.dynamic.title(self.name)
        allure.dynamic.description(self._vector["summary"])
        allure.dynamic.epic(protocol)
        allure.dynamic.feature(group)
        allure.dynamic.story(scenario_of(self.name))
        allure.dynamic.tag(*sorted(shown_by(self._vector)))
        if trace is None:
            return
        for entry in trace["entries"]:
            if entry["kind"] == "step":
                with allure.step(entry["text"]):
                    pass
        if test["outcome"] != "pass":
            allure.attach(explanation(test), "findings", allure.attachment_type.TEXT)
            allure.attach(json.dumps(trace, indent=1), "trace", allure.attachment_type.JSON)
