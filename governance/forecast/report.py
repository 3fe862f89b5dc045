"""The forecast as blocks of a report."""

from governance.forecast.results import Forecast
from orprogram.formats.reports.model import Block, Table


def forecast_table(forecast: Forecast) -> Table:
    return Table(columns=[], rows=[])


def forecast_blocks(forecast: Forecast) -> list[Block]:
    """Each gate's dates, what drives them, and the assumptions."""
    return [forecast_table(forecast)]
