"""What an agent may cite in a negotiation: only what every member may see."""

from dataclasses import replace

from agents.actions.conflicts import evidence_in_words
from agents.deliverables.types import deliverable_type
from agents.drafting.brief import Brief, Text
from agents.models import Conflict
from agents.models.talks import Negotiation
from agents.queries.done_when import criteria_of
from agents.queries.library import ProgramLibrary
from agents.queries.negotiations import agreements_for
from agents.queries.production import REGISTER
from agents.queries.snapshot import Snapshot
from agents.routing.choices import GENERAL
from orprogram.programs.command import paragraphs
from orprogram.programs.workstreams import Workstream
from orprogram.work.models import Task


def _of_a_task(task: Task) -> Text:
    plan = (
        f"It belongs to {task.workstream}. It is planned to take {task.duration_days} working days, "
        f"from {task.start_date} to {task.due_date}, with {task.float_days} working days of float."
    )
    body = paragraphs(task.title, task.description, plan, map(str, criteria_of(task)))
    return Text(task.number, task.title, body, task.get_absolute_url())


def _of_a_conflict(conflict: Conflict) -> Text:
    positions = (f"{each}: {each.text}" for each in conflict.positions.exclude(text=""))
    body = paragraphs(conflict.issue, evidence_in_words(conflict), positions)
    return Text(conflict.number, conflict.title, body, conflict.get_absolute_url())


def brief_to_negotiate(negotiation: Negotiation, side: str) -> Brief:
    """Its turns are the brief's `answers`. One that is still being opened has no number and no turns."""
    program, snapshot = negotiation.program, Snapshot(negotiation.program)
    tasks = list(filter(None, (negotiation.upstream, negotiation.task)))
    records = [_of_a_conflict(negotiation.conflict)] if negotiation.conflict else list(map(_of_a_task, tasks))
    agreed = {each.reference: each for task in tasks for each in agreements_for(task, confidential=False)}
    link = negotiation.get_absolute_url() if negotiation.pk else ""
    turns = negotiation.turns.all() if negotiation.pk else []
    return Brief(
        program_code=program.code,
        program_name=program.name,
        # As in a safety-critical draft, a tag or a document's number must be one that the program holds.
        kind=replace(deliverable_type(GENERAL), safety_critical=True),
        workstream=Workstream(side),
        skill_group="",
        context=snapshot.context,
        task=Text(negotiation.number, negotiation.title, negotiation.question, link),
        upstream=[*records, *agreed.values()],
        answers=[
            Text(f"TURN-{each.sequence}", str(each), paragraphs(str(each.terms), each.reason), link)
            for each in turns
        ],
        library=ProgramLibrary(program),
        register_versions=snapshot.basis(registers=snapshot.checksums)[REGISTER],
    )
