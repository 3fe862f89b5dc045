from django.utils.translation import gettext_lazy as _

from orprogram.facts import actions
from orprogram.facts.lineage import confirming
from orprogram.facts.lineage.following import follow
from orprogram.facts.models import Confirmation, FactChange
from orprogram.programs.models import Actor
from orprogram.work.approval_kinds import ApprovalKind
from orprogram.work.models import Approval


class FactChangeApproval(ApprovalKind):
    key = actions.APPROVAL_KIND
    title = _("Fact change")
    template = "facts/approval.html"

    def subject(self, approval: Approval) -> FactChange:
        return approval.fact_change

    def url(self, approval: Approval) -> str:
        return approval.get_absolute_url()

    def check(self, approval: Approval) -> None:
        change = approval.fact_change
        actions.require_still_current(change)
        actions.require_sums(change.program, [(line.fact, line.text) for line in change.lines.all()])

    def apply(self, approval: Approval, actor: Actor) -> None:
        actions.write_change(approval.fact_change, actor=actor)
        follow(approval.program, actor=actor, change=approval.fact_change)


class ConfirmationApproval(ApprovalKind):
    key = confirming.APPROVAL_KIND
    title = _("Confirmation")
    template = "facts/lineage/approval.html"

    def subject(self, approval: Approval) -> Confirmation:
        return approval.confirmation

    def url(self, approval: Approval) -> str:
        return approval.get_absolute_url()

    def check(self, approval: Approval) -> None:
        confirming.require_nothing_newer(approval.confirmation)

    def apply(self, approval: Approval, actor: Actor) -> None:
        confirming.take_effect(approval.confirmation, actor=actor)
