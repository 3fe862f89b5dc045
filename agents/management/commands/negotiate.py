from typing import Any

from django.utils.translation import gettext as _

from agents.actions.agreements import apply_agreement
from agents.actions.negotiations import open_negotiation, step_in, take_turn
from agents.api.talks import NegotiationSerializer, NegotiationSummarySerializer
from agents.management.handing_in import find_task
from agents.models.talks import Negotiation
from agents.queries.negotiations import negotiations, require_open_to, what_follows
from agents.queries.talk_records import record_of, summary_of
from agents.talks.rules import About, Move
from orprogram.programs.command import ProgramCommand, find_numbered, finish_jobs, paragraphs, table
from orprogram.programs.verbs import WithVerbs, argument, verb
from orprogram.web.command import Output

NUMBER = argument("number", metavar="NG")
SIDE = argument("--side", dest="workstream", default="", help="the side that you speak for")
REASON = argument("--reason", default="")
TERMS = (
    argument("--terms", default="", metavar="TEXT"),
    argument("--days", dest="duration_days", type=int, help="where the duration is negotiated"),
    argument("--owner", default="", help="where the owner is negotiated"),
    REASON,
)


class Command(WithVerbs, ProgramCommand):
    help = "Negotiate a task, a handover or a conflict with another workstream."

    def _find(self, number: str) -> Negotiation:
        return require_open_to(self.membership, find_numbered(negotiations(self.program), number))

    def _shown(self, number: str) -> Output:
        negotiation = self._find(number)
        now = negotiation.table
        waiting = _("Round %(round)d of %(rounds)d. Waiting for: %(who)s.")
        text = paragraphs(
            [f"{negotiation}: {negotiation.get_state_display()}.", negotiation.question],
            *(
                [f"{each.round}. {each} ({each.author})", str(each.terms), each.reason]
                for each in negotiation.turns.all()
            ),
            [
                negotiation.outcome
                or waiting % {"round": now.round, "rounds": now.rounds, "who": now.speaker},
                f"orprogram negotiate accept {negotiation.number} {now.offer.hash}"
                if negotiation.is_open and now.offer
                else "",
                what_follows(negotiation) if negotiation.state == Negotiation.State.AGREED else "",
            ],
        )
        return Output(NegotiationSerializer(record_of(negotiation)).data, text)

    def _after_jobs(self, number: str) -> Output:
        """With no worker the specialists take their turns here."""
        finish_jobs()
        return self._shown(number)

    def _turn(self, number: str, move: str, **said: Any) -> Output:
        take_turn(self._find(number), actor=self.actor, move=move, **said)
        return self._after_jobs(number)

    @verb("list", "Show the negotiations.", argument("--state", choices=Negotiation.State.values))
    def listing(self, state: str | None) -> Output:
        rows = negotiations(self.program).filter(**{"state": state} if state else {}).order_by("pk")
        text = table(
            [_("Number"), _("State"), _("Between"), _("Title")],
            ([each.number, each.get_state_display(), ", ".join(each.sides), each.title] for each in rows),
            _("No negotiation matches."),
        )
        data = NegotiationSummarySerializer([summary_of(each) for each in rows], many=True).data
        return Output({"negotiations": data}, text)

    @verb("show", "Show one, with its turns.", NUMBER)
    def details(self, number: str) -> Output:
        return self._shown(number)

    @verb(
        "open",
        "Open one. With terms, this is also its first turn.",
        argument("about", choices=About.values),
        argument("--task", help="its number, key or title; in a handover, the task that receives"),
        argument("--from", dest="upstream", metavar="TASK", help="in a handover, the task that gives"),
        argument("--conflict", metavar="CF"),
        SIDE,
        argument("--with", dest="other", default="", help="the other side"),
        argument("--question", default="", help="what is to be settled"),
        *TERMS,
        argument("--in-person", action="store_true", help="take your side's later turns yourself"),
    )
    def open(self, task: str | None, upstream: str | None, conflict: str | None, **given: Any) -> Output:
        opened = open_negotiation(
            self.program,
            actor=self.actor,
            task=find_task(self.program, task) if task else None,
            upstream=find_task(self.program, upstream) if upstream else None,
            conflict=find_numbered(self.program.conflicts.all(), conflict) if conflict else None,
            **given,
        )
        return self._after_jobs(opened.number)

    @verb("offer", "Propose your terms, or counter those on the table.", NUMBER, *TERMS)
    def offer(self, number: str, **said: Any) -> Output:
        return self._turn(number, Move.COUNTER if self._find(number).table.offer else Move.PROPOSE, **said)

    @verb(
        "accept",
        "Accept the terms whose hash `show` gave.",
        NUMBER,
        argument("terms_hash", metavar="HASH"),
        REASON,
    )
    def accept(self, number: str, **said: Any) -> Output:
        return self._turn(number, Move.ACCEPT, **said)

    @verb("give-up", "Send it to the manager.", NUMBER, REASON)
    def give_up(self, number: str, reason: str) -> Output:
        return self._turn(number, Move.GIVE_UP, reason=reason)

    @verb("step-in", "Take your side's turns in the place of its specialist.", NUMBER, SIDE)
    def step_in(self, number: str, workstream: str) -> Output:
        step_in(self._find(number), actor=self.actor, workstream=workstream)
        return self._shown(number)

    @verb("apply", "Change the task as was agreed.", NUMBER)
    def apply(self, number: str) -> Output:
        self.require_person()
        apply_agreement(self._find(number), actor=self.actor)
        return self._shown(number)
