"""A specialist's past, as its contract learns from it and is tested on it."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from django.db.models import Max
from django.urls import reverse
from pydantic import ValidationError

from agents.contracts.learning import Evidence, Sighting, recurring, subject_of
from agents.contracts.replay import PastAnswer
from agents.contracts.terms import key_of
from agents.deliverables.types import deliverable_type
from agents.drafting.prose_form import ProseAnswer
from agents.drafting.row_drafts import row_drafts
from agents.models import Attempt, Run
from agents.models.contracts import Amendment
from agents.models.plans import Struggle
from agents.models.reviews import DraftReturn
from agents.registers.findings import Finding
from orprogram import clock
from orprogram.ledger import files
from orprogram.ledger.models import AuditEvent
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


def _findings(program: Program, since: datetime) -> Iterator[Sighting]:
    failed = program.attempts.filter(
        purpose=Attempt.Purpose.DRAFT, outcome__in=Attempt.FAILED, started_at__gte=since
    )
    for attempt in failed.select_related("run__task").defer("run__progress"):
        if attempt.run is None:
            continue
        link = reverse("attempt", args=[program.code, attempt.number])
        for finding in map(Finding.from_json, attempt.defects):
            seen = evidence(attempt.run.task, attempt.number, link, finding.in_words)
            yield Sighting(attempt.workstream, "finding", key_of(finding), attempt.started_at, seen)


def _gap(sort: str, task: Task, at: datetime, reference: str, link: str, text: str) -> Sighting:
    return Sighting(
        task.workstream, sort, subject_of(text, task.type), at, evidence(task, reference, link, text)
    )


def _missing_records(program: Program, since: datetime) -> Iterator[Sighting]:
    asked = program.attempts.filter(outcome=Attempt.Outcome.ASKED, started_at__gte=since).exclude(run=None)
    runs = {each.number: each for each in Run.objects.filter(pk__in=asked.values("run")).defer("progress")}
    events = AuditEvent.objects.filter(
        chain=program.chain_id, action="run.asked", subject__in=runs, at__gte=since
    )
    for event in events:
        run = runs[event.subject]
        for question in event.details["reason"].splitlines():
            yield _gap("record", run.task, event.at, run.number, run.get_absolute_url(), question)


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
    judged = program.attempts.filter(
        workstream=workstream,
        purpose=Attempt.Purpose.DRAFT,
        outcome__in=(Attempt.Outcome.PASSED, Attempt.Outcome.REJECTED),
    )
    latest = judged.select_related("run__task").defer("run__progress").order_by("-pk")
    for attempt in latest[: program.policy.replayed_answers]:
        if attempt.run is None:
            continue
        kind = attempt.run.kind
        schema = row_drafts()[kind.key].schema if kind.key in row_drafts() else ProseAnswer
        try:
            answer = schema.model_validate_json(files.read(attempt.output_id))
        except ValidationError:
            continue
        yield PastAnswer(
            attempt.number, kind, answer.model_dump(), [*map(Finding.from_json, attempt.findings)]
        )
