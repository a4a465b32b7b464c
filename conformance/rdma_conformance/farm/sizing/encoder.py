"""A code model with LoRA adapters and one regression head for each kind of memory. Needs the `sizing` extra."""

import os
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Self

import peft
import safetensors.torch
import torch
import transformers

from rdma_conformance.errors import InputError
from rdma_conformance.farm.sizing.jobs import KINDS, Job, Kind
from rdma_conformance.farm.sizing.model_card import FILE_NAME, ModelCard
from rdma_conformance.farm.sizing.units import MOST_BYTES, format_memory, from_scale, to_scale

WEIGHTS_FILE = "weights.safetensors"
LORA_RANK = 8


def prompt(job: Job) -> str:
    """The script comes last, so that cutting a long one short loses nothing else."""
    requests = [f"{kind} {format_memory(amount)}" for kind in KINDS if (amount := job.requested(kind))]
    lines = (" ".join(line.split()) for line in job.script.splitlines())
    return "\n".join([" ".join(["#", job.user, *requests]), *filter(None, lines)])


class Encoder:
    def __init__(self, card: ModelCard) -> None:
        """An untrained encoder on the card's base model."""
        self.card = card
        self.device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        try:
            base = transformers.AutoModel.from_pretrained(card.base, trust_remote_code=False).float()
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(card.base, trust_remote_code=False)
        except (OSError, ValueError, safetensors.SafetensorError) as error:
            raise InputError(f"cannot load the base model {card.base}: {_first_line(error)}") from error
        self.backbone = peft.get_peft_model(base, _lora_config(base, card.adapted_layers)).to(self.device).eval()
        heads = {kind: torch.nn.Linear(base.config.hidden_size, 1) for kind in card.headroom}
        self.heads = torch.nn.ModuleDict(heads).to(self.device)

    @classmethod
    def load(cls, folder: Path) -> Self:
        encoder = cls(ModelCard.load(folder))
        try:
            stored = safetensors.torch.load_file(folder / WEIGHTS_FILE)
            with torch.no_grad():
                for name, weights in encoder.trainable().items():
                    weights.copy_(stored[name])
        except (OSError, KeyError, RuntimeError, safetensors.SafetensorError) as error:
            raise InputError(
                f"{folder / WEIGHTS_FILE} is damaged or does not fit {encoder.card.base} ({_first_line(error)}); "
                "train the model again"
            ) from error
        return encoder

    def save(self, folder: Path) -> None:
        """An earlier model in the folder stays whole until this one has been written."""
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            tensors = {name: weights.detach().cpu() for name, weights in self.trainable().items()}
            Path(scratch, WEIGHTS_FILE).write_bytes(safetensors.torch.save(tensors))
            self.card.save(Path(scratch))
            for name in (WEIGHTS_FILE, FILE_NAME):
                os.replace(Path(scratch, name), folder / name)

    def trainable(self) -> dict[str, torch.nn.Parameter]:
        named = [*self.backbone.named_parameters(), *self.heads.named_parameters(prefix="heads")]
        return {name: weights for name, weights in named if weights.requires_grad}

    def embed(self, jobs: Sequence[Job]) -> torch.Tensor:
        """One row a job: the mean of its tokens' last hidden states."""
        rows = self._tokenizer([prompt(job) for job in jobs], truncation=True, max_length=self.card.max_tokens)
        # Padded here, because the tokenizers of many code models have no padding token.
        tokens, mask = (
            torch.nn.utils.rnn.pad_sequence([torch.tensor(row) for row in rows[key]], batch_first=True).to(self.device)
            for key in ("input_ids", "attention_mask")
        )
        states = self.backbone(input_ids=tokens, attention_mask=mask).last_hidden_state
        return (states * mask.unsqueeze(-1)).sum(dim=1) / mask.sum(dim=1, keepdim=True)

    def guess(self, job: Job) -> dict[Kind, float]:
        """The job's peaks, in bytes."""
        with torch.no_grad():
            features = self.embed([job])
            return {
                kind: from_scale(min(self.heads[kind](features).item(), to_scale(MOST_BYTES)))
                for kind in self.card.headroom
            }


def _lora_config(base: torch.nn.Module, adapted_layers: int) -> peft.LoraConfig:
    """Adapt every projection of the top layers only, so that gradients need not travel through the rest."""
    depth = base.config.num_hidden_layers
    top = {str(layer) for layer in range(max(depth - adapted_layers, 0), depth)}
    projections = (torch.nn.Linear, transformers.pytorch_utils.Conv1D)
    targets = [
        name for name, module in base.named_modules() if isinstance(module, projections) and top & {*name.split(".")}
    ]
    return peft.LoraConfig(r=LORA_RANK, lora_alpha=2 * LORA_RANK, target_modules=targets)


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]
