"""A task's brief, from the program as it is now."""

from agents.deliverables.types import deliverable_type
from agents.drafting.brief import ApprovedPlan, Assumption, Brief, Text
from agents.models import Run
from agents.queries.contracts import terms_for
from agents.queries.lessons import lessons_for
from agents.queries.library import ProgramLibrary
from agents.queries.negotiations import agreements_for
from agents.queries.production import REGISTER, live_upstream
from agents.queries.reviews import objections_to
from agents.queries.rfi_answers import answers_for
from agents.queries.snapshot import Snapshot
from agents.queries.submissions import results_of
from agents.queries.talks import guidance_from_talk
from orprogram.programs.workstreams import Workstream
from orprogram.work.models import Task

# After these, a specialist must make do, or its questions could go on for ever.
ROUNDS_OF_QUESTIONS = 3


def library_for(task: Task) -> ProgramLibrary:
    return ProgramLibrary(task.program, confidential=deliverable_type(task.type).confidential)


def _plan_of(run: Run | None) -> ApprovedPlan | None:
    if run is None or (plan := run.plan) is None:
        return None
    return ApprovedPlan(
        plan.intent, plan.scope, [Assumption(**each) for each in plan.assumptions], plan.criteria
    )


def _notes(run: Run) -> list[Text]:
    return [
        Text(each["reference"], each["title"], each["text"], run.get_absolute_url()) for each in run.notes
    ]


def brief_for(task: Task, snapshot: Snapshot, run: Run | None = None) -> Brief:
    program, kind, library = task.program, deliverable_type(task.type), library_for(task)
    # A register is read through its tool, as rows.
    results = [each for each in results_of(program, live_upstream(task)).values() if not each.register_id]
    upstream = (library.text(each.acceptance.revision.document.number) for each in results)
    return Brief(
        program_code=program.code,
        program_name=program.name,
        kind=kind,
        workstream=Workstream(task.workstream),
        skill_group=task.skill_group,
        context=snapshot.context,
        task=Text(task.number, task.title, task.description, task.get_absolute_url()),
        from_people=[
            *(_notes(run) if run else []),
            *agreements_for(task, confidential=kind.confidential),
            *guidance_from_talk(task),
        ],
        objections=objections_to(task) if run else [],
        answers=answers_for(task),
        upstream=list(filter(None, upstream)),
        regulations=library.regulations() if kind.regulations else [],
        lessons=lessons_for(task),
        library=library,
        contract=terms_for(program, task.workstream),
        register_versions=snapshot.basis(registers=snapshot.checksums)[REGISTER],
        plan=_plan_of(run),
        may_ask=run is None or run.questions_asked < ROUNDS_OF_QUESTIONS,
        self_audit=program.monitoring.filter(workstream=task.workstream)
        .exclude(enhanced_since=None)
        .exists(),
    )
