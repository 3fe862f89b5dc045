"""Charts, laid out once as bands of shapes, for the page and the PDF alike."""

import math
from dataclasses import dataclass
from decimal import Decimal

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from orprogram.formats.reports.content import heat_rows, one_line, tone_name
from orprogram.formats.reports.model import BarChart, Cell, Chart, HeatMap, Series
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
from orprogram.formats.reports.svg import to_svg
from orprogram.formats.reports.typeface import clamp, measure

WIDTH = 500.0
SIZE = 8.0
_SWATCH = 11.0
_GAP = 10.0
# A browser sets the text in its own typeface, which may run wider than the one measured.
_SLACK = 1.08


def lay_out(chart: Chart, width: float = WIDTH) -> list[Band]:
    """The chart without its title and source, which each renderer sets as it sets a table's."""
    if not has_data(chart):
        return [Band(18, [Text(0, 12, _("No data to show."), SIZE, MUTED)])]
    return _bar_chart(chart, width) if isinstance(chart, BarChart) else _heat_map(chart, width)


def chart_svg(chart: Chart, width: float = WIDTH) -> SafeString:
    return to_svg(lay_out(chart, width), width, title=one_line(chart.title), description=in_words(chart))


def has_data(chart: Chart) -> bool:
    if isinstance(chart, HeatMap):
        return any(chart.cells)
    return bool(chart.categories) and any(series.values for series in chart.series)


def series_paint(series: Series, index: int) -> str:
    return f"fill-{series.tone}" if series.tone else f"fill-series-{index % 4 + 1}"


def values_at(chart: BarChart, index: int) -> list[Decimal | None]:
    """One category's value in each series; a series that stops short has none."""
    return [series.values[index] if index < len(series.values) else None for series in chart.series]


def target_label(chart: BarChart) -> str:
    return _("Target %(value)s") % {"value": _amount(chart.target, chart.unit)}


def _amount(value: Decimal | None, unit: str) -> str:
    """Only a percent sign follows each value; any other unit is named once, in the legend."""
    if value is None:
        return "–"
    if abs(value) >= 1 and int(value.as_tuple().exponent) < -2:
        text = f"{value:,.2f}"
    else:
        text = f"{value if abs(value) >= 1 else Decimal(f'{value:.3g}'):,f}"
    return f"{text}%" if unit == "%" else text


def in_words(chart: Chart) -> str:
    """The chart's figures, for a screen reader."""
    if not has_data(chart):
        return _("No data to show.")
    lines = []
    if isinstance(chart, BarChart):
        for index, category in enumerate(chart.categories):
            pairs = zip(chart.series, values_at(chart, index), strict=True)
            values = ", ".join(f"{series.label} {_amount(value, chart.unit)}" for series, value in pairs)
            lines.append(f"{category}: {values}")
        if chart.target is not None:
            lines.append(target_label(chart))
    else:
        for label, cells in heat_rows(chart):
            for column, cell in zip(chart.column_labels, cells, strict=False):
                if cell.text:
                    tone = f" ({tone_name(cell.tone)})" if cell.tone else ""
                    lines.append(
                        f"{chart.row_title} {label}, {chart.column_title} {column}: {cell.text}{tone}"
                    )
    return one_line("; ".join(lines))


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
    rough = (high - low) / 5
    magnitude = Decimal(10) ** rough.adjusted()
    step = next(magnitude * factor for factor in (1, 2, 5, 10) if magnitude * factor >= rough)
    if high - low > 1 and all(end == end.to_integral_value() for end in ends):
        step = max(step, Decimal(1))
    low = math.floor(low / step) * step
    if high != chart.maximum:
        high = math.ceil(high / step) * step
    ticks = [low + index * step for index in range(int((high - low) / step) + 1)]
    return _Scale(low, high, ticks, left, right)


