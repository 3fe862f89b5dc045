from django.utils.translation import gettext_lazy as _

from agents.actions import amendments, conflict_reports, gateway, plans
from agents.actions.acceptance import accept
from agents.actions.conflict_outcomes import carry_out, require_report_current, turn_down
from agents.actions.deliverables import require_basis_unchanged
from agents.actions.returns import count_return
from agents.actions.review_comments import send_comments_back
from agents.contracts.vetting import vetted
from agents.models import Conflict, Run, Standing, Submission
from agents.models.contracts import Amendment
from agents.models.plans import Plan
from agents.queries.contracts import next_terms
from agents.queries.done_when import task_digest
from agents.queries.scrutiny import require_register_still_sound
from orprogram.errors import Outdated
from orprogram.programs.models import Actor
from orprogram.work.approval_kinds import ApprovalKind
from orprogram.work.models import Approval, Signature


class SubmissionApproval(ApprovalKind):
    key = gateway.APPROVAL_KIND
    title = _("Deliverable")
    template = "agents/approval.html"

    def subject(self, approval: Approval) -> Submission:
        return approval.program.submissions.get(number=approval.subject)

    def url(self, approval: Approval) -> str:
        return self.subject(approval).get_absolute_url()

    def check(self, approval: Approval) -> None:
        submission = self.subject(approval)
        if submission.register:
            require_register_still_sound(submission, submission.register)
        elif submission.task:
            require_basis_unchanged(submission, submission.task)

    def apply(self, approval: Approval, actor: Actor) -> None:
        accept(self.subject(approval), actor=actor)

    def decline(self, approval: Approval, actor: Actor, reason: str) -> None:
        submission = self.subject(approval)
        gateway.set_aside(submission, Standing.State.RETURNED, actor=actor, note=reason)
        count_return(submission, actor=actor, reason=reason)
        send_comments_back(submission, actor=actor, reason=reason)


class ConflictApproval(ApprovalKind):
    key = conflict_reports.APPROVAL_KIND
    title = _("Conflict")
    template = "agents/conflicts/approval.html"

    def subject(self, approval: Approval) -> Conflict:
        return approval.program.conflicts.get(number=approval.subject)

    def url(self, approval: Approval) -> str:
        return self.subject(approval).get_absolute_url()

    def check(self, approval: Approval) -> None:
        require_report_current(self.subject(approval))

    def apply(self, approval: Approval, actor: Actor) -> None:
        comment = Signature.objects.get(signer__approval=approval).comment
        carry_out(self.subject(approval), actor=actor, reason=comment)

    def decline(self, approval: Approval, actor: Actor, reason: str) -> None:
        turn_down(self.subject(approval), actor=actor, reason=reason)


class PlanApproval(ApprovalKind):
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


class AmendmentApproval(ApprovalKind):
    key = amendments.APPROVAL_KIND
    title = _("Amendment to a specialist's contract")
    template = "agents/contracts/approval.html"

    def subject(self, approval: Approval) -> Amendment:
        return approval.program.amendments.get(number=approval.subject)

    def url(self, approval: Approval) -> str:
        return self.subject(approval).get_absolute_url()

    def check(self, approval: Approval) -> None:
        amendment = self.subject(approval)
        vetted(amendment.clause, next_terms(amendment.program, amendment.workstream))

    def apply(self, approval: Approval, actor: Actor) -> None:
        amendments.settle_amendment(self.subject(approval), actor, approved=True)

    def decline(self, approval: Approval, actor: Actor, reason: str) -> None:
        amendments.settle_amendment(self.subject(approval), actor, approved=False, reason=reason)
