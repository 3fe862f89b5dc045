"""The client for the model that a program names. Nothing falls back to another."""

from typing import Literal

from django.conf import settings
from django.utils.translation import gettext as _

from orprogram.llm.service import Service
from orprogram.llm.types import Client, SetUpFault


def client_for(provider: Literal["anthropic", "local"], model: str) -> Client:
    """Opens no connection. Raises `SetUpFault` where the provider's key or address is not set."""
    return {"anthropic": _claude, "local": _local}[provider](model)


def _claude(model: str) -> Client:
    from orprogram.llm.claude import Claude

    service = Service(
        address=settings.ANTHROPIC_BASE_URL,
        key=settings.ANTHROPIC_API_KEY,
        model=model,
        silence_seconds=settings.MODEL_SILENCE_SECONDS,
        address_variable="ORPROGRAM_ANTHROPIC_BASE_URL",
        key_variable="ORPROGRAM_ANTHROPIC_API_KEY",
    )
    if not service.key:
        message = _("There is no key for Anthropic. Set %(variable)s and restart.")
        raise SetUpFault(message % {"variable": service.key_variable})
    return Claude(service)


def _local(model: str) -> Client:
    from orprogram.llm.local import Local

    service = Service(
        address=settings.LOCAL_MODEL_URL,
        key=settings.LOCAL_MODEL_KEY,
        model=model,
        silence_seconds=settings.MODEL_SILENCE_SECONDS,
        address_variable="ORPROGRAM_LOCAL_MODEL_URL",
        key_variable="ORPROGRAM_LOCAL_MODEL_KEY",
    )
    if not service.address:
        message = _("There is no address for the local model server. Set %(variable)s and restart.")
        raise SetUpFault(message % {"variable": service.address_variable})
    return Local(service)
