from datetime import date

from governance.kpis.results import Scorecard
from governance.queries.records import Records
from orprogram.formats.reports.model import TrendChart
from orprogram.programs.models import Program


def scorecard_of(records: Records) -> Scorecard:
    return Scorecard(as_of=records.today)


def scorecard_on(program: Program, day: date) -> Scorecard | None:
    """The latest snapshot up to that day."""
    return None


def s_curve(records: Records) -> TrendChart:
    return TrendChart(title="", days=[], curves=[])
