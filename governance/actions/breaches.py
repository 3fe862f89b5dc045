"""A KPI that turns red opens one corrective action, which its owner closes by saying what was done."""

from django.db import transaction
from django.utils.translation import gettext as _

from governance.actions.kpis import row_of
from governance.kpis.breaches import spot_of
from governance.kpis.results import Reading, Scorecard
from governance.models.kpis import Breach
from governance.queries.breaches import breaches, what_is_due
from governance.queries.kpi_catalogue import Catalogue
from governance.queries.records import Records
from orprogram.errors import Refused
from orprogram.programs.access import members
from orprogram.programs.models import Actor, Program, Role, User
from orprogram.programs.workstreams import Priority, Workstream
from orprogram.programs.writing import lock, record, required
from orprogram.work.actions.follow_ups import drop_follow_up, finish_follow_up, open_follow_up
from orprogram.work.actions.inbox import notify
from orprogram.work.actions.planning import replan
from orprogram.work.actions.progress import require_worker
from orprogram.work.models import Task


def _owner(program: Program, workstream: str) -> User | None:
    """The workstream's lead, or else the manager."""
    people = list(members(program).order_by("pk"))
    leads = [each for each in people if each.role == Role.LEAD and workstream in each.workstreams]
    return next(
        (each.user for each in (*leads, *(each for each in people if each.role == Role.MANAGER))), None
    )


def _open(program: Program, reading: Reading, actor: Actor) -> None:
    kpi, today = row_of(program, reading.key), program.today()
    words = {"title": reading.title, "place": reading.place, "value": reading.shown, "day": today}
    words |= {"target": reading.target_shown, "basis": reading.basis}
    task = open_follow_up(
        program,
        actor=actor,
        key=f"{Task.CORRECTIVE}{breaches(program).count() + 1}",
        title=_("Corrective action: %(title)s (%(place)s)") % words,
        description=_(
            "On %(day)s this KPI was red at %(value)s, against a target of %(target)s. %(basis)s\n\n"
            "Find the cause, act on it, and say on the KPI's page what was done."
        )
        % words,
        link=kpi.get_absolute_url() + (f"?workstream={reading.workstream}" if reading.workstream else ""),
        workstream=reading.workstream or Workstream.GOVERNANCE,
        assignee=_owner(program, reading.workstream),
        deadline=program.calendar.add_days(today, program.policy.follow_up_days),
        priority=Priority.HIGH,
    )
    cause, place = spot_of(reading, Catalogue(program).metrics)
    Breach.objects.create(kpi=kpi, cause=cause, workstream=place, began_on=today, task=task)
    record(actor, "kpi.breached", kpi, of=reading.place, value=reading.value, task=task.number)
    notify(
        program,
        f"assignment:{task.number}",
        to=task.addresses,
        subject=str(task),
        body=f"{task.description}\n\n{_('It is due on %(day)s.') % {'day': task.deadline}}",
        priority=Priority.HIGH,
        task=task,
        link=task.link,
    )


def _set_end(breach: Breach, actor: Actor, action: str, *, over: bool) -> None:
    breach.ended_on = (breach.ended_on or breach.program.today()) if over else None
    breach.save(update_fields=["ended_on"])
    record(actor, action, breach.kpi, task=breach.task.number)


def answer_breaches(records: Records, scorecard: Scorecard) -> None:
    """Takes the lock only if there is something to do, and looks again under it."""
    if not what_is_due(records, scorecard):
        return
    with transaction.atomic():
        program, actor = lock(records.program), Actor.orchestrator()
        due = what_is_due(records, scorecard)
        for breach in due.recovered:
            _set_end(breach, actor, "kpi.recovered", over=True)
        for breach in due.relapsed:
            _set_end(breach, actor, "kpi.red_again", over=False)
        for breach in due.moot:
            _set_end(breach, actor, "kpi.breach_dropped", over=True)
            drop_follow_up(breach.task, actor=actor, note=_("Its KPI is no longer on the scorecard."))
        for reading in due.to_open:
            _open(program, reading, actor)
        if due.to_open:
            replan(program)


@transaction.atomic
def close_action(breach: Breach, *, actor: Actor, note: str) -> Breach:
    """The KPI may still be red. It opens no other action until it has recovered."""
    task = lock(lock(breach).task)
    require_worker(actor, task)
    if task.is_closed:
        raise Refused(_("%(task)s is closed already.") % {"task": task.number})
    breach.outcome = required(note, "note", _("Say what was done."))
    breach.save(update_fields=["outcome"])
    finish_follow_up(task, actor=actor, note=breach.outcome)
    record(actor, "kpi.action_closed", breach.kpi, task=task.number, note=breach.outcome)
    return breach
