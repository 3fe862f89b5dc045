"""What recurs, and the amendment that it calls for. No word of a model's goes into an amendment's text."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, TypedDict

from django.utils.translation import gettext as _

from agents.contracts.clauses import Change, Clause
from agents.contracts.rules import ContractRule
from agents.contracts.terms import Terms
from agents.deliverables.types import deliverable_type

MOST_EVIDENCE = 20
Gap = Literal["record", "stuck", "return"]

# What a gap can be about. One that names none of these is of a kind with its deliverable type.
SUBJECTS = {
    "permits": r"permit|licen[cs]e",
    "costs": r"cost|price|salar|wage|budget",
    "hiring": r"hir(?:e|ing)|recruit|vacanc",
    "drills": r"drills?\b",
    "design limits": r"set.?point|design limit|trip (?:limit|point)|interlock",
    "orders": r"purchase|lead.time|spares?\b",
    "training": r"training|competenc",
    "regulations": r"regulat|decree|statut",
    "contracts": r"contracts?\b",
}
# The rule that each kind of gap stands beside, and what the model is told.
_GAPS: dict[Gap, tuple[str, str]] = {
    "record": (
        "RECORD",
        "Records about %s have often been lacking. Look for them with your tools first. If you can do the "
        "work without them, name them as an open item. If not, ask for all of them at once.",
    ),
    "stuck": (
        "SOURCE",
        "You have often been stuck on %s. Read the accepted work and the documents about it before you "
        "write. If you are still stuck, say so early, and name the source that would help.",
    ),
    "return": (
        "FILLER",
        "Reviewers have often returned your work over %s. Treat it in full and for this plant, and read "
        "your answer against each criterion of the task before you give it.",
    ),
}


class Evidence(TypedDict):
    # An attempt, a run, a submission, or whoever reported it.
    reference: str
    link: str
    task: str
    text: str
    confidential: bool


@dataclass(frozen=True)
class Sighting:
    workstream: str
    # "finding" and a rule's key, or a kind of gap and its subject.
    sort: str
    about: str
    at: datetime
    evidence: Evidence

    @property
    def cause(self) -> str:
        return f"{self.sort}:{self.about}"[:120]


def subject_of(text: str, type: str) -> str:
    """The one that is named first."""
    found = {name: re.search(rf"\b(?:{pattern})", text, re.I) for name, pattern in SUBJECTS.items()}
    starts = {name: each.start() for name, each in found.items() if each}
    return min(starts, key=starts.__getitem__) if starts else f"the {deliverable_type(type).title}"


def recurring(sightings: Iterable[Sighting], tasks: int) -> Iterator[list[Sighting]]:
    """For each cause that is in so many tasks, its first sighting in each."""
    by_cause: dict[tuple[str, str], dict[str, Sighting]] = {}
    for each in sightings:
        by_cause.setdefault((each.workstream, each.cause), {}).setdefault(each.evidence["task"], each)
    return (list(seen.values()) for seen in by_cause.values() if len(seen) >= tasks)


def _reminder(rule: ContractRule) -> Clause:
    text = rule.reminder or "This rule has often sent your work back. Check your answer against it last."
    return Clause(change=Change.REMIND, rule=rule.key, text=text)


def remedy(seen: list[Sighting], terms: Terms, days: int) -> tuple[Clause, str] | None:
    """With its reason. None for a finding that this contract has no rule for."""
    first = seen[0]
    words = {"about": first.about, "count": len(seen), "days": days}
    for gap, (rule, text) in _GAPS.items():
        if first.sort == gap:
            reason = {
                "record": _("It lacked records about %(about)s in %(count)s tasks within %(days)s days."),
                "stuck": _("It was stuck on %(about)s in %(count)s tasks within %(days)s days."),
                "return": _("Its work was returned over %(about)s in %(count)s tasks within %(days)s days."),
            }[gap]
            return Clause(change=Change.REMIND, rule=rule, text=text % first.about), reason % words
    if first.about not in terms.rules:
        return None
    reason = _("%(about)s sent its work back in %(count)s tasks within %(days)s days.")
    return _reminder(terms.rules[first.about]), reason % words


def answer_to_report(rule: ContractRule) -> tuple[Clause, str]:
    """Whatever the report says, a rule of tier 0 or 1 gets only help in meeting it."""
    words = {"rule": rule.key, "tier": rule.tier.value}
    if rule.can_yield:
        reason = _("%(rule)s was reported to be in the way. It holds until a version relaxes it.")
        return Clause(change=Change.RELAX, rule=rule.key), reason % words
    reason = _("%(rule)s was reported to be in the way. It is of tier %(tier)s, so it cannot be weakened.")
    text = "This rule stays as it is. If you cannot meet it, ask for the record or say that you are stuck."
    return Clause(change=Change.REMIND, rule=rule.key, text=text), reason % words
