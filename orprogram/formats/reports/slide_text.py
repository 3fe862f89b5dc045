"""Text on a slide. PowerPoint sets it, so its height is estimated, in a typeface that runs wide."""

from dataclasses import dataclass, replace
from typing import Any

from pptx.enum.dml import MSO_THEME_COLOR
from pptx.enum.text import PP_ALIGN
from pptx.oxml.ns import qn
from pptx.util import Pt

from orprogram.formats.reports.content import TONE_MARKS, clean
from orprogram.formats.reports.model import Tone
from orprogram.formats.reports.slide_charts import rgb
from orprogram.formats.reports.typeface import wrap

_LEADING = 1.22


@dataclass(frozen=True)
class Words:
    """One paragraph."""

    text: str
    size: float
    bold: bool = False
    # Without one it takes the template's colour for text, which suits the template's background.
    paint: str = ""
    tone: Tone | None = None
    bullet: bool = False
    right: bool = False
    space_after: float = 0

    def lines(self, width: float) -> list[str]:
        taken = self.size * 1.2 * (self.bullet + bool(self.tone))
        return wrap(self.text, max(width - taken, self.size), self.size, self.bold)

    def height(self, width: float) -> float:
        return len(self.lines(width)) * self.size * _LEADING + self.space_after

    def within(self, width: float, height: float) -> list["Words"]:
        """Itself, or else parts that are no higher than this."""
        lines, most = self.lines(width), max(int((height - self.space_after) / self.size / _LEADING), 1)
        if len(lines) <= most:
            return [self]
        return [replace(self, text=" ".join(lines[at : at + most])) for at in range(0, len(lines), most)]


def height_of(paragraphs: list[Words], width: float) -> float:
    return sum(each.height(width) for each in paragraphs)


def _add_run(paragraph: Any, text: str, words: Words, paint: str) -> None:
    run = paragraph.add_run()
    run.text, run.font.size, run.font.bold = text, Pt(words.size), words.bold
    if paint:
        run.font.color.rgb = rgb(paint)
    else:
        run.font.color.theme_color = MSO_THEME_COLOR.TEXT_1


def write(frame: Any, paragraphs: list[Words]) -> None:
    frame.word_wrap = True
    for index, words in enumerate(paragraphs):
        paragraph = frame.add_paragraph() if index else frame.paragraphs[0]
        paragraph.alignment = PP_ALIGN.RIGHT if words.right else PP_ALIGN.LEFT
        paragraph.space_after = Pt(words.space_after)
        if words.bullet:
            style = paragraph._p.get_or_add_pPr()
            style.attrib.update({"marL": str(Pt(words.size)), "indent": str(-Pt(words.size))})
            style.append(style.makeelement(qn("a:buChar"), char="•"))
        if words.tone:
            _add_run(paragraph, f"{TONE_MARKS[words.tone]}\xa0", words, f"fill-{words.tone}")
        for number, line in enumerate(clean(words.text).split("\n")):
            if number:
                paragraph.add_line_break()
            # An empty run would leave its line at the template's size.
            _add_run(paragraph, line or " ", words, words.paint)
