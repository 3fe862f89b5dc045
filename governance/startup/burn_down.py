"""How many items were open, week by week, against how many would be if each were closed when it is due."""

import math
from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from django.utils.translation import gettext as _

from orprogram.formats.reports.model import Curve, TrendChart

# A mistyped year must not flatten the chart.
FURTHEST_BACK, FURTHEST_AHEAD = timedelta(weeks=104), timedelta(weeks=52)
MOST_POINTS = 40


@dataclass(frozen=True)
class Life:
    raised: date
    closed: date | None
    due: date | None


def lives_in(versions: Iterable[tuple[date, Mapping[str, bool]]]) -> dict[str, Life]:
    """From each version's day and whether each of its rows is open, the oldest first.

    A row was raised with the first version that has it, and closed with the first since it was last open.
    """
    found: dict[str, Life] = {}
    for day, rows in versions:
        for key, is_open in rows.items():
            known = found.get(key)
            if known is None or is_open != (known.closed is None):
                found[key] = Life(known.raised if known else day, None if is_open else day, None)
    return found


@dataclass(frozen=True)
class BurnDown:
    name: str
    title: str
    today: date
    total: int
    overdue: int
    days: list[date]
    # Up to today.
    open: list[int]
    # An item with no due date stays in these to the end.
    planned: list[int]

    @property
    def chart(self) -> TrendChart:
        curves = [
            Curve(label=_("Open"), values=self.open),
            Curve(label=_("If closed when due"), values=self.planned, tone="neutral", dashed=True),
        ]
        return TrendChart(title=self.title, days=self.days, curves=curves, today=self.today)

    @property
    def points(self) -> list[dict[str, Any]]:
        return [
            {
                "day": day,
                "open": self.open[index] if day <= self.today else None,
                "planned": self.planned[index],
            }
            for index, day in enumerate(self.days)
        ]

    def as_json(self) -> dict[str, Any]:
        counts = {"total": self.total, "open": self.open[-1], "overdue": self.overdue}
        return {"name": self.name, "title": self.title, **counts, "points": self.points}


def _days(lives: Sequence[Life], today: date) -> list[date]:
    """Whole weeks from today, from before the first item was raised until the last is due."""
    first = max(min((each.raised for each in lives), default=today), today - FURTHEST_BACK)
    last = min(max([today, *(each.due for each in lives if each.due)]), today + FURTHEST_AHEAD)
    step = 7 * max(math.ceil((last - first).days / 7 / MOST_POINTS), 1)
    back, ahead = (today - first).days // step + 1, math.ceil((last - today).days / step)
    return [today + timedelta(days=step * count) for count in range(-back, ahead + 1)]


def burn_down(name: str, title: str, lives: Iterable[Life], today: date) -> BurnDown:
    """No item is raised or closed later than today, or raised after it was closed."""
    sound = [
        Life(min(each.raised, each.closed or today, today), each.closed and min(each.closed, today), each.due)
        for each in lives
    ]
    days = _days(sound, today)
    raised = sorted(each.raised for each in sound)
    closed = sorted(each.closed for each in sound if each.closed)
    due = sorted(max(each.due, each.raised) for each in sound if each.due)
    return BurnDown(
        name,
        title,
        today,
        total=len(sound),
        overdue=sum(not each.closed and (each.due or today) < today for each in sound),
        days=days,
        open=[bisect_right(raised, day) - bisect_right(closed, day) for day in days if day <= today],
        planned=[bisect_right(raised, day) - bisect_right(due, day) for day in days],
    )
