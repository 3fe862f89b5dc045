"""The scorecard as a command prints it."""

from typing import Any

from governance.kpis.results import Reading
from orprogram.formats.reports.model import Table
from orprogram.programs.command import table


def as_json(reading: Reading) -> dict[str, Any]:
    return reading.model_dump() | {"trend": reading.trend}


def as_text(block: Table) -> list[str]:
    return [
        block.title,
        table(block.columns, ([cell.text for cell in row] for row in block.rows), block.empty),
    ]
