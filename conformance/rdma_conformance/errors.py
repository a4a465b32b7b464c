"""Errors that say whose fault it is."""

import difflib
from collections.abc import Iterable

_LONGEST_NAME = 300


class InputError(Exception):
    """The user gave something that cannot be used. The command prints the message and exits with 2."""


class DeviceError(Exception):
    """The device crashed, hung or broke the device protocol, so it cannot be judged."""


class NoReply(DeviceError):
    """The device did not answer in time."""


class AlreadyFinished(InputError):
    """`--resume` was given for this very run, which has nothing left to do. Its results still hold."""


def suggest(word: object, known: Iterable[str]) -> str:
    """The tail of an error message that names the closest known word, if there is one."""
    closest = difflib.get_close_matches(str(word).lower()[:_LONGEST_NAME], list(known), n=1, cutoff=0.65)
    return f"; did you mean '{closest[0]}'?" if closest else ""
