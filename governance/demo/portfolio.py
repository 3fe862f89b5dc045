"""Salar Blanco waits for two things from Sierra Verde. One of them is at risk."""

from governance.actions.dependencies import add_dependency
from governance.demo.second_program import stage_of
from governance.demo.stage import Stage


def leave_waiting(stage: Stage) -> None:
    second = stage_of(stage).program
    for waiting, awaited, note in (
        (
            "G2",
            "G3",
            "Our commissioning plan is written by Sierra Verde's start-up team, once they are free.",
        ),
        ("G3", stage.task("lessons_learned").number, "The pre-start reviews use Sierra Verde's lessons."),
    ):
        add_dependency(
            second,
            actor=stage.by("manager"),
            waiting=waiting,
            on_program=stage.program.code,
            awaited=awaited,
            note=note,
        )
