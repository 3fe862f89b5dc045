"""Percent of design output by month since start-up. No ORM."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise
from typing import Self

from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from orprogram.errors import Refused

# The published curves end here, and nothing is extrapolated.
MONTHS = 36
EACH_MONTH = range(1, MONTHS + 1)
DESIGN = Decimal(100)
# Beyond this, a figure is more likely in the wrong unit than true.
MOST = Decimal(200)
# In points of design output. The values were read from a secondary source.
READING_ERROR = Decimal(2)


class Series(models.IntegerChoices):
    ONE = 1, _("Series 1: mature technology, well piloted")
    TWO = 2, _("Series 2")
    THREE = 3, _("Series 3")
    FOUR = 4, _("Series 4: poorly piloted or understood")


READ_AT = (6, 12, 18, 24, 30, 36)
MCNULTY = {
    1: (87, 98, 101, 102, 104, 105),
    2: (53, 78, 89, 92, 93, 94),
    3: (40, 58, 70, 76, 80, 83),
    4: (27, 39, 46, 51, 54, 56),
}


@dataclass(frozen=True)
class Curve:
    # One for each month, from the first.
    percents: tuple[Decimal, ...]

    @classmethod
    def through(cls, points: Mapping[int, Decimal | int]) -> Self:
        """Straight lines from nothing at month 0. After the last point it stays level."""
        percents: list[Decimal] = []
        for (start, low), (end, high) in pairwise([(0, Decimal(0)), *sorted(points.items())]):
            steps = end - start
            percents += [low + Decimal(high - low) * step / steps for step in range(1, steps + 1)]
        return cls((*percents, *[percents[-1]] * (MONTHS - len(percents))))

    def __getitem__(self, month: int) -> Decimal:
        return self.percents[month - 1]

    def shifted(self, points: Decimal) -> "Curve":
        return Curve(tuple(max(each + points, Decimal(0)) for each in self.percents))

    def reaches(self, percent: Decimal) -> int | None:
        """The first month at that level. None if it is not reached."""
        return next((month for month in EACH_MONTH if self[month] >= percent), None)


def of_series(series: int) -> Curve:
    return Curve.through(dict(zip(READ_AT, MCNULTY[series], strict=True)))


def range_around(series: int) -> tuple[Curve, Curve]:
    """From the next slower series to the next faster, each widened by the reading error."""
    slower, faster = min(series + 1, max(MCNULTY)), max(series - 1, min(MCNULTY))
    return of_series(slower).shifted(-READING_ERROR), of_series(faster).shifted(READING_ERROR)


def nearest_series(actual: Mapping[int, Decimal]) -> tuple[int, Decimal]:
    """The series, and its mean distance in points from these months. A tie goes to the slower."""
    distances = {
        series: sum((abs(curve[month] - percent) for month, percent in actual.items()), Decimal(0))
        for series, curve in ((each, of_series(each)) for each in reversed(MCNULTY))
    }
    nearest = min(distances, key=distances.__getitem__)
    return nearest, distances[nearest] / len(actual)


def points_in(text: str) -> dict[int, Decimal]:
    """`18` is design output in month 18, and `6:60, 12:90` gives months with their percentages."""

    def refused(message: str) -> Refused:
        return Refused(message % {"months": MONTHS, "most": MOST}, field="plan_curve")

    parts = [f"{text}:{DESIGN}"] if text.strip().isdecimal() else re.split("[,;]", text)
    found = [
        re.fullmatch(r"\s*([0-9]{1,4})\s*:\s*([0-9]{1,4}(?:\.[0-9]{1,2})?)\s*%?\s*", each) for each in parts
    ]
    if not all(found):
        raise refused(
            gettext("Give the months to design output, as in 18, or percentages, as in 6:60, 12:90.")
        )
    points = {int(each[1]): Decimal(each[2]) for each in filter(None, found)}
    if len(points) < len(found) or not points.keys() <= set(EACH_MONTH):
        raise refused(gettext("A month is from 1 to %(months)d, and is given once."))
    if max(points.values()) > MOST:
        raise refused(gettext("A percentage of design output is at most %(most)d."))
    return points
