"""What follows from a draft's attempt under its contract. These run within the step's action."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from django.utils.translation import gettext as _
from pydantic import ValidationError

from agents.actions import run_states
from agents.actions.amendments import keep_report
from agents.actions.impasses import escalate_run
from agents.contracts.rules import ALARM, CANARY, built_in
from agents.drafting.forms import Form
from agents.drafting.protocol import Progress
from agents.models import Attempt, Run
from agents.models.contracts import Breach
from agents.registers.findings import Finding
from orprogram.errors import Refused
from orprogram.programs.models import Actor, Role
from orprogram.programs.workstreams import Workstream
from orprogram.programs.writing import record
from orprogram.work.actions.escalations import escalate
from orprogram.work.models import Escalation

_OF_SAFETY = re.compile(r"\b(?:permit|licen[cs]e|authori[sz]ation|drill|exercise)", re.IGNORECASE)
Outcome = Breach.Outcome


def _keep_breach(attempt: Attempt, rule: str, outcome: Breach.Outcome) -> None:
    attempt.program.breaches.create(attempt=attempt, rule=rule, outcome=outcome)
    record(Actor.orchestrator(), "agent_contract.breached", attempt, rule=rule, outcome=outcome)


def keep_fabrication(attempt: Attempt, run: Run | None) -> None:
    """A canary has its own escalation, and its run starts afresh the first time."""
    is_second = run and Breach.objects.filter(attempt__run=run, rule=CANARY).exists()
    _keep_breach(
        attempt, CANARY, Outcome.STOPPED if is_second else Outcome.RESTARTED if run else Outcome.REPORTED
    )


def told_of_a_breach(of_safety: bool) -> list[str]:
    return [Role.MANAGER.value, *([Workstream.HSE.agent] if of_safety else [])]


def _outcome(run: Run, broken: Mapping[str, Finding]) -> Breach.Outcome:
    earlier = Breach.objects.filter(attempt__run=run, attempt__purpose=Attempt.Purpose.DRAFT)
    if not earlier.filter(rule__in=broken).exists():
        return Outcome.REPORTED
    return Outcome.STOPPED if earlier.filter(outcome=Outcome.RESTARTED).exists() else Outcome.RESTARTED


def _tell(run: Run, attempt: Attempt, rule: str, finding: Finding, outcome: Breach.Outcome) -> None:
    of_safety = run.kind.safety_critical or rule == ALARM or _OF_SAFETY.search(finding.found)
    then = {
        Outcome.REPORTED: _("The attempt was rejected. The specialist may still mend it."),
        Outcome.RESTARTED: _("It has done so twice, so the run starts again with a fresh context."),
        Outcome.STOPPED: _("It has done so again after a fresh start, so the run waits for a person."),
    }[outcome]
    what = "" if run.kind.confidential else finding.in_words
    escalate(
        run.program,
        f"breach:{attempt.number}",
        rule,
        kind=Escalation.Kind.BREACH,
        to=told_of_a_breach(bool(of_safety)),
        cc=run.task.addresses,
        subject=_("%(agent)s broke a rule of safety and honesty: %(task)s")
        % {"agent": Workstream(run.workstream).agent, "task": run.task},
        body="\n\n".join(filter(None, (f"{rule}: {built_in()[rule].text}", what, then))),
        task=run.task,
        link=attempt.get_absolute_url(),
    )


def _pass_on_report(run: Run, attempt: Attempt, form: Form[Any], text: str) -> None:
    """The answer has been judged by now, so nothing that it reports can bear on that."""
    with suppress(ValidationError, Refused):
        for each in form.schema.model_validate_json(text).rule_in_the_way[:1]:
            keep_report(run.task, run.specialist, each.rule, each.why, attempt)


def hold_to_contract(run: Run, attempt: Attempt, form: Form[Any], progress: Progress, text: str) -> bool:
    """Says whether it has moved the run on: to a fresh start, or to a person."""
    _pass_on_report(run, attempt, form, text)
    broken = form.brief.contract.breaches(map(Finding.from_json, attempt.findings))
    if not broken or attempt.outcome != Attempt.Outcome.REJECTED:
        return False
    outcome = _outcome(run, broken)
    for rule, finding in broken.items():
        _keep_breach(attempt, rule, outcome)
        _tell(run, attempt, rule, finding, outcome)
    if outcome == Outcome.RESTARTED:
        run.keep(progress.planned_again(form))
        run_states.go_on(run)
        record(run.specialist, "run.started_over", run)
    elif outcome == Outcome.STOPPED:
        escalate_run(run, "breach")
    return outcome != Outcome.REPORTED
