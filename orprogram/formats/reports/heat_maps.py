"""A grid of toned cells, as bands of shapes."""

from collections.abc import Iterator

from orprogram.formats.reports.content import heat_rows, one_line, tone_name
from orprogram.formats.reports.model import Cell, HeatMap
from orprogram.formats.reports.scales import GAP, SIZE, SLACK
from orprogram.formats.reports.shapes import (
    MUTED,
    Band,
    Box,
    Shape,
    keep_ends_together,
    leading,
    text_lines,
    tone_mark,
)
from orprogram.formats.reports.typeface import clamp, measure


def heat_map_in_words(chart: HeatMap) -> Iterator[str]:
    for label, cells in heat_rows(chart):
        for column, cell in zip(chart.column_labels, cells, strict=False):
            if cell.text:
                tone = f" ({tone_name(cell.tone)})" if cell.tone else ""
                yield f"{chart.row_title} {label}, {chart.column_title} {column}: {cell.text}{tone}"


def heat_map_bands(chart: HeatMap, width: float) -> list[Band]:
    rows = list(heat_rows(chart))
    names = [chart.row_title, *(label for label, _cells in rows)]
    labels = min(max(measure(one_line(name), SIZE, True) for name in names), width * 0.25)
    count = max(len(chart.column_labels), *map(len, chart.cells))
    left = labels * SLACK + GAP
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
