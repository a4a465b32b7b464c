"""Keeping secrets and the layout of the user's machine out of what is shown or handed on.

A device's command may hold a licence key in any argument. So what is stored keeps only the names of the program, of
its options and of its variables. The console is for the user, who wants to copy a command from it, so there only
values with a name such as LICENSE_KEY are hidden.
"""

import os
import re
import shlex
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath

HIDDEN = "..."
_COMMAND_ADDRESS = re.compile(r"(--[\w-]+=)?(exec:|tcp:launch:)(.*)", re.DOTALL)
_SECRET_NAME = r"[\w.+-]*(?:key|token|secret|passw|licen[cs]e|credential)[\w.-]*"
_NAMED_SECRET = re.compile(
    rf"""(?:{_SECRET_NAME}=|(?<!\S)-{_SECRET_NAME}\s+)(?:'([^']*)'|"([^"]*)"|([^\s'"]+))""", re.IGNORECASE
)
_SHORTEST_SECRET = 4
_SHORTEST_VARIABLE = 8
"""A shorter value, such as `true`, would be found in all kinds of text."""
_VALUE = re.compile(rf"""[^\s'"=]{{{_SHORTEST_VARIABLE},}}""")
_WORD = re.compile(r"[a-z]{1,12}")
"""An argument such as `metaroce` is also a word of the suite's own messages."""
_HARMLESS_ARGUMENT = re.compile(r"-\w|--[a-z][a-z_-]*|serve|python:[\w.]+:\w+|[\w./-]+\.(py|sh|tcl|jar|js|vvp)")
_FOLDERS = re.compile(r"(?<![\w.*/~)\]-])/(?:[\w.@+~=-]+/)+")


def public_address(address: str) -> str:
    """`exec:env KEY=abc /opt/acme/model --seat 7` becomes `exec:env KEY=... model --seat ...`."""
    if address.startswith("wire:"):
        return f"wire:{_without_folders(address.removeprefix('wire:'))}"
    if not (match := _COMMAND_ADDRESS.fullmatch(address)):
        return address
    try:
        words = shlex.split(match[3])
    except ValueError:
        words = [HIDDEN]
    return f"{match[1] or ''}{match[2]}{shlex.join(_public_arguments(words))}"


def _public_arguments(words: list[str]) -> Iterator[str]:
    program_is_next = True
    for word in words:
        if assignment := re.match(r"[-+]{0,2}[A-Za-z_][\w.-]*=(?=[^=])", word):
            yield assignment[0] + HIDDEN
        elif program_is_next or _HARMLESS_ARGUMENT.fullmatch(word):
            yield _without_folders(word)
            program_is_next = PurePosixPath(word).name in ("env", "-m")
        else:
            yield HIDDEN


def _without_folders(path: str) -> str:
    return PurePosixPath(path).name if path.startswith("/") else path


class Privacy:
    """Hides what a command line and the environment would give away."""

    def __init__(self, command_line: Iterable[str]) -> None:
        commands = [word for word in command_line if _COMMAND_ADDRESS.fullmatch(word)]
        self._addresses = {address: public_address(address) for address in sorted(commands, key=len, reverse=True)}
        named = {"".join(value) for command in commands for value in _NAMED_SECRET.findall(command)}
        inherited = {value for name, value in os.environ.items() if re.fullmatch(_SECRET_NAME, name, re.IGNORECASE)}
        secrets = {value for value in named if len(value) >= _SHORTEST_SECRET}
        secrets |= {value for value in inherited if len(value) >= _SHORTEST_VARIABLE}
        self._secrets = sorted(secrets, key=len, reverse=True)
        values = {value for command in commands for value in _VALUE.findall(command.partition(":")[2])}
        private = [value for value in values if not any(value in public for public in self._addresses.values())]
        self._arguments = [value for value in sorted(private, key=len, reverse=True) if not _WORD.fullmatch(value)]

    def without_secrets(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, HIDDEN)
        return text

    def public_text(self, text: str) -> str:
        """Without secrets, the arguments of a device wherever they are repeated, or the folders of absolute paths."""
        for address, public in self._addresses.items():
            text = text.replace(address, public)
        text = _FOLDERS.sub(f"{HIDDEN}/", self.without_secrets(text))
        for argument in self._arguments:
            text = re.sub(rf"(?<![\w-]){re.escape(argument)}(?![\w-])", HIDDEN, text)
        return text

    def public_command(self, words: Iterable[str]) -> list[str]:
        """The same for one of the suite's own command lines."""
        return [self._public_word(word) for word in words]

    def _public_word(self, word: str) -> str:
        if _COMMAND_ADDRESS.fullmatch(word) or word.startswith("wire:"):
            return self.without_secrets(public_address(word))
        if setting := re.fullmatch(r"((?:--set=)?\w+_key\s*=).*", word):
            return setting[1] + HIDDEN
        if path := re.fullmatch(r"(--[\w-]+=(?:wire:)?)?(/.*)", word):
            return f"{path[1] or ''}{HIDDEN}/{_without_folders(path[2])}"
        return word
