"""Targets, a program's own KPIs, and the readings that people enter."""

from collections.abc import Iterable
from datetime import date
from decimal import Decimal
from typing import Any

from django.db import transaction
from django.utils.text import slugify
from django.utils.translation import gettext as _

from governance.kpis.limits import KEY, Limits, as_settings, edited, has_no_amber, on_scale
from governance.kpis.metrics import PROGRAM, Metric, Perspective
from governance.kpis.results import place_name
from governance.models.kpis import Kpi, KpiReading, KpiTarget
from governance.planning.program import KpiConfig
from governance.queries.kpi_catalogue import Catalogue, metric_of
from orprogram import clock
from orprogram.errors import Problem, Refused
from orprogram.programs.access import Permission, require
from orprogram.programs.actions.programs import change_settings
from orprogram.programs.models import Actor, Program
from orprogram.programs.policy import Policy
from orprogram.programs.writing import Changes, assign, lock, record, refuse_if_changed, required, validate
from orprogram.work.actions.planning import require_plausible


def row_of(program: Program, key: str) -> Kpi:
    """Within an action."""
    return program.kpis.get_or_create(key=key)[0]


def _place(catalogue: Catalogue, metric: Metric, workstream: str) -> str:
    """Naming a KPI's keeper is another way to name its one figure."""
    if workstream == catalogue.keeper(metric):
        return PROGRAM
    if workstream and workstream not in catalogue.program.workstreams:
        raise Refused(_("That workstream is not in this program's scope."), field="workstream")
    if workstream not in catalogue.places(metric):
        raise Refused(_("This KPI has one figure, for the whole program."), field="workstream")
    return workstream


def _changes(place: str, old: Limits, new: Limits) -> Changes:
    pairs = {"target": [old.target, new.target], "limit": [old.limit, new.limit]}
    return {f"{place} {name}".strip(): list(pair) for name, pair in pairs.items() if pair[0] != pair[1]}


@transaction.atomic
def set_target(
    program: Program,
    key: str,
    *,
    actor: Actor,
    workstream: str = PROGRAM,
    target: Decimal | None = None,
    limit: Decimal | None = None,
    seen: int | None = None,
) -> None:
    """What a setting holds for the program is changed there, so that every page keeps to one value."""
    require(actor, Permission.MANAGE, lock(program))
    catalogue = Catalogue(program)
    metric = catalogue.find(key)
    kpi, place = row_of(program, key), _place(catalogue, metric, workstream)
    refuse_if_changed(kpi, seen)
    if target is None and limit is None:
        raise Refused(_("Give a target, a red limit or both."), field="target")
    old = catalogue.limits(metric, place)
    new = edited(metric, old, target, limit)
    if not (changes := _changes(place, old, new)):
        return
    own: dict[str, Decimal] = {"target": new.target, "limit": new.limit}
    if place == PROGRAM:
        if settings := as_settings(metric, new):
            change_settings(program, actor=actor, values=settings, seen=seen)
        held = {"target": metric.target_setting, "limit": metric.limit_setting or has_no_amber(metric)}
        own = {name: value for name, value in own.items() if name in changes and not held[name]}
    if own:
        KpiTarget.objects.update_or_create(kpi=kpi, workstream=place, defaults=own)
    record(actor, "kpi.target_set", kpi, changes=changes)


@transaction.atomic
def reset_target(program: Program, key: str, *, actor: Actor, workstream: str = PROGRAM) -> None:
    """A workstream goes back to the program's, and the program to the default."""
    require(actor, Permission.MANAGE, lock(program))
    catalogue = Catalogue(program)
    metric = catalogue.find(key)
    place = _place(catalogue, metric, workstream)
    if not catalogue.is_edited(metric, place):
        return
    kpi, old = row_of(program, key), catalogue.limits(metric, place)
    kpi.targets.filter(workstream=place).delete()
    if place == PROGRAM and (settings := as_settings(metric, old)):
        change_settings(program, actor=actor, values={name: getattr(Policy(), name) for name in settings})
    record(
        actor, "kpi.target_reset", kpi, changes=_changes(place, old, Catalogue(program).limits(metric, place))
    )


