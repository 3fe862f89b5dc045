"""The contributions' like sections under one heading each, with every passage credited."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from agents.deliverables.synthesis.contributions import Contribution
from agents.deliverables.types import deliverable_type
from orprogram.formats.reports.model import Block, Prose, Section, Subheading
from orprogram.formats.tables import fold

_BLANK_LINE = re.compile(r"\n\s*\n")


@dataclass
class _Passage:
    block: Block
    authors: list[Contribution]


def _excerpt(prose: Prose, start: int, end: int) -> Prose:
    citations = [
        each.model_copy(update={"start": each.start - start, "end": each.end - start})
        for each in prose.citations
        if start <= each.start < end
    ]
    return Prose(text=prose.text[start:end], citations=citations)


def _paragraphs(prose: Prose) -> Iterator[Prose]:
    start = 0
    for gap in _BLANK_LINE.finditer(prose.text):
        quoted = any(each.start < gap.end() and gap.start() < each.end for each in prose.citations)
        # The same list means different things under "We will:" and "We will not:".
        leads_in = prose.text[start : gap.start()].rstrip().endswith(":")
        if not quoted and not leads_in:
            yield _excerpt(prose, start, gap.start())
            start = gap.end()
    yield _excerpt(prose, start, len(prose.text))


def _passages(section: Section) -> Iterator[Block]:
    for block in section.blocks:
        if isinstance(block, Prose):
            yield from (each for each in _paragraphs(block) if each.text.strip())
        else:
            yield block


def _repeats(one: Block, other: Block) -> bool:
    if not (isinstance(one, Prose) and isinstance(other, Prose)):
        return one == other
    if one.text.casefold().split() != other.text.casefold().split():
        return False
    # The same words on different sources are two statements, and each keeps its footnotes.
    mine, theirs = ([(each.kind, each.note, each.link) for each in prose.citations] for prose in (one, other))
    return not mine or not theirs or mine == theirs


def _add(passages: list[_Passage], block: Block, author: Contribution) -> None:
    for passage in passages:
        if _repeats(passage.block, block) and author not in passage.authors:
            passage.authors.append(author)
            if isinstance(passage.block, Prose) and not passage.block.citations:
                passage.block = block if isinstance(block, Prose) and block.citations else passage.block
            return
    passages.append(_Passage(block, [author]))


def _credited(passages: Sequence[_Passage]) -> Iterator[Block]:
    for authors, group in groupby(passages, key=lambda passage: passage.authors):
        yield Subheading(
            title=", ".join(dict.fromkeys(author.label for author in authors)),
            source="; ".join(author.citation for author in authors),
        )
        yield from (passage.block for passage in group)


def merged_sections(contributions: Sequence[Contribution]) -> dict[str, Section]:
    """By folded heading: first those of the `contribution` outline, in its order, then any others."""
    headings = {fold(each.title): each.title for each in deliverable_type("contribution").outline}
    passages: dict[str, list[_Passage]] = {key: [] for key in headings}
    for contribution in contributions:
        for section in contribution.content:
            key = fold(section.heading)
            headings.setdefault(key, section.heading)
            for block in _passages(section):
                _add(passages.setdefault(key, []), block, contribution)
    return {
        key: Section(heading=headings[key], blocks=list(_credited(found)))
        for key, found in passages.items()
        if found
    }
