"""What in proof/ no longer fits the reference or the vectors, found without running a device."""

from collections.abc import Iterator

from proof.catalogue import KINDS, Variant, variants
from proof.mutation.mutants import harmless_mutants, mutants_of
from proof.patched import REFERENCE, source_of
from rdma_conformance.errors import InputError
from rdma_conformance.vectors import load_vectors, matches_id


def stale_devices(protocol: str) -> Iterator[str]:
    for kind in KINDS:
        try:
            found = variants(protocol, kind)
        except InputError as error:
            yield str(error)
            continue
        for variant in found.values():
            yield from (f"{protocol}/{kind}: {variant.name}: {problem}" for problem in problems_of(variant))


def problems_of(variant: Variant) -> Iterator[str]:
    """Unlike `edited_sources`, it goes on after an edit that does not apply."""
    sources: dict[str, str] = {}
    for edit in variant.edits:
        file = edit["file"]
        if not (REFERENCE / file).is_file():
            yield f"the reference has no {file}"
            continue
        source = sources.get(file) or source_of(file)
        if (count := source.count(edit["old"])) == 1:
            sources[file] = source.replace(edit["old"], edit["new"])
        else:
            yield f"{file} holds {edit['old']!r} {count} times, not once"
    vectors = load_vectors(variant.protocol).vectors
    if variant.caught_by and not any(matches_id(variant.caught_by, vector["id"]) for vector in vectors):
        yield f"caught_by: {variant.caught_by} matches no vector"


def stale_mutants() -> list[str]:
    """Those that are listed as harmless, and that the reference no longer gives rise to."""
    listed = harmless_mutants()
    folders = {name.partition("/")[0] for name in listed}
    existing = {mutant.id for folder in folders for mutant in mutants_of(folder)}
    return [f"mutation/harmless: there is no mutant {name}" for name in listed if name not in existing]
