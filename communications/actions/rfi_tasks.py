"""An RFI's hold on its task. These run within its actions, which have locked and authorised.

Each RFI has one line of the task's blocker, and the task goes on when no line is left.
"""

from django.utils.translation import gettext as _

from communications.models.rfis import Rfi
from orprogram.programs.models import Actor
from orprogram.work.actions import states
from orprogram.work.actions.progress import block_task, unblock_task
from orprogram.work.models import Task


def can_be_blocked(task: Task) -> bool:
    return task.status in (Task.Status.PENDING, Task.Status.IN_PROGRESS, Task.Status.BLOCKED)


def _restate(task: Task, lines: list[str], actor: Actor) -> None:
    task.blocker = "\n".join(lines)
    states.move(task, Task.Status.BLOCKED, actor=actor, action="task.blocker_changed", note=task.blocker)


def hold_task(rfi: Rfi, actor: Actor) -> None:
    task = Task.objects.get(pk=rfi.task_id or 0)
    rfi.task, rfi.blocker = task, _("Waiting for the answer to %(number)s.") % {"number": rfi.number}
    rfi.save()
    if task.status == Task.Status.BLOCKED:
        _restate(task, [*task.blocker.splitlines(), rfi.blocker], actor)
    else:
        block_task(task, actor=actor, reason=rfi.blocker)


def release_task(rfi: Rfi, note: str) -> None:
    """The orchestrator does it, since whoever answers may have no say over the task."""
    if not (rfi.task and rfi.holds_its_task):
        return
    actor = Actor.orchestrator()
    if others := [line for line in rfi.task.blocker.splitlines() if line != rfi.blocker]:
        _restate(rfi.task, others, actor)
    else:
        unblock_task(rfi.task, actor=actor, note=note)
