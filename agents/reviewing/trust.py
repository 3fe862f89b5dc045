"""Trust = first-pass yield × reviews × canaries. A part with no data is left out."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from math import floor, prod

from agents.canaries.scores import Score

CANARY_MARKS = {Score.FULL_MATCH: Fraction(1), Score.PARTIAL_MATCH: Fraction(4, 5)}


@dataclass(frozen=True)
class TaskRecord:
    # Code rejected none of its attempts.
    first_pass: bool
    # Whether peers and people let it stand. None if none of them has judged it.
    upheld: bool | None


def _hundredths(share: Fraction) -> Decimal:
    """Rounded down, so that rounding earns nobody anything."""
    return Decimal(floor(share * 100)).scaleb(-2)


@dataclass(frozen=True)
class Part:
    earned: Fraction = Fraction(0)
    of: int = 0

    @property
    def share(self) -> Decimal | None:
        return _hundredths(self.earned / self.of) if self.of else None

    def __str__(self) -> str:
        return f"{float(self.earned):g}/{self.of}" if self.of else "–"


@dataclass(frozen=True)
class Trust:
    first_pass: Part
    reviews: Part
    canaries: Part

    @property
    def tasks(self) -> int:
        return self.first_pass.of

    @property
    def parts(self) -> dict[str, Part]:
        return {"first_pass": self.first_pass, "reviews": self.reviews, "canaries": self.canaries}

    @property
    def score(self) -> Decimal | None:
        """None until a task has been judged."""
        shares = (each.earned / each.of for each in self.parts.values() if each.of)
        return _hundredths(prod(shares, start=Fraction(1))) if self.tasks else None

    def reaches(self, score: Decimal, tasks: int) -> bool:
        return self.score is not None and self.score >= score and self.tasks >= tasks


def _part(marks: Sequence[Fraction | bool]) -> Part:
    return Part(sum(map(Fraction, marks), Fraction(0)), len(marks))


def trust_from(tasks: Sequence[TaskRecord], canaries: Sequence[Score]) -> Trust:
    return Trust(
        first_pass=_part([each.first_pass for each in tasks]),
        reviews=_part([each.upheld for each in tasks if each.upheld is not None]),
        canaries=_part([CANARY_MARKS.get(each, Fraction(0)) for each in canaries]),
    )
