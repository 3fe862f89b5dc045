"""How a task's state changes. These run within other actions, which have locked and authorised."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from orprogram import clock
from orprogram.programs.models import Actor
from orprogram.programs.writing import record
from orprogram.work.actions.escalations import end_escalations
from orprogram.work.actions.inbox import settle
from orprogram.work.models import Task, Transition


def save(task: Task) -> None:
    task.updated_at = clock.now()
    task.save()


def blocked_cause(task: Task) -> str:
    return f"blocked:{task.number}"


def overdue_cause(task: Task) -> str:
    return f"overdue:{task.number}"


def move(task: Task, status: str, *, actor: Actor, action: str, note: str = "", **details: Any) -> None:
    if task.blocked_at and status != Task.Status.BLOCKED:
        task.blocker, task.blocked_at = "", None
        end_escalations(task.program, blocked_cause(task), actor=actor, resolution=_("No longer blocked."))
    if status in Task.CLOSED and not task.is_closed:
        task.hold_reason = ""
        resolution = str(Task.Status(status).label)
        end_escalations(task.program, overdue_cause(task), actor=actor, resolution=resolution)
        settle(task.messages.filter(escalation=None), actor)
    if status == Task.Status.COMPLETED:
        task.progress, task.completed_at = 100, task.completed_at or clock.now()
    task.status = status
    save(task)
    Transition.objects.create(
        task=task, status=status, stale=task.stale, note=note, actor=actor, at=clock.now()
    )
    record(actor, action, task, status=status, note=note, **details)


def send_back(task: Task, *, actor: Actor, comments: str) -> None:
    """A reviewer wants the accepted result revised. It is stale until it is handed in again."""
    if comments not in task.review_comments:
        others = task.stale_reason.removeprefix(task.review_comments).strip()
        task.review_comments = f"{task.review_comments}\n{comments}".strip()
        task.stale_reason = f"{task.review_comments}\n{others}".strip()
        move(task, task.status, actor=actor, action="task.turned_stale", note=comments)


def set_stale(task: Task, *, actor: Actor, reasons: Sequence[str], waits: bool) -> None:
    """`reasons` are all that lineage has against the result. Only turning stale, or back, is logged."""
    reason, was_stale = "\n".join([task.review_comments, *reasons]).strip(), task.stale
    if (reason, waits) == (task.stale_reason, task.rework_waits):
        return
    task.stale_reason, task.rework_waits = reason, waits
    if task.stale == was_stale:
        save(task)
    elif task.stale:
        move(task, task.status, actor=actor, action="task.turned_stale", note=reason)
    else:
        note = _("What it rests on is current again.")
        move(task, task.status, actor=actor, action="task.no_longer_stale", note=note)


def hold(task: Task, *, actor: Actor, reason: str) -> None:
    """Only the first reason is logged: later ones follow the upstream tasks, which have their own events."""
    if not task.hold_reason:
        record(actor, "task.held", task, reason=reason)
    task.hold_reason = reason
    save(task)
