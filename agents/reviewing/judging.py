"""What a reviewer may answer, and whether that is a review at all."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _
from pydantic import Field

from agents.drafting.criteria import place_of
from agents.drafting.forms import Shape, Words
from agents.registers.findings import Finding
from agents.routing.replies import Unusable, read
from orprogram.llm.types import Reply

REVIEW = "REVIEW"
SHORTEST_QUOTATION, SHORTEST_OF_A_ROW, SHORTEST_REASON = 5, 2, 4
LONGEST = 1000


class Verdict(Shape):
    criterion: int = Field(description="Its number.")
    quotation: Words = Field(
        description="The exact words of the work that show it, or empty if it lacks them."
    )
    row: int = Field(description="The number of the row that holds those words. 0 for prose.")
    reason: Words = Field(description="Why the criterion is met, or what is wrong.")
    met: bool


class Verdicts(Shape):
    verdicts: list[Verdict]


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


@dataclass(frozen=True)
class Work:
    """Passages by heading, or rows by number. Headings are no evidence, since the outline gives them."""

    sections: Mapping[str, str] = field(default_factory=dict)
    rows: Mapping[int, Mapping[str, str]] = field(default_factory=dict)

    def holds(self, quotation: str, row: int, criterion: str) -> bool:
        """A criterion that names a section must be met there."""
        words = _words(quotation)
        if self.rows:
            texts, least = [" ".join(self.rows.get(row, {}).values())], SHORTEST_OF_A_ROW
        else:
            place = place_of(criterion, list(self.sections))
            texts = [self.sections[place]] if place else list(self.sections.values())
            least = SHORTEST_QUOTATION
        wanted = f" {' '.join(words)} "
        return len(words) >= least and any(wanted in f" {' '.join(_words(each))} " for each in texts)


@dataclass(frozen=True)
class Checked:
    number: int
    criterion: str
    met: bool
    reason: str
    # Only what code found in the work.
    quotation: str = ""
    row: int | None = None


@dataclass(frozen=True)
class Judgement:
    """With findings, it is no review."""

    verdicts: Sequence[Checked] = ()
    findings: Sequence[Finding] = ()

    @property
    def approves(self) -> bool:
        return bool(self.verdicts) and all(each.met for each in self.verdicts)


def _defect(message: str, number: int | None = None) -> Finding:
    about = _("criterion %(number)s") % {"number": number} if number else None
    return Finding(REVIEW, "defect", field=about, message=message)


def _checked(verdict: Verdict, criterion: str, work: Work) -> Checked:
    is_real = work.holds(verdict.quotation, verdict.row, criterion)
    quotation, row = verdict.quotation[:LONGEST] * is_real, verdict.row if is_real and work.rows else None
    return Checked(verdict.criterion, criterion, verdict.met, verdict.reason[:LONGEST], quotation, row)


def _faults_of_approval(verdicts: Sequence[Checked], count: int) -> Iterator[Finding]:
    for number in range(1, count + 1):
        own = [each for each in verdicts if each.number == number]
        if not own:
            yield _defect(_("It gave no verdict on this criterion."), number)
        elif not all(each.met for each in own):
            yield _defect(_("It did not say what is wrong."), number)
        elif not any(each.quotation for each in own):
            yield _defect(_("Its evidence is not in the work, or is too short to show anything."), number)
    cited = {(each.row, *_words(each.quotation)) for each in verdicts}
    if count > 2 and len(cited) == 1 and verdicts[0].quotation:
        yield _defect(_("It gave the same evidence for every criterion."))


def judge(reply: Reply, criteria: Sequence[str], work: Work) -> Judgement:
    """One reasoned fault returns the work, whatever else the answer lacks. An approval must be whole."""
    try:
        given = read(reply, Verdicts).verdicts
    except Unusable as error:
        return Judgement(findings=[_defect(str(error))])
    asked = dict(enumerate(criteria, 1))
    verdicts = [_checked(each, asked[each.criterion], work) for each in given if each.criterion in asked]
    faults = {e.number: e for e in verdicts if not e.met and len(_words(e.reason)) >= SHORTEST_REASON}
    if not faults and (findings := list(_faults_of_approval(verdicts, len(asked)))):
        return Judgement(findings=findings)
    shown = {each.number: each for each in verdicts if each.met and each.quotation} | faults
    return Judgement([shown[number] for number in sorted(shown)])
