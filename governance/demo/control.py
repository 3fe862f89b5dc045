"""The manager caps what a model may spend, before any is connected."""

from governance.demo.stage import Stage
from orprogram.programs.actions.programs import change_settings


def leave_waiting(stage: Stage) -> None:
    budgets = {"program_tokens": 50_000_000, "task_tokens": 2_000_000}
    change_settings(stage.program, actor=stage.by("manager"), values=budgets)
