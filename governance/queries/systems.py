"""The plant's systems, with their stages and their open punch items."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _

from agents.readiness.plant import Area, plant_of
from agents.registers.table import Table, identity
from agents.specialists.execution.systems import Stage, System
from governance.queries.records import Records
from governance.startup.skyline import Progress, Skyline
from orprogram.errors import NotFound


@dataclass(frozen=True)
class SystemLine:
    system: System
    url: str
    stages: list[Progress]
    # By category.
    open_items: dict[str, int]

    def as_json(self) -> dict[str, Any]:
        names = ("code", "area", "description", "depends_on", "milestone", "reached")
        stages = [each.as_json() for each in self.stages]
        own = {name: getattr(self.system, name) for name in names}
        return {**own, "stages": stages, "open_items": self.open_items}


class Systems:
    def __init__(self, records: Records) -> None:
        self.records, self.context = records, records.snapshot.context
        self.table: Table[System] = self.kept("systems")

    def kept(self, type: str) -> Table[Any]:
        """With no rows, where the register has no accepted version."""
        return self.context.registers[type] if type in self.context.registers else Table(type, ())

    def find(self, code: str) -> System:
        if system := self.table.by_key.get(identity(code)):
            return system
        raise NotFound(_("The systems register has no system “%(code)s”.") % {"code": code[:100]})

    def url_of(self, system: System) -> str:
        return reverse("system", args=[self.records.program.code, system.code])

    @cached_property
    def _open(self) -> Counter[tuple[str, str]]:
        return Counter((identity(each.system), each.category) for each in self.kept("punch") if each.is_open)

    def progress(self, system: System, stage: Stage) -> Progress:
        return Progress(system, stage, self.records.today, self._open[system.key, "A"])

    def line(self, system: System) -> SystemLine:
        stages = [self.progress(system, stage) for stage in Stage]
        return SystemLine(
            system, self.url_of(system), stages, {each: self._open[system.key, each] for each in "ABC"}
        )

    def lines(self, area: Area | None = None) -> list[SystemLine]:
        return [self.line(each) for each in plant_of(self.context).rows_against(self.table, area)]

    def skyline(self, stage: Stage, area: Area | None = None) -> Skyline:
        systems = plant_of(self.context).rows_against(self.table, area)
        return Skyline.of(stage, (self.progress(each, stage) for each in systems), self.records.today)
