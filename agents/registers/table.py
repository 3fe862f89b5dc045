"""A register's typed rows, and the one form in which they are stored."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, fields
from datetime import date
from decimal import Decimal
from functools import cached_property
from operator import attrgetter
from typing import TYPE_CHECKING, ClassVar, Generic, TypeVar

if TYPE_CHECKING:
    from orprogram.formats.tables import BadCell

_BOOKKEEPING = frozenset({"row", "extra", "bad", "unread"})


def identity(*parts: str) -> str:
    """The form in which identifiers are compared: without regard to case or outer spaces."""
    if len(parts) == 1:
        return parts[0].strip().casefold()
    stripped = list(map(str.strip, parts))
    while stripped and not stripped[-1]:
        stripped.pop()
    return "|".join(stripped).casefold()


def as_text(value: object) -> str:
    """A cell's value, written the same way whatever file it came from."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Decimal):
        text = format(value, "f") if value else "0"
        return text.rstrip("0").rstrip(".") if "." in text else text
    if isinstance(value, tuple):
        return "; ".join(map(str, value))
    return str(value)


def rounded(value: Decimal, places: int) -> Decimal:
    # Unlike `quantize`, formatting has no limit on the number of digits.
    return Decimal(format(value, f".{places}f"))


@dataclass(slots=True, kw_only=True)
class Row:
    """One line of a register. Blank text or choice is "", a blank list is (), any other blank is None."""

    key_columns: ClassVar[tuple[str, ...]] = ()

    row: int
    """The number that the user sees in the spreadsheet."""
    area: str = ""
    needed_by: str | date | None = None
    """A gate's code, or a date."""
    extra: dict[str, str] = field(default_factory=dict)
    """The cells of unknown columns, by header."""
    bad: frozenset[str] = frozenset()
    """Columns whose cell could not be read, or that the file lacks. They look blank but are unknown."""
    unread: Mapping[str, "BadCell"] | None = None
    """What stood in the cells that could not be read."""

    @property
    def key(self) -> str:
        return identity(*[getattr(self, column) for column in self.key_columns])

    @property
    def label(self) -> str:
        return " / ".join(part for column in self.key_columns if (part := getattr(self, column)))

    @property
    def digest(self) -> str:
        """Of its own columns, wherever in the file it stands."""
        cells = [as_text(getattr(self, each.name)) for each in fields(self) if each.name not in _BOOKKEEPING]
        return hashlib.sha256(json.dumps(cells).encode()).hexdigest()

    def readable(self, *columns: str) -> bool:
        return self.bad.isdisjoint(columns)

    def blank(self, column: str) -> bool:
        return getattr(self, column) in (None, "", ()) and column not in self.bad

    def written(self, column: str) -> str:
        """The cell as text, even if it could not be read."""
        if self.unread and column in self.unread:
            return self.unread[column].found
        return as_text(getattr(self, column))


R = TypeVar("R", bound=Row)


class Table(Generic[R]):
    def __init__(
        self, type: str, rows: Iterable[R], columns: Iterable[str] = (), missing: Iterable[str] = ()
    ) -> None:
        self.type = type
        self.rows = tuple(rows)
        self.columns = tuple(columns)
        """The columns that the file has, unknown ones last."""
        self.missing = tuple(missing)
        """The required columns that it lacks."""

    def __iter__(self) -> Iterator[R]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def by_key(self) -> Mapping[str, R]:
        """Each key's first row."""
        first: dict[str, R] = {}
        for row in self.rows:
            if key := row.key:
                first.setdefault(key, row)
        return first

    @cached_property
    def repeats(self) -> list[tuple[R, R]]:
        """Each row that repeats a key, with the first row that has it."""
        firsts = set(map(id, self.by_key.values()))
        return [
            (row, self.by_key[row.key])
            for row in self.rows
            if id(row) not in firsts and row.key and row.readable(*row.key_columns)
        ]

    def to_bytes(self) -> bytes:
        """The same rows give the same bytes. `RegisterType.load` reads them back."""
        names = sorted({each.name for each in fields(self.rows[0])} - _BOOKKEEPING) if self.rows else []
        values = attrgetter("row", "extra", *names)
        document = {
            "type": self.type,
            "columns": self.columns,
            "missing": self.missing,
            "fields": ["row", "extra", *names],
            "rows": [values(row) for row in self.rows],
            "unread": [
                [row.row, column, cell.found, cell.expected, cell.message]
                for row in self.rows
                if row.unread
                for column, cell in sorted(row.unread.items())
            ],
        }
        return json.dumps(document, default=as_text, sort_keys=True, separators=(",", ":")).encode()

    @cached_property
    def content_hash(self) -> str:
        return hashlib.sha256(self.to_bytes()).hexdigest()


Occurrence = tuple[str, int]


def by_occurrence(table: Table[R]) -> Iterator[tuple[Occurrence, R]]:
    """Some registers allow a key to repeat."""
    seen: Counter[str] = Counter()
    for row in table:
        key = row.key
        seen[key] += 1
        yield (key, seen[key]), row
