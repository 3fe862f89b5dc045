"""One request to a reviewer, and the limits that keep work from waiting for ever."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext as _

from agents.actions.consulting import consult, keep_if_sent
from agents.actions.returns import close_rescoping
from agents.actions.reviews import conclude_review, drop_review, go_unreviewed
from agents.actions.run_states import FIRST_WAIT
from agents.models import Attempt
from agents.models.reviews import PeerReview, Rescoping
from agents.queries.contracts import contract_block
from agents.queries.control import why_held
from agents.queries.reviewed_work import work_of
from agents.queries.reviews import is_live
from agents.reviewing import prompt
from agents.reviewing.judging import Judgement, Work, judge
from agents.routing.replies import outcome_of
from orprogram import clock
from orprogram.llm.types import Request
from orprogram.programs.models import Actor
from orprogram.programs.workstreams import Workstream
from orprogram.programs.writing import lock
from orprogram.work.models import Task

TRIES = 2


def why_waiting(review: PeerReview) -> str:
    return why_held(review.program, workstream=review.reviewer, task=review.submission.task)


def _why_too_late(review: PeerReview) -> str:
    if review.due_at is None:
        return ""
    if not review.program.policy.model_provider:
        return _("No model is configured.")
    if clock.now() < review.due_at:
        return ""
    last = review.attempts.last()
    return f"{_('Its time ran out.')} {why_waiting(review) or (last.fault if last else '')}".strip()


def _is_over(review: PeerReview) -> bool:
    return not is_live(review.submission) or bool(_why_too_late(review))


def _goes_on(review: PeerReview) -> bool:
    """Takes the lock, and ends a review that is over."""
    if not lock(review).is_pending:
        return False
    if not is_live(review.submission):
        drop_review(review)
    elif why := _why_too_late(review):
        go_unreviewed(review, why)
    return review.is_pending


def end_if_over(review: PeerReview) -> None:
    if _is_over(review):
        with transaction.atomic():
            _goes_on(review)


def _request(review: PeerReview, task: Task, work: Work) -> Request:
    assert review.due_at is not None
    last = review.attempts.filter(fault="").last()
    return prompt.request_for(
        Workstream(review.reviewer),
        contract_block(review.program, review.reviewer),
        {"title": task.title, "description": task.description, "deliverable": review.submission.kind.title},
        review.criteria,
        work,
        findings=[[each["field"], each["message"]] for each in last.defects] if last else [],
        max_tokens=review.program.policy.output_tokens,
        seconds=max((review.due_at - clock.now()).total_seconds(), 1),
    )


def _take(review: PeerReview, attempt: Attempt | None, judgement: Judgement) -> None:
    review.step += 1
    if attempt is None or attempt.fault:
        review.not_before = clock.now() + timedelta(seconds=FIRST_WAIT * 2 ** min(review.step - 1, 5))
    elif judgement.findings:
        review.tries, review.not_before = review.tries + 1, None
    else:
        review.model = attempt.model
        conclude_review(review, judgement.verdicts, actor=Actor.specialist(Workstream(review.reviewer)))
    review.save()
    if review.tries >= TRIES:
        why = _("Twice its answer was no review.")
        go_unreviewed(review, f"{why} {judgement.findings[0].message}")


def take_review_step(review: PeerReview, step: int) -> None:
    end_if_over(review)
    submission, program = review.submission, review.program
    if not review.is_pending or review.step != step or submission.task is None:
        return
    work, held = work_of(submission), why_waiting(review)
    if held or not (work.rows or work.sections):
        with transaction.atomic():
            if _goes_on(review) and held:
                review.step += 1
                review.save()
            elif review.is_pending:
                go_unreviewed(review, _("It holds no text that can be read."))
        return
    request = _request(review, submission.task, work)
    exchange = consult(program, request, workstream=review.reviewer, task=submission.task)
    judgement = Judgement() if exchange.fault else judge(exchange.reply, review.criteria, work)
    with transaction.atomic():
        counts = _goes_on(review) and review.step == step
        outcome = outcome_of(exchange.reply, usable=not judgement.findings)
        attempt = keep_if_sent(
            program,
            exchange,
            workstream=review.reviewer,
            purpose=Attempt.Purpose.REVIEW,
            outcome=outcome if counts else Attempt.Outcome.DISCARDED,
            prompt_version=prompt.VERSION,
            findings=judgement.findings,
            task=submission.task,
            confidential=submission.kind.confidential,
        )
        if attempt:
            review.attempts.add(attempt)
        if counts:
            _take(review, attempt, judgement)


def _moot_rescopings(chain: str) -> QuerySet[Rescoping]:
    later = Q(
        task__submissions__gt=F("cause_return__submission"), task__submissions__acceptance__isnull=False
    )
    waiting = Rescoping.objects.filter(task__program__chain__name=chain, closed_at=None)
    return waiting.filter(later | Q(task__status=Task.Status.CANCELLED)).distinct()


def end_moot_rescopings(chain: str) -> None:
    for rescoping in _moot_rescopings(chain):
        with transaction.atomic():
            lock(rescoping.task)
            if _moot_rescopings(chain).filter(pk=rescoping.pk).exists():
                reason = _("The task was done in another way, or cancelled.")
                close_rescoping(rescoping, actor=Actor.orchestrator(), reason=reason)