def _tick_label(tick: Decimal, unit: str) -> str:
    if abs(tick) >= 1_000_000:
        return _("%(millions)sM") % {"millions": f"{(tick / 1_000_000).normalize():,f}"}
    return _amount(tick.normalize(), unit)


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
        if x + length > width - measure(unit, SIZE) - _GAP:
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
        _GAP + swatch + _SLACK * max(measure(_amount(value, chart.unit), SIZE, True) for value in values)
        for values in zip(*rows, strict=True)
    ]


def _bar_chart(chart: BarChart, width: float) -> list[Band]:
    # Values stand in columns to the right of the plot, where no bar or target line can cross them.
    rows = [values_at(chart, index) for index in range(len(chart.categories))]
    columns = _value_columns(chart, rows)
    totals = chart.stacked and sum(columns) > width * 0.4
    if totals:
        columns = [_GAP + max(measure(_total(values, chart.unit), SIZE, True) for values in rows)]
    elif not chart.stacked:
        columns = [max(columns)]
    labels = min(max(measure(one_line(name), SIZE) for name in chart.categories), width * 0.32)
    scale = _scale(chart, rows, labels * _SLACK + _GAP, width - min(sum(columns), width * 0.5) - 10)
    ticks: list[Shape] = [
        Text(scale.x(tick), 8, _tick_label(tick, chart.unit), 7, MUTED, anchor="middle")
        for tick in scale.ticks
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
    return _amount(sum(filter(None, values), Decimal(0)), unit)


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
            shapes.append(_swatch(chart.series[index], index, right - columns[column] + _GAP + 2, y + 5.5))
        paint = INK if value else MUTED
        shapes += text_lines(
            [_amount(value, chart.unit)], right, y, SIZE, paint, bold=bool(value), anchor="end"
        )
    return shapes


def _heat_map(chart: HeatMap, width: float) -> list[Band]:
    rows = list(heat_rows(chart))
    names = [chart.row_title, *(label for label, _cells in rows)]
    labels = min(max(measure(one_line(name), SIZE, True) for name in names), width * 0.25)
    count = max(len(chart.column_labels), *map(len, chart.cells))
    left = labels * _SLACK + _GAP
    step = min((width - left) / count, 90)
    headings = [clamp(label, step - 4, SIZE, lines=3) for label in chart.column_labels]
    bottom = 13 + max(map(len, headings), default=1) * leading(SIZE)
    title = clamp(chart.column_title, step * count, SIZE, True)
    shapes = text_lines(title, left + step * count / 2, 0, SIZE, bold=True, anchor="middle")
    title = clamp(chart.row_title, labels, SIZE, True)
    shapes += text_lines(title, 0, bottom - leading(SIZE), SIZE, bold=True)
    for index, lines in enumerate(headings):
        top = bottom - len(lines) * leading(SIZE)
        shapes += text_lines(lines, left + (index + 0.5) * step, top, SIZE, MUTED, anchor="middle")
    header = Band(bottom + 3, shapes, keep_with_next=True)
    bands = []
    for label, cells in rows:
        lines = clamp(label, labels, SIZE, lines=2)
        shapes = text_lines(lines, 0, 14 - len(lines) * leading(SIZE) / 2, SIZE, MUTED)
        for index, cell in enumerate(cells):
            shapes += _heat_cell(cell, left + index * step, step - 2)
        bands.append(Band(30, shapes, header=[header]))
    return [header, *keep_ends_together(bands)]


def _heat_cell(cell: Cell, x: float, width: float) -> list[Shape]:
    shapes: list[Shape] = [Box(x, 0, width, 28, f"fill-{cell.tone or 'neutral'}-soft", radius=2)]
    if cell.tone:
        shapes.append(tone_mark(cell.tone, x + 3.5, 6, 5))
    size = 10 if measure(cell.text, 10, True) <= width - 16 else 7
    lines = clamp(cell.text, width - 16, size, True, lines=2)
    top = 14 - len(lines) * leading(size) / 2
    return shapes + text_lines(lines, x + width / 2, top, size, bold=True, anchor="middle")
