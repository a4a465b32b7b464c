"""A bundle's signature: an in-toto statement in a DSSE envelope, kept in the ZIP file's comment.

The statement's subject is the ZIP file as it was before it had a comment. So the signature covers every byte, the
archive's own headers too, and no program that unpacks it can find a file that was not signed.
"""

import hashlib
import json
import struct
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from securesystemslib.dsse import Envelope
from securesystemslib.exceptions import VerificationError

from rdma_conformance.reporting.submission.keys import PublicKey, SigningKey

_PAYLOAD_TYPE = "application/vnd.in-toto+json"
_STATEMENT_TYPE = "https://in-toto.io/Statement/v1"
_PREDICATE_TYPE = "urn:rdma-conformance:submission:1"
_COMMENT_LENGTH = struct.Struct("<H")
"""A ZIP file ends with the length of its comment, and then the comment."""
_PIECE_BYTES = 1 << 20


class BadSignature(Exception):
    """Its text says why the bundle is not the one that a trusted key signed."""


def sign(path: Path, key: SigningKey) -> None:
    """`path` is a ZIP file without a comment."""
    envelope = Envelope(json.dumps(_statement(path, b"")).encode(), _PAYLOAD_TYPE, {})
    envelope.sign(key.signer)
    with path.open("r+b") as file:
        file.seek(path.stat().st_size - _COMMENT_LENGTH.size)
        file.write(_ending(_comment(envelope)))


def signer_among(keys: Sequence[PublicKey], path: Path, comment: bytes) -> PublicKey:
    """The one of these keys that signed the bundle as it is now."""
    if not comment:
        raise BadSignature("the bundle has no signature, or it was removed; packing the files again removes it")
    try:
        envelope = Envelope.from_dict(json.loads(comment))
        [fingerprint] = envelope.signatures
        is_intact = envelope.payload_type == _PAYLOAD_TYPE and _comment(envelope) == comment
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        is_intact = False
    if not is_intact:
        raise BadSignature("the signature is damaged")
    key = next((key for key in keys if key.fingerprint == fingerprint), None)
    if key is None:
        wanted = " or ".join(key.fingerprint for key in keys)
        raise BadSignature(f"the signature names the key {fingerprint!s:.60}, and not {wanted}")
    try:
        envelope.verify([key.verifier], threshold=1)
    except VerificationError:
        raise BadSignature(f"the signature was not made by {key.fingerprint}, or it was changed") from None
    if envelope.payload != json.dumps(_statement(path, comment)).encode():
        raise BadSignature("the bundle was changed after it was signed")
    return key


def _statement(path: Path, comment: bytes) -> dict[str, Any]:
    subject = {"name": "submission.zip", "digest": {"sha256": _digest_without(comment, path)}}
    return {"_type": _STATEMENT_TYPE, "subject": [subject], "predicateType": _PREDICATE_TYPE, "predicate": {}}


def _digest_without(comment: bytes, path: Path) -> str:
    digest, left = hashlib.sha256(), path.stat().st_size - len(_ending(comment))
    with path.open("rb") as file:
        while piece := file.read(min(left, _PIECE_BYTES)):
            digest.update(piece)
            left -= len(piece)
        if file.read() != _ending(comment):
            raise BadSignature("the end of the file was changed after it was signed")
    digest.update(_ending(b""))
    return digest.hexdigest()


def _ending(comment: bytes) -> bytes:
    return _COMMENT_LENGTH.pack(len(comment)) + comment


def _comment(envelope: Envelope) -> bytes:
    """An envelope has only this one spelling, so that a changed byte in it is noticed too."""
    return json.dumps(envelope.to_dict(), sort_keys=True, separators=(",", ":")).encode()
