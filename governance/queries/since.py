"""What has changed under a decision since it was taken. The decision itself stays as it was."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from django.utils.translation import gettext as _

from governance.gates import differences
from governance.gates.differences import Change, Difference, Kind
from governance.gates.review import Review
from governance.models import Decision
from governance.queries import provenance
from governance.queries.position import position_of, revealed
from governance.queries.records import Records
from orprogram.errors import Refused
from orprogram.programs.access import Permission, may
from orprogram.programs.models import Actor, Gate, Program

T = TypeVar("T")


def withheld(found: Iterable[Difference], program: Program) -> list[Difference]:
    """For a reader who sees no salaries or contract values: that such a fact changed, but not to what."""

    def masked(each: Difference) -> Difference:
        sides = {side: _("Withheld") for side in ("before", "after") if getattr(each, side)}
        return each.model_copy(update=sides)

    hidden = set(program.facts.filter(confidential=True).values_list("key", flat=True))
    return [masked(each) if each.kind == Kind.FACT and each.key in hidden else each for each in found]


def with_approvers(records: Records, found: Iterable[Difference]) -> list[Difference]:
    """Each deliverable's new revision, with who approved it."""

    def is_issue(each: Difference) -> bool:
        return each.kind == Kind.DELIVERABLE and each.change in (Change.ACCEPTED, Change.REAPPROVED)

    found = list(found)
    behind = provenance.of_revisions(records, [each.after for each in found if is_issue(each)])
    return [
        each.model_copy(update={"provenance": behind[each.after]}) if is_issue(each) else each
        for each in found
    ]


@dataclass(frozen=True)
class Since:
    decision: Decision
    review: Review
    changes: list[Difference]

    @property
    def old_numbers(self) -> list[Difference]:
        """Progress moves every week, and outdates nothing."""
        baselines = {key for key, fact in self.review.position.facts.items() if not fact.progress}
        return [each for each in self.changes if each.kind == Kind.FACT and each.key in baselines]

    @property
    def stale(self) -> list[Difference]:
        return [each for each in self.changes if each.change == Change.STALE]

    @property
    def rests_on_old_numbers(self) -> bool:
        return bool(self.old_numbers or self.stale)

    @property
    def by_kind(self) -> list[tuple[Kind, list[Difference]]]:
        return differences.by_kind(self.changes)

    def for_reader(self, reader: Actor) -> "Since":
        if may(reader, Permission.SEE_CONFIDENTIAL, self.decision.program):
            return self
        return replace(self, changes=withheld(self.changes, self.decision.program))

    def as_json(self) -> dict[str, Any]:
        return {
            "gate": self.review.gate,
            "outcome": self.decision.outcome,
            "decided_on": self.decision.decided_on,
            "rests_on_old_numbers": self.rests_on_old_numbers,
            "changes": [each.model_dump(mode="json") for each in self.changes],
        }


def _only(keys: Iterable[str], *sides: Mapping[str, T]) -> list[dict[str, T]]:
    keys = list(keys)
    return [{key: side[key] for key in keys if key in side} for side in sides]


def _changes(review: Review, records: Records) -> Iterator[Difference]:
    then, now = review.position, position_of(records)
    yield from differences.scope(then.scope, now.scope)
    facts = _only(review.facts_used, then.facts, now.facts)
    yield from differences.facts(*(revealed(side, records.program) for side in facts))
    yield from differences.tasks(*_only((task.number for task in review.tasks), then.tasks, now.tasks))
    yield from differences.registers(*_only(review.registers_used, then.registers, now.registers))
    # Its package names its own date and that of the next gate.
    named = [review.gate, *([review.next_phase.gate] if review.next_phase else [])]
    yield from differences.dates(*_only(named, then.gates, now.gates))
    for each in review.waivers:
        if each.expires_on < records.today:
            about = {"key": each.number, "label": f"{each.number} {each.criterion}", "url": each.url}
            yield Difference(kind=Kind.WAIVER, change=Change.EXPIRED, after=str(each.expires_on), **about)


def _since(decision: Decision, records: Records) -> Since:
    review = Review.model_validate(decision.review)
    return Since(decision, review, with_approvers(records, _changes(review, records)))


def since_decision(gate: Gate, *, reader: Actor) -> Since:
    """Since its latest decision, which may be a hold."""
    decision, words = gate.decisions.first(), {"gate": gate.code}
    if decision is None:
        raise Refused(_("%(gate)s has not been decided yet.") % words)
    if decision.before_this_system:
        raise Refused(_("%(gate)s was passed before this system, so its evidence is not kept here.") % words)
    return _since(decision, Records(gate.program)).for_reader(reader)


def since_passing(records: Records) -> list[Since]:
    """For each gate that was passed here."""
    return [_since(decision, records) for gate in records.gates if (decision := records.passed_here(gate))]
