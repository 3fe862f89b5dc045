"""For tests that sweep every URL. Their model is paused, so the rows are made directly."""

from django.db import transaction

from agents.actions.acceptance import accept
from agents.actions.review_holds import open_review
from agents.actions.reviews import drop_review
from agents.models.reviews import DraftReturn, TrustedAcceptance
from orprogram import clock
from orprogram.programs.models import Actor
from orprogram.programs.workstreams import Workstream
from orprogram.work.actions.planning import add_task
from tests.cast import run_jobs


def written(team, title):
    plan = {"workstream": "operations", "gate": team.gate("G3"), "assignee": team.operations.user}
    task = add_task(team.program, actor=team.manager, title=title, type="staffing_plan", **plan)
    run_jobs()
    return team.write(task.key, "operations")


@transaction.atomic
def asked_of_a_lead(team, submission):
    return open_review(submission, Workstream.ASSET_MANAGEMENT, actor=team.manager, of_lead=True)


def presumed_wrong(team, submission):
    last = DraftReturn.objects.create(
        submission=submission, by=team.manager, reason="Too thin.", lowers_trust=False, at=clock.now()
    )
    return submission.task.rescopings.create(cause_return=last, opened_at=clock.now()).task


@transaction.atomic
def accepted_on_trust(draft):
    review = draft.peer_reviews.get()
    TrustedAcceptance.objects.create(submission=draft, review=review, score=1, tasks=5)
    accept(draft, actor=Actor.orchestrator())
    drop_review(review)
    return draft
