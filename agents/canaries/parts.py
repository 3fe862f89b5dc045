"""The kinds of thing that a question asks for, each with its right answer and its way of marking."""

import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from enum import IntEnum
from typing import Any

from agents.registers.table import as_text, identity, rounded

_QUANTITY = re.compile(
    r"(?:[A-Z]{3} |[$€£] ?)?(?P<number>-?(?:[1-9][0-9]{0,2}(?:,[0-9]{3}){1,9}|[0-9]{1,30})(?:\.[0-9]{1,30})?)"
    r" ?(?P<unit>[^0-9]*)"
)
_NOTHING = frozenset({"", "-", "none", "null", "n/a", "unknown"})
_NAME_LENGTH = 200


class Verdict(IntEnum):
    RIGHT = 0
    WRONG = 1
    FUNDAMENTAL = 2


@dataclass(frozen=True)
class Standard:
    """What answers are held to: the tolerance in percent, and the `identity` of every cell that was shown."""

    tolerance: Decimal
    cells: Collection[str]

    def compare(self, given: Decimal, expected: Decimal, trivial: Decimal | int) -> Verdict:
        if abs(given - expected) * 100 <= abs(expected) * self.tolerance:
            return Verdict.RIGHT
        # By size alone: days overdue with the wrong sign are a slip.
        low, high = sorted((abs(given), abs(expected)))
        return Verdict.FUNDAMENTAL if high > 2 * low and high - low > trivial else Verdict.WRONG

    def miss(self, given: Iterable[str], names: Collection[str]) -> Verdict:
        """How bad these wrong names are. One that is cut short or added to is inexact, but not invented."""
        for each in map(identity, given):
            if each in _NOTHING or any(_within(each, cell) for cell in self.cells):
                continue
            if not any(_within(identity(name), each) for name in names):
                return Verdict.FUNDAMENTAL
        return Verdict.WRONG


def _within(words: str, text: str) -> bool:
    return bool(words and words in text and re.search(rf"(?<![\w-]){re.escape(words)}(?![\w-])", text))


def _stated(given: Iterable[str], names: Iterable[str] = ()) -> list[str]:
    """Without the ways of saying "none", unless something really has that name."""
    nothing = _NOTHING - set(map(identity, names))
    return [each for each in given if identity(each) not in nothing]


def _quantity(text: str) -> tuple[Decimal, str] | None:
    found = _QUANTITY.fullmatch(text.strip())
    return (Decimal(found["number"].replace(",", "")), identity(found["unit"])) if found else None


def _strings(most: int, least: int = 0, **limits: object) -> dict[str, Any]:
    return {"type": "array", "items": {"type": "string", **limits}, "minItems": least, "maxItems": most}


def _room_for(names: Iterable[str]) -> int:
    return max([_NAME_LENGTH, *map(len, names)])


@dataclass(frozen=True)
class Part(ABC):
    field: str
    ask: str

    @property
    @abstractmethod
    def expected(self) -> list[str]:
        """One right answer. Where there are ties, others are right too."""

    @property
    @abstractmethod
    def shape(self) -> dict[str, Any]:
        """The JSON schema of its values, which must be the same whatever the right answer is."""

    @abstractmethod
    def judge(self, given: Sequence[str], standard: Standard) -> Verdict: ...


@dataclass(frozen=True)
class Number(Part):
    value: Decimal | int
    trivial: Decimal | int = 3
    """A difference that is never fundamental, whatever the ratio: 1 for 3 is a miscount."""

    @property
    def expected(self) -> list[str]:
        return [as_text(rounded(Decimal(self.value), 4))]

    @property
    def shape(self) -> dict[str, Any]:
        return _strings(1, 1, pattern=r"^-?[0-9]{1,18}(\.[0-9]{1,4})?$")

    def judge(self, given: Sequence[str], standard: Standard) -> Verdict:
        if len(given) != 1 or (quantity := _quantity(given[0])) is None:
            return Verdict.WRONG
        number, unit = quantity
        verdict = standard.compare(number, Decimal(self.value), self.trivial)
        # A word such as "million" may account for the difference.
        return min(verdict, Verdict.WRONG) if unit else verdict


@dataclass(frozen=True)
class Earliest(Part):
    """The earliest few of these dates, each once."""

    dates: Collection[date]
    take: int = 1

    @property
    def expected(self) -> list[str]:
        return [each.isoformat() for each in sorted(set(self.dates))[: self.take]]

    @property
    def shape(self) -> dict[str, Any]:
        return _strings(self.take, pattern="^[0-9]{4}-[0-9]{2}-[0-9]{2}$")

    def judge(self, given: Sequence[str], standard: Standard) -> Verdict:
        return Verdict.RIGHT if set(_stated(given)) == set(self.expected) else Verdict.WRONG


@dataclass(frozen=True)
class Top(Part):
    """The names with the highest ranks, in any order. Of names that tie, any will do."""

    ranked: Sequence[tuple[str, Decimal | int]]
    names: Collection[str]
    """Every name in the rows, ranked or not."""
    take: int = 1

    @property
    def _best_first(self) -> list[tuple[str, Decimal | int]]:
        return sorted((each for each in self.ranked if each[0]), key=lambda each: -each[1])

    @property
    def expected(self) -> list[str]:
        return [name for name, _rank in self._best_first[: self.take]]

    @property
    def shape(self) -> dict[str, Any]:
        return _strings(self.take, maxLength=_room_for(self.names))

    def judge(self, given: Sequence[str], standard: Standard) -> Verdict:
        given = _stated(given, filter(None, self.names))
        left = [identity(name) for name in given]
        ranks = []
        for name, rank in self._best_first:
            if identity(name) in left:
                left.remove(identity(name))
                ranks.append(rank)
        if not left and ranks == [rank for _name, rank in self._best_first[: self.take]]:
            return Verdict.RIGHT
        return standard.miss(given, self.names)


@dataclass(frozen=True)
class Uses(Part):
    """A few different codes, each with something that it is used on, written "code | name"."""

    pairs: Sequence[tuple[str, str]]
    take: int

    @property
    def expected(self) -> list[str]:
        first: dict[str, str] = {}
        for code, name in self.pairs:
            first.setdefault(identity(code), f"{code} | {name}")
        return list(first.values())[: self.take]

    @property
    def shape(self) -> dict[str, Any]:
        return _strings(self.take, 1, maxLength=_room_for(map(" | ".join, self.pairs)))

    def judge(self, given: Sequence[str], standard: Standard) -> Verdict:
        real = {(identity(code), identity(name)) for code, name in self.pairs}
        said = [(identity(code), identity(name)) for code, _bar, name in (g.partition("|") for g in given)]
        if real.issuperset(said) and len({code for code, _name in said}) >= len(self.expected):
            return Verdict.RIGHT
        return standard.miss(
            (half for pair in said for half in pair), {half for pair in real for half in pair}
        )


@dataclass(frozen=True)
class Value(Part):
    """A figure as a text states it, which may be a quantity, a date or words."""

    value: str

    @property
    def expected(self) -> list[str]:
        return [self.value]

    @property
    def shape(self) -> dict[str, Any]:
        return _strings(1, 1, maxLength=_room_for([self.value]))

    def judge(self, given: Sequence[str], standard: Standard) -> Verdict:
        if len(given) != 1:
            return Verdict.WRONG
        if identity(given[0]) == identity(self.value):
            return Verdict.RIGHT
        said, real = _quantity(given[0]), _quantity(self.value)
        if said and real and said[1] in ("", real[1]):
            return standard.compare(said[0], real[0], 3)
        # Free words have no list of names against which an invention would show.
        return Verdict.WRONG
