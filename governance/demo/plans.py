"""A lead says when the handover of the assets is done."""

from agents.actions.done_when import set_criteria
from agents.queries.done_when import criteria_of
from governance.demo.cast import lead_of
from governance.demo.stage import Stage

ADDED = (
    "Each class A item is named with the planner who takes it over.",
    "Every open warranty claim has an owner after handover.",
)


def leave_waiting(stage: Stage) -> None:
    task = stage.task("handover_assets")
    set_criteria(task, actor=stage.by(lead_of(task.workstream)), criteria=[*criteria_of(task), *ADDED])
