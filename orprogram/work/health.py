"""Green, amber and red for a task, a workstream and a program."""

from collections.abc import Iterable, Sequence
from datetime import date
from decimal import Decimal

from django.db import models
from django.utils.translation import gettext_lazy as _

from orprogram.programs.models import Program
from orprogram.programs.policy import Policy
from orprogram.programs.workstreams import Priority
from orprogram.work.models import Task


class Health(models.TextChoices):
    GREEN = "green", _("Green")
    AMBER = "amber", _("Amber")
    RED = "red", _("Red")

    @property
    def tone(self) -> str:
        return {"green": "good", "amber": "warn", "red": "bad"}[self.value]


def days_late(task: Task, today: date) -> int:
    return 0 if task.is_closed else max((today - task.due_date).days, 0)


def days_blocked(task: Task, program: Program) -> int | None:
    return (program.today() - program.day_of(task.blocked_at)).days if task.blocked_at else None


def task_health(task: Task, program: Program, policy: Policy) -> Health:
    late, blocked = days_late(task, program.today()), days_blocked(task, program)
    if late > policy.task_late_days or (blocked is not None and blocked >= policy.task_blocked_days):
        return Health.RED
    return Health.AMBER if late or blocked is not None or task.stale else Health.GREEN


def work_due(tasks: Iterable[Task], today: date) -> list[Task]:
    live = (task for task in tasks if task.status != Task.Status.CANCELLED and not task.is_corrective)
    return [task for task in live if task.due_date < today]


def workstream_health(tasks: Sequence[Task], program: Program, policy: Policy) -> Health | None:
    """None where the workstream has no tasks."""
    live = [task for task in tasks if task.status != Task.Status.CANCELLED and not task.is_corrective]
    if not live:
        return None
    due = work_due(live, program.today())
    done = Decimal(100 * sum(task.is_done for task in due)) / len(due) if due else Decimal(100)
    critical = (task for task in live if task.priority == Priority.CRITICAL)
    if done < policy.workstream_amber or any(
        task_health(each, program, policy) == Health.RED for each in critical
    ):
        return Health.RED
    return Health.AMBER if done < policy.workstream_green else Health.GREEN


def program_health(workstreams: Iterable[Health | None]) -> Health:
    colours = list(workstreams)
    if colours.count(Health.RED) >= 2:
        return Health.RED
    return Health.AMBER if Health.RED in colours or colours.count(Health.AMBER) >= 3 else Health.GREEN


def index_health(index: Decimal, policy: Policy) -> Health:
    """For SPI and CPI."""
    if index < policy.index_floor:
        return Health.RED
    return Health.AMBER if index <= policy.index_green else Health.GREEN
