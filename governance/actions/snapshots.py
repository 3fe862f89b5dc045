from orprogram.programs.models import Program


def take_snapshot(program: Program) -> None:
    """Today's, unless it is there."""
