"""Facts that must add up."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from django.utils.translation import gettext as _

from orprogram.facts.values import Value, show, spec_for


@dataclass(frozen=True)
class Sum:
    total: str
    parts: tuple[str, ...]

    @property
    def keys(self) -> tuple[str, ...]:
        return self.total, *self.parts


def _sum(section: str, total: str, *parts: str) -> Sum:
    return Sum(f"{section}.{total}", tuple(f"{section}.{part}" for part in parts))


SUMS = (
    _sum("workforce", "total_fte", "operations_fte", "maintenance_fte", "support_fte"),
    _sum("assets", "total_equipment_count", "a_critical", "b_important", "c_general"),
    _sum("hse", "total_permits_required", "safety_permits", "regulatory_permits"),
    _sum("hse", "total_permits_required", "permits_approved", "permits_pending", "permits_at_risk"),
    _sum(
        "contracts",
        "om_contracts_total",
        "contracts_executed",
        "contracts_in_negotiation",
        "contracts_pending",
    ),
)


@dataclass(frozen=True)
class Imbalance:
    rule: Sum
    total: Decimal
    parts: tuple[Decimal, ...]

    @property
    def gap(self) -> Decimal:
        return self.total - sum(self.parts)

    def __str__(self) -> str:
        named = (
            f"{spec_for(key).label} {show(n)}" for key, n in zip(self.rule.parts, self.parts, strict=True)
        )
        return _("%(name)s is %(total)s, but %(parts)s make %(sum)s.") % {
            "name": spec_for(self.rule.total).label,
            "total": show(self.total),
            "parts": " + ".join(named),
            "sum": show(self.total - self.gap),
        }


def imbalances(values: Mapping[str, Value]) -> list[Imbalance]:
    """A sum is checked once its total and all its parts have a value."""
    found = []
    for rule in SUMS:
        if all(key in values for key in rule.keys):
            total, *parts = (Decimal(str(values[key])) for key in rule.keys)
            found.append(Imbalance(rule, total, tuple(parts)))
    return [each for each in found if each.gap]


def broken_by(values: Mapping[str, Value], changes: Mapping[str, Value]) -> list[Imbalance]:
    """A sum that is already off does not stop a change which leaves it no further off."""
    gaps = {each.rule: abs(each.gap) for each in imbalances(values)}
    return [each for each in imbalances({**values, **changes}) if abs(each.gap) > gaps.get(each.rule, 0)]


def partners(key: str) -> list[str]:
    """The facts that share a sum with this one."""
    return [each for rule in SUMS if key in rule.keys for each in rule.keys if each != key]
