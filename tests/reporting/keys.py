from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, PublicFormat


def write_key_pair(path, key=None, passphrase=None, pem=False):
    """Writes `path` and `path.pub`, as ssh-keygen does or else in PEM."""
    key = key or Ed25519PrivateKey.generate()
    encryption = PrivateFormat.OpenSSH.encryption_builder().kdf_rounds(1).build(passphrase) if passphrase else None
    private_format = PrivateFormat.PKCS8 if pem else PrivateFormat.OpenSSH
    path.write_bytes(key.private_bytes(Encoding.PEM, private_format, encryption or NoEncryption()))
    public = (Encoding.PEM, PublicFormat.SubjectPublicKeyInfo) if pem else (Encoding.OpenSSH, PublicFormat.OpenSSH)
    path.with_suffix(".pub").write_bytes(key.public_key().public_bytes(*public))
    return key
