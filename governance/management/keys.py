"""How commands take a signing key."""

from pathlib import Path

from django.utils.translation import gettext as _

from orprogram.errors import Unreadable
from orprogram.seals.keys import PublicKey, as_fingerprint

LONGEST_KEY_FILE = 10_000


def fingerprint_in(text: str) -> str:
    """Of a fingerprint, or of the name of a public key's file."""
    if fingerprint := as_fingerprint(text):
        return fingerprint
    try:
        with Path(text).open("rb") as file:
            data = file.read(LONGEST_KEY_FILE)
    except OSError as error:
        message = _("“%(text)s” is neither a fingerprint of 64 hex digits nor a file that can be read.")
        raise Unreadable(message % {"text": text}) from error
    # PowerShell saves what a command prints as UTF-16.
    pem = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig", "replace")
    if "PRIVATE KEY" in pem:
        message = _("%(file)s holds a private key. Keep it secret, and name the public key.")
        raise Unreadable(message % {"file": text})
    try:
        return PublicKey.read(pem).fingerprint
    except Unreadable as error:
        raise Unreadable(f"{text}: {error}") from error
