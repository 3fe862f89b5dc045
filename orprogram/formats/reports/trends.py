"""Curves over time, as bands of shapes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from itertools import pairwise

from dateutil.relativedelta import relativedelta
from django.utils import dateformat
from django.utils.translation import gettext as _

from orprogram.formats.reports.model import Curve, TrendChart
from orprogram.formats.reports.scales import (
    SIZE,
    SLACK,
    amount,
    series_paint,
    target_label,
    tick_label,
    ticks_over,
)
from orprogram.formats.reports.shapes import MUTED, SHADE, TARGET, Band, Box, Line, Polygon, Shape, Text
from orprogram.formats.reports.typeface import clamp, measure

_HEIGHT = 110.0
_TOP = 12.0
_ROOM_FOR_A_DATE = 56
_SAMPLE = 14
_DAYS_APART = (1, 2, 7, 14)
_MONTHS_APART = (1, 2, 3, 6, 12, 24, 60, 120, 1200)

Point = tuple[float, float]


def value_at(curve: Curve, index: int) -> Decimal | None:
    value = curve.values[index] if index < len(curve.values) else None
    return None if value is None else Decimal(value)


def every_curve(chart: TrendChart) -> list[Curve]:
    """With the edges of the spread and the target, for a format that can draw only curves."""
    guides = []
    if spread := chart.spread:
        for name, values in ((_("%(range)s, low"), spread.low), (_("%(range)s, high"), spread.high)):
            guides.append(Curve(label=name % {"range": spread.label}, values=values, dashed=True))
    if chart.target is not None:
        level = [chart.target] * len(chart.days)
        guides.append(Curve(label=target_label(chart), values=level, tone="good", dashed=True))
    return [*chart.curves, *guides]


def is_an_edge(chart: TrendChart, place: int) -> bool:
    """Whether the curve at this place in `every_curve` bounds the spread."""
    return chart.spread is not None and place - len(chart.curves) in (0, 1)


def numbered(curves: Sequence[Curve]) -> Iterator[tuple[int, Curve]]:
    """Each with its place in the palette, of which a curve with a tone takes none."""
    for index, curve in enumerate(curves):
        yield sum(each.tone is None for each in curves[:index]), curve


def ticks_of(chart: TrendChart) -> list[Decimal]:
    values = [Decimal(value) for each in every_curve(chart) for value in each.values if value is not None]
    # An index that moves between 0.9 and 1.0 would be a flat line on a scale from zero.
    far_from_zero = max(values) / 2 < min(values) < max(values)
    return ticks_over(values if far_from_zero else [Decimal(0), *values, max(values) or Decimal(2)])


def is_a_dot(curve: Curve) -> bool:
    """With one value there is no line to see."""
    return sum(value is not None for value in curve.values) == 1


def date_format(chart: TrendChart) -> str:
    """For the axis of a spreadsheet or a slide."""
    return "mmm yyyy" if chart.monthly or (chart.days[-1] - chart.days[0]).days > 180 else "d mmm yyyy"


def trend_in_words(chart: TrendChart) -> Iterator[str]:
    for index, day in enumerate(chart.days):
        values = [(each.label, value_at(each, index)) for each in chart.curves]
        if known := [f"{label} {amount(value, chart.unit)}" for label, value in values if value is not None]:
            yield f"{day}: {', '.join(known)}"
    if chart.target is not None:
        yield target_label(chart)


@dataclass(frozen=True)
class _Axes:
    first: date
    last: date
    ticks: list[Decimal]
    left: float
    right: float

    def x(self, day: date) -> float:
        span = (self.last - self.first).days
        return self.left + ((day - self.first).days / span if span else 0.5) * (self.right - self.left)

    def y(self, value: Decimal | int) -> float:
        return _TOP + _HEIGHT * float((self.ticks[-1] - value) / (self.ticks[-1] - self.ticks[0]))

    def points(self, days: Sequence[date], values: Sequence[Decimal | int | None]) -> list[Point]:
        pairs = zip(days, values, strict=False)
        return [(self.x(day), self.y(value)) for day, value in pairs if value is not None]


def _axes(chart: TrendChart, width: float) -> _Axes:
    ticks = ticks_of(chart)
    left = SLACK * max(measure(tick_label(tick, chart.unit), 7) for tick in ticks) + 6
    return _Axes(chart.days[0], chart.days[-1], ticks, left, width - 12)


def _dates(chart: TrendChart, axes: _Axes) -> list[tuple[date, str]]:
    """Evenly spaced, and as many as there is room to name."""
    span = (axes.last - axes.first).days
    least = span * _ROOM_FOR_A_DATE / (axes.right - axes.left)
    if not chart.monthly and (days := next((each for each in _DAYS_APART if each >= least), None)):
        return [(axes.first + timedelta(each), "j M Y") for each in range(0, span + 1, days)]
    months = next((each for each in _MONTHS_APART if each * 30 >= least), _MONTHS_APART[-1])
    start = (
        axes.first if chart.monthly else axes.first + relativedelta(days=-1) + relativedelta(months=1, day=1)
    )
    between = relativedelta(axes.last, start)
    steps = range(0, between.years * 12 + between.months + 1, months)
    return [(start + relativedelta(months=each), "M Y") for each in steps]


def _legend(chart: TrendChart, width: float) -> Band:
    entries = [(each.label, series_paint(each, index), each.dashed) for index, each in numbered(chart.curves)]
    entries += [(chart.spread.label, SHADE, False)] if chart.spread else []
    entries += [(target_label(chart), TARGET, True)] if chart.target is not None else []
    unit = "" if chart.unit == "%" else clamp(chart.unit, width / 4, SIZE)[0]
    shapes: list[Shape] = [Text(width, 8, unit, SIZE, MUTED, anchor="end")] if unit else []
    x = top = 0.0
    for label, paint, dashed in entries:
        text = clamp(label, width * 0.6, SIZE)[0]
        length = _SAMPLE + 4 + SLACK * measure(text, SIZE)
        if x and x + length > width - measure(unit, SIZE):
            x, top = 0, top + 13
        if paint == SHADE:
            shapes.append(Box(x, top + 1, _SAMPLE, 8, SHADE))
        else:
            shapes.append(Line(x, top + 5, x + _SAMPLE, top + 5, paint, 1 if dashed else 1.75, dashed))
        shapes.append(Text(x + _SAMPLE + 4, top + 8, text, SIZE))
        x += length + 12
    return Band(top + 13, shapes, keep_with_next=True)


def _grid(chart: TrendChart, axes: _Axes, width: float) -> Iterator[Shape]:
    bottom = _TOP + _HEIGHT
    for tick in axes.ticks:
        yield Line(axes.left, axes.y(tick), axes.right, axes.y(tick))
        yield Text(axes.left - 4, axes.y(tick) + 2.5, tick_label(tick, chart.unit), 7, MUTED, anchor="end")
    for day, form in _dates(chart, axes):
        x, label = axes.x(day), dateformat.format(day, form)
        half = SLACK * measure(label, 7) / 2
        yield Line(x, bottom, x, bottom + 3)
        yield Text(min(max(x, half), width - half), bottom + 11, label, 7, MUTED, anchor="middle")
    if chart.today and axes.first <= chart.today <= axes.last:
        x = axes.x(chart.today)
        yield Line(x, _TOP - 2, x, bottom, TARGET, dashed=True)
        yield Text(x, _TOP - 5, dateformat.format(chart.today, "j M"), 7, MUTED, anchor="middle")
    if chart.target is not None:
        yield Line(
            axes.left, axes.y(chart.target), axes.right, axes.y(chart.target), TARGET, 0.75, dashed=True
        )


def _plot(chart: TrendChart, width: float) -> Iterator[Shape]:
    axes = _axes(chart, width)
    if chart.spread:
        low, high = (axes.points(chart.days, each) for each in (chart.spread.low, chart.spread.high))
        if len(outline := (*low, *reversed(high))) > 2:
            yield Polygon(outline, SHADE)
    yield from _grid(chart, axes, width)
    for index, curve in reversed(list(numbered(chart.curves))):
        points, paint = axes.points(chart.days, curve.values), series_paint(curve, index)
        for start, end in pairwise(points):
            yield Line(*start, *end, paint, 1 if curve.dashed else 1.75, curve.dashed)
        if points and (not curve.dashed or is_a_dot(curve)):
            yield Box(points[-1][0] - 2.5, points[-1][1] - 2.5, 5, 5, paint, radius=2.5)


def trend_bands(chart: TrendChart, width: float) -> list[Band]:
    return [_legend(chart, width), Band(_TOP + _HEIGHT + 14, list(_plot(chart, width)))]
