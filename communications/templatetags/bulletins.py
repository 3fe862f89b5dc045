from typing import Any

from django import template

from communications.models.bulletins import Bulletin
from communications.printing.bulletins import letter
from communications.queries.bulletins import bulletins_for, readership
from communications.queries.polishes import polishing_of
from orprogram.errors import Forbidden
from orprogram.programs.models import Membership

register = template.Library()
register.simple_tag(letter, name="letter_of")
register.simple_tag(readership)


@register.filter
def reads(membership: Membership, bulletin: Bulletin) -> bool:
    return bulletins_for(membership.actor, membership.program).filter(pk=bulletin.pk).exists()


@register.inclusion_tag("communications/bulletins/polish.html")
def polish_panel(membership: Membership, draft: Any) -> dict[str, Any]:
    """For the page of anything that is `Polishable`. It shows only to those who may work on it."""
    try:
        polishing = polishing_of(membership.program, membership.actor, draft.number)
    except Forbidden:
        polishing = None
    return {"polishing": polishing, "membership": membership}
