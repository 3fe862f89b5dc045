from collections.abc import Iterator

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from agents.actions.returns import rescope_task, send_back_accepted
from agents.actions.reviews import give_review, request_review
from agents.api.reviews import PeerReviewSerializer, RescopedTask, TrustSerializer, without_confidential
from agents.management.handing_in import find_task
from agents.models.reviews import PeerReview
from agents.queries.reviews import news_of, peer_reviews
from agents.queries.specialists import overviews
from agents.queries.submissions import submissions
from agents.queries.trust import trust_of
from orprogram.programs.command import (
    ProgramCommand,
    find_numbered,
    find_user,
    finish_jobs,
    paragraphs,
    table,
)
from orprogram.programs.verbs import WithVerbs, argument, verb
from orprogram.web.command import Output

SUBMISSION = argument("number", metavar="SUBMISSION")
REVIEW = argument("number", metavar="REVIEW")
REASON = argument("--reason", required=True, metavar="TEXT")


def _lines(review: PeerReview) -> Iterator[str]:
    verdicts = {each["number"]: each for each in review.verdicts}
    for number, criterion in enumerate(review.criteria, 1):
        yield f"{number}. {criterion}"
        if each := verdicts.get(number):
            said = [_("Met.") if each["met"] else _("Not met."), each["reason"]]
            yield "   " + " ".join(filter(None, [*said, each["quotation"] and f"“{each['quotation']}”"]))


class Command(WithVerbs, ProgramCommand):
    help = "Read and ask for peer reviews, rescope a task that was returned twice, and see trust."

    def _reviews(self) -> QuerySet[PeerReview]:
        reviews = peer_reviews(self.program)
        return reviews if self.sees_confidential else without_confidential(reviews)

    @verb("list", "Show the reviews.", argument("--state", choices=PeerReview.State.values))
    def listing(self, state: str | None) -> Output:
        rows = self._reviews().filter(state=state) if state else self._reviews()
        text = table(
            [_("Review"), _("State"), _("Of")],
            ([each, each.get_state_display(), each.submission] for each in rows),
            _("No review matches."),
        )
        return Output({"reviews": PeerReviewSerializer(rows, many=True).data}, text)

    def _standing(self, number: str) -> Output:
        review = find_numbered(self._reviews(), number)
        standing = news_of(review) if review.is_pending else f"{review}: {review.get_state_display()}."
        text = paragraphs([str(review.submission), standing, review.note], _lines(review))
        return Output(PeerReviewSerializer(review).data, text)

    @verb("show", "Show one review, with its verdicts.", REVIEW)
    def display(self, number: str) -> Output:
        return self._standing(number)

    @verb("request", "Ask for a review. With no model, another workstream's lead is asked.", SUBMISSION)
    def ask(self, number: str) -> Output:
        review = request_review(find_numbered(submissions(self.program), number), actor=self.actor)
        finish_jobs()
        return self._standing(review.number)

    @verb(
        "give",
        "As the lead who was asked: approve the work, or return it.",
        REVIEW,
        argument("--comment", required=True, metavar="TEXT"),
        argument("--unmet", type=int, metavar="N", help="the criterion for which it is returned"),
    )
    def give(self, number: str, comment: str, unmet: int | None) -> Output:
        self.require_person()
        give_review(find_numbered(self._reviews(), number), actor=self.actor, comment=comment, unmet=unmet)
        return self._standing(number)

    @verb("send-back", "Send back a draft that was accepted without a person.", SUBMISSION, REASON)
    def send_back(self, number: str, reason: str) -> Output:
        self.require_person()
        sent = send_back_accepted(
            find_numbered(submissions(self.program), number), actor=self.actor, reason=reason
        )
        return Output({"submission": sent.number}, _("%(submission)s is sent back.") % {"submission": sent})

    @verb(
        "rescope",
        "After two returns: change what a task asks for, or give it to a person.",
        argument("task", metavar="TASK", help="its number, key or title"),
        REASON,
        argument("--description", metavar="TEXT"),
        argument("--done-when", action="append", metavar="TEXT", help="once for each criterion"),
        argument("--assignee", metavar="USER"),
    )
    def rescope(
        self,
        task: str,
        reason: str,
        description: str | None,
        done_when: list[str] | None,
        assignee: str | None,
    ) -> Output:
        rescoped = rescope_task(
            find_task(self.program, task),
            actor=self.actor,
            reason=reason,
            description=description,
            done_when=done_when,
            assignee=find_user(assignee) if assignee else None,
        )
        return Output(RescopedTask(rescoped).data, _("%(task)s is rescoped.") % {"task": rescoped})

    @verb("trust", "Show each specialist's trust, with its parts.")
    def trust(self) -> Output:
        found = {e.workstream.value: trust_of(self.program, e.workstream) for e in overviews(self.program)}
        text = table(
            [_("Specialist"), _("Trust"), _("First pass"), _("Not returned"), _("Canaries")],
            ([name, "–" if e.score is None else e.score, *e.parts.values()] for name, e in found.items()),
        )
        return Output({name: TrustSerializer(each).data for name, each in found.items()}, text)
