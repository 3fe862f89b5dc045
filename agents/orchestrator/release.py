"""A task is released only when all that it builds on has passed the gateway."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from agents.actions.acceptance import complete
from agents.models import Standing
from agents.orchestrator.assignment import assignment_text, input_package
from agents.queries.production import form_of
from agents.queries.snapshot import Snapshot
from orprogram import clock
from orprogram.facts.lineage.following import follow
from orprogram.programs.models import Actor, Program
from orprogram.programs.writing import lock
from orprogram.work.actions import states
from orprogram.work.actions.inbox import notify
from orprogram.work.models import Task
from orprogram.work.queries.tasks import tasks_with_upstream


def _holds(upstream: Sequence[Task], turned_down: set[int]) -> Iterator[str]:
    for task in upstream:
        words = {"task": task}
        if task.stale:
            yield _("%(task)s is stale, and awaits revision.") % words
        elif task.status == Task.Status.REVIEW:
            yield _("%(task)s is waiting for approval.") % words
        elif task.pk in turned_down and task.status != Task.Status.COMPLETED:
            yield _("%(task)s was rejected, and awaits revision.") % words
        elif task.status != Task.Status.COMPLETED:
            yield _("%(task)s is not yet completed.") % words


def _holds_by_task(program: Program) -> Iterator[tuple[Task, list[Task], str]]:
    """Each task that has not been released, with what it builds on and why it is held."""
    rejected = program.submissions.filter(standing__state__in=Standing.TURNED_DOWN)
    turned_down = set(rejected.values_list("task", flat=True))
    for task, upstream in tasks_with_upstream(program):
        if task.status == Task.Status.PENDING:
            yield task, upstream, "\n".join(_holds(upstream, turned_down))


def _release(task: Task, upstream: Sequence[Task], snapshot: Snapshot, actor: Actor) -> None:
    package: dict[str, Any] = input_package(task, upstream, snapshot)
    task.released_at, task.hold_reason, task.input_package = clock.now(), "", package
    verified = [each["task_id"] for each in package["dependencies"]]
    states.move(task, Task.Status.IN_PROGRESS, actor=actor, action="task.released", verified=verified)

    register = snapshot.registers.get(task.type)
    if form_of(task) == "milestone":
        states.move(task, Task.Status.COMPLETED, actor=actor, action="task.completed")
    elif register and register.accepted and register.accepted.task_id == task.pk:
        complete(task, register.accepted, actor=actor)
        follow(snapshot.program, actor=actor)
        task.refresh_from_db()
    else:
        notify(
            snapshot.program,
            f"assignment:{task.number}",
            to=task.addresses,
            subject=_("Task Assignment - %(title)s") % {"title": task.title},
            body=assignment_text(task, package),
            priority=task.priority,
            task=task,
            link=task.get_absolute_url(),
            tags=["assignment"],
            requires_action=True,
        )


def release_tasks(program: Program) -> None:
    if all(why and why == task.hold_reason for task, _upstream, why in _holds_by_task(program)):
        return
    with transaction.atomic():
        snapshot, actor = Snapshot(lock(program)), Actor.orchestrator()
        for task, upstream, why in _holds_by_task(program):
            if not why:
                _release(task, upstream, snapshot, actor)
            elif why != task.hold_reason:
                states.hold(task, actor=actor, reason=why)
