"""Microsoft Teams, through the webhook of a Workflow. Whoever knows its address can post to it."""

import base64
import re
from urllib.parse import urlsplit

from cryptography.fernet import Fernet, InvalidToken
from django.conf import settings
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from orprogram.errors import Refused

MICROSOFT_HOSTS = (".api.powerplatform.com", ".logic.azure.com")
LONGEST = 2000


def _cipher() -> Fernet:
    key = salted_hmac("orprogram.teams", "webhook", algorithm="sha256").digest()
    return Fernet(base64.urlsafe_b64encode(key))


def checked(url: str) -> str:
    """A member types this address and the server calls it, so it may lead only to Teams."""
    url = url.strip()
    try:
        parts = urlsplit(url)
        host, port = parts.hostname or "", parts.port
    except ValueError:
        host = ""
    if host and len(url) <= LONGEST and re.fullmatch(r"[!-\[\]-~]+", url) and "@" not in parts.netloc:
        is_microsoft = parts.scheme == "https" and port in (None, 443) and host.endswith(MICROSOFT_HOSTS)
        if is_microsoft or f"{parts.scheme}://{parts.netloc}".lower() in settings.TEAMS_ORIGINS:
            return url
    message = _(
        "This is not the address of a Teams Workflows webhook, which starts with https:// and has a host "
        "that ends in %(hosts)s. An administrator can allow another in ORPROGRAM_TEAMS_ORIGINS."
    )
    raise Refused(message % {"hosts": _(" or ").join(MICROSOFT_HOSTS)}, field="webhook")


def sealed(url: str) -> str:
    return _cipher().encrypt(checked(url).encode()).decode()


def opened(sealed_webhook: str) -> str:
    try:
        return checked(_cipher().decrypt(sealed_webhook).decode())
    except InvalidToken:
        raise Refused(_("The webhook was saved under another secret key. Enter it again.")) from None


def host_of(sealed_webhook: str) -> str:
    """All that is ever shown of it. Empty where there is none, or it can no longer be used."""
    try:
        return urlsplit(opened(sealed_webhook)).hostname or ""
    except Refused:
        return ""
