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
from rdma_conformance.judging.findings import Test, broke_a_promise, ended_in_error, is_unjudged_house_test
from rdma_conformance.privacy import Privacy
from rdma_conformance.reporting.attached import DESCRIPTIONS
from rdma_conformance.reporting.for_others import public_test
from rdma_conformance.reporting.wording import explanation, headline
from rdma_conformance.runner.execute import not_run
from rdma_conformance.runner.trace import Trace
from rdma_conformance.session.hangs import Hangs
from rdma_conformance.session.run import Request, Session
from rdma_conformance.session.selection import Selection
from rdma_conformance.session.worker import Finished
from rdma_conformance.text import console_text
from rdma_conformance.vectors import Vector, scenario_of, shown_by

_COLLECTOR = "rdma"
"""The first part of every vector's node id."""


class ConformanceWarning(UserWarning):
    """A SHOULD was broken."""


class VectorPlugin:
    def __init__(self, config: pytest.Config) -> None:
        option = config.option
        self.privacy = Privacy([option.rdma_device])
        self._hangs = Hangs()
        self._judged_any: bool | None = None
        """None until a vector has been run, here or by a worker of pytest-xdist."""
        named = _take_node_ids(config)
        request = Request(
            protocol=option.rdma_protocol,
            device=option.rdma_device,
            profile_files=option.rdma_profile,
            selection=Selection(select=option.rdma_select),
            scenario_files=option.rdma_scenarios,
            strict=option.rdma_strict,
            known_failures=option.rdma_known_failures,
            seed=option.rdma_seed,
            timeout=option.rdma_timeout or DEFAULT_TIMEOUT,
            all_traces=bool(getattr(option, "allure_report_dir", None)),
        )
        try:
            self.session = Session(request)
        except InputError as error:
            raise pytest.UsageError(self.shown(str(error))) from None
        config.add_cleanup(self.session.close)
        if not self.session.profiles:
            raise pytest.UsageError(self.shown(self.session.gaps[0]))
        if unknown := named - {vector["id"] for vector in self.session.vectors}:
            raise pytest.UsageError(self.shown(f"not among the selected vectors: {min(unknown)}"))
        if named:
            self.session.narrow(named)
        self._settings = self.session.settings(Path("reports", "pytest"))

    def run(self, vector: Vector) -> Finished:
        if reason := self._hangs.reason_to_stop:
            return Finished(not_run(vector, "error", reason))
        finished = self.session.with_rerun(self.session.run_one(self._settings, vector))
        self._hangs.note(finished.test)
        return finished

    def shown(self, text: str) -> str:
        return console_text(self.privacy.without_secrets(text))

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(self, collector: pytest.Collector) -> Generator[None, Any, Any]:
        report = yield
        if isinstance(collector, pytest.Session):
            # The project's own tests run too only when the command line names them.
            if collector.config.args_source != pytest.Config.ArgsSource.ARGS:
                report.result.clear()
            report.result.append(Vectors.from_parent(collector, name=_COLLECTOR, nodeid=_COLLECTOR, plugin=self))
        return report

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.when == "call" and report.nodeid.startswith(f"{_COLLECTOR}::"):
            self._judged_any = self._judged_any or not report.skipped or hasattr(report, "wasxfail")

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if self._judged_any is False and session.exitstatus == pytest.ExitCode.OK:
            session.exitstatus = pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        terminalreporter.write_line(f"rdma-conformance: attached is {DESCRIPTIONS[self.session.attached]}")
        if self._judged_any is False:
            terminalreporter.write_line("rdma-conformance: every vector was skipped, so nothing was judged", red=True)


def _take_node_ids(config: pytest.Config) -> set[str]:
    """Take the vectors' node ids out of the arguments, where pytest would look for a file called `rdma`."""
    vectors, others = set(), []
    for argument in config.args:
        file, _, vector_id = argument.partition("::")
        if vector_id and Path(file).name == _COLLECTOR:  # From a folder below the root, pytest prints `../rdma::`.
            vectors.add(vector_id)
        else:
            others.append(argument)
    config.args[:] = others
    return vectors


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
        finished = self._plugin.run(self._vector)
        test = finished.test
        stale = self._plugin.session.excuse([test])
        self._tell_allure(public_test(test, self._plugin.privacy), finished.trace)
        outcome, shown = test["outcome"], self._plugin.shown
        is_incomplete = ended_in_error(test) or is_unjudged_house_test(test) or "fitting_parameters" in test
        if stale or outcome == "fail" or is_incomplete or broke_a_promise(test):
            text = "\n".join(filter(None, [*stale, explanation(test), test.get("stderr")]))
            pytest.fail(shown(text), pytrace=False)
        elif outcome == "known":
            pytest.xfail(shown(headline(test)))
        elif outcome == "warn":
            warnings.warn(shown(headline(test)), ConformanceWarning, stacklevel=1)
        elif outcome != "pass":
            pytest.skip(shown(f"{outcome.replace('_', ' ')}: {test['cause']}"))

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
