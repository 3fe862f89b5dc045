"""Printed prose, with its raised marks and links, and the footnotes under a section."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from orprogram.formats.reports.footnotes import Footnote, Paragraph, Span
from orprogram.formats.reports.shapes import (
    ACCENT,
    INK,
    MUTED,
    Band,
    Line,
    Link,
    Text,
    keep_ends_together,
    leading,
    text_lines,
)
from orprogram.formats.reports.typeface import measure, wrap

_NOTE = 7.5
_MARK_SCALE = 0.68


@dataclass(frozen=True)
class _Style:
    footnote: Footnote | None = None
    raised: bool = False


def _styles(line: list[Span]) -> Iterator[_Style]:
    """One for each character but the spaces, which wrapping drops."""
    for span in line:
        yield from (_Style(span.footnote) for character in span.text if not character.isspace())
        yield from (_Style(span.footnote, raised=True) for _character in span.mark)


def _anchor(footnote: Footnote, section: int) -> str:
    return f"note-{section}-{footnote.number}"


def _line(text: str, styles: Iterator[_Style], size: float, section: int) -> Band:
    found = [None if character.isspace() else next(styles, _Style()) for character in text]
    # A space inside what is cited belongs to it.
    for index in range(1, len(found) - 1):
        if found[index] is None and found[index - 1] == found[index + 1]:
            found[index] = found[index - 1]
    band, x, baseline = Band(leading(size)), 0.0, size * 1.05
    for style, group in groupby(zip(text, found, strict=True), key=lambda pair: pair[1] or _Style()):
        words, footnote = "".join(character for character, _style in group), style.footnote
        if style.raised:
            shape = Text(x + 0.6, baseline - size * 0.36, words, size * _MARK_SCALE, ACCENT)
        else:
            shape = Text(x, baseline, words, size, ACCENT if footnote and not footnote.assumed else INK)
        end = shape.x + measure(words, shape.size)
        band.shapes.append(shape)
        if footnote:
            address = "" if style.raised else footnote.address
            band.links.append(Link(x, end, address, _anchor(footnote, section)))
            if footnote.assumed and not style.raised:
                band.shapes.append(Line(x, baseline + 1.7, end, baseline + 1.7, INK, dashed=True))
        x = end
    return band


def paragraph_bands(paragraph: Paragraph, width: float, size: float, section: int) -> list[Band]:
    bands = []
    for line in paragraph:
        # Marks are measured at full size, which can only end a line a little early.
        text, styles = "".join(span.text + span.mark for span in line), _styles(line)
        bands += [_line(part, styles, size, section) for part in wrap(text, width, size)]
    return keep_ends_together(bands)


def footnote_bands(footnotes: list[Footnote], width: float, section: int) -> list[Band]:
    if not footnotes:
        return []
    indent = max(measure(footnote.mark, _NOTE) for footnote in footnotes) + 6
    bands = [Band(11, [Line(0, 7, 110, 7)], keep_with_next=True)]
    for footnote in footnotes:
        lines = []
        for text in wrap(footnote.text, width - indent, _NOTE):
            links = (
                [Link(indent, indent + measure(text, _NOTE), footnote.address)] if footnote.address else []
            )
            lines.append(Band(leading(_NOTE), text_lines([text], indent, 0, _NOTE, MUTED), links=links))
        lines[0].shapes[:0] = text_lines([footnote.mark], 0, 0, _NOTE, ACCENT)
        lines[0].anchor = _anchor(footnote, section)
        bands += keep_ends_together(lines)
    return bands
