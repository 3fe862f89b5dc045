"""Tasks that are done on another record's page, and that this record opens and closes.

These run within that record's actions, which have locked and authorised.
"""

from datetime import date
from typing import Any

from django.utils.text import Truncator

from orprogram import clock
from orprogram.programs.access import workers
from orprogram.programs.models import Actor, Program, User
from orprogram.programs.workstreams import Priority, Workstream
from orprogram.work.actions import states
from orprogram.work.actions.planning import create_task
from orprogram.work.models import Task


def open_follow_up(
    program: Program,
    *,
    actor: Actor,
    title: str,
    description: str,
    link: str,
    workstream: str,
    deadline: date,
    assignee: User | None = None,
    priority: str = Priority.MEDIUM,
    key: str = "",
) -> Task:
    """It is under way at once. The caller tells its owner, and calls `replan` after the last of them."""
    named: dict[str, Any] = {"key": key} if key else {}
    return create_task(
        program,
        actor,
        title=Truncator(title).chars(300),
        description=description,
        type=Task.FOLLOW_UP,
        link=link,
        workstream=workstream if workstream in program.workstreams else Workstream.GOVERNANCE,
        assignee=assignee if assignee and workers(program).filter(user=assignee).exists() else None,
        priority=priority,
        deadline=deadline,
        duration_days=1,
        status=Task.Status.IN_PROGRESS,
        released_at=clock.now(),
        **named,
    )


def finish_follow_up(task: Task, *, actor: Actor, note: str) -> None:
    if not task.is_closed:
        states.move(task, Task.Status.COMPLETED, actor=actor, action="task.completed", note=note)


def drop_follow_up(task: Task, *, actor: Actor, note: str) -> None:
    if not task.is_closed:
        states.move(task, Task.Status.CANCELLED, actor=actor, action="task.cancelled", note=note)
