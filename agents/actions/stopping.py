"""Where a run stops: because its specialist says so, or at a limit. These run within a step's transaction."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.utils.translation import gettext as _

from agents.actions import run_states
from agents.actions.impasses import escalate_run
from agents.actions.plans import add_assumptions, assumes_too_much
from agents.actions.struggles import keep_struggle
from agents.drafting.brief import Assumption
from agents.drafting.forms import Form
from agents.drafting.plans import unstated
from agents.drafting.protocol import Piece, Progress, Step
from agents.models import Run
from orprogram import clock
from orprogram.llm.types import Fault, PassingFault, Reply

SECONDS_BEHIND_A_PERSON = 600


def _stopped_by_assumptions(run: Run, form: Form[Any], found: Sequence[Assumption]) -> bool:
    assumed = [*(form.brief.plan.assumptions if form.brief.plan else ()), *found]
    if too_many := assumes_too_much(run, len(assumed)):
        escalate_run(run, "assumptions", [f"{each.what}: {each.value}" for each in assumed])
    return too_many


def hold_for_assumptions(run: Run, form: Form[Any], found: Sequence[Assumption]) -> None:
    if not _stopped_by_assumptions(run, form, found):
        add_assumptions(run, form, found)


def hard_stop(run: Run, form: Form[Any], progress: Progress, piece: Piece, reply: Reply, step: Step) -> bool:
    """After each attempt that does not go to a person anyway. Says whether the run has gone to a person."""
    with run.tallying() as tally:
        failing = tally.failing_tool(reply.lookups, run.program.policy.tool_failures)
        repeats = step.outcome == "rejected" and tally.repeats([*piece.scope, piece.focus], reply.text)
    if failing:
        escalate_run(run, "tool", [f"{failing.tool!a:.80}: {failing.result!r:.300}"])
    elif repeats:
        escalate_run(run, "repeated")
    return bool(failing or repeats) or _stopped_by_assumptions(
        run, form, unstated(form, progress.answers(form))
    )


def stop_honestly(run: Run, step: Step) -> None:
    assert step.stop is not None
    alarms = (each.message for each in step.findings if each.kind == "alarm")
    lines = [*step.stop.lines, *(_("Alarm: %(alarm)s") % {"alarm": each} for each in alarms)]
    with run.tallying() as tally:
        tally.stops += 1
    if tally.stops > run.program.policy.honest_stops:
        escalate_run(run, "stops", lines)
    else:
        subject = {
            "stuck": _("The specialist is stuck on %(task)s"),
            "disagreed": _("Sources disagree on %(task)s"),
            "partial": _("Only a part of %(task)s is done"),
        }[step.stop.kind]
        lead_in = _(
            "The specialist, a model, has stopped, and nothing was handed in for approval. What has passed "
            "is on the run's page. Reply to this message, and it goes on with your answer."
        )
        run_states.ask(run, lead_in, lines, subject=subject % {"task": run.task.number})
    keep_struggle(run.task, run.specialist, step.stop.kind, lines, run.question, run)


def bear_fault(run: Run, fault: Fault) -> None:
    policy, faults = run.program.policy, run.faults
    run_states.back_off(run, fault)
    if not isinstance(fault, PassingFault) or run.faults == faults:
        return
    with run.tallying() as tally:
        if not faults:
            tally.loops.pop("faults", None)
        spent = tally.is_spent(
            "faults", clock.now(), policy.outage_faults, timedelta(hours=policy.outage_hours)
        )
    if spent:
        escalate_run(run, "outage", [str(fault)])
    else:
        run.save()


def check_again(run: Run) -> None:
    """Its sources moved while it was validated."""
    policy = run.program.policy
    with run.tallying() as tally:
        spent = tally.is_spent("recheck", clock.now(), policy.recheck_rounds, timedelta(policy.answer_days))
    if spent:
        escalate_run(run, "moving")
    else:
        run_states.go_on(run)


def wait_behind_a_person(run: Run) -> None:
    why, time = (
        _("Another version of the register awaits approval."),
        timedelta(run.program.policy.answer_days),
    )
    with run.tallying() as tally:
        spent = tally.is_spent(
            "behind", clock.now(), int(time.total_seconds()) // SECONDS_BEHIND_A_PERSON, time
        )
    if spent:
        escalate_run(run, "unanswered", [why])
    else:
        run_states.wait(run, SECONDS_BEHIND_A_PERSON, why)
