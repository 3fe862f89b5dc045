"""Everything outside a register that it is judged against."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from functools import cached_property
from typing import Any

from agents.registers.failure_modes import FailureModes, starter_table
from agents.registers.table import Table
from orprogram.formats.tables import fold
from orprogram.programs.policy import Policy

COMMISSIONING_START = "schedule.commissioning_start"


@dataclass(frozen=True, eq=False)
class With(Mapping[str, Table[Any]]):
    """Some registers, with this table in the place of its own type. It loads none of the others."""

    others: Mapping[str, Table[Any]]
    table: Table[Any]

    def __getitem__(self, type: str) -> Table[Any]:
        return self.table if type == self.table.type else self.others[type]

    def __contains__(self, type: object) -> bool:
        return type == self.table.type or type in self.others

    def __iter__(self) -> Iterator[str]:
        return iter(dict.fromkeys([*self.others, self.table.type]))

    def __len__(self) -> int:
        return len({*self.others, self.table.type})


@dataclass(frozen=True)
class Context:
    today: date
    policy: Policy = field(default_factory=Policy.model_construct)
    facts: Mapping[str, int | Decimal | date | str] | None = None
    """By full key. None means that no facts were given; an absent key, that it has no value yet."""
    failure_modes: FailureModes = field(default_factory=starter_table)
    registers: Mapping[str, Table[Any]] = field(default_factory=dict)
    """The other registers, by type. They may load lazily, so use only `in` and `[]`."""
    people: Mapping[str, str] = field(default_factory=dict)
    """The user name of the member that a name or an email address means, by its folded text."""

    @cached_property
    def worked_out(self) -> dict[object, Any]:
        """For costly answers that follow from this context alone, and that each area asks for again."""
        return {}

    def is_one_person(self, name: str, other: str) -> bool:
        first, second = fold(name), fold(other)
        return bool(first) and self.people.get(first, first) == self.people.get(second, second)

    def fact(self, key: str) -> int | Decimal | date | str | None:
        return None if self.facts is None else self.facts.get(key)

    def number(self, key: str) -> Decimal | None:
        value = self.fact(key)
        return Decimal(value) if isinstance(value, int | Decimal) else None

    def day(self, key: str) -> date | None:
        value = self.fact(key)
        return value if isinstance(value, date) else None
