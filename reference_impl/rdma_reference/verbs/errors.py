"""The two ways in which an operation of the device protocol can fail."""


class OperationError(Exception):
    """An operation failed and changed nothing."""

    kind: str

    def result(self) -> dict[str, str]:
        """As the device protocol reports it."""
        return {"error": self.kind, "message": str(self)}


class Unsupported(OperationError):
    """The device lacks this operation, setting, call or opcode."""

    kind = "unsupported"


class Refused(OperationError):
    """The device rejects these arguments, as a verb returning EINVAL would."""

    kind = "refused"
