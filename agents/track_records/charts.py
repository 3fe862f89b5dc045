from collections import Counter
from datetime import date
from decimal import Decimal
from typing import Any

from django.utils.translation import gettext as _

from agents.reviewing.trust import Trust
from orprogram.formats.reports.model import BarChart, Curve, Series, TrendChart

POINTS = 7


def days_between(first: date, last: date) -> list[date]:
    """Evenly spread, with both ends."""
    span = last - first
    return sorted({first + span * point // (POINTS - 1) for point in range(POINTS)})


def trust_chart(history: dict[date, Trust], needed: Decimal | None) -> TrendChart:
    return TrendChart(
        title=_("Trust"),
        days=list(history),
        curves=[
            Curve(label=_("Trust"), values=[each.score for each in history.values()]),
            Curve(
                label=_("First-pass yield"),
                values=[each.first_pass.share for each in history.values()],
                dashed=True,
            ),
        ],
        target=needed,
    )


def tokens_chart(tokens: Counter[date], days: list[date]) -> TrendChart:
    totals = [sum(count for day, count in tokens.items() if day <= each) if tokens else None for each in days]
    return TrendChart(
        title=_("Tokens, added up"), days=days, curves=[Curve(label=_("Tokens"), values=totals)]
    )


def counts_chart(title: str, counts: Counter[Any], kinds: Any) -> BarChart:
    values = [Decimal(counts[each]) for each in kinds]
    labels = [str(each.label) for each in kinds]
    return BarChart(title=title, categories=labels, series=[Series(label=title, values=values)])
