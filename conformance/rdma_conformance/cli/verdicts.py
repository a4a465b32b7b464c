"""What holds for every command that gives a verdict, even one that is refused before its options are read."""

import contextlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from rdma_conformance.cli.console import say
from rdma_conformance.cli.stopping import signals_as_interrupts
from rdma_conformance.errors import AlreadyFinished

_COMMANDS = ("run", "check", "explore", "fabric", "interop", "merge")
_EXIT_USAGE, _EXIT_INTERRUPTED = 2, 130
"""Typer's own."""


class Interrupted(Exception):
    """A signal stopped the command where it had no results to keep."""


@contextlib.contextmanager
def guarding_the_verdict(words: Sequence[str]) -> Iterator[None]:
    """Signals stop the command in good order, and if it ends without a verdict, --out does not keep an older one."""
    if not words or words[0] not in _COMMANDS:
        yield
        return
    try:
        with signals_as_interrupts():
            yield
    except AlreadyFinished:
        raise
    except SystemExit as ending:
        if ending.code in (_EXIT_USAGE, _EXIT_INTERRUPTED):
            _withdraw_old_verdict(words)
        if ending.code == _EXIT_INTERRUPTED:
            raise Interrupted("the command was interrupted before it had a verdict") from None
        raise
    except Exception:
        _withdraw_old_verdict(words)
        raise


def _withdraw_old_verdict(words: Sequence[str]) -> None:
    import argparse

    from rdma_conformance.session.folder import withdraw_verdict

    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--out", nargs="?", type=Path)
    given, others = parser.parse_known_args(words)
    if not given.out or "--plan" in others:
        return
    if words[0] == "merge" and given.out.resolve() in (Path(word).resolve() for word in others):
        return  # It is one of the shards.
    if kept := withdraw_verdict(given.out):
        say(f"The last run's reports were removed from {given.out}. Its results are kept as {kept}.", to_stderr=True)
