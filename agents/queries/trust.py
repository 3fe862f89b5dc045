"""A specialist's trust, from what code and others recorded of its work."""

from datetime import datetime
from typing import Any

from django.db.models import Max, Min, Q, QuerySet

from agents.canaries.scores import Score
from agents.models import Attempt, Run, Submission
from agents.models.reviews import DraftReturn, PeerReview
from agents.reviewing.trust import TaskRecord, Trust, trust_from
from orprogram import clock
from orprogram.ledger.models import AuditEvent
from orprogram.programs.models import Program
from orprogram.programs.workstreams import Workstream
from orprogram.work.models import Task

MODEL_SETTINGS = {"model_provider", "model_name"}


def _under_this_model(program: Program, until: datetime) -> QuerySet[AuditEvent]:
    """The events since the program last changed its model."""
    events = AuditEvent.objects.filter(chain_id=program.chain_id, at__lte=until)
    changes = events.filter(action="program.settings_changed").order_by("-sequence")
    last = next((each for each in changes if MODEL_SETTINGS & each.details["changes"].keys()), None)
    return events.filter(sequence__gt=last.sequence if last else 0)


def _subjects(events: QuerySet[AuditEvent], action: str) -> QuerySet[Any]:
    return events.filter(action=action).values("subject")


def is_by_the_present_model(run: Run) -> bool:
    began = _subjects(_under_this_model(run.program, clock.now()), "run.began")
    return began.filter(subject=run.number).exists()


def _verdicts(drafts: QuerySet[Submission], until: datetime) -> dict[int, bool]:
    """By task. One return outweighs any approval."""
    peer = Q(peer_reviews__state=PeerReview.State.APPROVED, peer_reviews__closed_at__lte=until)
    approved = drafts.filter(peer | Q(acceptance__at__lte=until)).values_list("task", flat=True)
    returns = DraftReturn.objects.filter(submission__in=drafts, lowers_trust=True, at__lte=until)
    returned = returns.values_list("submission__task", flat=True)
    return dict.fromkeys(approved, True) | dict.fromkeys(returned, False)


def trust_of(
    program: Program, workstream: str, until: datetime | None = None, *, without: Task | None = None
) -> Trust:
    """As it stood at `until`. A task counts once an attempt has failed, or a peer or person has judged it."""
    until = until or clock.now()
    events = _under_this_model(program, until)
    # What a person edited has another author: the specialist on that person's behalf.
    drafts = program.submissions.filter(
        producer=Submission.Producer.MODEL,
        author__handle=Workstream(workstream).agent,
        number__in=_subjects(events, "submission.received"),
    )
    verdicts = _verdicts(drafts, until)
    attempts = program.attempts.filter(
        workstream=workstream,
        purpose=Attempt.Purpose.DRAFT,
        run__number__in=_subjects(events, "run.began"),
        started_at__lte=until,
    ).exclude(run__task=without.pk if without else 0)
    drafted = (
        attempts.values("run__task")
        .annotate(first=Min("pk"), last=Max("pk"), failed=Max("pk", filter=Q(outcome__in=Attempt.FAILED)))
        .order_by("-last")
    )
    judged = [each for each in drafted if each["failed"] or each["run__task"] in verdicts]
    recent = judged[: program.policy.trust_window]
    canaries = program.canaries.filter(
        workstream=workstream, attempt__number__in=_subjects(events, "attempt.made")
    )
    if len(judged) > len(recent):
        canaries = canaries.filter(attempt__gt=min(each["first"] for each in recent))
    return trust_from(
        [TaskRecord(not each["failed"], verdicts.get(each["run__task"])) for each in recent],
        [Score(each) for each in canaries.values_list("score", flat=True)],
    )
