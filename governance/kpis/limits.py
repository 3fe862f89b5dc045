"""A KPI's target and red limit, and the colour that they give a figure."""

import re
from dataclasses import dataclass
from decimal import Decimal

from django.utils.translation import gettext as _

from governance.kpis.metrics import Metric
from orprogram.errors import Refused
from orprogram.programs.policy import Policy
from orprogram.work.health import Health

KEY = re.compile(r"[a-z0-9][a-z0-9_]{0,59}")
PLACES = 3
LARGEST = 10**12
# The RFI log and the communication plan show any miss of these targets in red, so a scorecard does too.
MET_OR_MISSED = ("reach_target", "rfi_closure_target")


@dataclass(frozen=True)
class Limits:
    target: Decimal
    limit: Decimal


def _lead(metric: Metric, value: Decimal, over: Decimal) -> Decimal:
    """By how much `value` is the better of the two."""
    return value - over if metric.better == "higher" else over - value


def in_order(metric: Metric, target: Decimal, limit: Decimal) -> Limits:
    """A target that a setting or a fact has moved past the limit takes the limit with it."""
    return Limits(target, target if has_no_amber(metric) or _lead(metric, target, limit) < 0 else limit)


def usual_limits(metric: Metric, policy: Policy, stated: Decimal | None = None) -> Limits:
    """Where nobody has edited them. `stated` is the value of the metric's fact."""
    target = getattr(policy, metric.target_setting) if metric.target_setting else metric.target
    limit = getattr(policy, metric.limit_setting) if metric.limit_setting else metric.limit
    return in_order(metric, target if stated is None else stated, limit)


def has_no_amber(metric: Metric) -> bool:
    return metric.target_setting in MET_OR_MISSED


def judge(metric: Metric, value: Decimal, limits: Limits) -> Health:
    lead = _lead(metric, value, limits.target)
    unbeatable = metric.unit == "%" and value == (100 if metric.better == "higher" else 0)
    if lead > 0 or (lead == 0 and (unbeatable or not metric.strict)):
        return Health.GREEN
    return Health.RED if has_no_amber(metric) or _lead(metric, value, limits.limit) < 0 else Health.AMBER


def plain(value: Decimal) -> Decimal:
    """Without the zeros that a database column adds."""
    return Decimal(f"{value.normalize():zf}")


def on_scale(metric: Metric, value: Decimal, field: str) -> Decimal:
    if not value.is_finite() or value.copy_abs() >= LARGEST or value != round(value, PLACES):
        raise Refused(_("Give a number with up to 12 digits, and up to 3 decimals."), field=field)
    measured = (0, 100 if metric.unit == "%" else None)
    least, most = metric.scale or ((None, None) if metric.is_manual else measured)
    if least is not None and value < least:
        raise Refused(_("This cannot be under %(least)d.") % {"least": least}, field=field)
    if most is not None and value > most:
        raise Refused(_("This cannot be over %(most)d.") % {"most": most}, field=field)
    return plain(value)


def edited(metric: Metric, now: Limits, target: Decimal | None, limit: Decimal | None) -> Limits:
    """What is not given stays as it is."""
    target = now.target if target is None else on_scale(metric, target, "target")
    if has_no_amber(metric):
        if limit not in (None, target):
            raise Refused(_("This KPI has no amber: it is red whenever it misses its target."), field="limit")
        return Limits(target, target)
    limit = now.limit if limit is None else on_scale(metric, limit, "limit")
    if _lead(metric, target, limit) < 0:
        above = _("Higher is better, so the red limit, %(limit)s, cannot be above the target, %(target)s.")
        below = _("Lower is better, so the red limit, %(limit)s, cannot be below the target, %(target)s.")
        message = above if metric.better == "higher" else below
        raise Refused(message % {"limit": limit, "target": target}, field="limit")
    return Limits(target, limit)


def as_settings(metric: Metric, limits: Limits) -> dict[str, Decimal]:
    pairs = ((metric.target_setting, limits.target), (metric.limit_setting, limits.limit))
    return {name: value for name, value in pairs if name}
