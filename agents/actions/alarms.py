"""Raising and clearing alarms. These run within other actions, under the program's lock."""

from collections.abc import Iterable
from functools import cache, partial
from typing import Any

from django.utils.translation import gettext as _

from agents.models import Alarm, Register, Submission
from agents.queries.snapshot import Snapshot
from agents.registers.checking import check_table
from agents.registers.findings import Finding
from agents.registers.table import Table
from orprogram import clock
from orprogram.programs.models import Actor, Role
from orprogram.programs.workstreams import Workstream
from orprogram.programs.writing import record
from orprogram.work.actions.escalations import end_escalations, escalate
from orprogram.work.models import Escalation

REGULATORY = ("permits", "filings")


def _escalate(alarm: Alarm) -> None:
    register = alarm.register
    keepers = [keeper.agent for keeper in register.kind.keepers]
    if register.kind.safety_critical or register.type == "punch":
        kind, to, cc = Escalation.Kind.SAFETY, [Workstream.HSE.agent, Role.MANAGER.value], keepers
    elif register.type in REGULATORY:
        kind, cc = Escalation.Kind.REGULATORY, [Role.MANAGER.value]
        to = [Workstream.HSE.agent, Workstream.CONTRACTS.agent]
    else:
        kind, to, cc = Escalation.Kind.ALARM, [Role.MANAGER.value], keepers
    words = {"rule": alarm.rule, "register": register, "label": alarm.label}
    subject = _("%(register)s: %(label)s (%(rule)s)") if alarm.label else _("%(register)s (%(rule)s)")
    escalate(
        register.program,
        alarm.cause,
        kind=kind,
        to=to,
        cc=cc,
        subject=subject % words,
        body=str(alarm),
        link=register.get_absolute_url(),
    )


def _note(register: Register, findings: Iterable[Finding], table: Table[Any], **fields: Any) -> list[Alarm]:
    """Raise those that are new, and bring the others up to date."""
    known = {(alarm.rule, alarm.key): alarm for alarm in register.alarms.filter(cleared_at=None)}
    noted = []
    for finding in findings:
        alarm = known.get((finding.rule, finding.key))
        is_new = alarm is None
        if alarm is None:
            row = table.by_key.get(finding.key)
            alarm = known[finding.rule, finding.key] = Alarm(
                register=register,
                rule=finding.rule,
                key=finding.key,
                label=row.label if row else "",
                raised_at=clock.now(),
            )
        for name, value in fields.items():
            setattr(alarm, name, value)
        if "in_accepted" in fields or not alarm.in_accepted:
            alarm.finding = finding.as_json()
        alarm.save()
        if is_new:
            actor = Actor.orchestrator()
            record(actor, "alarm.raised", register, rule=alarm.rule, row=alarm.label, message=str(alarm))
            _escalate(alarm)
        noted.append(alarm)
    return noted


def report_alarms(
    submission: Submission, register: Register, findings: Iterable[Finding], table: Table[Any]
) -> None:
    """Whatever becomes of the submission, its bad news is heard."""
    _note(register, findings, table, submission=submission)


def _raised_by(submission: Submission, snapshot: Snapshot) -> set[tuple[str, str]]:
    table = snapshot.table(submission.type, submission.content_id)
    return {(each.rule, each.key) for each in check_table(table, snapshot.context).alarms}


def sync_alarms(register: Register, snapshot: Snapshot, *, actor: Actor) -> None:
    """Make the open alarms those of the accepted version today, and of any newer submission."""
    if register.accepted_id is None:
        return
    table = snapshot.context.registers[register.type]
    standing = _note(register, snapshot.alarms(register.type), table, in_accepted=True)
    steps, raised_by = snapshot.histories(register.type), cache(partial(_raised_by, snapshot=snapshot))
    for alarm in register.alarms.filter(cleared_at=None).exclude(pk__in=[each.pk for each in standing]):
        alarm.in_accepted = False
        unaccepted = alarm.submission if (alarm.submission_id or 0) > register.accepted_id else None
        # Verifying an item settles it in a file that was not accepted, too.
        if not unaccepted or (alarm.key in steps and (alarm.rule, alarm.key) not in raised_by(unaccepted)):
            alarm.cleared_at = clock.now()
            record(actor, "alarm.cleared", register, rule=alarm.rule, row=alarm.label)
            resolution = _("The accepted register no longer raises it.")
            end_escalations(register.program, alarm.cause, actor=actor, resolution=resolution)
        alarm.save()
    register.alarms_as_of = snapshot.alarm_inputs(register.type)
    register.save(update_fields=["alarms_as_of"])
