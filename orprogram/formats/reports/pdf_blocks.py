"""The title block, headings and blocks of a printed report, each as bands."""

import math

from orprogram.formats.reports.charts import lay_out
from orprogram.formats.reports.content import dotted, one_line, paragraphs, source_line
from orprogram.formats.reports.footnotes import Footnotes
from orprogram.formats.reports.model import (
    Block,
    Bullets,
    Callout,
    Figure,
    Figures,
    Prose,
    Report,
    Section,
    Stamp,
    Subheading,
    Table,
)
from orprogram.formats.reports.pdf_prose import footnote_bands, paragraph_bands
from orprogram.formats.reports.pdf_tables import links_of, table_bands
from orprogram.formats.reports.shapes import (
    ACCENT,
    INK,
    MUTED,
    PANEL,
    Band,
    Box,
    Line,
    Shape,
    keep_ends_together,
    leading,
    text_lines,
    tone_mark,
)
from orprogram.formats.reports.typeface import clamp, measure, wrap

_BODY = 9.0
_TILES_IN_A_ROW = 6
# A chart or a table shorter than this moves whole to the next page.
_UNBROKEN_CHART = 320
_UNBROKEN_TABLE = 130


def title_bands(report: Report, stamp: Stamp, width: float) -> list[Band]:
    bands = _text(report.title, width, 18, bold=True)
    bands += _text(report.subtitle, width, 10, MUTED)
    bands += [Band(3), *_text(dotted(stamp.number, stamp.issued.isoformat()), width, 8.5)]
    return [*bands, Band(8, [Line(0, 7, width, 7, ACCENT, 1.25)])]


def section_bands(
    section: Section, width: float, footnotes: Footnotes | None = None, number: int = 1
) -> list[Band]:
    footnotes = footnotes or Footnotes()
    bands = _kept(_text(section.heading, width, 12, ACCENT, bold=True))
    if bands:
        bands[0].bookmark = one_line(section.heading)
    for index, block in enumerate(section.blocks):
        if index and not isinstance(section.blocks[index - 1], Subheading):
            bands.append(Band(9))
        elif bands:
            bands.append(Band(4, keep_with_next=True))
        bands += _block(block, width, footnotes, number)
    return [Band(13), *bands, *footnote_bands(footnotes.under(section.blocks), width, number)]


def _kept(bands: list[Band]) -> list[Band]:
    for band in bands:
        band.keep_with_next = True
    return bands


def _text(
    text: str, width: float, size: float, paint: str = INK, *, bold: bool = False, x: float = 0
) -> list[Band]:
    lines = wrap(text, width - x, size, bold) if text.strip() else []
    bands = [Band(leading(size), text_lines([line], x, 0, size, paint, bold=bold)) for line in lines]
    return keep_ends_together(bands)


def _spaced(groups: list[list[Band]], gap: float) -> list[Band]:
    return [band for group in groups for band in (Band(gap), *group)][1:]


def _block(block: Block, width: float, footnotes: Footnotes, section: int) -> list[Band]:
    match block:
        case Prose():
            parts = footnotes.paragraphs(block)
            return _spaced([paragraph_bands(part, width, _BODY, section) for part in parts], 5)
        case Subheading():
            return _kept([*_text(block.title, width, 9.5, bold=True), *_text(block.source, width, 7, MUTED)])
        case Bullets():
            return _spaced([_bullet(item, width) for item in block.items if item.strip()], 2.5)
        case Callout():
            return _callout(block, width)
        case Figures():
            return _figures(block.items, width)
        case Table():
            bands = _captioned(block.title, table_bands(block, width), block.source, width, _UNBROKEN_TABLE)
            bands[0].anchor = block.anchor
            return bands
        case _:
            return _captioned(block.title, lay_out(block, width), block.source, width, _UNBROKEN_CHART)


def _bullet(item: str, width: float) -> list[Band]:
    bands = _text(item, width, _BODY, x=12)
    bands[0].shapes.append(Box(3, leading(_BODY) / 2 - 1, 2.8, 2.8, MUTED, radius=1.4))
    return bands


def _captioned(title: str, body: list[Band], source: str, width: float, unbroken: float) -> list[Band]:
    if sum(band.height for band in body) <= unbroken:
        _kept(body[:-1])
    above = _text(title, width, _BODY, bold=True)
    below = _text(source_line(source), width, 7, MUTED)
    if above:
        above = _kept([*above, Band(3)])
    if below:
        body[-1].keep_with_next = True
        below.insert(0, Band(3, keep_with_next=True))
    return [*above, *body, *below]


def _callout(callout: Callout, width: float) -> list[Band]:
    marked = callout.tone != "neutral"
    x = 27 if marked else 13
    title = _text(callout.title, width - 10, 11.5, bold=True, x=x)
    if title and marked:
        title[0].shapes.append(tone_mark(callout.tone, 13, leading(11.5) / 2, 9))
    text = _spaced([_text(part, width - 10, _BODY, x=x) for part in paragraphs(callout.text)], 4)
    bands = [Band(7), *title, Band(1), *text, Band(7)]
    _kept(bands[:-1][:12] + bands[-2:-1])
    for band in bands:
        # Each backdrop overlaps the next, or viewers would show a hairline between them.
        height = band.height + 0.6
        band.shapes[:0] = [
            Box(0, 0, width, height, f"fill-{callout.tone}-soft"),
            Box(0, 0, 3, height, f"fill-{callout.tone}"),
        ]
    return bands


def _figures(figures: list[Figure], width: float) -> list[Band]:
    if not figures:
        return []
    across = math.ceil(len(figures) / math.ceil(len(figures) / _TILES_IN_A_ROW))
    step = (width + 6) / max(across, 3)
    rows = [figures[start : start + across] for start in range(0, len(figures), across)]
    return _spaced([[_tiles(row, step)] for row in rows], 6)


def _tiles(figures: list[Figure], step: float) -> Band:
    room = step - 22
    labels = [clamp(figure.label, room, 7.5, lines=4) for figure in figures]
    value_top = 6 + max(map(len, labels)) * leading(7.5)
    # One size for the row: the largest at which its widest value stays on one line.
    widest = max(
        measure(figure.value.text, 1, True) + (0.8 if figure.value.tone else 0) for figure in figures
    )
    size = max(min(16, room / max(widest, 1)), 9)
    shapes: list[Shape] = []
    height = 0.0
    for index, (figure, label) in enumerate(zip(figures, labels, strict=True)):
        x, tone = index * step + 8, figure.value.tone
        indent = size * 0.8 if tone else 0
        value = clamp(figure.value.text, room - indent, size, True, lines=6)
        note = clamp(figure.note, room, 7, lines=10) if figure.note else []
        note_top = value_top + len(value) * leading(size)
        shapes += text_lines(label, x, 6, 7.5, MUTED)
        shapes += text_lines(value, x + indent, value_top, size, bold=True)
        shapes += text_lines(note, x, note_top, 7, MUTED)
        if tone:
            shapes.append(tone_mark(tone, x, value_top + leading(size) / 2, size * 0.56))
        height = max(height, note_top + len(note) * leading(7) + 6)
    panels = [Box(index * step, 0, step - 6, height, PANEL, radius=3) for index in range(len(figures))]
    links = [
        link
        for index, figure in enumerate(figures)
        for link in links_of(figure.value, index * step, (index + 1) * step - 6)
    ]
    return Band(height, [*panels, *shapes], links=links)
