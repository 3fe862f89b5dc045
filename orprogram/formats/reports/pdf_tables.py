"""Tables for print: the width of each column, the size of the type, and the rows as bands."""

import math
from dataclasses import dataclass, replace

from orprogram.formats.reports.content import Column, address_of, clean, columns_of, empty_line
from orprogram.formats.reports.model import Cell, Table
from orprogram.formats.reports.shapes import (
    ACCENT,
    INK,
    MUTED,
    PANEL,
    Band,
    Box,
    Line,
    Link,
    Shape,
    keep_ends_together,
    leading,
    text_lines,
    tone_mark,
)
from orprogram.formats.reports.typeface import clamp, measure, wrap

_SIZES = (8.0, 7.5, 7.0)
_PAD_X = 4.0
_PAD_Y = 3.2
# In multiples of the type's size.
_MARK = 1.25
_LONGEST_WORD = 13
_COMFORTABLE_PROSE = 12
_NARROWEST_PROSE = 7
# How much wider than ours a reader's typeface may be.
_OTHER_FACE = 1.22
_OTHER_SIZES = (7.5, 7.0, 6.5, 6.0)
# A row of more lines than this may run over to the next page.
_UNBROKEN_LINES = 10


@dataclass(frozen=True)
class _Need:
    """A column's content, measured in multiples of the type's size."""

    least: float
    most: float
    typical: float
    word: float


def _need(column: Column, prose: float) -> _Need:
    lines, words = [], [measure(word, 1, True) for word in clean(column.heading).split()]
    mark = _MARK if any(cell.tone for cell in column.cells) else 0
    if mark and column.numeric:
        mark += 0.75  # Keeps the mark clear of the number in the column before.
    for cell in column.cells:
        text = clean(cell.text)
        lines.append(mark + max(measure(line, 1) for line in text.split("\n")))
        words += [mark + measure(word, 1) for word in text.split()]
    longest = max(lines, default=0)
    word = min(max(words, default=1), _LONGEST_WORD)
    least = max(word, min(longest, prose))
    most = max(least, longest, measure(clean(column.heading), 1, True))
    return _Need(least, most, max(sum(lines) / max(len(lines), 1), 1), word)


def _fits(needs: list[_Need], width: float, size: float) -> bool:
    return sum(need.least * size + 2 * _PAD_X for need in needs) <= width


def fits(table: Table, width: float) -> bool:
    """Whether the table can be read at this width, in the smallest type."""
    needs = [_need(column, _NARROWEST_PROSE) for column in columns_of(table.columns, table.rows)]
    return not table.rows or _fits(needs, width, _SIZES[-1])


@dataclass(frozen=True)
class Setting:
    """In points. The widths include the padding, which is that of each side."""

    size: float
    padding: float
    widths: list[float]


def setting_for(table: Table, width: float) -> Setting:
    """For a format that breaks lines itself. Prose narrows, then type shrinks, before a word breaks."""
    columns = columns_of(table.columns, table.rows)
    padding = min(_PAD_X, width / len(columns) / 12)
    room = width - 2 * padding * len(columns)

    def widened(need: _Need) -> _Need:
        least = max(need.least, need.word * _OTHER_FACE)
        return replace(need, least=least, most=max(need.most, least))

    choices = [
        [widened(_need(column, prose)) for column in columns]
        for prose in (_COMFORTABLE_PROSE, _NARROWEST_PROSE, 0)
    ]
    fitting = (
        (size, needs)
        for size in _OTHER_SIZES
        for needs in choices
        if sum(need.least for need in needs) * size <= room
    )
    size, needs = next(fitting, (_OTHER_SIZES[-1], choices[-1]))
    return Setting(size, padding, [share * size + 2 * padding for share in _widths(needs, room / size)])


def column_widths(table: Table, width: float) -> list[float]:
    """For a slide, which sets the text itself."""
    needs = [_need(column, _COMFORTABLE_PROSE) for column in columns_of(table.columns, table.rows)]
    padding, size = min(11, width / len(needs) / 3), _SIZES[1]
    return [share * size + padding for share in _widths(needs, (width - padding * len(needs)) / size)]


