from django.utils.translation import gettext_lazy as _

from agents.actions import gateway
from agents.actions.acceptance import accept
from agents.actions.deliverables import require_basis_unchanged
from agents.actions.review_comments import send_comments_back
from agents.models import Standing, Submission
from agents.queries.scrutiny import require_register_still_sound
from orprogram.programs.models import Actor
from orprogram.work.approval_kinds import ApprovalKind
from orprogram.work.models import Approval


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
        send_comments_back(submission, actor=actor, reason=reason)
