"""Reviews and returns, and who may ask for, give and answer them."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from agents.models import Standing, Submission
from agents.models.reviews import DraftReturn, PeerReview, Rescoping, TrustedAcceptance
from agents.queries.submissions import may_produce
from agents.reviewing.choosing import reviewers_of
from orprogram.programs.access import Permission, may, membership_of
from orprogram.programs.models import Actor, Program
from orprogram.programs.workstreams import Workstream
from orprogram.work.models import Task

MOST_REVIEWS = 4


def peer_reviews(program: Program) -> QuerySet[PeerReview]:
    related = ("submission__standing", "submission__task", "requested_by__user", "decided_by__user")
    return program.peer_reviews.select_related(*related).defer("submission__findings")


def reviewers_for(submission: Submission) -> list[Workstream]:
    """Those that have not judged it yet, in order."""
    assert submission.task is not None
    author = Workstream.named(submission.header["agent_id"]) or Workstream(submission.task.workstream)
    asked = submission.peer_reviews.exclude(state=PeerReview.State.NOT_REVIEWED)
    taken = {submission.task.workstream, *asked.values_list("reviewer", flat=True)}
    safety, scope = submission.kind.safety_critical, submission.program.scope
    return [each for each in reviewers_of(author, safety_critical=safety, scope=scope) if each not in taken]


def is_live(submission: Submission) -> bool:
    """It is waiting, or is its task's result."""
    task = submission.task
    if task is None or task.status == Task.Status.CANCELLED:
        return False
    return submission.standing.state in Standing.WAITING or task.result == submission.number


def may_ask_for_review(actor: Actor, submission: Submission) -> bool:
    """No specialist: it would be shopping for an approval."""
    if actor.kind == Actor.Kind.SPECIALIST:
        return False
    if actor == submission.author or may(actor, Permission.PLAN, submission.program):
        return True
    return submission.task is not None and may_produce(actor, submission.task)


def why_no_review(submission: Submission) -> str:
    words = {"number": submission.number, "most": MOST_REVIEWS}
    if not is_live(submission):
        return _("Only a task's work that is waiting, or is in force, can be reviewed.")
    reviews = list(submission.peer_reviews.all())
    if any(each.is_pending and not each.holds for each in reviews):
        return _("A review of %(number)s has already been asked for.") % words
    return _("%(number)s has had its %(most)s reviews.") % words if len(reviews) >= MOST_REVIEWS else ""


def news_of(review: PeerReview) -> str:
    words = {"reviewer": review.get_reviewer_display(), "number": review.number}
    if review.of_lead:
        return (
            _("No model is configured, so the %(reviewer)s lead is asked to review it: %(number)s.") % words
        )
    return _("The %(reviewer)s specialist is asked to review it: %(number)s.") % words


def may_give_review(actor: Actor, review: PeerReview) -> bool:
    membership = membership_of(actor, review.program)
    is_asked = review.of_lead and membership is not None and review.reviewer in membership.led
    return is_asked and actor.person != review.submission.author.person


def hse_return_of(submission: Submission) -> PeerReview | None:
    """HSE's return of exactly this content, whoever hands it in now."""
    if not submission.kind.safety_critical:
        return None
    return submission.program.peer_reviews.filter(
        reviewer=Workstream.HSE,
        state=PeerReview.State.RETURNED,
        submission__type=submission.type,
        submission__content=submission.content_id,
    ).first()


def open_rescoping(task: Task) -> Rescoping | None:
    return task.rescopings.filter(closed_at=None).first()


def standing_returns(task: Task) -> QuerySet[DraftReturn]:
    """Those since the task was last rescoped or accepted. The accepted draft's own is among them."""
    rescoped = task.rescopings.exclude(closed_at=None).values_list("cause_return", flat=True).last() or 0
    accepted = task.submissions.filter(acceptance__isnull=False, draft_return=None).values_list(
        "pk", flat=True
    )
    return DraftReturn.objects.filter(
        submission__task=task, submission__gt=accepted.first() or 0, pk__gt=rescoped
    )


def objections_to(task: Task) -> list[dict[str, str]]:
    """What reviewers held against the drafts since its last accepted one."""
    accepted = task.submissions.filter(acceptance__isnull=False).values_list("pk", flat=True).first()
    reviews = PeerReview.objects.filter(
        submission__task=task, submission__gt=accepted or 0, state=PeerReview.State.RETURNED
    )
    return [
        {"reviewer": review.reviewer} | {key: each[key] for key in ("criterion", "reason", "quotation")}
        for review in reviews
        for each in review.unmet
    ]


def trusted_acceptance_of(submission: Submission) -> TrustedAcceptance | None:
    if submission.producer != Submission.Producer.MODEL:
        return None
    return TrustedAcceptance.objects.filter(submission=submission).first()


def may_send_back(actor: Actor, submission: Submission) -> bool:
    task = submission.task
    return bool(task and actor.user and may(actor, Permission.PLAN, task.program, task.workstream))


def why_no_send_back(submission: Submission) -> str:
    words = {"number": submission.number}
    if trusted_acceptance_of(submission) is None:
        return _("%(number)s was not accepted without a person.") % words
    if DraftReturn.objects.filter(submission=submission).exists():
        return _("%(number)s has already been sent back.") % words
    return "" if is_live(submission) else _("%(number)s is no longer its task's result.") % words