@transaction.atomic
def switch_kpi(program: Program, key: str, *, actor: Actor, enabled: bool) -> None:
    require(actor, Permission.MANAGE, lock(program))
    kpi = row_of(program, Catalogue(program).find(key).key)
    if assign(kpi, {"enabled": enabled}):
        kpi.save()
        record(actor, "kpi.switched_on" if enabled else "kpi.switched_off", kpi)


@transaction.atomic
def add_kpi(
    program: Program,
    *,
    actor: Actor,
    title: str,
    perspective: str,
    target: Decimal,
    limit: Decimal,
    key: str = "",
    unit: str = "",
    better: str = Kpi.Better.HIGHER,
    method: str = "",
    workstream: str = PROGRAM,
) -> Kpi:
    """People enter its readings. With a `workstream`, it has one figure, which that lead enters."""
    require(actor, Permission.MANAGE, lock(program))
    title = " ".join(required(title, "title", _("Give the KPI a title.")).split())
    key = key or slugify(title).replace("-", "_")[:60]
    if not KEY.fullmatch(key):
        raise Refused(_("Give a key of up to 60 small letters, digits and underscores."), field="key")
    if taken := Catalogue(program).metrics.get(key):
        message = _("“%(title)s” has the key %(key)s already. Give another key.")
        raise Refused(message % {"title": taken.title, "key": key}, field="key")
    if workstream and workstream not in program.workstreams:
        raise Refused(_("That workstream is not in this program's scope."), field="workstream")
    choices = (("perspective", perspective, Perspective.values), ("better", better, Kpi.Better.values))
    if problems := [
        Problem(name, _("Use one of: %(known)s.") % {"known": ", ".join(known)})
        for name, given, known in choices
        if given not in known
    ]:
        raise Refused(_("Some of the values cannot be used."), problems=problems)
    own: dict[str, Any] = {
        "perspective": perspective,
        "unit": unit.strip(),
        "better": better,
        "workstream": workstream,
    }
    kpi = Kpi(program=program, key=key, title=title, method=method.strip(), target=target, limit=limit, **own)
    limits = edited(metric_of(kpi), Limits(target, limit), target, limit)
    kpi.target, kpi.limit = limits.target, limits.limit
    validate(kpi).save()
    record(actor, "kpi.added", kpi, title=title, target=kpi.target, limit=kpi.limit, **own)
    return kpi


@transaction.atomic
def record_reading(
    program: Program,
    key: str,
    *,
    actor: Actor,
    value: Decimal,
    workstream: str = PROGRAM,
    day: date | None = None,
    note: str = "",
) -> KpiReading:
    require(actor, Permission.PLAN, lock(program))
    catalogue = Catalogue(program)
    metric = catalogue.find(key)
    place = _place(catalogue, metric, workstream)
    if answering := catalogue.answering_for(metric, place):
        require(actor, Permission.PLAN, program, answering)
    else:
        require(actor, Permission.MANAGE, program)
    words = {"title": metric.title, "today": program.today()}
    if not metric.is_manual:
        raise Refused(_("“%(title)s” is measured from the records, and takes no reading.") % words)
    if key in catalogue.off:
        raise Refused(_("“%(title)s” is switched off.") % words)
    require_plausible(day, "day")
    if day and day > program.today():
        raise Refused(_("A reading cannot be of a day after today, %(today)s.") % words, field="day")
    reading = KpiReading(
        kpi=row_of(program, key),
        workstream=place,
        day=day or program.today(),
        value=on_scale(metric, value, "value"),
        note=" ".join(note.split()),
        entered_by=actor,
        entered_at=clock.now(),
    )
    validate(reading).save()
    said = {"of": place_name(place), "day": reading.day, "value": reading.value, "note": reading.note}
    record(actor, "kpi.reading_entered", reading.kpi, **said)
    return reading


def set_up_kpis(program: Program, entries: Iterable[KpiConfig], *, actor: Actor) -> None:
    """Within the action that starts a program."""
    for each in entries:
        given: dict[str, Any] = {"workstream": each.workstream, "target": each.target, "limit": each.limit}
        if each.definition:
            add_kpi(program, actor=actor, key=each.key, **given, **each.definition)
        elif (each.target, each.limit) != (None, None):
            set_target(program, each.key, actor=actor, **given)
        if not each.enabled:
            switch_kpi(program, each.key, actor=actor, enabled=False)
