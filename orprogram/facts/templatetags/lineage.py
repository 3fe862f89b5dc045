"""Lineage is shown on other apps' pages, whose views know nothing of what it needs."""

from typing import Any

from django import template
from django.template import Context

from orprogram.facts.lineage.impact import impact_of, impact_of_approval
from orprogram.facts.lineage.neighbours import Neighbourhood, neighbourhood, visible_confirmations
from orprogram.facts.lineage.reading import Lineage
from orprogram.facts.models import Confirmation
from orprogram.programs.models import Membership
from orprogram.work.models import Approval, Task

register = template.Library()


def _around(context: Context, lineage: Lineage, result: str) -> Neighbourhood | None:
    product = lineage.products.get(result)
    return neighbourhood(lineage, product, context["request"].membership) if product else None


@register.simple_tag(takes_context=True)
def neighbourhood_of(context: Context, task: Task) -> Neighbourhood | None:
    return _around(context, Lineage(task.program), task.result) if task.result else None


@register.simple_tag(takes_context=True)
def lineage_of(context: Context, kind: str, key: str) -> dict[str, Any]:
    """`around`, where this source was made here, and otherwise what is `resting` on it."""
    lineage = Lineage(context["program"])
    around = _around(context, lineage, lineage.graph.made_by.get((kind, key), ""))
    return {"around": around, "resting": [] if around else lineage.resting_on((kind, key))}


@register.filter
def open_to(confirmation: Confirmation, membership: Membership) -> bool:
    return visible_confirmations(membership).filter(pk=confirmation.pk).exists()


@register.inclusion_tag("facts/lineage/impact.html")
def approval_impact(approval: Approval, always: object = False) -> dict[str, Any]:
    """Unless `always`, nothing is shown where nothing would be outdated."""
    impact = impact_of_approval(approval) if approval.state == Approval.State.PENDING else None
    return {"impact": impact if impact and (always or impact.outdated) else None}


@register.inclusion_tag("facts/lineage/impact.html", takes_context=True)
def renewal_impact(context: Context, kind: str, key: str) -> dict[str, Any]:
    """Of any new content."""
    impact = impact_of(context["program"], renewed={(kind, key): "new"})
    return {"impact": impact if impact.outdated else None}
