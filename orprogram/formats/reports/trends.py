"""Curves over time, as bands of shapes."""

import math
from collections.abc import Iterator
from itertools import pairwise

from django.utils import dateformat
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from orprogram.formats.reports.charts import SIZE, WIDTH
from orprogram.formats.reports.content import one_line
from orprogram.formats.reports.model import Curve, TrendChart
from orprogram.formats.reports.shapes import ACCENT, MUTED, TARGET, Band, Box, Line, Shape, Text
from orprogram.formats.reports.svg import to_svg
from orprogram.formats.reports.typeface import measure

_HEIGHT = 100.0
_TOP = 12.0
_ROOM_FOR_A_DATE = 60
_SAMPLE = 14


def _paint(curve: Curve) -> str:
    return f"fill-{curve.tone}" if curve.tone else ACCENT


def _ticks(highest: int) -> range:
    """Whole, round numbers from zero to the highest value or just above it."""
    rough = max(highest / 4, 1)
    magnitude = 10 ** int(math.log10(rough))
    step = next(magnitude * factor for factor in (1, 2, 5, 10) if magnitude * factor >= rough)
    return range(0, max(highest, 1) + step, step)


def _legend(chart: TrendChart) -> Band:
    shapes: list[Shape] = []
    x = 0.0
    for curve in chart.curves:
        shapes.append(Line(x, 5, x + _SAMPLE, 5, _paint(curve), 1.5, curve.dashed))
        shapes.append(Text(x + _SAMPLE + 4, 8, curve.label, SIZE))
        x += _SAMPLE + measure(curve.label, SIZE) + 20
    return Band(13, shapes)


def _plot(chart: TrendChart, width: float) -> Iterator[Shape]:
    ticks = _ticks(max((value for curve in chart.curves for value in curve.values), default=0))
    left, right, bottom = measure(f"{ticks[-1]:,}", 7) + 6, width - 12, _TOP + _HEIGHT
    first, span = chart.days[0], max((chart.days[-1] - chart.days[0]).days, 1)
    xs = [left + (day - first).days / span * (right - left) for day in chart.days]

    def y(value: int) -> float:
        return bottom - value / ticks[-1] * _HEIGHT

    for tick in ticks:
        yield Line(left, y(tick), right, y(tick))
        yield Text(left - 4, y(tick) + 2.5, f"{tick:,}", 7, MUTED, anchor="end")
    free_from = 0.0
    for day, x in zip(chart.days, xs, strict=True):
        if day == chart.today:
            yield Line(x, _TOP - 2, x, bottom, TARGET, dashed=True)
            yield Text(x, _TOP - 5, dateformat.format(day, "j M"), 7, MUTED, anchor="middle")
        if free_from <= x < width - _ROOM_FOR_A_DATE / 3:
            yield Line(x, bottom, x, bottom + 3)
            label = dateformat.format(day, "j M Y")
            yield Text(x, bottom + 11, label, 7, MUTED, anchor="middle" if free_from else "start")
            free_from = x + _ROOM_FOR_A_DATE * (1 if free_from else 1.3)
    for curve in reversed(chart.curves):
        points = [(x, y(value)) for x, value in zip(xs, curve.values, strict=False)]
        for start, end in pairwise(points):
            yield Line(*start, *end, _paint(curve), 1 if curve.dashed else 1.75, curve.dashed)
        if points and not curve.dashed:
            yield Box(points[-1][0] - 2.5, points[-1][1] - 2.5, 5, 5, _paint(curve), radius=2.5)


def in_words(chart: TrendChart) -> str:
    def on(index: int) -> str:
        return ", ".join(f"{each.label} {each.values[index]}" for each in chart.curves if each.values[index:])

    return "; ".join(f"{day}: {on(index)}" for index, day in enumerate(chart.days))


def trend_svg(chart: TrendChart, width: float = WIDTH) -> SafeString:
    bands = [Band(18, [Text(0, 12, _("No data to show."), SIZE, MUTED)])]
    if chart.days:
        bands = [_legend(chart), Band(_TOP + _HEIGHT + 14, list(_plot(chart, width)))]
    return to_svg(bands, width, title=one_line(chart.title), description=one_line(in_words(chart)))
