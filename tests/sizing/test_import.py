import csv
import io
import json
import re
from datetime import datetime

import pytest

from rdma_conformance.farm.sizing import Job, Peak, sacct
from rdma_conformance.farm.sizing.history import History
from rdma_conformance.farm.sizing.scripts import job_name, requested_memory
from rdma_conformance.farm.sizing.units import MIB

SACCT = """\
JobID|User|JobName|State|End|ReqMem|AllocCPUS|MaxRSS|TRESUsageInMax
11|rtl|sim|a|COMPLETED|2026-03-01T12:00:00|4G|2||
11.batch||batch|COMPLETED|2026-03-01T12:00:00||2|2048K|cpu=00:00:01,mem=2048K
11.0||vsim|COMPLETED|2026-03-01T12:00:00||2|1.50G|cpu=00:09:00,gres/gpumem=300M,gres/gpuutil=80
12_3|rtl|sweep|COMPLETED|2026-03-01T13:00:00|500Mc|4||
12_3.batch||batch|COMPLETED|2026-03-01T13:00:00|500Mc|4|700M|
13|rtl|big|OUT_OF_MEMORY|2026-03-01T14:00:00|1G|1||
13.batch||batch|OUT_OF_MEMORY|2026-03-01T14:00:00||1|1G|
14|rtl|step-killed|COMPLETED|2026-03-01T14:00:00|1G|1||
14.0||vsim|OUT_OF_MEMORY|2026-03-01T14:00:00||1|1G|
15|rtl|instant|COMPLETED|2026-03-01T15:00:00|1G|1||
15.batch||batch|COMPLETED|2026-03-01T15:00:00||1|0|
16|rtl|waiting|PENDING|Unknown|1G|1||
"""
GOOD_LINE = '{"script": "simulate", "memory_bytes": 1000}\n'


def test_sacct_steps_are_joined_to_their_completed_jobs(size, write, history_file):
    write("scripts/11.sh", "Batch Script for 11\n" + "-" * 80 + "\n#!/bin/sh\nvsim\n")
    scripts = write("scripts/12.sh", "sweep\n").parent

    status, output = size("import", write("jobs.txt", SACCT), "--scripts", scripts)

    assert status == 0 and "2 added, 0 already there, 4 unfinished" in output
    first, second = History(history_file).with_scripts(10)
    assert first.job == Job("#!/bin/sh\nvsim\n", "rtl", 4096 * MIB, name="sim|a")
    assert first.peak == Peak(1536 * MIB, 300 * MIB)
    assert first.finished_at == datetime(2026, 3, 1, 12).timestamp()
    assert (second.job, second.peak) == (Job("sweep\n", "rtl", 2000 * MIB, name="sweep"), Peak(700 * MIB))


def saved_with(separator, quoting=csv.QUOTE_MINIMAL):
    def save(text):
        out = io.StringIO()
        rows = (
            [cell.replace("!", "|") for cell in line.split("|")] for line in text.replace("m|a", "m!a").splitlines()
        )
        csv.writer(out, delimiter=separator, quoting=quoting).writerows(rows)
        return out.getvalue()

    return save


def with_serials(text):
    return re.sub(r"2026-03-01T(\d\d):00:00", lambda hour: f"{46082 + int(hour[1]) / 24:.10f}", text)


FORMS = {
    "tabs": saved_with("\t"),
    "tabs, stripped at line ends": lambda text: re.sub(r"\t+\r", "", saved_with("\t")(text)),
    "commas": saved_with(","),
    "commas, unquoted": lambda text: saved_with(",")(text).replace('"', ""),
    "semicolons": saved_with(";"),
    "quotes": saved_with(",", csv.QUOTE_ALL),
    "quotes and bars": saved_with("|", csv.QUOTE_ALL),
    "lower case": str.lower,
    "capital headings": lambda text: text[:68].upper() + text[68:],
    "states as words": lambda text: text.replace("COMPLETED", "Completed").replace("OUT_OF_MEMORY", "Out_of_memory"),
    "date serials": with_serials,
    "decimal commas": lambda text: re.sub(r"(\d)\.(\d)", r"\1,\2", saved_with(";")(with_serials(text))),
    "a space in times": lambda text: text.replace("-01T", "-01 "),
    "step ids as numbers": lambda text: text.replace(".0|", "|"),
    "a title and an empty row": lambda text: f"Jobs in March\n||||||||\n{text}",
}


