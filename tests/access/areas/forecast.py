"""The forecast, and the estimates of tasks."""

from governance.actions.estimates import set_estimate
from tests.access.lines import LEAD, MANAGEMENT, MEMBERS, delete, get, post

ESTIMATORS = MANAGEMENT | LEAD
ENDS = {"optimistic": 1, "pessimistic": 90}


def furnish(world):
    task = world.program.tasks.get(number=world.names["task"])
    set_estimate(task, actor=world.team.operations, optimistic=0, pessimistic=60)


PAGES = [
    get("forecast", MEMBERS, item="task:{task}", days=30),
    get("estimate", ESTIMATORS, "{task}"),
    post("estimate", ESTIMATORS, "{task}", **ENDS),
    post("estimate-clear", ESTIMATORS, "{task}"),
]

REST = [
    get("api:forecast", MEMBERS, what_if="{task}=30"),
    get("api:estimate-list", MEMBERS),
    post("api:task-estimate", ESTIMATORS, "{task}", **ENDS),
    delete("api:task-estimate", ESTIMATORS, "{task}"),
]
