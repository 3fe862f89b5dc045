"""What follows from a draft's attempt under its contract. It runs within the step's action."""

from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from agents.actions import run_states
from agents.actions.amendments import keep_report
from agents.actions.breaches import breached_in, escalate_breaches
from agents.actions.impasses import escalate_run
from agents.drafting.forms import Form
from agents.drafting.protocol import Progress
from agents.models import Attempt, Run
from agents.models.contracts import Breach
from orprogram.errors import Refused
from orprogram.programs.writing import record

Outcome = Breach.Outcome


def _outcome(run: Run, rules: list[str]) -> Breach.Outcome:
    earlier = Breach.objects.filter(attempt__run=run, attempt__purpose=Attempt.Purpose.DRAFT)
    if not earlier.filter(rule__in=rules).exists():
        return Outcome.REPORTED
    return Outcome.STOPPED if earlier.filter(outcome=Outcome.RESTARTED).exists() else Outcome.RESTARTED


def _pass_on_report(run: Run, attempt: Attempt, form: Form[Any], text: str) -> None:
    """The answer has been judged by now, so nothing that it reports can bear on that."""
    with suppress(ValidationError, Refused):
        for each in form.schema.model_validate_json(text).rule_in_the_way[:1]:
            keep_report(run.task, run.specialist, each.rule, each.why, attempt)


def hold_to_contract(run: Run, attempt: Attempt, form: Form[Any], progress: Progress, text: str) -> bool:
    """Says whether it has moved the run on: to a fresh start, or to a person."""
    _pass_on_report(run, attempt, form, text)
    if not (broken := breached_in(attempt)):
        return False
    outcome = _outcome(run, list(broken))
    escalate_breaches(attempt, run.task, outcome)
    if outcome == Outcome.RESTARTED:
        run.keep(progress.planned_again(form))
        run_states.go_on(run)
        record(run.specialist, "run.started_over", run)
    elif outcome == Outcome.STOPPED:
        escalate_run(run, "breach")
    return outcome != Outcome.REPORTED
