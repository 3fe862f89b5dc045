"""Sierra Verde's fictional stakeholders, and what they are told."""

from collections.abc import Callable

from communications.actions.stakeholder_import import import_stakeholders
from governance.demo.sample import SAMPLES
from governance.demo.stage import Stage


def _load_the_register(stage: Stage) -> None:
    data = SAMPLES.joinpath("sierra-verde/stakeholders.csv").read_bytes()
    import_stakeholders(stage.program, actor=stage.by("manager"), data=data, filename="stakeholders.csv")


SCENES: list[tuple[str, Callable[[Stage], None]]] = [("2025-03-03", _load_the_register)]


def leave_waiting(stage: Stage) -> None:
    pass
