import time

import pytest

from rdma_conformance.errors import InputError
from rdma_conformance.farm.sizing import Job, Peak, Sizer, parse_memory
from rdma_conformance.farm.sizing.history import History
from rdma_conformance.farm.sizing.jobs import Run
from rdma_conformance.farm.sizing.units import MIB

JOB = Job("simulate --queues 64\n", "rtl", requested_bytes=4096 * MIB, name="nightly-7")
DAY = 24 * 3600


@pytest.fixture
def sizer(history_file):
    return Sizer(history_file)


def record(sizer, job, *peaks_mib, days_ago=0):
    for peak in peaks_mib:
        sizer.record(job, Peak(peak * MIB), time.time() - days_ago * DAY)


def test_runs_that_agree_answer_with_their_median_and_a_fifth_above_their_highest(sizer):
    record(sizer, JOB, 100, 90, 95)
    estimate = sizer.size(JOB).system
    assert (estimate.source, estimate.peak_bytes, estimate.safe_bytes) == ("history", 95 * MIB, 120 * MIB)


@pytest.mark.parametrize("peaks", [(100, 100), (100, 100, 79)], ids=["too few", "too far apart"])
def test_weak_history_does_not_pass_the_gate_and_gets_more_headroom(sizer, peaks):
    record(sizer, JOB, *peaks)
    estimate = sizer.size(JOB).system
    assert (estimate.source, estimate.safe_bytes) == ("weak-history", 150 * MIB)


def test_only_the_latest_runs_count_whatever_the_order_of_recording(sizer):
    record(sizer, JOB, *[300] * 5)
    record(sizer, JOB, *[100] * 9, days_ago=5)
    estimate = sizer.size(JOB).system
    assert (estimate.source, estimate.peak_bytes) == ("history", 300 * MIB)


def test_stale_history_is_ignored(sizer):
    record(sizer, JOB, 100, 100, 100, days_ago=91)
    assert sizer.size(JOB).system.source == "request"


@pytest.mark.parametrize(
    ("other", "words"),
    [
        (Job("simulate  --queues 128\n", "fabric"), "differ only in numbers"),
        (Job("simulate --fast\n", "rtl", name="nightly-6"), "jobs of this name"),
        (Job("simulate --queues 64 --fast\n", "fabric", name="nightly"), "similar words"),
    ],
)
def test_an_edited_script_falls_back_on_related_jobs_and_says_which(sizer, other, words):
    record(sizer, other, 100, 100, 100)
    estimate = sizer.size(JOB).system
    assert (estimate.source, estimate.peak_bytes) == ("related-history", 100 * MIB)
    assert words in estimate.reason


def test_a_comment_is_no_change_but_a_directive_is(sizer):
    record(sizer, Job(f"# first try\n{JOB.script}", "rtl"), 100, 100, 100)
    assert sizer.size(JOB).system.source == "history"
    assert sizer.size(Job(f"#SBATCH -c 8\n{JOB.script}", "rtl")).system.source == "related-history"


@pytest.mark.parametrize(
    ("peaks", "expected"),
    [
        ({32: 100, 128: 400}, 200),
        ({8: 10, 16: 40, 32: 160}, 640),
        ({1: 100, 2: 400}, 1600),
        ({8: 100, 16: 105, 32: 110}, 105),
        ({8: 100, 16: 900, 32: 200}, 200),
        ({30: 100, 31: 400}, 250),
    ],
    ids=["between", "beyond", "far beyond", "no growth", "no order", "a serial number"],
)
def test_a_number_that_drives_the_memory_scales_the_estimate(sizer, peaks, expected):
    for queues, peak in peaks.items():
        record(sizer, Job(f"simulate --queues {queues}\n", "rtl"), peak)
    assert sizer.size(JOB).system.peak_bytes == pytest.approx(expected * MIB)


def test_a_busy_farm_does_not_crowd_out_a_jobs_own_runs(sizer, history_file, monkeypatch):
    monkeypatch.setattr("rdma_conformance.farm.sizing.sizer.REPLAYED_RUNS", 20)
    record(sizer, JOB, 100, days_ago=1)
    History(history_file).add(Run(Job("lint", "rtl"), Peak(MIB), time.time()) for _ in range(50))
    assert sizer.size(JOB).system.peak_bytes == 100 * MIB


def test_the_request_ranks_above_the_users_unrelated_jobs(sizer):
    record(sizer, Job("lint\n", "rtl", requested_bytes=40 * MIB), 10)
    estimate = sizer.size(JOB).system
    assert (estimate.peak_bytes, estimate.safe_bytes) == (JOB.requested_bytes / 4, JOB.requested_bytes)
    assert "other jobs" in sizer.size(Job(JOB.script, "rtl")).system.reason


def test_a_job_of_which_nothing_is_known_is_not_guessed_at(sizer, history_file):
    with pytest.raises(InputError, match="nothing to size this job from"):
        sizer.size(Job("simulate\n"))
    assert not history_file.exists()


def test_each_kind_of_memory_has_its_own_gate(sizer):
    for on_gpu in (1000, 4000, 2000):
        sizer.record(JOB, Peak(100 * MIB, on_gpu * MIB))
    sizing = sizer.size(JOB)
    assert (sizing.system.source, sizing.gpu.source, sizing.gpu.peak_bytes) == ("history", "weak-history", 2000 * MIB)


def test_a_job_that_left_the_gpu_idle_gets_no_gpu_estimate(sizer):
    sizer.record(JOB, Peak(100 * MIB, 0))
    assert sizer.size(JOB).gpu is None


@pytest.mark.parametrize("text", ["1536", "1536M", "1.5G", "1.5 GiB", "1.5gb", "1572864K", "1610612736B"])
def test_amounts_are_read_as_slurm_reads_them(text):
    assert parse_memory(text) == 1536 * MIB


@pytest.mark.parametrize("text", ["", "lots", "-1G", "4X", "1e9", "9999T"])
def test_other_amounts_are_refused(text):
    with pytest.raises(InputError):
        parse_memory(text)
