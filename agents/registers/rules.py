"""How a rule is declared, and what it needs in order to run."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from agents.registers.context import Context
from agents.registers.findings import Finding, defect
from agents.registers.table import Row, Table

SCHEMA = "SCHEMA"
FACT = "FACT"
CLASH = "CLASH"
CROSS = "CROSS"


class Unchecked:
    """Yielded by a rule which finds, as it runs, that it lacks a fact."""


Judge = Callable[[Table[Any], Context], Iterable[Finding | Unchecked]]


@dataclass(frozen=True)
class Rule:
    """One part of a rule. Parts that need different things share an id, so each runs when it can."""

    id: str
    judge: Judge
    dates: tuple[str, ...]
    registers: Mapping[str, tuple[str, ...]]

    def run(self, table: Table[Any], context: Context) -> Iterator[Finding | Unchecked]:
        if not self._can_run(context):
            yield Unchecked()
            return
        for outcome in self.judge(table, context):
            yield outcome.under(self.id) if isinstance(outcome, Finding) else outcome

    def _can_run(self, context: Context) -> bool:
        return all(context.day(key) for key in self.dates) and all(
            key in context.registers and set(columns).isdisjoint(context.registers[key].missing)
            for key, columns in self.registers.items()
        )


def rule(
    id: str, *, dates: tuple[str, ...] = (), registers: Mapping[str, tuple[str, ...]] | None = None
) -> Callable[[Judge], Rule]:
    """`dates` are the date facts that it reads; `registers`, the columns that it reads in other registers."""
    return lambda judge: Rule(id, judge, dates, registers or {})


def needs(row: Row, columns: Iterable[str], message: str) -> Iterator[Finding]:
    """A defect for each of these cells that is blank. `message` may name the `%(column)s`."""
    for column in columns:
        if row.blank(column):
            yield defect(row, column, message % {"column": column}, expected=_("a value"))
