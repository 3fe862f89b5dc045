"""Reading a reply that gets one try, because code can do without it."""

from typing import TypeVar

from django.utils.translation import gettext as _
from pydantic import BaseModel, ValidationError

from orprogram.llm.types import Reply

S = TypeVar("S", bound=BaseModel)


class Unusable(Exception):
    """The message is for users, and repeats nothing of the reply."""


def read(reply: Reply, shape: type[S]) -> S:
    if reply.ending != "done":
        endings = {
            "refused": _("The model refused the request."),
            "overtime": _("The model ran out of time."),
            "truncated": _("The model's answer was cut short."),
        }
        raise Unusable(endings[reply.ending])
    try:
        return shape.model_validate_json(reply.text)
    except ValidationError as error:
        raise Unusable(_("The model's answer could not be read.")) from error


def outcome_of(reply: Reply, *, usable: bool) -> str:
    """As an attempt records it."""
    if reply.ending != "done":
        return reply.ending
    return "passed" if usable else "rejected"
