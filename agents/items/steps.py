"""Laying what people have closed and verified here over any version of a register's rows."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _

from agents.items.kinds import ITEM_KINDS, OPEN, Closure, ItemKind, State
from agents.registers.catalogue import register_type
from agents.registers.table import Row, Table
from orprogram.formats.tables import fold


class Act(models.TextChoices):
    CLOSED = "closed", _("Closed")
    VERIFIED = "verified", _("Verified")
    RETURNED = "returned", _("Returned")
    REOPENED = "reopened", _("Reopened")


@dataclass(frozen=True, slots=True)
class Step:
    key: str
    act: str
    # Who took it, as the register names them.
    name: str
    day: date
    # Of what the item said then.
    digest: str
    # The closure that it made, or those that it took back.
    closures: Sequence[Closure]
    # What a checklist's evidence cell is to say.
    evidence: str = ""


@dataclass
class History:
    """One item's steps."""

    # The closing, the verification or both, unless they have been taken back.
    standing: list[Step] = field(default_factory=list)
    # Those that a step on another wording of the item has followed.
    lapsed: list[Step] = field(default_factory=list)
    # Returns and reopenings. They hold whatever the item says, so that rewording it revives nothing.
    undoings: list[Step] = field(default_factory=list)
    length: int = 0

    def add(self, step: Step) -> None:
        self.length += 1
        if self.standing and self.standing[-1].digest != step.digest:
            self.lapsed, self.standing = [*self.lapsed, *self.standing], []
        if step.act in (Act.RETURNED, Act.REOPENED):
            self.undoings.append(step)
            self.standing = []
        else:
            self.standing.append(step)

    def in_force(self, digest: str) -> list[Step]:
        return self.standing if self.standing and self.standing[-1].digest == digest else []

    def without_the_void(self, said: Closure, digest: str) -> tuple[Closure, Step | None]:
        """A file may repeat a closure that was taken back or has lapsed. Also gives the step at issue."""
        cause = None
        for step in reversed(self.undoings):
            if any(_repeats(said, each) for each in step.closures):
                return OPEN, step
        for step in reversed([*self.lapsed, *([] if self.in_force(digest) else self.standing)]):
            made = step.closures[0]
            if said.state == made.state and _repeats(said, made):
                said = Closure(State.CLEARED.value, said.by) if step.act == Act.VERIFIED else OPEN
                cause = cause or step
        return said, cause


Histories = Mapping[str, History]


def histories(steps: Iterable[Step]) -> Histories:
    found: dict[str, History] = defaultdict(History)
    for step in steps:
        found[step.key].add(step)
    return dict(found)


def same_name(one: str, other: str) -> bool:
    return one == other or fold(one) == fold(other)


def _repeats(said: Closure, closure: Closure) -> bool:
    if said.state == State.VERIFIED:
        same_day = said.verified_on in (None, closure.verified_on)
        return closure.state == State.VERIFIED and same_day and same_name(said.verifier, closure.verifier)
    return said.state == State.CLEARED and same_name(said.by, closure.by)


def _laid_over(kind: ItemKind, row: Row, history: History) -> Row:
    said, digest = kind.closure(row), kind.digest(row)
    left, _cause = history.without_the_void(said, digest)
    if not (steps := history.in_force(digest)):
        return row if left == said else kind.with_closure(row, left, "")
    closure = steps[-1].closures[0]
    if closure.state == State.CLEARED and left.state == State.VERIFIED:
        closure = replace(left, by=closure.by)
    named_by_the_file = getattr(row, "evidence", "") and steps[0].act == Act.VERIFIED
    return kind.with_closure(row, closure, "" if named_by_the_file else steps[0].evidence)


def lay_over(table: Table[Any], steps: Histories) -> Table[Any]:
    """The table itself, if no step is about any of its rows."""
    if steps.keys().isdisjoint(table.by_key):
        return table
    kind, known = ITEM_KINDS[table.type], [each.name for each in register_type(table.type).columns]
    rows = [_laid_over(kind, row, history) if (history := steps.get(row.key)) else row for row in table]
    wanted = {*table.columns, *kind.filled} - set(table.missing)
    columns = dict.fromkeys([*(name for name in known if name in wanted), *table.columns])
    return Table(table.type, rows, columns, table.missing)
