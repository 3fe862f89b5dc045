"""All that is known of one KPI."""

from functools import cached_property

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from governance.kpis.metrics import PROGRAM
from governance.kpis.results import Reading
from governance.models.kpis import Breach, KpiReading
from governance.queries.breaches import breaches
from governance.queries.kpi_catalogue import Catalogue
from governance.queries.records import Records
from governance.queries.scorecard import Judge, Point, history_of
from orprogram.errors import NotFound
from orprogram.programs.models import Program
from orprogram.programs.workstreams import Workstream


def find_place(program: Program, name: str | None) -> str:
    """The program, unless a workstream is named."""
    if not name:
        return PROGRAM
    if (found := Workstream.named(name)) and found in program.workstreams:
        return found.value
    message = _("There is no workstream “%(name)s” here. Use one of: %(known)s.")
    raise NotFound(message % {"name": name[:40], "known": ", ".join(program.workstreams)}, field="workstream")


class KpiFile:
    def __init__(self, program: Program, key: str, workstream: str | None = None) -> None:
        self.program, self.catalogue = program, Catalogue(program)
        self.metric = self.catalogue.find(key)
        self.places = self.catalogue.places(self.metric)
        asked = find_place(program, workstream)
        self.place = asked if asked in self.places else PROGRAM
        self.enabled = key not in self.catalogue.off

    @cached_property
    def readings(self) -> list[Reading]:
        """Today's, for each place that has a figure of its own."""
        return list(Judge(Records(self.program), self.catalogue).everywhere(self.metric))

    @property
    def reading(self) -> Reading:
        return next(each for each in self.readings if each.workstream == self.place)

    @cached_property
    def history(self) -> list[Point]:
        return history_of(self.program, self.metric.key, self.place)

    @property
    def entered(self) -> QuerySet[KpiReading]:
        found = KpiReading.objects.filter(kpi__program=self.program, kpi__key=self.metric.key)
        return found.select_related("entered_by__user")

    @property
    def actions(self) -> QuerySet[Breach]:
        return breaches(self.program).filter(cause=self.metric.cause or self.metric.key)
