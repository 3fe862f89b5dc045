"""Ed25519 keys, in the forms that openssl reads."""

import hashlib
import re
from dataclasses import dataclass

from django.utils.translation import gettext as _

from orprogram.errors import Unreadable

SIGNATURE_BYTES = 64


@dataclass(frozen=True)
class PublicKey:
    pem: str
    # The SHA-256 of its DER form.
    fingerprint: str

    @classmethod
    def read(cls, pem: str) -> "PublicKey":
        from cryptography.exceptions import UnsupportedAlgorithm
        from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
        from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat, load_pem_public_key

        try:
            key = load_pem_public_key(pem.encode())
        except (ValueError, UnsupportedAlgorithm):
            key = None
        if not isinstance(key, Ed25519PublicKey):
            raise Unreadable(_("This is not an Ed25519 public key in PEM form."))
        der = key.public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)
        text = key.public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo).decode()
        return cls(text, hashlib.sha256(der).hexdigest())

    def signed(self, data: bytes, signature: bytes) -> bool:
        from cryptography.exceptions import InvalidSignature
        from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
        from cryptography.hazmat.primitives.serialization import load_pem_public_key

        key = load_pem_public_key(self.pem.encode())
        assert isinstance(key, Ed25519PublicKey)
        try:
            key.verify(signature, data)
        except InvalidSignature:
            return False
        return True


class PrivateKey:
    def __init__(self, pem: str) -> None:
        from cryptography.exceptions import UnsupportedAlgorithm
        from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
        from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat, load_pem_private_key

        try:
            key = load_pem_private_key(pem.encode(), password=None)
        except (ValueError, TypeError, UnsupportedAlgorithm):
            key = None
        if not isinstance(key, Ed25519PrivateKey):
            raise Unreadable(_("This is not an Ed25519 private key in PEM form, without a password."))
        self._key = key
        public = key.public_key().public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo)
        self.public = PublicKey.read(public.decode())

    def sign(self, data: bytes) -> bytes:
        return self._key.sign(data)


def new_private_pem() -> str:
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
    from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

    key = Ed25519PrivateKey.generate()
    return key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()).decode()


def as_fingerprint(text: str) -> str | None:
    """In either case, and with any colons or spaces. A part of one is not enough to insist on."""
    digits = re.sub(r"^sha-?256|[\s:]", "", text.strip().lower())
    return digits if re.fullmatch(r"[0-9a-f]{64}", digits) else None
