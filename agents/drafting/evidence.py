"""A draft points to where it meets each criterion, and code looks whether the words are there."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.utils.translation import gettext as _

from agents.drafting.criteria import place_of
from agents.drafting.forms import Answer, Form, Pointer
from agents.drafting.references import SHORTEST_QUOTATION, holds
from agents.registers.findings import Finding
from agents.registers.table import identity

EVIDENCE = "EVIDENCE"


def _tied_to(form: Form[Any], number: int) -> str:
    plan = form.brief.plan
    return place_of(plan.criteria[number - 1], plan.scope) if plan else ""


def _fault(form: Form[Any], answer: Answer, pointer: Pointer) -> str:
    if not 1 <= pointer.criterion <= len(form.brief.criteria):
        return _("There is no criterion of this number.")
    if (tied := _tied_to(form, pointer.criterion)) and identity(tied) != identity(pointer.place):
        return _("This criterion must be met under “%(place)s”.") % {"place": tied}
    if len(pointer.words.split()) < SHORTEST_QUOTATION:
        return _("Quote at least %(n)d words, so that the passage can be found.") % {"n": SHORTEST_QUOTATION}
    if not holds(form.text_at(answer, pointer.place), pointer.words):
        return _("The answer does not hold these words there. Copy them exactly.")
    return ""


def real_evidence(form: Form[Any], answers: Sequence[Answer]) -> dict[int, Pointer]:
    """The first for each criterion."""
    real = [each for one in answers for each in one.evidence if not _fault(form, one, each)]
    return {each.criterion: each for each in reversed(real)}


def due(form: Form[Any], passed: Sequence[Answer], ahead: Sequence[str]) -> list[int]:
    """The criteria that have no evidence yet, and that none of the units `ahead` could give it for."""
    proven = real_evidence(form, passed)
    tied = {n: _tied_to(form, n) for n in range(1, len(form.brief.criteria) + 1) if n not in proven}
    return [number for number, unit in tied.items() if not (unit in ahead if unit else ahead)]


def evidence_findings(form: Form[Any], answer: Answer, wanted: Sequence[int]) -> Iterator[Finding]:
    for each in answer.evidence if form.brief.criteria else ():
        if fault := _fault(form, answer, each):
            yield Finding(EVIDENCE, "defect", None, "evidence", each.words[:200], message=fault)
    given = {each.criterion for each in answer.evidence}
    for number in wanted:
        if number not in given:
            message = _("Criterion %(number)s has no evidence.") % {"number": number}
            yield Finding(EVIDENCE, "defect", None, "evidence", "", form.brief.criteria[number - 1], message)
