"""How start-up authorisations are shown."""

from dataclasses import dataclass

from django import template
from django.db.models import F

from governance.models import Authorisation, LaterBlocker
from governance.queries.authorisations import Today, authorisations, may_revoke, may_withdraw, standing
from governance.startup.review import AreaReview
from orprogram.programs.access import Permission, allows
from orprogram.programs.models import Membership
from orprogram.web.templatetags.ui import status
from orprogram.work.queries.approvals import seats_for

register = template.Library()

State = Authorisation.State


@register.filter
def as_it_stands(authorisation: Authorisation) -> Today:
    return Today.of(authorisation)


@register.simple_tag
def authorisation_status(authorisation: Authorisation) -> str:
    return status(*standing(authorisation))


@register.filter
def since(authorisation: Authorisation) -> list[LaterBlocker]:
    """The open ones first."""
    found = authorisation.later_blockers.select_related("escalation__message__program")
    return list(found.order_by(F("cleared_at").desc(nulls_first=True), "pk"))


@register.simple_tag
def steps_on(authorisation: Authorisation, membership: Membership) -> dict[str, bool]:
    return {
        "sign": bool(seats_for(membership, authorisation.approval)),
        "withdraw": authorisation.state == State.PENDING and may_withdraw(membership.actor, authorisation),
        "revoke": authorisation.in_force and may_revoke(membership, authorisation),
    }


@dataclass(frozen=True)
class OfAnArea:
    live: Authorisation | None
    earlier: list[Authorisation]
    may_ask: bool


@register.simple_tag
def authorisations_of(review: AreaReview, membership: Membership) -> OfAnArea:
    found = list(authorisations(membership.program).filter(area_key=review.key))
    live = next((each for each in found if each.state in (State.PENDING, State.AUTHORISED)), None)
    may_ask = live is None and allows(membership, Permission.PROPOSE)
    return OfAnArea(live, [each for each in found if each is not live], may_ask)
