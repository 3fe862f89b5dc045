"""The embedded typeface, and the measuring and wrapping of text set in it."""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from orprogram.formats.reports.content import clean, one_line

if TYPE_CHECKING:
    from reportlab.pdfbase.ttfonts import TTFont

_FOLDER = Path(__file__).parent / "fonts"
_MISSING_GLYPH = "□"
_AFTER_SEPARATOR = re.compile(r"(?<=[-/_.,;])")


def font_file(bold: bool) -> Path:
    return _FOLDER / ("Inter-SemiBold.ttf" if bold else "Inter-Regular.ttf")


@cache
def font(bold: bool) -> "TTFont":
    from reportlab.pdfbase.pdfmetrics import registerFont
    from reportlab.pdfbase.ttfonts import TTFont

    loaded = TTFont(font_file(bold).stem, str(font_file(bold)))
    registerFont(loaded)
    return loaded


@lru_cache(maxsize=4096)
def _glyph(character: str, bold: bool) -> tuple[str, float]:
    """What is printed for a character, and its width at size 1."""
    printed = character if ord(character) in font(bold).face.charToGlyph else _MISSING_GLYPH
    return printed, font(bold).stringWidth(printed, 1)


def printable(text: str) -> str:
    """A character that the typeface lacks is shown as a box, so that the reader knows of the gap."""
    return "".join(_glyph(character, False)[0] for character in text)


def measure(text: str, size: float, bold: bool = False) -> float:
    return size * sum(_glyph(character, bold)[1] for character in text)


def wrap(text: str, width: float, size: float, bold: bool = False) -> list[str]:
    """At least one line. A word wider than a line breaks after its punctuation, or else anywhere."""
    width += 0.01  # Text that was measured to fit must not wrap through rounding.
    lines = []
    for paragraph in clean(text).strip().split("\n"):
        line, used = "", 0.0
        for word in filter(None, paragraph.split(" ")):
            for index, piece in enumerate(_pieces(word, width, size, bold)):
                addition = f" {piece}" if line and index == 0 else piece
                used += measure(addition, size, bold)
                if line and used > width:
                    lines.append(line)
                    line, used = piece, measure(piece, size, bold)
                else:
                    line += addition
        lines.append(line)
    return lines


def _pieces(word: str, width: float, size: float, bold: bool) -> list[str]:
    if measure(word, size, bold) <= width:
        return [word]
    pieces = []
    for part in filter(None, _AFTER_SEPARATOR.split(word)):
        pieces += [part] if measure(part, size, bold) <= width else list(part)
    return pieces


def clamp(text: str, width: float, size: float, bold: bool = False, *, lines: int = 1) -> list[str]:
    """Wrapped to at most so many lines, with an ellipsis where some is left out."""
    wrapped = wrap(one_line(text), width, size, bold)
    if len(wrapped) <= lines:
        return wrapped
    last = wrapped[lines - 1]
    while last and measure(f"{last}…", size, bold) > width:
        last = last[:-1]
    return [*wrapped[: lines - 1], f"{last}…"]
