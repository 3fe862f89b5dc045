from django.utils.translation import gettext as _

from governance.actions.replanning import refresh_proposal, withdraw_proposal
from governance.api.replanning import BaselineSerializer, PlanChangeSerializer
from governance.management.replanning import comparison_text, proposal_lines
from orprogram.programs.command import ProgramCommand, find_numbered, paragraphs, table
from orprogram.programs.verbs import WithVerbs, argument, verb
from orprogram.web.command import Output
from orprogram.work.models import Approval
from orprogram.work.queries.baselines import TODAY, baselines, comparison, find_baseline, plan_changes

PROPOSAL = argument("number", help="such as PC-001")


class Command(WithVerbs, ProgramCommand):
    help = "List and compare the plan's baselines, and look after the changes that wait for approval."

    @verb("list", "Show the baselines, and the changes that are waiting.")
    def listing(self) -> Output:
        kept = list(baselines(self.program))
        waiting = list(plan_changes(self.program).filter(approval__state=Approval.State.PENDING))
        text = paragraphs(
            table(
                [_("Baseline"), _("Day"), _("By"), _("Change"), _("Reason")],
                ((b.number, self.program.day_of(b.taken_at), b.taken_by, b.change, b.reason) for b in kept),
            ),
            table(
                [_("Waiting"), _("Approval"), _("By"), _("Change")],
                ((each.number, each.approval.number, each.proposed_by, each.change) for each in waiting),
            ),
        )
        data = {
            "baselines": BaselineSerializer(kept, many=True).data,
            "waiting": PlanChangeSerializer(waiting, many=True).data,
        }
        return Output(data, text)

    @verb(
        "compare",
        "Show how a baseline differs from today's plan.",
        argument("number", help="such as BL-001"),
        argument("--against", default=TODAY, help="another baseline, or 'before' for what its change did"),
    )
    def compare(self, number: str, against: str) -> Output:
        found = comparison(find_baseline(self.program, number), against)
        return Output(found.model_dump(mode="json"), comparison_text(found))

    @verb("refresh", "Replace a waiting change with one that shows today's impact.", PROPOSAL)
    def refresh(self, number: str) -> Output:
        new = refresh_proposal(find_numbered(plan_changes(self.program), number), actor=self.actor)
        data = PlanChangeSerializer(new).data
        news = _("%(number)s takes its place, and waits for approval as %(approval)s.") % data
        return Output(data, paragraphs("\n".join(proposal_lines(new)), news))

    @verb("withdraw", "Withdraw a waiting change.", PROPOSAL)
    def withdraw(self, number: str) -> Output:
        withdraw_proposal(find_numbered(plan_changes(self.program), number), actor=self.actor)
        data = PlanChangeSerializer(find_numbered(plan_changes(self.program), number)).data
        return Output(data, _("%(number)s is withdrawn.") % data)
