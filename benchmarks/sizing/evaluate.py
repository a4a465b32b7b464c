"""Train on the past, predict the future one job at a time, and print the table of docs/sizing.md."""

import argparse
import math
import statistics
from collections import Counter
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks.sizing import predictors
from benchmarks.sizing.datasets import Split, by_time, by_workflow
from benchmarks.sizing.predictors import Answer
from rdma_conformance.farm.sizing.forecast import Model
from rdma_conformance.farm.sizing.guesses import Guesses
from rdma_conformance.farm.sizing.model_card import FILE_NAME
from rdma_conformance.farm.sizing.units import MIB

SEEDS = (1, 2, 3)
PRODUCT = "`size`"
HEADINGS = (
    "Predictor",
    "Mean error, MiB",
    "For each seed",
    "Median error",
    "Under-provisioned",
    "Waste, MiB",
    "Waste at equal safety, MiB",
)


class Score(NamedTuple):
    mean_error: float
    median_error: float
    under_provisioned: float
    waste: float
    waste_at_equal_safety: float


def contend(split: Split, folder: Path, base: str) -> dict[str, list[Answer]]:
    """A model that is already in the folder is used as it is, with the guesses that it has made."""
    if not (folder / FILE_NAME).exists():
        from rdma_conformance.farm.sizing.training import train

        train(split.past, folder, base, split.epochs, split.max_tokens, lambda line: None)
    guesses = Guesses(folder)
    # The model has seen the past and nothing of the future, whenever these jobs really ran.
    split = replace(
        split,
        past=[replace(run, finished_at=0) for run in split.past],
        future=[replace(run, finished_at=math.inf) for run in split.future],
    )
    model = Model(partial(guesses.guess, kind="system"), partial(guesses.blind_guess, kind="system"))
    alone = [model.guess(run.job) for run in split.future]
    guesses.keep()
    answers = {
        PRODUCT: predictors.size(split),
        f"{PRODUCT} with the model": predictors.size(split, model),
        "The model alone": (Answer(peak, peak * guesses.card.headroom["system"]) for peak in alone),
        "Last value": predictors.last_value(split),
        "Last value by task name": predictors.last_value_by_task(split),
        "Per-user median": predictors.user_median(split),
        "Boosted trees": predictors.boosted(split, with_history=False),
        "Boosted trees with history": predictors.boosted(split, with_history=True),
    }
    return {name: list(each) for name, each in answers.items()}


def score(answers: list[Answer], peaks: list[int], allowed_misses: int) -> Score:
    estimates, requests = [answer.estimate for answer in answers], [answer.request for answer in answers]
    errors = [abs(estimate - peak) for estimate, peak in zip(estimates, peaks, strict=True)]
    return Score(
        statistics.mean(errors) / MIB,
        statistics.median(error / peak for error, peak in zip(errors, peaks, strict=True)),
        _misses(answers, peaks) / len(peaks),
        _waste(requests, peaks),
        min(_waste(_scaled(amounts, peaks, allowed_misses), peaks) for amounts in (estimates, requests)),
    )


def _misses(answers: list[Answer], peaks: list[int]) -> int:
    return sum(answer.request < peak for answer, peak in zip(answers, peaks, strict=True))


def _waste(requests: list[float], peaks: list[int]) -> float:
    return statistics.mean(max(request - peak, 0) for request, peak in zip(requests, peaks, strict=True)) / MIB


def _scaled(amounts: list[float], peaks: list[int], allowed_misses: int) -> list[float]:
    """Multiplied by the smallest factor that misses no more jobs than allowed, which only hindsight knows."""
    factor = sorted(peak / max(amount, 1) for amount, peak in zip(amounts, peaks, strict=True))[-1 - allowed_misses]
    return [amount * factor for amount in amounts]


def row(name: str, scores: list[Score]) -> str:
    mean = Score(*map(statistics.mean, zip(*scores, strict=True)))
    cells = (
        name,
        f"{mean.mean_error:.1f}",
        ", ".join(f"{each.mean_error:.1f}" for each in scores),
        f"{mean.median_error:.1%}",
        f"{mean.under_provisioned:.1%}",
        f"{mean.waste:.0f}",
        "" if name.startswith(PRODUCT) else f"{mean.waste_at_equal_safety:.0f}",
    )
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds own-1.jsonl to own-3.jsonl, and keeps the trained models")
    parser.add_argument("public", type=Path, help="the public tasks, as JSON Lines")
    parser.add_argument("--base", default="sentence-transformers/all-MiniLM-L6-v2")
    arguments = parser.parse_args()
    sets = {
        "own": [by_time(arguments.folder / f"own-{seed}.jsonl") for seed in SEEDS],
        "public": [by_workflow(arguments.public, seed) for seed in SEEDS],
    }
    for title, splits in sets.items():
        scores, jobs, misses = {}, Counter(), Counter()
        for seed, split in zip(SEEDS, splits, strict=True):
            answers = contend(split, arguments.folder / f"model-{title}-{seed}", arguments.base)
            peaks = [run.peak.system_bytes for run in split.future]
            for name, each in answers.items():
                scores.setdefault(name, []).append(score(each, peaks, _misses(answers[PRODUCT], peaks)))
            for answer, peak in zip(answers[f"{PRODUCT} with the model"], peaks, strict=True):
                jobs[answer.source] += 1
                misses[answer.source] += answer.request < peak
        print(f"\n{title}: {len(splits[0].past)} past jobs, {len(splits[0].future)} to predict\n")
        print(f"| {' | '.join(HEADINGS)} |\n|---|{'--:|' * (len(HEADINGS) - 1)}")
        print(*(row(name, each) for name, each in scores.items()), sep="\n")
        print(f"\n{PRODUCT} under-provisioned, by seed:", *(f"{s.under_provisioned:.1%}" for s in scores[PRODUCT]))
        for source, count in jobs.most_common():
            print(f"{source}: {count / jobs.total():.0%} of jobs, {misses[source] / count:.1%} under-provisioned")


if __name__ == "__main__":
    main()
