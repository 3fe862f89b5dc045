"""The steps of a run that ask the model: its plan, an attempt and a canary."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from agents.actions import canaries, plans, run_states, stopping
from agents.actions.consulting import Exchange, consult, keep
from agents.actions.holding_to_contract import hold_to_contract
from agents.actions.impasses import escalate_run
from agents.canaries.scores import Score
from agents.drafting import prompts
from agents.drafting.catalogue import form_for
from agents.drafting.forms import Form
from agents.drafting.phases import Phase
from agents.drafting.plan_prompt import request_for_plan
from agents.drafting.plans import judge
from agents.drafting.protocol import Progress
from agents.models import Attempt, Run
from agents.orchestrator.drafting import why_overtaken
from agents.queries.briefs import brief_for, library_for
from agents.queries.done_when import criteria_of, task_digest
from agents.queries.snapshot import Snapshot
from agents.queries.tools import tools_for
from orprogram.programs.writing import lock, record
from orprogram.work.actions import states
from orprogram.work.actions.inbox import notify


def still_at(run: Run, step: int) -> bool:
    """Takes the lock. While the model worked, a person may have taken the task over."""
    if lock(run).state != Run.State.RUNNING or run.step != step:
        return False
    if why := why_overtaken(run):
        run_states.move(run, Run.State.ENDED, "run.ended", reason=why)
    return not why


def _was_kept_back(run: Run, step: int, exchange: Exchange) -> bool:
    """By a pause, a budget or the breaker. Nothing was sent, so there is no attempt to keep."""
    if exchange.unsent and exchange.fault:
        with transaction.atomic():
            if still_at(run, step):
                run_states.back_off(run, exchange.fault)
    return exchange.unsent


def _report_halfway(run: Run, progress: Progress) -> None:
    done = [unit for piece in progress.pieces if piece.done for unit in piece.scope]
    task, words = run.task, {"task": run.task, "percent": run.percent}
    sent = notify(
        run.program,
        f"halfway:{run.number}",
        to=task.addresses,
        subject=_("Checkpoint at %(percent)s%%: %(task)s") % words,
        body=_("Its specialist is under enhanced monitoring. These have passed the checks: %(done)s.")
        % {"done": ", ".join(dict.fromkeys(done))},
        task=task,
        link=run.get_absolute_url(),
    )
    if sent and not task.is_closed and task.progress < run.percent:
        changes, task.progress = {"progress": [task.progress, run.percent]}, run.percent
        states.save(task)
        record(run.specialist, "task.progress_recorded", task, changes=changes)


def analyse(run: Run, form: Form[Any]) -> None:
    step, task, digest = run.step, run.task, task_digest(run.task)
    if approved := plans.plan_of_returned_draft(run, form):
        with transaction.atomic():
            if still_at(run, step):
                plans.go_on_under(run, approved)
        return
    request = request_for_plan(form, criteria_of(task), run.counts.plan_findings)
    exchange = consult(run.program, request, workstream=run.workstream, task=task)
    if _was_kept_back(run, step, exchange):
        return
    judged = judge(form, exchange.reply)
    with transaction.atomic():
        counts = still_at(run, step)
        is_current = task_digest(run.task) == digest
        attempt = keep(
            run.program,
            exchange,
            workstream=run.workstream,
            purpose=Attempt.Purpose.PLAN,
            outcome=judged.outcome if counts and is_current else Attempt.Outcome.DISCARDED,
            prompt_version=prompts.version_of(form.brief),
            contract_version=form.brief.contract.version,
            findings=() if exchange.fault else judged.findings,
            task=task,
            confidential=form.brief.kind.confidential,
        )
        if not counts:
            return
        if exchange.fault:
            stopping.bear_fault(run, exchange.fault)
        elif is_current:
            plans.take_plan(run, form, judged, attempt, exchange.reply.text)
        else:
            run_states.go_on(run)


def make_an_attempt(run: Run, form: Form[Any], progress: Progress) -> None:
    step, brief, piece = run.step, form.brief, progress.current
    assert piece is not None
    label, stage = piece.label, piece.stage
    request = prompts.request_for(form, progress, tools_for(brief, library_for(run.task)))
    exchange = consult(run.program, request, workstream=run.workstream, task=run.task)
    if _was_kept_back(run, step, exchange):
        return
    taken = None if exchange.fault else progress.take(form, exchange.reply, exchange.seconds)
    with transaction.atomic():
        counts = still_at(run, step)
        attempt = keep(
            run.program,
            exchange,
            workstream=run.workstream,
            purpose=Attempt.Purpose.DRAFT,
            outcome=taken.outcome if taken and counts else Attempt.Outcome.DISCARDED,
            prompt_version=prompts.version_of(brief),
            findings=taken.findings if taken else (),
            run=run,
            piece=label,
            stage=stage,
            contract_version=brief.contract.version,
            confidential=brief.kind.confidential,
        )
        if not counts:
            return
        if exchange.fault:
            stopping.bear_fault(run, exchange.fault)
            return
        assert taken is not None
        run.keep(progress)
        run_states.enter(run, Phase.EXECUTION)
        if hold_to_contract(run, attempt, form, progress, exchange.reply.text):
            return
        if taken.impasse:
            escalate_run(run, taken.impasse)
        elif taken.stop:
            stopping.stop_honestly(run, taken)
        elif taken.questions:
            run.questions_asked += 1
            lead_in = _(
                "The specialist, a model, cannot go on without these records. Reply to this message. "
                "Your answer is given to the model, and the draft may quote it."
            )
            run_states.ask(run, lead_in, taken.questions)
        elif not stopping.hard_stop(run, form, progress, piece, exchange.reply, taken):
            run_states.go_on(run)
            if brief.self_audit and progress.is_halfway:
                _report_halfway(run, progress)


def sit_canary(run: Run, form: Form[Any], progress: Progress) -> None:
    step, program = run.step, run.program
    examination = canaries.examination_of(
        form, progress.answers(form), canaries.turn_of(program, run.workstream)
    )
    exchange = examination and consult(
        program,
        canaries.request_of(examination, program, run.workstream),
        workstream=run.workstream,
        task=run.task,
    )
    with transaction.atomic():
        counts = still_at(run, step)
        canary = (
            examination
            and exchange
            and canaries.keep_canary(program, run.workstream, examination, exchange, run)
        )
        if not counts:
            return
        if exchange and exchange.fault:
            stopping.bear_fault(run, exchange.fault)
        elif not canary or canary.score != Score.FABRICATION_DETECTED:
            run.canary_due = False
            run_states.go_on(run)
        elif run.canaries.filter(score=canary.score).count() > 1:
            escalate_run(run, "fabrication")
        else:
            # The whole task is done again, under enhanced monitoring, and then gets another canary.
            run.keep(progress.planned_again(form_for(brief_for(run.task, Snapshot(program), run))))
            run_states.enter(run, Phase.EXECUTION, _("Its canary found a fabricated answer."))
            run_states.go_on(run)
            record(run.specialist, "run.started_over", run)
