"""No run waits for a person for ever, nor for the approval of a plan that no longer holds."""

from datetime import timedelta

from django.db import transaction
from django.utils.translation import gettext as _

from agents.actions.impasses import escalate_run
from agents.actions.plans import plan_again
from agents.models import Run
from agents.queries.done_when import task_digest
from agents.queries.drafting import runs
from orprogram import clock
from orprogram.programs.models import Program
from orprogram.programs.writing import lock

WAITS = (Run.State.WAITING, Run.State.PROPOSED)


def _is_outdated(run: Run) -> bool:
    return run.state == Run.State.PROPOSED and run.plans.latest("pk").task_digest != task_digest(run.task)


def _has_waited_too_long(run: Run) -> bool:
    limit = clock.now() - timedelta(days=run.program.policy.answer_days)
    if run.state not in WAITS or run.phases.filter(at__gt=limit).exists():
        return False
    # An RFI that passes its question on has a date of its own, and goes to the manager when it is late.
    passed_on = run.task.rfis.filter(occasion=run.question_key, answered_on=None, due_on__isnull=False)
    return not passed_on.filter(due_on__gt=limit.date()).exists()


def see_to_waits(program: Program) -> None:
    for run in runs(program).filter(state__in=WAITS):
        if _is_outdated(run) or _has_waited_too_long(run):
            with transaction.atomic():
                if _is_outdated(lock(run)):
                    plan_again(run, _("The task has changed."))
                elif _has_waited_too_long(run):
                    escalate_run(run, "unanswered", run.reason.splitlines())
