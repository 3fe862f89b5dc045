"""Horizontal bars, as bands of shapes."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from orprogram.formats.reports.content import one_line
from orprogram.formats.reports.model import BarChart, Series
from orprogram.formats.reports.scales import (
    GAP,
    SIZE,
    SLACK,
    amount,
    round_step,
    series_paint,
    target_label,
    tick_label,
)
from orprogram.formats.reports.shapes import (
    INK,
    MUTED,
    TARGET,
    Band,
    Box,
    Line,
    Shape,
    Text,
    keep_ends_together,
    leading,
    text_lines,
    tone_mark,
)
from orprogram.formats.reports.typeface import clamp, measure

_SWATCH = 11.0


def values_at(chart: BarChart, index: int) -> list[Decimal | None]:
    """One category's value in each series; a series that stops short has none."""
    return [series.values[index] if index < len(series.values) else None for series in chart.series]


def bars_in_words(chart: BarChart) -> Iterator[str]:
    for index, category in enumerate(chart.categories):
        pairs = zip(chart.series, values_at(chart, index), strict=True)
        values = ", ".join(f"{series.label} {amount(value, chart.unit)}" for series, value in pairs)
        yield f"{category}: {values}"
    if chart.target is not None:
        yield target_label(chart)


@dataclass(frozen=True)
class _Scale:
    low: Decimal
    high: Decimal
    ticks: list[Decimal]
    left: float
    right: float

    def x(self, value: Decimal) -> float:
        return self.left + float((value - self.low) / (self.high - self.low)) * (self.right - self.left)


def _spans(values: list[Decimal | None], stacked: bool) -> list[tuple[Decimal, Decimal]]:
    """Where each bar starts and ends. Stacks grow away from zero, each sign on its own side."""
    spans = []
    reached = {True: Decimal(0), False: Decimal(0)}
    for value in (value or Decimal(0) for value in values):
        start = reached[value > 0] if stacked else Decimal(0)
        reached[value > 0] = start + value
        spans.append((min(start, start + value), max(start, start + value)))
    return spans


def _scale(chart: BarChart, rows: list[list[Decimal | None]], left: float, right: float) -> _Scale:
    ends = [end for values in rows for span in _spans(values, chart.stacked) for end in span]
    ends += [Decimal(0), chart.target or Decimal(0), chart.maximum or Decimal(0)]
    low, high = min(ends), max(ends)
    if low == high:
        high = Decimal(1)
    step = round_step([*ends, high])
    low = math.floor(low / step) * step
    if high != chart.maximum:
        high = math.ceil(high / step) * step
    ticks = [low + index * step for index in range(int((high - low) / step) + 1)]
    return _Scale(low, high, ticks, left, right)


def _swatch(series: Series, index: int, x: float, middle: float) -> Shape:
    if series.tone:
        return tone_mark(series.tone, x, middle, 6.5)
    return Box(x, middle - 3, 6, 6, series_paint(series, index), radius=1.5)


def _legend(chart: BarChart, width: float) -> Band:
    entries: list[tuple[str, int | None]] = []
    if len(chart.series) > 1:
        entries += [(series.label, index) for index, series in enumerate(chart.series)]
    if chart.target is not None:
        entries.append((target_label(chart), None))
    unit = "" if chart.unit == "%" else clamp(chart.unit, width / 4, SIZE)[0]
    shapes = text_lines([unit], width, 0, SIZE, MUTED, anchor="end")
    x = top = 0.0
    for label, index in entries:
        text = clamp(label, width / 2, SIZE)[0]
        length = _SWATCH + measure(text, SIZE)
        if x + length > width - measure(unit, SIZE) - GAP:
            x, top = 0, top + 13
        if index is None:
            shapes.append(Line(x + 4, top, x + 4, top + 11, TARGET, 1, dashed=True))
        else:
            shapes.append(_swatch(chart.series[index], index, x, top + 5.5))
        shapes += text_lines([text], x + _SWATCH, top, SIZE)
        x += length + 14
    return Band(top + 15 if shapes else 0, shapes, keep_with_next=True)


