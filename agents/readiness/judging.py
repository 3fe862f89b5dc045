"""The terms in which a register is judged for a gate."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from functools import cached_property
from typing import Any

from agents.readiness.plant import Area, Plant, plant_of
from agents.registers.context import Context
from agents.registers.table import Row
from orprogram.programs.workstreams import GATE_CODES

# A register's type and a row's key.
RowRef = tuple[str, str]


@dataclass(frozen=True)
class Blocker:
    register: str
    # Empty for the register as a whole.
    key: str
    row: int | None
    label: str
    reason: str

    @classmethod
    def of(cls, register: str, row: Row, reason: str) -> "Blocker":
        return cls(register, row.key, row.row, row.label, reason)

    @property
    def ref(self) -> RowRef:
        return self.register, self.key


@dataclass(frozen=True)
class Horizon:
    """The gate being judged, and its target date."""

    gate: str
    day: date

    def counts(self, row: Row) -> bool:
        if isinstance(row.needed_by, date):
            return row.needed_by <= self.day
        if row.needed_by in GATE_CODES:
            return GATE_CODES.index(row.needed_by) <= GATE_CODES.index(self.gate)
        return True

    def not_before(self, today: date) -> "Horizon":
        """A gate that has slipped is decided today at the earliest, so what is needed by now counts."""
        return Horizon(self.gate, max(self.day, today))


@dataclass(frozen=True)
class Scope:
    """The rows that count: those needed by the horizon and in the area, if given, and not waived."""

    context: Context
    horizon: Horizon | None
    left_out: Collection[RowRef] = frozenset()
    area: Area | None = None

    @cached_property
    def plant(self) -> Plant:
        return plant_of(self.context)

    def counts(self, register: str, row: Row) -> bool:
        if self.horizon and not self.horizon.counts(row):
            return False
        if self.area and not self.plant.counts(row, self.area):
            return False
        return not self.left_out or (register, row.key) not in self.left_out

    def rows(self, register: str) -> list[Any]:
        table = self.context.registers[register]
        return [
            row
            for row in (self.plant.rows_against(table, self.area) if self.area else table)
            if (not self.horizon or not row.needed_by or self.horizon.counts(row))
            and (not self.left_out or (register, row.key) not in self.left_out)
        ]

    def own_rows(self, register: str) -> list[Any]:
        """Those that lie in the area itself, whenever they are needed."""
        return self.plant.rows_in(self.context.registers[register], self.area) if self.area else []


@dataclass(frozen=True)
class Share:
    """A ratio over a register's rows that must reach a limit, such as 0.95."""

    register: str
    limit: Decimal
    # What each row has and what it needs, by key.
    parts: Mapping[str, tuple[Decimal, Decimal]]
    name: str = ""

    @cached_property
    def have(self) -> Decimal:
        return sum((have for have, _need in self.parts.values()), Decimal(0))

    @cached_property
    def need(self) -> Decimal:
        return sum((need for _have, need in self.parts.values()), Decimal(0))

    @property
    def met(self) -> bool:
        return self.have >= self.limit * self.need

    def have_of(self, key: str) -> Decimal:
        return self.parts[key][0] if key in self.parts else Decimal(0)

    def need_of(self, key: str) -> Decimal:
        return self.parts[key][1] if key in self.parts else Decimal(0)

    def short(self, key: str) -> bool:
        return self.have_of(key) < self.need_of(key)

    def pull(self, key: str) -> Decimal:
        """What the row adds toward the limit. The share is met when these sum to zero or more."""
        return self.have_of(key) - self.limit * self.need_of(key)


@dataclass(frozen=True)
class Outcome:
    summary: str
    blockers: Collection[Blocker]
    shares: tuple[Share, ...] = ()
    # The rows that the summary's figures count.
    counted: Collection[Row] = ()


@dataclass(frozen=True)
class Requirement:
    """One of the things that a criterion asks for."""

    # All are needed. Its blockers are rows of the first.
    registers: tuple[str, ...]
    judge: Callable[[Scope], Outcome]
    # Where it joins two registers: for each, what a row is about, or None if the row has no bearing.
    joins: Mapping[str, Callable[[Any], str | None]] = field(default_factory=dict)
    # Whether it is met where one of its registers is not kept.
    optional: bool = False

    def can_be_judged(self, context: Context) -> bool:
        return all(register in context.registers for register in self.registers)