def _widths(needs: list[_Need], room: float) -> list[float]:
    """Share the room out: each column gets its least, and those with most text get most of the rest."""
    least, most = sum(need.least for need in needs), sum(need.most for need in needs)
    if least >= room:
        return [need.least * room / least for need in needs]
    if most <= room:
        return [need.most + (room - most) * need.most / most for need in needs]

    def at(level: float) -> list[float]:
        return [min(max(level * math.sqrt(need.typical), need.least), need.most) for need in needs]

    low, high = 0.0, room
    for _ in range(30):
        middle = (low + high) / 2
        low, high = (middle, high) if sum(at(middle)) <= room else (low, middle)
    return at(low)


@dataclass(frozen=True)
class _Slot:
    """Where a column's text is set."""

    column: Column
    left: float
    width: float
    size: float
    numeric: bool
    indent: float

    def heading(self) -> list[str]:
        return clamp(self.column.heading, self.width, self.size, True, lines=6)

    def lines(self, row: int) -> list[str]:
        return wrap(self.column.cells[row].text, self.width - self.indent, self.size)

    def set(self, lines: list[str], top: float, paint: str = INK, *, heading: bool = False) -> list[Shape]:
        if self.numeric:
            return text_lines(
                lines, self.left + self.width, top, self.size, paint, bold=heading, anchor="end"
            )
        left = self.left + (0 if heading else self.indent)
        return text_lines(lines, left, top, self.size, paint, bold=heading)

    def mark(self, row: int, first_line: str) -> list[Shape]:
        tone = self.column.cells[row].tone
        if tone is None:
            return []
        x = self.left + (self.width - measure(first_line, self.size) - self.indent if self.numeric else 0)
        return [tone_mark(tone, x, _PAD_Y + leading(self.size) / 2, self.size * 0.76)]


def links_of(cell: Cell, left: float, right: float) -> list[Link]:
    address = address_of(cell.link)
    return [Link(left, right, address, cell.leads_to)] if address or cell.leads_to else []


def table_bands(table: Table, width: float) -> list[Band]:
    columns = columns_of(table.columns, table.rows)
    if not table.rows or not columns:
        lines = wrap(empty_line(table), width, 8.5)
        return [Band(leading(8.5), text_lines([line], 0, 0, 8.5, MUTED)) for line in lines]
    needs = [_need(column, _COMFORTABLE_PROSE) for column in columns]
    size = next((size for size in _SIZES if _fits(needs, width, size)), _SIZES[-1])
    if not _fits(needs, width, size):
        needs = [_need(column, _NARROWEST_PROSE) for column in columns]
    pad = min(_PAD_X, width / len(columns) / 6)
    slots, left = [], pad
    for column, share in zip(columns, _widths(needs, (width - 2 * pad * len(columns)) / size), strict=True):
        indent = _MARK * size if any(cell.tone for cell in column.cells) else 0
        slots.append(_Slot(column, left, share * size, size, column.numeric, indent))
        left += share * size + 2 * pad
    header = [_header(slots, width)] if any(table.columns) else []
    bands = [band for row in range(len(table.rows)) for band in _row(slots, row, width)]
    for band in bands:
        band.header = header
    return [*header, *keep_ends_together(bands)]


def _header(slots: list[_Slot], width: float) -> Band:
    headings = [slot.heading() for slot in slots]
    step = leading(slots[0].size)
    height = max(map(len, headings)) * step + 2 * _PAD_Y
    shapes: list[Shape] = [Box(0, 0, width, height, PANEL), Line(0, height, width, height, MUTED)]
    for slot, lines in zip(slots, headings, strict=True):
        shapes += slot.set(lines, height - _PAD_Y - len(lines) * step, heading=True)
    return Band(height, shapes, keep_with_next=True)


def _row(slots: list[_Slot], row: int, width: float) -> list[Band]:
    cells = [slot.lines(row) for slot in slots]
    count = max(map(len, cells))
    chunk = count if count <= _UNBROKEN_LINES else 2
    bands = []
    for start in range(0, count, chunk):
        top = _PAD_Y if start == 0 else 0
        band = Band(top + min(chunk, count - start) * leading(slots[0].size))
        for slot, lines in zip(slots, cells, strict=True):
            links = links_of(slot.column.cells[row], slot.left, slot.left + slot.width)
            band.shapes += slot.set(lines[start : start + chunk], top, ACCENT if links else INK)
            band.links += links
            if start == 0:
                band.shapes += slot.mark(row, lines[0])
        bands.append(band)
    last = bands[-1]
    last.height += _PAD_Y
    last.shapes.append(Line(0, last.height, width, last.height))
    return keep_ends_together(bands)
