"""Which lessons bear on a task, and why."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, TypeVar

from django.utils.translation import gettext as _

from orprogram.search.words import terms_of, words_of

if TYPE_CHECKING:
    from governance.models.lessons import Wording

# A lesson is offered from ENOUGH points. Domain and gate are worth one each, and so never suffice.
TYPE, TAG_IN_TITLE, TAG_IN_DESCRIPTION, TITLE_WORDS, GENERAL = 5, 3, 1, 2, 2
ENOUGH = 3
# The titles of half of all tasks hold one of these.
_BLAND = frozenset(words_of("plan register report status strategy management review list document gate"))

L = TypeVar("L", bound="Wording")


@dataclass(frozen=True, kw_only=True)
class Work:
    title: str
    description: str = ""
    workstream: str
    type: str = ""
    gate: str = ""


@dataclass(frozen=True)
class Offer(Generic[L]):
    lesson: L
    points: int
    reasons: list[str]


def _telling(title: str) -> dict[str, str]:
    """Its stems, each with the word as it was typed."""
    terms = (each for each in terms_of(title) if not each.bonus and each.word not in _BLAND)
    return {each.word: each.typed.casefold() for each in terms}


def _holds(text: str, tag: str) -> bool:
    wanted = {each.word for each in terms_of(tag) if not each.bonus}
    return bool(wanted) and wanted <= set(words_of(text))


def _weigh(lesson: L, work: Work) -> Offer[L]:
    found: list[tuple[int, str]] = []
    if work.type in lesson.for_types:
        found.append((TYPE, _("written for this type of deliverable")))
    for tag in lesson.tags:
        if _holds(f"{work.title} {work.description}", tag):
            points = TAG_IN_TITLE if _holds(work.title, tag) else TAG_IN_DESCRIPTION
            found.append((points, _("tagged “%(tag)s”") % {"tag": tag}))
    ours = _telling(work.title)
    shared = dict.fromkeys(ours[stem] for stem in _telling(lesson.title) if stem in ours)
    if len(shared) > 1:
        found.append((TITLE_WORDS, _("both titles say %(words)s") % {"words": ", ".join(shared)}))
    in_its_time = not lesson.for_gates or work.gate in lesson.for_gates
    if lesson.workstream == work.workstream:
        is_general = in_its_time and not (lesson.for_types or lesson.tags)
        found.append((1 + GENERAL, _("for all work in this domain")) if is_general else (1, _("same domain")))
    if work.gate in lesson.for_gates:
        found.append((1, _("applies in the work for %(gate)s") % {"gate": work.gate}))
    # One that names other gates comes too early or too late, unless much else speaks for it.
    total = sum(points for points, _reason in found) - (0 if in_its_time else 2)
    return Offer(lesson, total, [reason for _points, reason in found])


def best(lessons: Iterable[L], work: Work, most: int) -> list[Offer[L]]:
    offers = [offer for lesson in lessons if (offer := _weigh(lesson, work)).points >= ENOUGH]
    return sorted(offers, key=lambda offer: -offer.points)[:most]


def answers(texts: Sequence[str], query: str) -> bool:
    """The texts hold every word of the query, in any form that the search index would find, or its start."""
    words, terms = set(words_of(" ".join(texts))), [each for each in terms_of(query) if not each.bonus]
    return bool(terms) and all(any(word.startswith(term.word) for word in words) for term in terms)
