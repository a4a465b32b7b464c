"""Keeping text from a device or a user's file as text, wherever it is shown."""

import re

_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_UNINDENTED_LINE = re.compile(r"\n(?=[^ \n])")
_CI_COMMAND = re.compile(r"#(?=#\w*\[)|^[^\S\n]*:(?=:.*::)", re.MULTILINE)
"""Azure and TeamCity obey `##name[` anywhere in a line. GitHub also obeys `::name::`, even after spaces."""


def printable(text: object) -> str:
    """Spell out what XML cannot hold and what would steer a terminal."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], str(text))


def console_text(text: object) -> str:
    """Printable text in which no later line can pass for the suite's own, and none is a command to a CI runner."""
    return _CI_COMMAND.sub(r"\g<0> ", _UNINDENTED_LINE.sub("\n    ", printable(text)))
