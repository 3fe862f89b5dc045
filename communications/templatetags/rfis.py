from typing import Any

from django import template
from django.utils.translation import gettext as _

from communications.actions.rfi_chasing import WORKING_DAYS_BEFORE
from communications.models.rfis import Rfi
from communications.printing.rfi_letters import Occasion
from communications.queries.rfis import may_read, visible_rfis
from orprogram.programs.access import Permission, allows
from orprogram.programs.models import Membership

register = template.Library()


@register.inclusion_tag("communications/rfis/related.html")
def related_rfis(membership: Membership, **of: Any) -> dict[str, Any]:
    """Those of a `task`, or of a `source`, with their answers."""
    found = visible_rfis(membership.actor, membership.program).filter(**of)
    return {"rfis": found.exclude(state=Rfi.State.CANCELLED).prefetch_related("answers__files")}


@register.filter
def may_draft_rfis(membership: Membership) -> bool:
    return allows(membership, Permission.DISCUSS)


@register.filter
def is_open_to(rfi: Rfi, membership: Membership) -> bool:
    return may_read(membership.actor, rfi)


@register.filter
def letters(rfi: Rfi) -> list[tuple[str, dict[str, Any]]]:
    """The wording of each, with when it is sent."""
    words = {"before": WORKING_DAYS_BEFORE, "late": rfi.program.policy.rfi_chase_after}
    when = {
        Occasion.LETTER: _("On approval, with the PDF and a personal link"),
        Occasion.SOON: _("%(before)d working days before the deadline") % words,
        Occasion.LATE: _("When it is late by these days: %(late)s") % words,
        Occasion.EXTENDED: _("If the deadline is extended"),
        Occasion.CANCELLED: _("If it is cancelled"),
    }
    return [(when[occasion], rfi.wording[occasion]) for occasion in Occasion]
