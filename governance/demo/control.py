"""The manager caps what a model may spend, before any is connected."""

from collections.abc import Callable

from governance.demo.stage import Stage
from orprogram.programs.actions.programs import change_settings

SCENES: tuple[tuple[str, Callable[[Stage], None]], ...] = ()


def leave_waiting(stage: Stage) -> None:
    budgets = {"program_tokens": 50_000_000, "task_tokens": 2_000_000}
    change_settings(stage.program, actor=stage.by("manager"), values=budgets)
