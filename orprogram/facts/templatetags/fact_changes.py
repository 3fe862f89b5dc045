"""A fact change is shown on other apps' pages too, whose views know nothing of what it needs."""

from django import template

from orprogram.facts import queries
from orprogram.facts.models import FactChange
from orprogram.programs.models import Membership

register = template.Library()


@register.simple_tag
def visible_change(membership: Membership, change: FactChange) -> FactChange | None:
    return queries.visible_changes(membership).filter(pk=change.pk).first()


@register.simple_tag
def may_withdraw(membership: Membership, change: FactChange) -> bool:
    return queries.may_withdraw(membership, change)
