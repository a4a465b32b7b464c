"""The files of vectors/<protocol>/, made from spec/ alone."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from rdma_conformance.files import write_whole
from rdma_conformance.generate.behaviour import expand
from rdma_conformance.generate.codec_vectors import codec_vectors
from rdma_conformance.spec.loader import load_spec
from rdma_conformance.spec.state_tables import scenarios_of_tables
from rdma_conformance.vectors import Vector

GENERATOR_VERSION = 2
MANIFEST_FORMAT = 1


def render(spec_folder: Path, protocol: str) -> dict[str, str]:
    """Each file's text, by its path below vectors/<protocol>/."""
    spec = load_spec(spec_folder, protocol)
    groups: dict[str, list[Vector]] = defaultdict(list)
    for scenario in [*spec.scenarios, *scenarios_of_tables(spec)]:
        groups[scenario.data["id"].partition("/")[0]] += expand(scenario, spec.catalogue)
    codec = list(codec_vectors(spec.catalogue.sections))
    texts = {f"behaviour/{group}.jsonl": _lines(vectors) for group, vectors in groups.items()}
    texts |= {"codec.jsonl": _lines(codec), "spec.json": json.dumps(spec.catalogue.sections, indent=1) + "\n"}
    manifest = {
        "format": MANIFEST_FORMAT,
        "protocol": protocol,
        "spec_version": spec.catalogue.version,
        "generator_version": GENERATOR_VERSION,
        "behavioural_vectors": sum(map(len, groups.values())),
        "codec_vectors": len(codec),
        "files": {name: hashlib.sha256(texts[name].encode()).hexdigest() for name in sorted(texts)},
    }
    return texts | {"manifest.json": json.dumps(manifest, indent=1) + "\n"}


def stale_files(folder: Path, texts: dict[str, str]) -> list[str]:
    """Files that differ from `texts`, are missing, or should no longer be there."""
    obsolete = {path.relative_to(folder).as_posix() for path in folder.glob("behaviour/*.jsonl")} - texts.keys()
    differing = {
        name
        for name, text in texts.items()
        if not (folder / name).is_file() or (folder / name).read_bytes() != text.encode()
    }
    return sorted(obsolete | differing)


def update(folder: Path, texts: dict[str, str]) -> None:
    for name in stale_files(folder, texts):
        if name in texts:
            write_whole(folder / name, texts[name])
        else:
            (folder / name).unlink()


def _lines(items: Iterable[dict[str, Any]]) -> str:
    return "".join(json.dumps(item, separators=(",", ":")) + "\n" for item in items)
