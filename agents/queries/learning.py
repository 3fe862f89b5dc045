"""A specialist's past, as its contract learns from it and is tested on it."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from django.db.models import Max, QuerySet
from pydantic import ValidationError

from agents.contracts.learning import Evidence, Sighting, recurring, subject_of
from agents.contracts.replay import PastAnswer
from agents.contracts.terms import key_of
from agents.deliverables.types import deliverable_type
from agents.drafting.forms import Answer
from agents.drafting.prose_form import ProseAnswer
from agents.drafting.row_drafts import row_drafts
from agents.models import Attempt, Run
from agents.models.contracts import Amendment
from agents.models.plans import Struggle
from agents.models.reviews import DraftReturn
from agents.registers.findings import Finding
from orprogram import clock
from orprogram.ledger import files
from orprogram.programs.models import Program
from orprogram.work.models import Task

LONGEST_EVIDENCE = 600


def evidence(task: Task, reference: str, link: str, text: str) -> Evidence:
    return Evidence(
        reference=reference,
        link=link,
        task=task.number,
        text=" ".join(text.split())[:LONGEST_EVIDENCE],
        confidential=deliverable_type(task.type).confidential,
    )


def _drafts(program: Program, *outcomes: str) -> QuerySet[Attempt]:
    made = program.attempts.filter(purpose=Attempt.Purpose.DRAFT, outcome__in=outcomes)
    return made.select_related("run__task").defer("run__progress")


def _findings(program: Program, since: datetime) -> Iterator[Sighting]:
    for attempt in _drafts(program, *Attempt.FAILED).filter(started_at__gte=since):
        if attempt.run is None:
            continue
        link = attempt.get_absolute_url()
        for finding in map(Finding.from_json, attempt.defects):
            seen = evidence(attempt.run.task, attempt.number, link, finding.in_words)
            yield Sighting(attempt.workstream, "finding", key_of(finding), attempt.started_at, seen)


def _gap(sort: str, task: Task, at: datetime, reference: str, link: str, text: str) -> Sighting:
    return Sighting(
        task.workstream, sort, subject_of(text, task.type), at, evidence(task, reference, link, text)
    )


def _answer(attempt: Attempt, run: Run) -> Answer | None:
    schema = row_drafts()[run.kind.key].schema if run.kind.key in row_drafts() else ProseAnswer
    try:
        return schema.model_validate_json(files.read(attempt.output_id))
    except ValidationError:
        return None


def _missing_records(program: Program, since: datetime) -> Iterator[Sighting]:
    for attempt in _drafts(program, Attempt.Outcome.ASKED).filter(started_at__gte=since):
        if attempt.run and (answer := _answer(attempt, attempt.run)):
            seen = attempt.run.task, attempt.started_at, attempt.number, attempt.get_absolute_url()
            yield from (_gap("record", *seen, question) for question in answer.questions)


def _gaps(program: Program, since: datetime) -> Iterator[Sighting]:
    yield from _missing_records(program, since)
    struggles = Struggle.objects.filter(task__program=program, at__gte=since, kind=Struggle.Kind.STUCK)
    for each in struggles.exclude(task__type="").select_related("task__program"):
        task = each.task
        yield _gap(
            "stuck", task, each.at, task.number, task.get_absolute_url(), " ".join(map(str, each.lines))
        )
    returns = DraftReturn.objects.filter(submission__program=program, at__gte=since)
    for one in returns.select_related("submission__task", "submission__program").defer(
        "submission__findings"
    ):
        if (work := one.submission).task:
            yield _gap("return", work.task, one.at, work.number, work.get_absolute_url(), one.reason)


def what_recurs(program: Program) -> list[list[Sighting]]:
    """What has an open amendment is left out, and so is what a person had seen when deciding one."""
    policy = program.policy
    since = clock.now() - timedelta(days=policy.recurring_days)
    proposed = program.amendments.exclude(cause="").order_by()
    waiting = set(proposed.filter(state__in=Amendment.OPEN).values_list("workstream", "cause"))
    latest = proposed.values_list("workstream", "cause").annotate(at=Max("decided_at"))
    decided = {(workstream, cause): at for workstream, cause, at in latest if at}
    fresh = (
        each
        for each in (*_findings(program, since), *_gaps(program, since))
        if (key := (each.workstream, each.cause)) not in waiting
        and (key not in decided or each.at > decided[key])
    )
    return list(recurring(fresh, policy.recurring_tasks))


def past_answers(program: Program, workstream: str) -> Iterator[PastAnswer]:
    """The latest that were judged, but for those that could not be read."""
    judged = _drafts(program, Attempt.Outcome.PASSED, Attempt.Outcome.REJECTED).filter(workstream=workstream)
    for attempt in judged.order_by("-pk")[: program.policy.replayed_answers]:
        if attempt.run and (answer := _answer(attempt, attempt.run)):
            findings = [Finding.from_json(each) for each in attempt.findings]
            yield PastAnswer(attempt.number, attempt.run.kind, answer.model_dump(), findings)
