"""The scorecard as blocks of a report."""

from governance.kpis.metrics import PROGRAM
from governance.kpis.results import Scorecard
from orprogram.formats.reports.model import Block, Table


def scorecard_table(scorecard: Scorecard, workstream: str = PROGRAM) -> Table:
    return Table(columns=[], rows=[])


def scorecard_blocks(scorecard: Scorecard) -> list[Block]:
    """The colours by workstream and perspective, and the program's KPIs."""
    return [scorecard_table(scorecard)]
