"""`python -m proof.mutation`"""

import random
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from proof import trials
from proof.mutation.campaign import judge
from proof.mutation.mutants import harmless_mutants, mutants_of
from rdma_conformance.cli.options import JobsOption, ProtocolOption, protocols_or_default


def main(
    seed: int = 1,
    count: int = 400,
    protocol: ProtocolOption = None,
    only: Annotated[Path | None, typer.Option(help="Try again the survivors in this saved output.")] = None,
    most_vectors: Annotated[int | None, typer.Option(help="For each mutant and protocol, the likeliest first.")] = None,
    record: Annotated[bool, typer.Option(help="Store what was seen to fail, for `spec coverage`.")] = False,
    jobs: JobsOption = 1,
) -> None:
    """Judge a seeded sample of the reference's mutants by the conformance vectors alone.

    Those that are labelled harmless are counted, and not tried again.
    """
    protocols = protocols_or_default(protocol)
    every = [mutant for folder in ("verbs", *protocols) for mutant in mutants_of(folder)]
    if only:
        survivors = {line.split("\t")[2] for line in only.read_text().splitlines() if line.startswith("survived\t")}
        sample = [mutant for mutant in every if mutant.id in survivors]
    else:
        sample = random.Random(seed).sample(every, count)
    reasons = harmless_mutants()
    tally = Counter("harmless" for mutant in sample if mutant.id in reasons)
    to_try = [mutant for mutant in sample if mutant.id not in reasons]
    broken_by: dict[str, str] = {}
    for mutant, outcome, detail, broken in judge(to_try, protocols, most_vectors, jobs):
        tally[outcome] += 1
        broken_by = dict.fromkeys(broken, mutant.id) | broken_by
        print(outcome, f"{mutant.file}:{mutant.span[0]}", mutant.id, detail, sep="\t", flush=True)
    if record:
        trials.record("mutants", broken_by)
    dead, total = len(to_try) - tally["survived"], len(sample)
    print(f"{total} of {len(every):,} mutants: " + ", ".join(f"{number} {name}" for name, number in tally.items()))
    print(f"raw {dead / total:.1%}; without the harmless {dead / max(total - tally['harmless'], 1):.1%}")


typer.run(main)
