"""A report as PowerPoint slides: a cover, then a slide for each section, or more where it runs over."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from io import BytesIO
from itertools import groupby
from typing import Any

from django.utils.translation import gettext as _
from pptx.util import Pt

from orprogram.formats.reports.archives import describe
from orprogram.formats.reports.branding import logo_size
from orprogram.formats.reports.content import dotted, one_line
from orprogram.formats.reports.footnotes import Footnotes
from orprogram.formats.reports.model import Report, Stamp
from orprogram.formats.reports.slide_blocks import Strip, Strips
from orprogram.formats.reports.slide_layouts import Deck, Frame, saved
from orprogram.formats.reports.slide_text import Words
from orprogram.formats.reports.typeface import clamp

_SMALLEST = 9
_INSETS = (15, 7)


def render_pptx(report: Report, stamp: Stamp) -> bytes:
    """The same report and stamp always give the same bytes."""
    deck = Deck(stamp.slide_template)
    _cover(deck, report, stamp)
    strips = Strips(deck.room, Footnotes())
    for section in report.sections:
        for index, dealt in enumerate(_deal(strips.of(section.blocks), deck.room.height)):
            slide, footer = deck.add_slide()
            heading = (
                _("%(heading)s (continued)") % {"heading": section.heading} if index else section.heading
            )
            _fit(slide.shapes.title, [heading], round(deck.height / 21))
            line = dotted(dotted(*stamp.marks).upper(), stamp.number, stamp.issued.isoformat(), stamp.program)
            _fit(footer, clamp(line, Frame.of(footer).width - _INSETS[0], _SMALLEST), _SMALLEST)
            _draw(slide, dealt, deck.room)
            _add_logo(deck, slide, stamp, 1.0)
    describe(deck.presentation.core_properties, report, stamp)
    deck.presentation.core_properties.last_modified_by = ""
    return saved(deck.presentation)


def _cover(deck: Deck, report: Report, stamp: Stamp) -> None:
    slide, under = deck.add_cover()
    _fit(slide.shapes.title, [report.title], round(deck.height / 13))
    identity = dotted(stamp.number, stamp.issued.isoformat(), dotted(*stamp.marks).upper())
    _fit(under, [stamp.program, report.subtitle, identity], round(deck.height / 27))
    _add_logo(deck, slide, stamp, 1.6)


def _fit(shape: Any, lines: list[str], largest: int) -> None:
    """In the template's own style, at the largest size that keeps it inside its shape."""
    frame, lines = Frame.of(shape), [text for each in lines if (text := one_line(each))]

    def fits(size: int) -> bool:
        heights = (Words(each, size, bold=True).height(frame.width - _INSETS[0]) for each in lines)
        return sum(heights) <= frame.height - _INSETS[1]

    size = next((each for each in range(largest, _SMALLEST, -1) if fits(each)), _SMALLEST)
    shape.text_frame.text, shape.text_frame.word_wrap = "\n".join(lines), True
    for paragraph in shape.text_frame.paragraphs:
        for run in paragraph.runs:
            run.font.size = Pt(size)


def _add_logo(deck: Deck, slide: Any, stamp: Stamp, scale: float) -> None:
    """An organisation's template has its logo where the organisation wants it."""
    if stamp.logo and not deck.branded:
        width, height = (each * scale * 0.9 for each in logo_size(stamp.logo))
        frame = Frame(deck.room.left + deck.room.width - width, 44, width, height)
        slide.shapes.add_picture(BytesIO(stamp.logo), *frame.emu)


def _height(strips: Iterable[Strip]) -> float:
    return sum(each.height for each in strips)


def _runs(strips: Iterable[Strip], depth: float) -> Iterator[list[Strip]]:
    run: list[Strip] = []
    for strip in strips:
        if run and (not run[-1].keep_with_next or _height([*run, strip]) > depth):
            yield run
            run = []
        run.append(strip)
    if run:
        yield run


def _deal(strips: Iterable[Strip], depth: float) -> list[list[Strip]]:
    slides: list[list[Strip]] = [[]]
    for run in _runs(strips, depth):
        is_space = not any(each.draw for each in run)
        if slides[-1] and not is_space and _height([*slides[-1], *run]) > depth:
            slides.append([run[0].header] if run[0].header else [])
        if slides[-1] or not is_space:
            slides[-1] += run
    return slides


def _draw(slide: Any, strips: list[Strip], room: Frame) -> None:
    spare = max(room.height - _height(strips), 0) / max(sum(each.grows for each in strips), 1)
    for draw, neighbours in groupby(strips, key=lambda each: each.draw):
        group = list(neighbours)
        height = _height(group) + spare * group[0].grows
        if draw:
            draw(slide, replace(room, height=height), [each.content for each in group])
        room = room.below(height)
