"""What each kind of job is for, in words, and what it is about. The top floor fills this in."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import Model

from orprogram.ledger.models import Job


@dataclass(frozen=True)
class Purpose:
    words: object
    # The model of the record that it works on, which has a `program`; the argument and field that name it.
    model: type[Model] | None = None
    argument: str = "pk"
    field: str = "pk"
    # The attribute that leads from there to a record with a `program`, if it has none itself.
    through: str = ""


known: dict[str, Purpose] = {}


def describe(purposes: Mapping[str, Purpose]) -> None:
    known.update(purposes)


def purpose_of(job: Job) -> Purpose:
    return known.get(job.kind) or Purpose(job.kind)


def subject_of(job: Job) -> Any:
    purpose = purpose_of(job)
    if purpose.model is None or purpose.argument not in job.arguments:
        return None
    found = purpose.model._default_manager.filter(**{purpose.field: job.arguments[purpose.argument]}).first()
    return getattr(found, purpose.through) if found and purpose.through else found
