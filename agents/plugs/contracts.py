from django.utils.translation import gettext_lazy as _

from agents.actions import amendments
from agents.contracts.vetting import vetted
from agents.models.contracts import Amendment
from agents.queries.contracts import next_terms
from orprogram.ledger import jobs
from orprogram.ledger.chain import subscribe
from orprogram.programs.models import Actor, Program
from orprogram.work import approval_kinds
from orprogram.work.models import Approval

# A run's findings are looked at once it has come to rest, and not after each attempt.
MAY_RECUR = ("run.handed_in", "run.escalated", "run.asked", "submission.returned", "task.struggled")


class AmendmentApproval(approval_kinds.ApprovalKind):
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


@jobs.job("agents.learn")
def learn(chain: str) -> None:
    if program := Program.objects.filter(chain__name=chain).first():
        amendments.learn_from_recurrence(program)


@jobs.job("agents.deferred_amendments")
def see_to_deferred(chain: str) -> None:
    if program := Program.objects.filter(chain__name=chain).first():
        amendments.bring_back_deferred(program)


def plug_in() -> None:
    approval_kinds.register(AmendmentApproval())
    for pattern in MAY_RECUR:
        subscribe(pattern, learn)
    subscribe("amendment.deferred", see_to_deferred, every_minute=True)
