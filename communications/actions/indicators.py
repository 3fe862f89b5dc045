"""What shows whether a wave is being adopted, and its readings."""

from datetime import date
from decimal import Decimal
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from communications.actions.milestones import require_going_on
from communications.adkar.tracking import Direction, Track
from communications.models.adoption import Indicator, Reading, Wave
from communications.queries.adoption import require_runner
from orprogram.errors import Refused
from orprogram.programs.access import Permission, require
from orprogram.programs.models import Actor, Role
from orprogram.programs.writing import assign, lock, next_number, record, refuse_if_changed, validate
from orprogram.web.templatetags.ui import number
from orprogram.work.actions.inbox import notify
from orprogram.work.actions.planning import require_plausible


def _save_indicator(indicator: Indicator) -> None:
    """Without a direction, it takes the one that leads from the baseline to the target."""
    indicator.name = indicator.name.strip()
    if not indicator.direction:
        if indicator.target == indicator.baseline:
            raise Refused(_("The target is the baseline, so say which way is better."), field="direction")
        indicator.direction = Direction.UP if indicator.target > indicator.baseline else Direction.DOWN
    validate(indicator).save()


@transaction.atomic
def add_indicator(
    wave: Wave, *, actor: Actor, name: str, baseline: Decimal, target: Decimal, **more: Any
) -> Indicator:
    """`more` holds any of `unit`, `direction` and `days`."""
    program = lock(wave).program
    require(actor, Permission.MANAGE, program)
    require_going_on(wave)
    values = {"name": name, "baseline": baseline, "target": target, **more}
    indicator = Indicator(program=program, wave=wave, number=next_number(program, "IND"), **values)
    _save_indicator(indicator)
    record(actor, "indicator.added", indicator, wave=wave.number, **values)
    return indicator


@transaction.atomic
def edit_indicator(
    indicator: Indicator, *, actor: Actor, seen: int | None = None, **values: Any
) -> Indicator:
    require(actor, Permission.MANAGE, lock(indicator).program)
    require_going_on(indicator.wave)
    refuse_if_changed(indicator, seen)
    if changes := assign(indicator, values):
        _save_indicator(indicator)
        record(actor, "indicator.edited", indicator, changes=changes)
    return indicator


def _warn_of(indicator: Indicator, reading: Reading) -> None:
    words = {
        "indicator": indicator.name,
        "day": reading.day,
        "value": f"{number(reading.value)} {indicator.unit}".strip(),
        "expected": number(reading.expected),
        "target": number(indicator.target),
        "by": indicator.course.ends_on,
    }
    body = _("%(value)s on %(day)s, against %(expected)s expected. The target is %(target)s by %(by)s.")
    notify(
        indicator.program,
        f"off-track:{indicator.number}:{reading.day}",
        to=[Role.MANAGER],
        subject=_("Adoption is off track: %(indicator)s") % words,
        body=body % words,
        link=indicator.get_absolute_url(),
        tags=["adoption"],
    )


@transaction.atomic
def record_reading(
    indicator: Indicator, *, actor: Actor, value: Decimal, day: date | None = None, note: str = ""
) -> Indicator:
    """A second reading for one day corrects the first."""
    program = lock(indicator).program
    require_runner(actor, indicator.wave)
    require_going_on(indicator.wave)
    require_plausible(day := day or program.today(), "day")
    if day > program.today():
        raise Refused(_("A reading cannot be dated in the future."), field="day")
    was = indicator.track
    reading = indicator.readings.filter(day=day).first() or Reading(indicator=indicator, day=day)
    replaces = reading.value
    reading.value, reading.note, reading.recorded_by = value, note.strip(), actor
    validate(reading).save()
    record(actor, "indicator.read", indicator, day=day, value=value, replaces=replaces, note=reading.note)
    if was != Track.OFF and indicator.track == Track.OFF and (latest := indicator.latest):
        _warn_of(indicator, latest)
    return indicator
