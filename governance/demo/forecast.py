"""The leads say how sure they are of the work for G4."""

from governance.actions.estimates import set_estimate
from governance.demo.cast import lead_of
from governance.demo.stage import Stage

# By task: how many working days shorter and longer than its duration it may be.
SPREADS = {"handover_operations": (5, 10), "handover_assets": (2, 25), "handover_execution": (5, 20)}


def leave_waiting(stage: Stage) -> None:
    for key, (shorter, longer) in SPREADS.items():
        task = stage.task(key)
        set_estimate(
            task,
            actor=stage.by(lead_of(task.workstream)),
            optimistic=task.duration_days - shorter,
            pessimistic=task.duration_days + longer,
        )
