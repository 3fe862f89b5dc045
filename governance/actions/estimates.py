"""A task's own three-point estimate. It moves the forecast, and no date of the plan."""

from django.db import transaction
from django.utils.translation import gettext as _

from governance.models.forecast import Estimate
from orprogram.errors import Refused
from orprogram.programs.access import Permission, require
from orprogram.programs.models import Actor
from orprogram.programs.writing import assign, lock, record, refuse_if_changed, validate
from orprogram.work.models import Task


@transaction.atomic
def set_estimate(
    task: Task, *, actor: Actor, optimistic: int, pessimistic: int, seen: int | None = None
) -> Estimate:
    require(actor, Permission.PLAN, lock(task).program, task.workstream)
    refuse_if_changed(task, seen)
    words = {"task": task.number, "days": task.duration_days, "status": task.get_status_display().lower()}
    if task.is_closed:
        raise Refused(_("%(task)s is %(status)s, so it needs no estimate.") % words)
    if not 0 <= optimistic <= task.duration_days:
        message = _("The optimistic estimate must be from 0 to the task's duration, %(days)d working days.")
        raise Refused(message % words, field="optimistic")
    if pessimistic < task.duration_days:
        message = _("The pessimistic estimate must be at least the task's duration, %(days)d working days.")
        raise Refused(message % words, field="pessimistic")
    estimate = Estimate.objects.filter(task=task).first() or Estimate(task=task)
    if changes := assign(estimate, {"optimistic": optimistic, "pessimistic": pessimistic}):
        validate(estimate).save()
        record(actor, "task.estimated", task, changes=changes)
    return estimate


@transaction.atomic
def clear_estimate(task: Task, *, actor: Actor, seen: int | None = None) -> None:
    require(actor, Permission.PLAN, lock(task).program, task.workstream)
    refuse_if_changed(task, seen)
    estimate = Estimate.objects.filter(task=task).first()
    if estimate is None:
        raise Refused(_("%(task)s has no estimate of its own.") % {"task": task.number})
    changes = assign(estimate, {"optimistic": None, "pessimistic": None})
    estimate.delete()
    record(actor, "task.estimate_cleared", task, changes=changes)
