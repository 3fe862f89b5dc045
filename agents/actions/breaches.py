"""A breach of tier 0 is recorded, and a person is told at once. These run within the attempt's action."""

import re
from collections.abc import Mapping

from django.utils.translation import gettext as _

from agents.contracts.rules import ALARM, CANARY, built_in
from agents.contracts.terms import Terms
from agents.deliverables.types import deliverable_type
from agents.models import Attempt, Run
from agents.models.contracts import Breach
from agents.registers.findings import Finding
from orprogram.programs.models import Actor, Role
from orprogram.programs.workstreams import Workstream
from orprogram.programs.writing import record
from orprogram.work.actions.escalations import escalate
from orprogram.work.models import Escalation, Task

_OF_SAFETY = re.compile(r"\b(?:permit|licen[cs]e|authori[sz]ation|drill|exercise)", re.IGNORECASE)
Outcome = Breach.Outcome


def _keep_breach(attempt: Attempt, rule: str, outcome: Breach.Outcome) -> None:
    attempt.program.breaches.create(attempt=attempt, rule=rule, outcome=outcome)
    record(Actor.orchestrator(), "agent_contract.breached", attempt, rule=rule, outcome=outcome)


def keep_fabrication(attempt: Attempt, run: Run | None) -> None:
    """A canary has its own escalation, and its run starts afresh the first time."""
    outcome = Outcome.RESTARTED if run else Outcome.REPORTED
    is_second = run and Breach.objects.filter(attempt__run=run, rule=CANARY).exists()
    _keep_breach(attempt, CANARY, Outcome.STOPPED if is_second else outcome)


def told_of_a_breach(of_safety: bool) -> list[str]:
    return [Role.MANAGER.value, *([Workstream.HSE.agent] if of_safety else [])]


def breached_in(attempt: Attempt) -> Mapping[str, Finding]:
    """No version changes tier 0."""
    if attempt.outcome != Attempt.Outcome.REJECTED:
        return {}
    return Terms().breaches(map(Finding.from_json, attempt.findings))


def escalate_breaches(
    attempt: Attempt, task: Task | None, outcome: Breach.Outcome = Outcome.REPORTED
) -> None:
    then = {
        Outcome.REPORTED: _("The answer was rejected. The specialist may still mend it."),
        Outcome.RESTARTED: _("It has done so twice, so the run starts again with a fresh context."),
        Outcome.STOPPED: _("It has done so again after a fresh start, so the run waits for a person."),
    }[outcome]
    for rule, finding in breached_in(attempt).items():
        _keep_breach(attempt, rule, outcome)
        is_critical = task and task.type and deliverable_type(task.type).safety_critical
        subject = _("%(agent)s broke a rule of safety and honesty") % {
            "agent": Workstream(attempt.workstream).agent
        }
        what = "" if attempt.confidential else finding.in_words
        escalate(
            attempt.program,
            f"breach:{attempt.number}",
            rule,
            kind=Escalation.Kind.BREACH,
            to=told_of_a_breach(bool(is_critical or rule == ALARM or _OF_SAFETY.search(finding.found))),
            cc=task.addresses if task else [],
            subject=f"{subject}: {task or attempt}",
            body="\n\n".join(filter(None, (f"{rule}: {built_in()[rule].text}", what, then))),
            task=task,
            link=attempt.get_absolute_url(),
        )
