"""Reading the keys that sign bundles, as `ssh-keygen` and `openssl` write them."""

import base64
import getpass
import hashlib
import os
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.rsa import RSAPublicKey
from securesystemslib.signer import CryptoSigner, SSlibKey

from rdma_conformance.errors import InputError
from rdma_conformance.files import read_text

PASSPHRASE_VARIABLE = "RDMA_CONFORM_KEY_PASSPHRASE"
_LEAST_RSA_BITS = 2048
_PUBLIC_BEGINNINGS = ("ssh-", "ecdsa-", "-----BEGIN PUBLIC KEY", "-----BEGIN RSA PUBLIC KEY")


@dataclass(frozen=True)
class PublicKey:
    line: str
    """As in OpenSSH's .pub files, without the comment."""
    fingerprint: str
    """As `ssh-keygen -l` prints it."""
    verifier: SSlibKey


@dataclass(frozen=True)
class SigningKey:
    public: PublicKey
    signer: CryptoSigner


def is_public_key(text: str) -> bool:
    """Whether the text is a key itself, and not the name of a file."""
    return text.strip().startswith(_PUBLIC_BEGINNINGS) and len(text.split()) > 1


def read_public_key(path: Path) -> PublicKey:
    return parse_public_key(read_text(path), str(path))


def parse_public_key(text: str, origin: str) -> PublicKey:
    if "PRIVATE KEY" in text:
        raise InputError(f"{origin}: this is a private key, which only its owner should have; give the public one")
    data = text.strip().encode(errors="replace")
    try:
        key = serialization.load_pem_public_key(data) if b"-----" in data else serialization.load_ssh_public_key(data)
    except (ValueError, UnsupportedAlgorithm):
        raise InputError(f"{origin}: not a public key in OpenSSH's one-line format or in PEM") from None
    return _public_key(key, origin)


def read_signing_key(path: Path) -> SigningKey:
    text = read_text(path)
    if is_public_key(text):
        raise InputError(f"{path}: this is a public key; signing needs the private one")
    data = text.encode(errors="replace")
    load: Callable[[bytes, bytes | None], Any] = serialization.load_pem_private_key
    if "BEGIN OPENSSH" in text:
        load = serialization.load_ssh_private_key
    passphrase = None
    try:
        try:
            key = load(data, None)
        except (TypeError, ValueError) as error:  # For an encrypted key, its class depends on the library's release.
            if "password" not in str(error).lower():
                raise
            key = load(data, passphrase := _passphrase(path))
    except (ValueError, TypeError, UnsupportedAlgorithm):
        problem = "the passphrase does not open it" if passphrase else "not a private key in OpenSSH's format or in PEM"
        raise InputError(f"{path}: {problem}") from None
    public = _public_key(key.public_key(), str(path))
    return SigningKey(public, CryptoSigner(key, public.verifier))


def _passphrase(path: Path) -> bytes:
    given = os.environ.get(PASSPHRASE_VARIABLE) or (sys.stdin.isatty() and getpass.getpass(f"Passphrase for {path}: "))
    if not given:
        raise InputError(f"{path} has a passphrase; give it in the environment variable {PASSPHRASE_VARIABLE}")
    return os.fsencode(given)


def _public_key(key: Any, origin: str) -> PublicKey:
    unsuitable = InputError(f"{origin}: the key has to be Ed25519, ECDSA, or RSA of at least {_LEAST_RSA_BITS} bits")
    if isinstance(key, RSAPublicKey) and key.key_size < _LEAST_RSA_BITS:
        raise unsuitable
    try:
        line = key.public_bytes(serialization.Encoding.OpenSSH, serialization.PublicFormat.OpenSSH).decode()
        digest = hashlib.sha256(base64.b64decode(line.split()[1])).digest()
        fingerprint = "SHA256:" + base64.b64encode(digest).decode().rstrip("=")
        return PublicKey(line, fingerprint, SSlibKey.from_crypto(key, keyid=fingerprint))
    except (ValueError, TypeError):
        raise unsuitable from None
