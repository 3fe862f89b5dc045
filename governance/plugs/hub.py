from typing import Any

from agents.hub import status
from governance.queries.past import records_on
from governance.queries.status import ProgramStatus
from orprogram.programs.models import Program


def _status(program: Program) -> dict[str, Any]:
    return ProgramStatus(program, records_on(program, None)).as_json()


def plug_in() -> None:
    status.register(_status)
