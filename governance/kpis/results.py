"""A scorecard as it was read. Pages, REST, reports and gate packages all show this."""

from datetime import date
from decimal import Decimal

from pydantic import BaseModel, ConfigDict

from governance.kpis.metrics import PROGRAM, Better
from orprogram.work.health import Health


class Reading(BaseModel):
    model_config = ConfigDict(frozen=True)

    key: str
    title: str
    group: str
    workstream: str = PROGRAM
    # Both are None where there is no data.
    value: Decimal | None
    health: Health | None
    unit: str
    better: Better
    target: Decimal
    limit: Decimal
    basis: str = ""
    link: str = ""


class Scorecard(BaseModel):
    model_config = ConfigDict(frozen=True)

    as_of: date
    # The balanced scorecard, for the program and for each workstream.
    readings: tuple[Reading, ...] = ()
    # How well the program is run.
    criteria: tuple[Reading, ...] = ()

    def of(self, workstream: str = PROGRAM) -> list[Reading]:
        return [each for each in self.readings if each.workstream == workstream]

    @property
    def summary(self) -> dict[str, int]:
        """How many of the program's KPIs have each colour."""
        colours = [each.health for each in self.of()]
        return {each.value: colours.count(each) for each in Health} | {"no_data": colours.count(None)}
