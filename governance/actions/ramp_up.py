"""Choosing what to expect of the ramp-up, and recording what the plant made."""

from datetime import date
from decimal import Decimal
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from governance.models.ramp_up import MonthlyOutput, RampUp
from governance.queries.ramp_up import find_output, find_ramp_up, from_facts, ramp_up_of
from governance.ramp_up.curves import DESIGN, MOST, points_in
from orprogram.errors import Refused
from orprogram.programs.access import Permission, require
from orprogram.programs.models import Actor, Program
from orprogram.programs.workstreams import Workstream
from orprogram.programs.writing import assign, lock, record, refuse_if_changed, required, validate

# What it takes to choose, and to record. A lead must lead operations.
TO_CHOOSE, TO_RECORD, KEEPER = Permission.PLAN, Permission.SUBMIT, Workstream.OPERATIONS


def _tidied(values: dict[str, Any]) -> dict[str, Any]:
    """Naming one kind of plan drops the other, and no margin needs no currency."""
    implied: dict[str, Any] = {}
    if values.get("plan_series"):
        implied["plan_curve"] = ""
    if values.get("plan_curve"):
        implied["plan_series"] = None
    tidy: dict[str, Any] = {
        name: each.strip() if isinstance(each, str) else each for name, each in (implied | values).items()
    }
    if "currency" in tidy:
        tidy["currency"] = tidy["currency"].upper()
    if tidy.get("start_month"):
        tidy["start_month"] = tidy["start_month"].replace(day=1)
    return tidy | ({"currency": ""} if "margin" in tidy and tidy["margin"] is None else {})


def _check(ramp_up: RampUp) -> None:
    if ramp_up.series is None:
        raise Refused(_("Pick a series, from 1 to 4."), field="series")
    validate(ramp_up)
    if bool(ramp_up.plan_series) == bool(ramp_up.plan_curve):
        raise Refused(
            _("The plan is a series or a curve of your own. Give one of the two."), field="plan_curve"
        )
    if ramp_up.plan_curve:
        points_in(ramp_up.plan_curve)
    if ramp_up.margin is not None and not ramp_up.currency:
        raise Refused(_("Say which currency the margin is in."), field="currency")
    if ramp_up.currency and ramp_up.margin is None:
        raise Refused(_("A currency needs its margin."), field="margin")
    for each in ramp_up.program.monthly_outputs.all():
        if not ramp_up.start_month <= each.month <= ramp_up.last_month:
            message = _("Output is recorded for %(month)s, which that start would leave out.")
            raise Refused(message % {"month": each}, field="start_month")
        _require_plausible(ramp_up, each, "design_output")


def _require_plausible(ramp_up: RampUp, made: MonthlyOutput, field: str) -> None:
    full = ramp_up.design.in_month(made.month)
    if made.output * DESIGN > full * MOST:
        words = {"month": made, "most": MOST, "full": f"{full:,.1f}", "unit": ramp_up.unit}
        message = _(
            "The output of %(month)s would be over %(most)d%% of design, %(full)s %(unit)s. Check the unit."
        )
        raise Refused(message % words, field=field)


@transaction.atomic
def set_ramp_up(program: Program, *, actor: Actor, seen: int | None = None, **values: Any) -> RampUp:
    """`values` are fields of `RampUp`. Those left out stay as they are or, at first, come from the facts."""
    require(actor, TO_CHOOSE, lock(program), KEEPER)
    values, ramp_up = _tidied(values), ramp_up_of(program) or RampUp(program=program)
    refuse_if_changed(ramp_up, seen)
    changes = assign(ramp_up, values if ramp_up.pk else from_facts(program) | values)
    _check(ramp_up)
    ramp_up.save()
    # Apart, so that everyone may read who chose the series.
    money = {name: changes.pop(name) for name in ("margin", "currency") if name in changes}
    if changes:
        record(actor, "ramp_up.set", ramp_up, changes=changes)
    if money:
        record(actor, "ramp_up.margin_set", ramp_up, confidential=True, changes=money)
    return ramp_up


@transaction.atomic
def record_output(
    program: Program, *, actor: Actor, month: date, output: Decimal, note: str = "", seen: int | None = None
) -> MonthlyOutput:
    """A second figure for a month corrects the first, and its note says why."""
    require(actor, TO_RECORD, lock(program), KEEPER)
    ramp_up, month = find_ramp_up(program), month.replace(day=1)
    if not ramp_up.start_month <= month <= ramp_up.last_month:
        words = {"first": f"{ramp_up.start_month:%Y-%m}", "last": f"{ramp_up.last_month:%Y-%m}"}
        raise Refused(_("The ramp-up runs from %(first)s to %(last)s.") % words, field="month")
    if month >= program.today().replace(day=1):
        raise Refused(_("A month's output is recorded once the month is over."), field="month")
    made = program.monthly_outputs.filter(month=month).first() or MonthlyOutput(program=program, month=month)
    refuse_if_changed(made, seen)
    is_correction = made.pk is not None
    if is_correction and made.output != output:
        message = _("%(month)s has %(output)s already. To correct it, say why in the note.")
        required(note, "note", message % {"month": made, "output": f"{made.amount:,f} {ramp_up.unit}"})
    if changes := assign(made, {"output": output} | ({"note": note.strip()} if note.strip() else {})):
        made.recorded_by = actor
        _require_plausible(ramp_up, validate(made), "output")
        made.save()
        action = "ramp_up.output_corrected" if is_correction else "ramp_up.output_recorded"
        record(actor, action, made, changes=changes, unit=ramp_up.unit)
    return made


@transaction.atomic
def remove_output(program: Program, *, actor: Actor, month: date, reason: str) -> None:
    require(actor, TO_RECORD, lock(program), KEEPER)
    made, reason = find_output(program, month), required(reason, "reason", _("Say why it is removed."))
    record(actor, "ramp_up.output_removed", made, changes={"output": [made.amount, ""]}, reason=reason)
    made.delete()
