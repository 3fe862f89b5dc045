"""One step of a run, as a worker does it: choosing it, and those that need no model."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from agents.actions import canaries, plans, run_states, stopping
from agents.actions.done_when import keep_evidence
from agents.actions.drafted import hand_in_draft, prepare
from agents.actions.impasses import escalate_run
from agents.drafting.catalogue import form_for
from agents.drafting.forms import Form
from agents.drafting.phases import Phase
from agents.drafting.plans import unstated
from agents.drafting.protocol import Progress
from agents.models import Run, Standing
from agents.orchestrator.asking import analyse, make_an_attempt, sit_canary, still_at
from agents.orchestrator.drafting import why_overtaken
from agents.queries.briefs import brief_for
from agents.queries.done_when import task_digest
from agents.queries.drafting import model_is_ready
from agents.queries.negotiations import holding
from agents.queries.snapshot import Snapshot
from orprogram.work.models import Task


def _finish(run: Run, form: Form[Any], progress: Progress, before: Snapshot) -> None:
    step, fingerprint = run.step, before.fingerprint
    stands, answers = progress.recheck(form), progress.answers(form)
    examinable = stands and run.canary_due is None and canaries.examination_of(form, answers, 0) is not None
    assumed = unstated(form, answers) if stands else []
    prepared = prepare(run, form, answers) if stands and not assumed else None
    with transaction.atomic():
        if not still_at(run, step):
            return
        snapshot = Snapshot(run.program)
        run.keep(progress)
        run_states.enter(run, Phase.VALIDATION)
        if prepared and run.canary_due is None:
            run.canary_due = canaries.count_task(run, examinable)
        register = snapshot.registers.get(run.task.type)
        if assumed:
            stopping.hold_for_assumptions(run, form, assumed)
        elif prepared is None or snapshot.fingerprint != fingerprint:
            if not stands:
                run_states.enter(
                    run, Phase.EXECUTION, _("A source has changed under a part that had passed.")
                )
            stopping.check_again(run)
        elif run.canary_due:
            run_states.go_on(run)
        elif register and register.submissions.filter(standing__state__in=Standing.WAITING).exists():
            # Handing in now would push that version aside.
            stopping.wait_behind_a_person(run)
        else:
            run.submission = hand_in_draft(run, prepared, snapshot, author=run.specialist)
            keep_evidence(run.submission, form, answers)
            if run.submission.verdict == "rejected":
                escalate_run(run, "gateway")
            else:
                run_states.move(run, Run.State.SUBMITTED, "run.handed_in", actor=run.specialist)


def _stand_by(run: Run, form: Form[Any], progress: Progress) -> bool:
    """Says whether the step was spent on something that needs no model."""
    held = not model_is_ready(run.program) or run.task.status == Task.Status.BLOCKED or holding(run.task)
    lacks_regulations = form.brief.kind.regulations and not form.brief.regulations
    if not (held or lacks_regulations or not progress.pieces or why_overtaken(run)):
        return False
    step = run.step
    with transaction.atomic():
        if not still_at(run, step):
            return True
        if held:
            run_states.move(run, Run.State.QUEUED, "run.held")
        elif lacks_regulations:
            run.awaits_regulations = True
            request = _(
                "This work maps regulations, and the program has none whose text can be read. Add them to "
                "the documents, with the type Regulation. Drafting then goes on by itself."
            )
            run_states.ask(run, request)
        elif not progress.pieces:
            run_states.move(run, Run.State.ENDED, "run.ended", reason=_("There is nothing left to draft."))
        else:
            run_states.go_on(run)
    return True


def _plan(run: Run, form: Form[Any]) -> Progress:
    """A rework starts from the last draft that was handed in, unless those rows were accepted."""
    progress = Progress.plan(form)
    last = run.task.runs.filter(state=Run.State.SUBMITTED).first()
    if last and (run.kind.form == "prose" or run.occasion):
        progress.start_from(form, Progress.model_validate(last.progress).answers(form))
    return progress


def _progress_of(run: Run, form: Form[Any]) -> Progress:
    """Under a new plan, what was drafted is where it starts from, and the alarms that it raised stay owed."""
    earlier = Progress.model_validate(run.progress)
    if not earlier.pieces:
        return _plan(run, form)
    if not earlier.outdated:
        return earlier
    progress = earlier.planned_again(form)
    if answers := earlier.answers(form, unfinished_too=True):
        progress.start_from(form, answers)
    return progress


def _needs_a_new_plan(run: Run) -> bool:
    """Says whether the step was spent on going back to analysis."""
    if run.phase == Phase.ANALYSIS or (run.plan and run.plan.task_digest == task_digest(run.task)):
        return False
    step = run.step
    with transaction.atomic():
        if still_at(run, step):
            plans.plan_again(run, _("The task has changed."))
    return True


def take_step(run: Run, step: int) -> None:
    if run.state != Run.State.RUNNING or run.step != step:
        return
    snapshot = Snapshot(run.program)
    form = form_for(brief_for(run.task, snapshot, run))
    progress = Progress.plan(form) if run.phase == Phase.ANALYSIS else _progress_of(run, form)
    if _stand_by(run, form, progress) or _needs_a_new_plan(run):
        return
    if run.phase == Phase.ANALYSIS:
        analyse(run, form)
    elif progress.current:
        make_an_attempt(run, form, progress)
    elif run.canary_due:
        sit_canary(run, form, progress)
    else:
        _finish(run, form, progress, snapshot)
