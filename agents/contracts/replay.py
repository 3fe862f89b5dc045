"""What a new version would have made of a specialist's past answers."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypedDict

from agents.contracts.terms import Terms, key_of
from agents.deliverables.types import DeliverableType
from agents.registers.findings import Finding

PREFIX = "AMD"


@dataclass(frozen=True)
class PastAnswer:
    attempt: str
    kind: DeliverableType
    answer: Mapping[str, Any]
    # As they were stored, under the version and any suspension of that day.
    findings: Sequence[Finding]

    def broken_under(self, terms: Terms) -> set[str]:
        """The built-in checks are not run again, since the facts have moved on."""
        lowered = Terms().let_through(self.findings)
        own = (
            replace(each, kind="defect") if each in lowered else each
            for each in self.findings
            if not each.rule.startswith(f"{PREFIX}-")
        )
        return {key_of(each) for each in terms.judge(self.kind, self.answer, own) if each.kind == "defect"}


class Difference(TypedDict):
    attempt: str
    passed: bool
    would_pass: bool
    newly_broken: list[str]
    no_longer_broken: list[str]


class Replay(TypedDict):
    # The version that it was compared with.
    against: int
    answers: int
    newly_rejected: int
    newly_passed: int
    differences: list[Difference]


def replay(answers: Iterable[PastAnswer], before: Terms, after: Terms) -> Replay:
    judged = [(each.attempt, each.broken_under(before), each.broken_under(after)) for each in answers]
    differences = [
        Difference(
            attempt=attempt,
            passed=not was,
            would_pass=not now,
            newly_broken=sorted(now - was),
            no_longer_broken=sorted(was - now),
        )
        for attempt, was, now in judged
        if was != now
    ]
    return Replay(
        against=before.version,
        answers=len(judged),
        newly_rejected=sum(each["passed"] for each in differences),
        newly_passed=sum(each["would_pass"] for each in differences),
        differences=differences,
    )
