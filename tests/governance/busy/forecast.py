from governance.actions.estimates import set_estimate
from orprogram.work.models import Task


def furnish(team, payroll):
    for task in team.program.tasks.exclude(status__in=Task.CLOSED)[:3]:
        set_estimate(task, actor=team.manager, optimistic=0, pessimistic=task.duration_days + 5)
    return {}
