"""A report's citations as numbered footnotes, and its prose cut up at them, alike for every renderer."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from django.utils.translation import gettext as _

from orprogram.formats.reports.content import address_of, clean, one_line
from orprogram.formats.reports.model import Block, Citation, Prose


@dataclass(frozen=True)
class Footnote:
    number: int
    note: str
    link: str
    assumed: bool

    @property
    def mark(self) -> str:
        """An assumption has a letter too, which survives grey print and a plain cell."""
        return _("A%(number)s") % {"number": self.number} if self.assumed else str(self.number)

    @property
    def text(self) -> str:
        if self.assumed and not self.note.casefold().startswith((_("Assumption").casefold(), "assumed")):
            return _("Assumption: %(note)s") % {"note": self.note}
        return self.note

    @property
    def address(self) -> str:
        return address_of(self.link)


@dataclass(frozen=True)
class Span:
    """Part of one line."""

    text: str
    footnote: Footnote | None = None
    # What is cited may run over several lines. The footnote's mark follows its last span only.
    mark: str = ""


Paragraph = list[list[Span]]


class Footnotes:
    """Numbers a report's notes in the order in which they are first asked for."""

    def __init__(self) -> None:
        self._known: dict[tuple[str, str, bool], Footnote] = {}

    def _of(self, citation: Citation) -> Footnote:
        same = (one_line(citation.note), citation.link, citation.kind == "assumption")
        return self._known.setdefault(same, Footnote(len(self._known) + 1, *same))

    def under(self, blocks: Iterable[Block]) -> list[Footnote]:
        """All that a section uses, so that it can be read without turning back."""
        used = {self._of(each) for block in blocks if isinstance(block, Prose) for each in block.citations}
        return sorted(used, key=lambda footnote: footnote.number)

    def _spans(self, prose: Prose) -> Iterator[Span]:
        reached = 0
        for citation in prose.citations:
            cited, footnote = prose.text[citation.start : citation.end], self._of(citation)
            yield Span(prose.text[reached : citation.start])
            # With no brackets, 300 and its third note would read as 300 cubed, and be copied as 3003.
            yield Span(cited.rstrip(), footnote, f"[{footnote.mark}]")
            reached = citation.start + len(cited.rstrip())
        yield Span(prose.text[reached:])

    def paragraphs(self, prose: Prose) -> list[Paragraph]:
        lines: list[list[Span]] = [[]]
        for span in self._spans(prose):
            *ended, last = clean(span.text).split("\n")
            for text in ended:
                lines[-1].append(Span(text, span.footnote))
                lines.append([])
            lines[-1].append(Span(last, span.footnote, span.mark))
        return [
            [[span for span in line if span.text or span.mark] for line in group]
            for filled, group in groupby(lines, key=_is_filled)
            if filled
        ]


def _is_filled(line: list[Span]) -> bool:
    return any(span.mark or span.text.strip() for span in line)


def bracketed(line: list[Span]) -> str:
    """For a cell, where no mark is raised."""
    return "".join(f"{span.text} {span.mark}" if span.mark else span.text for span in line).strip()
