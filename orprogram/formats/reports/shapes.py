"""What layouts are made of. Units are points, and y runs down the page.

A shape's `paint` is a class of the site's stylesheet; `COLOURS` gives the same on paper.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from orprogram.formats.reports.model import Tone

INK = "chart-text"
MUTED = "chart-muted"
RULE = "chart-line"
TARGET = "chart-target"
ACCENT = "fill-series-1"
PANEL = "fill-neutral-soft"
SHADE = "chart-shade"

COLOURS = {
    INK: "1B2430",
    MUTED: "5A6573",
    RULE: "D5DAE1",
    TARGET: "1B2430",
    SHADE: "DCE6F4",
    "fill-good": "1F7A4D",
    "fill-warn": "C27C0E",
    "fill-bad": "B93232",
    "fill-neutral": "7C8796",
    "fill-good-soft": "E1F2E8",
    "fill-warn-soft": "FCF0D4",
    "fill-bad-soft": "FAE4E2",
    "fill-neutral-soft": "F1F3F6",
    "fill-series-1": "27508F",
    "fill-series-2": "6FA8D6",
    "fill-series-3": "7B5EA7",
    "fill-series-4": "3D9A96",
}

# A tick, a triangle and a cross, as on the site's pages, each in a square of 100.
_OUTLINES = {
    "good": ((0, 56), (16, 40), (37, 61), (84, 8), (100, 24), (38, 94)),
    "warn": ((50, 4), (100, 94), (0, 94)),
    "bad": (
        *((20, 4), (50, 34), (80, 4), (96, 20), (66, 50), (96, 80)),
        *((80, 96), (50, 66), (20, 96), (4, 80), (34, 50), (4, 20)),
    ),
}

Anchor = Literal["start", "middle", "end"]


@dataclass(frozen=True)
class Box:
    x: float
    y: float
    width: float
    height: float
    paint: str
    radius: float = 0


@dataclass(frozen=True)
class Polygon:
    points: tuple[tuple[float, float], ...]
    paint: str


@dataclass(frozen=True)
class Line:
    x1: float
    y1: float
    x2: float
    y2: float
    paint: str = RULE
    weight: float = 0.5
    dashed: bool = False

    @property
    def dashes(self) -> list[float]:
        """Dash and gap, fitted to the length so that the pattern runs on evenly from band to band."""
        length = math.hypot(self.x2 - self.x1, self.y2 - self.y1)
        period = length / max(round(length / 5), 1)
        return [period * 0.6, period * 0.4] if self.dashed else []


@dataclass(frozen=True)
class Text:
    """One line of text; `y` is its baseline."""

    x: float
    y: float
    text: str
    size: float
    paint: str = INK
    bold: bool = False
    anchor: Anchor = "start"


Shape = Box | Polygon | Line | Text


@dataclass(frozen=True)
class Link:
    """A stretch of a band that leads to a web `address`, or without one to the band with this `anchor`."""

    left: float
    right: float
    address: str = ""
    anchor: str = ""


@dataclass
class Band:
    """A strip as wide as the layout. A page can break between two bands, never inside one."""

    height: float
    shapes: list[Shape] = field(default_factory=list)
    keep_with_next: bool = False
    # Printed again above this band when it opens a page: a table's header, a chart's scale.
    header: Sequence["Band"] = ()
    bookmark: str = ""
    anchor: str = ""
    links: list[Link] = field(default_factory=list)


def leading(size: float) -> float:
    return size * 1.38


def text_lines(
    lines: Iterable[str],
    x: float,
    top: float,
    size: float,
    paint: str = INK,
    *,
    bold: bool = False,
    anchor: Anchor = "start",
) -> list[Shape]:
    return [
        Text(x, top + index * leading(size) + size * 1.05, line, size, paint, bold, anchor)
        for index, line in enumerate(lines)
        if line
    ]


def tone_mark(tone: Tone, x: float, middle: float, size: float) -> Shape:
    """A shape for each tone, so that it survives grey print and colour blindness."""
    paint, top = f"fill-{tone}", middle - size / 2
    if tone == "neutral":  # A dot, because a dash before a number would read as a minus.
        return Box(x + size * 0.1, top + size * 0.1, size * 0.8, size * 0.8, paint, radius=size * 0.4)
    return Polygon(tuple((x + size * a / 100, top + size * b / 100) for a, b in _OUTLINES[tone]), paint)


def keep_ends_together(bands: list[Band]) -> list[Band]:
    """Leave neither the first nor the last of these bands alone on a page."""
    if len(bands) > 1:
        bands[0].keep_with_next = bands[-2].keep_with_next = True
    return bands
