from django import template

from governance.actions.replanning import may_withdraw
from governance.planning.impact import PlanImpact
from orprogram.programs.access import Permission, allows
from orprogram.programs.models import Membership
from orprogram.work.models import PlanChange

register = template.Library()


@register.filter
def proposed_impact(proposal: PlanChange) -> PlanImpact:
    return PlanImpact.model_validate(proposal.impact)


@register.filter
def is_in_the_hands_of(proposal: PlanChange, membership: Membership) -> bool:
    return allows(membership, Permission.PROPOSE) and may_withdraw(membership.actor, proposal)


@register.filter
def may_propose_changes(membership: Membership) -> bool:
    return allows(membership, Permission.PROPOSE)
