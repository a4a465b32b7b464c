"""The description of a trained model, which can be read without PyTorch."""

import importlib.util
import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

from rdma_conformance.errors import InputError
from rdma_conformance.farm.sizing.jobs import KINDS, Kind

FORMAT = 1
FILE_NAME = "sizing.json"
_MOST_HEADROOM = 1e15


def encoder_installed() -> bool:
    return all(importlib.util.find_spec(name) for name in ("torch", "transformers", "peft"))


@dataclass(frozen=True)
class ModelCard:
    """`headroom` has an entry for each kind of memory that the model was trained to predict."""

    base: str
    max_tokens: int
    adapted_layers: int
    headroom: dict[Kind, float]

    def save(self, folder: Path) -> None:
        (folder / FILE_NAME).write_text(json.dumps({"format": FORMAT, **asdict(self)}, indent=2) + "\n")

    @classmethod
    def load(cls, folder: Path) -> Self:
        path = folder / FILE_NAME
        try:
            stored = json.loads(path.read_bytes())
            if stored["format"] != FORMAT:
                raise InputError(f"{path} has format {stored['format']}; this release reads format {FORMAT}")
            headroom = {kind: float(stored["headroom"][kind]) for kind in KINDS if kind in stored["headroom"]}
            if not all(1 <= factor <= _MOST_HEADROOM for factor in headroom.values()):
                raise ValueError("a headroom is no factor of 1 or more")
            return cls(str(stored["base"]), int(stored["max_tokens"]), int(stored["adapted_layers"]), headroom)
        except OSError as error:
            raise InputError(f"{folder} holds no model made by `size train`: {FILE_NAME}: {error.strerror}") from error
        except (ValueError, KeyError, TypeError, OverflowError, RecursionError) as error:
            raise InputError(f"{path} is damaged ({error!r}); train the model again") from error
