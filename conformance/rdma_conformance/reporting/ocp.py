"""The OCP Test and Validation output format 2.0: a step for each test, and one for each protocol's requirements."""

import shlex
from pathlib import Path
from typing import Any
from urllib.parse import quote

import ocptv.output as tv
from ocptv.output.config import get_config

from rdma_conformance.files import write_whole
from rdma_conformance.judging.findings import ended_in_error
from rdma_conformance.reporting.attached import identity
from rdma_conformance.reporting.stored import Results
from rdma_conformance.reporting.wording import device_name, finding_line, run_facts

# Every call passes source_location=None: by default ocptv records this file's absolute path.
_ENDINGS = {
    "pass": (tv.TestStatus.COMPLETE, tv.TestResult.PASS),
    "fail": (tv.TestStatus.COMPLETE, tv.TestResult.FAIL),
    "incomplete": (tv.TestStatus.ERROR, tv.TestResult.NOT_APPLICABLE),
}
_SKIPPED = ("unsupported", "not_judged")
"""The format has SKIP, too, for a whole run that found nothing to test."""
_STEP_STATUSES = {"error": tv.TestStatus.ERROR, **dict.fromkeys(_SKIPPED, tv.TestStatus.SKIP)}


class _Lines(tv.Writer):  # type: ignore[misc]
    def __init__(self) -> None:
        self.lines: list[str] = []

    def write(self, buffer: str) -> None:
        self.lines.append(f"{buffer}\n")


def write(path: Path, results: Results) -> None:
    output = _Lines()
    run = _new_run(results, output)
    run.start(dut=_device(results))
    for test in results["tests"]:
        _add_test(run.add_step(test["id"]), test)
    for protocol in results["protocols"]:
        rows = [row for row in results["requirements"] if row["protocol"] == protocol["name"]]
        _add_requirements(run.add_step(f"{protocol['name']}/requirements"), rows)
    if "house_requirements" in results:
        _add_requirements(run.add_step("house-requirements"), results["house_requirements"])
    for severity, reasons in ((tv.LogSeverity.ERROR, results["gate"]), (tv.LogSeverity.INFO, results["scope"])):
        for reason in reasons:
            run.add_log(severity, reason, source_location=None)
    # Left to itself, ocptv ends a run as PASS whatever was diagnosed.
    status, result = _ENDINGS[results["verdict"]]
    if status is tv.TestStatus.ERROR and all(test["outcome"] in _SKIPPED for test in results["tests"]):
        status = tv.TestStatus.SKIP
    run.end(status=status, result=result)
    write_whole(path, "".join(output.lines))


def _new_run(results: Results, output: _Lines) -> Any:
    """ocptv's writer is global, and a run keeps the one that was set when it was made."""
    earlier = get_config().writer
    tv.config(writer=output)
    try:
        return tv.TestRun(
            name="rdma-conformance",
            version=results["suite"]["version"],
            command_line=shlex.join(results.get("command", [])),
            parameters={key: results[key] for key in ("kind", "started")} | run_facts(results),
        )
    finally:
        tv.config(writer=earlier)


def _device(results: Results) -> Any:
    device = tv.Dut(id="device", name=device_name(results))
    for protocol in results["protocols"]:
        device.add_platform_info(f"{protocol['title']} {protocol['version']}")
        if profile := identity(results, protocol):
            device.add_hardware_info(profile["name"], profile.get("version"), manufacturer=profile.get("vendor"))
    return device


def _add_test(step: Any, test: dict[str, Any]) -> None:
    step.start()
    for finding in test["findings"]:
        message = finding_line(finding)
        if finding["fails"] and "waived" not in finding:
            verdict = finding["requirement"]
            step.add_diagnosis(tv.DiagnosisType.FAIL, verdict=verdict, message=message, source_location=None)
        else:
            excuse = f" (known failure: {finding['waived']})" if "waived" in finding else ""
            step.add_log(tv.LogSeverity.WARNING, message + excuse, source_location=None)
    if test["outcome"] in ("pass", "warn"):
        step.add_diagnosis(tv.DiagnosisType.PASS, verdict=f"vector-{test['outcome']}", source_location=None)
    if ended_in_error(test):
        step.add_error(symptom="device-error", message=test.get("cause"), source_location=None)
    elif "cause" in test:
        step.add_log(tv.LogSeverity.INFO, test["cause"], source_location=None)
    if "contradiction" in test:
        step.add_log(tv.LogSeverity.WARNING, test["contradiction"], source_location=None)
    if "trace" in test:
        step.add_file(name="trace", uri=quote(test["trace"], errors="replace"), content_type="application/json")
    step.end(status=_STEP_STATUSES.get(test["outcome"], tv.TestStatus.COMPLETE))


def _add_requirements(step: Any, rows: list[dict[str, Any]]) -> None:
    step.start()
    for row in rows:
        step.add_measurement(name=row["id"], value=row["outcome"])
    step.end(status=tv.TestStatus.COMPLETE)
