"""A program's KPIs: the built-in ones and its own, with the targets that are in force."""

from decimal import Decimal
from functools import cached_property
from typing import cast

from django.utils.translation import gettext as _

from governance.kpis.limits import Limits, in_order, plain, usual_limits
from governance.kpis.metrics import PROGRAM, Better, Metric, Perspective
from governance.models.kpis import Kpi, KpiTarget
from governance.queries.kpis import DEFAULTS
from governance.queries.quality import CRITERIA
from orprogram.errors import NotFound
from orprogram.facts.queries import facts
from orprogram.programs.access import Permission, may
from orprogram.programs.models import Actor, Program

BUILT_IN: dict[str, Metric] = {each.key: each for each in (*DEFAULTS, *CRITERIA)}


def metric_of(kpi: Kpi) -> Metric:
    """One of the program's own."""
    return Metric(
        kpi.key,
        kpi.title,
        Perspective(kpi.perspective),
        kpi.method,
        plain(kpi.target),
        plain(kpi.limit),
        unit=kpi.unit,
        better=cast(Better, kpi.better),
        keepers=(kpi.workstream,) if kpi.workstream else (),
    )


class Catalogue:
    def __init__(self, program: Program) -> None:
        self.program, self.policy, self.rows = program, program.policy, list(program.kpis.all())
        self.metrics = BUILT_IN | {each.key: metric_of(each) for each in self.rows if each.title}
        self.off = {each.key for each in self.rows if not each.enabled}

    def find(self, key: str) -> Metric:
        if key not in self.metrics:
            message = _("There is no KPI “%(key)s”. The keys are: %(keys)s.")
            raise NotFound(message % {"key": key[:60], "keys": ", ".join(self.metrics)})
        return self.metrics[key]

    @property
    def switched_on(self) -> list[Metric]:
        return [each for key, each in self.metrics.items() if key not in self.off]

    @cached_property
    def edits(self) -> dict[tuple[str, str], KpiTarget]:
        """By key and workstream."""
        found = KpiTarget.objects.filter(kpi__program=self.program).select_related("kpi") if self.rows else ()
        return {(each.kpi.key, each.workstream): each for each in found}

    @cached_property
    def _stated(self) -> dict[str, Decimal]:
        named = facts(self.program).filter(key__in=[each.target_fact for each in DEFAULTS])
        return {each.key: plain(Decimal(str(each.value))) for each in named if each.current}

    def keeper(self, metric: Metric) -> str:
        return metric.keeper_in(self.program.workstreams)

    def places(self, metric: Metric) -> list[str]:
        """Those that have a figure and a target of their own. A keeper's card repeats the program's."""
        if metric.keepers or metric.is_criterion:
            return [PROGRAM]
        return [PROGRAM, *(each.value for each in self.program.workstreams)]

    def limits(self, metric: Metric, workstream: str = PROGRAM) -> Limits:
        if workstream:
            usual = self.limits(metric)
        else:
            stated = self._stated.get(metric.target_fact) if metric.target_fact else None
            usual = usual_limits(metric, self.policy, stated)
        if (edit := self.edits.get((metric.key, workstream))) is None:
            return usual
        target = usual.target if edit.target is None else plain(edit.target)
        return in_order(metric, target, usual.limit if edit.limit is None else plain(edit.limit))

    def is_edited(self, metric: Metric, workstream: str = PROGRAM) -> bool:
        named = () if workstream else (metric.target_setting, metric.limit_setting)
        return (metric.key, workstream) in self.edits or any(each in self.program.settings for each in named)

    def answering_for(self, metric: Metric, workstream: str) -> str:
        """The workstream whose lead may enter a reading. Empty where it takes the manager."""
        return workstream or self.keeper(metric)

    def places_open_to(self, actor: Actor, metric: Metric) -> list[str]:
        """Where this actor may enter a reading."""
        if not metric.is_manual or metric.key in self.off or not may(actor, Permission.PLAN, self.program):
            return []
        if may(actor, Permission.MANAGE, self.program):
            return self.places(metric)
        led = ((place, self.answering_for(metric, place)) for place in self.places(metric))
        return [place for place, by in led if by and may(actor, Permission.PLAN, self.program, by)]
