"""A trained model's guesses. They are kept in its folder, so that weighing the model seldom needs to load it."""

import contextlib
import hashlib
import json
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from rdma_conformance.farm.sizing.jobs import Job, Kind, Run
from rdma_conformance.farm.sizing.model_card import FILE_NAME, ModelCard
from rdma_conformance.files import write_whole

if TYPE_CHECKING:
    from rdma_conformance.farm.sizing.encoder import Encoder

GUESSES_FILE = "guesses.json"
_MOST_KEPT = 5000


class Guesses:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.card = ModelCard.load(folder)
        self._trained_at = (folder / FILE_NAME).stat().st_mtime
        self._has_new = False

    def guess(self, job: Job, kind: Kind) -> float:
        key = _key(job)
        if key not in self._kept["later"]:
            self._kept["later"][key] = self._encoder.guess(job)
            self._has_new = True
        return self._kept["later"][key][kind]

    def blind_guess(self, run: Run, kind: Kind) -> float | None:
        """For a run that came after the training, or that was held out of it."""
        if run.job.script and run.finished_at > self._trained_at:
            return self.guess(run.job, kind)
        return self._kept["held_out"].get(_key(run.job), {}).get(kind)

    def keep(self) -> None:
        """In a folder that cannot be written to, the guesses are simply made again next time."""
        if self._has_new:
            with contextlib.suppress(OSError):
                _write(self.folder, self._kept["held_out"], dict(list(self._kept["later"].items())[-_MOST_KEPT:]))

    @cached_property
    def _kept(self) -> dict[str, dict[str, dict[Kind, float]]]:
        with contextlib.suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
            stored = json.loads((self.folder / GUESSES_FILE).read_bytes())
            return {
                part: {
                    key: {kind: float(each[kind]) for kind in self.card.headroom} for key, each in stored[part].items()
                }
                for part in ("held_out", "later")
            }
        return {"held_out": {}, "later": {}}

    @cached_property
    def _encoder(self) -> "Encoder":
        from rdma_conformance.farm.sizing.encoder import Encoder

        return Encoder.load(self.folder)


def start_anew(folder: Path, held_out: dict[Job, dict[Kind, float]]) -> None:
    """Replace the guesses of any earlier model in the folder."""
    _write(folder, {_key(job): guess for job, guess in held_out.items()}, {})


def _write(folder: Path, held_out: dict[str, dict[Kind, float]], later: dict[str, dict[Kind, float]]) -> None:
    write_whole(folder / GUESSES_FILE, json.dumps({"format": 1, "held_out": held_out, "later": later}))


def _key(job: Job) -> str:
    """Of all that the model reads."""
    read = [job.script_hash, job.user, job.requested_bytes, job.requested_gpu_bytes]
    return hashlib.sha256(json.dumps(read).encode()).hexdigest()[:24]
