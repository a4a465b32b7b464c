"""Filling in the templates of assets/. Every page is one file, with its styles and scripts inside."""

import base64
import contextlib
import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader
from jinja2.bccache import Bucket

from rdma_conformance import __version__, locator
from rdma_conformance.reporting import attached, wording
from rdma_conformance.reporting.html import plots
from rdma_conformance.words import plural

_ASSETS = Path(__file__).with_name("assets")
_DICT_METHODS = frozenset(dir(dict))


class _CompiledTemplates(FileSystemBytecodeCache):
    """Compiling them takes a tenth of a short run. A cache that cannot be used only costs that time again."""

    def load_bytecode(self, bucket: Bucket) -> None:
        with contextlib.suppress(Exception):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with contextlib.suppress(OSError):
            Path(self.directory).mkdir(mode=0o700, parents=True, exist_ok=True)
            super().dump_bytecode(bucket)


class _Templates(Environment):
    def getattr(self, obj: Any, attribute: str) -> Any:
        """Nearly all data is plain dictionaries, and Jinja would first try each key as an attribute."""
        if type(obj) is dict and attribute in obj and attribute not in _DICT_METHODS:
            return obj[attribute]
        return super().getattr(obj, attribute)


def render(template: str, styles: Sequence[str], scripts: Sequence[str], **context: Any) -> str:
    templates = _Templates(loader=FileSystemLoader(_ASSETS), autoescape=True, trim_blocks=True, lstrip_blocks=True)
    with contextlib.suppress(RuntimeError):  # The user has no home folder.
        templates.bytecode_cache = _CompiledTemplates(str(locator.cache() / "templates"), f"{__version__}-%s")
    templates.globals |= {"wording": wording, "plural": plural, "plots": plots, "attached": attached, "link": link}
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    script = _joined(scripts)
    script_hash = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    page = templates.get_template(template)
    return page.render(style=_joined(styles), script=script, script_hash=script_hash, **context)


def link(section: str = "", **members: str) -> str:
    """An address inside a report, such as `#test=ID` or `#tests&broke=ID`. links.js reads and writes the same form."""
    parts = [f"{name}={quote(value, errors='replace')}" for name, value in members.items()]
    return "#" + "&".join(filter(None, [section, *parts]))


def data_address(media_type: str, content: bytes) -> str:
    """For a download that travels inside the page."""
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"


def _joined(names: Sequence[str]) -> str:
    return "\n".join((_ASSETS / name).read_text(encoding="utf-8") for name in names)
