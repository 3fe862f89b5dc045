"""A scorecard as it was read. Pages, REST, reports and gate packages all show this."""

from collections.abc import Iterable
from datetime import date
from decimal import Decimal
from typing import Literal

from django.utils.translation import gettext as _
from pydantic import BaseModel, ConfigDict

from governance.kpis.metrics import PROGRAM, Better, Domain, Perspective
from orprogram.formats.reports.model import Tone
from orprogram.programs.workstreams import Workstream
from orprogram.work.health import Health

TONES: dict[Health | None, Tone] = {Health.GREEN: "good", Health.AMBER: "warn", Health.RED: "bad"}


def with_unit(value: Decimal | None, unit: str) -> str:
    if value is None:
        return _("No data")
    return f"{value:,f}%" if unit == "%" else f"{value:,f} {unit}".strip()


def place_name(workstream: str) -> str:
    return str(Workstream(workstream).label) if workstream else _("Program")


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
    strict: bool = False
    manual: bool = False
    # A manual reading that still counts, and is due to be taken again.
    old: bool = False
    # What the trend compares with.
    previous: Decimal | None = None
    previous_on: date | None = None

    @property
    def shown(self) -> str:
        return with_unit(self.value, self.unit)

    @property
    def colour(self) -> str:
        return str(self.health.label) if self.health else _("No data")

    @property
    def tone(self) -> Tone:
        return TONES.get(self.health, "neutral")

    @property
    def group_title(self) -> str:
        return str((Perspective if self.group in Perspective.values else Domain)(self.group).label)

    @property
    def place(self) -> str:
        return place_name(self.workstream)

    @property
    def target_shown(self) -> str:
        sign = {"higher": "≥>", "lower": "≤<"}[self.better][self.strict]
        return f"{sign} {with_unit(self.target, self.unit)}"

    @property
    def limit_shown(self) -> str:
        return f"{'<' if self.better == 'higher' else '>'} {with_unit(self.limit, self.unit)}"

    @property
    def trend(self) -> Literal["better", "worse", "same"] | None:
        if self.value is None or self.previous is None:
            return None
        if self.value == self.previous:
            return "same"
        return "better" if (self.value > self.previous) == (self.better == "higher") else "worse"

    @property
    def trend_shown(self) -> str:
        if self.value is None or self.previous is None:
            return ""
        if self.value == self.previous:
            return _("→ Same")
        mark = "↑" if self.value > self.previous else "↓"
        return f"{mark} {_('Better') if self.trend == 'better' else _('Worse')}"


def count_colours(readings: Iterable[Reading]) -> dict[str, int]:
    colours = [each.health for each in readings]
    return {each.value: colours.count(each) for each in Health} | {"no_data": colours.count(None)}


def worst(readings: Iterable[Reading]) -> Health | None:
    colours = {each.health for each in readings}
    return next((each for each in (Health.RED, Health.AMBER, Health.GREEN) if each in colours), None)


class Scorecard(BaseModel):
    model_config = ConfigDict(frozen=True)

    as_of: date
    # The balanced scorecard, for the program and for each workstream. A past day with no snapshot has none.
    readings: tuple[Reading, ...] = ()
    # How well the program is run.
    criteria: tuple[Reading, ...] = ()

    def of(self, workstream: str = PROGRAM) -> list[Reading]:
        return [each for each in self.readings if each.workstream == workstream]

    def about(self, key: str) -> list[Reading]:
        """The program's first."""
        return [each for each in (*self.readings, *self.criteria) if each.key == key]

    @property
    def places(self) -> list[str]:
        """The program, and each workstream that has a card."""
        found = {each.workstream for each in self.readings}
        return [each for each in (PROGRAM, *Workstream.values) if each in found]

    @property
    def summary(self) -> dict[str, int]:
        """How many of the program's KPIs have each colour."""
        return count_colours(self.of())
