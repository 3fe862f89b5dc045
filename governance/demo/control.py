from collections.abc import Callable

from governance.demo.stage import Stage

SCENES: tuple[tuple[str, Callable[[Stage], None]], ...] = ()


def leave_waiting(stage: Stage) -> None:
    pass
