"""The steps taken on a register's items."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import lru_cache
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from agents.items.kinds import ITEM_KINDS, Closure
from agents.items.steps import Histories, Step, histories
from agents.models import ItemStep, Register
from agents.registers.table import Row
from orprogram.errors import NotFound


@dataclass(frozen=True)
class Mark:
    """A register's steps up to one of them. Steps never change, so what is made from these can be kept."""

    register_id: int
    last: int
    event_hash: str


def _steps(register: Register, until: datetime | None) -> QuerySet[ItemStep]:
    return register.steps.filter(at__lt=until) if until else register.steps.all()


def mark_of(register: Register, until: datetime | None = None) -> Mark | None:
    if register.type not in ITEM_KINDS:
        return None
    last = _steps(register, until).values_list("pk", "event_hash").last()
    return Mark(register.pk, *last) if last else None


def closure_as_json(closure: Closure) -> list[str]:
    return [closure.state, closure.by, closure.verifier, str(closure.verified_on or "")]


def _closure(stored: Sequence[Any]) -> Closure:
    state, by, verifier, day = stored
    return Closure(state, by, verifier, date.fromisoformat(day) if day else None)


@lru_cache(maxsize=16)
def histories_at(mark: Mark | None) -> Histories:
    if mark is None:
        return {}
    stored = ItemStep.objects.filter(register=mark.register_id, pk__lte=mark.last).values_list(
        "key", "act", "name", "day", "digest", "closures", "filename", "note"
    )
    return histories(
        Step(key, act, name, day, digest, [*map(_closure, closures)], file or " ".join(note.split()))
        for key, act, name, day, digest, closures, file, note in stored
    )


def steps_of(
    register: Register, rows: Iterable[Row], until: datetime | None = None
) -> dict[str, list[ItemStep]]:
    """Every step on these rows, by key, the oldest first."""
    keys, found = {row.key for row in rows}, defaultdict(list)
    steps = _steps(register, until).select_related("actor__user")
    for step in steps.filter(key__in=keys) if len(keys) < 500 else steps:
        if step.key in keys:
            found[step.key].append(step)
    return dict(found)


def evidence_in(register: Register, sha256: str) -> ItemStep:
    if step := register.steps.filter(evidence=sha256).first():
        return step
    raise NotFound(_("No item of %(register)s has this evidence.") % {"register": register})


def steps_in_force(
    register: Register, rows: Sequence[Row], until: datetime | None = None
) -> dict[str, list[ItemStep]]:
    """By key: the closing and the verification that each of these rows rests on, with their evidence."""
    kind, known = ITEM_KINDS[register.type], histories_at(mark_of(register, until))
    counts = {row.key: len(known[row.key].in_force(kind.digest(row))) for row in rows if row.key in known}
    steps = steps_of(register, rows, until)
    return {key: steps[key][: known[key].length][-count:] for key, count in counts.items() if count}
