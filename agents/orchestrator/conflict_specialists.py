"""A specialist gets one try at its workstream's question. If that gives nothing, the lead still has it."""

from contextlib import suppress
from dataclasses import replace

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from agents.actions.conflicts import evidence_in_words
from agents.actions.consulting import consult, keep, seconds_to_wait
from agents.actions.positions import take_answer
from agents.conflicts import prompt
from agents.conflicts.report import in_brief
from agents.deliverables.types import deliverable_type
from agents.drafting.brief import Brief, Text
from agents.models import Attempt, Conflict, Position
from agents.queries.conflicts import TAG, case_of, stance_of
from agents.queries.control import open_pauses
from agents.queries.drafting import model_is_ready
from agents.queries.library import ProgramLibrary
from agents.queries.production import REGISTER
from agents.queries.snapshot import Snapshot
from agents.queries.tools import tools_for
from agents.routing.choices import GENERAL
from agents.routing.replies import Unusable, outcome_of
from orprogram.llm.types import Deferred, Held
from orprogram.programs.command import paragraphs
from orprogram.programs.models import Actor, Program
from orprogram.programs.workstreams import SPECIALISTS, Workstream
from orprogram.programs.writing import lock
from orprogram.work.actions.inbox import notify


def waiting_for_a_specialist(program: Program) -> QuerySet[Position]:
    """No model is shown a confidential conflict."""
    if not model_is_ready(program):
        return Position.objects.none()
    return Position.objects.filter(
        conflict__program=program,
        conflict__state=Conflict.State.ASKING,
        conflict__confidential=False,
        workstream__in=SPECIALISTS,
        answered_at=None,
        attempt=None,
    ).exclude(workstream__in=open_pauses(program).values("workstream"))


def _brief(position: Position, snapshot: Snapshot) -> Brief:
    conflict, program = position.conflict, snapshot.program
    record = paragraphs(conflict.issue, evidence_in_words(conflict))
    return Brief(
        program_code=program.code,
        program_name=program.name,
        # As in a safety-critical draft, a tag or a document's number must be one that the program holds.
        kind=replace(deliverable_type(GENERAL), safety_critical=True),
        workstream=Workstream(position.workstream),
        skill_group="",
        context=snapshot.context,
        task=Text(conflict.number, conflict.title, record, conflict.get_absolute_url()),
        library=ProgramLibrary(program),
        register_versions=snapshot.basis(registers=snapshot.checksums)[REGISTER],
    )


def _tell_the_lead(position: Position, attempt: Attempt) -> None:
    conflict = position.conflict
    words = {"model": attempt.model, "reading": in_brief(case_of(conflict), stance_of(position)).text}
    notify(
        conflict.program,
        f"conflict-model:{conflict.number}:{position.workstream}",
        to=[Workstream(position.workstream).agent],
        thread=position.message,
        subject=_("Your specialist has answered: %(conflict)s") % {"conflict": conflict},
        body=paragraphs(
            _("The model %(model)s answered for you: %(reading)s.") % words,
            position.text,
            _("Code put in the figures and checked the quotations. Your own answer would replace it."),
        ),
        link=conflict.get_absolute_url(),
        tags=[TAG],
    )


def state_position(position: Position) -> float | None:
    """Gives the seconds after which to try again, where a pause, a budget or the breaker was in the way."""
    program = position.conflict.program
    if not waiting_for_a_specialist(program).filter(pk=position.pk).exists():
        return None
    brief, case = _brief(position, Snapshot(program)), case_of(position.conflict)
    request = prompt.request_for(brief, case, stance_of(position), tools_for(brief, ProgramLibrary(program)))
    exchange = consult(program, request, workstream=position.workstream)
    checked, usable = prompt.Checked(), False
    if exchange.unsent:
        return seconds_to_wait(exchange)
    if not exchange.fault:
        with suppress(Unusable):
            checked = prompt.check(exchange.reply, brief, case)
            usable = not checked.findings
    with transaction.atomic():
        lock(program)
        position.refresh_from_db()
        is_late = position.answered_at or position.attempt_id or not position.conflict.is_open
        attempt = position.attempt = keep(
            program,
            exchange,
            workstream=position.workstream,
            purpose=Attempt.Purpose.CONFLICT,
            outcome=Attempt.Outcome.DISCARDED if is_late else outcome_of(exchange.reply, usable=usable),
            prompt_version=prompt.VERSION,
            findings=checked.findings,
        )
        if is_late:
            return None
        if isinstance(exchange.fault, Held | Deferred):
            return seconds_to_wait(exchange)
        position.save(update_fields=["attempt"])
        if checked.answer:
            where = _("written by the model %(model)s in %(number)s") % vars(attempt)
            specialist = Actor.specialist(Workstream(position.workstream))
            take_answer(
                position,
                checked.answer,
                actor=specialist,
                where=where,
                by_model=True,
                cost_source=checked.cost_source,
            )
            _tell_the_lead(position, attempt)
    return None