def _value_columns(chart: BarChart, rows: list[list[Decimal | None]]) -> list[float]:
    """The width that each series' values take, with their swatch and the gap before them."""
    swatch = _SWATCH if len(chart.series) > 1 else 0
    return [
        GAP + swatch + SLACK * max(measure(amount(value, chart.unit), SIZE, True) for value in values)
        for values in zip(*rows, strict=True)
    ]


def _named_ticks(scale: _Scale, unit: str) -> Iterator[Decimal]:
    """Those whose labels stand clear of one another."""
    widest, last = SLACK * max(measure(tick_label(tick, unit), 7) for tick in scale.ticks), -math.inf
    for tick in scale.ticks:
        if scale.x(tick) - last >= widest + 2:
            last = scale.x(tick)
            yield tick


def bar_bands(chart: BarChart, width: float) -> list[Band]:
    # Values stand in columns to the right of the plot, where no bar or target line can cross them.
    rows = [values_at(chart, index) for index in range(len(chart.categories))]
    columns = _value_columns(chart, rows)
    totals = chart.stacked and sum(columns) > width * 0.4
    if totals:
        columns = [GAP + max(measure(_total(values, chart.unit), SIZE, True) for values in rows)]
    elif not chart.stacked:
        columns = [max(columns)]
    labels = min(max(measure(one_line(name), SIZE) for name in chart.categories), width * 0.32)
    scale = _scale(chart, rows, labels * SLACK + GAP, width - min(sum(columns), width * 0.5) - 10)
    ticks: list[Shape] = [
        Text(scale.x(tick), 8, tick_label(tick, chart.unit), 7, MUTED, anchor="middle")
        for tick in _named_ticks(scale, chart.unit)
    ]
    header = [_legend(chart, width), Band(12, ticks, keep_with_next=True)]
    bands = []
    for category, values in zip(chart.categories, rows, strict=True):
        lines = clamp(category, labels, SIZE, lines=3)
        bars = 1 if chart.stacked else len(values)
        height = max(bars * 11, len(lines) * leading(SIZE)) + 6
        top = (height - bars * 11) / 2
        shapes = text_lines(lines, 0, (height - len(lines) * leading(SIZE)) / 2, SIZE)
        shapes += _plot(chart, values, scale, top, height)
        if totals:
            shapes += text_lines([_total(values, chart.unit)], width, top, SIZE, bold=True, anchor="end")
        else:
            shapes += _value_labels(chart, values, columns, width, top)
        bands.append(Band(height, shapes, header=header))
    return [*header, *keep_ends_together(bands)]


def _total(values: list[Decimal | None], unit: str) -> str:
    return amount(sum(filter(None, values), Decimal(0)), unit)


def _plot(
    chart: BarChart, values: list[Decimal | None], scale: _Scale, top: float, height: float
) -> list[Shape]:
    shapes: list[Shape] = [Line(scale.x(tick), 0, scale.x(tick), height) for tick in scale.ticks]
    for index, (start, end) in enumerate(_spans(values, chart.stacked)):
        if start != end:
            y = top + 1 + (0 if chart.stacked else index * 11)
            length = max(scale.x(end) - scale.x(start), 0.75)
            shapes.append(Box(scale.x(start), y, length, 9, series_paint(chart.series[index], index)))
    if chart.target is not None:
        shapes.append(Line(scale.x(chart.target), 0, scale.x(chart.target), height, TARGET, 1, dashed=True))
    return shapes


def _value_labels(
    chart: BarChart, values: list[Decimal | None], columns: list[float], width: float, top: float
) -> list[Shape]:
    shapes = []
    for index, value in enumerate(values):
        column, y = (index, top) if chart.stacked else (0, top + index * 11)
        right = width - sum(columns[column + 1 :])
        if len(values) > 1:
            shapes.append(_swatch(chart.series[index], index, right - columns[column] + GAP + 2, y + 5.5))
        paint = INK if value else MUTED
        shapes += text_lines(
            [amount(value, chart.unit)], right, y, SIZE, paint, bold=bool(value), anchor="end"
        )
    return shapes
