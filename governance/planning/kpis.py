"""A config's `kpis`: other targets for the built-in KPIs, and the program's own."""

from collections.abc import Collection
from dataclasses import dataclass, field
from decimal import Decimal, InvalidOperation
from typing import Any, cast

from django.utils.translation import gettext as _

from governance.kpis.limits import KEY, Limits, as_settings, edited, usual_limits
from governance.kpis.metrics import PROGRAM, Better, Metric, Perspective
from governance.planning.program import KpiConfig
from governance.planning.sections import Entry
from governance.queries.kpi_catalogue import BUILT_IN
from orprogram.errors import Refused
from orprogram.programs.policy import Policy

_DEFINING = ("title", "perspective", "method", "unit", "better")
_KEYS = ("key", "workstream", "target", "limit", "enabled", *_DEFINING)


def _number(entry: Entry) -> Decimal | None:
    if not (text := entry.text()):
        return None
    try:
        if (value := Decimal(text.removesuffix("%"))).is_finite():
            return value
    except InvalidOperation:
        pass
    entry.refuse(_("Give a number such as 87.5, not “%(text)s”."), text=text)
    return None


@dataclass
class _Reader:
    policy: Policy
    workstreams: Collection[str]
    # The settings that the config gives itself, or that an earlier entry has set.
    settings: dict[str, Decimal]
    metrics: dict[str, Metric] = field(default_factory=lambda: dict(BUILT_IN))
    limits: dict[tuple[str, str], Limits] = field(default_factory=dict)

    def _workstream(self, entry: Entry) -> str:
        if (found := entry.agent()) and found not in self.workstreams:
            entry.refuse(_("That workstream is not in this program's scope."))
        return found.value if found else PROGRAM

    def _define(self, entry: Entry, key: str, keeper: str) -> dict[str, Any]:
        if not KEY.fullmatch(key):
            entry["key"].refuse(_("Give a key of up to 60 small letters, digits and underscores."))
        unknown = _("There is no perspective “%(word)s”.")
        own: dict[str, Any] = {
            "title": entry["title"].required().text(120),
            "perspective": entry["perspective"].required().choice(Perspective.values, unknown),
            "method": entry["method"].text(500),
            "unit": entry["unit"].text(20),
            "better": entry["better"].choice(("higher", "lower"), _("“%(word)s” is not a direction."))
            or "higher",
        }
        entry["target"].required()
        entry["limit"].required()
        group, better = Perspective(own["perspective"] or Perspective.QUALITY), cast(Better, own["better"])
        keepers = (keeper,) if keeper else ()
        self.metrics[key] = Metric(
            key, own["title"], group, "", Decimal(0), Decimal(0), better=better, keepers=keepers
        )
        return own

    def _check(
        self, entry: Entry, metric: Metric, place: str, target: Decimal | None, limit: Decimal | None
    ) -> None:
        policy = self.policy.model_copy(update=self.settings)
        now = self.limits.get((metric.key, PROGRAM)) or usual_limits(metric, policy)
        if (metric.key, place) in self.limits:
            entry["key"].refuse(_("An earlier entry has set this already."))
        try:
            self.limits[metric.key, place] = new = edited(metric, now, target, limit)
        except Refused as error:
            entry[error.field].refuse(error.message)
            return
        for name, value in ({} if place else as_settings(metric, new)).items():
            if name in self.settings and self.settings[name] != value:
                entry.refuse(
                    _("This is the setting %(name)s, which is already given another value."), name=name
                )
            elif value != getattr(policy, name):
                self.settings[name] = value

    def read(self, entry: Entry) -> KpiConfig | None:
        if not entry.is_section(_KEYS) or not (key := entry["key"].required().text().lower()):
            return None
        place, defining = self._workstream(entry["workstream"]), [name for name in _DEFINING if entry[name]]
        own = {}
        if key in self.metrics:
            for name in defining:
                entry[name].refuse(_("“%(key)s” is defined already. A new KPI needs another key."), key=key)
        elif defining:
            own = self._define(entry, key, place)
        else:
            message = _("There is no KPI “%(word)s”; a new one needs a title and a perspective.")
            entry["key"].refuse_unknown(message, key, self.metrics)
            return None
        metric, target, limit = self.metrics[key], _number(entry["target"]), _number(entry["limit"])
        keeper = metric.keeper_in(self.workstreams)
        if place not in (PROGRAM, keeper) and (metric.keepers or metric.is_criterion):
            entry["workstream"].refuse(_("This KPI has one figure, for the whole program."))
        given = [each for each in (target, limit) if each is not None]
        if len(given) >= (2 if own else 1):
            self._check(entry, metric, PROGRAM if place == keeper else place, target, limit)
        enabled = entry["enabled"].boolean(default=True)
        if not enabled and place not in (PROGRAM, keeper):
            entry["enabled"].refuse(_("A KPI is switched off for the whole program, not for a workstream."))
        return KpiConfig(key, place, target, limit, enabled, own)


def read_kpis(section: Entry, policy: Policy, workstreams: Collection[str]) -> tuple[KpiConfig, ...]:
    reader = _Reader(policy, workstreams, {name: getattr(policy, name) for name in policy.model_fields_set})
    return tuple(filter(None, map(reader.read, section.each())))
