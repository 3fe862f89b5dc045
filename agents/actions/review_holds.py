"""Where a sound submission meets peer review. These run within other actions, under their lock."""

from datetime import timedelta

from django.utils.translation import gettext as _

from agents.actions import gateway
from agents.actions.returns import begin_rework, count_return
from agents.models import Standing, Submission
from agents.models.reviews import PeerReview
from agents.queries.autonomy import caution_about
from agents.queries.done_when import criteria_of
from agents.queries.reviews import hse_return_of, open_rescoping, reviewers_for
from orprogram import clock
from orprogram.programs.models import Actor
from orprogram.programs.workstreams import Workstream
from orprogram.programs.writing import next_number, record
from orprogram.work.actions.inbox import notify


def open_review(
    submission: Submission, reviewer: Workstream, *, actor: Actor, holds: bool = False, of_lead: bool = False
) -> PeerReview:
    program, task, now = submission.program, submission.task, clock.now()
    assert task is not None
    criteria = [str(each) for each in criteria_of(task)] or [_("It does what the task asks for.")]
    if submission.kind.safety_critical:
        criteria.append(_("Following it would endanger no person, plant or environment."))
    review = program.peer_reviews.create(
        number=next_number(program, "PEER"),
        submission=submission,
        reviewer=reviewer,
        of_lead=of_lead,
        holds=holds,
        requested_by=actor,
        requested_at=now,
        criteria=criteria,
        caution=caution_about(program, task.workstream) if holds else "",
        due_at=None if of_lead else now + timedelta(minutes=program.policy.peer_review_minutes),
    )
    record(actor, "peer_review.requested", review, of=submission.number, reviewer=reviewer.value)
    return review


def return_by_peer(submission: Submission, *, actor: Actor, note: str) -> None:
    """`note` becomes a source that the rework may quote, so it holds none of a model's words."""
    gateway.set_aside(submission, Standing.State.RETURNED, actor=actor, note=note)
    count_return(submission, actor=actor, reason=note)
    task = submission.task
    if task is None or begin_rework(task, submission, title=_("Why your draft was returned"), note=note):
        return
    if submission.producer != Submission.Producer.MODEL or (task.assignee_id and not open_rescoping(task)):
        author = submission.author.person
        notify(
            submission.program,
            f"peer-returned:{submission.number}",
            to=[author.address] if author else task.addresses,
            subject=_("Returned by its reviewer: %(title)s") % {"title": submission.title},
            body=note,
            task=task,
            link=submission.get_absolute_url(),
            requires_action=True,
        )


def stops_for_review(submission: Submission) -> bool:
    """Says whether it goes no further for now: a draft waits for a peer, and HSE's return stands."""
    actor = Actor.orchestrator()
    if returned := hse_return_of(submission):
        words = {"review": returned.number, "number": returned.submission.number}
        note = _("HSE returned exactly this as %(number)s, in %(review)s. It must be changed.") % words
        return_by_peer(submission, actor=actor, note=note)
        return True
    is_drafted = submission.producer == Submission.Producer.MODEL and submission.task_id is not None
    if not is_drafted or submission.peer_reviews.filter(holds=True).exists():
        return False
    review = open_review(submission, reviewers_for(submission)[0], actor=actor, holds=True)
    submission.standing.state = Standing.State.IN_REVIEW
    submission.standing.save()
    record(actor, "submission.in_review", submission, review=review.number)
    return True
