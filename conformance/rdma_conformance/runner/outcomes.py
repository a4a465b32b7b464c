"""The ways in which a step ends other than by holding."""

from rdma_conformance.devices.base import Op, Result
from rdma_conformance.wire.packet import Packet


class Broken(Exception):
    """The step's expectation did not hold. It blames the step's `shows`; with none, the vector is not judged."""

    def __init__(
        self,
        message: str,
        packet: Packet | None = None,
        *,
        field: str | None = None,
        allowed: object = None,
        actual: object = None,
    ) -> None:
        super().__init__(message)
        self.packet = packet
        self.field = field
        self.allowed = allowed
        self.actual = actual


class Unsupported(Exception):
    """The device does not offer something that the vector needs."""


class NotJudged(Exception):
    """A precondition was not met, so the step can neither credit nor blame."""


class Unobserved(Exception):
    """The step had nothing to look at, so it credits nothing. Unlike after `NotJudged`, the vector goes on."""


class Declined(Exception):
    """The device's own answer to an operation, where the others are a step's conclusions."""

    op: Op


class Refused(Broken, Declined):
    """The device rejected an operation's arguments."""


class Lacking(Unsupported, Declined):
    """The device answered that it does not have an operation, or a part of it."""


def declined(op: Op, result: Result) -> Declined:
    """What a result that holds an error stands for."""
    message = f"{op['op']} was {result['error']}: {result.get('message', 'no reason given')!s:.500}"
    is_lacking = result["error"] == "unsupported"
    outcome = Lacking(message) if is_lacking else Refused(message, allowed="accepted", actual=result["error"])
    outcome.op = op
    return outcome