@pytest.mark.parametrize("save", FORMS.values(), ids=FORMS)
def test_sacct_output_saved_in_another_form_gives_the_same_jobs(save):
    assert save(SACCT) != SACCT
    assert list(sacct.parse(save(SACCT).replace("\r", ""), None)) == list(sacct.parse(SACCT, None))


def test_a_spreadsheets_date_serials_are_dates(samples):
    runs = sacct.parse((samples / "lab/sacct-from-spreadsheet.txt").read_text(), None)
    assert [str(datetime.fromtimestamp(run.finished_at)) for run in runs] == [
        "2026-12-01 10:00:00",
        "2026-12-02 11:00:00",
    ]


def test_jobs_without_scripts_still_size_jobs_of_their_name(size, write):
    size("import", write("jobs.txt", SACCT.replace("2026-03-01", datetime.now().date().isoformat())))
    _, output = size(write("job.sh", "#SBATCH -J sweep\nsweep\n"), "--user", "rtl")
    assert "700M" in output and "jobs of this name" in output


@pytest.mark.parametrize("text", [SACCT, GOOD_LINE * 2], ids=["sacct", "json"])
def test_importing_again_adds_nothing(size, write, text):
    assert "2 added" in size("import", write("jobs", text))[1]
    assert "0 added, 2 already there" in size("import", write("again", text))[1]


def test_every_field_of_a_json_line_is_kept(size, write, history_file):
    job = {"script": "s", "user": "u", "requested_bytes": 1, "requested_gpu_bytes": 2, "name": "n"}
    line = json.dumps({**job, "memory_bytes": 3, "gpu_memory_bytes": 4, "finished_at": "1970-01-01T00:01:00Z"})
    size("import", write("jobs.jsonl", f"\ufeff{line}\r\n\r\n"))
    (run,) = History(history_file).with_scripts(10)
    assert (run.job, run.peak, run.finished_at) == (Job(**job), Peak(3, 4), 60)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (GOOD_LINE + '{"script": ', "line 2: not valid JSON"),
        (GOOD_LINE + "[" * 100_000, "line 2: not valid JSON"),
        (GOOD_LINE + "[1]", "line 2: expected one JSON object"),
        (GOOD_LINE + '{"script": "s"}', "line 2: the record has no memory_bytes"),
        (GOOD_LINE + '{"script": 1, "memory_bytes": 1}', "script must be text"),
        (GOOD_LINE + '{"script": "s", "memory_bytes": NaN}', "memory_bytes must be a number"),
        (GOOD_LINE + '{"script": "s", "memory_bytes": 1, "finished_at": "noon"}', "'noon' is not a time"),
        ("JobID  MaxRSS\n11  4G\n", "sacct --parsable2"),
        (SACCT + "17|rtl\n", "line 14 has 2 columns"),
        (SACCT.replace("700M", "much"), "job 12_3: 'much' is not an amount"),
        ("jobid,user,state,end\n", "lacks the columns MaxRSS;"),
        (SACCT.replace("2026-03-01T12:00:00", "03/01/2026 12:00"), "'03/01/2026 12:00' is not a time"),
        (SACCT.replace("2026-03-01T12:00:00", "0.5"), "before the year 2000"),
        (SACCT.replace("700M", "1,700M"), "'1,700M' is not an amount"),
        ("\n", "is empty"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_bad_file_is_explained_and_nothing_of_it_is_imported(size, write, history_file, text, complaint):
    status, output = size("import", write("jobs", text))
    assert status == 2 and complaint in output
    assert not history_file.exists()


def test_real_workflow_tasks_are_imported(size, samples):
    assert "1794 added" in size("import", samples / "job-memory.jsonl")[1]


def test_a_requeued_job_is_not_joined_to_its_first_attempt(size, write, history_file):
    attempts = [("REQUEUED", 10, "9G"), ("COMPLETED", 11, "1G")]
    rows = [f"7|u|{state}|2026-03-01T{hour}:00:00|\n7.batch||{state}||{peak}\n" for state, hour, peak in attempts]
    scripts = write("scripts/7.sh", "simulate\n").parent
    size("import", write("jobs.txt", "JobID|User|State|End|MaxRSS\n" + "".join(rows)), "--scripts", scripts)
    assert [run.peak for run in History(history_file).with_scripts(10)] == [Peak(1024 * MIB)]


def test_a_job_name_may_follow_its_option_without_a_space(tmp_path):
    assert job_name("#SBATCH -Jsweep --mem-per-cpu=1G\n", tmp_path) == "sweep"
    assert requested_memory("#SBATCH -Jsweep --mem-per-cpu=1G\n") is None
