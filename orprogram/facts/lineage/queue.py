"""The rework queue."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from orprogram.facts.lineage import confirming
from orprogram.facts.lineage.impact import renewed_by
from orprogram.facts.lineage.reading import Lineage, Rework
from orprogram.programs import addresses
from orprogram.programs.models import Membership, Program
from orprogram.work.models import Approval


@dataclass(frozen=True)
class Entry:
    place: int
    rework: Rework
    # Of a new revision, or of a confirmation.
    approval: Approval | None
    may_confirm: bool
    is_own: bool

    @property
    def state(self) -> str:
        if self.approval:
            return "awaiting_approval"
        return "waiting" if self.rework.waits_for else "due"

    @property
    def next_step(self) -> str:
        if self.approval:
            return _("It awaits approval %(number)s.") % {"number": self.approval.number}
        return self.rework.next_step

    @property
    def token(self) -> str:
        return confirming.token_of(self.rework)

    @property
    def owner(self) -> str:
        task = self.rework.product.task
        if task and task.assignee:
            return str(task.assignee)
        return ", ".join(map(addresses.label, self.rework.product.addresses))

    def as_json(self) -> dict[str, Any]:
        product, task = self.rework.product, self.rework.product.task
        return {
            "place": self.place,
            "task": task and task.number,
            "title": product.title,
            "type": product.type,
            "gate": task.gate.code if task and task.gate else None,
            "document": product.document,
            "owner": self.owner,
            "state": self.state,
            "reasons": self.rework.reasons,
            "waits_for": [each.name for each in self.rework.waits_for],
            "next_step": self.next_step,
            "approval": self.approval and self.approval.number,
            "may_confirm": self.may_confirm,
            "token": self.token,
        }


def _approvals(lineage: Lineage) -> dict[str, Approval]:
    """By the stale result that each would replace or confirm."""
    found = {}
    for approval in lineage.program.approvals.filter(state=Approval.State.PENDING):
        if approval.kind == confirming.APPROVAL_KIND:
            found[approval.confirmation.result] = approval
        for ref in renewed_by(approval):
            found[lineage.graph.made_by.get(ref, "")] = approval
    return found


def rework_queue(program: Program, membership: Membership | None) -> list[Entry]:
    lineage = Lineage(program)
    approvals = _approvals(lineage) if lineage.rework else {}
    return [
        Entry(
            place,
            rework,
            approvals.get(result),
            bool(membership and result not in approvals and confirming.can_confirm_now(membership, rework)),
            bool(membership and not membership.addresses.isdisjoint(rework.product.addresses)),
        )
        for place, (result, rework) in enumerate(lineage.rework.items(), 1)
    ]
