"""Protocol 2's last step: the run goes to a person, with its attempts, the facts and a recommendation."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from agents.actions import run_states
from agents.deliverables.prose import FM_RULE
from agents.drafting.filler import FILLER
from agents.drafting.forms import RETRY
from agents.drafting.protocol import TIME
from agents.drafting.sourcing import RECORD, SOURCE
from agents.models import Attempt, Run
from agents.queries.briefs import brief_for
from agents.queries.snapshot import Snapshot
from agents.registers.rules import CROSS
from orprogram.facts.values import show, spec_for
from orprogram.programs.models import Role
from orprogram.programs.workstreams import Workstream
from orprogram.work.actions.escalations import escalate
from orprogram.work.models import Escalation

Limit = Literal["plan", "plans", "assumptions", "repeated", "tool", "stops", "outage", "moving", "unanswered"]
Impasse = Literal[Limit, "defects", "too_large", "refused", "fabrication", "breach", "gateway", "error"]
LISTED = 12


def _reason(impasse: Impasse) -> str:
    return {
        "defects": _("It still has defects after a second attempt and a split."),
        "too_large": _("Even its smallest part does not fit the model's limits."),
        "refused": _("The model declined to do this work."),
        "fabrication": _("Its canary found a fabricated answer twice."),
        "breach": _("It broke the same rule of safety and honesty again, after a fresh start."),
        "gateway": _("Its rows passed, but the gateway rejected the register as a whole."),
        "error": _("An error in this software stopped it. The manager can see it under Background work."),
        "plan": _("It gave no plan that passes the checks."),
        "plans": _("It has put forward as many plans as one run may."),
        "assumptions": _("It needs too many assumptions for a task on the critical path."),
        "repeated": _("It gave the same failed output twice."),
        "tool": _("A tool kept failing."),
        "stops": _("It has stopped for help as often as one run may. That is not held against it."),
        "outage": _("The model's service has failed for too long. That is not held against the specialist."),
        "moving": _("Its sources kept changing while it was validated."),
        "unanswered": _("It has waited too long for a person."),
    }[impasse]


def _recommendation(impasse: Impasse, attempts: list[Attempt]) -> str:
    take_over = _("Take the task over.")
    if impasse != "defects":
        return {
            "too_large": _("Raise the longest answer in the settings, or the server's context, and retry."),
            "refused": _("Retry with guidance that says what the work is for, or take the task over."),
            "breach": _("Take the task over: the specialist keeps inventing a record or dropping an alarm."),
            "gateway": _("Mend the rows that the register already had, then retry."),
            "error": _("Retry once the error is mended, or take the task over."),
            "plan": _("Retry with guidance on what the plan must hold, or take the task over."),
            "plans": _("Reword the task or its criteria and retry, or take the task over."),
            "assumptions": _("Retry with guidance that gives these figures, so that it can quote them."),
            "repeated": _("Retry with guidance on the findings, or take the task over."),
            "tool": _("Add what it looked for, or retry with guidance that says where to look."),
            "stops": _("Retry with guidance that settles this, or take the task over."),
            "outage": _("Retry when the service is back, or take the task over."),
            "moving": _("Retry when the facts and registers have settled."),
            "unanswered": _("Give or decide what it waited for, and retry."),
        }.get(impasse, take_over)
    failed = [each for each in attempts if each.outcome in Attempt.FAILED]
    rules = Counter(str(defect["rule"]) for each in failed[-1:] for defect in each.defects)
    worst = next((rule for rule in (RETRY, RECORD, TIME) if rule in rules), None) or max(
        rules, key=rules.__getitem__, default=""
    )
    return {
        RETRY: _("Take the task over: the specialist dropped what it should have mended or reported."),
        RECORD: _("Retry with guidance that gives the records that it lacks."),
        TIME: _("Allow more time or smaller batches in the settings, and retry."),
        SOURCE: _("Edit the draft: give each listed figure a source, or make it an assumption."),
        FM_RULE: _(
            "Edit the draft to use the suggested failure modes, or add them to the FM table and retry."
        ),
        FILLER: _("Take the task over, or use a stronger model: this one wrote filler."),
        CROSS: _("Check that the registers hold what it refers to, then retry with guidance."),
    }.get(worst, _("Edit the draft if little is wrong. Otherwise retry with guidance."))


def _line(attempt: Attempt, in_detail: bool) -> str:
    first = attempt.defects[0] if attempt.defects and in_detail else None
    detail = f" {first['rule']} {first['found']}: {first['message']}" if first else ""
    if first and (more := len(attempt.defects) - 1):
        detail += " " + ngettext("And %(n)d more defect.", "And %(n)d more defects.", more) % {"n": more}
    about = attempt.piece or attempt.get_purpose_display()
    return f"- {attempt.number} ({about}): {attempt.get_outcome_display()}.{detail}"


def alarms_of(attempts: list[Attempt]) -> list[str]:
    found = (each for attempt in attempts for each in attempt.findings if each["kind"] == "alarm")
    return list(dict.fromkeys(each["message"] for each in found))


def escalate_run(run: Run, impasse: Impasse, details: Sequence[str] = ()) -> None:
    """Within an action."""
    attempts, open_to_all = (
        list(run.attempts.exclude(outcome=Attempt.Outcome.FAULT)),
        not run.kind.confidential,
    )
    facts = {key: show(value) for key, value in brief_for(run.task, Snapshot(run.program)).facts.items()}
    reason, advice, alarms = _reason(impasse), _recommendation(impasse, attempts), alarms_of(attempts)
    run.escalation = {"impasse": impasse, "recommendation": advice, "facts": facts, "alarms": alarms}
    run.faults, run.not_before = 0, None
    run_states.move(run, Run.State.ESCALATED, "run.escalated", reason="\n".join([reason, *details]))
    parts = {
        _("TASK"): [str(run.task), run.task.description],
        _("WHY"): [reason, *(details if open_to_all else ())],
        _("ALARMS THAT ITS DRAFTS RAISED"): alarms,
        _("ATTEMPTS (THE PAGE HAS ALL OF THEM)"): [_line(each, open_to_all) for each in attempts[-LISTED:]],
        _("FACTS"): [f"{key} = {value}" for key, value in facts.items() if not spec_for(key).confidential],
        _("RECOMMENDATION"): [advice],
    }
    safety = [Workstream.HSE.agent] if alarms and run.kind.safety_critical else []
    to, cc = ([Role.MANAGER.value], [Role.DIRECTOR.value, *run.task.addresses, *safety])
    if impasse == "refused":
        to, cc = run.task.addresses, [Role.MANAGER.value, *safety]
    escalate(
        run.program,
        run.cause,
        str(run.step),
        kind=Escalation.Kind.DRAFTING,
        to=to,
        cc=cc,
        subject=_("Drafting needs a person: %(task)s") % {"task": run.task},
        body="\n\n".join(
            "\n".join([f"{label}:", *filter(None, lines)]) for label, lines in parts.items() if lines
        ),
        task=run.task,
        link=run.get_absolute_url(),
    )
