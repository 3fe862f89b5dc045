"""Whether a reviewed draft may be accepted without a person."""

from collections.abc import Iterator

from django.db.models import Q
from django.utils.translation import gettext as _

from agents.drafting.sourcing import RECORD
from agents.models import Run, Submission
from agents.models.reviews import DraftReturn, PeerReview
from agents.queries.briefs import ROUNDS_OF_QUESTIONS
from agents.queries.control import suspended_tiers, why_held
from agents.queries.done_when import evidence_of
from agents.queries.drafting import runs
from agents.queries.scrutiny import clearings_of, signatures_needed
from agents.queries.snapshot import Snapshot
from agents.queries.submissions import run_number_of
from agents.queries.trust import is_by_the_present_model
from agents.reviewing.trust import Trust
from orprogram.programs.models import Program
from orprogram.work.actions.planning import binds_a_gate
from orprogram.work.models import Task


def caution_about(program: Program, workstream: str) -> str:
    if program.monitoring.filter(workstream=workstream).exclude(enhanced_since=None).exists():
        return _("Its specialist was under enhanced monitoring.")
    return _("Some rules were suspended.") if suspended_tiers(program) else ""


def is_edited(submission: Submission) -> bool:
    return submission.author.on_behalf_of_id is not None


def _of_the_work(submission: Submission, task: Task, run: Run) -> Iterator[str]:
    program, register = submission.program, submission.register
    if submission.kind.safety_critical:
        yield _("It is safety-critical.")
    # A register's new version becomes the result of every task of its type.
    if any(map(binds_a_gate, program.tasks.filter(Q(type=task.type) if register else Q(pk=task.pk)))):
        yield _("A gate rests on it.")
    if is_edited(submission):
        yield _("A person edited it.")
    if run.plan and set(run.plan.left_out) - {each.title for each in run.kind.outline if not each.required}:
        yield _("It is only part of the work.")
    if (
        any(each["rule"] == RECORD for each in submission.findings)
        or run.questions_asked >= ROUNDS_OF_QUESTIONS
    ):
        yield _("Its specialist lacked a record.")
    if not all(each.proof for each in evidence_of(submission)):
        yield _("A criterion has no evidence.")
    if DraftReturn.objects.filter(submission__task=task).exists():
        yield _("A draft of this task was returned before.")
    if register:
        snapshot = Snapshot(program)
        # One of the signatures is needed only because a model drafted it.
        others = len(list(signatures_needed(submission, register, snapshot, []))) - 1
        if others or clearings_of(submission, register, snapshot):
            yield _("Its rows need evidence or another signature.")


def why_a_person(review: PeerReview, trust: Trust) -> str:
    """The first reason that the draft needs one. Empty if it does not."""
    submission, program = review.submission, review.program
    policy, task = program.policy, submission.task
    assert task is not None
    if any(each.state != PeerReview.State.APPROVED for each in submission.peer_reviews.all()):
        return _("It has not been reviewed in full.")
    if not policy.autonomy:
        return _("This program accepts no draft without a person.")
    if not trust.reaches(policy.trust_needed, policy.trust_tasks):
        words = {"score": policy.trust_needed, "tasks": policy.trust_tasks}
        return _("Its specialist had not yet earned a trust of %(score)s over %(tasks)s tasks.") % words
    run = runs(program).filter(number=run_number_of(submission) or "").first()
    if run is None or not is_by_the_present_model(run):
        return _("The program changed its model after this draft was begun.")
    if task.status == Task.Status.BLOCKED:
        return _("Its task is blocked.")
    return (
        review.caution
        or caution_about(program, run.workstream)
        or why_held(program, workstream=run.workstream, task=task)
        or next(_of_the_work(submission, task, run), "")
    )
