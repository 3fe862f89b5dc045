from django.utils.translation import gettext_lazy as _

from agents.actions import plans
from agents.models import Run
from agents.models.plans import Plan
from agents.queries.done_when import task_digest
from orprogram.errors import Outdated
from orprogram.programs.models import Actor
from orprogram.work import approval_kinds
from orprogram.work.models import Approval


class PlanApproval(approval_kinds.ApprovalKind):
    key = plans.APPROVAL_KIND
    title = _("Specialist's plan")
    template = "agents/plans/approval.html"

    def subject(self, approval: Approval) -> Plan:
        return Plan.objects.select_related("run__task").get(approval=approval)

    def url(self, approval: Approval) -> str:
        return self.subject(approval).run.get_absolute_url()

    def check(self, approval: Approval) -> None:
        plan = self.subject(approval)
        if plan.run.state != Run.State.PROPOSED or plan.task_digest != task_digest(plan.run.task):
            raise Outdated(str(_("The task has changed since this plan was made. A new plan will follow.")))

    def apply(self, approval: Approval, actor: Actor) -> None:
        plans.approve_plan(self.subject(approval), actor)

    def decline(self, approval: Approval, actor: Actor, reason: str) -> None:
        plans.decline_plan(self.subject(approval), actor, reason)


def plug_in() -> None:
    approval_kinds.register(PlanApproval())
