"""Train the encoder on recorded runs: fit the heads, tune them with the adapters, then measure the headroom."""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import torch
from sklearn.linear_model import RidgeCV

from rdma_conformance.errors import InputError
from rdma_conformance.farm.sizing import guesses
from rdma_conformance.farm.sizing.encoder import Encoder
from rdma_conformance.farm.sizing.forecast import AIM, STEADY_HEADROOM
from rdma_conformance.farm.sizing.jobs import KINDS, Job, Kind, Run
from rdma_conformance.farm.sizing.model_card import ModelCard
from rdma_conformance.farm.sizing.units import to_scale

FEWEST_SCRIPTS = 10
HELD_OUT_SHARE = 0.2
ADAPTED_LAYERS = 6
BATCH_SIZE = 8
LEARNING_RATE = 1e-4
RIDGE_PENALTIES = [10.0**power for power in range(-1, 5)]
SEED = 0


def train(
    runs: Sequence[Run], folder: Path, base: str, epochs: int, max_tokens: int, report: Callable[[str], None]
) -> ModelCard:
    """Train on runs given oldest first, and save the model in the folder."""
    examples = _one_run_a_script(runs)
    fitting, held_out = _split(examples)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make the model folder {folder}: {error.strerror}") from error
    report(f"Training on {len(fitting)} scripts; the newest {len(held_out)} are held out")

    torch.manual_seed(SEED)
    kinds = [kind for kind in KINDS if len(_measured(fitting, kind)) > 1 and _measured(held_out, kind)]
    base = str(Path(base).resolve()) if Path(base).is_dir() else base
    encoder = Encoder(ModelCard(base, max_tokens, ADAPTED_LAYERS, dict.fromkeys(kinds, STEADY_HEADROOM)))
    _fit_heads(encoder, fitting)
    for epoch, loss in enumerate(_tune(encoder, fitting, epochs), start=1):
        report(f"Epoch {epoch} of {epochs}: loss {loss:.3f}")
    guessed = {run.job: encoder.guess(run.job) for run in held_out}
    encoder.card = replace(encoder.card, headroom={kind: _headroom(held_out, guessed, kind) for kind in kinds})
    try:
        encoder.save(folder)
        guesses.start_anew(folder, guessed)
    except OSError as error:
        raise InputError(f"cannot save the model in {folder}: {error.strerror}") from error
    return encoder.card


def _one_run_a_script(runs: Sequence[Run]) -> list[Run]:
    """Each script's median run, in order of first appearance: repeats must not sit on both sides of the split."""
    by_script: dict[str, list[Run]] = {}
    for run in runs:
        by_script.setdefault(run.job.script_hash, []).append(run)
    return [sorted(same, key=lambda run: run.peak.system_bytes)[len(same) // 2] for same in by_script.values()]


def _split(examples: list[Run]) -> tuple[list[Run], list[Run]]:
    if len(examples) < FEWEST_SCRIPTS:
        raise InputError(
            f"training needs runs of at least {FEWEST_SCRIPTS} different scripts, and the history has {len(examples)}; "
            "add some with `size record` or `size import`"
        )
    held_out = math.ceil(len(examples) * HELD_OUT_SHARE)
    return examples[:-held_out], examples[-held_out:]


def _measured(runs: Sequence[Run], kind: Kind) -> dict[int, float]:
    """The target of each run that has one for this kind of memory, by position."""
    return {row: to_scale(peak) for row, run in enumerate(runs) if (peak := run.peak.of(kind)) is not None}


def _batches(runs: Sequence[Run]) -> list[Sequence[Run]]:
    return [runs[start : start + BATCH_SIZE] for start in range(0, len(runs), BATCH_SIZE)]


def _features(encoder: Encoder, runs: Sequence[Run]) -> torch.Tensor:
    with torch.no_grad():
        return torch.cat([encoder.embed([run.job for run in batch]) for batch in _batches(runs)])


def _errors(encoder: Encoder, features: torch.Tensor, runs: Sequence[Run], kind: Kind) -> torch.Tensor:
    """Positive where the job needed more than the model says."""
    targets = _measured(runs, kind)
    predicted = encoder.heads[kind](features[list(targets)]).squeeze(-1)
    return torch.tensor(list(targets.values()), device=encoder.device) - predicted


def _fit_heads(encoder: Encoder, runs: Sequence[Run]) -> None:
    """Ridge regression finds in one pass the heads that gradient descent would take many epochs to reach."""
    features = _features(encoder, runs).cpu().double().numpy()
    for kind in encoder.card.headroom:
        targets = _measured(runs, kind)
        ridge = RidgeCV(alphas=RIDGE_PENALTIES).fit(features[list(targets)], list(targets.values()))
        with torch.no_grad():
            encoder.heads[kind].weight.copy_(torch.tensor(ridge.coef_))
            encoder.heads[kind].bias.fill_(float(ridge.intercept_))


def _tune(encoder: Encoder, runs: Sequence[Run], epochs: int) -> Iterator[float]:
    """Yields each epoch's mean loss."""
    optimizer = torch.optim.AdamW(encoder.trainable().values(), lr=LEARNING_RATE, weight_decay=0.0)
    shuffler = random.Random(SEED)
    for _ in range(epochs):
        losses = []
        for batch in _batches(shuffler.sample(runs, len(runs))):
            features = encoder.embed([run.job for run in batch])
            errors = torch.cat([_errors(encoder, features, batch, kind) for kind in encoder.card.headroom])
            loss = torch.nn.functional.huber_loss(errors, torch.zeros_like(errors))
            optimizer.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(encoder.trainable().values(), 1.0)
            optimizer.step()
            losses.append(loss.item())
        yield sum(losses) / len(losses)


def _headroom(held_out: Sequence[Run], guessed: dict[Job, dict[Kind, float]], kind: Kind) -> float:
    errors = [peak - to_scale(guessed[held_out[row].job][kind]) for row, peak in _measured(held_out, kind).items()]
    return max(math.exp(torch.tensor(errors).quantile(1 - AIM).item()), STEADY_HEADROOM)
