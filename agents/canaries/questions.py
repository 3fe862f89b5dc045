"""A question, and the rows that are shown with it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from agents.canaries.parts import Part
from agents.registers.catalogue import register_type
from agents.registers.context import Context

MOST_ROWS = 150

T = TypeVar("T")


@dataclass(frozen=True)
class Exhibit:
    """Some columns of a register, each with a cell for every row of `Evidence.rows`."""

    name: str
    columns: Mapping[str, Sequence[object]]
    sliced: bool = False
    confidential: bool = False


@dataclass(frozen=True)
class Question:
    text: str
    exhibits: Sequence[Exhibit]
    parts: Sequence[Part]


def last_rows(rows: Iterable[T]) -> list[T]:
    """The end of a long register, because drafted rows are added there."""
    return list(rows)[-MOST_ROWS:]


@dataclass(frozen=True)
class Evidence:
    """What questions are set from. The prompt and the right answers both take their rows from here."""

    context: Context
    confidential: bool

    def rows(self, register: str) -> list[Any]:
        registers = self.context.registers
        return last_rows(registers[register]) if register in registers else []

    def may_show(self, register: str, column: str) -> bool:
        return self.confidential or column not in register_type(register).confidential

    def exhibit(self, register: str, *columns: str, **looked_up: Callable[[Any], object]) -> Exhibit:
        rows = self.rows(register)
        cells: dict[str, list[object]] = {name: [getattr(row, name) for row in rows] for name in columns}
        cells |= {name: [cell(row) for row in rows] for name, cell in looked_up.items()}
        return Exhibit(
            register,
            cells,
            sliced=len(self.context.registers[register]) > len(rows),
            confidential=not register_type(register).confidential.isdisjoint(cells),
        )


# It gets the rows of its own register, never empty, and gives None if they lack what it needs.
Setter = Callable[[list[Any], Evidence], Question | None]
Setters = Sequence[tuple[str, Setter]]
