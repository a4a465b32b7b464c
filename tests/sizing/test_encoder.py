"""Training and prediction, on a tiny randomly initialised model of the default base's architecture."""

import json
import shutil
import time

import pytest

from rdma_conformance.farm.sizing import Job, Peak, Sizer
from rdma_conformance.farm.sizing.history import History
from rdma_conformance.farm.sizing.jobs import Run
from rdma_conformance.farm.sizing.model_card import encoder_installed
from rdma_conformance.farm.sizing.units import MIB

pytestmark = pytest.mark.skipif(not encoder_installed(), reason="needs the `sizing` extra")

PEAKS = {"lint --quick": Peak(50 * MIB, 0), "simulate_whole_fabric": Peak(4000 * MIB, 1000 * MIB)}
RUNS = [Run(Job(f"{tool} {n}", "rtl", None, 8192 * MIB), peak, n) for n in range(20) for tool, peak in PEAKS.items()]


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    import torch
    from tokenizers.pre_tokenizers import ByteLevel
    from transformers import Qwen2Config, Qwen2ForCausalLM, Qwen2Tokenizer

    torch.set_num_threads(1)
    torch.manual_seed(0)
    folder = tmp_path_factory.mktemp("base")
    vocabulary = {token: index for index, token in enumerate([*sorted(ByteLevel.alphabet()), "<|endoftext|>"])}
    (folder / "vocab.json").write_text(json.dumps(vocabulary))
    (folder / "merges.txt").write_text("#version: 0.2\n")
    Qwen2Tokenizer.from_pretrained(folder).save_pretrained(folder)
    shape = {"hidden_size": 32, "intermediate_size": 64, "num_attention_heads": 4, "num_key_value_heads": 2}
    Qwen2ForCausalLM(Qwen2Config(vocab_size=len(vocabulary), num_hidden_layers=2, **shape)).save_pretrained(folder)
    return folder


@pytest.fixture(scope="module")
def model(base, tmp_path_factory):
    from rdma_conformance.farm.sizing.training import train

    folder = tmp_path_factory.mktemp("model")
    train(RUNS, folder, str(base), epochs=2, max_tokens=64, report=print)
    return folder


def test_the_model_tells_unseen_scripts_apart_for_both_kinds_of_memory(model, history_file):
    sizer = Sizer(history_file, model)
    small, large = (sizer.size(Job(f"{tool} 77", "rtl", None, 8192 * MIB)) for tool in PEAKS)
    assert small.system.source == large.gpu.source == "model"
    assert small.system.peak_bytes < 100 * MIB and 2000 * MIB < large.system.peak_bytes < 8000 * MIB
    assert small.gpu.peak_bytes < 10 * MIB and 400 * MIB < large.gpu.peak_bytes < 2500 * MIB


def test_trained_adapters_are_saved_and_change_what_the_model_reads(model):
    from rdma_conformance.farm.sizing.encoder import Encoder

    trained = Encoder.load(model)
    assert not trained.embed([RUNS[0].job]).allclose(Encoder(trained.card).embed([RUNS[0].job]))


def test_padding_does_not_change_a_jobs_features(model):
    from rdma_conformance.farm.sizing.encoder import Encoder

    encoder = Encoder.load(model)
    short, long = RUNS[0].job, RUNS[1].job
    assert encoder.embed([short, long])[0].allclose(encoder.embed([short])[0], atol=1e-5)


def test_train_then_predict_from_the_command_line(size, write, base, history_file, tmp_path):
    History(history_file).add(Run(run.job, Peak(run.peak.system_bytes), run.finished_at) for run in RUNS)
    assert size("train", tmp_path / "model", "--base", base, "--epochs", 1)[0] == 0
    size("import", write("jobs.jsonl", '{"script": "lint --quick 99", "memory_bytes": 60000000}'))

    _, output = size(write("job.sh", "lint --quick 99"), "--model", tmp_path / "model", "--gpu-request", "8G", "--json")

    sizing = json.loads(output)
    assert (sizing["system"]["source"], sizing["system"]["peak_bytes"]) == ("weak-history", 60000000)
    assert "not yet done better" in sizing["model_use"]
    assert sizing["gpu"]["source"] == "request", "a head that saw no GPU figures must not answer"


def test_a_model_that_beats_history_is_used_and_its_guesses_are_kept(model, history_file, tmp_path, monkeypatch):
    folder = shutil.copytree(model, tmp_path / "model")
    # Two tools take turns under one name, so history is always wrong. The numbers are letters, or it would be a sweep.
    jobs = [Job(f"{tool} {'x' * n}", "rtl", None, 8192 * MIB, "mixed") for n in range(1, 8) for tool in PEAKS]
    runs = [Run(job, PEAKS[job.script.rpartition(" ")[0]], time.time() + 1) for job in jobs]
    History(history_file).add(runs[:-1])

    estimate = Sizer(history_file, folder).size(jobs[-1]).system

    assert estimate.source == "fusion"
    assert estimate.peak_bytes > 4 * Sizer(history_file).size(jobs[-1]).system.peak_bytes
    monkeypatch.delattr("rdma_conformance.farm.sizing.encoder.Encoder")
    assert Sizer(history_file, folder).size(jobs[-1]).system == estimate


def test_runs_that_the_model_was_trained_on_earn_it_no_weight(model):
    from rdma_conformance.farm.sizing.guesses import Guesses

    guesses = Guesses(model)
    assert [guesses.blind_guess(run, "system") is not None for run in RUNS] == [False] * 32 + [True] * 8


def test_without_the_extra_the_request_is_used_and_the_reason_given(size, write, model, monkeypatch):
    monkeypatch.setattr("rdma_conformance.farm.sizing.sizer.encoder_installed", lambda: False)
    _, output = size(write("job.sh", "lint"), "--model", model, "--request", "1G")
    assert "the request" in output and "extra is not installed" in output


@pytest.mark.parametrize("name", ["sizing.json", "weights.safetensors"])
def test_a_damaged_model_is_named(size, write, model, tmp_path, name):
    shutil.copytree(model, tmp_path / "model")
    write(f"model/{name}", "{")
    status, output = size(write("job.sh", "lint"), "--model", tmp_path / "model")
    assert status == 2 and f"{name} is damaged" in output


def test_training_explains_what_it_lacks(size, history_file, tmp_path):
    History(history_file).add(RUNS[:3] * 10)
    assert "at least 10 different scripts, and the history has 3" in size("train", tmp_path / "model")[1]
    History(history_file).add(RUNS)
    assert "cannot load the base model" in size("train", tmp_path / "model", "--base", tmp_path)[1]
