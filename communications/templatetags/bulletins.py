from django import template

from communications.models.bulletins import Bulletin
from communications.printing.bulletins import letter
from communications.queries.bulletins import bulletins_for, readership
from orprogram.programs.models import Membership

register = template.Library()
register.simple_tag(letter, name="letter_of")
register.simple_tag(readership)


@register.filter
def reads(membership: Membership, bulletin: Bulletin) -> bool:
    return bulletins_for(membership.actor, membership.program).filter(pk=bulletin.pk).exists()
