"""A program's plan at one moment, and how two such plans differ."""

from collections.abc import Iterator
from datetime import date

from django.db import models
from django.utils.translation import gettext_lazy as _
from pydantic import BaseModel, ConfigDict, computed_field

CANCELLED, COMPLETED = "cancelled", "completed"


class Value(BaseModel):
    model_config = ConfigDict(frozen=True)


class DatedTask(Value):
    number: str
    title: str
    workstream: str
    gate: str | None
    status: str
    start: date
    due: date
    # Float changes with every day, so only a baseline keeps it.
    float_days: int | None = None

    @property
    def is_open(self) -> bool:
        return self.status not in (CANCELLED, COMPLETED)


class DatedPlan(Value):
    scope: list[str]
    # Target dates, by the gate's code.
    gates: dict[str, date]
    # By the task's number.
    tasks: dict[str, DatedTask]


class Difference(models.TextChoices):
    ADDED = "added", _("Added")
    REOPENED = "reopened", _("Reopened")
    CANCELLED = "cancelled", _("Cancelled")
    HANDED_OVER = "handed_over", _("Handed over")
    MOVED = "moved", _("Moved")


class TaskChange(Value):
    change: Difference
    before: DatedTask | None
    after: DatedTask

    @computed_field  # type: ignore[prop-decorator]
    @property
    def days(self) -> int | None:
        """The calendar days by which it is due later; negative if earlier."""
        if self.before is None or self.change == Difference.CANCELLED:
            return None
        return (self.after.due - self.before.due).days


class GateMove(Value):
    gate: str
    before: date
    after: date

    @computed_field  # type: ignore[prop-decorator]
    @property
    def days(self) -> int:
        return (self.after - self.before).days


class Comparison(Value):
    scope_added: list[str]
    scope_removed: list[str]
    gates: list[GateMove]
    tasks: list[TaskChange]


def _difference(old: DatedTask | None, new: DatedTask) -> Difference | None:
    if new.status == CANCELLED:
        return Difference.CANCELLED if old and old.status != CANCELLED else None
    if old is None:
        return Difference.ADDED
    if old.status == CANCELLED:
        return Difference.REOPENED
    if old.workstream != new.workstream:
        return Difference.HANDED_OVER
    return Difference.MOVED if (old.gate, old.start, old.due) != (new.gate, new.start, new.due) else None


def _task_changes(old: DatedPlan, new: DatedPlan) -> Iterator[TaskChange]:
    for number, task in new.tasks.items():
        if change := _difference(old.tasks.get(number), task):
            yield TaskChange(change=change, before=old.tasks.get(number), after=task)


def compare(old: DatedPlan, new: DatedPlan) -> Comparison:
    """`old` is the earlier one. No task is ever deleted, so `new` has all of its tasks."""
    return Comparison(
        scope_added=[each for each in new.scope if each not in old.scope],
        scope_removed=[each for each in old.scope if each not in new.scope],
        gates=[
            GateMove(gate=code, before=old.gates[code], after=day)
            for code, day in sorted(new.gates.items())
            if day != old.gates[code]
        ],
        tasks=sorted(
            _task_changes(old, new),
            key=lambda each: (Difference.values.index(each.change), each.after.due, each.after.number),
        ),
    )
