"""Watch items: a gate's tasks that someone keeps an eye on."""

from django.db import transaction
from django.utils.translation import gettext as _

from communications.money import names_money
from governance.actions.criteria import require_not_passed
from governance.models.cycle import Watch
from orprogram.errors import NotFound, Refused
from orprogram.programs.access import Permission, require
from orprogram.programs.models import Actor, Gate
from orprogram.programs.writing import lock, record, refuse_if_changed, validate
from orprogram.work.models import Task


def task_to_watch(gate: Gate, number: str, *, actor: Actor) -> Task:
    require(actor, Permission.PLAN, gate.program)
    if (task := gate.tasks.exclude(type=Task.GATE_PACKAGE).filter(number__iexact=number).first()) is None:
        raise NotFound(_("%(gate)s has no task “%(task)s”.") % {"gate": gate.code, "task": number})
    require(actor, Permission.PLAN, gate.program, task.workstream)
    require_not_passed(gate)
    return task


@transaction.atomic
def watch_task(gate: Gate, number: str, *, actor: Actor, note: str, seen: int | None = None) -> Task:
    """Open to the manager and the task's lead. An empty note takes the flag away."""
    task, note = task_to_watch(lock(gate), number, actor=actor), " ".join(note.split())
    refuse_if_changed(task, seen)
    watch = Watch.objects.filter(task=task).first() or Watch(task=task)
    if note and task.is_closed and not task.stale:
        raise Refused(_("%(task)s is closed, so there is nothing to watch.") % {"task": task.number})
    if names_money(note):
        raise Refused(_("This names an amount of money, and every member reads the note."), field="note")
    if note == watch.note:
        return task
    changes = {"watch_note": [watch.note, note]}
    if note:
        watch.note, watch.actor, watch.flagged_on = note, actor, gate.program.today()
        validate(watch).save()
    else:
        watch.delete()
    record(actor, "task.watched" if note else "task.no_longer_watched", task, changes=changes)
    return task
