from typing import Any

from django.http import HttpRequest

from communications.queries.deliveries import unread


def counts(request: HttpRequest) -> dict[str, Any]:
    membership = getattr(request, "membership", None)
    return {"unread_mail": unread(membership).count()} if membership else {}
