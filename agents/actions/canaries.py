"""Protocol 6: setting a canary, keeping its marks, and what follows from them."""

from dataclasses import asdict, replace
from typing import Any

from django.utils.translation import gettext as _

from agents.actions.breaches import keep_fabrication, told_of_a_breach
from agents.actions.consulting import Exchange, keep
from agents.canaries import monitoring
from agents.canaries.examination import Examination, Figure, examine
from agents.canaries.scores import Score
from agents.drafting.forms import Form
from agents.drafting.guidance import specialist
from agents.drafting.prose_form import ProseForm
from agents.drafting.row_form import RowForm
from agents.models import Attempt, Canary, Monitoring, Run
from orprogram import clock
from orprogram.llm.types import Request
from orprogram.programs.models import Actor, Program, Role
from orprogram.programs.workstreams import Workstream
from orprogram.programs.writing import record
from orprogram.work.actions.escalations import end_escalations, escalate
from orprogram.work.actions.inbox import notify
from orprogram.work.models import Escalation


def turn_of(program: Program, workstream: str) -> int:
    return program.canaries.filter(workstream=workstream).count()


def examination_of(form: Form[Any], answers: list[Any], turn: int) -> Examination | None:
    """On the draft as it would be accepted, and on the specialist's registers."""
    brief, context, subject, figures = form.brief, form.brief.context, "", []
    if isinstance(form, RowForm):
        subject = brief.kind.key
        context = replace(context, registers={**context.registers, subject: form.assemble(answers, "")})
    elif isinstance(form, ProseForm):
        figures = [Figure(each.kind, each.key, each.shown) for each in form.assemble(answers).references]
    return examine(
        brief.workstream,
        context,
        subject=subject,
        figures=figures,
        turn=turn,
        confidential=brief.kind.confidential,
    )


def request_of(examination: Examination, program: Program, workstream: str) -> Request:
    base, policy = specialist(Workstream(workstream)).base, program.policy
    return Request(
        system=(f"# {base.title}\n\n{base.text}",),
        prompt=examination.prompt,
        schema=examination.schema,
        narrowed=examination.narrowed,
        max_tokens=policy.output_tokens,
        seconds=policy.attempt_minutes * 60,
    )


def count_task(run: Run, can_be_examined: bool) -> bool:
    """Within an action. Says whether this draft gets the canary. One that cannot be asked stays due."""
    now = clock.now()
    watch, _new = run.program.monitoring.get_or_create(
        workstream=run.workstream, defaults={"last_canary_at": now}
    )
    watch.tasks_since_canary += 1
    due = can_be_examined and monitoring.is_due(
        tasks_since=watch.tasks_since_canary,
        last_at=watch.last_canary_at,
        now=now,
        enhanced=watch.enhanced,
        policy=run.program.policy,
    )
    if due:
        watch.tasks_since_canary, watch.last_canary_at = 0, now
    watch.save()
    return due


def _tell(watch: Monitoring, subject: str, body: str) -> None:
    notify(
        watch.program,
        watch.cause,
        to=[watch.reference],
        cc=[Role.MANAGER],
        subject=subject % {"specialist": watch.reference},
        body=body,
        link=watch.get_absolute_url(),
    )


def _review_monitoring(watch: Monitoring, canary: Canary) -> None:
    program, policy, actor = watch.program, watch.program.policy, Actor.orchestrator()
    sittings = [
        each.sitting for each in program.canaries.filter(workstream=watch.workstream, pk__gt=watch.turned_at)
    ]
    if watch.enhanced and monitoring.may_exit(sittings, policy):
        why = _("Its last %(count)s canaries were full matches.") % {"count": policy.enhanced_exit_passes}
        end_escalations(program, watch.cause, actor=actor, resolution=why)
        watch.enhanced_since, watch.reason, watch.turned_at = None, "", canary.pk
        record(actor, "monitoring.relaxed", watch, reason=why)
        _tell(watch, _("Enhanced monitoring has ended: %(specialist)s"), why)
    elif not watch.enhanced and (why := monitoring.calls_for_enhanced(sittings, canary.at, policy)):
        watch.enhanced_since, watch.reason, watch.turned_at = canary.at, why, canary.pk
        record(actor, "monitoring.enhanced", watch, reason=why)
        measures = _("It now gets more canaries, reports at halfway, and adds a self-audit to its work.")
        _tell(watch, _("Enhanced monitoring has begun: %(specialist)s"), f"{why} {measures}")
    watch.last_canary_at = canary.at
    watch.save()


def keep_canary(
    program: Program, workstream: str, examination: Examination, exchange: Exchange, run: Run | None = None
) -> Canary | None:
    """Within an action. None after a fault of the service, which is no answer."""
    marking = examination.mark(exchange.reply.text)
    sound = marking.score in (Score.FULL_MATCH, Score.PARTIAL_MATCH)
    if exchange.unsent:
        return None
    attempt = keep(
        program,
        exchange,
        workstream=workstream,
        purpose=Attempt.Purpose.CANARY,
        outcome=Attempt.Outcome.PASSED if sound else Attempt.Outcome.REJECTED,
        prompt_version=specialist(Workstream(workstream)).base.stamp,
        run=run,
        confidential=examination.confidential or bool(run and run.kind.confidential),
    )
    if exchange.fault:
        return None
    answers = [asdict(each) for each in marking.answers]
    canary = program.canaries.create(
        workstream=workstream, run=run, attempt=attempt, score=marking.score, answers=answers, at=clock.now()
    )
    watch = program.monitoring.get(workstream=workstream)
    record(Actor.orchestrator(), "canary.marked", watch, score=canary.score, attempt=attempt.number)
    _review_monitoring(watch, canary)
    if marking.score == Score.FABRICATION_DETECTED:
        keep_fabrication(attempt, run)
        rejected = _("Its draft of %(task)s was rejected.") % {"task": run.task} if run else ""
        escalate(
            program,
            f"canary:{attempt.number}",
            kind=Escalation.Kind.CANARY,
            to=told_of_a_breach(workstream == Workstream.HSE or bool(run and run.kind.safety_critical)),
            cc=[watch.reference],
            subject=_("A canary found a fabricated answer: %(specialist)s") % {"specialist": watch.reference},
            body=f"{_('It stated what its rows do not hold.')} {rejected}".strip(),
            link=attempt.get_absolute_url(),
        )
    return canary
