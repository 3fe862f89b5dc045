from django.utils.translation import gettext_lazy as _

from agents.actions import conflict_reports, gateway
from agents.actions.acceptance import accept
from agents.actions.conflict_outcomes import carry_out, require_report_current, turn_down
from agents.actions.deliverables import require_basis_unchanged
from agents.actions.returns import count_return
from agents.actions.review_comments import send_comments_back
from agents.models import Conflict, Standing, Submission
from agents.queries.scrutiny import require_register_still_sound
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
